//! The structures' section of a scenario.

use bevy::prelude::*;
use loadpath_core::{
    Id,
    edit::WorldEdit,
    input::{Invalid, each},
};

use crate::{Blueprint, Budget, Debris, Placed, flexing::conversion::Sorted};

/// What stands in a world at its start, and how much of a collapse it simulates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StructureSection {
    /// In world axes.
    pub blueprint: Blueprint,
    /// Built after `blueprint`, each on the ground where it is set down.
    pub builds: Vec<Placed>,
    pub budget: Budget,
}

impl StructureSection {
    /// Sets the budget and seeds the debris. It needs nothing else to be installed.
    pub fn install_budget(&self, world: &mut World, seed: u64) -> Result<(), Invalid> {
        world.insert_resource(Debris::new(self.budget.debris, seed));
        world.insert_resource(Sorted(true));
        self.budget.apply(world).map(drop)
    }

    /// Builds everything. The materials, the solver's settings and the ground come first.
    pub fn install(&self, world: &mut World, seed: u64) -> Result<(), Invalid> {
        self.blueprint.build(world)?;
        each("builds", &self.builds, |placed| {
            // It is checked as it was written: moving it would hide a bad turn, and copying it the item at fault.
            placed.blueprint.check(world)?;
            placed.laid_out(world.resource(), seed)?.build(world).map(drop)
        })
    }

    /// Every wanted part and body where it now is, with its springs. [`Wear`](crate::Wear) has the rest.
    pub fn capture(world: &World, wanted: impl Fn(Id) -> bool) -> Self {
        Self { blueprint: Blueprint::of_everything(world, wanted), builds: Vec::new(), budget: Budget::of(world) }
    }
}
