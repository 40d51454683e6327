//! The tools. [`kit`] aims, previews and uses whichever is in hand, and each other file is a plugin
//! that registers one tool, or a few that share their settings.

mod beam;
mod block;
mod brush;
mod building;
mod clipboard;
mod cutaway;
mod erase;
mod force;
mod grab;
mod groundworks;
mod hinge;
pub mod kit;
mod land;
mod look;
mod materials;
mod pouring;
mod restyling;
mod sections;
mod select;
mod shaker;
mod sources;
mod spans;
mod springs;
mod supports;
mod throw;
mod village;
mod wall;
mod waterworks;
mod weights;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

pub use beam::{BEAM, PLATE};
pub use kit::{Aim, Gesture, Preview, Rack, RegisterTool, Tool, ToolGroup, Toolbox};
pub use land::RAISE;
pub use look::LOOK;
pub use throw::{Ball, THROW};
pub use village::{HOUSES, PLOTS};
pub use wall::WALL;

// The buttons of the tool bar that several plugins share.
use kit::Purpose;

const THROWING: ToolGroup = ToolGroup::new(0, "Throw", icon::METEOR, KeyCode::Digit1).listed_as("Throw, grab");
const BUILDING: ToolGroup = ToolGroup::new(8, "Build", icon::WALL, KeyCode::Digit9)
    .serving(Purpose::Construct, &["materials"])
    .listed_as("Building tools");
const RIGGING: ToolGroup = ToolGroup::new(9, "Rig", icon::GEAR_SIX, KeyCode::Digit0)
    .serving(Purpose::Construct, &["damper", "isolator"])
    .listed_as("Rigging tools");
pub const SELECTING: ToolGroup = ToolGroup::new(10, "Select", icon::CURSOR, KeyCode::KeyV)
    .serving(Purpose::Examine, &[])
    .listed_as("Select, erase, inspect");

pub fn plugin(app: &mut App) {
    app.insert_resource(Toolbox::holding(THROW))
        .add_plugins((kit::plugin, brush::plugin, building::plugin))
        .add_plugins((throw::plugin, grab::plugin, land::plugin, groundworks::plugin, pouring::plugin, sources::plugin))
        .add_plugins((block::plugin, beam::plugin, wall::plugin, weights::plugin, waterworks::plugin))
        .add_plugins((spans::plugin, village::plugin, restyling::plugin))
        .add_plugins((supports::plugin, hinge::plugin, shaker::plugin, force::plugin, springs::plugin))
        .add_plugins((select::plugin, clipboard::plugin, erase::plugin, look::plugin, cutaway::plugin));
}
