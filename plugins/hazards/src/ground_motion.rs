//! Recorded quakes, and the sweep that finds a structure's resonances.

use std::f64::consts::TAU;

use bevy::prelude::*;
use loadpath_core::{
    TICK_S, Tick, WorldEdit,
    edit::NoInverse,
    input::{Invalid, within},
};
use loadpath_mechanics::Portable;
use serde::{Deserialize, Serialize};

use crate::{Hazards, check_room};

/// It is twenty minutes of a record at 200 samples a second.
pub(crate) const MOST_SAMPLES: usize = 240_000;
pub(crate) const STRONGEST_G: f64 = 10.0;
/// A slope is screened for the strongest swing of this long before now.
const PEAK_WINDOW_S: f64 = 1.0;
/// A record that is finer than the clock is averaged at this many points of each tick, so that it does not alias.
const AVERAGED_POINTS: u8 = 8;
/// A sweep swells over this many cycles, and fades over as many. It is a game rule that spares structures a jolt.
const SWELLING_CYCLES: f64 = 2.0;

/// A recorded quake: level accelerations at even steps from its start, interpolated linearly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundMotion {
    pub step_s: f64,
    pub accelerations_g: Vec<f32>,
    /// Counterclockwise from east.
    #[serde(default)]
    pub heading_deg: f32,
}

/// Level shaking of one strength, whose frequency grows by the same factor in each second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    pub peak_g: f32,
    pub from_hz: f32,
    pub to_hz: f32,
    pub seconds: f32,
    /// Counterclockwise from east.
    #[serde(default)]
    pub heading_deg: f32,
}

impl WorldEdit for GroundMotion {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        within("step_s", self.step_s, 1e-4..=1000.0)?;
        within("the number of accelerations_g", self.accelerations_g.len() as f64, 1.0..=MOST_SAMPLES as f64)
            .map_err(|error| error.in_field("accelerations_g"))?;
        self.accelerations_g.iter().try_for_each(|&g| within("accelerations_g", g, -STRONGEST_G..=STRONGEST_G))?;
        within("heading_deg", self.heading_deg, -360.0..=360.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        check_room("recorded quakes", &world.resource::<Hazards>().records)?;
        let now = *world.resource::<Tick>();
        world.resource_mut::<Hazards>().records.push((self.clone(), now));
        Ok(None)
    }
}

impl GroundMotion {
    /// From its first sample to its last.
    pub fn seconds(&self) -> f64 {
        self.step_s * self.accelerations_g.len().saturating_sub(1) as f64
    }

    pub fn peak_g(&self) -> f32 {
        peak_g(&self.accelerations_g)
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        self.accelerations_g.iter_mut().for_each(|g| *g *= factor);
        self
    }

    fn interpolated_g(&self, age_s: f64) -> f64 {
        let place = age_s / self.step_s;
        let sample = |place: f64| self.accelerations_g.get(place as usize).copied().map_or(0.0, f64::from);
        let is_within = place >= 0.0 && age_s <= self.seconds() + 1e-9;
        if is_within { sample(place) + (sample(place + 1.0) - sample(place)) * place.fract() } else { 0.0 }
    }

    /// Its acceleration at an age, and the size that its swings have lately reached.
    pub(crate) fn swing_g(&self, age_s: f64) -> [f64; 2] {
        let points = if self.step_s < TICK_S { AVERAGED_POINTS } else { 1 };
        let offsets_s = (0..points).map(|point| ((f64::from(point) + 0.5) / f64::from(points) - 0.5) * TICK_S);
        let now_g = offsets_s.map(|offset_s| self.interpolated_g(age_s + offset_s)).sum::<f64>() / f64::from(points);
        let [first, last] = [age_s - PEAK_WINDOW_S, age_s]
            .map(|at_s| ((at_s / self.step_s).ceil() as usize).min(self.accelerations_g.len()));
        [now_g, f64::from(peak_g(&self.accelerations_g[first..last])).max(now_g.abs())]
    }
}

fn peak_g(accelerations_g: &[f32]) -> f32 {
    accelerations_g.iter().fold(0.0, |peak, g| g.abs().max(peak))
}

impl WorldEdit for Sweep {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        within("peak_g", self.peak_g, 0.0001..=5.0)?;
        within("from_hz", self.from_hz, 0.05..=15.0).and(within("to_hz", self.to_hz, 0.05..=15.0))?;
        within("seconds", self.seconds, 0.1..=3600.0)?;
        within("heading_deg", self.heading_deg, -360.0..=360.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
        check_room("sweeps", &world.resource::<Hazards>().sweeps)?;
        let now = *world.resource::<Tick>();
        world.resource_mut::<Hazards>().sweeps.push((*self, now));
        Ok(None)
    }
}

impl Sweep {
    fn growth_per_s(&self) -> f64 {
        (f64::from(self.to_hz) / f64::from(self.from_hz)).logarithm() / f64::from(self.seconds)
    }

    /// The integral of its frequency, which grows exponentially.
    fn cycles(&self, age_s: f64) -> f64 {
        let growth = self.growth_per_s();
        f64::from(self.from_hz) * if growth == 0.0 { age_s } else { (growth * age_s).exponential_less_one() / growth }
    }

    /// As [`GroundMotion::swing_g`].
    pub(crate) fn swing_g(&self, age_s: f64) -> [f64; 2] {
        let [done, all] = [age_s, self.seconds.into()].map(|at_s| self.cycles(at_s));
        let size_g = f64::from(self.peak_g) * (done.min(all - done) / SWELLING_CYCLES).clamp(0.0, 1.0);
        [size_g * (TAU * done).sine(), size_g]
    }
}
