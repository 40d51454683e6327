//! The settings and widgets that the building tools share.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use loadpath_bodies::Pose;
use loadpath_connections::BlockSpec;
use loadpath_core::input;
use loadpath_language::tr;

use super::kit::DrawLevel;
use loadpath_sim::Origin;

use crate::{
    base::Frame,
    input::{Chord, Control, Presses, RegisterKeys},
    ui::theme::number,
};

pub const LARGEST_M: f32 = 20.0;
const TURN_DEG: f32 = 15.0;

#[derive(Resource)]
pub struct Building {
    pub block_material: String,
    pub beam_material: String,
    /// Whether what touches the ground is fixed to it.
    pub anchored: bool,
    /// Counterclockwise from above.
    pub heading_deg: f32,
}

impl Default for Building {
    fn default() -> Self {
        Self { block_material: "masonry".into(), beam_material: "wood".into(), anchored: true, heading_deg: 0.0 }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Building>()
        .add_control(Control::TurnLeft, Chord::plain(KeyCode::KeyQ), "Turn it left")
        .add_control(Control::TurnRight, Chord::plain(KeyCode::KeyE), "Turn it right")
        .add_systems(Update, (turn, keep_materials_on_sale).in_set(Frame::Input));
}

/// In a challenge, changes a material that is not on sale for one that is.
pub fn keep_on_sale(material: &mut String, origin: &Origin) {
    let prices =
        origin.scenario.challenge.iter().map(|level| &level.prices).find(|prices| !prices.contains_key(material));
    prices.and_then(|prices| prices.keys().next()).into_iter().for_each(|sold| material.clone_from(sold));
}

fn keep_materials_on_sale(mut building: ResMut<Building>, origin: Res<Origin>) {
    keep_on_sale(&mut building.block_material, &origin);
    keep_on_sale(&mut building.beam_material, &origin);
}

fn turn(presses: Res<Presses>, mut building: ResMut<Building>) {
    for (control, degrees) in [(Control::TurnLeft, TURN_DEG), (Control::TurnRight, 360.0 - TURN_DEG)] {
        if presses.contains(control) {
            building.heading_deg = (building.heading_deg + degrees) % 360.0;
        }
    }
}

pub fn block(pose: Pose, size: Vec3, material: &str, anchored: bool) -> BlockSpec {
    BlockSpec {
        at: pose.at,
        size,
        material: material.into(),
        turn: input::degrees(pose.rotation),
        anchored,
        ..default()
    }
}

pub fn two_sizes(ui: &mut Ui, labels: [&str; 2], sizes_m: &mut Vec2) {
    for (axis, label) in labels.into_iter().enumerate() {
        number(ui, label, &mut sizes_m[axis], 0.02..=LARGEST_M, "m");
    }
}

pub fn footing(ui: &mut Ui, building: &mut Building) {
    ui.checkbox(&mut building.anchored, tr("Footing"))
        .on_hover_text(tr("Fix it where it touches the ground. Without one it stands by friction."));
}

pub fn draw_level(ui: &mut Ui, level: &mut DrawLevel) {
    ui.checkbox(&mut level.0, tr("Draw level"))
        .on_hover_text(tr("In empty air, draw in a level plane and not an upright one."));
}
