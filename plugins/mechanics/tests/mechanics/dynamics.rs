use std::f64::consts::{PI, TAU};

use glam::{DMat3, DQuat, DVec3};
use loadpath_mechanics::{
    dynamics::{Contact, Joining, Limit, Model, Motion, Node, Spring, Stepped, cable_tension_n},
    elasticity::Elastic,
    frame::{Arm, Link, Restraint},
    profile::{Profile, Section},
    section::Strengths,
};

use crate::assert_near;

const TICK_S: f64 = 1.0 / 120.0;
const LENGTH_M: f64 = 4.0;
const SECTION: Section = Section { depth_m: 0.05, width_m: 0.12, profile: Profile::Solid };
const EI: f64 = 200e9 * 0.12 * 0.05 * 0.05 * 0.05 / 12.0;
const KG_M: f64 = 7850.0 * 0.12 * 0.05;
const STEEL: Strengths = Strengths { tensile_pa: 250e6, compressive_pa: 250e6, shear_pa: 144e6 };

/// A weightless steel beam along x. Its first and last nodes are joints at its ends.
fn beam(segments: usize, ends: [Restraint; 2]) -> Model {
    let (mut model, step_m) = (Model::default(), LENGTH_M / segments as f64);
    let places: Vec<f64> = (0..segments + 2).map(|node| ((node as f64 - 0.5) * step_m).clamp(0.0, LENGTH_M)).collect();
    for (node, &x) in places.iter().enumerate() {
        let end = [0, segments + 1].iter().position(|&end| end == node);
        let mass_kg = if end.is_some() { 0.0 } else { KG_M * step_m };
        let inertia = DMat3::from_diagonal(DVec3::new(0.0169, step_m * step_m, step_m * step_m) * mass_kg / 12.0);
        let motion = Motion::new(DVec3::X * x, DQuat::IDENTITY, Default::default());
        model.add_node(Node {
            restraint: end.map_or(Restraint::Free, |end| ends[end]),
            ..Node::new(mass_kg, inertia, motion)
        });
    }
    let arm = Arm { length_m: 0.5 * step_m, elastic: Elastic { youngs_pa: 200e9, poisson: 0.3 }, squat: false };
    for first in 0..=segments {
        let link = Link {
            nodes: [first, first + 1],
            at_m: DVec3::X * first as f64 * step_m,
            axes: DMat3::IDENTITY,
            section: SECTION,
            arms: [(first > 0).then_some(arm), (first < segments).then_some(arm)],
            hinge: None,
        };
        let joining =
            Joining { link, release: None, densities_kg_m3: [7850.0; 2], eccentricity_m: [0.0; 2], set: None };
        model.add_link(&joining, [first, first + 1].map(|node| DVec3::X * places[node])).unwrap();
    }
    model
}

fn cantilever(segments: usize, tip_n: DVec3) -> Model {
    let mut model = beam(segments, [Restraint::Fixed, Restraint::Free]);
    model.nodes[segments + 1].load.force_n = tip_n;
    model
}

fn tip(model: &Model) -> DVec3 {
    model.frame_nodes().last().unwrap().motion.at_m
}

#[test]
fn a_cantilever_takes_the_shape_of_the_elastica() {
    // The drop and the retreat of the tip, from the elliptic integrals.
    for (load, drop, retreat) in [(1.0, 0.30172, 0.05643), (10.0, 0.81061, 0.55500)] {
        let mut model = cantilever(8, DVec3::NEG_Y * load * EI / 16.0);
        assert_eq!(model.settle(1.0, true), 1.0);
        assert_near(-tip(&model).y / LENGTH_M, drop, 1e-3);
        assert_near(1.0 - tip(&model).x / LENGTH_M, retreat, 2e-3);
    }
}

#[test]
fn its_own_weight_bends_a_cantilever_of_two_pieces_by_wl4_over_8ei() {
    let mut model = cantilever(2, DVec3::ZERO);
    model.field_m_s2 = DVec3::NEG_Y * 0.01;
    model.settle(1.0, true);
    assert_near(-tip(&model).y, 0.01 * KG_M * 256.0 / (8.0 * EI), 1e-5);
    assert_near(model.reaction(0).moment_nm.z, 0.01 * KG_M * 8.0, 1e-5);
}

#[test]
fn a_cantilever_has_the_frequencies_of_euler_and_bernoulli() {
    let model = cantilever(32, DVec3::ZERO);
    let unit_hz = (EI / KG_M).sqrt() / 16.0 / TAU;
    for (mode, expected) in model.vibrations(1e-4).zip([3.516, 3.516 * 2.4, 22.034, 22.034 * 2.4, 61.697]) {
        assert_near(mode.hertz, expected * unit_hz, 3e-3);
        assert_near(mode.shares.iter().sum(), 1.0, 1e-4);
    }
}

#[test]
fn a_strut_buckles_at_eulers_load_and_settles_no_further() {
    let euler_n = PI * PI * EI / 64.0;
    let mut model = cantilever(4, DVec3::NEG_X * 0.1 * euler_n);
    model.settle(1.0, true);
    assert_near(model.buckling(1.0, 1e-4).unwrap().factor, 10.0, 1e-3);
    assert_near(cantilever(4, DVec3::NEG_X * 2.0 * euler_n).settle(1.0, true), 0.5, 0.03);
}

#[test]
fn a_deep_beam_tips_sideways_at_prandtls_load() {
    let mut model = cantilever(32, DVec3::Z * 10.0);
    model.settle(1.0, true);
    let torsion = 200e9 / 2.6 * SECTION.torsion_constant_m4();
    assert_near(10.0 * model.buckling(1.0, 1e-4).unwrap().factor, 4.013 * (EI * torsion).sqrt() / 16.0, 0.01);
}

/// The tip's greatest rise in each cycle, after it is let go from the shape that its weight gives it.
fn ring(relaxation_s: f64, cycles: usize) -> Vec<f64> {
    let mut model = cantilever(8, DVec3::ZERO);
    model.field_m_s2 = DVec3::Y;
    model.settle(1.0, true);
    model.field_m_s2 = DVec3::ZERO;
    (0..=8).for_each(|link| model.set_damping(link, relaxation_s));
    let ticks = (TAU * 16.0 / 3.516 / (EI / KG_M).sqrt() / TICK_S).round() as usize;
    let mut next = || {
        assert_eq!(model.step(TICK_S), Stepped::Whole);
        tip(&model).y
    };
    (0..ticks / 2).for_each(|_| _ = next());
    (0..cycles).map(|_| (0..ticks).map(|_| next()).fold(0.0, f64::max)).collect()
}

#[test]
fn a_swing_keeps_its_size_unless_it_is_damped() {
    let free = ring(0.0, 21);
    assert_near(free[20], free[0], 0.03);
    let damped = ring(2.0 * 0.02 / (3.516 * (EI / KG_M).sqrt() / 16.0), 11);
    assert_near((damped[0] / damped[10]).ln() / 10.0, TAU * 0.02, 0.03);
}

#[test]
fn a_beam_that_is_built_in_at_both_ends_sheds_load_until_three_hinges_form() {
    let plastic_nm = 250e6 * 0.12 * 0.05 * 0.05 / 4.0;
    let mut model = beam(8, [Restraint::Fixed, Restraint::Free]);
    // The far end may draw in, so that the beam does not hang as a cable.
    let held = [DMat3::from_diagonal(DVec3::new(0.0, 1.0, 1.0)), DMat3::IDENTITY];
    model.add_guide(9, loadpath_mechanics::dynamics::Guide { anchor_m: DVec3::X * LENGTH_M, held });
    (0..=8).for_each(|link| model.set_limit(link, Limit::yielding(SECTION, &STEEL)));
    // The ends yield at wL² = 12 Mp, and the middle at 16 Mp.
    model.field_m_s2 = DVec3::NEG_Y * 15.5 * plastic_nm / 16.0 / KG_M;
    assert_eq!(model.settle(1.0, true), 1.0);
    assert_near(model.forces(0).bending_nm[1].abs(), plastic_nm, 2e-3);
    assert_near(model.forces(4).bending_nm[1].abs(), (15.5 / 8.0 - 1.0) * plastic_nm, 5e-3);
    // The ends have turned by wL³/24EI − Mp·L/2EI, and stay so.
    assert_near(4.0 * model.plastic_strains(0)[0], (15.5 / 6.0 - 2.0) * plastic_nm / EI, 0.02);
    model.field_m_s2 = DVec3::ZERO;
    model.settle(1.0, true);
    assert_near(model.forces(4).bending_nm[1].abs(), (15.5 / 12.0 - 1.0) * plastic_nm, 0.02);
}

#[test]
fn a_beam_on_a_pin_swings_down_and_keeps_its_energy() {
    let mut model = beam(8, [Restraint::Pinned, Restraint::Free]);
    model.field_m_s2 = DVec3::NEG_Y * 10.0;
    (0..=8).for_each(|link| model.set_damping(link, 1e-3));
    assert_eq!(model.settle(1.0, true), 0.0);
    let pulls = (0..240).map(|_| {
        assert_eq!(model.step(TICK_S), Stepped::Whole);
        model.reaction(0).force_n.y
    });
    // Let go from level, a rod pulls with two and a half times its weight at the bottom.
    assert_near(pulls.fold(0.0, f64::max), 2.5 * KG_M * LENGTH_M * 10.0, 0.03);
}

#[test]
fn a_stay_and_a_prop_take_their_share_by_stiffness() {
    let (own_n_m, load_n) = (3.0 * EI / 64.0, DVec3::NEG_Y * 10.0);
    let mut stayed = cantilever(8, load_n);
    let ends = [(Some(9), DVec3::ZERO), (None, DVec3::new(LENGTH_M, 3.0, 0.0))];
    stayed.springs.push(Spring {
        ends,
        stiffness_n_m: 3.0 * own_n_m,
        rest_length_m: 3.0,
        tether: true,
        ..Spring::default()
    });
    stayed.settle(1.0, true);
    assert_near(stayed.springs[0].tension_n, 7.5, 1e-3);

    let mut propped = cantilever(8, load_n);
    let (at_m, gap_m) = (DVec3::X * LENGTH_M, 4.0 / own_n_m);
    let prop =
        Contact { nodes: [Some(9), None], at_m, normal: DVec3::Y, gap_m, stiffness_n_m: 1e9, ..Contact::default() };
    propped.contacts.push(prop);
    propped.settle(1.0, true);
    assert_near(propped.contacts[0].force_n.y, 6.0, 1e-3);
}

#[test]
fn a_cable_sags_as_a_catenary_does() {
    // With H = wa, a catenary over a span S is 2a·sinh(S/2a) long.
    let (span_m, a_m, weight_n_m) = (50.0_f64, 200.0, 30.0);
    let length_m = 2.0 * a_m * (0.5 * span_m / a_m).sinh();
    let [tension_n, _] = cable_tension_n(1e12, length_m, weight_n_m * length_m, DVec3::X * span_m);
    assert_near(tension_n, weight_n_m * a_m, 5e-3);
    assert_near(cable_tension_n(1e6, 10.0, 1.0, DVec3::X * 10.01)[0], 1e4, 1e-6);
}

/// A catenary's level pull is under its weight times its span over its length, once it hangs in a loop.
#[test]
fn a_cables_pull_fades_as_its_ends_meet() {
    let (length_m, weight_n) = (5.0, 250.0);
    let pull = |span_m: f64| cable_tension_n(3e7, length_m, weight_n, DVec3::X * span_m);
    assert_eq!(pull(0.0)[0], 0.0);
    for span_m in [1e-6, 1e-3, 0.5] {
        let [tension_n, slope_n_m] = pull(span_m);
        assert!(tension_n > 0.0 && tension_n < weight_n * span_m / length_m, "{tension_n} N over {span_m} m");
        assert_near(slope_n_m, (pull(1.001 * span_m)[0] - tension_n) / (1e-3 * span_m), 1e-3);
    }
}

#[test]
fn a_driven_support_keeps_its_speed_through_a_shortened_step() {
    // The joint at the tip has no mass, and carries more than the last section can.
    let mut model = cantilever(2, DVec3::X * 3.0 * 250e6 * 0.12 * 0.05);
    (0..=2).for_each(|link| model.set_limit(link, Limit::yielding(SECTION, &STEEL)));
    model.nodes[0].drive_m = DVec3::Y * 1.2 * TICK_S;
    assert_eq!(model.step(TICK_S), Stepped::Slowed);
    assert_near(model.nodes[0].motion.velocity[0].y, 1.2, 1e-9);
}
