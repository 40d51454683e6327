//! Writes a chart as SVG or PNG, with a font that is built into the program.
//!
//! A [`Chart`] draws itself once with `plotters`, and [`write()`] picks the format from the file's name.
//!
//! ```no_run
//! use loadpath_charts::Chart;
//! use plotters::{coord::Shift, prelude::*};
//!
//! struct Dot;
//!
//! impl Chart for Dot {
//!     fn size(&self) -> (u32, u32) {
//!         (200, 200)
//!     }
//!
//!     fn draw<B: DrawingBackend>(&self, page: &DrawingArea<B, Shift>) -> DrawResult<(), B> {
//!         page.draw(&Circle::new((100, 100), 40, BLUE.filled()))
//!     }
//! }
//!
//! loadpath_charts::write(&Dot, "dot.svg".as_ref())?;
//! # Ok::<(), loadpath_core::input::Invalid>(())
//! ```

use std::{path::Path, sync::Once};

use loadpath_core::input::{self, Invalid};
use plotters::{
    coord::Shift,
    prelude::*,
    style::{FontStyle, register_font},
};

/// The one font family that can be drawn with.
pub const FONT: &str = "sans-serif";

/// A picture that can be drawn in either format.
pub trait Chart {
    /// In pixels.
    fn size(&self) -> (u32, u32);

    /// Draws on a white page.
    fn draw<B: DrawingBackend>(&self, page: &DrawingArea<B, Shift>) -> DrawResult<(), B>;
}

/// Whether a file's name asks for SVG. Anything but that or PNG is refused.
pub fn is_svg(path: &Path) -> Result<bool, Invalid> {
    match path.extension().and_then(|ending| ending.to_str()).map(str::to_lowercase).as_deref() {
        Some("svg") => Ok(true),
        Some("png") => Ok(false),
        _ => Err(Invalid::new(format!("cannot draw {}: a chart's name must end in .svg or .png", path.display()))),
    }
}

/// Writes SVG or PNG, by the ending of the name.
pub fn write(chart: &impl Chart, path: &Path) -> Result<(), Invalid> {
    static FONTS: Once = Once::new();
    FONTS.call_once(|| _ = register_font(FONT, FontStyle::Normal, epaint_default_fonts::UBUNTU_LIGHT));
    let bytes = if is_svg(path)? { svg(chart) } else { png(chart) };
    input::write_file(path, &bytes.map_err(|cause| Invalid::new(format!("cannot draw {}: {cause}", path.display())))?)
}

fn draw_on<B: DrawingBackend>(chart: &impl Chart, backend: B) -> Result<(), String> {
    let page = backend.into_drawing_area();
    page.fill(&WHITE).and_then(|()| chart.draw(&page)).and_then(|()| page.present()).map_err(|error| error.to_string())
}

fn svg(chart: &impl Chart) -> Result<Vec<u8>, String> {
    let mut text = String::new();
    draw_on(chart, SVGBackend::with_string(&mut text, chart.size()))?;
    Ok(text.into_bytes())
}

fn png(chart: &impl Chart) -> Result<Vec<u8>, String> {
    let (width, height) = chart.size();
    let mut pixels = vec![0; 3 * (width * height) as usize];
    draw_on(chart, BitMapBackend::with_buffer(&mut pixels, (width, height)))?;
    encode_png(&pixels, (width, height))
}

/// The PNG file of rows of red, green and blue bytes.
pub fn encode_png(pixels: &[u8], (width, height): (u32, u32)) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels)).map_err(|error| error.to_string())?;
    Ok(bytes)
}
