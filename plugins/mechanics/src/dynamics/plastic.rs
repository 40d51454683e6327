//! A section that yields, with no hardening.
//!
//! It flows once n² + m reaches 1, where n is the axial force over its plastic value, and m the root of the summed
//! squares of the other five forces over theirs. That is exact for a rectangle bent about one axis, and up to a
//! quarter high for an I at half its squash load.

use nalgebra::{Matrix6, Vector6};

use crate::block_solver::invert;

/// The share of its stiffness that a yielding section keeps in the tangent alone, so that a mechanism can be solved.
const TOKEN_STIFFNESS: f64 = 1e-7;
/// The search for the flow ends within this of the yield surface.
const ON_SURFACE: f64 = 1e-11;
const MOST_TRIES: usize = 60;
/// A section that has lost all but this share of its trial bending carries axial force alone.
const SQUASHED_SHARE: f64 = 1e-7;

/// What a section does under a trial force that is past yield.
pub(super) struct Flow {
    pub force: Vector6<f64>,
    /// The plastic part of the gap.
    pub slip: Vector6<f64>,
    /// The forces over their plastic values, and how far each kind has flowed for each unit of them.
    shares: Vector6<f64>,
    multipliers: [f64; 2],
}

/// The factor by which a force would have to shrink to lie on the yield surface. Below 1 the section is elastic.
#[inline]
pub(super) fn demand(force: &Vector6<f64>, per_plastic: &Vector6<f64>) -> f64 {
    let shares = force.component_mul(per_plastic);
    let others = shares.fixed_rows::<5>(1).norm_squared();
    0.5 * (others.sqrt() + (others + 4.0 * shares[0] * shares[0]).sqrt())
}

fn scaled(stiffness: &Matrix6<f64>, per_plastic: &Vector6<f64>) -> Matrix6<f64> {
    stiffness.component_mul(&(per_plastic * per_plastic.transpose()))
}

impl Flow {
    /// Returns to the nearest point of the surface. The axial stiffness must not be coupled to the rest.
    pub fn new(trial: &Vector6<f64>, stiffness: &Matrix6<f64>, per_plastic: &Vector6<f64>) -> Self {
        let (stiffness, mut others) = (scaled(stiffness, per_plastic), trial.component_mul(per_plastic));
        let axial = std::mem::take(&mut others[0]);
        // On this scale the other forces fall about in proportion to what is shed of them.
        let scale = others.norm_squared() / others.dot(&(stiffness * others)).max(f64::MIN_POSITIVE);
        let shedding = |share: f64| {
            let multiplier = scale * share / (1.0 - share);
            let mut shares = invert(&(Matrix6::identity() + stiffness * multiplier)).unwrap_or_default() * others;
            let (bending, stretching) = (shares.norm(), 2.0 * multiplier * shares.norm());
            shares[0] = axial / (1.0 + stretching * stiffness[(0, 0)]);
            (shares[0] * shares[0] + bending - 1.0, shares, [stretching, multiplier])
        };
        let mut ends = [(0.0, axial * axial + others.norm() - 1.0), (1.0 - SQUASHED_SHARE, 0.0)];
        let (mut excess, mut shares, mut multipliers) = shedding(ends[1].0);
        ends[1].1 = excess;
        if excess >= 0.0 {
            shares[0] = axial.signum();
            multipliers[0] = (axial.abs() - 1.0).max(0.0) / stiffness[(0, 0)];
        } else if ends[0].1 <= 0.0 {
            (_, shares, multipliers) = shedding(0.0);
        } else {
            // The Illinois method.
            let mut last_side = None;
            for _ in 0..MOST_TRIES {
                let share = (ends[0].0 * ends[1].1 - ends[1].0 * ends[0].1) / (ends[1].1 - ends[0].1);
                (excess, shares, multipliers) = shedding(share);
                if excess.abs() < ON_SURFACE {
                    break;
                }
                let side = usize::from(excess < 0.0);
                ends[side] = (share, excess);
                ends[1 - side].1 *= if last_side.replace(side) == Some(side) { 0.5 } else { 1.0 };
            }
        }
        let mut slip = shares * multipliers[1];
        slip[0] = shares[0] * multipliers[0];
        Self { force: shares.component_div(per_plastic), slip: slip.component_mul(per_plastic), shares, multipliers }
    }

    /// The slope of its force against the gap, consistent with the return.
    pub fn tangent(&self, stiffness: &Matrix6<f64>, per_plastic: &Vector6<f64>) -> Matrix6<f64> {
        let (elastic, mut normal) = (scaled(stiffness, per_plastic), self.shares);
        normal[0] = 0.0;
        let bending = normal.norm();
        normal = normal.try_normalize(0.0).unwrap_or_default();
        let mut curvature = (Matrix6::identity() - normal * normal.transpose()) * self.multipliers[1];
        curvature[(0, 0)] = self.multipliers[0];
        normal[0] = 2.0 * self.shares[0];
        let softened = (Matrix6::identity() + elastic * curvature).try_inverse().filter(|_| bending > SQUASHED_SHARE);
        let flowing = softened.map_or(Matrix6::zeros(), |softened| {
            let softened = softened * elastic;
            let across = softened * normal;
            (softened + softened.transpose()) * 0.5 - across * across.transpose() / normal.dot(&across)
        });
        flowing.component_div(&(per_plastic * per_plastic.transpose())) + stiffness * TOKEN_STIFFNESS
    }
}
