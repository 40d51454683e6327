//! What another crate needs to add a tool to the game.
//!
//! A tool is a constant that describes it, and a plugin that gives it its systems. The game then lists it in
//! the tool bar and among the keys, aims it, and makes its edit on a click, with undo and the edit log.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_game::toolkit::{Gesture, Preview, RegisterTool, Tool, ToolGroup, icon};
//! use loadpath_sim::Edit;
//!
//! const ZAP: Tool = Tool::new("Zap", "Click something to remove it.")
//!     .in_group(ToolGroup::new(20, "Zap", icon::LIGHTNING, KeyCode::KeyL), 0)
//!     .previewing(Preview::Solid);
//!
//! fn plan(gesture: Res<Gesture>) -> Option<Edit> {
//!     Some(Edit::Remove(vec![gesture.aim?.solid?]))
//! }
//!
//! // This goes to `play_with`.
//! fn plugin(app: &mut App) {
//!     app.add_tool(ZAP).edit(plan);
//! }
//! ```
//!
//! `plugins/wind/tool` is a whole one, with options and a preview.

pub use bevy_egui::egui;
pub use egui_phosphor::regular as icon;
pub use loadpath_language::tr;

pub use crate::{
    editing::MakeEdit,
    tools::kit::{
        Aim, Air, Gesture, OptionsCard, Outline, Preview, RegisterTool, Target, Tool, ToolBuilder, ToolGroup, Usage,
    },
    ui::theme::{button, local, number},
};
