//! How the pile in the window stands against the thresholds, and the settings for the next one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_tube_sort::{Basket, Bench, CurrentEpisode, Driver, Mistakes, Randomization, Status};

use super::{Asked, half_button};
use crate::{base::Frame, ui::theme};

const RANDOMIZATIONS: [(&str, Randomization); 4] = [
    ("nominal", Randomization::Nominal),
    ("randomized", Randomization::Randomized),
    ("fat, long, heavy", Randomization::FatLongHeavy),
    ("thin, short, light", Randomization::ThinShortLight),
];

/// The next pile, as the player has set it.
#[derive(Resource, Default)]
pub(super) struct Draft {
    pub bench: Bench,
    seed: u64,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Draft>().add_systems(Update, copy_new_pile.in_set(Frame::Follow));
}

/// The draft takes up the settings of each pile that is dropped.
fn copy_new_pile(episode: Res<CurrentEpisode>, mut draft: ResMut<Draft>, mut copied: Local<Option<(Bench, u64)>>) {
    let Some((bench, seed)) = episode.get().map(|episode| (episode.bench, episode.seed)) else { return };
    if copied.replace((bench, seed)) != Some((bench, seed)) {
        *draft = Draft { bench, seed };
    }
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, choices: &[(&str, T)]) {
    ui.weak(tr(label));
    let shown = choices.iter().find(|(_, choice)| choice == value).map_or("custom", |(name, _)| name);
    egui::ComboBox::from_id_salt(label).selected_text(tr(shown)).show_ui(ui, |ui| {
        choices.iter().for_each(|&(name, choice)| _ = ui.selectable_value(value, choice, tr(name)));
    });
}

/// The settings that a pile and an audit share.
pub(super) fn switches(ui: &mut Ui, bench: &mut Bench) {
    egui::Grid::new("contact").show(ui, |ui| {
        choice(ui, "Basket", &mut bench.basket, &Basket::NAMED);
        let levers =
            [("Rolling friction", &mut bench.rolling_friction), ("Torsional friction", &mut bench.torsional_friction)];
        for (label, lever_m) in levers {
            ui.end_row();
            let mut lever_mm = 1e3 * *lever_m;
            if theme::number(ui, label, &mut lever_mm, 0.0..=50.0, "mm").changed() {
                *lever_m = lever_mm / 1e3;
            }
        }
        ui.end_row();
        theme::number(ui, "Spin at release", &mut bench.release_spin, 0.0..=50.0, "rad/s");
    });
    theme::heading(ui, "Classic mistakes");
    egui::Grid::new("mistakes").show(ui, |ui| {
        for pair in Mistakes::ALL.chunks(2) {
            for mistake in pair {
                ui.checkbox((mistake.switch)(&mut bench.mistakes), tr(mistake.name)).on_hover_text(tr(mistake.effect));
            }
            ui.end_row();
        }
    });
    bench
        .mistakes
        .made()
        .for_each(|mistake| _ = ui.weak(tr(format!("{} With {}, {}.", icon::WARNING, mistake.name, mistake.effect))));
}

fn thresholds(ui: &mut Ui, status: &Status) {
    let verdict = match (status.settled, status.start_step, status.rest_step) {
        (true, ..) => "Settled".into(),
        (_, Some(step), _) => format!("The sort began at step {step}"),
        (.., Some(step)) => format!("Quiet since step {step}"),
        _ => "Not settled".into(),
    };
    theme::heading(ui, &format!("Step {}: {verdict}", status.step));
    let palette = theme::palette(ui);
    egui::Grid::new("thresholds").min_col_width(96.0).min_row_height(16.0).show(ui, |ui| {
        ["Last second", "Greatest", "Limit"].into_iter().for_each(|title| _ = ui.weak(tr(title)));
        for (name, value, limit, unit) in status.last_second.figures() {
            ui.end_row();
            let (mark, color) = if value > limit { (icon::X, palette.alert) } else { (icon::CHECK, palette.text) };
            ui.label(tr(name));
            ui.colored_label(color, tr(format!("{mark} {value:.2}")));
            ui.weak(tr(format!("{limit:.1} {unit}")));
        }
    });
}

impl Draft {
    pub fn show(&mut self, ui: &mut Ui, status: &Status) -> Option<Asked> {
        let mut asked = None;
        ui.horizontal(|ui| {
            let drops = [
                ("Drop, and watch", "The arm stays still", Driver::Nobody),
                ("Drop, and sort", "The arm sorts it", Driver::Arm),
            ];
            for (text, tip, driver) in drops {
                if half_button(ui, icon::ARROW_LINE_DOWN, text, tip) {
                    asked = Some(Asked::Drop(Bench { driver, ..self.bench }, self.seed));
                }
            }
        });
        thresholds(ui, status);
        ui.separator();
        ui.horizontal(|ui| {
            theme::number(ui, "Tubes", &mut self.bench.tubes, 1..=Bench::MOST_TUBES, "");
            theme::number(ui, "Seed", &mut self.seed, 0..=u64::MAX, "");
        });
        ui.horizontal(|ui| choice(ui, "Sizes", &mut self.bench.randomization, &RANDOMIZATIONS));
        ui.horizontal(|ui| theme::number(ui, "Finger friction", &mut self.bench.finger_friction, 0.0..=2.0, ""));
        switches(ui, &mut self.bench);
        asked
    }
}
