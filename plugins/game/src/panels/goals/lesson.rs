//! Playing a lesson: taking the prediction, making the world again when a knob turns, and noting each run.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use loadpath_core::Tick;
use loadpath_sim::{
    Origin, Simulation,
    goals::{self, Knob, Results},
    instruments::Instruments,
    timeline::Timeline,
};

use super::{
    GoalStep, Posed, is_lesson,
    lesson_card::{Asked, Card, Class, settings},
};
use crate::{
    base::{Act, Outcome, Pace, ServeRequests},
    panels::{
        instruments::{ExportReadings, Labels},
        restart::begin_again,
    },
    session::OpenWorld,
    tools::{self, Toolbox},
    ui::{Cards, Layout},
};

/// The card lists no more than this many.
const MOST_RUNS: usize = 12;

#[derive(Message)]
struct Predict(Option<f64>);

/// Begins the lesson again from this origin, in a world that the class has added nothing to.
#[derive(Message)]
struct Reopen(Box<Origin>);

/// Starts the clock, after any new beginning of the lesson has stopped it.
#[derive(Message)]
struct Run;

pub(super) fn plugin(app: &mut App) {
    let systems = (begin_class.run_if(resource_changed::<Posed>), note_run, start_clock.run_if(on_message::<Run>));
    app.init_resource::<Class>()
        .add_message::<Run>()
        .add_request(Act::Edit, predict)
        .add_request(Act::Session, reopen)
        .add_systems(Update, systems.chain().in_set(GoalStep::Follow).run_if(is_lesson))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Goal).run_if(is_lesson));
}

fn begin_class(mut class: ResMut<Class>, mut toolbox: ResMut<Toolbox>) {
    *class = default();
    // A ball thrown by a stray click would spoil the lesson.
    toolbox.pick(tools::LOOK);
}

fn note_run(results: Results, mut class: ResMut<Class>) {
    let Some((lesson, comparison)) = results.lesson().zip(results.comparison()) else { return };
    if !std::mem::replace(&mut class.had_finished, comparison.finished) && comparison.finished {
        let settings = settings(lesson);
        class.runs.retain(|(earlier, _)| *earlier != settings);
        class.runs.insert(0, (settings, comparison));
        class.runs.truncate(MOST_RUNS);
    }
}

fn start_clock(mut pace: ResMut<Pace>) {
    pace.paused = false;
}

fn predict(world: &mut World, Predict(prediction): Predict) -> Outcome {
    goals::predict(world, prediction);
    Ok(None)
}

fn reopen(world: &mut World, Reopen(origin): Reopen) -> Outcome {
    begin_again(world, Simulation::new(*origin)).map(|()| None)
}

fn with_knobs(origin: &Origin, knobs: Vec<Knob>, predict_anew: bool) -> Origin {
    let mut origin = origin.clone();
    if let Some(lesson) = &mut origin.scenario.lesson {
        lesson.knobs = knobs;
        lesson.prediction = lesson.prediction.filter(|_| !predict_anew);
    }
    origin
}

fn draw(
    mut commands: Commands,
    mut layout: ResMut<Layout>,
    mut class: ResMut<Class>,
    (results, timeline, labels): (Results, Timeline, Labels),
    (origin, tick, instruments): (Res<Origin>, Res<Tick>, Res<Instruments>),
) {
    let Some((lesson, comparison)) = results.lesson().zip(results.comparison()) else { return };
    let card = Card { name: &origin.scenario.name, lesson, comparison, now: *tick, instruments: &instruments };
    let Asked { prediction, begin_with, predict_anew, run, export } = layout.side("goal", |ui| {
        labels.paint(ui);
        card.show(ui, &mut class)
    });
    if prediction != lesson.prediction {
        commands.write_message(Predict(prediction));
    }
    if let Some(origin) = begin_with.map(|knobs| with_knobs(&origin, knobs, predict_anew)) {
        if timeline.edit_count() == 0 {
            commands.write_message(Reopen(Box::new(origin)));
        } else {
            // Opening a world first saves whatever the class has added to this one.
            commands.write_message(OpenWorld::new(origin));
        }
    }
    if run {
        commands.write_message(Run);
    }
    if export {
        commands.trigger(ExportReadings);
    }
}
