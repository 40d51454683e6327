//! Choosing an elevation file, its scale, and the patch of it to play on.

use std::{
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy_egui::egui::{self, Color32, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use loadpath_sim::Origin;
use loadpath_terrain::elevation::{Aerial, Elevation, Scale, Window, unit_m};

use crate::{
    base::files::{name_of, typed_path},
    ui::{
        dialogs::{Wanted, browse},
        theme::{self, number},
    },
};

/// The longer side of the map, in points.
const PREVIEW: f32 = 290.0;

#[derive(Default)]
pub(super) struct Import {
    path: String,
    /// A large file takes seconds, so it is read on a thread of its own.
    reading: Option<JoinHandle<Result<Opened, Invalid>>>,
    file: Option<Opened>,
    problem: Option<Invalid>,
}

struct Opened {
    path: PathBuf,
    elevation: Elevation,
    /// Worked out once, since it takes a pass over millions of cells.
    summary: String,
    window: Window,
    /// Asked for if the file does not give them.
    cell_m: f64,
    range_m: [f64; 2],
    /// In place of the file's own.
    height_unit_m: Option<f64>,
    /// The path of a picture to drape on it.
    aerial: String,
    preview: Option<egui::TextureHandle>,
}

fn summary(elevation: &Elevation) -> String {
    let ((columns, rows), (low, high)) = (elevation.heights.size(), elevation.heights.range());
    format!("{columns} by {rows} cells, from {low:.0} to {high:.0}. {} have no data.", elevation.missing_cells())
}

impl Import {
    /// A file that is dropped while a map is open is its aerial picture, if it is a JPEG, or is in color and has the map's shape.
    pub fn take(&mut self, path: &Path) {
        let is_picture = |file: &&mut Opened| {
            let ends_in = |wanted: &str| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
            let color = || Aerial::read(path, &file.elevation, file.window).is_ok_and(|aerial| aerial.has_color());
            ends_in("jpg") || ends_in("jpeg") || (path != file.path && color())
        };
        match self.file.as_mut().filter(is_picture) {
            Some(file) => file.aerial = path.display().to_string(),
            None => self.choose(path),
        }
    }

    fn choose(&mut self, path: &Path) {
        self.path = path.display().to_string();
        let path = path.to_owned();
        let read = move || {
            let elevation = Elevation::read(&path, Scale::default())?;
            let (summary, window) = (summary(&elevation), elevation.default_window());
            Ok(Opened {
                path,
                summary,
                window,
                elevation,
                cell_m: 10.0,
                range_m: [0.0, 500.0],
                height_unit_m: None,
                aerial: String::new(),
                preview: None,
            })
        };
        *self = Self {
            path: std::mem::take(&mut self.path),
            reading: Some(thread::spawn(read)),
            file: None,
            problem: None,
        };
    }

    /// Returns the world that is to be opened.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Origin> {
        if let Some(done) = self.reading.take_if(|reading| reading.is_finished()) {
            let read = done.join().unwrap_or_else(|_| Err(Invalid::new("the file could not be read")));
            (self.file, self.problem) = read.map_or_else(|error| (None, Some(error)), |file| (Some(file), None));
        }
        ui.horizontal(|ui| {
            let typed = theme::field(ui, &mut self.path, "Type a path, or drop a file on the window", 540.0);
            if ui.button(tr("Read")).clicked() || theme::is_entered(&typed) {
                self.choose(&typed_path(&self.path));
            }
        });
        if self.reading.is_some() {
            ui.horizontal(|ui| (ui.spinner(), ui.label(tr("Reading the file"))));
            return None;
        }
        let Some(file) = &mut self.file else {
            ui.weak(tr("ESRI ASCII, GeoTIFF, XYZ, 16-bit PNG, and SRTM .hgt. Any but the PNG may be zipped."));
            complain(ui, self.problem.as_ref());
            return None;
        };
        let mut started = None;
        ui.horizontal_top(|ui| {
            file.map(ui);
            ui.vertical(|ui| {
                file.form(ui);
                if ui.add(egui::Button::new(tr(format!("{} Start", icon::PLAY))).selected(true)).clicked() {
                    self.problem = file.origin().map(|origin| started = Some(origin)).err();
                }
                complain(ui, self.problem.as_ref());
            });
        });
        started
    }
}

fn complain(ui: &mut Ui, problem: Option<&Invalid>) {
    if let Some(problem) = problem {
        ui.colored_label(theme::palette(ui).alert, tr(&problem.0));
    }
}

impl Opened {
    fn origin(&self) -> Result<Origin, Invalid> {
        let scale = Scale {
            cell_m: self.elevation.cell_m.is_none().then_some(self.cell_m),
            range_m: self.elevation.raw.then_some(self.range_m),
        };
        let mut elevation =
            if scale == Scale::default() { self.elevation.clone() } else { Elevation::read(&self.path, scale)? };
        self.height_unit_m.into_iter().for_each(|unit_m| elevation.set_height_unit(unit_m));
        let (mut heights, picture) = (elevation.for_world(Some(self.window))?, typed_path(&self.aerial));
        let has_picture = !picture.as_os_str().is_empty();
        heights.aerial = has_picture.then(|| Aerial::read(&picture, &elevation, self.window)).transpose()?;
        Ok(Origin::imported(&name_of(&self.path.with_extension("")), heights))
    }

    /// Shaded relief, on which a click or a drag moves the patch.
    fn map(&mut self, ui: &mut Ui) {
        let heights = &self.elevation.heights;
        let (columns, rows) = heights.size();
        let zoom = PREVIEW / columns.max(rows) as f32;
        let size = [columns, rows].map(|cells| ((cells as f32 * zoom) as usize).max(1));
        let preview = self.preview.get_or_insert_with(|| {
            let (low, high) = heights.range();
            let shade = |index: usize| {
                let cell = (index % size[0] * columns / size[0], index / size[0] * rows / size[1]);
                let [east, south] = heights.gradient(cell, (high - low) * 4.0 / columns.max(rows) as f64);
                let (light, height) =
                    ((0.8 + 0.3 * (east + south)).clamp(0.3, 1.15), (heights[cell] - low) / (high - low).max(1e-9));
                let [red, green, blue] = [90.0 + 130.0 * height, 150.0 + 60.0 * height, 90.0 + 100.0 * height]
                    .map(|channel| (channel * light) as u8);
                Color32::from_rgb(red, green, blue)
            };
            ui.ctx().load_texture(
                "relief",
                egui::ColorImage::new(size, (0..size[0] * size[1]).map(shade).collect()),
                egui::TextureOptions::LINEAR,
            )
        });
        let response = ui.add(egui::Image::new(&*preview).sense(egui::Sense::click_and_drag()));
        let window = &mut self.window;
        if let Some(pointer) = response.interact_pointer_pos() {
            let center = (pointer - response.rect.min) / zoom;
            (window.column, window.row) =
                ((center.x - 0.5 * window.columns as f32) as usize, (center.y - 0.5 * window.rows as f32) as usize);
        }
        (window.column, window.row) = (window.column.min(columns - window.columns), window.row.min(rows - window.rows));
        let corner = response.rect.min + egui::vec2(window.column as f32, window.row as f32) * zoom;
        let patch = egui::Rect::from_min_size(corner, egui::vec2(window.columns as f32, window.rows as f32) * zoom);
        ui.painter().rect_stroke(patch, 0, egui::Stroke::new(2.0, theme::HIGHLIGHT), egui::StrokeKind::Inside);
    }

    fn form(&mut self, ui: &mut Ui) {
        let (columns, rows) = self.elevation.heights.size();
        ui.label(tr(&self.summary));
        self.elevation.notes.iter().for_each(|note| _ = ui.weak(tr(note)));
        if self.elevation.cell_m.is_none() {
            ui.horizontal(|ui| number(ui, "Cell size", &mut self.cell_m, 0.01..=1000.0, "m"));
        }
        if self.elevation.raw {
            ui.horizontal(|ui| {
                ["Black", "White"]
                    .into_iter()
                    .zip(&mut self.range_m)
                    .for_each(|(label, value)| _ = number(ui, label, value, -12_000.0..=12_000.0, "m"))
            });
        }
        if !self.elevation.raw {
            ui.horizontal(|ui| {
                ui.label(tr("Heights are"));
                for (label, unit_m) in [("as read", None), ("meters", Some(1.0)), ("feet", unit_m("ft"))] {
                    ui.selectable_value(&mut self.height_unit_m, unit_m, tr(label));
                }
            });
        }
        ui.horizontal(|ui| {
            number(ui, "Patch", &mut self.window.columns, 1..=columns.min(1025), "");
            number(ui, "by", &mut self.window.rows, 1..=rows.min(1025), "cells");
        });
        ui.horizontal(|ui| {
            theme::field(ui, &mut self.aerial, "An aerial picture: type its path, or drop it", 270.0);
            if let Some(path) = browse(ui, "Browse…", Wanted::File) {
                self.aerial = path.display().to_string();
            }
        });
        ui.weak(tr("Click the map to move the patch. North is up."));
    }
}
