//! A wind, steady or gusty, that pushes on every solid. It is the example to copy for a new plugin: this folder holds
//! its edit, its setting, its saved value, its system, its report, its inspector row, its tests and, in
//! `tool/`, its tool.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_core::{WorldEdit, input::Invalid};
//! use loadpath_wind::Wind;
//!
//! fn blow(world: &mut World) -> Result<(), Invalid> {
//!     let before = Wind { speed_m_s: 20.0, heading_deg: 90.0, gusts: 0.2 }.apply(world)?;
//!     before.unwrap_or_default().apply(world).map(drop)
//! }
//! ```

mod drag;
mod gusts;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState, WorldEdit,
    input::{Invalid, within},
    inspection::Inspecting,
    phases::LoadStage,
};
use loadpath_diagnostics::{ModelLimits, Reporting, Topic};
use loadpath_mechanics::Portable;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use gusts::Gusts;

/// Up to about Mach 0.3, air counts as incompressible and the drag formula holds.
pub const FASTEST_M_S: f32 = 100.0;

const LIMITS: ModelLimits = ModelLimits {
    limits: &["Wind is as strong at the ground as above it. Nothing shelters a solid from it, and it moves no water."],
    untested: &["wind loads"],
    ..ModelLimits::about(Topic::Fluids)
};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WindSystems {
    /// Posts the drag on each solid.
    Loads,
}

/// Blows the [`Wind`]. A calm world saves, hashes and reports as if the plugin were not there.
pub struct WindPlugin;

impl Plugin for WindPlugin {
    fn build(&self, app: &mut App) {
        app.save_resource_if_used::<Wind>("wind", Keep::Simulated)
            .configure_sets(FixedUpdate, WindSystems::Loads.in_set(LoadStage::Air))
            .add_systems(FixedUpdate, drag::push.run_if(|wind: Res<Wind>| wind.blows()).in_set(WindSystems::Loads))
            .report_if_used("wind", report)
            .report_limits_if(LIMITS, |world| world.resource::<Wind>().blows())
            .inspector(drag::inspect);
    }
}

/// The saved state, the scenario's setting and the edit that changes it. The default is a calm.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wind {
    pub speed_m_s: f32,
    /// The way it blows toward, counterclockwise from east.
    #[serde(default)]
    pub heading_deg: f32,
    /// The standard deviation of its speed over the mean. Open country has about 0.2.
    #[serde(default)]
    pub gusts: f32,
}

impl Wind {
    /// Gives a new world its scenario's wind.
    pub fn install(self, world: &mut World) -> Result<(), Invalid> {
        self.apply(world).map(drop)
    }

    /// The setting for a scenario that begins with the world as it stands.
    pub fn capture(world: &World) -> Self {
        *world.resource()
    }

    /// A level wind that blows the way that `direction` points, as seen from above.
    pub fn toward(direction: Vec3, speed_m_s: f32) -> Self {
        Self { speed_m_s, heading_deg: (-direction.z).arctangent_over(direction.x).to_degrees(), gusts: 0.0 }
    }

    pub fn blows(self) -> bool {
        self.speed_m_s > 0.0
    }

    /// The mean.
    pub fn velocity_m_s(self) -> Vec3 {
        Quat::from_rotation_y(self.heading_deg.to_radians()) * Vec3::X * self.speed_m_s
    }
}

// It has no `permit_in_design`, so a challenge refuses it.
impl WorldEdit for Wind {
    type Inverse = Self;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        within("speed_m_s", self.speed_m_s, 0.0..=FASTEST_M_S.into())?;
        within("gusts", self.gusts, 0.0..=0.5)?;
        within("heading_deg", self.heading_deg, -360.0..=360.0)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        self.check(world)?;
        Ok(Some(std::mem::replace(&mut world.resource_mut(), *self)))
    }
}

fn report(world: &World) -> Option<Value> {
    let wind = world.resource::<Wind>();
    wind.blows().then(|| json!(wind))
}
