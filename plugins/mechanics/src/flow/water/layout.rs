//! Where a cell lives in the padded arrays that the sweep reads.

use std::ops::Range;

use super::lanes::LANES;
use crate::Grid;

/// A cell's update reaches three cells away: slope, flux, then its neighbor's export limit.
pub const GHOSTS: usize = 3;
/// Rows in a band, the unit of work for a thread. Each band computes four rows of slopes twice.
pub const BAND_ROWS: usize = 32;
/// Columns in a tile, the unit in which dry land is skipped.
pub const TILE_COLUMNS: usize = 16;

#[derive(Clone, Copy)]
pub struct Layout {
    pub columns: usize,
    pub rows: usize,
    pub stride: usize,
}

impl Layout {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, stride: columns.next_multiple_of(LANES) + 2 * LANES }
    }

    pub fn len(self) -> usize {
        self.stride * (self.rows + 2 * GHOSTS)
    }

    #[inline]
    pub fn index(self, (column, row): (usize, usize)) -> usize {
        (row + GHOSTS) * self.stride + LANES + column
    }

    pub fn row(self, row: usize) -> Range<usize> {
        self.index((0, row))..self.index((self.columns, row))
    }

    pub fn bands(self) -> usize {
        self.rows.div_ceil(BAND_ROWS)
    }

    pub fn tiles_across(self) -> usize {
        self.columns.div_ceil(TILE_COLUMNS)
    }

    pub fn pad(self, grid: &Grid<f64>, padded: &mut [f64]) {
        for row in 0..self.rows {
            padded[self.row(row)].copy_from_slice(grid.row(row));
        }
    }

    pub fn unpad(self, padded: &[f64]) -> Grid<f64> {
        let mut grid = Grid::filled(self.columns, self.rows, 0.0);
        (0..self.rows).for_each(|row| grid.row_mut(row).copy_from_slice(&padded[self.row(row)]));
        grid
    }
}

/// Depth and velocity. Keeping velocity, not discharge, saves a division in every substep.
#[derive(Clone)]
pub struct Fields {
    pub depth: Vec<f64>,
    pub east: Vec<f64>,
    pub south: Vec<f64>,
}

impl Fields {
    pub fn dry(layout: Layout) -> Self {
        let zeros = || vec![0.0; layout.len()];
        Self { depth: zeros(), east: zeros(), south: zeros() }
    }
}
