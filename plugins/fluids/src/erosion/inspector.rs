//! What the flow does to the bed of one cell.

use bevy::{math::DVec2, prelude::*};
use loadpath_core::inspection::{Sheet, Target, quantity};
use loadpath_mechanics::MM_H_PER_M_S;
use loadpath_mechanics::sediment::{Bed, Grain, Hold, SHALLOWEST_M};
use loadpath_terrain::Terrain;

use super::{
    Erosion,
    bed::{Ground, stone_shears_pa},
    concentrations,
};
use crate::Fluids;

/// A load in m²/s is shown in liters a second for each meter of width.
const LITERS_PER_M3: f64 = 1000.0;

pub(crate) fn describe(world: &World, target: Target, sheet: &mut Sheet) {
    let (Target::Cell(cell), terrain) = (target, world.resource::<Terrain>()) else { return };
    if !terrain.has_cell(cell) {
        return;
    }
    let (fluids, parcel) = (world.resource::<Fluids>(), world.resource::<Erosion>().sediment.parcel(cell));
    if parcel.change_m != 0.0 {
        sheet.row(
            if parcel.change_m < 0.0 { "worn away" } else { "laid down" },
            [quantity(parcel.change_m.abs(), 3, "m")],
        );
    }
    let (depth_m, ground) = (fluids.water.depth_m(cell), Ground::new(terrain, world.resource(), fluids, world));
    let speed_m_s = DVec2::from(fluids.water.velocity_m_s(cell)).length() * ground.stirring(cell);
    if let Some(&stone_m) = terrain.riprap().get(&cell) {
        let [critical_pa, shear_pa] = stone_shears_pa(Grain::new(stone_m.into()), depth_m, speed_m_s);
        sheet.row(
            "riprap, its shear, threshold",
            [quantity(stone_m, 2, "m"), quantity(shear_pa, 0, "Pa"), quantity(critical_pa, 0, "Pa")],
        );
    }
    if depth_m < SHALLOWEST_M || ground.soil_m(cell) + parcel.pending_m <= 0.0 {
        return;
    }
    if ground.stirring(cell) > 1.0 {
        sheet.row("speed of a pier's eddies", [quantity(speed_m_s, 2, "m/s")]);
    }
    let surface = ground.surface(cell);
    let mut shear = |shear_pa: f64, critical_pa: f64| {
        sheet.row("bed shear τ, threshold τc", [quantity(shear_pa, 2, "Pa"), quantity(critical_pa, 2, "Pa")]);
    };
    match (surface.hold, surface.wear(depth_m, speed_m_s)) {
        (Hold::Cohesive { critical_pa, erodibility_m3_n_s, .. }, Some([shear_pa, wear_m_s]))
            if parcel.loose_m < 0.01 =>
        {
            shear(shear_pa, critical_pa);
            let numbers = format!("{erodibility_m3_n_s:.1e} × max(0, {shear_pa:.2} − {critical_pa:.2})");
            sheet.formula("wear", "E = kd (τ − τc)", numbers, quantity(wear_m_s * MM_H_PER_M_S, 1, "mm/h"));
        }
        (Hold::Fixed, _) if parcel.loose_m == 0.0 => {}
        _ => {
            let (carrying, grain) = (surface.carrying(depth_m, speed_m_s), surface.grain);
            shear(carrying.shear_pa, grain.critical_pa);
            let numbers =
                format!("{:.2e} × max(0, {:.2} − {:.2})^1.5", grain.rolling_m2_s, carrying.shear_pa, grain.critical_pa);
            let rolling = quantity(carrying.bed_load_m2_s * LITERS_PER_M3, 4, "L/s/m");
            sheet.formula("bed load", "q = 8 (τ − τc)^1.5 / (ρ^1.5 (s − 1) g)", numbers, rolling);
            sheet.row(
                "could hold up, by van Rijn",
                [quantity(carrying.suspended_load_m2_s * LITERS_PER_M3, 4, "L/s/m")],
            );
        }
    }
    if parcel.loads_m != [0.0; 2] {
        let shares = concentrations(&parcel, depth_m, *world.resource());
        sheet.row("carries sand, mud", shares.map(|share| quantity(100.0 * share, 3, "%")));
    }
}
