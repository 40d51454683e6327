//! The bodies' energy ledger.

use crate::*;

fn joules(simulation: &Simulation, name: &str) -> f64 {
    number(simulation, &format!("energy/{name}"))
}

#[test]
fn a_fall_turns_height_into_speed_and_the_landing_dissipates_it() {
    let mut yard = world("bodies: [(shape: Box(size: (1, 1, 1)), mass: 10, at: (0, 20.5, 0))]");
    yard.run(1.0);
    assert_near(joules(&yard, "kinetic_j"), 0.5 * 10.0 * G * G, 1e-3);
    assert_near(joules(&yard, "total_j"), 10.0 * G * 20.5, 2e-3);
    yard.run(4.0);
    assert_near(joules(&reloaded(&yard), "dissipated_j"), 10.0 * G * 20.0, 2e-3);
}

#[test]
fn what_is_built_and_what_is_lifted_are_entered_as_work() {
    let mut yard = world(r#"terrain: Flat(material: "clay")"#);
    yard.step(1);
    edit(&mut yard, "Build((bodies: [(shape: Box(size: (1, 1, 1)), mass: 100, at: (0, 0.5, 0))]))");
    yard.run(1.0);
    assert_near(joules(&yard, "work_j/edits"), 100.0 * G * 0.5, 1e-3);
    edit(&mut yard, "Sculpt((at: (0, 0), radius: 20, brush: Raise(2)))");
    yard.run(1.0);
    assert_near(joules(&yard, "work_j/ground") + joules(&yard, "work_j/edits"), 100.0 * G * 2.5, 0.02);
}

#[test]
fn a_motor_is_credited_with_the_spin_that_it_gives() {
    let mut mill = world(
        r#"blocks: [(at: (0, 5, 0), size: (2, 0.2, 2), material: "steel")],
        hinges: [(at: (0, 5, 0), axis: (0, 1, 0), motor: (speed: 3, torque: 5000))]"#,
    );
    mill.run(3.0);
    assert_near(joules(&mill, "work_j/motors"), 0.5 * 6280.0 * 8.0 / 12.0 * 9.0, 0.02);
}

#[test]
fn a_box_tied_by_its_corner_never_rises_above_its_start() {
    let mut sky = world(
        r#"bodies: [(name: "box", shape: Box(size: (1, 0.2, 0.5)), mass: 50, at: (0, 20, 0))],
        springs: [(from: World((0, 21, 0)), to: At((0.4, 20.1, 0.2)), stiffness: 1e6, rest_length: 5, tether: true)]"#,
    );
    for _ in 0..30 * 40 {
        sky.step(3);
        assert!(center(&sky, "box").y <= 20.0, "{}", center(&sky, "box"));
    }
    assert!(joules(&sky, "unexplained_gain_j") < 0.01 * 50.0 * G * 4.0, "{}", value(&sky, "energy"));
}

#[test]
fn a_beam_on_two_damped_springs_is_time_accurate() {
    let spring = |x: u32| format!("(from: World(({x}, 7, 0)), to: At(({x}, 5, 0)), stiffness: 1e5, damping: 3000),");
    let beam = r#"(from: (0, 5, 0), to: (4, 5, 0), width: 0.1, depth: 0.2, material: "steel")"#;
    let mut rig = world(&format!("beams: [{beam}], springs: [{} {}]", spring(0), spring(4)));
    rig.run(3.0);
    assert_eq!(value(&rig, "timing/time_accurate"), true);
    assert_near(number(&rig, "springs/greatest_tension_n"), 314.0 * G, 0.01);
}

#[test]
fn bodies_that_are_built_inside_each_other_are_not_thrown_apart() {
    let mut yard = world(
        r#"bodies: [(name: "first", shape: Box(size: (1, 1, 1)), at: (0, 0.5, 0)),
        (name: "second", shape: Box(size: (1, 1, 1)), at: (0.3, 0.5, 0)),
        (name: "buried", shape: Ball(radius: 0.5), at: (5, 0.1, 0))]"#,
    );
    for _ in 0..360 {
        yard.step(1);
        assert!(["first", "second", "buried"].iter().all(|name| center(&yard, name).y < 0.6));
    }
    let apart_m = center(&yard, "first").distance(center(&yard, "second"));
    assert!((0.98..1.2).contains(&apart_m), "{apart_m}");
}

#[test]
fn a_cart_that_is_crushed_gets_no_more_energy_than_the_blow_had() {
    for x in [-0.9, -0.7, 0.95] {
        let mut yard = world(&format!(
            r#"carts: [(at: (0, 0, 0), mass: 440, speed: 0)],
            bodies: [(shape: Cylinder(radius: 0.5, height: 0.6), material: "steel", turn: (0, 0, 50), at: ({x}, 16, 0.4))]"#
        ));
        yard.run(4.0);
        assert!(joules(&yard, "unexplained_gain_j") < 0.01 * joules(&yard, "start_j"), "{}", value(&yard, "energy"));
    }
}

#[test]
fn a_slab_that_is_smashed_against_the_ground_is_not_thrown_up_by_the_blow() {
    let mut yard = world(
        r#"terrain: Flat(material: "sand"), blocks: [(at: (0, 0.1, 0), size: (3, 0.2, 3), tiles: (6, 1, 3), material: "masonry")],
        bodies: [(shape: Ball(radius: 0.6), material: "steel", at: (0.3, 15, 0.2))]"#,
    );
    let start_j = joules(&yard, "total_j");
    for _ in 0..100 {
        yard.step(3);
        assert!(joules(&yard, "total_j") <= start_j, "{}", value(&yard, "energy"));
    }
    assert!(number(&yard, "connections/broken") > 0.0);
}
