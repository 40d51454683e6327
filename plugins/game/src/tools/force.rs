//! The Force tool, which presses down on a part, steadily or by turns.

use bevy::prelude::*;
use loadpath_connections::{Blueprint, LoadSpec};
use loadpath_sim::Edit;

use super::{
    RIGGING,
    kit::{Gesture, OptionsCard, RegisterTool, Snapping, Target, Tool},
};
use crate::ui::theme::number;

const FORCE: Tool =
    Tool::new("Force", "Click a part to press down on it.").in_group(RIGGING, 5).aimed_at(Target::BeamEnds);

#[derive(Resource)]
struct Pressing {
    force_kn: f32,
    /// How often the force alternates. At 0 it is steady.
    hertz: f32,
    /// How long the force takes to grow. At 0 it is all there at once.
    ramp_s: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Pressing { force_kn: 10.0, hertz: 0.0, ramp_s: 1.0 })
        .add_tool(FORCE)
        .edit(plan)
        .options(options);
}

fn plan(gesture: Res<Gesture>, snapping: Snapping, pressing: Res<Pressing>) -> Option<Edit> {
    let load = LoadSpec {
        at: snapping.on_part(gesture.aim?)?,
        force: Vec3::NEG_Y * 1e3 * pressing.force_kn,
        hertz: Some(pressing.hertz).filter(|&hertz| hertz > 0.0),
        ramp_s: Some(pressing.ramp_s).filter(|&seconds| seconds > 0.0),
    };
    Some(Edit::Build(Blueprint { loads: vec![load], ..default() }))
}

fn options(mut card: OptionsCard, mut pressing: ResMut<Pressing>) {
    card.show(|ui| {
        number(ui, "Force", &mut pressing.force_kn, -1e5..=1e5, "kN");
        number(ui, "Alternating at (0 is steady)", &mut pressing.hertz, 0.0..=15.0, "Hz");
        number(ui, "Grows over", &mut pressing.ramp_s, 0.0..=600.0, "s");
    });
}
