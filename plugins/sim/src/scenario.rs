//! Scenario files: everything a world starts with.

use std::path::Path;

use bevy::prelude::*;
use include_dir::{Dir, include_dir};
use loadpath_bodies::{BodySpec, CartSpec, Solver, SpringSpec};
use loadpath_connections::{
    BeamSpec, BlockSpec, Blueprint, Budget, HingeSpec, LoadSpec, Placed, SupportSpec, WallSpec,
};
use loadpath_core::{
    Material,
    input::{self, Invalid},
};
use loadpath_fluids::{BASALT, Edges, Fill, Source};
use loadpath_mechanics::flow::Bingham;
use loadpath_terrain::{Extent, Stroke, TerrainSpec};
use loadpath_tube_sort::Bench;
use serde::{Deserialize, Serialize};

use crate::{
    Timed,
    goals::{self, Challenge, Lesson},
    instruments::Instrument,
    shaping::Captured,
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/scenarios");

/// `docs/files.md` describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    pub name: String,
    pub description: String,
    pub lesson: Option<Lesson>,
    pub challenge: Option<Challenge>,
    pub instruments: Vec<Instrument>,
    pub seed: u64,
    pub terrain: TerrainSpec,
    pub size: f32,
    pub resolution: usize,
    pub(crate) strokes: Vec<Stroke>,
    /// Added to the built-in table, each replacing any of the same name.
    pub materials: Vec<Material>,
    pub edges: Option<Edges>,
    pub rain: f64,
    pub lava: Bingham,
    pub sources: Vec<Source>,
    pub pools: Vec<Fill>,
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
    pub builds: Vec<Placed>,
    pub edits: Vec<Timed>,
    pub debris_budget: usize,
    pub fragment_budget: usize,
    pub solve_budget: usize,
    pub solver: Solver,
    pub bench: Option<Bench>,
    pub camera: Option<Viewpoint>,
    pub(crate) captured: Option<Captured>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Viewpoint {
    pub at: Vec3,
    pub look_at: Vec3,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            name: default(),
            description: default(),
            lesson: None,
            challenge: None,
            instruments: default(),
            seed: 1,
            terrain: TerrainSpec::Flat { material: "bedrock".into() },
            size: 256.0,
            resolution: 257,
            strokes: default(),
            materials: default(),
            edges: None,
            rain: 0.0,
            lava: BASALT,
            sources: default(),
            pools: default(),
            beams: default(),
            blocks: default(),
            walls: default(),
            supports: default(),
            loads: default(),
            hinges: default(),
            bodies: default(),
            carts: default(),
            springs: default(),
            builds: default(),
            edits: default(),
            debris_budget: Budget::default().debris,
            fragment_budget: Budget::default().fragments,
            solve_budget: Budget::default().solves,
            solver: default(),
            bench: None,
            camera: None,
            captured: None,
        }
    }
}

impl Scenario {
    /// The island first, then the rest by name.
    pub fn built_in_names() -> Vec<&'static str> {
        let mut names: Vec<&str> = BUILT_IN.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
        names.sort_by_key(|&name| (name != "island", name));
        names
    }

    /// A built-in scenario, lesson or challenge.
    pub fn built_in(name: &str) -> Result<Self, Invalid> {
        input::parse_ron(Self::built_in_text(name)?)
    }

    pub fn built_in_text(name: &str) -> Result<&'static str, Invalid> {
        let file = BUILT_IN.get_file(format!("{}.ron", name.to_lowercase()));
        let file = file.or(goals::built_in().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, file)| file));
        let names = || Self::built_in_names().into_iter().chain(goals::built_in_names());
        file.and_then(|file| file.contents_utf8()).ok_or_else(|| input::unknown("scenario", name, names()))
    }

    pub fn read(path: &Path) -> Result<Self, Invalid> {
        input::read_ron(path)
    }

    pub fn can_resize(&self) -> bool {
        let marked = !self.instruments.is_empty() || !self.strokes.is_empty() || self.captured.is_some();
        self.blueprint() == Blueprint::default() && self.pools.is_empty() && self.edits.is_empty() && !marked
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
                (source.at * factor, source.radius * factor, source.rate * f64::from(factor).powi(2));
        }
        self.builds.iter_mut().for_each(|placed| placed.at *= factor);
        self.camera = self.camera.map(|camera| Viewpoint { at: camera.at * factor, look_at: camera.look_at * factor });
        Ok(())
    }

    pub(crate) fn blueprint(&self) -> Blueprint {
        let Self { beams, blocks, walls, supports, loads, hinges, bodies, carts, springs, .. } = self.clone();
        Blueprint { beams, blocks, walls, supports, loads, hinges, bodies, carts, springs }
    }
}
