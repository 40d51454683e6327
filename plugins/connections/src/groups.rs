//! Keeping one body for each frame, and for each welded group of any other structure, as connections come and go.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use loadpath_bodies::{Body, EditSolids, Mobility, Pivot, Pose, Solid, Solids, Spring};
use loadpath_core::{ById, Find, Id};

use crate::{
    Budget, Joint, Structure, StructureQuery, Support,
    analysis::networks::Networks,
    building::growth::Growing,
    flexing::{Holds, IN_LINE_M, conversion},
    graph::disconnect,
};

/// The pieces of a broken structure of more parts than this are [rubble](Body::is_rubble). It is a game rule.
const LARGE_PARTS: usize = 500;

/// Regroups the parts around `touched` nodes. Every point keeps its velocity, so a split conserves
/// momentum and adds no energy. Returns the free bodies that were made or set free, and how each moved before.
pub(crate) fn regroup(world: &mut World, touched: Vec<Id>) -> Vec<(Id, Mobility)> {
    let waiting = drop_loose_joints(world, touched);
    let mut groups = find_groups(world, waiting);
    groups.iter().for_each(|(nodes, _)| world.resource_mut::<Networks>().forget(nodes[0]));
    // The largest piece keeps the body, so the fewest colliders move.
    groups.sort_by_key(|(nodes, _)| std::cmp::Reverse(nodes.len()));

    let (mut claimed, mut changed, mut freed) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let mut before: BTreeMap<Id, Body> = BTreeMap::new();
    for &(ref nodes, is_frame) in &groups {
        let mut masses: BTreeMap<Id, f32> = BTreeMap::new();
        for solid in nodes.iter().filter_map(|&node| world.by_id::<Solid>(node)) {
            *masses.entry(solid.body).or_default() += solid.mass_kg;
        }
        let Some((&heaviest, _)) = masses.iter().rev().max_by(|a, b| a.1.total_cmp(b.1)) else { continue };
        let Some(parent) = world.by_id::<Body>(heaviest) else { continue };
        let has_broken = || parent.solids.iter().any(|&part| world.part(part).is_some_and(|part| part.broken));
        let emptied = || {
            let is_rubble = parent.is_rubble || (parent.solids.len() > LARGE_PARTS && has_broken());
            Body { solids: Vec::new(), name: None, is_rubble, ..*parent }
        };
        let parent = before.entry(heaviest).or_insert_with(emptied).clone();
        let is_rubble = parent.is_rubble;
        let (mobility, was) = (mobility_of(world, nodes, is_frame), parent.mobility);
        let body = if claimed.insert(heaviest) { heaviest } else { world.spawn_with_id(parent) };
        if body != heaviest || masses.len() > 1 {
            nodes.iter().for_each(|&node| world.move_solid(node, body));
        }
        if let Some(mut body) = world.by_id_mut::<Body>(body) {
            body.is_rubble = is_rubble;
            if mobility != was {
                (body.mobility, body.acceleration, body.spin_acceleration) = (mobility, Vec3::ZERO, Vec3::ZERO);
            }
        }
        _ = if is_frame { conversion::loosen(world, body, heaviest) } else { conversion::stiffen(world, body, nodes) };
        freed.extend((mobility == Mobility::Free && (body != heaviest || was != mobility)).then_some((body, was)));
        changed.extend(masses.into_keys().chain([body]));
    }
    let pivots: BTreeSet<Id> = world.all::<Pivot>().into_iter().map(|(id, _)| id).collect();
    for &node in groups.iter().flat_map(|(nodes, _)| nodes) {
        let hinged = || world.links_of(node).any(|(id, link)| link.hinge.is_some() || pivots.contains(&id));
        if is_pin(world, node) || pivots.contains(&node) || hinged() {
            set_pivots(world, node);
        }
    }
    for body in changed {
        world.resource_mut::<Growing>().forget(body);
        conversion::forget_sway(world, body);
        world.sync_body(body);
    }
    freed
}

/// The nodes of each body that these belong in, and whether it is a frame.
fn find_groups(world: &World, mut waiting: BTreeSet<Id>) -> Vec<(Vec<Id>, bool)> {
    let holds = Holds::of(world, world.all::<Spring>().into_iter().map(|(_, spring)| spring));
    let mut groups = Vec::new();
    while let Some(start) = waiting.pop_first() {
        let network = world.reach_from(start, true);
        let mut touched: BTreeSet<Id> =
            network.iter().copied().filter(|node| waiting.remove(node)).chain([start]).collect();
        if holds.make_a_frame_of(world, &network, world.resource(), Budget::of(world).solves) {
            groups.push((network, true));
        } else if network.iter().all(|&node| world.links_of(node).all(|(_, link)| link.hinge.is_none())) {
            groups.push((network, false));
        } else {
            // A frame that has become a machine falls into all its welded groups.
            touched.extend(network.iter().filter(|&&node| world.solid(node).is_some_and(|solid| solid.bent.is_some())));
            while let Some(start) = touched.pop_first() {
                let nodes = world.reach_from(start, false);
                nodes.iter().for_each(|node| _ = touched.remove(node));
                groups.push((nodes, false));
            }
        }
    }
    groups
}

/// Removes joints that nothing holds any more, and returns the nodes that are left to regroup.
fn drop_loose_joints(world: &mut World, mut touched: Vec<Id>) -> BTreeSet<Id> {
    let mut nodes = BTreeSet::new();
    while let Some(node) = touched.pop() {
        let Some(joint) = world.by_id::<Joint>(node).filter(|_| world.carrier(node).is_none()) else {
            nodes.extend(world.carrier(node).map(|_| node));
            continue;
        };
        // A stated support stays, carrying nothing, so that the record still lists it.
        let stays = joint.support.is_some_and(|support| support != Support::Footing || !joint.links.is_empty());
        if stays {
            nodes.insert(node);
            world.by_id_mut::<Joint>(node).into_iter().for_each(|mut joint| joint.reaction = default());
        } else {
            joint.links.clone().into_iter().for_each(|link| touched.extend(disconnect(world, link)));
            world.despawn_id(node);
        }
    }
    nodes
}

fn mobility_of(world: &World, nodes: &[Id], is_frame: bool) -> Mobility {
    let mut mobility = if is_frame { Mobility::Fixed } else { Mobility::Free };
    let mut pins = Vec::new();
    for &node in nodes {
        match world.by_id::<Joint>(node).and_then(|joint| joint.support) {
            Some(Support::Fixed | Support::Footing | Support::Guided { .. }) => return Mobility::Fixed,
            Some(Support::Shaking { amplitude, hertz }) => mobility = Mobility::Shaken { amplitude, hertz },
            Some(Support::Pinned | Support::Roller { .. }) => pins.extend(world.joint_at(node)),
            None => {}
        }
    }
    let arms = || pins.iter().map(|&pin| pin - pins[0]);
    let line = arms().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().normalize_or_zero();
    if arms().any(|arm| arm.cross(line).length() > IN_LINE_M) { Mobility::Fixed } else { mobility }
}

fn is_pin(world: &World, node: Id) -> bool {
    world.by_id::<Joint>(node).is_some_and(|joint| joint.support.is_some_and(Support::turns_freely))
}

/// Gives a pinned joint, and each hinge at a node, the pivot that its bodies now need.
fn set_pivots(world: &mut World, node: Id) {
    let body_of = |node: Id| {
        let body = world.by_id::<Solid>(world.carrier(node)?)?.body;
        world.by_id::<Body>(body).map(|state| (body, state))
    };
    let between = |first: Option<(Id, &Body)>, second: Option<(Id, &Body)>, frame: Pose| {
        let (first, free) = (first?, |body: &Body| body.mobility == Mobility::Free);
        let needed = second.is_none_or(|second| second.0 != first.0)
            && (free(first.1) || second.is_some_and(|second| free(second.1)));
        needed.then(|| Pivot::between((first.0, first.1.pose), second.map(|(id, body)| (id, body.pose)), frame))
    };
    let mut wanted: Vec<(Id, Option<Pivot>)> = Vec::new();
    if let Some(at) = world.joint_at(node) {
        wanted.push((node, between(body_of(node), None, Pose { at, ..default() }).filter(|_| is_pin(world, node))));
    }
    for (id, link) in world.links_of(node) {
        let pivot = link.hinge.and_then(|(axis, motor)| {
            let frame = link.pose(world)? * Pose { at: Vec3::ZERO, rotation: Quat::from_rotation_arc(Vec3::X, axis) };
            let other = body_of(link.other);
            Some(Pivot {
                hinge: other.is_some() || !is_pin(world, link.other),
                motor,
                ..between(body_of(link.part), other, frame)?
            })
        });
        wanted.push((id, pivot));
    }
    for (id, pivot) in wanted {
        // One that still joins the same bodies is kept, so that no drift is built into its frames.
        let kind = |pivot: &Pivot| (pivot.body, pivot.other, pivot.hinge, pivot.motor);
        let Some(entity) =
            world.entity_of(id).filter(|_| world.by_id::<Pivot>(id).map(kind) != pivot.as_ref().map(kind))
        else {
            continue;
        };
        match pivot {
            Some(pivot) => world.entity_mut(entity).insert(pivot),
            None => world.entity_mut(entity).remove::<Pivot>(),
        };
    }
}

/// Drops each connection that has lost one of its ends.
pub(crate) fn drop_dangling(mut commands: Commands, structure: StructureQuery) {
    let is_gone = |node: Id| structure.part(node).is_none() && structure.joint(node).is_none();
    let dangling = structure.connections.in_order_where(|link| is_gone(link.part) || is_gone(link.other));
    let dangling: Vec<Id> = dangling.into_iter().map(|(id, _)| id).collect();
    if !dangling.is_empty() {
        commands.queue(move |world: &mut World| {
            let touched = dangling.into_iter().flat_map(|link| disconnect(world, link)).collect();
            regroup(world, touched);
        });
    }
}
