//! An edit that a lesson makes many times, a little differently each time.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::{
    TICK_S, Tick,
    edit::{EditCommands, Refusals},
    input::{Invalid, each, within},
    path,
};
use loadpath_instruments::{Condition, Readings};
use serde::{Deserialize, Serialize};

use crate::{Brief, GoalEdit, LONGEST_S, Lesson, formula::work_out};

const MOST_TIMES: u32 = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step<E> {
    times: u32,
    /// Seconds from one to the next. With none they are all part of the world's beginning.
    #[serde(default)]
    every: Option<f64>,
    edit: E,
    /// Paths of the edit, each with a formula of the knobs and of `n`, which counts from 0.
    #[serde(default)]
    sets: BTreeMap<String, String>,
    /// Likewise formulas, for how far to move what it builds along x, y and z.
    #[serde(default)]
    shift: Option<[String; 3]>,
    #[serde(default)]
    until: Option<Condition>,
}

impl<E: GoalEdit> Step<E> {
    fn nth(&self, lesson: &Lesson<E>, n: u64) -> Result<E, Invalid> {
        let failed = |error: serde_json::Error| Invalid::new(error.to_string());
        let mut edit = serde_json::to_value(&self.edit).map_err(failed)?;
        let values = [vec![("n", n as f64)], lesson.settings()].concat();
        for (place, formula) in &self.sets {
            path::set(&mut edit, place, work_out(formula, &values, None)?)?;
        }
        let mut edit: E = serde_json::from_value(edit).map_err(failed)?;
        if let Some(shift) = &self.shift {
            let blueprint =
                edit.blueprint_mut().ok_or_else(|| Invalid::new("only a Build has a `shift`").in_field("shift"))?;
            let [x, y, z] =
                shift.each_ref().map(|formula| work_out(formula, &values, None).map(|meters| meters as f32));
            *blueprint = std::mem::take(blueprint).moved(false, 0.0, Vec3::new(x?, y?, z?));
        }
        Ok(edit)
    }

    pub(crate) fn check(&self, world: &World, lesson: &Lesson<E>) -> Result<(), Invalid> {
        within("times", self.times, 0.0..=MOST_TIMES.into())?;
        self.every.map_or(Ok(()), |every| within("every", every, TICK_S..=LONGEST_S))?;
        self.until.as_ref().map_or(Ok(()), |until| until.check(world.resource()))?;
        self.edit.check(world)?;
        self.nth(lesson, 0)?.check(world)
    }
}

impl<E: GoalEdit> Lesson<E> {
    /// Takes the steps that are part of the world's beginning.
    pub fn set_up(&self, world: &mut World) -> Result<(), Invalid> {
        each("steps", &self.steps, |step| {
            within("times", step.times, 0.0..=MOST_TIMES.into())?;
            let times = if step.every.is_none() { step.times.into() } else { 0 };
            (0..times).try_for_each(|n| step.nth(self, n)?.apply(world).map(drop))
        })
        .map_err(|error| error.at("lesson"))
    }

    /// The edits of the steps that go by the clock alone, each with its tick.
    pub fn timed_steps(&self) -> Vec<(Tick, E)> {
        let by_the_clock = self.steps.iter().filter(|step| step.until.is_none());
        let repeats = by_the_clock.flat_map(|step| (0..step.times.into()).map(move |n| (step, n)));
        repeats
            .filter_map(|(step, n)| Some((Tick(Tick::at(step.every?).0 * (n + 1)), step.nth(self, n).ok()?)))
            .collect()
    }
}

pub(crate) fn take_due<E: GoalEdit>(brief: Res<Brief<E>>, now: Res<Tick>, readings: Readings, mut commands: Commands) {
    let Some(lesson) = &brief.lesson else { return };
    let due = |step: &Step<E>| {
        let period = Tick::at(step.every?).0;
        let n = now.0.checked_div(period)?.checked_sub(1)?;
        let over = n >= step.times.into() || step.until.as_ref().is_some_and(|until| readings.holds(until, *now));
        (now.0.is_multiple_of(period) && !over).then(|| step.nth(lesson, n))
    };
    for edit in lesson.steps.iter().filter_map(due) {
        match edit {
            Ok(edit) => commands.apply_edit(edit, note_refusal),
            // Queued as well, so that refusals keep the order of the steps.
            Err(error) => commands.queue(|world: &mut World| note_refusal(world, error)),
        }
    }
}

fn note_refusal(world: &mut World, error: Invalid) {
    let now = *world.resource::<Tick>();
    world.resource_mut::<Refusals>().add(now.seconds(), &error);
}
