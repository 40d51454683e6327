//! What a player or a scenario sets off to put a world to the test: a [`Quake`], a [`GroundMotion`], a
//! [`Sweep`], an [`Eruption`], or a NaN at a [`NanTarget`]. Each is an edit, and [`Hazards`] holds those that are under way.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_core::{Tick, WorldEdit, input::Invalid};
//! use loadpath_hazards::{Hazards, Quake};
//!
//! fn shake(world: &mut World) -> Result<Vec3, Invalid> {
//!     Quake { peak_g: 0.3, frequency_hz: 2.0, seconds: 10.0, heading_deg: 0.0 }.apply(world)?;
//!     Ok(world.resource::<Hazards>().ground_acceleration_m_s2(Tick::at(5.1)))
//! }
//! ```

mod eruption;
mod ground_motion;
mod nan;
mod quake;
mod record_files;
mod slosh;
mod under_way;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState, TICK_S, Tick,
    input::{Invalid, within},
    phases::{EditStage, LoadStage},
};
use serde::{Deserialize, Serialize};

pub use eruption::Eruption;
pub use ground_motion::{GroundMotion, Sweep};
pub use nan::NanTarget;
pub use quake::Quake;
pub use under_way::UnderWay;

/// The most of each kind at one time, which bounds the work that they add to a tick.
const MOST_AT_ONCE: f64 = 16.0;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HazardSystems {
    /// Throws rocks, closes vents, and ends what has run its time.
    Advance,
    /// Posts the inertia of each solid on shaking ground.
    Loads,
}

/// Runs quakes and eruptions from the edit that starts them to their end.
pub struct HazardsPlugin;

impl Plugin for HazardsPlugin {
    fn build(&self, app: &mut App) {
        let under_way = |hazards: Res<Hazards>| !hazards.is_quiet();
        // The section keeps the name that saves already hold.
        app.save_resource::<Hazards>("upsets", Keep::Simulated)
            .add_plugins(slosh::plugin)
            .configure_sets(
                FixedUpdate,
                (HazardSystems::Advance.in_set(EditStage::Ongoing), HazardSystems::Loads.in_set(LoadStage::Inertia)),
            )
            .add_systems(
                FixedUpdate,
                (
                    (eruption::throw_rocks, eruption::close_vents, end_finished)
                        .chain()
                        .run_if(under_way)
                        .in_set(HazardSystems::Advance),
                    quake::shake.run_if(under_way).in_set(HazardSystems::Loads),
                    quake::shake_slopes.in_set(HazardSystems::Loads),
                ),
            );
    }
}

/// Those under way, each with the tick at which it began.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Hazards {
    quakes: Vec<(Quake, Tick)>,
    eruptions: Vec<(Eruption, Tick)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    records: Vec<(GroundMotion, Tick)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sweeps: Vec<(Sweep, Tick)>,
}

impl Hazards {
    pub fn is_quiet(&self) -> bool {
        self.quakes.is_empty() && self.eruptions.is_empty() && self.records.is_empty() && self.sweeps.is_empty()
    }
}

/// The start of one that was [under way](UnderWay) when its world began lies before tick zero, and has wrapped round.
fn exact_age_s(start: Tick, now: Tick) -> f64 {
    Tick(now.0.wrapping_sub(start.0).cast_signed().max(0).cast_unsigned()).seconds()
}

fn age_s(start: Tick, now: Tick) -> f32 {
    exact_age_s(start, now) as f32
}

fn check_room<T>(kind: &str, under_way: &[T]) -> Result<(), Invalid> {
    within(&format!("the number of {kind} at once"), under_way.len() as f64 + 1.0, 0.0..=MOST_AT_ONCE)
}

fn end_finished(now: Res<Tick>, mut hazards: ResMut<Hazards>) {
    hazards.quakes.retain(|(quake, start)| age_s(*start, *now) < quake.seconds);
    hazards.eruptions.retain(|(eruption, start)| age_s(*start, *now) < eruption.seconds);
    hazards.records.retain(|(record, start)| exact_age_s(*start, *now) < record.seconds() + TICK_S);
    hazards.sweeps.retain(|(sweep, start)| age_s(*start, *now) < sweep.seconds);
}
