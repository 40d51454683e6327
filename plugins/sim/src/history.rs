//! Undo and redo. Each appends an inverse edit, so the log stays a true account.

use bevy::prelude::*;
use loadpath_connections::Vacancies;
use loadpath_core::input::Invalid;

use crate::{Edit, edit_log::enter};

/// Older steps are forgotten, which bounds the memory that brush strokes hold.
const STEP_LIMIT: usize = 200;

/// An edit that reverses another, and the things it will bring back under new ids.
#[derive(Clone)]
struct Reversal {
    edit: Edit,
    vacancies: Vacancies,
}

/// All that one undo takes back, such as the dabs of a brush stroke.
type Step = Vec<Reversal>;

/// A player's steps. Not saved.
#[derive(Resource, Clone, Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Submits an edit as a new step, or as more of the last one, such as a brush stroke.
    pub fn perform(world: &mut World, edit: Edit, same_step: bool) -> Result<(), Invalid> {
        loadpath_goals::permit(world, &edit)?;
        let mut steps = edit.in_steps(world)?.into_iter().enumerate();
        steps.try_for_each(|(index, edit)| Self::record(world, edit, same_step || index > 0))
    }

    fn record(world: &mut World, edit: Edit, same_step: bool) -> Result<(), Invalid> {
        let Some(reversal) = reversibly(world, edit)? else { return Ok(()) };
        let Self { done, undone } = world.resource_mut::<Self>().into_inner();
        undone.clear();
        match done.last_mut() {
            Some(step) if same_step => step.push(reversal),
            _ => done.push(vec![reversal]),
        }
        done.drain(..done.len().saturating_sub(STEP_LIMIT));
        Ok(())
    }

    /// What is refused stays to be undone, so it can be tried again.
    pub fn undo(world: &mut World) -> Result<(), Invalid> {
        take_back(world, "undo", |history| (&mut history.done, &mut history.undone))
    }

    /// What is refused stays to be redone.
    pub fn redo(world: &mut World) -> Result<(), Invalid> {
        take_back(world, "redo", |history| (&mut history.undone, &mut history.done))
    }
}

/// Reverses the last step of the first stack, and puts the step that reverses that on the second.
fn take_back(
    world: &mut World,
    verb: &str,
    stacks: fn(&mut History) -> (&mut Vec<Step>, &mut Vec<Step>),
) -> Result<(), Invalid> {
    let step = stacks(&mut world.resource_mut()).0.pop();
    let mut step = step.ok_or_else(|| Invalid::new(format!("there is nothing to {verb}")))?;
    let mut opposite = Step::new();
    let outcome = reverse(world, &mut step, &mut opposite);
    let (from, to) = stacks(world.resource_mut::<History>().into_inner());
    from.extend((!step.is_empty()).then_some(step));
    to.extend((outcome.is_ok() || !opposite.is_empty()).then_some(opposite));
    outcome
}

fn reversibly(world: &mut World, edit: Edit) -> Result<Option<Reversal>, Invalid> {
    let vacancies = if let Edit::Remove(ids) = &edit { Vacancies::before_removing(world, ids) } else { default() };
    Ok(enter(world, edit)?.map(|edit| Reversal { edit, vacancies }))
}

/// Applies a step's reversals, last first, moving each to `opposite` as the one that reverses it.
fn reverse(world: &mut World, step: &mut Step, opposite: &mut Step) -> Result<(), Invalid> {
    while let Some(next) = step.last() {
        loadpath_goals::permit_undo(world, &next.edit)?;
        let reversal = reversibly(world, next.edit.clone())?;
        let Some((Reversal { vacancies, .. }, reversal)) = step.pop().zip(reversal) else { continue };
        if let Edit::Remove(built) = &reversal.edit {
            // Older steps still name the things that were just rebuilt.
            let successors = vacancies.successors(world, built);
            let History { done, undone } = world.resource_mut::<History>().into_inner();
            for other in done.iter_mut().chain(undone).flatten().chain(&mut *step) {
                if let Edit::Remove(ids) = &mut other.edit {
                    ids.iter_mut().for_each(|id| *id = *successors.get(id).unwrap_or(id));
                }
            }
        }
        opposite.push(reversal);
    }
    Ok(())
}
