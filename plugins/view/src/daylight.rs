//! The direction and the colors of the light, through the day. Every figure here was chosen by eye.

use bevy::prelude::*;

const NOON_DEG: f32 = 52.0;
/// From noon to sunset.
const HALF_DAY_H: f32 = 7.0;
/// The light never comes from lower than this, or the ground would be all shadow. By night it is the moon's.
const LOWEST_DEG: f32 = 14.0;
/// By the sun's elevation in degrees: sunlight, skylight, the horizon and the zenith, in linear light.
const COLORS: [(f32, [[f32; 3]; 4]); 4] = [
    (-10.0, [[0.22, 0.3, 0.5], [0.07, 0.1, 0.19], [0.05, 0.075, 0.15], [0.008, 0.015, 0.05]]),
    (4.0, [[2.6, 1.1, 0.38], [0.38, 0.35, 0.52], [0.72, 0.38, 0.3], [0.09, 0.12, 0.34]]),
    (17.0, [[2.2, 1.5, 0.75], [0.38, 0.42, 0.58], [0.8, 0.68, 0.58], [0.14, 0.28, 0.62]]),
    (38.0, [[1.45, 1.27, 0.96], [0.33, 0.43, 0.62], [0.6, 0.74, 0.88], [0.11, 0.31, 0.76]]),
];
const STORM_TINT: Vec3 = Vec3::new(0.86, 1.0, 1.16);

#[derive(Clone, Copy)]
pub struct Daylight {
    pub to_sun: Vec3,
    pub sunlight: Vec3,
    pub skylight: Vec3,
    pub horizon: Vec3,
    pub zenith: Vec3,
}

impl Daylight {
    pub fn at(hour: f32) -> Self {
        let turn = (hour - 12.0) / HALF_DAY_H * std::f32::consts::FRAC_PI_2;
        let elevation_deg = NOON_DEG * turn.cos();
        let [sunlight, skylight, horizon, zenith] = std::array::from_fn(|kind| {
            COLORS.windows(2).fold(Vec3::from(COLORS[0].1[kind]), |color, pair| {
                let share = (elevation_deg - pair[0].0) / (pair[1].0 - pair[0].0);
                color.lerp(pair[1].1[kind].into(), share.clamp(0.0, 1.0))
            })
        });
        let raised = Quat::from_rotation_x(-elevation_deg.abs().max(LOWEST_DEG).to_radians());
        Self { to_sun: Quat::from_rotation_y(-turn) * raised * Vec3::Z, sunlight, skylight, horizon, zenith }
    }

    /// Under this share of a storm's cloud.
    pub fn clouded(self, share: f32) -> Self {
        let gray =
            |color: Vec3, brightness: f32| color.lerp(STORM_TINT * brightness * color.element_sum() / 3.0, share);
        Self {
            to_sun: self.to_sun,
            sunlight: gray(self.sunlight, 0.3),
            skylight: gray(self.skylight, 1.1),
            horizon: gray(self.horizon, 0.36),
            zenith: gray(self.zenith, 0.3),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_goes_from_east_by_south_to_west_and_reddens_as_it_sinks() {
        let [morning, noon, evening] = [7.0, 12.0, 18.0].map(Daylight::at);
        assert!(morning.to_sun.x > 0.5 && noon.to_sun.x.abs() < 1e-6 && noon.to_sun.z > 0.5 && evening.to_sun.x < -0.5);
        assert!(evening.sunlight.x / evening.sunlight.z > 2.0 * noon.sunlight.x / noon.sunlight.z);
        assert!((0..=48).all(|half| Daylight::at(0.5 * half as f32).to_sun.y > 0.15));
    }
}
