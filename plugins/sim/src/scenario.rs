//! Scenario files: everything a world starts with.

mod catalog;
mod coming;
mod sections;

use std::path::Path;

use bevy::prelude::*;
use loadpath_bodies::{BodySpec, CableSpec, CartSpec, Solver, SpringSpec};
use loadpath_connections::{
    BeamSpec, BlockSpec, Blueprint, Budget, HingeSpec, IsolatorSpec, LoadSpec, Placed, SupportSpec, WallSpec,
};
use loadpath_core::{
    Material,
    input::{self, Invalid, within},
};
use loadpath_fluids::{BASALT, Edges, Fill, Source, Waterwork};
use loadpath_instruments::Instrument;
use loadpath_mechanics::{
    Portable,
    flow::{Bingham, Cooling},
};
use loadpath_terrain::{Extent, LandDrain, Riprap, Stroke, TerrainSpec};
use loadpath_tube_sort::Bench;
use loadpath_village::Place;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

pub use catalog::goal_names;
use sections::Captured;

use crate::{
    Timed,
    goals::{Challenge, Lesson},
};

/// The list of every plugin's settings, flat as a file has them. `docs/files.md` describes each field.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    pub name: String,
    pub description: String,
    pub lesson: Option<Lesson>,
    pub challenge: Option<Challenge>,
    pub instruments: Vec<Instrument>,
    #[default(1)]
    pub seed: u64,
    #[default(TerrainSpec::Flat { material: "bedrock".into() })]
    pub terrain: TerrainSpec,
    #[default(256.0)]
    pub size: f32,
    #[default(257)]
    pub resolution: usize,
    pub(crate) strokes: Vec<Stroke>,
    /// Added to the built-in table, each replacing any of the same name.
    pub materials: Vec<Material>,
    pub edges: Option<Edges>,
    pub rain: f64,
    #[default(BASALT)]
    pub lava: Bingham,
    pub cooling: Cooling,
    #[default(1.0)]
    pub time_lapse: f64,
    pub water_table: Option<f64>,
    pub land_drains: Vec<LandDrain>,
    pub riprap: Vec<Riprap>,
    pub dispersion: bool,
    pub waterworks: Vec<Waterwork>,
    pub sources: Vec<Source>,
    pub pools: Vec<Fill>,
    pub wind: loadpath_wind::Wind,
    // A blueprint's lists. RON cannot flatten one into its parent.
    pub beams: Vec<BeamSpec>,
    pub blocks: Vec<BlockSpec>,
    pub walls: Vec<WallSpec>,
    pub supports: Vec<SupportSpec>,
    pub loads: Vec<LoadSpec>,
    pub hinges: Vec<HingeSpec>,
    pub bodies: Vec<BodySpec>,
    pub carts: Vec<CartSpec>,
    pub springs: Vec<SpringSpec>,
    pub cables: Vec<CableSpec>,
    pub isolators: Vec<IsolatorSpec>,
    pub builds: Vec<Placed>,
    pub village: Vec<Place>,
    pub edits: Vec<Timed>,
    #[default(Budget::default().debris)]
    pub debris_budget: usize,
    #[default(Budget::default().fragments)]
    pub fragment_budget: usize,
    #[default(Budget::default().solves)]
    pub solve_budget: usize,
    pub solver: Solver,
    pub bench: Option<Bench>,
    pub camera: Option<Viewpoint>,
    /// The time of day that it is drawn at, from 0 to 24.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hour: Option<f32>,
    pub(crate) captured: Option<Captured>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Viewpoint {
    pub at: Vec3,
    pub look_at: Vec3,
}

impl Viewpoint {
    fn check(self) -> Result<(), Invalid> {
        input::point("the camera's at", self.at).map_err(|error| error.in_field("at"))?;
        within("the distance from the camera's at to its look_at", self.at.distance(self.look_at), 0.1..=1e5)
            .map_err(|error| error.in_field("look_at"))
    }
}

impl Scenario {
    pub fn read(path: &Path) -> Result<Self, Invalid> {
        input::read_ron(path)
    }

    pub fn can_resize(&self) -> bool {
        let marked = !self.instruments.is_empty() || !self.strokes.is_empty() || self.captured.is_some();
        let is_worked = self.water_table.is_some() || !self.land_drains.is_empty() || !self.riprap.is_empty();
        !is_worked
            && self.blueprint() == Blueprint::default()
            && self.pools.is_empty()
            && self.village.is_empty()
            && self.edits.is_empty()
            && !marked
    }

    /// Changes the size of the map, and moves sources, placed builds and the camera with it.
    pub fn resize(&mut self, size_m: f32) -> Result<(), Invalid> {
        Extent::check_size(size_m)?;
        let factor = size_m / self.size;
        if factor != 1.0 && !self.can_resize() {
            return Err(Invalid::new(format!(
                "`{}` has things at fixed places, so its size cannot be changed",
                self.name
            )));
        }
        self.size = size_m;
        for source in &mut self.sources {
            (source.at, source.radius, source.rate) =
                (source.at * factor, source.radius * factor, source.rate * f64::from(factor).squared());
        }
        self.builds.iter_mut().for_each(|placed| placed.at *= factor);
        self.camera = self.camera.map(|camera| Viewpoint { at: camera.at * factor, look_at: camera.look_at * factor });
        Ok(())
    }
}
