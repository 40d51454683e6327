//! A lesson: knobs to turn, a task, and a measurement beside a formula.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::{
    Tick,
    input::{self, Invalid, each, within},
};
use loadpath_mechanics::GRAVITY_M_S2;
use loadpath_uq::Formula;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Goal, LONGEST_S, steps::Step};
use crate::{Origin, Scenario, instruments::Instruments, studies};

/// A measurement agrees with its formula within this share.
const TOLERANCE: f64 = 0.05;
/// The names of the window's overlays, which a test holds this list to.
pub const OVERLAYS: [&str; 9] =
    ["none", "safety", "moisture", "contours", "utilization", "axial", "deflection", "fatigue", "hazard"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Asks for the prediction.
    pub question: String,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub prediction: Option<f64>,
    #[serde(default)]
    pub task: Option<Goal>,
    #[serde(default)]
    pub knobs: Vec<Knob>,
    /// Paths of the scenario, each with a formula of the knobs.
    #[serde(default)]
    pub sets: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) steps: Vec<Step>,
    pub seconds: f64,
    /// A formula of readings and knobs.
    pub measured: String,
    #[serde(default)]
    pub(super) taken: Taken,
    /// A formula of the knobs alone.
    pub formula: String,
    /// The formula as a textbook writes it.
    #[serde(default)]
    pub law: String,
    #[serde(default)]
    pub explanation: String,
    /// The readings to plot.
    #[serde(default)]
    pub plot: Vec<String>,
    #[serde(default)]
    pub overlay: Option<String>,
    /// For the teacher.
    #[serde(default)]
    pub note: String,
    /// Knob settings that do the task.
    #[serde(default)]
    pub solution: BTreeMap<String, f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Knob {
    pub name: String,
    pub label: String,
    pub value: f64,
    /// A knob with none is a switch: 0 or 1.
    #[serde(default)]
    pub range: Option<(f64, f64)>,
    #[serde(default)]
    pub unit: String,
}

/// When the task is judged and the measurement taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Taken {
    #[default]
    AtEnd,
    /// At the end, and only if the task was done.
    AfterTask,
    /// The moment the task is done, which ends the run.
    AtTask,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Progress {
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

/// Three significant digits, or a whole number.
pub fn figure(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "none".into(),
        0.0 => "0".into(),
        size if !(1e-3..1e7).contains(&size) => format!("{value:.2e}"),
        size => format!("{value:.*}", (2.0 - size.log10().floor()).max(0.0) as usize),
    }
}

/// Works a formula out. `g` is gravity, and any name that is not among `values` is a reading.
pub(super) fn work_out(text: &str, values: &[(&str, f64)], instruments: Option<&Instruments>) -> Result<f64, Invalid> {
    let mut known = values.to_vec();
    for word in text.split(|c: char| !(c.is_alphanumeric() || "_.".contains(c))) {
        let reading = instruments.map(|instruments| instruments.reading(word));
        match reading {
            _ if known.iter().any(|(name, _)| *name == word) => {}
            Some(Ok(value)) => known.push((word, value)),
            Some(Err(error)) if word.contains('.') && word.starts_with(char::is_alphabetic) => return Err(error),
            _ => known.extend((word == "g").then_some((word, GRAVITY_M_S2))),
        }
    }
    within("the number of names in a formula", known.len() as f64, 0.0..=64.0)?;
    let (names, values): (Vec<&str>, Vec<f64>) = known.into_iter().unzip();
    Ok(Formula::parse(text, &names)?.eval(&values))
}

impl Lesson {
    pub(super) fn settings(&self) -> Vec<(&str, f64)> {
        self.knobs.iter().map(|knob| (knob.name.as_str(), knob.value)).collect()
    }

    pub fn turn(&mut self, name: &str, value: f64) -> Result<(), Invalid> {
        let names = self.knobs.iter().map(|knob| knob.name.as_str());
        let index = names.clone().position(|known| known == name).ok_or_else(|| input::unknown("knob", name, names))?;
        self.knobs[index].value = value;
        Ok(())
    }

    /// A value with the lesson's unit.
    pub fn quantity(&self, value: f64) -> String {
        let space = if ["", "°", "%"].contains(&self.unit.as_str()) { "" } else { " " };
        format!("{}{space}{}", figure(value), self.unit)
    }

    pub(super) fn check(&self, world: &World) -> Result<(), Invalid> {
        let instruments = world.resource::<Instruments>();
        within("seconds", self.seconds, 0.05..=LONGEST_S)?;
        self.prediction.map_or(Ok(()), |prediction| within("prediction", prediction, -1e30..=1e30))?;
        work_out(&self.measured, &self.settings(), Some(instruments)).map_err(|error| error.at("measured"))?;
        work_out(&self.formula, &self.settings(), None).map_err(|error| error.at("formula"))?;
        each("plot", &self.plot, |reading| instruments.find(reading).map(drop))?;
        each("steps", &self.steps, |step| step.check(world, self))?;
        let mut solved = self.clone();
        self.solution
            .iter()
            .try_for_each(|(name, &value)| {
                solved.turn(name, value).and(within(&format!("`{name}`"), value, -1e30..=1e30))
            })
            .map_err(|error| error.at("solution"))?;
        if let Some(name) = self.overlay.as_deref().filter(|name| !OVERLAYS.contains(name)) {
            return Err(input::unknown("overlay", name, OVERLAYS));
        }
        match &self.task {
            Some(task) => task.when.check(instruments).map_err(|error| error.at("task")),
            None if self.taken != Taken::AtEnd => {
                Err(Invalid::new(format!("`taken: {:?}` needs a `task`", self.taken)))
            }
            None => Ok(()),
        }
    }
}

impl Scenario {
    /// With whatever its lesson's knobs set. Doing it again changes nothing.
    pub(crate) fn tuned(self) -> Result<Self, Invalid> {
        let Some(lesson) = &self.lesson else { return Ok(self) };
        for (index, Knob { name, value, range, .. }) in lesson.knobs.iter().enumerate() {
            if lesson.knobs[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(Invalid::new(format!("lesson: two knobs are called `{name}`")));
            }
            let (low, high) = range.unwrap_or((0.0, 1.0));
            within(&format!("the low end of `{name}`"), low, -1e30..=high.min(1e30))?;
            within(&format!("the high end of `{name}`"), high, low..=1e30)?;
            within(&format!("the knob `{name}`"), *value, low..=high)?;
        }
        let values = lesson.sets.iter().map(|(path, formula)| {
            let value = work_out(formula, &lesson.settings(), None).map_err(|error| error.at(format_args!("`{path}`")));
            Ok((path.as_str(), value?))
        });
        match values.collect::<Result<Vec<_>, Invalid>>() {
            // Varying would lose a number that is not finite, so that is left for its own check to name.
            Ok(values) if values.is_empty() || !studies::is_finite(&self) => Ok(self.clone()),
            values => values.and_then(|values| studies::vary(&self, &values)).map_err(|error| error.at("lesson: sets")),
        }
    }
}

pub(super) fn observe(world: &mut World) {
    let Some(lesson) = super::lesson(world).filter(|_| !world.resource::<Progress>().finished) else { return };
    let now = Tick(world.resource::<Tick>().0 + 1);
    let ran_out = now >= Tick::at(lesson.seconds);
    let task_done = (ran_out || lesson.taken == Taken::AtTask)
        && lesson.task.as_ref().is_none_or(|task| task.when.holds(world, now));
    let finished = ran_out || task_done;
    let measured = (finished && (task_done || lesson.taken == Taken::AtEnd))
        .then(|| work_out(&lesson.measured, &lesson.settings(), Some(world.resource())).ok())
        .flatten()
        .filter(|value| value.is_finite());
    *world.resource_mut::<Progress>() = Progress { task_done, finished, measured };
}

impl Comparison {
    pub fn of(world: &World) -> Option<Self> {
        let (lesson, &Progress { task_done, finished, measured }) = (super::lesson(world)?, world.resource());
        let formula = work_out(&lesson.formula, &lesson.settings(), None).ok().filter(|value| value.is_finite());
        Some(Self { finished, task_done, prediction: lesson.prediction, measured, formula })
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

    pub fn summary(&self, lesson: &Lesson) -> String {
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

    pub(super) fn report(&self, world: &World) -> Value {
        let scenario = &world.resource::<Origin>().scenario;
        let Some(lesson) = &scenario.lesson else { return Value::Null };
        let knob = |knob: &Knob| json!({ "name": knob.name, "value": knob.value });
        json!({
            "name": scenario.name,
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
