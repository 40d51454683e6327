//! The modes of a whole world's structures.

use bevy::ecs::system::RunSystemOnce;
use loadpath_connections::{Breaks, ModalQuery, Modes};
use loadpath_core::{input::Invalid, state::State};

use crate::Simulation;

/// The lowest `count` modes of each structure, and its buckling load. The structure with the most parts comes first.
pub fn modes_of(simulation: Simulation, count: usize) -> Result<Vec<Modes>, Invalid> {
    // The loads of water and wind, and what rests on what, are only known after a tick. That is tried on a copy, since it
    // may break something.
    let state = State::capture(simulation.world(), State::EVERYTHING);
    let mut tried = Simulation::from_state(&state)?;
    tried.step(1);
    let breaks = |simulation: &Simulation| simulation.world().resource::<Breaks>().count;
    let mut chosen = if breaks(&tried) == breaks(&simulation) { tried } else { simulation };
    let problems = chosen.world_mut().run_system_once(|query: ModalQuery| query.problems());
    Ok(problems
        .map_err(|error| Invalid::new(error.to_string()))?
        .into_iter()
        .map(|problem| problem.solve(count))
        .collect())
}
