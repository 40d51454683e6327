//! Stones laid on the ground against erosion. They change neither its height nor its strength.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::{
    WorldEdit,
    edit::DesignRules,
    input::{Invalid, within},
};
use serde::{Deserialize, Serialize};

use crate::{Cell, Terrain};

const LARGEST_STONE_M: f32 = 3.0;

/// Covers a circle of ground with stones of this size. A size of 0 clears them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Riprap {
    /// x and z.
    pub at: Vec2,
    pub radius: f32,
    pub stone: f32,
}

/// The size of the stones on some cells, as they were.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stones(pub(crate) Vec<(Cell, f32)>);

impl Terrain {
    /// The size of the stones on each cell that has any.
    pub fn riprap(&self) -> &BTreeMap<Cell, f32> {
        &self.riprap
    }

    /// Returns the size that was there before.
    pub(crate) fn lay_stones(&mut self, cell: Cell, stone_m: f32) -> f32 {
        let before = if stone_m > 0.0 { self.riprap.insert(cell, stone_m) } else { self.riprap.remove(&cell) };
        if before.unwrap_or(0.0) != stone_m {
            self.mark_reshaped(cell);
        }
        before.unwrap_or(0.0)
    }
}

impl WorldEdit for Riprap {
    type Inverse = Stones;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        world.resource::<Terrain>().require_cell(self.at)?;
        within("radius", self.radius, 0.01..=10_000.0)?;
        within("stone", self.stone, 0.0..=LARGEST_STONE_M.into())
    }

    fn apply(&self, world: &mut World) -> Result<Option<Stones>, Invalid> {
        self.check(world)?;
        let cells = world.resource::<Terrain>().cells_under(self.at, self.radius);
        Stones(cells.into_iter().map(|(cell, _)| (cell, self.stone)).collect()).apply(world)
    }

    fn permit_in_design(&self, _: &World, rules: &DesignRules) -> Result<(), Invalid> {
        rules.require_work("riprap", [self.at - self.radius, self.at + self.radius])
    }
}

impl WorldEdit for Stones {
    type Inverse = Self;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        self.0.iter().try_for_each(|&(cell, stone_m)| {
            world.resource::<Terrain>().require(cell).and(within(
                "the size of a stone",
                stone_m,
                0.0..=LARGEST_STONE_M.into(),
            ))
        })
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        self.check(world)?;
        let mut terrain = world.resource_mut::<Terrain>();
        let mut before: Vec<_> =
            self.0.iter().map(|&(cell, stone_m)| (cell, terrain.lay_stones(cell, stone_m))).collect();
        before.reverse();
        Ok(Some(Self(before)))
    }
}
