//! Structures that bend.
//!
//! A structure that the world holds is a frame. Rapier sees it as one body that stands still, and this module moves
//! its parts, with the cables that are tied to it and the bodies that lie on it. A frame that has come to rest is
//! quiet, and is not solved until something about it changes.

mod assessing;
pub(crate) mod conversion;
mod coupling;
mod disturbances;
mod first_order;
mod kinds;
mod mesh;
pub(crate) mod modes;
pub(crate) mod posting;
pub(crate) mod results;
mod riders;
mod scene;
mod settling;
mod solving;
mod state;
pub(crate) mod stepping;
mod touching;
pub(crate) mod yielding;

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState};
use loadpath_diagnostics::Reporting;

pub(crate) use kinds::{Holds, IN_LINE_M};
pub use state::Flex;
pub(crate) use state::{Give, Sway};
pub(crate) use touching::overlap;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<stepping::Meshes>()
        .init_resource::<posting::OwnLoads>()
        .save_component::<Flex>("flexes")
        .save_component::<Sway>("sways")
        .save_resource_if_used::<state::Hanging>("hanging", Keep::Simulated)
        .save_resource::<conversion::Sorted>("frames_sorted", Keep::Simulated)
        .save_resource_if_used::<stepping::Counts>("frame_counts", Keep::Counted)
        .after_restore(stepping::forget_meshes)
        .report("connections", stepping::report)
        .report_time_loss(stepping::time_loss);
}
