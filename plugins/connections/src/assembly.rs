//! The elastic frame of each set of connected parts, kept factored until the set changes.
//!
//! Nothing here is saved. An assembly is a pure function of the graph and the bodies' poses, so one
//! built after a load gives the same bits as the one it replaces.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{
    math::{DMat3, DQuat, DVec3},
    platform::collections::HashMap,
    prelude::*,
};
use loadpath_bodies::{Body, Pose, Solid};
use loadpath_core::{ById, Id, Materials};
use loadpath_mechanics::{
    elasticity::Elastic,
    frame::{Arm, Frame, Link, Node, Restraint},
};
use petgraph::unionfind::UnionFind;

use crate::{Connection, Joint, Part, Structure, Support, loading::Inputs};

#[derive(Resource, Default)]
pub(crate) struct Assemblies {
    /// By their first node.
    pub built: BTreeMap<Id, Assembly>,
    /// Each node's assembly, and its place there. For look-ups only.
    pub owners: HashMap<Id, (Id, usize)>,
    unbuilt: BTreeSet<Id>,
}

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
}

/// A connection, its two members, and the compression at which its beam buckles.
pub(crate) struct Tie {
    pub id: Id,
    pub entity: Entity,
    pub members: [usize; 2],
    pub buckling_n: f64,
}

pub(crate) struct Assembly {
    /// Each with its pose in the first one's frame.
    pub bodies: Vec<(Id, Pose)>,
    pub members: Vec<Member>,
    pub ties: Vec<Tie>,
    /// `None` if the stiffness could not be factored.
    pub frame: Option<Frame>,
    /// Where the world lies in the first body's frame, if a member is fixed to it by hinges alone.
    world: Option<Pose>,
    /// What it was last solved for.
    pub inputs: Option<Inputs>,
    pub overloaded: bool,
}

pub(crate) fn forget_all(world: &mut World) -> Result<(), String> {
    let unbuilt = world.all::<Part>().into_iter().map(|(id, _)| id).collect();
    world.insert_resource(Assemblies { unbuilt, ..default() });
    Ok(())
}

impl Assemblies {
    /// Notes that a node's links, support or body have changed.
    pub fn forget(&mut self, node: Id) {
        self.unbuilt.insert(node);
        let Some(assembly) = self.owners.get(&node).and_then(|(owner, _)| self.built.remove(owner)) else { return };
        for member in assembly.members {
            self.owners.remove(&member.id);
            self.unbuilt.insert(member.id);
        }
    }

    /// Builds whatever has changed, or has moved at its hinges.
    pub fn refresh(&mut self, world: &World) {
        let moved: Vec<Id> =
            self.built.iter().filter(|(_, assembly)| assembly.has_moved(world)).map(|(&first, _)| first).collect();
        moved.into_iter().for_each(|first| self.forget(first));
        while let Some(start) = self.unbuilt.pop_first() {
            let nodes = world.reach_from(start, true);
            nodes.iter().for_each(|node| _ = self.unbuilt.remove(node));
            if let Some(assembly) = Assembly::new(world, &nodes).filter(|assembly| !assembly.ties.is_empty()) {
                self.owners.extend(nodes.iter().enumerate().map(|(place, &node)| (node, (nodes[0], place))));
                self.built.insert(nodes[0], assembly);
            }
        }
    }
}

fn relative_pose(world: &World, body: Option<Id>, first: Id) -> Option<Pose> {
    if body == Some(first) {
        return Some(Pose::default());
    }
    let pose = body.map_or(Some(Pose::default()), |body| Some(world.by_id::<Body>(body)?.pose))?;
    Some(pose.relative_to(world.by_id::<Body>(first)?.pose))
}

impl Assembly {
    fn has_moved(&self, world: &World) -> bool {
        let first = self.bodies[0].0;
        let mut poses =
            self.bodies.iter().map(|&(body, pose)| (Some(body), pose)).chain(self.world.map(|pose| (None, pose)));
        poses.any(|(body, pose)| relative_pose(world, body, first) != Some(pose))
    }

    fn new(world: &World, nodes: &[Id]) -> Option<Self> {
        let carriers: Vec<Option<&Solid>> = nodes.iter().map(|&node| world.by_id(world.carrier(node)?)).collect();
        let body_ids: BTreeSet<Id> = carriers.iter().flatten().map(|solid| solid.body).collect();
        let first = *body_ids.first()?;
        let bodies = body_ids
            .iter()
            .map(|&body| Some((body, relative_pose(world, Some(body), first)?)))
            .collect::<Option<Vec<_>>>()?;
        let place_of_body = |solid: &Solid| bodies.binary_search_by_key(&solid.body, |body| body.0).ok();
        let pose_of =
            |part: Id| world.by_id::<Solid>(part).and_then(|solid| Some(bodies[place_of_body(solid)?].1 * solid.pose));

        let mut members = Vec::with_capacity(nodes.len());
        for (&id, carrier) in nodes.iter().zip(&carriers) {
            let linked = || world.links_of(id).find_map(|(_, link)| Some(pose_of(link.part)? * link.frame));
            let (pose, solid) = (pose_of(id).or_else(linked)?, world.by_id::<Solid>(id));
            let (axes, mass_kg) =
                (DMat3::from_quat(pose.rotation.as_dquat()), solid.map_or(0.0, |solid| solid.mass_kg.into()));
            members.push(Member {
                id,
                entity: world.entity_of(id)?,
                body: carrier.and_then(place_of_body),
                at_m: pose.at.as_dvec3(),
                mass_kg,
                volume_m3: solid.map_or(1.0, |solid| solid.shape.volume_m3().into()),
                inertia: axes
                    * DMat3::from_diagonal(
                        solid.map_or(DVec3::ZERO, |solid| solid.shape.gyration_m2().as_dvec3() * mass_kg),
                    )
                    * axes.transpose(),
                support: world.by_id::<Joint>(id).and_then(|joint| joint.support),
            });
        }

        let (mut ties, mut links) = (Vec::new(), Vec::new());
        for (id, connection) in
            nodes.iter().flat_map(|&node| world.links_of(node).filter(move |(_, link)| link.part == node))
        {
            let ends = [nodes.binary_search(&connection.part).ok()?, nodes.binary_search(&connection.other).ok()?];
            let pose = pose_of(connection.part)? * connection.frame;
            links.push(link(world, connection, pose, ends.map(|end| &members[end]), ends));
            ties.push(Tie { id, entity: world.entity_of(id)?, members: ends, buckling_n: f64::INFINITY });
        }
        screen_for_buckling(world, &members, &links, &mut ties);

        let unsupported = members.iter().all(|member| member.support.is_none());
        let restraint = |(place, member): (usize, &Member)| match member.support {
            Some(Support::Pinned) => Restraint::Pinned,
            Some(_) => Restraint::Fixed,
            // A free assembly's loads are balanced by its inertia, so this holds it with no force.
            None if unsupported && place == 0 => Restraint::Fixed,
            None => Restraint::Free,
        };
        let frame_nodes: Vec<Node> =
            members.iter().enumerate().map(|entry| Node { at_m: entry.1.at_m, restraint: restraint(entry) }).collect();
        let frame = Frame::new(&frame_nodes, &links).ok();
        let world =
            members.iter().any(|member| member.body.is_none()).then(|| relative_pose(world, None, first)).flatten();
        Some(Self { bodies, members, ties, frame, world, inputs: None, overloaded: false })
    }
}

fn link(world: &World, connection: &Connection, pose: Pose, members: [&Member; 2], nodes: [usize; 2]) -> Link {
    let (axes, at_m) = (DMat3::from_quat(DQuat::normalize(pose.rotation.as_dquat())), pose.at.as_dvec3());
    let arm = |member: &Member| {
        let material = &world.resource::<Materials>()[world.get::<Solid>(member.entity)?.material];
        // A section at the very center of its part still gets a short arm, to have any flexibility.
        let shortest_m = 0.05 * connection.section.depth_m.min(connection.section.width_m);
        Some(Arm {
            length_m: (at_m - member.at_m).dot(axes.x_axis).abs().max(shortest_m),
            elastic: Elastic { youngs_pa: material.youngs_pa, poisson: material.poisson },
            squat: !world.get::<Part>(member.entity)?.beam,
        })
    };
    let hinge = connection.hinge.filter(|(_, motor)| motor.is_none()).map(|(axis, _)| axis.as_dvec3());
    Link { nodes, at_m, axes, section: connection.section, arms: members.map(arm), hinge }
}

/// A column is a run of beam parts, end to end in one line, with nothing else attached between.
/// Its effective length is its own, or twice that if one end is free.
fn screen_for_buckling(world: &World, members: &[Member], links: &[Link], ties: &mut [Tie]) {
    let mut at_member: Vec<Vec<usize>> = vec![Vec::new(); members.len()];
    ties.iter()
        .enumerate()
        .for_each(|(index, tie)| tie.members.into_iter().for_each(|member| at_member[member].push(index)));
    let beam = |member: usize| {
        world
            .get::<Part>(members[member].entity)
            .filter(|part| part.beam)
            .and(world.get::<Solid>(members[member].entity))
    };
    // Whether a tie lies on the end of this beam part, and not on its side.
    let caps = |member: usize, tie: usize| {
        beam(member).is_some() && (links[tie].at_m - members[member].at_m).cross(links[tie].axes.x_axis).length() < 1e-3
    };
    let is_plain_joint = |member: usize| members[member].mass_kg == 0.0 && members[member].support.is_none();

    let mut runs = UnionFind::new(members.len());
    let mut held_ends = vec![0; members.len()];
    for (index, tie) in ties.iter().enumerate() {
        for (near, far) in [(tie.members[0], tie.members[1]), (tie.members[1], tie.members[0])]
            .into_iter()
            .filter(|(near, _)| caps(*near, index))
        {
            let next = match at_member[far][..] {
                [_] if is_plain_joint(far) => continue,
                [a, b] if is_plain_joint(far) => {
                    let onward = a + b - index;
                    let in_line = links[onward].axes.x_axis.dot(links[index].axes.x_axis).abs() > 0.999;
                    (in_line && caps(ties[onward].members[0], onward)).then_some(ties[onward].members[0])
                }
                _ => caps(far, index).then_some(far),
            };
            match next {
                Some(next) => _ = runs.union(near, next),
                None => held_ends[near] += 1,
            }
        }
    }
    let mut totals = vec![(0.0, 0); members.len()];
    for (member, solid) in (0..members.len()).filter_map(|member| Some((member, beam(member)?))) {
        let total = &mut totals[runs.find(member)];
        *total = (total.0 + f64::from(solid.shape.size().x), total.1 + held_ends[member]);
    }
    for (index, (tie, link)) in ties.iter_mut().zip(links).enumerate() {
        if let Some(arm) = link.arms[0].filter(|_| caps(tie.members[0], index)) {
            let (length_m, held) = totals[runs.find(tie.members[0])];
            tie.buckling_n =
                link.section.buckling_load_n(arm.elastic.youngs_pa, length_m * if held < 2 { 2.0 } else { 1.0 });
        }
    }
}
