//! The keyboard and the pointer, as the rest of the game reads them, and the player's settings.

mod keyboard;
mod keymap;
mod lettering;
mod pointer;
mod preferences;
mod steering;

use bevy::prelude::*;

use crate::base::Frame;
pub use keyboard::{Escape, Presses, RegisterKeys, pressed};
pub use keymap::{Chord, Control, Keymap};
pub use pointer::Pointer;
pub use preferences::Preferences;
pub use steering::Steering;

pub fn plugin(app: &mut App) {
    app.init_resource::<Keymap>()
        .init_resource::<Pointer>()
        .init_resource::<Steering>()
        .add_plugins((preferences::plugin, keyboard::plugin))
        .add_systems(
            Update,
            (keyboard::notice_typing, keyboard::learn_lettering, keyboard::read, steering::read, pointer::read)
                .chain()
                .in_set(Frame::Read),
        );
}
