//! How a system reaches simulated entities by [`Id`], and in order of id.
//!
//! ```
//! use bevy::prelude::*;
//! use loadpath_core::{Find, Lookup};
//!
//! #[derive(Component)]
//! struct Mass(f32);
//!
//! // It takes a system's `Lookup<Mass>`, or a report's whole `World`.
//! fn total(masses: &impl Find<Mass>) -> f32 {
//!     masses.in_order().iter().map(|(_, mass)| mass.0).sum()
//! }
//!
//! App::new().add_systems(FixedUpdate, |masses: Lookup<Mass>| println!("{} kg", total(&masses)));
//! ```

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    prelude::*,
};

use crate::{ById, Id, ids::Index};

/// Read access to every `T`. A function that takes this serves systems, edits and reports alike.
pub trait Find<T> {
    fn find(&self, id: Id) -> Option<&T>;

    /// Every `T` that is wanted, in order of id. Only those are gathered and sorted.
    fn in_order_where(&self, wanted: impl FnMut(&T) -> bool) -> Vec<(Id, &T)>;

    /// Every `T`, in order of id.
    fn in_order(&self) -> Vec<(Id, &T)> {
        self.in_order_where(|_| true)
    }
}

/// Reads the `T` of simulated entities.
#[derive(SystemParam)]
pub struct Lookup<'w, 's, T: Component> {
    index: Res<'w, Index>,
    query: Query<'w, 's, (&'static Id, &'static T)>,
}

/// Reads and writes the `T` of simulated entities.
#[derive(SystemParam)]
pub struct LookupMut<'w, 's, T: Component<Mutability = Mutable>> {
    index: Res<'w, Index>,
    query: Query<'w, 's, (&'static Id, &'static mut T)>,
}

impl<T: Component> Lookup<'_, '_, T> {
    /// In an order that changes across a load, so only for work whose result does not depend on it.
    pub fn unordered(&self) -> impl ExactSizeIterator<Item = (Id, &T)> {
        self.query.iter().map(|(&id, component)| (id, component))
    }

    pub fn is_empty(&self) -> bool {
        self.query.is_empty()
    }

    /// For reaching an entity's other components through a plain `Query`.
    pub fn entity_of(&self, id: Id) -> Option<Entity> {
        self.index.0.get(&id).copied()
    }
}

impl<T: Component<Mutability = Mutable>> LookupMut<'_, '_, T> {
    #[inline]
    pub fn find_mut(&mut self, id: Id) -> Option<Mut<'_, T>> {
        self.query.get_mut(*self.index.0.get(&id)?).ok().map(|(_, component)| component)
    }

    /// In an order that changes across a load, so only for work whose result does not depend on it.
    pub fn unordered(&self) -> impl ExactSizeIterator<Item = (Id, &T)> {
        self.query.iter().map(|(&id, component)| (id, component))
    }

    /// As [`unordered`](Self::unordered), for writing.
    pub fn unordered_mut(&mut self) -> impl Iterator<Item = (Id, Mut<'_, T>)> {
        self.query.iter_mut().map(|(&id, component)| (id, component))
    }

    /// For reaching an entity's other components through a plain `Query`.
    pub fn entity_of(&self, id: Id) -> Option<Entity> {
        self.index.0.get(&id).copied()
    }
}

pub(crate) fn sorted<'a, T>(
    components: impl Iterator<Item = (&'a Id, &'a T)>,
    mut wanted: impl FnMut(&T) -> bool,
) -> Vec<(Id, &'a T)> {
    let mut found = Vec::new();
    components.filter(|(_, component)| wanted(component)).for_each(|(&id, component)| found.push((id, component)));
    // Tables are mostly in order already, and the stable sort merges such runs.
    found.sort_by_key(|&(id, _)| id);
    found
}

impl<T: Component> Find<T> for Lookup<'_, '_, T> {
    #[inline]
    fn find(&self, id: Id) -> Option<&T> {
        self.query.get(*self.index.0.get(&id)?).ok().map(|(_, component)| component)
    }

    fn in_order_where(&self, wanted: impl FnMut(&T) -> bool) -> Vec<(Id, &T)> {
        sorted(self.query.iter(), wanted)
    }
}

impl<T: Component<Mutability = Mutable>> Find<T> for LookupMut<'_, '_, T> {
    #[inline]
    fn find(&self, id: Id) -> Option<&T> {
        self.query.get(*self.index.0.get(&id)?).ok().map(|(_, component)| component)
    }

    fn in_order_where(&self, wanted: impl FnMut(&T) -> bool) -> Vec<(Id, &T)> {
        sorted(self.query.iter(), wanted)
    }
}

impl<T: Component> Find<T> for World {
    fn find(&self, id: Id) -> Option<&T> {
        self.by_id(id)
    }

    fn in_order_where(&self, wanted: impl FnMut(&T) -> bool) -> Vec<(Id, &T)> {
        self.all_where(wanted)
    }
}
