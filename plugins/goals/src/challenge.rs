//! A challenge: a design is made at tick zero, and then put to the test.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_connections::Blueprint;
use loadpath_core::{
    Materials, Tick,
    edit::DesignRules,
    input::{self, Invalid, each, within},
};
use loadpath_terrain::Terrain;
use loadpath_uq::{Failure, Input, Model, Output, Start, Study};
use loadpath_village::Village;
use serde::{Deserialize, Serialize};

use crate::{Advice, Goal, GoalEdit, LONGEST_S, WORKS, bill::Baseline};

/// Prices and budgets up to this still add up exactly.
const DEAREST: f64 = 1e12;
/// Enough to catch a design with no margin.
const USUAL_SAMPLES: usize = 8;
/// Of `hints`, and of `coach`. The window goes through them in every frame.
const MOST_HINTS: f64 = 100.0;

/// `E` is the list of all edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge<E> {
    #[serde(default)]
    pub hint: String,
    /// Further hints, which the player asks for one at a time.
    #[serde(default)]
    pub hints: Vec<String>,
    /// A level of the campaign has one.
    #[serde(default)]
    pub chapter: Option<String>,
    /// What it teaches, in a sentence that is shown once it is won.
    #[serde(default)]
    pub idea: String,
    #[serde(default)]
    pub coach: Vec<Advice>,
    /// The name of the tool that is in hand when it opens.
    #[serde(default)]
    pub tool: Option<String>,
    /// Whether it opens in the flat view from the side.
    #[serde(default)]
    pub side_view: bool,
    /// Whether gates and pumps may be worked while the clock runs.
    #[serde(default)]
    pub live: bool,
    pub seconds: f64,
    /// Each must be so throughout the test.
    #[serde(default)]
    pub keep: Vec<Goal>,
    /// Each must come about before it ends.
    #[serde(default)]
    pub reach: Vec<Goal>,
    /// Two corners of the rectangle that may be built in.
    pub site: (Vec2, Vec2),
    pub budget: f64,
    /// The most that the second star may cost.
    pub thrifty: f64,
    /// The materials on sale, by the cubic meter.
    #[serde(default)]
    pub prices: BTreeMap<String, f64>,
    /// For a cubic meter dug or heaped. With no price it cannot be done.
    #[serde(default)]
    pub earth: Option<f64>,
    /// For a square meter given another soil.
    #[serde(default)]
    pub planting: Option<f64>,
    /// The [`WORKS`] on sale.
    #[serde(default)]
    pub works: BTreeMap<String, f64>,
    /// The inputs of the third star's study.
    pub uncertain: Vec<Input>,
    pub samples: usize,
    #[serde(default = "Vec::new")]
    pub solution: Vec<E>,
    /// A design that looks as if it would do, and does not.
    #[serde(default = "Vec::new")]
    pub mistake: Vec<E>,
    /// A design of another kind, which also wins.
    #[serde(default = "Vec::new")]
    pub alternative: Vec<E>,
    #[serde(default = "Acts::none")]
    pub acts: Acts<E>,
}

/// What is done while the clock runs with each of a live challenge's stored designs, as seconds and edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Acts<E> {
    #[serde(default = "Vec::new")]
    pub solution: Vec<(f64, E)>,
    #[serde(default = "Vec::new")]
    pub mistake: Vec<(f64, E)>,
    #[serde(default = "Vec::new")]
    pub alternative: Vec<(f64, E)>,
}

impl<E> Acts<E> {
    fn none() -> Self {
        Self { solution: Vec::new(), mistake: Vec::new(), alternative: Vec::new() }
    }
}

impl<E> Challenge<E> {
    /// One with no goals, nothing on sale and nothing uncertain.
    pub fn new(site: (Vec2, Vec2), seconds: f64, budget: f64) -> Self {
        let (hint, hints, chapter, idea, coach, tool, side_view, live) = default();
        let (keep, reach, prices, earth, planting, works, uncertain, solution, mistake, alternative) = default();
        let (thrifty, samples, acts) = (0.6 * budget, USUAL_SAMPLES, Acts::none());
        Self {
            hint,
            hints,
            chapter,
            idea,
            coach,
            tool,
            side_view,
            live,
            seconds,
            keep,
            reach,
            site,
            budget,
            thrifty,
            prices,
            earth,
            planting,
            works,
            uncertain,
            samples,
            solution,
            mistake,
            alternative,
            acts,
        }
    }

    /// From the gentlest to the one that gives the answer away.
    pub fn all_hints(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.hint).chain(&self.hints).filter(|hint| !hint.is_empty())
    }
}

impl<E: GoalEdit> Challenge<E> {
    pub(crate) fn install(&self, world: &mut World, name: &str) -> Result<(), Invalid> {
        within("seconds", self.seconds, 0.05..=LONGEST_S)?;
        within("budget", self.budget, 1.0..=DEAREST).and(within("thrifty", self.thrifty, 0.0..=self.budget))?;
        for (name, &price) in &self.prices {
            let found = world.resource::<Materials>().find(name);
            found
                .and(within(&format!("`{name}`"), price, 0.0..=DEAREST))
                .map_err(|error| error.about(name).at("prices"))?;
        }
        for (name, price) in [("earth", self.earth), ("planting", self.planting)] {
            price.map_or(Ok(()), |price| within(name, price, 0.0..=DEAREST))?;
        }
        for (name, &price) in &self.works {
            let is_known = WORKS.iter().any(|work| work.0 == name);
            let known = if is_known { Ok(()) } else { Err(input::unknown("work", name, WORKS.map(|work| work.0))) };
            known
                .and(within(&format!("`{name}`"), price, 0.0..=DEAREST))
                .map_err(|error| error.about(name).at("works"))?;
        }
        for (list, count) in [("hints", self.hints.len()), ("coach", self.coach.len())] {
            within("the number of hints", count as f64, 0.0..=MOST_HINTS).map_err(|error| error.in_field(list))?;
        }
        each("coach", &self.coach, |advice| {
            advice.drag.map_or(Ok(()), |(from, to)| input::point("drag", from).and(input::point("drag", to)))
        })?;
        Study::check_samples("samples", self.samples)?;
        for corner in [self.site.0, self.site.1] {
            world.resource::<Terrain>().require_cell(corner).map_err(|error| error.at("site"))?;
        }
        each("keep", &self.keep, |goal| goal.when.check(world.resource()))?;
        each("reach", &self.reach, |goal| goal.when.check(world.resource()))?;
        each("solution", &self.solution, |edit| edit.check(world))?;
        each("mistake", &self.mistake, |edit| edit.check(world))?;
        each("alternative", &self.alternative, |edit| edit.check(world))?;
        let Acts { solution, mistake, alternative } = &self.acts;
        for (name, acts) in [("solution", solution), ("mistake", mistake), ("alternative", alternative)] {
            let check = |(time, edit): &(f64, E)| within("the time", *time, 0.0..=self.seconds).and(edit.check(world));
            each(name, acts, check).map_err(|error| error.at("acts"))?;
        }
        let has_stakes = world.resource::<Village>().places().iter().any(|place| !place.spec.spare);
        if self.keep.is_empty() && self.reach.is_empty() && !has_stakes {
            return Err(Invalid::new("it needs something to `keep` or to `reach`, or a `village` to save"));
        }
        self.study(name).check().map_err(|error| error.at("uncertain"))?;
        world.insert_resource(Baseline::of(world));
        Ok(())
    }

    /// `coming` is what the scenario builds during the test.
    pub(crate) fn design_rules(&self, world: &World, coming: &[Blueprint]) -> DesignRules {
        let outlines = coming.iter().flat_map(|blueprint| blueprint.outline(world).unwrap_or_default());
        let baseline = world.resource::<Baseline>();
        DesignRules {
            site: Rect::from_corners(self.site.0, self.site.1),
            materials: self.prices.keys().cloned().collect(),
            earthworks: self.earth.is_some(),
            planting: self.planting.is_some(),
            last_given: baseline.last_given(),
            works: self.works.keys().cloned().collect(),
            given_waterworks: baseline.waterworks,
            given_drains: baseline.drains,
            live_until: if self.live { Tick::at(self.seconds) } else { Tick(0) },
            kept_clear: outlines.map(|(shape, pose)| (pose.at, 2.0 * shape.reach(pose.rotation))).collect(),
        }
    }

    /// The study that the third star asks a design to survive.
    pub fn study(&self, name: &str) -> Study {
        let model = Model::World {
            world: None,
            start: Start::Beginning,
            seconds: self.seconds,
            output: Output::Final("lesson.holds".into()),
        };
        Study::new(name, self.samples, model, self.uncertain.clone(), Some(Failure::Below(0.5)))
    }
}
