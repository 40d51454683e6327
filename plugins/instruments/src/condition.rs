//! Questions about the readings, for stopwatches, lessons and challenges.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_connections::Breaks;
use loadpath_core::{
    Tick,
    input::{Invalid, within},
};
use serde::{Deserialize, Serialize};

use crate::Instruments;

/// A reading is named as in [`Instruments::reading`]. One that has no value is neither above nor below.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Above(String, f64),
    Below(String, f64),
    /// In seconds.
    After(f64),
    Broken,
}

impl Condition {
    /// Refuses a reading that none of these instruments gives.
    pub fn check(&self, instruments: &Instruments) -> Result<(), Invalid> {
        match self {
            Self::Above(reading, limit) | Self::Below(reading, limit) => {
                instruments.reading(reading).and(within("the limit", *limit, -1e30..=1e30))
            }
            Self::After(seconds) => within("After", *seconds, 0.0..=1e9),
            Self::Broken => Ok(()),
        }
    }

    pub(crate) fn holds(&self, instruments: &Instruments, breaks: &Breaks, now: Tick) -> bool {
        let read = |name: &str| instruments.reading(name).unwrap_or(f64::NAN);
        match self {
            Self::Above(reading, limit) => read(reading) > *limit,
            Self::Below(reading, limit) => read(reading) < *limit,
            Self::After(seconds) => now >= Tick::at(*seconds),
            Self::Broken => breaks.count > 0,
        }
    }

    pub fn reading(&self) -> Option<&str> {
        if let Self::Above(reading, _) | Self::Below(reading, _) = self { Some(reading) } else { None }
    }
}

/// What a system needs to judge a [`Condition`].
#[derive(SystemParam)]
pub struct Readings<'w> {
    instruments: Res<'w, Instruments>,
    breaks: Res<'w, Breaks>,
}

impl Readings<'_> {
    pub fn holds(&self, condition: &Condition, now: Tick) -> bool {
        condition.holds(&self.instruments, &self.breaks, now)
    }

    pub fn instruments(&self) -> &Instruments {
        &self.instruments
    }
}
