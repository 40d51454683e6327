//! The record of how far a world's numbers can be trusted, and the save folders that hold it.
//!
//! A plugin adds its own figures with [`Reporting`], so nothing here knows what is simulated.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_core::CorePlugin;
//! use loadpath_diagnostics::{DiagnosticsPlugin, Reporting, snapshot};
//!
//! let mut app = App::new();
//! app.add_plugins((CorePlugin, DiagnosticsPlugin)).report("tides", |_| serde_json::json!({ "range_m": 2.0 }));
//! println!("{}", snapshot(app.world())["tides"]["range_m"]);
//! ```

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

/// Gathers the record from what each plugin registers, and logs it.
pub struct DiagnosticsPlugin;

impl Plugin for DiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<journal::Headlines>()
            .configure_sets(FixedUpdate, DiagnosticsSystems::Log.in_set(DiagnosticsStage::Log))
            .add_systems(
                FixedUpdate,
                journal::read.pipe(journal::write).run_if(journal::is_due).in_set(DiagnosticsSystems::Log),
            )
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
