//! The pressure that is not hydrostatic, by Serre, Green and Naghdi with the improved dispersion of Bonneton and others.
//!
//! Its integral P over the depth obeys 3P/h³ − α B(B*P/h) = g B∇η + 2((∇·u)² − det ∇u), where B is the divergence with
//! a term for the bed's slope. It gives the water a kick of −B*P/h before each substep. The waves then have
//! c² = g h (1 + (α − 1)(kh)²/3) / (1 + α (kh)²/3), which is within 1% of Airy's up to kh = 3. The bed's curvature is left out.

mod assembly;
mod solving;

use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Edge, ShallowWater,
    lanes::{LANES, Lanes, Precise, load},
    layout::{GHOSTS, Layout},
};
use crate::{Grid, Portable};

const ALPHA: f64 = 1.159;
/// A job for a thread has at least this many cells.
const JOB_CELLS: usize = 8192;

/// Its grids are padded as the water's are, with zeros.
#[derive(Clone)]
pub(super) struct Dispersion {
    /// P over the density. The last step's is the first guess for the next.
    pressure: Vec<f32>,
    /// From 1 at a breaker to 0.
    breaking: Vec<f32>,
    /// A row of closed faces comes first, so that each row has one before it.
    stencils: Vec<Stencils>,
    scratch: [Vec<f32>; 2],
}

/// Its saved form.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    pressure: Grid<f64>,
    breaking: Grid<f64>,
}

/// What the solve needs of each cell in a padded row, and of its east and south faces.
#[derive(Clone)]
struct Stencils {
    /// h³/3, or less where the water is hydrostatic.
    weight: Vec<f32>,
    /// The right side of the equation, times that.
    source: Vec<f32>,
    /// 1/(h dx), or 0 for a face that is closed, and the bed's term.
    per_depth: [Vec<f32>; 2],
    tilt: [Vec<f32>; 2],
}

impl Stencils {
    /// B*P/h on the faces after some cells.
    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, at: usize, axis: usize, own: Lanes<S>, next: Lanes<S>) -> Lanes<S> {
        let tilt = load(simd, &self.tilt[axis], at);
        load(simd, &self.per_depth[axis], at) * ((tilt + 1.0) * next + (tilt - 1.0) * own)
    }

    /// The weights of the cell before, itself and the one after, along an axis. `before` is the row of the first.
    #[inline(always)]
    fn line<S: Simd>(&self, simd: S, at: usize, axis: usize, before: &Self, gain: f32) -> [Lanes<S>; 3] {
        let (back, scale) = (at + axis - 1, load(simd, &self.weight, at) * gain);
        let (behind, ahead) = (load(simd, &before.tilt[axis], back), load(simd, &self.tilt[axis], at));
        let first = load(simd, &before.per_depth[axis], back) * (behind + 1.0) * scale;
        let second = load(simd, &self.per_depth[axis], at) * (ahead - 1.0) * scale;
        [first * (behind - 1.0), first * (behind + 1.0) + second * (ahead - 1.0), second * (ahead + 1.0)]
    }
}

impl Dispersion {
    fn new(layout: Layout) -> Self {
        let (grid, row) = (|| vec![0.0; layout.len()], || vec![0.0; layout.stride]);
        let closed = Stencils { weight: row(), source: row(), per_depth: [row(), row()], tilt: [row(), row()] };
        Self { pressure: grid(), breaking: grid(), stencils: vec![closed; layout.rows + 1], scratch: [grid(), grid()] }
    }

    pub fn stored(&self, layout: Layout) -> Stored {
        let [pressure, breaking] = [&self.pressure, &self.breaking].map(|padded| {
            Grid::from_fn(layout.columns, layout.rows, |column, row| padded[layout.index((column, row))].into())
        });
        Stored { pressure, breaking }
    }

    /// A grid of another size counts as zeros.
    pub fn restored(stored: &Stored, layout: Layout) -> Self {
        let mut own = Self::new(layout);
        for (grid, padded) in [(&stored.pressure, &mut own.pressure), (&stored.breaking, &mut own.breaking)] {
            if grid.size() == (layout.columns, layout.rows) {
                grid.cells().for_each(|cell| padded[layout.index(cell)] = grid[cell] as f32);
            }
        }
        own
    }
}

/// Where each block of cells starts in a padded row.
#[inline(always)]
fn blocks(layout: Layout) -> impl Iterator<Item = usize> {
    (0..layout.columns.div_ceil(LANES)).map(|block| (block + 1) * LANES)
}

/// The padded rows of a grid that are not ghosts.
fn rows_of<T: Send>(layout: Layout, grid: &mut [T]) -> impl IndexedParallelIterator<Item = &mut [T]> {
    let inside = &mut grid[GHOSTS * layout.stride..][..layout.rows * layout.stride];
    inside.par_chunks_mut(layout.stride).with_min_len(JOB_CELLS.div_ceil(layout.columns))
}

/// A padded row of a grid, with the rows above and below it.
#[inline(always)]
fn rows_about<T>(layout: Layout, grid: &[T], row: usize) -> [&[T]; 3] {
    [0, 1, 2].map(|below| &grid[(GHOSTS + row + below - 1) * layout.stride..][..layout.stride])
}

/// The phase speed and the group speed of a wave of this period, with dispersion or without.
pub fn wave_speeds_m_s(period_s: f64, depth_m: f64, gravity_m_s2: f64, disperses: bool) -> [f64; 2] {
    let long_m_s = (gravity_m_s2 * depth_m).sqrt();
    if !disperses {
        return [long_m_s; 2];
    }
    // A quadratic in (kh)².
    let (upper, lower) = ((ALPHA - 1.0) / 3.0, ALPHA / 3.0);
    let frequency = (std::f64::consts::TAU / period_s).squared() * depth_m / gravity_m_s2;
    let half = 0.5 * (1.0 - lower * frequency);
    let squared = frequency / (half + (half * half + upper * frequency).sqrt());
    let phase_m_s = long_m_s * ((1.0 + upper * squared) / (1.0 + lower * squared)).sqrt();
    [
        phase_m_s,
        phase_m_s * (1.0 + upper * squared / (1.0 + upper * squared) - lower * squared / (1.0 + lower * squared)),
    ]
}

impl ShallowWater {
    pub fn disperses(&self) -> bool {
        self.dispersion.is_some()
    }

    pub fn set_dispersion(&mut self, is_on: bool) {
        self.dispersion =
            is_on.then(|| self.dispersion.take().unwrap_or_else(|| Box::new(Dispersion::new(self.layout))));
    }

    /// Run it once the ghost cells are filled.
    pub(super) fn disperse(&mut self, dispersion: &mut Dispersion, step_s: f64, edges: &[Edge; 4]) {
        let (layout, level) = (self.layout, self.level);
        let Dispersion { pressure, breaking, stencils, scratch: [change, spare] } = dispersion;
        rows_of(layout, spare).zip(&mut stencils[1..]).enumerate().for_each(|(row, (now, stencils))| {
            dispatch!(level, simd => self.assemble(simd, row, stencils, (breaking, now), step_s as f32, edges));
        });
        std::mem::swap(breaking, spare);

        // Douglas's factoring is exact along either axis, and leaves a fifth of the error in a short wave between them.
        let system = solving::System { layout, stencils, gain: (ALPHA / self.cell_m) as f32 };
        for _ in 0..if layout.columns.min(layout.rows) > 1 { 2 } else { 1 } {
            rows_of(layout, change).zip(rows_of(layout, spare)).enumerate().for_each_init(
                || [(); 2].map(|()| vec![0.0; layout.stride]),
                |room, (row, (change, ratios))| {
                    dispatch!(level, simd => system.solve_row(simd, row, pressure, [change, ratios], room));
                },
            );
            dispatch!(level, simd => system.solve_columns(simd, change, spare, pressure));
        }

        let velocities = rows_of(layout, &mut self.now.east).zip(rows_of(layout, &mut self.now.south));
        velocities.enumerate().for_each(|(row, (east, south))| {
            let (pressures, stencils) = (rows_about(layout, pressure, row), [&stencils[row], &stencils[row + 1]]);
            dispatch!(level, simd => kick(simd, layout, pressures, stencils, [east, south], step_s as f32));
        });
    }
}

/// Gives a row of cells the mean of the pushes on their faces.
#[inline(always)]
fn kick<S: Simd>(
    simd: S,
    layout: Layout,
    [north, here, south]: [&[f32]; 3],
    [above, own]: [&Stencils; 2],
    velocities: [&mut [f64]; 2],
    step_s: f32,
) {
    let [eastward, southward] = velocities;
    for at in blocks(layout) {
        let pressure = load(simd, here, at);
        let along_x = own.push(simd, at - 1, 0, load(simd, here, at - 1), pressure)
            + own.push(simd, at, 0, pressure, load(simd, here, at + 1));
        let along_z = above.push(simd, at, 1, load(simd, north, at), pressure)
            + own.push(simd, at, 1, pressure, load(simd, south, at));
        Precise::load(simd, eastward, at).minus(Precise::of(along_x * (0.5 * step_s))).store(eastward, at);
        Precise::load(simd, southward, at).minus(Precise::of(along_z * (0.5 * step_s))).store(southward, at);
    }
}
