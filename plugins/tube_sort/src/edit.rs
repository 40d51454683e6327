//! What a player or a script can do to a bench.

use bevy::prelude::*;
use loadpath_core::{
    WorldEdit,
    edit::NoInverse,
    input::{self, Invalid, within},
};
use serde::{Deserialize, Serialize};

use crate::{Bench, CurrentEpisode, Driver, Episode, arm::within_reach, bench::check_site, player::Aim};

/// None can be undone, or be part of a challenge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum BenchEdit {
    /// Clears the bench, and drops a new pile.
    Drop { bench: Bench, seed: u64 },
    /// Hands the gripper over.
    Driver(Driver),
    /// Sends the player's gripper to above x and z, or as near as it reaches, turned by degrees.
    Steer {
        to: Vec2,
        /// Without one, it lines up with the tube below.
        #[serde(default)]
        turn: Option<f32>,
    },
    /// Goes down where it was last steered, closes and comes up.
    Grab,
    /// Carries what it holds to where it was last steered, and opens.
    Release,
}

impl WorldEdit for BenchEdit {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        match *self {
            Self::Drop { bench, .. } => bench.check(),
            Self::Steer { to, turn } => {
                input::point("to", to.extend(0.0)).and(within("turn", turn.unwrap_or_default(), -360.0..=360.0))
            }
            Self::Driver(_) | Self::Grab | Self::Release => Ok(()),
        }
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        check_site(world)?;
        self.check(world)?;
        if let Self::Drop { bench, seed } = self {
            bench.build(world, *seed)?;
        } else {
            let mut current = world.resource_mut::<CurrentEpisode>();
            let episode =
                current.0.as_mut().ok_or_else(|| Invalid::new("this world has no bench; `Drop` sets one up"))?;
            self.work(episode)?;
        }
        Ok(None)
    }
}

impl BenchEdit {
    fn work(&self, episode: &mut Episode) -> Result<(), Invalid> {
        match *self {
            Self::Driver(driver) => {
                (episode.bench.driver, episode.player, episode.pilot.gave_up) = (driver, default(), false);
            }
            Self::Steer { to, turn } if episode.bench.driver == Driver::Player => {
                episode.player.aim = Some(Aim { place: within_reach(to), turn_rad: turn.map(f32::to_radians) });
            }
            Self::Grab | Self::Release if episode.bench.driver == Driver::Player => {
                episode.order(*self == Self::Grab)?;
            }
            _ => return Err(Invalid::new("the player does not have the gripper; `Driver(Player)` takes it")),
        }
        Ok(())
    }
}
