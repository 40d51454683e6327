//! Instruments as they are drawn in the world.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;
use loadpath_fluids::Fluids;
use loadpath_sim::instruments::{Instruments, Kind, Sensors};
use loadpath_terrain::Terrain;

use super::placing::{Choice, Placing};
use crate::{base::Frame, camera::Lens, ui::theme};

const INK: Color = Color::srgb(0.45, 1.0, 0.95);
/// Marks are this share of their distance from the eye across, so that they read at any zoom.
const MARK_SHARE: f32 = 0.012;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Frame::Follow).run_if(|layout: Res<crate::ui::Layout>| !layout.hidden));
}

/// The top of the land, or of the fluid over it.
#[derive(SystemParam)]
pub struct Surface<'w> {
    terrain: Res<'w, Terrain>,
    fluids: Res<'w, Fluids>,
}

impl Surface<'_> {
    /// A line through these corners that lies just above it.
    pub fn drape(&self, corners: &[Vec2]) -> Vec<Vec3> {
        let Self { terrain, fluids } = self;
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

    fn top_of_staff(&self, foot: Vec3, eye: Vec3) -> Vec3 {
        let surface = self.drape(&[foot.xz(); 2]).first().copied().unwrap_or(foot);
        surface + Vec3::Y * 3.0 * MARK_SHARE * foot.distance(eye)
    }
}

/// The lines that stand for an instrument at these points.
fn shape(surface: &Surface, choice: Choice, points: &[Vec3], eye: Vec3) -> Vec<Vec<Vec3>> {
    let size = |at: Vec3| MARK_SHARE * at.distance(eye);
    let ring = |at: Vec3| {
        let (x, y) = (eye - at).normalize_or(Vec3::Y).any_orthonormal_pair();
        // Drawn nearer than what it marks, so that it is not hidden inside it.
        let round = |step: u8| Vec2::from_angle(TAU * f32::from(step) / 20.0) * 0.6 * size(at);
        (0..=20).map(round).map(|round| (at + x * round.x + y * round.y).lerp(eye, 0.15)).collect()
    };
    match (choice, points) {
        (Choice::Ruler, &[from, to]) => vec![vec![from.lerp(eye, 0.15), to.lerp(eye, 0.15)], ring(from), ring(to)],
        (Choice::CrossSection, &[from, to]) => vec![surface.drape(&[from.xz(), to.xz()]), ring(from), ring(to)],
        (Choice::Survey, &[from, to]) => {
            vec![surface.drape(&[from, from.with_x(to.x), to, to.with_x(from.x), from].map(|corner| corner.xz()))]
        }
        (Choice::DepthGauge | Choice::SoilProbe, &[foot]) => {
            let top = surface.top_of_staff(foot, eye);
            vec![vec![foot, top], ring(top)]
        }
        _ => points.iter().map(|&at| ring(at)).collect(),
    }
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

fn draw(
    mut gizmos: Gizmos,
    placing: Res<Placing>,
    instruments: Res<Instruments>,
    sensors: Sensors,
    surface: Surface,
    eye: Single<&GlobalTransform, With<Camera3d>>,
) {
    let placed = instruments.placed().iter().map(|placed| (choice_of(&placed.instrument.kind), sensors.points(placed)));
    let spots = placing.first.into_iter().chain(placing.hovered).map(|spot| spot.at).collect();
    for (choice, points) in placed.chain(placing.in_hand.map(|choice| (choice, spots))) {
        for line in shape(&surface, choice, &points, eye.translation()) {
            gizmos.linestrip(line, INK);
        }
    }
}

/// The instruments' names, for any panel that speaks of them.
#[derive(SystemParam)]
pub struct Labels<'w, 's> {
    instruments: Res<'w, Instruments>,
    sensors: Sensors<'w, 's>,
    surface: Surface<'w>,
    lens: Lens<'w, 's>,
}

impl Labels<'_, '_> {
    /// Writes each name beside its instrument, behind the panels.
    pub fn paint(&self, ui: &Ui) {
        for placed in self.instruments.placed() {
            let at = match (choice_of(&placed.instrument.kind), &self.sensors.points(placed)[..]) {
                (Choice::DepthGauge | Choice::SoilProbe, &[foot]) => self.surface.top_of_staff(foot, self.lens.eye()),
                (Choice::Ruler, &[from, to]) => from.midpoint(to),
                (_, &[.., last]) => last,
                (_, []) => continue,
            };
            if let Some(point) = self.lens.point(ui.ctx(), at) {
                theme::tag(ui.ctx(), point, placed.instrument.name.replace('_', " "), |palette| palette.text);
            }
        }
    }
}
