//! The numbers behind the cell or the part under the cursor.

use bevy::prelude::*;
use loadpath_bodies::Solid;
use loadpath_connections::Structure;
use loadpath_core::{ById, Id, Materials};
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Screen, Terrain};

use super::debug::Rows;
use crate::tools::Aim;

fn row(name: &str, value: String) -> (String, String) {
    (name.into(), value)
}

fn kilopascals((name, pascals): (&str, f64)) -> (String, String) {
    row(name, format!("{:.2} kPa", pascals / 1e3))
}

/// A title and its rows.
pub fn describe(world: &World, aim: Aim) -> Option<(String, Rows)> {
    aim.solid
        .and_then(|id| solid(world, id))
        .or_else(|| Some(cell(world, world.resource::<Terrain>().cell_at(aim.point.xz())?)))
}

fn cell(world: &World, cell: Cell) -> (String, Rows) {
    let (terrain, fluids, check) =
        (world.resource::<Terrain>(), world.resource::<Fluids>(), Screen::of(world).check(cell));
    let [east, south] = fluids.water().velocity_m_s(cell);
    let mut rows = vec![
        row("elevation, soil depth", format!("{:.3} m, {:.2} m", terrain.heights()[cell], terrain.soil_depth_m(cell))),
        row("water", format!("{:.3} m at {:.2} m/s", fluids.water().depth_m(cell), east.hypot(south))),
        row("lava", format!("{:.3} m", fluids.lava().depths()[cell])),
        row("moisture, burn", format!("{:.0}, {:.0}", terrain.moisture()[cell], terrain.burn()[cell])),
    ];
    if let Some((slope, stresses)) = check.slope.zip(check.stresses) {
        let range = if stresses.outside_model_range { " (too steep for the model)" } else { "" };
        rows.push(row(
            "slope β, friction φ",
            format!("{:.1}°{range}, {:.1}°", slope.gradient.atan().to_degrees(), slope.friction.atan().to_degrees()),
        ));
        let stresses = [
            ("vertical γz", stresses.vertical_stress_pa),
            ("total normal σ", stresses.total_normal_stress_pa),
            ("pore pressure u", stresses.pore_pressure_pa),
            ("effective σ − u", stresses.effective_normal_stress_pa),
            ("driving shear τ", stresses.driving_shear_pa),
            ("resistance c + (σ − u) tan φ", stresses.resistance_pa),
        ];
        rows.extend(stresses.map(kilopascals));
    }
    rows.extend(check.bearing_capacity_pa.map(|capacity_pa| {
        row("bearing", format!("{:.1} of {:.0} kPa", check.bearing_pressure_pa / 1e3, capacity_pa / 1e3))
    }));
    rows.push(row(
        "factor of safety",
        check.governing().map_or("unloaded".into(), |(factor, mode)| format!("{factor:.2}, in {mode}")),
    ));
    (format!("Ground: {}", world.resource::<Materials>()[terrain.surface(cell)].name), rows)
}

fn solid(world: &World, id: Id) -> Option<(String, Rows)> {
    let solid = world.by_id::<Solid>(id)?;
    let mut rows = vec![
        row("mass", format!("{:.1} kg", solid.mass_kg)),
        row("moisture, burn", format!("{:.0}, {:.0}", solid.exposure.moisture, solid.exposure.burn)),
    ];
    let worst = world
        .links_of(id)
        .map(|(_, link)| link)
        .max_by(|a, b| a.utilization.governing().0.total_cmp(&b.utilization.governing().0));
    if let Some(link) = worst {
        let ((ratio, mode), stresses, of) = (link.utilization.governing(), link.stresses, link.utilization);
        rows.push(row(
            "most loaded connection",
            format!("{:.3} by {:.3} m", link.section.width_m, link.section.depth_m),
        ));
        let components = [
            ("axial N/A", stresses.axial_pa),
            ("bending M/S", stresses.bending_pa[0] + stresses.bending_pa[1]),
            ("shear 1.5 V/A", stresses.transverse_shear_pa),
            ("torsion", stresses.torsion_pa),
            ("equivalent", stresses.equivalent_pa),
        ];
        rows.extend(components.map(kilopascals));
        let percent = |ratios: [f64; 3]| ratios.map(|ratio| format!("{:.0}%", 100.0 * ratio)).join(", ");
        rows.push(row("tension, compression, shear", percent([of.tensile, of.compressive, of.shear])));
        rows.push(row("equivalent, buckling, bearing", percent([of.equivalent, of.buckling, of.bearing])));
        rows.push(row(
            "peak, overload, fatigue",
            percent([link.peak_utilization, link.overload_damage, link.fatigue_damage]),
        ));
        rows.push(row(
            "factor of safety",
            if ratio > 1e-6 { format!("{:.2}, in {mode}", ratio.recip()) } else { "unloaded".into() },
        ));
    }
    Some((format!("Solid {}: {}", id.0, world.resource::<Materials>()[solid.material].name), rows))
}
