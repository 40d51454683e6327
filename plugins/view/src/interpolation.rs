//! The moment that is drawn, which lies between two ticks.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Body, Pose, PreviousPose};
use loadpath_core::{Find, Id, Lookup, TICK_S, Tick};

/// The world's clock, with the part of a tick that the frame has run on by.
#[derive(SystemParam)]
pub struct DrawnTime<'w> {
    pub tick: Res<'w, Tick>,
    fixed: Res<'w, Time<Fixed>>,
}

impl DrawnTime<'_> {
    pub fn seconds(&self) -> f64 {
        self.tick.seconds() + self.fixed.overstep_fraction_f64() * TICK_S
    }
}

/// Where bodies are drawn.
#[derive(SystemParam)]
pub struct DrawnPoses<'w, 's> {
    bodies: Lookup<'w, 's, Body>,
    previous: Lookup<'w, 's, PreviousPose>,
    fixed: Res<'w, Time<Fixed>>,
    clock: Res<'w, Time<Virtual>>,
}

impl DrawnPoses<'_, '_> {
    /// How far the moment that is drawn lies before the last tick.
    pub fn lag_s(&self) -> f32 {
        if self.clock.is_paused() { 0.0 } else { (1.0 - self.fixed.overstep_fraction()) * TICK_S as f32 }
    }

    /// Between the last two ticks, as far along as the clock is. A paused world is drawn as it is.
    pub fn of(&self, body: Id) -> Option<Pose> {
        let now = self.bodies.find(body)?.pose;
        let share = self.fixed.overstep_fraction();
        Some(match self.previous.find(body) {
            Some(&PreviousPose(before)) if before != now && !self.clock.is_paused() => {
                Pose { at: before.at.lerp(now.at, share), rotation: before.rotation.slerp(now.rotation, share) }
            }
            _ => now,
        })
    }
}
