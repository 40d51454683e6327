//! The real time that each phase of a tick takes. It is measured from outside the simulation, and never saved.

use std::time::Instant;

use bevy::prelude::*;
use loadpath_core::{Phase, clock::TICK_HZ};

/// Each phase, and the plugins that work in it.
const PHASES: [(Phase, &str); 10] = [
    (Phase::Edits, "sim: edits"),
    (Phase::Control, "tube_sort: control"),
    (Phase::Loads, "all: loads on bodies"),
    (Phase::RigidBodies, "bodies"),
    (Phase::Connections, "connections"),
    (Phase::Fluids, "fluids"),
    (Phase::Terrain, "terrain"),
    (Phase::Scoring, "sim: goals, instruments"),
    (Phase::Studies, "uq"),
    (Phase::Diagnostics, "diagnostics, checkpoints"),
];

#[derive(Resource, Default)]
pub struct Profile {
    lap: Option<Instant>,
    ticks: u64,
    running_s: [f64; PHASES.len()],
    last_s: [f64; PHASES.len()],
}

impl Profile {
    /// The seconds that each took over the last simulated second.
    pub fn shares(&self) -> impl Iterator<Item = (&'static str, f64)> {
        PHASES.into_iter().map(|(_, name)| name).zip(self.last_s)
    }

    fn end(&mut self, phase: usize) {
        let now = Instant::now();
        self.running_s[phase] += self.lap.replace(now).map_or(0.0, |began| (now - began).as_secs_f64());
        self.ticks += u64::from(phase + 1 == PHASES.len());
        if self.ticks == TICK_HZ {
            (self.last_s, self.ticks) = (std::mem::take(&mut self.running_s), 0);
        }
    }
}

pub fn plugin(app: &mut App) {
    let begin = |mut profile: ResMut<Profile>| profile.lap = Some(Instant::now());
    app.init_resource::<Profile>().add_systems(FixedUpdate, begin.before(Phase::Edits).ambiguous_with_all());
    for (index, (phase, _)) in PHASES.into_iter().enumerate() {
        let end = (move |mut profile: ResMut<Profile>| profile.end(index)).after(phase).ambiguous_with_all();
        match PHASES.get(index + 1) {
            Some(&(next, _)) => app.add_systems(FixedUpdate, end.before(next)),
            None => app.add_systems(FixedUpdate, end),
        };
    }
}
