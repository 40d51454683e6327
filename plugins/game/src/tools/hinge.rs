//! The Hinge and Motor tools.

use bevy::prelude::*;
use loadpath_bodies::Motor;
use loadpath_connections::{Blueprint, HingeSpec};
use loadpath_sim::Edit;

use super::{
    RIGGING,
    kit::{Gesture, OptionsCard, RegisterTool, Snapping, Target, Tool},
};
use crate::ui::theme::number;

const HINGE: Tool = Tool::new("Hinge", "Click beside a joint to free it, or mid-part to hinge it to the world.")
    .in_group(RIGGING, 2)
    .aimed_at(Target::BeamEnds);
const MOTOR: Tool = Tool::new("Motor", "A hinge that turns by itself, about the face you click.")
    .in_group(RIGGING, 3)
    .aimed_at(Target::BeamEnds);

#[derive(Resource)]
struct Drive {
    speed_rad_s: f32,
    torque_kn_m: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Drive { speed_rad_s: 1.5, torque_kn_m: 50.0 });
    app.add_tool(HINGE).edit(plan_hinge);
    app.add_tool(MOTOR).edit(plan_motor).options(motor_options);
}

fn hinge(gesture: &Gesture, snapping: &Snapping, motor: Option<Motor>) -> Option<Edit> {
    let aim = gesture.aim?;
    let hinge = HingeSpec { at: snapping.on_part(aim)?, axis: aim.normal, motor };
    Some(Edit::Build(Blueprint { hinges: vec![hinge], ..default() }))
}

fn plan_hinge(gesture: Res<Gesture>, snapping: Snapping) -> Option<Edit> {
    hinge(&gesture, &snapping, None)
}

fn plan_motor(gesture: Res<Gesture>, snapping: Snapping, drive: Res<Drive>) -> Option<Edit> {
    hinge(&gesture, &snapping, Some(Motor { speed: drive.speed_rad_s, torque: 1e3 * drive.torque_kn_m }))
}

fn motor_options(mut card: OptionsCard, mut drive: ResMut<Drive>) {
    card.show(|ui| {
        number(ui, "Speed", &mut drive.speed_rad_s, -30.0..=30.0, "rad/s");
        number(ui, "Torque", &mut drive.torque_kn_m, 0.01..=1e5, "kN·m");
    });
}
