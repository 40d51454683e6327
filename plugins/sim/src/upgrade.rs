//! The moment at which this build took over a world that another had begun. A replay starts there,
//! since the other build's results cannot be had again.

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState, input::Invalid, state::State};
use loadpath_diagnostics::save::Save;
use serde::{Deserialize, Serialize};

use crate::{EditLog, Simulation};

const SECTION: &str = "upgrade";

#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Upgrade(pub Option<Inherited>);

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Inherited {
    pub build: String,
    /// As that build saved it, less any upgrade of its own.
    state: State,
}

pub(crate) fn plugin(app: &mut App) {
    app.save_resource_if_used::<Upgrade>(SECTION, Keep::Always);
}

/// The world of a save, to go on with.
pub(crate) fn open(save: Save) -> Result<Simulation, Invalid> {
    let mut simulation = Simulation::from_state(&save.state)?;
    if !save.same_build {
        let Save { build, mut state, .. } = save;
        state.forget(SECTION);
        simulation.world_mut().insert_resource(Upgrade(Some(Inherited { build, state })));
    }
    Ok(simulation)
}

/// The earliest moment of a world that this build can repeat, with the later edits still to come.
pub(crate) fn replay_start(world: &World) -> Result<Simulation, Invalid> {
    let Some(inherited) = &world.resource::<Upgrade>().0 else { return Simulation::from_the_start_of(world) };
    let mut again = Simulation::from_state(&inherited.state)?;
    let mut log = again.world_mut().resource_mut::<EditLog>();
    log.entries.clone_from(&world.resource::<EditLog>().entries);
    Ok(again)
}
