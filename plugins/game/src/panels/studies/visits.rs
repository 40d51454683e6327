//! Making a study's worlds in the background, for the player to watch.

use std::sync::Arc;

use bevy::prelude::*;
use loadpath_core::{input::Invalid, state::State};
use loadpath_sim::{Origin, Simulation};
use loadpath_studies::{Findings, Job};
use loadpath_view::Overlay;

use super::StudyStep;
use crate::{base::Notices, session::Visit};

#[derive(Resource, Default)]
pub struct Visits {
    making: Option<Job<State>>,
    /// The hazard overlay is to be shown once no world is being made.
    map_on_arrival: bool,
}

impl Visits {
    pub fn is_making(&self) -> bool {
        self.making.is_some()
    }

    pub fn cancel(&mut self) {
        self.making = None;
    }

    pub fn watch_sample(&mut self, findings: Arc<Findings>, sample: usize) {
        self.making = Some(Job::spawn(1, move |control| capture(findings.world_of(sample, control))));
    }

    /// Goes to the world that the map is of, unless that is the one `here`.
    pub fn show_map(&mut self, findings: &Findings, here: &Origin) {
        let elsewhere = findings.subject.clone().filter(|subject| !subject.comes_from(here));
        self.making = elsewhere.map(|subject| Job::spawn(1, move |_| capture(subject.present())));
        self.map_on_arrival = true;
    }
}

/// A [`Simulation`] cannot leave the thread that made it.
fn capture(simulation: Result<Simulation, Invalid>) -> Result<State, Invalid> {
    Ok(State::capture(simulation?.world(), State::EVERYTHING))
}

pub(super) fn plugin(app: &mut App) {
    // In this order the map is shown in the frame after a visit is asked for, by when it has begun.
    app.init_resource::<Visits>().add_systems(Update, (show_map, set_out).chain().in_set(StudyStep::Collect));
}

fn show_map(mut visits: ResMut<Visits>, mut overlay: ResMut<Overlay>) {
    if !visits.is_making() && std::mem::take(&mut visits.map_on_arrival) {
        *overlay = Overlay::Hazard;
    }
}

fn set_out(mut visits: ResMut<Visits>, mut visit: MessageWriter<Visit>, mut notices: ResMut<Notices>) {
    let Some(outcome) = Job::take_outcome(&mut visits.making) else { return };
    match outcome {
        Ok(state) => _ = visit.write(Visit(Box::new(state))),
        Err(error) => notices.warn(error),
    }
}
