//! The Fix, Pin, Roller and Isolator tools, which hold a part to the world.

use bevy::prelude::*;
use loadpath_connections::{Blueprint, IsolatorSpec, Support, SupportSpec};
use loadpath_sim::Edit;

use super::{
    RIGGING,
    building::Building,
    kit::{Gesture, OptionsCard, RegisterTool, Snapping, Target, Tool},
};
use crate::ui::theme::number;

const FIX: Tool =
    Tool::new("Fix", "Click a part to hold it fast there.").in_group(RIGGING, 0).aimed_at(Target::BeamEnds);
const PIN: Tool =
    Tool::new("Pin", "Click a part to hold it there but let it turn.").in_group(RIGGING, 1).aimed_at(Target::BeamEnds);
const ROLLER: Tool =
    Tool::new("Roller", "Click a part to hold it up but let it roll. {TurnLeft} and {TurnRight} turn the track.")
        .in_group(RIGGING, 10)
        .aimed_at(Target::BeamEnds);
const ISOLATOR: Tool = Tool::new("Isolator", "Click the foot of each column, so that the ground can move under it.")
    .in_group(RIGGING, 9)
    .aimed_at(Target::BeamEnds);

#[derive(Resource)]
struct Rubber {
    stiffness_kn_m: f32,
    damping_kn_s_m: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Rubber { stiffness_kn_m: 20.0, damping_kn_s_m: 3.0 });
    app.add_tool(ISOLATOR).edit(plan_isolator).options(isolator_options);
    app.add_tool(ROLLER).edit(|gesture: Res<Gesture>, snapping: Snapping, building: Res<Building>| {
        hold(
            &gesture,
            &snapping,
            Support::Roller { axis: Quat::from_rotation_y(building.heading_deg.to_radians()) * Vec3::X },
        )
    });
    for (tool, kind) in [(FIX, Support::Fixed), (PIN, Support::Pinned)] {
        app.add_tool(tool).edit(move |gesture: Res<Gesture>, snapping: Snapping| hold(&gesture, &snapping, kind));
    }
}

fn hold(gesture: &Gesture, snapping: &Snapping, kind: Support) -> Option<Edit> {
    let support = SupportSpec { at: snapping.on_part(gesture.aim?)?, kind };
    Some(Edit::Build(Blueprint { supports: vec![support], ..default() }))
}

fn plan_isolator(gesture: Res<Gesture>, snapping: Snapping, rubber: Res<Rubber>) -> Option<Edit> {
    let [stiffness, damping] = [rubber.stiffness_kn_m, rubber.damping_kn_s_m].map(|kilo| 1e3 * f64::from(kilo));
    let isolator = IsolatorSpec { at: snapping.on_part(gesture.aim?)?, stiffness, damping };
    Some(Edit::Build(Blueprint { isolators: vec![isolator], ..default() }))
}

fn isolator_options(mut card: OptionsCard, mut rubber: ResMut<Rubber>) {
    card.show(|ui| {
        number(ui, "Stiffness", &mut rubber.stiffness_kn_m, 0.1..=1e6, "kN/m");
        number(ui, "Damping", &mut rubber.damping_kn_s_m, 0.0..=1e5, "kN·s/m");
    });
}
