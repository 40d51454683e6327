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
    /// Four at a time: each one's size as a share of the mean, its wave vector, and its phase at the origin, in turns.
    waves: Vec<(Vec4, [Vec4; 3], Vec4)>,
}

/// Four sines of 2π·turns, to 2e-4, by Taylor's series over a quarter of a turn. Every solid needs sixteen in every tick.
fn sines(turns: Vec4) -> Vec4 {
    let rad = ((turns - 0.25 - (turns - 0.25).floor() - 0.5).abs() - 0.25) * TAU as f32;
    rad * (1.0 - rad * rad * (1.0 / 6.0 - rad * rad * (1.0 / 120.0 - rad * rad * (1.0 / 5040.0))))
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
            let size = f64::from(wind.gusts) * (2.0 * variance(wave) / total).sqrt();
            (size as f32, ((along + across).extend(0.0) * number).with_w(phase).as_vec4() / TAU as f32)
        };
        let four_from = |first: usize| {
            let four: [_; 4] = std::array::from_fn(|next| wave(first + next));
            let part = |axis: usize| Vec4::from_array(four.map(|(_, parts)| parts[axis]));
            (Vec4::from_array(four.map(|(size, _)| size)), [0, 1, 2].map(part), part(3))
        };
        Self { mean_m_s, waves: (0..count).step_by(4).map(four_from).collect() }
    }

    /// A lull may stop the air, and never turns it back.
    pub fn velocity_m_s(&self, at: Vec3) -> Vec3 {
        let gust =
            |&(size, [x, y, z], phase): &(Vec4, [Vec4; 3], Vec4)| size * sines(x * at.x + y * at.y + z * at.z + phase);
        let share = self.waves.iter().map(gust).sum::<Vec4>().element_sum();
        self.mean_m_s * (1.0 + share).max(0.0)
    }
}
