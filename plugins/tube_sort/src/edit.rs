//! What a player or a script can do to a bench.

use bevy::prelude::*;
use loadpath_core::input::{self, Invalid, within};
use serde::{Deserialize, Serialize};

use crate::{Bench, Driver, Episode, arm::within_reach, player::Aim};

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

impl BenchEdit {
    /// Every check that needs no world.
    pub fn check(&self) -> Result<(), Invalid> {
        match *self {
            Self::Drop { bench, .. } => bench.check(),
            Self::Steer { to, turn } => {
                input::point("to", to.extend(0.0)).and(within("turn", turn.unwrap_or_default(), -360.0..=360.0))
            }
            Self::Driver(_) | Self::Grab | Self::Release => Ok(()),
        }
    }

    pub fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        self.check()?;
        if let Self::Drop { bench, seed } = self {
            return bench.build(world, *seed);
        }
        Episode::with(world, |episode, _| self.work(episode))
            .unwrap_or_else(|| Err(Invalid::new("this world has no bench; `Drop` sets one up")))
    }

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
