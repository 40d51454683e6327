//! `loadpath verify`, in the debug overlay.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_studies::Job;
use loadpath_verification::{Check, checks};

use super::table::table;
use crate::{base::Frame, ui::theme};

#[derive(Resource, Default)]
pub(super) struct Checks {
    running: Option<Job<Vec<Check>>>,
    done: Vec<Check>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Checks>().add_systems(Update, collect.in_set(Frame::Follow));
}

fn collect(mut checks: ResMut<Checks>) {
    if let Some(outcome) = checks.running.as_mut().and_then(Job::poll) {
        *checks = Checks { running: None, done: outcome.unwrap_or_default() };
    }
}

impl Checks {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.label(tr("Holds the solvers to closed forms. Passing is not validation."));
        if self.running.is_some() {
            ui.spinner();
        } else if theme::button(ui, icon::LIST_CHECKS, "Run the checks", self.done.is_empty()) {
            self.running = Some(Job::spawn(1, |_| Ok(checks())));
        }
        let mark = |passed: bool| if passed { icon::CHECK_CIRCLE } else { icon::X_CIRCLE };
        for group in self.done.chunk_by(|a, b| a.group == b.group) {
            let passed = group.iter().filter(|check| check.passed).count();
            let title = format!("{} {}: {passed} of {}", mark(passed == group.len()), group[0].group, group.len());
            egui::CollapsingHeader::new(tr(title)).show_unindented(ui, |ui| {
                let row = |check: &Check| {
                    let [expected, measured, tolerance] = check.figures();
                    (
                        format!("{} {}", mark(check.passed), check.name),
                        format!("{measured}, for {expected} ± {tolerance}"),
                    )
                };
                table(ui, group.iter().map(row));
            });
        }
    }
}
