//! Lessons and challenges with the list of edits filled in, and what needs a whole world to do with them.

use bevy::prelude::*;
use loadpath_core::input::Invalid;
use loadpath_uq::{Study, Summary};

pub use loadpath_goals::{
    Advice, Bill, Comparison, Cue, Foul, Goal, Knob, OVERLAYS, OverlayName, Purchase, Score, WORKS, figure, paragraphs,
    worksheet,
};

use crate::{Edit, EditLog, Origin, Simulation};
pub use crate::{authoring::Draft, design::Design, level_draft::LevelDraft, scenario::goal_names as built_in_names};

pub type Lesson = loadpath_goals::Lesson<Edit>;
pub type Challenge = loadpath_goals::Challenge<Edit>;
/// How the world's lesson or challenge stands, for a system.
pub type Results<'w, 's> = loadpath_goals::Results<'w, 's, Edit>;

pub fn lesson(world: &World) -> Option<&Lesson> {
    world.resource::<Origin>().scenario.lesson.as_ref()
}

pub fn challenge(world: &World) -> Option<&Challenge> {
    world.resource::<Origin>().scenario.challenge.as_ref()
}

pub fn comparison(world: &World) -> Option<Comparison> {
    Comparison::of::<Edit>(world)
}

pub fn score(world: &World) -> Option<Score> {
    Score::of::<Edit>(world)
}

/// Refuses an edit that the world's lesson or challenge does not allow a player.
pub fn permit(world: &World, edit: &Edit) -> Result<(), Invalid> {
    loadpath_goals::permit(world, edit)
}

/// Notes what the student expects the world's lesson to measure. A save keeps it.
pub fn predict(world: &mut World, prediction: Option<f64>) {
    Origin::amend(world, |scenario| scenario.lesson.iter_mut().for_each(|lesson| lesson.prediction = prediction));
}

/// The study that the third star asks a world's design to survive.
pub fn study_of(world: &World) -> Option<Study> {
    Some(challenge(world)?.study(&world.resource::<Origin>().scenario.name))
}

/// Notes what the study of the present design found.
pub fn file_study(world: &mut World, summary: &Summary) {
    loadpath_goals::file_study::<Edit>(world, summary);
}

/// A world as it stood before its clock first ran.
pub fn design_again(world: &World) -> Result<Simulation, Invalid> {
    let mut again = Simulation::from_origin_of(world)?;
    world.resource::<EditLog>().before_start().try_for_each(|edit| again.impose(edit.clone()))?;
    Ok(again)
}
