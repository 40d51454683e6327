//! The state of one cell, part, connection or spring, and its governing formula with the numbers filled in.

use bevy::prelude::*;
use loadpath_bodies::{Body, Solids, Spring};
use loadpath_connections::{Connection, Structure};
use loadpath_core::{ById, Id, Materials};
use loadpath_fluids::Fluids;
use loadpath_mechanics::{GRAVITY_M_S2, section::Mode};
use loadpath_terrain::{Cell, Screen, Terrain};

use super::Target;
use super::debug::Rows;

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    /// Each in symbols, and then in numbers.
    pub formulas: Vec<[String; 2]>,
    pub rows: Rows,
}

impl Sheet {
    fn row(&mut self, name: &str, value: String) {
        self.rows.push((name.into(), value));
    }

    fn formula(&mut self, symbols: &str, numbers: String) {
        self.formulas.push([symbols.into(), numbers]);
    }
}

pub fn describe(world: &World, target: Target) -> Option<Sheet> {
    match target {
        Target::Cell(at) => Some(cell(world, at)),
        Target::Solid(id) => solid(world, id),
        Target::Connection(id) => connection(world, id),
        Target::Spring(id) => spring(world, id),
    }
}

fn cell(world: &World, cell: Cell) -> Sheet {
    let (terrain, fluids, check) =
        (world.resource::<Terrain>(), world.resource::<Fluids>(), Screen::of(world).check(cell));
    let material = &world.resource::<Materials>()[terrain.surface(cell)].name;
    let mut sheet = Sheet { title: format!("Cell {}, {}: {material}", cell.0, cell.1), ..default() };
    let ([east, south], depth_m) = (fluids.water().velocity_m_s(cell), fluids.water().depth_m(cell));
    sheet.row(
        "factor of safety",
        check.governing().map_or("unloaded".into(), |(factor, mode)| format!("{factor:.2}, in {mode}")),
    );
    sheet
        .row("elevation, soil depth", format!("{:.3} m, {:.2} m", terrain.heights()[cell], terrain.soil_depth_m(cell)));
    sheet.row("water", format!("{depth_m:.3} m at {:.2} m/s", east.hypot(south)));
    sheet.row("lava", format!("{:.3} m", fluids.lava().depths()[cell]));
    sheet.row("moisture, burn", format!("{:.0}, {:.0}", terrain.moisture()[cell], terrain.burn()[cell]));
    if let Some((slope, stresses)) = check.slope.zip(check.stresses) {
        let [cohesion, normal, pore, driving] =
            [slope.cohesion_pa, stresses.total_normal_stress_pa, stresses.pore_pressure_pa, stresses.driving_shear_pa]
                .map(|pa| pa / 1e3);
        let factor = stresses.factor_of_safety.map_or("∞".into(), |factor| format!("{factor:.2}"));
        let friction_deg = slope.friction.atan().to_degrees();
        sheet.formula(
            "F = (c + (σ − u) tan φ) / τ, in kPa",
            format!("({cohesion:.2} + ({normal:.2} − {pore:.2}) tan {friction_deg:.1}°) / {driving:.2} = {factor}"),
        );
        let range = if stresses.outside_model_range { " (too steep for the model)" } else { "" };
        sheet.row("slope β", format!("{:.1}°{range}", slope.gradient.atan().to_degrees()));
        sheet.row("vertical stress γz", format!("{:.2} kPa", stresses.vertical_stress_pa / 1e3));
    }
    if let Some(capacity_pa) = check.bearing_capacity_pa.filter(|_| check.bearing_pressure_pa > 0.0) {
        let pressure_pa = check.bearing_pressure_pa;
        let numbers =
            format!("{:.0} kPa / {:.1} kPa = {:.2}", capacity_pa / 1e3, pressure_pa / 1e3, capacity_pa / pressure_pa);
        sheet.formula("F = bearing capacity / pressure", numbers);
    }
    if depth_m > 0.01 {
        sheet.formula(
            "wave speed c = √(g h)",
            format!("√(9.81 × {depth_m:.3}) = {:.2} m/s", (GRAVITY_M_S2 * depth_m).sqrt()),
        );
    }
    sheet
}

fn solid(world: &World, id: Id) -> Option<Sheet> {
    let (solid, pose) = world.placed(id)?;
    let (body, name) = (world.by_id::<Body>(solid.body)?, &world.resource::<Materials>()[solid.material].name);
    let ratio = |link: &Connection| link.utilization.governing().0;
    let worst = world.links_of(id).max_by(|a, b| ratio(a.1).total_cmp(&ratio(b.1)));
    let mut sheet =
        Sheet { title: format!("{} {}: {name}", if worst.is_some() { "Part" } else { "Body" }, id.0), ..default() };
    sheet.row("mass", format!("{:.3} kg", solid.mass_kg));
    sheet.row("position", format!("{:.3} m", pose.at));
    sheet.row("speed, spin", format!("{:.3} m/s, {:.2} rad/s", body.velocity_at(pose.at).length(), body.spin.length()));
    sheet.row("moisture, burn", format!("{:.0}, {:.0}", solid.exposure.moisture, solid.exposure.burn));
    if let Some((link, worst)) = worst.and_then(|(link, _)| Some((link, connection(world, link)?))) {
        sheet.row("most loaded connection", link.0.to_string());
        sheet.formulas = worst.formulas;
        sheet.rows.extend(worst.rows);
    } else {
        let (mass_kg, acceleration) = (body.mass_kg, body.acceleration.length());
        sheet.formula(
            "net force ΣF = m a",
            format!("{mass_kg:.2} kg × {acceleration:.2} m/s² = {:.1} N", mass_kg * acceleration),
        );
    }
    Some(sheet)
}

fn connection(world: &World, id: Id) -> Option<Sheet> {
    let link = world.by_id::<Connection>(id)?;
    let ((ratio, mode), stresses, of, forces) =
        (link.utilization.governing(), link.stresses, link.utilization, link.forces);
    let (width_m, depth_m, area_m2) = (link.section.width_m, link.section.depth_m, link.section.area_m2());
    let mut sheet = Sheet { title: format!("Connection {}: {width_m:.3} by {depth_m:.3} m", id.0), ..default() };
    let ([about_y, about_z], axial) = (forces.bending_nm.map(|nm| nm.abs() / 1e3), forces.axial_n / 1e3);
    let bending =
        format!("{about_y:.2}/{:.3e} + {about_z:.2}/{:.3e}", area_m2 * width_m / 6.0, area_m2 * depth_m / 6.0);
    let strengths = link.capacity(world).map(|capacity| capacity.strengths);
    let (symbols, numbers, stress_pa, strength_pa) = match mode {
        Mode::Compression => (
            "σ = −N/A + My/Sy + Mz/Sz",
            format!("{:.2}/{area_m2:.4} + {bending}", -axial),
            stresses.compressive_pa,
            strengths.map(|own| own.compressive_pa),
        ),
        Mode::Shear => {
            let parts = format!("{:.0} with {:.0}", stresses.transverse_shear_pa / 1e3, stresses.torsion_pa / 1e3);
            (
                "τ from 1.5 V/A and torsion, at the worst point",
                parts,
                stresses.shear_pa,
                strengths.map(|own| own.shear_pa),
            )
        }
        Mode::Equivalent => {
            let parts = format!(
                "from σ up to {:.0} and τ up to {:.0}",
                stresses.tensile_pa.max(stresses.compressive_pa) / 1e3,
                stresses.shear_pa / 1e3
            );
            (
                "σe = √(σ² + 3τ²), at the worst point",
                parts,
                stresses.equivalent_pa,
                strengths.map(|own| own.tensile_pa.max(own.compressive_pa)),
            )
        }
        _ => (
            "σ = N/A + My/Sy + Mz/Sz",
            format!("{axial:.2}/{area_m2:.4} + {bending}"),
            stresses.tensile_pa,
            strengths.map(|own| own.tensile_pa),
        ),
    };
    sheet.formula(&format!("{symbols}, in kN and m"), format!("{numbers} = {:.0} kPa", stress_pa / 1e3));
    let push_kn = -axial;
    match (mode, strength_pa) {
        (Mode::Buckling, _) => {
            sheet.formula("U = −N / (π²EI / L²)", format!("{push_kn:.2} kN / {:.2} kN = {ratio:.2}", push_kn / ratio))
        }
        (Mode::Bearing, _) => sheet.formula(
            "U = −N / what the ground bears",
            format!("{push_kn:.1} kN / {:.1} kN = {ratio:.2}", push_kn / ratio),
        ),
        (_, Some(strength_pa)) => sheet.formula(
            "U = stress / strength",
            format!("{:.0} kPa / {:.0} kPa = {ratio:.2}", stress_pa / 1e3, strength_pa / 1e3),
        ),
        (_, None) => {}
    }
    let percent = |ratios: [f64; 3]| ratios.map(|ratio| format!("{:.0}%", 100.0 * ratio)).join(", ");
    sheet.row(
        "factor of safety",
        if ratio > 1e-6 { format!("{:.2}, in {mode}", ratio.recip()) } else { "unloaded".into() },
    );
    for (name, pascals) in [
        ("axial N/A", stresses.axial_pa),
        ("bending M/S", stresses.bending_pa[0] + stresses.bending_pa[1]),
        ("shear 1.5 V/A", stresses.transverse_shear_pa),
        ("torsion", stresses.torsion_pa),
        ("equivalent", stresses.equivalent_pa),
    ] {
        sheet.row(name, format!("{:.2} kPa", pascals / 1e3));
    }
    sheet.row("tension, compression, shear", percent([of.tensile, of.compressive, of.shear]));
    sheet.row("equivalent, buckling, bearing", percent([of.equivalent, of.buckling, of.bearing]));
    sheet.row("peak, overload, fatigue", percent([link.peak_utilization, link.overload_damage, link.fatigue_damage]));
    Some(sheet)
}

fn spring(world: &World, id: Id) -> Option<Sheet> {
    let spring = world.by_id::<Spring>(id)?;
    let mut sheet =
        Sheet { title: format!("{} {}", if spring.tether { "Tether" } else { "Spring" }, id.0), ..default() };
    let (stiffness, rest_m, stretch_m) = (spring.stiffness_n_m, spring.rest_length_m, spring.stretch_m(world)?);
    let result =
        if spring.tether && stretch_m < 0.0 { "slack".into() } else { format!("{:.1} N", stiffness * stretch_m) };
    sheet.formula(
        "T = k (L − L0)",
        format!("{stiffness:.0} N/m × ({:.4} − {rest_m:.4}) m = {result}", rest_m + stretch_m),
    );
    sheet.row("mean tension, with damping", format!("{:.1} N", spring.tension_n));
    sheet.row("damping", format!("{:.1} N·s/m", spring.damping_n_s_m));
    sheet.row("snaps at", spring.strength_n.map_or("never".into(), |strength_n| format!("{strength_n:.0} N")));
    Some(sheet)
}

#[cfg(test)]
mod tests {
    use loadpath_sim::{Scenario, Simulation};

    use super::*;

    #[test]
    fn the_root_of_a_loaded_cantilever_shows_the_textbook_stress() {
        let scenario = r#"(name: "Arm", size: 32, resolution: 65, supports: [(at: (0, 3, 0), kind: Fixed)],
            beams: [(from: (0, 3, 0), to: (3, 3, 0), width: 0.1, depth: 0.1, material: "steel")], loads: [(at: (3, 3, 0), force: (0, -1000, 0))])"#;
        let mut arm = Simulation::new(loadpath_core::input::parse_ron::<Scenario>(scenario).unwrap().into()).unwrap();
        arm.step(1);
        let root = arm.world().solid_near(Vec3::new(0.1, 3.0, 0.0), 0.1).unwrap();
        let sheet = describe(arm.world(), Target::Solid(root)).unwrap();
        // M = 1000 × 3 + 769.8 × 3²/2 = 6464 N·m, over S = 0.1³/6.
        assert!(sheet.formulas[0][1].ends_with("6.46/1.667e-4 = 38785 kPa"), "{:?}", sheet.formulas);
        assert_eq!(sheet.formulas[1][1], "38785 kPa / 250000 kPa = 0.16");
    }
}
