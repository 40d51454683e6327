//! The one simulation that the window, the command line and the tests all run.
//!
//! A world is its [`Origin`] plus its log of [`Edit`]s: the same two give the same bits.
//!
//! ```no_run
//! use loadpath_sim::{Scenario, Simulation};
//!
//! let mut island = Simulation::new(Scenario::built_in("island")?.into())?;
//! island.run(10.0);
//! println!("{}", island.snapshot()["water"]["volume_m3"]);
//! # Ok::<(), loadpath_core::input::Invalid>(())
//! ```

mod audit;
pub mod bench;
mod edits;
mod faults;
pub mod goals;
mod history;
pub mod instruments;
mod limits;
mod origin;
mod scenario;
mod shaping;
mod simulation;
pub mod studies;
pub mod timeline;
mod trail;
mod upsets;

use bevy::{app::PluginGroupBuilder, prelude::*};
use loadpath_core::{
    Keep, SavedState,
    phases::{DiagnosticsStage, EditStage, LoadStage},
};
use loadpath_diagnostics::Reporting;

pub use audit::{Verdict, audit};
pub use edits::{Edit, Timed, edit_count};
pub use faults::Spoil;
pub use history::History;
pub use loadpath_bodies::{Hand, Player};
pub use origin::Origin;
pub use scenario::{Scenario, Viewpoint};
pub use simulation::Simulation;
pub use upsets::{Eruption, Quake, Upsets};

/// Needs Bevy's `TimePlugin` and nothing else.
pub struct SimulationPlugins;

impl PluginGroup for SimulationPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(loadpath_core::CorePlugin)
            .add(loadpath_diagnostics::DiagnosticsPlugin)
            .add(plugin)
            .add(loadpath_uq::UqPlugin)
            .add(loadpath_bodies::BodiesPlugin)
            .add(loadpath_terrain::TerrainPlugin)
            .add(loadpath_fluids::FluidsPlugin)
            .add(loadpath_connections::ConnectionsPlugin)
            .add(loadpath_tube_sort::TubeSortPlugin)
            .add(instruments::plugin)
            .add(goals::plugin)
    }
}

fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .init_resource::<timeline::Checkpoints>()
        .save_resource::<Origin>("origin", Keep::Always)
        .save_resource::<edits::EditLog>("edit_log", Keep::Always)
        .save_resource::<edits::Refusals>("refused_edits", Keep::Simulated)
        .save_resource::<Upsets>("upsets", Keep::Simulated)
        .save_resource::<trail::Trail>("trail", Keep::Extra)
        .add_systems(
            FixedUpdate,
            (
                edits::apply_due.in_set(EditStage::Due),
                upsets::erupt.in_set(EditStage::Ongoing),
                upsets::shake.in_set(LoadStage::Inertia),
                (trail::mark.run_if(trail::is_due), timeline::keep_checkpoint)
                    .chain()
                    .in_set(DiagnosticsStage::Checkpoint),
            ),
        )
        .add_plugins(limits::plugin)
        .report("world", origin::report)
        .report("warnings", origin::warnings);
}
