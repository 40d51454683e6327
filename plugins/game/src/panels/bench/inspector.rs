//! A tube in the debug overlay.

use bevy::prelude::World;
use bevy_egui::egui::{RichText, Ui};
use loadpath_core::Id;

/// Shows a tube's state, and the rolling resistance at each of its contacts. False for any other solid.
pub fn inspect(ui: &mut Ui, world: &World, solid: Id) -> bool {
    let Some(rows) = loadpath_tube_sort::describe(world, solid) else { return false };
    for (name, value) in rows {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(name).weak().size(12.5));
            ui.label(RichText::new(value).size(12.5));
        });
    }
    true
}
