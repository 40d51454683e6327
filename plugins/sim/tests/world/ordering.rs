//! Where a new plugin's systems run, and what they have to say to get there.

use bevy::time::TimePlugin;
use loadpath_bodies::{Body, Loads};
use loadpath_core::{
    Lookup, Phase,
    phases::{LoadStage, ScoringStage},
};
use loadpath_sim::{SimulationPlugins, timeline};

use crate::*;

#[derive(Resource, Default)]
struct Seen(Vec<String>);

fn note(name: impl Into<String>) -> impl FnMut(ResMut<Seen>, Lookup<Body>, ResMut<Loads>) {
    let name = name.into();
    move |mut seen, _, _| seen.0.push(name.clone())
}

fn one_tick(add: impl FnOnce(&mut App)) -> Vec<String> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SimulationPlugins)).init_resource::<Seen>();
    add(&mut app);
    world("").hand_over(app.world_mut()).unwrap();
    timeline::step(app.world_mut(), 1);
    app.world_mut().remove_resource::<Seen>().unwrap().0
}

#[test]
fn a_system_that_names_only_its_phase_runs_there_whatever_it_touches() {
    let seen = one_tick(|app| {
        for phase in Phase::ALL.into_iter().rev() {
            app.add_systems(FixedUpdate, note(format!("{phase:?}")).in_set(phase));
        }
    });
    assert_eq!(seen, Phase::ALL.map(|phase| format!("{phase:?}")));
}

#[test]
fn it_runs_after_the_stages_unless_it_asks_to_come_before_one() {
    let seen = one_tick(|app| {
        let log = |name: &'static str| move |mut seen: ResMut<Seen>| seen.0.push(name.into());
        app.add_systems(
            FixedUpdate,
            (
                log("last load").in_set(Phase::Loads),
                log("player").in_set(LoadStage::Player),
                log("judge").in_set(ScoringStage::Judge),
                log("first score").in_set(Phase::Scoring).before(ScoringStage::Tasks),
            ),
        );
    });
    assert_eq!(seen, ["player", "last load", "first score", "judge"]);
}

#[test]
#[should_panic(expected = "conflicting data access")]
fn two_systems_that_write_the_same_data_in_no_order_are_refused() {
    one_tick(|app| _ = app.add_systems(FixedUpdate, (note("one"), note("other")).in_set(Phase::Loads)));
}
