//! The brushes that pour water and lava.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_fluids::{Fluid, Pour};
use loadpath_sim::Edit;

use super::{
    brush::{self, Dab, LAVA_COLOR, WATER_COLOR, brush},
    kit::{Purpose, RegisterTool, Tool, ToolGroup},
};

/// How deep a second's pouring would fill a square as wide as the brush's radius, in cells. These are game rules.
const WATER_CELLS_PER_S: f64 = 4.0;
const LAVA_CELLS_PER_S: f64 = 2.0;

const WATER: Tool = brush("Water", "Hold to pour water.")
    .in_group(ToolGroup::new(4, "Water", icon::DROP, KeyCode::Digit5).serving(Purpose::Pour, &[]), 0)
    .meeting_water()
    .colored(WATER_COLOR);
const LAVA: Tool = brush("Lava", "Hold to pour lava. It turns to rock in water.")
    .in_group(ToolGroup::new(5, "Lava", icon::FIRE, KeyCode::Digit6).serving(Purpose::Pour, &[]), 0)
    .meeting_water()
    .colored(LAVA_COLOR);

pub fn plugin(app: &mut App) {
    for (tool, fluid, cells_per_s) in [(WATER, Fluid::Water, WATER_CELLS_PER_S), (LAVA, Fluid::Lava, LAVA_CELLS_PER_S)]
    {
        let plan = move |dab: Dab| pour(&dab, fluid, cells_per_s);
        app.add_tool(tool).edit(plan).preview(brush::preview).options(brush::options);
    }
}

fn pour(dab: &Dab, fluid: Fluid, cells_per_s: f64) -> Option<Edit> {
    let radius = dab.radius_m();
    let volume = cells_per_s * dab.dose_s() * f64::from(radius).powi(2) * dab.cell_m();
    Some(Edit::Pour(Pour { fluid, at: dab.at()?, radius, volume }))
}
