//! What the gripper sees: where the solids are, and what presses on what.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Body, Contacts, Solid, SolidQuery, Solids};
use loadpath_core::Id;

/// Read access to solids and their contacts. A system has it from [`BenchQuery`], and a report from the `World`.
pub trait BenchScene: Solids {
    fn contacts(&self) -> &Contacts;
}

/// A system's read access to solids and their contacts.
#[derive(SystemParam)]
pub struct BenchQuery<'w, 's> {
    solids: SolidQuery<'w, 's>,
    contacts: Res<'w, Contacts>,
}

impl Solids for BenchQuery<'_, '_> {
    fn solid(&self, id: Id) -> Option<&Solid> {
        self.solids.solid(id)
    }

    fn body(&self, id: Id) -> Option<&Body> {
        self.solids.body(id)
    }

    fn for_each_solid<'a>(&'a self, visit: impl FnMut(Id, &'a Solid)) {
        self.solids.for_each_solid(visit);
    }
}

impl BenchScene for BenchQuery<'_, '_> {
    fn contacts(&self) -> &Contacts {
        &self.contacts
    }
}

impl BenchScene for World {
    fn contacts(&self) -> &Contacts {
        self.resource()
    }
}
