//! Instruments that read the simulation and keep its history on one clock. They never act on it.
//!
//! An [`InstrumentEdit`] places one, [`Instruments`] holds the readings, and a [`Condition`] asks about them.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_core::{WorldEdit, input::Invalid};
//! use loadpath_instruments::{Instrument, InstrumentEdit, Instruments, Kind};
//!
//! fn depth_at_origin_m(world: &mut World) -> Result<f64, Invalid> {
//!     let gauge = Instrument { name: "gauge".into(), kind: Kind::DepthGauge { at: Vec2::ZERO } };
//!     InstrumentEdit::Place(gauge).apply(world)?;
//!     world.resource::<Instruments>().reading("gauge.depth_m")
//! }
//! ```

mod condition;
mod edit;
mod history;
mod kinds;
mod mount;
mod reading;
mod sampling;

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState, phases::ScoringStage};
use loadpath_diagnostics::Reporting;

pub use condition::{Condition, Readings};
pub use edit::InstrumentEdit;
pub use history::{Instruments, Placed, Trace};
pub use kinds::{Channel, End, Instrument, Kind};
pub use reading::{Sensors, Station, profile};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InstrumentSystems {
    /// Takes this tick's readings.
    Sample,
}

/// Reads every placed instrument, and keeps what it read.
pub struct InstrumentsPlugin;

impl Plugin for InstrumentsPlugin {
    fn build(&self, app: &mut App) {
        let any_placed = |instruments: Res<Instruments>| !instruments.placed().is_empty();
        app.save_resource::<Instruments>("instruments", Keep::Simulated)
            .configure_sets(FixedUpdate, InstrumentSystems::Sample.in_set(ScoringStage::Measure).run_if(any_placed))
            .add_systems(FixedUpdate, sampling::read_figures.pipe(sampling::sample).in_set(InstrumentSystems::Sample))
            .add_observer(mount::follow_halves)
            .add_observer(mount::follow_shortening)
            .report("instruments", history::report);
    }
}
