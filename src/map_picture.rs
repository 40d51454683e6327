//! A PNG map of some quantity over shaded relief, with a legend.

use std::path::Path;

use ab_glyph::{Font, FontRef, ScaleFont};
use loadpath_core::input::{self, Invalid};
use loadpath_mechanics::Grid;
use loadpath_uq::figures::digits;

/// The longer side of the map, in pixels, and the room for the legend under it.
const MAP_PIXELS: f64 = 960.0;
const LEGEND_PIXELS: usize = 84;
const NARROWEST_PIXELS: usize = 520;
const PAPER: [u8; 3] = [250, 248, 243];

pub struct Map<'a> {
    pub ground_m: &'a Grid<f64>,
    pub cell_m: f64,
    /// NaN leaves the relief bare.
    pub values: &'a Grid<f64>,
    /// The name of the quantity, with its unit.
    pub title: &'a str,
    pub range: [f64; 2],
    /// The color for a share of the range.
    pub color: fn(f64) -> colorous::Color,
}

impl Map<'_> {
    pub fn write(&self, path: &Path) -> Result<(), Invalid> {
        let (columns, rows) = self.ground_m.size();
        let zoom = MAP_PIXELS / columns.max(rows) as f64;
        let [map_width, map_height] = [columns, rows].map(|cells| (cells as f64 * zoom).ceil() as usize);
        let width = map_width.max(NARROWEST_PIXELS);
        let mut canvas = Grid::from_fn(width, map_height + LEGEND_PIXELS, |x, y| {
            let cell = |pixel: usize, cells: usize| ((pixel as f64 / zoom) as usize).min(cells - 1);
            if x < map_width && y < map_height { self.pixel((cell(x, columns), cell(y, rows))) } else { PAPER }
        });

        let (left, length) = (24, width - 84);
        for (x, y) in (0..length).flat_map(|x| (36..52).map(move |y| (x, y))) {
            canvas[(left + x, map_height + y)] = (self.color)(x as f64 / length as f64).as_array();
        }
        let caption =
            format!("{}. North is up; the map is {} m wide.", self.title, digits(columns as f64 * self.cell_m, 3));
        write_text(&mut canvas, (left, map_height + 26), &caption);
        for mark in 0..=4 {
            let value = self.range[0] + (self.range[1] - self.range[0]) * mark as f64 / 4.0;
            let is_passed = mark == 4 && self.values.values().iter().any(|&found| found > self.range[1]);
            let label = digits(value, 3) + if is_passed { "+" } else { "" };
            write_text(&mut canvas, (left + length * mark / 4 - 6, map_height + 72), &label);
        }

        let size = (canvas.columns() as u32, canvas.rows() as u32);
        let bytes = loadpath_charts::encode_png(canvas.values().as_flattened(), size)
            .map_err(|error| Invalid::new(format!("cannot encode {}: {error}", path.display())))?;
        input::write_file(path, &bytes)
    }

    /// Lit from the north-west, as maps are.
    fn pixel(&self, cell: (usize, usize)) -> [u8; 3] {
        let [east, south] = self.ground_m.gradient(cell, self.cell_m);
        let light = ((0.707 + 0.5 * (east + south)) / (1.0 + east * east + south * south).sqrt()).clamp(0.0, 1.0);
        let share = ((self.values[cell] - self.range[0]) / (self.range[1] - self.range[0])).clamp(0.0, 1.0);
        let (color, shade) = if share.is_nan() {
            ([238, 232, 218], 0.3 + 0.75 * light)
        } else {
            ((self.color)(share).as_array(), 0.7 + 0.4 * light)
        };
        color.map(|channel| (f64::from(channel) * shade) as u8)
    }
}

fn write_text(canvas: &mut Grid<[u8; 3]>, (left, baseline): (usize, usize), text: &str) {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in");
    let (font, mut x) = (font.as_scaled(18.0), left as f32);
    for character in text.chars() {
        let glyph = font.glyph_id(character).with_scale_and_position(font.scale(), (x, baseline as f32));
        x += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|column, row, coverage| {
            let pixel = (corner.x as usize + column as usize, corner.y as usize + row as usize);
            if pixel.0 < canvas.columns() && pixel.1 < canvas.rows() {
                canvas[pixel] = canvas[pixel].map(|channel| (f32::from(channel) * (1.0 - coverage.sqrt())) as u8);
            }
        });
    }
}
