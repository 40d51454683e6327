//! The weight of what rests on each cell, and the sinking of soil that cannot bear it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Body, Contacts};
use loadpath_core::{ById, Materials, clock::WEATHER_STEP_S};
use serde::{Deserialize, Serialize};

use crate::{Cell, Footings, Terrain};

/// Faster than this, a body is hitting the ground and not resting on it.
const RESTING_M_S: f32 = 0.3;
/// A load that changes by less than this share does not call for a new screening.
const LOAD_TOLERANCE: f64 = 0.01;
/// How fast soil gives way under twice its bearing capacity, or more.
const SINKING_M_S: f64 = 0.2;

/// Vertical pressure in pascals, averaged over each loaded cell.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Surcharge(pub BTreeMap<Cell, f64>);

pub(crate) fn weigh(world: &mut World) {
    let terrain = world.resource::<Terrain>();
    let at_rest = |body: &Body| body.velocity.length() < RESTING_M_S && body.acceleration.length() < 2.0;
    let on_ground = world.resource::<Contacts>().iter().filter(|contact| contact.by.is_none());
    let resting = on_ground.filter(|contact| world.by_id::<Body>(contact.body).is_some_and(at_rest));
    let mut pressures: BTreeMap<Cell, f64> = BTreeMap::new();
    for (at, force_n) in resting
        .map(|contact| (contact.at.xz(), contact.force_n.y))
        .chain(world.resource::<Footings>().0.iter().copied())
    {
        if let Some(cell) = terrain.cell_at(at).filter(|_| force_n > 0.0) {
            *pressures.entry(cell).or_default() += f64::from(force_n) / terrain.cell_m.powi(2);
        }
    }

    let before = std::mem::take(&mut world.resource_mut::<Surcharge>().0);
    world.resource_scope(|world, mut terrain: Mut<Terrain>| {
        before.keys().filter(|cell| !pressures.contains_key(cell)).for_each(|&cell| terrain.disturb(cell));
        for (&cell, pressure_pa) in &mut pressures {
            match before.get(&cell) {
                Some(&known) if (*pressure_pa - known).abs() <= LOAD_TOLERANCE * known => *pressure_pa = known,
                _ => terrain.disturb(cell),
            }
            let excess = terrain
                .bearing_pa(cell, world.resource::<Materials>())
                .map_or(0.0, |bearing_pa| *pressure_pa / bearing_pa - 1.0);
            let sunk_m = (SINKING_M_S * excess.min(1.0) * f64::from(WEATHER_STEP_S)).min(terrain.soil_depth_m(cell));
            if sunk_m > 0.0 {
                let height_m = terrain.height_m[cell] - sunk_m;
                terrain.reshape(cell, height_m);
            }
        }
    });
    world.resource_mut::<Surcharge>().0 = pressures;
}
