//! Stable names for entities. `Entity` values and query order change across a load; ids do not.

use bevy::{ecs::component::Mutable, platform::collections::HashMap, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{Keep, SavedState};

/// Counts from 1 and is never reused within a world.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub u64);

#[derive(Resource, Default, Serialize, Deserialize)]
struct LastId(u64);

/// For look-ups only: its order is arbitrary.
#[derive(Resource, Default)]
pub(crate) struct Index(pub(crate) HashMap<Id, Entity>);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Index>().save_resource::<LastId>("last_id", Keep::Simulated);
}

/// Access to simulated entities by [`Id`], for edits, reports and tests. A system takes a [`Lookup`](crate::Lookup).
pub trait ById {
    fn spawn_with_id(&mut self, bundle: impl Bundle) -> Id;
    /// The latest that was handed out, whether or not it still names anything.
    fn last_id(&self) -> Id;
    fn despawn_id(&mut self, id: Id);
    fn despawn_where<T: Component>(&mut self, doomed: impl Fn(&T) -> bool);
    fn entity_of(&self, id: Id) -> Option<Entity>;
    fn by_id<T: Component>(&self, id: Id) -> Option<&T>;
    fn by_id_mut<T: Component<Mutability = Mutable>>(&mut self, id: Id) -> Option<Mut<'_, T>>;
    /// Every `T`, in order of id.
    fn all<T: Component>(&self) -> Vec<(Id, &T)> {
        self.all_where(|_| true)
    }
    /// Every `T` that is wanted, in order of id. Only those are gathered and sorted.
    fn all_where<T: Component>(&self, wanted: impl FnMut(&T) -> bool) -> Vec<(Id, &T)>;
    fn count<T: Component>(&self) -> usize;
}

impl ById for World {
    fn spawn_with_id(&mut self, bundle: impl Bundle) -> Id {
        let mut last = self.resource_mut::<LastId>();
        last.0 += 1;
        let id = Id(last.0);
        insert(self, id, bundle);
        id
    }

    fn last_id(&self) -> Id {
        Id(self.resource::<LastId>().0)
    }

    fn despawn_id(&mut self, id: Id) {
        if let Some(entity) = self.resource_mut::<Index>().0.remove(&id) {
            self.despawn(entity);
        }
    }

    fn despawn_where<T: Component>(&mut self, doomed: impl Fn(&T) -> bool) {
        let ids: Vec<Id> = self.all_where(doomed).into_iter().map(|(id, _)| id).collect();
        ids.into_iter().for_each(|id| self.despawn_id(id));
    }

    #[inline]
    fn entity_of(&self, id: Id) -> Option<Entity> {
        self.resource::<Index>().0.get(&id).copied()
    }

    fn by_id<T: Component>(&self, id: Id) -> Option<&T> {
        self.get(self.entity_of(id)?)
    }

    fn by_id_mut<T: Component<Mutability = Mutable>>(&mut self, id: Id) -> Option<Mut<'_, T>> {
        self.get_mut(self.entity_of(id)?)
    }

    fn all_where<T: Component>(&self, wanted: impl FnMut(&T) -> bool) -> Vec<(Id, &T)> {
        let Some(mut query) = self.try_query::<(&Id, &T)>() else { return Vec::new() };
        crate::lookup::sorted(query.iter(self), wanted)
    }

    fn count<T: Component>(&self) -> usize {
        self.try_query_filtered::<&Id, With<T>>().map_or(0, |mut query| query.iter(self).len())
    }
}

/// Removing simulated entities from a system. It takes effect before the next system that is ordered after it.
pub trait IdCommands {
    fn despawn_id(&mut self, id: Id);
}

impl IdCommands for Commands<'_, '_> {
    fn despawn_id(&mut self, id: Id) {
        self.queue(move |world: &mut World| world.despawn_id(id));
    }
}

/// [`by_id`](ById::by_id) for many ids in a row. It finds the index and the component's tables only once.
pub fn finder<'w, T: Component>(world: &'w World) -> impl Fn(Id) -> Option<&'w T> {
    let (index, query) = (&world.resource::<Index>().0, world.try_query::<&T>());
    move |id| query.as_ref()?.get_manual(world, *index.get(&id)?).ok()
}

/// Adds components to the entity with this id, spawning it if need be.
pub(crate) fn insert(world: &mut World, id: Id, bundle: impl Bundle) {
    if let Some(entity) = world.entity_of(id) {
        world.entity_mut(entity).insert(bundle);
    } else {
        let entity = world.spawn((id, bundle)).id();
        world.resource_mut::<Index>().0.insert(id, entity);
    }
}

pub(crate) fn despawn_all(world: &mut World) {
    for entity in std::mem::take(&mut world.resource_mut::<Index>().0).into_values() {
        world.despawn(entity);
    }
}
