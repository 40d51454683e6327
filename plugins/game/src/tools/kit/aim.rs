//! What the cursor points at. It uses the project's own shapes, since Rapier's queries miss
//! anything placed while the world is paused.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{AsBuilt, Shape, Solids, Spring};
use loadpath_connections::{StructureQuery, member_ends};
use loadpath_core::{Find, Id};
use loadpath_fluids::Fluids;

use super::{Air, SNAP_M, Snapping, Target, Tool, snap};
use crate::camera::{Eye, SideView};

/// A ray that passes this near a spring is on it.
const SPRING_REACH_M: f32 = 0.2;
/// The plane of a drag ends this far from the camera.
const FARTHEST_IN_AIR_M: f32 = 1000.0;
/// In the side view, a joint or the ground draws the cursor from this share of the window's height away.
const FLAT_REACH: f32 = 0.022;
/// The step of its grid, and how far from its plane a joint may be.
const FLAT_GRID_M: f32 = 0.5;
pub(super) const FLAT_DEPTH_M: f32 = 5.0;

/// Where the ray through the cursor ends.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// From the camera.
    pub ray: Ray3d,
    pub point: Vec3,
    pub normal: Vec3,
    /// `None` on the ground.
    pub solid: Option<Id>,
    /// True on the plane of a drag or of the side view, where the point needs no more snapping.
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

fn hit(ray: Ray3d, distance: f32, normal: Vec3, solid: Option<Id>) -> (f32, Aim) {
    (distance, Aim { ray, point: ray.get_point(distance), normal, solid, in_air: false })
}

#[derive(SystemParam)]
pub(super) struct Aiming<'w, 's> {
    snapping: Snapping<'w, 's>,
    fluids: Res<'w, Fluids>,
    level: Res<'w, DrawLevel>,
    structure: StructureQuery<'w, 's>,
    pub eye: Eye<'w, 's>,
}

impl Aiming<'_, '_> {
    /// `start` is where the drag began, if there is one.
    pub fn find(&self, tool: Tool, ray: Ray3d, start: Option<Aim>, ignored: &[Id]) -> Option<Aim> {
        if let Some(side) = self.eye.side_view() {
            return self.flat(tool, ray, side, start, ignored);
        }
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

    /// A tool that draws takes a joint, the ground or a point of the grid. Any other takes a solid, or the ground below.
    fn flat(&self, tool: Tool, ray: Ray3d, side: SideView, start: Option<Aim>, ignored: &[Id]) -> Option<Aim> {
        let point = ray.get_point(ray.intersect_plane(side.center, InfinitePlane3d::new(side.normal()))?);
        let (on_grid, reach_m) = (side.flatten(snap(point, FLAT_GRID_M)), FLAT_REACH * side.height_m);
        let aim = |point: Vec3, solid: Option<Id>, in_air: bool| Aim { ray, point, normal: Vec3::Y, solid, in_air };
        let below = |at: Vec3| Some(aim(at.with_y(self.snapping.terrain.height_at(at.xz())?), None, false));
        match (tool.target, tool.air) {
            (Target::Land, _) => below(point),
            (_, Air::Never) => self.nearest_solid(tool, ray, ignored).map(|(_, aim)| aim).or_else(|| below(point)),
            _ => {
                let joints = member_ends(&self.structure)
                    .into_iter()
                    .filter(|(_, at)| side.flatten(*at).distance(*at) < FLAT_DEPTH_M);
                let joints = joints.map(|(id, at)| aim(side.flatten(at), Some(id), true));
                // The joint that the drag began at does not draw the cursor, or it could not be moved by a little.
                let joints = joints.filter(|aim| start.is_none_or(|start| start.point.distance(aim.point) > 0.01));
                let gap_m = |aim: &Aim| aim.point.distance(point);
                let joint = joints.filter(|aim| gap_m(aim) < reach_m).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)));
                let ground = || below(on_grid).filter(|ground| (ground.point.y - point.y).abs() < reach_m);
                joint
                    .or_else(ground)
                    .or_else(|| Some(aim(on_grid, AsBuilt(&self.structure).solid_near(on_grid, 0.01), true)))
            }
        }
    }

    /// The first thing that the ray meets, and how far along it.
    fn nearest(&self, tool: Tool, ray: Ray3d, ignored: &[Id]) -> Option<(f32, Aim)> {
        let terrain = &self.snapping.terrain;
        let ground = terrain.cast_ray(ray).map(|distance| {
            let distance = if tool.meets_water { self.water_surface(ray, distance) } else { distance };
            let cell = terrain.cell_at(ray.get_point(distance).xz());
            hit(ray, distance, cell.map_or(Vec3::Y, |cell| terrain.normal(cell)), None)
        });
        if tool.target == Target::Land {
            return ground;
        }
        self.nearest_solid(tool, ray, ignored).into_iter().chain(ground).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn nearest_solid(&self, tool: Tool, ray: Ray3d, ignored: &[Id]) -> Option<(f32, Aim)> {
        let Snapping { solids, parts, .. } = &self.snapping;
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
            widened(id, solid.shape).cast_ray(pose, ray).map(|(distance, normal)| hit(ray, distance, normal, Some(id)))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Backs up from the bed to where the ray met the water.
    fn water_surface(&self, ray: Ray3d, bed_distance: f32) -> f32 {
        let cell_at = |distance: f32| self.snapping.terrain.cell_at(ray.get_point(distance).xz());
        let Some(cell) = cell_at(bed_distance) else { return bed_distance };
        let distance = bed_distance - self.fluids.water().depth_m(cell) as f32 / (-ray.direction.y).max(0.05);
        if distance > 0.0 && cell_at(distance).is_some() { distance } else { bed_distance }
    }
}
