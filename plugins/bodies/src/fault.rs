//! Putting a NaN into a body on purpose, to see it isolated and reported.

use bevy::prelude::*;
use loadpath_core::{
    WorldEdit,
    edit::NoInverse,
    input::{self, Invalid},
};

use crate::{Mobility, Physics, Solids};

/// The point finds a solid within this distance. It is a game rule, and the same as the hand's reach.
const REACH_M: f32 = 0.25;

/// Makes the velocity of the loose body at a point NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NanInBody(pub Vec3);

impl WorldEdit for NanInBody {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        input::point("the point", self.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        let Self(at) = *self;
        let body = world.solid_near(at, REACH_M).and_then(|solid| Some(world.solid(solid)?.body));
        let is_loose = |id: &_| world.body(*id).is_some_and(|body| body.mobility == Mobility::Free);
        let body = body.filter(is_loose).ok_or_else(|| Invalid::new(format!("there is no loose body at {at}")))?;
        Physics::kick(world, body, at, Vec3::NAN);
        Ok(None)
    }
}
