//! The Fix and Pin tools, which hold a part to the world.

use bevy::prelude::*;
use loadpath_connections::{Blueprint, Support, SupportSpec};
use loadpath_sim::Edit;

use super::{
    RIGGING,
    kit::{Gesture, RegisterTool, Snapping, Target, Tool},
};

const FIX: Tool =
    Tool::new("Fix", "Click a part to hold it fast there.").in_group(RIGGING, 0).aimed_at(Target::BeamEnds);
const PIN: Tool =
    Tool::new("Pin", "Click a part to hold it there but let it turn.").in_group(RIGGING, 1).aimed_at(Target::BeamEnds);

pub fn plugin(app: &mut App) {
    for (tool, kind) in [(FIX, Support::Fixed), (PIN, Support::Pinned)] {
        app.add_tool(tool).edit(move |gesture: Res<Gesture>, snapping: Snapping| hold(&gesture, &snapping, kind));
    }
}

fn hold(gesture: &Gesture, snapping: &Snapping, kind: Support) -> Option<Edit> {
    let support = SupportSpec { at: snapping.on_part(gesture.aim?)?, kind };
    Some(Edit::Build(Blueprint { supports: vec![support], ..default() }))
}
