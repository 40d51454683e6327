//! How often a safeguard has changed what the equations gave.

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState};
use loadpath_diagnostics::Reporting;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Its fields are those of the record's `clamps`.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Clamps {
    /// Bodies that Rapier held to its greatest speed, summed over the ticks.
    pub body_speed: u64,
    /// Light bodies that were lent inertia to carry far heavier ones, summed over the ticks.
    pub ballast: u64,
    /// Bodies that were slowed to take back energy that the solver had made, summed over the ticks.
    pub energy_gain: u64,
    /// Torques of rolling or torsional friction that were replaced because they were not finite.
    pub non_finite_rolling_torque: u64,
    /// Ends of boxes that were trimmed by less than was asked, to leave a middle that collides.
    pub collider_trim: u64,
    /// Ticks in which the hand's pull on a loose body was cut to a multiple of its weight.
    pub hand_acceleration: u64,
    /// Ticks in which the hand's pull was cut to its greatest force.
    pub hand_force: u64,
}

pub(crate) fn plugin(app: &mut App) {
    app.save_resource_if_used::<Clamps>("body_clamps", Keep::Counted)
        .report("clamps", |world| json!(world.resource::<Clamps>()));
}
