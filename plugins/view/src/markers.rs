//! Things drawn as lines: springs, tethers, supports, loads, hinges, sources and rain.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemState, gizmos::gizmos::GizmoBuffer, prelude::*};
use loadpath_bodies::{Solid, Spring};
use loadpath_connections::{Connection, Joint, Structure, Support};
use loadpath_core::{ById, Tick};
use loadpath_fluids::{Fluids, SourceKind};
use loadpath_terrain::Terrain;

use crate::solids::drawn_pose;

/// Rain is drawn thinner than other lines.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
pub(crate) struct Rain;

type Lines = GizmoBuffer<DefaultGizmoConfigGroup, ()>;

const ROPE: Color = Color::srgb(0.25, 0.17, 0.1);
const COIL: Color = Color::srgb(0.85, 0.88, 0.92);
const FITTING: Color = Color::srgb(1.0, 0.76, 0.2);
const FORCE: Color = Color::srgb(0.95, 0.25, 0.45);

pub(crate) fn plugin(app: &mut App) {
    let thin = GizmoConfig { line: GizmoLineConfig { width: 1.0, ..default() }, ..default() };
    app.insert_gizmo_config(Rain, thin);
    app.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<DefaultGizmoConfigGroup>().0.line.width = 2.5;
}

pub(crate) fn draw(
    world: &mut World,
    state: &mut SystemState<(Gizmos<'static, 'static>, Gizmos<'static, 'static, Rain>)>,
) {
    let eye = world.query_filtered::<&Transform, With<Camera3d>>().iter(world).next().copied().unwrap_or_default();
    if let Ok((mut gizmos, mut streaks)) = state.get(world) {
        springs(world, &mut gizmos);
        fittings(world, &mut gizmos);
        sources(world, &mut gizmos);
        rain(world, eye, &mut streaks);
    }
    state.apply(world);
}

fn springs(world: &World, lines: &mut Lines) {
    for (_, spring) in world.all::<Spring>() {
        let [from, to] = spring.ends.map(|(solid, at)| {
            let solid = solid.and_then(|solid| world.by_id::<Solid>(solid));
            solid.and_then(|solid| Some((drawn_pose(world, solid.body)? * solid.pose).point(at))).unwrap_or(at)
        });
        let shares = (0..=72).map(|index| index as f32 / 72.0);
        if spring.tether {
            let sag_m = 0.5 * ((spring.rest_length_m as f32).powi(2) - from.distance_squared(to)).max(0.0).sqrt();
            lines.linestrip(
                shares.map(|share| from.lerp(to, share) - Vec3::Y * 3.5 * sag_m * share * (1.0 - share)),
                ROPE,
            );
        } else {
            let (x, y) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
            let coil = |share: f32| {
                (x * (9.0 * TAU * share).cos() + y * (9.0 * TAU * share).sin())
                    * (share.min(1.0 - share) * 1.5).min(0.12)
            };
            lines.linestrip(shares.map(|share| from.lerp(to, share) + coil(share)), COIL);
        }
    }
}

fn fittings(world: &World, lines: &mut Lines) {
    for (joint, at) in world.all::<Joint>().into_iter().filter_map(|(id, joint)| Some((joint, world.joint_at(id)?))) {
        match joint.support {
            Some(Support::Fixed) => lines.cube(Transform::from_translation(at).with_scale(Vec3::splat(0.4)), FITTING),
            Some(Support::Pinned) => {
                let feet = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|side| at + 0.25 * side - 0.45 * Vec3::Y);
                (0..4).for_each(|foot| lines.linestrip([at, feet[foot], feet[(foot + 1) % 4]], FITTING));
            }
            Some(Support::Shaking { amplitude, .. }) => {
                let reach = amplitude.normalize_or_zero();
                lines.arrow(at - reach, at + reach, FITTING).with_double_end();
            }
            Some(Support::Footing) | None => {}
        }
        for (force_n, _) in &joint.loads {
            lines.arrow(at - 1.5 * force_n.normalize_or_zero(), at, FORCE);
        }
    }
    for (_, connection) in world.all::<Connection>() {
        let Some(((axis, motor), pose)) = connection.hinge.and_then(|hinge| Some((hinge, connection.pose(world)?)))
        else {
            continue;
        };
        let (axis, size_m) =
            (pose.rotation * axis, 0.15 + 0.6 * connection.section.depth_m.max(connection.section.width_m) as f32);
        let color = if motor.is_some() { FORCE } else { FITTING };
        lines.line(pose.at - axis * size_m, pose.at + axis * size_m, color);
        for side in [-size_m, size_m] {
            lines.circle(Isometry3d::new(pose.at + axis * side, Quat::from_rotation_arc(Vec3::Z, axis)), 0.18, color);
        }
    }
}

/// Rings that spread from a spring, and close in on a drain.
fn sources(world: &World, lines: &mut Lines) {
    let (fluids, terrain) = (world.resource::<Fluids>(), world.resource::<Terrain>());
    let phase = (0.5 * world.resource::<Tick>().seconds()).fract() as f32;
    for source in fluids.sources().iter().filter(|source| source.kind != SourceKind::Vent) {
        let Some(cell) = terrain.cell_at(source.at) else { continue };
        let center = source.at.extend(terrain.point(cell).y + fluids.water().depth_m(cell) as f32 + 0.1).xzy();
        for share in [phase, (phase + 0.5).fract()] {
            let radius_m = source.radius.min(4.0) * if source.kind == SourceKind::Drain { 1.0 - share } else { share };
            lines.circle(
                Isometry3d::new(center, Quat::from_rotation_arc(Vec3::Z, Vec3::Y)),
                radius_m,
                Color::WHITE.with_alpha(0.7 * (1.0 - share)),
            );
        }
    }
}

/// Streaks in a box that follows the camera.
fn rain(world: &World, eye: Transform, lines: &mut GizmoBuffer<Rain, ()>) {
    const BOX_M: f32 = 36.0;
    const FALL_M_S: Vec3 = Vec3::new(2.0, -14.0, 1.0);
    let drops = (60.0 * world.resource::<Fluids>().rain_mm_h().sqrt()).min(1200.0) as usize;
    let corner = eye.translation + eye.forward() * 0.6 * BOX_M - 0.5 * BOX_M;
    let fallen = FALL_M_S * (world.resource::<Tick>().seconds() % f64::from(BOX_M)) as f32;
    for drop in 0..drops {
        // Steps of irrational length scatter the drops evenly.
        let start = (drop as f32 * Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5)).fract() * BOX_M;
        let at = corner + (start + fallen - corner).rem_euclid(Vec3::splat(BOX_M));
        lines.line(at, at + 0.07 * FALL_M_S, Color::srgba(0.85, 0.92, 1.0, 0.2));
    }
}
