//! The studies that there are to run, and those in the world's record.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_uq::{ASSUMPTIONS, Studies, Study, figures::percent};

use super::running::StartStudy;
use crate::ui::{
    dialogs::{Wanted, browse},
    theme,
};

#[derive(Resource)]
pub(super) struct Chooser {
    examples: Vec<Study>,
    path: String,
}

impl Default for Chooser {
    fn default() -> Self {
        let examples = loadpath_studies::built_in_names().into_iter().flat_map(loadpath_studies::built_in).collect();
        Self { examples, path: String::new() }
    }
}

impl Chooser {
    pub fn show(&mut self, ui: &mut Ui, filed: &Studies) -> Option<StartStudy> {
        let mut chosen = None;
        theme::heading(ui, "How likely is it to fail?");
        ui.horizontal_wrapped(|ui| {
            if theme::button(ui, icon::MAP_TRIFOLD, "Map the slides", false) {
                chosen = Some(StartStudy::Slides);
            }
            if theme::button(ui, icon::BRIDGE, "Test the structures", false) {
                chosen = Some(StartStudy::Structures);
            }
        });
        ui.weak(tr("To study one slope or one part, inspect it."));
        theme::heading(ui, "Examples");
        ui.horizontal_wrapped(|ui| {
            for study in &self.examples {
                if ui.button(tr(&study.name)).on_hover_text(tr(&study.description)).clicked() {
                    chosen = Some(StartStudy::Example(Box::new(study.clone())));
                }
            }
        });
        let run = ui.horizontal_wrapped(|ui| {
            theme::field(ui, &mut self.path, "A study file's path", 160.0);
            if let Some(path) = browse(ui, "Browse…", Wanted::File) {
                self.path = path.display().to_string();
            }
            ui.add_enabled(!self.path.trim().is_empty(), egui::Button::new(tr("Run"))).clicked()
        });
        if run.inner {
            chosen = Some(StartStudy::File(self.path.trim().trim_matches('"').into()));
        }
        record(ui, filed);
        chosen
    }
}

fn record(ui: &mut Ui, filed: &Studies) {
    if filed.entries().is_empty() {
        return;
    }
    theme::heading(ui, "In this world's record");
    for entry in filed.headlines().rev() {
        let chance = entry.failure_probability.map(|chance| format!(", {} failed", percent(chance)));
        ui.label(tr(entry.name));
        ui.weak(tr(format!("{} samples{}", entry.samples, chance.unwrap_or_default())));
    }
    ui.small(tr(ASSUMPTIONS));
}
