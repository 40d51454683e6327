//! A challenge: a design is made at tick zero, and then put to the test.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_connections::Blueprint;
use loadpath_core::{
    Materials,
    edit::DesignRules,
    input::{Invalid, each, within},
};
use loadpath_terrain::Terrain;
use loadpath_uq::{Failure, Input, Model, Output, Start, Study};
use serde::{Deserialize, Serialize};

use crate::{Goal, GoalEdit, LONGEST_S, bill::Baseline};

/// Prices and budgets up to this still add up exactly.
const DEAREST: f64 = 1e12;

/// `E` is the list of all edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge<E> {
    #[serde(default)]
    pub hint: String,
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
    /// The inputs of the third star's study.
    pub uncertain: Vec<Input>,
    pub samples: usize,
    #[serde(default = "Vec::new")]
    pub solution: Vec<E>,
    /// A design that looks as if it would do, and does not.
    #[serde(default = "Vec::new")]
    pub mistake: Vec<E>,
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
        Study::check_samples("samples", self.samples)?;
        for corner in [self.site.0, self.site.1] {
            world.resource::<Terrain>().require_cell(corner).map_err(|error| error.at("site"))?;
        }
        each("keep", &self.keep, |goal| goal.when.check(world.resource()))?;
        each("reach", &self.reach, |goal| goal.when.check(world.resource()))?;
        each("solution", &self.solution, |edit| edit.check(world))?;
        each("mistake", &self.mistake, |edit| edit.check(world))?;
        if self.keep.is_empty() && self.reach.is_empty() {
            return Err(Invalid::new("it needs something to `keep` or to `reach`"));
        }
        self.study(name).check().map_err(|error| error.at("uncertain"))?;
        world.insert_resource(Baseline::of(world));
        Ok(())
    }

    /// `coming` is what the scenario builds during the test.
    pub(crate) fn design_rules(&self, world: &World, coming: &[Blueprint]) -> DesignRules {
        let outlines = coming.iter().flat_map(|blueprint| blueprint.outline(world).unwrap_or_default());
        DesignRules {
            site: Rect::from_corners(self.site.0, self.site.1),
            materials: self.prices.keys().cloned().collect(),
            earthworks: self.earth.is_some(),
            planting: self.planting.is_some(),
            last_given: world.resource::<Baseline>().last_given(),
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
