//! What Loadpath claims about its numbers, and what it does not.

use bevy::prelude::World;
use serde_json::{Value, json};

pub fn statement(_: &World) -> Value {
    json!({
        "status": "educational",
        "certified": false,
        "statement": "Not certified, accredited or validated for design, and no substitute for a licensed engineer. \
                      Passing tests is not validation.",
        "permitted_uses": ["education", "qualitative experiments", "verification research", "planning benchmarks"],
        "prohibited_uses": [
            "real engineering decisions",
            "safety-critical analysis",
            "certification",
            "taking the material values as tested",
        ],
        "model_limits": [
            "Structures are rigid bodies and linear frames, not a continuum solution.",
            "Welded groups do not resonate, and impact forces depend on the time step.",
            "The ground is a single-valued heightfield.",
            "Flow is depth-averaged: no turbulence, sediment or 3D flow.",
            "There is no groundwater, seepage, consolidation or heat transfer.",
            "Wood and rock are isotropic, and every material value is uncalibrated.",
            "Moisture and burn are 0-100 indicators, not measurements.",
        ],
    })
}
