use std::f64::consts::PI;

use loadpath_mechanics::{
    profile::{Profile, Section},
    section::SectionForces,
};

use crate::assert_near;

/// Area, then I and Z about y and about z, summed over a grid of the points that are inside.
fn summed(depth: f64, width: f64, is_inside: impl Fn(f64, f64) -> bool) -> [f64; 5] {
    let (mut sums, count) = ([0.0; 5], 1000);
    for (row, column) in (0..count).flat_map(|row| (0..count).map(move |column| (row, column))) {
        let [y, z] = [(row, depth), (column, width)].map(|(at, side)| ((at as f64 + 0.5) / count as f64 - 0.5) * side);
        let cell = if is_inside(y.abs(), z.abs()) { depth * width / (count * count) as f64 } else { 0.0 };
        sums.iter_mut().zip([1.0, z * z, y * y, z.abs(), y.abs()]).for_each(|(sum, weight)| *sum += cell * weight);
    }
    sums
}

#[test]
fn each_profile_has_the_area_and_moments_of_its_outline() {
    let within = |y: f64, z: f64, depth: f64, width: f64| (2.0 * y / depth).hypot(2.0 * z / width) < 1.0;
    let cases: [(Profile, &dyn Fn(f64, f64) -> bool); 5] = [
        (Profile::Solid, &|_, _| true),
        (Profile::Round, &|y, z| within(y, z, 0.4, 0.2)),
        (Profile::Pipe { wall: 0.02 }, &|y, z| within(y, z, 0.4, 0.2) && !within(y, z, 0.36, 0.16)),
        (Profile::Tube { wall: 0.02 }, &|y, z| y > 0.18 || z > 0.08),
        (Profile::I { flange: 0.02, web: 0.01 }, &|y, z| y > 0.18 || z < 0.005),
    ];
    for (profile, is_inside) in cases {
        let section = Section { depth_m: 0.4, width_m: 0.2, profile };
        let found = [section.area_m2()].into_iter().chain(section.inertia_m4()).chain(section.plastic_moduli_m3());
        // The grid's steps cut a curved edge by about this much.
        found.zip(summed(0.4, 0.2, is_inside)).for_each(|(found, expected)| assert_near(found, expected, 1e-3));
    }
}

#[test]
fn a_rod_and_a_tube_have_the_textbook_shear_and_torsion() {
    let forces = SectionForces { shear_n: [1000.0, 0.0], torsion_nm: 100.0, ..SectionForces::default() };
    let rod = Section { depth_m: 0.1, width_m: 0.1, profile: Profile::Round };
    assert_near(rod.stresses(&forces).transverse_shear_pa, 4.0 / 3.0 * 1000.0 / (PI * 0.0025), 1e-12);
    assert_near(rod.stresses(&forces).torsion_pa, 16.0 * 100.0 / (PI * 1e-3), 1e-12);
    assert_near(rod.torsion_constant_m4(), PI * 1e-4 / 32.0, 1e-12);
    // Bredt's formulas, for a square of 0.09 m along the middle of its wall.
    let tube = Section { profile: Profile::Tube { wall: 0.01 }, ..rod };
    assert_near(tube.stresses(&forces).torsion_pa, 100.0 / (2.0 * 0.0081 * 0.01), 1e-6);
    assert_near(tube.torsion_constant_m4(), 0.09_f64.powi(3) * 0.01, 1e-6);
}
