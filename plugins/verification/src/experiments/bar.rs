//! Dingemans's regular waves over a submerged bar, which sheds short free waves behind it.

use std::{f64::consts::TAU, path::Path};

use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    GRAVITY_M_S2, Grid, Portable,
    flow::{Forcing, ShallowWater, Tally, wave_speeds_m_s},
};

use super::{
    compare::{interpolate, mean, range},
    setup::Point,
    table::Table,
};

const DEPTH_M: f64 = 0.8;
const AMPLITUDE_M: f64 = 0.02;
const PERIOD_S: f64 = 2.857;
const BED: [Point; 4] = [(11.01, 0.0), (23.04, 0.6), (27.04, 0.6), (33.07, 0.0)];
pub(crate) const GAUGES_M: [f64; 6] = [3.04, 9.44, 20.04, 26.04, 30.44, 37.04];
/// The fourth harmonic is 0.8 m long behind the bar, and needs some thirty cells to get to the last gauge.
const CELL_M: f64 = 0.025;
/// The flume is made longer at each end by a sponge of two wavelengths.
const FLUME_M: (f64, f64) = (-30.0, 60.0);
const SPONGE_M: f64 = 14.0;
const SOURCE_M: (f64, f64) = (-10.15, -9.85);
const STEP_S: f64 = 0.01;
const SECONDS: f64 = 70.0;
const COMPARED_PERIODS: f64 = 4.0;

fn cell_at(x: f64) -> usize {
    ((x - FLUME_M.0) / CELL_M) as usize
}

/// The surface at each gauge.
fn simulate() -> [Vec<Point>; 6] {
    let bed_m = |column: usize, _| interpolate(&BED, FLUME_M.0 + (column as f64 + 0.5) * CELL_M) - DEPTH_M;
    let bed_m = Grid::from_fn(cell_at(FLUME_M.1), 1, bed_m);
    let mut water = ShallowWater::at_rest(&bed_m, &bed_m.map(|bed_m| -bed_m), CELL_M, GRAVITY_M_S2);
    water.set_dispersion(true);
    // As a wave maker does, it gives q = 2 a c cos ωt, with c the group speed. It takes two periods to start.
    let stroke_m2 = 2.0 * AMPLITUDE_M * wave_speeds_m_s(PERIOD_S, DEPTH_M, GRAVITY_M_S2, true)[1] * PERIOD_S / TAU;
    let given_m2 = |seconds: f64| stroke_m2 * (TAU * seconds / PERIOD_S).sine() * (0.5 * seconds / PERIOD_S).min(1.0);
    let (source, mut records) = (cell_at(SOURCE_M.0)..cell_at(SOURCE_M.1), <[Vec<Point>; 6]>::default());
    for seconds in (1..=(SECONDS / STEP_S) as u32).map(|step| f64::from(step) * STEP_S) {
        Tally::default().advance(STEP_S, u32::MAX, |left_s, tally| water.substep(left_s, &Forcing::default(), tally));
        let rise_m = (given_m2(seconds) - given_m2(seconds - STEP_S)) / (source.len() as f64 * CELL_M);
        source.clone().for_each(|column| _ = water.add_depth((column, 0), rise_m));
        (0..2).for_each(|side| _ = water.absorb(side, (SPONGE_M / CELL_M) as usize, 0.0, STEP_S));
        records.iter_mut().zip(GAUGES_M).for_each(|(record, x)| record.push((seconds, water.level_m((cell_at(x), 0)))));
    }
    records
}

/// Each gauge's RMS error over the RMS of what it measured, in the last periods. One shift in time is fitted, at the first.
pub(crate) fn errors(folder: &Path) -> Result<Vec<f64>, Invalid> {
    let table = Table::read(folder, "gauges.csv", "time_s")?;
    let measured = (1..=GAUGES_M.len()).map(|gauge| table.points("time_s", &format!("eta{gauge}_m")));
    let (measured, computed) = (measured.collect::<Result<Vec<_>, _>>()?, simulate());
    let end_s = range(measured[0].iter().map(|point| point.0)).1;
    let error = |gauge: usize, shift_s: f64| {
        let late = || measured[gauge].iter().filter(|point| point.0 > end_s - COMPARED_PERIODS * PERIOD_S);
        let miss_m =
            |&(seconds, eta_m): &Point| interpolate(&computed[gauge], seconds - end_s + SECONDS - shift_s) - eta_m;
        (mean(late().map(|point| miss_m(point).squared())) / mean(late().map(|point| point.1.squared()))).sqrt()
    };
    let shifts_s = (0..1000).map(|share| PERIOD_S * f64::from(share) / 1000.0);
    let shift_s = shifts_s.min_by(|&a, &b| error(0, a).total_cmp(&error(0, b))).unwrap_or_default();
    Ok((0..GAUGES_M.len()).map(|gauge| error(gauge, shift_s)).collect())
}
