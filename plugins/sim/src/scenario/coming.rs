//! The edits that a captured world still had before it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_connections::Vacancies;
use loadpath_core::{ById, Id, Tick};

use crate::{Edit, EditLog, Origin, Timed};

/// In the order that a tick makes them: those that a rewind has left in the log, the scenario's, and a lesson's
/// steps. They are timed from the present of `world`, and name things by their ids in `rebuilt`.
pub(super) fn edits_to_come(world: &World, rebuilt: &World) -> Vec<Timed> {
    let (now, log, scenario) =
        (*world.resource::<Tick>(), world.resource::<EditLog>(), &world.resource::<Origin>().scenario);
    let logged = log.entries.iter().skip(log.applied).cloned();
    let timed = scenario.edits.iter().map(|timed| (Tick::at(timed.time), timed.edit.clone()));
    let steps = scenario.lesson.iter().flat_map(|lesson| lesson.timed_steps());
    let retimed = |(tick, edit): (Tick, Edit)| {
        let time = Tick(tick.0.checked_sub(now.0)?).seconds();
        let edit = match edit {
            Edit::Edges(edges) => Edit::Edges(edges.seen_from(now.seconds())),
            Edit::Remove(ids) => Edit::Remove(renumbered(&ids, world, rebuilt)),
            other => other,
        };
        Some(Timed { time, edit })
    };
    logged.chain(timed).chain(steps).filter_map(retimed).collect()
}

/// What is already gone is left out. What is yet to be built will be as far past the last id as it was.
fn renumbered(ids: &[Id], world: &World, rebuilt: &World) -> Vec<Id> {
    let everything: Vec<Id> = rebuilt.all::<Id>().into_iter().map(|(id, _)| id).collect();
    let successors: BTreeMap<Id, Id> = Vacancies::before_removing(world, ids).successors(rebuilt, &everything);
    let to_come = |id: Id| Some(Id(rebuilt.last_id().0.checked_add(id.0.checked_sub(world.last_id().0 + 1)? + 1)?));
    ids.iter().filter_map(|id| successors.get(id).copied().or_else(|| to_come(*id))).collect()
}
