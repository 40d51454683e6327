//! The debug overlay: the numbers behind whatever is clicked, lines over the world, the time that each
//! phase takes, the live record, and the checks of `loadpath verify`.

mod card;
mod checks;
mod inspector;
mod profile;
mod record;
mod table;
mod target;
mod views;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

pub use self::views::DebugView;
use crate::{
    input::{Chord, Control, RegisterKeys},
    ui::{Cluster, RegisterUi, Switch},
};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum DebugOverlay {
    #[default]
    Closed,
    Open,
}

pub(super) fn plugin(app: &mut App) {
    let switch = Switch {
        cluster: Cluster::Engineering,
        place: 50,
        icon: icon::MAGNIFYING_GLASS,
        word: "Debug",
        tip: "Debug overlay",
        control: Some(Control::Debug),
    };
    app.init_state::<DebugOverlay>()
        .add_control(Control::Debug, Chord::plain(KeyCode::F3), "Debug overlay")
        .add_switch(switch, DebugOverlay::Open, DebugOverlay::Closed)
        .add_plugins((target::plugin, views::plugin, profile::plugin, record::plugin, checks::plugin, card::plugin));
}

/// Has the game begin with the overlay open, and these views on.
pub fn open_debug_overlay(app: &mut App, views: Vec<DebugView>) {
    app.insert_resource(views::Shown(views)).insert_resource(NextState::Pending(DebugOverlay::Open));
}
