//! What the cursor points at. It uses the project's own shapes, since Rapier's queries miss
//! anything placed while the world is paused.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Shape, Solids, Spring};
use loadpath_core::{Find, Id};
use loadpath_fluids::Fluids;

use super::{Air, SNAP_M, Snapping, Target, Tool, snap};

/// A ray that passes this near a spring is on it.
const SPRING_REACH_M: f32 = 0.2;
/// The plane of a drag ends this far from the camera.
const FARTHEST_IN_AIR_M: f32 = 1000.0;

/// Where the ray through the cursor ends.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// From the camera.
    pub ray: Ray3d,
    pub point: Vec3,
    pub normal: Vec3,
    /// `None` on the ground.
    pub solid: Option<Id>,
    /// True on the plane of a drag, where there is nothing.
    pub in_air: bool,
}

/// Whether a drag through empty air lies in a level plane, and not an upright one.
#[derive(Resource, Default)]
pub struct DrawLevel(pub bool);

impl Aim {
    /// A spring that the ray passes on its way.
    pub fn spring(&self, springs: &impl Find<Spring>, solids: &impl Solids) -> Option<Id> {
        let reach = self.ray.origin.distance(self.point);
        let passes = |point: Vec3| {
            point.distance(self.ray.origin) < reach
                && (point - self.ray.origin).cross(*self.ray.direction).length() < SPRING_REACH_M
        };
        // The last tenth at each end is left to whatever the spring is tied to.
        let crosses = |[from, to]: [Vec3; 2]| (4..=36).any(|step| passes(from.lerp(to, step as f32 / 40.0)));
        springs.in_order().into_iter().find(|(_, spring)| spring.points(solids).is_some_and(crosses)).map(|(id, _)| id)
    }
}

#[derive(SystemParam)]
pub(super) struct Aiming<'w, 's> {
    snapping: Snapping<'w, 's>,
    fluids: Res<'w, Fluids>,
    level: Res<'w, DrawLevel>,
}

impl Aiming<'_, '_> {
    /// `start` is where the drag began, if there is one.
    pub fn find(&self, tool: Tool, ray: Ray3d, start: Option<Aim>, ignored: &[Id]) -> Option<Aim> {
        let nearest = self.nearest(tool, ray, ignored);
        let Some(start) = start.filter(|_| tool.air != Air::Never) else { return nearest.map(|(_, aim)| aim) };
        let level = tool.air == Air::Level || self.level.0;
        let normal = if level { Vec3::Y } else { Vec3::AXES[ray.direction.with_y(0.0).abs().max_position()] };
        let origin = self.snapping.end_point(start);
        let on_plane = ray.intersect_plane(origin, InfinitePlane3d::new(normal));
        match (nearest, on_plane.filter(|&distance| distance < FARTHEST_IN_AIR_M)) {
            (Some((distance, aim)), Some(plane))
                if tool.air == Air::WhereEmpty && (aim.solid.is_some() || distance < plane + SNAP_M) =>
            {
                Some(aim)
            }
            (_, Some(plane)) => {
                let point = origin + snap(ray.get_point(plane) - origin, SNAP_M);
                Some(Aim { ray, point, normal, solid: None, in_air: true })
            }
            (nearest, None) => nearest.map(|(_, aim)| aim),
        }
    }

    /// The first thing that the ray meets, and how far along it.
    fn nearest(&self, tool: Tool, ray: Ray3d, ignored: &[Id]) -> Option<(f32, Aim)> {
        let Snapping { terrain, solids, parts } = &self.snapping;
        let hit = |distance: f32, normal: Vec3, solid| {
            (distance, Aim { ray, point: ray.get_point(distance), normal, solid, in_air: false })
        };
        let ground = terrain.cast_ray(ray).map(|distance| {
            let distance = if tool.meets_water { self.water_surface(ray, distance) } else { distance };
            let cell = terrain.cell_at(ray.get_point(distance).xz());
            hit(distance, cell.map_or(Vec3::Y, |cell| terrain.normal(cell)), None)
        });
        if tool.target == Target::Land {
            return ground;
        }
        let widened = |id: Id, shape: Shape| match parts.find(id) {
            Some(part) if tool.target == Target::BeamEnds && part.beam => {
                Shape::Box { size: shape.size() + 2.0 * SNAP_M }
            }
            _ => shape,
        };
        let candidates = solids.placed_where(|id, solid, _, pose| {
            let miss_m = (pose.at - ray.origin).cross(*ray.direction).length();
            miss_m <= 0.5 * solid.shape.size().length() + 2.0 * SNAP_M && !ignored.contains(&id)
        });
        let hits = candidates.into_iter().filter_map(|(id, solid, _, pose)| {
            widened(id, solid.shape).cast_ray(pose, ray).map(|(distance, normal)| hit(distance, normal, Some(id)))
        });
        hits.chain(ground).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Backs up from the bed to where the ray met the water.
    fn water_surface(&self, ray: Ray3d, bed_distance: f32) -> f32 {
        let cell_at = |distance: f32| self.snapping.terrain.cell_at(ray.get_point(distance).xz());
        let Some(cell) = cell_at(bed_distance) else { return bed_distance };
        let distance = bed_distance - self.fluids.water().depth_m(cell) as f32 / (-ray.direction.y).max(0.05);
        if distance > 0.0 && cell_at(distance).is_some() { distance } else { bed_distance }
    }
}
