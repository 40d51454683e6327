//! The tube-sort bench: a pile of tubes that comes to rest by friction alone, the audit that shows
//! it has, and an arm that sorts it by color.
//!
//! A [`Bench`] holds the settings, and builds an [`Episode`] in a world. [`BenchEdit`]s work it.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_tube_sort::{Bench, CurrentEpisode};
//!
//! fn drop_pile(world: &mut World) -> Result {
//!     Ok(Bench { tubes: 6, ..default() }.install(world, 7)?)
//! }
//!
//! fn print_score(current: Res<CurrentEpisode>) {
//!     if let Some(status) = current.get().map(|episode| episode.status()) {
//!         println!("{} of {} tubes are sorted", status.sorted, status.active);
//!     }
//! }
//!
//! App::new().add_systems(Startup, drop_pile).add_systems(Update, print_score);
//! ```

mod arm;
mod audit;
mod bench;
mod control;
mod edit;
mod episode;
mod grasp;
mod incline;
mod inspection;
mod layout;
mod pieces;
mod pile;
mod pilot;
mod player;
mod report;
mod scene;
mod scoring;
mod settling;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState,
    inspection::Inspecting,
    phases::{ControlStage, ScoringStage},
};
use loadpath_diagnostics::Reporting;

pub use audit::{Audit, Case, Findings, Pile};
pub use bench::{Bench, Driver, Mistake, Mistakes, Randomization};
pub use edit::BenchEdit;
pub use episode::{CurrentEpisode, Episode};
pub use incline::Incline;
pub use layout::{Basket, Bin, FLOOR_M, Layout, Side};
pub use pieces::Piece;
pub use pile::Start;
pub use report::Status;
pub use scene::{BenchQuery, BenchScene};
pub use settling::Motion;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TubeSortSystems {
    /// Decides at 20 Hz, and moves the arm at every tick.
    Control,
    /// Watches the tubes, and keeps the score.
    Scoring,
}

/// Runs the bench of a world that has one. It needs the bodies and terrain plugins.
pub struct TubeSortPlugin;

impl Plugin for TubeSortPlugin {
    fn build(&self, app: &mut App) {
        app.save_resource::<CurrentEpisode>("tube_sort", Keep::Simulated)
            .save_component::<Piece>("bench_pieces")
            .configure_sets(
                FixedUpdate,
                (
                    TubeSortSystems::Control.in_set(ControlStage::Drive),
                    TubeSortSystems::Scoring.in_set(ScoringStage::Tasks),
                ),
            )
            .add_plugins((control::plugin, scoring::plugin))
            .inspector(inspection::inspect)
            .report("tube_sort", report::section)
            .report("warnings", report::warnings);
    }
}
