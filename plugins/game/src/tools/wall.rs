//! The Wall tool, which follows the ground and has a level top.

use bevy::prelude::*;
use loadpath_connections::{Blueprint, WallSpec};
use loadpath_core::Materials;
use loadpath_sim::Edit;

use super::{
    BUILDING,
    building::{Building, two_sizes},
    kit::{Gesture, OptionsCard, RegisterTool, Snapping, Target, Tool, Usage},
    materials,
};

const SHORTEST_M: f32 = 1.0;

pub const WALL: Tool = Tool::new("Wall", "Drag along the ground. Its top is level, so it makes a dam.")
    .in_group(BUILDING, 1)
    .used_by(Usage::Drag)
    .aimed_at(Target::Land);

/// Thickness and height, in meters.
#[derive(Resource)]
struct Section(Vec2);

pub fn plugin(app: &mut App) {
    app.insert_resource(Section(Vec2::new(1.5, 3.0))).add_tool(WALL).edit(plan).options(options);
}

fn plan(gesture: Res<Gesture>, snapping: Snapping, building: Res<Building>, section: Res<Section>) -> Option<Edit> {
    let (from, to) = (snapping.end_point(gesture.start?), snapping.end_point(gesture.aim?));
    let (crest, material) = (from.y.min(to.y) + section.0.y, building.block_material.clone());
    let wall = WallSpec { from: from.xz(), to: to.xz(), crest, thickness: section.0.x, material };
    (from.distance(to) >= SHORTEST_M).then(|| Edit::Build(Blueprint { walls: vec![wall], ..default() }))
}

fn options(mut card: OptionsCard, mut building: ResMut<Building>, mut section: ResMut<Section>, all: Res<Materials>) {
    card.show(|ui| {
        materials::choose_structural(ui, &mut building.block_material, &all);
        two_sizes(ui, ["Thickness", "Height at the lower end"], &mut section.0);
    });
}
