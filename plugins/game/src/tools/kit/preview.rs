//! Showing what a tool would do, under the cursor.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Pose, Shape, Solids, SpringEnd};
use loadpath_connections::Blueprint;
use loadpath_fluids::Fluids;
use loadpath_terrain::Terrain;
use loadpath_view::Ghosts;

use super::{Gesture, Preview, Snapping, ToolSystems, Toolbox, gesture::Planned};

const CIRCLE_SEGMENTS: u16 = 48;
/// Marks a point.
const BEAD: Shape = Shape::Ball { radius: 0.22 };

/// Draws lines in the world, in the color of the tool in hand.
#[derive(SystemParam)]
pub struct Outline<'w, 's> {
    gizmos: Gizmos<'w, 's>,
    toolbox: Res<'w, Toolbox>,
    terrain: Res<'w, Terrain>,
    fluids: Res<'w, Fluids>,
}

fn circle(point: impl Fn(Vec2) -> Vec3) -> Vec<Vec3> {
    let round = |step| Vec2::from_angle(TAU * f32::from(step) / f32::from(CIRCLE_SEGMENTS));
    (0..=CIRCLE_SEGMENTS).map(round).map(point).collect()
}

impl Outline<'_, '_> {
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.gizmos.linestrip(points, self.toolbox.in_hand().color);
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3) {
        self.gizmos.arrow(from, to, self.toolbox.in_hand().color);
    }

    /// A flat ring.
    pub fn ring(&mut self, center: Vec3, normal: Vec3, radius_m: f32) {
        let (x, y) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        self.line(circle(|round| center + (x * round.x + y * round.y) * radius_m));
    }

    /// A ring that lies on the land, or on the water over it.
    pub fn draped_ring(&mut self, center: Vec3, radius_m: f32) {
        self.line(circle(|round| self.draped(center + (round * radius_m).extend(0.0).xzy())));
    }

    /// A straight line that lies as a ring does.
    pub fn draped_line(&mut self, [from, to]: [Vec3; 2]) {
        let along = (0..=CIRCLE_SEGMENTS).map(|step| from.lerp(to, f32::from(step) / f32::from(CIRCLE_SEGMENTS)));
        self.line(along.map(|point| self.draped(point)).collect::<Vec<_>>());
    }

    fn draped(&self, point: Vec3) -> Vec3 {
        let ground = self.terrain.height_at(point.xz()).zip(self.terrain.cell_at(point.xz()));
        let surface_m = ground.map_or(point.y, |(ground_m, cell)| ground_m + self.fluids.water().depth_m(cell) as f32);
        point.with_y(surface_m + 0.15 * self.terrain.cell_m() as f32)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, cut_parts.pipe(show).in_set(ToolSystems::Preview));
}

/// The parts that the planned blueprint would be cut into. Cutting is one of the edit's checks, which read the world.
fn cut_parts(world: &World) -> Option<(Blueprint, Vec<(Shape, Pose)>)> {
    let is_previewed = world.resource::<Toolbox>().in_hand().preview == Preview::Edit;
    let blueprint = world.resource::<Planned>().0.as_ref().filter(|_| is_previewed)?.builds(world)?;
    let parts = blueprint.outline(world).unwrap_or_default();
    Some((blueprint, parts))
}

fn show(
    In(planned): In<Option<(Blueprint, Vec<(Shape, Pose)>)>>,
    gesture: Res<Gesture>,
    snapping: Snapping,
    mut outline: Outline,
    mut ghosts: ResMut<Ghosts>,
) {
    ghosts.0.clear();
    let Some(aim) = gesture.aim else { return };
    let bead = |at: Vec3| (BEAD, Pose { at, ..default() });
    match (outline.toolbox.in_hand().preview, planned) {
        (Preview::Nothing, _) => {}
        (Preview::Edit, Some((blueprint, parts))) => {
            ghosts.0.extend(parts.into_iter().chain(fittings(&blueprint).map(bead)));
            draw_axes_and_springs(&blueprint, &mut outline);
        }
        (Preview::Edit, None) => ghosts.0.push(bead(snapping.end_point(aim))),
        (Preview::Solid, _) => {
            let hovered = aim.solid.and_then(|id| snapping.solids.placed(id));
            ghosts.0.extend(hovered.map(|(solid, pose)| (Shape::Box { size: solid.shape.size() + 0.04 }, pose)));
        }
    }
}

/// Where the things go that have no shape of their own.
fn fittings(blueprint: &Blueprint) -> impl Iterator<Item = Vec3> {
    let supports = blueprint.supports.iter().map(|support| support.at);
    supports
        .chain(blueprint.loads.iter().map(|load| load.at))
        .chain(blueprint.hinges.iter().map(|hinge| hinge.at))
        .chain(blueprint.isolators.iter().map(|isolator| isolator.at))
}

fn draw_axes_and_springs(blueprint: &Blueprint, outline: &mut Outline) {
    for hinge in &blueprint.hinges {
        outline.line([hinge.at - hinge.axis, hinge.at + hinge.axis]);
    }
    let point = |end: &SpringEnd| if let SpringEnd::World(at) | SpringEnd::At(at) = end { Some(*at) } else { None };
    let cables = blueprint.cables.iter().map(|cable| [&cable.from, &cable.to]);
    for ends in blueprint.springs.iter().map(|spring| [&spring.from, &spring.to]).chain(cables) {
        outline.line(ends.into_iter().filter_map(point));
    }
}
