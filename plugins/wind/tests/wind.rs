//! The plugin in whole worlds, through the lists that name it.

// Expected values use the system's maths, which is not the code under test.
#![allow(clippy::disallowed_methods)]

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_core::{
    input::parse_ron,
    inspection::{Target, Value, inspect},
    state::{State, state_hash},
};
use loadpath_sim::{Edit, History, Scenario, Simulation, goals::Draft};
use loadpath_wind::Wind;

const GALE: Wind = Wind { speed_m_s: 20.0, heading_deg: 90.0, gusts: 0.0 };
/// It shows a wind from the south 0.5 by 4 m, of which it feels ½ × 1.225 × 1.2 × 2 × 20² N in the gale.
const POST: &str = r#"beams: [(from: (0, 1, 0), to: (0, 5, 0), width: 0.5, depth: 0.5, material: "steel")],
    supports: [(at: (0, 1, 0), kind: Fixed)]"#;
const ON_POST_N: f64 = 588.0;

fn world(fields: &str) -> Simulation {
    let scenario: Scenario = parse_ron(&format!(r#"(name: "Windy", size: 64, resolution: 65, {fields})"#)).unwrap();
    Simulation::new(scenario.into()).unwrap()
}

fn windy_post() -> Simulation {
    let mut post = world(&format!("wind: (speed_m_s: 20, heading_deg: 90), {POST}"));
    post.step(2);
    post
}

#[test]
fn a_post_hands_the_textbook_drag_to_its_support_and_the_inspector_shows_it() {
    let post = windy_post();
    let reaction_n = post.snapshot()["supports"][0]["force_n"][2].as_f64().unwrap();
    // Loads are single precision.
    assert!((reaction_n - ON_POST_N).abs() < 0.01, "{reaction_n}");
    assert_eq!(post.snapshot()["wind"]["speed_m_s"], 20.0);

    let solid = post.world().solid_near(Vec3::new(0.0, 3.0, 0.0), 0.1).unwrap();
    let sheet = inspect(post.world(), Target::Solid(solid)).unwrap();
    // The post is in four pieces.
    let shown = &sheet.find("wind").unwrap().values[0];
    assert!(matches!(shown, Value::Quantity { number, .. } if (number - ON_POST_N / 4.0).abs() < 0.01), "{shown}");
}

#[test]
fn gusts_vary_the_push_by_twice_their_share_of_the_speed() {
    let mut post = world(&format!("wind: (speed_m_s: 20, heading_deg: 90, gusts: 0.15), {POST}"));
    let pushes_n: Vec<f64> =
        (0..240).map(|_| (post.run(0.5), post.snapshot()["supports"][0]["force_n"][2].as_f64().unwrap()).1).collect();
    let deviation = (pushes_n.iter().map(|push_n| (push_n / ON_POST_N - 1.0).powi(2)).sum::<f64>() / 240.0).sqrt();
    assert!((0.24..0.36).contains(&deviation), "{deviation}");
}

#[test]
fn a_feather_takes_the_speed_of_the_wind_and_never_overtakes_it() {
    let mut air = world(
        r#"wind: (speed_m_s: 20), bodies: [(name: "feather", shape: Ball(radius: 0.5), mass: 0.001, at: (-30, 20, 0))]"#,
    );
    let mut speed_m_s = 0.0;
    for _ in 0..60 {
        air.step(1);
        speed_m_s = air.snapshot()["bodies"][0]["velocity_m_s"][0].as_f64().unwrap();
        assert!((0.0..=20.0).contains(&speed_m_s), "{speed_m_s}");
    }
    assert!(speed_m_s > 19.9, "{speed_m_s}");
}

#[test]
fn undoing_the_wind_leaves_no_trace_in_the_hash_or_the_record() {
    let (mut post, calm) = (world(POST), world(POST));
    History::perform(post.world_mut(), Edit::Wind(GALE), false).unwrap();
    assert_ne!(state_hash(post.world()), state_hash(calm.world()));
    assert_ne!(post.snapshot()["credibility"], calm.snapshot()["credibility"]);
    History::undo(post.world_mut()).unwrap();
    assert_eq!(state_hash(post.world()), state_hash(calm.world()));
    assert_eq!(post.snapshot()["credibility"], calm.snapshot()["credibility"]);
    assert!(!post.snapshot().contains_key("wind"));
}

#[test]
fn the_wind_survives_a_save_and_goes_into_a_lesson_made_from_the_world() {
    let post = windy_post();
    let loaded = Simulation::from_state(&State::capture(post.world(), State::EVERYTHING)).unwrap();
    assert_eq!(*loaded.world().resource::<Wind>(), GALE);
    let lesson = Draft::of(post.world()).write(post.world(), None).unwrap();
    assert_eq!(parse_ron::<Scenario>(&lesson).unwrap().wind, GALE);
}

#[test]
fn a_challenge_and_an_impossible_speed_each_refuse_it() {
    let mut gorge = Simulation::new(Scenario::built_in("gorge").unwrap().into()).unwrap();
    assert!(gorge.edit(Edit::Wind(GALE)).unwrap_err().0.contains("a challenge brings its own"));
    let error = world(POST).edit(Edit::Wind(Wind { speed_m_s: f32::NAN, ..GALE })).unwrap_err();
    assert!(error.0.contains("speed_m_s"), "{error}");
}

#[test]
fn water_keeps_the_wind_off_what_is_under_it() {
    let pushed_n = |wind: &str| {
        let mut post = world(&format!("{wind} pools: [(at: (9, 9), level: 2.5)], {POST}"));
        post.step(2);
        post.snapshot()["supports"][0]["force_n"][2].as_f64().unwrap()
    };
    let found_n = pushed_n("wind: (speed_m_s: 20, heading_deg: 90),") - pushed_n("");
    assert!((found_n - ON_POST_N * 2.5 / 4.0).abs() < 0.1, "{found_n}");
}
