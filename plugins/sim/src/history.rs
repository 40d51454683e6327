//! Undo and redo. Each appends an inverse edit, so the log stays a true account.

use bevy::prelude::*;
use loadpath_connections::locate;
use loadpath_core::{Id, input::Invalid};

use crate::{Edit, edits::submit};

const STEP_LIMIT: usize = 200;
/// Something rebuilt within this distance of where it was is the same thing.
const SAME_PLACE_M: f32 = 0.02;

/// An edit that reverses another, and the things it will bring back under new ids.
#[derive(Clone)]
struct Reversal {
    edit: Edit,
    removed: Vec<(Id, (loadpath_connections::ElementKind, Vec3))>,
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
    let ids = if let Edit::Remove(ids) = &edit { loadpath_connections::taken_with(world, ids) } else { default() };
    let removed = ids.into_iter().filter_map(|id| Some((id, locate(world, id)?))).collect();
    Ok(submit(world, edit)?.map(|edit| Reversal { edit, removed }))
}

/// Applies a step's reversals, last first, and returns the step that reverses that.
fn reverse(world: &mut World, mut step: Vec<Reversal>) -> Result<Vec<Reversal>, Invalid> {
    let mut opposite = Vec::new();
    while let Some(Reversal { edit, removed }) = step.pop() {
        let Some(reversal) = reversibly(world, edit)? else { continue };
        if let Edit::Remove(built) = &reversal.edit {
            // Older steps still name the things that were just rebuilt.
            let places: Vec<_> = built.iter().filter_map(|&id| Some((id, locate(world, id)?))).collect();
            let successor = |id: Id| {
                let (_, (kind, at)) = removed.iter().find(|old| old.0 == id)?;
                places.iter().find(|(_, new)| new.0 == *kind && new.1.distance(*at) < SAME_PLACE_M).map(|new| new.0)
            };
            let History { done, undone } = world.resource_mut::<History>().into_inner();
            for other in done.iter_mut().chain(undone).flatten().chain(&mut step) {
                if let Edit::Remove(ids) = &mut other.edit {
                    ids.iter_mut().for_each(|id| *id = successor(*id).unwrap_or(*id));
                }
            }
        }
        opposite.push(reversal);
    }
    Ok(opposite)
}
