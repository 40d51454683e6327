//! Recognizing a thing that was removed and then built again under a new id, as undo does.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Solids};
use loadpath_core::Id;

use super::removal::taken_with;
use crate::Structure;

/// Something rebuilt within this distance of where it was is the same thing. It leaves room for a
/// blueprint's rounding to the millimeter.
const SAME_PLACE_M: f32 = 0.02;

/// What an id names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind {
    /// A part or a loose body's solid.
    Solid,
    Spring,
    Connection,
    Joint,
}

/// What kind of thing an id names, and where it is, leaving bending aside. Something built again in its place has the same.
pub fn locate(structure: &impl Structure, id: Id) -> Option<(ElementKind, Vec3)> {
    let structure = &AsBuilt(structure);
    let solid = || Some((ElementKind::Solid, structure.placed(id)?.1.at));
    let spring = || structure.spring(id)?.points(structure).map(|[from, to]| (ElementKind::Spring, from.midpoint(to)));
    let connection = || Some((ElementKind::Connection, structure.connection(id)?.pose(structure)?.at));
    solid().or_else(spring).or_else(connection).or_else(|| Some((ElementKind::Joint, structure.joint_at(id)?)))
}

/// The places that a removal leaves empty.
#[derive(Clone, Debug, Default)]
pub struct Vacancies(Vec<(Id, (ElementKind, Vec3))>);

impl Vacancies {
    /// Notes all that [`Remove`](crate::Remove) is about to take with these ids.
    pub fn before_removing(world: &World, ids: &[Id]) -> Self {
        Self(located(world, taken_with(world, ids)))
    }

    /// For each id that was removed, the one among `rebuilt` that has taken its place, if any has.
    pub fn successors(&self, world: &World, rebuilt: &[Id]) -> BTreeMap<Id, Id> {
        let candidates = located(world, rebuilt.iter().copied());
        let succeeded = |&(old, (kind, at)): &(Id, (ElementKind, Vec3))| {
            let same = candidates.iter().find(|(_, new)| new.0 == kind && new.1.distance(at) < SAME_PLACE_M);
            same.map(|&(new, _)| (old, new))
        };
        self.0.iter().filter_map(succeeded).collect()
    }
}

fn located(world: &World, ids: impl IntoIterator<Item = Id>) -> Vec<(Id, (ElementKind, Vec3))> {
    ids.into_iter().filter_map(|id| Some((id, locate(world, id)?))).collect()
}
