//! The form that makes a lesson from the world as it stands.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_sim::{Viewpoint, goals::Draft, instruments::Instruments};
use loadpath_terrain::Terrain;

use super::button;
use crate::ui::theme;

/// How far ahead a camera that sees only sky is taken to look.
const SKYWARD_M: f32 = 30.0;

pub(super) fn viewpoint(world: &World) -> Option<Viewpoint> {
    let eye = *world.try_query_filtered::<&GlobalTransform, With<Camera3d>>()?.single(world).ok()?;
    let ray = Ray3d::new(eye.translation(), eye.forward());
    let distance_m = world.resource::<Terrain>().cast_ray(ray).unwrap_or(SKYWARD_M).max(0.2);
    Some(Viewpoint { at: ray.origin, look_at: ray.get_point(distance_m) })
}

/// Returns true once it is to be saved, and false if it is given up.
pub(super) fn form(ui: &mut Ui, world: &World, draft: &mut Draft) -> Option<bool> {
    theme::heading(ui, "A lesson from this world");
    ui.weak("It begins with the land, water, structures and instruments as they are now, at rest.");
    let field = |ui: &mut Ui, label: &str, text: &mut String| {
        ui.label(label);
        ui.add(egui::TextEdit::singleline(text).desired_width(f32::INFINITY));
    };
    field(ui, "Name", &mut draft.name);
    field(ui, "What the class is to predict", &mut draft.question);
    field(ui, "What is measured: a reading, or a formula of readings", &mut draft.measured);
    let placed = world.resource::<Instruments>().placed();
    if placed.is_empty() {
        ui.weak("With no instrument in the world, all there is to measure is `breaks`.");
    } else {
        egui::ComboBox::from_id_salt("readings").selected_text("Choose a reading").show_ui(ui, |ui| {
            for name in placed.iter().flat_map(|placed| placed.channels().map(|(channel, _)| placed.name_of(channel))) {
                ui.selectable_value(&mut draft.measured, name.clone(), name);
            }
        });
    }
    field(ui, "What theory gives: a number, or a formula such as sqrt(g * 2)", &mut draft.formula);
    ui.horizontal(|ui| theme::number(ui, "Measure after", &mut draft.seconds, 0.1..=3600.0, "s"));
    ui.horizontal(|ui| {
        let save = button(ui, icon::FLOPPY_DISK, "Save the lesson", true);
        (button(ui, icon::X, "Cancel", false) || save).then_some(save)
    })
    .inner
}
