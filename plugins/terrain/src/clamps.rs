//! How often a safeguard has changed what the ground's equations gave.

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState};
use loadpath_diagnostics::Reporting;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Slides;

/// Its fields are among those of the record's `clamps`.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Clamps {
    /// Times a slide's drag on a solid was cut to what one tick can carry.
    pub slide_drag: u64,
    /// Updates in which some moving soil was no heavier than its pore water, and was given a least weight.
    pub slide_weight: u64,
    /// Times rounding would have taken a sliding cell below its rock. The volume is in the terrain's residual.
    pub slide_below_rock: u64,
    /// Times an overloaded cell sank at the greatest rate, and so no faster for its greater load.
    pub sinking_rate: u64,
}

pub(crate) fn plugin(app: &mut App) {
    app.save_resource_if_used::<Clamps>("ground_clamps", Keep::Counted)
        .report("clamps", |world| json!(world.resource::<Clamps>()))
        .report("clamps", |world| json!({ "slide_outflow": world.resource::<Slides>().outflow_clamps() }));
}
