//! The Worlds screen: start a new world, save or load one, or import real ground.

use std::path::PathBuf;

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_diagnostics::save;
use loadpath_sim::Scenario;
use loadpath_terrain::RESOLUTIONS;

use super::{
    import::Import,
    theme::{self, number},
};
use crate::{
    actions::Action,
    files::{Files, Shelf, name_of},
};

const WIDTH: f32 = 640.0;
const HEIGHT: f32 = 380.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    New,
    Saves,
    Import,
}

pub struct Worlds {
    tab: Tab,
    scenarios: Vec<Scenario>,
    /// The one picked, and its seed, size and resolution as the player has set them.
    choice: (usize, u64, f32, usize),
    /// Each save with a line about it, read when the tab opens.
    saves: Option<Vec<(PathBuf, String)>>,
    save_name: String,
    import: Import,
    problem: Option<Invalid>,
}

impl Default for Worlds {
    fn default() -> Self {
        let scenarios: Vec<Scenario> = Scenario::built_in_names().into_iter().flat_map(Scenario::built_in).collect();
        let choice = (0, scenarios[0].seed, scenarios[0].size, scenarios[0].resolution);
        Self {
            tab: Tab::New,
            scenarios,
            choice,
            saves: None,
            save_name: String::new(),
            import: Import::default(),
            problem: None,
        }
    }
}

impl Worlds {
    pub fn forget_saves(&mut self) {
        (self.saves, self.problem) = (None, None);
    }

    /// Opens a save, a scenario or an elevation file. Returns whether this screen is needed for it.
    pub fn take_dropped(&mut self, path: PathBuf, actions: &mut Vec<Action>) -> bool {
        if path.is_dir() {
            actions.push(Action::Load(Some(path)));
            false
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
            self.problem =
                Scenario::read(&path).map(|scenario| actions.push(Action::Open(Box::new(scenario.into())))).err();
            self.problem.is_some()
        } else {
            self.tab = Tab::Import;
            self.import.choose(&path);
            true
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &egui::Context, files: &Files, actions: &mut Vec<Action>) -> bool {
        let (before, mut closed) = (actions.len(), false);
        let modal = egui::Modal::new("worlds".into()).frame(theme::card().inner_margin(20)).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.horizontal(|ui| {
                ui.label(RichText::new("Worlds").heading().color(theme::ACCENT));
                ui.add_space(16.0);
                [(Tab::New, "New"), (Tab::Saves, "Saves"), (Tab::Import, "Real ground")]
                    .into_iter()
                    .for_each(|(tab, label)| _ = ui.selectable_value(&mut self.tab, tab, label));
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    closed = theme::icon_button(ui, icon::X, "Close", false, true)
                });
            });
            ui.separator();
            ui.set_min_height(HEIGHT);
            match self.tab {
                Tab::New => self.new_world(ui, actions),
                Tab::Saves => self.saves(ui, files, actions),
                Tab::Import => self.import.show(ui, actions),
            }
            if let Some(problem) = &self.problem {
                ui.colored_label(theme::ALERT, &problem.0);
            }
        });
        !(closed || modal.should_close() || actions.len() > before)
    }

    fn new_world(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        egui::ScrollArea::vertical().max_height(HEIGHT - 50.0).show(ui, |ui| {
            egui::Grid::new("scenarios").spacing([12.0, 5.0]).show(ui, |ui| {
                for (index, scenario) in self.scenarios.iter().enumerate() {
                    if ui
                        .add(
                            egui::Button::selectable(self.choice.0 == index, &scenario.name)
                                .min_size(egui::vec2(140.0, 28.0)),
                        )
                        .clicked()
                    {
                        self.choice = (index, scenario.seed, scenario.size, scenario.resolution);
                    }
                    ui.weak(&scenario.description);
                    ui.end_row();
                }
            });
        });
        ui.separator();
        let (index, seed, size_m, resolution) = &mut self.choice;
        let scenario = &self.scenarios[*index];
        ui.horizontal(|ui| {
            number(ui, "Seed", seed, 0..=999_999, "");
            ui.add_enabled_ui(scenario.can_resize(), |ui| {
                number(ui, "Size", size_m, 64.0_f32.min(scenario.size)..=2048.0, "m")
            });
            ui.weak("Samples a side");
            egui::ComboBox::from_id_salt("resolution").width(70.0).selected_text(resolution.to_string()).show_ui(
                ui,
                |ui| {
                    RESOLUTIONS
                        .into_iter()
                        .for_each(|samples| _ = ui.selectable_value(resolution, samples, samples.to_string()));
                },
            );
            ui.weak(format!("{:.2} m cells", *size_m / (*resolution - 1) as f32));
            if ui.add(egui::Button::new(format!("{} Start", icon::PLAY)).selected(true)).clicked() {
                let mut scenario = scenario.clone();
                (scenario.seed, scenario.resolution) = (*seed, *resolution);
                self.problem =
                    scenario.resize(*size_m).map(|()| actions.push(Action::Open(Box::new(scenario.into())))).err();
            }
        });
    }

    fn saves(&mut self, ui: &mut Ui, files: &Files, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            ui.add(
                egui::TextEdit::singleline(&mut self.save_name).hint_text("A name for this world").desired_width(200.0),
            );
            actions.extend(ui.button("Save as").clicked().then(|| Action::Save(Some(self.save_name.clone()))));
            ui.add_space(16.0);
            ui.weak("Export the ground");
            actions.extend(
                [("ASCII", ".asc"), ("PNG", ".png")]
                    .into_iter()
                    .filter(|(label, _)| ui.button(*label).clicked())
                    .map(|(_, ending)| Action::ExportTerrain(ending)),
            );
        });
        ui.separator();
        let saves = self.saves.get_or_insert_with(|| {
            files.list(Shelf::Saves).into_iter().map(|folder| (folder.clone(), summary(&folder))).collect()
        });
        if saves.is_empty() {
            ui.weak("Nothing is saved yet.");
        }
        egui::ScrollArea::vertical().max_height(HEIGHT - 90.0).show(ui, |ui| {
            for (folder, about) in saves {
                ui.horizontal(|ui| {
                    actions.extend(ui.button("Load").clicked().then(|| Action::Load(Some(folder.clone()))));
                    ui.label(name_of(folder));
                    ui.add(egui::Label::new(RichText::new(about.as_str()).weak()).truncate());
                });
            }
        });
        if let Ok(folder) = files.folder(Shelf::Saves) {
            ui.label(RichText::new(format!("Kept in {}", folder.display())).small().weak());
        }
    }
}

fn summary(folder: &std::path::Path) -> String {
    match save::read_record(folder) {
        Ok(record) => {
            let accurate = record.get("timing").is_some_and(|timing| timing["time_accurate"] == true);
            let seconds = record.get("seconds").and_then(|seconds| seconds.as_f64()).unwrap_or_default();
            format!("{seconds:.0} s played, {}", if accurate { "time-accurate" } else { "not time-accurate" })
        }
        Err(error) => error.to_string(),
    }
}
