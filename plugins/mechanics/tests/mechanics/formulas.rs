use loadpath_mechanics::{
    elasticity::{Elastic, Tensor},
    fatigue::{FatigueCurve, Rainflow},
    planet::Planet,
    section::{Mode, Rectangle, SectionForces, Strengths},
    slope::{Slope, WATER_UNIT_WEIGHT_N_M3},
    substeps::{SpringRate, for_springs},
};

use crate::assert_near;

const STEEL: Elastic = Elastic { youngs_pa: 200e9, poisson: 0.3 };

#[test]
fn a_bar_free_to_thin_has_one_stress_and_two_equal_roots() {
    let stress = STEEL.stress_pa(Tensor { xx: 1e-3, yy: -3e-4, zz: -3e-4, ..Tensor::default() });
    let [first, second, third] = stress.principal();
    [stress.xx, stress.von_mises(), first].into_iter().for_each(|found| assert_near(found, 200e6, 1e-12));
    assert!(second.abs() < 1e-6 && third.abs() < 1e-6);
}

#[test]
fn pure_shear_has_opposite_principal_stresses_and_root_three_von_mises() {
    let (stress, tau) = (STEEL.stress_pa(Tensor { yz: 5e-4, ..Tensor::default() }), 200e9 / 2.6 * 1e-3);
    assert_near(stress.von_mises(), 3.0_f64.sqrt() * tau, 1e-12);
    assert_near(stress.principal()[2], -tau, 1e-12);
    assert_near(stress.invariants()[1], -tau * tau, 1e-12);
}

#[test]
fn an_even_squeeze_follows_the_bulk_modulus_with_a_triple_root() {
    let stress = STEEL.stress_pa(Tensor { xx: -1e-4, yy: -1e-4, zz: -1e-4, ..Tensor::default() });
    stress.principal().into_iter().for_each(|found| assert_near(found, -50e6, 1e-12));
    assert_near(STEEL.bulk_modulus_pa() * 3e-4, 50e6, 1e-12);
    assert_near(stress.invariants()[2], -(50e6_f64).powi(3), 1e-12);
}

#[test]
fn bending_and_axial_force_add_at_a_corner_and_shear_peaks_at_one_and_a_half() {
    let forces =
        SectionForces { axial_n: -40e3, shear_n: [6e3, 0.0], bending_nm: [1e3, 4e3], ..SectionForces::default() };
    let stresses = Rectangle { depth_m: 0.2, width_m: 0.1 }.stresses(&forces);
    // N/A = −2 MPa; M/S = 3 MPa about y and 6 MPa about z.
    assert_near(stresses.tensile_pa, 7e6, 1e-12);
    assert_near(stresses.compressive_pa, 11e6, 1e-12);
    assert_near(stresses.shear_pa, 0.45e6, 1e-12);
    // The corner has no shear, so the two peaks are never combined.
    assert_near(stresses.equivalent_pa, 11e6, 1e-12);
    let brittle = Strengths { tensile_pa: 3.5e6, compressive_pa: 30e6, shear_pa: 4e6 };
    let (ratio, mode) = stresses.utilization(&brittle).governing();
    assert_near(ratio, 2.0, 1e-12);
    assert_eq!(mode, Mode::Tension);
}

#[test]
fn torsion_matches_saint_venants_table() {
    // Aspect, and the tabulated α in τ = T/αab² and β in J = βab³.
    for (aspect, alpha, beta) in [(1.0, 0.208, 0.1406), (2.0, 0.246, 0.229), (10.0, 0.312, 0.312)] {
        let section = Rectangle { depth_m: 1.0, width_m: aspect };
        assert_near(section.torsion_constant_m4(), beta * aspect, 0.005);
        assert_near(
            section.stresses(&SectionForces { torsion_nm: 1.0, ..SectionForces::default() }).shear_pa,
            1.0 / (alpha * aspect),
            0.045,
        );
    }
}

#[test]
fn rainflow_finds_the_large_cycle_that_small_ones_interrupt() {
    let curve = FatigueCurve { endurance_ratio: 0.5, endurance_cycles: 1024.0 };
    let damage = |period: &[f32]| {
        let mut counter = Rainflow::default();
        period.iter().cycle().take(1000 * period.len()).map(|&stress| counter.feed(stress, &curve)).sum::<f64>()
    };
    // The exponent is 10.
    assert_near(damage(&[0.0, 0.4, 0.1, 0.8, 0.0, -0.4, -0.1, -0.8]), 1000.0 * 0.8_f64.powi(10), 0.002);
    assert_eq!(damage(&[0.49, -0.49]), 0.0);
    assert_eq!(damage(&[-0.1, -0.99]), 0.0);
}

#[test]
fn sand_stands_at_tan_phi_over_tan_beta_dry_or_submerged_and_about_half_when_soaked() {
    let (beta, phi) = (25.0_f64.to_radians(), 33.0_f64.to_radians());
    let sand =
        Slope { gradient: beta.tan(), friction: phi.tan(), unit_weight_n_m3: 19e3, depth_m: 2.0, ..Slope::default() };
    let factor = |slope: Slope| slope.stresses().factor_of_safety.unwrap();
    assert_near(factor(sand), phi.tan() / beta.tan(), 1e-12);
    assert_near(factor(sand.with_water(1.0, 1.0)), phi.tan() / beta.tan(), 1e-12);
    assert_near(
        factor(sand.with_water(1.0, 0.0)),
        (1.0 - WATER_UNIT_WEIGHT_N_M3 / 19e3) * phi.tan() / beta.tan(),
        1e-12,
    );
    let loaded = Slope { cohesion_pa: 5e3, ..sand }.with_surcharge(12e3);
    assert_near(factor(loaded), 5e3 / (50e3 * beta.sin() * beta.cos()) + phi.tan() / beta.tan(), 1e-12);
    assert_eq!(Slope { pore_pressure_pa: 1e6, ..sand }.stresses().effective_normal_stress_pa, 0.0);
    assert_eq!(Slope { gradient: 0.0, ..sand }.stresses().factor_of_safety, None);
    assert!(Slope { gradient: 10.0, ..sand }.stresses().outside_model_range && !sand.stresses().outside_model_range);
}

#[test]
fn a_world_anchored_spring_limits_the_substep_whichever_end_is_static() {
    let count = |inverse_masses, frame_s, most| {
        let found = for_springs(&[SpringRate { stiffness_n_m: 400.0, inverse_masses }], 0.5, frame_s, most);
        (found.substeps, found.clamped)
    };
    // The limit is 0.5·2/20 = 0.05 s.
    assert_eq!([count([0.0, 1.0], 0.12, 8), count([1.0, 0.0], 0.12, 8)], [(3, false); 2]);
    assert_eq!(count([0.0, 0.0], 0.12, 8), (1, false));
    assert_eq!(count([0.0, 1.0], 0.12, 2), (2, true));
    assert_eq!(count([0.0, 1.0], 0.05 + 0.1, 8), (3, false), "a rounding excess costs no substep");
}

#[test]
fn the_sphere_drops_by_d2_over_2r_and_the_patch_is_right_handed() {
    let planet = Planet { latitude_deg: 46.0, longitude_deg: 7.0, ..Planet::default() };
    assert_near(planet.curvature_drop_m(1000.0), 1e6 / (2.0 * 6_371_000.0), 1e-7);
    let [east, up, north] = planet.east_up_north();
    assert!(east.cross(up).distance(-north) < 1e-12 && north.z > 0.0);
    assert_eq!(planet.layer_at(100e3).unwrap().name, "mantle");
}
