//! Working the arm: it starts once the pile is quiet, decides at 20 Hz, and moves at every tick.

use bevy::prelude::*;
use loadpath_bodies::{Physics, Servo, SolidQuery, Solids};
use loadpath_core::LookupMut;

use crate::{BenchQuery, CurrentEpisode, Driver, Episode, TubeSortSystems};

/// The sort begins after this many quiet control steps in a row, and within these steps of the drop.
/// They are rules of the task, not measured.
const QUIET_STEPS: u32 = 10;
const EARLIEST_START: u32 = 40;
const LATEST_START: u32 = 120;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (begin_sorting, decide, move_arm).chain().in_set(TubeSortSystems::Control));
}

impl Episode {
    fn is_ready(&self) -> bool {
        let quiet = self.rest_step.is_some_and(|since| self.step() >= since + QUIET_STEPS);
        self.bench.driver != Driver::Nobody && (self.step() >= LATEST_START || (quiet && self.step() >= EARLIEST_START))
    }
}

/// Tubes that have left the center basket by now are out of the task.
fn begin_sorting(mut current: ResMut<CurrentEpisode>, solids: SolidQuery, mut commands: Commands) {
    let is_due = |episode: &&mut Episode| episode.is_between_steps() && !episode.is_under_way() && episode.is_ready();
    let Some(episode) = current.0.as_deref_mut().filter(is_due) else { return };
    episode.began = Some((episode.step(), episode.is_settled()));
    let basket = episode.layout().center();
    for tube in &mut episode.tubes {
        tube.active = solids.body(tube.body).is_some_and(|body| basket.is_under(body.center));
    }
    commands.queue(release_brakes);
}

/// A command, because it remakes the arm's bodies and adds its servos.
fn release_brakes(world: &mut World) {
    world.resource_scope(|world, mut current: Mut<CurrentEpisode>| {
        if let Some(episode) = current.0.as_deref_mut() {
            episode.arm.release_brakes(world);
        }
    });
}

fn decide(mut current: ResMut<CurrentEpisode>, scene: BenchQuery) {
    if let Some(episode) =
        current.0.as_deref_mut().filter(|episode| episode.is_between_steps() && episode.is_under_way())
    {
        episode.decide(&scene);
    }
}

fn move_arm(
    mut current: ResMut<CurrentEpisode>,
    solids: SolidQuery,
    mut physics: ResMut<Physics>,
    mut servos: LookupMut<Servo>,
) {
    if let Some(episode) = current.0.as_deref_mut().filter(|episode| episode.is_under_way()) {
        episode.arm.advance(&solids);
        episode.arm.drive(&mut physics, &mut servos);
    }
}
