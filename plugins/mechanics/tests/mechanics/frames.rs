use glam::{DMat3, DVec3};
use loadpath_mechanics::{
    elasticity::Elastic,
    frame::{Arm, Frame, Link, Node, NodeLoad, Restraint, Solution, Wrench},
    section::Rectangle,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::assert_near;

const SECTION: Rectangle = Rectangle { depth_m: 0.2, width_m: 0.1 };
const EI: f64 = 200e9 * 0.1 * 0.008 / 12.0;

/// A 4 m beam along x under 1000 N/m: two parts, between two end nodes.
fn beam(ends: [Restraint; 2], hinged_middle: bool) -> Solution {
    let nodes = [(0.0, ends[0]), (1.0, Restraint::Free), (3.0, Restraint::Free), (4.0, ends[1])]
        .map(|(x, restraint)| Node { at_m: DVec3::X * x, restraint });
    let arm = Some(Arm { length_m: 1.0, elastic: Elastic { youngs_pa: 200e9, poisson: 0.3 }, squat: false });
    let link = |first: usize, arms, hinge| Link {
        nodes: [first, first + 1],
        at_m: DVec3::X * 2.0 * first as f64,
        axes: DMat3::IDENTITY,
        section: SECTION.into(),
        arms,
        hinge,
    };
    let links = [
        link(0, [None, arm], None),
        link(1, [arm, arm], hinged_middle.then_some(DVec3::Z)),
        link(2, [arm, None], None),
    ];
    let weight = NodeLoad {
        total: Wrench { force_n: DVec3::NEG_Y * 2000.0, ..Wrench::default() },
        spread_n_m3: DVec3::NEG_Y * 1000.0 / SECTION.area_m2(),
    };
    Frame::new(&nodes, &links).unwrap().solve(&[NodeLoad::default(), weight, weight, NodeLoad::default()], &[])
}

#[test]
fn a_cantilever_sags_by_wl4_over_8ei() {
    let solution = beam([Restraint::Fixed, Restraint::Free], false);
    assert_near(solution.deflections[3][0].y, -1000.0 * 256.0 / (8.0 * EI), 1e-9);
    assert_near(solution.reactions[0].moment_nm.z, 8000.0, 1e-9);
}

#[test]
fn fixed_ends_take_wl2_over_12_and_mid_span_wl2_over_24() {
    let solution = beam([Restraint::Fixed; 2], false);
    assert_near(solution.reactions[0].moment_nm.z, 16000.0 / 12.0, 1e-9);
    assert_near(solution.sections[1].bending_nm[1], 16000.0 / 24.0, 1e-9);
}

#[test]
fn a_beam_on_two_pins_is_solved_though_it_could_spin() {
    assert_near(beam([Restraint::Pinned; 2], false).sections[1].bending_nm[1], 2000.0, 1e-6);
}

#[test]
fn a_hinge_in_mid_span_leaves_two_cantilevers() {
    let solution = beam([Restraint::Fixed; 2], true);
    assert!(solution.sections[1].bending_nm[1].abs() < 1e-3);
    assert_near(solution.reactions[0].moment_nm.z, 2000.0, 1e-6);
}

#[test]
fn a_lattice_under_even_compression_shortens_as_its_columns_do() {
    // Three by three by three nodes, so that most have more than two neighbors.
    let place = |index: usize| DVec3::new((index % 3) as f64, (index / 9) as f64, (index / 3 % 3) as f64);
    let nodes: Vec<Node> = (0..27)
        .map(|index| Node { at_m: place(index), restraint: if index < 9 { Restraint::Fixed } else { Restraint::Free } })
        .collect();
    let arm = Some(Arm { length_m: 0.5, elastic: Elastic { youngs_pa: 200e9, poisson: 0.3 }, squat: true });
    let pairs = (0..27).flat_map(|a| (0..a).map(move |b| [a, b])).filter(|&[a, b]| place(a).distance(place(b)) == 1.0);
    let link = |[a, b]: [usize; 2]| {
        let axes = DMat3::from_quat(glam::DQuat::from_rotation_arc(DVec3::X, place(b) - place(a)));
        Link {
            nodes: [a, b],
            at_m: place(a).midpoint(place(b)),
            axes,
            section: SECTION.into(),
            arms: [arm; 2],
            hinge: None,
        }
    };
    let on_top = |index| NodeLoad {
        total: Wrench { force_n: DVec3::NEG_Y * if index < 18 { 0.0 } else { 4e6 }, ..Wrench::default() },
        ..NodeLoad::default()
    };
    let solution = Frame::new(&nodes, &pairs.map(link).collect::<Vec<_>>())
        .unwrap()
        .solve(&(0..27).map(on_top).collect::<Vec<_>>(), &[]);
    // PL/EA.
    (18..27).for_each(|top| assert_near(solution.deflections[top][0].y, -4e6 * 2.0 / (200e9 * 0.02), 1e-9));
}

/// The force in each section of a chain that hangs from a pin, and has a load at its far end. Each
/// part is given by its direction and length, its depth, and the axis of any hinge at its near end.
fn chain_forces_n(parts: &[(DVec3, f64, Option<DVec3>)], load_n: DVec3) -> Option<Vec<f64>> {
    let (mut nodes, mut links) = (vec![Node { at_m: DVec3::ZERO, restraint: Restraint::Pinned }], Vec::new());
    let (mut end_m, mut before) = (DVec3::ZERO, None);
    for (index, &(span_m, depth_m, hinge)) in parts.iter().enumerate() {
        let elastic = Elastic { youngs_pa: 30e9, poisson: 0.2 };
        let arm = Some(Arm { length_m: 0.5 * span_m.length(), elastic, squat: false });
        nodes.push(Node { at_m: end_m + 0.5 * span_m, restraint: Restraint::Free });
        links.push(Link {
            nodes: [index, index + 1],
            at_m: end_m,
            axes: DMat3::from_quat(glam::DQuat::from_rotation_arc(DVec3::X, span_m.normalize())),
            section: Rectangle { depth_m, width_m: 0.2 }.into(),
            arms: [before, arm],
            hinge: hinge.map(DVec3::normalize),
        });
        (end_m, before) = (end_m + span_m, arm);
    }
    let mut loads = vec![NodeLoad::default(); nodes.len()];
    loads[parts.len()].total.force_n = load_n;
    let sections = Frame::new(&nodes, &links).ok()?.solve(&loads, &[]).sections;
    Some(sections.iter().map(|forces| forces.axial_n.hypot(forces.shear_n[0].hypot(forces.shear_n[1]))).collect())
}

fn vector() -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-1.5..1.5).prop_map(DVec3::from).prop_filter("too short", |vector| vector.length() > 0.3)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_section_of_a_pinned_and_hinged_chain_carries_the_load_at_its_end(
        parts in prop::collection::vec((vector(), 0.05..1.0, prop::option::of(vector())), 1..6),
        load_n in vector(),
    ) {
        let forces_n = chain_forces_n(&parts, load_n);
        prop_assert!(forces_n.is_some(), "it was not solved");
        for force_n in forces_n.unwrap() {
            prop_assert!((force_n / load_n.length() - 1.0).abs() < 0.05, "{force_n} for {load_n}");
        }
    }
}
