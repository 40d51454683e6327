//! The title screen, what is always on screen in play, and the pages that belong to no panel.

mod attract;
mod badge;
mod coach;
pub mod settings;
pub mod start;
mod title;
mod top_bar;
pub mod worlds;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, attract::plugin, start::plugin, coach::plugin, badge::plugin, top_bar::plugin));
}
