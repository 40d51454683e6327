//! Frames that sag, sway, yield and hang, with what shakes them and what calms them.

use std::f64::consts::{PI, TAU};

use loadpath_sim::{Edit, GroundMotion, History, instruments::Instruments, modes_of};

use crate::*;

const FIXED: &str = "supports: [(at: (0, 5, 0), kind: Fixed)]";
/// A steel post 6 m high and 0.1 m square, with a ruler from the west to its top. It sways at 2.24 Hz.
const POST: &str = r#"beams: [(from: (0, 1, 0), to: (0, 7, 0), width: 0.1, depth: 0.1, material: "steel")],
    instruments: [(name: "top", kind: Ruler(from: World((-20, 7, 0)), to: At((0, 7, 0))))]"#;
const FOOT: &str = "supports: [(at: (0, 1, 0), kind: Fixed)]";

fn sag_m(simulation: &Simulation) -> f64 {
    number(simulation, "connections/greatest_deflection_m")
}

fn sway_m(simulation: &Simulation) -> f64 {
    simulation.world().resource::<Instruments>().reading("top.length_m").unwrap() - 20.0
}

/// The greatest sway in the next seconds, and when it came.
fn peak(simulation: &mut Simulation, seconds: f64) -> (f64, f64) {
    let ticks = (1..=(120.0 * seconds) as u32)
        .map(|tick| (simulation.step(1), (sway_m(simulation).abs(), f64::from(tick) / 120.0)).1);
    ticks.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn each_section_weighs_and_sags_as_its_area_and_second_moment_say() {
    let hollow = |outer: f64, inner: f64| [outer.powi(2) - inner.powi(2), (outer.powi(4) - inner.powi(4)) / 12.0];
    let round = |[area, moment]: [f64; 2]| [area * PI / 4.0, moment * 3.0 * PI / 16.0];
    let flanged = [0.04 - 0.19 * 0.16, (0.2_f64.powi(4) - 0.19 * 0.16_f64.powi(3)) / 12.0];
    for (section, [area_m2, moment_m4]) in [
        ("Solid", hollow(0.2, 0.0)),
        ("Round", round(hollow(0.2, 0.0))),
        ("Tube(wall: 0.01)", hollow(0.2, 0.18)),
        ("Pipe(wall: 0.01)", round(hollow(0.2, 0.18))),
        ("I(flange: 0.02, web: 0.01)", flanged),
    ] {
        let mut arm = world(&format!(
            r#"beams: [(from: (0, 5, 0), to: (6, 5, 0), width: 0.2, depth: 0.2, material: "steel", section: {section})], {FIXED}"#
        ));
        arm.step(1);
        let weight_n_m = 7850.0 * G * area_m2;
        assert_near(reaction(&arm, 1), 6.0 * weight_n_m, 1e-4);
        assert_near(sag_m(&arm), weight_n_m * 1296.0 / (8.0 * 200e9 * moment_m4), 0.015);
    }
}

#[test]
fn a_pinned_end_carries_no_moment_and_a_sliding_one_no_pull() {
    let span = |ends: &str| {
        let mut span = world(&format!(
            r#"beams: [(from: (0, 5, 0), to: (8, 5, 0), width: 0.1, depth: 0.1, material: "steel", ends: {ends})],
            supports: [(at: (0, 5, 0), kind: Fixed), (at: (8, 5, 0), kind: Fixed)]"#
        ));
        span.step(2);
        [sag_m(&span), number(&span, "supports/0/moment_nm/2").abs(), number(&span, "supports/0/force_n/0").abs()]
    };
    let ([welded, pinned, sliding], weight_n_m) =
        (["(Welded, Welded)", "(Pinned, Pinned)", "(Pinned, Sliding)"].map(span), 78.5 * G);
    assert_near(welded[1], weight_n_m * 64.0 / 12.0, 0.01);
    assert_near(sliding[0], 5.0 * weight_n_m * 4096.0 / (384.0 * 200e9 * 1e-4 / 12.0), 0.01);
    assert!(pinned[1] < 1.0 && pinned[2] > 5000.0 && sliding[2] < 50.0, "{pinned:?} {sliding:?}");
}

#[test]
fn steel_yields_at_its_plastic_moment_and_stays_bent() {
    let pushed = |share: f64| {
        // It is pushed sideways, and is too short for its weight to count.
        let force_n = share * 250e6 * 0.1_f64.powi(3) / 4.0;
        let mut arm = world(&format!(
            r#"beams: [(from: (0, 5, 0), to: (1, 5, 0), width: 0.1, depth: 0.1, material: "steel")], {FIXED}"#
        ));
        arm.step(1);
        let push =
            parse_ron(&format!("Build((loads: [(at: (1, 5, 0), force: (0, 0, {force_n}), ramp_s: 2)]))")).unwrap();
        History::perform(arm.world_mut(), push, false).unwrap();
        arm.run(2.5);
        History::undo(arm.world_mut()).unwrap();
        arm.run(3.0);
        (sag_m(&arm), number(&arm, "connections/yielded"), number(&arm, "connections/broken"))
    };
    let (under, over) = (pushed(0.97), pushed(1.03));
    assert!(under.0 < 1e-4 && under.1 == 0.0 && over.0 > 0.05 && over.1 > 0.0 && over.2 == 0.0, "{under:?} {over:?}");
}

#[test]
fn a_yielded_end_sheds_its_load_to_the_middle_of_the_span() {
    // The ends yield at wL²/12 = Mp, and the span falls only at wL²/16 = Mp. This is at wL²/14.
    let length_m = (14.0 * 250e6 * 0.1 / (4.0 * 7850.0 * G)).sqrt();
    let mut span = world(&format!(
        r#"beams: [(from: (-17, 9, 0), to: ({0}, 9, 0), width: 0.3, depth: 0.1, material: "steel")],
        supports: [(at: (-17, 9, 0), kind: Fixed), (at: ({0}, 9, 0), kind: Guided(axis: (1, 0, 0)))]"#,
        length_m - 17.0
    ));
    span.run(2.0);
    assert_near(number(&span, "supports/0/moment_nm/2").abs(), 250e6 * 0.3 * 0.01 / 4.0, 0.01);
    assert_eq!((value(&span, "yields/0/mode"), number(&span, "connections/broken")), ("yielding".into(), 0.0));
}

#[test]
fn a_sweep_finds_the_frequency_that_the_modes_give() {
    let post = || world(&format!("{POST}, {FOOT}"));
    let hertz = modes_of(post(), 1).unwrap()[0].vibrations[0].0;
    // Its own weight is 1/79 of what would buckle it.
    assert_near(hertz, 3.516 / (TAU * 36.0) * (200e9 * 0.01 / 12.0 / 7850.0_f64).sqrt() * (1.0 - 0.5 / 79.0), 0.005);
    let mut post = post();
    edit(&mut post, "Sweep((peak_g: 0.02, from_hz: 1.5, to_hz: 3, seconds: 60))");
    let (reach_m, seconds) = peak(&mut post, 60.0);
    assert_near(1.5 * 2.0_f64.powf(seconds / 60.0), hertz, 0.05);
    // At 2% damping it would settle at 25 times the static sway, and a sweep passes before it has.
    let static_m = 1.566 * 0.02 * G / (TAU * hertz).powi(2);
    assert!((15.0..25.0).contains(&(reach_m / static_m)), "{}", reach_m / static_m);
}

#[test]
fn a_damper_calms_a_post_and_isolators_spare_a_block() {
    let shaken = |more: &str| {
        let mut post = world(&format!("{POST}, {FOOT}, {more}"));
        edit(&mut post, "Quake((peak_g: 0.05, frequency_hz: 2.24, seconds: 30))");
        peak(&mut post, 30.0).0
    };
    // The first mode has a quarter of the 471 kg, so this adds a damping ratio of 0.18 to the steel's 0.02.
    let damped_m = shaken("springs: [(from: World((-5, 7, 0)), to: At((0, 7, 0)), stiffness: 0, damping: 597)]");
    assert_near(damped_m / shaken(""), 0.1, 0.1);

    let feet = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        .map(|(x, z)| format!("(at: ({x}, 1, {z}), stiffness: 20000, damping: 2000)"));
    let mut block = world(&format!(
        r#"blocks: [(at: (0, 1.5, 0), size: (2.5, 1, 2.5), material: "concrete")], isolators: [{}]"#,
        feet.join(",")
    ));
    edit(&mut block, "Quake((peak_g: 0.3, frequency_hz: 3, seconds: 40))");
    block.run(25.0);
    let shear_n = (0..120).map(|_| (block.step(1), reaction(&block, 0).abs()).1).fold(0.0, f64::max);
    let (mass_kg, pulse) = (15_000.0, TAU * 3.0);
    let passed = f64::hypot(80e3, 8e3 * pulse) / f64::hypot(80e3 - mass_kg * pulse * pulse, 8e3 * pulse);
    assert_near(shear_n, passed * mass_kg * 0.3 * G, 0.1);
}

#[test]
fn a_cable_hangs_as_a_parabola_and_keeps_the_tension_that_it_is_pulled_to() {
    let tension_n = |more: &str| {
        let mut yard =
            world(&format!("cables: [(from: World((-10, 9, 0)), to: World((10, 9, 0)), diameter: 0.04, {more})]"));
        yard.run(3.0);
        number(&yard, "springs/greatest_tension_n")
    };
    let weight_n_m = 7850.0 * G * PI * 4e-4;
    assert_near(tension_n("sag: 1"), weight_n_m * 400.0 / 8.0, 0.03);
    assert_near(tension_n("prestress: 50000"), 50_000.0, 0.01);
}

#[test]
fn a_slack_cable_pulls_by_its_sag_whether_its_ends_part_or_close() {
    for speed_m_s in [0.1, -0.1] {
        let mut yard = world(&format!(
            r#"bodies: [(name: "ball", shape: Ball(radius: 0.5), mass: 20000, at: (10, 9, 0), velocity: ({speed_m_s}, 0, 0))],
            cables: [(from: World((-10, 9, 0)), to: Body("ball"), diameter: 0.04, sag: 2)]"#
        ));
        yard.step(3);
        // H = wL²/8d.
        assert_near(number(&yard, "springs/greatest_tension_n"), 7850.0 * G * PI * 4e-4 * 400.0 / 16.0, 0.05);
    }
}

#[test]
fn a_guy_takes_a_push_away_from_it_and_goes_slack_under_one_towards_it() {
    let [away, towards] = [500, -500].map(|force_n| {
        let mut post = world(&format!(
            "{POST}, {FOOT}, cables: [(from: World((-6, 1, 0)), to: At((0, 7, 0)), diameter: 0.005)], loads: [(at: (0, 7, 0), force: ({force_n}, 0, 0))]"
        ));
        post.run(1.0);
        sway_m(&post)
    });
    // Slack by 16 mm, it still pulls with about 30 N under its own weight.
    assert_near(towards, -530.0 * 216.0 / (3.0 * 200e9 * 1e-4 / 12.0), 0.03);
    assert!(away > 0.0 && away < -0.25 * towards, "{away}");
}

#[test]
fn a_save_in_mid_swing_goes_on_to_the_same_bits_and_a_frame_at_rest_is_not_solved() {
    let mut yard = world(&format!(
        r#"{POST}, {FOOT}, bodies: [(shape: Box(size: (0.1, 0.1, 0.1)), mass: 5, at: (0, 7.05, 0)), (name: "bob", shape: Ball(radius: 0.1), mass: 20, at: (0, 4, 1))],
        cables: [(from: At((0, 6, 0)), to: Body("bob"), diameter: 0.005)]"#
    ));
    edit(&mut yard, "Quake((peak_g: 0.1, frequency_hz: 2, seconds: 2))");
    for _ in 0..4 {
        yard.run(0.37);
        let mut copy = reloaded(&yard);
        [&mut yard, &mut copy].into_iter().for_each(|either| either.run(0.3));
        assert_eq!(hash(&copy), hash(&yard));
    }
    let mut post = world(&format!("{POST}, {FOOT}"));
    post.run(5.0);
    assert_eq!([number(&post, "connections/frame_steps"), number(&post, "connections/moving_frames")], [1.0, 0.0]);
}

#[test]
fn a_prop_or_a_load_that_lies_on_a_frame_comes_to_rest_with_it() {
    for (height_m, body) in [(1.1, "material: \"granite\", at: (3.8, 0.5, 0)"), (3.0, "mass: 500, at: (3.5, 3.6, 0)")] {
        let mut arm = world(&format!(
            r#"beams: [(from: (0, {height_m}, 0), to: (4, {height_m}, 0), width: 0.6, depth: 0.2, material: "wood")],
            supports: [(at: (0, {height_m}, 0), kind: Fixed)], bodies: [(shape: Box(size: (1, 1, 1)), {body})]"#
        ));
        arm.run(8.0);
        assert_eq!([number(&arm, "connections/broken"), number(&arm, "connections/moving_frames")], [0.0; 2], "{body}");
    }
}

#[test]
fn a_mechanism_folds_and_stays_finite() {
    let corners = ["(0, 0.5, 0)", "(0, 4, 0)", "(4, 4, 0)", "(4, 0.5, 0)"];
    let bar = |pair: &[&str]| {
        format!(
            r#"(from: {}, to: {}, width: 0.1, depth: 0.1, material: "steel", ends: (Pinned, Pinned)),"#,
            pair[0], pair[1]
        )
    };
    for kind in ["Fixed", "Pinned"] {
        let mut linkage = world(&format!(
            "beams: [{}], supports: [(at: (0, 0.5, 0), kind: {kind}), (at: (4, 0.5, 0), kind: {kind})], loads: [(at: (0, 4, 0), force: (300, 0, 0))]",
            corners.windows(2).map(bar).collect::<String>()
        ));
        linkage.run(5.0);
        let placed = loadpath_bodies::Solids::all_placed(linkage.world());
        assert!(
            placed.iter().all(|(.., pose)| (-0.1..1.5).contains(&pose.at.y)),
            "{:?}",
            placed.iter().map(|placed| placed.3.at).collect::<Vec<_>>()
        );
        assert_eq!(number(&linkage, "connections/unsolved_ticks"), 0.0, "{kind}");
    }
}

#[test]
fn a_record_reads_the_same_as_a_csv_in_any_dialect_and_as_an_at2_file() {
    let expected = GroundMotion { step_s: 0.02, accelerations_g: vec![0.0, 0.125, -0.25, 0.5], heading_deg: 0.0 };
    for text in [
        "0,0\n0.02,0.125\n0.04,-0.25\n0.06,0.5\n",
        "A quake\n\nTime (s);Acceleration (g)\r\n0;0\r\n0,02;0,125\r\n\r\n0,04;-0,25\r\n0,06;0,5\r\n",
        "Kobe, 1995\nt,a,note\n0,0,start\n0.02,0.125,\n0.04,-0.25,\n0.06,0.5,peak",
        "time_s\tacceleration_g\n0\t0\n0.02\t1.25E-1\n0.04\t-.25\n0.06\t0.5",
        "PEER NGA STRONG MOTION DATABASE RECORD\nA quake, 1/1/2000\nACCELERATION TIME SERIES IN UNITS OF G\nNPTS=    4, DT=   .0200 SEC\n  .0000000E+00   .1250000E+00  -.2500000E+00\n  .5000000E+00\n",
    ] {
        let found = GroundMotion::parse(text).unwrap();
        assert_near(found.step_s, expected.step_s, 1e-9);
        assert_eq!(found.accelerations_g, expected.accelerations_g, "{text}");
    }
    for text in ["", "time,g\n", "time,g\nn/a,0\n0.02,0.1\n0.04,0", "0,0\n0.02,x\n0.04,1", "0,0\n0.04,0.1\n0.02,0"] {
        assert!(GroundMotion::parse(text).is_err(), "{text}");
    }
    let mut post = world(&format!("{POST}, {FOOT}"));
    post.edit(Edit::GroundMotion(expected)).unwrap();
    post.step(10);
    assert!(sway_m(&post) < 0.0, "it lags behind the ground, which has gone east");
}

#[test]
fn a_rod_that_is_pulled_past_its_yield_load_tears() {
    // It yields at 100 kN.
    for force_n in [110_000, 200_000] {
        let mut rod = world(&format!(
            r#"beams: [(from: (0, 5, 0), to: (0, 3, 0), width: 0.02, depth: 0.02, material: "steel")], {FIXED},
            loads: [(at: (0, 3, 0), force: (0, -{force_n}, 0))]"#
        ));
        rod.run(1.0);
        assert!(
            number(&rod, "connections/broken") > 0.0 && number(&rod, "connections/unsolved_ticks") == 0.0,
            "{force_n}"
        );
    }
}

#[test]
fn a_mast_on_a_pin_bends_between_its_foot_and_its_guys() {
    let guy =
        |(x, z): (f32, f32)| format!("(from: At((0, 9, 0)), to: World(({x}, 1, {z})), stiffness: 1e8, tether: true),");
    let mut mast = world(&format!(
        r#"beams: [(from: (0, 1, 0), to: (0, 9, 0), width: 0.12, depth: 0.12, material: "steel")], springs: [{}],
        supports: [(at: (0, 1, 0), kind: Pinned)], loads: [(at: (0, 5, 0), force: (4000, 0, 0))]"#,
        [(8.0, 0.0), (-4.0, 6.928), (-4.0, -6.928)].map(guy).concat()
    ));
    mast.run(1.0);
    // The thrust along it adds about 1%.
    assert_near(sag_m(&mast), 4000.0 * 512.0 / (48.0 * 200e9 * 0.12_f64.powi(4) / 12.0), 0.03);
}
