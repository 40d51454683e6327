//! All that a frame solve reads of the world.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{
    Body, Contacts, FramedSprings, Load, Loads, Mobility, NearMisses, Physics, Pivot, Solids, Solver,
};
use loadpath_core::{Id, Lookup, Materials, Tick};
use loadpath_terrain::{GroundShaking, Terrain};

use super::{Flex, Sway, posting::OwnLoads, state::Hanging};
use crate::{StructureQuery, analysis::bedding::Ground};

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    pub structure: StructureQuery<'w, 's>,
    pub flexes: Query<'w, 's, &'static Flex>,
    pub sways: Lookup<'w, 's, Sway>,
    pub pivots: Lookup<'w, 's, Pivot>,
    pub hanging: Res<'w, Hanging>,
    pub framed: Res<'w, FramedSprings>,
    pub contacts: Res<'w, Contacts>,
    pub near_misses: Res<'w, NearMisses>,
    pub physics: Res<'w, Physics>,
    pub terrain: Res<'w, Terrain>,
    pub shaking: Res<'w, GroundShaking>,
    pub materials: Res<'w, Materials>,
    pub solver: Res<'w, Solver>,
    pub tick: Res<'w, Tick>,
    loads: Res<'w, Loads>,
    own_loads: Res<'w, OwnLoads>,
}

impl Scene<'_, '_> {
    pub fn free_body(&self, id: Id) -> Option<&Body> {
        self.structure.body(id).filter(|body| body.mobility == Mobility::Free)
    }

    pub fn ground(&self) -> Ground<'_> {
        Ground { terrain: &self.terrain, revision: self.terrain.revision(), materials: &self.materials }
    }

    /// This tick's loads, but for those that a frame solve works out for itself.
    pub fn outside_loads(&self) -> impl Iterator<Item = &Load> {
        let forces = &self.loads.forces;
        forces.iter().take(self.own_loads.point_loads.start).chain(forces.iter().skip(self.own_loads.ties.end))
    }

    /// What Rapier was given in place of the frames' springs.
    pub fn posted_pulls(&self) -> &[Load] {
        self.loads.forces.get(self.own_loads.ties.clone()).unwrap_or_default()
    }
}
