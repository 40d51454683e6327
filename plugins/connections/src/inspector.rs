//! The numbers behind a connection or a joined part, as the check itself has them.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_core::{
    Id, Materials,
    inspection::{Sheet, Target, Value, quantity, words},
};
use loadpath_mechanics::{
    profile::Section,
    section::{Mode, PEAK_SHEAR_FACTOR, Strengths},
};

use crate::{
    Connection, Structure,
    analysis::capacity::{Bearing, Capacity},
};

/// Below this utilization a factor of safety is too large to be worth showing.
const UNLOADED: f64 = 1e-6;

pub(crate) fn inspect(world: &World, target: Target, sheet: &mut Sheet) {
    match target {
        Target::Solid(id) => part(world, id, sheet),
        Target::Connection(id) => {
            let Some(link) = world.connection(id) else { return };
            let Section { width_m, depth_m, profile } = link.section;
            sheet.title = format!("Connection {}: {width_m:.3} by {depth_m:.3} m, {}", id.0, profile.name());
            connection(link, Capacity::of(world, id).unwrap_or_default(), sheet);
        }
        Target::Cell(_) | Target::Spring(_) => {}
    }
}

/// Adds to what has been said of the solid, if it is joined to anything.
fn part(world: &World, id: Id, sheet: &mut Sheet) {
    let ratio = |link: &Connection| link.utilization.governing().0;
    let most_loaded = world.links_of(id).max_by(|a, b| ratio(a.1).total_cmp(&ratio(b.1)));
    let Some((solid, (link_id, link))) = world.solid(id).zip(most_loaded) else { return };
    sheet.title = format!("Part {}: {}", id.0, world.resource::<Materials>()[solid.material].name);
    // That is the force on the whole structure, and not on this part.
    sheet.rows.retain(|row| row.label != "net force");
    let deflection_m = world.part(id).map_or(0.0, |part| part.deflection[0].length());
    sheet.row("deflection", [quantity(1e3 * deflection_m, 2, "mm")]);
    sheet.row("most loaded connection", [words(link_id.0.to_string())]);
    connection(link, Capacity::of(world, link_id).unwrap_or_default(), sheet);
}

fn shear_law(link: &Connection) -> String {
    if link.section.profile.is_solid() { format!("{PEAK_SHEAR_FACTOR} V/A") } else { "VQ/It".into() }
}

fn kilopascals(pascals: f64, decimals: usize) -> Value {
    quantity(pascals / 1e3, decimals, "kPa")
}

fn connection(link: &Connection, capacity: Capacity, sheet: &mut Sheet) {
    let ((ratio, mode), stresses, of) = (link.utilization.governing(), link.stresses, link.utilization);
    let stress_pa = governing_stress(link, mode, sheet);
    utilization(link, capacity, stress_pa, sheet);
    sheet.row(
        "factor of safety",
        if ratio > UNLOADED {
            vec![quantity(ratio.recip(), 2, ""), words(format!("in {mode}"))]
        } else {
            vec![words("unloaded")]
        },
    );
    for (label, pascals) in [
        ("axial N/A".into(), stresses.axial_pa),
        ("bending M/S".into(), stresses.bending_pa[0] + stresses.bending_pa[1]),
        (format!("shear {}", shear_law(link)), stresses.transverse_shear_pa),
        ("torsion".into(), stresses.torsion_pa),
        ("equivalent".into(), stresses.equivalent_pa),
    ] {
        sheet.row(label, [kilopascals(pascals, 2)]);
    }
    let percent = |ratios: [f64; 3]| ratios.map(|ratio| quantity(100.0 * ratio, 0, "%"));
    sheet.row("tension, compression, shear", percent([of.tensile, of.compressive, of.shear]));
    sheet.row("equivalent, buckling, bearing", percent([of.equivalent, of.buckling, of.bearing]));
    sheet.row("peak, overload, fatigue", percent([link.peak_utilization, link.overload_damage, link.fatigue_damage]));
    if let Some(rupture_strain) = capacity.rupture_strain() {
        let strains = [link.plastic_strain(), rupture_strain].map(|strain| quantity(100.0 * strain, 2, "%"));
        sheet.row("plastic strain, and where it tears", strains);
    }
    if link.release.is_some() {
        sheet.row("travel", [quantity(1e3 * link.travel_m(), 1, "mm")]);
    }
    capacities(link, capacity, sheet);
}

/// Shows the stress that `mode` is judged by, and returns it. Modes that no stress governs show the tensile one.
fn governing_stress(link: &Connection, mode: Mode, sheet: &mut Sheet) -> f64 {
    let (stresses, area_m2, axial_kn) = (link.stresses, link.section.area_m2(), link.forces.axial_n / 1e3);
    let ([about_y, about_z], [sy, sz]) = (link.forces.bending_nm.map(|nm| nm.abs() / 1e3), link.section.moduli_m3());
    let normal = |axial_kn: f64| format!("{axial_kn:.2}/{area_m2:.4} + {about_y:.2}/{sy:.3e} + {about_z:.2}/{sz:.3e}");
    let (symbols, numbers, stress_pa) = match mode {
        Mode::Compression => ("σ = −N/A + My/Sy + Mz/Sz".into(), normal(-axial_kn), stresses.compressive_pa),
        Mode::Shear => (
            format!("τ from {} and torsion, at the worst point", shear_law(link)),
            format!("{:.0} with {:.0}", stresses.transverse_shear_pa / 1e3, stresses.torsion_pa / 1e3),
            stresses.shear_pa,
        ),
        Mode::Equivalent => (
            "σe = √(σ² + 3τ²), at the worst point".into(),
            format!(
                "from σ up to {:.0} and τ up to {:.0}",
                stresses.tensile_pa.max(stresses.compressive_pa) / 1e3,
                stresses.shear_pa / 1e3
            ),
            stresses.equivalent_pa,
        ),
        _ => ("σ = N/A + My/Sy + Mz/Sz".into(), normal(axial_kn), stresses.tensile_pa),
    };
    sheet.formula("stress", format!("{symbols}, in kN and m"), numbers, kilopascals(stress_pa, 0));
    stress_pa
}

fn strength_pa(strengths: Strengths, mode: Mode) -> f64 {
    match mode {
        Mode::Compression => strengths.compressive_pa,
        Mode::Shear => strengths.shear_pa,
        Mode::Equivalent => strengths.equivalent_pa(),
        _ => strengths.tensile_pa,
    }
}

/// Shows the governing demand over its capacity.
fn utilization(link: &Connection, capacity: Capacity, stress_pa: f64, sheet: &mut Sheet) {
    let ((ratio, mode), push_kn) = (link.utilization.governing(), -link.forces.axial_n / 1e3);
    let formula = match mode {
        Mode::Buckling => capacity
            .column
            .map(|column| ("U = −N / Pcr", format!("{push_kn:.2} kN / {:.2} kN", column.critical_load_n / 1e3))),
        Mode::Bearing => capacity.bearing.map(|Bearing { footprint, capacity_pa }| {
            let (area_m2, bearing_kpa) = (footprint.area_m2(), capacity_pa / 1e3);
            (
                "U = −N / (area × bearing capacity)",
                format!("{push_kn:.1} kN / ({area_m2:.2} m² × {bearing_kpa:.0} kPa)"),
            )
        }),
        _ => capacity.material.map(|material| {
            let strength_kpa = strength_pa(material.strengths, mode) / 1e3;
            ("U = stress / strength", format!("{:.0} kPa / {strength_kpa:.0} kPa", stress_pa / 1e3))
        }),
    };
    if let Some((symbols, numbers)) = formula {
        sheet.formula("utilization", symbols, numbers, quantity(ratio, 2, ""));
    }
}

fn capacities(link: &Connection, capacity: Capacity, sheet: &mut Sheet) {
    sheet.row("section moduli Sy, Sz", link.section.moduli_m3().map(|m3| quantity(m3 * 1e6, 1, "cm³")));
    if let Some(material) = capacity.material.filter(|_| capacity.rupture_strain().is_some()) {
        let plastic = link.section.plastic_forces(&material.strengths);
        sheet.row("plastic moments fy Z", plastic.bending_nm.map(|nm| quantity(nm / 1e3, 2, "kN·m")));
    }
    if let Some(column) = capacity.column.filter(|_| capacity.material.is_some()) {
        let (length_m, inertia_m4) = (column.buckling_length_m(), link.section.least_inertia_m4());
        let numbers = format!("{:.3} × {:.3} m", column.length_factor, column.length_m);
        let law = if capacity.is_in_frame { "Le = K L, with K from the frame's own buckling mode" } else { "Le = K L" };
        sheet.formula("buckling length", law, numbers, quantity(length_m, 3, "m"));
        let numbers = format!("π² × {:.1} GPa × {inertia_m4:.3e} m⁴ / ({length_m:.3} m)²", column.youngs_pa / 1e9);
        sheet.formula("critical load", "Pcr = π²EI / Le²", numbers, quantity(column.critical_load_n / 1e3, 2, "kN"));
    }
    if let Some(Bearing { footprint, capacity_pa }) = capacity.bearing {
        sheet.row("bearing capacity", [kilopascals(capacity_pa, 0)]);
        sheet.row("footing area", [quantity(footprint.area_m2(), 2, "m²")]);
        sheet.row("footing width", [quantity(footprint.width_m(), 2, "m")]);
    }
}
