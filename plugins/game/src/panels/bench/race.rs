//! Racing the arm. Its side of a race is a whole run of the same pile, made in the background and
//! shown against the player's clock.

use bevy::prelude::*;
use loadpath_core::input::Invalid;
use loadpath_sim::Simulation;
use loadpath_studies::{Job, bench};
use loadpath_tube_sort::{Bench, CurrentEpisode, Status};

use super::gripper::Grip;
use crate::{
    base::{Act, Frame, Notices, Outcome, Pace, ServeRequests},
    panels::restart::begin_again,
};

#[derive(Resource, Default)]
pub(super) struct Race {
    /// The pile that is being raced on.
    pile: Option<(Bench, u64)>,
    /// The arm's run of it, while it is being made and once it is.
    job: Option<Job<Status>>,
    pub arm: Option<Result<Status, Invalid>>,
    /// Races won by the player and by the arm, and whether this one has been counted.
    pub wins: [u32; 2],
    counted: bool,
}

/// Plays the episode again from its start, with every move that was made in it.
#[derive(Message)]
pub(super) struct Replay;

impl Race {
    pub fn begin(&mut self, settings: Bench, seed: u64) {
        (self.pile, self.arm, self.counted) = (Some((settings, seed)), None, false);
        self.job = Some(Job::spawn(1, move |_| bench::status(&bench::sort(settings, seed)?)));
    }

    pub fn call_off(&mut self) {
        self.pile = None;
    }

    pub fn is_on(&self, settings: Bench, seed: u64) -> bool {
        self.pile == Some((settings, seed))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Race>()
        .add_request(Act::Session, replay)
        .add_systems(Update, (collect_run, count_result).chain().in_set(Frame::Follow));
}

fn collect_run(mut race: ResMut<Race>) {
    if let Some(run) = Job::take_outcome(&mut race.job) {
        race.arm = Some(run);
    }
}

fn count_result(race: ResMut<Race>, episode: Res<CurrentEpisode>, grip: Res<Grip>, mut notices: ResMut<Notices>) {
    let Some(episode) = episode.get().filter(|episode| race.is_on(episode.bench, episode.seed)) else { return };
    let Race { arm: Some(Ok(arm)), wins, counted: counted @ false, .. } = race.into_inner() else { return };
    let player = episode.status();
    if player.finished && grip.has(episode.bench.driver) {
        *counted = true;
        wins[0] += u32::from(!arm.finished || player.sorting_s < arm.sorting_s);
        wins[1] += u32::from(arm.finished && player.sorting_s > arm.sorting_s);
        notices.report(Ok(verdict(&player, arm)));
    }
}

/// How a race stands, once that is decided.
pub(super) fn verdict(player: &Status, arm: &Status) -> Option<String> {
    let lead_s = arm.sorting_s - player.sorting_s;
    Some(match (player.finished, arm.finished) {
        (true, false) => "You win: the arm could not finish this pile.".into(),
        (true, true) if lead_s > 0.0 => format!("You beat the arm by {lead_s:.1} s!"),
        (true, true) if lead_s == 0.0 => "A dead heat!".into(),
        (true, true) => format!("The arm wins by {:.1} s.", -lead_s),
        (false, true) if lead_s < 0.0 => "The arm has finished. See how close you get.".into(),
        _ => return None,
    })
}

fn replay(world: &mut World, _: Replay) -> Outcome {
    begin_again(world, Simulation::from_the_start_of(world))?;
    world.resource_mut::<Grip>().hold(false);
    let mut pace = world.resource_mut::<Pace>();
    pace.paused = false;
    pace.settle();
    Ok(Some("Replaying from the start. Taking the gripper ends the replay.".into()))
}
