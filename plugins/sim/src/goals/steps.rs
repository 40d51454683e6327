//! An edit that a lesson makes many times, a little differently each time.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::{
    TICK_S, Tick,
    input::{Invalid, each, within},
    path,
};
use serde::{Deserialize, Serialize};

use super::{LONGEST_S, Lesson, lesson::work_out};
use crate::{Edit, edits::Refusals, instruments::Condition};

const MOST_TIMES: u32 = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    times: u32,
    /// Seconds from one to the next. With none they are all part of the world's beginning.
    #[serde(default)]
    every: Option<f64>,
    edit: Edit,
    /// Paths of the edit, each with a formula of the knobs and of `n`, which counts from 0.
    #[serde(default)]
    sets: BTreeMap<String, String>,
    /// Likewise formulas, for how far to move what it builds along x, y and z.
    #[serde(default)]
    shift: Option<[String; 3]>,
    #[serde(default)]
    until: Option<Condition>,
}

impl Step {
    fn nth(&self, lesson: &Lesson, n: u64) -> Result<Edit, Invalid> {
        let failed = |error: serde_json::Error| Invalid::new(error.to_string());
        let mut edit = serde_json::to_value(&self.edit).map_err(failed)?;
        let values = [vec![("n", n as f64)], lesson.settings()].concat();
        for (place, formula) in &self.sets {
            path::set(&mut edit, place, work_out(formula, &values, None)?)?;
        }
        match (serde_json::from_value(edit).map_err(failed)?, &self.shift) {
            (Edit::Build(blueprint), Some(shift)) => {
                let [x, y, z] =
                    shift.each_ref().map(|formula| work_out(formula, &values, None).map(|meters| meters as f32));
                Ok(Edit::Build(blueprint.moved(false, 0.0, Vec3::new(x?, y?, z?))))
            }
            (_, Some(_)) => Err(Invalid::new("only a Build has a `shift`")),
            (edit, None) => Ok(edit),
        }
    }

    pub(super) fn check(&self, world: &World, lesson: &Lesson) -> Result<(), Invalid> {
        within("times", self.times, 0.0..=MOST_TIMES.into())?;
        self.every.map_or(Ok(()), |every| within("every", every, TICK_S..=LONGEST_S))?;
        self.until.as_ref().map_or(Ok(()), |until| until.check(world.resource()))?;
        self.edit.check(world)?;
        self.nth(lesson, 0)?.check(world)
    }
}

impl Lesson {
    /// Takes the steps that are part of the world's beginning.
    pub(crate) fn set_up(&self, world: &mut World) -> Result<(), Invalid> {
        each("lesson: steps", &self.steps, |step| {
            within("times", step.times, 0.0..=MOST_TIMES.into())?;
            let times = if step.every.is_none() { step.times.into() } else { 0 };
            (0..times).try_for_each(|n| step.nth(self, n)?.apply(world).map(drop))
        })
    }
}

pub(super) fn take_due(world: &mut World) {
    let (Some(lesson), now) = (super::lesson(world), *world.resource::<Tick>()) else { return };
    let due = |step: &Step| {
        let period = Tick::at(step.every?).0;
        let n = now.0.checked_div(period)?.checked_sub(1)?;
        let over = n >= step.times.into() || step.until.as_ref().is_some_and(|until| until.holds(world, now));
        (now.0.is_multiple_of(period) && !over).then(|| step.nth(lesson, n))
    };
    for edit in lesson.steps.iter().filter_map(due).collect::<Vec<_>>() {
        if let Err(error) = edit.and_then(|edit| edit.apply(world)) {
            world.resource_mut::<Refusals>().0.push(format!("at {} s: {error}", now.seconds()));
        }
    }
}
