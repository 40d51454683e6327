//! Ways of adding and removing fluid.

use bevy::prelude::*;
use loadpath_core::input::{Invalid, within};
use loadpath_mechanics::flow::sides;
use loadpath_terrain::{Terrain, Walls};
use serde::{Deserialize, Serialize};

use crate::Fluids;

/// The most that one pour, or a source in one second, may deepen a cell by.
const DEEPEST_POUR_M: f64 = 2000.0;
const SOURCE_LIMIT: usize = 1000;
pub(crate) const HEAVIEST_RAIN_MM_H: f64 = 100_000.0;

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub kind: SourceKind,
    pub at: Vec2,
    pub radius: f32,
    /// m³/s.
    pub rate: f64,
}

impl Pour {
    pub fn check(&self, terrain: &Terrain) -> Result<(), Invalid> {
        terrain.require_cell(self.at)?;
        within("radius", self.radius, 0.01..=10_000.0)?;
        let area_m2 = terrain.cells_under(self.at, self.radius).iter().map(|(_, weight)| weight).sum::<f64>()
            * terrain.cell_m().powi(2);
        within("the volume or rate, for that radius,", self.volume, 0.0..=(DEEPEST_POUR_M * area_m2).ceil())
    }

    pub fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        self.check(world.resource())?;
        world.resource_scope(|world, mut fluids: Mut<Fluids>| fluids.pour(world.resource(), self));
        Ok(())
    }
}

impl Source {
    /// What it gives in a time; a drain's volume is negative.
    pub(crate) fn over(&self, seconds: f64) -> Pour {
        let fluid = if self.kind == SourceKind::Vent { Fluid::Lava } else { Fluid::Water };
        Pour {
            fluid,
            at: self.at,
            radius: self.radius,
            volume: self.rate * seconds * if self.kind == SourceKind::Drain { -1.0 } else { 1.0 },
        }
    }

    pub fn check(&self, terrain: &Terrain) -> Result<(), Invalid> {
        Pour { volume: self.rate, ..self.over(1.0) }.check(terrain)
    }

    pub fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        self.check(world.resource())?;
        let sources = &mut world.resource_mut::<Fluids>().into_inner().sources;
        within("the number of sources", (sources.len() + 1) as f64, 0.0..=SOURCE_LIMIT as f64)?;
        sources.push(*self);
        Ok(())
    }
}

impl Fill {
    pub fn check(&self, terrain: &Terrain) -> Result<(), Invalid> {
        let ground_m = terrain.heights()[terrain.require_cell(self.at)?];
        within("the level, given the ground there,", self.level, ground_m..=ground_m + DEEPEST_POUR_M)
    }

    pub fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        self.check(world.resource())?;
        Walls::refresh(world);
        world.resource_scope(|world, mut fluids: Mut<Fluids>| {
            let (terrain, crests) = (world.resource::<Terrain>(), world.resource::<Walls>().crests());
            let mut reached = terrain.heights().map(|_| false);
            let mut frontier = vec![terrain.require_cell(self.at)?];
            while let Some(cell) = frontier.pop() {
                let depth_m = self.level - terrain.heights()[cell] - fluids.lava.depths()[cell];
                if std::mem::replace(&mut reached[cell], true) || depth_m <= 0.0 {
                    continue;
                }
                let lacking_m = (depth_m - fluids.water.depth_m(cell)).max(0.0);
                fluids.water_ledger.added_m3 += fluids.water.add_depth(cell, lacking_m) * terrain.cell_m().powi(2);
                frontier.extend(
                    sides(&reached, cell)
                        .into_iter()
                        .filter(|(_, face)| crests.get(face).is_none_or(|&crest_m| crest_m < self.level))
                        .map(|way| way.0),
                );
            }
            Ok(())
        })
    }
}

impl Fluids {
    pub(crate) fn pour(&mut self, terrain: &Terrain, pour: &Pour) {
        let (cells, area_m2) = (terrain.cells_under(pour.at, pour.radius), terrain.cell_m().powi(2));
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
        let near = self.sources.iter().rev().filter(|source| source.at.distance(at) <= source.radius.max(2.0));
        near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).copied()
    }

    pub fn remove_source(&mut self, at: Vec2) -> Result<Source, Invalid> {
        let index = self.source_near(at).and_then(|nearest| self.sources.iter().rposition(|source| *source == nearest));
        index
            .map(|index| self.sources.remove(index))
            .ok_or_else(|| Invalid::new(format!("there is no spring, drain or vent at {at}")))
    }

    /// Makes a cell's depth NaN, to show it being isolated.
    pub fn spoil(&mut self, fluid: Fluid, cell: loadpath_terrain::Cell) {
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
    mm_per_h / 3.6e6
}
