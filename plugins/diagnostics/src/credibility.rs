//! What Loadpath claims about its numbers, and what it does not.

use std::sync::LazyLock;

use bevy::prelude::*;
use loadpath_core::input::parse_ron;
use serde_json::{Value, json};

use crate::Reporting;

/// The errors against laboratory measurements, with the solver model that gave them.
static FIGURES: LazyLock<Value> =
    LazyLock::new(|| parse_ron(include_str!("../../../assets/validation.ron")).expect("`verify` reads the figures"));

/// What a statement is about. The record lists statements in this order, whatever that of the plugins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Topic {
    World,
    Structures,
    Ground,
    Fluids,
    Materials,
    Processes,
    Planet,
    Design,
}

/// What one model takes for granted, and where it stops.
#[derive(Clone, Copy, Debug)]
pub struct ModelLimits {
    pub topic: Topic,
    /// Whole sentences.
    pub assumptions: &'static [&'static str],
    /// Whole sentences.
    pub limits: &'static [&'static str],
    /// The parts of the model that no experiment has tested, as nouns in lower case.
    pub untested: &'static [&'static str],
}

impl ModelLimits {
    /// Says nothing yet, for use as `..ModelLimits::about(topic)`.
    pub const fn about(topic: Topic) -> Self {
        Self { topic, assumptions: &[], limits: &[], untested: &[] }
    }
}

/// In order of topic, each with whether it holds for a world.
#[derive(Resource, Default)]
pub(crate) struct Limits(Vec<(ModelLimits, fn(&World) -> bool)>);

impl Limits {
    pub fn add(&mut self, limits: ModelLimits, applies: fn(&World) -> bool) {
        self.0.push((limits, applies));
        self.0.sort_by_key(|(limits, _)| limits.topic);
    }
}

fn listed(world: &World, list: fn(&ModelLimits) -> &'static [&'static str]) -> Vec<&'static str> {
    let applying = world.resource::<Limits>().0.iter().filter(|(_, applies)| applies(world));
    applying.flat_map(|(limits, _)| list(limits)).copied().collect()
}

/// As in "Lava, fatigue and fracture".
fn in_words(nouns: &[&str]) -> String {
    let list = match nouns {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => nouns.concat(),
    };
    let mut letters = list.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Limits>().report("credibility", statement);
}

fn statement(world: &World) -> Value {
    json!({
        "status": "educational",
        "certified": false,
        "statement": "Not certified, accredited or validated for design, and no substitute for a licensed engineer. \
                      Passing tests is not validation.",
        "permitted_uses": ["education", "qualitative experiments", "verification research", "planning benchmarks"],
        "prohibited_uses": [
            "real engineering decisions",
            "safety-critical analysis",
            "certification",
            "taking the material values as tested",
        ],
        "assumptions": listed(world, |limits| limits.assumptions),
        "model_limits": listed(world, |limits| limits.limits),
        "warnings": [
            "A number's digits are no measure of its accuracy.",
            "A structure or slope that stands here may fail in reality.",
            "Results that depend on time mean little once timing.time_accurate is false.",
        ],
        "open_gaps": [
            "There has been no independent review or audited quality system.",
            format!("{} have not been compared with experiment.", in_words(&listed(world, |limits| limits.untested))),
            "Nothing has been compared with measurements at the scale of a game's world.",
            "The comparisons with experiment have no uncertainty budget.",
        ],
        "evidence": {
            "code_verification": "checked against closed forms by `loadpath verify`",
            "comparison_with_experiment": "only the laboratory cases in compared_with_experiment, misses included",
            "validation_outside_those_cases": "not achieved",
            "validation_for_design": "not achieved",
            "material_calibration": "not achieved",
            "independent_review": "not achieved",
            "audited_quality_system": "not achieved",
            "certification": "not achieved",
        },
        "compared_with_experiment": *FIGURES,
    })
}
