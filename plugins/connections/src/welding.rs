//! Turning pieces into parts, and finding what each is joined to.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{Body, EditSolids, Pose, Shape, Solid, Solids, SpringEnd};
use loadpath_core::{
    ById, Id, Materials,
    input::{self, Invalid},
    snap_to_millimeter,
};
use loadpath_mechanics::section::Rectangle;
use loadpath_terrain::Terrain;
use rstar::{AABB, RTree, primitives::GeomWithData};

use crate::{
    Blueprint, Connection, HingeSpec, Joint, Part, Structure, Support,
    graph::{connect, disconnect},
    groups::regroup,
    networks::Networks,
    pieces::Piece,
};

/// Points this close are the same point, and faces this close touch.
pub(crate) const MEETING_M: f32 = 0.006;
/// A hinge takes over a connection within this distance.
const HINGE_REACH_M: f32 = 0.3;
/// An anchored part this near the ground gets a footing.
const GROUNDED_M: f32 = 0.05;
/// The side of the square that has a circle's section modulus, over the circle's diameter.
const SQUARED_CIRCLE: f32 = 0.838;

#[derive(Clone, Copy)]
struct Placed {
    shape: Shape,
    pose: Pose,
    beam: bool,
}

/// The world's parts that are near a blueprint, followed by the new ones, searchable by place.
pub(crate) struct Site {
    parts: Vec<Placed>,
    ids: Vec<Id>,
    tree: RTree<GeomWithData<rstar::primitives::Rectangle<[f32; 3]>, usize>>,
}

fn bounds(center: Vec3, reach: Vec3) -> AABB<[f32; 3]> {
    AABB::from_corners((center - reach - MEETING_M).to_array(), (center + reach + MEETING_M).to_array())
}

impl Placed {
    fn bounds(&self) -> AABB<[f32; 3]> {
        bounds(self.pose.at, self.shape.reach(self.pose.rotation))
    }

    fn holds(&self, point: Vec3) -> bool {
        self.shape.distance_to(self.pose, point) <= MEETING_M
    }

    fn ends(&self) -> [Vec3; 2] {
        [-0.5, 0.5].map(|side| self.pose.point(Vec3::X * side * self.shape.size().x))
    }

    /// The most that a weld across each axis can measure.
    fn weldable(&self) -> Vec3 {
        self.shape.size()
            * if matches!(self.shape, Shape::Box { .. }) {
                Vec3::ONE
            } else {
                Vec3::new(SQUARED_CIRCLE, 1.0, SQUARED_CIRCLE)
            }
    }

    /// The section through a point, facing out along the beam or through the block's nearest face.
    fn section_at(&self, point: Vec3) -> (Pose, Rectangle) {
        let local = self.pose.local(point);
        let axis = if self.beam { 0 } else { (local.abs() / self.shape.size()).max_position() };
        section(local, axis, local[axis], self.weldable())
    }
}

/// A section at `at` whose normal is the `axis`th, on the side of `toward`, spanning `size`.
fn section(at: Vec3, axis: usize, toward: f32, size: Vec3) -> (Pose, Rectangle) {
    let (deep, wide) = [(1, 2), (2, 0), (1, 0)][axis];
    let normal = Vec3::AXES[axis] * toward.signum();
    let rotation = Quat::from_mat3(&Mat3::from_cols(normal, Vec3::AXES[deep], normal.cross(Vec3::AXES[deep])));
    (Pose { at, rotation }, Rectangle { depth_m: size[deep].into(), width_m: size[wide].into() })
}

/// The patch where a face of `first` lies against one of `second`, in the frame of `first`.
fn shared_face(first: &Placed, second: &Placed) -> Option<(Pose, Rectangle)> {
    let relative = second.pose.relative_to(first.pose);
    let (axes, half) = (Mat3::from_quat(relative.rotation).abs(), 0.5 * first.shape.size());
    let reach = axes * (0.5 * second.shape.size());
    let (low, high) = ((-half).max(relative.at - reach), half.min(relative.at + reach));
    let (overlap, middle) = (high - low, low.midpoint(high));
    let axis = (half + reach - relative.at.abs()).min_position();
    let facing = axes.row(axis);
    let flat = |part: &Placed, axis: usize| matches!(part.shape, Shape::Box { .. }) || axis == 1;
    let broad = (0..3).all(|other| other == axis || overlap[other] > 2.0 * MEETING_M);
    let touches = facing.max_element() > 0.9999 && flat(first, axis) && flat(second, facing.max_position()) && broad;
    let size = overlap
        .min(first.weldable())
        .min(Vec3::from_array([0, 1, 2].map(|row| second.weldable()[axes.row(row).max_position()])));
    let point = first.pose.point(middle);
    (touches && first.holds(point) && second.holds(point)).then(|| section(middle, axis, relative.at[axis], size))
}

impl Site {
    pub fn new(world: &World, blueprint: &Blueprint, pieces: &[Piece]) -> Self {
        let new: Vec<Placed> = pieces
            .iter()
            .map(|piece| Placed { shape: piece.shape, pose: piece.pose, beam: piece.open_ends.is_some() })
            .collect();
        let Blueprint { supports, loads, hinges, springs, .. } = blueprint;
        let tied = springs.iter().flat_map(|spring| [&spring.from, &spring.to]);
        let tied = tied.filter_map(|end| if let SpringEnd::At(at) = end { Some(*at) } else { None });
        let marks = supports.iter().map(|support| support.at).chain(loads.iter().map(|load| load.at));
        let marks = marks.chain(hinges.iter().map(|hinge| hinge.at)).chain(tied).filter(|at| at.is_finite());
        let boxes = new.iter().map(|part| (part.pose.at, part.shape.reach(part.pose.rotation)));
        let region = (boxes.chain(marks.map(|at| (at, Vec3::ZERO))))
            .map(|(center, reach)| (center - reach, center + reach))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));

        let near = |(min, max): (Vec3, Vec3)| {
            world.placed_where(|_, solid, _, pose| {
                let reach = 0.5 * solid.shape.size().length() + 2.0 * HINGE_REACH_M;
                pose.at.cmpge(min - reach).all() && pose.at.cmple(max + reach).all()
            })
        };
        let placed = |(id, solid, _, pose): (Id, &Solid, &Body, Pose)| {
            Some((id, Placed { shape: solid.shape, pose, beam: world.by_id::<Part>(id)?.beam }))
        };
        let (ids, mut parts): (Vec<Id>, Vec<Placed>) = region.into_iter().flat_map(near).filter_map(placed).unzip();
        parts.extend(new);
        let tree = RTree::bulk_load(
            parts.iter().enumerate().map(|(index, part)| GeomWithData::new(part.bounds().into(), index)).collect(),
        );
        Self { parts, ids, tree }
    }

    fn near(&self, bounds: AABB<[f32; 3]>) -> Vec<usize> {
        let mut found: Vec<usize> =
            self.tree.locate_in_envelope_intersecting(&bounds).map(|entry| entry.data).collect();
        found.sort_unstable();
        found
    }

    fn holding(&self, point: Vec3) -> Vec<usize> {
        self.near(bounds(point, Vec3::ZERO)).into_iter().filter(|&index| self.parts[index].holds(point)).collect()
    }

    pub fn require_part(&self, at: Vec3) -> Result<(), Invalid> {
        input::point("at", at)?;
        if self.holding(snap_to_millimeter(at)).is_empty() {
            Err(Invalid::new(format!("there is no beam or block at {at}")))
        } else {
            Ok(())
        }
    }

    /// Builds the pieces and the blueprint's supports, loads and hinges. Returns the new parts, and
    /// the joints and connections that were given something.
    pub fn weld(mut self, world: &mut World, blueprint: &Blueprint, pieces: &[Piece]) -> Vec<Id> {
        let first = self.ids.len();
        self.ids.extend(pieces.iter().map(|piece| spawn_part(world, piece)));
        let new = || pieces.iter().zip(first..);
        let mut built = self.ids[first..].to_vec();

        // Supports come first, so that the record lists them in the order given.
        for support in &blueprint.supports {
            built.extend(self.furnish(world, support.at, |joint| joint.support = Some(support.kind)));
        }
        for load in &blueprint.loads {
            built.extend(self.furnish(world, load.at, |joint| joint.loads.push((load.force, load.hertz))));
        }
        let mut touched = built.clone();
        for (piece, index) in new() {
            let Some(open) = piece.open_ends else { continue };
            for (end, open) in self.parts[index].ends().into_iter().zip(open) {
                if open && piece.anchored && is_grounded(world.resource(), [end]) {
                    self.furnish(world, end, |joint| joint.support = joint.support.or(Some(Support::Footing)));
                } else if open && self.meeting_at(end).len() > 1 {
                    self.furnish(world, end, |_| {});
                }
            }
            if !open[1] && self.joint_near(world, self.parts[index].ends()[1], &[index]).is_none() {
                let (frame, section) = self.parts[index].section_at(self.parts[index].ends()[1]);
                connect(world, Connection::new(self.ids[index], self.ids[index + 1], frame, section));
            }
        }
        for (piece, index) in new() {
            self.weld_faces(world, index);
            if piece.anchored && piece.open_ends.is_none() {
                self.found_block(world, index);
            }
        }
        for hinge in &blueprint.hinges {
            built.extend(self.hinge(world, hinge, &mut touched));
        }
        regroup(world, touched);
        built
    }

    /// The parts that a joint at this point would join. Where beams end there, one that only
    /// passes close by is left out.
    fn meeting_at(&self, point: Vec3) -> Vec<usize> {
        let mut found = self.holding(point);
        let ends_here =
            |index: &usize| self.parts[*index].ends().iter().any(|end| end.distance(point) <= 2.0 * MEETING_M);
        if found.iter().filter(|index| self.parts[**index].beam && ends_here(index)).count() > 1 {
            found.retain(|index| !self.parts[*index].beam || ends_here(index));
        }
        found
    }

    fn joint_near(&self, world: &World, point: Vec3, parts: &[usize]) -> Option<Id> {
        let mut linked = parts.iter().flat_map(|&index| world.links_of(self.ids[index])).map(|(_, link)| link.other);
        linked.find(|&node| world.joint_at(node).is_some_and(|at| at.distance(point) <= 2.0 * MEETING_M))
    }

    /// Finds or makes the joint at a point, joins everything there to it, and lets `edit` change it.
    fn furnish(&self, world: &mut World, point: Vec3, edit: impl FnOnce(&mut Joint)) -> Option<Id> {
        let point = snap_to_millimeter(point);
        let parts = self.meeting_at(point);
        let id = self
            .joint_near(world, point, &parts)
            .unwrap_or_else(|| world.spawn_with_id(Joint { made_at: point, ..default() }));
        for &index in &parts {
            let (part, placed) = (self.ids[index], &self.parts[index]);
            // Two lengths of one beam that met here directly now meet through the joint.
            let here =
                |link: &Connection| link.pose(world).is_some_and(|pose| pose.at.distance(point) <= 2.0 * MEETING_M);
            let is_beam = |node: Id| world.by_id::<Part>(node).is_some_and(|part| part.beam);
            let direct = world
                .links_of(part)
                .find(|(_, link)| is_beam(link.part) && is_beam(link.other) && here(link))
                .map(|(link, _)| link);
            direct.map(|link| disconnect(world, link));
            if world.links_of(part).all(|(_, link)| link.other != id) {
                let (frame, section) = placed.section_at(point);
                connect(world, Connection::new(part, id, frame, section));
            }
        }
        world.resource_mut::<Networks>().forget(id);
        edit(&mut *world.by_id_mut::<Joint>(id)?);
        Some(id)
    }

    /// Welds a part to each earlier one that it lies against. Beams join each other only at ends.
    fn weld_faces(&self, world: &mut World, index: usize) {
        let (part, placed) = (self.ids[index], &self.parts[index]);
        let joints: BTreeSet<Id> = world.links_of(part).map(|(_, link)| link.other).collect();
        for other in self
            .near(placed.bounds())
            .into_iter()
            .filter(|&other| other < index && !(placed.beam && self.parts[other].beam))
        {
            let joined = world
                .links_of(self.ids[other])
                .any(|(_, link)| joints.contains(&link.other) && world.by_id::<Joint>(link.other).is_some());
            if let Some((frame, section)) = shared_face(placed, &self.parts[other]).filter(|_| !joined) {
                connect(world, Connection::new(part, self.ids[other], frame, section));
            }
        }
    }

    /// Gives a block a footing under its lowest face, if that face is in the ground.
    fn found_block(&self, world: &mut World, index: usize) {
        let placed = &self.parts[index];
        let down = placed.pose.rotation.inverse() * Vec3::NEG_Y;
        let axis = down.abs().max_position();
        let (half, face) = (0.5 * placed.shape.size(), Vec3::AXES[axis] * down[axis].signum());
        let across = [Vec3::AXES[(axis + 1) % 3], Vec3::AXES[(axis + 2) % 3]];
        let under = [Vec3::ZERO, across[0], -across[0], across[1], -across[1]]
            .map(|side| placed.pose.point((face + side) * half));
        let on_another = self.holding(under[0]).into_iter().any(|other| self.parts[other].pose.at.y < under[0].y);
        if is_grounded(world.resource(), under) && !on_another {
            let joint = world.spawn_with_id(Joint { made_at: under[0], support: Some(Support::Footing), ..default() });
            let (frame, section) = section(face * half, axis, down[axis], placed.weldable());
            connect(world, Connection::new(self.ids[index], joint, frame, section));
        }
    }

    /// Returns the connection that became the hinge, or the joint made for it.
    fn hinge(&self, world: &mut World, hinge: &HingeSpec, touched: &mut Vec<Id>) -> Option<Id> {
        let links = self
            .near(bounds(hinge.at, Vec3::splat(HINGE_REACH_M)))
            .into_iter()
            .flat_map(|index| world.links_of(self.ids[index]));
        // A joint with no support must stay welded to something.
        let can_turn = |link: &Connection| {
            let others_welded = world.links_of(link.other).filter(|(_, link)| link.hinge.is_none()).count()
                > usize::from(link.hinge.is_none());
            world.by_id::<Joint>(link.other).is_none_or(|joint| joint.support.is_some() || others_welded)
        };
        let distances = links
            .filter(|(_, link)| can_turn(link))
            .filter_map(|(id, link)| Some((link.pose(world)?.at.distance(hinge.at), id)));
        let nearest = distances
            .filter(|(distance, _)| *distance <= HINGE_REACH_M)
            .min_by_key(|&(distance, id)| ((distance / MEETING_M) as u32, std::cmp::Reverse(id)));
        let (made, links) = match nearest {
            Some((_, link)) => (link, vec![link]),
            None => {
                let joint = self.furnish(world, hinge.at, |joint| joint.support = Some(Support::Fixed))?;
                (joint, world.by_id::<Joint>(joint)?.links.clone())
            }
        };
        for link in links {
            let pose = world.by_id::<Connection>(link)?.pose(world)?;
            let mut connection = world.by_id_mut::<Connection>(link)?;
            connection.hinge = Some((pose.rotation.inverse() * hinge.axis.normalize(), hinge.motor));
            touched.extend([connection.part, connection.other]);
        }
        Some(made)
    }
}

fn is_grounded<const N: usize>(terrain: &Terrain, points: [Vec3; N]) -> bool {
    points
        .into_iter()
        .any(|point| terrain.height_at(point.xz()).is_some_and(|ground_m| point.y <= ground_m + GROUNDED_M))
}

/// In a body of its own, until regrouping finds the one it belongs to.
fn spawn_part(world: &mut World, piece: &Piece) -> Id {
    let body = world.spawn_with_id(Body::at(Pose { at: piece.pose.at, ..default() }));
    let mass_kg = piece.shape.volume_m3() * world.resource::<Materials>()[piece.material].density_kg_m3 as f32;
    let pose = Pose { at: Vec3::ZERO, ..piece.pose };
    let rolling_friction_m = if matches!(piece.shape, Shape::Box { .. }) { 0.0 } else { 0.02 * piece.shape.size().x };
    let id = world.add_solid(Solid {
        body,
        shape: piece.shape,
        pose,
        material: piece.material,
        mass_kg,
        rolling_friction_m,
        exposure: default(),
        trimmed_m: [0.0; 2],
    });
    if let Some(entity) = world.entity_of(id) {
        world.entity_mut(entity).insert(Part { beam: piece.open_ends.is_some(), ..default() });
    }
    id
}
