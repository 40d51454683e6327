//! A lesson's card: predict, experiment, compare.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::Tick;
use loadpath_sim::{
    Origin, Simulation, edit_count,
    goals::{self, Comparison, Knob, Lesson, figure},
    instruments::Instruments,
};

use super::{begin_again, button, clock_bar, log_place, verdict_line};
use crate::{
    base::Pace,
    legacy::{Action, Actions},
    panels::instruments,
    ui::{theme, typed},
};

const MOST_RUNS: usize = 12;

/// What the class has done in the lesson that is open.
#[derive(Resource, Default)]
pub(super) struct Class {
    typed: Option<String>,
    /// Knobs while one is being dragged, before the world is made again with them.
    turning: Option<Vec<Knob>>,
    /// The settings and the outcome of each finished run.
    runs: Vec<(String, Comparison)>,
    noted: bool,
    /// Starts the clock once the world has been made again.
    starting: bool,
}

fn settings(lesson: &Lesson) -> String {
    let value = |knob: &Knob| match knob.range {
        Some(_) => format!("{} {}", (knob.value * 1e3).round() / 1e3, knob.unit).trim_end().replace(" °", "°"),
        None => if knob.value == 0.0 { "off" } else { "on" }.into(),
    };
    lesson.knobs.iter().map(value).collect::<Vec<_>>().join(", ")
}

/// Notes each run as it ends.
pub(super) fn follow(world: &mut World) {
    let Some((lesson, comparison)) = goals::lesson(world).zip(goals::comparison(world)) else { return };
    let (summary, run) = (comparison.summary(lesson), (settings(lesson), comparison));
    let mut class = world.resource_mut::<Class>();
    if !std::mem::replace(&mut class.noted, comparison.finished) && comparison.finished {
        debug!("Lesson: {summary}");
        class.runs.retain(|earlier| earlier.0 != run.0);
        class.runs.insert(0, run);
        class.runs.truncate(MOST_RUNS);
    }
    if std::mem::take(&mut class.starting) {
        world.resource_mut::<Pace>().paused = false;
    }
}

fn reopen(world: &mut World, lesson: Lesson) -> bool {
    let mut origin = world.resource::<Origin>().clone();
    origin.scenario.lesson = Some(lesson);
    if edit_count(world) == 0 {
        return begin_again(world, Simulation::new(origin));
    }
    // Opening keeps whatever the class has added as the previous world.
    world.resource_mut::<Actions>().push(Action::Open(Box::new(origin)));
    true
}

pub(super) fn panel(ui: &mut Ui, world: &mut World) {
    let Some((mut lesson, comparison)) = goals::lesson(world).cloned().zip(goals::comparison(world)) else { return };
    let running = world.resource::<Tick>().0 > 0 && !comparison.finished;
    let mut class = std::mem::take(&mut *world.resource_mut::<Class>());

    if comparison.finished {
        compare(ui, &lesson, &comparison);
    } else {
        predict(ui, world, &mut lesson, &mut class);
    }

    theme::heading(ui, if comparison.finished { "Try again" } else { "2  Experiment" });
    if let Some(task) = &lesson.task {
        verdict_line(ui, &task.text, (comparison.task_done || comparison.finished).then_some(comparison.task_done));
    }
    let mut knobs = class.turning.take().unwrap_or_else(|| lesson.knobs.clone());
    let held = knobs.iter_mut().filter_map(|knob| turn(ui, knob).then_some(())).count() > 0;
    let turned = knobs != lesson.knobs;
    let (mut run, mut reset) = (false, false);
    ui.horizontal(|ui| {
        let ready = lesson.prediction.is_some();
        let label = if running || comparison.finished { "Run again" } else { "Run" };
        run = ui.add_enabled_ui(ready, |ui| button(ui, icon::PLAY, label, ready && !running)).inner;
        reset = (running || comparison.finished) && button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Predict again", false);
        if !ready && !running && !comparison.finished {
            ui.weak("Make a prediction first.");
        }
    });
    if running {
        clock_bar(ui, world, lesson.seconds);
    }
    plot(ui, world.resource(), &lesson);
    earlier_runs(ui, &lesson, &class.runs);
    if !lesson.note.is_empty() {
        egui::CollapsingHeader::new("Teacher's note")
            .show(ui, |ui| ui.label(goals::paragraphs(&lesson.note).join("\n\n")));
    }
    if world.resource::<Tick>().0 > 0 && button(ui, icon::DOWNLOAD_SIMPLE, "Export readings", false) {
        instruments::export_csv(world);
    }

    if turned && held && !run {
        class.turning = Some(knobs);
    } else if turned || reset || (run && world.resource::<Tick>().0 > 0) {
        lesson.knobs = knobs;
        debug!("Knobs: {}", settings(&lesson));
        class.starting = reopen(world, lesson) && run;
    } else {
        class.starting |= run;
    }
    world.insert_resource(class);
}

fn predict(ui: &mut Ui, world: &mut World, lesson: &mut Lesson, class: &mut Class) {
    theme::heading(ui, "1  Predict");
    ui.label(&lesson.question);
    let text = class.typed.get_or_insert_with(|| lesson.prediction.map(figure).unwrap_or_default());
    // A prediction that has been put to the test stays as it was.
    let open = world.resource::<Tick>().0 == 0;
    ui.horizontal(|ui| {
        let field =
            ui.add_enabled(open, egui::TextEdit::singleline(text).hint_text("Your prediction").desired_width(130.0));
        log_place(ui, "Prediction", &field);
        if field.gained_focus() {
            debug!("Predicting");
        }
        ui.label(&lesson.unit);
    });
    let prediction = read_prediction(text, &lesson.unit);
    if open && prediction.is_none() && !text.trim().is_empty() {
        let unit = if lesson.unit.is_empty() { "with no unit".into() } else { format!("in {}", lesson.unit) };
        ui.colored_label(theme::palette(ui).alert, format!("{} Not understood. Type a number, {unit}.", icon::WARNING));
    }
    if open && prediction != lesson.prediction {
        debug!("Predicted: {prediction:?}");
        lesson.prediction = prediction;
        goals::predict(world, prediction);
    }
}

/// In the lesson's unit, and no larger than a lesson's file may hold.
fn read_prediction(text: &str, unit: &str) -> Option<f64> {
    typed::number(text, unit).filter(|number| number.abs() <= 1e30)
}

/// Returns whether it is still being dragged or typed in.
fn turn(ui: &mut Ui, knob: &mut Knob) -> bool {
    let Some((low, high)) = knob.range else {
        let mut on = knob.value != 0.0;
        let switch = ui.checkbox(&mut on, &knob.label);
        log_place(ui, &knob.label, &switch);
        knob.value = if switch.changed() { on.into() } else { knob.value };
        return false;
    };
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(112.0, 24.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(112.0);
            ui.add(egui::Label::new(&knob.label).truncate());
        });
        ui.spacing_mut().slider_width = 96.0;
        let mut slid = knob.value;
        let slider = ui.add(egui::Slider::new(&mut slid, low..=high).show_value(false));
        log_place(ui, &knob.label, &slider);
        knob.value = if slider.changed() { slid } else { knob.value };
        let field = theme::number(ui, "", &mut knob.value, low..=high, &knob.unit);
        slider.is_pointer_button_down_on() || field.is_pointer_button_down_on() || field.has_focus()
    })
    .inner
}

fn compare(ui: &mut Ui, lesson: &Lesson, comparison: &Comparison) {
    theme::heading(ui, "3  Compare");
    ui.label(&lesson.question);
    let palette = theme::palette(ui);
    if comparison.measured.is_none() {
        ui.colored_label(palette.alert, "There was nothing to measure in this run. Turn a knob, and run it again.");
        return;
    }
    ui.columns(3, |columns| {
        let figures =
            [("Predicted", comparison.prediction), ("Measured", comparison.measured), ("Formula", comparison.formula)];
        for (ui, (name, value)) in columns.iter_mut().zip(figures) {
            egui::Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(8).inner_margin(5).show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    ui.weak(name);
                    let text = RichText::new(value.map_or("none".into(), |value| lesson.quantity(value))).size(17.0);
                    ui.label(if name == "Measured" { text.color(palette.accent) } else { text });
                });
            });
        }
    });
    if let Some(share) = comparison.difference() {
        let side = if share < 0.0 { "below" } else { "above" };
        verdict_line(
            ui,
            &format!("Measured {:.1}% {side} the formula", 100.0 * share.abs()),
            Some(comparison.agrees()),
        );
    }
    if !lesson.law.is_empty() {
        ui.label(RichText::new(&lesson.law).monospace().size(14.5));
    }
    if !lesson.explanation.is_empty() {
        ui.weak(goals::paragraphs(&lesson.explanation).join("\n\n"));
    }
}

fn plot(ui: &mut Ui, instruments: &Instruments, lesson: &Lesson) {
    let Some((channel, trace)) = lesson.plot.first().and_then(|reading| instruments.find(reading).ok()) else { return };
    if let [reading] = &lesson.plot[..] {
        let name = reading.split('.').next().unwrap_or_default().replace('_', " ");
        let what = if channel.label == "value" { name } else { format!("{name}, {}", channel.label) };
        ui.weak(format!("{what}: {}", instruments::with_unit(trace.now, channel.unit)));
    }
    instruments::history(ui, instruments, &lesson.plot, 105.0);
}

fn earlier_runs(ui: &mut Ui, lesson: &Lesson, runs: &[(String, Comparison)]) {
    if runs.len() < 2 {
        return;
    }
    egui::Grid::new("runs").striped(true).max_col_width(150.0).show(ui, |ui| {
        ["Settings", "Measured", "Formula"].into_iter().for_each(|title| _ = ui.weak(title));
        ui.end_row();
        for (settings, run) in runs {
            ui.label(settings);
            for value in [run.measured, run.measured.and(run.formula)] {
                ui.label(value.map_or("none".into(), |value| lesson.quantity(value)));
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
