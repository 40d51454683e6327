//! A study on one page: histogram, tornado, convergence, and scatter plots of the inputs that matter most.

use std::{ops::Range, path::Path};

use loadpath_charts::{Chart, FONT};
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use plotters::{
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::{
    ASSUMPTIONS, Results,
    figures::{Figures, digits},
};

/// From Okabe and Ito's set, which color-blind eyes tell apart.
const SAFE: RGBColor = RGBColor(0, 114, 178);
const FAILED: RGBColor = RGBColor(213, 94, 0);
/// As many inputs as fit on the page, in the tornado and as scatter plots.
const MOST_BARS: usize = 10;
const MOST_SCATTERS: usize = 3;

type Area<B> = DrawingArea<B, Shift>;
type Axes<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

struct Page<'a> {
    results: &'a Results,
    figures: Figures,
}

impl Results {
    /// As SVG or PNG, by the ending of the name.
    pub fn write_plot(&self, path: &Path) -> Result<(), Invalid> {
        loadpath_charts::write(&Page { results: self, figures: Figures::of(self) }, path)
    }
}

/// A user's text, cut to fit and without the control characters that SVG forbids.
fn label(text: &str, longest: usize) -> String {
    let text = tr(text);
    let plain = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    plain.take(longest).chain(text.chars().nth(longest).map(|_| '…')).collect()
}

/// A range with a margin, which is never empty and never overflows.
fn span(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let ends = values.into_iter().map(|value| (value.clamp(-1e300, 1e300), value.clamp(-1e300, 1e300)));
    let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
    let margin =
        if high - low > 1e-300 { (0.04 * (high - low)).max(1e-9 * high.abs()) } else { 0.1 * high.abs().max(1.0) };
    low - margin..high + margin
}

fn axes<'a, B: DrawingBackend>(
    area: &'a Area<B>,
    title: &str,
    (x_name, x): (&str, Range<f64>),
    (y_name, y): (&str, Range<f64>),
) -> DrawResult<Axes<'a, B>, B> {
    let mut chart = ChartBuilder::on(area)
        .caption(label(title, 44), (FONT, 22))
        .margin(14)
        .margin_right(26)
        .x_label_area_size(48)
        .y_label_area_size(if y_name.is_empty() { 8 } else { 72 })
        .build_cartesian_2d(x, y)?;
    let number = |value: &f64| tr(digits(*value, 6));
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(label(x_name, 52)).y_desc(label(y_name, 40)).label_style((FONT, 16)).x_labels(6).y_labels(6);
    mesh.x_label_formatter(&number).y_label_formatter(&number).max_light_lines(0).bold_line_style(BLACK.mix(0.08));
    if y_name.is_empty() {
        mesh.disable_y_axis().disable_y_mesh();
    }
    mesh.draw()?;
    Ok(chart)
}

impl Page<'_> {
    fn limit(&self) -> Option<f64> {
        self.results.study.failure.map(|failure| failure.limit())
    }

    fn histogram<B: DrawingBackend>(&self, area: &Area<B>) -> DrawResult<(), B> {
        let bins = &self.figures.histogram;
        let top = 1.1 * bins.iter().map(|bin| bin.safe + bin.failed).max().unwrap_or(1) as f64;
        let outputs = span(bins.iter().flat_map(|bin| bin.range).chain(self.limit()));
        let title =
            self.results.study.failure.map_or("Outputs".into(), |failure| format!("Outputs: failure is {failure}"));
        let mut chart = axes(area, &title, (&self.results.summary.output, outputs), ("samples", 0.0..top))?;
        for bin in bins {
            let (failed, all) = (bin.failed as f64, (bin.failed + bin.safe) as f64);
            let parts = [(0.0, failed, FAILED), (failed, all, SAFE)].into_iter().filter(|part| part.1 > part.0);
            chart.draw_series(parts.map(|(from, to, color)| {
                let mut bar = Rectangle::new([(bin.range[0], from), (bin.range[1], to)], color.filled());
                bar.set_margin(0, 0, 0, 1);
                bar
            }))?;
        }
        let line = |limit| PathElement::new([(limit, 0.0), (limit, top)], BLACK.stroke_width(2));
        chart.draw_series(self.limit().map(line)).map(drop)
    }

    fn tornado<B: DrawingBackend>(&self, area: &Area<B>) -> DrawResult<(), B> {
        let bars = &self.figures.tornado[..self.figures.tornado.len().min(MOST_BARS)];
        let rows = -(bars.len().max(4) as f64)..0.0;
        let mut chart = axes(area, "What matters most", ("rank correlation with the output", -1.0..1.0), ("", rows))?;
        for (row, &(input, rank)) in bars.iter().enumerate() {
            let middle = -0.5 - row as f64;
            chart.draw_series([Rectangle::new([(0.0, middle - 0.3), (rank, middle + 0.3)], SAFE.filled())])?;
            // The name stands on the side that the bar leaves free.
            let (side, gap) = if rank < 0.0 { (HPos::Left, 0.03) } else { (HPos::Right, -0.03) };
            let style = TextStyle::from((FONT, 17)).pos(Pos::new(side, VPos::Center));
            let text = format!("{} {rank:+.2}", label(&self.results.study.inputs[input].name, 20));
            chart.draw_series([Text::new(text, (gap, middle), style)])?;
        }
        Ok(())
    }

    fn convergence<B: DrawingBackend>(&self, area: &Area<B>) -> DrawResult<(), B> {
        let steps = &self.figures.convergence;
        let estimates = (self.figures.converging, span(steps.iter().flat_map(|step| step.interval)));
        let samples = ("samples", 0.0..self.results.outputs.len() as f64);
        let mut chart = axes(area, "Convergence, with 95% confidence", samples, estimates)?;
        let edge = |end: usize| steps.iter().map(move |step| (step.samples as f64, step.interval[end]));
        let band: Vec<_> = edge(0).chain(edge(1).rev()).collect();
        chart.draw_series((steps.len() > 1).then(|| Polygon::new(band, SAFE.mix(0.2))))?;
        let line = steps.iter().map(|step| (step.samples as f64, step.value));
        chart.draw_series(LineSeries::new(line, SAFE.stroke_width(2))).map(drop)
    }

    fn scatter<B: DrawingBackend>(&self, area: &Area<B>, input: usize) -> DrawResult<(), B> {
        let Results { study, design, outputs, summary, .. } = self.results;
        let (name, samples) = (&study.inputs[input].name, self.figures.points.iter());
        let point = |&sample: &usize| (design.values[input][sample], outputs[sample]);
        let across = span(samples.clone().map(|sample| point(sample).0));
        let up = span(samples.clone().map(|sample| point(sample).1).chain(self.limit()));
        let mut chart = axes(area, name, (name, across.clone()), (&summary.output, up))?;
        let (failed, safe): (Vec<_>, Vec<_>) = samples.partition(|&&sample| self.results.failed(sample) == Some(true));
        chart.draw_series(safe.into_iter().map(|sample| Circle::new(point(sample), 2, SAFE.mix(0.7).filled())))?;
        chart.draw_series(failed.into_iter().map(|sample| Cross::new(point(sample), 3, FAILED)))?;
        let line = |limit| PathElement::new([(across.start, limit), (across.end, limit)], BLACK);
        chart.draw_series(self.limit().map(line)).map(drop)
    }
}

impl Chart for Page<'_> {
    fn size(&self) -> (u32, u32) {
        (1440, 960)
    }

    fn draw<B: DrawingBackend>(&self, page: &Area<B>) -> DrawResult<(), B> {
        let (summary, (head, body)) = (&self.results.summary, page.split_vertically(130));
        let count = format!("{} samples of {}, seed {}.", summary.samples, summary.model, summary.seed);
        let lines = [
            (label(&summary.name, 90), 32, 16),
            (format!("{}. {}", tr(self.results.headline()), label(&count, 90)), 20, 54),
            (format!("{} {}", tr(ASSUMPTIONS), tr("Educational, not certified.")), 17, 82),
            (label(&summary.warnings.join(" "), 200), 17, 104),
        ];
        for (text, size, top) in lines {
            head.draw_text(&text, &(FONT, size).into(), (24, top))?;
        }
        let areas = body.split_evenly((2, MOST_SCATTERS));
        self.histogram(&areas[0])?;
        self.tornado(&areas[1])?;
        self.convergence(&areas[2])?;
        areas[3..].iter().zip(&self.figures.tornado).try_for_each(|(area, &(input, _))| self.scatter(area, input))
    }
}
