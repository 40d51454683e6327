//! The weight of what rests on each cell, and the sinking of soil that cannot bear it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Body, Contacts};
use loadpath_core::{Find, Lookup, Materials, clock::WEATHER_STEP_S};
use serde::{Deserialize, Serialize};

use crate::{Cell, Footings, Terrain, clamps::Clamps};

/// Faster than this, a body is hitting the ground and not resting on it. It is a game rule.
const RESTING_M_S: f32 = 0.3;
/// The same rule for acceleration, which catches a body at the bottom of a bounce.
const RESTING_M_S2: f32 = 2.0;
/// A load that changes by less than this share does not call for a new screening.
const LOAD_TOLERANCE: f64 = 0.01;
/// How fast soil gives way under twice its bearing capacity, or more. It is a game's rate, not measured.
const SINKING_M_S: f64 = 0.2;

/// Vertical pressure in pascals, averaged over each loaded cell.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Surcharge(pub BTreeMap<Cell, f64>);

/// Sums what resting bodies and footings press on each cell with.
pub(crate) fn measure(
    contacts: Res<Contacts>,
    bodies: Lookup<Body>,
    footings: Res<Footings>,
    mut terrain: ResMut<Terrain>,
    mut surcharge: ResMut<Surcharge>,
) {
    let at_rest = |body: &Body| body.velocity.length() < RESTING_M_S && body.acceleration.length() < RESTING_M_S2;
    let on_ground = contacts.iter().filter(|contact| contact.by.is_none());
    let resting = on_ground.filter(|contact| bodies.find(contact.body).is_some_and(at_rest));
    let forces = resting.map(|contact| (contact.at.xz(), contact.force_n.y)).chain(footings.0.iter().copied());
    let mut pressures: BTreeMap<Cell, f64> = BTreeMap::new();
    for (at, force_n) in forces {
        if let Some(cell) = terrain.cell_at(at).filter(|_| force_n > 0.0) {
            *pressures.entry(cell).or_default() += f64::from(force_n) / terrain.cell_m.powi(2);
        }
    }

    let before = &surcharge.0;
    before.keys().filter(|cell| !pressures.contains_key(cell)).for_each(|&cell| terrain.mark_for_screening(cell));
    for (&cell, pressure_pa) in &mut pressures {
        match before.get(&cell) {
            Some(&known) if (*pressure_pa - known).abs() <= LOAD_TOLERANCE * known => *pressure_pa = known,
            _ => terrain.mark_for_screening(cell),
        }
    }
    surcharge.0 = pressures;
}

/// Compacts the soil that is loaded beyond its bearing capacity.
pub(crate) fn sink_overloaded(
    surcharge: Res<Surcharge>,
    materials: Res<Materials>,
    mut terrain: ResMut<Terrain>,
    mut clamps: ResMut<Clamps>,
) {
    for (&cell, pressure_pa) in &surcharge.0 {
        let excess = terrain.bearing_pa(cell, &materials).map_or(0.0, |bearing_pa| pressure_pa / bearing_pa - 1.0);
        let sunk_m = (SINKING_M_S * excess.min(1.0) * f64::from(WEATHER_STEP_S)).min(terrain.soil_depth_m(cell));
        if sunk_m > 0.0 {
            clamps.sinking_rate += u64::from(excess > 1.0);
            let height_m = terrain.height_m[cell] - sunk_m;
            terrain.reshape(cell, height_m);
        }
    }
}
