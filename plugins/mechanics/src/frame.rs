//! A linear elastic 3D frame with six freedoms a node, solved by sparse Cholesky.
//!
//! A [`Link`] joins two nodes through a section somewhere between them. Each node reaches the
//! section by a prismatic [`Arm`], so a chain of links is exactly an Euler-Bernoulli beam, and the
//! force in a link is the force in that section. Valid for small deflections.

use glam::{DMat3, DVec3};
use nalgebra::{Matrix6, Vector6};

use crate::{
    Portable,
    block_solver::{BlockMatrix, Factors, invert},
    elasticity::Elastic,
    profile::Section,
    section::SectionForces,
};

/// The share of its stiffness that a pin or hinge keeps against turning. It makes a mechanism
/// solvable, and is far too little to carry a moment that anything else can.
const TOKEN_STIFFNESS: f64 = 1e-8;
/// A rectangle's form factor for shear, 6/5, from the strain energy of its parabolic shear stress.
const SHEAR_FORM_FACTOR: f64 = 1.2;

/// A force, and a moment about the point it acts at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench {
    pub force_n: DVec3,
    pub moment_nm: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Restraint {
    Free,
    /// Holds the three translations.
    Pinned,
    Fixed,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at_m: DVec3,
    pub restraint: Restraint,
}

/// The elastic bar from a node to a link's section.
#[derive(Clone, Copy, Debug)]
pub struct Arm {
    pub length_m: f64,
    pub elastic: Elastic,
    /// Adds Timoshenko's shear deformation, which governs in squat blocks.
    pub squat: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub nodes: [usize; 2],
    /// The center of the section.
    pub at_m: DVec3,
    /// The section's axes, x pointing from the first node's side to the second's.
    pub axes: DMat3,
    pub section: Section,
    /// A node that lies in the section has no arm. At least one must.
    pub arms: [Option<Arm>; 2],
    /// A unit axis, in the section's axes, about which the link turns freely.
    pub hinge: Option<DVec3>,
}

/// A spring between a node and the ground, at a point that is rigidly tied to the node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub node: usize,
    pub at_m: DVec3,
    /// Out of the ground, and of unit length.
    pub normal: DVec3,
    pub normal_n_m: f64,
    pub sliding_n_m: f64,
}

impl Pad {
    fn stiffness(&self, node: &Node) -> Matrix6<f64> {
        let (first, second) = self.normal.any_orthonormal_pair();
        let along = |(axis, stiffness_n_m): (DVec3, f64)| {
            let unit = stack(axis, (self.at_m - node.at_m).cross(axis));
            unit * unit.transpose() * stiffness_n_m
        };
        [(self.normal, self.normal_n_m), (first, self.sliding_n_m), (second, self.sliding_n_m)]
            .into_iter()
            .map(along)
            .sum()
    }

    /// How far it has lifted off the ground. Below zero it presses on it.
    pub fn lift_m(&self, nodes: &[Node], solution: &Solution) -> f64 {
        let [shift, turn] = solution.deflections[self.node];
        (shift + turn.cross(self.at_m - nodes[self.node].at_m)).dot(self.normal)
    }
}

/// The load on a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeLoad {
    /// Everything, about the node.
    pub total: Wrench,
    /// The part of `total` that is spread evenly through the node's arms, such as weight.
    pub spread_n_m3: DVec3,
}

/// One of the loads in a node's total, and where it really acts. Listing it makes a load along a
/// beam exact, where the total alone would put it at the node.
#[derive(Clone, Copy, Debug)]
pub struct PointLoad {
    pub node: usize,
    pub at_m: DVec3,
    pub wrench: Wrench,
}

/// What one load case does to a frame.
pub struct Solution {
    /// What each link's second node exerts on its first, in the section's axes.
    pub sections: Vec<SectionForces>,
    /// What each node's restraint exerts on the frame.
    pub reactions: Vec<Wrench>,
    /// Each node's shift, and its turn as a rotation vector.
    pub deflections: Vec<[DVec3; 2]>,
}

#[derive(Debug, thiserror::Error)]
#[error("the frame's stiffness is singular: some part of it is not held")]
pub struct Singular;

struct Element {
    link: Link,
    stiffness: Matrix6<f64>,
    /// From each node to the section.
    levers_m: [DVec3; 2],
    /// The gap that each arm opens under 1 N/m³ along every axis at once.
    unit_sags: [Vector6<f64>; 2],
}

/// A factored frame, ready for any number of load cases.
pub struct Frame {
    elements: Vec<Element>,
    /// For each node, the elements and ends where it has a slender arm.
    beams_at: Vec<Vec<(usize, usize)>>,
    /// For each node, 1 for a freedom that can move and 0 for one that is held.
    free: Vec<Vector6<f64>>,
    factors: Factors,
}

/// Which way along x each arm runs from its node: the first ends at the section and the second starts there.
pub(crate) const DIRECTION: [f64; 2] = [1.0, -1.0];

impl Arm {
    /// The displacement of a cantilever's tip under a unit tip load.
    pub(crate) fn flexibility(&self, section: Section, direction: f64) -> Matrix6<f64> {
        let (length, shear_pa) = (self.length_m, self.elastic.shear_modulus_pa());
        let slip = if self.squat { SHEAR_FORM_FACTOR * length / (shear_pa * section.area_m2()) } else { 0.0 };
        let mut tip = Matrix6::zeros();
        tip[(0, 0)] = length / (self.elastic.youngs_pa * section.area_m2());
        tip[(3, 3)] = length / (shear_pa * section.torsion_constant_m4());
        for (shift, turn, rigidity, sign) in self.bending_planes(section, direction) {
            tip[(shift, shift)] = length.cubed() / (3.0 * rigidity) + slip;
            tip[(turn, turn)] = length / rigidity;
            tip[(shift, turn)] = sign * length * length / (2.0 * rigidity);
            tip[(turn, shift)] = tip[(shift, turn)];
        }
        tip
    }

    /// The displacement of a cantilever's tip under an even load along each axis: wl⁴/8EI and wl³/6EI.
    pub(crate) fn sag(&self, section: Section, direction: f64, load_n_m: f64) -> Vector6<f64> {
        let mut tip = Vector6::zeros();
        tip[0] = load_n_m * self.length_m.squared() / (2.0 * self.elastic.youngs_pa * section.area_m2());
        for (shift, turn, rigidity, sign) in self.bending_planes(section, direction) {
            tip[shift] = load_n_m * self.length_m.whole_power(4) / (8.0 * rigidity);
            tip[turn] = sign * load_n_m * self.length_m.cubed() / (6.0 * rigidity);
        }
        tip
    }

    /// For each plane: the freedom that shifts, the one that turns, EI, and their relative sign.
    fn bending_planes(&self, section: Section, direction: f64) -> [(usize, usize, f64, f64); 2] {
        let [about_y, about_z] = section.inertia_m4();
        [(1, 5, self.elastic.youngs_pa * about_z, direction), (2, 4, self.elastic.youngs_pa * about_y, -direction)]
    }
}

impl Element {
    fn new(link: Link, nodes: &[Node]) -> Result<Self, Singular> {
        let arms = link.arms.iter().zip(DIRECTION);
        let flexibility: Matrix6<f64> =
            arms.filter_map(|(arm, direction)| Some(arm.as_ref()?.flexibility(link.section, direction))).sum();
        let mut stiffness = invert(&flexibility).ok_or(Singular)?;
        if let Some(axis) = link.hinge {
            // Sherman and Morrison's update. Inverting with the hinge in place would lose eight digits.
            let turn = stack(DVec3::ZERO, axis);
            let (moment, token) = (stiffness * turn, TOKEN_STIFFNESS / turn.dot(&(flexibility * turn)));
            stiffness -= moment * moment.transpose() / (turn.dot(&moment) + token);
        }
        let sag = |end: usize, arm: Arm| arm.sag(link.section, DIRECTION[end], link.section.area_m2()) * DIRECTION[end];
        let unit_sags = [0, 1].map(|end| link.arms[end].map(|arm| sag(end, arm)).unwrap_or_default());
        Ok(Self { link, stiffness, levers_m: link.nodes.map(|node| link.at_m - nodes[node].at_m), unit_sags })
    }

    /// The gap that one node's displacement opens at the section, in the section's axes.
    fn gap(&self, end: usize, motion: &Vector6<f64>) -> Vector6<f64> {
        let ([shift, turn], to_section) = (halves(motion), self.link.axes.transpose());
        stack(to_section * (shift + turn.cross(self.levers_m[end])), to_section * turn) * -DIRECTION[end]
    }

    /// A force in the section as one node feels it: the transpose of [`gap`](Self::gap).
    fn at_node(&self, end: usize, force: &Vector6<f64>) -> Vector6<f64> {
        let [force, moment] = halves(force).map(|half| self.link.axes * half);
        stack(force, moment + self.levers_m[end].cross(force)) * -DIRECTION[end]
    }

    /// Applies [`at_node`](Self::at_node) to each row of a matrix, and returns them as columns.
    fn rows_at_node(&self, end: usize, matrix: &Matrix6<f64>) -> Matrix6<f64> {
        Matrix6::from_columns(&[0, 1, 2, 3, 4, 5].map(|row| self.at_node(end, &matrix.row(row).transpose())))
    }

    /// The gap that the arms' own loads would open if the section were cut.
    fn spread_load_gap(&self, loads: &[NodeLoad]) -> Vector6<f64> {
        let tip = |end: usize| {
            let load = self.link.axes.transpose() * loads[self.link.nodes[end]].spread_n_m3;
            self.unit_sags[end].component_mul(&stack(load, DVec3::new(0.0, load.z, load.y)))
        };
        tip(0) + tip(1)
    }

    /// The gap that a load part of the way along one arm would open if the section were cut.
    fn point_load_gap(&self, end: usize, load: &PointLoad) -> Option<Vector6<f64>> {
        let (arm, to_section) = (self.link.arms[end]?, self.link.axes.transpose());
        let offset = to_section * (load.at_m - self.link.at_m);
        let beyond_m = (-offset.x * DIRECTION[end]).max(0.0);
        let bent = Some(Arm { length_m: arm.length_m - beyond_m, ..arm }).filter(|bent| bent.length_m > 0.0)?;
        let (force, to_tip) = (to_section * load.wrench.force_n, DVec3::X * beyond_m * DIRECTION[end]);
        let moment = to_section * load.wrench.moment_nm + (offset + to_tip).cross(force);
        let moved = bent.flexibility(self.link.section, DIRECTION[end]) * stack(force, moment);
        let turn = halves(&moved)[1];
        Some((moved + stack(turn.cross(to_tip), DVec3::ZERO)) * DIRECTION[end])
    }

    /// Adds a force in the section to the loads on its two nodes.
    fn add_to_nodes(&self, force: &Vector6<f64>, nodal: &mut [Vector6<f64>]) {
        (0..2).for_each(|end| nodal[self.link.nodes[end]] += self.at_node(end, force));
    }
}

#[inline]
pub(crate) fn stack(top: DVec3, bottom: DVec3) -> Vector6<f64> {
    Vector6::new(top.x, top.y, top.z, bottom.x, bottom.y, bottom.z)
}

#[inline]
pub(crate) fn halves(six: &Vector6<f64>) -> [DVec3; 2] {
    [DVec3::new(six[0], six[1], six[2]), DVec3::new(six[3], six[4], six[5])]
}

#[inline]
pub(crate) fn section_forces(six: &Vector6<f64>) -> SectionForces {
    SectionForces { axial_n: six[0], shear_n: [six[1], six[2]], torsion_nm: six[3], bending_nm: [six[4], six[5]] }
}

impl Restraint {
    /// 1 for each freedom that can move, and 0 for each that is held.
    #[inline]
    pub(crate) fn freedoms(self) -> Vector6<f64> {
        match self {
            Self::Free => stack(DVec3::ONE, DVec3::ONE),
            Self::Pinned => stack(DVec3::ZERO, DVec3::ONE),
            Self::Fixed => Vector6::zeros(),
        }
    }
}

impl Frame {
    /// Assembles and factors the stiffness. Its nodes must be held against moving as a rigid body.
    pub fn new(nodes: &[Node], links: &[Link]) -> Result<Self, Singular> {
        Self::on_pads(nodes, links, &[])
    }

    /// As [`new`](Self::new), with springs under some nodes that are free. They pull as well as push.
    pub fn on_pads(nodes: &[Node], links: &[Link], pads: &[Pad]) -> Result<Self, Singular> {
        let free: Vec<_> = nodes.iter().map(|node| node.restraint.freedoms()).collect();
        let (mut elements, mut beams_at) = (Vec::with_capacity(links.len()), vec![Vec::new(); nodes.len()]);
        let mut matrix = BlockMatrix::new(nodes.len(), links.len());
        for (index, &link) in links.iter().enumerate() {
            let element = Element::new(link, nodes)?;
            let forces = [0, 1].map(|end| element.rows_at_node(end, &element.stiffness));
            let block = |row: usize, column: usize| {
                let moving = free[link.nodes[row]] * free[link.nodes[column]].transpose();
                element.rows_at_node(row, &forces[column]).component_mul(&moving)
            };
            matrix.couple(link.nodes[0], link.nodes[1], block(0, 1), None);
            for (end, node) in link.nodes.into_iter().enumerate() {
                matrix.diagonal[node] += block(end, end);
                beams_at[node].extend(link.arms[end].filter(|arm| !arm.squat).map(|_| (index, end)));
            }
            elements.push(element);
        }
        pads.iter().for_each(|pad| matrix.diagonal[pad.node] += pad.stiffness(&nodes[pad.node]));
        for ((node, block), free) in nodes.iter().zip(&mut matrix.diagonal).zip(&free) {
            let token = if node.restraint == Restraint::Pinned { TOKEN_STIFFNESS * block.trace() } else { 0.0 };
            *block += Matrix6::from_diagonal(&free.map(|moves| if moves > 0.0 { token } else { 1.0 }));
        }
        Ok(Self { elements, beams_at, free, factors: matrix.factor().ok_or(Singular)? })
    }

    /// Solves for one load on each node.
    pub fn solve(&self, loads: &[NodeLoad], points: &[PointLoad]) -> Solution {
        let mut motion: Vec<_> = loads.iter().map(|load| stack(load.total.force_n, load.total.moment_nm)).collect();
        let mut unbalanced: Vec<_> = motion.iter().map(|load| -load).collect();
        let mut sags: Vec<_> = self.elements.iter().map(|element| element.spread_load_gap(loads)).collect();
        for point in points {
            for &(index, end) in &self.beams_at[point.node] {
                sags[index] += self.elements[index].point_load_gap(end, point).unwrap_or_default();
            }
        }
        for (element, sag) in self.elements.iter().zip(&sags) {
            element.add_to_nodes(&(element.stiffness * sag), &mut motion);
        }
        motion.iter_mut().zip(&self.free).for_each(|(load, free)| load.component_mul_assign(free));
        self.factors.solve(&mut motion);

        let section = |(element, sag): (&Element, &Vector6<f64>)| {
            let opened = |end: usize| element.gap(end, &motion[element.link.nodes[end]]);
            let force = element.stiffness * (opened(0) + opened(1) - sag);
            element.add_to_nodes(&force, &mut unbalanced);
            section_forces(&force)
        };
        let sections = self.elements.iter().zip(&sags).map(section).collect();
        // What is left on a freedom that can move is only rounding.
        let reaction = |(unbalanced, free): (&Vector6<f64>, &Vector6<f64>)| {
            let [force_n, moment_nm] = halves(&(unbalanced - unbalanced.component_mul(free)));
            Wrench { force_n, moment_nm }
        };
        Solution {
            sections,
            reactions: unbalanced.iter().zip(&self.free).map(reaction).collect(),
            deflections: motion.iter().map(halves).collect(),
        }
    }
}
