//! A challenge: a design is made at tick zero, and then put to the test.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::{
    Materials, Tick,
    input::{Invalid, each, within},
};
use loadpath_terrain::Terrain;
use loadpath_uq::{Failure, Input, Model, Output, Start, Studies, Study, Summary};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Bill, Goal, LONGEST_S, rules::Baseline};
use crate::{
    Edit, Origin, Scenario, Simulation,
    edits::{self, EditLog},
};

const DEAREST: f64 = 1e12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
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
    #[serde(default)]
    pub solution: Vec<Edit>,
    /// A design that looks as if it would do, and does not.
    #[serde(default)]
    pub mistake: Vec<Edit>,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Attempt {
    /// As the test began.
    bill: Option<Bill>,
    reached: Vec<bool>,
    /// The first of `keep` that was lost, and when.
    lost: Option<(usize, Tick)>,
}

/// The latest study, and the design that it was of.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Proof {
    design: Vec<Edit>,
    survived_of: Option<(usize, usize)>,
}

/// Where a challenge stands.
#[derive(Clone, Debug)]
pub struct Score {
    pub bill: Bill,
    /// Each goal, and whether it is met, once that is settled.
    pub goals: Vec<(String, Option<bool>)>,
    pub lost_at_s: Option<f64>,
    /// Whether every goal was met, once that is settled.
    pub holds: Option<bool>,
    /// The samples that this design survived, and how many there were.
    pub survived_of: Option<(usize, usize)>,
    pub stars: u8,
}

impl Challenge {
    pub(super) fn install(&self, world: &mut World, scenario: &Scenario) -> Result<(), Invalid> {
        within("seconds", self.seconds, 0.05..=LONGEST_S)?;
        within("budget", self.budget, 1.0..=DEAREST).and(within("thrifty", self.thrifty, 0.0..=self.budget))?;
        for (name, &price) in &self.prices {
            let found = world.resource::<Materials>().find(name);
            found.and(within(&format!("`{name}`"), price, 0.0..=DEAREST)).map_err(|error| error.at("prices"))?;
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
        if scenario.edits.iter().any(|timed| Tick::at(timed.time) == Tick(0)) {
            return Err(Invalid::new("time 0 is for the player's design, so the scenario's `edits` must come later"));
        }
        let paths = crate::studies::check_paths(scenario, world.resource(), &self.uncertain);
        self.study(&scenario.name).check().and(paths).map_err(|error| error.at("uncertain"))?;
        world.insert_resource(Baseline::of(world));
        Ok(())
    }

    fn study(&self, name: &str) -> Study {
        let model = Model::World {
            world: None,
            start: Start::Beginning,
            seconds: self.seconds,
            output: Output::Final("lesson.holds".into()),
        };
        Study::new(name, self.samples, model, self.uncertain.clone(), Some(Failure::Below(0.5)))
    }
}

/// The study that the third star asks a world's design to survive.
pub fn study_of(world: &World) -> Option<Study> {
    Some(super::challenge(world)?.study(&world.resource::<Origin>().scenario.name))
}

fn first_edits(world: &World) -> impl Iterator<Item = &Edit> {
    let log = world.resource::<EditLog>();
    log.entries.iter().take(log.applied).take_while(|(tick, _)| tick.0 == 0).map(|(_, edit)| edit)
}

fn design(world: &World) -> impl Iterator<Item = &Edit> {
    first_edits(world).filter(|edit| !matches!(edit, Edit::Instrument(_)))
}

/// Notes what the study of the present design found.
pub fn file_study(world: &mut World, summary: &Summary) {
    let lost = summary.failures.unwrap_or(summary.samples) + summary.refused + summary.non_finite;
    let survived_of = Some((summary.samples.saturating_sub(lost), summary.samples));
    world.insert_resource(Proof { design: design(world).cloned().collect(), survived_of });
    Studies::file(world, summary);
}

/// A world as it stood before its clock first ran.
pub fn design_again(world: &World) -> Result<Simulation, Invalid> {
    let mut again = Simulation::from_origin_of(world)?;
    first_edits(world).try_for_each(|edit| edits::submit(again.world_mut(), edit.clone()).map(drop))?;
    Ok(again)
}

pub(super) fn judge(world: &mut World) {
    let Some(challenge) = super::challenge(world) else { return };
    let (now, attempt) = (Tick(world.resource::<Tick>().0 + 1), world.resource::<Attempt>());
    if attempt.lost.is_some() || now > Tick::at(challenge.seconds) {
        return;
    }
    let reached =
        |(index, goal): (usize, &Goal)| attempt.reached.get(index) == Some(&true) || goal.when.holds(world, now);
    let attempt = Attempt {
        bill: attempt.bill.clone().or_else(|| Some(Bill::of(world, challenge))),
        reached: challenge.reach.iter().enumerate().map(reached).collect(),
        lost: challenge.keep.iter().position(|goal| !goal.when.holds(world, now)).map(|index| (index, now)),
    };
    world.insert_resource(attempt);
}

impl Score {
    pub fn of(world: &World) -> Option<Self> {
        let (challenge, attempt, proof) =
            (super::challenge(world)?, world.resource::<Attempt>(), world.resource::<Proof>());
        let ran_out = attempt.lost.is_none() && *world.resource::<Tick>() >= Tick::at(challenge.seconds);
        let kept = challenge.keep.iter().enumerate().map(|(index, goal)| {
            let lost = attempt.lost.is_some_and(|(lost, _)| lost == index);
            (goal.text.clone(), (lost || ran_out).then_some(!lost))
        });
        let reached = challenge.reach.iter().enumerate().map(|(index, goal)| {
            let reached = attempt.reached.get(index) == Some(&true);
            (goal.text.clone(), (reached || ran_out).then_some(reached))
        });
        let goals: Vec<_> = kept.chain(reached).collect();
        let holds = (ran_out || attempt.lost.is_some()).then(|| goals.iter().all(|(_, met)| *met == Some(true)));
        let bill = attempt.bill.clone().unwrap_or_else(|| Bill::of(world, challenge));
        let survived_of = proof.survived_of.filter(|_| design(world).eq(&proof.design));
        let earned = [
            holds == Some(true) && bill.total() <= challenge.budget,
            bill.total() <= challenge.thrifty,
            survived_of.is_some_and(|(survived, samples)| survived == samples),
        ];
        let stars = earned.into_iter().take_while(|&earned| earned).count() as u8;
        Some(Self { bill, goals, lost_at_s: attempt.lost.map(|(_, tick)| tick.seconds()), holds, survived_of, stars })
    }

    pub fn summary(&self) -> String {
        let cost = self.bill.total();
        let unmet = self.goals.iter().find(|(_, met)| *met == Some(false)).map(|(text, _)| text);
        let when = self.lost_at_s.map(|seconds| format!(" at {seconds:.1} s")).unwrap_or_default();
        match (self.holds, unmet, self.stars) {
            (None, ..) => format!("not tested, cost {cost}"),
            (_, Some(text), _) => format!("failed{when} ({text}), cost {cost}"),
            (.., 0) => format!("over budget, cost {cost}"),
            (.., stars) => format!("{stars} of 3 stars, cost {cost}"),
        }
    }

    pub(super) fn report(&self, world: &World) -> Value {
        json!({
            "name": world.resource::<Origin>().scenario.name,
            "kind": "challenge",
            "result": self.summary(),
            "finished": self.holds.is_some(),
            "passes": self.stars > 0,
            "holds": self.holds == Some(true),
            "stars": self.stars,
            "cost": self.bill.total(),
            "budget": super::challenge(world).map(|challenge| challenge.budget),
            "samples_survived": self.survived_of.map(|(survived, _)| survived),
        })
    }
}
