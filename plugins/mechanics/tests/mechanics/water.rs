//! The shallow-water solver against exact solutions. The dam-break and bowl set-ups and their
//! limits follow the SWASHES cases (Delestre et al. 2013); the solutions are computed here.

use std::f64::consts::TAU;

use loadpath_mechanics::{
    Grid,
    flow::{Axis, COURANT_TARGET, Edge, Forcing, ShallowWater, Tally},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::assert_near;

const G: f64 = 9.81;

/// `at(x, z)` gives bed and depth at cell centers.
fn water(columns: usize, rows: usize, cell_m: f64, at: impl Fn(f64, f64) -> (f64, f64)) -> ShallowWater {
    let cells = Grid::from_fn(columns, rows, |i, j| at((i as f64 + 0.5) * cell_m, (j as f64 + 0.5) * cell_m));
    ShallowWater::at_rest(&cells.map(|cell| cell.0), &cells.map(|cell| cell.1.max(0.0)), cell_m, G)
}

fn run_with(water: &mut ShallowWater, seconds: f64, forcing: Forcing) -> Tally {
    let mut tally = Tally::default();
    tally.advance(seconds, u32::MAX, |left_s, tally| water.substep(left_s, &forcing, tally));
    assert!(tally.peak_courant <= COURANT_TARGET);
    tally
}

fn run(water: &mut ShallowWater, seconds: f64) -> Tally {
    run_with(water, seconds, Forcing::default())
}

/// Σ|h − exact| / Σ exact.
fn error(found: &ShallowWater, exact: &ShallowWater) -> f64 {
    let (found, exact) = (found.depths(), exact.depths());
    found.values().iter().zip(exact.values()).map(|(a, b)| (a - b).abs()).sum::<f64>()
        / exact.values().iter().sum::<f64>()
}

fn fastest(water: &ShallowWater) -> f64 {
    let (columns, rows) = water.size();
    Grid::from_fn(columns, rows, |i, j| water.velocity_m_s((i, j)))
        .values()
        .as_flattened()
        .iter()
        .fold(0.0, |most, part| part.abs().max(most))
}

/// Potential and kinetic, over density and cell area.
fn energy(water: &ShallowWater) -> f64 {
    let of_cell = |i, j| {
        let (depth, [u, v]) = (water.depth_m((i, j)), water.velocity_m_s((i, j)));
        depth * (G * (water.bed_m((i, j)) + 0.5 * depth) + 0.5 * (u * u + v * v))
    };
    Grid::from_fn(water.size().0, water.size().1, of_cell).values().iter().sum()
}

/// The root of an increasing function.
fn solve(mut low: f64, mut high: f64, function: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..100 {
        let middle = 0.5 * (low + high);
        if function(middle) < 0.0 { low = middle } else { high = middle }
    }
    low
}

/// The speed of the water behind a bore `behind` deep that runs into still water `ahead` deep.
fn bore_flow(behind: f64, ahead: f64) -> f64 {
    (behind - ahead) * (0.5 * G * (behind + ahead) / (behind * ahead)).sqrt()
}

fn fan(upstream: f64, speed: f64) -> f64 {
    ((2.0 * (G * upstream).sqrt() - speed).max(0.0).powi(2) / (9.0 * G)).min(upstream)
}

#[test]
fn a_dam_break_on_a_dry_bed_follows_ritter() {
    let mut found = water(400, 4, 0.025, |x, _| (0.0, if x < 5.0 { 0.005 } else { 0.0 }));
    run(&mut found, 6.0);
    let error = error(&found, &water(400, 4, 0.025, |x, _| (0.0, fan(0.005, (x - 5.0) / 6.0))));
    assert!(error < 0.002, "{error}");
}

#[test]
fn a_dam_break_on_a_wet_bed_follows_stoker_along_either_axis() {
    let middle = solve(0.001, 0.005, |h| bore_flow(h, 0.001) - 2.0 * ((G * 0.005).sqrt() - (G * h).sqrt()));
    let bore_m_s = middle * bore_flow(middle, 0.001) / (middle - 0.001);
    for (columns, rows) in [(400, 1), (3, 400)] {
        let along = |x: f64, z: f64| if columns > rows { x - 5.0 } else { z - 5.0 };
        let mut found = water(columns, rows, 0.025, |x, z| (0.0, if along(x, z) < 0.0 { 0.005 } else { 0.001 }));
        run(&mut found, 6.0);
        let exact = |speed: f64| if speed > bore_m_s { 0.001 } else { fan(0.005, speed).max(middle) };
        let error = error(&found, &water(columns, rows, 0.025, |x, z| (0.0, exact(along(x, z) / 6.0))));
        assert!(error < 0.0015, "{error}");
    }
}

#[test]
fn a_dam_break_over_a_step_keeps_discharge_and_energy_across_it() {
    // Between the fan and the bore, the flow climbs the step with no loss of head.
    let below_flow = |h: f64| 2.0 * ((G * 4.0).sqrt() - (G * h).sqrt());
    let above_for = |below: f64| solve(1.0, 4.0, |h| h * bore_flow(h, 1.0) - below * below_flow(below));
    let head = |h: f64, u: f64| h + u * u / (2.0 * G);
    let below = solve(2.5, 4.0, |h| head(h, below_flow(h)) - 1.0 - head(above_for(h), bore_flow(above_for(h), 1.0)));
    let mut found = water(400, 1, 0.05, |x, _| if x < 10.0 { (0.0, 4.0) } else { (1.0, 1.0) });
    run(&mut found, 1.0);
    // A step is not resolved by any grid, so schemes settle a percent or so from this model of it.
    assert_near(found.depth_m((170, 0)), below, 0.015);
    assert_near(found.depth_m((250, 0)), above_for(below), 0.015);
}

#[test]
fn water_in_a_round_bowl_follows_thacker_for_three_periods() {
    let shape: f64 = (1.0 - 0.64) / (1.0 + 0.64);
    let start = |x: f64, z: f64| {
        let r2 = (x - 2.0).powi(2) + (z - 2.0).powi(2);
        let surface = 0.1
            * ((1.0 - shape * shape).sqrt() / (1.0 - shape)
                - 1.0
                - r2 * ((1.0 - shape * shape) / (1.0 - shape).powi(2) - 1.0));
        (0.1 * (r2 - 1.0), surface - 0.1 * (r2 - 1.0))
    };
    let mut found = water(100, 100, 0.04, start);
    run(&mut found, 3.0 * TAU / (8.0 * G * 0.1).sqrt());
    let error = error(&found, &water(100, 100, 0.04, start));
    assert!(error < 0.025, "{error}");
}

#[test]
fn a_tilted_surface_rocks_in_a_parabolic_channel() {
    let tilted = |shift: f64| {
        water(400, 1, 0.01, move |x, _| (0.5 * ((x - 2.0).powi(2) - 1.0), 0.5 * (1.0 - (x - 2.0 - shift).powi(2))))
    };
    let mut found = tilted(-0.5);
    run(&mut found, 4.5 * TAU / G.sqrt());
    let error = error(&found, &tilted(0.5));
    assert!(error < 0.01, "{error}");
}

#[test]
fn a_smooth_wave_converges_at_second_order() {
    let solution = |cells: usize| {
        let bed = |x: f64, z: f64| 0.1 * (TAU * x).cos() * (TAU * z).cos();
        let mut found = water(cells, cells, 1.0 / cells as f64, |x, z| {
            (bed(x, z), 1.0 + 0.05 * (0.5 * TAU * x).cos() * (TAU * z).cos() - bed(x, z))
        });
        run(&mut found, 0.1);
        found.depths()
    };
    let difference = |coarse: &Grid<f64>, fine: &Grid<f64>| {
        let mean = |i: usize, j: usize| {
            [(0, 0), (1, 0), (0, 1), (1, 1)].iter().map(|(x, z)| fine[(2 * i + x, 2 * j + z)]).sum::<f64>() / 4.0
        };
        Grid::from_fn(coarse.columns(), coarse.rows(), |i, j| (coarse[(i, j)] - mean(i, j)).abs())
            .values()
            .iter()
            .sum::<f64>()
            / coarse.values().len() as f64
    };
    let [a, b, c] = [64, 128, 256].map(solution);
    let order = (difference(&a, &b) / difference(&b, &c)).log2();
    // The limiter clips each crest and trough, which costs a little of the full 2.
    assert!(order > 1.85, "{order}");
}

#[test]
fn rain_on_a_slope_reaches_mannings_normal_depth() {
    let (gradient, n, rain_m_s) = (0.05, 0.04, 100.0 / 3.6e6);
    let mut found = water(100, 2, 2.0, |x, _| (-gradient * x, 0.0));
    (0..2).for_each(|row| found.set_manning_row(row, std::iter::repeat(n)));
    let tally = run_with(&mut found, 3000.0, Forcing { edges: [Edge::Open; 4], rain_m_s });
    for column in [50, 99] {
        // The kinematic wave: everything that has fallen uphill passes by, at q = h^(5/3)·√S/n.
        let discharge = rain_m_s * (column as f64 + 0.5) * 2.0;
        assert_near(found.depth_m((column, 0)), (discharge * n / gradient.sqrt()).powf(0.6), 0.03);
    }
    assert_near(found.volume_m3(), tally.rain_m3 + tally.edge_inflow_m3, 1e-10);
}

#[test]
fn the_sea_sends_a_wave_in_at_root_gh_and_absorbs_its_echo() {
    let mut found = water(400, 1, 0.5, |_, _| (-4.0, 4.0));
    let (mut seconds, mut tally) = (0.0, Tally::default());
    let mut run_to = |found: &mut ShallowWater, end_s: f64| {
        while seconds < end_s {
            let sea = Edge::Sea { level_m: 0.0, wave_m: 0.02 * (-(seconds - 4.0_f64).powi(2) / 2.0).exp() };
            seconds += found.substep(
                end_s - seconds,
                &Forcing { edges: [sea, Edge::Wall, Edge::Wall, Edge::Wall], rain_m_s: 0.0 },
                &mut tally,
            );
        }
    };
    run_to(&mut found, 24.0);
    let crest = (0..400).max_by(|&a, &b| found.depth_m((a, 0)).total_cmp(&found.depth_m((b, 0)))).unwrap();
    assert_near((crest as f64 + 0.5) * 0.5, 20.0 * (G * 4.0).sqrt(), 0.015);
    assert_near(found.depth_m((crest, 0)) - 4.0, 0.02, 0.05);
    run_to(&mut found, 80.0);
    assert!(found.depth_row(0).iter().all(|depth| (depth - 4.0).abs() < 4e-4));
}

#[test]
fn a_wall_holds_water_up_to_its_crest_and_no_higher() {
    let mut found = water(40, 3, 1.0, |x, _| (0.0, if x < 20.0 { 2.0 } else { 0.0 }));
    found.set_walls(&(0..3).map(|row| (((19, row), Axis::X), 1.5)).collect());
    run_with(&mut found, 600.0, Forcing { edges: [Edge::Wall, Edge::Open, Edge::Wall, Edge::Wall], rain_m_s: 0.0 });
    assert!((1.5..1.51).contains(&found.depth_m((5, 1))), "{}", found.depth_m((5, 1)));
}

#[test]
fn at_the_ceiling_time_is_lost_and_counted_and_the_step_stays_stable() {
    let mut found = water(16, 16, 0.01, |_, _| (0.0, 10.0));
    let mut tally = Tally::default();
    tally.advance(0.05, 32, |left_s, tally| found.substep(left_s, &Forcing::default(), tally));
    assert_eq!((tally.substeps, tally.exceedances), (32, 1));
    assert_near(tally.lost_s, 0.05 - 32.0 * COURANT_TARGET * 0.01 / (G * 10.0).sqrt(), 0.01);
    assert!(tally.peak_courant <= COURANT_TARGET);
}

#[test]
fn a_non_finite_cell_is_emptied_before_it_spreads() {
    let mut found = water(9, 9, 1.0, |_, _| (0.0, 1.0));
    found.add_depth((4, 6), f64::NAN);
    let tally = run(&mut found, 2.0);
    assert_eq!(tally.non_finite_events, 1);
    assert_eq!(tally.last_non_finite, Some(((4, 6), "depth NaN m, velocity 0, 0 m/s".into())));
    assert_near(found.volume_m3(), 80.0, 1e-12);
}

fn rough(seed: f64) -> impl Fn(f64, f64) -> f64 {
    move |x, z| (x * 0.3 + seed).sin() + (z * 0.4).cos() + ((x * 127.1 + z * 311.7 + seed).sin() * 43758.5).fract()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_still_lake_over_rough_partly_dry_ground_stays_still(seed in 0.0..100.0, level in -1.0..1.5_f64, datum in 0.0..500.0_f64, columns in 1..70_usize) {
        let bed = |x, z| datum + rough(seed)(x, z);
        let mut lake = water(columns, 45, 1.0, |x, z| (bed(x, z), datum + level - bed(x, z)));
        run(&mut lake, 60.0);
        prop_assert!(fastest(&lake) < 1e-10, "{}", fastest(&lake));
    }

    #[test]
    fn a_flood_over_rough_ground_keeps_its_volume_and_gains_no_energy(seed in 0.0..100.0, steep in 0.5..4.0_f64, rows in 1..70_usize) {
        let bed = |x, z| steep * rough(seed)(x, z);
        let mut flood = water(61, rows, 1.0, |x, z| (bed(x, z), if x < 12.0 { 3.0 * steep - bed(x, z) } else { 0.0 }));
        let (before, energy_before) = (flood.volume_m3(), energy(&flood));
        run(&mut flood, 60.0);
        prop_assert!((flood.volume_m3() - before).abs() < 1e-12 * before);
        prop_assert!(flood.depths().range().0 >= 0.0);
        prop_assert!(energy(&flood) < energy_before);
        // A draining cell keeps accelerating while its depth decays to a micrometer, some 14 e-folds,
        // so a film may have that many times the energy of its fall. A trapped one has no limit.
        prop_assert!(fastest(&flood) < (14.0 * 2.0 * G * 6.0 * steep).sqrt(), "{}", fastest(&flood));
    }
}

/// Its height is a ten-billionth of its elevation, far below what single precision holds.
#[test]
fn a_ripple_on_a_deep_mountain_lake_keeps_merians_period() {
    let (length_m, depth_m, ripple_m) = (1000.0, 100.0, 4e-7);
    let seiche = |x: f64| ripple_m * (0.5 * TAU * x / length_m).cos();
    let mut lake = water(100, 1, 10.0, |x, _| (4000.0, depth_m + seiche(x)));
    run(&mut lake, length_m / (G * depth_m).sqrt());
    for (column, found_m) in lake.depth_row(0).iter().enumerate() {
        let expected_m = -seiche(10.0 * column as f64 + 5.0);
        assert!((found_m - depth_m - expected_m).abs() < 0.01 * ripple_m, "{column}: {}", found_m - depth_m);
    }
}
