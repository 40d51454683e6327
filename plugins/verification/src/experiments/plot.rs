//! Computed against measured, a panel for each gauge or profile.

use loadpath_charts::{Chart, FONT};
use loadpath_mechanics::SOLVER_MODEL;
use plotters::{coord::Shift, prelude::*};

use super::{Outcome, compare::range, setup::Point};

const PANEL_PIXELS: (u32, u32) = (400, 260);
const HEADING_PIXELS: u32 = 92;
const NARROWEST_PIXELS: u32 = 900;
/// A picture of this many takes some 280 MB to draw.
const MOST_PANELS: usize = 900;
/// Okabe and Ito's blue and vermilion. Dots against a line tell them apart without color too.
const COMPUTED: RGBColor = RGBColor(0, 114, 178);
const MEASURED: RGBColor = RGBColor(213, 94, 0);

#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub axes: [&'static str; 2],
    pub measured: Vec<Point>,
    pub computed: Vec<Point>,
    /// Whether the computed points are a curve.
    pub joined: bool,
}

impl Outcome {
    /// Panels across and down.
    fn layout(&self) -> (usize, usize) {
        let count = self.panels.len().min(MOST_PANELS);
        let across = (count as f64).sqrt().ceil() as usize;
        (across, count.div_ceil(across))
    }
}

impl Chart for Outcome {
    fn size(&self) -> (u32, u32) {
        let (across, down) = self.layout();
        let height = (down as u32 * PANEL_PIXELS.1).max(400);
        ((across as u32 * PANEL_PIXELS.0).max(NARROWEST_PIXELS), HEADING_PIXELS + height)
    }

    fn draw<B: DrawingBackend>(&self, page: &DrawingArea<B, Shift>) -> DrawResult<(), B> {
        let (heading, body) = page.split_vertically(HEADING_PIXELS);
        let mut computed = format!("Line or crosses: computed by Loadpath, solver model {SOLVER_MODEL}");
        if self.panels.len() > MOST_PANELS {
            computed += &format!(". Only the first {MOST_PANELS} of {} panels are drawn", self.panels.len());
        }
        heading.draw_text(&self.domain, &(FONT, 24).into_font().color(&BLACK), (16, 12))?;
        heading.draw_text(
            &format!("Dots: measured by {}", self.credit),
            &(FONT, 17).into_font().color(&MEASURED),
            (16, 44),
        )?;
        heading.draw_text(&computed, &(FONT, 17).into_font().color(&COMPUTED), (16, 65))?;
        let (across, down) = self.layout();
        self.panels.iter().zip(body.split_evenly((down, across))).try_for_each(|(panel, area)| panel.draw(&area))
    }
}

impl Panel {
    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> DrawResult<(), B> {
        let span = |part: fn(&Point) -> f64| {
            let (low, high) = range(self.measured.iter().chain(&self.computed).map(part));
            let margin = 0.05 * if low < high { high - low } else { high.abs().max(1e-3) };
            low - margin..high + margin
        };
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, (FONT, 18))
            .margin(8)
            .x_label_area_size(36)
            .y_label_area_size(62)
            .build_cartesian_2d(span(|point| point.0), span(|point| point.1))?;
        // Rounding keeps a tick that should be zero from reading as -0.
        let label = |value: &f64| ((value * 1e6).round() / 1e6 + 0.0).to_string();
        chart
            .configure_mesh()
            .x_labels(7)
            .y_labels(6)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 14))
            .x_desc(self.axes[0])
            .y_desc(self.axes[1])
            .draw()?;
        let radius = if self.measured.len() > 300 { 1 } else { 2 };
        chart.draw_series(self.measured.iter().map(|&point| Circle::new(point, radius, MEASURED.filled())))?;
        if self.joined {
            // A thick line through points under a pixel apart is drawn with spikes.
            let spaced = self.computed.iter().step_by(1 + self.computed.len() / 600);
            chart.draw_series(LineSeries::new(spaced.copied(), COMPUTED.stroke_width(1)))?;
        } else {
            chart.draw_series(self.computed.iter().map(|&point| Cross::new(point, 3, COMPUTED.stroke_width(1))))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiments::compare::Results;

    #[test]
    fn a_picture_stops_growing_however_many_profiles_there_are() {
        let size = |count: usize| {
            let panels = std::iter::repeat_with(Panel::default).take(count).collect();
            Outcome::new(String::new(), String::new(), String::new(), Results { comparisons: Vec::new(), panels })
                .size()
        };
        assert_eq!(size(50_000), size(MOST_PANELS));
    }
}
