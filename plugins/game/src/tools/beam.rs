//! The Beam and Plate tools, which are dragged from point to point, through the air if need be.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use loadpath_bodies::Pose;
use loadpath_connections::{BeamSpec, BlockSpec, Blueprint, End};
use loadpath_core::Materials;
use loadpath_sim::Edit;

use super::{
    BUILDING,
    building::{Building, block, draw_level, footing, two_sizes},
    kit::{Air, DrawLevel, Gesture, OptionsCard, RegisterTool, SNAP_M, Snapping, Target, Tool, Usage},
    materials,
    sections::SectionChoice,
};
use crate::ui::theme::{number, tabs};

/// Plates are cut into tiles about this size, which is where they can break.
const TILE_M: f32 = 1.5;
const MOST_TILES_ACROSS: f32 = 40.0;

pub const BEAM: Tool =
    Tool::new("Beam", "Drag from point to point. Ends that meet weld. {SideView} gives a flat view to draw in.")
        .in_group(BUILDING, 0)
        .used_by(Usage::Drag)
        .aimed_at(Target::BeamEnds)
        .in_air(Air::WhereEmpty)
        .drawing_flat();
pub const PLATE: Tool =
    Tool::new("Plate", "Drag from corner to corner.").in_group(BUILDING, 2).used_by(Usage::Drag).in_air(Air::Level);

#[derive(Resource)]
struct Sizes {
    /// Width and depth.
    beam_m: Vec2,
    plate_m: f32,
    section: SectionChoice,
    ends: (End, End),
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Sizes { beam_m: Vec2::splat(0.2), plate_m: 0.2, section: default(), ends: default() });
    app.add_tool(BEAM).edit(plan_beam).options(beam_options);
    app.add_tool(PLATE).edit(plan_plate).options(plate_options);
}

fn plan_beam(gesture: Res<Gesture>, snapping: Snapping, building: Res<Building>, sizes: Res<Sizes>) -> Option<Edit> {
    let (from, to) = (snapping.end_point(gesture.start?), snapping.end_point(gesture.aim?));
    let (Vec2 { x: width, y: depth }, material) = (sizes.beam_m, building.beam_material.clone());
    let beam = BeamSpec {
        from,
        to,
        width,
        depth,
        material,
        anchored: building.anchored,
        section: sizes.section.profile(sizes.beam_m.min_element()),
        ends: sizes.ends,
        ..default()
    };
    (from.distance(to) >= SNAP_M).then(|| Edit::Build(Blueprint { beams: vec![beam], ..default() }))
}

fn plan_plate(gesture: Res<Gesture>, snapping: Snapping, building: Res<Building>, sizes: Res<Sizes>) -> Option<Edit> {
    let (start, to) = (gesture.start?, snapping.end_point(gesture.aim?));
    // It lies on the surface where the drag began, not in the middle of a beam.
    let corner = snapping.end_point(start).with_y(start.point.y);
    let size = (to - corner).abs().max(Vec3::splat(SNAP_M)).with_y(sizes.plate_m);
    let tiles = (size / TILE_M).ceil().min(Vec3::splat(MOST_TILES_ACROSS));
    let pose = Pose { at: corner.midpoint(to).with_y(corner.y + 0.5 * size.y), ..default() };
    let plate = BlockSpec {
        tiles: Some((tiles.x as u16, 1, tiles.z as u16)),
        ..block(pose, size, &building.beam_material, building.anchored)
    };
    Some(Edit::Build(Blueprint { blocks: vec![plate], ..default() }))
}

fn beam_options(
    mut card: OptionsCard,
    mut building: ResMut<Building>,
    mut sizes: ResMut<Sizes>,
    mut level: ResMut<DrawLevel>,
    all: Res<Materials>,
) {
    card.show(|ui| {
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                materials::choose_structural(ui, &mut building.beam_material, &all);
                two_sizes(ui, ["Width", "Section depth"], &mut sizes.beam_m);
                footing(ui, &mut building);
                draw_level(ui, &mut level);
            });
            ui.horizontal(|ui| section_and_ends(ui, &mut sizes));
        });
    });
}

fn section_and_ends(ui: &mut Ui, sizes: &mut Sizes) {
    sizes.section.show(ui);
    ui.separator();
    let ends = [(End::Welded, End::Welded), (End::Pinned, End::Pinned), (End::Pinned, End::Sliding)];
    tabs(ui, &mut sizes.ends, ends.into_iter().zip(["Welded", "Pinned", "Sliding end"]));
}

fn plate_options(mut card: OptionsCard, mut building: ResMut<Building>, mut sizes: ResMut<Sizes>, all: Res<Materials>) {
    card.show(|ui| {
        materials::choose_structural(ui, &mut building.beam_material, &all);
        number(ui, "Thickness", &mut sizes.plate_m, 0.01..=5.0, "m");
        footing(ui, &mut building);
    });
}
