//! The title screen, what is always on screen in play, and the pages that belong to no panel.

mod attract;
mod badge;
mod coach;
mod delivery;
mod keys;
mod languages;
mod settings;
mod start;
mod title;
mod top_bar;
mod worlds;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, attract::plugin, start::plugin, coach::plugin, badge::plugin, top_bar::plugin))
        .add_plugins((worlds::plugin, settings::plugin, keys::plugin, delivery::plugin));
}
