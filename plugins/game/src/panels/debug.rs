//! The F3 overlay: the live record, and whatever the cursor is on.

use bevy::prelude::World;
use bevy_egui::egui::{self, RichText, Ui};
use loadpath_diagnostics::Record;

use super::{inspector, theme};
use crate::tools::Toolbox;

/// The record is read this often. Reading it walks the whole world.
const REFRESH_S: f64 = 0.25;
const WIDTH: f32 = 360.0;
const MOST_ROWS: usize = 120;

/// Names and values.
pub type Rows = Vec<(String, String)>;

#[derive(Default)]
pub struct Debug {
    read_s: f64,
    record: Record,
}

impl Debug {
    pub fn show(&mut self, ui: &mut Ui, world: &World, seconds: f64, height: f32) {
        if self.record.is_empty() || seconds - self.read_s >= REFRESH_S {
            *self = Self { read_s: seconds, record: Record::unhashed(world) };
        }
        let inspected = world.resource::<Toolbox>().last_aim.and_then(|aim| inspector::describe(world, aim));
        ui.set_width(WIDTH);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| sections(ui, &self.record, inspected));
    }
}

fn sections(ui: &mut Ui, record: &Record, inspected: Option<(String, Rows)>) {
    theme::heading(ui, &format!("Tick {} · {:.2} s", record["tick"], record["seconds"].as_f64().unwrap_or_default()));
    if record["timing"]["time_accurate"] == true {
        ui.label("Time-accurate. Educational, not certified.");
    } else {
        ui.colored_label(theme::ALERT, "Not time-accurate. Educational, not certified.");
    }
    if let Some((title, rows)) = inspected {
        egui::CollapsingHeader::new(title).id_salt("inspected").default_open(true).show(ui, |ui| table(ui, &rows));
    }
    let rows = record.rows();
    for name in record.iter().filter(|(_, value)| value.is_object() || value.is_array()).map(|(name, _)| name) {
        egui::CollapsingHeader::new(name.replace('_', " ")).default_open(name == "timing").show(ui, |ui| {
            let own = rows
                .iter()
                .filter_map(|(path, value)| Some((path.strip_prefix(name)?.strip_prefix(['.', '['])?, value)));
            table(
                ui,
                &own.take(MOST_ROWS)
                    .map(|(path, value)| {
                        (path.replacen(']', "", usize::from(record[name].is_array())), Record::display(value))
                    })
                    .collect(),
            );
        });
    }
}

/// In fixed columns. An egui grid sizes itself from the last frame, and these rows change.
fn table(ui: &mut Ui, rows: &Rows) {
    ui.spacing_mut().interact_size.y = 14.0;
    for (name, value) in rows {
        ui.horizontal_top(|ui| {
            for (text, share) in [(RichText::new(name).weak(), 0.5), (RichText::new(value), 0.39)] {
                ui.vertical(|ui| {
                    ui.set_width(share * WIDTH);
                    ui.add(egui::Label::new(text.size(12.5)).wrap());
                });
            }
        });
    }
}
