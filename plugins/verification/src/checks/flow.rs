//! The water kernel against exact solutions.

use std::f64::consts::{PI, SQRT_2};

use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    Grid, Portable,
    flow::{Axis, Edge, Forcing, ShallowWater, Tally},
};

use super::{G, Log, largest};

/// `at(x, z)` gives a value at each cell's center.
fn field((columns, rows): (usize, usize), cell_m: f64, at: impl Fn(f64, f64) -> f64) -> Grid<f64> {
    Grid::from_fn(columns, rows, |column, row| at((column as f64 + 0.5) * cell_m, (row as f64 + 0.5) * cell_m))
}

fn on_level_bed(depth_m: &Grid<f64>, cell_m: f64) -> ShallowWater {
    ShallowWater::at_rest(&depth_m.map(|_| 0.0), depth_m, cell_m, G)
}

/// `east` gives the east edge at a time; the others are walls.
fn run(water: &mut ShallowWater, seconds: f64, east: impl Fn(f64) -> Edge) -> Tally {
    let mut tally = Tally::default();
    tally.advance(seconds, u32::MAX, |left_s, tally| {
        let edges = [Edge::Wall, east(seconds - left_s), Edge::Wall, Edge::Wall];
        water.substep(left_s, &Forcing { edges, rain_m_s: 0.0 }, tally)
    });
    tally
}

fn mean_difference(one: &Grid<f64>, other: &Grid<f64>) -> f64 {
    one.values().iter().zip(other.values()).map(|(a, b)| (a - b).abs()).sum::<f64>() / one.values().len() as f64
}

pub(super) fn boundaries(log: &mut Log) -> Result<(), Invalid> {
    // A pulse 1 mm high on 1 m of water comes in from the sea, meets a wall 100 m away, and leaves.
    let (still, crossing_s) = (field((400, 1), 0.25, |_, _| 1.0), 100.0 / G.sqrt());
    let sea =
        |seconds: f64| Edge::Sea { level_m: 1.0, wave_m: 1e-3 * (-((seconds - 12.0) / 3.0).squared()).exponential() };
    let after = |seconds: f64| {
        let mut water = on_level_bed(&still, 0.25);
        run(&mut water, seconds, sea);
        largest(water.depth_row(0).iter().map(|depth_m| depth_m - 1.0))
    };
    log.near("height of a wave sent in by a sea boundary", 1e-3, after(12.0 + 0.5 * crossing_s), 0.01, "m");
    log.near("its height on a wall boundary, at x/√(gh)", 2e-3, after(12.0 + crossing_s), 0.01, "m");
    log.within("what the sea boundary reflects of its echo", 0.0, after(24.0 + 2.0 * crossing_s), 1e-5, "m");

    // Ritter's dam break passes (8/27)·h·√(gh) at the dam, here two cells short of an open edge.
    let mut reservoir = on_level_bed(&field((400, 1), 0.25, |x, _| f64::from(x < 99.5)), 0.25);
    let outflow_m3 = -run(&mut reservoir, 25.0, |_| Edge::Open).edge_inflow_m3;
    log.near("outflow over an open boundary", 8.0 / 27.0 * G.sqrt() * 25.0 * 0.25, outflow_m3, 0.015, "m³");

    let mut held = on_level_bed(&field((20, 1), 1.0, |x, _| if x < 10.0 { 2.0 } else { 0.0 }), 1.0);
    held.set_walls(&[(((9, 0), Axis::X), 1.5)].into());
    run(&mut held, 300.0, |_| Edge::Open);
    log.near("level left behind a wall with a 1.5 m crest", 1.5, held.depth_m((4, 0)), 0.005, "m");

    let bed = field((30, 20), 1.0, |x, z| (0.9 * x).sine() + (1.3 * z).cosine());
    let mut lake = ShallowWater::at_rest(&bed, &bed.map(|bed_m| (0.4 - bed_m).max(0.0)), 1.0, G);
    run(&mut lake, 30.0, |_| Edge::Wall);
    let velocities = Grid::from_fn(30, 20, |column, row| lake.velocity_m_s((column, row)));
    let fastest = largest(velocities.values().as_flattened().iter().copied());
    log.within("speed in a still lake with rough, dry shores", 0.0, fastest, 1e-10, "m/s");
    Ok(())
}

pub(super) fn adaptive_steps(log: &mut Log) -> Result<(), Invalid> {
    let needed = |depth_m: f64| 0.05 * (G * depth_m).sqrt() / (0.45 * 0.02);
    let update = |depth_m: f64| {
        let (mut water, mut tally) = (on_level_bed(&Grid::filled(8, 8, depth_m), 0.02), Tally::default());
        let ceiling = loadpath_mechanics::flow::SUBSTEP_CEILING;
        tally.advance(0.05, ceiling, |left_s, tally| water.substep(left_s, &Forcing::default(), tally));
        tally
    };
    for depth_m in [0.1, 1.6] {
        let name = format!("adaptive substeps for {depth_m} m of water on 2 cm cells");
        log.within(name, needed(depth_m).ceil(), update(depth_m).substeps as f64, 0.0, "");
    }
    log.exact("their Courant number", 0.45 * needed(1.6) / needed(1.6).ceil(), update(1.6).peak_courant, "");
    let lost_s = 0.05 * (1.0 - 32.0 / needed(10.0).ceil());
    log.exact("time counted as lost at the ceiling of 32", lost_s, update(10.0).lost_s, "s");
    Ok(())
}

/// The first mode of a 1 m square basin 1 m deep, low enough to be linear.
fn standing_wave(cells: usize, seconds: f64) -> Grid<f64> {
    let swing_m = 1e-6 * (SQRT_2 * PI * G.sqrt() * seconds).cosine();
    field((cells, cells), 1.0 / cells as f64, |x, z| 1.0 + swing_m * (PI * x).cosine() * (PI * z).cosine())
}

pub(super) fn convergence(log: &mut Log) -> Result<(), Invalid> {
    const SECONDS: f64 = 0.1;
    let solve = |cells: usize, steps: usize| {
        let mut water = on_level_bed(&standing_wave(cells, 0.0), 1.0 / cells as f64);
        (0..steps).for_each(|_| _ = run(&mut water, SECONDS / steps as f64, |_| Edge::Wall));
        water.depths()
    };
    // With the solver's own steps. Near a Courant number of 0.3 the leading error vanishes, and the order reads 3.
    let errors = [128, 256].map(|cells| mean_difference(&solve(cells, 1), &standing_wave(cells, SECONDS)));
    log.order("order of grid convergence for a standing wave", 2.0, errors, 0.2);
    // Space and time are stepped together, so on a fixed grid the leading error goes as dt·dx.
    let [long, middle, short] = [128, 256, 512].map(|steps| solve(32, steps));
    let changes = [mean_difference(&long, &middle), mean_difference(&middle, &short)];
    log.order("order of step convergence on a fixed grid", 1.0, changes, 0.2);
    log.within("change from halving the step, over the wave's height", 0.0, changes[0] / 1e-6, 1e-3, "");

    let dam_break = |cells: usize| {
        let (size, cell_m) = ((cells, 1), 20.0 / cells as f64);
        let mut water = on_level_bed(&field(size, cell_m, |x, _| f64::from(x < 8.0)), cell_m);
        run(&mut water, 1.5, |_| Edge::Wall);
        let ritter = |x: f64, _| ((2.0 * G.sqrt() - (x - 8.0) / 1.5).max(0.0).squared() / (9.0 * G)).min(1.0);
        mean_difference(&water.depths(), &field(size, cell_m, ritter))
    };
    // No scheme is better than first order from a discontinuous start.
    log.order("order of grid convergence for Ritter's dam break", 1.0, [400, 800].map(dam_break), 0.2);
    Ok(())
}
