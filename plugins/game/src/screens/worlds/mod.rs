//! The Worlds page: start a new world, save or load one, or import real ground.

mod import;
mod previews;
mod thumbnail;

use std::path::{Path, PathBuf};

use bevy::log::debug;
use bevy_egui::egui::{self, Align2, FontId, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_diagnostics::save;
use loadpath_sim::{Scenario, Verdict};
use loadpath_terrain::RESOLUTIONS;

use self::{
    import::Import,
    previews::{Previews, Subject},
};
use crate::ui::theme::{self, number};
use crate::{
    base::files::{Files, Shelf, name_of},
    legacy::Action,
};

const PICTURE: egui::Vec2 = egui::vec2(164.0, 92.0);

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    New,
    Saves,
    Import,
}

pub struct Worlds {
    tab: Tab,
    scenarios: Vec<(&'static str, Scenario)>,
    previews: Previews,
    /// The one picked, and its seed, size and resolution as the player has set them.
    choice: (usize, u64, f32, usize),
    /// Listed when the tab opens.
    saves: Option<Vec<PathBuf>>,
    save_name: String,
    import: Import,
    problem: Option<Invalid>,
}

impl Default for Worlds {
    fn default() -> Self {
        let named = |name| Some((name, Scenario::built_in(name).ok()?));
        let scenarios: Vec<_> = Scenario::built_in_names().into_iter().filter_map(named).collect();
        let choice = (0, scenarios[0].1.seed, scenarios[0].1.size, scenarios[0].1.resolution);
        Self {
            tab: Tab::New,
            scenarios,
            previews: Previews::default(),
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
        self.previews.forget_saves();
    }

    /// Opens a save, a scenario or an elevation file. Returns whether this screen is needed for it.
    pub fn take_dropped(&mut self, path: PathBuf, actions: &mut Vec<Action>) -> bool {
        let ends_in = |wanted: &str| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
        // A packed save that is damaged or too large must be refused as a save, and not as elevations.
        if path.is_dir() || ends_in(save::ARCHIVE_ENDING) || save::read_record(&path).is_ok() {
            actions.push(Action::Load(Some(path)));
            false
        } else if ends_in("ron") {
            let origin = Scenario::read(&path).map(|scenario| Box::new(scenario.into()));
            self.problem = origin.map(|origin| actions.push(Action::OpenFile(origin, path))).err();
            self.problem.is_some()
        } else {
            self.tab = Tab::Import;
            self.import.choose(&path);
            true
        }
    }

    pub fn show(&mut self, ui: &mut Ui, height: f32, files: &Files, actions: &mut Vec<Action>) {
        ui.set_min_height(height);
        ui.horizontal(|ui| {
            for (tab, label) in [(Tab::New, "New"), (Tab::Saves, "Saves"), (Tab::Import, "Real ground")] {
                if theme::choice(ui, label, self.tab == tab) {
                    self.tab = tab;
                }
            }
            if let Some(problem) = &self.problem {
                ui.add(egui::Label::new(RichText::new(&problem.0).color(theme::palette(ui).alert)).wrap());
            }
        });
        match self.tab {
            Tab::New => self.new_world(ui, height - 110.0, actions),
            Tab::Saves => self.saves(ui, height - 110.0, files, actions),
            Tab::Import => self.import.show(ui, actions),
        }
    }

    fn gallery(&mut self, ui: &mut Ui) {
        for (index, (name, scenario)) in self.scenarios.iter().enumerate() {
            let chosen = self.choice.0 == index;
            let tile = ui.add(egui::Button::selectable(chosen, "").min_size(PICTURE + egui::vec2(10.0, 32.0)));
            theme::log_place(ui, name, &tile);
            let preview = self.previews.get(ui, &Subject::Scenario(name));
            previews::paint(ui, preview, egui::Rect::from_min_size(tile.rect.min + egui::vec2(5.0, 5.0), PICTURE));
            let color = if chosen { theme::INK } else { theme::palette(ui).text };
            let caption = tile.rect.center_bottom() - egui::vec2(0.0, 13.0);
            ui.painter().text(caption, Align2::CENTER_CENTER, &scenario.name, FontId::proportional(14.5), color);
            if tile.clicked() {
                self.choice = (index, scenario.seed, scenario.size, scenario.resolution);
            }
        }
    }

    fn new_world(&mut self, ui: &mut Ui, height: f32, actions: &mut Vec<Action>) {
        let scrolling = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scrolling.auto_shrink([false, true]).show(ui, |ui| ui.horizontal_wrapped(|ui| self.gallery(ui)));
        ui.separator();
        let (index, seed, size_m, resolution) = &mut self.choice;
        let scenario = &self.scenarios[*index].1;
        ui.add(egui::Label::new(&scenario.description).truncate());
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
            if theme::button(ui, icon::PLAY, "Start", true) {
                let mut scenario = scenario.clone();
                (scenario.seed, scenario.resolution) = (*seed, *resolution);
                self.problem =
                    scenario.resize(*size_m).map(|()| actions.push(Action::Open(Box::new(scenario.into())))).err();
            }
        });
    }

    fn saves(&mut self, ui: &mut Ui, height: f32, files: &Files, actions: &mut Vec<Action>) {
        let before = actions.len();
        ui.horizontal(|ui| {
            ui.add(
                egui::TextEdit::singleline(&mut self.save_name).hint_text("A name for this world").desired_width(170.0),
            );
            actions.extend(
                theme::button(ui, icon::FLOPPY_DISK, "Save as", false)
                    .then(|| Action::Save(Some(self.save_name.clone()))),
            );
            actions.extend(theme::button(ui, icon::PACKAGE, "Save and export", false).then_some(Action::Export(None)));
            ui.weak("Ground as");
            let formats = [("ASCII", ".asc"), ("PNG", ".png")].into_iter();
            actions.extend(
                formats
                    .filter(|(label, _)| ui.button(*label).clicked())
                    .map(|(_, ending)| Action::ExportTerrain(ending)),
            );
        });
        let is_saving = actions.len() > before;
        ui.separator();
        let saves = self.saves.get_or_insert_with(|| files.list(Shelf::Saves));
        if saves.is_empty() {
            ui.weak("Nothing is saved yet.");
        }
        let scrolling =
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        scrolling.show_rows(ui, PICTURE.y, saves.len(), |ui, shown| {
            saves[shown].iter().for_each(|folder| save_row(ui, folder, &mut self.previews, actions));
        });
        if let Ok(folder) = files.folder(Shelf::Saves) {
            ui.add(egui::Label::new(RichText::new(format!("Kept in {}", folder.display())).small().weak()).truncate());
        }
        if is_saving {
            self.forget_saves();
        }
    }
}

fn save_row(ui: &mut Ui, folder: &Path, previews: &mut Previews, actions: &mut Vec<Action>) {
    let (name, preview) = (name_of(folder), previews.get(ui, &Subject::Save(folder.into())));
    ui.horizontal(|ui| {
        let (rect, picture) = ui.allocate_exact_size(PICTURE, egui::Sense::hover());
        previews::paint(ui, preview, rect);
        ui.vertical(|ui| {
            ui.add(egui::Label::new(RichText::new(&name).size(16.0)).truncate());
            let verdict = preview.and_then(|preview| preview.verdict.as_ref());
            let (line, palette) = (verdict.map_or("Auditing…".into(), summary), theme::palette(ui));
            let color = if verdict.is_none_or(|verdict| verdict.intact) { palette.muted } else { palette.alert };
            ui.add(egui::Label::new(RichText::new(&line).color(color)).truncate());
            if verdict.is_some()
                && ui.data_mut(|data| !std::mem::replace(data.get_temp_mut_or(picture.id.with(&line), false), true))
            {
                debug!("Verdict on “{name}”: {line}");
            }
            ui.horizontal(|ui| {
                actions.extend(theme::button(ui, icon::PLAY, "Load", false).then(|| Action::Load(Some(folder.into()))));
                let export = theme::button(ui, icon::PACKAGE, "Export as one file", false);
                actions.extend(export.then(|| Action::Export(Some(folder.into()))));
            });
        });
    });
}

/// What `loadpath audit` says of it.
fn summary(verdict: &Verdict) -> String {
    if let Some(finding) = verdict.findings.first() {
        return format!(
            "{} Not whole: {}",
            icon::WARNING,
            finding.replace(&verdict.path, "").trim_start_matches(['/', '\\'])
        );
    }
    let parts = [
        Some(format!("{} Whole", icon::SEAL_CHECK)),
        verdict.credibility.clone(),
        verdict.time_accurate.map(|accurate| if accurate { "time-accurate" } else { "not time-accurate" }.into()),
        verdict.peak_utilization.map(|peak| format!("worst utilization {:.0}%", 100.0 * peak)),
        verdict.lesson_result.clone(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
