//! Ways of adding and removing fluid.

use bevy::prelude::*;
use loadpath_core::{
    WorldEdit,
    edit::NoInverse,
    input::{Invalid, within},
};
use loadpath_mechanics::flow::{Crests, sides};
use loadpath_mechanics::{MM_H_PER_M_S, Portable};
use loadpath_terrain::{Cell, Terrain, Walls};
use serde::{Deserialize, Serialize};

use crate::{Fluids, Waterworks, edges::LEVELS_M};

/// The most that one pour, or a source in one second, may deepen a cell by.
pub(crate) const DEEPEST_POUR_M: f64 = 2000.0;
/// Every source is poured in every update, so this bounds their cost.
const SOURCE_LIMIT: usize = 1000;
/// Far beyond any storm, so that a world can be flooded in seconds.
const HEAVIEST_RAIN_MM_H: f64 = 100_000.0;
/// A narrow source is found from this far away, so that it can be clicked.
const SOURCE_REACH_M: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fluid {
    #[default]
    Water,
    Lava,
}

/// A volume set down at rest, heaped toward the middle of a circle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pour {
    #[serde(default)]
    pub fluid: Fluid,
    /// x and z.
    pub at: Vec2,
    pub radius: f32,
    pub volume: f64,
}

/// Still water up to a level, as far as it reaches from a point before land or a wall stops it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fill {
    pub at: Vec2,
    pub level: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SourceKind {
    #[default]
    Spring,
    /// Takes up to its rate, of whatever water is there.
    Drain,
    /// Gives lava.
    Vent,
}

/// A steady flow into or out of a circle on the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub kind: SourceKind,
    pub at: Vec2,
    pub radius: f32,
    /// m³/s.
    pub rate: f64,
}

/// Removes the spring, drain or vent [nearest](Fluids::source_near) to this x and z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RemoveSource(pub Vec2);

/// Sets the rain over the whole map, in mm/h.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rain(pub f64);

impl WorldEdit for Pour {
    type Inverse = NoInverse;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        let terrain = world.resource::<Terrain>();
        terrain.require_cell(self.at)?;
        within("radius", self.radius, 0.01..=10_000.0)?;
        let area_m2 = terrain.cells_under(self.at, self.radius).iter().map(|(_, weight)| weight).sum::<f64>()
            * terrain.cell_m().squared();
        within("the volume or rate, for that radius,", self.volume, 0.0..=(DEEPEST_POUR_M * area_m2).ceil())
            .map_err(|error| error.in_field("volume").in_field("rate"))
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        world.resource_scope(|world, mut fluids: Mut<Fluids>| fluids.pour(world.resource(), self));
        Ok(None)
    }
}

impl Source {
    /// What it gives in a time; a drain's volume is negative.
    pub(crate) fn pour_during(&self, seconds: f64) -> Pour {
        let fluid = if self.kind == SourceKind::Vent { Fluid::Lava } else { Fluid::Water };
        Pour {
            fluid,
            at: self.at,
            radius: self.radius,
            volume: self.rate * seconds * if self.kind == SourceKind::Drain { -1.0 } else { 1.0 },
        }
    }
}

impl WorldEdit for Source {
    type Inverse = RemoveSource;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        Pour { volume: self.rate, ..self.pour_during(1.0) }.check(world)
    }

    fn apply(&self, world: &mut World) -> Result<Option<RemoveSource>, Invalid> {
        self.check(world)?;
        let sources = &mut world.resource_mut::<Fluids>().into_inner().sources;
        within("the number of sources", (sources.len() + 1) as f64, 0.0..=SOURCE_LIMIT as f64)?;
        sources.push(*self);
        Ok(Some(RemoveSource(self.at)))
    }
}

impl WorldEdit for RemoveSource {
    type Inverse = Source;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        world.resource::<Terrain>().require_cell(self.0).map(drop)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Source>, Invalid> {
        world.resource_mut::<Fluids>().remove_source(self.0).map(Some)
    }
}

impl WorldEdit for Rain {
    type Inverse = Self;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        Fluids::check_rain(self.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        world.resource_mut::<Fluids>().set_rain(self.0).map(|before| Some(Self(before)))
    }
}

impl WorldEdit for Fill {
    type Inverse = NoInverse;

    /// The ground may yet be dug or heaped, so the level is held against it only when the edit is made.
    fn check(&self, world: &World) -> Result<(), Invalid> {
        world.resource::<Terrain>().require_cell(self.at)?;
        within("level", self.level, LEVELS_M)
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        let terrain = world.resource::<Terrain>();
        let start = terrain.require_cell(self.at)?;
        let ground_m = terrain.heights()[start];
        within("the level, given the ground there,", self.level, ground_m..=ground_m + DEEPEST_POUR_M)
            .map_err(|error| error.in_field("level"))?;
        Walls::refresh(world);
        world.resource_scope(|world, mut fluids: Mut<Fluids>| {
            let crests = world.resource::<Waterworks>().crests(world.resource(), world.resource());
            fluids.fill(world.resource(), &crests, start, self.level);
        });
        Ok(None)
    }
}

impl Fluids {
    fn fill(&mut self, terrain: &Terrain, crests: &Crests, start: Cell, level_m: f64) {
        let mut reached = terrain.heights().map(|_| false);
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            let depth_m = level_m - terrain.heights()[cell] - self.lava.depths()[cell];
            if std::mem::replace(&mut reached[cell], true) || depth_m <= 0.0 {
                continue;
            }
            let lacking_m = (depth_m - self.water.depth_m(cell)).max(0.0);
            self.water_ledger.added_m3 += self.water.add_depth(cell, lacking_m) * terrain.cell_m().squared();
            let ways = sides(&reached, cell).into_iter();
            let open = ways.filter(|(_, face)| crests.get(face).is_none_or(|&crest_m| crest_m < level_m));
            frontier.extend(open.map(|(next, _)| next));
        }
    }

    pub(crate) fn pour(&mut self, terrain: &Terrain, pour: &Pour) {
        let (cells, area_m2) = (terrain.cells_under(pour.at, pour.radius), terrain.cell_m().squared());
        let peak_m = pour.volume / (area_m2 * cells.iter().map(|(_, weight)| weight).sum::<f64>());
        for (cell, weight) in cells {
            match pour.fluid {
                Fluid::Water => self.water_ledger.added_m3 += self.water.add_depth(cell, peak_m * weight) * area_m2,
                Fluid::Lava => self.lava_ledger.added_m3 += self.lava.add_depth(cell, peak_m * weight) * area_m2,
            }
        }
    }

    /// The nearest source that has the point within its radius, or within two meters.
    pub fn source_near(&self, at: Vec2) -> Option<Source> {
        let near =
            self.sources.iter().rev().filter(|source| source.at.distance(at) <= source.radius.max(SOURCE_REACH_M));
        near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).copied()
    }

    /// Removes and returns the [nearest](Self::source_near) source.
    pub fn remove_source(&mut self, at: Vec2) -> Result<Source, Invalid> {
        let index = self.source_near(at).and_then(|nearest| self.sources.iter().rposition(|source| *source == nearest));
        index
            .map(|index| self.sources.remove(index))
            .ok_or_else(|| Invalid::new(format!("there is no spring, drain or vent at {at}")))
    }

    /// Makes a cell's depth NaN, to show it being isolated.
    pub fn inject_nan(&mut self, fluid: Fluid, cell: Cell) {
        match fluid {
            Fluid::Water => self.water.add_depth(cell, f64::NAN),
            Fluid::Lava => self.lava.add_depth(cell, f64::NAN),
        };
    }

    pub fn check_rain(mm_per_h: f64) -> Result<(), Invalid> {
        within("rain", mm_per_h, 0.0..=HEAVIEST_RAIN_MM_H)
    }

    /// Returns the rate that was set before.
    pub fn set_rain(&mut self, mm_per_h: f64) -> Result<f64, Invalid> {
        Self::check_rain(mm_per_h).map(|()| std::mem::replace(&mut self.rain_mm_h, mm_per_h))
    }
}

pub(crate) fn rain_m_s(mm_per_h: f64) -> f64 {
    mm_per_h / MM_H_PER_M_S
}
