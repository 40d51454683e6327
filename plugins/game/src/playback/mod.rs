//! Time in the player's hands: pausing, speed, going back and forth, testing a design, and replaying the first break.

mod clock;
mod first_break;
mod seeking;
mod trial;

use bevy::prelude::*;

pub use clock::{RunTicks, TogglePause};
pub use first_break::{FirstBreak, FirstBreakShown, SomethingBroke};
pub use seeking::Seek;
pub use trial::{ReturnToDesign, TestDesign, Testing};

pub fn plugin(app: &mut App) {
    app.add_plugins((clock::plugin, seeking::plugin, trial::plugin, first_break::plugin));
}
