//! Stepping, checkpoints and rewinding.

use std::collections::VecDeque;

use bevy::prelude::*;
use loadpath_core::{Tick, clock::TICK_HZ, input::Invalid, state::State};

use crate::{
    History,
    edits::{self, EditLog},
};

/// A rewind replays at most this much.
const CHECKPOINT_TICKS: u64 = 2 * TICK_HZ;
/// The oldest checkpoints are dropped to stay within this. It holds two minutes of the island.
const BUDGET_BYTES: usize = 256 << 20;

/// A moment that the world can be put back to.
struct Checkpoint {
    tick: Tick,
    applied: usize,
    state: State,
}

/// Recent checkpoints, in memory. None are kept until [`keep_checkpoints`] is called.
#[derive(Resource, Default)]
pub(crate) struct Checkpoints(Option<VecDeque<Checkpoint>>);

impl Checkpoint {
    fn take(world: &World) -> Self {
        Self {
            tick: *world.resource::<Tick>(),
            applied: world.resource::<EditLog>().applied,
            state: State::capture(world, State::REWOUND),
        }
    }

    fn restore(&self, world: &mut World) -> Result<(), Invalid> {
        self.state.restore(world, State::REWOUND).map_err(|error| Invalid(error.to_string()))?;
        world.resource_mut::<EditLog>().applied = self.applied;
        world.insert_resource(History::default());
        Ok(())
    }
}

impl Checkpoints {
    pub fn discard_after(&mut self, tick: Tick, applied: usize) {
        self.0
            .iter_mut()
            .for_each(|kept| kept.retain(|checkpoint| checkpoint.tick <= tick && checkpoint.applied <= applied));
    }
}

/// Starts keeping checkpoints, from now, in place of any already kept.
pub fn keep_checkpoints(world: &mut World) {
    world.insert_resource(Checkpoints(Some([Checkpoint::take(world)].into())));
}

pub(crate) fn keep_checkpoint(world: &mut World) {
    let now = *world.resource::<Tick>();
    let is_new = |kept: &VecDeque<Checkpoint>| kept.back().is_none_or(|last| last.tick < now);
    if now.0.is_multiple_of(CHECKPOINT_TICKS) && world.resource::<Checkpoints>().0.as_ref().is_some_and(is_new) {
        let checkpoint = Checkpoint::take(world);
        let Some(kept) = &mut world.resource_mut::<Checkpoints>().into_inner().0 else { return };
        kept.push_back(checkpoint);
        while kept.len() > 1
            && kept.iter().map(|checkpoint| checkpoint.state.size_bytes()).sum::<usize>() > BUDGET_BYTES
        {
            kept.pop_front();
        }
    }
}

/// Runs ticks at once, whatever the clock says.
pub fn step(world: &mut World, ticks: u64) {
    (0..ticks).for_each(|_| world.run_schedule(FixedUpdate));
}

/// Goes back to a tick, or to the oldest checkpoint if that is later. Edits made since are played
/// again as time goes on, until a new edit replaces them.
pub fn rewind(world: &mut World, to: Tick) -> Result<(), Invalid> {
    let to = to.min(*world.resource::<Tick>());
    let from = world.resource_scope(|world, checkpoints: Mut<Checkpoints>| {
        let kept = checkpoints.0.iter().flatten();
        let nearest = kept.clone().rfind(|checkpoint| checkpoint.tick <= to).or(kept.clone().next());
        let nearest = nearest.ok_or_else(|| Invalid("no checkpoints are being kept".into()))?;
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
            start: Checkpoint::take(world),
            log: world.resource::<EditLog>().clone(),
            history: world.resource::<History>().clone(),
        }
    }

    /// Returns to the design unharmed, forgetting all that was done since.
    pub fn end(self, world: &mut World) -> Result<(), Invalid> {
        self.start.restore(world)?;
        world.insert_resource(self.log);
        world.insert_resource(self.history);
        edits::discard_future(world);
        keep_checkpoints(world);
        Ok(())
    }
}
