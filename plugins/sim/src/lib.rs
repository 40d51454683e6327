//! The one simulation that the window, the command line and the tests all run. It holds no feature of its
//! own: it lists the plugins, their edits and their settings, and it checkpoints, replays and audits.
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
mod authoring;
mod design;
mod edit_log;
mod edits;
pub mod goals;
mod history;
mod level_draft;
mod limits;
mod modes;
mod origin;
pub mod parameters;
mod perturbation;
mod scenario;
mod signature;
mod simulation;
pub mod timeline;
mod trail;
mod upgrade;

use bevy::{app::PluginGroupBuilder, prelude::*};
use loadpath_core::{
    Keep, SavedState,
    edit::Refusals,
    phases::{DiagnosticsStage, EditStage},
};
use loadpath_diagnostics::Reporting;

pub use audit::{Finding, Verdict, audit, audit_class};
pub use edit_log::{EditLog, edit_count};
pub use edits::{Edit, Timed};
pub use history::History;
pub use loadpath_bodies::{Hand, Player};
pub use loadpath_connections::Modes;
pub use loadpath_hazards::{Eruption, GroundMotion, Hazards, NanTarget, Quake, Sweep};
pub use loadpath_instruments as instruments;
pub use loadpath_wind::Wind;
pub use modes::modes_of;
pub use origin::Origin;
pub use perturbation::{Perturbation, first_materials};
pub use scenario::{Scenario, Viewpoint};
pub use signature::{LONGEST_PUPIL_NAME, Signature, Sitting};
pub use simulation::Simulation;

/// Another name for [`Hazards`].
pub type Upsets = Hazards;
/// Another name for [`NanTarget`].
pub type Spoil = NanTarget;

/// Every plugin of the simulation. It needs Bevy's `TimePlugin` and nothing else.
///
/// Stages order the systems. The order here is that of the record's sections and the inspector's rows.
pub struct SimulationPlugins;

impl PluginGroup for SimulationPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(loadpath_core::CorePlugin)
            .add(loadpath_diagnostics::DiagnosticsPlugin)
            .add(TimelinePlugin)
            .add(loadpath_uq::UqPlugin)
            .add(loadpath_bodies::BodiesPlugin)
            .add(loadpath_terrain::TerrainPlugin)
            .add(loadpath_fluids::FluidsPlugin)
            .add(loadpath_connections::ConnectionsPlugin)
            .add(loadpath_tube_sort::TubeSortPlugin)
            .add(loadpath_hazards::HazardsPlugin)
            .add(loadpath_wind::WindPlugin)
            .add(loadpath_village::VillagePlugin)
            .add(loadpath_instruments::InstrumentsPlugin)
            .add(loadpath_goals::GoalsPlugin::<Edit>::default())
    }
}

/// Keeps a world's origin, its edits and its checkpoints, and applies each edit when its tick comes.
struct TimelinePlugin;

impl Plugin for TimelinePlugin {
    fn build(&self, app: &mut App) {
        let checkpoint = (
            trail::take_mark.pipe(trail::keep_mark).run_if(trail::is_due),
            timeline::keep_checkpoint.run_if(timeline::is_checkpoint_due),
            timeline::prepare_room,
        );
        app.init_resource::<History>()
            .init_resource::<timeline::Checkpoints>()
            .save_resource::<Origin>("origin", Keep::Always)
            .save_resource::<EditLog>("edit_log", Keep::Always)
            .save_resource::<Refusals>("refused_edits", Keep::Simulated)
            .save_resource::<trail::Trail>("trail", Keep::Extra)
            .after_restore(|world| {
                Origin::share(world);
                Ok(())
            })
            .add_systems(
                FixedUpdate,
                (edit_log::apply_due.in_set(EditStage::Due), checkpoint.chain().in_set(DiagnosticsStage::Checkpoint)),
            )
            .add_plugins((limits::plugin, perturbation::plugin, signature::plugin, upgrade::plugin))
            .report("world", origin::report)
            .report("warnings", origin::warnings);
    }
}
