//! One step in time, by the generalized-α method of Chung and Hulbert in the form of Arnold and Brüls.
//!
//! It is second-order, and damps only what the step cannot resolve. An impact would rebound with all its energy or
//! more under it, so a step that has one is taken by backward Euler instead.

use glam::DVec3;
use nalgebra::Vector6;

use super::{
    Model, Motion,
    equilibrium::{Effort, Rule, SMALL_NODES, Trial},
};
use crate::frame::{halves, stack};

/// The error that a step may leave in its forces, in a small frame and in a large one. The next step mends it.
const TOLERANCES: [f64; 2] = [1e-4, 1e-3];
/// A load on a joint may be more than its yielding links can take, and a joint has no mass to take the rest. So in a
/// shortened step it is dragged by this share of their stiffness.
const JOINT_DRAG: f64 = 1e-3;
/// A step that finds no equilibrium is tried again at each of these shares of its length.
const SHORTER: [f64; 4] = [1.0, 0.25, 1.0 / 16.0, 1.0 / 128.0];
/// The work that a step may take: this many iterations, and at least so much for a small frame.
const MOST_ITERATIONS: usize = 150;
const LEAST_EFFORT: usize = 200_000;
/// A blow is cut off where it loads a section that cracks to this many times its strength, which breaks it at once.
const BREAKING_BLOW: f64 = 3.0;
/// Nothing in a frame goes faster than this. A solve that says so has gone wrong.
const FASTEST_M_S: f64 = 2000.0;

/// How soon a vibration that is too fast for the step dies away. Until it does, it flickers from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Filter {
    /// It keeps 0.8 of its amplitude in each step. A mode of twelve steps to the cycle loses under 0.1% a cycle.
    #[default]
    Light,
    /// It keeps half. Such a mode gains a damping ratio of 0.003, so this is for a frame that has damping of its own.
    Medium,
    /// It is gone in three steps, which suits a frame that has no slower mode.
    Full,
}

impl Filter {
    /// The method's αm, αf, γ and β.
    #[inline]
    fn weights(self) -> [f64; 4] {
        const fn of(radius: f64) -> [f64; 4] {
            let (alpha_m, alpha_f) = ((2.0 * radius - 1.0) / (radius + 1.0), radius / (radius + 1.0));
            let gamma = 0.5 + alpha_f - alpha_m;
            [alpha_m, alpha_f, gamma, 0.25 * (gamma + 0.5) * (gamma + 0.5)]
        }
        const WEIGHTS: [[f64; 4]; 3] = [of(0.8), of(0.5), of(0.0)];
        WEIGHTS[self as usize]
    }
}

/// What came of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stepped {
    Whole,
    /// A loose body struck so hard that it broke through, and was left with the rest of its speed.
    BrokenThrough,
    /// Only a shorter step could be solved, so the frame has fallen behind the clock.
    Slowed,
    /// None could, and the frame has been stopped where it was.
    Unsolved,
}

fn six([linear, angular]: [DVec3; 2]) -> Vector6<f64> {
    stack(linear, angular)
}

/// How a step is taken.
#[derive(Clone, Copy)]
struct Scheme {
    step_s: f64,
    filter: Filter,
    tolerance: f64,
    drag: f64,
    /// Backward Euler.
    is_damped: bool,
}

impl Scheme {
    fn rule(self) -> Rule {
        let (per_s, [alpha_m, alpha_f, gamma, beta]) = (self.step_s.recip(), self.filter.weights());
        let gains = if self.is_damped { [1.0; 2] } else { [gamma / beta, (1.0 - alpha_m) / ((1.0 - alpha_f) * beta)] };
        Rule {
            per_s,
            velocity_gain: gains[0] * per_s,
            acceleration_gain: gains[1] * per_s * per_s,
            share: 1.0,
            tolerance: self.tolerance,
            is_settling: false,
            may_yield: true,
            drag: self.drag,
        }
    }

    /// A node's velocity, acceleration and filtered acceleration if it has shifted so by the end.
    #[inline]
    fn rates(self, motion: &Motion, shift: Vector6<f64>) -> [Vector6<f64>; 3] {
        let (h, [velocity, acceleration, filtered]) =
            (self.step_s, [motion.velocity, motion.acceleration, motion.filtered].map(six));
        if self.is_damped {
            return [shift / h, (shift / h - velocity) / h, filtered];
        }
        let [alpha_m, alpha_f, gamma, beta] = self.filter.weights();
        let next = ((shift - velocity * h) / (h * h) - filtered * (0.5 - beta)) / beta;
        [
            velocity + (filtered * (1.0 - gamma) + next * gamma) * h,
            (next * (1.0 - alpha_m) + filtered * alpha_m - acceleration * alpha_f) / (1.0 - alpha_f),
            next,
        ]
    }
}

impl Model {
    pub fn set_filter(&mut self, filter: Filter) {
        (self.filter, self.plain) = (filter, None);
    }

    /// Moves on by `step_s`, which has to be the same in every call.
    pub fn step(&mut self, step_s: f64) -> Stepped {
        let mut effort = Effort(LEAST_EFFORT.max(MOST_ITERATIONS * self.nodes.len()));
        let tolerance = TOLERANCES[usize::from(self.nodes.len() > SMALL_NODES)];
        let smooth = Scheme { step_s, tolerance, drag: 0.0, filter: self.filter, is_damped: false };
        let found = self.attempt(smooth, 1.0, &mut effort).filter(|(trial, rule)| !self.has_impact(trial, rule));
        if let Some((trial, rule)) = found {
            self.finish(smooth, trial, &rule);
            return Stepped::Whole;
        }
        for share in SHORTER {
            let drag = if share < 1.0 { JOINT_DRAG } else { 0.0 };
            let damped = Scheme { step_s: share * step_s, drag, is_damped: true, ..smooth };
            effort.0 = effort.0.max(MOST_ITERATIONS / 3 * self.nodes.len());
            let Some((trial, rule)) = self.attempt(damped, share, &mut effort) else { continue };
            if let Some((trial, rule)) =
                self.cut_off_blow(&trial, &rule).and_then(|()| self.attempt(damped, share, &mut effort))
            {
                self.finish(damped, trial, &rule);
                return Stepped::BrokenThrough;
            }
            self.finish(damped, trial, &rule);
            return if share == 1.0 { Stepped::Whole } else { Stepped::Slowed };
        }
        if self.step_with_contacts_held(Scheme { drag: JOINT_DRAG, is_damped: true, ..smooth }).is_some() {
            return Stepped::Slowed;
        }
        self.nodes.iter_mut().filter(|node| !node.is_follower).for_each(|node| {
            node.motion = Motion::new(node.motion.at_m + node.drive_m, node.motion.turn, Default::default());
        });
        Stepped::Unsolved
    }

    /// Contacts that open and close by turns can defeat any step. In the shortest, each may stay as it is.
    fn step_with_contacts_held(&mut self, whole: Scheme) -> Option<()> {
        let (share, free) = (SHORTER[SHORTER.len() - 1], self.contacts.clone());
        for contact in &mut self.contacts {
            if contact.force_n.dot(contact.normal) > 0.0 {
                (contact.is_glued, contact.grip_n) = (true, f64::INFINITY);
            } else if !contact.is_glued {
                (contact.stiffness_n_m, contact.damping_n_s_m) = (0.0, 0.0);
            }
        }
        let scheme = Scheme { step_s: share * whole.step_s, ..whole };
        let found = self.attempt(scheme, share, &mut Effort(LEAST_EFFORT.max(MOST_ITERATIONS * self.nodes.len())));
        self.contacts = free;
        found.map(|(trial, rule)| self.finish(scheme, trial, &rule))
    }

    /// Solves for the end of a step that is this share of a whole one.
    fn attempt(&mut self, scheme: Scheme, share: f64, effort: &mut Effort) -> Option<(Trial, Rule)> {
        let (rule, none) = (scheme.rule(), Vector6::zeros());
        let idle = self.nodes.iter().map(|node| match node.is_follower {
            true => [six(node.motion.velocity), none],
            false => {
                let [velocity, acceleration, _] = scheme.rates(&node.motion, none);
                [velocity, acceleration]
            }
        });
        let mut trial = self.trial(idle.collect());
        let coasting = self.nodes.iter().map(|node| match node.is_follower {
            true => none,
            false => {
                six(node.motion.velocity).component_mul(&node.freedoms()) * scheme.step_s
                    + stack(node.drive_m * share, DVec3::ZERO)
            }
        });
        trial.advance(&coasting.collect::<Vec<_>>(), 1.0);
        self.weigh(&mut trial, &rule);
        let tangent = if scheme.is_damped { None } else { self.plain_tangent(&trial, &rule) };
        self.iterate(&mut trial, &rule, tangent, effort)?;
        let farthest_m = trial.shifts.iter().map(|shift| halves(shift)[0].length()).fold(0.0, f64::max);
        (farthest_m < FASTEST_M_S * scheme.step_s / share).then_some((trial, rule))
    }

    fn has_impact(&self, trial: &Trial, rule: &Rule) -> bool {
        let tethers = self.springs.iter().map(|spring| spring.tether.then_some(spring.tension_n));
        let before = tethers.chain(self.contacts.iter().map(|contact| (!contact.is_glued).then_some(contact.before_n)));
        self.pulls(trial, rule).zip(before).any(|(pull, before_n)| {
            let is_sudden = |before_n| pull.is_impact(before_n, self.lighter_kg(&pull), rule);
            before_n.is_some_and(is_sudden) && self.is_stiff(&pull, rule)
        })
    }

    /// Where a loose body's blow is far more than the frame can take, fixes it at the share that breaks the frame.
    fn cut_off_blow(&mut self, trial: &Trial, rule: &Rule) -> Option<()> {
        let cracking = self.bars.iter().zip(&trial.sections).map(|(bar, section)| bar.cracking_share(&section.0));
        let share = Some(BREAKING_BLOW / cracking.fold(0.0, f64::max)).filter(|&share| share < 1.0)?;
        let striker = |contact: &super::Contact| {
            contact.nodes[1].filter(|&node| {
                self.nodes[node].is_follower && contact.nodes[0].is_some_and(|node| node < self.own_nodes)
            })
        };
        let blows: Vec<_> = self
            .contacts
            .iter()
            .map(|contact| (striker(contact), contact.before_n, contact.pull(trial, rule)))
            .collect();
        let sudden = blows.iter().filter(|(_, before_n, pull)| pull.is_impact(*before_n, self.lighter_kg(pull), rule));
        let strikers: Vec<usize> = sudden.filter_map(|blow| blow.0).collect();
        // A point of a striker that bore nothing is fixed too, or it would take up what the others let go.
        for (contact, (.., pull)) in
            self.contacts.iter_mut().zip(&blows).filter(|(_, blow)| blow.0.is_some_and(|node| strikers.contains(&node)))
        {
            *contact =
                super::Contact { force_n: pull.force_n * share, stiffness_n_m: 0.0, damping_n_s_m: 0.0, ..*contact };
        }
        strikers.first().map(drop)
    }

    fn finish(&mut self, scheme: Scheme, mut trial: Trial, rule: &Rule) {
        for (node, &shift) in self.nodes.iter_mut().zip(&trial.shifts) {
            let motion = &mut node.motion;
            let rates = match scheme.rates(motion, shift) {
                _ if node.is_follower => {
                    [six(motion.velocity) + shift * rule.velocity_gain, Vector6::zeros(), Vector6::zeros()]
                }
                _ if node.mass_kg == 0.0 => [shift * rule.per_s, Vector6::zeros(), Vector6::zeros()],
                // An impact is over within its step, so the next one must not count it again.
                [velocity, ..] if scheme.is_damped => {
                    [velocity, six(motion.acceleration) * 0.5, six(motion.filtered) * 0.5]
                }
                rates => rates,
            };
            [motion.velocity, motion.acceleration, motion.filtered] = rates.map(|rate| halves(&rate));
        }
        self.keep(&mut trial, rule);
    }
}
