//! Turning pieces into parts, and finding what each is joined to.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Body, EditSolids, Pose, Shape, Solid, Solids, SpringEnd};
use loadpath_core::{
    ById, Id, Materials, Tick,
    input::{self, Invalid},
    snap_to_millimeter,
};
use loadpath_mechanics::profile::Section;
use loadpath_terrain::Terrain;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::{
    crossings::lap,
    faces::{MEETING_M, Outline, bounds, section, shared_face, weldable},
    growth,
    pieces::Piece,
    releases::HINGE_REACH_M,
};
use crate::{
    Blueprint, Connection, Joint, LoadSpec, Part, Structure, Support,
    analysis::networks::Networks,
    graph::{Ramp, connect, disconnect},
};

/// An anchored part this near the ground gets a footing. It is a game rule.
pub(super) const GROUNDED_M: f32 = 0.05;
/// A round part's rolling friction, as a share of its diameter. It is a game rule, not measured.
const ROLLING_FRICTION_SHARE: f32 = 0.02;
/// Two points that may each be [`MEETING_M`] from a joint can be this far from one another.
const SAME_JOINT_M: f32 = 2.0 * MEETING_M;

/// The world's parts that are near a blueprint, followed by the new ones, searchable by place.
pub(crate) struct Site {
    pub(super) parts: Vec<Outline>,
    pub(super) ids: Vec<Id>,
    tree: RTree<GeomWithData<Rectangle<[f32; 3]>, usize>>,
}

impl Site {
    pub fn new(world: &World, blueprint: &Blueprint, pieces: &[Piece]) -> Self {
        let new: Vec<Outline> = pieces
            .iter()
            .map(|piece| Outline {
                shape: piece.shape,
                pose: piece.pose,
                beam: piece.open_ends.is_some(),
                profile: piece.profile,
            })
            .collect();
        let Blueprint { supports, loads, hinges, isolators, .. } = blueprint;
        let tied = blueprint.tied_ends().filter_map(|end| if let SpringEnd::At(at) = end { Some(*at) } else { None });
        let marks = supports.iter().map(|support| support.at).chain(loads.iter().map(|load| load.at));
        let marks = marks
            .chain(hinges.iter().map(|hinge| hinge.at))
            .chain(isolators.iter().map(|isolator| isolator.at))
            .chain(tied)
            .filter(|at| at.is_finite());
        let boxes = new.iter().map(|part| (part.pose.at, part.shape.reach(part.pose.rotation)));
        let region = (boxes.chain(marks.map(|at| (at, Vec3::ZERO))))
            .map(|(center, reach)| (center - reach, center + reach))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));

        let built = AsBuilt(world);
        let near = |(min, max): (Vec3, Vec3)| {
            built.placed_where(|_, solid, _, pose| {
                let reach = 0.5 * solid.shape.size().length() + 2.0 * HINGE_REACH_M;
                pose.at.cmpge(min - reach).all() && pose.at.cmple(max + reach).all()
            })
        };
        let outline = |(id, solid, _, pose): (Id, &Solid, &Body, Pose)| {
            Some((
                id,
                Outline { shape: solid.shape, pose, beam: world.by_id::<Part>(id)?.beam, profile: solid.profile },
            ))
        };
        let (ids, mut parts): (Vec<Id>, Vec<Outline>) = region.into_iter().flat_map(near).filter_map(outline).unzip();
        parts.extend(new);
        let tree = RTree::bulk_load(
            parts.iter().enumerate().map(|(index, part)| GeomWithData::new(part.bounds().into(), index)).collect(),
        );
        Self { parts, ids, tree }
    }

    pub(super) fn near(&self, bounds: AABB<[f32; 3]>) -> Vec<usize> {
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
            built.extend(self.edit_joint_at(world, support.at, |joint| joint.support = Some(support.kind)));
        }
        let start = *world.resource::<Tick>();
        for &LoadSpec { at, force, hertz, ramp_s } in &blueprint.loads {
            built.extend(self.edit_joint_at(world, at, |joint| match ramp_s.filter(|&seconds| seconds > 0.0) {
                Some(seconds) => joint.ramps.push(Ramp { force_n: force, hertz, start, seconds }),
                None => joint.loads.push((force, hertz)),
            }));
        }
        let mut touched = built[pieces.len()..].to_vec();
        for (piece, index) in new() {
            let Some(open) = piece.open_ends else { continue };
            for (end, open) in self.parts[index].ends().into_iter().zip(open) {
                if open && piece.anchored && is_grounded(world.resource(), [end]) {
                    self.edit_joint_at(world, end, |joint| joint.support = joint.support.or(Some(Support::Footing)));
                } else if open && self.meeting_at(end).len() > 1 {
                    self.edit_joint_at(world, end, |_| {});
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
                self.add_footing(world, index);
            }
        }
        for (piece, index) in new() {
            (0..2).for_each(|end| _ = self.release_end(world, index, end, piece.ends[end]));
        }
        for hinge in &blueprint.hinges {
            built.extend(self.hinge(world, hinge, &mut touched));
        }
        for isolator in &blueprint.isolators {
            built.extend(self.isolate(world, isolator, &mut touched));
        }
        growth::take_in(world, &self.ids[first..], touched);
        built
    }

    /// The parts that a joint at this point would join. Where beams end there, one that only
    /// passes close by is left out.
    fn meeting_at(&self, point: Vec3) -> Vec<usize> {
        let mut found = self.holding(point);
        let ends_here = |index: &usize| self.parts[*index].ends().iter().any(|end| end.distance(point) <= SAME_JOINT_M);
        if found.iter().filter(|index| self.parts[**index].beam && ends_here(index)).count() > 1 {
            found
                .retain(|index| !self.parts[*index].beam || ends_here(index) || self.parts[*index].runs_through(point));
        }
        found
    }

    fn joint_near(&self, world: &World, point: Vec3, parts: &[usize]) -> Option<Id> {
        let mut linked = parts.iter().flat_map(|&index| world.links_of(self.ids[index])).map(|(_, link)| link.other);
        linked.find(|&node| AsBuilt(world).joint_at(node).is_some_and(|at| at.distance(point) <= SAME_JOINT_M))
    }

    /// Finds or makes the joint at a point, joins everything there to it, and lets `edit` change it.
    pub(super) fn edit_joint_at(&self, world: &mut World, point: Vec3, edit: impl FnOnce(&mut Joint)) -> Option<Id> {
        let point = snap_to_millimeter(point);
        let parts = self.meeting_at(point);
        let id = self
            .joint_near(world, point, &parts)
            .unwrap_or_else(|| world.spawn_with_id(Joint { made_at: point, ..default() }));
        for &index in &parts {
            let (part, outline) = (self.ids[index], &self.parts[index]);
            // Two lengths of one beam that met here directly now meet through the joint, if it takes in both.
            let here = |link: &Connection| {
                link.pose(&AsBuilt(&*world)).is_some_and(|pose| pose.at.distance(point) <= SAME_JOINT_M)
            };
            let is_joining = |node: Id| parts.iter().any(|&other| self.ids[other] == node && self.parts[other].beam);
            let direct = world
                .links_of(part)
                .find(|(_, link)| is_joining(link.part) && is_joining(link.other) && here(link))
                .map(|(link, _)| link);
            direct.map(|link| disconnect(world, link));
            if world.links_of(part).all(|(_, link)| link.other != id) {
                let (frame, section) = outline.section_at(point);
                connect(world, Connection::new(part, id, frame, section));
            }
        }
        world.resource_mut::<Networks>().forget(id);
        edit(&mut *world.by_id_mut::<Joint>(id)?);
        Some(id)
    }

    /// Each earlier part that this one lies against, with the patch between them in this one's frame. Beams have one
    /// with each other only where they cross.
    pub(super) fn patches(&self, index: usize) -> impl Iterator<Item = (usize, Pose, Section)> {
        let outline = &self.parts[index];
        let earlier = self.near(outline.bounds()).into_iter().filter(move |&other| other < index);
        earlier.filter_map(move |other| {
            let against = &self.parts[other];
            let patch =
                if outline.beam && against.beam { lap(outline, against) } else { shared_face(outline, against) };
            patch.map(|(frame, section)| (other, frame, section))
        })
    }

    /// Welds a part at each of its patches, unless the two parts are joined already.
    fn weld_faces(&self, world: &mut World, index: usize) {
        let (part, outline) = (self.ids[index], &self.parts[index]);
        let joints: BTreeSet<Id> = world.links_of(part).map(|(_, link)| link.other).collect();
        for (other, frame, section) in self.patches(index) {
            if outline.beam && self.parts[other].beam && self.is_joined_at(world, outline.pose.point(frame.at)) {
                continue;
            }
            let joined = world
                .links_of(self.ids[other])
                .any(|(_, link)| joints.contains(&link.other) && world.by_id::<Joint>(link.other).is_some());
            if !joined {
                connect(world, Connection::new(part, self.ids[other], frame, section));
            }
        }
    }

    /// Whether there is a connection at a point already, as there is where two pieces of a beam share a crossing.
    fn is_joined_at(&self, world: &World, point: Vec3) -> bool {
        let mut links = self.holding(point).into_iter().flat_map(|index| world.links_of(self.ids[index]));
        links.any(|(_, link)| {
            link.pose(&AsBuilt(world)).is_some_and(|pose| pose.at.distance(point) <= 2.0 * SAME_JOINT_M)
        })
    }

    /// Gives a block a footing under its lowest face, if that face is in the ground.
    fn add_footing(&self, world: &mut World, index: usize) {
        let outline = &self.parts[index];
        let down = outline.pose.rotation.inverse() * Vec3::NEG_Y;
        let axis = down.abs().max_position();
        let (half, face) = (0.5 * outline.shape.size(), Vec3::AXES[axis] * down[axis].signum());
        let across = [Vec3::AXES[(axis + 1) % 3], Vec3::AXES[(axis + 2) % 3]];
        let under = [Vec3::ZERO, across[0], -across[0], across[1], -across[1]]
            .map(|side| outline.pose.point((face + side) * half));
        let on_another = self.holding(under[0]).into_iter().any(|other| self.parts[other].pose.at.y < under[0].y);
        if is_grounded(world.resource(), under) && !on_another {
            let joint = world.spawn_with_id(Joint { made_at: under[0], support: Some(Support::Footing), ..default() });
            let (frame, section) = section(face * half, axis, down[axis], weldable(outline.shape));
            connect(world, Connection::new(self.ids[index], joint, frame, section));
        }
    }
}

fn is_grounded<const N: usize>(terrain: &Terrain, points: [Vec3; N]) -> bool {
    points.into_iter().any(|point| super::sides::is_grounded(terrain, point))
}

/// In a body of its own, until regrouping finds the one it belongs to.
fn spawn_part(world: &mut World, piece: &Piece) -> Id {
    let body = world.spawn_with_id(Body::at(Pose { at: piece.pose.at, ..default() }));
    let (pose, profile) = (Pose { at: Vec3::ZERO, ..piece.pose }, piece.profile);
    let rolling_friction_m =
        if matches!(piece.shape, Shape::Box { .. }) { 0.0 } else { ROLLING_FRICTION_SHARE * piece.shape.size().x };
    let solid = Solid { pose, rolling_friction_m, profile, ..Solid::new(body, piece.shape, piece.material, 0.0) };
    let mass_kg = solid.volume_m3() * world.resource::<Materials>()[piece.material].density_kg_m3 as f32;
    let id = world.add_solid(Solid { mass_kg, ..solid });
    if let Some(entity) = world.entity_of(id) {
        world.entity_mut(entity).insert(Part { beam: piece.open_ends.is_some(), ..default() });
    }
    id
}
