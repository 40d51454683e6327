//! The studies that there are to run, and those in the world's record.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_studies::{self as studies, Subject, suggest};
use loadpath_uq::{ASSUMPTIONS, Studies, Study, figures::percent};

use super::Draft;
use crate::ui::theme;

pub struct Chooser {
    examples: Vec<Study>,
    path: String,
}

impl Default for Chooser {
    fn default() -> Self {
        let examples = studies::built_in_names().into_iter().flat_map(studies::built_in).collect();
        Self { examples, path: String::new() }
    }
}

/// A study that names no world is of the one being played.
fn draft(study: Study, folder: &Path, world: &World) -> Result<Draft, Invalid> {
    let subject = Subject::named_in(&study, folder)?.or_else(|| study.model.start().map(|_| Subject::of(world)));
    Ok(Draft { study, subject })
}

impl Chooser {
    pub fn show(&mut self, ui: &mut Ui, world: &World) -> Option<Result<Draft, Invalid>> {
        let (mut chosen, mut folder) = (None, Path::new(""));
        theme::heading(ui, "How likely is it to fail?");
        ui.horizontal_wrapped(|ui| {
            if theme::button(ui, icon::MAP_TRIFOLD, "Map the slides", false) {
                chosen = Some(suggest::hazard(world));
            }
            if theme::button(ui, icon::BRIDGE, "Test the structures", false) {
                chosen = Some(suggest::structures(world));
            }
        });
        ui.weak("To study one slope or one part, inspect it.");
        theme::heading(ui, "Examples");
        ui.horizontal_wrapped(|ui| {
            for study in &self.examples {
                let button = ui.button(&study.name).on_hover_text(&study.description);
                theme::log_place(ui, &study.name, &button);
                if button.clicked() {
                    chosen = Some(Ok(study.clone()));
                }
            }
        });
        let run = ui.horizontal(|ui| {
            ui.add(egui::TextEdit::singleline(&mut self.path).hint_text("A study file's path").desired_width(250.0));
            ui.add_enabled(!self.path.trim().is_empty(), egui::Button::new("Run")).clicked()
        });
        if run.inner {
            let path = Path::new(self.path.trim().trim_matches('"'));
            (chosen, folder) = (Some(studies::open(path)), path.parent().unwrap_or(folder));
        }
        record(ui, world.resource());
        chosen.map(|study| draft(study?, folder, world))
    }
}

fn record(ui: &mut Ui, studies: &Studies) {
    if studies.entries().is_empty() {
        return;
    }
    theme::heading(ui, "In this world's record");
    for entry in studies.entries().iter().rev() {
        let chance = entry["failure_probability"].as_f64().map(|chance| format!(", {} failed", percent(chance)));
        ui.label(entry["name"].as_str().unwrap_or_default());
        ui.weak(format!("{} samples{}", entry["samples"], chance.unwrap_or_default()));
    }
    ui.small(ASSUMPTIONS);
}
