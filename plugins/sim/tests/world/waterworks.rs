//! Each device in a world, against its textbook law.

use loadpath_fluids::Fluids;

use super::*;

/// A lake that the north edge holds at a level, behind a wall across the map. The south edge is a fall.
fn dam(level_m: f64, works: &str) -> Simulation {
    world(&format!(
        r#"edges: (north: Level([(0, {level_m})]), south: Level([(0, -5)])), pools: [(at: (0, -9), level: {level_m})],
        blocks: [(at: (0, 2, 0.5), size: (66, 4, 0.8), tiles: (3, 1, 1), material: "concrete", anchored: true)], waterworks: [{works}]"#
    ))
}

fn level_m(simulation: &Simulation, x: f32, z: f32) -> f64 {
    let cell = simulation.world().resource::<loadpath_terrain::Terrain>().cell_at([x, z].into()).unwrap();
    let water = simulation.world().resource::<Fluids>().water();
    water.bed_m(cell) + water.depth_m(cell)
}

/// The lake's level well away from the device, and the mean flow.
fn settled(simulation: &mut Simulation) -> (f64, f64) {
    simulation.run(8.0);
    let before_m3 = number(simulation, "water/works/0/passed_m3");
    simulation.run(2.0);
    assert_ledgers_balance(simulation);
    (level_m(simulation, 8.0, -8.0), (number(simulation, "water/works/0/passed_m3") - before_m3).abs() / 2.0)
}

#[test]
fn a_spillway_passes_what_a_broad_weir_does() {
    let (level_m, flow_m3_s) =
        settled(&mut dam(3.0, "(from: (-1.5, 0.5), to: (1.5, 0.5), kind: Spillway(crest: 2.4))"));
    assert_near(flow_m3_s, (2.0_f64 / 3.0).powf(1.5) * G.sqrt() * 3.0 * (level_m - 2.4).powf(1.5), 0.1);
}

#[test]
fn a_gate_passes_what_an_orifice_does() {
    let (level_m, flow_m3_s) =
        settled(&mut dam(3.0, "(from: (-1.5, 0.5), to: (1.5, 0.5), kind: Gate(sill: 0, crest: 4, opening: 0.4))"));
    // Henry measured a coefficient of 0.57 for a free jet at this depth over opening.
    assert_near(flow_m3_s, 0.57 * 0.4 * 3.0 * (2.0 * G * level_m).sqrt(), 0.1);
}

#[test]
fn a_sill_that_is_under_the_ground_acts_as_one_on_it() {
    let flow_m3_s = |sill: f64| {
        settled(&mut dam(
            3.0,
            &format!("(from: (-1.5, 0.5), to: (1.5, 0.5), kind: Gate(sill: {sill}, crest: 4, opening: 0.4))"),
        ))
        .1
    };
    assert_near(flow_m3_s(-0.2), flow_m3_s(0.0), 0.02);
}

#[test]
fn a_long_culvert_runs_full_by_manning() {
    let (level_m, flow_m3_s) = settled(&mut dam(3.0, "(from: (0, -10), to: (0, 20), kind: Culvert(diameter: 0.6))"));
    let losses = 1.5 + 2.0 * G * 0.013_f64.powi(2) * 30.0 / 0.15_f64.powf(4.0 / 3.0);
    assert_near(flow_m3_s, 0.2827 * (2.0 * G * (level_m - 0.3) / losses).sqrt(), 0.1);
}

#[test]
fn a_pump_follows_its_curve_and_its_gauge() {
    let mut simulation = world(
        r#"pools: [(at: (0, -9), level: 3), (at: (0, 9), level: 1)],
        blocks: [(at: (0, 2, 0.5), size: (66, 4, 0.8), tiles: (3, 1, 1), material: "concrete", anchored: true)],
        waterworks: [(from: (0, 9), to: (0, -9), kind: Pump(rate: 0.5, head: 8)),
            (from: (9, 9), to: (9, -9), kind: Pump(rate: 0.5, head: 8), follows: (above: 1.2))]"#,
    );
    assert_near(settled(&mut simulation).1, 0.5 * (1.0_f64 - 2.0 / 8.0).sqrt(), 0.02);
    assert_eq!(number(&simulation, "water/works/1/passed_m3"), 0.0);
    edit(&mut simulation, "Fill((at: (0, 9), level: 1.4))");
    edit(&mut simulation, "Operate((at: (0, 9), on: false))");
    simulation.run(3.0);
    assert!(
        number(&simulation, "water/works/0/flow_m3_s") == 0.0 && number(&simulation, "water/works/1/flow_m3_s") > 0.4
    );
}

#[test]
fn a_shut_gate_at_an_angle_holds_a_pool() {
    let mut simulation = world(
        "waterworks: [(from: (-32, -20), to: (32, 13), kind: Gate(sill: 0, crest: 2, opening: 1), off: true)], pools: [(at: (9, -25), level: 1)]",
    );
    simulation.run(1.0);
    assert_eq!([level_m(&simulation, 9.0, -25.0), level_m(&simulation, 0.0, 9.0)], [1.0, 0.0]);
}

const RACE: &str = "(from: (-1.5, 0.5), to: (1.5, 0.5), kind: Gate(sill: 0, crest: 4, opening: 0.4))";

#[test]
fn a_wheel_lifts_no_more_than_half_the_streams_power_and_survives_a_reload() {
    let mut simulation = dam(
        3.0,
        &format!(
            "{RACE}, (from: (-1, 4), to: (1, 4), kind: Wheel(axle: 2, radius: 2, drives: (20, 9))), (from: (20, 9), to: (20, -9), kind: Pump(rate: 9, head: 90))"
        ),
    );
    simulation.run(6.0);
    let mut copy = reloaded(&simulation);
    simulation.run(2.0);
    copy.run(2.0);
    assert_eq!(hash(&simulation), hash(&copy));
    let [spin_rad_s, flow_m3_s, power_w] =
        ["spin_rad_s", "flow_m3_s", "power_w"].map(|name| number(&simulation, &format!("water/works/1/{name}")));
    // At its best the rim goes at half the stream's speed, and takes half of its kinetic energy.
    assert!(power_w > 100.0 && spin_rad_s < 0.0, "{power_w} W at {spin_rad_s}");
    assert_near(power_w, 0.5 * 500.0 * flow_m3_s.abs() * (2.0 * 2.0 * spin_rad_s).powi(2), 0.1);
    assert_eq!(number(&simulation, "water/works/2/power_w"), power_w);
}

#[test]
fn a_wave_maker_makes_its_height_and_an_absorbing_edge_sends_none_back() {
    let mut simulation = world(
        "size: 64, resolution: 129, dispersion: true, edges: (north: Absorbing(level: 3), south: Absorbing(level: 3)), pools: [(at: (0, 0), level: 3)],
        waterworks: [(from: (-32, -15), to: (32, -15), kind: WaveMaker(height: 0.1, period: 4))]",
    );
    simulation.run(24.0);
    let mut ranges_m = [(f64::MAX, f64::MIN); 3];
    for _ in 0..40 {
        simulation.run(0.1);
        for ((low_m, high_m), z) in ranges_m.iter_mut().zip([0.0, 3.0, 5.0]) {
            (*low_m, *high_m) = (low_m.min(level_m(&simulation, 0.0, z)), high_m.max(level_m(&simulation, 0.0, z)));
        }
    }
    ranges_m.into_iter().for_each(|(low_m, high_m)| assert_near(high_m - low_m, 0.1, 0.1));
    assert_ledgers_balance(&simulation);
}

#[test]
fn a_rock_makes_rings_that_are_round() {
    let mut simulation = world(
        r#"dispersion: true, pools: [(at: (0, 0), level: 3)], bodies: [(shape: Ball(radius: 1), at: (0, 6, 0), material: "granite")]"#,
    );
    simulation.run(3.0);
    let [east_m, north_m] = [[1.0, 0.0], [0.0, -1.0]].map(|[x, z]| {
        (3..12).map(|far| (level_m(&simulation, x * far as f32, z * far as f32) - 3.0).abs()).fold(0.0, f64::max)
    });
    assert!(east_m > 0.003, "{east_m}");
    assert_near(east_m, north_m, 0.05);
    assert_ledgers_balance(&simulation);
}

#[test]
fn a_wheel_turns_a_free_hinge_until_its_rim_nearly_keeps_up_with_the_stream() {
    let wheel = "(from: (-1, 4), to: (1, 4), kind: Wheel(axle: 2, radius: 2, drives: (20, 9)))";
    let mut simulation = dam(3.0, &format!("{RACE}, {wheel}"));
    edit(
        &mut simulation,
        r#"Build((blocks: [(at: (20, 3, 9), size: (0.3, 2, 2), material: "wood")], hinges: [(at: (20, 3, 9), axis: (1, 0, 0))]))"#,
    );
    simulation.run(8.0);
    let cell = simulation.world().resource::<loadpath_terrain::Terrain>().cell_at([0.0, 4.0].into()).unwrap();
    let stream_m_s = simulation.world().resource::<Fluids>().water().velocity_m_s(cell)[1];
    let bodies = loadpath_core::ById::all::<loadpath_bodies::Body>(simulation.world());
    let spin_rad_s = bodies.iter().map(|(_, body)| body.spin.x.abs()).fold(0.0, f32::max);
    assert!(stream_m_s > 1.0);
    assert_near(2.0 * f64::from(spin_rad_s), stream_m_s, 0.2);
}

#[test]
fn a_boat_heaps_water_before_it_and_leaves_a_trough_behind() {
    let boat = r#"(name: "boat", shape: Box(size: (4, 1, 2)), at: (-15, 3, 0), material: "wood", velocity: (4, 0, 0))"#;
    let mut simulation = world(&format!("dispersion: true, pools: [(at: (0, 0), level: 3)], bodies: [{boat}]"));
    simulation.run(0.8);
    let x = center(&simulation, "boat").x;
    let [ahead_m, behind_m] = [x + 2.0, x - 2.5].map(|x| level_m(&simulation, x, 0.0) - 3.0);
    assert!(ahead_m > 0.01 && behind_m < -0.01, "{ahead_m} {behind_m}");
    assert_ledgers_balance(&simulation);
}

#[test]
fn water_passes_through_a_gap_as_over_a_weir_and_a_deck_above_it_changes_nothing() {
    let flow_m3_s = |deck: &str| {
        let half = |x: f32| format!(r#"(at: ({x}, 1.5, 0.5), size: (30, 3, 3), material: "concrete", anchored: true)"#);
        let mut simulation = world(&format!(
            r#"edges: (north: Level([(0, 1)]), south: Level([(0, -5)])), blocks: [{}, {}, {deck}],
            instruments: [(name: "gap", kind: CrossSection(from: (-4, 0), to: (4, 0)))]"#,
            half(-18.5),
            half(18.5)
        ));
        simulation.run(40.0);
        (number(&simulation, "instruments/0/flow_m3_s/now").abs(), level_m(&simulation, 16.0, -6.0))
    };
    let (open_m3_s, level_m) = flow_m3_s("");
    // The flow contracts at the corners, so a gap passes somewhat less than an ideal weir of its width.
    let ideal_m3_s = 1.705 * 7.0 * level_m.powf(1.5);
    assert!((0.75..1.05).contains(&(open_m3_s / ideal_m3_s)), "{open_m3_s} of {ideal_m3_s}");
    let deck = r#"(at: (0, 3.2, 0.5), size: (9, 0.4, 3), material: "concrete")"#;
    assert_near(flow_m3_s(deck).0, open_m3_s, 1e-6);
}
