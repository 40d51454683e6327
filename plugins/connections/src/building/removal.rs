//! Taking things out of the world, with what is attached to them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use loadpath_bodies::{EditSolids, Solid, Spring};
use loadpath_core::{ById, Id};

use crate::{Blueprint, Connection, Joint, Part, Structure, graph::disconnect, groups::regroup};

/// The ids, with the joints, hinges and springs attached to the solids among them that `goes_too` accepts.
pub(crate) fn with_attachments(
    world: &World,
    ids: &[Id],
    goes_too: impl Fn(&[Id], &BTreeSet<Id>) -> bool,
) -> BTreeSet<Id> {
    let chosen: BTreeSet<Id> = ids.iter().copied().collect();
    let mut all = chosen.clone();
    for (id, link) in
        chosen.iter().filter(|&&id| world.by_id::<Part>(id).is_some()).flat_map(|&part| world.links_of(part))
    {
        let at_joint: Vec<Id> = world.links_of(link.other).map(|(_, link)| link.part).collect();
        let is_joint = world.by_id::<Joint>(link.other).is_some();
        all.extend((is_joint && at_joint.iter().all(|part| chosen.contains(part))).then_some(link.other));
        all.extend(
            ((link.hinge.is_some() || link.release.is_some())
                && goes_too(&if is_joint { at_joint } else { vec![link.part, link.other] }, &chosen))
            .then_some(id),
        );
    }
    for (id, spring) in world.all::<Spring>() {
        let solids: Vec<Id> = spring.ends.iter().filter_map(|end| end.0).collect();
        all.extend((!solids.is_empty() && goes_too(&solids, &chosen)).then_some(id));
    }
    all
}

/// Everything that [`Remove`](crate::Remove) takes along with these.
pub(crate) fn taken_with(world: &World, ids: &[Id]) -> BTreeSet<Id> {
    // A part that has cracked is gone, and its pieces stand for it.
    let gone: BTreeSet<Id> = ids.iter().copied().filter(|&id| world.entity_of(id).is_none()).collect();
    let mut ids = ids.to_vec();
    if !gone.is_empty() {
        let pieces = world.all_where::<Part>(|part| part.cracked_from.is_some_and(|whole| gone.contains(&whole)));
        ids.extend(pieces.into_iter().map(|(id, _)| id));
    }
    with_attachments(world, &ids, |ends, chosen| ends.iter().any(|end| chosen.contains(end)))
}

/// Does the work of [`Remove`](crate::Remove). Returns the blueprint that puts it all back.
pub(crate) fn remove(world: &mut World, ids: &[Id]) -> Blueprint {
    let doomed = taken_with(world, ids);
    let blueprint = Blueprint::describe(world, &doomed);
    take_out(world, doomed);
    blueprint
}

/// Removes exactly these things, and regroups what they leave.
pub(crate) fn take_out(world: &mut World, doomed: BTreeSet<Id>) {
    let (mut touched, mut bodies) = (Vec::new(), BTreeSet::new());
    let mut tied_to: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
    for (first, second) in
        world.all::<Spring>().into_iter().filter_map(|(_, spring)| spring.ends[0].0.zip(spring.ends[1].0))
    {
        tied_to.entry(first).or_default().push(second);
        tied_to.entry(second).or_default().push(first);
    }
    for id in doomed {
        if let Some(body) = world.by_id::<Solid>(id).map(|solid| solid.body) {
            let links: Vec<Id> = world.links_of(id).map(|(link, _)| link).collect();
            touched.extend(links.into_iter().flat_map(|link| disconnect(world, link)));
            touched.extend(tied_to.get(&id).into_iter().flatten());
            world.remove_solid(id);
            bodies.insert(body);
        } else if let Some(mut joint) = world.by_id_mut::<Joint>(id) {
            (joint.support, joint.loads, joint.ramps, joint.reaction) = default();
            touched.push(id);
        } else if let Some(mut connection) = world.by_id_mut::<Connection>(id) {
            (connection.hinge, connection.release) = (None, None);
            touched.extend([connection.part, connection.other]);
        } else if let Some(spring) = world.by_id::<Spring>(id) {
            touched.extend(spring.ends.iter().filter_map(|end| end.0));
            world.despawn_id(id);
        }
    }
    regroup(world, touched);
    bodies.into_iter().for_each(|body| world.sync_body(body));
}
