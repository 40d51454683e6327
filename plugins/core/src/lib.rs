//! What every simulation crate shares: the clock and the phases of a tick, stable ids, seeded
//! random streams, the material table, checks on input, and the registry of saved state.

pub mod clock;
mod ids;
pub mod input;
pub mod interrupt;
pub mod materials;
pub mod path;
pub mod spreadsheet;
pub mod state;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    prelude::*,
};
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

pub use clock::{Phase, TICK_S, Tick};
pub use ids::{ById, Id, finder};
pub use materials::{Material, MaterialId, Materials, Structural};
pub use state::{Keep, SavedState};

pub struct CorePlugin;

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        // Threads belong inside the kernels: a shared task pool lets one world stall another.
        app.edit_schedule(FixedUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        });
        app.add_plugins((ids::plugin, clock::plugin)).save_resource::<Materials>("materials", Keep::Always);
    }
}

/// The random stream called `name` in the world with this seed. Streams are independent, so a new
/// use of randomness does not disturb the others.
pub fn random_stream(seed: u64, name: &str) -> ChaCha8Rng {
    let mut stream = ChaCha8Rng::seed_from_u64(seed);
    stream.set_stream(xxhash_rust::xxh3::xxh3_64(name.as_bytes()));
    stream
}

/// Rounds a coordinate to the millimeter, for placement and reports. It is no claim of accuracy.
pub fn to_millimeter(meters: f32) -> f64 {
    (f64::from(meters) * 1000.0).round() / 1000.0 + 0.0
}

/// The point on the millimeter lattice nearest to `point`.
pub fn snap_to_millimeter(point: Vec3) -> Vec3 {
    point.map(|meters| to_millimeter(meters) as f32)
}
