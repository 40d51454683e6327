//! The theme, the layout, and the lists in which features put their buttons.
//!
//! Nothing here knows a feature. Each draws its own card, from a system of its own in a [`Cards`] set.

mod buttons;
mod layout;
mod menu;
mod notices;
pub mod theme;
pub mod typed;

use bevy::prelude::*;

pub use buttons::{BarButton, Chosen, Cluster, Face, MenuEntry, RegisterUi, Switch};
pub use layout::{Cards, Layout, SIDE_WIDTH};

pub fn plugin(app: &mut App) {
    app.add_plugins((layout::plugin, menu::plugin, notices::plugin));
}
