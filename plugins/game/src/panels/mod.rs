//! The cards beside the world, each with the state and the systems behind it.

mod bench;
mod class;
mod goals;
mod hazard_fields;
mod inspection;
mod instruments;
mod modes;
mod photo;
pub mod previews;
mod records;
mod restart;
mod studies;
mod view;
mod weather;

use bevy::prelude::*;

pub use class::is_class_folder;
pub use inspection::{DebugView, open_debug_overlay};
pub use photo::PhotoMode;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        weather::plugin,
        view::plugin,
        modes::plugin,
        photo::plugin,
        records::plugin,
        bench::plugin,
        class::plugin,
        goals::plugin,
        inspection::plugin,
        instruments::plugin,
        studies::plugin,
    ));
}
