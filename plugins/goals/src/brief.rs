//! The lesson or challenge that a world poses, and the rules that it holds a player to.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_connections::Blueprint;
use loadpath_core::{
    Id, Tick,
    edit::{DesignRules, EditLog, Rules},
    input::Invalid,
};
use loadpath_village::Village;
use serde_json::Value;

use crate::{
    Challenge, Comparison, GoalEdit, Lesson, Score,
    bill::Billing,
    comparison::Progress,
    score::{Attempt, Proof},
};

/// This plugin's section of a scenario. A save holds the scenario, so this is set again after a restore.
#[derive(Resource)]
pub struct Brief<E> {
    /// The scenario's name.
    pub name: String,
    pub lesson: Option<Lesson<E>>,
    pub challenge: Option<Challenge<E>>,
    /// The names of the instruments that came with the scenario.
    pub instruments: Vec<String>,
    /// What the scenario's timed edits build.
    pub coming: Vec<Blueprint>,
}

impl<E> Default for Brief<E> {
    fn default() -> Self {
        Self { name: default(), lesson: None, challenge: None, instruments: default(), coming: default() }
    }
}

impl<E: GoalEdit> Brief<E> {
    /// Checks it against a new world, once everything that it names is in place.
    pub fn install(self, world: &mut World) -> Result<(), Invalid> {
        match (&self.lesson, &self.challenge) {
            (Some(_), Some(_)) => {
                Err(Invalid::new("a scenario may have a `lesson` or a `challenge`, but not both").in_field("lesson"))
            }
            (Some(lesson), None) => lesson.check(world).map_err(|error| error.at("lesson")),
            (None, Some(challenge)) => challenge.install(world, &self.name).map_err(|error| error.at("challenge")),
            (None, None) => Ok(()),
        }?;
        world.insert_resource(self);
        Ok(())
    }
}

/// Refuses a player's edit that the world's lesson or challenge does not allow.
pub fn permit<E: GoalEdit>(world: &World, edit: &E) -> Result<(), Invalid> {
    let brief = world.resource::<Brief<E>>();
    if brief.lesson.is_none() && brief.challenge.is_none() {
        return Ok(());
    }
    let design = brief.challenge.as_ref().map(|challenge| challenge.design_rules(world, &brief.coming));
    edit.permit(world, &Rules { judged_by: brief.instruments.clone(), design })
}

/// As [`permit`], for an undo or a redo. It only brings back a design that was allowed, so all that matters is when.
pub fn permit_undo<E: GoalEdit>(world: &World, edit: &E) -> Result<(), Invalid> {
    let changes_design = world.resource::<Brief<E>>().challenge.is_some() && !edit.only_measures();
    permit(world, edit)
        .or_else(|refusal| if changes_design { DesignRules::before_the_test(world) } else { Err(refusal) })
}

/// How the world's lesson or challenge stands, for a system.
#[derive(SystemParam)]
pub struct Results<'w, 's, E: GoalEdit> {
    brief: Res<'w, Brief<E>>,
    progress: Res<'w, Progress>,
    attempt: Res<'w, Attempt>,
    proof: Res<'w, Proof<E>>,
    log: Res<'w, EditLog<E>>,
    now: Res<'w, Tick>,
    village: Res<'w, Village>,
    billing: Billing<'w, 's>,
}

impl<E: GoalEdit> Results<'_, '_, E> {
    pub fn lesson(&self) -> Option<&Lesson<E>> {
        self.brief.lesson.as_ref()
    }

    pub fn challenge(&self) -> Option<&Challenge<E>> {
        self.brief.challenge.as_ref()
    }

    pub fn comparison(&self) -> Option<Comparison> {
        Some(Comparison::new(self.lesson()?, &self.progress))
    }

    /// Whether a thing came with the challenge.
    pub fn is_given(&self, id: Id) -> bool {
        self.challenge().is_some() && id <= self.billing.last_given()
    }

    pub fn score(&self) -> Option<Score> {
        let (challenge, survived_of) = (self.challenge()?, self.proof.survived_of(&self.log));
        Some(Score::new(challenge, (&self.attempt, &self.village), *self.now, survived_of, || {
            self.billing.bill(challenge)
        }))
    }
}

pub(crate) fn report<E: GoalEdit>(world: &World) -> Value {
    let Brief::<E> { name, lesson, challenge, .. } = world.resource();
    let of_lesson = || Some(Comparison::of::<E>(world)?.report(name, lesson.as_ref()?));
    let of_challenge = || Some(Score::of::<E>(world)?.report(name, challenge.as_ref()?));
    of_lesson().or_else(of_challenge).unwrap_or_default()
}
