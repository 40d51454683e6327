//! The pressure that is not hydrostatic, by Serre, Green and Naghdi with the improved dispersion of Bonneton and others.
//!
//! Its integral P over the depth obeys 3P/h³ − α B(B*P/h) = g B∇η + 2((∇·u)² − det ∇u), where B is the divergence with
//! a term for the bed's slope. It gives the water a kick of −B*P/h before each substep. The waves then have
//! c² = g h (1 + (α − 1)(kh)²/3) / (1 + α (kh)²/3), which is within 1% of Airy's up to kh = 3. The bed's curvature is left out.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Edge, ShallowWater};
use crate::{Grid, Portable};

const ALPHA: f64 = 1.159;
/// Shallower water than this share of a cell has no wave that the grid can show and that is short enough to disperse.
const SHALLOWEST_SHARE: f64 = 0.05;
/// A wave breaks where its surface rises at this share of √(gh), and goes on while that is over the second. Those and
/// the time that it takes to heal, in units of √(h/g), are Kennedy's and others'.
const BREAKING_RISE: [f64; 2] = [0.65, 0.15];
const HEALING: f64 = 5.0;
/// It also breaks where it is steeper than 30°.
const BREAKING_SLOPE: f64 = 0.577;
/// A breaker is hydrostatic for this many depths around it, and so is the water beside an edge that is no wall.
const FADING_DEPTHS: f64 = 2.0;
/// A job for a thread has at least this many cells.
const JOB_CELLS: usize = 8192;

/// Both grids are empty until the first step.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Dispersion {
    /// P over the density. The last step's is the first guess for the next.
    pub pressure: Grid<f64>,
    /// From 1 at a breaker to 0.
    pub breaking: Grid<f64>,
    #[serde(skip)]
    stencils: Vec<Stencil>,
    #[serde(skip)]
    scratch: [Vec<f64>; 2],
}

/// What the solve needs of a cell, and of its east and south faces.
#[derive(Clone, Copy, Default)]
struct Stencil {
    /// h³/3, or less where the water is hydrostatic.
    weight: f64,
    /// The right side of the equation, times that.
    source: f64,
    /// 1/(h dx), or 0 for a face that is closed, and the bed's term.
    per_depth: [f64; 2],
    tilt: [f64; 2],
}

impl Stencil {
    /// B*P/h on one of its faces.
    #[inline(always)]
    fn push(&self, axis: usize, own: f64, next: f64) -> f64 {
        self.per_depth[axis] * ((1.0 + self.tilt[axis]) * next - (1.0 - self.tilt[axis]) * own)
    }

    /// The weights of the cell before, itself and the one after, along an axis.
    #[inline(always)]
    fn line(&self, before: &Self, axis: usize, gain: f64) -> [f64; 3] {
        let ([behind, ahead], scale) = ([before.tilt[axis], self.tilt[axis]], gain * self.weight);
        let [first, second] = [before.per_depth[axis] * (1.0 + behind), self.per_depth[axis] * (1.0 - ahead)];
        [
            -scale * first * (1.0 - behind),
            scale * (first * (1.0 + behind) + second * (1.0 - ahead)),
            -scale * second * (1.0 + ahead),
        ]
    }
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
        self.dispersion = is_on.then(|| self.dispersion.take().unwrap_or_default());
    }

    /// Run it once the ghost cells are filled.
    pub(super) fn disperse(&mut self, dispersion: &mut Dispersion, step_s: f64, edges: &[Edge; 4]) {
        let (columns, rows) = self.size();
        if dispersion.pressure.size() != (columns, rows) || dispersion.breaking.size() != (columns, rows) {
            [dispersion.pressure, dispersion.breaking] = [(); 2].map(|()| Grid::filled(columns, rows, 0.0));
        }
        let Dispersion { pressure, breaking, stencils, scratch: [change, spare] } = dispersion;
        // A row of closed faces comes first, so that each row has one before it.
        stencils.resize(columns * (rows + 1), Stencil::default());
        [&mut *change, &mut *spare].into_iter().for_each(|grid| grid.resize(columns * rows, 0.0));
        let job = JOB_CELLS.div_ceil(columns);
        (stencils[columns..].par_chunks_mut(columns), spare.par_chunks_mut(columns))
            .into_par_iter()
            .with_min_len(job)
            .enumerate()
            .for_each(|(row, (stencils, now))| self.assemble(row, stencils, (breaking, now), step_s, edges));
        breaking.values_mut().copy_from_slice(spare);

        // Douglas's factoring is exact along either axis, and leaves a fifth of the error in a short wave between them.
        let gain = ALPHA / self.cell_m;
        for _ in 0..if columns.min(rows) > 1 { 2 } else { 1 } {
            (change.par_chunks_mut(columns), spare.par_chunks_mut(columns))
                .into_par_iter()
                .with_min_len(job)
                .enumerate()
                .for_each(|(row, (change, spare))| solve_row(row, stencils, pressure, gain, change, spare));
            solve_columns(stencils, gain, change, spare, pressure);
        }

        let (stride, first) = (self.layout.stride, self.layout.index((0, 0)));
        let [east, south] =
            [&mut self.now.east, &mut self.now.south].map(|field| field[first..].par_chunks_mut(stride).take(rows));
        (east, south).into_par_iter().with_min_len(job).enumerate().for_each(|(row, (east, south))| {
            let (above, own) = stencils[row * columns..][..2 * columns].split_at(columns);
            let [north, here, below] =
                [row.saturating_sub(1), row, (row + 1).min(rows - 1)].map(|row| pressure.row(row));
            let mut west = 0.0;
            for column in 0..columns {
                let next = own[column].push(0, here[column], here[(column + 1).min(columns - 1)]);
                east[column] -= 0.5 * step_s * (std::mem::replace(&mut west, next) + next);
                let pushes = above[column].push(1, north[column], here[column])
                    + own[column].push(1, here[column], below[column]);
                south[column] -= 0.5 * step_s * pushes;
            }
        });
    }

    fn assemble(
        &self,
        row: usize,
        stencils: &mut [Stencil],
        (before, now): (&Grid<f64>, &mut [f64]),
        step_s: f64,
        edges: &[Edge; 4],
    ) {
        let ((columns, rows), stride, per_cell) = (self.size(), self.layout.stride, self.cell_m.recip());
        let (depth, bed, east, south) = (&self.now.depth[..], &self.bed[..], &self.now.east[..], &self.now.south[..]);
        let (shallowest_m, first) = (SHALLOWEST_SHARE * self.cell_m, self.layout.index((0, row)));
        let [above, own, below] = [row.saturating_sub(1), row, (row + 1).min(rows - 1)].map(|row| before.row(row));
        // Of the face after a cell: 1/(h dx), the bed's term, and the slope of the surface.
        let face = |at: usize, axis: usize, is_inside: bool| {
            let next = at + [1, stride][axis];
            let is_walled = self.crests[axis].get(next).is_some_and(|&crest_m| crest_m > bed[at].max(bed[next]));
            if !is_inside || is_walled || depth[at].min(depth[next]) < shallowest_m {
                return [0.0; 3];
            }
            let (per_depth, rise_m) = (2.0 / (depth[at] + depth[next]), bed[next] - bed[at]);
            [
                per_depth * per_cell,
                (0.75 * rise_m * per_depth).clamp(-0.5, 0.5),
                (rise_m + (depth[next] - depth[at])) * per_cell,
            ]
        };
        let cells_to = |side: usize, cells: usize| if edges[side] == Edge::Wall { f64::INFINITY } else { cells as f64 };
        let (row_cells, mut west) = (cells_to(2, row).min(cells_to(3, rows - 1 - row)), [0.0; 3]);
        for (column, (stencil, breaking)) in stencils.iter_mut().zip(now).enumerate() {
            let (at, depth_m) = (first + column, depth[first + column]);
            if depth_m < shallowest_m {
                (*stencil, *breaking, west) = Default::default();
                continue;
            }
            let after = [face(at, 0, column + 1 < columns), face(at, 1, row + 1 < rows)];
            let behind = [std::mem::replace(&mut west, after[0]), face(at - stride, 1, row > 0)];
            let slope = |field: &[f64], step: usize| 0.5 * per_cell * (field[at + step] - field[at - step]);
            let flux =
                |field: &[f64], step: usize| depth[at + step] * field[at + step] - depth[at - step] * field[at - step];
            let (wave_m_s, per_depth) = ((self.gravity_m_s2 * depth_m).sqrt(), depth_m.recip());

            let rise = -0.5 * per_cell * (flux(east, 1) + flux(south, stride));
            let nearest =
                [own[column.saturating_sub(1)], own[(column + 1).min(columns - 1)], above[column], below[column]];
            let spread = nearest.into_iter().fold(0.0, f64::max) - self.cell_m * per_depth / (2.0 * FADING_DEPTHS);
            let healed = own[column] - step_s * wave_m_s * per_depth / HEALING;
            let breaks = rise > BREAKING_RISE[usize::from(own[column] > 0.5)] * wave_m_s
                || after[0][2].squared() + after[1][2].squared() > BREAKING_SLOPE * BREAKING_SLOPE;
            *breaking = if breaks { 1.0 } else { spread.max(healed).max(0.0) };

            let edge_cells = row_cells.min(cells_to(0, column)).min(cells_to(1, columns - 1 - column));
            let share = (1.0 - 2.0 * *breaking).min(edge_cells * self.cell_m * per_depth / FADING_DEPTHS).max(0.0);
            let bend =
                |axis: usize| (1.0 - after[axis][1]) * after[axis][2] - (1.0 + behind[axis][1]) * behind[axis][2];
            let (along, across) = (slope(east, 1), slope(south, stride));
            let straining = 2.0 * ((along + across).squared() - along * across + slope(east, stride) * slope(south, 1));
            let weight = share * depth_m.cubed() / 3.0;
            *stencil = Stencil {
                weight,
                source: weight * (straining + self.gravity_m_s2 * per_cell * (bend(0) + bend(1))),
                per_depth: after.map(|face| face[0]),
                tilt: after.map(|face| face[1]),
            };
        }
    }
}

/// Finds a row's residual, and solves along the row by Thomas's algorithm.
fn solve_row(
    row: usize,
    stencils: &[Stencil],
    pressure: &Grid<f64>,
    gain: f64,
    change: &mut [f64],
    ratios: &mut [f64],
) {
    let (columns, rows) = pressure.size();
    let (above, own) = stencils[row * columns..][..2 * columns].split_at(columns);
    let [north, here, south] = [row.saturating_sub(1), row, (row + 1).min(rows - 1)].map(|row| pressure.row(row));
    let (mut before, mut ratio, mut carried) = (&Stencil::default(), 0.0, 0.0);
    for (column, stencil) in own.iter().enumerate() {
        let ([lower, middle, upper], down) = (stencil.line(before, 0, gain), stencil.line(&above[column], 1, gain));
        let beside = lower * here[column.saturating_sub(1)] + upper * here[(column + 1).min(columns - 1)];
        let residual = stencil.source
            - (1.0 + middle + down[1]) * here[column]
            - beside
            - (down[0] * north[column] + down[2] * south[column]);
        let pivot = (1.0 + middle - lower * ratio).recip();
        (before, ratio, carried) = (stencil, upper * pivot, (residual - lower * carried) * pivot);
        (ratios[column], change[column]) = (ratio, carried);
    }
    change.iter_mut().zip(ratios).rev().fold(0.0, |after, (change, ratio)| {
        *change -= *ratio * after;
        *change
    });
}

/// The rows of a grid, cut into strips of this many columns.
fn strips(values: &mut [f64], columns: usize, width: usize) -> Vec<Vec<&mut [f64]>> {
    let mut strips: Vec<Vec<_>> = (0..columns.div_ceil(width)).map(|_| Vec::new()).collect();
    for row in values.chunks_mut(columns) {
        strips.iter_mut().zip(row.chunks_mut(width)).for_each(|(strip, part)| strip.push(part));
    }
    strips
}

/// Solves down the columns, many at once, and adds the result to the pressure.
fn solve_columns(stencils: &[Stencil], gain: f64, change: &mut [f64], ratios: &mut [f64], pressure: &mut Grid<f64>) {
    let (columns, rows) = pressure.size();
    let width = columns.div_ceil(rayon::current_num_threads()).max(JOB_CELLS.div_ceil(rows)).min(columns);
    let [change, ratios, pressure] = [change, ratios, pressure.values_mut()].map(|grid| strips(grid, columns, width));
    (change, ratios, pressure).into_par_iter().enumerate().for_each(|(strip, (mut change, mut ratios, pressure))| {
        let (count, zeros) = (change[0].len(), vec![0.0; width]);
        let (mut ratios_above, mut carried) = (&zeros[..count], &zeros[..count]);
        for (row, (change, ratios)) in change.iter_mut().zip(&mut ratios).enumerate() {
            let [above, own] = [row, row + 1].map(|row| &stencils[row * columns + strip * width..][..count]);
            for at in 0..count {
                let [lower, middle, upper] = own[at].line(&above[at], 1, gain);
                let pivot = (1.0 + middle - lower * ratios_above[at]).recip();
                (ratios[at], change[at]) = (upper * pivot, (change[at] - lower * carried[at]) * pivot);
            }
            (ratios_above, carried) = (ratios, change);
        }
        let mut below = zeros;
        for ((change, ratios), pressure) in change.into_iter().zip(ratios).zip(pressure).rev() {
            for (((below, change), ratio), pressure) in below.iter_mut().zip(&*change).zip(&*ratios).zip(pressure) {
                *below = change - ratio * *below;
                // A cell that is not finite must not spoil the rest, and subnormal numbers are slow.
                let sum = *pressure + *below;
                *pressure = if sum.abs() > 1e-30 && sum.is_finite() { sum } else { 0.0 };
            }
        }
    });
}
