//! The built-in scenarios, and the seed, size and resolution to start one with.

use bevy_egui::egui::{self, Align2, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use loadpath_sim::Scenario;
use loadpath_terrain::RESOLUTIONS;

use crate::panels::previews::{self, PICTURE, Previews, Subject};
use crate::ui::theme::{self, number};

pub(super) struct Gallery {
    scenarios: Vec<(&'static str, Scenario)>,
    choice: Choice,
}

/// The scenario that is picked, as the player has set it.
struct Choice {
    index: usize,
    seed: u64,
    size_m: f32,
    resolution: usize,
}

impl Choice {
    fn of(index: usize, scenario: &Scenario) -> Self {
        Self { index, seed: scenario.seed, size_m: scenario.size, resolution: scenario.resolution }
    }
}

impl Default for Gallery {
    fn default() -> Self {
        let named = |name| Some((name, Scenario::built_in(name).ok()?));
        let scenarios: Vec<_> = Scenario::built_in_names().into_iter().filter_map(named).collect();
        Self { choice: Choice::of(0, &scenarios[0].1), scenarios }
    }
}

impl Gallery {
    /// Once Start is pressed, returns the scenario as it is set, or why it cannot be so.
    pub fn show(&mut self, ui: &mut Ui, height: f32, previews: &mut Previews) -> Option<Result<Scenario, Invalid>> {
        let scrolling = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scrolling.auto_shrink([false, true]).show(ui, |ui| ui.horizontal_wrapped(|ui| self.tiles(ui, previews)));
        ui.separator();
        let (scenario, choice) = (&self.scenarios[self.choice.index].1, &mut self.choice);
        ui.label(tr(&scenario.description));
        ui.horizontal(|ui| form(ui, scenario, choice)).inner.then(|| {
            let mut scenario = scenario.clone();
            (scenario.seed, scenario.resolution) = (choice.seed, choice.resolution);
            scenario.resize(choice.size_m).map(|()| scenario)
        })
    }

    fn tiles(&mut self, ui: &mut Ui, previews: &mut Previews) {
        for (index, (name, scenario)) in self.scenarios.iter().enumerate() {
            let chosen = self.choice.index == index;
            let tile = ui.add(egui::Button::selectable(chosen, "").min_size(PICTURE + egui::vec2(10.0, 32.0)));
            theme::name_button(&tile, &scenario.name);
            let preview = previews.get(Subject::Scenario(name));
            previews::paint(ui, preview, egui::Rect::from_min_size(tile.rect.min + egui::vec2(5.0, 5.0), PICTURE));
            let color = if chosen { theme::INK } else { theme::palette(ui).text };
            let caption = tile.rect.center_bottom() - egui::vec2(0.0, 13.0);
            let name = tr(&scenario.name);
            let font = theme::fitted(ui, &name, 14.5, tile.rect.width() - 4.0);
            ui.painter().text(caption, Align2::CENTER_CENTER, name, font, color);
            if tile.clicked() {
                self.choice = Choice::of(index, scenario);
            }
        }
    }
}

/// Returns whether Start was pressed.
fn form(ui: &mut Ui, scenario: &Scenario, Choice { seed, size_m, resolution, .. }: &mut Choice) -> bool {
    number(ui, "Seed", seed, 0..=999_999, "");
    ui.add_enabled_ui(scenario.can_resize(), |ui| number(ui, "Size", size_m, scenario.size.min(64.0)..=2048.0, "m"));
    ui.weak(tr("Samples a side"));
    egui::ComboBox::from_id_salt("resolution").width(70.0).selected_text(tr(resolution.to_string())).show_ui(
        ui,
        |ui| {
            for samples in RESOLUTIONS {
                ui.selectable_value(resolution, samples, tr(samples.to_string()));
            }
        },
    );
    ui.weak(tr(format!("{:.2} m cells", *size_m / (*resolution - 1) as f32)));
    theme::button(ui, icon::PLAY, "Start", true)
}
