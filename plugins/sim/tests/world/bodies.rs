use loadpath_bodies::{Contacts, EditSolids, NanInBody, Physics, Solid, Solids, Spring};
use loadpath_core::{
    ById, Id, WorldEdit,
    inspection::{Target, inspect},
};

use crate::*;

/// A 1 kg bob at `height`, under a point 10 m up, with these springs.
fn bob(height: f64, springs: &str) -> Simulation {
    world(&format!(
        r#"bodies: [(name: "bob", shape: Ball(radius: 0.1), mass: 1, at: (0, {height}, 0))], springs: [{springs}]"#
    ))
}

/// The lowest and highest the bob gets in a time.
fn swing(simulation: &mut Simulation, seconds: u64) -> (f64, f64) {
    (0..120 * seconds).fold((f64::MAX, f64::MIN), |(low, high), _| {
        simulation.step(1);
        let height = f64::from(center(simulation, "bob").y);
        (low.min(height), high.max(height))
    })
}

#[test]
fn a_box_held_on_a_slope_reports_its_weight_through_contact_and_friction() {
    let ramp = r#"terrain: Slope(material: "granite", angle: 20, height: 20, soil_depth: 0),"#;
    let mut simulation = world(&format!(
        "{ramp} bodies: [(shape: Box(size: (1, 1, 1)), mass: 50, at: (0.3, 4.18, -10), turn: (20, 0, 0))]"
    ));
    simulation.run(3.0);
    let force: Vec3 = simulation.world().resource::<Contacts>().iter().map(|contact| contact.force_n).sum();
    let uphill = Quat::from_rotation_x(20.0_f32.to_radians()) * Vec3::NEG_Z;
    assert_near(force.y.into(), 50.0 * G, 0.01);
    assert_near(force.dot(uphill).into(), 50.0 * G * 20.0_f64.to_radians().sin(), 0.01);
}

#[test]
fn a_stiff_spring_keeps_its_amplitude_for_a_minute_from_either_end_and_by_the_dozen() {
    let spring = |from: &str, to: &str| format!("(from: {from}, to: {to}, stiffness: 1e6, rest_length: 1),");
    let (anchor, body) = ("World((0, 10, 0))", r#"Body("bob")"#);
    for springs in [spring(anchor, body), spring(body, anchor), spring(anchor, body).repeat(12)] {
        let mut simulation = bob(8.99, &springs);
        simulation.run(58.0);
        let (low, high) = swing(&mut simulation, 2);
        assert_near(0.5 * (high - low), 0.01, 0.1);
        assert_eq!(value(&simulation, "timing/time_accurate"), true);
        assert_eq!(number(&simulation, "timing/physics_steps"), 7200.0, "the rest of the world takes no substeps");
    }
}

#[test]
fn a_mass_dropped_on_a_stiff_tether_never_rises_above_its_start() {
    let mut simulation =
        bob(9.1, r#"(from: World((0, 10, 0)), to: Body("bob"), stiffness: 1e6, rest_length: 1, tether: true)"#);
    let (low, high) = swing(&mut simulation, 60);
    assert!(high < 9.11 && low > 8.99, "{low} to {high}");
    assert!(swing(&mut simulation, 1).1 > 9.09, "nor does it lose its bounce");
}

#[test]
fn a_soft_spring_has_the_textbook_period_and_snaps_past_its_strength() {
    let spring = r#"(from: World((0, 10, 0)), to: Body("bob"), stiffness: 39.4784, rest_length: 1"#;
    let mut simulation = bob(9.0, &format!("{spring}, strength: 20)"));
    simulation.run(10.5);
    assert_near(9.0 - f64::from(center(&simulation, "bob").y), 2.0 * G / 39.4784, 0.01);
    let mut weak = bob(9.0, &format!("{spring}, strength: 19)"));
    weak.run(1.0);
    assert_eq!([number(&simulation, "springs/snapped"), number(&weak, "springs/snapped")], [0.0, 1.0]);
}

#[test]
fn past_the_ceiling_springs_stay_bounded_and_the_record_says_so() {
    let mut simulation = world(
        r#"bodies: [(name: "bob", shape: Box(size: (0.4, 0.1, 0.2)), mass: 1, at: (0, 8.99, 0))],
        springs: [(from: World((0.2, 10, 0)), to: At((0.2, 9.04, 0.1)), stiffness: 1e12, rest_length: 0.95)]"#,
    );
    let (low, high) = swing(&mut simulation, 5);
    assert!(low > 8.5 && high < 11.5, "{low} to {high}");
    assert!(number(&simulation, "timing/max_substep_events") > 0.0);
    assert_eq!(value(&simulation, "timing/time_accurate"), false);
}

#[test]
fn a_tether_holds_a_body_on_a_slope_with_the_force_that_friction_leaves() {
    let mut simulation = world(
        r#"terrain: Slope(material: "granite", angle: 30, height: 30, soil_depth: 0),
        bodies: [(shape: Ball(radius: 0.5), mass: 100, at: (0.3, 6.351, -10))],
        springs: [(from: World((0.3, 8.851, -14.33)), to: At((0.3, 6.351, -10)), stiffness: 1e5, damping: 3000, tether: true)]"#,
    );
    simulation.run(5.0);
    // A ball tied at its center is free to roll, so friction carries nothing.
    assert_near(number(&simulation, "springs/greatest_tension_n"), 100.0 * G * 0.5, 0.03);
}

#[test]
fn a_spring_does_not_pass_a_nan_on() {
    let mut simulation = world(
        r#"bodies: [(name: "bad", shape: Ball(radius: 0.1), at: (0, 9, 0)), (name: "bob", shape: Ball(radius: 0.1), mass: 1, at: (0, 8, 0))],
        springs: [(from: Body("bad"), to: Body("bob"), stiffness: 100, damping: 20)]"#,
    );
    edit(&mut simulation, "InjectNan(Body((0, 9, 0)))");
    simulation.run(3.0);
    assert_eq!(number(&simulation, "timing/non_finite_events"), 1.0);
    assert_near(8.0 - f64::from(center(&simulation, "bob").y), G / 100.0, 0.02);
}

#[test]
fn a_body_that_goes_non_finite_is_quarantined_and_the_rest_go_on() {
    let mut simulation = world(
        r#"bodies: [(shape: Ball(radius: 0.5), at: (0, 9, 0)), (name: "other", shape: Ball(radius: 0.5), at: (5, 9, 0))]"#,
    );
    simulation.step(1);
    let body = simulation.world().all::<loadpath_bodies::Body>()[0].0;
    Physics::kick(simulation.world_mut(), body, Vec3::ZERO, Vec3::NAN);
    simulation.step(119);
    assert_eq!(number(&simulation, "timing/non_finite_events"), 1.0);
    assert_near(9.0 - f64::from(center(&simulation, "other").y), 0.5 * G, 0.01);
}

#[test]
fn a_stiff_tether_stops_a_sliding_box_without_throwing_it_back_faster() {
    let mut simulation = world(
        r#"bodies: [(name: "box", shape: Box(size: (1, 0.2, 1)), mass: 10, at: (0, 0.1, 0), velocity: (8, 0, 0))],
        springs: [(from: World((-1, 0.1, 0)), to: Body("box"), stiffness: 1e8, rest_length: 2, tether: true)]"#,
    );
    for _ in 0..240 {
        simulation.step(1);
        assert!(center(&simulation, "box").x < 1.01 && number(&simulation, "bodies/0/velocity_m_s/0").abs() <= 8.0);
    }
}

#[test]
fn without_its_substeps_a_stiff_tether_explodes_and_the_record_says_why() {
    let tether = r#"bodies: [(name: "bob", shape: Ball(radius: 0.1), mass: 1, at: (0, 9.1, 0))],
        springs: [(from: World((0, 10, 0)), to: Body("bob"), stiffness: 1e6, rest_length: 1, tether: true)]"#;
    let mut simulation = reloaded(&world(&format!("{tether}, solver: (spring_substeps: false)")));
    assert!(swing(&mut simulation, 5).1 > 10.5, "it rises far above where it was let go");
    assert!(value(&simulation, "warnings/0").as_str().unwrap().contains("spring substeps are off"));

    // ω·h ≤ 1 takes nine substeps.
    for (ceiling, accurate) in [(8, false), (9, true)] {
        let mut simulation = world(&format!("{tether}, solver: (spring_substep_ceiling: {ceiling})"));
        simulation.run(1.0);
        assert_eq!(number(&simulation, "springs/peak_substeps"), f64::from(ceiling));
        assert_eq!(value(&simulation, "timing/time_accurate"), accurate);
    }
    assert!(try_world("solver: (spring_substep_ceiling: 0)").err().unwrap().contains("spring_substep_ceiling is 0"));
}

#[test]
fn a_capsule_has_the_volume_and_inertia_of_a_cylinder_and_two_hemispheres() {
    let capsule = loadpath_bodies::Shape::Capsule { radius: 1.0, height: 6.0 };
    let (cylinder, sphere) = (4.0, 4.0 / 3.0);
    let across = cylinder * (0.25 + 16.0 / 12.0) + sphere * (0.4 + 4.0 + 1.5);
    assert_near(capsule.volume_m3().into(), std::f64::consts::PI * (cylinder + sphere), 1e-5);
    assert_near(capsule.gyration_m2().x.into(), across / (cylinder + sphere), 1e-5);
    assert_near(capsule.gyration_m2().y.into(), (0.5 * cylinder + 0.4 * sphere) / (cylinder + sphere), 1e-5);
    assert!(try_world("bodies: [(shape: Capsule(radius: 1, height: 1), at: (0, 5, 0))]").is_err());
}

#[test]
fn a_box_slides_over_the_seams_between_chunks_as_far_as_friction_lets_it() {
    let slid_m = |from_x: f32, z: f32| {
        let mut yard = world(&format!(
            r#"bodies: [(name: "box", shape: Box(size: (2, 0.2, 2)), at: ({from_x}, 0.1, {z}), velocity: (6, 0, 0))]"#
        ));
        yard.run(2.0);
        f64::from(center(&yard, "box").x - from_x)
    };
    // Steel on bedrock takes the mean of their frictions, and the seams lie along both axes.
    // A box that is caught goes a fraction of the way.
    let expected_m = 36.0 / (2.0 * 0.5 * (0.45 + 0.7) * G);
    for (from_x, z) in [(8.0, 8.0), (-2.0, 8.0), (0.0, 0.0), (8.0, 0.0), (1.0, 1.0), (-2.5, 0.3)] {
        assert_near(slid_m(from_x, z), expected_m, 0.04);
    }
}

fn first<T: Component>(simulation: &Simulation) -> Id {
    simulation.world().all::<T>()[0].0
}

#[track_caller]
fn row(simulation: &Simulation, target: Target, label: &str) -> String {
    inspect(simulation.world(), target).unwrap().find(label).unwrap().text()
}

#[test]
fn the_net_force_on_a_falling_body_is_shown_as_its_weight() {
    let mut simulation = world("bodies: [(shape: Ball(radius: 0.5), mass: 10, at: (1, 30, 2))]");
    simulation.run(1.0);
    let solid = first::<Solid>(&simulation);
    let target = Target::Solid(solid);
    assert_eq!(inspect(simulation.world(), target).unwrap().title, format!("Body {}: steel", solid.0));
    assert_eq!(row(&simulation, target, "net force"), "10.00 kg × 9.81 m/s² = 98.1 N");
    assert_eq!(row(&simulation, target, "speed, spin"), "9.807 m/s, 0.00 rad/s");
    assert_eq!(inspect(simulation.world(), Target::Solid(Id(solid.0 + 1))), None);
}

#[test]
fn a_spring_is_shown_by_hookes_law_and_a_short_tether_as_slack() {
    for (height, tether, expected) in [
        (8.5, false, "200 N/m × (1.5000 − 1.0000) m = 100.0 N"),
        (8.5, true, "200 N/m × (1.5000 − 1.0000) m = 100.0 N"),
        (9.25, false, "200 N/m × (0.7500 − 1.0000) m = -50.0 N"),
        (9.25, true, "200 N/m × (0.7500 − 1.0000) m = slack"),
    ] {
        let spring =
            format!(r#"(from: World((0, 10, 0)), to: Body("bob"), stiffness: 200, rest_length: 1, tether: {tether})"#);
        let simulation = bob(height, &spring);
        assert_eq!(row(&simulation, Target::Spring(first::<Spring>(&simulation)), "tension"), expected);
    }
}

/// Each of the bodies' clamps that has acted, and how often.
fn clamps(simulation: &Simulation) -> Vec<(&'static str, f64)> {
    let names =
        ["body_speed", "ballast", "non_finite_rolling_torque", "collider_trim", "hand_acceleration", "hand_force"];
    let counts = names.map(|name| (name, number(simulation, &format!("clamps/{name}"))));
    counts.into_iter().filter(|(_, count)| *count > 0.0).collect()
}

#[test]
fn rolling_at_the_friction_limit_is_no_clamp_but_a_torque_that_is_not_finite_is() {
    let mut simulation = world(
        r#"bodies: [(name: "ball", shape: Ball(radius: 0.5), at: (0, 0.5, 0), velocity: (3, 0, 0), rolling_friction: 0.01)]"#,
    );
    simulation.run(1.0);
    assert_eq!(clamps(&simulation), []);
    let at = center(&simulation, "ball");
    let refusal = NanInBody(at + 2.0 * Vec3::Y).apply(simulation.world_mut()).unwrap_err();
    assert!(refusal.0.contains("there is no loose body"), "{refusal}");
    NanInBody(at).apply(simulation.world_mut()).unwrap();
    simulation.step(1);
    assert_eq!(clamps(&reloaded(&simulation)), [("non_finite_rolling_torque", 1.0)]);
}

#[test]
fn the_ticks_that_a_body_spends_at_the_greatest_speed_are_counted_and_spin_has_no_ceiling() {
    // The ball has 10 kg and 1 kg·m². The ceiling is 2,000 m/s.
    for (speed, expected) in [(1990.0, vec![]), (2010.0, vec![("body_speed", 3.0)])] {
        let mut simulation = world("bodies: [(shape: Ball(radius: 0.5), mass: 10, at: (0, 500, 0))]");
        simulation.step(1);
        let (body, &loadpath_bodies::Body { center, .. }) = simulation.world().all()[0];
        Physics::kick(simulation.world_mut(), body, center + 0.01 * Vec3::X, -10.0 * speed * Vec3::Y);
        simulation.step(3);
        assert_eq!(clamps(&simulation), expected);
        assert_near(simulation.world().body(body).unwrap().spin.length().into(), 0.1 * f64::from(speed), 1e-3);
    }
}

#[test]
fn the_hand_counts_the_ticks_in_which_it_pulls_less_than_it_would() {
    // It would accelerate a body at rest by 100 m/s² for each meter, and may give 12 g or 2 MN.
    for (mass_kg, east_m, expected) in
        [(1.0, 1.0, vec![]), (1.0, 1.5, vec![("hand_acceleration", 1.0)]), (1e5, 1.0, vec![("hand_force", 1.0)])]
    {
        let mut simulation = world(&format!("bodies: [(shape: Ball(radius: 0.5), mass: {mass_kg}, at: (0, 9, 0))]"));
        edit(&mut simulation, "Hand(Grab((0, 9, 0)))");
        edit(&mut simulation, &format!("Hand(Move(({east_m}, 9, 0)))"));
        simulation.step(1);
        assert_eq!(clamps(&simulation), expected);
    }
}

#[test]
fn a_trim_that_would_leave_a_box_no_middle_is_cut_short_and_counted() {
    let mut simulation = world("bodies: [(shape: Box(size: (1, 1, 1)), at: (0, 9, 0))]");
    let solid = first::<Solid>(&simulation);
    simulation.world_mut().trim_solid(solid, 0, 0.25);
    assert_eq!(clamps(&simulation), []);
    simulation.world_mut().trim_solid(solid, 1, 0.75);
    assert_eq!(clamps(&simulation), [("collider_trim", 1.0)]);
    assert_eq!(simulation.world().solid(solid).unwrap().trimmed_m, [0.25, 0.4]);
}
