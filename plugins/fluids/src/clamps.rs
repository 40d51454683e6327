//! How often a safeguard has changed a force between a fluid and a solid.

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState};
use loadpath_diagnostics::Reporting;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Its fields are among those of the record's `clamps`. Each counts once a solid, a fluid and a tick.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Clamps {
    /// Times the drag on a solid was too strong to hold for a tick, and was eased by an implicit step.
    pub fluid_drag: u64,
    /// Times the water took less than the whole reaction to that drag, so that momentum was lost.
    pub fluid_wake: u64,
    /// Forces that were left out because they were not finite.
    pub fluid_loads_dropped: u64,
}

pub(crate) fn plugin(app: &mut App) {
    app.save_resource_if_used::<Clamps>("fluid_clamps", Keep::Counted)
        .report("clamps", |world| json!(world.resource::<Clamps>()));
}
