//! The seeded landscapes, drawn on a 256 m square. The seed roughens them; lakes, rivers and level
//! building sites stay where they are, so a scenario fits any seed. The numbers here are the coordinates
//! of that drawing, in meters, and model no real place.

use bevy::math::{FloatExt, Vec2};
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use loadpath_core::random_stream;
use loadpath_mechanics::{Portable, planet::OCEAN_DATUM_M};
use rand::RngExt;

pub(crate) const DESIGN_SIZE_M: f32 = 256.0;
const SEA_M: f32 = OCEAN_DATUM_M as f32;

/// The ground at one place, and the level of any water on it.
pub(crate) struct Spot {
    pub ground_m: f32,
    pub water_m: f32,
}

pub(crate) struct LandNoise {
    rolling: FastNoiseLite,
    ridged: FastNoiseLite,
}

impl LandNoise {
    pub fn new(seed: u64) -> Self {
        let mut stream = random_stream(seed, "terrain");
        let mut noise = |fractal| {
            let mut noise = FastNoiseLite::with_seed(stream.random());
            noise.set_noise_type(Some(NoiseType::OpenSimplex2S));
            noise.set_fractal_type(Some(fractal));
            noise.set_fractal_octaves(Some(3));
            noise.set_frequency(Some(1.0));
            noise
        };
        Self { rolling: noise(FractalType::FBm), ridged: noise(FractalType::Ridged) }
    }

    /// From −1 to 1, with features about `wavelength_m` across.
    pub fn rolling(&self, at: Vec2, wavelength_m: f32) -> f32 {
        self.rolling.get_noise_2d(at.x / wavelength_m + wavelength_m, at.y / wavelength_m)
    }

    fn ridged(&self, at: Vec2, wavelength_m: f32) -> f32 {
        self.ridged.get_noise_2d(at.x / wavelength_m, at.y / wavelength_m)
    }
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn hill(at: Vec2, center: (f32, f32), radius_m: f32, height_m: f32) -> f32 {
    height_m * (-at.distance_squared(center.into()) / (radius_m * radius_m)).exponential()
}

/// A sea floor, a gentle beach and a low plateau, by distance inland.
fn coast(inland_m: f32) -> f32 {
    SEA_M + 0.085 * inland_m.clamp(-14.0, 16.0) - 4.3 * ease(-6.0, -34.0, inland_m) + 2.4 * ease(10.0, 40.0, inland_m)
}

fn level_site(ground_m: f32, at: Vec2, center: (f32, f32), radius_m: f32, level_m: f32) -> f32 {
    ground_m.lerp(level_m, ease(radius_m + 9.0, radius_m, at.distance(center.into())))
}

pub(crate) fn island(noise: &LandNoise, at: Vec2) -> Spot {
    const LAKE: Vec2 = Vec2::new(-4.0, -22.0);
    const LAKE_LEVEL_M: f32 = 8.0;
    let inland_m =
        92.0 - (at * Vec2::new(0.95, 1.0)).length() + 13.0 * noise.rolling(at, 75.0) * ease(95.0, 45.0, at.y);
    let hills = hill(at, (-42.0, -44.0), 27.0, 31.0)
        + hill(at, (30.0, -54.0), 23.0, 23.0)
        + hill(at, (54.0, -12.0), 20.0, 12.0)
        + hill(at, (-56.0, 12.0), 21.0, 13.0)
        + hill(at, (-4.0, -26.0), 45.0, 4.0);
    let relief =
        hills * (1.0 + 0.2 * noise.ridged(at, 60.0)) + 1.1 * noise.rolling(at, 34.0) * ease(10.0, 35.0, inland_m);
    let mut ground_m = coast(inland_m) + relief * ease(-4.0, 24.0, inland_m);

    let shore_m = (at - LAKE).length() * (1.0 + 0.2 * noise.rolling(at, 28.0) * ease(-8.0, -18.0, at.y)) - 16.0;
    let basin_m = LAKE_LEVEL_M - 2.6 * ease(0.0, -11.0, shore_m) + 1.0 * ease(-1.5, 4.0, shore_m) - 0.2;
    ground_m = ground_m.lerp(basin_m, ease(20.0, 3.0, shore_m));
    ground_m = level_site(ground_m, at, (19.0, 65.0), 11.0, 3.5);

    // The stream winds from the lake to the sea, and runs straight under the bridge.
    let bed_m = (LAKE_LEVEL_M - 0.45).lerp(0.2, ((at.y + 2.0) / 88.0).clamp(0.0, 1.0));
    let beside_m = (at.x + 4.0
        - 7.0 * ((at.y + 6.0) / 15.3).sine() * ease(-8.0, 6.0, at.y) * ease(4.0, 16.0, (at.y - 44.0).abs()))
    .abs();
    let bank_m = bed_m + 1.3 * ease(1.2, 5.0, beside_m) * ease(92.0, 66.0, at.y).max(0.3);
    let in_valley = ease(17.0, 6.0, beside_m) * ease(-14.0, -6.0, at.y) * ease(94.0, 82.0, at.y);
    ground_m = ground_m.lerp(if shore_m < 0.0 { bank_m.min(ground_m) } else { bank_m }, in_valley);

    let water_m = if shore_m < 1.0 {
        LAKE_LEVEL_M
    } else if beside_m < 5.0 && at.y > -10.0 {
        (bed_m + 0.4).max(SEA_M)
    } else {
        SEA_M
    };
    Spot { ground_m, water_m }
}

/// Falls to the south, with a gorge at z = 0.
pub(crate) fn valley(noise: &LandNoise, at: Vec2) -> Spot {
    let bed_m = 8.0 - 0.02 * at.y;
    let in_gorge = ease(38.0, 8.0, at.y.abs());
    let beside_m = (at.x - 15.0 * (at.y / 24.0).sine() * ease(14.0, 60.0, at.y.abs())).abs();
    let floor_m = 24.0.lerp(7.0, in_gorge);
    let sides = ease(floor_m, floor_m + 70.0.lerp(16.0, in_gorge), beside_m) * 30.0.lerp(13.0, in_gorge)
        + in_gorge * 17.0 * ease(24.0, 95.0, beside_m);
    let rough = ease(floor_m, floor_m + 30.0, beside_m)
        * (0.22 * sides * noise.ridged(at, 70.0) + 2.5 * noise.rolling(at, 45.0));
    let ground_m = bed_m + 1.2 * ease(2.0, 7.0, beside_m) + 0.03 * beside_m.min(floor_m) + sides + rough;
    Spot { ground_m, water_m: if beside_m < 7.0 { bed_m + 0.55 } else { f32::NEG_INFINITY } }
}

/// The crater is breached to the south.
pub(crate) fn volcano(noise: &LandNoise, at: Vec2) -> Spot {
    let from_vent = at - Vec2::new(0.0, 8.0);
    let inland_m = 84.0 - (at + Vec2::Y * 14.0).length() + 9.0 * noise.rolling(at, 70.0);
    let reach_m = from_vent.length();
    let gullies =
        noise.ridged(from_vent.normalize_or_zero() * 40.0 + from_vent * 0.25, 45.0) * ease(9.0, 24.0, reach_m);
    let cone = 50.0 * (-reach_m.max(9.0) / 30.0).exponential() * (1.0 + 0.09 * gullies) - 6.0 * ease(9.5, 2.0, reach_m);
    let breach = 4.6
        * ease(6.0, 0.0, (from_vent.x - 0.12 * from_vent.y).abs())
        * ease(2.0, 8.0, from_vent.y)
        * ease(75.0, 8.0, from_vent.y);
    let foothills = (hill(at, (-44.0, -52.0), 22.0, 11.0) + hill(at, (42.0, -50.0), 20.0, 8.0))
        * (1.0 + 0.3 * noise.ridged(at, 50.0));
    Spot { ground_m: coast(inland_m) + (cone - breach + foothills) * ease(-14.0, 14.0, inland_m), water_m: SEA_M }
}
