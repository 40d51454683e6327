//! The shake table: a steel slab on a support that moves to and fro.

use bevy::prelude::*;
use loadpath_connections::{Blueprint, Support, SupportSpec};
use loadpath_sim::Edit;

use super::{
    RIGGING,
    building::{Building, block},
    kit::{Aim, Gesture, OptionsCard, RegisterTool, Snapping, Tool},
};
use crate::ui::theme::number;

const TABLE_M: Vec3 = Vec3::new(8.0, 0.6, 8.0);

const SHAKER: Tool = Tool::new("Shaker", "Click to set down a table that shakes. Then build on it.")
    .shown_as("Shake table")
    .in_group(RIGGING, 4);

#[derive(Resource)]
struct Shaking {
    amplitude_m: f32,
    hertz: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Shaking { amplitude_m: 0.1, hertz: 1.0 }).add_tool(SHAKER).edit(plan).options(options);
}

fn plan(gesture: Res<Gesture>, snapping: Snapping, building: Res<Building>, shaking: Res<Shaking>) -> Option<Edit> {
    let pose = snapping.block_pose(Aim { solid: None, ..gesture.aim? }, TABLE_M, building.heading_deg, false)?;
    let kind = Support::Shaking { amplitude: pose.rotation * Vec3::X * shaking.amplitude_m, hertz: shaking.hertz };
    Some(Edit::Build(Blueprint {
        blocks: vec![block(pose, TABLE_M, "steel", false)],
        supports: vec![SupportSpec { at: pose.at - 0.5 * TABLE_M.y * Vec3::Y, kind }],
        ..default()
    }))
}

fn options(mut card: OptionsCard, mut shaking: ResMut<Shaking>) {
    card.show(|ui| {
        number(ui, "Amplitude", &mut shaking.amplitude_m, 0.001..=2.0, "m");
        number(ui, "Frequency", &mut shaking.hertz, 0.1..=15.0, "Hz");
    });
}
