//! The heightfield and its geometry.

use std::{collections::BTreeMap, ops::Range};

use bevy::prelude::*;
use loadpath_core::{MaterialId, Materials, input::Invalid};
use loadpath_mechanics::{Grid, Portable};
use serde::{Deserialize, Serialize};

use crate::{Cave, Groundwater, chunks::Chunk};

/// Thinner soil than this is neither screened nor seen. It is a game rule.
pub(crate) const THINNEST_SOIL_M: f64 = 0.05;
/// Ground that slides by this much in one update scatters its riprap. It is a game rule.
const SCATTERING_M: f64 = 0.01;
/// A cell at the very rim of a brush, with less weight than this before squaring, is left alone.
const LEAST_BRUSH_WEIGHT: f64 = 1e-3;
/// A ray is marched at most this many half cells, which bounds the time that one from far away takes.
const MOST_RAY_STEPS: usize = 100_000;
/// Halvings of the last step of a ray, which leave a millionth of it.
const RAY_BISECTIONS: usize = 20;

/// A height sample, as column and row. It is also the center of a fluid cell.
pub type Cell = (usize, usize);

/// Soil over rock, centered on the world's origin, with north at −Z.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Terrain {
    pub(crate) cell_m: f64,
    pub(crate) height_m: Grid<f64>,
    /// The top of the rock. Soil fills the rest.
    pub(crate) rock_m: Grid<f64>,
    pub(crate) soil_material: Grid<u8>,
    pub(crate) rock_material: Grid<u8>,
    /// Bedrock lies below this everywhere.
    pub(crate) floor_m: f64,
    pub(crate) moisture: Grid<f32>,
    /// Whether the groundwater has been brought up to `moisture`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_table: bool,
    /// An older save has none, and its `moisture` serves until the first weathering.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dampness: Option<Grid<f32>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) riprap: BTreeMap<Cell, f32>,
    pub(crate) burn: Grid<f32>,
    pub(crate) caves: Vec<Cave>,
    pub(crate) chunks: Vec<Chunk>,
    /// The sum of the heights, had slides conserved volume exactly.
    pub(crate) expected_sum_m: f64,
    /// What rounding has left out of that sum. Erosion adds many changes that are below its last digit.
    #[serde(default, skip_serializing_if = "loadpath_core::state::is_zero")]
    pub(crate) expected_rest_m: f64,
    pub(crate) fallen_bodies: u64,
    #[serde(skip)]
    pub(crate) just_lost_bodies: bool,
}

impl Terrain {
    pub fn cell_m(&self) -> f64 {
        self.cell_m
    }

    pub fn heights(&self) -> &Grid<f64> {
        &self.height_m
    }

    /// The percentage of the soil's depth that is below the water table.
    pub fn moisture(&self) -> &Grid<f32> {
        &self.moisture
    }

    /// A 0-100 indicator of how wet the surface is, for its look and for fire.
    pub fn dampness(&self) -> &Grid<f32> {
        self.dampness.as_ref().unwrap_or(&self.moisture)
    }

    pub(crate) fn dampness_mut(&mut self) -> &mut Grid<f32> {
        self.dampness.get_or_insert_with(|| self.moisture.clone())
    }

    /// A 0-100 indicator.
    pub fn burn(&self) -> &Grid<f32> {
        &self.burn
    }

    pub fn caves(&self) -> &[Cave] {
        &self.caves
    }

    /// Whether this tick's terrain step removed bodies that had fallen off the map.
    pub fn has_just_lost_bodies(&self) -> bool {
        self.just_lost_bodies
    }

    #[inline]
    pub fn soil_depth_m(&self, cell: Cell) -> f64 {
        self.height_m[cell] - self.rock_m[cell]
    }

    /// The soil, however thin.
    #[inline]
    pub fn soil(&self, cell: Cell) -> MaterialId {
        MaterialId(self.soil_material[cell])
    }

    pub fn rock(&self, cell: Cell) -> MaterialId {
        MaterialId(self.rock_material[cell])
    }

    pub fn is_bare(&self, cell: Cell) -> bool {
        self.soil_depth_m(cell) < THINNEST_SOIL_M
    }

    /// The material on top.
    #[inline]
    pub fn surface(&self, cell: Cell) -> MaterialId {
        MaterialId(if self.soil_depth_m(cell) >= THINNEST_SOIL_M {
            self.soil_material[cell]
        } else {
            self.rock_material[cell]
        })
    }

    /// [`surface`](Self::surface) for each cell of a row.
    pub fn surface_row(&self, row: usize) -> impl Iterator<Item = MaterialId> {
        let depths = self.height_m.row(row).iter().zip(self.rock_m.row(row)).map(|(top, rock)| top - rock);
        let layers = depths.zip(self.soil_material.row(row)).zip(self.rock_material.row(row));
        layers.map(|((depth_m, &soil), &rock)| MaterialId(if depth_m >= THINNEST_SOIL_M { soil } else { rock }))
    }

    /// The pressure that the surface can now bear under a footing 1 m wide; `None` has no limit.
    #[inline]
    pub fn bearing_pa(&self, cell: Cell, materials: &Materials) -> Option<f64> {
        let material = &materials[self.surface(cell)];
        Some(material.bearing_pa? * material.strength_left(self.moisture[cell], self.burn[cell]))
    }

    /// From the first sample to the last, eastward and southward.
    #[inline]
    pub fn size_m(&self) -> Vec2 {
        let (columns, rows) = self.height_m.size();
        Vec2::new(columns as f32 - 1.0, rows as f32 - 1.0) * self.cell_m as f32
    }

    /// A cell's x and z.
    #[inline]
    pub fn position(&self, (column, row): Cell) -> Vec2 {
        Vec2::new(column as f32, row as f32) * self.cell_m as f32 - 0.5 * self.size_m()
    }

    pub fn point(&self, cell: Cell) -> Vec3 {
        self.position(cell).extend(self.height_m[cell] as f32).xzy()
    }

    /// A position in columns and rows.
    #[inline]
    fn on_grid(&self, at: Vec2) -> Vec2 {
        (at + 0.5 * self.size_m()) / self.cell_m as f32
    }

    /// Whether a cell is on this map. One that was picked in another world may not be.
    pub fn has_cell(&self, (column, row): Cell) -> bool {
        column < self.height_m.columns() && row < self.height_m.rows()
    }

    /// For a cell that a file gave.
    pub fn require(&self, cell: Cell) -> Result<(), Invalid> {
        self.has_cell(cell).then_some(()).ok_or_else(|| Invalid::new(format!("cell {cell:?} is not in this world")))
    }

    /// The cell that a position lies in, if it is on the map.
    #[inline]
    pub fn cell_at(&self, at: Vec2) -> Option<Cell> {
        let (place, (columns, rows)) = (self.on_grid(at) + 0.5, self.height_m.size());
        let cell = (place.x as usize, place.y as usize);
        (place.x >= 0.0 && place.y >= 0.0 && cell.0 < columns && cell.1 < rows).then_some(cell)
    }

    /// As [`cell_at`](Self::cell_at), for a position that a user gave.
    pub fn require_cell(&self, at: Vec2) -> Result<Cell, Invalid> {
        let half = 0.5 * self.size_m();
        self.cell_at(at).ok_or_else(|| {
            Invalid::new(format!(
                "({}, {}) is off the map, which reaches ±{} m east and ±{} m south",
                at.x, at.y, half.x, half.y
            ))
        })
    }

    /// The cells whose centers lie in a rectangle, in row order.
    pub fn cells_in(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.spans_in(min, max);
        cells(columns, rows)
    }

    /// The columns and rows of [`cells_in`](Self::cells_in).
    #[inline]
    pub fn spans_in(&self, min: Vec2, max: Vec2) -> (Range<usize>, Range<usize>) {
        // By casts, because `floor` and `ceil` are library calls on the baseline instruction set.
        let span = |low: f32, high: f32, samples: usize| {
            let (first, last) = (low as u32, high as u32 as usize);
            first as usize + usize::from((first as f32) < low)..if high >= 0.0 { (last + 1).min(samples) } else { 0 }
        };
        let (low, high) = (self.on_grid(min), self.on_grid(max));
        (span(low.x, high.x, self.height_m.columns()), span(low.y, high.y, self.height_m.rows()))
    }

    /// The greatest of some value over the cells in and around a rectangle. It is infinite if there are more than
    /// `most_cells` of them, which are then not looked at.
    pub fn greatest_around(&self, [min, max]: [Vec2; 2], most_cells: usize, value: impl Fn(Cell) -> f32) -> f32 {
        let (columns, rows) = self.spans_in(min - self.cell_m as f32, max + self.cell_m as f32);
        if columns.len() * rows.len() > most_cells {
            return f32::INFINITY;
        }
        cells(columns, rows).map(value).fold(f32::NEG_INFINITY, f32::max)
    }

    /// The cells under a round brush, each with a weight that falls smoothly from 1 at its center.
    /// A brush smaller than a cell covers the cell it is in.
    pub fn cells_under(&self, at: Vec2, radius_m: f32) -> Vec<(Cell, f64)> {
        let weight = |cell| (cell, f64::from(1.0 - self.position(cell).distance_squared(at) / (radius_m * radius_m)));
        let inside =
            self.cells_in(at - radius_m, at + radius_m).map(weight).filter(|(_, weight)| *weight > LEAST_BRUSH_WEIGHT);
        let found: Vec<_> = inside.map(|(cell, weight)| (cell, weight * weight)).collect();
        if found.is_empty() { self.cell_at(at).map(|cell| (cell, 1.0)).into_iter().collect() } else { found }
    }

    /// The height of the surface that bodies collide with, if the position is on the map.
    pub fn height_at(&self, at: Vec2) -> Option<f32> {
        self.between_cells(at, |cell| self.height_m[cell] as f32)
    }

    /// Any value of the cells, interpolated as the ground is.
    #[inline]
    pub fn between_cells(&self, at: Vec2, value: impl Fn(Cell) -> f32) -> Option<f32> {
        self.cell_at(at)?;
        let last = Vec2::new(self.height_m.columns() as f32, self.height_m.rows() as f32) - 1.0;
        let place = self.on_grid(at).clamp(Vec2::ZERO, last);
        let corner = place.floor().min(last - 1.0);
        let Vec2 { x, y } = place - corner;
        let height = |east, south| value((corner.x as usize + east, corner.y as usize + south));
        // Rapier splits each square from its north-east corner to its south-west one.
        Some(if x + y <= 1.0 {
            height(0, 0) + x * (height(1, 0) - height(0, 0)) + y * (height(0, 1) - height(0, 0))
        } else {
            height(1, 1) + (1.0 - x) * (height(0, 1) - height(1, 1)) + (1.0 - y) * (height(1, 0) - height(1, 1))
        })
    }

    pub fn normal(&self, cell: Cell) -> Vec3 {
        let [east, south] = self.height_m.gradient(cell, self.cell_m);
        Vec3::new(-east as f32, 1.0, -south as f32).normalize()
    }

    /// The distance along a ray to where it first goes into the ground.
    pub fn cast_ray(&self, ray: Ray3d) -> Option<f32> {
        let clearance = |distance: f32| {
            self.height_at(ray.get_point(distance).xz()).map(|ground| ray.get_point(distance).y - ground)
        };
        let step = 0.5 * self.cell_m as f32;
        let farthest = ray.origin.xz().length() + self.size_m().length() + (ray.origin.y - self.floor_m as f32).abs();
        let above = |distance: f32| clearance(distance).is_none_or(|clearance| clearance > 0.0);
        let steps = (0..((farthest / step) as usize).min(MOST_RAY_STEPS)).map(|index| index as f32 * step);
        let mut far = steps.skip_while(|&distance| !above(distance)).find(|&distance| !above(distance))?;
        let mut near = far - step;
        for _ in 0..RAY_BISECTIONS {
            let middle = 0.5 * (near + far);
            if above(middle) { near = middle } else { far = middle }
        }
        Some(far)
    }

    /// Adds or removes ground, as opposed to moving it.
    pub(crate) fn reshape(&mut self, cell: Cell, height_m: f64) {
        let (before_m, change_m) = (self.expected_sum_m, height_m - self.height_m[cell] + self.expected_rest_m);
        self.expected_sum_m += change_m;
        self.expected_rest_m = change_m - (self.expected_sum_m - before_m);
        self.height_m[cell] = height_m;
        self.rock_m[cell] = self.rock_m[cell].min(height_m);
        self.mark_reshaped(cell);
    }

    /// Moves soil and its water by changes that sum to nothing. Returns the volume that was laid down, and how often
    /// rounding would have taken a cell below its rock.
    pub(crate) fn shift_soil(&mut self, changes_m: &[(Cell, f64)], groundwater: &mut Groundwater) -> (f64, u64) {
        groundwater.carry(self, changes_m);
        let (mut laid_m3, mut clamps) = (0.0, 0);
        for &(cell, change_m) in changes_m {
            let (height_m, rock_m) = (self.height_m[cell] + change_m, self.rock_m[cell]);
            clamps += u64::from(height_m < rock_m);
            self.height_m[cell] = height_m.max(rock_m);
            laid_m3 += change_m.max(0.0) * self.cell_m.squared();
            if change_m.abs() > SCATTERING_M {
                self.riprap.remove(&cell);
            }
            self.mark_reshaped(cell);
        }
        (laid_m3, clamps)
    }

    pub(crate) fn height_sum_m(&self) -> f64 {
        (0..self.height_m.rows()).map(|row| self.height_m.row(row).iter().sum::<f64>()).sum()
    }

    pub(crate) fn soil_volume_m3(&self) -> f64 {
        self.height_m.values().iter().zip(self.rock_m.values()).map(|(top, rock)| top - rock).sum::<f64>()
            * self.cell_m.squared()
    }

    /// Ground that has appeared or vanished without being accounted for.
    pub(crate) fn residual_m3(&self) -> f64 {
        (self.height_sum_m() - self.expected_sum_m) * self.cell_m.squared()
    }

    /// Checks what a save could get wrong.
    pub(crate) fn is_consistent(&self, materials: &Materials) -> bool {
        let sizes = [
            self.rock_m.size(),
            self.soil_material.size(),
            self.rock_material.size(),
            self.moisture.size(),
            self.burn.size(),
            self.dampness().size(),
        ];
        let mut used = self.soil_material.values().iter().chain(self.rock_material.values());
        sizes == [self.height_m.size(); 6]
            && self.riprap.keys().all(|&cell| self.has_cell(cell))
            && self.chunks.len() == self.chunk_count()
            && !self.chunks.is_empty()
            && used.all(|&material| usize::from(material) < materials.iter().len())
    }
}

pub(crate) fn cells(columns: Range<usize>, rows: Range<usize>) -> impl Iterator<Item = Cell> {
    rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
}
