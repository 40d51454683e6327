//! The log of what has broken.

use bevy::prelude::*;
use loadpath_core::{MaterialId, Tick, clock::TICK_HZ};
use loadpath_mechanics::section::{Mode, SectionForces};
use serde::{Deserialize, Serialize};

/// This many of the earliest breaks are kept for good, and the record lists them.
pub(crate) const LISTED_BREAKS: usize = 500;
/// Later ones are kept for this long, which is as far back as a rewind is sure to reach and as much again.
const RECENT_TICKS: u64 = 120 * TICK_HZ;
/// It only bounds the memory and the save that a long collapse takes.
const LOG_LIMIT: usize = 20_000;

/// A connection at the moment it broke.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Break {
    pub tick: Tick,
    pub at: Vec3,
    pub mode: Mode,
    pub material: MaterialId,
    pub area_m2: f64,
    pub utilization: f64,
    pub forces: SectionForces,
    /// Its share of the kinetic energy of the pieces that came free in that tick.
    pub kinetic_j: f64,
    /// Fracture energy times area.
    pub fracture_j: f64,
}

/// Every break of a world is counted, and the earliest and the latest are described.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Breaks {
    pub count: u64,
    /// The earliest and the latest, in order.
    pub log: Vec<Break>,
    pub(crate) kinetic_j: f64,
    pub(crate) fracture_j: f64,
    /// The greatest utilization of any connection that has broken.
    pub(crate) peak_utilization: f64,
    /// Ticks in which some frame could not be solved, and its connections went unchecked.
    pub unsolved_ticks: u64,
    /// How many sections of frames have yielded, and the earliest of them as they began to.
    #[serde(default)]
    pub yield_count: u64,
    #[serde(default)]
    pub yields: Vec<Break>,
    /// The mass of the stumps, which are no longer in the world.
    #[serde(default, skip_serializing_if = "loadpath_core::state::is_zero")]
    pub(crate) left_in_ground_kg: f64,
}

impl Breaks {
    /// Those still in the log that have come since [`count`](Self::count) was `seen`.
    pub fn since(&self, seen: u64) -> &[Break] {
        &self.log[self.log.len().saturating_sub(self.count.saturating_sub(seen) as usize)..]
    }

    pub(crate) fn add_yield(&mut self, event: Option<Break>) {
        self.yield_count += 1;
        self.yields.extend(event.filter(|_| self.yields.len() < LISTED_BREAKS));
    }

    /// Logs the breaks of one tick, and forgets those that are neither early nor recent.
    pub(crate) fn add(&mut self, events: &[Break]) {
        let Some(latest) = events.last() else { return };
        for event in events {
            self.count += 1;
            self.kinetic_j += event.kinetic_j;
            self.fracture_j += event.fracture_j;
        }
        self.log.extend(events);
        let Some(later) = self.log.get(LISTED_BREAKS..) else { return };
        let old = later.partition_point(|event| latest.tick.0.saturating_sub(event.tick.0) > RECENT_TICKS);
        self.log.drain(LISTED_BREAKS..LISTED_BREAKS + old.max(self.log.len().saturating_sub(LOG_LIMIT)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: u64) -> Break {
        Break {
            tick: Tick(seconds * TICK_HZ),
            at: Vec3::ZERO,
            mode: Mode::Shear,
            material: default(),
            area_m2: 1.0,
            utilization: 2.0,
            forces: default(),
            kinetic_j: 0.0,
            fracture_j: 1.0,
        }
    }

    #[test]
    fn the_log_keeps_the_earliest_and_the_recent_and_always_takes_the_latest() {
        let (mut breaks, seconds) = (Breaks::default(), |event: &Break| event.tick.0 / TICK_HZ);
        (0..1000).for_each(|second| breaks.add(&[at(second)]));
        assert!(breaks.log.iter().map(seconds).eq((0..500).chain(879..1000)));
        breaks.add(&vec![at(1000); 30_000]);
        breaks.add(&[at(1001)]);
        assert_eq!((breaks.count, breaks.fracture_j, breaks.log.len()), (31_001, 31_001.0, LOG_LIMIT));
        assert!(breaks.since(30_999).iter().map(seconds).eq([1000, 1001]));
        assert!(breaks.since(40_000).is_empty());
    }
}
