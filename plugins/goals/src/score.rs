//! Following a challenge's test, and awarding its stars.

use std::fmt;

use bevy::prelude::*;
use loadpath_connections::Breaks;
use loadpath_core::{Tick, edit::EditLog};
use loadpath_instruments::Readings;
use loadpath_uq::{Studies, Summary};
use loadpath_village::{Fate, Village};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Bill, Brief, Challenge, Goal, GoalEdit, bill::Billing};

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// As the test began.
    bill: Option<Bill>,
    reached: Vec<bool>,
    /// What was lost first, and when. The index counts through the goals of `keep`, and then the village's places.
    lost: Option<(usize, Tick)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    foul: Option<Foul>,
}

/// Why a test proves nothing, and earns no star.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foul {
    /// A frame that cannot be solved cannot break either.
    Unsolved,
    /// It is one of a study's other worlds.
    Perturbed,
}

impl fmt::Display for Foul {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Unsolved => "a structure could not be solved, so its strength went unchecked",
            Self::Perturbed => "its materials and loads were not the challenge's own",
        })
    }
}

/// The latest study, and the design that it was of.
#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct Proof<E> {
    design: Vec<E>,
    survived_of: Option<(usize, usize)>,
}

impl<E> Default for Proof<E> {
    fn default() -> Self {
        Self { design: Vec::new(), survived_of: None }
    }
}

impl<E: GoalEdit> Proof<E> {
    /// `None` once the design has changed.
    pub fn survived_of(&self, log: &EditLog<E>) -> Option<(usize, usize)> {
        self.survived_of.filter(|_| design(log).eq(&self.design))
    }
}

/// Where a challenge stands.
#[derive(Clone, Debug)]
pub struct Score {
    pub bill: Bill,
    /// Each goal, and whether it is met, once that is settled.
    pub goals: Vec<(String, Option<bool>)>,
    /// What became of each place in the village.
    pub fates: Vec<Fate>,
    pub lost_at_s: Option<f64>,
    /// Whether every goal was met, once that is settled.
    pub holds: Option<bool>,
    /// The samples that this design survived, and how many there were.
    pub survived_of: Option<(usize, usize)>,
    pub foul: Option<Foul>,
    pub stars: u8,
}

fn design<E: GoalEdit>(log: &EditLog<E>) -> impl Iterator<Item = &E> {
    log.past().map(|(_, edit)| edit).filter(|edit| !edit.only_measures())
}

/// Notes what the study of the present design found.
pub fn file_study<E: GoalEdit>(world: &mut World, summary: &Summary) {
    let lost = summary.failures.unwrap_or(summary.samples) + summary.refused + summary.non_finite;
    let survived_of = Some((summary.samples.saturating_sub(lost), summary.samples));
    world.insert_resource(Proof::<E> { design: design(world.resource()).cloned().collect(), survived_of });
    Studies::file(world, summary);
}

pub(crate) fn judge<E: GoalEdit>(
    brief: Res<Brief<E>>,
    tick: Res<Tick>,
    readings: Readings,
    billing: Billing,
    (breaks, village): (Res<Breaks>, Res<Village>),
    log: Res<EditLog<E>>,
    mut attempt: ResMut<Attempt>,
) {
    let Some(challenge) = &brief.challenge else { return };
    let now = Tick(tick.0 + 1);
    if attempt.lost.is_some() || now > Tick::at(challenge.seconds) {
        return;
    }
    let reached =
        |(index, goal): (usize, &Goal)| attempt.reached.get(index) == Some(&true) || readings.holds(&goal.when, now);
    attempt.reached = challenge.reach.iter().enumerate().map(reached).collect();
    let missed = challenge.keep.iter().position(|goal| !readings.holds(&goal.when, now));
    attempt.lost = missed.or(village.first_loss().map(|index| challenge.keep.len() + index)).map(|index| (index, now));
    attempt.bill.get_or_insert_with(|| billing.bill(challenge));
    let perturbed = log.past().any(|(_, edit)| edit.perturbs());
    attempt.foul = (breaks.unsolved_ticks > 0).then_some(Foul::Unsolved).or(perturbed.then_some(Foul::Perturbed));
}

impl Score {
    /// `None` unless the world is a challenge.
    pub fn of<E: GoalEdit>(world: &World) -> Option<Self> {
        let challenge = world.resource::<Brief<E>>().challenge.as_ref()?;
        let survived_of = world.resource::<Proof<E>>().survived_of(world.resource());
        Some(Self::new(challenge, (world.resource(), world.resource()), *world.resource(), survived_of, || {
            Bill::of(world, challenge)
        }))
    }

    /// `bill` is asked for only before the test, which fixes it.
    pub(crate) fn new<E>(
        challenge: &Challenge<E>,
        (attempt, village): (&Attempt, &Village),
        now: Tick,
        survived_of: Option<(usize, usize)>,
        bill: impl FnOnce() -> Bill,
    ) -> Self {
        let ran_out = attempt.lost.is_none() && now >= Tick::at(challenge.seconds);
        let kept = challenge.keep.iter().enumerate().map(|(index, goal)| {
            let lost = attempt.lost.is_some_and(|(lost, _)| lost == index);
            (goal.text.clone(), (lost || ran_out).then_some(!lost))
        });
        let reached = challenge.reach.iter().enumerate().map(|(index, goal)| {
            let reached = attempt.reached.get(index) == Some(&true);
            (goal.text.clone(), (reached || ran_out).then_some(reached))
        });
        let goals: Vec<_> = kept.chain(reached).collect();
        let end = Tick::at(challenge.seconds);
        let fates: Vec<Fate> = village.fates(end, now >= end).collect();
        let verdicts =
            goals.iter().map(|goal| goal.1).chain(fates.iter().filter(|fate| !fate.spare).map(|fate| fate.saved));
        let holds = (ran_out || attempt.lost.is_some()).then(|| verdicts.into_iter().all(|met| met == Some(true)));
        let (bill, foul) = (attempt.bill.clone().unwrap_or_else(bill), attempt.foul);
        let earned = [
            holds == Some(true) && foul.is_none() && bill.total() <= challenge.budget,
            bill.total() <= challenge.thrifty,
            survived_of.is_some_and(|(survived, samples)| survived == samples),
        ];
        let stars = earned.into_iter().take_while(|&earned| earned).count() as u8;
        Self {
            bill,
            goals,
            fates,
            lost_at_s: attempt.lost.map(|(_, tick)| tick.seconds()),
            holds,
            survived_of,
            foul,
            stars,
        }
    }

    /// The goal that was missed first, or else the place that was lost first.
    pub fn first_failure(&self) -> Option<&String> {
        let lost =
            self.fates.iter().filter(|fate| !fate.spare && fate.saved == Some(false)).min_by_key(|fate| fate.moment);
        self.goals.iter().find(|(_, met)| *met == Some(false)).map(|(text, _)| text).or(lost.map(|fate| &fate.text))
    }

    pub fn summary(&self) -> String {
        let cost = self.bill.total();
        let unmet = self.first_failure();
        let when = self.lost_at_s.map(|seconds| format!(" at {seconds:.1} s")).unwrap_or_default();
        match (self.holds, unmet, self.foul, self.stars) {
            (None, ..) => format!("not tested, cost {cost}"),
            (_, Some(text), ..) => format!("failed{when} ({text}), cost {cost}"),
            (.., Some(foul), _) => format!("void ({foul}), cost {cost}"),
            (.., 0) => format!("over budget, cost {cost}"),
            (.., stars) => format!("{stars} of 3 stars, cost {cost}"),
        }
    }

    pub(crate) fn report<E>(&self, name: &str, challenge: &Challenge<E>) -> Value {
        let mut report = json!({
            "name": name,
            "kind": "challenge",
            "result": self.summary(),
            "finished": self.holds.is_some(),
            "passes": self.stars > 0,
            "holds": self.holds == Some(true),
            "stars": self.stars,
            "cost": self.bill.total(),
            "budget": challenge.budget,
            "samples_survived": self.survived_of.map(|(survived, _)| survived),
        });
        if !self.fates.is_empty() {
            report["report"] = self.fates.iter().map(|fate| fate.text.as_str()).collect();
        }
        report
    }
}
