//! One substep: bands of rows in parallel, each swept once, strip by strip, skipping dry tiles.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;

use super::{
    ShallowWater,
    buffers::{Cells, Line, MARGIN, STRIP_COLUMNS, Samples, Side, Step, Work},
    lanes::{LANES, Lanes},
    layout::{BAND_ROWS, Fields, GHOSTS, TILE_COLUMNS},
    stages::{self, Extremes},
};

/// What a sweep found.
#[derive(Clone, Copy)]
pub struct Swept {
    pub speed_m_s: f64,
    pub finite: bool,
    pub edge_inflow_m2_s: f64,
    pub clamps: u64,
}

impl Swept {
    const NOTHING: Self = Self { speed_m_s: 0.0, finite: true, edge_inflow_m2_s: 0.0, clamps: 0 };

    fn and(self, other: Self) -> Self {
        Self {
            speed_m_s: self.speed_m_s.max(other.speed_m_s),
            finite: self.finite && other.finite,
            edge_inflow_m2_s: self.edge_inflow_m2_s + other.edge_inflow_m2_s,
            clamps: self.clamps + other.clamps,
        }
    }
}

struct Scratch {
    /// West, east, north, and the south faces of this row and the one before.
    sides: [Side; 5],
    /// The last four rows, by row number modulo four.
    lines: [Line; 4],
    /// The rows above, at and below the one in hand.
    samples: [Samples; 3],
    work: Work,
}

/// A band's rows in the arrays being written: depth, eastward and southward velocity.
type Band<'a> = [&'a mut [f64]; 3];

impl ShallowWater {
    /// Computes `next` from `now`.
    pub(super) fn sweep(&mut self, seconds: f64, rain_m: f64) -> Swept {
        let layout = self.layout;
        let (precise_ratio, precise_gravity) = (seconds / self.cell_m, self.gravity_m_s2);
        let [seconds, ratio, gravity] = [seconds, precise_ratio, precise_gravity].map(|value| value as f32);
        let step = Step { seconds, ratio, precise_ratio, gravity, precise_gravity, rain_m, columns: 0 };
        let Fields { depth, east, south } = &mut self.next;
        let mut next = [depth, east, south].map(std::mem::take);
        let mut stale = std::mem::take(&mut self.stale);
        let inside = GHOSTS * layout.stride..(GHOSTS + layout.rows) * layout.stride;
        let [depth, east, south] =
            next.each_mut().map(|field| field[inside.clone()].par_chunks_mut(BAND_ROWS * layout.stride));
        let bands: Vec<Swept> = (depth, east, south, stale.par_chunks_mut(layout.tiles_across()))
            .into_par_iter()
            .enumerate()
            .with_max_len(1)
            .map(|(band, (depth, east, south, stale))| self.sweep_band(step, band, [depth, east, south], stale))
            .collect();
        let [depth, east, south] = next;
        (self.next, self.stale) = (Fields { depth, east, south }, stale);
        bands.into_iter().fold(Swept::NOTHING, Swept::and)
    }

    fn sweep_band(&self, step: Step, band: usize, mut out: Band, stale: &mut [bool]) -> Swept {
        let layout = self.layout;
        let rows = band * BAND_ROWS..((band + 1) * BAND_ROWS).min(layout.rows);
        let columns_of =
            |tiles: Range<usize>| tiles.start * TILE_COLUMNS..(tiles.end * TILE_COLUMNS).min(layout.columns);
        let mut strips: Vec<Range<usize>> = Vec::new();
        for (tile, stale) in stale.iter_mut().enumerate() {
            let columns = columns_of(tile..tile + 1);
            let active = step.rain_m > 0.0 || self.has_water_near(&columns, &rows);
            if active {
                match strips.last_mut() {
                    Some(strip) if strip.end == columns.start && strip.len() < STRIP_COLUMNS => strip.end = columns.end,
                    _ => strips.push(columns),
                }
            } else if *stale {
                for row in out.iter_mut().flat_map(|field| field.chunks_mut(layout.stride)) {
                    row[LANES..][columns.clone()].fill(0.0);
                }
            }
            *stale = active;
        }
        if strips.is_empty() {
            return Swept::NOTHING;
        }
        let mut scratch = Scratch {
            sides: [Side::EMPTY; 5],
            lines: [Line::EMPTY; 4],
            samples: [Samples::EMPTY; 3],
            work: Work::EMPTY,
        };
        strips.into_iter().fold(Swept::NOTHING, |swept, columns| {
            let step = Step { columns: columns.len(), ..step };
            let (rows, out, scratch) = (rows.clone(), &mut out, &mut scratch);
            swept.and(dispatch!(self.level, simd => self.sweep_strip(simd, step, columns.start, rows, out, scratch)))
        })
    }

    /// Water moves one cell a substep at most, so a tile with none in or beside it stays dry.
    fn has_water_near(&self, columns: &Range<usize>, rows: &Range<usize>) -> bool {
        let corner = self.layout.index((columns.start, rows.start)) - self.layout.stride - 1;
        (0..rows.len() + 2).any(|row| {
            let depths = &self.now.depth[corner + row * self.layout.stride..][..columns.len() + 2];
            depths.iter().fold(0, |bits, depth| bits | depth.to_bits()) != 0
        })
    }

    /// Each pass trails the one before by a row, so the state is read and written only once.
    #[inline(always)]
    fn sweep_strip<S: Simd>(
        &self,
        simd: S,
        step: Step,
        first_column: usize,
        rows: Range<usize>,
        out: &mut Band,
        scratch: &mut Scratch,
    ) -> Swept {
        let stride = self.layout.stride;
        // Turn 0 is two rows above the band.
        let corner = self.layout.index((first_column, rows.start)) - 2 * stride - MARGIN - 2;
        let width = step.window() + 2 * MARGIN;
        let cells = |start: usize| Cells {
            depth: &self.now.depth[start..][..width],
            bed: &self.bed[start..][..width],
            east: &self.now.east[start..][..width],
            south: &self.now.south[start..][..width],
        };
        let drag = |start: usize| self.drag.get(start..start + width);
        let crests =
            |side: usize, start: usize| self.walled_rows[start / stride].then(|| &self.crests[side][start..][..width]);

        let mut swept = Swept::NOTHING;
        let mut extremes = Extremes { speed_m_s: 0.0, checksum: Lanes::splat(simd, 0.0) };
        let [west, east, north, south, south_before] = &mut scratch.sides;
        let work = &mut scratch.work;
        let (mut south, mut south_before) = (south, south_before);
        let [mut older, mut old, mut last, mut line] = scratch.lines.each_mut();
        let [mut above, mut here, mut below] = scratch.samples.each_mut();
        here.take(simd, step, cells(corner - stride), above);
        below.take(simd, step, cells(corner), here);
        for turn in 0..rows.len() + 4 {
            let start = corner + turn * stride;
            (above, here, below) = (here, below, above);
            below.take(simd, step, cells(start + stride), here);
            stages::reconstruct(
                simd,
                step,
                [above, here, below],
                drag(start),
                [&mut *west, &mut *east, &mut *north, &mut *south],
                line,
                work,
            );
            if turn >= 1 {
                stages::exchange::<S, 1>(
                    simd,
                    step,
                    [south_before, north],
                    [above, here],
                    crests(1, start),
                    &mut line.north,
                );
                stages::exchange::<S, 0>(simd, step, [east, west], [here, here], crests(0, start), &mut line.west);
            }
            if turn >= 2 {
                stages::limit_exports(simd, step, last, line);
            }
            if turn >= 4 {
                let (start, lines) = (start - 2 * stride, [&*older, &*old, &*last]);
                let at = (turn - 4) * stride + LANES + first_column;
                let row = out.each_mut().map(|field| &mut field[at..][..step.written()]);
                if older.limited || old.limited || last.limited {
                    stages::update::<S, true>(
                        simd,
                        step,
                        cells(start).depth,
                        drag(start),
                        lines,
                        row,
                        &mut extremes,
                        work,
                    );
                    swept.clamps +=
                        old.share[MARGIN..][..step.columns].iter().filter(|&&share| share < 1.0).count() as u64;
                } else {
                    stages::update::<S, false>(
                        simd,
                        step,
                        cells(start).depth,
                        drag(start),
                        lines,
                        row,
                        &mut extremes,
                        work,
                    );
                }
                swept.edge_inflow_m2_s += self.edge_inflow(first_column, step.columns, rows.start + turn - 4, lines);
            }
            (older, old, last, line) = (old, last, line, older);
            (south, south_before) = (south_before, south);
        }
        swept.speed_m_s = extremes.speed_m_s;
        swept.finite = extremes.checksum.is_finite().all_true();
        swept
    }

    /// The discharge into one row of a strip through whichever edges of the grid it touches.
    fn edge_inflow(&self, first_column: usize, columns: usize, row: usize, [above, line, below]: [&Line; 3]) -> f64 {
        let afforded = |mass: f32, left: f32, right: f32| f64::from(mass * if mass > 0.0 { left } else { right });
        let eastward = |at: usize| afforded(line.west.mass[at], line.share[at - 1], line.share[at]);
        let southward = |left: &Line, right: &Line| -> f64 {
            (MARGIN..MARGIN + columns).map(|at| afforded(right.north.mass[at], left.share[at], right.share[at])).sum()
        };
        let mut inflow = 0.0;
        if first_column == 0 {
            inflow += eastward(MARGIN);
        }
        if first_column + columns == self.layout.columns {
            inflow -= eastward(MARGIN + columns);
        }
        if row == 0 {
            inflow += southward(above, line);
        }
        if row + 1 == self.layout.rows {
            inflow -= southward(line, below);
        }
        inflow
    }
}
