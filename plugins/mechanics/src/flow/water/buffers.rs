//! What the passes of a substep read and write: one row of a strip, small enough to stay in cache.
//!
//! A buffer covers the strip and [`MARGIN`] cells either side. Its outermost results are computed
//! from leftovers, and no cell of the strip reads them.

use fearless_simd::prelude::*;

use super::lanes::{Flux, LANES, Lanes, Precise, Water, friction_factor, level_step, load, store};

/// The widest strip, in cells. A narrower one wastes what the processor fetches ahead.
pub const STRIP_COLUMNS: usize = 272;
/// A cell's update reads the flux on its faces, and each flux reads a slope one cell further on.
pub const MARGIN: usize = 2;
const WINDOW: usize = STRIP_COLUMNS + LANES;

type Row = [f32; WINDOW + LANES];
const EMPTY: Row = [0.0; WINDOW + LANES];

/// The water on one face of each cell in a row, and the surface at the cell's center.
#[repr(align(32))]
pub struct Side([Row; 5]);

impl Side {
    pub const EMPTY: Self = Self([EMPTY; 5]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, at: usize) -> Water<S> {
        let [depth, surface, normal, tangent, _] = &self.0;
        Water {
            depth: load(simd, depth, at),
            surface: load(simd, surface, at),
            normal: load(simd, normal, at),
            tangent: load(simd, tangent, at),
        }
    }

    #[inline(always)]
    pub fn center<S: Simd>(&self, simd: S, at: usize) -> Lanes<S> {
        load(simd, &self.0[4], at)
    }

    #[inline(always)]
    pub fn put_level<S: Simd>(&mut self, at: usize, depth: Lanes<S>, surface: Lanes<S>, center: Lanes<S>) {
        store(depth, &mut self.0[0], at);
        store(surface, &mut self.0[1], at);
        store(center, &mut self.0[4], at);
    }

    #[inline(always)]
    pub fn put_velocity<S: Simd>(&mut self, at: usize, normal: Lanes<S>, tangent: Lanes<S>) {
        store(normal, &mut self.0[2], at);
        store(tangent, &mut self.0[3], at);
    }

    #[inline(always)]
    pub fn add_velocity<S: Simd>(&mut self, simd: S, at: usize, normal: Lanes<S>, tangent: Lanes<S>) {
        self.put_velocity(at, load(simd, &self.0[2], at) + normal, load(simd, &self.0[3], at) + tangent);
    }
}

/// Velocities that friction has yet to slow, and its grip on them.
#[repr(align(32))]
pub struct Work {
    pub velocity: [Row; 2],
    pub grip: Row,
    pub depth: Row,
}

impl Work {
    pub const EMPTY: Self = Self { velocity: [EMPTY; 2], grip: EMPTY, depth: EMPTY };

    #[inline(always)]
    pub fn velocity<S: Simd>(&self, simd: S, at: usize) -> (Lanes<S>, Lanes<S>) {
        (load(simd, &self.velocity[0], at), load(simd, &self.velocity[1], at))
    }

    #[inline(always)]
    pub fn braked<S: Simd>(&self, simd: S, at: usize) -> (Lanes<S>, Lanes<S>) {
        let (u, v) = self.velocity(simd, at);
        let kept = friction_factor(load(simd, &self.grip, at), u, v);
        (u * kept, v * kept)
    }
}

/// The fluxes through the west, or the north, face of each cell in a row.
pub struct Fluxes {
    pub mass: Row,
    pub leaving: Row,
    pub entering: Row,
    pub tangent: Row,
}

impl Fluxes {
    const EMPTY: Self = Self { mass: EMPTY, leaving: EMPTY, entering: EMPTY, tangent: EMPTY };

    /// With `shares`, the flux is cut to the share that the exporting cell can afford.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, at: usize, shares: Option<(Lanes<S>, Lanes<S>)>) -> Flux<S> {
        let mut flux = Flux {
            mass: load(simd, &self.mass, at),
            leaving: load(simd, &self.leaving, at),
            entering: load(simd, &self.entering, at),
            tangent: load(simd, &self.tangent, at),
        };
        if let Some((left, right)) = shares {
            let inward = flux.mass.simd_lt(0.0).select(right, Lanes::splat(simd, 1.0));
            let share = flux.mass.simd_gt(0.0).select(left, inward);
            flux.mass *= share;
            flux.leaving *= share;
            flux.entering *= share;
            flux.tangent *= share;
        }
        flux
    }
}

/// What is known about one row between its reconstruction and its update.
#[repr(align(32))]
pub struct Line {
    pub west: Fluxes,
    pub north: Fluxes,
    /// Each cell's depth and velocity as the substep began.
    pub before: [Row; 3],
    /// g·h·Δη across each cell, eastward and southward.
    pub push: [Row; 2],
    /// The share of its outflow that each cell can afford.
    pub share: Row,
    /// Whether any share is below one.
    pub limited: bool,
}

impl Line {
    pub const EMPTY: Self = Self {
        west: Fluxes::EMPTY,
        north: Fluxes::EMPTY,
        before: [EMPTY; 3],
        push: [EMPTY; 2],
        share: EMPTY,
        limited: false,
    };
}

/// One row of the state. Index 0 is two cells west of the window.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub depth: &'a [f64],
    pub bed: &'a [f64],
    pub east: &'a [f64],
    pub south: &'a [f64],
}

/// That row as the formulas take it. Index 0 is the cell west of the window.
#[repr(align(32))]
pub struct Samples {
    surface: [f64; WINDOW + LANES],
    pub depth: Row,
    pub east: Row,
    pub south: Row,
    /// The rise of the surface from the cell to the west, and from the one to the north.
    pub steps: [Row; 2],
}

impl Samples {
    pub const EMPTY: Self =
        Self { surface: [0.0; WINDOW + LANES], depth: EMPTY, east: EMPTY, south: EMPTY, steps: [EMPTY; 2] };

    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, step: Step, cells: Cells, above: &Self) {
        for at in step.blocks() {
            let depth = Precise::load(simd, cells.depth, at + 1);
            let surface = depth.plus(Precise::load(simd, cells.bed, at + 1));
            let west = Precise::load(simd, cells.depth, at).plus(Precise::load(simd, cells.bed, at));
            store(level_step(simd, west, surface), &mut self.steps[0], at);
            store(level_step(simd, Precise::load(simd, &above.surface, at), surface), &mut self.steps[1], at);
            surface.store(&mut self.surface, at);
            store(depth.rounded(), &mut self.depth, at);
            store(Precise::load(simd, cells.east, at + 1).rounded(), &mut self.east, at);
            store(Precise::load(simd, cells.south, at + 1).rounded(), &mut self.south, at);
        }
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, at: usize) -> Water<S> {
        Water {
            depth: load(simd, &self.depth, at),
            surface: Lanes::splat(simd, 0.0),
            normal: load(simd, &self.east, at),
            tangent: load(simd, &self.south, at),
        }
    }

    /// The change up to some cells from those just before them along an axis.
    #[inline(always)]
    pub fn change<S: Simd>(&self, simd: S, at: usize, axis: usize, before: Water<S>) -> Water<S> {
        let own = self.get(simd, at);
        Water {
            depth: own.depth - before.depth,
            surface: load(simd, &self.steps[axis], at),
            normal: own.normal - before.normal,
            tangent: own.tangent - before.tangent,
        }
    }

    /// How far some elevations are above the surface.
    #[inline(always)]
    pub fn height_of<S: Simd>(&self, simd: S, at: usize, elevation: Precise<S>) -> Lanes<S> {
        elevation.minus(Precise::load(simd, &self.surface, at)).rounded()
    }
}

/// What is the same for every row of a strip.
#[derive(Clone, Copy)]
pub struct Step {
    pub seconds: f32,
    /// dt/dx.
    pub ratio: f32,
    /// The same, for the mass that the ledger counts.
    pub precise_ratio: f64,
    pub gravity: f32,
    pub precise_gravity: f64,
    pub rain_m: f64,
    /// Cells in the strip.
    pub columns: usize,
}

impl Step {
    /// Cells in the buffers. The cap lets the compiler drop their bounds checks.
    #[inline(always)]
    pub fn window(&self) -> usize {
        (self.columns + 2 * MARGIN + 2).next_multiple_of(LANES).min(WINDOW)
    }

    /// Where each block of lanes starts in the buffers.
    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.window() / LANES).map(|block| block * LANES)
    }

    /// The strip's own cells, in whole blocks.
    #[inline(always)]
    pub fn written(&self) -> usize {
        self.columns.next_multiple_of(LANES).min(STRIP_COLUMNS)
    }
}
