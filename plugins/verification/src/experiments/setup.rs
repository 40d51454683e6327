//! How an experiment is described. Lengths are in meters, x is east, y is north and z is up.
//! `docs/credibility.md` describes each field.

use std::collections::BTreeMap;

use serde::Deserialize;

pub type Point = (f64, f64);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// The narrow case that it is evidence for.
    pub domain: String,
    /// Who measured it.
    pub credit: String,
    pub apparatus: Apparatus,
}

#[derive(Deserialize)]
pub enum Apparatus {
    Tank(Box<Tank>),
    Beach(Beach),
}

/// Solitary waves on a plane beach. Their heights, depths and times are taken from the data.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beach {
    pub run_per_rise: f64,
    pub manning_n: f64,
    pub cells_per_depth: f64,
    /// The height over depth past which a wave breaks.
    pub breaks_above: f64,
    /// The error that is commonly allowed for waves that do not break, and for those that do.
    #[serde(default)]
    pub limits: Option<(f64, f64)>,
    /// Turns dispersion off.
    #[serde(default)]
    pub hydrostatic: bool,
}

/// One run that starts at rest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tank {
    pub medium: Medium,
    pub bed: Bed,
    /// Outlines of solids that are never overtopped.
    #[serde(default)]
    pub blocks: Vec<Vec<Point>>,
    /// The surface outside the pools; dry if there is none.
    #[serde(default)]
    pub level: Option<f64>,
    #[serde(default)]
    pub pools: Vec<Pool>,
    #[serde(default)]
    pub west: Side,
    #[serde(default)]
    pub east: Side,
    #[serde(default)]
    pub north: Side,
    #[serde(default)]
    pub south: Side,
    pub seconds: f64,
    #[serde(default)]
    pub gauges: BTreeMap<String, Point>,
    pub compare: Vec<Measured>,
    #[serde(default)]
    pub limit: Option<f64>,
    /// Turns dispersion off.
    #[serde(default)]
    pub hydrostatic: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Medium {
    Water { manning_n: f64 },
    Soil { friction_angle_deg: f64 },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Bed {
    /// An elevation file, on its own cells.
    File(String),
    /// The sum of two broken lines: (x, z) points along the tank and (y, z) points across it.
    Shaped {
        x: (f64, f64),
        /// One cell wide if it is not given.
        #[serde(default)]
        y: Option<(f64, f64)>,
        cell: f64,
        #[serde(default)]
        along: Vec<Point>,
        #[serde(default)]
        across: Vec<Point>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    pub x: (f64, f64),
    pub level: f64,
}

#[derive(Default, Deserialize)]
pub enum Side {
    #[default]
    Wall,
    Open,
    /// A sea that sends in the wave in this file, and then lets waves leave.
    Wave(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Measured {
    Gauges {
        file: String,
        #[serde(default)]
        zero_is_no_reading: bool,
    },
    /// The highest that the flood's edge gets, `within` a distance of each place.
    RunUp { file: String, within: f64 },
    /// Along the middle of the tank. The run-out is where the surface last falls to `toe`.
    FinalSurface {
        file: String,
        #[serde(default)]
        toe: Option<f64>,
    },
}
