//! Gusts: eddies of many sizes, frozen in the air and carried along by the mean wind, as Taylor has it.

use std::f64::consts::{PI, TAU};

use bevy::{math::DVec3, prelude::*};
use loadpath_mechanics::Portable;

use crate::Wind;

/// Waves stand for the eddies, from this long down to [`SHORTEST_M`].
const WAVES: usize = 16;
const LONGEST_M: f64 = 1500.0;
const SHORTEST_M: f64 = 5.0;
/// The usual integral length of gusts near the ground.
const EDDY_M: f64 = 60.0;
/// The golden angle, whose multiples never repeat, sets each wave's phase and the way that it leans.
const GOLDEN_RAD: f64 = PI * 0.763_932_022_500_210_3;

/// The wind's speed everywhere, at one moment.
pub struct Gusts {
    mean_m_s: Vec3,
    /// Each with its size as a share of the mean, its wave vector, and its phase at the origin.
    waves: Vec<(f32, Vec3, f32)>,
}

impl Gusts {
    /// The sizes follow von Kármán's spectrum, and together give the wind's [`gusts`](Wind::gusts).
    pub fn of(wind: Wind, seconds: f64) -> Self {
        let (mean_m_s, count) = (wind.velocity_m_s(), if wind.gusts > 0.0 { WAVES } else { 0 });
        let length_m = |wave: usize| LONGEST_M * (SHORTEST_M / LONGEST_M).power(wave as f64 / (WAVES - 1) as f64);
        let variance =
            |wave: usize| EDDY_M / length_m(wave) / (1.0 + 70.8 * (EDDY_M / length_m(wave)).squared()).power(5.0 / 6.0);
        let (total, along) = ((0..count).map(variance).sum::<f64>(), mean_m_s.as_dvec3().normalize_or_zero());
        let wave = |wave: usize| {
            let (number, angle) = (TAU / length_m(wave), GOLDEN_RAD * (wave * wave) as f64);
            let across = along.cross(DVec3::Y) * angle.cosine() + DVec3::Y * angle.sine();
            let phase = (3.0 * angle - number * f64::from(wind.speed_m_s) * seconds).rem_euclid(TAU);
            (
                wind.gusts * (2.0 * variance(wave) / total).sqrt() as f32,
                ((along + across) * number).as_vec3(),
                phase as f32,
            )
        };
        Self { mean_m_s, waves: (0..count).map(wave).collect() }
    }

    /// A lull may stop the air, and never turns it back.
    pub fn velocity_m_s(&self, at: Vec3) -> Vec3 {
        let share: f32 = self.waves.iter().map(|(size, number, phase)| size * (number.dot(at) + phase).sine()).sum();
        self.mean_m_s * (1.0 + share).max(0.0)
    }
}
