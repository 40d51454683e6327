//! Waves with dispersion.

use std::{
    f64::consts::{PI, TAU},
    path::Path,
};

use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    Grid, Portable,
    flow::{Forcing, ShallowWater, Tally},
};

use super::{Check, G, Log};
use crate::experiments::bar;

fn dispersing(bed_m: &Grid<f64>, cell_m: f64) -> ShallowWater {
    let mut water = ShallowWater::new(bed_m, cell_m, G);
    water.set_dispersion(true);
    water
}

/// The speed of a standing wave in a basin 1 m deep, from its first three periods. It runs along the basin, or from
/// corner to corner.
fn phase_speed_m_s(number: f64, is_oblique: bool) -> f64 {
    let (cells, along) = (20, if is_oblique { number / 2f64.sqrt() } else { number });
    let bed_m = Grid::filled(cells, if is_oblique { cells } else { 1 }, -1.0);
    let (mut water, mut tally) = (dispersing(&bed_m, PI / along / cells as f64), Tally::default());
    let wave = |index: usize| (PI * (index as f64 + 0.5) / cells as f64).cosine();
    for cell in bed_m.cells() {
        water.set(cell, 1.0 + 1e-3 * wave(cell.0) * if is_oblique { wave(cell.1) } else { 1.0 }, [0.0; 2]);
    }
    let (mut seconds, mut crossings_s) = (0.0, Vec::new());
    while crossings_s.len() < 7 && seconds < 1000.0 {
        let before_m = water.depth_m((0, 0)) - 1.0;
        let step_s = water.substep(1e6, &Forcing::default(), &mut tally);
        let after_m = water.depth_m((0, 0)) - 1.0;
        crossings_s.extend((before_m * after_m < 0.0).then(|| seconds + step_s * before_m / (before_m - after_m)));
        seconds += step_s;
    }
    crossings_s.get(6).map_or(f64::NAN, |last_s| 3.0 * TAU / (last_s - crossings_s[0]) / number)
}

pub(super) fn dispersion(log: &mut Log) -> Result<(), Invalid> {
    for (number, is_oblique) in [(0.5, false), (1.0, false), (2.0, false), (2.0, true)] {
        let name = format!("Airy's phase speed at kh = {number}{}", if is_oblique { ", across the grid" } else { "" });
        log.near(
            name,
            (G * f64::hyperbolic_tangent(number) / number).sqrt(),
            phase_speed_m_s(number, is_oblique),
            0.02,
            "m/s",
        );
    }
    let (height_m, cell_m, bed_m): (f64, _, _) = (0.2, 0.1, Grid::filled(1500, 1, -1.0));
    let (mut water, speed_m_s) = (dispersing(&bed_m, cell_m), (G * (1.0 + height_m)).sqrt());
    for cell in bed_m.cells() {
        let phase = (0.75 * height_m / (1.0 + height_m)).sqrt() * (cell_m * cell.0 as f64 - 25.0);
        let rise_m = height_m / phase.hyperbolic_cosine().squared();
        water.set(cell, 1.0 + rise_m, [speed_m_s * rise_m / (1.0 + rise_m), 0.0]);
    }
    Tally::default()
        .advance(100.0 / speed_m_s, u32::MAX, |left_s, tally| water.substep(left_s, &Forcing::default(), tally));
    log.near("a solitary wave's height after 100 depths", height_m, water.depths().range().1 - 1.0, 0.02, "m");
    Ok(())
}

/// The comparison with Dingemans's gauges, where a miss is a result. There is none unless `data` or a folder called
/// `benchmarks` in it has `dingemans_bar/gauges.csv`.
pub fn recorded_benchmarks(data: &Path) -> Result<Vec<Check>, Invalid> {
    let mut log = Log { group: "Dingemans's bar", ..Log::default() };
    let folders = ["dingemans_bar", "benchmarks/dingemans_bar"].map(|folder| data.join(folder));
    if let Some(folder) = folders.iter().find(|folder| folder.join("gauges.csv").is_file()) {
        for (error, x) in bar::errors(folder)?.into_iter().zip(bar::GAUGES_M) {
            log.within(format!("the RMS error over the RMS wave at x = {x} m"), 0.0, error, 0.25, "");
        }
    }
    Ok(log.checks)
}
