//! The record of how far a world's numbers can be trusted, and the save folders that hold it.
//!
//! A plugin adds its own figures with [`Reporting`], so nothing here knows what is simulated.

mod basis;
mod credibility;
mod journal;
mod level_dat;
mod record;
pub mod save;

use bevy::prelude::*;
use loadpath_core::{Tick, clock::FrameLoss, phases::DiagnosticsStage};
use serde_json::json;

pub use credibility::{ModelLimits, Topic};
pub use journal::{Journal, data_folder};
pub use record::{Record, Reporting, Soundness, report, snapshot};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DiagnosticsSystems {
    /// Writes the [`Journal`], if there is one.
    Log,
}

pub struct DiagnosticsPlugin;

impl Plugin for DiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        app.configure_sets(FixedUpdate, DiagnosticsSystems::Log.in_set(DiagnosticsStage::Log))
            .add_systems(FixedUpdate, journal::log.run_if(journal::is_due).in_set(DiagnosticsSystems::Log))
            .add_plugins(credibility::plugin)
            .report("warnings", |world| json!(record::time_losses(world)))
            .report("timing", frame_timing)
            .add_plugins(basis::plugin)
            .report_time_loss(|world| {
                let loss = world.resource::<FrameLoss>();
                (loss.clamped_frames > 0).then(|| {
                    format!(
                        "{:.3} s were discarded from {} frame(s) that took too long",
                        loss.discarded_s, loss.clamped_frames
                    )
                })
            });
    }
}

fn frame_timing(world: &World) -> serde_json::Value {
    let loss = world.resource::<FrameLoss>();
    let reasons = record::time_losses(world);
    json!({
        "time_accurate": reasons.is_empty(),
        "reasons": reasons,
        "discarded_s": loss.discarded_s,
        "clamped_frames": loss.clamped_frames,
        "ticks": world.resource::<Tick>().0,
    })
}
