//! Stress at a point, in a section, and over many cycles.

use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    Portable,
    elasticity::{Elastic, Tensor},
    fatigue::{FatigueCurve, Rainflow},
    overload,
    section::{Mode, Rectangle, SectionForces, Strengths},
};

use super::{G, Log, ROUNDING, Sample, largest};

/// With ν = 1/4, G and λ are both 2E/5, and K is 2E/3.
const ROCK: Elastic = Elastic { youngs_pa: 60e9, poisson: 0.25 };
/// With ν = 0.3 they all differ.
const STEEL: Elastic = Elastic { youngs_pa: 200e9, poisson: 0.3 };

pub(super) fn elasticity(log: &mut Log) -> Result<(), Invalid> {
    log.exact("shear modulus at E = 60 GPa, ν = 0.25", 24e9, ROCK.shear_modulus_pa(), "Pa");
    log.exact("bulk modulus at E = 60 GPa, ν = 0.25", 40e9, ROCK.bulk_modulus_pa(), "Pa");
    log.exact("Lamé's constant at E = 200 GPa, ν = 0.3", 1.5e12 / 13.0, STEEL.lame_pa(), "Pa");

    let bar = STEEL.stress_pa(Tensor { xx: 1e-3, yy: -3e-4, zz: -3e-4, ..Tensor::default() });
    log.exact("uniaxial Hooke case: axial stress Eε", 200e6, bar.xx, "Pa");
    log.within("uniaxial Hooke case: lateral stress", 0.0, largest([bar.yy, bar.zz]), ROUNDING * 200e6, "Pa");
    let sheared = ROCK.stress_pa(Tensor { xy: 5e-4, ..Tensor::default() });
    log.exact("pure-shear Hooke case: shear stress Gγ", 24e6, sheared.xy, "Pa");
    let others = [sheared.xx, sheared.yy, sheared.zz, sheared.yz, sheared.zx];
    log.within("pure-shear Hooke case: every other stress", 0.0, largest(others), ROUNDING * 24e6, "Pa");
    Ok(())
}

pub(super) fn invariants(log: &mut Log) -> Result<(), Invalid> {
    // diag(90, 18, −27) MPa, seen in the axes (1, 2, 2)/3, (2, 1, −2)/3 and (2, −2, 1)/3.
    let stress = Tensor { xx: 6e6, yy: 30e6, zz: 45e6, xy: 36e6, yz: 42e6, zx: 6e6 };
    let roots = [("greatest", 90e6), ("middle", 18e6), ("least", -27e6)];
    for ((name, expected), measured) in roots.into_iter().zip(stress.principal()) {
        log.exact(format!("{name} principal stress of a turned tensor"), expected, measured, "Pa");
    }
    let von_mises = (0.5_f64 * (72.0 * 72.0 + 45.0 * 45.0 + 117.0 * 117.0)).sqrt() * 1e6;
    log.exact("von Mises stress of the same tensor", von_mises, stress.von_mises(), "Pa");
    let shear = Tensor { zx: 10e6, ..Tensor::default() };
    log.exact("von Mises stress in pure shear, √3·τ", 3.0_f64.sqrt() * 10e6, shear.von_mises(), "Pa");
    Ok(())
}

pub(super) fn sections(log: &mut Log) -> Result<(), Invalid> {
    // N/A = −2 MPa; M/S = 3 MPa about y and 6 MPa about z; 1.5V/A = 0.45 MPa.
    let section = Rectangle { depth_m: 0.2, width_m: 0.1 };
    let none = SectionForces::default();
    let combined = SectionForces { axial_n: -40e3, shear_n: [6e3, 0.0], bending_nm: [1e3, 4e3], ..none };
    let stresses = section.stresses(&combined);
    log.exact("combined section demand: tension at a corner", 7e6, stresses.tensile_pa, "Pa");
    log.exact("combined section demand: compression at a corner", 11e6, stresses.compressive_pa, "Pa");
    log.exact("combined section demand: shear, 1.5V/A", 0.45e6, stresses.shear_pa, "Pa");
    // Saint-Venant's series gives τ = T/0.246ab² at this aspect; the solver's fit is good to 4.5%.
    let twisted = section.stresses(&SectionForces { torsion_nm: 492.0, ..none });
    log.near("torsion of a 2:1 rectangle", 1e6, twisted.torsion_pa, 0.045, "Pa");
    let euler_n = std::f64::consts::PI.squared() * 200e9 * (0.2 * 0.001 / 12.0) / 25.0;
    log.exact("Euler's load about the weaker axis", euler_n, section.buckling_load_n(200e9, 5.0), "N");

    let brittle = Strengths { tensile_pa: 3.5e6, compressive_pa: 22e6, shear_pa: 3e6 };
    let ductile = Strengths { tensile_pa: 14e6, compressive_pa: 14e6, shear_pa: 8e6 };
    let cases = [
        (Mode::Tension, combined, brittle, 2.0),
        (Mode::Compression, combined, Strengths { compressive_pa: 10e6, ..ductile }, 1.1),
        (Mode::Shear, SectionForces { shear_n: [30e3, 40e3], ..none }, brittle, 1.25),
        // σ = 3 MPa and τ = 3 MPa at one point give √(σ² + 3τ²) = 6 MPa.
        (Mode::Equivalent, SectionForces { axial_n: 60e3, shear_n: [40e3, 0.0], ..none }, ductile, 6.0 / 14.0),
    ];
    for (mode, forces, strengths, expected) in cases {
        let (ratio, found) = section.stresses(&forces).utilization(&strengths).governing();
        let measured = if found == mode { ratio } else { f64::NAN };
        log.exact(format!("utilization where the governing mode is {mode}"), expected, measured, "");
    }

    let cantilever = cantilever("steel", 1000.0)?.run(0.1);
    let expected = root_stress_pa(7850.0, 1000.0) / 250e6;
    // The formula leaves out that the tip draws in as it sags, by a 50,000th of the length.
    log.near(
        "a cantilever's utilization in a world",
        expected,
        cantilever.number("/connections/utilization"),
        1e-4,
        "",
    );
    Ok(())
}

/// 3 m long and 0.1 m square, with a load on its tip.
pub(super) fn cantilever(material: &str, load_n: f64) -> Result<Sample, Invalid> {
    Sample::new(&format!(
        r#"beams: [(from: (0, 3, 0), to: (3, 3, 0), width: 0.1, depth: 0.1, material: "{material}")],
        supports: [(at: (0, 3, 0), kind: Fixed)], loads: [(at: (3, 3, 0), force: (0, -{load_n}, 0))]"#
    ))
}

/// (PL + wL²/2)/S for that cantilever.
fn root_stress_pa(density_kg_m3: f64, load_n: f64) -> f64 {
    (load_n * 3.0 + density_kg_m3 * G * 0.01 * 4.5) * 6000.0
}

pub(super) fn fatigue(log: &mut Log) -> Result<(), Invalid> {
    // Basquin's exponent is 10.
    let curve = FatigueCurve { endurance_ratio: 0.5, endurance_cycles: 1024.0 };
    let damage = |period: &[f32]| {
        let mut counter = Rainflow::default();
        period.iter().cycle().take(1000 * period.len()).map(|&stress| counter.feed(stress, &curve)).sum::<f64>()
    };
    let life = |high: f64, low: f64| curve.cycles_to_failure(high, low).unwrap_or(f64::NAN);
    log.within("damage from 1000 cycles just under the endurance limit", 0.0, damage(&[0.49, -0.49]), 0.0, "");
    log.exact("finite life at 0.8 of the strength", 1.25_f64.whole_power(10), life(0.8, -0.8), "cycles");
    log.exact(
        "finite life from zero to 0.8, by Smith-Watson-Topper",
        0.32_f64.whole_power(-5),
        life(0.8, 0.0),
        "cycles",
    );
    // The last cycle of the thousand is still open.
    let miner = damage(&[0.0, 0.4, 0.1, 0.8, 0.0, -0.4, -0.1, -0.8]);
    log.near("Miner's sum for 1000 interrupted cycles", 1000.0 * 0.8_f64.whole_power(10), miner, 0.002, "");

    log.within("overload damage just under the strength", 0.0, overload::damage_rate(0.999), 0.0, "1/s");
    let load_n = 2200.0;
    let lasts_s = 0.05 / ((root_stress_pa(500.0, load_n) / 35e6).squared() - 1.0);
    let broke_s = cantilever("wood", load_n)?.run(1.0).number("/breaks/0/seconds");
    log.within("an overloaded beam lasts 0.05/(U² − 1), to a tick", lasts_s, broke_s, 1.0 / 120.0, "s");
    Ok(())
}
