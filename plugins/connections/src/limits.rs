//! What the model of structures assumes and leaves out.

use bevy::prelude::*;
use loadpath_diagnostics::{ModelLimits, Reporting, Topic};

pub(crate) fn plugin(app: &mut App) {
    app.report_limits(ModelLimits {
        topic: Topic::Structures,
        assumptions: &["Members are elastic until they crack, or yield with no hardening. Their strains are small."],
        limits: &[
            "Structures are frames and rigid bodies, not a continuum solution.",
            "Loose structures and machines are rigid, and neither resonate nor yield.",
            "Vibration above about 10 Hz is too slow, and impact forces depend on the time step.",
        ],
        untested: &["structures", "fatigue", "fracture"],
    })
    .report_limits(ModelLimits { limits: &["There are no design-code factors."], ..ModelLimits::about(Topic::Design) });
}
