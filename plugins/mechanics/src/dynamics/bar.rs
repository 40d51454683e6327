//! One link of a frame that moves: the gap at its section, and the force that closes it.

use glam::{DQuat, DVec3};
use nalgebra::{Matrix6, Vector6};
use serde::{Deserialize, Serialize};

use super::{
    Node,
    plastic::{Flow, demand},
    rigidity::Rigidity,
};
use crate::{
    Portable,
    frame::{Link, halves, section_forces, stack},
    profile::Section,
    section::{SectionForces, Strengths},
};

/// The bow of a yielding link depends on its force, and its force on its bow. Three passes settle that.
const BOW_PASSES: usize = 3;
/// A force this far past the yield surface is no rounding.
const PAST_YIELD: f64 = 1.001;

/// What a link gives way in, beside its hinge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    /// Along the normal of its section.
    Slide,
    /// A soft spring across a direction, which is given in the section's axes.
    Isolator { upward: DVec3, stiffness_n_m: f64 },
}

/// What a link does when it is overloaded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limit(Behavior);

#[derive(Clone, Copy, Debug, Default)]
enum Behavior {
    #[default]
    Elastic,
    /// The reciprocal of each plastic force.
    Yields(Vector6<f64>),
    Cracks(Section, Strengths),
}

fn six_forces(forces: &SectionForces) -> Vector6<f64> {
    let ([along_y, along_z], [about_y, about_z]) = (forces.shear_n, forces.bending_nm);
    Vector6::new(forces.axial_n, along_y, along_z, forces.torsion_nm, about_y, about_z)
}

impl Limit {
    pub fn yielding(section: Section, strengths: &Strengths) -> Self {
        Self(Behavior::Yields(six_forces(&section.plastic_forces(strengths)).map(f64::recip)))
    }

    /// The geometric mean of its two plastic moments, if it yields.
    pub fn plastic_moment_nm(&self) -> Option<f64> {
        let Behavior::Yields(per_plastic) = &self.0 else { return None };
        Some((per_plastic[4] * per_plastic[5]).sqrt().recip())
    }

    pub fn yields(&self) -> bool {
        matches!(self.0, Behavior::Yields(_))
    }

    /// Whether a section that yields could not carry these forces.
    pub fn is_exceeded_by(&self, forces: &SectionForces) -> bool {
        matches!(&self.0, Behavior::Yields(per_plastic) if demand(&six_forces(forces), per_plastic) > PAST_YIELD)
    }

    /// It stays elastic, and whoever steps the model breaks it. A blow is cut off where it would.
    pub fn cracking(section: Section, strengths: &Strengths) -> Self {
        Self(Behavior::Cracks(section, *strengths))
    }
}

/// A link, with what a moving frame needs to know of it.
#[derive(Clone, Copy, Debug)]
pub struct Joining {
    pub link: Link,
    pub release: Option<Release>,
    /// The mass in each arm that the arm itself carries.
    pub densities_kg_m3: [f64; 2],
    /// How far its axial force acts off center, for bending about y and z. A perfect strut would never buckle.
    pub eccentricity_m: [f64; 2],
    pub set: Option<Set>,
}

/// How a link differs for good from how it was built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Set {
    /// Of the section on its first node, in that node's axes.
    shift_m: DVec3,
    /// Of the section on each node, in its own axes.
    turns: [DQuat; 2],
    /// The part of the shift and turn that is from yielding, in the section's axes.
    pub(super) plastic: [DVec3; 2],
    /// All the plastic strain that it has been through, to and fro.
    pub(super) travel: f64,
}

impl Set {
    pub fn shift_m(&self) -> DVec3 {
        self.shift_m
    }
}

/// Where a node is, and its turn from how it was built.
pub(super) type Stance = (DVec3, DQuat);

pub(super) struct Bar {
    pub nodes: [usize; 2],
    pub kind: usize,
    pub limit: Limit,
    pub relaxation_s: f64,
    pub set: Option<Box<Set>>,
    /// From each node to the section, and the section's axes, as built.
    levers_m: [DVec3; 2],
    axes: DQuat,
    /// The gap that the arms' own mass opens for each m/s² along every axis.
    sag: Vector6<f64>,
    eccentricity_m: [f64; 2],
    /// As of the last solve.
    pub strain: Vector6<f64>,
    pub force: Vector6<f64>,
}

/// A link's section as its two nodes hold it.
pub(super) struct Gap {
    /// Half way between the two sides' axes.
    pub axes: DQuat,
    /// From each node to the middle of the gap, in world axes.
    pub levers_m: [DVec3; 2],
    /// The shift and turn from the first side to the second, in `axes`.
    pub opening: Vector6<f64>,
}

/// What holds for every link during one solve.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub field_m_s2: DVec3,
    /// The reciprocal of the step, or zero where nothing is damped.
    pub per_s: f64,
    pub may_yield: bool,
}

pub(super) struct Response {
    pub force: Vector6<f64>,
    /// The elastic gap, with its bow counted as stretch.
    pub strain: Vector6<f64>,
    /// The slope of the stretch against the gap, less the gap's own axial part.
    pub bowing: Vector6<f64>,
    pub is_overloaded: bool,
    pub flow: Option<Box<Flow>>,
}

impl Response {
    /// What the nodes feel: the force, and the axial force's leverage on the bow.
    #[inline(always)]
    pub fn total(&self) -> Vector6<f64> {
        self.force + self.bowing * self.force[0]
    }
}

/// The rotation vector of a quaternion that turns by less than half a circle.
#[inline]
fn logarithm(turn: DQuat) -> DVec3 {
    let sine_squared = turn.xyz().length_squared();
    // The series of asin(s)/s, whose next term is under 1e-11 here.
    let stretch = if sine_squared < 4e-3 {
        1.0 + sine_squared * (1.0 / 6.0 + sine_squared * (3.0 / 40.0 + sine_squared * 5.0 / 112.0))
    } else {
        sine_squared.sqrt().min(1.0).arcsine() / sine_squared.sqrt()
    };
    turn.xyz() * (2.0 * stretch)
}

impl Bar {
    pub fn new(joining: &Joining, built_m: [DVec3; 2], kind: usize, rigidity: &Rigidity, nodes: &[Node]) -> Self {
        let Joining { link, densities_kg_m3, eccentricity_m, set, .. } = *joining;
        let mut bar = Self {
            nodes: link.nodes,
            kind,
            limit: Limit::default(),
            relaxation_s: 0.0,
            set: set.map(Box::new),
            levers_m: built_m.map(|node_m| link.at_m - node_m),
            axes: DQuat::from_mat3(&link.axes).normalize(),
            sag: rigidity.unit_sags[0] * densities_kg_m3[0] + rigidity.unit_sags[1] * densities_kg_m3[1],
            eccentricity_m: if rigidity.play.is_some() { [0.0; 2] } else { eccentricity_m },
            strain: Vector6::zeros(),
            force: Vector6::zeros(),
        };
        bar.measure(rigidity, nodes);
        bar
    }

    pub fn stances(&self, nodes: &[Node]) -> [Stance; 2] {
        self.nodes.map(|node| (nodes[node].motion.at_m, nodes[node].motion.turn))
    }

    /// Finds the strain from what is saved, so that a model which is built again goes on with the same bits.
    fn measure(&mut self, rigidity: &Rigidity, nodes: &[Node]) {
        self.strain = self.stretched(rigidity, &self.gap(self.stances(nodes)).opening).0;
    }

    /// As it was built, with nothing open.
    pub fn closed_gap(&self) -> Gap {
        Gap { axes: self.axes, levers_m: self.levers_m, opening: Vector6::zeros() }
    }

    /// From each node to its side of the section, and that side's axes.
    #[inline(always)]
    fn sides(&self, [(_, first), (_, second)]: [Stance; 2]) -> ([DVec3; 2], [DQuat; 2]) {
        let (lever_m, axes) = match &self.set {
            None => (self.levers_m[0], [self.axes; 2]),
            Some(set) => (self.levers_m[0] + set.shift_m, set.turns.map(|turn| self.axes * turn)),
        };
        let axes = [first * axes[0], second * axes[1]];
        let same_way = if axes[0].dot(axes[1]) < 0.0 { -axes[1] } else { axes[1] };
        ([first * lever_m, second * self.levers_m[1]], [axes[0], same_way])
    }

    #[inline(always)]
    pub fn gap(&self, stances: [Stance; 2]) -> Gap {
        let (levers_m, [first, second]) = self.sides(stances);
        let (apart_m, axes) = (stances[1].0 - stances[0].0 + (levers_m[1] - levers_m[0]), (first + second).normalize());
        Gap {
            axes,
            levers_m: [levers_m[0] + 0.5 * apart_m, levers_m[1] - 0.5 * apart_m],
            opening: stack(axes.conjugate() * apart_m, logarithm(first.conjugate() * second)),
        }
    }

    /// An elastic gap with its bow added to its stretch, and the slope of that bow.
    #[inline(always)]
    fn stretched(&self, rigidity: &Rigidity, gap: &Vector6<f64>) -> (Vector6<f64>, Vector6<f64>) {
        let (mut strain, mut bowing) = (*gap, rigidity.bow * gap);
        strain[0] += 0.5 * bowing.dot(gap) + self.eccentricity_m[0] * gap[4] + self.eccentricity_m[1] * gap[5];
        bowing[4] += self.eccentricity_m[0];
        bowing[5] += self.eccentricity_m[1];
        (strain, bowing)
    }

    /// How many times stiffer its damping makes it within one step.
    #[inline(always)]
    pub fn stiffening(&self, conditions: &Conditions) -> f64 {
        1.0 + self.relaxation_s * conditions.per_s
    }

    /// The damper lies beside the elastic part alone, so it puts no force on a hinge that is flowing.
    #[inline(always)]
    pub fn respond(&self, rigidity: &Rigidity, gap: &Gap, conditions: &Conditions) -> Response {
        let (stiffening, field) = (self.stiffening(conditions), gap.axes.conjugate() * conditions.field_m_s2);
        let sag = self.sag.component_mul(&stack(field, DVec3::new(0.0, field.z, field.y)));
        let unstressed = sag + self.strain * (stiffening - 1.0);
        let force_at = |strain: &Vector6<f64>| rigidity.stiffness * (strain * stiffening - unstressed);
        let (strain, bowing) = self.stretched(rigidity, &gap.opening);
        let mut response = Response { force: force_at(&strain), strain, bowing, is_overloaded: false, flow: None };
        let Behavior::Yields(per_plastic) = &self.limit.0 else { return response };
        let demand = demand(&response.force, per_plastic);
        response.is_overloaded = demand > 1.0;
        if response.is_overloaded && conditions.may_yield {
            let (stiffness, mut elastic) = (rigidity.stiffness * stiffening, gap.opening / demand);
            for _ in 0..BOW_PASSES {
                let (bent, bowing) = self.stretched(rigidity, &elastic);
                let mut trial = gap.opening;
                trial[0] += bent[0] - elastic[0];
                let flow = Flow::new(&force_at(&trial), &stiffness, per_plastic);
                elastic = gap.opening - flow.slip;
                (response.force, response.strain, response.bowing) = (flow.force, trial - flow.slip, bowing);
                response.flow = Some(Box::new(flow));
            }
        }
        response
    }

    /// The slope of the section's force against its strain.
    pub fn slope(&self, rigidity: &Rigidity, response: &Response, conditions: &Conditions) -> Matrix6<f64> {
        let stiffness = rigidity.stiffness * self.stiffening(conditions);
        match (&response.flow, &self.limit.0) {
            (Some(flow), Behavior::Yields(per_plastic)) => flow.tangent(&stiffness, per_plastic),
            _ => stiffness,
        }
    }

    /// Keeps what has flowed, turned or slid in a solve that has put the nodes where they now are.
    pub fn keep_slip(&mut self, rigidity: &Rigidity, nodes: &[Node], conditions: &Conditions) {
        let gap = self.gap(self.stances(nodes));
        let Response { mut strain, flow, .. } = self.respond(rigidity, &gap, conditions);
        if let Some(flow) = flow {
            let (set, slip) = (self.set.get_or_insert_default(), halves(&flow.slip));
            set.plastic = [set.plastic[0] + slip[0], set.plastic[1] + slip[1]];
            set.travel += rigidity.strain_of(slip);
        }
        if let Some(play) = &rigidity.play {
            strain -= play * strain;
        }
        let mut elastic = strain;
        elastic[0] -= self.stretched(rigidity, &strain).0[0] - strain[0];
        self.leave_open(&elastic, rigidity, nodes);
    }

    pub fn fit(&mut self, rigidity: &Rigidity, nodes: &[Node]) {
        self.leave_open(&Vector6::zeros(), rigidity, nodes);
    }

    /// Moves the section on its nodes until only this much of the gap is left.
    fn leave_open(&mut self, left: &Vector6<f64>, rigidity: &Rigidity, nodes: &[Node]) {
        let (stances, [shift_m, turn_rad]) = (self.stances(nodes), halves(left));
        let closed_rad = halves(&self.gap(stances).opening)[1] - turn_rad;
        let shares = [rigidity.first_share, rigidity.first_share - 1.0];
        for (turn, share) in self.set.get_or_insert_default().turns.iter_mut().zip(shares) {
            *turn = (*turn * DQuat::from_scaled_axis(closed_rad * share)).normalize();
        }
        let gap = self.gap(stances);
        self.set.get_or_insert_default().shift_m +=
            stances[0].1.conjugate() * (gap.axes * (halves(&gap.opening)[0] - shift_m));
        self.measure(rigidity, nodes);
    }

    pub fn force_on_first(&self) -> Vector6<f64> {
        let Some(set) = &self.set else { return self.force };
        let [force, moment] = halves(&self.force).map(|half| set.turns[0] * half);
        stack(force, moment)
    }

    pub fn section_m(&self, side: usize, rigidity: &Rigidity, nodes: &[Node]) -> DVec3 {
        let (motion, mut bent) = (&nodes[self.nodes[side]].motion, self.strain);
        // The stretch is too small to see, and a slide's is not the arm's.
        bent[0] = 0.0;
        let reach_m = DVec3::from_slice((rigidity.reaches[side] * bent).as_slice());
        motion.at_m + motion.turn * (self.levers_m[side] + self.axes * reach_m)
    }

    /// A force over what would crack it, or zero if it does not crack.
    pub fn cracking_share(&self, force: &Vector6<f64>) -> f64 {
        let Behavior::Cracks(section, strengths) = &self.limit.0 else { return 0.0 };
        section.stresses(&section_forces(force)).utilization(strengths).governing().0
    }
}
