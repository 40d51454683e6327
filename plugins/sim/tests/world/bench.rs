//! The tube-sort bench.

use loadpath_bodies::{Body, Physics, Solids};
use loadpath_core::{
    ById, Id,
    inspection::{Target, inspect},
};
use loadpath_sim::Edit;
use loadpath_studies::bench;
use loadpath_tube_sort::{Audit, Bench, BenchEdit, Driver, FLOOR_M, Mistakes, Piece, Side, Status};

use crate::*;

fn on_bench(fields: &str) -> Simulation {
    world(&format!("bench: ({fields})"))
}

fn status(simulation: &Simulation) -> Status {
    bench::status(simulation).unwrap()
}

/// Each tube's solid, color and center.
fn tubes(simulation: &Simulation) -> Vec<(Id, Side, Vec3)> {
    let tube = |(id, piece): (Id, &Piece)| match *piece {
        Piece::Tube(side) => Some((id, side, simulation.world().placed(id)?.1.at)),
        _ => None,
    };
    simulation.world().all::<Piece>().into_iter().filter_map(tube).collect()
}

fn throw(simulation: &mut Simulation, tube: Id, velocity: Vec3) {
    let body = simulation.world().placed(tube).unwrap().0.body;
    let &Body { center, mass_kg, .. } = simulation.world().by_id(body).unwrap();
    Physics::kick(simulation.world_mut(), body, center, velocity * mass_kg);
}

#[test]
fn a_tube_rolls_down_an_incline_as_the_closed_form_says_and_stays_on_a_gentle_one() {
    // A cylinder 47 mm long and two hemispheres, weighted by volume.
    let (cylinder, sphere) = (47.0, 4.0 / 3.0 * 11.5);
    let inertia = (0.5 * cylinder + 0.4 * sphere) / (cylinder + sphere);
    for (degrees, lever_m) in [(10.0_f32, 0.0005), (10.0, 0.0), (6.0, 0.0005), (15.0, 0.001)] {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let expected = G * (sin - f64::from(lever_m) / 0.0115 * cos) / (1.0 + inertia);
        let (measured, stated) = bench::roll(Bench { rolling_friction: lever_m, ..default() }, degrees).unwrap();
        assert_near(measured, expected, 0.03);
        assert_near(stated, expected, 1e-4);
    }
    // It holds up to atan(0.5 / 11.5) = 2.5°. Just under that, it can only lose what it gained in its first tick.
    assert!((-0.022..1e-4).contains(&bench::roll(default(), 2.3).unwrap().0));
    assert!(bench::roll(default(), 2.8).unwrap().0 > 0.02);
}

#[test]
fn with_no_rolling_friction_a_lone_tube_keeps_the_roll_that_its_spin_gives_it() {
    let settings =
        Bench { tubes: 1, rolling_friction: 0.0, torsional_friction: 0.0, driver: Driver::Nobody, ..default() };
    let lone = |seed: u64| settings.starts(seed)[0];
    let seed = (1..).find(|&seed| lone(seed).spin_rad_s.abs() > 1.5 && lone(seed).center_m.z.abs() < 0.005).unwrap();
    let mut simulation = Simulation::new(bench::origin(settings, seed).unwrap()).unwrap();
    simulation.run(2.5);
    // Angular momentum about the floor is kept as it lands, and I/(m·r²) is about 0.475.
    let expected = lone(seed).spin_rad_s.abs() * 0.475 / 1.475;
    assert_near(status(&simulation).last_second.spin_rad_s.into(), expected.into(), 0.1);
}

#[test]
fn tubes_start_apart_above_the_floor_and_within_their_ranges() {
    for pile in (Audit { seed: 5, ..default() }).piles().unwrap() {
        let starts = pile.bench.starts(pile.seed);
        let spine = |index: usize| {
            let tube = starts[index];
            let half = Quat::from_rotation_y(tube.yaw_rad) * Vec3::X * (0.5 * tube.length_m - tube.radius_m);
            (-8..=8).map(move |step| tube.center_m + half * step as f32 / 8.0)
        };
        let room = 0.5 * Vec2::new(pile.bench.basket.length.min(0.23), pile.bench.basket.width);
        for (index, tube) in starts.iter().enumerate() {
            assert!(tube.center_m.y - tube.radius_m >= FLOOR_M + 0.01 - 1e-6);
            assert!(spine(index).all(|point| (point.xz().abs() + tube.radius_m).cmple(room).all()));
            for (value, middle, spread) in [
                (tube.radius_m, 0.0115, 0.06),
                (tube.length_m, 0.07, 0.08),
                (tube.mass_kg, 0.03, 0.4),
                (tube.friction, 0.7, 3.0 / 7.0),
            ] {
                assert!((value / middle - 1.0).abs() <= spread + 1e-5, "{tube:?}");
            }
            for (other, earlier) in starts.iter().enumerate().take(index) {
                assert!(spine(index).all(|a| spine(other).all(|b| a.distance(b) > tube.radius_m + earlier.radius_m)));
            }
        }
    }
}

#[test]
fn a_settled_pile_is_awake_and_a_nudge_unsettles_it_for_a_second() {
    let mut simulation = on_bench("driver: Nobody");
    simulation.run(4.9);
    assert!(!status(&simulation).settled, "it has not waited five seconds");
    simulation.run(0.1);
    assert!(status(&simulation).settled && status(&simulation).last_second.gap_m < 1e-4);
    assert_eq!(value(&simulation, "rigid_bodies/awake"), 10);
    let top = tubes(&simulation).into_iter().max_by(|a, b| a.2.y.total_cmp(&b.2.y)).unwrap().0;
    throw(&mut simulation, top, Vec3::Y * 0.2);
    simulation.run(0.95);
    assert!(status(&simulation).last_second.faults().any(|fault| fault == "speed") && !status(&simulation).settled);
    simulation.run(3.0);
    assert!(status(&simulation).settled);
}

#[test]
fn an_ejected_tube_leaves_the_task_at_step_120_and_the_rest_are_sorted() {
    let mut simulation = on_bench("tubes: 3");
    let thrown = tubes(&simulation)[2].0;
    throw(&mut simulation, thrown, Vec3::new(0.0, 2.5, 1.5));
    simulation.run(6.0);
    assert_eq!((status(&simulation).active, status(&simulation).start_step), (3, None));
    simulation.run(20.0);
    let end = status(&simulation);
    assert_eq!((end.start_step, end.ejected, end.active, end.sorted, end.finished), (Some(120), 1, 2, 2, true));
}

#[test]
fn the_arm_waits_forty_steps_and_goes_on_alike_after_a_save() {
    let mut simulation = on_bench("tubes: 2");
    simulation.run(4.0);
    assert_eq!(status(&simulation).start_step, Some(40));
    let mut twin = reloaded(&simulation);
    [&mut simulation, &mut twin].into_iter().for_each(|simulation| simulation.run(10.0));
    assert_eq!(hash(&simulation), hash(&twin));
    for (_, side, at) in tubes(&simulation) {
        assert!(at.x * if side == Side::Blue { -1.0 } else { 1.0 } > 0.23 && at.y < FLOOR_M + 0.06, "{side:?} {at}");
    }
}

#[test]
fn a_tube_knocked_from_the_gripper_is_picked_again() {
    let mut simulation = on_bench("tubes: 1");
    while status(&simulation).lifted == 0 && simulation.tick().seconds() < 10.0 {
        simulation.step(1);
    }
    let tube = tubes(&simulation)[0].0;
    throw(&mut simulation, tube, Vec3::NEG_Y * 4.0);
    simulation.run(15.0);
    assert_eq!((status(&simulation).dropped, status(&simulation).sorted), (1, 1));
}

#[test]
fn a_player_scores_only_in_the_right_basket_and_the_moves_replay() {
    let mut simulation = on_bench("tubes: 1");
    assert!(simulation.edit(Edit::Bench(BenchEdit::Grab)).unwrap_err().0.contains("does not have the gripper"));
    edit(&mut simulation, "Bench(Driver(Player))");
    simulation.run(2.5);
    let home = if tubes(&simulation)[0].1 == Side::Blue { -0.305 } else { 0.305 };
    for (x, sorted) in [(-home, 0), (home, 1)] {
        let over = tubes(&simulation)[0].2.xz();
        // Each order keeps its place while the player points on ahead.
        let steer = |to| BenchEdit::Steer { to, turn: None };
        for edit in [steer(over), BenchEdit::Grab, steer(Vec2::X * x), BenchEdit::Release, steer(Vec2::ZERO)] {
            simulation.edit(Edit::Bench(edit)).unwrap();
        }
        simulation.run(8.0);
        assert!((tubes(&simulation)[0].2.x - x).abs() < 0.075);
        assert_eq!(status(&simulation).sorted, sorted);
    }
    let mut again = Simulation::from_the_start_of(simulation.world()).unwrap();
    again.step(simulation.tick().0);
    assert_eq!(hash(&again), hash(&simulation));
}

#[test]
fn each_mistake_shows_in_the_figures_and_is_named_in_the_record() {
    let run = |mistakes: Mistakes| {
        let bench = Bench { mistakes, driver: Driver::Nobody, ..default() };
        let mut simulation = Simulation::new(bench::origin(bench, 3).unwrap()).unwrap();
        simulation.run(5.0);
        assert!(mistakes.made().all(|mistake| value(&simulation, "warnings").to_string().contains(mistake.name)));
        status(&simulation)
    };
    let (none, right) = (Mistakes::default(), run(default()));
    assert!(right.settled && right.peak_penetration_m < 0.005);
    assert!(run(Mistakes { overlapping_start: true, ..none }).peak_penetration_m > 0.0115);
    assert!(run(Mistakes { soft_contacts: true, ..none }).last_second.penetration_m > 0.003);
    assert!(run(Mistakes { margin: true, ..none }).last_second.gap_m > 0.002);
    assert!(run(Mistakes { heavy_damping: true, ..none }).peak_speed_m_s < 0.5 * right.peak_speed_m_s);
    assert!(run(Mistakes { no_rolling_friction: true, ..none }).last_second.spin_rad_s > 0.5);
    assert!(run(Mistakes { cylinders: true, ..none }).last_second.spin_rad_s > 10.0 * right.last_second.spin_rad_s);
}

#[test]
fn a_resting_tube_is_described_with_its_weight_times_the_lever() {
    let mut simulation = on_bench("tubes: 1, randomization: Nominal, driver: Nobody");
    simulation.run(2.0);
    let rows = inspect(simulation.world(), Target::Solid(tubes(&simulation)[0].0)).unwrap().rows;
    assert!(rows.iter().any(|row| row.text().ends_with("0.50 mm × 0.294 N = 0.147 mN·m")), "{rows:?}");
    assert!(rows.iter().any(|row| row.text().ends_with("5.00 mm × 0.294 N = 1.471 mN·m")), "{rows:?}");
}

#[test]
fn a_pile_is_not_dropped_where_the_ground_would_bury_it() {
    let mut simulation = world("terrain: Volcano");
    let before = hash(&simulation);
    let refusal = simulation.edit(Edit::Bench(BenchEdit::Drop { bench: default(), seed: 1 })).unwrap_err();
    assert!(refusal.0.contains("would bury the bench"), "{refusal}");
    assert_eq!(hash(&simulation), before);
}

#[test]
fn a_bench_that_cannot_be_built_says_why() {
    for (fields, cause) in [
        ("bench: (tubes: 0)", "tubes is 0"),
        ("bench: (basket: (length: 0.05, width: 0.1))", "the basket's length"),
        ("bench: (), solver: (sleeping: true)", "would fake a settled pile"),
        ("bench: (), terrain: Volcano", "would bury the bench"),
        ("edits: [(time: 1, edit: Bench(Drop(bench: (friction: -1), seed: 1)))]", "friction is -1"),
    ] {
        let error = try_world(fields).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
