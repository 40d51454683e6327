//! A lesson: knobs to turn, a task, and a measurement beside a formula.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::input::{self, Invalid, each, within};
use loadpath_instruments::Instruments;
use serde::{Deserialize, Serialize};

use crate::{
    Goal, GoalEdit, LONGEST_S, OverlayName,
    formula::{figure, work_out},
    steps::Step,
};

/// `E` is the list of all edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson<E> {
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
    #[serde(default = "Vec::new")]
    pub(crate) steps: Vec<Step<E>>,
    pub seconds: f64,
    /// A formula of readings and knobs.
    pub measured: String,
    #[serde(default)]
    pub(crate) taken: Taken,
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
    /// As the file spells it. [`overlay_name`](Self::overlay_name) gives it as a type.
    #[serde(default)]
    pub overlay: Option<String>,
    /// For the teacher.
    #[serde(default)]
    pub note: String,
    /// For the worksheet.
    #[serde(default)]
    pub exercises: Vec<Exercise>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub ask: String,
    pub answer: String,
}

/// When the task is judged and the measurement taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Taken {
    #[default]
    AtEnd,
    /// At the end, and only if the task was done.
    AfterTask,
    /// The moment the task is done, which ends the run.
    AtTask,
}

impl<E> Lesson<E> {
    /// A lesson with no knobs and no task, which sets a measurement beside a formula.
    pub fn new(question: String, seconds: f64, measured: String, formula: String) -> Self {
        Self {
            question,
            unit: default(),
            prediction: None,
            task: None,
            knobs: default(),
            sets: default(),
            steps: default(),
            seconds,
            measured,
            taken: default(),
            formula,
            law: default(),
            explanation: default(),
            plot: default(),
            overlay: None,
            note: default(),
            exercises: default(),
            solution: default(),
        }
    }

    pub fn overlay_name(&self) -> Option<OverlayName> {
        self.overlay.as_deref()?.parse().ok()
    }

    /// Each path of the scenario that the knobs set, with its value.
    pub fn scenario_values(&self) -> Result<Vec<(&str, f64)>, Invalid> {
        self.check_knobs()?;
        let values = self.sets.iter().map(|(path, formula)| {
            let value = work_out(formula, &self.settings(), None)
                .map_err(|error| error.at(format_args!("`{path}`")).about(path));
            Ok((path.as_str(), value?))
        });
        values.collect::<Result<_, Invalid>>().map_err(|error| error.at("sets").at("lesson"))
    }

    fn check_knobs(&self) -> Result<(), Invalid> {
        for (index, Knob { name, value, range, .. }) in self.knobs.iter().enumerate() {
            if self.knobs[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(Invalid::new(format!("two knobs are called `{name}`"))
                    .in_entry(name)
                    .in_field("knobs")
                    .at("lesson"));
            }
            let in_knob = |field| move |error: Invalid| error.in_field(field).in_entry(name).in_field("knobs");
            let (low, high) = range.unwrap_or((0.0, 1.0));
            within(&format!("the low end of `{name}`"), low, -1e30..=high.min(1e30)).map_err(in_knob("range"))?;
            within(&format!("the high end of `{name}`"), high, low..=1e30).map_err(in_knob("range"))?;
            within(&format!("the knob `{name}`"), *value, low..=high).map_err(in_knob("value"))?;
        }
        Ok(())
    }

    pub(crate) fn settings(&self) -> Vec<(&str, f64)> {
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
}

impl<E: GoalEdit> Lesson<E> {
    pub(crate) fn check(&self, world: &World) -> Result<(), Invalid> {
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
                solved
                    .turn(name, value)
                    .and(within(&format!("`{name}`"), value, -1e30..=1e30))
                    .map_err(|error| error.about(name))
            })
            .map_err(|error| error.at("solution"))?;
        self.overlay.as_deref().map(str::parse::<OverlayName>).transpose()?;
        match &self.task {
            Some(task) => task.when.check(instruments).map_err(|error| error.at("task")),
            None if self.taken != Taken::AtEnd => {
                Err(Invalid::new(format!("`taken: {:?}` needs a `task`", self.taken)).in_field("taken"))
            }
            None => Ok(()),
        }
    }
}
