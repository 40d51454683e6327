use loadpath_bodies::{Body, Solids};
use loadpath_connections::{Connection, Part, Structure};
use loadpath_core::{
    ById,
    inspection::{self, Sheet, Target},
};

use crate::*;

fn broken(simulation: &Simulation) -> f64 {
    number(simulation, "connections/broken")
}

fn cantilever(length: f64, depth: f64, material: &str, more: &str) -> Simulation {
    world(&format!(
        r#"beams: [(from: (0, 20, 0), to: ({length}, 20, 0), width: {depth}, depth: {depth}, material: "{material}")],
        supports: [(at: (0, 20, 0), kind: Fixed)], {more}"#
    ))
}

#[test]
fn a_cantilever_breaks_at_its_root_within_three_percent_of_the_textbook_length() {
    for (material, density, weaker_pa, depth) in [("masonry", 1900.0, 0.8e6, 0.3), ("wood", 500.0, 35e6, 0.3)] {
        let limit = (weaker_pa * depth / (3.0 * density * G)).sqrt();
        let [mut short, mut long] = [0.97, 1.03].map(|share| cantilever(share * limit, depth, material, ""));
        short.run(3.0);
        long.run(1.0);
        assert_eq!([broken(&short), broken(&long)], [0.0, 1.0], "{material}");
        assert_eq!(value(&long, "breaks/0/at_m"), serde_json::json!([0.0, 20.0, 0.0]));
    }
}

#[test]
fn an_overhang_of_blocks_holds_two_and_drops_three() {
    let mut simulation =
        world(r#"blocks: [(at: (0, 1, 0), size: (1, 2, 1), tiles: (1, 4, 1), material: "masonry", anchored: true)]"#);
    for reach in 1..=3 {
        assert_eq!(broken(&simulation), 0.0);
        edit(
            &mut simulation,
            &format!(r#"Build((blocks: [(at: ({reach}, 1.75, 0), size: (1, 0.5, 1), material: "masonry")]))"#),
        );
        simulation.run(1.5);
    }
    assert_eq!(
        (value(&simulation, "breaks/0/at_m"), value(&simulation, "breaks/0/mode")),
        (serde_json::json!([0.5, 1.75, 0.0]), "tension".into())
    );
    assert_near(number(&simulation, "breaks/0/utilization"), 3.0 * 1900.0 * G * 9.0 / 0.5 / 0.8e6, 1e-4);
    assert!(simulation.world().all_placed().iter().all(|(.., pose)| pose.at.x < 0.6 || pose.at.y < 0.6));
}

#[test]
fn a_harder_overload_fails_sooner() {
    let seconds = [1.1, 1.5, 4.0].map(|ratio: f64| {
        let mut simulation = cantilever((ratio * 0.8e6 * 0.3 / (3.0 * 1900.0 * G)).sqrt(), 0.3, "masonry", "");
        simulation.run(1.0);
        number(&simulation, "breaks/0/seconds")
    });
    assert!(seconds[0] > seconds[1] && seconds[1] > seconds[2] && seconds[2] == 1.0 / 120.0, "{seconds:?}");
}

#[test]
fn a_falling_structure_carries_no_stress() {
    let mut simulation =
        world(r#"beams: [(from: (0, 40, 0), to: (20, 45, 3), width: 0.2, depth: 0.2, material: "masonry")]"#);
    simulation.run(2.0);
    assert!(number(&simulation, "connections/peak_utilization") < 1e-9);
    assert_eq!(value(&simulation, "connections/least_factor_of_safety"), Value::Null);
}

#[test]
fn a_resting_or_hanging_weight_loads_a_beam_with_its_weight() {
    let resting = "bodies: [(shape: Box(size: (0.3, 0.3, 0.3)), mass: 800, at: (2.3, 20.36, 0))]";
    let hanging = r#"bodies: [(name: "bob", shape: Ball(radius: 0.2), mass: 800, at: (2.3, 18, 0))],
        springs: [(from: At((2.3, 20, 0)), to: Body("bob"), stiffness: 1e6, damping: 3e4, tether: true)]"#;
    for weight in [resting, hanging] {
        let (mut simulation, own_n) = (cantilever(3.0, 0.4, "steel", weight), 7850.0 * 0.48 * G);
        simulation.run(3.0);
        assert_near(reaction(&simulation, 1) - own_n, 800.0 * G, 0.01);
        assert_near(number(&simulation, "supports/0/moment_nm/2") - 1.5 * own_n, 2.3 * 800.0 * G, 0.01);
    }
}

#[test]
fn a_two_span_beam_shares_its_load_by_stiffness() {
    let mut simulation = world(
        r#"beams: [(from: (0, 3, 0), to: (8, 3, 0), width: 0.1, depth: 0.2, material: "steel")],
        supports: [(at: (0, 3, 0), kind: Pinned), (at: (4, 3, 0), kind: Pinned), (at: (8, 3, 0), kind: Pinned)]"#,
    );
    simulation.run(2.0);
    for (support, share) in [0.375, 1.25, 0.375].into_iter().enumerate() {
        assert_near(
            number(&simulation, &format!("supports/{support}/force_n/1")),
            share * 7850.0 * 0.02 * G * 4.0,
            0.01,
        );
    }
}

#[test]
fn a_beam_on_two_pins_snaps_in_mid_span() {
    let mut simulation = world(
        r#"beams: [(from: (0, 9, 0), to: (6, 9, 0), width: 0.3, depth: 0.3, material: "masonry")],
        supports: [(at: (0, 9, 0), kind: Pinned), (at: (6, 9, 0), kind: Roller(axis: (1, 0, 0)))]"#,
    );
    simulation.run(0.5);
    assert_eq!(number(&simulation, "breaks/0/at_m/0"), 3.0);
    assert_near(number(&simulation, "breaks/0/utilization"), 0.75 * 1900.0 * G * 36.0 / 0.3 / 0.8e6, 0.01);
}

#[test]
fn a_structure_that_lies_on_a_sliver_alone_is_still_solved() {
    let mut simulation = world(
        r#"terrain: Slope(material: "sand", angle: 25, height: 2, soil_depth: 2), beams: [
            (from: (-5.185, 0.394, -0.435), to: (-4.154, 0.847, -1.137), width: 0.2, depth: 0.299, material: "steel",
                pieces: 1, section: Pipe(wall: 0.02)),
            (from: (-5.164, 0.401, -0.452), to: (-5.177, 0.402, -0.454), width: 0.2, depth: 0.218,
                material: "concrete", roll: -17.098, pieces: 1)]"#,
    );
    simulation.run(0.1);
    assert!(number(&simulation, "connections/peak_utilization") > 0.0);
    assert_eq!(number(&simulation, "connections/unsolved_ticks"), 0.0);
}

#[test]
fn a_beam_on_one_pin_or_a_hinge_swings_as_a_pendulum() {
    for holder in ["supports: [(at: (0, 9, 0), kind: Pinned)]", "hinges: [(at: (0, 9, 0), axis: (0, 0, 1))]"] {
        let mut simulation = world(&format!(
            r#"beams: [(from: (0, 9, 0), to: (3, 9, 0), width: 0.1, depth: 0.1, material: "steel")], {holder}"#
        ));
        let most = (0..120).map(|_| (simulation.step(1), reaction(&simulation, 1)).1).fold(0.0, f64::max);
        // Let go from level, a rod pulls with two and a half times its weight at the bottom.
        assert_near(most, 2.5 * 7850.0 * 0.03 * G, 0.03);
        assert_eq!([broken(&simulation), number(&simulation, "connections/unsolved_ticks")], [0.0; 2]);
    }
}

#[test]
fn a_motor_turns_an_arm_whose_middle_feels_the_spin() {
    let mut simulation = world(
        r#"beams: [(from: (0, 9, 0), to: (2, 9, 0), width: 0.1, depth: 0.1, material: "steel")],
        hinges: [(at: (0, 9, 0), axis: (0, 1, 0), motor: (speed: 5, torque: 2000))]"#,
    );
    simulation.run(3.0);
    assert_near(simulation.world().all::<Body>()[0].1.spin.y.into(), 5.0, 0.01);
    // The outer meter, 78.5 kg, circles at 1.5 m.
    assert_near(simulation.world().all::<Connection>()[0].1.forces.axial_n, 78.5 * 25.0 * 1.5, 0.03);
}

#[test]
fn a_shake_table_loads_a_column_with_its_mass_times_the_acceleration() {
    let mut simulation = world(
        r#"beams: [(from: (0, 1, 0), to: (0, 4, 0), width: 0.2, depth: 0.2, material: "steel")],
        supports: [(at: (0, 1, 0), kind: Shaking(amplitude: (0.1, 0, 0), hertz: 1))]"#,
    );
    simulation.run(1.25);
    assert_near(reaction(&simulation, 0), -7850.0 * 0.12 * 0.1 * std::f64::consts::TAU.powi(2), 0.01);
    assert_near(number(&simulation, "supports/0/at_m/0"), 0.1, 0.02);
}

#[test]
fn a_flagpole_buckles_at_eulers_load() {
    let euler_n = std::f64::consts::PI.powi(2) * 200e9 * (0.05_f64.powi(4) / 12.0) / 36.0;
    let [mut under, mut over] = [0.94, 1.05].map(|share| {
        world(&format!(
            r#"beams: [(from: (0, 1, 0), to: (0, 4, 0), width: 0.05, depth: 0.05, material: "steel")],
            supports: [(at: (0, 1, 0), kind: Fixed)], loads: [(at: (0, 4, 0), force: (0, {}, 0))]"#,
            -share * euler_n
        ))
    });
    under.run(2.0);
    over.run(4.0);
    assert!(number(&under, "connections/greatest_deflection_m") < 0.01);
    assert_eq!(value(&over, "yields/0/mode"), "buckling");
}

#[test]
fn cycles_to_failure_follow_the_curve_and_none_come_below_the_endurance_ratio() {
    // A sideways load, on a beam too short for its weight or its vibration to count. S = 1/6000 m³ and L = 0.25 m.
    let shaken = |ratio: f64| {
        cantilever(
            0.25,
            0.1,
            "steel",
            &format!("loads: [(at: (0.25, 20, 0), force: (0, 0, {}), hertz: 10)]", ratio * 250e6 / 1500.0),
        )
    };
    for ratio in [0.74, 0.8] {
        let (mut simulation, life) = (shaken(ratio), f64::powf(ratio, -6.0 / 2.0_f64.log10()));
        simulation.run(0.12 * life);
        assert_eq!(value(&simulation, "breaks/0/mode"), "fatigue");
        assert_near(10.0 * number(&simulation, "breaks/0/seconds"), life, 0.05);
    }
    let mut gentle = shaken(0.49);
    gentle.run(10.0);
    assert_eq!(number(&gentle, "connections/greatest_fatigue_damage"), 0.0);
}

#[test]
fn a_bridge_at_ninety_percent_survives_twenty_saves_and_loads() {
    // With fixed ends, M = wL²/12 + PL/8.
    let mass = (0.9 * 35e6 * 0.3 * 0.04 / 6.0 - 500.0 * 0.06 * G * 64.0 / 12.0) / G;
    let mut bridge = world(&format!(
        r#"beams: [(from: (0, 3, 0), to: (8, 3, 0), width: 0.3, depth: 0.2, material: "wood")],
        supports: [(at: (0, 3, 0), kind: Fixed), (at: (8, 3, 0), kind: Guided(axis: (1, 0, 0)))],
        bodies: [(shape: Box(size: (0.2, 0.2, 0.2)), mass: {mass}, at: (4, 3.2, 0))]"#
    ));
    for _ in 0..20 {
        bridge.run(0.1);
        bridge = reloaded(&bridge);
    }
    assert_near(number(&bridge, "connections/utilization"), 0.9, 0.02);
    assert_eq!([broken(&bridge), number(&bridge, "connections/greatest_fatigue_damage")], [0.0; 2]);
}

#[test]
fn breaking_in_flight_keeps_momentum_and_adds_no_energy() {
    let mut simulation = world(
        r#"beams: [(from: (-3, 50, 0), to: (3, 50, 0), width: 0.3, depth: 0.3, material: "masonry")],
        bodies: [(shape: Ball(radius: 0.3), mass: 300, at: (1, 50, 2), velocity: (0, 0, -20))]"#,
    );
    simulation.run(0.5);
    assert!(broken(&simulation) > 0.0 && number(&simulation, "debris/thrown") > 0.0);
    let bodies = simulation.world().all::<Body>();
    assert_near(bodies.iter().map(|(_, body)| f64::from(body.mass_kg * body.velocity.z)).sum(), -6000.0, 1e-3);
    assert!(
        bodies.iter().map(|(_, body)| 0.5 * body.mass_kg * body.velocity.xz().length_squared()).sum::<f32>() < 60_000.0
    );
    assert_near(number(&simulation, "connections/fracture_energy_j"), broken(&simulation) * 12.0 * 0.09, 1e-5);
}

#[test]
fn a_heavy_ball_goes_through_a_wall_and_a_light_one_does_not() {
    let [heavy, light] = [3000, 1].map(|mass| {
        let mut simulation = world(&format!(
            r#"blocks: [(at: (0, 2, 0), size: (5, 4, 0.5), tiles: (5, 4, 1), material: "masonry", anchored: true)],
            bodies: [(name: "ball", shape: Ball(radius: 0.4), mass: {mass}, at: (0, 2.5, 3), velocity: (0, 0, -30))]"#
        ));
        simulation.run(1.0);
        (broken(&simulation) > 0.0, center(&simulation, "ball").z < -2.0)
    });
    assert_eq!([heavy, light], [(true, true), (false, false)]);
}

#[test]
fn the_deck_carries_the_light_cart_and_not_the_heavy_one() {
    let mut simulation = built_in("bridge");
    simulation.run(8.0);
    assert!(center(&simulation, "light cart").x > 8.0 && broken(&simulation) == 0.0);
    simulation.run(6.0);
    assert!(center(&simulation, "heavy cart").y < 2.0 && broken(&simulation) > 0.0);
}

#[test]
fn a_beam_that_breaks_from_between_two_columns_drops_clear_of_them() {
    let mut simulation = world(
        r#"beams: [(from: (0, 1, 0), to: (0, 12, 0), width: 0.6, depth: 0.6, material: "steel"),
            (from: (9, 1, 0), to: (9, 12, 0), width: 0.6, depth: 0.6, material: "steel"),
            (from: (0, 10, 0), to: (9, 10, 0), width: 0.2, depth: 0.2, material: "masonry")],
        supports: [(at: (0, 1, 0), kind: Fixed), (at: (9, 1, 0), kind: Fixed)]"#,
    );
    simulation.run(4.0);
    let masonry = simulation.world().all_placed().into_iter().filter(|(_, solid, ..)| solid.shape.size().y < 0.3);
    assert!(masonry.map(|(.., pose)| pose.at.y).all(|height| height < 2.0));
}

/// What the inspector says of the part at a point.
fn sheet_at(simulation: &Simulation, at: Vec3) -> Sheet {
    let part = simulation.world().solid_near(at, 0.1).unwrap();
    inspection::inspect(simulation.world(), Target::Solid(part)).unwrap()
}

/// The first number of a row, before it is rounded for showing.
#[track_caller]
fn shown(sheet: &Sheet, label: &str) -> f64 {
    match sheet.find(label).map(|row| &row.values[0]) {
        Some(&inspection::Value::Quantity { number, .. }) => number,
        _ => panic!("there is no number for `{label}` in {sheet:?}"),
    }
}

#[test]
fn the_root_of_a_loaded_cantilever_shows_the_textbook_stress() {
    let mut arm = cantilever(3.0, 0.1, "steel", "loads: [(at: (3, 20, 0), force: (0, -1000, 0))]");
    arm.step(1);
    let sheet = sheet_at(&arm, Vec3::new(0.1, 20.0, 0.0));
    // M = 1000 × 3 + 769.8 × 3²/2 = 6464 N·m, over S = 0.1³/6.
    assert!(sheet.find("stress").unwrap().text().ends_with("6.46/1.667e-4 = 38785 kPa"), "{sheet:?}");
    assert_eq!(sheet.find("utilization").unwrap().text(), "38785 kPa / 250000 kPa = 0.16");
    assert!(sheet.title.starts_with("Part ") && sheet.find("mass").is_some() && sheet.find("net force").is_none());
}

#[test]
fn a_column_shows_the_buckling_length_and_the_load_that_it_is_checked_against() {
    // The fixed and pinned column's factor is π over the first root of tan x = x.
    for (top, factor) in [("", 2.0), ("(at: (0, 4, 0), kind: Roller(axis: (0, 1, 0)))", 0.699)] {
        let mut column = world(&format!(
            r#"beams: [(from: (0, 1, 0), to: (0, 4, 0), width: 0.04, depth: 0.06, material: "steel")],
            supports: [(at: (0, 1, 0), kind: Fixed), {top}], loads: [(at: (0, 4, 0), force: (0, -5000, 0))]"#
        ));
        column.step(1);
        let foot = Vec3::new(0.0, 1.1, 0.0);
        let sheet = sheet_at(&column, foot);
        let euler_kn = (std::f64::consts::PI / (factor * 3.0)).powi(2) * 200e9 * 0.06 * 0.04_f64.powi(3) / 12.0 / 1e3;
        // A section near the foot also carries up to 11% more in weight, which does less to buckle it than the load on top.
        let over_euler = shown(&sheet, "critical load") / euler_kn;
        assert!((1.0..1.08).contains(&over_euler), "{over_euler}");
        assert_near(shown(&sheet, "buckling length"), factor * 3.0 / over_euler.sqrt(), 1e-3);
        assert_near(shown(&sheet, "section moduli Sy, Sz"), 6.0 * 4.0 * 4.0 / 6.0, 1e-6);
        if top.is_empty() {
            assert_near(shown(&sheet, "utilization"), (5.0 + 0.3 * 7.85 * 0.0072 * G) / euler_kn, 0.01);
        }
        assert_eq!(sheet_at(&reloaded(&column), foot), sheet);
    }
}

#[test]
fn a_footing_shows_the_bearing_capacity_of_its_ground() {
    let mut post = world(
        r#"terrain: Flat(material: "soil"), loads: [(at: (0, 1, 0), force: (0, -50000, 0))],
        beams: [(from: (0, 0, 0), to: (0, 1, 0), width: 0.2, depth: 0.2, material: "steel", anchored: true)]"#,
    );
    post.step(1);
    let sheet = sheet_at(&post, Vec3::Y * 0.5);
    // Dry soil bears 200 kPa under a width of 1 m, and a slender post stands on a pad of 0.5 m². For φ = 30°,
    // Vesić's table has Nc = 30.14 and Nγ = 22.40.
    let terzaghi_pa = |width_m: f64| 3000.0 * 30.14 + 0.5 * 1800.0 * G * width_m * 22.40;
    let capacity_kpa = 200.0 * terzaghi_pa(0.5_f64.sqrt()) / terzaghi_pa(1.0);
    assert_near(shown(&sheet, "bearing capacity"), capacity_kpa, 1e-4);
    assert_near(shown(&sheet, "utilization"), (50.0 + 7.85 * 0.04 * G) / (0.5 * capacity_kpa), 1e-4);
    assert_eq!(sheet_at(&reloaded(&post), Vec3::Y * 0.5), sheet);
}

#[test]
fn a_beam_that_ends_just_beside_a_seam_of_another_leaves_that_one_whole() {
    for beside_mm in 0..30 {
        let mut yard = world(
            r#"terrain: Flat(material: "granite"), supports: [(at: (0, 2, 0), kind: Fixed)],
            beams: [(from: (0, 2, 0), to: (4, 2, 0), width: 0.2, depth: 0.3, material: "wood")]"#,
        );
        let x = 2.0 + 0.001 * beside_mm as f32;
        let post = format!(r#"(from: ({x}, 2, 0), to: ({x}, 3, 0), width: 0.1, depth: 0.1, material: "wood")"#);
        edit(&mut yard, &format!("Build((beams: [{post}]))"));
        // Four pieces of beam and the post, and the joints of the support and the post's foot.
        let first = yard.world().all::<Part>()[0].0;
        assert_eq!(yard.world().reach_from(first, false).len(), 7, "{beside_mm} mm beside it");
    }
}

#[test]
fn a_loose_stack_stays_on_the_ground_when_its_top_is_taken_off() {
    let mut yard = world(
        r#"terrain: Flat(material: "granite"),
        blocks: [(at: (0, 2, 0), size: (2, 4, 2), tiles: (1, 4, 1), material: "concrete")]"#,
    );
    // It is still awake, and its center of mass drops by half a block.
    yard.run(0.2);
    let top = yard.world().all_placed().into_iter().max_by(|a, b| a.3.at.y.total_cmp(&b.3.at.y)).unwrap().0;
    edit(&mut yard, &format!("Remove([{}])", top.0));
    for _ in 0..30 {
        yard.step(1);
        let (.., body, _) = yard.world().all_placed()[0];
        assert!((body.center.y - 1.5).abs() < 1e-3, "{} at {:?}", body.center, yard.tick());
    }
}
