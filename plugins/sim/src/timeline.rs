//! Stepping, checkpoints and rewinding.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_core::{
    Tick,
    clock::TICK_HZ,
    input::Invalid,
    state::{Room, State},
};

use crate::{EditLog, History, edit_log};

/// A rewind replays at most this much.
const CHECKPOINT_TICKS: u64 = 2 * TICK_HZ;
/// They are taken this long after the even second, in a frame that has no fluid or weather step.
const CHECKPOINT_DELAY_TICKS: u64 = 4;
/// Checkpoints are thinned to stay within this. It holds two minutes of the island unthinned.
const BUDGET_BYTES: usize = 256 << 20;
/// Thinning keeps a checkpoint at least this old.
const REACH_TICKS: u64 = 60 * TICK_HZ;

/// A moment that the world can be put back to.
struct Checkpoint {
    tick: Tick,
    applied: usize,
    state: State,
}

/// Recent checkpoints, in memory. None are kept until [`keep_checkpoints`] is called.
#[derive(Resource, Default)]
pub(crate) struct Checkpoints {
    keeping: bool,
    kept: VecDeque<Checkpoint>,
    /// For the next.
    room: Room,
}

impl Checkpoint {
    fn take(world: &World, room: Room) -> Self {
        Self {
            tick: *world.resource::<Tick>(),
            applied: world.resource::<EditLog>().applied,
            state: State::capture_in(room, world, State::REWOUND),
        }
    }

    fn restore(&self, world: &mut World) -> Result<(), Invalid> {
        self.state.restore(world, State::REWOUND).map_err(|error| Invalid::new(error.to_string()))?;
        world.resource_mut::<EditLog>().applied = self.applied;
        world.insert_resource(History::default());
        Ok(())
    }
}

impl Checkpoints {
    fn span(&self, now: Tick) -> [Tick; 2] {
        let tick_of = |checkpoint: Option<&Checkpoint>| checkpoint.map_or(now, |checkpoint| checkpoint.tick);
        [tick_of(self.kept.front()), tick_of(self.kept.back()).max(now)]
    }

    pub fn discard_after(&mut self, tick: Tick, applied: usize) {
        self.kept.retain(|checkpoint| checkpoint.tick <= tick && checkpoint.applied <= applied);
    }
}

/// Starts keeping checkpoints, from now, in place of any already kept.
pub fn keep_checkpoints(world: &mut World) {
    world.insert_resource(Checkpoints {
        keeping: true,
        kept: [Checkpoint::take(world, default())].into(),
        ..default()
    });
}

/// How far the clock is past the last moment for a checkpoint. `None` where none is wanted now or soon.
fn ticks_past_due(checkpoints: &Checkpoints, now: Tick) -> Option<u64> {
    let wanted = checkpoints.keeping && checkpoints.kept.back().is_none_or(|last| last.tick < now);
    wanted.then(|| now.0.saturating_sub(CHECKPOINT_DELAY_TICKS) % CHECKPOINT_TICKS)
}

pub(crate) fn is_checkpoint_due(checkpoints: Res<Checkpoints>, now: Res<Tick>) -> bool {
    ticks_past_due(&checkpoints, *now) == Some(0) && now.0 >= CHECKPOINT_TICKS
}

pub(crate) fn prepare_room(mut checkpoints: ResMut<Checkpoints>, now: Res<Tick>) {
    if let Some(ticks) = ticks_past_due(&checkpoints, *now)
        && let Checkpoints { kept, room, .. } = &mut *checkpoints
        && let Some(last) = kept.back()
    {
        room.prepare(&last.state, ticks as f64 / CHECKPOINT_TICKS as f64);
    }
}

/// Capturing reads every section of the state, so it takes the whole world.
pub(crate) fn keep_checkpoint(world: &mut World) {
    let room = std::mem::take(&mut world.resource_mut::<Checkpoints>().room);
    let checkpoint = Checkpoint::take(world, room);
    let kept = &mut world.resource_mut::<Checkpoints>().into_inner().kept;
    kept.push_back(checkpoint);
    while kept.iter().map(|checkpoint| checkpoint.state.size_bytes()).sum::<usize>() > BUDGET_BYTES
        && let Some(spare) = least_needed(&kept.iter().map(|checkpoint| checkpoint.tick.0).collect::<Vec<_>>())
    {
        kept.remove(spare);
    }
}

/// The oldest, if the next still reaches far enough back; otherwise the one that leaves the shortest gap.
fn least_needed(ticks: &[u64]) -> Option<usize> {
    if ticks.last()? - ticks.get(1)? >= REACH_TICKS {
        return Some(0);
    }
    (1..ticks.len() - 1).min_by_key(|&index| ticks[index + 1] - ticks[index - 1]).or(Some(1))
}

/// The earliest tick that a rewind reaches, and the latest checkpoint or the present if that is later.
pub fn span(world: &World) -> [Tick; 2] {
    world.resource::<Checkpoints>().span(*world.resource())
}

/// Where the world is in its own history, for a system.
#[derive(SystemParam)]
pub struct Timeline<'w> {
    checkpoints: Res<'w, Checkpoints>,
    log: Res<'w, EditLog>,
    now: Res<'w, Tick>,
}

impl Timeline<'_> {
    /// As [`span`].
    pub fn span(&self) -> [Tick; 2] {
        self.checkpoints.span(*self.now)
    }

    /// How many edits have been made to the world.
    pub fn edit_count(&self) -> usize {
        self.log.applied
    }
}

/// Runs ticks at once, whatever the clock says.
pub fn step(world: &mut World, ticks: u64) {
    (0..ticks).for_each(|_| world.run_schedule(FixedUpdate));
}

/// Goes back to a tick, or to the oldest checkpoint if that is later. Edits made since are played
/// again as time goes on, until a new edit replaces them.
pub fn rewind(world: &mut World, to: Tick) -> Result<(), Invalid> {
    seek(world, to.min(*world.resource::<Tick>()))
}

/// As [`rewind`], but also forward again over what a rewind has left in the future.
pub fn seek(world: &mut World, to: Tick) -> Result<(), Invalid> {
    let from = world.resource_scope(|world, checkpoints: Mut<Checkpoints>| {
        let kept = checkpoints.kept.iter();
        let nearest = kept.clone().rfind(|checkpoint| checkpoint.tick <= to).or(kept.clone().next());
        let nearest = nearest.ok_or_else(|| Invalid::new("no checkpoints are being kept"))?;
        nearest.restore(world).map(|()| nearest.tick)
    })?;
    step(world, to.0.saturating_sub(from.0));
    Ok(())
}

/// A design as it stood before being put to the test.
pub struct Trial {
    start: Checkpoint,
    log: EditLog,
    history: History,
}

impl Trial {
    pub fn begin(world: &World) -> Self {
        Self {
            start: Checkpoint::take(world, default()),
            log: world.resource::<EditLog>().clone(),
            history: world.resource::<History>().clone(),
        }
    }

    /// Returns to the design unharmed, forgetting all that was done since.
    pub fn end(self, world: &mut World) -> Result<(), Invalid> {
        self.start.restore(world)?;
        world.insert_resource(self.log);
        world.insert_resource(self.history);
        edit_log::discard_future(world);
        keep_checkpoints(world);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn however_few_checkpoints_fit_one_reaches_back_a_minute() {
        for room in [2, 3, 5, 20, 40] {
            let mut kept = vec![0];
            for now in (1..300).map(|count| count * CHECKPOINT_TICKS) {
                kept.push(now);
                if kept.len() > room {
                    kept.remove(least_needed(&kept).unwrap());
                }
                assert!(now - kept[0] >= REACH_TICKS.min(now), "{room}: {kept:?}");
                assert!(room < 3 || now - kept[0] <= 2 * REACH_TICKS + CHECKPOINT_TICKS, "{room}: {kept:?}");
            }
        }
    }
}
