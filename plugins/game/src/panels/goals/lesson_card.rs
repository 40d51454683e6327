//! A lesson's card: predict, experiment, compare.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::Tick;
use loadpath_language::tr;
use loadpath_sim::{
    goals::{self, Comparison, Knob, Lesson, figure},
    instruments::Instruments,
};

use super::widgets::{clock_bar, verdict_line};
use crate::{
    panels::instruments,
    ui::{
        theme::{self, button},
        typed,
    },
};

/// What the class has done in the lesson that is open.
#[derive(Resource, Default)]
pub(super) struct Class {
    /// The prediction, as it is being typed.
    typed: Option<String>,
    /// The prediction that has been put to the test with the present knobs.
    tested: Option<f64>,
    /// Knobs while one is being dragged, before the world is made again with them.
    turning: Option<Vec<Knob>>,
    /// The settings and the outcome of each finished run, the latest first.
    pub runs: Vec<(String, Comparison)>,
    /// Whether the present run is among them.
    pub had_finished: bool,
}

pub(super) struct Card<'a> {
    pub name: &'a str,
    pub lesson: &'a Lesson,
    pub comparison: Comparison,
    pub now: Tick,
    pub instruments: &'a Instruments,
}

pub(super) struct Asked {
    /// The prediction as it now stands.
    pub prediction: Option<f64>,
    /// The knobs to begin the lesson again with.
    pub begin_with: Option<Vec<Knob>>,
    /// Whether it begins with no prediction, since the present one was for a run with other knobs.
    pub predict_anew: bool,
    pub run: bool,
    pub export: bool,
}

impl Card<'_> {
    pub fn show(&self, ui: &mut Ui, class: &mut Class) -> Asked {
        let Self { lesson, comparison, .. } = self;
        let (begun, finished) = (self.now.0 > 0, comparison.finished);
        ui.label(RichText::new(tr(self.name)).heading());
        let prediction = if finished {
            compare(ui, lesson, comparison);
            lesson.prediction
        } else {
            predict(ui, lesson, &mut class.typed, !begun)
        };

        let next = if comparison.passes() { "Lesson passed" } else { "Try again" };
        theme::heading(ui, if finished { next } else { "2  Experiment" });
        if let Some(task) = &lesson.task {
            verdict_line(ui, &task.text, (comparison.task_done || finished).then_some(comparison.task_done));
        }
        let (mut knobs, mut held) = (class.turning.take().unwrap_or_else(|| lesson.knobs.clone()), false);
        knobs.iter_mut().for_each(|knob| held |= turn(ui, knob));
        let (run, reset) = ui.horizontal(|ui| buttons(ui, prediction.is_some(), begun, finished)).inner;
        if begun && !finished {
            clock_bar(ui, self.now, lesson.seconds);
        }
        // Under the buttons, which it would push out of a small window.
        if finished && comparison.measured.is_some() {
            explain(ui, lesson);
        }
        plot(ui, self.instruments, lesson);
        earlier_runs(ui, lesson, &class.runs);
        if !lesson.note.is_empty() {
            egui::CollapsingHeader::new(tr("Teacher's note"))
                .show(ui, |ui| ui.label(tr(goals::paragraphs(&lesson.note).join("\n\n"))));
        }
        let export = begun && button(ui, icon::DOWNLOAD_SIMPLE, "Export readings", false);

        let turned = knobs != lesson.knobs;
        let begin_with = if turned && held && !run {
            class.turning = Some(knobs);
            None
        } else {
            (turned || reset || (run && begun)).then_some(knobs)
        };
        if begun {
            class.tested = prediction;
        }
        let predict_anew =
            turned && begin_with.is_some() && class.tested.take().is_some_and(|old| prediction == Some(old));
        if predict_anew {
            class.typed = Some(String::new());
        }
        Asked { prediction, begin_with, predict_anew, run: run && !predict_anew, export }
    }
}

/// The knobs' values, in a line.
pub(super) fn settings(lesson: &Lesson) -> String {
    let value = |knob: &Knob| match knob.range {
        Some(_) => format!("{} {}", (knob.value * 1e3).round() / 1e3, knob.unit).trim_end().replace(" °", "°"),
        None => if knob.value == 0.0 { "off" } else { "on" }.into(),
    };
    lesson.knobs.iter().map(value).collect::<Vec<_>>().join(", ")
}

/// Returns whether to run, and whether to go back to the prediction.
fn buttons(ui: &mut Ui, predicted: bool, begun: bool, finished: bool) -> (bool, bool) {
    let (label, running) = (if begun { "Run again" } else { "Run" }, begun && !finished);
    let run = ui.add_enabled_ui(predicted, |ui| button(ui, icon::PLAY, label, predicted && !running)).inner;
    let reset = begun && button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Predict again", false);
    if !predicted && !begun {
        ui.weak(tr("Make a prediction first."));
    }
    (run, reset)
}

/// Returns the prediction. Once it has been put to the test it is no longer `open`, and stays as it was.
fn predict(ui: &mut Ui, lesson: &Lesson, typed: &mut Option<String>, open: bool) -> Option<f64> {
    theme::heading(ui, "1  Predict");
    ui.label(tr(&lesson.question));
    let text = typed.get_or_insert_with(|| lesson.prediction.map(figure).map(tr).unwrap_or_default());
    ui.horizontal(|ui| {
        ui.add_enabled_ui(open, |ui| theme::field(ui, text, "Your prediction", 130.0));
        ui.label(tr(&lesson.unit));
    });
    let prediction = read_prediction(text, &lesson.unit);
    if open && prediction.is_none() && !text.trim().is_empty() {
        let remedy = match lesson.unit.as_str() {
            "" => "Not understood. Type a number, with no unit.".into(),
            unit => format!("Not understood. Type a number, in {unit}."),
        };
        ui.colored_label(theme::palette(ui).alert, tr(format!("{} {remedy}", icon::WARNING)));
    }
    if open { prediction } else { lesson.prediction }
}

/// In the lesson's unit, and no larger than a lesson's file may hold.
fn read_prediction(text: &str, unit: &str) -> Option<f64> {
    typed::number(text, unit).filter(|number| number.abs() <= 1e30)
}

/// Returns whether it is still being dragged or typed in.
fn turn(ui: &mut Ui, knob: &mut Knob) -> bool {
    let Some((low, high)) = knob.range else {
        let mut on = knob.value != 0.0;
        let switch = ui.checkbox(&mut on, tr(&knob.label));
        knob.value = if switch.changed() { on.into() } else { knob.value };
        return false;
    };
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(112.0, 24.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(112.0);
            ui.add(egui::Label::new(tr(&knob.label)).wrap());
        });
        ui.spacing_mut().slider_width = 96.0;
        let mut slid = knob.value;
        let slider = ui.add(egui::Slider::new(&mut slid, low..=high).show_value(false));
        slider.widget_info(|| egui::WidgetInfo::slider(true, slid, tr(&knob.label)));
        knob.value = if slider.changed() { slid } else { knob.value };
        let field = theme::number(ui, "", &mut knob.value, low..=high, &knob.unit);
        slider.is_pointer_button_down_on() || field.is_pointer_button_down_on() || field.has_focus()
    })
    .inner
}

fn compare(ui: &mut Ui, lesson: &Lesson, comparison: &Comparison) {
    theme::heading(ui, "3  Compare");
    ui.label(tr(&lesson.question));
    let palette = theme::palette(ui);
    if comparison.measured.is_none() {
        ui.colored_label(palette.alert, tr("There was nothing to measure in this run. Turn a knob, and run it again."));
        return;
    }
    ui.columns(3, |columns| {
        let figures =
            [("Predicted", comparison.prediction), ("Measured", comparison.measured), ("Formula", comparison.formula)];
        for (ui, (name, value)) in columns.iter_mut().zip(figures) {
            egui::Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(8).inner_margin(5).show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    ui.weak(tr(name));
                    let text =
                        RichText::new(tr(value.map_or("none".into(), |value| lesson.quantity(value)))).size(17.0);
                    ui.label(if name == "Measured" { text.color(palette.accent) } else { text });
                });
            });
        }
    });
    if let Some(share) = comparison.difference() {
        let percent = 100.0 * share.abs();
        let text = match share < 0.0 {
            true => format!("Measured {percent:.1}% below the formula"),
            false => format!("Measured {percent:.1}% above the formula"),
        };
        verdict_line(ui, &text, Some(comparison.agrees()));
    }
}

fn explain(ui: &mut Ui, lesson: &Lesson) {
    if !lesson.law.is_empty() {
        ui.label(RichText::new(tr(&lesson.law)).monospace().size(14.5));
    }
    if !lesson.explanation.is_empty() {
        ui.weak(tr(goals::paragraphs(&lesson.explanation).join("\n\n")));
    }
}

fn plot(ui: &mut Ui, instruments: &Instruments, lesson: &Lesson) {
    let Some((channel, trace)) = lesson.plot.first().and_then(|reading| instruments.find(reading).ok()) else { return };
    if let [reading] = &lesson.plot[..] {
        let name = instruments::instrument_label(reading);
        let what = if channel.label == "value" { name } else { format!("{name}, {}", channel.label) };
        ui.weak(tr(format!("{what}: {}", instruments::with_unit(trace.now, channel.unit))));
    }
    instruments::history(ui, instruments, &lesson.plot, 105.0);
}

fn earlier_runs(ui: &mut Ui, lesson: &Lesson, runs: &[(String, Comparison)]) {
    if runs.len() < 2 {
        return;
    }
    egui::Grid::new("runs").striped(true).max_col_width(150.0).show(ui, |ui| {
        ["Settings", "Measured", "Formula"].into_iter().for_each(|title| _ = ui.weak(tr(title)));
        ui.end_row();
        for (settings, run) in runs {
            ui.label(tr(settings));
            for value in [run.measured, run.measured.and(run.formula)] {
                ui.label(tr(value.map_or("none".into(), |value| lesson.quantity(value))));
            }
            ui.end_row();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::read_prediction;

    #[test]
    fn a_prediction_is_converted_to_the_lessons_unit_or_refused() {
        let _english = crate::tests::in_english();
        for (text, unit, value) in [
            ("1,5", "m", 1.5),
            ("150 cm", "m", 1.5),
            (" 33° ", "°", 33.0),
            ("-4m3", "m³", -4.0),
            ("60%", "%", 60.0),
            ("2e3 cycles", "cycles", 2000.0),
        ] {
            assert_eq!(read_prediction(text, unit), Some(value), "{text}");
        }
        for text in ["", "many", "nan", "inf", "1e31", "3 kg", "5 ft"] {
            assert_eq!(read_prediction(text, "m"), None, "{text}");
        }
    }
}
