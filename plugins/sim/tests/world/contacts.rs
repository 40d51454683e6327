//! Bodies that are fast, heavy, small or spinning.

use crate::*;

#[test]
fn a_fast_ball_does_not_pass_through_a_loose_plate_wherever_it_starts() {
    for (speed, thickness) in [(25, 0.1), (60, 0.02), (300, 0.05)] {
        for start in [2.074, 2.13, 2.19, 2.25] {
            let mut range = world(&format!(
                r#"bodies: [(name: "ball", shape: Ball(radius: 0.05), at: (-{start}, 1, 0), velocity: ({speed}, 0, 0)),
                (name: "plate", shape: Box(size: ({thickness}, 2, 2)), at: (0, 1, 0))]"#
            ));
            range.run(0.25);
            assert!(center(&range, "ball").x < center(&range, "plate").x, "{speed} m/s from {start} m");
        }
    }
}

#[test]
fn a_bullet_stops_in_front_of_an_anchored_steel_plate() {
    for (speed, thickness) in [(100, 0.01), (200, 0.02), (400, 0.02), (400, 0.05)] {
        let mut range = world(&format!(
            r#"bodies: [(name: "ball", shape: Ball(radius: 0.01), at: (-5, 1, 0), velocity: ({speed}, 0, 0))],
            blocks: [(at: (0, 1, 0), size: ({thickness}, 2, 2), material: "steel", anchored: true)]"#
        ));
        range.run(0.5);
        assert!(center(&range, "ball").x < 0.0, "{speed} m/s at {thickness} m");
    }
}

#[test]
fn two_fast_balls_meet_head_on() {
    let mut range = world(
        r#"bodies: [(name: "west", shape: Ball(radius: 0.05), at: (-3.1, 9, 0), velocity: (80, 0, 0)),
        (name: "east", shape: Ball(radius: 0.05), at: (3, 9, 0), velocity: (-80, 0, 0))]"#,
    );
    range.run(0.2);
    assert!(center(&range, "west").x < center(&range, "east").x);
}

#[test]
fn a_slab_rests_on_blocks_of_a_thousandth_of_its_mass() {
    let block =
        |x: f32, z: f32| format!(r#"(shape: Box(size: (0.2, 0.2, 0.2)), material: "wood", at: ({x}, 0.1, {z})),"#);
    let blocks = [block(-0.7, -0.7), block(0.7, -0.7), block(0.0, 0.7)].concat();
    for (mass, y) in [(400, 0.7), (4000, 0.7), (9600, 0.7), (4000, 1.0)] {
        let slab = format!(r#"(name: "slab", shape: Box(size: (2, 1, 2)), mass: {mass}, at: (0, {y}, 0))"#);
        let mut yard = world(&format!("bodies: [{blocks} {slab}]"));
        yard.run(10.0);
        assert_near(center(&yard, "slab").y.into(), 0.7, 0.015);
        assert!(number(&yard, "clamps/ballast") > 0.0);
    }
}

#[test]
fn a_small_ball_that_is_slid_rolls_on_at_five_sevenths_of_its_speed() {
    for (radius, speed) in [(0.05, 10.0), (0.02, 6.0), (0.3, 20.0)] {
        let mut yard = world(&format!(
            r#"size: 256, resolution: 65,
            bodies: [(name: "ball", shape: Ball(radius: {radius}), at: (-100, {radius}, 0), velocity: ({speed}, 0, 0))]"#
        ));
        yard.run(4.0);
        assert_near(number(&yard, "bodies/0/velocity_m_s/0"), speed * 5.0 / 7.0, 0.02);
    }
}

#[test]
fn a_fast_drum_crosses_the_grounds_seams_without_a_hop_and_rolls_on_at_two_thirds_of_its_speed() {
    for width in [0.2, 1.5] {
        let drum = format!("shape: Cylinder(radius: 0.35, height: {width}), turn: (90, 0, 0), velocity: (25, 0, 0)");
        let mut yard =
            world(&format!(r#"size: 256, resolution: 257, bodies: [(name: "drum", {drum}, at: (-120, 0.35, 3))]"#));
        for _ in 0..6 * 40 {
            yard.step(3);
            assert!(center(&yard, "drum").y < 0.355, "{}", center(&yard, "drum"));
        }
        assert_near(number(&yard, "bodies/0/velocity_m_s/0"), 25.0 * 2.0 / 3.0, 0.01);
    }
}

#[test]
fn the_solvers_length_unit_does_not_slow_a_fall() {
    let mut sky =
        world(r#"solver: (length_unit: 0.01), bodies: [(name: "ball", shape: Ball(radius: 0.1), at: (0, 100, 0))]"#);
    sky.run(3.0);
    assert_near(number(&sky, "bodies/0/velocity_m_s/1"), -3.0 * G, 1e-3);
}

#[test]
fn a_fast_box_slides_as_far_as_coulomb_says_in_any_direction() {
    for (east, south) in [(20.0, 0.0), (0.0, -12.0), (18.0, 24.0_f32)] {
        let mut yard = world(&format!(
            r#"size: 256, resolution: 65,
            bodies: [(name: "box", shape: Box(size: (2, 0.4, 1.5)), at: (0, 0.2, 0), velocity: ({east}, 0, {south}))]"#
        ));
        yard.run(6.0);
        let expected_m = f64::from(east * east + south * south) / (2.0 * 0.5 * (0.45 + 0.7) * G);
        assert_near(center(&yard, "box").xz().length().into(), expected_m, 0.03);
    }
}

#[test]
fn a_fast_cart_runs_straight() {
    for heading in [0.0_f32, 30.0] {
        let along = Vec2::from_angle(-heading.to_radians());
        let Vec2 { x, y: z } = -115.0 * along;
        let cart = format!(r#"(name: "cart", at: ({x}, 0, {z}), mass: 1000, speed: 20, heading: {heading})"#);
        let mut road = world(&format!("size: 256, resolution: 257, carts: [{cart}]"));
        road.run(11.0);
        let at = center(&road, "cart").xz();
        assert!(at.perp_dot(along).abs() < 1.0 && at.dot(along) > 0.0, "{at}");
    }
}

#[test]
fn a_named_body_that_leaves_the_map_is_stopped_and_counted() {
    let mut yard =
        world(r#"bodies: [(name: "ball", shape: Ball(radius: 0.5), at: (25, 0.5, 0), velocity: (10, 0, 0))]"#);
    yard.run(20.0);
    let stopped = center(&yard, "ball");
    yard.run(5.0);
    assert_eq!((center(&yard, "ball"), number(&yard, "terrain/bodies_fallen_off")), (stopped, 1.0));
    assert_eq!(value(&yard, "bodies/0/velocity_m_s"), serde_json::json!([0.0, 0.0, 0.0]));
}
