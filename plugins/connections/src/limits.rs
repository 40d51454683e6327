//! What the model of structures assumes and leaves out.

use bevy::prelude::*;
use loadpath_diagnostics::{ModelLimits, Reporting, Topic};

pub(crate) fn plugin(app: &mut App) {
    app.report_limits(ModelLimits {
        topic: Topic::Structures,
        assumptions: &["Members are linear elastic with small deflections until they break."],
        limits: &[
            "Structures are rigid bodies and frames, not a continuum solution.",
            "Welded groups do not resonate, and impact forces depend on the time step.",
        ],
        untested: &["structures", "fatigue", "fracture"],
    })
    .report_limits(ModelLimits { limits: &["There are no design-code factors."], ..ModelLimits::about(Topic::Design) });
}
