//! What in the world gives off puffs, and how many. Every figure here was chosen by eye, not measured.

use bevy::prelude::*;
use loadpath_bodies::{SolidQuery, Solids};
use loadpath_connections::Breaks;
use loadpath_core::{Materials, materials::Pattern};
use loadpath_fluids::{Fluids, SourceKind, is_burning};
use loadpath_terrain::{Slides, Terrain};

use super::{Emission, PuffClock, PuffKind};
use crate::trees::Ablaze;

const DUST: PuffKind =
    PuffKind { color: [214, 196, 170, 150], life_s: 2.2, growth: 3.0, lift_m_s2: 0.1, scatter_m_s: 1.3 };
const HAZE: PuffKind = PuffKind { color: [205, 180, 150, 60], ..DUST };
const STEAM: PuffKind =
    PuffKind { color: [250, 250, 252, 150], life_s: 3.0, growth: 3.5, lift_m_s2: 1.6, scatter_m_s: 0.7 };
const SMOKE: PuffKind =
    PuffKind { color: [92, 86, 84, 130], life_s: 5.0, growth: 4.0, lift_m_s2: 1.2, scatter_m_s: 0.7 };
const SPRAY: PuffKind =
    PuffKind { color: [236, 248, 255, 220], life_s: 0.9, growth: 2.0, lift_m_s2: -9.8, scatter_m_s: 2.0 };
const FLAME: PuffKind =
    PuffKind { color: [255, 170, 50, 235], life_s: 0.8, growth: 0.4, lift_m_s2: 5.0, scatter_m_s: 0.5 };
const SPATTER: PuffKind = PuffKind { lift_m_s2: -9.8, life_s: 1.6, scatter_m_s: 2.5, ..FLAME };
const SPARK: PuffKind = PuffKind { life_s: 0.6, scatter_m_s: 5.0, ..SPATTER };
const MIST: PuffKind =
    PuffKind { color: [240, 248, 255, 150], life_s: 0.8, growth: 2.6, lift_m_s2: -6.0, scatter_m_s: 0.8 };

/// The most cells that are tried for spray in a frame.
const SPRAY_CELLS: usize = 3000;
/// A solid throws up spray where it passes this fast through water this deep.
const SPRAY_SPEED_M_S: f32 = 3.0;
const SPRAY_DEPTH_M: f64 = 0.1;
/// A slide raises dust only below this moisture.
const DUSTY_MOISTURE: f32 = 50.0;

/// How many of the world's breaks have had their dust.
#[derive(Resource, Default)]
pub(super) struct BreaksSeen(u64);

pub(super) fn skip_past_breaks(mut seen: ResMut<BreaksSeen>, breaks: Res<Breaks>) {
    seen.0 = breaks.count;
}

/// Stone raises a cloud of its own color, wood a little sawdust, and steel sparks.
pub(super) fn breaks(
    mut emissions: MessageWriter<Emission>,
    mut seen: ResMut<BreaksSeen>,
    (breaks, materials): (Res<Breaks>, Res<Materials>),
) {
    for event in breaks.since(std::mem::replace(&mut seen.0, breaks.count)) {
        let (material, size_m) = (&materials[event.material], 0.4 + event.area_m2.sqrt() as f32);
        let [red, green, blue] = <[u8; 3]>::from(material.color).map(|channel| channel.midpoint(220));
        let (kind, size_m, expected) = match material.pattern {
            Pattern::Metal => (SPARK, 0.12, 8.0),
            Pattern::Wood => (PuffKind { life_s: 0.9, ..DUST }, 0.6 * size_m, 1.0),
            _ => (PuffKind { color: [red, green, blue, 150], ..DUST }, size_m, 1.5),
        };
        emissions.write(Emission { kind, at: event.at, velocity: Vec3::ZERO, size_m, expected });
    }
}

pub(super) fn burning_trees(
    mut emissions: MessageWriter<Emission>,
    trees: Query<(&Ablaze, &Transform)>,
    clock: Res<PuffClock>,
) {
    for (_, tree) in trees.iter().filter(|(ablaze, _)| clock.seconds < ablaze.0) {
        let at = tree.translation + Vec3::Y * 2.0 * tree.scale.y;
        let emission = |(kind, per_s): (PuffKind, f32)| Emission {
            kind,
            at,
            velocity: Vec3::Y,
            size_m: 2.4,
            expected: per_s * clock.elapsed_s,
        };
        emissions.write_batch([(FLAME, 12.0), (SMOKE, 1.5)].map(emission));
    }
}

/// Spray flies where fast water falls or breaks. Some cells are tried in each frame, each in its turn.
pub(super) fn white_water(
    mut emissions: MessageWriter<Emission>,
    (fluids, terrain, clock): (Res<Fluids>, Res<Terrain>, Res<PuffClock>),
    mut next: Local<usize>,
) {
    let (water, (columns, rows), cell_m) = (fluids.water(), terrain.heights().size(), terrain.cell_m() as f32);
    let stride = (columns * rows).div_ceil(SPRAY_CELLS) | 1;
    *next = (*next + 1) % stride;
    let cells = (*next..columns * rows).step_by(stride).map(|index| (index % columns, index / columns));
    for cell in cells.filter(|&cell| water.depth_m(cell) > SPRAY_DEPTH_M) {
        let velocity = Vec2::from(water.velocity_m_s(cell).map(|part| part as f32));
        let wet = terrain.heights().around(cell).into_iter().filter(|&near| water.depth_m(near) > 0.01);
        let steepness =
            wet.map(|near| (water.level_m(near) - water.level_m(cell)).abs()).fold(0.0, f64::max) as f32 / cell_m;
        let fury = (steepness - 0.25).clamp(0.0, 1.0) * (velocity.length() - 1.5).clamp(0.0, 4.0);
        emissions.write_batch((fury > 0.0).then(|| Emission {
            kind: MIST,
            at: terrain.point(cell).with_y(water.level_m(cell) as f32),
            velocity: (0.6 * velocity).extend(2.0 + 0.6 * fury).xzy(),
            size_m: 0.6 * cell_m.min(3.0),
            expected: (2.0 * fury * stride as f32 * clock.elapsed_s).min(2.0),
        }));
    }
}

pub(super) fn steam_and_vents(
    mut emissions: MessageWriter<Emission>,
    (fluids, terrain, clock): (Res<Fluids>, Res<Terrain>, Res<PuffClock>),
) {
    let mut emit = |kind, at, velocity, size_m, per_s: f32| {
        emissions.write(Emission { kind, at, velocity, size_m, expected: per_s * clock.elapsed_s });
    };
    fluids.steam().iter().for_each(|&at| emit(STEAM, at, Vec3::Y, 1.5 * terrain.cell_m() as f32, 1.0));
    for vent in fluids.sources().iter().filter(|source| source.kind == SourceKind::Vent) {
        let Some(cell) = terrain.cell_at(vent.at) else { continue };
        let mouth = terrain.point(cell) + Vec3::Y * fluids.lava().depths()[cell] as f32;
        emit(SMOKE, mouth + Vec3::Y * 2.0, Vec3::new(1.0, 2.0, 0.0), vent.radius, 6.0);
        emit(SPATTER, mouth, Vec3::Y * 8.0, 0.3 * vent.radius, 14.0);
    }
}

pub(super) fn fires(
    mut emissions: MessageWriter<Emission>,
    solids: SolidQuery,
    (materials, clock): (Res<Materials>, Res<PuffClock>),
) {
    for (_, solid, _, pose) in solids.placed_where(|_, solid, _, _| is_burning(solid, &materials)) {
        let size_m = 0.6 + solid.shape.volume_m3().cbrt();
        for (kind, per_s) in [(FLAME, 7.0), (SMOKE, 0.7)] {
            emissions.write(Emission {
                kind,
                at: pose.at,
                velocity: Vec3::Y,
                size_m,
                expected: per_s * clock.elapsed_s,
            });
        }
    }
}

pub(super) fn splashes(
    mut emissions: MessageWriter<Emission>,
    solids: SolidQuery,
    (fluids, terrain, clock): (Res<Fluids>, Res<Terrain>, Res<PuffClock>),
) {
    let water = fluids.water();
    for (_, solid, body, pose) in solids.placed_where(|_, _, body, _| body.velocity.length() > SPRAY_SPEED_M_S) {
        let Some(cell) = terrain.cell_at(pose.at.xz()).filter(|&cell| water.depth_m(cell) > SPRAY_DEPTH_M) else {
            continue;
        };
        let [east, south] = water.velocity_m_s(cell);
        let through_m_s = body.velocity.distance(Vec3::new(east as f32, 0.0, south as f32));
        let (surface_m, size_m) = (terrain.point(cell).y + water.depth_m(cell) as f32, solid.shape.volume_m3().cbrt());
        let at_the_surface = (pose.at.y - surface_m).abs() < size_m + body.velocity.y.abs() * clock.elapsed_s;
        if through_m_s > SPRAY_SPEED_M_S && at_the_surface {
            emissions.write(Emission {
                kind: SPRAY,
                at: pose.at.with_y(surface_m),
                velocity: Vec3::Y * (0.4 * through_m_s).min(7.0),
                size_m,
                expected: (8.0 * through_m_s * clock.elapsed_s).min(12.0),
            });
        }
    }
}

pub(super) fn slides(
    mut emissions: MessageWriter<Emission>,
    (slides, terrain, clock): (Res<Slides>, Res<Terrain>, Res<PuffClock>),
) {
    let cell_m = terrain.cell_m() as f32;
    let dusty = slides
        .moving_cells()
        .into_iter()
        .filter(|&cell| terrain.moisture()[cell].max(terrain.dampness()[cell]) < DUSTY_MOISTURE);
    emissions.write_batch(dusty.map(|cell| Emission {
        kind: HAZE,
        at: terrain.point(cell) + Vec3::Y * 2.0 * cell_m,
        velocity: Vec3::Y,
        size_m: 4.0 * cell_m,
        expected: 0.02 * slides.speed_m_s(cell).min(3.0) * clock.elapsed_s,
    }));
}
