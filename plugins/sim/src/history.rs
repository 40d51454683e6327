//! Undo and redo. Each appends an inverse edit, so the log stays a true account.

use bevy::prelude::*;
use loadpath_connections::Vacancies;
use loadpath_core::input::Invalid;

use crate::{Edit, edit_log::submit};

/// Older steps are forgotten, which bounds the memory that brush strokes hold.
const STEP_LIMIT: usize = 200;

/// An edit that reverses another, and the things it will bring back under new ids.
#[derive(Clone)]
struct Reversal {
    edit: Edit,
    vacancies: Vacancies,
}

/// A player's steps. Not saved.
#[derive(Resource, Clone, Default)]
pub struct History {
    done: Vec<Vec<Reversal>>,
    undone: Vec<Vec<Reversal>>,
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

    pub fn undo(world: &mut World) -> Result<(), Invalid> {
        let step = world.resource_mut::<Self>().done.pop().ok_or_else(|| Invalid::new("there is nothing to undo"))?;
        reverse(world, step).map(|step| world.resource_mut::<Self>().undone.push(step))
    }

    pub fn redo(world: &mut World) -> Result<(), Invalid> {
        let step = world.resource_mut::<Self>().undone.pop().ok_or_else(|| Invalid::new("there is nothing to redo"))?;
        reverse(world, step).map(|step| world.resource_mut::<Self>().done.push(step))
    }
}

fn reversibly(world: &mut World, edit: Edit) -> Result<Option<Reversal>, Invalid> {
    let vacancies = if let Edit::Remove(ids) = &edit { Vacancies::before_removing(world, ids) } else { default() };
    Ok(submit(world, edit)?.map(|edit| Reversal { edit, vacancies }))
}

/// Applies a step's reversals, last first, and returns the step that reverses that.
fn reverse(world: &mut World, mut step: Vec<Reversal>) -> Result<Vec<Reversal>, Invalid> {
    let mut opposite = Vec::new();
    while let Some(Reversal { edit, vacancies }) = step.pop() {
        let Some(reversal) = reversibly(world, edit)? else { continue };
        if let Edit::Remove(built) = &reversal.edit {
            // Older steps still name the things that were just rebuilt.
            let successors = vacancies.successors(world, built);
            let History { done, undone } = world.resource_mut::<History>().into_inner();
            for other in done.iter_mut().chain(undone).flatten().chain(&mut step) {
                if let Edit::Remove(ids) = &mut other.edit {
                    ids.iter_mut().for_each(|id| *id = *successors.get(id).unwrap_or(id));
                }
            }
        }
        opposite.push(reversal);
    }
    Ok(opposite)
}
