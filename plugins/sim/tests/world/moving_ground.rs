//! Ground that rises, slides or shakes under things.

use loadpath_bodies::Solids;
use loadpath_sim::History;
use loadpath_terrain::{Screen, Terrain};

use crate::*;

const THINGS: &str = r#"bodies: [(shape: Box(size: (1, 1, 1)), material: "wood", at: (0, 0.5, 3)),
    (shape: Ball(radius: 0.1), at: (1.5, 0.1, 3), rolling_friction: 0.2), (shape: Box(size: (1, 0.05, 0.3)), material: "wood", at: (0, 0.025, 4.5))],
    carts: [(at: (-3, 0, 3), mass: 500, speed: 0)], blocks: [(at: (3, 0.5, 3), size: (1, 1, 1), material: "granite")]"#;

#[track_caller]
fn assert_all_above_ground(simulation: &Simulation) {
    let terrain = simulation.world().resource::<Terrain>();
    let solids = simulation.world().all_placed();
    assert_eq!(solids.len(), 9);
    for (id, solid, _, pose) in solids {
        assert!(terrain.burial_m(solid.shape, pose) < 0.05 && pose.at.y > -3.0, "{id:?} is at {}", pose.at);
    }
}

#[test]
fn every_brush_and_its_undoing_leaves_things_on_the_ground() {
    for brush in ["Raise(0.6)", "Raise(4)", r#"Heap("sand", 1)"#, "Flatten(1.5, 1)", "Lower(1)"] {
        let mut yard = world(&format!(r#"terrain: Flat(material: "clay"), {THINGS}"#));
        yard.run(2.0);
        let stroke = parse_ron(&format!("Sculpt((at: (0, 3), radius: 20, brush: {brush}))")).unwrap();
        History::perform(yard.world_mut(), stroke, false).unwrap();
        yard.run(1.5);
        assert_all_above_ground(&yard);
        History::undo(yard.world_mut()).unwrap();
        yard.run(1.5);
        assert_all_above_ground(&yard);
    }
}

#[test]
fn a_slide_pushes_or_lifts_what_it_reaches() {
    let mut hill =
        world(&format!(r#"terrain: Slope(material: "sand", angle: 45, height: 12, soil_depth: 3), {THINGS}"#));
    hill.run(10.0);
    assert!(hill.world().resource::<Terrain>().height_at(Vec2::new(0.0, 3.0)).unwrap() > 0.1);
    assert_all_above_ground(&hill);
}

#[test]
fn lava_that_turns_to_rock_lifts_what_it_has_flowed_under() {
    let mut pond = world(&format!("pools: [(at: (20, 20), level: 0.4)], {THINGS}"));
    edit(&mut pond, "Pour((fluid: Lava, at: (0, 3), radius: 6, volume: 60))");
    pond.run(8.0);
    assert!(pond.world().resource::<Terrain>().height_at(Vec2::new(3.0, 3.0)).unwrap() > 0.05);
    assert_all_above_ground(&pond);
}

#[test]
fn a_quake_fails_a_sand_slope_at_the_pseudo_static_yield_acceleration() {
    // Dry sand yields at k = tan(φ − β), which is 0.141 for 33° and 25°.
    let (slope, friction) = (25.0_f64.to_radians().tan(), 33.0_f64.to_radians().tan());
    let shaken = |peak_g: f64, heading: u32| {
        let mut hill = world(r#"terrain: Slope(material: "sand", angle: 25, height: 10, soil_depth: 2)"#);
        let before = hill.world().resource::<Terrain>().heights().clone();
        edit(&mut hill, &format!("Quake((peak_g: {peak_g}, frequency_hz: 1, seconds: 6, heading_deg: {heading}))"));
        hill.run(3.0);
        let factor = Screen::of(hill.world()).check((32, 22)).stresses.unwrap().factor_of_safety.unwrap();
        hill.run(5.0);
        (factor, *hill.world().resource::<Terrain>().heights() != before)
    };
    let (factor, has_slid) = shaken(0.1, 90);
    assert_near(factor, (1.0 - 0.1 * slope) * friction / (slope + 0.1), 1e-3);
    assert_eq!([has_slid, shaken(0.3, 90).1, shaken(0.3, 0).1], [false, true, false]);
}

#[test]
fn rubble_in_a_slide_is_not_flung_out_of_it() {
    let mut pit = built_in("undermining");
    for _ in 0..15 * 20 {
        pit.step(6);
        // Nothing can fall further than from the tower's top to the bottom of the pit, which is under 10 m.
        let fastest_m_s =
            pit.world().all_placed().iter().map(|(.., body, _)| body.velocity.length()).fold(0.0, f32::max);
        assert!(f64::from(fastest_m_s) < (2.0 * G * 10.0).sqrt(), "{fastest_m_s} m/s");
    }
}

#[test]
fn a_crate_sleeps_while_the_ground_changes_nearby_and_follows_it_down_when_that_is_under_it() {
    let mut simulation = world(
        r#"terrain: Flat(material: "sandstone"),
        bodies: [(name: "crate", shape: Box(size: (1, 1, 1)), at: (10, 0.5, 10), material: "wood")]"#,
    );
    let dig = |simulation: &mut Simulation, x: u32| {
        for _ in 0..30 {
            edit(simulation, &format!("Sculpt((at: ({x}, 10), radius: 4, brush: Lower(0.005)))"));
            simulation.step(18);
        }
    };
    dig(&mut simulation, 22);
    assert_eq!(number(&simulation, "rigid_bodies/awake"), 0.0);
    dig(&mut simulation, 10);
    assert!(ground_m(&simulation, 10.0, 10.0) < -0.1);
    assert!(center(&simulation, "crate").y < 0.5 + ground_m(&simulation, 10.5, 10.5) as f32 + 0.01);
}
