//! Instruments as scenarios and edits describe them. `docs/teaching.md` lists what each one reads.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Condition;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instrument {
    pub name: String,
    pub kind: Kind,
}

/// A `Vec2` is x and z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Kind {
    Ruler {
        from: End,
        to: End,
    },
    /// Starts at once unless told when, and runs until told to stop.
    Stopwatch {
        #[serde(default)]
        start: Option<Condition>,
        #[serde(default)]
        stop: Option<Condition>,
    },
    DepthGauge {
        at: Vec2,
    },
    /// On the nearest connection, spring or loose body.
    LoadCell {
        at: Vec3,
    },
    CrossSection {
        from: Vec2,
        to: Vec2,
    },
    SoilProbe {
        at: Vec2,
    },
    /// A rectangle between two corners, and whatever stood in it when it was placed.
    Survey {
        from: Vec2,
        to: Vec2,
    },
    /// A number or a flag of the record, by its dotted path.
    Figure(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    World(Vec3),
    /// Rises and falls with the ground.
    Ground(Vec2),
    /// Moves with the part or body at this point.
    At(Vec3),
    /// The center of a named body.
    Body(String),
    /// Closes from this point toward the other end until it meets a solid, like a caliper's jaw.
    Jaw(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    /// With its unit, for files and formulas.
    pub name: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
}

const fn channel(name: &'static str, label: &'static str, unit: &'static str) -> Channel {
    Channel { name, label, unit }
}

const RULER: &[Channel] =
    &[channel("length_m", "length", "m"), channel("rise_m", "rise", "m"), channel("angle_deg", "angle", "°")];
const STOPWATCH: &[Channel] = &[channel("time_s", "time", "s"), channel("stopped_s", "stopped at", "s")];
const DEPTH_GAUGE: &[Channel] = &[
    channel("depth_m", "depth", "m"),
    channel("level_m", "level", "m"),
    channel("rise_m", "rise", "m"),
    channel("speed_m_s", "current", "m/s"),
    channel("lava_m", "lava", "m"),
];
const LOAD_CELL: &[Channel] = &[
    channel("force_n", "force", "N"),
    channel("shear_n", "shear", "N"),
    channel("moment_nm", "moment", "N·m"),
    channel("stress_pa", "tensile stress", "Pa"),
    channel("utilization", "utilization", ""),
    channel("fatigue", "fatigue life used", ""),
];
const CROSS_SECTION: &[Channel] = &[
    channel("area_m2", "wet area", "m²"),
    channel("flow_m3_s", "flow", "m³/s"),
    channel("deepest_m", "deepest", "m"),
    channel("steepest_deg", "steepest", "°"),
];
const SOIL_PROBE: &[Channel] = &[
    channel("factor_of_safety", "factor of safety", ""),
    channel("moisture", "moisture", "%"),
    channel("slope_deg", "slope", "°"),
    channel("pore_pressure_pa", "pore pressure", "Pa"),
    channel("speed_m_s", "sliding", "m/s"),
];
const SURVEY: &[Channel] = &[
    channel("water_m3", "water", "m³"),
    channel("deepest_m", "deepest water", "m"),
    channel("level_m", "highest water", "m"),
    channel("lava_m", "deepest lava", "m"),
    channel("buried_m", "buried by", "m"),
    channel("moved_m", "farthest moved", "m"),
    channel("fallen", "parts fallen", ""),
    channel("burn", "worst burn", "%"),
    channel("speed_m_s", "fastest", "m/s"),
    channel("weight_n", "weight carried", "N"),
];
const FIGURE: &[Channel] = &[channel("value", "value", "")];

impl Kind {
    pub fn title(&self) -> &'static str {
        self.entry().0
    }

    pub fn channels(&self) -> &'static [Channel] {
        self.entry().1
    }

    fn entry(&self) -> (&'static str, &'static [Channel]) {
        match self {
            Self::Ruler { .. } => ("Ruler", RULER),
            Self::Stopwatch { .. } => ("Stopwatch", STOPWATCH),
            Self::DepthGauge { .. } => ("Depth gauge", DEPTH_GAUGE),
            Self::LoadCell { .. } => ("Load cell", LOAD_CELL),
            Self::CrossSection { .. } => ("Cross-section", CROSS_SECTION),
            Self::SoilProbe { .. } => ("Soil probe", SOIL_PROBE),
            Self::Survey { .. } => ("Survey", SURVEY),
            Self::Figure(_) => ("Figure", FIGURE),
        }
    }
}
