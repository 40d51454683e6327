//! The infinite-slope check of each cell's soil, made again only where something has changed.

use std::{collections::BTreeMap, fmt};

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_core::{MaterialId, Materials, to_millimeter};
use loadpath_mechanics::{
    Portable,
    flow::{Axis, Crests},
    slope::{Slope, SlopeStresses},
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Cell, DeepSlides, GroundCover, GroundShaking, Slides, SoilLayer, Terrain, Walls,
    chunks::Chunk,
    deep::{DEEP_M, pick_sites},
    land::THINNEST_SOIL_M,
    run_now,
    soil::{friction_of, sliding_gradient},
    surcharge::{Bearings, Surcharge},
};

/// Water this deep covers a cell fully. It is a game rule, which keeps a film of rain from buoying the soil.
const COVERING_DEPTH_M: f64 = 0.05;
/// A chunk notes its weakest cell only below this factor of safety, so most cells need only a bound.
const WATCHED_FACTOR: f64 = 1.2;

/// Ground that carries more than this is searched for slip circles, if it is near a slope.
const LOADED_PA: f64 = 5e3;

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

    /// Whether a slip circle may be worse than this check can tell.
    fn is_doubtful(&self) -> bool {
        let is_weak = self.sliding_factor().is_some_and(|factor| factor < WATCHED_FACTOR);
        let is_cliff = self.stresses.is_some_and(|stresses| stresses.outside_model_range);
        self.slope.is_some_and(|slope| slope.cohesion_pa > 0.0)
            && ((self.is_deep() && is_weak) || is_cliff || self.surcharge_pa > LOADED_PA)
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

    /// A chunk's cells in row order, less those that a quick bound shows to have at least this factor of safety.
    fn cells_to_check(&self, chunk: usize, factor: f64) -> Vec<Cell> {
        let Terrain { height_m, cell_m, soil_material, .. } = self.terrain;
        let seismic = self.shaking.screened_g.length().into();
        let sure_drop_m2 = |level: Slope| (Slope { seismic, ..level }.sure_gradient(factor) * cell_m).squared();
        // What holds of a material soaked and with no cohesion holds of it everywhere.
        let mut always_m2 = [f64::INFINITY; 256];
        for (id, material) in self.materials.iter() {
            let layer = SoilLayer { material, depth_m: 1.0, moisture: 100.0, burn: 0.0 };
            let level = layer.slope_with(self.frictions[usize::from(id.0)], 0.0, 0.0);
            always_m2[usize::from(id.0)] =
                level.map_or(f64::INFINITY, |level| sure_drop_m2(Slope { cohesion_pa: 0.0, ..level }));
        }
        let greatest = |a: f64, b: f64| if a > b { a } else { b };
        let ((columns, rows), mut cells) = (self.terrain.chunk_spans(chunk), Vec::new());
        for row in rows.clone() {
            let (own, soils) = (height_m.row(row), soil_material.row(row));
            let (north, south) =
                (height_m.row(row.saturating_sub(1)), height_m.row((row + 1).min(height_m.rows() - 1)));
            for column in columns.clone() {
                let drop_m = |a: f64, b: f64| greatest(greatest(own[column] - a, own[column] - b), 0.0);
                let x = drop_m(own[column.saturating_sub(1)], own[(column + 1).min(own.len() - 1)]);
                let (drop_m2, cell) = (x * x + drop_m(north[column], south[column]).squared(), (column, row));
                if drop_m2 > always_m2[usize::from(soils[column])]
                    && self.terrain.soil_depth_m(cell) >= THINNEST_SOIL_M
                    && self.slope_at(cell, 0.0, 0.0).is_some_and(|level| drop_m2 > sure_drop_m2(level))
                {
                    cells.push(cell);
                }
            }
        }
        let loaded = self.surcharge.range((columns.start, 0)..(columns.end, 0)).map(|(&cell, _)| cell);
        cells.extend(loaded.filter(|(_, row)| rows.contains(row)));
        cells.sort_by_key(|&(column, row)| (row, column));
        cells.dedup();
        cells
    }

    /// The least factor of safety as of the last screening, and where. If no chunk is watching a
    /// cell, the whole ground is searched.
    fn weakest(&self) -> Option<(f64, Cell)> {
        let watched = self.terrain.chunks.iter().filter_map(|chunk| chunk.weakest).min_by(|a, b| a.0.total_cmp(&b.0));
        watched.or_else(|| {
            (0..self.terrain.chunks.len()).fold(None, |weakest: Option<(f64, Cell)>, chunk| {
                let cells = self.cells_to_check(chunk, weakest.map_or(f64::INFINITY, |(least, _)| least));
                let factors = cells.into_iter().filter_map(|cell| Some((self.check(cell).governing()?.0, cell)));
                weakest.into_iter().chain(factors).min_by(|a, b| a.0.total_cmp(&b.0))
            })
        })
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

    /// A chunk's new summary, the depth of soil in each of its cells that slides, and where to search for circles.
    fn check_chunk(&self, index: usize) -> (Chunk, Vec<(Cell, f64)>, Vec<Cell>) {
        // Most chunks have no wall and no load, and a search of an empty map costs nothing.
        let (columns, rows) = self.terrain.chunk_samples(index);
        let (first, end) = ((columns.start.saturating_sub(1), 0), (columns.end, 0));
        let near = |(_, row): Cell| row + 1 >= rows.start && row < rows.end;
        let crests = self.retaining.range((first, Axis::X)..(end, Axis::X)).filter(|(face, _)| near(face.0));
        let retaining = &crests.map(|(&face, &crest_m)| (face, crest_m)).collect();
        let loads = self.surcharge.range(first..end).filter(|(cell, _)| near(**cell));
        let screen = Screen { retaining, surcharge: &loads.map(|(&cell, &pa)| (cell, pa)).collect(), ..*self };

        let mut chunk =
            Chunk { screened: true, failing: 0, outside_model_range: 0, weakest: None, ..self.terrain.chunks[index] };
        let (mut loose, mut doubtful) = (Vec::new(), Vec::new());
        for cell in screen.cells_to_check(index, WATCHED_FACTOR) {
            let check = screen.check(cell);
            doubtful.extend(check.is_doubtful().then_some(cell));
            let Some((factor, _)) = check.governing() else { continue };
            chunk.failing += u32::from(factor < 1.0);
            chunk.outside_model_range += u32::from(check.stresses.is_some_and(|stresses| stresses.outside_model_range));
            if factor < chunk.weakest.map_or(WATCHED_FACTOR, |(least, _)| least) {
                chunk.weakest = Some((factor, cell));
            }
            if check.sliding_factor().is_some_and(|factor| factor < 1.0) && !check.is_deep() {
                loose.push((cell, self.terrain.soil_depth_m(cell)));
            } else if let Some(slope) = check.slope.filter(|_| check.is_deep() && factor < 1.0) {
                loose.extend(screen.crumbling_m(cell, &slope).map(|depth_m| (cell, depth_m)));
            }
        }
        (chunk, loose, pick_sites(self.terrain, doubtful))
    }
}

/// Screens each disturbed chunk and sets its failing soil loose.
pub(crate) fn screen_disturbed(
    conditions: SlopeConditions,
    mut terrain: ResMut<Terrain>,
    mut slides: ResMut<Slides>,
    mut deep: ResMut<DeepSlides>,
) {
    let disturbed: Vec<usize> = (0..terrain.chunks.len()).filter(|&index| !terrain.chunks[index].screened).collect();
    let screen = conditions.screen(&terrain);
    let results: Vec<_> = disturbed.par_iter().with_min_len(2).map(|&index| screen.check_chunk(index)).collect();
    for (index, (chunk, loose, sites)) in disturbed.into_iter().zip(results) {
        slides.release(&loose);
        deep.watch(index, sites);
        terrain.chunks[index] = chunk;
    }
    // An older save notes every chunk's weakest cell, and those would now hide one that is not noted.
    for chunk in &mut terrain.chunks {
        chunk.weakest.take_if(|(factor, _)| *factor >= WATCHED_FACTOR);
    }
}

impl Terrain {
    /// Screens whatever has changed without waiting for a tick, so that the next record is true.
    pub fn screen_now(world: &mut World) {
        run_now(world, screen_disturbed);
    }
}

pub(crate) fn report(world: &World) -> Value {
    let screen = Screen::of(world);
    let (chunks, weakest) = (&screen.terrain.chunks, screen.weakest());
    let describe = |(_, cell): (f64, Cell)| {
        let check = screen.check(cell);
        json!({
            "at_m": screen.terrain.point(cell).to_array().map(to_millimeter),
            "material": screen.materials[screen.terrain.surface(cell)].name,
            "mode": check.governing().map(|(_, mode)| mode),
            "stresses": check.stresses,
            "bearing_pressure_pa": check.bearing_pressure_pa,
            "bearing_capacity_pa": check.bearing_capacity_pa,
        })
    };
    json!({
        "failing_cells": chunks.iter().map(|chunk| chunk.failing).sum::<u32>(),
        "cells_outside_model_range": screen.terrain.cells_outside_model_range(),
        "least_factor_of_safety": weakest.map(|(factor, _)| factor),
        "weakest": weakest.map(describe),
    })
}

/// The record's warning about soil that the screening cannot judge, if there is any.
pub fn steepness_warning(world: &World) -> Option<String> {
    let cells = world.resource::<Terrain>().cells_outside_model_range();
    (cells > 0).then(|| format!("{cells} cell(s) of soil are too steep for the infinite-slope model"))
}
