//! The F3 overlay: whatever is inspected, the debug views, the time each plugin takes, and the live record.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_connections::{Connection, Structure};
use loadpath_core::ById;
use loadpath_diagnostics::Record;
use loadpath_sim::{Edit, NanTarget};
use loadpath_terrain::Terrain;

use super::{checks::Checks, inspector};
use crate::{
    legacy::Action,
    panels::bench,
    panels::inspection::{self, DebugView, Inspection, Profile, Target},
    panels::studies,
    ui::theme,
};

/// The record is read this often. Reading it walks the whole world.
const REFRESH_S: f64 = 0.25;
const MOST_ROWS: usize = 400;

/// Names and values.
pub type Rows = Vec<(String, String)>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Inspect,
    Views,
    Timing,
    Record,
    Verify,
}

#[derive(Default)]
pub struct Debug {
    tab: Tab,
    read_s: f64,
    record: Record,
    checks: Checks,
}

impl Debug {
    pub fn show(&mut self, ui: &mut Ui, world: &mut World, seconds: f64, actions: &mut Vec<Action>) {
        if self.record.is_empty() || seconds - self.read_s >= REFRESH_S {
            (self.read_s, self.record) = (seconds, Record::unhashed(world));
        }
        let record = &self.record;
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing) = (18.0, egui::vec2(4.0, 4.0));
        let (text, color) = match record["timing"]["time_accurate"] == true {
            true => ("time-accurate", theme::palette(ui).muted),
            false => ("not time-accurate", theme::palette(ui).alert),
        };
        let seconds = record["seconds"].as_f64().unwrap_or_default();
        ui.label(
            RichText::new(format!("Tick {} · {seconds:.2} s · {text} · not certified", record["tick"]))
                .size(12.5)
                .color(color),
        );
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            for tab in [Tab::Inspect, Tab::Views, Tab::Timing, Tab::Record, Tab::Verify] {
                if theme::choice(ui, &format!("{tab:?}"), self.tab == tab) {
                    self.tab = tab;
                }
            }
        });
        ui.separator();
        match self.tab {
            Tab::Inspect => inspect(ui, world, actions),
            Tab::Views => views(ui, &mut world.resource_mut::<Inspection>().views),
            Tab::Timing => timing(ui, world.resource(), record),
            Tab::Record => sections(ui, record),
            Tab::Verify => self.checks.show(ui),
        }
    }
}

fn inspect(ui: &mut Ui, world: &mut World, actions: &mut Vec<Action>) {
    let found = inspection::target(world).and_then(|target| Some((target, inspector::describe(world, target)?)));
    let Some((target, sheet)) = found else {
        let gone = world.resource::<Inspection>().pinned.is_some();
        ui.label(if gone {
            "It has broken, or is gone."
        } else {
            "Click the ground, a part, a joint, a spring or a tube."
        });
        return;
    };
    theme::heading(ui, &sheet.title);
    if matches!(target, Target::Solid(id) if bench::inspect(ui, world, id)) {
        return;
    }
    for [symbols, numbers] in &sheet.formulas {
        egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(7).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(symbols).size(13.0).weak());
            ui.label(RichText::new(numbers).size(14.0));
        });
    }
    let (part, place) = match target {
        Target::Solid(id) => (world.links_of(id).next().map(|_| id), None),
        Target::Connection(id) => (world.by_id::<Connection>(id).map(|link| link.part), None),
        Target::Cell(cell) => (None, Some(world.resource::<Terrain>().position(cell))),
        Target::Spring(_) => (None, None),
    };
    if (part.is_some() || place.is_some()) && theme::button(ui, icon::CHART_BAR, "How likely is this to fail?", true) {
        part.into_iter().for_each(|part| studies::of_part(world, part));
        place.into_iter().for_each(|place| studies::of_slope(world, place));
    }
    table(ui, &sheet.rows);
    if let Some(place) = place
        && ui
            .small_button("Put a NaN in its water")
            .on_hover_text("To see it isolated, and counted in the record.")
            .clicked()
    {
        actions.push(Action::Edit(Edit::InjectNan(NanTarget::Water(place)), false));
    }
}

fn views(ui: &mut Ui, shown: &mut Vec<DebugView>) {
    for view in DebugView::ALL {
        let mut on = shown.contains(&view);
        let switch = ui.checkbox(&mut on, view.name());
        theme::log_place(ui, view.name(), &switch);
        if switch.changed() {
            shown.retain(|other| *other != view);
            shown.extend(on.then_some(view));
        }
        ui.label(RichText::new(view.legend()).small().weak());
    }
}

fn timing(ui: &mut Ui, profile: &Profile, record: &Record) {
    let total_s: f64 = profile.shares().map(|(_, seconds)| seconds).sum();
    theme::heading(ui, &format!("The last simulated second took {:.0} ms", 1e3 * total_s));
    let row = |(name, seconds): (&str, f64)| {
        (name.into(), format!("{:.1} ms, {:.0}%", 1e3 * seconds, 100.0 * seconds / total_s.max(1e-9)))
    };
    table(ui, &profile.shares().map(row).collect());
    theme::heading(ui, "Counters");
    table(ui, &section(record, "timing"));
}

fn section(record: &Record, name: &str) -> Rows {
    let own = |(path, value): (String, _)| {
        let path =
            path.strip_prefix(name)?.strip_prefix(['.', '['])?.replacen(']', "", usize::from(record[name].is_array()));
        Some((path, Record::display(value)))
    };
    record.rows().into_iter().filter_map(own).take(MOST_ROWS).collect()
}

fn sections(ui: &mut Ui, record: &Record) {
    for name in record.iter().filter(|(_, value)| value.is_object() || value.is_array()).map(|(name, _)| name) {
        egui::CollapsingHeader::new(name.replace('_', " ")).show_unindented(ui, |ui| table(ui, &section(record, name)));
    }
}

/// In fixed columns. An egui grid sizes itself from the last frame, and these rows change.
pub fn table(ui: &mut Ui, rows: &Rows) {
    ui.spacing_mut().interact_size.y = 14.0;
    let width = ui.available_width();
    for (name, value) in rows {
        ui.horizontal_top(|ui| {
            for (text, share) in [(RichText::new(name).weak(), 0.5), (RichText::new(value), 0.47)] {
                ui.vertical(|ui| {
                    ui.set_width(share * width);
                    ui.add(egui::Label::new(text.size(12.5)).wrap());
                });
            }
        });
    }
}
