//! What a quake does to water.

use bevy::{math::DVec2, prelude::*};
use loadpath_core::{
    Tick,
    clock::{TICKS_PER_SLOW_STEP, every},
};
use loadpath_fluids::Shaking;

use crate::{HazardSystems, Hazards};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, shake_water.run_if(every(TICKS_PER_SLOW_STEP)).in_set(HazardSystems::Loads));
}

/// The water steps once in six ticks, and a single sample would alias a fast quake into a slow one.
fn shake_water(hazards: Res<Hazards>, now: Res<Tick>, mut shaking: ResMut<Shaking>) {
    let ticks = (0..TICKS_PER_SLOW_STEP).map(|ago| Tick(now.0.saturating_sub(ago)));
    let sum_m_s2: DVec2 = ticks.map(|tick| hazards.ground_acceleration_m_s2(tick).xz().as_dvec2()).sum();
    shaking.0 = sum_m_s2 / TICKS_PER_SLOW_STEP as f64;
}
