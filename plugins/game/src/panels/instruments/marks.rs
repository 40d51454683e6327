//! Instruments as they are drawn in the world.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use loadpath_fluids::Fluids;
use loadpath_sim::instruments::{Instruments, Kind};
use loadpath_terrain::Terrain;

use super::{Placing, placing::Choice};

const INK: Color = Color::srgb(0.45, 1.0, 0.95);
/// Marks are this share of their distance from the eye across, so that they read at any zoom.
const MARK_SHARE: f32 = 0.012;

/// A line that lies on the land, or on the fluid over it.
pub fn drape(world: &World, corners: &[Vec2]) -> Vec<Vec3> {
    let (terrain, fluids) = (world.resource::<Terrain>(), world.resource::<Fluids>());
    let lift = |at: Vec2| {
        let cell = terrain.cell_at(at)?;
        let top_m = terrain.heights()[cell] + fluids.water().depth_m(cell) + fluids.lava().depths()[cell];
        let covered = top_m > terrain.heights()[cell] + 0.05;
        let surface_m = terrain.height_at(at)?.max(if covered { top_m as f32 } else { f32::MIN });
        Some(at.extend(surface_m + 0.1 * terrain.cell_m() as f32).xzy())
    };
    let leg = |ends: &[Vec2]| {
        let (from, to) = (ends[0], ends[1]);
        let steps = (2.0 * from.distance(to) / terrain.cell_m() as f32).ceil().clamp(1.0, 400.0);
        (0..=steps as u32).map(move |step| from.lerp(to, step as f32 / steps))
    };
    corners.windows(2).flat_map(leg).filter_map(lift).collect()
}

fn shape(world: &World, choice: Choice, points: &[Vec3], eye: Vec3) -> Vec<Vec<Vec3>> {
    let size = |at: Vec3| MARK_SHARE * at.distance(eye);
    let ring = |at: Vec3| {
        let (x, y) = (eye - at).normalize_or(Vec3::Y).any_orthonormal_pair();
        // Drawn nearer than what it marks, so that it is not hidden inside it.
        let round = |step: u8| Vec2::from_angle(TAU * f32::from(step) / 20.0) * 0.6 * size(at);
        (0..=20).map(round).map(|round| (at + x * round.x + y * round.y).lerp(eye, 0.15)).collect()
    };
    match (choice, points) {
        (Choice::Ruler, &[from, to]) => vec![vec![from.lerp(eye, 0.15), to.lerp(eye, 0.15)], ring(from), ring(to)],
        (Choice::CrossSection, &[from, to]) => vec![drape(world, &[from.xz(), to.xz()]), ring(from), ring(to)],
        (Choice::Survey, &[from, to]) => {
            vec![drape(world, &[from, from.with_x(to.x), to, to.with_x(from.x), from].map(|corner| corner.xz()))]
        }
        (Choice::DepthGauge | Choice::SoilProbe, &[foot]) => {
            let top = top_of_staff(world, foot, eye);
            vec![vec![foot, top], ring(top)]
        }
        _ => points.iter().map(|&at| ring(at)).collect(),
    }
}

fn top_of_staff(world: &World, foot: Vec3, eye: Vec3) -> Vec3 {
    let surface = drape(world, &[foot.xz(); 2]).first().copied().unwrap_or(foot);
    surface + Vec3::Y * 3.0 * MARK_SHARE * foot.distance(eye)
}

fn choice_of(kind: &Kind) -> Choice {
    match kind {
        Kind::Ruler { .. } => Choice::Ruler,
        Kind::DepthGauge { .. } => Choice::DepthGauge,
        Kind::LoadCell { .. } => Choice::LoadCell,
        Kind::CrossSection { .. } => Choice::CrossSection,
        Kind::SoilProbe { .. } => Choice::SoilProbe,
        Kind::Survey { .. } => Choice::Survey,
        Kind::Stopwatch { .. } | Kind::Figure(_) => Choice::Stopwatch,
    }
}

fn camera(world: &World) -> Option<(&Camera, &GlobalTransform)> {
    world.try_query_filtered::<(&Camera, &GlobalTransform), With<Camera3d>>()?.single(world).ok()
}

pub(super) fn outline(world: &mut World) -> Vec<Vec<Vec3>> {
    let (placing, instruments) = (world.resource::<Placing>(), world.resource::<Instruments>().placed());
    let Some(eye) = camera(world).map(|(_, eye)| eye.translation()) else { return Vec::new() };
    let placed = instruments.iter().map(|placed| (choice_of(&placed.instrument.kind), placed.points(world)));
    let spots = placing.first.into_iter().chain(placing.hovered).map(|spot| spot.at).collect();
    let in_hand = placing.choice().map(|choice| (choice, spots));
    placed.chain(in_hand).flat_map(|(choice, points)| shape(world, choice, &points, eye)).collect()
}

pub(super) fn draw(In(lines): In<Vec<Vec<Vec3>>>, mut gizmos: Gizmos) {
    lines.into_iter().for_each(|line| gizmos.linestrip(line, INK));
}

/// Writes each instrument's name beside it, behind the panels.
pub fn label_in_world(ui: &Ui, world: &World) {
    let Some((camera, eye)) = camera(world) else { return };
    let painter = ui.ctx().layer_painter(egui::LayerId::background());
    for placed in world.resource::<Instruments>().placed() {
        let at = match (choice_of(&placed.instrument.kind), &placed.points(world)[..]) {
            (Choice::DepthGauge | Choice::SoilProbe, &[foot]) => top_of_staff(world, foot, eye.translation()),
            (Choice::Ruler, &[from, to]) => from.midpoint(to),
            (_, &[.., last]) => last,
            (_, []) => continue,
        };
        let Ok(pixel) = camera.world_to_viewport(eye, at).map(|pixel| pixel / ui.ctx().zoom_factor()) else { continue };
        let color = ui.visuals().text_color();
        let text =
            painter.layout_no_wrap(placed.instrument.name.replace('_', " "), egui::FontId::proportional(13.0), color);
        let place = egui::Align2::CENTER_BOTTOM.anchor_size(egui::pos2(pixel.x, pixel.y - 12.0), text.size());
        painter.rect_filled(place.expand2(egui::vec2(5.0, 2.0)), 5.0, ui.visuals().window_fill.gamma_multiply(0.85));
        painter.galley(place.min, text, color);
    }
}
