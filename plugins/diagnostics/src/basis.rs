//! What every figure in the record rests on: units, axes, versions and materials.

use bevy::prelude::*;
use loadpath_core::Materials;
use loadpath_mechanics::{GRAVITY_M_S2, SOLVER_MODEL, planet::OCEAN_DATUM_M};
use serde_json::{Map, Value, json};

use crate::{Reporting, save::FORMAT};

pub fn plugin(app: &mut App) {
    app.report("units", units).report("frame", frame).report("versions", versions).report("materials", |world| {
        world.resource::<Materials>().iter().map(|(_, material)| json!(material)).collect()
    });
}

fn units(_: &World) -> Value {
    json!({
        "system": "SI",
        "length": "m",
        "area": "m2",
        "volume": "m3",
        "mass": "kg",
        "time": "s",
        "speed": "m/s",
        "acceleration": "m/s2",
        "density": "kg/m3",
        "force": "N",
        "moment": "N m",
        "stiffness": "N/m",
        "stress": "Pa",
        "viscosity": "Pa s",
        "energy": "J",
        "frequency": "Hz",
        "spin": "rad/s",
        "angle": "degrees in files and wherever a name ends in _deg, otherwise rad",
        "rain": "mm/h",
        "moisture_and_burn": "indicators from 0 to 100, with no unit",
    })
}

fn frame(_: &World) -> Value {
    json!({
        "handedness": "right",
        "x": "east",
        "y": "up",
        "z": "south",
        "origin": "the middle of the map, at elevation 0",
        "sea_level_m": OCEAN_DATUM_M,
        "coordinate_step_m": 0.001,
        "gravity_m_s2": [0.0, -GRAVITY_M_S2, 0.0],
    })
}

fn versions(_: &World) -> Value {
    let pairs = env!("LOADPATH_PACKAGES").split(' ').filter_map(|pair| pair.split_once('='));
    json!({
        "application": env!("CARGO_PKG_VERSION"),
        "level_format": FORMAT,
        "solver_model": SOLVER_MODEL,
        "packages": pairs.map(|(name, version)| (name.into(), version.into())).collect::<Map<_, _>>(),
    })
}
