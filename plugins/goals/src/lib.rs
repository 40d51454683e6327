//! Lessons and challenges. Each is a scenario with a `lesson` or a `challenge` section, so it opens,
//! saves and replays like any other world. `docs/teaching.md` describes the fields.
//!
//! Both hold edits of any kind, and the list of all edits is made in a crate that uses this one. So the
//! types here take that list as a parameter, and `loadpath_sim::goals` has them with it filled in.
//!
//! ```no_run
//! use loadpath_goals::{GoalEdit, Results};
//!
//! fn announce<E: GoalEdit>(results: Results<E>) {
//!     if let Some(score) = results.score() {
//!         println!("{}", score.summary());
//!     }
//! }
//! ```

mod bill;
mod brief;
mod challenge;
mod coaching;
mod comparison;
mod earthworks;
mod formula;
mod lesson;
mod overlay;
mod score;
mod steps;
mod works;
mod worksheet;

use std::marker::PhantomData;

use bevy::prelude::*;
use loadpath_connections::Blueprint;
use loadpath_core::{
    Keep, SavedState, WorldEdit,
    phases::{EditStage, ScoringStage},
};
use loadpath_diagnostics::Reporting;
use loadpath_instruments::Condition;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use bill::{Bill, Purchase};
pub use brief::{Brief, Results, permit, permit_undo};
pub use challenge::{Acts, Challenge};
pub use coaching::{Advice, Cue};
pub use comparison::Comparison;
pub use formula::figure;
pub use lesson::{Exercise, Knob, Lesson};
pub use overlay::{OVERLAYS, OverlayName};
pub use score::{Foul, Score, file_study};
pub use works::WORKS;
pub use worksheet::worksheet;

/// The longest that a lesson or a test may run, so that checking one always ends.
const LONGEST_S: f64 = 3600.0;

/// What lessons and challenges need to know about the list of all edits.
pub trait GoalEdit: WorldEdit + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Whether it only works an instrument, and so is no part of a design.
    fn only_measures(&self) -> bool;

    /// Whether it changes the materials or the loads, as a sample of a study does.
    fn perturbs(&self) -> bool;

    /// What it builds, for a lesson's step to move.
    fn blueprint_mut(&mut self) -> Option<&mut Blueprint>;
}

/// Something to bring about or to keep so, in words and as a reading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: String,
    pub when: Condition,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GoalSystems {
    /// Makes the edits of a lesson's steps.
    Steps,
    /// Judges tasks and goals by this tick's readings.
    Judge,
}

/// Runs and judges the world's [`Brief`].
pub struct GoalsPlugin<E>(PhantomData<fn() -> E>);

impl<E> Default for GoalsPlugin<E> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<E: GoalEdit> Plugin for GoalsPlugin<E> {
    fn build(&self, app: &mut App) {
        app.init_resource::<Brief<E>>()
            .save_resource::<comparison::Progress>("lesson", Keep::Simulated)
            .save_resource::<score::Attempt>("challenge", Keep::Simulated)
            .save_resource::<score::Proof<E>>("challenge_study", Keep::Always)
            .save_resource::<bill::Baseline>("challenge_baseline", Keep::Always)
            .configure_sets(
                FixedUpdate,
                (GoalSystems::Steps.in_set(EditStage::Scripted), GoalSystems::Judge.in_set(ScoringStage::Judge)),
            )
            .add_systems(
                FixedUpdate,
                (
                    steps::take_due::<E>.in_set(GoalSystems::Steps),
                    (comparison::observe::<E>, score::judge::<E>).in_set(GoalSystems::Judge),
                ),
            )
            .report("lesson", brief::report::<E>);
    }
}

/// Splits text at its blank lines, and joins the lines between them.
pub fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(|lines| lines.join(" ")).collect()
}
