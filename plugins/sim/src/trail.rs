//! The state's hash at moments along a run, so that a replay can say where it first differs.

use bevy::prelude::*;
use loadpath_core::{Tick, clock::TICK_HZ, state::state_hash};
use serde::{Deserialize, Serialize};

/// After these seconds, every tenth is marked.
const EARLY_SECONDS: [u64; 3] = [1, 2, 5];
/// Beyond this many marks, every other one is dropped.
const MOST_MARKS: usize = 720;

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Trail(pub Vec<(Tick, String)>);

pub(crate) fn is_due(tick: Res<Tick>) -> bool {
    tick.0.is_multiple_of(10 * TICK_HZ) || EARLY_SECONDS.iter().any(|seconds| seconds * TICK_HZ == tick.0)
}

/// The hash covers every section of the state, so this reads the whole world.
pub(crate) fn take_mark(world: &World) -> (Tick, String) {
    (*world.resource(), state_hash(world))
}

pub(crate) fn keep_mark(In(mark): In<(Tick, String)>, mut trail: ResMut<Trail>) {
    let marks = &mut trail.0;
    if marks.len() >= MOST_MARKS {
        *marks = std::mem::take(marks).into_iter().step_by(2).collect();
    }
    marks.push(mark);
}
