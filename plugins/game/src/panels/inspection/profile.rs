//! The real time that each phase of a tick takes. It is measured from outside the simulation, and never saved.

use std::time::Instant;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use loadpath_core::{Phase, clock::TICK_HZ};

use super::table::table;
use crate::ui::theme;

/// For each of [`Phase::ALL`].
type Seconds = [f64; Phase::ALL.len()];

#[derive(Resource, Default)]
pub(super) struct Profile {
    lap: Option<Instant>,
    ticks: u64,
    running_s: Seconds,
    /// Over the last whole simulated second.
    last_s: Seconds,
}

pub(super) fn plugin(app: &mut App) {
    let begin = |mut profile: ResMut<Profile>| profile.lap = Some(Instant::now());
    app.init_resource::<Profile>().add_systems(FixedUpdate, begin.before(Phase::ALL[0]).ambiguous_with_all());
    for (index, phase) in Phase::ALL.into_iter().enumerate() {
        let end = (move |mut profile: ResMut<Profile>| profile.end(index)).after(phase).ambiguous_with_all();
        match Phase::ALL.get(index + 1) {
            Some(&next) => app.add_systems(FixedUpdate, end.before(next)),
            None => app.add_systems(FixedUpdate, end),
        };
    }
}

impl Profile {
    fn end(&mut self, phase: usize) {
        let now = Instant::now();
        self.running_s[phase] += self.lap.replace(now).map_or(0.0, |began| (now - began).as_secs_f64());
        self.ticks += u64::from(phase + 1 == Phase::ALL.len());
        if self.ticks == TICK_HZ {
            (self.last_s, self.ticks) = (std::mem::take(&mut self.running_s), 0);
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        let total_s: f64 = self.last_s.iter().sum();
        theme::heading(ui, &format!("The last simulated second took {:.0} ms", 1e3 * total_s));
        let row = |(phase, seconds): (Phase, f64)| {
            (name(phase).into(), format!("{:.1} ms, {:.0}%", 1e3 * seconds, 100.0 * seconds / total_s.max(1e-9)))
        };
        table(ui, Phase::ALL.into_iter().zip(self.last_s).map(row));
    }
}

fn name(phase: Phase) -> &'static str {
    match phase {
        Phase::Edits => "edits",
        Phase::Control => "control",
        Phase::Loads => "loads",
        Phase::RigidBodies => "rigid bodies",
        Phase::Connections => "connections",
        Phase::Fluids => "fluids",
        Phase::Terrain => "terrain",
        Phase::Scoring => "scoring",
        Phase::Studies => "studies",
        Phase::Diagnostics => "diagnostics",
    }
}
