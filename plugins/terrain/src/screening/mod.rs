//! The infinite-slope check of a cell's soil.

mod sweep;

use std::{collections::BTreeMap, fmt};

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_core::{MaterialId, Materials};
use loadpath_mechanics::{
    flow::Crests,
    slope::{Slope, SlopeStresses},
};
use serde::Serialize;

use crate::{
    Cell, GroundCover, GroundShaking, SoilLayer, Terrain, Walls,
    deep::DEEP_M,
    land::THINNEST_SOIL_M,
    soil::{friction_of, sliding_gradient},
    surcharge::{Bearings, Surcharge},
};
pub use sweep::steepness_warning;
pub(crate) use sweep::{report, screen_disturbed};

/// Water this deep covers a cell fully. It is a game rule, which keeps a film of rain from buoying the soil.
const COVERING_DEPTH_M: f64 = 0.05;

/// The ways in which a cell's ground is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GroundMode {
    Sliding,
    Bearing,
}

impl fmt::Display for GroundMode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Sliding => "sliding",
            Self::Bearing => "bearing",
        })
    }
}

/// Everything known about one cell's stability.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CellCheck {
    /// `None` on bare rock.
    pub slope: Option<Slope>,
    pub stresses: Option<SlopeStresses>,
    /// What loads add at the bottom of the soil.
    pub surcharge_pa: f64,
    /// Under the footprint here that is nearest to failing. With none, the capacity is that under one 1 m wide.
    pub bearing_pressure_pa: f64,
    pub bearing_capacity_pa: Option<f64>,
}

impl CellCheck {
    fn sliding_factor(&self) -> Option<f64> {
        self.stresses?.factor_of_safety
    }

    /// Whether its soil is cohesive and so deep that slip circles, and not this check, say if it moves.
    pub fn is_deep(&self) -> bool {
        self.slope.is_some_and(|slope| slope.cohesion_pa > 0.0 && slope.depth_m > DEEP_M)
    }

    /// Capacity over pressure, if anything rests here and the ground has a limit.
    #[inline]
    pub(crate) fn bearing_factor(&self) -> Option<f64> {
        let capacity_pa = self.bearing_capacity_pa.filter(|_| self.bearing_pressure_pa > 0.0)?;
        Some(capacity_pa / self.bearing_pressure_pa)
    }

    /// The lesser factor of safety, and which it is.
    #[inline]
    pub fn governing(&self) -> Option<(f64, GroundMode)> {
        let factors = [
            self.sliding_factor().zip(Some(GroundMode::Sliding)),
            self.bearing_factor().zip(Some(GroundMode::Bearing)),
        ];
        factors.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// A view of the world that can check any cell.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) materials: &'a Materials,
    pub(crate) cover: &'a GroundCover,
    pub(crate) retaining: &'a Crests,
    pub(crate) surcharge: &'a BTreeMap<Cell, f64>,
    bearings: &'a Bearings,
    pub(crate) shaking: &'a GroundShaking,
    /// tan φ by material, which would otherwise be most of a cell's cost.
    pub(crate) frictions: [f64; 256],
}

/// What a system needs to check any cell's stability.
#[derive(SystemParam)]
pub struct Screening<'w> {
    terrain: Res<'w, Terrain>,
    conditions: SlopeConditions<'w>,
}

impl Screening<'_> {
    pub fn screen(&self) -> Screen<'_> {
        self.conditions.screen(&self.terrain)
    }
}

/// All that a [`Screen`] reads but the terrain itself, for the systems that go on to change that.
#[derive(SystemParam)]
pub(crate) struct SlopeConditions<'w> {
    pub materials: Res<'w, Materials>,
    pub walls: Res<'w, Walls>,
    cover: Res<'w, GroundCover>,
    surcharge: Res<'w, Surcharge>,
    bearings: Res<'w, Bearings>,
    shaking: Res<'w, GroundShaking>,
}

impl SlopeConditions<'_> {
    pub fn screen<'a>(&'a self, terrain: &'a Terrain) -> Screen<'a> {
        Screen::new(
            terrain,
            &self.materials,
            &self.cover,
            &self.walls,
            (&self.surcharge, &self.bearings),
            &self.shaking,
        )
    }
}

impl<'a> Screen<'a> {
    /// For reports and tests. A system takes a [`Screening`].
    pub fn of(world: &'a World) -> Self {
        let loads = (world.resource(), world.resource());
        Self::new(world.resource(), world.resource(), world.resource(), world.resource(), loads, world.resource())
    }

    fn new(
        terrain: &'a Terrain,
        materials: &'a Materials,
        cover: &'a GroundCover,
        walls: &'a Walls,
        (surcharge, bearings): (&'a Surcharge, &'a Bearings),
        shaking: &'a GroundShaking,
    ) -> Self {
        let mut frictions = [0.0; 256];
        materials.iter().for_each(|(id, material)| frictions[usize::from(id.0)] = friction_of(material));
        Self {
            terrain,
            materials,
            cover,
            retaining: walls.retaining(),
            surcharge: &surcharge.0,
            bearings,
            shaking,
            frictions,
        }
    }

    #[inline]
    pub fn check(&self, cell: Cell) -> CellCheck {
        let surcharge_pa = self.surcharge.get(&cell).copied();
        // Every cell under a footprint has a surcharge.
        let (bearing_pressure_pa, gain) =
            surcharge_pa.and_then(|_| self.bearings.0.get(&cell).copied()).unwrap_or((0.0, 1.0));
        let surcharge_pa = surcharge_pa.unwrap_or(0.0);
        let has_soil = self.terrain.soil_depth_m(cell) >= THINNEST_SOIL_M;
        let slope = has_soil.then(|| self.slope(cell)).flatten().map(|slope| slope.with_surcharge(surcharge_pa));
        CellCheck {
            slope,
            stresses: slope.map(|slope| slope.stresses()),
            surcharge_pa,
            bearing_pressure_pa,
            bearing_capacity_pa: self.terrain.bearing_pa(cell, self.materials).map(|standard_pa| standard_pa * gain),
        }
    }

    #[inline]
    pub(crate) fn slope(&self, cell: Cell) -> Option<Slope> {
        let gradient = sliding_gradient(&self.terrain.height_m, self.terrain.cell_m, cell, self.retaining);
        let seismic = self.downhill_g(cell, self.shaking.screened_g).abs();
        self.slope_at(cell, gradient, self.submerged(cell, gradient).max(self.level_table(cell, gradient)))
            .map(|slope| Slope { seismic, ..slope })
    }

    /// How hard a quake throws a cell's soil downhill in this tick, in units of g.
    pub(crate) fn throw_g(&self, cell: Cell) -> f64 {
        self.downhill_g(cell, -self.shaking.now_g)
    }

    #[inline]
    fn downhill_g(&self, cell: Cell, level_g: Vec2) -> f64 {
        if level_g == Vec2::ZERO {
            return 0.0;
        }
        self.terrain.normal(cell).xz().normalize_or_zero().dot(level_g).into()
    }

    #[inline(always)]
    fn slope_at(&self, cell: Cell, gradient: f64, submerged: f64) -> Option<Slope> {
        let Terrain { soil_material, moisture, burn, .. } = self.terrain;
        let material = &self.materials[MaterialId(soil_material[cell])];
        let layer = SoilLayer {
            material,
            depth_m: self.terrain.soil_depth_m(cell),
            moisture: moisture[cell],
            burn: burn[cell],
        };
        layer.slope_with(self.frictions[usize::from(soil_material[cell])], gradient, submerged)
    }

    /// 1 where the water table lies level, as it does beside a lake, and 0 where it runs parallel to the ground.
    #[inline]
    fn level_table(&self, cell: Cell, gradient: f64) -> f64 {
        let Terrain { moisture, height_m, cell_m, .. } = self.terrain;
        if moisture[cell] == 0.0 || !self.terrain.has_table {
            return 0.0;
        }
        let joined_m = |cell| if moisture[cell] == 100.0 { f64::from(self.cover.water_m[cell]) } else { 0.0 };
        let head_m = |cell| self.terrain.table_m(cell) + joined_m(cell);
        // Dry soil above the table does not tilt it.
        let near_m = |near| if moisture[near] > 0.0 { head_m(near) } else { head_m(near).min(head_m(cell)) };
        let [west, east, north, south] = height_m.around(cell);
        let x = (near_m(east) - near_m(west)) / (east.0 - west.0).max(1) as f64;
        let z = (near_m(south) - near_m(north)) / (south.1 - north.1).max(1) as f64;
        (1.0 - (x * x + z * z).sqrt() / cell_m / gradient.max(1e-9)).max(0.0)
    }

    /// 1 under level water, and 0 where there is none or its surface runs parallel to the ground.
    #[inline]
    fn submerged(&self, cell: Cell, gradient: f64) -> f64 {
        let water_m = |cell| f64::from(self.cover.water_m[cell]);
        if water_m(cell) == 0.0 {
            return 0.0;
        }
        let heights = &self.terrain.height_m;
        let level_m = heights[cell] + water_m(cell);
        // A dry bank above the water does not tilt its surface.
        let surface_m =
            |near| if water_m(near) > 0.0 { heights[near] + water_m(near) } else { heights[near].min(level_m) };
        let [west, east, north, south] = heights.around(cell);
        let (x, z) = (surface_m(east) - surface_m(west), surface_m(south) - surface_m(north));
        let tilt = (x * x + z * z).sqrt() / (2.0 * self.terrain.cell_m);
        (water_m(cell) / COVERING_DEPTH_M).min(1.0) * (1.0 - tilt / gradient.max(1e-9)).max(0.0)
    }
}
