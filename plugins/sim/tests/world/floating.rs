//! Light bodies and hulls, against Archimedes.

use std::f32::consts::PI;

use loadpath_bodies::{Body, Pose, Solids};
use loadpath_core::{
    ById, Id,
    inspection::{Target, inspect},
};

use crate::*;

const LEVEL_M: f32 = 3.0;

/// A pond 3 m deep, with cells this wide.
fn pond(cell_m: f32, fields: &str) -> Simulation {
    world(&format!("size: {}, resolution: 65, pools: [(at: (7, 7), level: {LEVEL_M})], {fields}", 64.0 * cell_m))
}

fn named<'a>(simulation: &'a Simulation, name: &str) -> &'a Body {
    simulation.world().all::<Body>().into_iter().find(|(_, body)| body.name.as_deref() == Some(name)).unwrap().1
}

/// The volume of a ball's cap.
fn cap_m3(radius_m: f32, draught_m: f32) -> f32 {
    PI * draught_m * draught_m * (radius_m - draught_m / 3.0)
}

/// The area of a circle's segment.
fn segment_m2(radius_m: f32, draught_m: f32) -> f32 {
    let angle = (1.0 - draught_m / radius_m).acos();
    radius_m * radius_m * (angle - angle.sin() * angle.cos())
}

#[test]
fn light_bodies_of_every_shape_settle_at_their_draught() {
    let log = "radius: 0.25, height: 2), turn: (90, 0, 0)";
    // Each shape, half its height afloat, a draught, and the volume under that.
    let cases = [
        ("Ball(radius: 0.3)".into(), 0.3, 0.0233, cap_m3(0.3, 0.0233)),
        ("Ball(radius: 0.02)".into(), 0.02, 0.007, cap_m3(0.02, 0.007)),
        ("Ball(radius: 1.5)".into(), 1.5, 0.05, cap_m3(1.5, 0.05)),
        ("Box(size: (1, 1, 1))".into(), 0.5, 0.005, 0.005),
        ("Box(size: (2, 0.02, 1))".into(), 0.01, 0.001, 0.002),
        ("Cylinder(radius: 0.5, height: 0.2)".into(), 0.1, 0.004, PI * 0.25 * 0.004),
        (format!("Cylinder({log}"), 0.25, 0.04, 2.0 * segment_m2(0.25, 0.04)),
        (format!("Capsule({log}"), 0.25, 0.04, 1.5 * segment_m2(0.25, 0.04) + cap_m3(0.25, 0.04)),
    ];
    for (index, (shape, half_m, draught_m, displaced_m3)) in cases.into_iter().enumerate() {
        let (mass_kg, at) = (1000.0 * displaced_m3, (0.13 * index as f32, LEVEL_M + half_m + 0.3, 0.5));
        let body = format!(r#"bodies: [(name: "float", shape: {shape}, mass: {mass_kg}, at: {at:?})]"#);
        let mut pond = pond([1.0, 0.5, 2.0][index % 3], &body);
        pond.run(8.0);
        let body = named(&pond, "float");
        let found_m = LEVEL_M + half_m - body.center.y;
        // A round side is cut into strips, which costs a few hundredths of so small a draught.
        assert!((found_m / draught_m - 1.0).abs() < 0.05 && body.asleep, "{shape}: {found_m} m, {}", body.velocity);
    }
}

/// The energy of every body's motion, and of its height over the pond.
pub fn energy_j(simulation: &Simulation) -> f32 {
    let of_solid = simulation.world().all_placed().into_iter().map(|(_, solid, body, pose)| {
        let spin = pose.rotation.inverse() * body.spin;
        let motion = body.velocity_at(pose.at).length_squared() + solid.shape.gyration_m2().dot(spin * spin);
        solid.mass_kg * (0.5 * motion + G as f32 * (pose.at.y - LEVEL_M))
    });
    of_solid.sum()
}

#[test]
fn a_ball_never_has_more_energy_than_it_began_with() {
    // The work that pushes the ball this far under: the integral of ρg times the cap's volume.
    let pushed_j = |under_m: f32| {
        let wet_m = under_m.clamp(0.0, 0.6);
        1000.0 * G as f32 * (PI * wet_m.powi(3) * (0.1 - wet_m / 12.0) + cap_m3(0.3, 0.6) * (under_m - 0.6).max(0.0))
    };
    for (mass_kg, start_m) in [(0.5, 3.3), (0.5, 8.0), (0.5, 0.5), (0.02, 5.0), (0.02, 2.8), (10.0, 0.5), (60.0, 6.0)] {
        let ball =
            format!(r#"bodies: [(name: "ball", shape: Ball(radius: 0.3), mass: {mass_kg}, at: (0, {start_m}, 0))]"#);
        let mut pond = pond(1.0, &ball);
        // The water is first felt in the tick after the ball meets it, so that tick's fall is free.
        let free_m = (2.0 * G as f32 * (start_m - LEVEL_M - 0.3_f32).max(0.0)).sqrt() / 120.0;
        let stored_j = |pond: &Simulation| pushed_j(LEVEL_M + 0.3 - center(pond, "ball").y - free_m);
        let first_j = energy_j(&pond) + stored_j(&pond);
        for tick in 0..1200 {
            pond.step(1);
            let now_j = energy_j(&pond) + stored_j(&pond);
            assert!(now_j < 1.001 * first_j, "{mass_kg} kg from {start_m} m has {now_j} J at tick {tick}");
        }
        assert!(named(&pond, "ball").asleep, "{mass_kg} kg from {start_m} m");
    }
}

#[test]
fn a_weight_dropped_on_a_light_float_throws_it_with_no_more_than_the_fall_gave() {
    for (float, float_kg, weight_kg, off_center_m) in [
        ("Box(size: (2, 0.2, 2))", 5.0, 100.0, 0.3),
        ("Box(size: (2, 0.2, 2))", 1.0, 300.0, 0.8),
        ("Box(size: (3, 0.05, 1))", 2.0, 40.0, 0.0),
        ("Cylinder(radius: 1, height: 0.2)", 3.0, 500.0, 0.5),
        ("Ball(radius: 0.3)", 0.5, 100.0, 0.27),
    ] {
        let mut pond = pond(
            1.0,
            &format!(
                "bodies: [(shape: {float}, mass: {float_kg}, at: (0, 3.3, 0)),
                    (shape: Box(size: (0.5, 0.5, 0.5)), mass: {weight_kg}, at: ({off_center_m}, 5, 0))]"
            ),
        );
        let first_j = energy_j(&pond);
        for tick in 0..600 {
            pond.step(1);
            assert!(energy_j(&pond) < 1.001 * first_j, "{weight_kg} kg on {float} has gained at tick {tick}");
        }
    }
}

#[test]
fn a_ball_that_rolls_into_a_pond_stops_spinning() {
    let mut pond = pond(
        1.0,
        r#"blocks: [(at: (-4, 4.5, 0), size: (6, 0.3, 2), turn: (0, 0, -20), material: "steel")], supports: [(at: (-4, 4.5, 0), kind: Fixed)],
        bodies: [(name: "ball", shape: Ball(radius: 0.3), mass: 2, at: (-6, 5.75, 0))]"#,
    );
    pond.run(1.5);
    assert!(named(&pond, "ball").spin.length() > 5.0);
    pond.run(40.0);
    assert!(named(&pond, "ball").asleep, "{}", named(&pond, "ball").spin);
}

#[test]
fn a_foam_raft_comes_to_rest_under_a_load_many_times_its_mass() {
    for raft_kg in [30.0, 4.0] {
        let mut pond = pond(
            1.0,
            &format!(
                r#"bodies: [(name: "raft", shape: Box(size: (2, 0.3, 2)), mass: {raft_kg}, at: (0, 3.15, 0)),
                    (shape: Box(size: (1, 0.2, 1)), mass: 200, at: (0, 3.4, 0))]"#
            ),
        );
        pond.run(10.0);
        let raft = named(&pond, "raft");
        assert_near((3.15 - raft.center.y).into(), (200.0 + raft_kg) / 4000.0, 0.02);
        assert!(raft.asleep, "{raft_kg} kg: {}", raft.velocity);
    }
}

/// An open box, built with its underside at `keel_m`.
#[derive(Clone, Copy)]
struct Boat {
    size: Vec3,
    plank_m: f32,
    material: &'static str,
    density_kg_m3: f32,
    keel_m: f32,
}

const PUNT: Boat =
    Boat { size: Vec3::new(4.0, 1.04, 2.0), plank_m: 0.04, material: "wood", density_kg_m3: 500.0, keel_m: 2.98 };
const BARGE: Boat =
    Boat { size: Vec3::new(5.0, 1.0, 2.5), plank_m: 0.02, material: "steel", density_kg_m3: 7850.0, keel_m: 2.6 };

impl Boat {
    /// The floor is in 5 by 5 tiles, so that one can be taken out.
    fn blocks(self) -> String {
        let Self { size: Vec3 { x, y, z }, plank_m, material, keel_m, .. } = self;
        let block = |at: (f32, f32, f32), size: (f32, f32, f32), tiles: u32| {
            format!(r#"(at: {at:?}, size: {size:?}, tiles: ({tiles}, 1, {tiles}), material: "{material}"),"#)
        };
        let (middle_m, high_m) = (keel_m + 0.5 * (y + plank_m), y - plank_m);
        let sides = [-0.5, 0.5].map(|side| {
            block((0.0, middle_m, side * (z - plank_m)), (x, high_m, plank_m), 1)
                + &block((side * (x - plank_m), middle_m, 0.0), (plank_m, high_m, z - 2.0 * plank_m), 1)
        });
        block((0.0, keel_m + 0.5 * plank_m, 0.0), (x, plank_m, z), 5) + &sides.concat()
    }

    /// A steel box on its floor, this far to the south.
    fn cargo(self, mass_kg: f32, south_m: f32) -> String {
        let at = (0.0, self.keel_m + self.plank_m + 0.25, south_m);
        format!(r#"bodies: [(name: "cargo", shape: Box(size: (0.5, 0.5, 0.5)), mass: {mass_kg}, at: {at:?})]"#)
    }

    fn room_m3(self) -> f32 {
        (self.size - self.plank_m * Vec3::new(2.0, 1.0, 2.0)).element_product()
    }

    fn mass_kg(self) -> f32 {
        self.density_kg_m3 * (self.size.element_product() - self.room_m3())
    }

    fn draught_m(self, cargo_kg: f32) -> f64 {
        ((self.mass_kg() + cargo_kg) / (1000.0 * self.size.x * self.size.z)).into()
    }
}

/// A point of the body with the most parts, followed as it moves.
struct Keel {
    body: Id,
    local: Pose,
}

impl Keel {
    fn at(simulation: &Simulation, at: Vec3) -> Self {
        let (id, body) =
            simulation.world().all::<Body>().into_iter().max_by_key(|(_, body)| body.solids.len()).unwrap();
        Self { body: id, local: Pose { at, ..default() }.relative_to(body.pose) }
    }

    fn body<'a>(&self, simulation: &'a Simulation) -> &'a Body {
        simulation.world().by_id(self.body).unwrap()
    }

    fn pose(&self, simulation: &Simulation) -> Pose {
        self.body(simulation).pose * self.local
    }

    fn depth_m(&self, simulation: &Simulation) -> f64 {
        (LEVEL_M - self.pose(simulation).at.y).into()
    }

    fn inspected(&self, simulation: &Simulation, label: &str) -> String {
        let part = Target::Solid(self.body(simulation).solids[0]);
        inspect(simulation.world(), part).unwrap().find(label).unwrap().text()
    }
}

fn launch(boat: Boat, fields: &str) -> (Simulation, Keel) {
    let pond = pond(1.0, &format!("blocks: [{}], {fields}", boat.blocks()));
    let keel = Keel::at(&pond, Vec3::Y * boat.keel_m);
    (pond, keel)
}

#[test]
fn a_hull_draws_its_weight_of_water_on_any_cells_at_any_place_and_heading() {
    let dinghy = Boat { size: Vec3::new(1.2, 0.3, 0.7), plank_m: 0.02, ..PUNT };
    for (boat, cargo_kg, cell_m, at, heading) in [
        (PUNT, 600.0, 1.0, (0.0, 0.0), 0),
        (PUNT, 600.0, 0.5, (0.2, -0.4), 90),
        (PUNT, 2500.0, 4.0, (1.9, 0.7), 37),
        (BARGE, 1000.0, 2.0, (-1.0, 0.3), 270),
        (Boat { plank_m: 0.008, ..BARGE }, 100.0, 1.0, (0.3, 0.0), 0),
        (dinghy, 30.0, 1.0, (0.5, 0.5), 180),
    ] {
        let blueprint = format!("(blocks: [{}], {})", boat.blocks(), boat.cargo(cargo_kg, 0.0));
        let mut pond =
            pond(cell_m, &format!("builds: [(at: {at:?}, level: 0, heading: {heading}, blueprint: {blueprint})]"));
        let keel = Keel::at(&pond, Vec3::new(at.0, boat.keel_m, at.1));
        pond.run(12.0);
        assert_near(keel.depth_m(&pond), boat.draught_m(cargo_kg), 0.01);
        assert!(keel.pose(&pond).at.xz().distance(at.into()) < 0.02 && keel.body(&pond).asleep);
        assert_eq!(number(&pond, "connections/broken"), 0.0);
    }
}

#[test]
fn a_hull_with_sloping_sides_draws_its_weight_of_water() {
    // Two planks meet in a right angle, whose outer corner is the keel, and a square board closes each end.
    let (middle_m, keel_m) = (0.7 * 0.5_f32.sqrt(), 2.7 - 0.02 * 2.0_f32.sqrt());
    let half = |side: f32| {
        let (at, turn, end) = ((0, 2.7 + middle_m, side * middle_m), (-45.0 * side, 0, 0), (2.02 * side, 3.2, 0));
        format!(
            r#"(at: {at:?}, size: (4, 0.04, 1.44), turn: {turn:?}, material: "wood"),
            (at: {end:?}, size: (0.04, 1, 2), material: "wood"),"#
        )
    };
    let mut pond = pond(1.0, &format!("blocks: [{}{}]", half(-1.0), half(1.0)));
    let keel = Keel::at(&pond, Vec3::Y * keel_m);
    pond.run(8.0);
    let draught_m = keel.depth_m(&pond);
    let displaced_m3 = 4.0 * draught_m * draught_m + 2.0 * 0.04 * 2.0 * (draught_m - f64::from(2.7 - keel_m));
    // The slopes are traced in steps, and the corner in which the planks overlap is buoyed twice.
    assert_near(1000.0 * displaced_m3, keel.body(&pond).mass_kg.into(), 0.05);
}

#[test]
fn the_inspector_shows_what_a_hull_displaces_and_holds() {
    let (mut pond, keel) = launch(PUNT, &PUNT.cargo(603.2, 0.0));
    pond.run(10.0);
    // The hull and its cargo weigh a tonne. They fall asleep within a millimeter of their draught.
    assert_near(keel.inspected(&pond, "hull displaces").trim_end_matches(" m³").parse().unwrap(), 1.0, 0.005);
    assert_eq!(keel.inspected(&pond, "water in hull, room"), "0.000 m³, 7.526 m³");
}

#[test]
fn cargo_to_one_side_heels_a_hull_as_its_metacentric_height_says() {
    let (mut pond, keel) = launch(PUNT, &PUNT.cargo(600.0, 0.3));
    pond.run(12.0);
    // The floor weighs 160 kg and the sides 236.8 kg. GM = T/2 + B²/12T − KG, and tan θ = m·d/(M·GM).
    let (all_kg, draught_m) = (996.8, PUNT.draught_m(600.0));
    let metacentric_m =
        0.5 * draught_m + 4.0 / (12.0 * draught_m) - (160.0 * 0.02 + 236.8 * 0.54 + 600.0 * 0.29) / all_kg;
    let mast = keel.pose(&pond).rotation * Vec3::Y;
    // The waterplane is summed in strips, which leaves out a hundredth or two of its moment.
    assert_near((mast.z / mast.y).into(), 600.0 * 0.3 / (all_kg * metacentric_m), 0.03);
}

#[test]
fn a_hull_carries_cargo_until_its_rim_goes_under_and_then_sinks() {
    let most_kg = 1000.0 * BARGE.size.element_product() - BARGE.mass_kg();
    let depth_m = |cargo_kg: f32| {
        let boat = Boat { keel_m: 2.1, ..BARGE };
        let at = (0, boat.keel_m + 0.07, 0);
        let (mut pond, keel) =
            launch(boat, &format!("bodies: [(shape: Box(size: (4.8, 0.1, 2.3)), mass: {cargo_kg}, at: {at:?})]"));
        pond.run(20.0);
        keel.depth_m(&pond)
    };
    assert_near(depth_m(0.9 * most_kg), BARGE.draught_m(0.9 * most_kg), 0.01);
    assert_near(depth_m(1.05 * most_kg), 3.0, 0.01);
}

#[test]
fn a_holed_hull_fills_at_torricellis_rate_and_steel_sinks_where_wood_lies_awash() {
    let holed = |boat: Boat| {
        let (mut pond, keel) = launch(boat, "");
        pond.run(6.0);
        let plank = keel.pose(&pond).point(Vec3::Y * 0.5 * boat.plank_m);
        edit(&mut pond, &format!("RemoveAt({:?})", (plank.x, plank.y, plank.z)));
        (pond, keel)
    };
    let (mut pond, keel) = holed(BARGE);
    pond.run(1.0);
    let before_m = keel.depth_m(&pond);
    pond.run(4.0);
    // As it settles, the head over the hole stays that which carries the steel's weight in water.
    let (steel_kg, hole_m2, inside_m2) = (f64::from(BARGE.mass_kg()) - 78.5, 0.5, 4.96 * 2.46);
    let head_m = steel_kg * (1.0 - 1000.0 / 7850.0) / 1000.0 / inside_m2;
    assert_near((keel.depth_m(&pond) - before_m) / 4.0, 0.6 * hole_m2 * (2.0 * G * head_m).sqrt() / inside_m2, 0.1);
    pond.run(20.0);
    assert_near(keel.depth_m(&pond), 3.0, 0.01);
    assert!(number(&pond, "water/absolute_residual_m3") < 1e-9 * number(&pond, "water/volume_m3"));

    let (mut pond, keel) = holed(PUNT);
    pond.run(60.0);
    // Half of the wood is under: the floor that is left, and the foot of the sides.
    let (floor_m3, sides_m2) = (0.32 * 24.0 / 25.0, 0.4736);
    assert_near(keel.depth_m(&pond), 0.04 + (0.5 * (floor_m3 + sides_m2) - floor_m3) / sides_m2, 0.05);
}

#[test]
fn bulkheads_keep_a_holed_hull_afloat() {
    let bulkhead = |x: f32| format!(r#"(at: ({x}, 3.11, 0), size: (0.02, 0.98, 2.46), material: "steel"),"#);
    let mut pond = pond(1.0, &format!("blocks: [{}{}{}]", BARGE.blocks(), bulkhead(-0.6), bulkhead(0.6)));
    let keel = Keel::at(&pond, Vec3::Y * BARGE.keel_m);
    edit(&mut pond, "RemoveAt((0, 2.61, 0))");
    pond.run(30.0);
    // The flooded room, 1.18 by 2.46 m, gives no lift.
    let mass_kg = f64::from(BARGE.mass_kg()) + 7850.0 * 0.02 * (2.0 * 0.98 * 2.46 - 0.5);
    let (lost_m2, floor_m3) = (1.18 * 2.46, 0.02 * (1.18 * 2.46 - 0.5));
    assert_near(keel.depth_m(&pond), (mass_kg / 1000.0 - floor_m3) / (12.5 - lost_m2), 0.02);
}

#[test]
fn a_rising_flood_lifts_a_steel_hull_off_the_ground() {
    let boat = Boat { keel_m: 0.0, ..BARGE };
    let mut yard = world(&format!("edges: (all: Level([(0, 0), (40, 1.5)])), blocks: [{}]", boat.blocks()));
    let keel = Keel::at(&yard, Vec3::ZERO);
    yard.run(90.0);
    assert_near(1.5 - f64::from(keel.pose(&yard).at.y), boat.draught_m(0.0), 0.03);
}

#[test]
fn a_cart_afloat_only_creeps_on_its_smooth_wheels() {
    let mut pond = pond(1.0, r#"carts: [(name: "cart", at: (-20, 2.9, 0), mass: 50, speed: 5)]"#);
    pond.run(10.0);
    assert!(named(&pond, "cart").velocity.length() < 0.5, "{}", named(&pond, "cart").velocity);
}

#[test]
fn rain_fills_an_open_hull() {
    let (mut pond, keel) = launch(PUNT, "rain: 36000");
    pond.run(10.0);
    // A tenth of a meter falls on its 7.526 m² of opening.
    assert_eq!(keel.inspected(&pond, "water in hull, room"), "0.753 m³, 7.526 m³");
}

#[test]
fn a_wreck_in_a_quake_gives_the_same_bits_on_any_threads_and_across_saves() {
    let wreck = || {
        let balls = r#"builds: [(at: (-6, -7), level: 0, repeat: (count: (20, 1, 14), step: (0.6, 0, 0.3)),
            blueprint: (bodies: [(shape: Ball(radius: 0.1), mass: 0.05, at: (0, 3.4, 0))]))]"#;
        let wall = r#"(at: (0, 2, 5.4), size: (6, 4, 1), tiles: (12, 2, 2), material: "concrete", anchored: true)"#;
        let mut pond = pond(1.0, &format!("blocks: [{}{wall}], {}, {balls}", BARGE.blocks(), BARGE.cargo(900.0, 0.6)));
        edit(&mut pond, "RemoveAt((1, 2.61, 0))");
        edit(&mut pond, "Quake((peak_g: 0.1, frequency_hz: 1, seconds: 3))");
        pond
    };
    let on = |threads, interrupted: bool| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut pond = wreck();
            for ticks in [1, 7, 40, 3, 100, 149] {
                pond.step(ticks);
                pond = if interrupted { reloaded(&pond) } else { pond };
            }
            hash(&pond)
        })
    };
    assert_eq!(on(1, false), on(2, true));
}
