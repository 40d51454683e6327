//! The numbers behind one cell of ground.

use bevy::prelude::*;
use loadpath_core::{
    Materials,
    inspection::{Sheet, Target, quantity, words},
};
use loadpath_mechanics::{
    Portable,
    circle::Thoroughness,
    slope::{Slope, SlopeStresses},
};

use crate::{Groundwater, Line, Screen, Terrain};

pub(crate) fn describe(world: &World, target: Target, sheet: &mut Sheet) {
    let (Target::Cell(cell), terrain) = (target, world.resource::<Terrain>()) else { return };
    if !terrain.has_cell(cell) {
        return;
    }
    let (check, material) = (Screen::of(world).check(cell), &world.resource::<Materials>()[terrain.surface(cell)]);
    sheet.title = format!("Cell {}, {}: {}", cell.0, cell.1, material.name);
    match check.governing() {
        Some((factor, mode)) => sheet.row("factor of safety", [quantity(factor, 2, ""), words(format!("in {mode}"))]),
        None => sheet.row("factor of safety", [words("unloaded")]),
    }
    let (height_m, soil_m) = (terrain.heights()[cell], terrain.soil_depth_m(cell));
    sheet.row("elevation, soil depth", [quantity(height_m, 3, "m"), quantity(soil_m, 2, "m")]);
    sheet.row("moisture, burn", [terrain.moisture()[cell], terrain.burn()[cell]].map(|points| quantity(points, 0, "")));
    if let Some((slope, stresses)) = check.slope.zip(check.stresses) {
        describe_sliding(&slope, &stresses, sheet);
        world.resource::<Groundwater>().describe(terrain, world.resource(), cell, sheet);
    }
    if check.is_deep() {
        let section = Screen::of(world).section(Line::down_from(terrain, cell));
        if let Some(slip) = section.worst_slip(terrain.shortest_slip_m(), Thoroughness::QUICK) {
            let (factor, driving_kn) = (slip.factor_of_safety, slip.driving_n / 1e3);
            let numbers = format!("{:.0} kN / {driving_kn:.0} kN", factor * driving_kn);
            sheet.formula(
                "slip circle",
                "F = Σ (c b + (W − u b) tan φ) / mα / Σ W sin α",
                numbers,
                quantity(factor, 2, ""),
            );
            sheet.row("what moves it", [words("the circle, since the soil is deep")]);
        }
    }
    if let Some((factor, capacity_pa)) = check.bearing_factor().zip(check.bearing_capacity_pa) {
        let numbers = format!("{:.0} kPa / {:.1} kPa", capacity_pa / 1e3, check.bearing_pressure_pa / 1e3);
        sheet.formula("bearing", "F = bearing capacity / pressure", numbers, quantity(factor, 2, ""));
    }
}

fn describe_sliding(slope: &Slope, stresses: &SlopeStresses, sheet: &mut Sheet) {
    let [cohesion, normal, pore, driving] =
        [slope.cohesion_pa, stresses.total_normal_stress_pa, stresses.pore_pressure_pa, stresses.driving_shear_pa]
            .map(|pa| pa / 1e3);
    let [friction_deg, slope_deg] = [slope.friction, slope.gradient].map(|tangent| tangent.arctangent().to_degrees());
    sheet.formula(
        "sliding",
        "F = (c + (σ − u) tan φ) / τ, in kPa",
        format!("({cohesion:.2} + ({normal:.2} − {pore:.2}) tan {friction_deg:.1}°) / {driving:.2}"),
        stresses.factor_of_safety.map_or(words("∞"), |factor| quantity(factor, 2, "")),
    );
    let caveat = stresses.outside_model_range.then(|| words("too steep for the model"));
    sheet.row("slope β", [quantity(slope_deg, 1, "°")].into_iter().chain(caveat));
    if slope.seismic > 0.0 {
        sheet.row("quake's coefficient k", [quantity(slope.seismic, 2, "")]);
    }
    sheet.row("vertical stress γz", [quantity(stresses.vertical_stress_pa / 1e3, 2, "kPa")]);
}
