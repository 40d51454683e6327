//! The water and lava over one cell.

use bevy::prelude::*;
use loadpath_core::inspection::{Sheet, Target, quantity};
use loadpath_mechanics::{GRAVITY_M_S2, Portable};
use loadpath_terrain::Terrain;

use crate::{Fluids, immersion::THINNEST_M};

pub(crate) fn describe(world: &World, target: Target, sheet: &mut Sheet) {
    let Target::Cell(cell) = target else { return };
    if !world.resource::<Terrain>().has_cell(cell) {
        return;
    }
    let Fluids { water, lava, lava_kind, cooling, .. } = world.resource();
    let (depth_m, [east, south]) = (water.depth_m(cell), water.velocity_m_s(cell));
    sheet.row("water depth, speed", [quantity(depth_m, 3, "m"), quantity(east.hypotenuse(south), 2, "m/s")]);
    sheet.row("lava depth", [quantity(lava.depths()[cell], 3, "m")]);
    if lava.depths()[cell] > 0.0 {
        let (chill_k, stiffened) = (lava.chill_k(cell), cooling.stiffened(lava_kind, lava.chill_k(cell)));
        sheet.row(
            "lava temperature, freezes at",
            [cooling.erupts_c - chill_k, cooling.freezes_c].map(|celsius| quantity(celsius, 0, "°C")),
        );
        sheet.row(
            "viscosity, yield strength",
            [quantity(stiffened.viscosity_pa_s, 0, "Pa s"), quantity(stiffened.yield_pa, 0, "Pa")],
        );
        sheet.row("heat loss", [quantity(cooling.loss_w_m2(chill_k) / 1e3, 0, "kW/m²")]);
    }
    if depth_m > THINNEST_M {
        let numbers = format!("√({GRAVITY_M_S2:.2} × {depth_m:.3})");
        sheet.formula("wave speed", "c = √(g h)", numbers, quantity(water.wave_speed_m_s(cell), 2, "m/s"));
    }
}
