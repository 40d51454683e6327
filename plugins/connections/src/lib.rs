//! Structures that break by their real stresses.
//!
//! Parts are joined by [`Connection`]s, directly or through a [`Joint`]. Each welded group is one
//! rigid body; the forces in its connections come from an elastic frame solve, not from Rapier.

mod assembly;
mod blueprint;
mod breaks;
mod budget;
mod capture;
mod check;
mod debris;
mod edits;
mod fracture;
mod graph;
mod groups;
mod limits;
mod loading;
mod networks;
mod pieces;
mod placing;
mod removal;
mod report;
mod scenario;
mod structure;
mod succession;
mod welding;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState,
    clock::{TICKS_PER_SLOW_STEP, TICKS_PER_WEATHER_STEP, every},
    phases::{LoadStage, StructureStage, TerrainStage},
};
use loadpath_diagnostics::Reporting;
use loadpath_terrain::Terrain;

pub use blueprint::{BeamSpec, BlockSpec, Blueprint, HingeSpec, LoadSpec, SupportSpec, WallSpec};
pub use breaks::{Break, Breaks};
pub use budget::Budget;
pub use debris::{Chip, Debris};
pub use edits::{Remove, RemoveAt};
pub use graph::{Connection, Joint, Part, Support};
pub use placing::{Placed, Repeat, Scatter};
pub use removal::{remove, taken_with};
pub use report::unsolved_warning;
pub use scenario::StructureSection;
pub use structure::{Structure, StructureQuery};
pub use succession::{ElementKind, Vacancies, locate};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConnectionSystems {
    /// Posts the point loads on joints.
    Loads,
    /// Solves, checks and breaks.
    Step,
    /// Drops the connections of parts that have fallen off the map.
    Tidy,
}

pub struct ConnectionsPlugin;

impl Plugin for ConnectionsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<networks::Networks>()
            .save_component::<Part>("parts")
            .save_component::<Joint>("joints")
            .save_component::<Connection>("connections")
            .save_resource::<Breaks>("breaks", Keep::Simulated)
            .save_resource::<Debris>("debris", Keep::Simulated)
            .save_resource::<budget::Spending>("collapse_budget", Keep::Simulated)
            .after_restore(networks::forget_all)
            .configure_sets(
                FixedUpdate,
                (
                    ConnectionSystems::Loads.in_set(LoadStage::Applied),
                    ConnectionSystems::Step.in_set(StructureStage::Step),
                    ConnectionSystems::Tidy.in_set(TerrainStage::React).run_if(every(TICKS_PER_SLOW_STEP)),
                ),
            )
            .add_systems(
                FixedUpdate,
                (
                    loading::post_point_loads.in_set(ConnectionSystems::Loads),
                    (fracture::step, check::post_footings.run_if(every(TICKS_PER_WEATHER_STEP)), debris::fly)
                        .chain()
                        .in_set(ConnectionSystems::Step),
                    groups::tidy
                        .run_if(|terrain: Res<Terrain>| terrain.has_just_lost_bodies())
                        .in_set(ConnectionSystems::Tidy),
                ),
            )
            .add_plugins(limits::plugin)
            .report("connections", report::connections)
            .report("connections", budget::solves)
            .report("debris", debris::report)
            .report("debris", budget::fragments)
            .report("rigid_bodies", report::loose_bodies)
            .report("warnings", budget::warnings)
            .report("timing", report::timing)
            .report("supports", report::supports)
            .report("breaks", report::breaks);
    }
}
