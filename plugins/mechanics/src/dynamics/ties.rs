//! What ties a frame to its surroundings: springs, cables and contacts.

use glam::{DMat3, DVec3};

use super::equilibrium::{Rule, Trial};
use crate::{Portable, tensor::outer};

/// A tether's damping may make its pull this many times the elastic one, so that it grows from zero as it goes taut.
const MOST_DAMPED: f64 = 3.0;
/// A cable that sags so far as to keep less than this share of its stiffness loses its damping in step. With all of it, a
/// slack one would jump between no pull and the most at the least change of speed, and Newton's method with it.
const TAUT_SHARE: f64 = 0.1;
/// A cable whose ends are closer than this share of its length hangs in a loop, and its pull fades to nothing as they meet.
/// A parabola's would not, and would flip its direction there.
const LOOPED_SHARE: f64 = 0.25;
/// While a frame is settled, a spring resists turning as if it were stretched by at least this share. It is in the
/// tangent alone, and keeps a net that is not yet taut from being singular.
const LEAST_STRETCH: f64 = 1e-5;
/// A force that has grown this many times within a step is an impact.
const IMPACT_GROWTH: f64 = 2.0;
/// An impact that changes no speed by more than this does not count.
const LEAST_IMPACT_M_S: f64 = 1e-4;

/// A spring, damper, tether or cable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spring {
    /// A node and an arm as it was built, or no node and a point in the world.
    pub ends: [(Option<usize>, DVec3); 2],
    /// That of an end which is in the world.
    pub anchor_m_s: DVec3,
    pub stiffness_n_m: f64,
    pub damping_n_s_m: f64,
    pub rest_length_m: f64,
    /// Pulls and never pushes.
    pub tether: bool,
    /// That of a tether which sags under it.
    pub weight_n: f64,
    /// As of the last solve.
    pub tension_n: f64,
}

/// A point at which a node presses on another, or on what cannot move. It is taken as flat for one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    pub nodes: [Option<usize>; 2],
    pub at_m: DVec3,
    /// Into the first.
    pub normal: DVec3,
    pub gap_m: f64,
    /// On the first, while neither moves. A solve leaves here what its stiffness then holds.
    pub force_n: DVec3,
    pub stiffness_n_m: f64,
    pub damping_n_s_m: f64,
    /// The velocity of the first against the second at which the damping does nothing.
    pub idle_m_s: DVec3,
    /// The share of its stiffness and damping that resists sliding, and the most friction that there can be.
    pub sliding_share: f64,
    pub grip_n: f64,
    /// It pulls as well as pushes.
    pub is_glued: bool,
    /// The normal force of the step before, by which an impact is told.
    pub before_n: f64,
}

/// What a tie does to its two ends.
pub(super) struct Pull {
    pub nodes: [Option<usize>; 2],
    pub levers_m: [DVec3; 2],
    /// On the first end.
    pub force_n: DVec3,
    /// Along the tie: a spring's tension, or a contact's normal force.
    pub size_n: f64,
    /// How that force falls as the first end moves against the second, and the part of this that is from turning.
    pub slope: DMat3,
    pub turning_slope: DMat3,
    /// Which branch of its law it is on. Zero is idle.
    pub branch: u8,
}

pub(super) fn along(direction: DVec3) -> DMat3 {
    outer(direction, direction)
}

/// The tension of a cable that sags as a parabola, and its slope against the chord. With W the weight across the chord,
/// the stretch is T/k − W²L/24T². Valid while the sag is under about an eighth of the span.
pub fn cable_tension_n(stiffness_n_m: f64, rest_length_m: f64, weight_n: f64, span_m: DVec3) -> [f64; 2] {
    let (stretch_m, level_share) = (span_m.length() - rest_length_m, 1.0 - span_m.normalize_or_zero().y.squared());
    let slack = weight_n * weight_n * level_share.max(0.0) * rest_length_m / 24.0;
    if slack < f64::EPSILON {
        return if stretch_m >= 0.0 { [stiffness_n_m * stretch_m, stiffness_n_m] } else { [0.0; 2] };
    }
    // The cubic is convex above its root, so Newton's method falls to it from any upper bound.
    let taut_n = stiffness_n_m * stretch_m;
    let mut tension_n = taut_n.max(0.0) + (slack * stiffness_n_m).cube_root();
    tension_n = if stretch_m < 0.0 { tension_n.min((slack / -stretch_m).sqrt()) } else { tension_n };
    for _ in 0..40 {
        let step_n = (tension_n * tension_n * (tension_n - taut_n) - slack * stiffness_n_m)
            / (tension_n * (3.0 * tension_n - 2.0 * taut_n));
        tension_n -= step_n;
        if step_n < 1e-14 * tension_n {
            break;
        }
    }
    let slope_n_m = (stiffness_n_m.recip() + 2.0 * slack / tension_n.cubed()).recip();
    let looped_m = LOOPED_SHARE * rest_length_m;
    match span_m.length() / looped_m {
        share if share < 1.0 => [share * tension_n, share * slope_n_m + tension_n / looped_m],
        _ => [tension_n, slope_n_m],
    }
}

impl Spring {
    pub(super) fn pull(&self, trial: &Trial, rule: &Rule) -> Pull {
        let [(from_m, first_m, from_m_s), (to_m, second_m, to_m_s)] = self.ends.map(|(node, arm_m)| {
            let Some(node) = node else { return (arm_m, DVec3::ZERO, self.anchor_m_s) };
            let (at_m, turn) = trial.stances[node];
            (at_m + turn * arm_m, turn * arm_m, trial.velocity_at(node, turn * arm_m, rule))
        });
        let (direction, length_m) = (to_m - from_m).normalize_and_length();
        let [elastic_n, elastic_n_m] = match self.tether {
            true => cable_tension_n(self.stiffness_n_m, self.rest_length_m, self.weight_n * rule.share, to_m - from_m),
            false => [self.stiffness_n_m * (length_m - self.rest_length_m), self.stiffness_n_m],
        };
        let tautness =
            if self.weight_n > 0.0 { (elastic_n_m / (TAUT_SHARE * self.stiffness_n_m)).min(1.0) } else { 1.0 };
        let damping_n_s_m = if rule.is_static() { 0.0 } else { tautness * self.damping_n_s_m };
        let damped_n = elastic_n + damping_n_s_m * (to_m_s - from_m_s).dot(direction);
        let (size_n, slope_n_m, branch) = match self.tether {
            true if elastic_n_m == 0.0 || damped_n < 0.0 => (0.0, 0.0, 0),
            true if damped_n > MOST_DAMPED * elastic_n => (MOST_DAMPED * elastic_n, MOST_DAMPED * elastic_n_m, 2),
            _ => (damped_n, elastic_n_m + damping_n_s_m * rule.velocity_gain, 1),
        };
        let across = DMat3::IDENTITY - along(direction);
        let turning_n_m = size_n / length_m.max(f64::EPSILON);
        let least_n_m = if rule.is_settling { LEAST_STRETCH * self.stiffness_n_m } else { f64::MIN };
        // A tether that is all but taut would be taken for slack, and its knot for unheld.
        let is_nearly_taut = rule.is_settling && length_m > (1.0 - LEAST_STRETCH) * self.rest_length_m;
        let slope_n_m = if branch == 0 && is_nearly_taut { self.stiffness_n_m } else { slope_n_m };
        Pull {
            nodes: self.ends.map(|end| end.0),
            levers_m: [first_m, second_m],
            force_n: direction * size_n,
            size_n,
            slope: along(direction) * slope_n_m + across * turning_n_m.max(least_n_m),
            turning_slope: across * turning_n_m,
            branch,
        }
    }
}

impl Contact {
    fn levers_m(&self, trial: &Trial) -> [DVec3; 2] {
        self.nodes.map(|node| node.map_or(DVec3::ZERO, |node| self.at_m - trial.origins_m[node]))
    }

    /// How far the first has moved against the second, with the gap between them.
    fn parting_m(&self, trial: &Trial) -> DVec3 {
        let levers_m = self.levers_m(trial);
        let [first, second] = [0, 1].map(|end| self.nodes[end].map(|node| trial.shift_at(node, levers_m[end])));
        first.unwrap_or_default() - second.unwrap_or_default() + self.normal * self.gap_m
    }

    /// The force once `relief_n` is taken off, with its slope for each N/m and its branch.
    fn limited(&self, relief_n: DVec3) -> (DVec3, DMat3, u8) {
        let normal_n = (self.force_n - relief_n).dot(self.normal);
        let is_pressed = normal_n >= 0.0 || self.is_glued;
        let (pressing_n, pressing) =
            if is_pressed { (self.normal * normal_n, along(self.normal)) } else { (DVec3::ZERO, DMat3::ZERO) };
        let (across, wanted_n) = (DMat3::IDENTITY - along(self.normal), self.force_n - relief_n * self.sliding_share);
        let (way, friction_n) = (across * wanted_n).normalize_and_length();
        let slips = friction_n >= self.grip_n;
        let (friction_n, gripping) = match slips {
            true if self.grip_n > 0.0 => (way * self.grip_n, (across - along(way)) * (self.grip_n / friction_n)),
            true => (DVec3::ZERO, DMat3::ZERO),
            false => (way * friction_n, across),
        };
        (pressing_n + friction_n, pressing + gripping * self.sliding_share, u8::from(is_pressed) + 2 * u8::from(!slips))
    }

    pub(super) fn pull(&self, trial: &Trial, rule: &Rule) -> Pull {
        let (levers_m, mut relief_n) = (self.levers_m(trial), self.parting_m(trial) * self.stiffness_n_m);
        if !rule.is_static() {
            let [first, second] =
                [0, 1].map(|end| self.nodes[end].map(|node| trial.velocity_at(node, levers_m[end], rule)));
            let parting_m_s = first.unwrap_or_default() - second.unwrap_or_default() - self.idle_m_s;
            relief_n += (parting_m_s + self.normal * self.gap_m * rule.per_s) * self.damping_n_s_m;
        }
        let (force_n, slope, branch) = self.limited(relief_n);
        let slope = slope * (self.stiffness_n_m + self.damping_n_s_m * rule.velocity_gain);
        let size_n = force_n.dot(self.normal);
        Pull { nodes: self.nodes, levers_m, force_n, size_n, slope, turning_slope: DMat3::ZERO, branch }
    }

    /// Takes on the state in which a solve has left it.
    pub(super) fn keep(&mut self, trial: &Trial, rule: &Rule) {
        let (parting_m, size_n) = (self.parting_m(trial), self.pull(trial, rule).size_n);
        let pressed_m = if self.stiffness_n_m > 0.0 { self.force_n.dot(self.normal) / self.stiffness_n_m } else { 0.0 };
        self.force_n = self.limited(parting_m * self.stiffness_n_m).0;
        (self.gap_m, self.before_n) = ((parting_m.dot(self.normal) - pressed_m).max(0.0), size_n);
        self.at_m += self.nodes[0].map_or(DVec3::ZERO, |node| trial.shift_at(node, self.levers_m(trial)[0]));
    }
}

impl Pull {
    /// Whether it has struck home in this step, given its force before and the mass of its lighter end.
    pub fn is_impact(&self, before_n: f64, mass_kg: f64, rule: &Rule) -> bool {
        self.size_n > IMPACT_GROWTH * before_n.max(0.0) && self.size_n > LEAST_IMPACT_M_S * mass_kg * rule.per_s
    }
}
