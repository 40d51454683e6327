//! Beginning the world in the window again, as lessons, challenges and the bench do.

use bevy::prelude::*;
use loadpath_core::input::Invalid;
use loadpath_sim::Simulation;

use crate::{base::Pace, playback::Testing};

/// Puts another version of this world in its place. It is still the same world to the player, so the
/// camera, the selection and the save that it belongs to stay as they are.
pub(super) fn begin_again(world: &mut World, version: Result<Simulation, Invalid>) -> Result<(), Invalid> {
    world.resource_mut::<Pace>().hold();
    version?.hand_over(world)?;
    world.resource_mut::<Testing>().0 = None;
    Ok(())
}
