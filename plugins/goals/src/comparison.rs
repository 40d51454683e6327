//! Following a lesson's run, and setting its measurement beside its formula.

use bevy::prelude::*;
use loadpath_core::Tick;
use loadpath_instruments::Readings;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Brief, GoalEdit, Knob, Lesson, formula::work_out, lesson::Taken};

/// A measurement agrees with its formula within this share. It is a teaching rule, wide enough for a coarse grid.
const TOLERANCE: f64 = 0.05;

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    task_done: bool,
    finished: bool,
    measured: Option<f64>,
}

/// Where a lesson stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub finished: bool,
    pub task_done: bool,
    pub prediction: Option<f64>,
    pub measured: Option<f64>,
    pub formula: Option<f64>,
}

pub(crate) fn observe<E: GoalEdit>(
    brief: Res<Brief<E>>,
    tick: Res<Tick>,
    readings: Readings,
    mut progress: ResMut<Progress>,
) {
    let Some(lesson) = brief.lesson.as_ref().filter(|_| !progress.finished) else { return };
    let now = Tick(tick.0 + 1);
    let ran_out = now >= Tick::at(lesson.seconds);
    let task_done = (ran_out || lesson.taken == Taken::AtTask)
        && lesson.task.as_ref().is_none_or(|task| readings.holds(&task.when, now));
    let finished = ran_out || task_done;
    let measured = (finished && (task_done || lesson.taken == Taken::AtEnd))
        .then(|| work_out(&lesson.measured, &lesson.settings(), Some(readings.instruments())).ok())
        .flatten()
        .filter(|value| value.is_finite());
    *progress = Progress { task_done, finished, measured };
}

impl Comparison {
    /// `None` unless the world is a lesson.
    pub fn of<E: GoalEdit>(world: &World) -> Option<Self> {
        Some(Self::new(world.resource::<Brief<E>>().lesson.as_ref()?, world.resource()))
    }

    pub(crate) fn new<E>(lesson: &Lesson<E>, &Progress { task_done, finished, measured }: &Progress) -> Self {
        let formula = work_out(&lesson.formula, &lesson.settings(), None).ok().filter(|value| value.is_finite());
        Self { finished, task_done, prediction: lesson.prediction, measured, formula }
    }

    /// The measurement's excess over the formula, as a share of it.
    pub fn difference(&self) -> Option<f64> {
        let (measured, formula) = self.measured.zip(self.formula)?;
        Some(if measured == formula { 0.0 } else { (measured - formula) / formula.abs() })
            .filter(|share| share.is_finite())
    }

    pub fn agrees(&self) -> bool {
        self.difference().is_some_and(|share| share.abs() <= TOLERANCE)
    }

    pub fn passes(&self) -> bool {
        self.task_done && self.agrees()
    }

    pub fn summary<E>(&self, lesson: &Lesson<E>) -> String {
        let figures = [("predicted", self.prediction), ("measured", self.measured), ("formula", self.formula)];
        let shown = figures.into_iter().filter(|(name, _)| self.finished || *name == "predicted");
        let figures = shown.filter_map(|(name, value)| Some(format!(", {name} {}", lesson.quantity(value?))));
        let state = match (self.finished, self.task_done) {
            (false, _) => "not finished",
            (true, false) => "task not done",
            (true, true) if self.agrees() => "passed",
            (true, true) => "no agreement",
        };
        let difference = self.difference().map(|share| format!(" ({:+.1}%)", 100.0 * share));
        [state.into()].into_iter().chain(figures).chain(difference).collect()
    }

    pub(crate) fn report<E>(&self, name: &str, lesson: &Lesson<E>) -> Value {
        let knob = |knob: &Knob| json!({ "name": knob.name, "value": knob.value });
        json!({
            "name": name,
            "kind": "lesson",
            "result": self.summary(lesson),
            "finished": self.finished,
            "passes": self.passes(),
            "task_done": self.task_done,
            "unit": lesson.unit,
            "prediction": self.prediction,
            "measured": self.measured,
            "formula": self.formula,
            "difference": self.difference(),
            "knobs": lesson.knobs.iter().map(knob).collect::<Value>(),
        })
    }
}
