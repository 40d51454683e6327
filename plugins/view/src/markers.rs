//! Things drawn as lines: springs, tethers, supports, loads, hinges and sources.

use std::f32::consts::TAU;

use bevy::prelude::*;
use loadpath_bodies::{Solid, SolidQuery, Spring};
use loadpath_connections::{Connection, Joint, Structure, StructureQuery, Support};
use loadpath_core::{Find, Id, Lookup, Tick};
use loadpath_fluids::{Fluids, SourceKind};
use loadpath_terrain::Terrain;

use crate::{ViewSystems, interpolation::DrawnPoses};

const LINE_WIDTH_PX: f32 = 2.5;
const ROPE: Color = Color::srgb(0.25, 0.17, 0.1);
const COIL: Color = Color::srgb(0.85, 0.88, 0.92);
const FITTING: Color = Color::srgb(1.0, 0.76, 0.2);
const FORCE: Color = Color::srgb(0.95, 0.25, 0.45);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_line_width)
        .add_systems(PostUpdate, (springs, supports_and_loads, hinges, sources).in_set(ViewSystems::Draw));
}

fn set_line_width(mut configs: ResMut<GizmoConfigStore>) {
    configs.config_mut::<DefaultGizmoConfigGroup>().0.line.width = LINE_WIDTH_PX;
}

fn springs(mut lines: Gizmos, springs: Query<&Spring>, solids: Lookup<Solid>, poses: DrawnPoses) {
    for spring in &springs {
        let [from, to] = spring.ends.map(|(solid, at)| {
            let solid = solid.and_then(|solid| solids.find(solid));
            solid.and_then(|solid| Some((poses.of(solid.body)? * solid.pose).point(at))).unwrap_or(at)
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

fn supports_and_loads(mut lines: Gizmos, joints: Query<(&Id, &Joint)>, structure: StructureQuery) {
    for (&id, joint) in joints.iter().filter(|(_, joint)| joint.support.is_some() || !joint.loads.is_empty()) {
        let Some(at) = structure.joint_at(id) else { continue };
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
}

fn hinges(mut lines: Gizmos, connections: Query<&Connection>, solids: SolidQuery) {
    for connection in &connections {
        let Some(((axis, motor), pose)) = connection.hinge.and_then(|hinge| Some((hinge, connection.pose(&solids)?)))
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
fn sources(mut lines: Gizmos, fluids: Res<Fluids>, terrain: Res<Terrain>, tick: Res<Tick>) {
    let phase = (0.5 * tick.seconds()).fract() as f32;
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
