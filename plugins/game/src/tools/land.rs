//! The brushes that shape the land. Their rates are game rules, chosen to feel right.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::Materials;
use loadpath_sim::Edit;
use loadpath_terrain::{Brush, Sculpt};

use super::{
    brush::{self, BrushSettings, Dab, brush},
    kit::{OptionsCard, Purpose, RegisterTool, Tool, ToolGroup},
    materials,
};

/// How fast the middle of the brush moves the land, in radii a second.
const RAISING_PER_S: f64 = 0.5;
const HEAPING_PER_S: f64 = 0.4;
/// The share of the way to smooth or level ground that a second would go.
const SMOOTHING_PER_S: f64 = 12.0;
const FLATTENING_PER_S: f64 = 4.0;

pub(super) const GROUND: ToolGroup = ToolGroup::new(3, "Ground", icon::PAINT_BRUSH_BROAD, KeyCode::Digit4)
    .serving(Purpose::Shape, &["earth", "planting", "riprap", "drain"])
    .listed_as("Ground tools");

pub const RAISE: Tool = brush("Raise", "Hold to raise the land. Pile it too steep and it slides.")
    .in_group(ToolGroup::new(1, "Raise", icon::MOUNTAINS, KeyCode::Digit2).serving(Purpose::Shape, &["earth"]), 0);
const LOWER: Tool = brush("Lower", "Hold to dig.")
    .in_group(ToolGroup::new(2, "Lower", icon::SHOVEL, KeyCode::Digit3).serving(Purpose::Shape, &["earth"]), 0);
const SMOOTH: Tool = brush("Smooth", "Hold to smooth the land.").in_group(GROUND, 0);
const FLATTEN: Tool = brush("Flatten", "Hold to level the land to where you began.").in_group(GROUND, 1);
const PAINT: Tool = brush("Paint", "Hold to change what the ground is made of.").in_group(GROUND, 2);
const HEAP: Tool = brush("Heap", "Hold to pour loose soil.").in_group(GROUND, 3);

#[derive(Resource)]
struct Soils {
    painted: String,
    heaped: String,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Soils { painted: "sand".into(), heaped: "sand".into() });
    app.add_tool(RAISE).edit(raise).preview(brush::preview).options(brush::options);
    app.add_tool(LOWER).edit(lower).preview(brush::preview).options(brush::options);
    app.add_tool(SMOOTH).edit(smooth).preview(brush::preview).options(brush::options);
    app.add_tool(FLATTEN).edit(flatten).preview(brush::preview).options(brush::options);
    app.add_tool(PAINT).edit(paint).preview(brush::preview).options(paint_options);
    app.add_tool(HEAP).edit(heap).preview(brush::preview).options(heap_options);
}

fn sculpt(dab: &Dab, brush: Brush) -> Option<Edit> {
    Some(Edit::Sculpt(Sculpt { at: dab.at()?, radius: dab.radius_m(), brush }))
}

fn depth_m(dab: &Dab, radii_per_s: f64) -> f64 {
    radii_per_s * f64::from(dab.radius_m()) * dab.dose_s()
}

fn raise(dab: Dab) -> Option<Edit> {
    sculpt(&dab, Brush::Raise(depth_m(&dab, RAISING_PER_S)))
}

fn lower(dab: Dab) -> Option<Edit> {
    sculpt(&dab, Brush::Lower(depth_m(&dab, RAISING_PER_S)))
}

fn smooth(dab: Dab) -> Option<Edit> {
    sculpt(&dab, Brush::Smooth((SMOOTHING_PER_S * dab.dose_s()).min(1.0)))
}

fn flatten(dab: Dab) -> Option<Edit> {
    let level_m = dab.gesture.start.or(dab.gesture.aim)?.point.y;
    sculpt(&dab, Brush::Flatten(level_m.into(), (FLATTENING_PER_S * dab.dose_s()).min(1.0)))
}

fn paint(dab: Dab, soils: Res<Soils>) -> Option<Edit> {
    sculpt(&dab, Brush::Paint(soils.painted.clone()))
}

fn heap(dab: Dab, soils: Res<Soils>) -> Option<Edit> {
    sculpt(&dab, Brush::Heap(soils.heaped.clone(), depth_m(&dab, HEAPING_PER_S)))
}

fn paint_options(
    mut card: OptionsCard,
    mut brush: ResMut<BrushSettings>,
    mut soils: ResMut<Soils>,
    all: Res<Materials>,
) {
    card.show_beside_hint(|ui| {
        brush.show_radius(ui);
        materials::choose(ui, &mut soils.painted, &all, |material| !material.is_indestructible());
    });
}

fn heap_options(
    mut card: OptionsCard,
    mut brush: ResMut<BrushSettings>,
    mut soils: ResMut<Soils>,
    all: Res<Materials>,
) {
    card.show_beside_hint(|ui| {
        brush.show(ui);
        materials::choose(ui, &mut soils.heaped, &all, |material| material.soil.is_some());
    });
}
