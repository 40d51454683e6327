//! The theme, the language, the layout, and the lists in which features put their buttons.
//!
//! Nothing here knows a feature. Each draws its own card, from a system of its own in a [`Cards`] set.

mod buttons;
pub mod dialogs;
mod fonts;
mod language;
mod layout;
mod menu;
mod notices;
mod reader;
pub mod theme;
pub mod typed;

use bevy::prelude::*;

pub use buttons::{BarButton, Chosen, Cluster, Face, MenuEntry, RegisterUi, Switch};
pub use language::{Speaking, languages};
pub use layout::{Cards, Layout, SIDE_WIDTH};

pub fn plugin(app: &mut App) {
    fonts::begin_search();
    app.add_plugins((language::plugin, layout::plugin, menu::plugin, notices::plugin, reader::plugin));
}
