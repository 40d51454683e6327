//! Lessons and challenges. Each is a scenario with a `lesson` or a `challenge` section, so it opens,
//! saves and replays like any other world. `docs/teaching.md` describes the fields.

mod authoring;
mod challenge;
mod check;
mod lesson;
mod rules;
mod steps;

use bevy::prelude::*;
use include_dir::{Dir, File, include_dir};
use loadpath_core::{
    Keep, SavedState,
    input::Invalid,
    phases::{EditStage, ScoringStage},
};
use loadpath_diagnostics::Reporting;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use authoring::Draft;
pub use challenge::{Challenge, Score, design_again, file_study, study_of};
pub use check::{Check, Outcome, check, try_design};
pub use lesson::{Comparison, Knob, Lesson, OVERLAYS, figure};
pub(crate) use rules::permit;
pub use rules::{Bill, Purchase};

use crate::{Origin, Scenario, instruments::Condition};

static LESSONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/lessons");
static CHALLENGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/challenges");
const LONGEST_S: f64 = 3600.0;

/// Something to bring about or to keep so, in words and as a reading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: String,
    pub when: Condition,
}

/// Lessons, then challenges. The number that a file's name starts with sets the order, and is no part of its name.
pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, &'static File<'static>)> {
    let files = LESSONS.files().chain(CHALLENGES.files());
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?.split_once('-')?.1, file)))
}

pub fn built_in_names() -> Vec<&'static str> {
    built_in().map(|(name, _)| name).collect()
}

/// Splits text at its blank lines, and joins the lines between them.
pub fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(|lines| lines.join(" ")).collect()
}

pub fn lesson(world: &World) -> Option<&Lesson> {
    world.resource::<Origin>().scenario.lesson.as_ref()
}

pub fn challenge(world: &World) -> Option<&Challenge> {
    world.resource::<Origin>().scenario.challenge.as_ref()
}

/// Checks a new world's lesson or challenge, once everything it names is in place.
pub(crate) fn install(world: &mut World, scenario: &Scenario) -> Result<(), Invalid> {
    match (&scenario.lesson, &scenario.challenge) {
        (Some(_), Some(_)) => Err(Invalid::new("a scenario may have a `lesson` or a `challenge`, but not both")),
        (Some(lesson), None) => lesson.check(world).map_err(|error| error.at("lesson")),
        (None, Some(challenge)) => challenge.install(world, scenario).map_err(|error| error.at("challenge")),
        (None, None) => Ok(()),
    }
}

fn report(world: &World) -> Value {
    Comparison::of(world)
        .map(|comparison| comparison.report(world))
        .or_else(|| Score::of(world).map(|score| score.report(world)))
        .unwrap_or_default()
}

pub(crate) fn plugin(app: &mut App) {
    app.save_resource::<lesson::Progress>("lesson", Keep::Simulated)
        .save_resource::<challenge::Attempt>("challenge", Keep::Simulated)
        .save_resource::<challenge::Proof>("challenge_study", Keep::Always)
        .save_resource::<rules::Baseline>("challenge_baseline", Keep::Always)
        .add_systems(
            FixedUpdate,
            (
                steps::take_due.in_set(EditStage::Scripted),
                (lesson::observe, challenge::judge).chain().in_set(ScoringStage::Judge),
            ),
        )
        .report("lesson", report);
}
