//! The tube-sort bench: a pile of tubes that comes to rest by friction alone, the audit that shows
//! it has, and an arm that sorts it by color.
//!
//! A [`Bench`] holds the settings, and builds an [`Episode`] in a world. [`BenchEdit`]s work it.

mod arm;
mod audit;
mod bench;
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
mod settling;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState,
    phases::{ControlStage, ScoringStage},
};
use loadpath_diagnostics::Reporting;

pub use audit::{Audit, Case, Findings, Pile};
pub use bench::{Bench, Driver, Mistake, Mistakes, Randomization};
pub use edit::BenchEdit;
pub use episode::Episode;
pub use incline::Incline;
pub use inspection::describe;
pub use layout::{Basket, Bin, FLOOR_M, Layout, Side};
pub use pieces::Piece;
pub use pile::Start;
pub use report::Status;
pub use settling::Motion;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TubeSortSystems {
    /// Decides at 20 Hz, and moves the arm at every tick.
    Control,
    /// Watches the tubes, and keeps the score.
    Scoring,
}

pub struct TubeSortPlugin;

impl Plugin for TubeSortPlugin {
    fn build(&self, app: &mut App) {
        app.save_resource::<episode::CurrentEpisode>("tube_sort", Keep::Simulated)
            .save_component::<Piece>("bench_pieces")
            .configure_sets(
                FixedUpdate,
                (
                    TubeSortSystems::Control.in_set(ControlStage::Drive),
                    TubeSortSystems::Scoring.in_set(ScoringStage::Tasks),
                ),
            )
            .add_systems(
                FixedUpdate,
                (episode::control.in_set(TubeSortSystems::Control), episode::score.in_set(TubeSortSystems::Scoring)),
            )
            .report("tube_sort", report::section)
            .report("warnings", report::warnings);
    }
}
