//! The level editor's form.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::Materials;
use loadpath_fluids::{Side, Source, SourceKind, Tsunami};
use loadpath_language::tr;
use loadpath_sim::{
    Edit, Eruption, Quake, Timed, Wind,
    goals::{LevelDraft, WORKS},
};
use loadpath_village::Village;

use super::editor::spot_of;
use crate::{
    panels::hazard_fields,
    tools::{self, Tool},
    ui::theme::{self, button, heading, number},
};

/// What a price is when its box is first ticked.
const FIRST_PRICE: f64 = 100.0;

pub(super) struct Form<'a> {
    pub draft: &'a mut LevelDraft,
    pub village: &'a Village,
    pub materials: &'a Materials,
}

pub(super) enum Asked {
    Site,
    Tool(Tool),
    /// To place the hazard at this position in the list.
    Spot(usize),
    Save {
        plays: bool,
    },
}

fn usual_hazards() -> [Edit; 6] {
    [
        Edit::AddSource(Source { kind: SourceKind::Spring, at: Vec2::ZERO, radius: 4.0, rate: 40.0 }),
        Edit::Rain(250.0),
        Edit::Quake(Quake { peak_g: 0.4, frequency_hz: 1.5, seconds: 6.0, heading_deg: 0.0 }),
        Edit::Wind(Wind { speed_m_s: 35.0, heading_deg: 0.0, gusts: 0.2 }),
        Edit::Tsunami(Tsunami { from: Side::South, height: 2.0, duration: 10.0 }),
        Edit::Eruption(Eruption { at: Vec2::ZERO, m3_per_s: 15.0, seconds: 15.0, rocks: 0 }),
    ]
}

fn title(hazard: &Edit) -> &'static str {
    match hazard {
        Edit::AddSource(_) => "Flood",
        Edit::Rain(_) => "Rain",
        Edit::Quake(_) => "Quake",
        Edit::Wind(_) => "Gale",
        Edit::Tsunami(_) => "Tsunami",
        Edit::Eruption(_) => "Eruption",
        _ => "An event",
    }
}

fn sizes(ui: &mut Ui, hazard: &mut Edit) {
    match hazard {
        Edit::AddSource(source) => _ = number(ui, "", &mut source.rate, 0.0..=1e4, "m³/s"),
        Edit::Rain(mm_h) => _ = number(ui, "", mm_h, 0.0..=1e5, "mm/h"),
        Edit::Quake(quake) => {
            hazard_fields::quake(ui, quake);
            number(ui, "toward", &mut quake.heading_deg, -360.0..=360.0, "°");
        }
        Edit::Wind(wind) => {
            number(ui, "", &mut wind.speed_m_s, 0.0..=70.0, "m/s");
            number(ui, "toward", &mut wind.heading_deg, -360.0..=360.0, "°");
        }
        Edit::Tsunami(tsunami) => hazard_fields::tsunami(ui, tsunami),
        Edit::Eruption(eruption) => {
            hazard_fields::eruption(ui, eruption);
            number(ui, "rocks", &mut eruption.rocks, 0..=30, "");
        }
        _ => {}
    }
}

/// A box that puts something on sale, and its price.
fn price(ui: &mut Ui, name: &str, unit: &str, now: Option<f64>) -> Option<f64> {
    let (mut is_sold, mut price) = (now.is_some(), now.unwrap_or(FIRST_PRICE));
    ui.checkbox(&mut is_sold, tr(name));
    ui.add_enabled_ui(is_sold, |ui| number(ui, "", &mut price, 0.0..=1e9, &format!("$/{unit}")));
    ui.end_row();
    is_sold.then_some(price)
}

impl Form<'_> {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Asked> {
        let LevelDraft { name, description, challenge, .. } = &mut *self.draft;
        let title = ui.add(
            egui::TextEdit::singleline(name)
                .hint_text(tr("Its name"))
                .font(egui::TextStyle::Heading)
                .desired_width(f32::INFINITY),
        );
        theme::name_field(&title, "Its name");
        for (text, hint) in [(description, "What the player is told"), (&mut challenge.hint, "A hint")] {
            let field =
                egui::TextEdit::multiline(text).hint_text(tr(hint)).desired_rows(1).desired_width(f32::INFINITY);
            theme::name_field(&ui.add(field), hint);
        }
        let mut asked = None;
        ui.horizontal(|ui| {
            for (mark, label, plays) in
                [(icon::PLAY, "Save and play", true), (icon::FLOPPY_DISK, "Save the level", false)]
            {
                asked = button(ui, mark, label, plays).then_some(Asked::Save { plays }).or(asked.take());
            }
        });
        ui.horizontal(|ui| {
            asked = button(ui, icon::SELECTION, "Mark the site", false).then_some(Asked::Site).or(asked.take());
            number(ui, "The test lasts", &mut challenge.seconds, 1.0..=3600.0, "s");
        });
        ui.horizontal(|ui| {
            number(ui, "Budget", &mut challenge.budget, 1.0..=1e9, "$");
            number(ui, "Two stars at", &mut challenge.thrifty, 0.0..=challenge.budget, "$");
        });
        let asked = [asked, self.goals(ui), self.hazards(ui)].into_iter().flatten().next();
        egui::CollapsingHeader::new(tr("On sale")).show(ui, |ui| self.prices(ui));
        asked
    }

    fn goals(&mut self, ui: &mut Ui) -> Option<Asked> {
        let row = ui.horizontal(|ui| {
            heading(ui, "To be saved");
            let offers = [("Add buildings", tools::HOUSES), ("Add plots", tools::PLOTS)];
            offers.into_iter().fold(None, |asked, (label, tool)| {
                ui.button(tr(label)).clicked().then_some(Asked::Tool(tool)).or(asked)
            })
        });
        ui.horizontal_wrapped(|ui| {
            for name in self.village.places().iter().map(|place| &place.spec.name) {
                let mut is_goal = !self.draft.spared.contains(name);
                if ui.checkbox(&mut is_goal, tr(name)).changed() {
                    self.draft.spared.retain(|spared| spared != name);
                    self.draft.spared.extend((!is_goal).then(|| name.clone()));
                }
            }
        });
        let challenge = &self.draft.challenge;
        challenge.keep.iter().chain(&challenge.reach).for_each(|goal| _ = ui.weak(tr(&goal.text)));
        row.inner
    }

    fn hazards(&mut self, ui: &mut Ui) -> Option<Asked> {
        let (hazards, mut asked, mut removed) = (&mut self.draft.hazards, None, None);
        heading(ui, "Hazards");
        ui.horizontal_wrapped(|ui| {
            for mut edit in usual_hazards() {
                if ui.small_button(tr(title(&edit))).clicked() {
                    asked = spot_of(&mut edit).map(|_| Asked::Spot(hazards.len()));
                    hazards.push(Timed { time: 1.0, edit });
                }
            }
        });
        for (index, Timed { time, edit }) in hazards.iter_mut().enumerate() {
            ui.horizontal_wrapped(|ui| {
                removed = theme::icon_button(ui, icon::TRASH, "Remove it", false, true).then_some(index).or(removed);
                ui.label(tr(title(edit)));
                number(ui, "at", time, 0.05..=3600.0, "s");
                sizes(ui, edit);
                if spot_of(edit).is_some() && theme::icon_button(ui, icon::MAP_PIN, "Move it", false, true) {
                    asked = Some(Asked::Spot(index));
                }
            });
        }
        removed.map(|index| hazards.remove(index));
        ui.checkbox(&mut self.draft.challenge.live, tr("Gates and pumps can be worked in the test"));
        ui.checkbox(&mut self.draft.challenge.side_view, tr("Open in the side view"));
        asked
    }

    fn prices(&mut self, ui: &mut Ui) {
        let challenge = &mut self.draft.challenge;
        egui::Grid::new("on sale").show(ui, |ui| {
            let names = self
                .materials
                .iter()
                .filter(|(_, material)| material.structural.is_some())
                .map(|(_, material)| &material.name);
            let sold = names
                .filter_map(|name| Some((name.clone(), price(ui, name, "m³", challenge.prices.get(name).copied())?)));
            challenge.prices = sold.collect();
            challenge.earth = price(ui, "earthworks", "m³", challenge.earth);
            challenge.planting = price(ui, "planting", "m²", challenge.planting);
            let sold = WORKS.into_iter().filter_map(|(name, unit)| {
                Some((name.into(), price(ui, name, unit, challenge.works.get(name).copied())?))
            });
            challenge.works = sold.collect();
        });
    }
}
