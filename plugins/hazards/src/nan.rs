//! Putting a NaN into a world on purpose, to see it isolated and reported.

use bevy::prelude::*;
use loadpath_bodies::NanInBody;
use loadpath_connections::Debris;
use loadpath_core::{WorldEdit, edit::NoInverse, input::Invalid};
use loadpath_fluids::{Fluid, Fluids};
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};

/// Where the NaN goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum NanTarget {
    /// The velocity of the loose body at a point.
    Body(Vec3),
    /// The depth of the cell at an x and z.
    Water(Vec2),
    Lava(Vec2),
    /// The position of the oldest chip of debris.
    Particle,
}

impl WorldEdit for NanTarget {
    type Inverse = NoInverse;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        match *self {
            Self::Body(at) => NanInBody(at).check(world),
            Self::Water(at) | Self::Lava(at) => world.resource::<Terrain>().require_cell(at).map(drop),
            Self::Particle => Ok(()),
        }
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        let (fluid, at) = match *self {
            Self::Body(at) => return NanInBody(at).apply(world),
            Self::Particle => return world.resource_mut::<Debris>().inject_nan().map(|()| None),
            Self::Water(at) => (Fluid::Water, at),
            Self::Lava(at) => (Fluid::Lava, at),
        };
        let cell = world.resource::<Terrain>().require_cell(at)?;
        world.resource_mut::<Fluids>().inject_nan(fluid, cell);
        Ok(None)
    }
}
