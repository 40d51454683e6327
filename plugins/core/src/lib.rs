//! What every simulation crate shares: the clock and the phases of a tick, stable ids, seeded random
//! streams, the material table, checks on input, and the registries that a plugin adds itself to.
//!
//! ```
//! use bevy::prelude::*;
//! use loadpath_core::{CorePlugin, Keep, Phase, SavedState};
//!
//! #[derive(Resource, Default, serde::Serialize, serde::Deserialize)]
//! struct Count(u64);
//!
//! let mut app = App::new();
//! app.add_plugins(CorePlugin)
//!     .save_resource::<Count>("count", Keep::Simulated)
//!     .add_systems(FixedUpdate, (|mut count: ResMut<Count>| count.0 += 1).in_set(Phase::Scoring));
//! app.world_mut().run_schedule(FixedUpdate);
//! assert_eq!(app.world().resource::<Count>().0, 1);
//! ```

pub mod clock;
pub mod edit;
mod ids;
pub mod input;
pub mod inspection;
pub mod interrupt;
mod lookup;
pub mod materials;
mod nearest;
pub mod path;
pub mod phases;
pub mod spreadsheet;
pub mod state;
pub mod table;

use bevy::prelude::*;
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

pub use clock::{TICK_S, Tick};
pub use edit::WorldEdit;
pub use ids::{ById, Id, IdCommands, finder};
pub use lookup::{Find, Lookup, LookupMut};
pub use materials::{Material, MaterialId, Materials, Structural};
pub use nearest::nearest_line;
pub use phases::Phase;
pub use state::{Keep, SavedState};

/// Sets up the clock, the phases, ids and materials. Every other simulation plugin needs it.
pub struct CorePlugin;

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((phases::plugin, ids::plugin, clock::plugin))
            .init_resource::<Seed>()
            .save_resource::<Materials>("materials", Keep::Always);
    }
}

/// The seed of the world's scenario, for [`random_stream`].
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Seed(pub u64);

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
