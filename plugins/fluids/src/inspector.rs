//! The water and lava over one cell.

use bevy::prelude::*;
use loadpath_core::inspection::{Sheet, Target, quantity};
use loadpath_mechanics::GRAVITY_M_S2;
use loadpath_terrain::Terrain;

use crate::{Fluids, immersion::THINNEST_M};

pub(crate) fn describe(world: &World, target: Target, sheet: &mut Sheet) {
    let Target::Cell(cell) = target else { return };
    if !world.resource::<Terrain>().has_cell(cell) {
        return;
    }
    let Fluids { water, lava, .. } = world.resource();
    let (depth_m, [east, south]) = (water.depth_m(cell), water.velocity_m_s(cell));
    sheet.row("water depth, speed", [quantity(depth_m, 3, "m"), quantity(east.hypot(south), 2, "m/s")]);
    sheet.row("lava depth", [quantity(lava.depths()[cell], 3, "m")]);
    if depth_m > THINNEST_M {
        let numbers = format!("√({GRAVITY_M_S2:.2} × {depth_m:.3})");
        sheet.formula("wave speed", "c = √(g h)", numbers, quantity(water.wave_speed_m_s(cell), 2, "m/s"));
    }
}
