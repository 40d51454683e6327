//! A frame's natural vibrations and its buckling load, by Lanczos's method on the tangent that steps it.

use glam::DVec3;
use nalgebra::{DMatrix, Vector6};

use super::{
    Model,
    equilibrium::{Rule, Trial, add_scaled, dot},
    tangent::Terms,
};
use crate::{
    block_solver::Factors,
    frame::{halves, stack},
};

/// This ω² is added to every mode and taken off again, so that a frame which is not held can be factored.
const SHIFT_RAD2_S2: f64 = 1.0;
/// A mode under this ω², which is 0.01 Hz, is a mechanism.
const MECHANISM_RAD2_S2: f64 = 4e-3;
/// No more mechanisms than this are passed over.
const MOST_MECHANISMS: usize = 24;
const MOST_STEPS: usize = 60;
/// Loads that would have to be multiplied by more than this to buckle a frame do not buckle it.
const LARGEST_FACTOR: f64 = 1e9;

type Field = Vec<Vector6<f64>>;

/// A natural mode.
#[derive(Clone, Debug)]
pub struct Vibration {
    pub hertz: f64,
    /// Each node's shift and turn, to any scale.
    pub shape: Vec<[DVec3; 2]>,
    /// For each link, its share of the mode's stiffness.
    pub shares: Vec<f64>,
}

/// The first way in which the present forces would buckle a frame.
#[derive(Clone, Debug)]
pub struct Buckling {
    /// What they would have to be multiplied by.
    pub factor: f64,
    pub shape: Vec<[DVec3; 2]>,
    /// For each link, its present axial force, and the work of that as the frame buckles, to any scale.
    pub axial_n: Vec<f64>,
    pub works: Vec<f64>,
}

/// A motion, and the forces that hold the frame in it. Their product is 1.
struct Direction {
    motion: Field,
    forces: Field,
}

impl Direction {
    fn under(forces: Field, factors: &Factors, known: [&[Self]; 2]) -> (Self, f64) {
        let mut new = Self { motion: forces.clone(), forces };
        factors.solve(&mut new.motion);
        // Twice, because rounding brings back what was taken out.
        for other in [known, known].into_iter().flatten().flatten() {
            let share = dot(&other.forces, &new.motion);
            add_scaled(&mut new.motion, &other.motion, -share);
            add_scaled(&mut new.forces, &other.forces, -share);
        }
        let size = dot(&new.motion, &new.forces).max(0.0).sqrt();
        new.motion.iter_mut().chain(&mut new.forces).for_each(|part| *part /= size);
        (new, size)
    }

    fn shape(&self) -> Vec<[DVec3; 2]> {
        self.motion.iter().map(halves).collect()
    }
}

/// The greatest μ in B·x = μ·K·x apart from those that are known, with K factored and B given as a function.
fn greatest(
    factors: &Factors,
    weigh: &dyn Fn(&Field) -> Field,
    start: &Field,
    known: &[Direction],
    tolerance: f64,
) -> Option<(f64, Direction)> {
    let (first, size) = Direction::under(weigh(start), factors, [known, &[]]);
    let mut basis = vec![Some(first).filter(|_| size > 0.0)?];
    let mut projected = DMatrix::<f64>::zeros(MOST_STEPS, MOST_STEPS);
    loop {
        let (count, pushed) = (basis.len(), weigh(&basis[basis.len() - 1].motion));
        projected[(count - 1, count - 1)] = dot(&basis[count - 1].motion, &pushed);
        let (next, size) = Direction::under(pushed, factors, [known, &basis]);
        let spectrum = projected.view((0, 0), (count, count)).into_owned().try_symmetric_eigen(f64::EPSILON, 1000)?;
        let (top, value) = spectrum.eigenvalues.argmax();
        let weights = spectrum.eigenvectors.column(top);
        // A mode that the start barely holds needs a few steps to show.
        let is_found = count >= 4 && size * weights[count - 1].abs() <= tolerance * value.abs();
        if is_found || count == MOST_STEPS || size <= 1e-12 * spectrum.eigenvalues.amax() || !size.is_finite() {
            let mut found =
                Direction { motion: vec![Vector6::zeros(); start.len()], forces: vec![Vector6::zeros(); start.len()] };
            for (direction, &weight) in basis.iter().zip(weights.iter()) {
                add_scaled(&mut found.motion, &direction.motion, weight);
                add_scaled(&mut found.forces, &direction.forces, weight);
            }
            return value.is_finite().then_some((value, found));
        }
        (projected[(count, count - 1)], projected[(count - 1, count)]) = (size, size);
        basis.push(next);
    }
}

impl Model {
    /// The same scatter on every machine, with a drift that favors the lowest modes.
    fn scattered(&self, seed: usize) -> Field {
        let number = |place: usize| {
            ((place + 1) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
                as f64
                / u64::MAX as f64
                - 0.5
        };
        let of_node = |node: usize| {
            Vector6::from_fn(|row, _| {
                number(6 * (node + seed * self.nodes.len()) + row) + number(usize::MAX / 2 + 6 * seed + row)
            })
        };
        (0..self.nodes.len()).map(|node| of_node(node).component_mul(&self.nodes[node].freedoms())).collect()
    }

    /// Each link's gap under a small motion.
    fn gaps<'a>(&'a self, trial: &'a Trial, motion: &'a Field) -> impl Iterator<Item = Vector6<f64>> + 'a {
        self.bars.iter().map(|bar| {
            let gap = bar.gap(bar.nodes.map(|node| trial.stances[node]));
            let [first, second] = [0, 1].map(|end| {
                let [shift, turn] = halves(&motion[bar.nodes[end]]);
                stack(gap.axes.conjugate() * (shift + turn.cross(gap.levers_m[end])), gap.axes.conjugate() * turn)
            });
            second - first
        })
    }

    /// The natural modes about the present shape, from the lowest, each to a share of its frequency of about
    /// `tolerance` squared. The loads stiffen or soften them, unless they buckle the frame. Mechanisms are left out.
    pub fn vibrations(&self, tolerance: f64) -> impl Iterator<Item = Vibration> {
        let (trial, rule) = (self.still_trial(), Rule { acceleration_gain: SHIFT_RAD2_S2, ..Rule::statics(1.0) });
        let factor = |terms| self.tangent(&trial, &rule, terms).factor();
        let factors = factor(Terms::All).or_else(|| factor(Terms::Material));
        let weigh = move |motion: &Field| {
            let of_node = |(place, (node, motion)): (usize, (&super::Node, &Vector6<f64>))| {
                let ([shift, turn], axes) = (halves(motion), node.motion.turn);
                // How a loose body spins on its cable is no mode of the frame.
                let turn = if place < self.own_nodes { turn } else { DVec3::ZERO };
                stack(shift * node.mass_kg, axes * (node.inertia * (axes.conjugate() * turn)))
            };
            self.nodes.iter().zip(motion).enumerate().map(of_node).collect()
        };
        let with_mass = self.nodes.iter().enumerate().filter(|(_, node)| node.mass_kg > 0.0);
        let freedoms: usize = with_mass.map(|(place, _)| if place < self.own_nodes { 6 } else { 3 }).sum();
        let (mut known, mut mechanisms) = (Vec::new(), 0);
        std::iter::from_fn(move || {
            while known.len() < freedoms && mechanisms <= MOST_MECHANISMS {
                let (value, direction) =
                    greatest(factors.as_ref()?, &weigh, &self.scattered(known.len()), &known, tolerance)?;
                let squared = Some(value.recip() - SHIFT_RAD2_S2).filter(|_| value > 0.0)?;
                let gaps = self.gaps(&trial, &direction.motion).zip(&self.bars);
                let shares = gaps.map(|(gap, bar)| gap.dot(&(self.rigidity(bar).stiffness * gap)) / (squared * value));
                let hertz = squared.max(0.0).sqrt() / std::f64::consts::TAU;
                let vibration = Vibration { hertz, shape: direction.shape(), shares: shares.collect() };
                known.push(direction);
                if squared > MECHANISM_RAD2_S2 {
                    return Some(vibration);
                }
                mechanisms += 1;
            }
            None
        })
    }

    /// The linear buckling of the present state, which is under this share of the loads. `None` if no multiple of
    /// its forces buckles the frame, or if they already do.
    pub fn buckling(&self, share: f64, tolerance: f64) -> Option<Buckling> {
        let (trial, rule) = (self.still_trial(), Rule { is_settling: true, ..Rule::statics(share) });
        let (factors, geometric) =
            (self.tangent(&trial, &rule, Terms::All).factor()?, self.tangent(&trial, &rule, Terms::Geometric));
        let weigh = |motion: &Field| geometric.times(motion).into_iter().map(|force| -force).collect();
        let (value, direction) = greatest(&factors, &weigh, &self.scattered(0), &[], tolerance)?;
        let conditions = self.conditions(&trial, &rule);
        let work = |bar: &super::Bar| {
            let gap = bar.gap(bar.stances(&self.nodes));
            let turns = bar.nodes.map(|node| gap.axes.conjugate() * halves(&direction.motion[node])[1]);
            let tilt = turns.map(|turn| turn.with_x(0.0).length_squared());
            let axial_n = bar.respond(self.rigidity(bar), &gap, &conditions).force[0];
            (axial_n, -axial_n * (0..2).map(|end| tilt[end] * gap.levers_m[end].length()).sum::<f64>())
        };
        // The tangent already holds the forces once.
        let factor = Some(1.0 + value.recip()).filter(|&factor| value > 0.0 && factor * share < LARGEST_FACTOR)?;
        let (axial_n, works) = self.bars.iter().map(work).unzip();
        Some(Buckling { factor, shape: direction.shape(), axial_n, works })
    }
}
