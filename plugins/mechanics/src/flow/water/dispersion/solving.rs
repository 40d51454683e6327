//! One pass toward the pressure: Thomas's algorithm along the rows, and then down the columns.

use fearless_simd::prelude::*;

use super::{
    super::{
        lanes::{LANES, Lanes, load, store},
        layout::Layout,
    },
    Stencils, blocks, rows_about,
};

/// Added to each residual, so that a disturbance does not fade through the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-28;
/// A pressure below this is what that has left, and is dropped.
const LEAST_PRESSURE: f32 = 1e-22;

#[derive(Clone, Copy)]
pub(super) struct System<'a> {
    pub layout: Layout,
    pub stencils: &'a [Stencils],
    /// α/dx.
    pub gain: f32,
}

impl System<'_> {
    /// Finds a row's residual, and the change that would remove it if the row stood alone.
    #[inline(always)]
    pub fn solve_row<S: Simd>(
        self,
        simd: S,
        row: usize,
        pressure: &[f32],
        [change, ratios]: [&mut [f32]; 2],
        [lowers, middles]: &mut [Vec<f32>; 2],
    ) {
        let ([north, here, south], [above, own]) =
            (rows_about(self.layout, pressure, row), [&self.stencils[row], &self.stencils[row + 1]]);
        for at in blocks(self.layout) {
            let ([lower, middle, upper], down) =
                (own.line(simd, at, 0, own, self.gain), own.line(simd, at, 1, above, self.gain));
            let beside = lower * load(simd, here, at - 1) + upper * load(simd, here, at + 1);
            let over = down[0] * load(simd, north, at) + down[2] * load(simd, south, at);
            let residual =
                load(simd, &own.source, at) - (middle + down[1] + 1.0) * load(simd, here, at) - beside - over;
            store(residual + FLOOR, change, at);
            store(lower, lowers, at);
            store(middle + 1.0, middles, at);
            store(upper, ratios, at);
        }
        let inside = LANES..LANES + self.layout.columns;
        let (change, ratios) = (&mut change[inside.clone()], &mut ratios[inside]);
        let (mut ratio_before, mut carried) = (0.0, 0.0);
        for ((change, ratio), (lower, middle)) in
            change.iter_mut().zip(&mut *ratios).zip(lowers.iter().zip(middles).skip(LANES))
        {
            let pivot = *middle - lower * ratio_before;
            (ratio_before, carried) = (*ratio / pivot, (*change - lower * carried) / pivot);
            (*ratio, *change) = (ratio_before, carried);
        }
        change.iter_mut().zip(ratios).rev().fold(0.0, |after, (change, ratio)| {
            *change -= *ratio * after;
            *change
        });
    }

    /// Solves down all the columns at once, and adds the result to the pressure.
    #[inline(always)]
    pub fn solve_columns<S: Simd>(self, simd: S, change: &mut [f32], ratios: &mut [f32], pressure: &mut [f32]) {
        let (layout, zero) = (self.layout, Lanes::splat(simd, 0.0));
        for (row, pair) in self.stencils.windows(2).enumerate() {
            for at in blocks(layout) {
                let [lower, middle, upper] = pair[1].line(simd, at, 1, &pair[0], self.gain);
                let at = layout.index((at - LANES, row));
                let pivot = (middle + 1.0 - lower * load(simd, ratios, at - layout.stride)).recip();
                store(upper * pivot, ratios, at);
                store((load(simd, change, at) - lower * load(simd, change, at - layout.stride)) * pivot, change, at);
            }
        }
        for row in (0..layout.rows).rev() {
            for at in blocks(layout) {
                let at = layout.index((at - LANES, row));
                let own = load(simd, change, at) - load(simd, ratios, at) * load(simd, change, at + layout.stride);
                store(own, change, at);
                // A cell that is not finite must not spoil the steps to come.
                let sum = load(simd, pressure, at) + own;
                store((sum.abs().simd_gt(LEAST_PRESSURE) & sum.is_finite()).select(sum, zero), pressure, at);
            }
        }
    }
}
