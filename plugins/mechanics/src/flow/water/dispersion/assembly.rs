//! The equation for the pressure in each cell, and where waves break.

use fearless_simd::prelude::*;

use super::{
    super::{
        Edge, ShallowWater,
        lanes::{LANES, Lanes, Precise, counting, level_step, load, store},
    },
    Stencils, blocks, rows_about,
};

/// Shallower water than this share of a cell has no wave that the grid can show and that is short enough to disperse.
const SHALLOWEST_SHARE: f32 = 0.05;
/// A wave breaks where its surface rises at this share of √(gh), and goes on while that is over the second. Those and
/// the time that it takes to heal, in units of √(h/g), are Kennedy's and others'.
const BREAKING_RISE: [f32; 2] = [0.65, 0.15];
const HEALING: f32 = 5.0;
/// It also breaks where it is steeper than 30°.
const BREAKING_SLOPE: f32 = 0.577;
/// A breaker is hydrostatic for this many depths around it, and so is the water beside an edge that is no wall.
const FADING_DEPTHS: f32 = 2.0;

/// All are zero where a face is closed.
#[derive(Clone, Copy)]
struct Face<S: Simd> {
    /// 1/(h dx).
    per_depth: Lanes<S>,
    /// The bed's term.
    tilt: Lanes<S>,
    /// Of the surface.
    slope: Lanes<S>,
}

#[inline(always)]
fn sample<S: Simd>(simd: S, field: &[f64], at: usize) -> Lanes<S> {
    Precise::load(simd, field, at).rounded()
}

impl ShallowWater {
    /// The faces after some cells along an axis. `inside` is above zero for those that lie between two cells of the map.
    #[inline(always)]
    fn faces<S: Simd>(&self, simd: S, at: usize, axis: usize, inside: Lanes<S>) -> Face<S> {
        let (next, per_cell) = (at + [1, self.layout.stride][axis], self.cell_m.recip() as f32);
        let (depth, depth_after) =
            (Precise::load(simd, &self.now.depth, at), Precise::load(simd, &self.now.depth, next));
        let (bed, bed_after) = (Precise::load(simd, &self.bed, at), Precise::load(simd, &self.bed, next));
        let step = level_step(simd, bed.plus(depth), bed_after.plus(depth_after));
        let (depth, depth_after) = (depth.rounded(), depth_after.rounded());
        let mut is_open = inside.simd_gt(0.0) & depth.min(depth_after).simd_ge(SHALLOWEST_SHARE * self.cell_m as f32);
        if self.walled_rows[next / self.layout.stride] {
            let crest = Precise::load(simd, &self.crests[axis], next);
            is_open &= crest.minus(bed).rounded().min(crest.minus(bed_after).rounded()).simd_le(0.0);
        }
        let zero = Lanes::splat(simd, 0.0);
        let per_depth = is_open.select(Lanes::splat(simd, 2.0) / (depth + depth_after), zero);
        Face {
            per_depth: per_depth * per_cell,
            tilt: (bed_after.minus(bed).rounded() * 0.75 * per_depth).min(0.5).max(-0.5),
            slope: is_open.select(step * per_cell, zero),
        }
    }

    /// The divergence of the discharge and the straining term, 2((∇·u)² − det ∇u).
    #[inline(always)]
    fn straining<S: Simd>(&self, simd: S, at: usize) -> [Lanes<S>; 2] {
        let (half_per_cell, zero) = (0.5 / self.cell_m as f32, Lanes::splat(simd, 0.0));
        let (mut divergence, mut along, mut across) = (zero, [zero; 2], [zero; 2]);
        let (depth, fields) = (&self.now.depth, [&self.now.east, &self.now.south]);
        for (axis, step) in [1, self.layout.stride].into_iter().enumerate() {
            let (before, after) = (sample(simd, fields[axis], at - step), sample(simd, fields[axis], at + step));
            divergence += sample(simd, depth, at + step) * after - sample(simd, depth, at - step) * before;
            along[axis] = (after - before) * half_per_cell;
            across[axis] =
                (sample(simd, fields[1 - axis], at + step) - sample(simd, fields[1 - axis], at - step)) * half_per_cell;
        }
        let spreading = along[0] + along[1];
        [divergence * half_per_cell, (spreading * spreading - along[0] * along[1] + across[0] * across[1]) * 2.0]
    }

    /// Writes a row's stencils, and how far each of its cells is breaking `now`.
    #[inline(always)]
    pub(super) fn assemble<S: Simd>(
        &self,
        simd: S,
        row: usize,
        stencils: &mut Stencils,
        (before, now): (&[f32], &mut [f32]),
        step_s: f32,
        edges: &[Edge; 4],
    ) {
        let (layout, cell_m, gravity) = (self.layout, self.cell_m as f32, self.gravity_m_s2 as f32);
        let ([above, own, below], first) = (rows_about(layout, before, row), layout.index((0, row)) - LANES);
        let (zero, one) = (Lanes::splat(simd, 0.0), Lanes::splat(simd, 1.0));
        // A wall is as good as far away.
        let beyond = edges.map(|edge| if edge == Edge::Wall { 1e9 } else { 0.0 });
        let (north, south) = (Lanes::splat(simd, row as f32), Lanes::splat(simd, (layout.rows - 1 - row) as f32));
        for at in blocks(layout) {
            let west = counting(simd) + (at - LANES) as f32;
            let (east, depth) = (-west + (layout.columns - 1) as f32, sample(simd, &self.now.depth, first + at));
            let is_deep = depth.simd_ge(SHALLOWEST_SHARE * cell_m) & east.simd_ge(0.0);
            let Stencils { weight, source, per_depth: [per_depth_x, per_depth_z], tilt: [tilt_x, tilt_z] } = stencils;
            if !is_deep.any_true() {
                for values in [weight, source, per_depth_x, per_depth_z, tilt_x, tilt_z] {
                    store(zero, values, at);
                }
                store(zero, now, at);
                continue;
            }
            let after = [self.faces(simd, first + at, 0, east), self.faces(simd, first + at, 1, south.min(east + 1.0))];
            let behind =
                [self.faces(simd, first + at - 1, 0, west), self.faces(simd, first + at - layout.stride, 1, north)];
            let [divergence, straining] = self.straining(simd, first + at);
            let (wave_m_s, per_depth, was) = ((depth * gravity).sqrt(), one / depth, load(simd, own, at));

            let beside = load(simd, own, at - 1).max(load(simd, own, at + 1));
            let nearest = beside.max(load(simd, above, at).max(load(simd, below, at)));
            let spread = nearest - per_depth * (cell_m / (2.0 * FADING_DEPTHS));
            let healed = was - wave_m_s * per_depth * (step_s / HEALING);
            let fastest_rise = was.simd_gt(0.5).select(wave_m_s * BREAKING_RISE[1], wave_m_s * BREAKING_RISE[0]);
            let steepness = after[0].slope * after[0].slope + after[1].slope * after[1].slope;
            let breaks = (-divergence).simd_gt(fastest_rise) | steepness.simd_gt(BREAKING_SLOPE * BREAKING_SLOPE);
            let breaking = is_deep.select(breaks.select(one, spread.max(healed).max(0.0)), zero);
            store(breaking, now, at);

            let edge_cells = (west + beyond[0]).min(east + beyond[1]).min((north + beyond[2]).min(south + beyond[3]));
            let share = (one - breaking * 2.0).min(edge_cells * per_depth * (cell_m / FADING_DEPTHS)).max(0.0);
            let mut bend = zero;
            for axis in 0..2 {
                bend += (one - after[axis].tilt) * after[axis].slope - (one + behind[axis].tilt) * behind[axis].slope;
            }
            let third_cubed = is_deep.select(share * depth * depth * depth * (1.0 / 3.0), zero);
            store(third_cubed, weight, at);
            store(is_deep.select(third_cubed * (straining + bend * (gravity / cell_m)), zero), source, at);
            store(after[0].per_depth, per_depth_x, at);
            store(after[1].per_depth, per_depth_z, at);
            store(after[0].tilt, tilt_x, at);
            store(after[1].tilt, tilt_z, at);
        }
    }
}
