//! The 2D shallow-water equations by finite volumes.
//!
//! MUSCL-Hancock on depth, surface and velocity (second order), hydrostatic reconstruction (a still
//! lake stays still), HLL fluxes and implicit Manning friction. Pressure is hydrostatic and velocity
//! uniform over the depth, so it stops being valid for waves shorter than some ten depths, unless
//! [dispersion](ShallowWater::set_dispersion) is on.
//!
//! Depths are kept and added up in double precision, and fluxes are found in single. No fused multiply-add or approximate instruction is used and sums run in a fixed order, so the
//! bits do not depend on the instruction set or the number of threads.

mod buffers;
mod dispersion;
mod edges;
mod lanes;
mod layout;
mod stages;
mod stored;
mod sweep;

use fearless_simd::Level;

use super::{Axis, Crests, DRY_DEPTH_M, Face, Tally};
use crate::{Grid, Portable};
pub use dispersion::wave_speeds_m_s;
pub use edges::Edge;
use layout::{Fields, Layout};

/// The crest of a face that has no wall.
const NO_WALL_M: f64 = -1e30;

/// What acts on the water from outside during a substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forcing {
    /// West, east, north and south.
    pub edges: [Edge; 4],
    pub rain_m_s: f64,
}

/// Water over a bed. Cells are addressed as `(column, row)`.
#[derive(Clone)]
pub struct ShallowWater {
    layout: Layout,
    cell_m: f64,
    gravity_m_s2: f64,
    bed: Vec<f64>,
    /// g·n² for each cell; empty without friction.
    drag: Vec<f64>,
    /// The crest on each cell's west and north face; empty until there is a wall.
    crests: [Vec<f64>; 2],
    walled: Vec<Face>,
    /// Whether each row of the padded arrays has a crest.
    walled_rows: Vec<bool>,
    now: Fields,
    next: Fields,
    /// Tiles in which `next` still holds the water of two substeps ago.
    stale: Vec<bool>,
    /// The fastest signal in `now`, if it is known.
    speed_m_s: Option<f64>,
    level: Level,
    dispersion: Option<Box<dispersion::Dispersion>>,
}

impl ShallowWater {
    /// A dry, frictionless bed of at least one cell.
    pub fn new(bed_m: &Grid<f64>, cell_m: f64, gravity_m_s2: f64) -> Self {
        let layout = Layout::new(bed_m.columns(), bed_m.rows());
        let mut bed = vec![0.0; layout.len()];
        layout.pad(bed_m, &mut bed);
        Self {
            layout,
            cell_m,
            gravity_m_s2,
            bed,
            drag: Vec::new(),
            crests: Default::default(),
            walled: Vec::new(),
            walled_rows: vec![false; layout.len() / layout.stride],
            now: Fields::dry(layout),
            next: Fields::dry(layout),
            stale: vec![false; layout.bands() * layout.tiles_across()],
            speed_m_s: None,
            level: Level::new(),
            dispersion: None,
        }
    }

    /// As [`new`](Self::new), with still water of these depths on a grid of the same size.
    pub fn at_rest(bed_m: &Grid<f64>, depth_m: &Grid<f64>, cell_m: f64, gravity_m_s2: f64) -> Self {
        let mut water = Self::new(bed_m, cell_m, gravity_m_s2);
        water.layout.pad(depth_m, &mut water.now.depth);
        water
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.layout.columns, self.layout.rows)
    }

    #[inline]
    pub fn depth_m(&self, cell: (usize, usize)) -> f64 {
        self.now.depth[self.layout.index(cell)]
    }

    #[inline]
    pub fn bed_m(&self, cell: (usize, usize)) -> f64 {
        self.bed[self.layout.index(cell)]
    }

    /// The elevation of the surface, which is the bed's where it is dry.
    #[inline]
    pub fn level_m(&self, cell: (usize, usize)) -> f64 {
        self.bed_m(cell) + self.depth_m(cell)
    }

    /// Eastward and southward.
    #[inline]
    pub fn velocity_m_s(&self, cell: (usize, usize)) -> [f64; 2] {
        let index = self.layout.index(cell);
        [self.now.east[index], self.now.south[index]]
    }

    pub fn depth_row(&self, row: usize) -> &[f64] {
        &self.now.depth[self.layout.row(row)]
    }

    /// Eastward and southward.
    pub fn velocity_rows(&self, row: usize) -> [&[f64]; 2] {
        [&self.now.east, &self.now.south].map(|field| &field[self.layout.row(row)])
    }

    pub fn cell_m(&self) -> f64 {
        self.cell_m
    }

    /// As [`Grid::around`].
    #[inline]
    pub fn around(&self, cell: (usize, usize)) -> [(usize, usize); 4] {
        crate::grid::around(self.size(), cell)
    }

    /// That of the wall on a face, or far below any ground.
    #[inline]
    pub fn crest_m(&self, (cell, axis): Face) -> f64 {
        self.crests[axis as usize].get(self.layout.index(axis.next(cell))).copied().unwrap_or(NO_WALL_M)
    }

    pub fn depths(&self) -> Grid<f64> {
        self.layout.unpad(&self.now.depth)
    }

    /// The order of the sum is fixed, because the audit of a format 1 save works its residual out again.
    pub fn volume_m3(&self) -> f64 {
        let Layout { columns, rows, .. } = self.layout;
        // Four rows side by side, since each addition to one sum waits for the last.
        let four_from = |first: usize| {
            let four = [0, 1, 2, 3].map(|row| &self.depth_row((first + row).min(rows - 1))[..columns]);
            let sums =
                (0..columns).fold([0.0; 4], |sums, column| std::array::from_fn(|row| sums[row] + four[row][column]));
            sums.into_iter().take(rows - first)
        };
        (0..rows).step_by(4).flat_map(four_from).sum::<f64>() * self.cell_m * self.cell_m
    }

    pub fn set(&mut self, cell: (usize, usize), depth_m: f64, velocity_m_s: [f64; 2]) {
        let index = self.layout.index(cell);
        let before_m_s = self.signal_m_s(index);
        self.now.depth[index] = depth_m;
        [self.now.east[index], self.now.south[index]] = if depth_m > DRY_DEPTH_M { velocity_m_s } else { [0.0; 2] };
        // Only a change to the fastest cell calls for a new survey.
        let after_m_s = self.signal_m_s(index);
        let known = self.speed_m_s.filter(|&fastest| before_m_s < fastest && after_m_s.is_finite());
        self.speed_m_s = known.map(|fastest| fastest.max(after_m_s));
    }

    /// c = √(g h), the speed of a long wave through the water of a cell.
    pub fn wave_speed_m_s(&self, cell: (usize, usize)) -> f64 {
        (self.gravity_m_s2 * self.depth_m(cell)).sqrt()
    }

    /// max(|u|, |v|) + c, or NaN if any of those is not finite in single precision.
    fn signal_m_s(&self, index: usize) -> f64 {
        let Fields { depth, east, south } = &self.now;
        let (u, v, celerity) = (east[index].abs(), south[index].abs(), (self.gravity_m_s2 * depth[index]).sqrt());
        if ((u + v + depth[index]) as f32 + celerity as f32).is_finite() { u.max(v) + celerity } else { f64::NAN }
    }

    /// Adds still water, or takes some away, and returns the change: never more than the cell holds.
    pub fn add_depth(&mut self, cell: (usize, usize), change_m: f64) -> f64 {
        let before = self.depth_m(cell);
        // Not `max`, which would turn a NaN into a dry cell before it could be counted.
        let after = if before + change_m < 0.0 { 0.0 } else { before + change_m };
        let dilution = if after > before { before / after } else { 1.0 };
        self.set(cell, after, self.velocity_m_s(cell).map(|part| part * dilution));
        after - before
    }

    /// Moves the bed under the water, which keeps its depth and so its volume.
    pub fn bed_row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.bed[self.layout.row(row)]
    }

    /// Sets Manning's n, in s/m^(1/3), for a row of cells.
    pub fn set_manning_row(&mut self, row: usize, manning_n: impl Iterator<Item = f64>) {
        self.drag.resize(self.layout.len(), 0.0);
        for (drag, n) in self.drag[self.layout.row(row)].iter_mut().zip(manning_n) {
            *drag = self.gravity_m_s2 * n * n;
        }
    }

    /// Replaces the walls. Water crosses a listed face only above its crest.
    pub fn set_walls(&mut self, crests: &Crests) {
        let layout = self.layout;
        let slot = |(cell, axis): Face| (usize::from(axis == Axis::Z), layout.index(axis.next(cell)));
        for (side, index) in self.walled.drain(..).map(slot) {
            self.crests[side][index] = NO_WALL_M;
        }
        self.walled_rows.fill(false);
        if !crests.is_empty() {
            self.crests.iter_mut().for_each(|side| side.resize(layout.len(), NO_WALL_M));
        }
        for (&face, &crest_m) in crests {
            let (side, index) = slot(face);
            self.crests[side][index] = crest_m;
            self.walled.push(face);
            self.walled_rows[index / layout.stride] = true;
        }
    }

    /// Takes one substep of at most `left_s` and returns its length.
    pub fn substep(&mut self, left_s: f64, forcing: &Forcing, tally: &mut Tally) -> f64 {
        let inside_m_s = self.speed_m_s.unwrap_or_else(|| self.survey(tally));
        let outside_m_s = self.fill_ghost_cells(&forcing.edges);
        // Rain on dry land has no wave speed yet: use that of the film one substep would leave.
        let rain_m_s = (self.gravity_m_s2 * forcing.rain_m_s * super::COURANT_TARGET * self.cell_m).cube_root();
        let step_s = tally.plan_substep(left_s, inside_m_s.max(outside_m_s).max(rain_m_s), self.cell_m);

        if let Some(mut dispersion) = self.dispersion.take() {
            self.disperse(&mut dispersion, step_s, &forcing.edges);
            self.fill_ghost_cells(&forcing.edges);
            self.dispersion = Some(dispersion);
        }
        let swept = self.sweep(step_s, forcing.rain_m_s * step_s);
        std::mem::swap(&mut self.now, &mut self.next);
        let cells = (self.layout.columns * self.layout.rows) as f64;
        tally.rain_m3 += forcing.rain_m_s * step_s * cells * self.cell_m * self.cell_m;
        tally.edge_inflow_m3 += swept.edge_inflow_m2_s * step_s * self.cell_m;
        tally.dry_cell_clamps += swept.clamps;
        self.speed_m_s = Some(if swept.finite { swept.speed_m_s } else { self.survey(tally) });
        step_s
    }

    /// Empties every cell that is not finite, and returns the fastest signal in the rest.
    fn survey(&mut self, tally: &mut Tally) -> f64 {
        let mut fastest = 0.0;
        let layout = self.layout;
        for cell in (0..layout.rows).flat_map(|row| (0..layout.columns).map(move |column| (column, row))) {
            let index = layout.index(cell);
            if self.now.depth[index] == 0.0 {
                continue;
            }
            let signal_m_s = self.signal_m_s(index);
            if signal_m_s.is_nan() {
                let Fields { depth, east, south } = &mut self.now;
                tally.count_non_finite(cell, depth[index], [east[index], south[index]]);
                (depth[index], east[index], south[index]) = (0.0, 0.0, 0.0);
            } else if signal_m_s > fastest {
                fastest = signal_m_s;
            }
        }
        fastest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn splash(level: Level) -> (Vec<u64>, Tally) {
        let bed = Grid::from_fn(150, 70, |i, j| (i as f64 * 0.31).sine() + (j as f64 * 0.23).cosine());
        let mut water = ShallowWater { level, ..ShallowWater::new(&bed, 0.5, 9.81) };
        for row in 0..70 {
            water.set_manning_row(row, std::iter::repeat(0.03));
            (0..40).for_each(|column| water.set((column, row), 3.0 - bed[(column, row)], [0.0; 2]));
        }
        water.set_walls(&(10..30).map(|row| (((50, row), Axis::X), 2.0)).collect());
        let sea = Edge::Sea { level_m: 0.5, wave_m: 0.1 };
        let forcing = Forcing { edges: [Edge::Wall, sea, Edge::Open, Edge::Wall], rain_m_s: 0.0 };
        let mut tally = Tally::default();
        tally.advance(5.0, u32::MAX, |left_s, tally| water.substep(left_s, &forcing, tally));
        let fields = [&water.now.depth, &water.now.east, &water.now.south];
        let grids = fields.map(|field| water.layout.unpad(field));
        (grids.iter().flat_map(Grid::values).map(|value| value.to_bits()).collect(), tally)
    }

    #[test]
    fn the_instruction_set_does_not_change_a_bit() {
        assert!(splash(Level::new()) == splash(Level::baseline()));
    }

    #[test]
    fn the_thread_count_does_not_change_a_bit() {
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| splash(Level::new()))
        };
        assert!(on(1) == on(3));
    }
}
