//! The one clock. Simulation code counts ticks; only [`FrameLoss`] looks at real time.

use std::time::Duration;

use bevy::{prelude::*, time::TimeSystems};
use serde::{Deserialize, Serialize};

pub use crate::phases::Phase;
use crate::{Keep, SavedState};

pub const TICK_HZ: u64 = 120;
pub const TICK_S: f64 = 1.0 / TICK_HZ as f64;
/// Fluids and terrain update on every sixth tick, at 20 Hz.
pub const TICKS_PER_SLOW_STEP: u64 = 6;
pub const SLOW_STEP_S: f64 = TICKS_PER_SLOW_STEP as f64 / TICK_HZ as f64;
/// Moisture and burn update four times a second.
pub const TICKS_PER_WEATHER_STEP: u64 = 30;
pub const WEATHER_STEP_S: f32 = TICKS_PER_WEATHER_STEP as f32 / TICK_HZ as f32;
/// The most real time one frame may ask the simulation to catch up on. Without a limit a slow
/// frame would make the next one slower still.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Ticks completed since the world began.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// The tick nearest to a time.
    pub fn at(seconds: f64) -> Self {
        Self((seconds * TICK_HZ as f64).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / TICK_HZ as f64
    }
}

/// Time that the window asked for and the simulation never ran. Saved, and never rewound.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct FrameLoss {
    pub clamped_frames: u64,
    pub discarded_s: f64,
}

/// A run condition: true during the last tick of every `period`.
pub fn every(period: u64) -> impl Fn(Res<Tick>) -> bool + Clone {
    move |tick| (tick.0 + 1).is_multiple_of(period)
}

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICK_HZ as f64))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .save_resource::<Tick>("tick", Keep::Simulated)
        .save_resource::<FrameLoss>("frame_loss", Keep::Always)
        .add_systems(FixedUpdate, count_tick.after(Phase::Studies).before(Phase::Diagnostics))
        .add_systems(First, count_frame_loss.after(TimeSystems));
}

fn count_tick(mut tick: ResMut<Tick>) {
    tick.0 += 1;
}

fn count_frame_loss(real: Res<Time<Real>>, game: Res<Time<Virtual>>, mut loss: ResMut<FrameLoss>) {
    let discarded_s = real.delta().saturating_sub(game.max_delta()).as_secs_f64() * game.effective_speed_f64();
    if discarded_s > 0.0 {
        loss.clamped_frames += 1;
        loss.discarded_s += discarded_s;
    }
}
