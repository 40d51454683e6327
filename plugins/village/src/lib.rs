//! What is at stake: buildings, roads, fields, trees, boats and vehicles, and what the physics does to them.
//!
//! A [`Place`] is built of ordinary parts, or is a patch of ground. The [`Village`] only watches them, and steers the
//! vehicles. Its [`Fate`]s say what was saved, what was lost, and why.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_core::Tick;
//! use loadpath_village::Village;
//!
//! fn tell(village: Res<Village>, now: Res<Tick>) {
//!     village.fates(*now, true).for_each(|fate| println!("{}", fate.text));
//! }
//! ```

mod driving;
mod fate;
mod founding;
mod harm;
mod place;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState,
    clock::{TICKS_PER_SLOW_STEP, every},
    inspection::Inspecting,
    phases::{ControlStage, ScoringStage},
};
use loadpath_diagnostics::{ModelLimits, Reporting, Topic};
use serde::{Deserialize, Serialize};

pub use fate::Fate;
pub use founding::{RemovePlace, Watched};
pub use harm::Cause;
pub use place::{Kind, Place, ROAD_WIDTH_M};

const LIMITS: ModelLimits = ModelLimits {
    limits: &["The depths, speeds and movements at which a place in a village counts as lost are game rules."],
    ..ModelLimits::about(Topic::Fluids)
};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VillageSystems {
    /// Steers each vehicle along its route.
    Drive,
    /// Notes what each place suffers.
    Watch,
}

#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub struct Village {
    places: Vec<Watched>,
}

impl Village {
    pub fn places(&self) -> &[Watched] {
        &self.places
    }
}

/// A world with no village saves, hashes and reports as if the plugin were not there.
pub struct VillagePlugin;

impl Plugin for VillagePlugin {
    fn build(&self, app: &mut App) {
        let is_settled = |village: Res<Village>| !village.places.is_empty();
        let sets = (
            VillageSystems::Drive.in_set(ControlStage::Steer),
            VillageSystems::Watch.in_set(ScoringStage::Survey).run_if(every(TICKS_PER_SLOW_STEP)),
        );
        let systems = (driving::drive.in_set(VillageSystems::Drive), harm::watch.in_set(VillageSystems::Watch));
        app.save_resource_if_used::<Village>("village", Keep::Simulated)
            .configure_sets(FixedUpdate, sets)
            .add_systems(FixedUpdate, systems.run_if(is_settled))
            .after_restore(check_cells)
            .add_observer(founding::follow_halves)
            .report_if_used("village", fate::report)
            .report_limits_if(LIMITS, |world| !world.resource::<Village>().places.is_empty())
            .inspector(fate::inspect);
    }
}

fn check_cells(world: &mut World) -> Result<(), String> {
    let (terrain, village) = (world.resource::<loadpath_terrain::Terrain>(), world.resource::<Village>());
    let fits = |place: &Watched| {
        place.spec.check_on(terrain).is_ok() && place.ground.iter().all(|cell| terrain.has_cell(cell.0))
    };
    if village.places.iter().all(fits) { Ok(()) } else { Err("the village does not fit the map".into()) }
}
