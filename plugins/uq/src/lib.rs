//! Uncertainty studies: Latin-hypercube sampling, statistics and sensitivities, for any [`Evaluate`].
//!
//! A [`Study`] names uncertain inputs and a model. Running it draws a [`Design`], evaluates the model once for each
//! sample, and gives [`Results`] that are the same on any number of threads. Formulas and the built-in calculations
//! need no world; [`UqPlugin`] is only for worlds that are studied.
//!
//! ```no_run
//! use loadpath_core::input::parse_ron;
//! use loadpath_uq::{Control, Study};
//!
//! let study: Study = parse_ron(
//!     r#"(name: "Square", samples: 1000, model: Formula("x^2"),
//!         inputs: [(name: "x", distribution: Uniform(min: 0, max: 1))])"#,
//! )?;
//! let results = study.run(&*study.calculation()?, &Control::default())?;
//! println!("{:?}", results.summary.mean);
//! # Ok::<(), loadpath_core::input::Invalid>(())
//! ```

mod calculations;
mod chart;
mod design;
mod distribution;
pub mod figures;
mod formula;
mod record;
mod results;
mod run_log;
mod runner;
mod statistics;
mod study;

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState, phases::StudyStage};
use loadpath_diagnostics::Reporting;

pub use design::Design;
pub use distribution::Distribution;
pub use formula::Formula;
pub use record::{Headline, Probe, Studies};
pub use results::{ASSUMPTIONS, Results, Sensitivity, Summary};
pub use run_log::RunLog;
pub use runner::{Control, Evaluate, Run, Status};
pub use study::{Correlation, Failure, Input, Model, Output, Start, Study};

/// The systems of [`UqPlugin`], in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UqSystems {
    /// Reads the [`Probe`], in a world that is a study's sample.
    Probe,
}

/// Keeps the [`Studies`] that were run in a world, reports them, and reads the [`Probe`] of a world that is a sample.
pub struct UqPlugin;

impl Plugin for UqPlugin {
    fn build(&self, app: &mut App) {
        app.save_resource::<Studies>("studies", Keep::Always)
            .configure_sets(FixedUpdate, UqSystems::Probe.in_set(StudyStage::Probe))
            .add_systems(
                FixedUpdate,
                record::read_probe.pipe(record::widen_range).run_if(resource_exists::<Probe>).in_set(UqSystems::Probe),
            )
            .report("studies", record::report);
    }
}
