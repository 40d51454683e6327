//! Buried drains, which hold the water table down and pipe what they take off the map.

use bevy::prelude::*;
use loadpath_core::{
    WorldEdit,
    edit::DesignRules,
    input::{Invalid, within},
    nearest_line,
};
use loadpath_mechanics::groundwater::Layers;
use serde::{Deserialize, Serialize};

use super::Groundwater;
use crate::{Cell, Terrain};

/// Each is walked in every step of the groundwater, so this bounds their cost.
const MOST_DRAINS: usize = 1000;
/// A drain is found from this far away, so that it can be clicked.
const REACH_M: f32 = 1.5;

/// A trench of gravel along a line, this deep below the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandDrain {
    /// x and z.
    pub from: Vec2,
    pub to: Vec2,
    pub depth: f64,
}

/// Removes the land drain [nearest](Groundwater::drain_near) to this x and z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RemoveLandDrain(pub Vec2);

impl LandDrain {
    /// Some come twice.
    pub fn cells<'a>(&'a self, terrain: &'a Terrain) -> impl Iterator<Item = Cell> + 'a {
        let steps = (2.0 * self.from.distance(self.to) / terrain.cell_m as f32).clamp(1.0, 4096.0) as usize;
        (0..=steps).filter_map(move |step| terrain.cell_at(self.from.lerp(self.to, step as f32 / steps as f32)))
    }
}

impl Groundwater {
    fn place_near(&self, at: Vec2) -> Option<usize> {
        nearest_line(self.drains.iter().map(|drain| [drain.from, drain.to]).enumerate(), at, REACH_M)
    }

    /// The nearest that is within a meter and a half.
    pub fn drain_near(&self, at: Vec2) -> Option<LandDrain> {
        self.place_near(at).map(|place| self.drains[place])
    }

    pub(super) fn drain(&mut self, terrain: &Terrain, layers: Layers) {
        for (drain, cell) in self.drains.iter().flat_map(|drain| drain.cells(terrain).map(move |cell| (drain, cell))) {
            let kept_m = (terrain.soil_depth_m(cell) - drain.depth).max(0.0) * layers.pores(cell).deficit;
            let taken_m = (self.aquifer.stored_m[cell] - kept_m).max(0.0);
            self.aquifer.stored_m[cell] -= taken_m;
            self.ledger.drained_m += taken_m;
        }
    }
}

impl WorldEdit for LandDrain {
    type Inverse = RemoveLandDrain;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        let terrain = world.resource::<Terrain>();
        terrain.require_cell(self.from).map_err(|error| error.in_field("from"))?;
        terrain.require_cell(self.to).map_err(|error| error.in_field("to"))?;
        within("the drain's length", self.from.distance(self.to), 0.01..=1e6).map_err(|error| error.in_field("to"))?;
        within("depth", self.depth, 0.01..=1000.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<RemoveLandDrain>, Invalid> {
        self.check(world)?;
        let drains = &mut world.resource_mut::<Groundwater>().into_inner().drains;
        within("the number of land drains", (drains.len() + 1) as f64, 0.0..=MOST_DRAINS as f64)?;
        drains.push(*self);
        Ok(Some(RemoveLandDrain(self.from.midpoint(self.to))))
    }

    fn permit_in_design(&self, _: &World, rules: &DesignRules) -> Result<(), Invalid> {
        rules.require_work("drain", [self.from, self.to])
    }
}

impl WorldEdit for RemoveLandDrain {
    type Inverse = LandDrain;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        world.resource::<Terrain>().require_cell(self.0).map(drop)
    }

    fn apply(&self, world: &mut World) -> Result<Option<LandDrain>, Invalid> {
        let mut groundwater = world.resource_mut::<Groundwater>();
        let place = groundwater
            .place_near(self.0)
            .ok_or_else(|| Invalid::new(format!("there is no land drain at {}", self.0)))?;
        Ok(Some(groundwater.drains.remove(place)))
    }

    fn permit_in_design(&self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        let is_given = world.resource::<Groundwater>().place_near(self.0).is_some_and(|at| at < rules.given_drains);
        if is_given { Err(DesignRules::came_with_the_challenge()) } else { Ok(()) }
    }
}
