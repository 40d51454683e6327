//! What a level tells a new player to do, one thing at a time.

use bevy::prelude::*;
use loadpath_core::Tick;
use serde::{Deserialize, Serialize};

use crate::Score;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advice {
    pub text: String,
    pub until: Cue,
    /// A drag to show in the world.
    #[serde(default)]
    pub drag: Option<(Vec3, Vec3)>,
}

/// What ends a piece of advice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    /// Something has been paid for.
    Built,
    /// A test has been won or lost.
    Tested,
    /// The clock is at zero.
    Designing,
    Stars(u8),
}

impl Cue {
    pub fn has_come(self, score: &Score, now: Tick) -> bool {
        match self {
            Self::Built => score.bill.total() > 0.0,
            Self::Tested => score.holds.is_some(),
            Self::Designing => now.0 == 0,
            Self::Stars(stars) => score.stars >= stars,
        }
    }
}
