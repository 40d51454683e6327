//! What all tools share. In each frame the one in hand is aimed, and says which edit it would make;
//! that edit is previewed and, on a click, made.

mod aim;
mod bar;
mod flat;
mod gesture;
mod preview;
mod rack;
mod readout;
mod snapping;
mod tool;

use bevy::prelude::*;

use crate::base::Frame;
pub use aim::{Aim, DrawLevel};
pub use bar::OptionsCard;
pub use flat::FlatDrawing;
pub use gesture::{DAB_S, Gesture, Toolbox};
pub use preview::Outline;
pub use rack::{Rack, RegisterTool, ToolBuilder, in_hand};
pub use snapping::{SNAP_M, Snapping, snap};
pub(crate) use tool::Purpose;
pub use tool::{Air, Preview, Target, Tool, ToolGroup, Usage};

/// The parts of [`Frame::Tools`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ToolSystems {
    /// The [`Gesture`] is read.
    Aim,
    /// The tool in hand says which edit it would make.
    Plan,
    /// What is drawn in the side view gets its other side.
    Complete,
    Preview,
    /// A tool that does more than make an edit does it.
    Use,
    /// The planned edit is asked for.
    Commit,
}

pub fn plugin(app: &mut App) {
    use ToolSystems::*;
    app.init_resource::<rack::Rack>()
        .init_resource::<DrawLevel>()
        .configure_sets(Update, (Aim, Plan, Complete, Preview, Use, Commit).chain().in_set(Frame::Tools))
        .add_plugins((gesture::plugin, preview::plugin, bar::plugin, flat::plugin, readout::plugin));
}
