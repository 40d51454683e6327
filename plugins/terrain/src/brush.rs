//! Shaping and painting the ground, and taking that back.

use bevy::prelude::*;
use loadpath_core::{
    MaterialId, Materials,
    input::{Invalid, within},
};
use serde::{Deserialize, Serialize};

use crate::{Cell, Terrain, colliders, land::THINNEST_SOIL_M};

/// Painting soil on bare rock turns this much of the rock into soil.
const PAINTED_SOIL_M: f64 = 1.0;
const ELEVATIONS_M: std::ops::RangeInclusive<f64> = -20_000.0..=20_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Brush {
    /// By this many meters at the center, with more of what is on top.
    Raise(f64),
    Lower(f64),
    /// Heaps this many meters of the named soil.
    Heap(String, f64),
    /// Toward the mean of the neighbors, by a share from 0 to 1.
    Smooth(f64),
    /// Toward this elevation, by a share from 0 to 1.
    Flatten(f64, f64),
    Paint(String),
}

/// One dab of a round brush.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sculpt {
    /// x and z.
    pub at: Vec2,
    pub radius: f32,
    pub brush: Brush,
}

/// Cells as they were: height, top of the rock, soil and rock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch(Vec<(Cell, f64, f64, MaterialId, MaterialId)>);

impl Sculpt {
    /// Returns the material it names, if any.
    pub fn check(&self, terrain: &Terrain, materials: &Materials) -> Result<Option<MaterialId>, Invalid> {
        terrain.require_cell(self.at)?;
        within("radius", self.radius, 0.01..=10_000.0)?;
        let amount = |meters: f64| within("the brush's height", meters, 0.0..=1000.0);
        let share = |share: f64| within("the brush's share", share, 0.0..=1.0);
        match self.brush {
            Brush::Raise(meters) | Brush::Lower(meters) => amount(meters).map(|()| None),
            Brush::Heap(ref name, meters) => amount(meters).and(materials.find_soil(name)).map(Some),
            Brush::Smooth(strength) => share(strength).map(|()| None),
            Brush::Flatten(level_m, strength) => {
                within("the level", level_m, ELEVATIONS_M).and(share(strength)).map(|()| None)
            }
            Brush::Paint(ref name) => materials.find(name).map(Some),
        }
    }

    /// Returns the patch that undoes it.
    pub fn apply(&self, world: &mut World) -> Result<Patch, Invalid> {
        let (terrain, materials) = (world.resource::<Terrain>(), world.resource::<Materials>());
        let named = self.check(terrain, materials)?;
        let dab = |(cell, weight): (Cell, f64)| {
            let (_, before_m, mut rock_m, mut soil, mut rock) = Patch::cell(terrain, cell);
            let (bare, solid) = (before_m - rock_m < THINNEST_SOIL_M, materials[rock].is_indestructible());
            let lowest_m = if solid { rock_m } else { terrain.floor_m };
            let wanted_m = match self.brush {
                Brush::Raise(meters) | Brush::Heap(_, meters) => before_m + meters * weight,
                Brush::Lower(meters) => before_m - meters * weight,
                Brush::Smooth(share) => {
                    let mean_m =
                        terrain.height_m.around(cell).map(|near| terrain.height_m[near]).iter().sum::<f64>() / 4.0;
                    before_m + (mean_m - before_m) * share * weight.sqrt() * 0.8
                }
                Brush::Flatten(level_m, share) => before_m + (level_m - before_m) * share * (3.0 * weight).min(1.0),
                Brush::Paint(_) => before_m,
            };
            let height_m = wanted_m.max(lowest_m).min(*ELEVATIONS_M.end());
            match (&self.brush, named) {
                (Brush::Heap(..), Some(heaped)) => soil = heaped,
                (Brush::Paint(_), Some(paint)) if materials[paint].soil.is_some() => {
                    (soil, rock_m) = (paint, if bare { (height_m - PAINTED_SOIL_M).max(lowest_m) } else { rock_m });
                }
                (Brush::Paint(_), Some(paint)) if !solid => (rock, rock_m) = (paint, height_m),
                _ if bare && !solid => rock_m += height_m - before_m,
                _ => {}
            }
            (cell, height_m, rock_m.min(height_m), soil, rock)
        };
        Patch(terrain.cells_under(self.at, self.radius).into_iter().map(dab).collect()).apply(world)
    }
}

impl Patch {
    /// What turns one terrain into another of the same size.
    pub fn between(from: &Terrain, to: &Terrain) -> Self {
        Self(
            to.height_m
                .cells()
                .map(|cell| Self::cell(to, cell))
                .filter(|now| *now != Self::cell(from, now.0))
                .collect(),
        )
    }

    fn cell(terrain: &Terrain, cell: Cell) -> (Cell, f64, f64, MaterialId, MaterialId) {
        (
            cell,
            terrain.height_m[cell],
            terrain.rock_m[cell],
            MaterialId(terrain.soil_material[cell]),
            MaterialId(terrain.rock_material[cell]),
        )
    }

    /// Returns the patch that undoes it.
    pub fn apply(&self, world: &mut World) -> Result<Self, Invalid> {
        let known = world.resource::<Materials>().iter().len();
        let mut terrain = world.resource_mut::<Terrain>();
        let (columns, rows) = terrain.height_m.size();
        for &((column, row), height_m, rock_m, soil, rock) in &self.0 {
            within("the height", height_m, ELEVATIONS_M).and(within("the top of the rock", rock_m, -1e6..=height_m))?;
            if column >= columns || row >= rows || usize::from(soil.max(rock).0) >= known {
                return Err(Invalid::new(format!("cell ({column}, {row}) or its material is not in this world")));
            }
        }
        let before = Self(self.0.iter().map(|entry| Self::cell(&terrain, entry.0)).collect());
        for &(cell, height_m, rock_m, soil, rock) in &self.0 {
            terrain.reshape(cell, height_m);
            (terrain.rock_m[cell], terrain.soil_material[cell], terrain.rock_material[cell]) = (rock_m, soil.0, rock.0);
        }
        colliders::refresh(world);
        Ok(before)
    }
}
