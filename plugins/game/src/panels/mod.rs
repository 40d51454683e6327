//! The cards beside the world, each with the state and the systems behind it.

pub mod bench;
pub mod goals;
pub mod inspection;
pub mod instruments;
pub mod studies;
mod view;
pub mod weather;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        view::plugin,
        bench::plugin,
        goals::plugin,
        inspection::plugin,
        instruments::plugin,
        studies::plugin,
    ));
}
