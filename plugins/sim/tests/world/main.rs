//! Whole worlds, with no window.

// Expected values use the system's maths, which is not the code under test.
#![allow(clippy::disallowed_methods)]

mod auditing;
mod bench;
mod bending;
mod bodies;
mod budgets;
mod capturing;
mod contacts;
mod cooling;
mod cracking;
mod deep_slides;
mod designs;
mod determinism;
mod editing;
mod energy;
mod erosion;
mod floating;
mod fluids;
mod footings;
mod goals;
mod groundwater;
mod growing;
mod hazards;
// ARM's vector instructions may round differently.
#[cfg(target_arch = "x86_64")]
mod golden;
mod hunt;
mod instruments;
mod moving_ground;
mod ordering;
mod placing;
mod random_edits;
mod random_play;
mod readers;
mod record;
mod saves;
mod slopes;
mod spans;
mod structures;
mod studies;
mod stumps;
mod tricks;
mod village;
mod waterworks;

use bevy::prelude::*;
use loadpath_core::input::parse_ron;
use loadpath_sim::{Scenario, Simulation};
use serde_json::Value;

const G: f64 = 9.80665;

fn try_world(fields: &str) -> Result<Simulation, String> {
    let size = if fields.contains("resolution:") { "" } else { "size: 64.0, resolution: 65," };
    parse_ron::<Scenario>(&format!("(name: \"test\", {size} {fields})"))
        .and_then(|scenario| Simulation::new(scenario.into()))
        .map_err(|error| error.0)
}

/// A 64 m world of 1 m cells, with these scenario fields.
#[track_caller]
fn world(fields: &str) -> Simulation {
    try_world(fields).unwrap()
}

fn built_in(name: &str) -> Simulation {
    Simulation::new(Scenario::built_in(name).unwrap().into()).unwrap()
}

#[track_caller]
fn edit(simulation: &mut Simulation, text: &str) {
    simulation.edit(parse_ron(text).unwrap()).unwrap();
}

/// A value of the record, by a path such as `water/volume_m3`.
#[track_caller]
fn value(simulation: &Simulation, path: &str) -> Value {
    let record = loadpath_diagnostics::Record::unhashed(simulation.world());
    Value::Object((*record).clone())
        .pointer(&format!("/{path}"))
        .unwrap_or_else(|| panic!("the record has no {path}"))
        .clone()
}

#[track_caller]
fn number(simulation: &Simulation, path: &str) -> f64 {
    value(simulation, path).as_f64().unwrap()
}

fn hash(simulation: &Simulation) -> String {
    loadpath_core::state::state_hash(simulation.world())
}

/// The center of the named body, at full precision.
fn center(simulation: &Simulation, name: &str) -> Vec3 {
    use loadpath_core::ById;
    simulation
        .world()
        .all::<loadpath_bodies::Body>()
        .into_iter()
        .find(|(_, body)| body.name.as_deref() == Some(name))
        .unwrap()
        .1
        .center
}

/// The sum of the supports' forces along an axis.
fn reaction(simulation: &Simulation, axis: usize) -> f64 {
    value(simulation, "supports")
        .as_array()
        .unwrap()
        .iter()
        .map(|support| support["force_n"][axis].as_f64().unwrap())
        .sum()
}

fn ground_m(simulation: &Simulation, x: f32, z: f32) -> f64 {
    simulation.world().resource::<loadpath_terrain::Terrain>().height_at(Vec2::new(x, z)).unwrap().into()
}

#[track_caller]
fn assert_ledgers_balance(simulation: &Simulation) {
    for ledger in ["water", "lava", "groundwater", "terrain", "terrain/erosion"] {
        let residual_m3 = number(simulation, &format!("{ledger}/residual_m3"));
        assert!(residual_m3.abs() < 1e-6, "{ledger} is off by {residual_m3} m³");
    }
}

/// The same world, through a save folder.
fn reloaded(simulation: &Simulation) -> Simulation {
    let folder = tempfile::tempdir().unwrap();
    simulation.save(folder.path()).unwrap();
    Simulation::load(folder.path()).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not within {share} of {expected}");
}
