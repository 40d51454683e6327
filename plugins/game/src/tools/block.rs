//! The Block and Cylinder tools, which stand one part on the ground or against a face.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_connections::{BlockSpec, Blueprint};
use loadpath_core::Materials;
use loadpath_sim::Edit;

use super::{
    BUILDING,
    building::{Building, LARGEST_M, block, footing, two_sizes},
    kit::{Gesture, OptionsCard, Purpose, RegisterTool, Snapping, Tool, ToolGroup},
    materials,
};
use crate::ui::theme::number;

const BLOCK: Tool = Tool::new("Block", "Click the ground or a face. Touching blocks weld.")
    .in_group(ToolGroup::new(7, "Block", icon::CUBE, KeyCode::Digit8).serving(Purpose::Construct, &["materials"]), 0);
const CYLINDER: Tool = Tool::new("Cylinder", "Click the ground or a face. Its flat ends weld.").in_group(BUILDING, 3);

#[derive(Resource)]
struct Sizes {
    block_m: Vec3,
    /// Diameter and height.
    cylinder_m: Vec2,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Sizes { block_m: Vec3::new(1.0, 0.5, 1.0), cylinder_m: Vec2::new(0.8, 2.0) });
    app.add_tool(BLOCK).edit(plan_block).options(block_options);
    app.add_tool(CYLINDER).edit(plan_cylinder).options(cylinder_options);
}

fn stand(gesture: &Gesture, snapping: &Snapping, building: &Building, size: Vec3, round: bool) -> Option<Edit> {
    let pose = snapping.block_pose(gesture.aim?, size, building.heading_deg, building.anchored)?;
    let block = BlockSpec { round, ..block(pose, size, &building.block_material, building.anchored) };
    Some(Edit::Build(Blueprint { blocks: vec![block], ..default() }))
}

fn plan_block(gesture: Res<Gesture>, snapping: Snapping, building: Res<Building>, sizes: Res<Sizes>) -> Option<Edit> {
    stand(&gesture, &snapping, &building, sizes.block_m, false)
}

fn plan_cylinder(
    gesture: Res<Gesture>,
    snapping: Snapping,
    building: Res<Building>,
    sizes: Res<Sizes>,
) -> Option<Edit> {
    stand(&gesture, &snapping, &building, sizes.cylinder_m.xyx(), true)
}

fn block_options(mut card: OptionsCard, mut building: ResMut<Building>, mut sizes: ResMut<Sizes>, all: Res<Materials>) {
    card.show(|ui| {
        materials::choose_structural(ui, &mut building.block_material, &all);
        for (axis, label) in ["Length", "Height", "Width"].into_iter().enumerate() {
            number(ui, label, &mut sizes.block_m[axis], 0.05..=LARGEST_M, "m");
        }
        footing(ui, &mut building);
    });
}

fn cylinder_options(
    mut card: OptionsCard,
    mut building: ResMut<Building>,
    mut sizes: ResMut<Sizes>,
    all: Res<Materials>,
) {
    card.show(|ui| {
        materials::choose_structural(ui, &mut building.block_material, &all);
        two_sizes(ui, ["Diameter", "Height"], &mut sizes.cylinder_m);
        footing(ui, &mut building);
    });
}
