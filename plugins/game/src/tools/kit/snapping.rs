//! Snapping: where a thing goes, given what the cursor is on.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{AsBuilt, Pose, Shape, SolidQuery, Solids};
use loadpath_connections::Part;
use loadpath_core::{Find, Lookup};
use loadpath_terrain::Terrain;

use super::Aim;

/// The step of the grid that points snap to.
pub const SNAP_M: f32 = 0.25;

pub fn snap(value: Vec3, step_m: f32) -> Vec3 {
    (value / step_m).round() * step_m
}

#[derive(SystemParam)]
pub struct Snapping<'w, 's> {
    pub(super) terrain: Res<'w, Terrain>,
    pub(super) solids: SolidQuery<'w, 's>,
    pub(super) parts: Lookup<'w, 's, Part>,
}

impl Snapping<'_, '_> {
    /// The same spot of a part before it bent, since that is where edits find it.
    fn as_built(&self, aim: Aim) -> Aim {
        let poses = aim.solid.and_then(|id| Some((self.solids.placed(id)?.1, AsBuilt(&self.solids).placed(id)?.1)));
        let Some((now, built)) = poses.filter(|(now, built)| now != built) else { return aim };
        Aim {
            point: built.point(now.local(aim.point)),
            normal: built.rotation * (now.rotation.inverse() * aim.normal),
            ..aim
        }
    }

    /// Where a beam's end, a support or a spring goes: at the nearer end of a beam part, on a grid over
    /// a block's face or the ground, and at the center of a loose body.
    pub fn end_point(&self, aim: Aim) -> Vec3 {
        if aim.in_air {
            return aim.point;
        }
        let (aim, built) = (self.as_built(aim), AsBuilt(&self.solids));
        let Some((id, (solid, pose))) = aim.solid.and_then(|id| Some((id, built.placed(id)?))) else {
            let place = snap(aim.point, SNAP_M).xz();
            return self.terrain.height_at(place).map_or(aim.point, |ground_m| place.extend(ground_m).xzy());
        };
        let (local, half) = (pose.local(aim.point), 0.5 * solid.shape.size());
        match (self.parts.find(id), solid.shape) {
            (Some(part), _) if part.beam => pose.point(Vec3::X * half.x.copysign(local.x)),
            (Some(_), Shape::Box { .. }) => {
                let on_face = (pose.rotation.inverse() * aim.normal).abs().cmpgt(Vec3::splat(0.7));
                pose.point(Vec3::select(on_face, local, snap(local, SNAP_M)).clamp(-half, half))
            }
            (Some(_), _) => aim.point,
            (None, _) => pose.at,
        }
    }

    /// The [`end_point`](Self::end_point), if it is on a part of a structure.
    pub fn on_part(&self, aim: Aim) -> Option<Vec3> {
        self.parts.find(aim.solid?).map(|_| self.end_point(aim))
    }

    /// The pose of a block: flush against the face that is aimed at, or standing on the ground. An
    /// anchored one is sunk until all of its base is in the ground.
    pub fn block_pose(&self, aim: Aim, size: Vec3, heading_deg: f32, anchored: bool) -> Option<Pose> {
        let (aim, built) = (self.as_built(aim), AsBuilt(&self.solids));
        let Some((solid, target)) = aim.solid.and_then(|id| built.placed(id)) else {
            let rotation = Quat::from_rotation_y(heading_deg.to_radians());
            let pose = Pose { at: snap(aim.point, 2.0 * SNAP_M), rotation };
            let corners = [Vec2::ZERO, Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
            let ground = |corner: Vec2| self.terrain.height_at(pose.point(0.5 * size * corner.extend(0.0).xzy()).xz());
            let base_m = corners.into_iter().filter_map(ground).reduce(if anchored { f32::min } else { f32::max })?;
            return Some(Pose { at: pose.at.with_y(base_m + 0.5 * size.y), ..pose });
        };
        let frame = Pose { at: target.at, rotation: upright(target.rotation) };
        let half = solid.shape.reach(frame.rotation.inverse() * target.rotation);
        let normal = frame.rotation.inverse() * aim.normal;
        let axis = normal.abs().max_position();
        // It is centered on a face no larger than itself, and otherwise slides in steps within it.
        let slack = (half - 0.5 * size).max(Vec3::ZERO);
        let mut local = (snap(frame.local(aim.point) + slack, SNAP_M) - slack).clamp(-slack, slack);
        local[axis] = (half + 0.5 * size)[axis].copysign(normal[axis]);
        Some(Pose { at: frame.point(local), ..frame })
    }
}

/// The same axes as `rotation`, renamed so that y is the one nearest to up and x to east.
fn upright(rotation: Quat) -> Quat {
    let axes = || Vec3::AXES.into_iter().flat_map(|axis| [rotation * axis, rotation * -axis]);
    let up = axes().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(Vec3::Y);
    let east = axes().filter(|axis| axis.dot(up).abs() < 0.5).max_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(east, up, east.cross(up))).normalize()
}
