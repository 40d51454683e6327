//! Screening the whole ground a chunk at a time, and again only where something has changed.

use bevy::prelude::*;
use loadpath_core::to_millimeter;
use loadpath_mechanics::{Portable, flow::Axis, slope::Slope};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{CellCheck, Screen, SlopeConditions};
use crate::{
    Cell, DeepSlides, Slides, SoilLayer, Terrain, chunks::Chunk, deep::pick_sites, land::THINNEST_SOIL_M, run_now,
};

/// A chunk notes its weakest cell only below this factor of safety, so most cells need only a bound.
const WATCHED_FACTOR: f64 = 1.2;
/// Ground that carries more than this is searched for slip circles, if it is near a slope.
const LOADED_PA: f64 = 5e3;

impl CellCheck {
    /// Whether a slip circle may be worse than this check can tell.
    fn is_doubtful(&self) -> bool {
        let is_weak = self.sliding_factor().is_some_and(|factor| factor < WATCHED_FACTOR);
        let is_cliff = self.stresses.is_some_and(|stresses| stresses.outside_model_range);
        self.slope.is_some_and(|slope| slope.cohesion_pa > 0.0)
            && ((self.is_deep() && is_weak) || is_cliff || self.surcharge_pa > LOADED_PA)
    }
}

impl Screen<'_> {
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
