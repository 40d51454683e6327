//! Seeded hunts for nonsense in small random worlds. `scripts/soak` runs thousands of each.

mod commotion;
mod standing;
mod symmetry;
mod things;

use loadpath_bodies::Solids;
use loadpath_connections::Blueprint;
use loadpath_core::{Id, random_stream};
use loadpath_sim::Edit;
use rand::{Rng, RngExt};

use crate::*;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap())
}

/// Tries a property on numbered cases, and lists every one that it fails on.
fn hunt(name: &str, usual_cases: u64, property: impl Fn(&mut dyn Rng) -> Result<(), String>) {
    let (first, cases) =
        (setting("LOADPATH_HUNT_SEED").unwrap_or(0), setting("LOADPATH_HUNT_CASES").unwrap_or(usual_cases));
    let try_case =
        |seed: u64| property(&mut random_stream(seed, name)).err().map(|fault| format!("seed {seed}: {fault}"));
    let faults: Vec<String> = (first..first + cases).filter_map(try_case).collect();
    assert!(faults.is_empty(), "{} of {cases} failed\n{}", faults.len(), faults.join("\n\n"));
}

fn pick<T: Copy>(dice: &mut dyn Rng, choices: &[T]) -> T {
    choices[dice.random_range(0..choices.len())]
}

/// To the centimeter, so that halves and sums of these are not moved by a blueprint's rounding.
fn between(dice: &mut dyn Rng, least: f64, most: f64) -> f64 {
    (100.0 * dice.random_range(least..=most)).round() / 100.0
}

fn build(simulation: &mut Simulation, lists: &str, mirror: bool, heading: f32, shift: Vec3) {
    let blueprint: Blueprint = parse_ron(&format!("({lists})")).unwrap();
    simulation.edit(Edit::Build(blueprint.moved(mirror, heading, shift))).unwrap();
}

fn places(simulation: &Simulation) -> Vec<(Id, Vec3)> {
    simulation.world().all_placed().into_iter().map(|(id, _, _, pose)| (id, pose.at)).collect()
}

/// How far the solid that has moved most is from where it was. One that is gone has moved without end.
fn furthest_move_m(simulation: &Simulation, before: &[(Id, Vec3)]) -> f32 {
    let moved =
        |&(id, at): &(Id, Vec3)| simulation.world().placed(id).map_or(f32::INFINITY, |(_, pose)| pose.at.distance(at));
    before.iter().map(moved).fold(0.0, f32::max)
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}
