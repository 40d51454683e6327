//! Building faster than a structure can be solved.
//!
//! Solving a structure again after every part would cost the square of its size. So while parts come in quick
//! succession, one that is large and at rest stands as it is, and is solved for a batch of them. It is all game rules.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Bent, Body, EditSolids, Mobility, Pivot, Solid, Solids};
use loadpath_core::{ById, Id, Tick};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Connection, Structure, Support,
    flexing::{Sway, conversion::enclose, overlap},
    groups::regroup,
};

/// Building has stopped once no part has come for this many ticks.
const PAUSE_TICKS: u64 = 6;
/// A structure of fewer parts is solved after each one.
const FEWEST_PARTS: usize = 40;
/// A batch is no more than one in this many of the parts that were solved, and takes no longer than this.
const BATCH_SHARE: usize = 4;
const LONGEST_BATCH_TICKS: u64 = 120;
/// A loose structure that is faster than this is not at rest.
const RESTING_M_S: f32 = 0.3;

/// The structures that have just been added to, by their bodies.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Growing(BTreeMap<Id, Growth>);

/// How many additions were solved in a batch, and not at once.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batched(u64);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Growth {
    /// When it was last regrouped, and how many parts it had.
    regrouped: (Tick, usize),
    added: Tick,
}

impl Growth {
    /// Whether it has had parts since it was regrouped. A batch never takes one in that very tick.
    fn waits(&self) -> bool {
        self.added > self.regrouped.0
    }
}

impl Growing {
    /// Whether a node's structure is not to be solved yet.
    pub fn holds_back(&self, structure: &impl Structure, node: Id) -> bool {
        let growth = || self.0.get(&structure.solid(structure.carrier(node)?)?.body);
        !self.0.is_empty() && growth().is_some_and(Growth::waits)
    }

    pub fn forget(&mut self, body: Id) {
        self.0.remove(&body);
    }
}

/// Gives new parts their bodies. `others` are the joints and connections that were given something with them.
pub(super) fn take_in(world: &mut World, parts: &[Id], others: Vec<Id>) {
    let now = *world.resource::<Tick>();
    let host = others.is_empty().then(|| host_of(world, parts)).flatten();
    if let Some(body) = host.filter(|&body| can_wait(world, body, parts.len()) == Some(true)) {
        parts.iter().for_each(|&part| _ = attach(world, part, body));
        if world.body(body).is_some_and(|body| body.flexing.is_none()) {
            world.sync_body(body);
        }
        world.resource_mut::<Growing>().0.entry(body).and_modify(|growth| growth.added = now);
        world.resource_mut::<Batched>().0 += 1;
        return;
    }
    regroup(world, [parts, &others].concat());
    let grown = host.and_then(|_| world.solid(parts[0])).and_then(|solid| Some((solid.body, world.body(solid.body)?)));
    if let Some((id, count)) = grown.map(|(id, body)| (id, body.solids.len())).filter(|grown| grown.1 >= FEWEST_PARTS) {
        world.resource_mut::<Growing>().0.insert(id, Growth { regrouped: (now, count), added: now });
    }
}

/// The one body that all these parts are plainly welded to, directly or through one another.
fn host_of(world: &World, parts: &[Id]) -> Option<Id> {
    let (first, mut host) = (*parts.first()?, None::<Id>);
    for &part in parts {
        let mut is_held = false;
        for link in links_around(world, part) {
            let support = world.joint(link.other).and_then(|joint| joint.support);
            let is_plain =
                link.hinge.is_none() && link.release.is_none() && matches!(support, None | Some(Support::Footing));
            let ends = [link.part, link.other].into_iter().filter_map(|end| Some((end, world.solid(end)?.body)));
            is_held |= ends.clone().any(|(end, _)| end < part);
            let mut old_bodies = ends.filter(|&(end, _)| end < first).map(|(_, body)| body);
            let has_one_host = old_bodies.all(|body| *host.get_or_insert(body) == body);
            // A footing would make a frame of what is loose.
            let is_loose = |body: Id| world.body(body).is_some_and(|body| body.flexing.is_none());
            if !is_plain || !has_one_host || (support.is_some() && host.is_some_and(is_loose)) {
                return None;
            }
        }
        if !is_held {
            return None;
        }
    }
    host
}

/// Each connection of a part, after those of the joint that it leads to, if it leads to one.
fn links_around(world: &World, part: Id) -> impl Iterator<Item = &Connection> {
    world.links_of(part).flat_map(move |(_, own)| {
        let far = own.far_end(part);
        let at_joint = world.joint(far).into_iter().flat_map(move |_| world.links_of(far));
        at_joint.map(|(_, link)| link).chain([own])
    })
}

fn can_wait(world: &World, id: Id, more: usize) -> Option<bool> {
    let (growth, body, now) = (world.resource::<Growing>().0.get(&id)?, world.body(id)?, *world.resource::<Tick>());
    let (solved_at, solved_parts) = growth.regrouped;
    let is_in_batch = body.solids.len() + more <= solved_parts + solved_parts / BATCH_SHARE
        && (solved_at.0 + 1..solved_at.0 + LONGEST_BATCH_TICKS).contains(&now.0);
    let is_at_rest = || match body.flexing {
        // A frame that rests on this one, or is tied to it, has to be solved with it.
        Some(own) => {
            let meets = |other: &Body| other.flexing.is_some_and(|other| overlap(own.bounds, other.bounds));
            let is_quiet = world.by_id::<Sway>(id).is_some_and(|sway| sway.is_quiet && sway.springs == 0);
            is_quiet && body.mobility == Mobility::Fixed && world.all_where(meets).len() == 1
        }
        None => {
            let turns = |pivot: &Pivot| pivot.body == id || pivot.other == Some(id);
            body.mobility == Mobility::Free && body.velocity.length() < RESTING_M_S && world.all_where(turns).is_empty()
        }
    };
    Some(is_in_batch && is_at_rest())
}

/// Moves a new part from its own body to another. Rapier need not hear of a frame's, which bodies meet by stand-ins.
fn attach(world: &mut World, part: Id, id: Id) -> Option<()> {
    let (own, is_frame) = (world.solid(part)?.body, world.body(id)?.flexing.is_some());
    world.move_solid(part, id);
    world.sync_body(own);
    let solid = world.by_id_mut::<Solid>(part).filter(|_| is_frame)?.into_inner();
    solid.bent = Some(Bent { pose: solid.pose, ..default() });
    let (solid, body) = (*solid, world.by_id_mut::<Body>(id)?.into_inner());
    let flexing = body.flexing.as_mut()?;
    flexing.bounds = enclose(flexing.bounds, solid.shape, body.pose * solid.pose);
    Some(())
}

/// Has each structure solved whose building has paused.
pub(crate) fn end_batches(mut growing: ResMut<Growing>, now: Res<Tick>, mut commands: Commands) {
    for (id, growth) in growing.0.extract_if(.., |_, growth| now.0 >= growth.added.0.saturating_add(PAUSE_TICKS)) {
        if growth.waits() {
            commands.queue(move |world: &mut World| {
                let parts = world.body(id).map(|body| body.solids.clone());
                regroup(world, parts.unwrap_or_default());
            });
        }
    }
}

pub(crate) fn report(world: &World) -> Value {
    json!({ "batched_additions": world.resource::<Batched>().0 })
}
