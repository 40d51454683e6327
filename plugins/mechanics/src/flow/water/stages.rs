//! The passes of a substep over one row of a strip.

use fearless_simd::prelude::*;

use super::{
    buffers::{Cells, Fluxes, Line, MARGIN, Side, Step, Work},
    lanes::{LANES, Lanes, face_flux, grip, half_slopes, load, store},
};
use crate::flow::DRY_DEPTH_M;

/// Slower than this is still. It keeps subnormal numbers, which are slow, out of the arithmetic.
const STILL_M_S: f64 = 1e-30;

/// Finds the water on the west, east, north and south face of each cell, half a step ahead. The east
/// faces go a block further on, so that an aligned write leaves room to read from one cell before.
#[inline(always)]
pub fn reconstruct<S: Simd>(
    simd: S,
    step: Step,
    [above, cells, below]: [Cells; 3],
    drag: Option<&[f64]>,
    [west, east, north, south]: [&mut Side; 4],
    line: &mut Line,
    work: &mut Work,
) {
    let zero = Lanes::splat(simd, 0.0);
    for at in step.blocks() {
        let cell = cells.get(simd, at + 1);
        let mut x = half_slopes(simd, cells.get(simd, at), cell, cells.get(simd, at + 2));
        let mut z = half_slopes(simd, above.get(simd, at + 1), cell, below.get(simd, at + 1));
        let (h, u, v) = (cell.depth, cell.normal, cell.tangent);
        let fall = ((u * x.depth + v * z.depth) + h * (x.normal + z.tangent)) * step.ratio;
        let (mut depth, mut surface) = (h - fall, cell.surface - fall);
        let mut normal = u - ((u * x.normal + v * z.normal) + x.surface * step.gravity) * step.ratio;
        let mut tangent = v - ((u * x.tangent + v * z.tangent) + z.surface * step.gravity) * step.ratio;
        let dry = h.simd_le(DRY_DEPTH_M);
        if dry.any_true() {
            surface = dry.select(cell.surface, surface);
            for value in [&mut depth, &mut normal, &mut tangent, &mut x.depth, &mut z.depth] {
                *value = dry.select(zero, *value);
            }
        }
        let weight = depth.max(0.0) * (2.0 * step.gravity);
        store(weight * x.surface, &mut line.push[0], at);
        store(weight * z.surface, &mut line.push[1], at);
        west.put_level(at, depth - x.depth, surface - x.surface, surface);
        east.put_level(at + LANES, depth + x.depth, surface + x.surface, surface);
        north.put_level(at, depth - z.depth, surface - z.surface, surface);
        south.put_level(at, depth + z.depth, surface + z.surface, surface);
        if drag.is_some() {
            store(normal, &mut work.velocity[0], at);
            store(tangent, &mut work.velocity[1], at);
            (normal, tangent) = (zero, zero);
        }
        west.put_velocity(at, normal - x.normal, tangent - x.tangent);
        east.put_velocity(at + LANES, normal + x.normal, tangent + x.tangent);
        north.put_velocity(at, tangent - z.tangent, normal - z.normal);
        south.put_velocity(at, tangent + z.tangent, normal + z.normal);
    }
    // Friction has short loops of its own. The processor overlaps their turns, and would only wait in a long one.
    let Some(drag) = drag else { return };
    for at in step.blocks() {
        let drag = load(simd, drag, at + 1) * (0.5 * step.seconds);
        store(grip(simd, load(simd, cells.depth, at + 1), drag), &mut work.grip, at);
    }
    for at in step.blocks() {
        let (u, v) = work.braked(simd, at);
        west.add_velocity(simd, at, u, v);
        east.add_velocity(simd, at + LANES, u, v);
        north.add_velocity(simd, at, v, u);
        south.add_velocity(simd, at, v, u);
    }
}

/// The left side of each face lies `SHIFT` places on in its buffer.
#[inline(always)]
pub fn exchange<S: Simd, const SHIFT: usize>(
    simd: S,
    step: Step,
    left: &Side,
    right: &Side,
    crests: Option<&[f64]>,
    out: &mut Fluxes,
) {
    for at in step.blocks() {
        let crest = crests.map(
            #[inline(always)]
            |crests| load(simd, crests, at + 1),
        );
        let drop = left.center(simd, at + SHIFT) - right.center(simd, at);
        let flux = face_flux(left.get(simd, at + SHIFT), right.get(simd, at), drop, crest, step.gravity);
        store(flux.mass, &mut out.mass, at);
        store(flux.leaving, &mut out.leaving, at);
        store(flux.entering, &mut out.entering, at);
        store(flux.tangent, &mut out.tangent, at);
    }
}

/// Keeps each cell from exporting more than it holds.
#[inline(always)]
pub fn limit_exports<S: Simd>(simd: S, step: Step, depth: &[f64], line: &mut Line, below: &Line) {
    let one = Lanes::splat(simd, 1.0);
    line.limited = false;
    for at in step.blocks() {
        let along_x = load(simd, &line.west.mass, at + 1).max(0.0) - load(simd, &line.west.mass, at).min(0.0);
        let along_z = load(simd, &below.north.mass, at).max(0.0) - load(simd, &line.north.mass, at).min(0.0);
        let (export, held) = ((along_x + along_z) * step.ratio, load(simd, depth, at + 1));
        let short = export.simd_gt(held);
        let mut share = one;
        if short.any_true() {
            share = short.select(held / export, one);
            line.limited = true;
        }
        store(share, &mut line.share, at);
    }
}

/// The greatest signal speed so far, and a sum that any NaN or infinity spoils.
pub struct Extremes<S: Simd> {
    pub speed: Lanes<S>,
    pub checksum: Lanes<S>,
}

/// Writes the strip's new depth and velocity.
#[inline(always)]
pub fn update<S: Simd, const LIMITED: bool>(
    simd: S,
    step: Step,
    cells: Cells,
    drag: Option<&[f64]>,
    [above, line, below]: [&Line; 3],
    [out_depth, out_east, out_south]: [&mut [f64]; 3],
    extremes: &mut Extremes<S>,
    work: &mut Work,
) {
    let zero = Lanes::splat(simd, 0.0);
    let columns = (0..step.window() / LANES - 1).map(|block| block * LANES);
    for column in columns.clone() {
        let at = column + MARGIN;
        let own = load(simd, &line.share, at);
        let west = line.west.get(simd, at, LIMITED.then_some((load(simd, &line.share, at - 1), own)));
        let east = line.west.get(simd, at + 1, LIMITED.then_some((own, load(simd, &line.share, at + 1))));
        let north = line.north.get(simd, at, LIMITED.then_some((load(simd, &above.share, at), own)));
        let south = below.north.get(simd, at, LIMITED.then_some((own, load(simd, &below.share, at))));

        let old = cells.get(simd, at + 1);
        let gain = ((west.mass - east.mass) + (north.mass - south.mass)) * step.ratio + step.rain_m;
        let depth = (old.depth + gain).max(0.0) + 0.0;
        let along_x = (west.entering - east.leaving - load(simd, &line.push[0], at)) + (north.tangent - south.tangent);
        let along_z = (north.entering - south.leaving - load(simd, &line.push[1], at)) + (west.tangent - east.tangent);
        // Momentum is conserved unless a cell loses three quarters of its water in one substep:
        // what is left would then get any speed at all from the truncation error.
        let per_depth = depth.max(old.depth * 0.25).max(DRY_DEPTH_M).recip();
        store(depth, out_depth, column);
        store(old.normal + (along_x * step.ratio - old.normal * gain) * per_depth, &mut work.velocity[0], column);
        store(old.tangent + (along_z * step.ratio - old.tangent * gain) * per_depth, &mut work.velocity[1], column);
    }
    if let Some(drag) = drag {
        for column in columns.clone() {
            let drag = load(simd, drag, column + MARGIN + 1) * step.seconds;
            store(grip(simd, load(simd, out_depth, column), drag), &mut work.grip, column);
        }
    }
    for column in columns {
        let mut depth = load(simd, out_depth, column);
        let (mut u, mut v) = if drag.is_some() { work.braked(simd, column) } else { work.velocity(simd, column) };
        if column + LANES > step.columns {
            let inside = Lanes::load_array(simd, [0.0, 1.0, 2.0, 3.0]).simd_lt((step.columns - column) as f64);
            depth = inside.select(depth, zero);
            (u, v) = (inside.select(u, zero), inside.select(v, zero));
        }
        extremes.checksum += depth + u + v;
        let wet = depth.simd_gt(DRY_DEPTH_M);
        u = (wet & u.abs().simd_gt(STILL_M_S)).select(u, zero);
        v = (wet & v.abs().simd_gt(STILL_M_S)).select(v, zero);
        extremes.speed = extremes.speed.max(u.abs().max(v.abs()) + (depth * step.gravity).sqrt());
        store(depth, out_depth, column);
        store(u, out_east, column);
        store(v, out_south, column);
    }
}
