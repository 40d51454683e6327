//! Putting a NaN into a world on purpose, to see it isolated and reported.

use bevy::prelude::*;
use loadpath_bodies::{Body, Mobility, Physics, Solids};
use loadpath_connections::Debris;
use loadpath_core::{ById, input::Invalid};
use loadpath_fluids::{Fluid, Fluids};
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};

const REACH_M: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Spoil {
    /// The velocity of the loose body at a point.
    Body(Vec3),
    /// The depth of the cell at an x and z.
    Water(Vec2),
    Lava(Vec2),
    /// The position of the oldest chip of debris.
    Particle,
}

impl Spoil {
    pub(crate) fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        let (fluid, at) = match *self {
            Self::Water(at) => (Fluid::Water, at),
            Self::Lava(at) => (Fluid::Lava, at),
            Self::Particle => return world.resource_mut::<Debris>().inject_nan(),
            Self::Body(at) => {
                let body = world.solid_near(at, REACH_M).and_then(|solid| Some(world.placed(solid)?.0.body));
                let is_loose = |id: &_| world.by_id::<Body>(*id).is_some_and(|body| body.mobility == Mobility::Free);
                let body =
                    body.filter(is_loose).ok_or_else(|| Invalid::new(format!("there is no loose body at {at}")))?;
                Physics::kick(world, body, at, Vec3::NAN);
                return Ok(());
            }
        };
        let cell = world.resource::<Terrain>().require_cell(at)?;
        world.resource_mut::<Fluids>().inject_nan(fluid, cell);
        Ok(())
    }
}
