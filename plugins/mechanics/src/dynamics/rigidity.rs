//! How a link resists a gap at its section. Links that are alike share one of these.

use std::{collections::HashMap, ops::Index};

use glam::DVec3;
use nalgebra::{Matrix3x6, Matrix6, Vector6};

use super::{Joining, Release};
use crate::{
    block_solver::invert,
    frame::{Arm, DIRECTION, stack},
};

/// The share of its stiffness that a hinge or a slide keeps, so that a mechanism can be solved.
const TOKEN_STIFFNESS: f64 = 1e-12;
/// Arms whose lengths agree to this are alike. It is the rounding of a position in single precision.
const ALIKE_M: f64 = 1e-6;
/// A plastic hinge spreads over twice its section's depth, so each radian strains the outer fiber by this much.
const STRAIN_PER_RAD: f64 = 0.25;

pub(super) struct Rigidity {
    pub stiffness: Matrix6<f64>,
    /// Arms that bend draw their ends together by ½·gapᵀ·bow·gap. It is what makes a strut buckle at Euler's load
    /// with few links.
    pub bow: Matrix6<f64>,
    /// From the gap to the shift of each arm's tip.
    pub reaches: [Matrix3x6<f64>; 2],
    /// From the gap to the part of it that a hinge or a slide takes up.
    pub play: Option<Matrix6<f64>>,
    /// The gap that each arm opens under 1 N/m³ along every axis at once.
    pub unit_sags: [Vector6<f64>; 2],
    /// The share of a lasting turn that goes to the first side, so that the gap is measured along the longer arm.
    pub first_share: f64,
    /// The length over which it stretches as it yields.
    gauge_m: f64,
}

#[derive(Default)]
pub(super) struct Rigidities {
    all: Vec<Rigidity>,
    /// For look-ups only.
    places: HashMap<Vec<u64>, usize>,
}

impl Index<usize> for Rigidities {
    type Output = Rigidity;

    #[inline]
    fn index(&self, kind: usize) -> &Rigidity {
        &self.all[kind]
    }
}

impl Rigidities {
    pub fn find(&mut self, Joining { link, release, .. }: &Joining) -> Option<usize> {
        let round = |arm: Arm| Arm { length_m: (arm.length_m / ALIKE_M).round() * ALIKE_M, ..arm };
        let (arms, section) = (link.arms.map(|arm| arm.map(round)), link.section);
        let of_arm = |arm: &Option<Arm>| {
            arm.map_or([0.0; 4], |arm| [arm.length_m, arm.elastic.youngs_pa, arm.elastic.poisson, arm.squat.into()])
        };
        let ([about_y, about_z], torsion) = (section.inertia_m4(), section.torsion_constant_m4());
        let numbers =
            arms.iter().flat_map(of_arm).chain([section.area_m2(), section.depth_m, about_y, about_z, torsion]);
        // The few that are released are not worth sharing.
        let key = (link.hinge.is_none() && release.is_none()).then(|| numbers.map(f64::to_bits).collect::<Vec<_>>());
        if let Some(&place) = key.as_ref().and_then(|key| self.places.get(key)) {
            return Some(place);
        }
        self.all.push(Rigidity::new(&crate::frame::Link { arms, ..*link }, *release)?);
        self.places.extend(key.map(|key| (key, self.all.len() - 1)));
        Some(self.all.len() - 1)
    }
}

impl Rigidity {
    fn new(link: &crate::frame::Link, release: Option<Release>) -> Option<Self> {
        let of_arm = |end: usize| link.arms[end].map(|arm| arm.flexibility(link.section, DIRECTION[end]));
        let arms = [0, 1].map(|end| of_arm(end).unwrap_or_default());
        let mut flexibility = arms[0] + arms[1];
        if let Some(Release::Isolator { upward, stiffness_n_m }) = release {
            let (first, second) = upward.any_orthonormal_pair();
            for level in [first, second].map(|level| stack(level, DVec3::ZERO)) {
                flexibility += level * level.transpose() / stiffness_n_m;
            }
        }
        let mut stiffness = invert(&flexibility)?;
        let slide = (release == Some(Release::Slide)).then(|| stack(DVec3::X, DVec3::ZERO));
        let freed = [link.hinge.map(|axis| stack(DVec3::ZERO, axis)), slide];
        for way in freed.iter().flatten() {
            let (force, token) = (stiffness * way, TOKEN_STIFFNESS / way.dot(&(flexibility * way)));
            stiffness -= force * force.transpose() / (way.dot(&force) + token);
        }
        let tips = [0, 1].map(|end| arms[end] * stiffness * DIRECTION[end]);
        let lengths_m = link.arms.map(|arm| arm.map_or(0.0, |arm| arm.length_m));
        let sag = |end: usize, arm: Arm| arm.sag(link.section, DIRECTION[end], link.section.area_m2()) * DIRECTION[end];
        let is_free = freed.iter().any(Option::is_some);
        Some(Self {
            stiffness,
            bow: bow(&tips, lengths_m),
            reaches: tips.map(|tip| tip.fixed_rows::<3>(0).into_owned()),
            play: is_free.then(|| Matrix6::identity() - flexibility * stiffness),
            unit_sags: [0, 1].map(|end| link.arms[end].map(|arm| sag(end, arm)).unwrap_or_default()),
            first_share: if is_free { 0.0 } else { lengths_m[1] / (lengths_m[0] + lengths_m[1]) },
            gauge_m: (lengths_m[0] + lengths_m[1]).max(link.section.depth_m.min(link.section.width_m)),
        })
    }

    /// The strain of the worst fiber, for a plastic shift and turn.
    pub fn strain_of(&self, [shift_m, turn_rad]: [DVec3; 2]) -> f64 {
        shift_m.length() / self.gauge_m + STRAIN_PER_RAD * turn_rad.length()
    }
}

/// A cubic arm of length l whose tip shifts by v and turns by θ is shorter by 3v²/5l − vθ/10 + lθ²/15. The gap is
/// measured half way between the arms' axes, from where each tip's shift seems to lengthen it by Φv/2.
fn bow(tips: &[Matrix6<f64>; 2], lengths_m: [f64; 2]) -> Matrix6<f64> {
    let mut half = Matrix6::zeros();
    for (shift, turn, sign) in [(1, 5, 1.0), (2, 4, -1.0)] {
        for end in (0..2).filter(|&end| lengths_m[end] > 0.0) {
            let (v, theta, length) = (tips[end].row(shift), tips[end].row(turn) * sign, lengths_m[end]);
            half += v.transpose() * (v * 0.6 / length - theta * 0.1 * DIRECTION[end]);
            half += theta.transpose() * theta * length / 15.0;
            half -= Vector6::ith(turn, 0.5 * sign) * v;
        }
    }
    half + half.transpose()
}
