//! Soil, bedrock and the planet.

use loadpath_core::input::{Invalid, parse_ron};
use loadpath_mechanics::{planet::Planet, slope::Slope};
use loadpath_terrain::{GroundMode, Screen, Terrain};

use super::{G, Log, Sample, largest, solids::cantilever};

const RADIUS_M: f64 = 6_371_000.0;

pub(super) fn strength(log: &mut Log) -> Result<(), Invalid> {
    let level = Slope { friction: 0.6, cohesion_pa: 5e3, unit_weight_n_m3: 20e3, depth_m: 3.0, ..Slope::default() };
    let strength_pa = |pore_pressure_pa| Slope { pore_pressure_pa, ..level }.stresses().resistance_pa;
    log.exact("Mohr-Coulomb strength, c + σ·tan φ", 41e3, strength_pa(0.0), "Pa");
    log.exact("Mohr-Coulomb strength under 25 kPa of pore pressure", 26e3, strength_pa(25e3), "Pa");
    log.exact("Mohr-Coulomb strength with no effective stress, c", 5e3, strength_pa(90e3), "Pa");
    Ok(())
}

pub(super) fn slope_and_bearing(log: &mut Log) -> Result<(), Invalid> {
    // A 3-4-5 slope: sin β·cos β = 0.48.
    let sand = Slope { gradient: 0.75, friction: 0.9, unit_weight_n_m3: 20e3, depth_m: 2.0, ..Slope::default() };
    let cases = [
        ("dry sand, tan φ/tan β", sand, 1.2),
        ("submerged sand", sand.with_water(1.0, 1.0), 1.2),
        ("sand with seepage", sand.with_water(1.0, 0.0), 1.2 * (1.0 - G / 20.0)),
        ("cohesive soil under a load", Slope { cohesion_pa: 6e3, ..sand }.with_surcharge(10e3), 1.2 + 6.0 / 24.0),
    ];
    for (name, slope, expected) in cases {
        let factor = slope.stresses().factor_of_safety.unwrap_or(f64::NAN);
        log.exact(format!("slope factor of safety for {name}"), expected, factor, "");
    }

    let factor = |sample: &Sample, cell, mode| {
        let governing = Screen::of(sample.0.world()).check(cell).governing();
        governing.filter(|found| found.1 == mode).map_or(f64::NAN, |found| found.0)
    };
    let soil = r#"materials: [(name: "sample", color: (0, 0, 0), pattern: Earth, density_kg_m3: 2000, youngs_pa: 3e7,
        poisson: 0.3, friction: 0.6, manning_n: 0.03, soil: (cohesion_pa: 0, friction_angle_deg: 45),
        bearing_pa: 1e5, soaked_strength: 1, burnt_strength: 1, pedigree: "Made up for a check.")]"#;
    let hill =
        Sample::new(&format!(r#"{soil}, terrain: Slope(material: "sample", angle: 30, height: 16, soil_depth: 1)"#))?;
    log.near(
        "slope factor of safety in a world",
        3.0_f64.sqrt(),
        factor(&hill, (32, 20), GroundMode::Sliding),
        1e-9,
        "",
    );
    let weight = "(shape: Box(size: (1, 0.6, 1)), mass: 5000, at: (0, 0.3, 0))";
    let loaded = Sample::new(&format!(r#"{soil}, terrain: Flat(material: "sample"), bodies: [{weight}]"#))?.run(2.0);
    // The load on a cell is refreshed only when it changes by 1%.
    let measured = factor(&loaded, Sample::MIDDLE, GroundMode::Bearing);
    log.near("bearing factor of safety under 5 t on 1 m²", 1e5 / (5000.0 * G), measured, 0.02, "");
    Ok(())
}

pub(super) fn planet(log: &mut Log) -> Result<(), Invalid> {
    let planet = Planet { latitude_deg: 46.3, longitude_deg: -7.1, ..Planet::default() };
    log.exact("planet radius in the record", RADIUS_M, Sample::new("")?.number("/planet/radius_m"), "m");
    let layers = [(10e3, "crust"), (1000e3, "mantle"), (4000e3, "outer core"), (RADIUS_M, "inner core")];
    let misplaced = layers.iter().filter(|(depth_m, name)| planet.layer_at(*depth_m).is_none_or(|it| it.name != *name));
    log.faults("planet layers lie at their depths", misplaced.map(|layer| layer.1.to_owned()));
    let bottom_m = planet.layers.last().map_or(f64::NAN, |layer| layer.bottom_depth_m);
    log.exact("planet layers end at the center", RADIUS_M, bottom_m, "m");
    // The series' next term is d²/4R² of this one.
    log.near("curvature drop over 1 km, d²/2R", 0.5e6 / RADIUS_M, planet.curvature_drop_m(1000.0), 1e-8, "m");
    log.exact(
        "curvature drop over 0.6 R, which is 0.2 R",
        0.2 * RADIUS_M,
        planet.curvature_drop_m(0.6 * RADIUS_M),
        "m",
    );
    let text = ron::to_string(&planet).map_err(|error| Invalid::new(error.to_string()))?;
    log.holds("planet serialization gives the same planet back", parse_ron::<Planet>(&text)? == planet);
    Ok(())
}

pub(super) fn bedrock(log: &mut Log) -> Result<(), Invalid> {
    let dug_m = |material: &str| {
        let ground = Sample::new(&format!(r#"terrain: Flat(material: "{material}")"#))?;
        let ground = ground.edit("Sculpt((at: (0, 0), radius: 5, brush: Lower(2)))")?;
        Ok::<_, Invalid>(largest(ground.get::<Terrain>().heights().values().iter().copied()))
    };
    log.within("depth dug in bedrock by a 2 m brush", 0.0, dug_m("bedrock")?, 0.0, "m");
    log.exact("depth dug in granite by the same brush", 2.0, dug_m("granite")?, "m");
    let broken = |material| cantilever(material, 1e6).map(|beam| beam.run(0.25).number("/connections/broken"));
    log.within("bedrock is unbreakable: breaks in a beam at 18 GPa", 0.0, broken("bedrock")?, 0.0, "");
    log.holds("a granite beam breaks under the same load", broken("granite")? > 0.0);
    Ok(())
}
