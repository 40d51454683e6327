//! The elastic frame of one network, factored.

use std::collections::BTreeSet;

use bevy::{
    math::{DMat3, DQuat, DVec3},
    prelude::*,
};
use loadpath_bodies::{AsBuilt, Mobility, Pose, Solid, Solids};
use loadpath_core::{ById, Id, Materials};
use loadpath_mechanics::{
    elasticity::Elastic,
    frame::{Arm, Frame, Link, Node, Restraint},
};
use loadpath_terrain::Footprint;

use super::{
    bedding::{Bedding, Ground},
    buckling::{self, Column, Run},
    capacity::Capacity,
    footings::footprints,
    loading::Inputs,
};
use crate::{Connection, Joint, Structure, StructureQuery, Support};

/// Fewer nodes than this are not worth waking another thread for. It changes speed, never a result.
pub(crate) const NODES_PER_THREAD: usize = 250;
/// Above this many nodes, columns are found on a second thread while the frame is factored.
const NODES_TO_SCREEN_APART: usize = 4 * NODES_PER_THREAD;
/// A section at the very center of its part still gets an arm of this share of its lesser side, so
/// that it has some flexibility. The value is a numerical choice.
pub(crate) const SHORTEST_ARM_SHARE: f64 = 0.05;

/// One part stands in a stack on another if both their centers are this near to plumb with their weld.
const PLUMB_M: f64 = 0.02;

/// A node as the frame sees it, in the axes of the assembly's first body.
pub(crate) struct Member {
    pub id: Id,
    pub entity: Entity,
    /// A place in [`Assembly::bodies`]. A lone support has none.
    pub body: Option<usize>,
    pub at_m: DVec3,
    pub mass_kg: f64,
    pub volume_m3: f64,
    pub inertia: DMat3,
    pub support: Option<Support>,
    /// A joint has none.
    pub elastic: Option<Elastic>,
    pub is_beam: bool,
    /// Whether it is joined straight to a support, or stands in a stack on one that is. The ground does not carry it.
    pub is_founded: bool,
    /// Its three sides, of which a beam runs along the first. They are zero for a joint.
    pub sides_m: DMat3,
    pub run: Option<Run>,
}

/// A connection as the frame sees it.
pub(crate) struct FrameSection {
    pub id: Id,
    pub entity: Entity,
    /// Places in [`Assembly::members`]: the connection's part, then its other end.
    pub members: [usize; 2],
    pub capacity: Capacity,
    /// The run that it lies across.
    pub run: Option<Run>,
}

impl FrameSection {
    /// In a frame, the buckling load comes from the solve, and the buckling length from that.
    pub fn take_critical_load(&mut self, connection: &Connection, members: &[Member]) {
        let youngs_pa = members[self.members[0]].elastic.map_or(0.0, |elastic| elastic.youngs_pa);
        let column =
            |(run, load_n): (Run, f64)| Column::buckling_at(load_n, connection.section, youngs_pa, run.length_m);
        self.capacity.column = self.run.zip(connection.critical_load_n).map(column);
    }
}

pub(crate) struct Assembly {
    /// Each with its pose in the first one's frame.
    pub bodies: Vec<(Id, Pose)>,
    pub members: Vec<Member>,
    /// In the order of the frame's links.
    pub sections: Vec<FrameSection>,
    pub links: Vec<Link>,
    /// The places in `sections` of those that stand on footings, each with the ground that it covers.
    pub footings: Vec<(usize, Footprint)>,
    pub bedding: Bedding,
    /// `None` if the stiffness could not be factored.
    pub frame: Option<Frame>,
    /// Where the world lies in the first body's frame, if a member is fixed to it by hinges alone.
    world: Option<Pose>,
    /// What it was last solved for.
    pub inputs: Option<Inputs>,
    /// Whether any section is taking damage, or is spent.
    pub overloaded: bool,
    /// Whether its sections' strengths have to be looked up again.
    pub weathered: bool,
    /// Whether it bends. Then [`frame`](Self::frame) and [`inputs`](Self::inputs) are not used.
    pub is_frame: bool,
    /// Whether any section has yielded, or is free to slide.
    pub has_given: bool,
    /// The joints that have point loads or shake.
    pub driven: Vec<Id>,
}

fn relative_pose(solids: &impl Solids, body: Option<Id>, first: Id) -> Option<Pose> {
    if body == Some(first) {
        return Some(Pose::default());
    }
    let pose = body.map_or(Some(Pose::default()), |body| Some(solids.body(body)?.pose))?;
    Some(pose.relative_to(solids.body(first)?.pose))
}

impl Assembly {
    /// Ready to solve. `nodes` are in order of id.
    pub fn factored(structure: &StructureQuery, materials: &Materials, nodes: &[Id]) -> Option<Self> {
        let mut assembly = Self::lay_out(structure, |id| structure.parts.entity_of(id), materials, nodes)?;
        let mut frame_nodes = assembly.nodes();
        if is_unsupported(&assembly.members) {
            // A free assembly's loads are balanced by its inertia, so this holds it with no force.
            frame_nodes[0].restraint = Restraint::Fixed;
        }
        let Self { members, sections, links, frame, .. } = &mut assembly;
        let factor = || Frame::new(&frame_nodes, links).ok();
        let mut screen = || buckling::find_columns(members, links, sections);
        (*frame, ()) =
            if nodes.len() > NODES_TO_SCREEN_APART { rayon::join(factor, screen) } else { (factor(), screen()) };
        Some(assembly)
    }

    /// The same members and columns without the costly frame, for looking at and not for solving.
    pub fn unfactored(world: &World, nodes: &[Id]) -> Option<Self> {
        let mut assembly = Self::lay_out(world, |id| world.entity_of(id), world.resource(), nodes)?;
        assembly.find_runs(world);
        Some(assembly)
    }

    /// The members and sections of a structure that is solved as one that bends.
    pub fn of_frame(structure: &StructureQuery, materials: &Materials, nodes: &[Id]) -> Option<Self> {
        let mut assembly = Self::lay_out(structure, |id| structure.parts.entity_of(id), materials, nodes)?;
        assembly.find_runs(structure);
        Some(assembly)
    }

    fn find_runs(&mut self, structure: &impl Structure) {
        buckling::find_columns(&mut self.members, &self.links, &mut self.sections);
        for section in self.sections.iter_mut().filter(|_| self.is_frame) {
            structure
                .connection(section.id)
                .into_iter()
                .for_each(|link| section.take_critical_load(link, &self.members));
        }
    }

    /// Looks at the ground under a frame as it was built. Returns whether its bed has changed.
    pub fn refresh_bed(&mut self, structure: &impl Structure, ground: Ground) -> bool {
        let is_shaken =
            structure.body(self.bodies[0].0).is_some_and(|body| matches!(body.mobility, Mobility::Shaken { .. }));
        !is_shaken && self.bedding.refresh(&AsBuilt(structure), &self.members, &self.bodies, ground)
    }

    /// For each member, whether it is welded along its side, over more than twice its own cross-section.
    pub fn welded_along(&self) -> Vec<bool> {
        let mut welded = vec![false; self.members.len()];
        for (link, place) in self.links.iter().flat_map(|link| link.nodes.map(|place| (link, place))) {
            let member = &self.members[place];
            let sides_m = member.run.map(|run| [1, 2].map(|next| member.sides_m.col((run.axis + next) % 3).length()));
            welded[place] |= sides_m.is_some_and(|[first, second]| link.section.area_m2() > 2.0 * first * second);
        }
        welded
    }

    /// Whether it has turned at a hinge since it was built.
    pub fn has_moved(&self, solids: &impl Solids) -> bool {
        let first = self.bodies[0].0;
        let mut poses =
            self.bodies.iter().map(|&(body, pose)| (Some(body), pose)).chain(self.world.map(|pose| (None, pose)));
        poses.any(|(body, pose)| relative_pose(solids, body, first) != Some(pose))
    }

    /// Each member, held as its support holds it.
    pub fn nodes(&self) -> Vec<Node> {
        let restraint = |member: &Member| match member.support {
            Some(support) if support.turns_freely() => Restraint::Pinned,
            Some(_) => Restraint::Fixed,
            None => Restraint::Free,
        };
        self.members.iter().map(|member| Node { at_m: member.at_m, restraint: restraint(member) }).collect()
    }

    /// The members and sections, and the frame's link for each section.
    fn lay_out(
        structure: &impl Structure,
        entity_of: impl Fn(Id) -> Option<Entity>,
        materials: &Materials,
        nodes: &[Id],
    ) -> Option<Self> {
        let carrier = |&node: &Id| structure.solid(node).or_else(|| structure.solid(structure.carrier(node)?));
        let carriers: Vec<Option<&Solid>> = nodes.iter().map(carrier).collect();
        let body_ids: BTreeSet<Id> = carriers.iter().flatten().map(|solid| solid.body).collect();
        let first = *body_ids.first()?;
        let bodies = body_ids
            .iter()
            .map(|&body| Some((body, relative_pose(structure, Some(body), first)?)))
            .collect::<Option<Vec<_>>>()?;
        let place_of_body = |solid: &Solid| bodies.binary_search_by_key(&solid.body, |body| body.0).ok();
        let pose_of = |solid: &Solid| Some(bodies[place_of_body(solid)?].1 * solid.pose);

        let member = |(&id, &carrier): (&Id, &Option<&Solid>)| {
            let part = structure.part(id);
            let solid = part.and(carrier);
            let linked = || {
                structure.links_of(id).find_map(|(_, link)| Some(pose_of(structure.solid(link.part)?)? * link.frame))
            };
            let pose = solid.and_then(pose_of).or_else(linked)?;
            let (axes, mass_kg) =
                (DMat3::from_quat(pose.rotation.as_dquat()), solid.map_or(0.0, |solid| solid.mass_kg.into()));
            let about_axes = solid.map_or(DVec3::ZERO, |solid| solid.shape.gyration_m2().as_dvec3() * mass_kg);
            let material = solid.map(|solid| &materials[solid.material]);
            Some(Member {
                id,
                entity: entity_of(id)?,
                body: carrier.and_then(place_of_body),
                at_m: pose.at.as_dvec3(),
                mass_kg,
                volume_m3: solid.map_or(1.0, |solid| solid.volume_m3().into()),
                inertia: axes * DMat3::from_diagonal(about_axes) * axes.transpose(),
                support: if part.is_some() { None } else { structure.joint(id)?.support },
                elastic: material.map(|material| Elastic { youngs_pa: material.youngs_pa, poisson: material.poisson }),
                is_beam: part.is_some_and(|part| part.beam),
                is_founded: false,
                sides_m: axes * DMat3::from_diagonal(solid.map_or(DVec3::ZERO, |solid| solid.shape.size().as_dvec3())),
                run: None,
            })
        };
        let mut members = nodes.iter().zip(&carriers).map(member).collect::<Option<Vec<_>>>()?;

        let is_frame = structure.body(first)?.flexing.is_some();
        let mut sections: Vec<FrameSection> = Vec::with_capacity(2 * nodes.len());
        let mut links = Vec::with_capacity(2 * nodes.len());
        let mut footings: Vec<usize> = Vec::new();
        for (place, (member, carrier)) in members.iter().zip(&carriers).enumerate() {
            for &id in structure.part(member.id).into_iter().flat_map(|part| &part.links) {
                let entity = entity_of(id)?;
                let Some(connection) = structure.connection(id).filter(|link| link.part == member.id) else { continue };
                let ends = [place, nodes.binary_search(&connection.other).ok()?];
                let pose = carrier.and_then(pose_of)? * connection.frame;
                footings.extend((members[ends[1]].support == Some(Support::Footing)).then_some(sections.len()));
                links.push(link(connection, pose, ends.map(|end| &members[end]), ends));
                let capacity = Capacity {
                    is_in_frame: is_frame,
                    may_yield: is_frame && connection.release.is_none(),
                    ..default()
                };
                sections.push(FrameSection { id, entity, members: ends, capacity, run: None });
            }
        }

        let hinged_to_world = members.iter().any(|member| member.body.is_none());
        let world = hinged_to_world.then(|| relative_pose(structure, None, first)).flatten();
        let mut joints: Vec<Id> = footings.iter().map(|&footing| members[sections[footing].members[1]].id).collect();
        let of_sections = joints.clone();
        joints.sort_unstable();
        joints.dedup();
        let covered = footprints(&AsBuilt(structure), joints.iter().copied());
        let covered = of_sections.iter().map(|joint| covered[joints.partition_point(|other| other < joint)]);
        let footings = footings.into_iter().zip(covered).collect();
        let (frame, inputs, bedding, overloaded, weathered) = (None, None, default(), false, true);
        let is_driven = |joint: &Joint| joint.is_loaded() || matches!(joint.support, Some(Support::Shaking { .. }));
        let driven = nodes.iter().copied().filter(|&node| structure.joint(node).is_some_and(is_driven)).collect();
        founded(&members, &links).into_iter().zip(&mut members).for_each(|(is, member)| member.is_founded = is);
        Some(Self {
            bodies,
            members,
            sections,
            links,
            footings,
            bedding,
            frame,
            world,
            inputs,
            overloaded,
            weathered,
            is_frame,
            has_given: false,
            driven,
        })
    }
}

/// See [`Member::is_founded`].
fn founded(members: &[Member], links: &[Link]) -> Vec<bool> {
    let mut is_founded = vec![false; members.len()];
    let held = links.iter().filter(|link| members[link.nodes[1]].support.is_some());
    held.for_each(|link| is_founded[link.nodes[0]] = true);
    let is_plumb =
        |link: &&Link| link.nodes.iter().all(|&node| (members[node].at_m - link.at_m).xz().length() < PLUMB_M);
    let height_m = |node: &usize| members[*node].at_m.y;
    let upward = |&Link { nodes: [a, b], .. }: &Link| if height_m(&a) < height_m(&b) { [a, b] } else { [b, a] };
    let mut stacked: Vec<[usize; 2]> = links.iter().filter(is_plumb).map(upward).collect();
    stacked.sort_by(|a, b| height_m(&a[0]).total_cmp(&height_m(&b[0])));
    stacked.into_iter().for_each(|[lower, upper]| is_founded[upper] |= is_founded[lower]);
    is_founded
}

/// Whether the world holds none of them.
pub(crate) fn is_unsupported(members: &[Member]) -> bool {
    members.iter().all(|member| member.support.is_none())
}

fn link(connection: &Connection, pose: Pose, members: [&Member; 2], nodes: [usize; 2]) -> Link {
    let (axes, at_m) = (DMat3::from_quat(DQuat::normalize(pose.rotation.as_dquat())), pose.at.as_dvec3());
    let arm = |member: &Member| {
        let shortest_m = SHORTEST_ARM_SHARE * connection.section.depth_m.min(connection.section.width_m);
        Some(Arm {
            length_m: (at_m - member.at_m).dot(axes.x_axis).abs().max(shortest_m),
            elastic: member.elastic?,
            squat: !member.is_beam,
        })
    };
    let hinge = connection.hinge.filter(|(_, motor)| motor.is_none()).map(|(axis, _)| axis.as_dvec3());
    Link { nodes, at_m, axes, section: connection.section, arms: members.map(arm), hinge }
}
