use glam::{DMat3, DVec3};
use loadpath_mechanics::{
    elasticity::Elastic,
    frame::{Arm, Frame, Link, Node, NodeLoad, Restraint, Solution, Wrench},
    section::Rectangle,
};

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
        section: SECTION,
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
        Link { nodes: [a, b], at_m: place(a).midpoint(place(b)), axes, section: SECTION, arms: [arm; 2], hinge: None }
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
