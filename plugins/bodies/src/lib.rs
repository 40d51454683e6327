//! Rigid bodies on Rapier, with pivots, springs and tethers between them.
//!
//! A [`Body`] carries [`Solid`]s. These components are the saved truth; Rapier's sets mirror them,
//! and can be built again from them. Other crates push on bodies through the [`Loads`] inbox and
//! read what touched what in [`Contacts`]. The player does so with a [`Hand`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_bodies::{Load, Loads, SolidQuery, Solids};
//! use loadpath_core::phases::LoadStage;
//!
//! // Pushes every solid east, with a newton for each of its kilograms.
//! fn push_east(solids: SolidQuery, mut loads: ResMut<Loads>) {
//!     for (on, solid, _, pose) in solids.all_placed() {
//!         let force_n = Vec3::X * solid.mass_kg;
//!         loads.forces.push(Load { body: solid.body, on, at: pose.at, force_n, torque_nm: Vec3::ZERO });
//!     }
//! }
//!
//! App::new().add_systems(FixedUpdate, push_east.in_set(LoadStage::Air));
//! ```

mod approaches;
mod ballast;
mod body;
mod capsules;
mod clamps;
mod contacts;
mod corrections;
mod energy;
mod fault;
mod halving;
mod hand;
mod inspection;
mod joints;
mod loads;
mod moving;
mod overlap;
mod physics;
mod rearranging;
mod resting;
mod rolling;
mod rubble;
mod seams;
mod shape;
mod shortening;
mod slipping;
mod solids;
mod solver;
mod spec;
mod springs;
mod stand_ins;
mod step;
mod surplus;
mod tracking;
mod tumbling;
mod walking;
mod wheels;

use bevy::prelude::*;
use loadpath_core::{
    ById, Keep, SavedState,
    inspection::Inspecting,
    phases::{BodyStage, ControlStage},
    state::Section,
    to_millimeter,
};
use loadpath_diagnostics::Reporting;
use serde_json::{Value, json};

pub use body::{Bent, Body, Exposure, Finish, Flexing, Mobility, Pose, PreviousPose, Solid, check_count};
pub use contacts::{Contact, Contacts, NearMisses};
pub use corrections::Corrections;
pub use fault::NanInBody;
pub use halving::{Halved, halve};
pub use hand::{Hand, Player};
pub use joints::{Motor, Pivot, Servo};
pub use loads::{Load, Loads};
pub use moving::{halt, lift};
pub use overlap::Touch;
pub use physics::{Ground, Physics};
pub use rearranging::EditSolids;
pub use rolling::{Patch, Patches};
pub use seams::SKIRT_CELLS;
pub use shape::Shape;
pub use shortening::{Shortened, shorten};
pub use solids::{AsBuilt, SolidQuery, Solids};
pub use solver::Solver;
pub use spec::{BodySpec, CartSpec};
pub use springs::{Cable, CableSpec, FramedSprings, Spring, SpringEnd, SpringSpec};
pub use walking::Stride;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodySystems {
    /// Empties the [`Loads`] inbox.
    ClearLoads,
    /// Applies the loads, steps Rapier and the springs, and reads back poses and [`Contacts`].
    Step,
}

/// Moves rigid bodies, with their joints and springs and the player's hand. It needs the core and diagnostics plugins.
pub struct BodiesPlugin;

impl Plugin for BodiesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Physics>()
            .init_resource::<Loads>()
            .init_resource::<NearMisses>()
            .save_resource_if_used::<FramedSprings>("framed_springs", Keep::Simulated)
            .save_component::<Body>("bodies")
            .save_component::<Solid>("solids")
            .save_component::<Pivot>("pivots")
            .save_component::<Finish>("finishes")
            .save_component::<Servo>("servos")
            .save_resource::<Solver>("solver", Keep::Simulated)
            .save_resource::<Patches>("rolling_patches", Keep::Simulated)
            .save_component::<Spring>("springs")
            .save_resource::<Contacts>("contacts", Keep::Simulated)
            .save_resource::<step::Counters>("body_counters", Keep::Simulated)
            .save_section(Section {
                name: "rapier",
                keep: Keep::Extra,
                capture: physics::capture,
                restore: physics::restore,
            })
            .after_restore(physics::rebuild)
            .configure_sets(
                FixedUpdate,
                (BodySystems::ClearLoads.in_set(ControlStage::ClearLoads), BodySystems::Step.in_set(BodyStage::Step)),
            )
            .add_systems(FixedUpdate, loads::clear.in_set(BodySystems::ClearLoads))
            .inspector(inspection::inspect)
            .report("timing", step::timing)
            .report("rigid_bodies", step::census)
            .report("springs", springs::report)
            .report("bodies", named_bodies)
            .report("warnings", solver::warnings)
            .report_time_loss(step::time_loss)
            .add_plugins((step::plugin, clamps::plugin, energy::plugin, hand::plugin));
    }
}

fn named_bodies(world: &World) -> Value {
    let entry = |(_, body): (_, &Body)| {
        Some(json!({
            "name": body.name.as_ref()?,
            "position_m": body.center.to_array().map(to_millimeter),
            "velocity_m_s": body.velocity.to_array().map(to_millimeter),
        }))
    };
    world.all::<Body>().into_iter().filter_map(entry).collect()
}
