//! The passes of a substep over one row of a strip.

use fearless_simd::prelude::*;

use super::{
    buffers::{Fluxes, Line, MARGIN, Samples, Side, Step, Work},
    lanes::{DRY_DEPTH_M, LANES, Lanes, Precise, counting, face_flux, grip, half_slopes, load, store},
};

/// Slower than this is still. It keeps subnormal numbers, which are slow, out of the arithmetic.
const STILL_M_S: f32 = 1e-13;
/// Less than 1 by more than single precision rounds. A cell may export this share of its water, and never goes below empty.
const NEARLY_ALL: f32 = 1.0 - 1e-6;

/// Finds the water on the west, east, north and south face of each cell, half a step ahead. The east
/// faces go a block further on, so that an aligned write leaves room to read from one cell before.
#[inline(always)]
pub fn reconstruct<S: Simd>(
    simd: S,
    step: Step,
    [above, cells, below]: [&Samples; 3],
    drag: Option<&[f64]>,
    [west, east, north, south]: [&mut Side; 4],
    line: &mut Line,
    work: &mut Work,
) {
    let zero = Lanes::splat(simd, 0.0);
    for at in step.blocks() {
        let cell = cells.get(simd, at + 1);
        let (h, u, v) = (cell.depth, cell.normal, cell.tangent);
        let (from_west, from_north) = (
            cells.change(simd, at + 1, 0, cells.get(simd, at)),
            cells.change(simd, at + 1, 1, above.get(simd, at + 1)),
        );
        let mut x = half_slopes(simd, h, from_west, cells.change(simd, at + 2, 0, cell));
        let mut z = half_slopes(simd, h, from_north, below.change(simd, at + 1, 1, cell));
        store(h, &mut line.before[0], at);
        store(u, &mut line.before[1], at);
        store(v, &mut line.before[2], at);
        let fall = ((u * x.depth + v * z.depth) + h * (x.normal + z.tangent)) * step.ratio;
        let (mut depth, mut surface) = (h - fall, -fall);
        let mut normal = u - ((u * x.normal + v * z.normal) + x.surface * step.gravity) * step.ratio;
        let mut tangent = v - ((u * x.tangent + v * z.tangent) + z.surface * step.gravity) * step.ratio;
        let dry = h.simd_le(DRY_DEPTH_M);
        if dry.any_true() {
            for value in [&mut depth, &mut surface, &mut normal, &mut tangent, &mut x.depth, &mut z.depth] {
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
        let drag = Precise::load(simd, drag, at + 2).rounded() * (0.5 * step.seconds);
        store(grip(simd, load(simd, &cells.depth, at + 1), drag), &mut work.grip, at);
    }
    for at in step.blocks() {
        let (u, v) = work.braked(simd, at);
        west.add_velocity(simd, at, u, v);
        east.add_velocity(simd, at + LANES, u, v);
        north.add_velocity(simd, at, v, u);
        south.add_velocity(simd, at, v, u);
    }
}

/// The fluxes through the west faces of a row if `AXIS` is 0, and through its north faces if 1. `before` is the row
/// that has the cells on their far side.
#[inline(always)]
pub fn exchange<S: Simd, const AXIS: usize>(
    simd: S,
    step: Step,
    [left, right]: [&Side; 2],
    [before, cells]: [&Samples; 2],
    crests: Option<&[f64]>,
    out: &mut Fluxes,
) {
    let shift = if AXIS == 0 { LANES - 1 } else { 0 };
    for at in step.blocks() {
        let crests = crests.map(
            #[inline(always)]
            |crests| {
                let crest = Precise::load(simd, crests, at + 2);
                [before.height_of(simd, at + AXIS, crest), cells.height_of(simd, at + 1, crest)]
            },
        );
        let rise = load(simd, &cells.steps[AXIS], at + 1);
        let drop = (left.center(simd, at + shift) - right.center(simd, at)) - rise;
        let flux = face_flux(left.get(simd, at + shift), right.get(simd, at), [rise, drop], crests, step.gravity);
        store(flux.mass, &mut out.mass, at);
        store(flux.leaving, &mut out.leaving, at);
        store(flux.entering, &mut out.entering, at);
        store(flux.tangent, &mut out.tangent, at);
    }
}

/// Keeps each cell from exporting more than it holds.
#[inline(always)]
pub fn limit_exports<S: Simd>(simd: S, step: Step, line: &mut Line, below: &Line) {
    let one = Lanes::splat(simd, 1.0);
    line.limited = false;
    for at in step.blocks() {
        let along_x = load(simd, &line.west.mass, at + 1).max(0.0) - load(simd, &line.west.mass, at).min(0.0);
        let along_z = load(simd, &below.north.mass, at).max(0.0) - load(simd, &line.north.mass, at).min(0.0);
        let (export, held) = ((along_x + along_z) * step.ratio, load(simd, &line.before[0], at) * NEARLY_ALL);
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
    pub speed_m_s: f64,
    pub checksum: Lanes<S>,
}

/// Writes the strip's new depth and velocity.
#[inline(always)]
pub fn update<S: Simd, const LIMITED: bool>(
    simd: S,
    step: Step,
    old_depth: &[f64],
    drag: Option<&[f64]>,
    [above, line, below]: [&Line; 3],
    [out_depth, out_east, out_south]: [&mut [f64]; 3],
    extremes: &mut Extremes<S>,
    work: &mut Work,
) {
    let zero = Lanes::splat(simd, 0.0);
    let columns = (0..step.written() / LANES).map(|block| block * LANES);
    for column in columns.clone() {
        let at = column + MARGIN;
        let own = load(simd, &line.share, at);
        let west = line.west.get(simd, at, LIMITED.then_some((load(simd, &line.share, at - 1), own)));
        let east = line.west.get(simd, at + 1, LIMITED.then_some((own, load(simd, &line.share, at + 1))));
        let north = line.north.get(simd, at, LIMITED.then_some((load(simd, &above.share, at), own)));
        let south = below.north.get(simd, at, LIMITED.then_some((own, load(simd, &below.share, at))));

        // Both cells take the same flux in double precision, so no water is made or lost.
        let eastward = Precise::of(west.mass).minus(Precise::of(east.mass));
        let southward = Precise::of(north.mass).minus(Precise::of(south.mass));
        let gain = eastward.plus(southward).scaled(step.precise_ratio, step.rain_m);
        let depth = Precise::load(simd, old_depth, at + 2).plus(gain).not_negative();
        depth.store(out_depth, column);
        let (depth, gain) = (depth.rounded(), gain.rounded());
        let (h, u, v) =
            (load(simd, &line.before[0], at), load(simd, &line.before[1], at), load(simd, &line.before[2], at));
        let along_x = (west.entering - east.leaving - load(simd, &line.push[0], at)) + (north.tangent - south.tangent);
        let along_z = (north.entering - south.leaving - load(simd, &line.push[1], at)) + (west.tangent - east.tangent);
        // Momentum is conserved unless a cell loses three quarters of its water in one substep:
        // what is left would then get any speed at all from the truncation error.
        let per_depth = depth.max(h * 0.25).max(DRY_DEPTH_M).recip();
        store(depth, &mut work.depth, column);
        store(u + (along_x * step.ratio - u * gain) * per_depth, &mut work.velocity[0], column);
        store(v + (along_z * step.ratio - v * gain) * per_depth, &mut work.velocity[1], column);
    }
    if let Some(drag) = drag {
        for column in columns.clone() {
            let drag = Precise::load(simd, drag, column + MARGIN + 2).rounded() * step.seconds;
            store(grip(simd, load(simd, &work.depth, column), drag), &mut work.grip, column);
        }
    }
    for column in columns {
        let mut depth = load(simd, &work.depth, column);
        let (mut u, mut v) = if drag.is_some() { work.braked(simd, column) } else { work.velocity(simd, column) };
        if column + LANES > step.columns {
            let inside = counting(simd).simd_lt((step.columns - column) as f32);
            out_depth[step.columns..].fill(0.0);
            depth = inside.select(depth, zero);
            (u, v) = (inside.select(u, zero), inside.select(v, zero));
        }
        extremes.checksum += depth + u + v;
        let wet = depth.simd_gt(DRY_DEPTH_M);
        u = (wet & u.abs().simd_gt(STILL_M_S)).select(u, zero);
        v = (wet & v.abs().simd_gt(STILL_M_S)).select(v, zero);
        // It has to be the very number that a survey of a loaded save finds, so the few candidates are worked out in full.
        let speed = u.abs().max(v.abs());
        if (speed + (depth * step.gravity).sqrt()).simd_gt(extremes.speed_m_s as f32 * NEARLY_ALL).any_true() {
            let signal_m_s = Precise::load(simd, out_depth, column).top_signal_m_s(speed, step.precise_gravity);
            extremes.speed_m_s = extremes.speed_m_s.max(signal_m_s);
        }
        Precise::of(u).store(out_east, column);
        Precise::of(v).store(out_south, column);
    }
}
