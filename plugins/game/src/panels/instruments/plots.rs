//! Plots of what instruments have read.

use bevy_egui::egui::{RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot};
use loadpath_language::tr;
use loadpath_sim::{
    goals::figure,
    instruments::{Instruments, Station},
};

use crate::ui::theme;

/// Lines differ by pattern as well as by color. Each comes with a sample for its key.
const STYLES: [(LineStyle, &str); 3] = [
    (LineStyle::Solid, "───"),
    (LineStyle::Dashed { length: 7.0 }, "- - -"),
    (LineStyle::Dotted { spacing: 5.0 }, "· · ·"),
];

/// Large forces and stresses take a prefix.
pub fn with_unit(value: f64, unit: &str) -> String {
    let (scale, prefix) = match value.abs() {
        size if !size.is_finite() => return "no reading".into(),
        _ if !["N", "N·m", "Pa"].contains(&unit) => (1.0, ""),
        1e6.. => (1e6, "M"),
        1e3.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    format!("{} {prefix}{unit}", figure(value / scale)).trim_end().replace(" °", "°")
}

/// Two to four round values. The usual powers of ten leave so small a plot with one label.
fn few_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let step = loadpath_view::round_up((high - low) / 4.0);
    let values = (0..5).map(|index| ((low / step).ceil() + f64::from(index)) * step + 0.0);
    // Labels fade as their step shrinks on the screen, so each claims the whole axis.
    values.filter(|value| *value <= high).map(|value| GridMark { value, step_size: high - low }).collect()
}

fn plot(ui: &mut Ui, lines: Vec<(String, Vec<[f64; 2]>)>, units: [&'static str; 2], height: f32) {
    let (colors, name) = (theme::palette(ui).series, lines.first().map(|line| line.0.clone()));
    let looks = || colors.into_iter().zip(STYLES.into_iter().cycle());
    if lines.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for ((name, _), (color, (_, sample))) in lines.iter().zip(looks()) {
                ui.label(RichText::new(tr(format!("{sample} {name}"))).color(color).small());
            }
        });
    }
    let tick = |value: f64, unit: &str| {
        let text = with_unit(value, unit);
        let (number, rest) = text.split_at(text.find([' ', '°']).unwrap_or(text.len()));
        let has_zeros = number.contains('.') && !number.contains('e');
        tr(format!("{}{rest}", if has_zeros { number.trim_end_matches('0').trim_end_matches('.') } else { number }))
    };
    let plot = Plot::new(("plot", name))
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .y_axis_min_width(44.0)
        .x_grid_spacer(few_marks)
        .y_grid_spacer(few_marks)
        .x_axis_formatter(move |mark, _| tick(mark.value, units[0]))
        .y_axis_formatter(move |mark, _| tick(mark.value, units[1]));
    let start = lines.iter().find_map(|(_, points)| points.first()).copied();
    // A reading that has not yet changed still gets a plot of some size.
    let [x, y] = start.unwrap_or_default();
    plot.include_x(x).include_x(x + 2.0).include_y(y).include_y(y + (0.05 * y.abs()).max(0.01)).show(ui, move |plot| {
        for ((name, points), (color, (style, _))) in
            lines.into_iter().zip(colors.into_iter().zip(STYLES.into_iter().cycle()))
        {
            plot.line(Line::new(name, points).color(color).style(style).width(2.0));
        }
    });
}

/// The instrument that a reading such as `tide_gauge.depth_m` comes from, with spaces for its underscores.
pub fn instrument_label(reading: &str) -> String {
    reading.split('.').next().unwrap_or_default().replace('_', " ")
}

/// Readings against time, on the scale of the first.
pub fn history(ui: &mut Ui, instruments: &Instruments, readings: &[String], height: f32) {
    let found = readings.iter().filter_map(|reading| Some((reading, instruments.find(reading).ok()?)));
    let Some(unit) = found.clone().next().map(|(_, (channel, _))| channel.unit) else { return };
    let lines = found.map(|(reading, (_, trace))| {
        (instrument_label(reading), instruments.history(trace).filter(|[_, value]| value.is_finite()).collect())
    });
    plot(ui, lines.collect(), ["s", unit], height);
}

/// The layers along a line, as they are now.
pub(super) fn cross_section(ui: &mut Ui, stations: &[Station]) {
    let layer = |name: &str, top: fn(&Station) -> f64| {
        let differs = name == "ground" || stations.iter().any(|station| (top(station) - station.ground_m).abs() > 0.01);
        differs.then(|| (name.to_owned(), stations.iter().map(|station| [station.distance_m, top(station)]).collect()))
    };
    let layers = [
        layer("water", |station| station.surface_m),
        layer("ground", |station| station.ground_m),
        layer("rock", |station| station.rock_m),
        layer("lava", |station| station.ground_m + station.lava_depth_m),
    ];
    plot(ui, layers.into_iter().flatten().collect(), ["m", "m"], 110.0);
}
