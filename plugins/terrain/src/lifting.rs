//! Ground that rises lifts the loose bodies on it. The collider is only a sheet, and would let them drop through.

use bevy::prelude::*;
use loadpath_bodies::{Body, Mobility, Pose, Shape, SolidQuery, Solids, lift};
use loadpath_core::Find;

use crate::Terrain;

/// A resting body sinks this far into its contacts, at most.
const RESTING_DEPTH_M: f32 = 0.005;

impl Terrain {
    /// How far a solid must rise to be clear of the ground. Below zero it is clear already.
    pub fn burial_m(&self, shape: Shape, pose: Pose) -> f32 {
        let down = self.cell_at(pose.at.xz()).map_or(Vec3::NEG_Y, |cell| -self.normal(cell));
        let corners = shape.extremes(pose, down).into_iter().filter_map(|at| Some(self.height_at(at.xz())? - at.y));
        // A peak can rise between the corners.
        let reach = shape.reach(pose.rotation);
        let below_m = pose.at.y - reach.y - 1.0;
        let peaks = self.cells_in(pose.at.xz() - reach.xz(), pose.at.xz() + reach.xz()).map(|cell| self.point(cell));
        let peaks = peaks.filter(|peak| peak.y > pose.at.y - reach.y + RESTING_DEPTH_M).filter_map(|peak| {
            let (underside_m, _) = shape.cast_ray(pose, Ray3d::new(peak.with_y(below_m), Dir3::Y))?;
            Some(peak.y - below_m - underside_m)
        });
        corners.chain(peaks).fold(f32::NEG_INFINITY, f32::max)
    }

    /// Such a point is under the surface, but not in the ground.
    pub fn is_in_cave(&self, point: Vec3) -> bool {
        self.caves.iter().any(|cave| cave.contains(point))
    }

    /// Whether the ground under any of a solid has changed since its collider was made.
    fn has_moved_under(&self, shape: Shape, pose: Pose) -> bool {
        let reach = shape.reach(pose.rotation).xz();
        let places = [Vec2::ZERO, reach, -reach, reach.with_x(-reach.x), reach.with_y(-reach.y)];
        let mut cells = places.into_iter().filter_map(|offset| self.cell_at(pose.at.xz() + offset));
        cells.any(|cell| !self.chunks[self.chunk_of(cell)].collider_current)
    }
}

/// Lifts what the ground has risen into, and what has got under it in any other way. Run it before the
/// colliders are refreshed.
pub(crate) fn lift_buried(mut commands: Commands, terrain: Res<Terrain>, solids: SolidQuery) {
    let any_moved = terrain.chunks.iter().any(|chunk| !chunk.collider_current);
    let may_be_buried = |body: &Body| body.mobility == Mobility::Free && (any_moved || !body.asleep);
    let mut rises_m = Vec::new();
    for (id, body) in solids.bodies.in_order_where(may_be_buried) {
        // What has gone over the edge may pass under the map.
        let is_over_rock = body.center.y > terrain.floor_m as f32;
        let Some(ground_m) = terrain.height_at(body.center.xz()).filter(|_| is_over_rock) else { continue };
        let has_sunk = body.center.y < ground_m;
        if !(has_sunk || any_moved) || terrain.is_in_cave(body.center) {
            continue;
        }
        let placed = body.solids.iter().filter_map(|&solid| solids.solid(solid));
        let rise_m = placed
            .map(|solid| (solid.shape, body.pose * solid.pose))
            .filter(|&(shape, pose)| has_sunk || terrain.has_moved_under(shape, pose))
            .map(|(shape, pose)| terrain.burial_m(shape, pose))
            .fold(0.0, f32::max);
        rises_m.extend((rise_m > RESTING_DEPTH_M).then_some((id, rise_m)));
    }
    if !rises_m.is_empty() {
        commands.queue(move |world: &mut World| lift(world, &rises_m));
    }
}
