//! The tools that place springs, drains and lava vents.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_fluids::{Source, SourceKind};
use loadpath_sim::Edit;

use super::{
    brush::{BrushSettings, Dab, LAVA_COLOR, WATER_COLOR, brush},
    kit::{OptionsCard, Outline, Purpose, RegisterTool, Tool, ToolGroup, Usage},
};
use crate::ui::theme::number;

/// A source is this much of the brush's width.
const SHARE_OF_BRUSH: f32 = 0.6;

pub(super) const SOURCES: ToolGroup = ToolGroup::new(6, "Source", icon::WAVES, KeyCode::Digit7)
    .serving(Purpose::Pour, &["gate", "spillway", "culvert", "pump", "wheel", "live"])
    .listed_as("Sources, waterworks");

const fn source(name: &'static str, hint: &'static str, place: u8, color: Color) -> Tool {
    brush(name, hint).used_by(Usage::Click).in_group(SOURCES, place).colored(color)
}

const TOOLS: [(Tool, SourceKind); 3] = [
    (
        source("Spring", "Click to place a spring of water.", 0, WATER_COLOR).shown_as("Water spring"),
        SourceKind::Spring,
    ),
    (source("Drain", "Click to place a drain.", 1, WATER_COLOR), SourceKind::Drain),
    (source("Vent", "Click to open a lava vent.", 2, LAVA_COLOR), SourceKind::Vent),
];

#[derive(Resource)]
struct Flow {
    m3_s: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Flow { m3_s: 8.0 });
    for (tool, kind) in TOOLS {
        let plan = move |dab: Dab, flow: Res<Flow>| place(&dab, kind, &flow);
        app.add_tool(tool).edit(plan).preview(preview).options(options);
    }
}

fn place(dab: &Dab, kind: SourceKind, flow: &Flow) -> Option<Edit> {
    let radius = SHARE_OF_BRUSH * dab.radius_m();
    Some(Edit::AddSource(Source { kind, at: dab.at()?, radius, rate: flow.m3_s.into() }))
}

fn preview(dab: Dab, mut outline: Outline) {
    dab.draw(&mut outline, SHARE_OF_BRUSH);
}

fn options(mut card: OptionsCard, mut brush: ResMut<BrushSettings>, mut flow: ResMut<Flow>) {
    card.show_beside_hint(|ui| {
        brush.show_radius(ui);
        number(ui, "Flow", &mut flow.m3_s, 0.01..=5000.0, "m³/s");
    });
}
