//! Parts that break in their own middle, and beams that cross.

use loadpath_bodies::Solids;
use loadpath_sim::History;

use crate::*;

fn built_kg(simulation: &Simulation) -> f64 {
    simulation.world().all_placed().iter().map(|(_, solid, ..)| f64::from(solid.mass_kg)).sum()
}

/// One masonry block 0.1 m thick, laid loose on two trestles. σ = 3ρgL²/4t, so it breaks past a span of 2.39 m.
fn lintel(span_m: f32) -> String {
    let trestle = |x: f32| format!("(shape: Box(size: (0.04, 0.3, 1.4)), mass: 300, at: ({x}, 0.15, 0)),");
    let half_m = 0.5 * span_m - 0.02;
    let block = format!(r#"(at: (0, 0.35, 0), size: ({span_m}, 0.1, 1), material: "masonry")"#);
    format!("bodies: [{} {}], blocks: [{block}]", trestle(-half_m), trestle(half_m))
}

#[test]
fn one_loose_block_breaks_under_its_own_weight_past_the_span_that_beam_theory_gives() {
    let [mut short, mut long] = [1.7, 2.9].map(|span_m| world(&lintel(span_m)));
    let mass_kg = built_kg(&long);
    [&mut short, &mut long].into_iter().for_each(|simulation| simulation.run(3.0));
    assert_eq!(["parts", "broken"].map(|name| number(&short, &format!("connections/{name}"))), [1.0, 0.0]);
    assert_eq!(value(&long, "breaks/0/mode"), "tension");
    assert!(number(&long, "breaks/0/at_m/0").abs() < 0.01);
    assert_near(built_kg(&long), mass_kg, 1e-6);
    assert_eq!(hash(&long.replay().unwrap()), hash(&long));
}

#[test]
fn a_block_on_two_pins_is_checked_in_mid_span() {
    let mut bridge = world(
        r#"blocks: [(at: (0, 3, 0), size: (5.5, 0.2, 1), material: "concrete")],
        supports: [(at: (-2.75, 3, 0), kind: Pinned), (at: (2.75, 3, 0), kind: Pinned)]"#,
    );
    bridge.run(1.0);
    let stress_pa = 3.0 * 2400.0 * G * 5.5 * 5.5 / (4.0 * 0.2);
    assert_near(number(&bridge, "connections/utilization"), stress_pa / 3e6, 0.01);
    assert_near(reaction(&bridge, 1), 2400.0 * 1.1 * G, 1e-4);
}

#[test]
fn undoing_a_block_takes_its_pieces_too_and_a_ruler_keeps_hold_of_one() {
    let mut yard = world("");
    let build = parse_ron(&format!("Build(({}))", lintel(4.0))).unwrap();
    History::perform(yard.world_mut(), build, false).unwrap();
    edit(
        &mut yard,
        r#"Instrument(Place((name: "sag", kind: Ruler(from: World((0.2, 5, 0)), to: At((0.2, 0.4, 0))))))"#,
    );
    yard.run(2.0);
    assert!(number(&yard, "connections/parts") > 1.0);
    let length_m = yard.world().resource::<loadpath_instruments::Instruments>().reading("sag.length_m").unwrap();
    assert!((4.7..5.1).contains(&length_m), "{length_m}");
    History::undo(yard.world_mut()).unwrap();
    assert_eq!(built_kg(&yard), 0.0);
}

#[test]
fn half_a_meter_of_masonry_does_not_stop_a_six_ton_boulder_but_stops_a_football() {
    for wall in [
        r#"blocks: [(at: (0, 1.5, 0), size: (0.5, 3, 12), material: "masonry", anchored: true)]"#,
        r#"blocks: [(at: (0, 1.5, 0), size: (0.5, 3, 12), material: "masonry")]"#,
        r#"walls: [(from: (0, -6), to: (0, 6), crest: 3, thickness: 0.5, material: "masonry")]"#,
    ] {
        let thrown = |mass_kg: f32, radius: f32| {
            let ball = format!(
                r#"(name: "ball", shape: Ball(radius: {radius}), mass: {mass_kg}, at: (-3, 1.2, 0.3), velocity: (15, 0, 0))"#
            );
            let mut yard = world(&format!("{wall}, bodies: [{ball}]"));
            yard.run(2.0);
            assert!(number(&yard, "energy/unexplained_gain_j") < 0.02 * number(&yard, "energy/start_j"));
            (center(&yard, "ball").x, number(&yard, "connections/broken"))
        };
        let (boulder, football) = (thrown(6000.0, 0.8), thrown(0.45, 0.11));
        assert!(boulder.0 > 3.0 && boulder.1 > 0.0, "{wall}: {boulder:?}");
        assert!(football.0 < 0.0 && football.1 == 0.0, "{wall}: {football:?}");
    }
}

#[test]
fn a_masonry_cube_splits_when_dropped_on_rock_and_not_on_turf_or_from_knee_height() {
    let breaks = |ground: &str, height_m: f32| {
        let cube = format!(r#"(at: (0, {height_m}, 0), size: (0.6, 0.6, 0.6), material: "masonry")"#);
        let mut yard = world(&format!(r#"terrain: Flat(material: "{ground}"), blocks: [{cube}]"#));
        yard.run(3.0);
        number(&yard, "connections/broken") > 0.0
    };
    assert_eq!([breaks("bedrock", 10.0), breaks("rooted soil", 10.0), breaks("bedrock", 0.8)], [true, false, false]);
}

#[test]
fn beams_that_cross_share_a_load_whether_their_axes_meet_or_one_lies_on_the_other() {
    let beam = |from: &str, to: &str| format!(r#"(from: {from}, to: {to}, width: 0.1, depth: 0.1, material: "steel")"#);
    let held =
        |ends: [&str; 2]| format!("beams: [{}], supports: [(at: {}, kind: Fixed)]", beam(ends[0], ends[1]), ends[0]);
    for (x, y) in [(2.0, 3.0), (1.37, 3.0), (1.37, 3.1), (2.0, 3.1), (1.5, 3.04)] {
        // The second has no support of its own, and is built later.
        let mut yard = world(&held(["(0, 3, 0)", "(4, 3, 0)"]));
        edit(&mut yard, &format!("Build((beams: [{}]))", beam(&format!("({x}, {y}, -1)"), &format!("({x}, {y}, 2)"))));
        yard.run(0.5);
        assert_eq!(number(&yard, "rigid_bodies/count"), 1.0, "{x} {y}");
        assert_near(reaction(&yard, 1), 78.5 * 7.0 * G, 1e-4);
    }
    let crossed =
        [beam("(0, 3, 0)", "(4, 3, 0)"), beam("(1, 3, -1)", "(3, 3, 2)"), beam("(3, 3.2, -1)", "(3, 3.2, 1)")];
    assert_eq!(number(&world(&format!("beams: [{}]", crossed.join(","))), "rigid_bodies/count"), 2.0);
}

#[test]
fn a_post_buckles_at_eulers_load_whether_it_is_a_beam_a_block_or_a_pile_of_blocks() {
    let block = |tiles: u32| {
        format!(r#"blocks: [(at: (0, 3, 0), size: (0.08, 4, 0.08), tiles: (1, {tiles}, 1), material: "steel")]"#)
    };
    let beam = r#"beams: [(from: (0, 1, 0), to: (0, 5, 0), width: 0.08, depth: 0.08, material: "steel")]"#;
    for post in [beam.into(), block(1), block(5), block(50)] {
        let mut yard = world(&format!(
            "{post}, supports: [(at: (0, 1, 0), kind: Fixed)], loads: [(at: (0, 5, 0), force: (0, -50000, 0))]"
        ));
        yard.step(2);
        let euler_n = std::f64::consts::PI.powi(2) * 200e9 * 0.08_f64.powi(4) / 12.0 / 64.0;
        // Its own weight counts for 0.3 of itself at the top (Timoshenko and Gere).
        let load_n = 50_000.0 + 0.3 * 7850.0 * 0.0064 * 4.0 * G;
        assert_near(number(&yard, "connections/greatest_utilization/buckling"), load_n / euler_n, 0.01);
    }
}

#[test]
fn a_brick_is_crushed_by_a_falling_weight() {
    let mut yard = world(
        r#"blocks: [(at: (0, 0.09, 0), size: (0.18, 0.18, 0.18), material: "masonry")],
        bodies: [(shape: Box(size: (2, 2, 2)), material: "steel", at: (0, 8, 0))]"#,
    );
    yard.run(2.0);
    assert!(number(&yard, "connections/broken") > 0.0);
}
