//! A study's four plots.

use bevy_egui::egui::{self, Align2, CursorIcon, FontId, Rect, Sense, Stroke, Ui};
use egui_plot::{
    AxisHints, Bar, BarChart, FilledArea, GridInput, GridMark, HLine, Line, LineStyle, MarkerShape, Plot, PlotPoint,
    Points, Text, VLine,
};
use loadpath_language::tr;
use loadpath_uq::{
    Results,
    figures::{Figures, digits},
};
use loadpath_view::round_up;

use crate::ui::theme::{self, palette};

const HEIGHT: f32 = 150.0;

/// Two to six round values across an axis.
fn marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let step_size = round_up((high - low) / 5.5);
    let values = (0..7).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    values.filter(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}

/// It stays where it is, so that the wheel scrolls the panel.
fn plot<'a>(ui: &Ui, name: &str, height: f32) -> Plot<'a> {
    let axis = |hints: AxisHints<'a>| {
        let hints = hints.formatter(|mark, _| tr(digits(mark.value, 6))).label_spacing(5.0..=10.0);
        vec![hints.tick_label_font(FontId::proportional(11.5))]
    };
    let plot = Plot::new(name).height(height).allow_drag(false).allow_zoom(false).allow_scroll(false);
    let plot = plot.allow_boxed_zoom(false).allow_axis_zoom_drag(false).show_x(false).show_y(false).reset();
    let plot = plot.x_grid_spacer(marks).y_grid_spacer(marks).grid_color(palette(ui).muted.gamma_multiply(0.5));
    plot.custom_x_axes(axis(AxisHints::new_x())).custom_y_axes(axis(AxisHints::new_y()))
}

pub(super) fn histogram(ui: &mut Ui, results: &Results, figures: &Figures) {
    let colors = palette(ui);
    let bars = figures.histogram.iter().flat_map(|bin| {
        let [from, to] = bin.range;
        let bar = |count: usize, color| Bar::new(0.5 * (from + to), count as f64).width(0.9 * (to - from)).fill(color);
        [bar(bin.failed, colors.alert), bar(bin.safe, colors.series[0]).base_offset(bin.failed as f64)]
    });
    let bars: Vec<Bar> = bars.filter(|bar| bar.value > 0.0).map(|bar| bar.stroke(Stroke::NONE)).collect();
    let top = 1.25 * figures.histogram.iter().map(|bin| bin.safe + bin.failed).max().unwrap_or(1) as f64;
    let outputs = results.summary.min.zip(results.summary.max).unwrap_or_default();
    let chart = plot(ui, "histogram", 110.0).show_axes([true, false]).show_grid([true, false]).include_y(top);
    chart.show(ui, |plot| {
        plot.bar_chart(BarChart::new("", bars).allow_hover(false));
        if let Some(failure) = results.study.failure {
            let limit = failure.limit();
            // The label stands on the side with more room.
            let side = if limit < 0.5 * (outputs.0 + outputs.1) { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
            plot.vline(VLine::new("", limit).color(colors.text).width(1.5).allow_hover(false));
            let label = Text::new("", PlotPoint::new(limit, top), tr(format!(" fails {failure} ")));
            plot.text(label.anchor(side).color(colors.text));
        }
    });
}

pub(super) fn tornado(ui: &mut Ui, results: &Results, figures: &Figures) {
    let colors = palette(ui);
    ui.weak(tr("Rank correlation with the output"));
    for &(index, rank) in &figures.tornado {
        let input = &results.summary.inputs[index];
        let (row, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 20.0), Sense::hover());
        let (painter, middle) = (ui.painter_at(row), row.center());
        let end = middle.x + rank as f32 * 0.5 * row.width();
        let bar = Rect::from_two_pos(egui::pos2(middle.x, row.top()), egui::pos2(end, row.bottom()));
        painter.rect_filled(bar.expand2(egui::vec2(0.5, 0.0)), 2.0, colors.series[0]);
        // The name stands on the side that the bar leaves free.
        let (side, gap) = if rank < 0.0 { (Align2::LEFT_CENTER, 6.0) } else { (Align2::RIGHT_CENTER, -6.0) };
        let text = format!("{} {rank:+.2}", input.name);
        painter.text(middle + egui::vec2(gap, 0.0), side, tr(text), FontId::proportional(12.5), colors.text);
        let pearson = input.pearson.unwrap_or_default();
        response.on_hover_text(tr(format!("{}: Spearman {rank:+.3}, Pearson {pearson:+.3}", input.name)));
    }
    for input in figures.tornado.iter().map(|&(index, _)| &results.summary.inputs[index]) {
        if let Some((alone, total)) = input.sobol_first.zip(input.sobol_total) {
            ui.weak(tr(format!("{}: Sobol index {alone:.2} alone, {total:.2} in all", input.name)));
        }
    }
}

pub(super) fn convergence(ui: &mut Ui, figures: &Figures) {
    let (color, steps) = (palette(ui).series[0], &figures.convergence);
    let samples: Vec<f64> = steps.iter().map(|step| step.samples as f64).collect();
    let [low, high] = [0, 1].map(|end| steps.iter().map(|step| step.interval[end]).collect::<Vec<_>>());
    let line: Vec<[f64; 2]> = steps.iter().map(|step| [step.samples as f64, step.value]).collect();
    plot(ui, "convergence", HEIGHT).show(ui, |plot| {
        if steps.len() > 1 {
            plot.add(FilledArea::new("", &samples, &low, &high).fill_color(color.gamma_multiply(0.25)));
        }
        plot.line(Line::new("", line).color(color).width(2.0).allow_hover(false));
    });
    ui.weak(tr(format!("The {} as samples are added, with 95% confidence", figures.converging)));
}

/// The output against one input, with a cross for each failure. Returns the sample nearest to a click.
pub(super) fn scatter(
    ui: &mut Ui,
    results: &Results,
    figures: &Figures,
    input: usize,
    picked: Option<usize>,
) -> Option<usize> {
    let colors = palette(ui);
    let point = |sample: usize| [results.design.values[input][sample], results.outputs[sample]];
    let points = |failed: bool| {
        let samples = figures.points.iter().filter(|&&sample| (results.failed(sample) == Some(true)) == failed);
        Points::new("", samples.map(|&sample| point(sample)).collect::<Vec<_>>()).allow_hover(false)
    };
    let radius = if figures.points.len() > 200 { 1.6 } else { 3.0 };
    let shown = plot(ui, "scatter", HEIGHT).show(ui, |plot| {
        plot.points(points(false).color(colors.series[0]).radius(radius));
        plot.points(points(true).color(colors.alert).radius(radius + 1.5).shape(MarkerShape::Cross));
        if let Some(failure) = results.study.failure {
            plot.hline(HLine::new("", failure.limit()).color(colors.text).style(LineStyle::dashed_loose()));
        }
    });
    theme::name_button(&shown.response, "Scatter plot");
    let place = |sample: usize| shown.transform.position_from_point(&point(sample).into());
    let nearest = shown.response.interact_pointer_pos().or(shown.response.hover_pos()).and_then(|pointer| {
        let distances = figures.points.iter().map(|&sample| (sample, place(sample).distance(pointer)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|near| near.0)
    });
    for sample in picked.into_iter().chain(nearest) {
        ui.painter().circle_stroke(place(sample), 6.0, Stroke::new(2.0, colors.accent));
    }
    if nearest.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    nearest.filter(|_| shown.response.clicked())
}
