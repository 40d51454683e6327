//! Making edits and logging them, and making them again in a replay.

use bevy::prelude::*;
use loadpath_core::{Tick, WorldEdit, edit::Refusals, input::Invalid};

use crate::{Edit, Origin, Timed, timeline::Checkpoints};

pub type EditLog = loadpath_core::edit::EditLog<Edit>;

/// Makes an edit now, paused or not, and logs it in place of any future left by a rewind. Returns
/// the edit that undoes it, if there is one. Whether a player may make it is for the caller to ask.
pub(crate) fn enter(world: &mut World, edit: Edit) -> Result<Option<Edit>, Invalid> {
    let inverse = edit.apply(world)?;
    discard_future(world);
    let tick = *world.resource::<Tick>();
    let mut log = world.resource_mut::<EditLog>();
    log.entries.push((tick, edit));
    log.applied += 1;
    Ok(inverse)
}

/// How many edits have been made to a world.
pub fn edit_count(world: &World) -> usize {
    world.resource::<EditLog>().applied
}

pub(crate) fn discard_future(world: &mut World) {
    let (tick, mut log) = (*world.resource::<Tick>(), world.resource_mut::<EditLog>());
    let applied = log.applied;
    log.entries.truncate(applied);
    world.resource_mut::<Checkpoints>().discard_after(tick, applied);
}

/// Replays logged edits whose tick has come, stopping once `limit` have been applied in all.
pub(crate) fn replay_due(world: &mut World, limit: usize) {
    let now = *world.resource::<Tick>();
    loop {
        let log = world.resource::<EditLog>();
        let Some((_, edit)) =
            log.entries.get(log.applied).filter(|(tick, _)| *tick <= now && log.applied < limit).cloned()
        else {
            return;
        };
        world.resource_mut::<EditLog>().applied += 1;
        if let Err(error) = edit.apply(world) {
            warn!("A logged edit no longer applies, so this run has left the original: {error}");
        }
    }
}

/// An edit may change anything, so applying one takes the whole world.
pub(crate) fn apply_due(world: &mut World) {
    replay_due(world, usize::MAX);
    let now = *world.resource::<Tick>();
    let due: Vec<Timed> =
        world.resource::<Origin>().scenario.edits.iter().filter(|timed| Tick::at(timed.time) == now).cloned().collect();
    for timed in due {
        if let Err(error) = timed.edit.apply(world) {
            warn!("The scenario's edit was refused at {} s: {error}", timed.time);
            world.resource_mut::<Refusals>().add(timed.time, &error);
        }
    }
}
