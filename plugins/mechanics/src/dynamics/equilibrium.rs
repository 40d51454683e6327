//! Finding where the forces on every node balance, by Newton's method.
//!
//! A factored tangent is used for as long as it serves, and corrected meanwhile by L-BFGS. Nothing but the plain
//! tangent outlives a solve, so a result never depends on the solves before it.

use glam::{DQuat, DVec3};
use nalgebra::Vector6;

use super::{
    Model,
    bar::{Bar, Conditions, Response, Stance},
    tangent::{Tangent, Terms},
    ties::Pull,
};
use crate::{
    Portable,
    frame::{halves, stack},
};

const MOST_ITERATIONS: usize = 60;
/// Up to this many nodes, factoring again costs about as much as a few more iterations.
pub(super) const SMALL_NODES: usize = 1000;
/// From this many links, two threads share them.
const SHARED_LINKS: usize = 1500;
/// How many iterations a tangent serves for, in a small frame and in a large one.
const PATIENCE: [usize; 2] = [4, 20];
/// An iteration turns no node further than this, nor any spring.
const MOST_TURN_RAD: f64 = 0.5;
/// A step is searched along if the forces push back on it by more than this share of what drove it.
const OVERSHOOT: f64 = 0.3;
const MOST_SEARCHES: usize = 12;
/// An error of less energy than this is rounding.
const ROUNDING_J: f64 = 1e-13;

/// How each node's velocity and acceleration at the end of a solve follow from its shift.
pub(super) struct Rule {
    pub per_s: f64,
    pub velocity_gain: f64,
    /// For an angular freedom of a loose body it may be more.
    pub acceleration_gain: f64,
    /// The share of the loads that acts.
    pub share: f64,
    /// The error that may be left, as a share of the forces.
    pub tolerance: f64,
    /// A first search for a static shape, where ties may be slack and loose bodies must not roll away.
    pub is_settling: bool,
    pub may_yield: bool,
    /// While links yield, a joint with no mass is held back by this share of its links' stiffness, times its shift.
    pub drag: f64,
}

impl Rule {
    pub fn is_static(&self) -> bool {
        self.per_s == 0.0
    }
}

/// A guess at the end of a solve, and the forces there.
#[derive(Clone, Default)]
pub(super) struct Trial {
    pub origins_m: Vec<DVec3>,
    /// The velocity and the acceleration that each node would have with no shift.
    pub idle: Vec<[Vector6<f64>; 2]>,
    pub shifts: Vec<Vector6<f64>>,
    pub stances: Vec<Stance>,
    /// What is left over on each freedom that can move, and what holds each of the rest.
    pub residual: Vec<Vector6<f64>>,
    pub reactions: Vec<Vector6<f64>>,
    /// Each link's force and strain, and whether it is past yield.
    pub sections: Vec<(Vector6<f64>, Vector6<f64>, bool)>,
    pub yielding: bool,
    /// A digest of which links flow and which stiff ties act. It is zero where none does.
    pub regime: u64,
    /// Twice the strain energy, and the like for inertia. Errors are measured against it.
    pub scale_j: f64,
}

impl Trial {
    #[inline]
    pub fn shift_at(&self, node: usize, lever_m: DVec3) -> DVec3 {
        let [shift, turn] = halves(&self.shifts[node]);
        shift + turn.cross(lever_m)
    }

    #[inline]
    pub fn velocity_at(&self, node: usize, lever_m: DVec3, rule: &Rule) -> DVec3 {
        let [velocity, spin] = halves(&(self.idle[node][0] + self.shifts[node] * rule.velocity_gain));
        velocity + spin.cross(lever_m)
    }

    pub fn advance(&mut self, steps: &[Vector6<f64>], share: f64) {
        for ((shift, (at_m, turn)), step) in self.shifts.iter_mut().zip(&mut self.stances).zip(steps) {
            *shift += step * share;
            let [linear, angular] = halves(&(step * share));
            // Cayley's rotation, which agrees with the exponential to second order and needs no sine.
            let half = 0.5 * angular;
            (*at_m, *turn) = (*at_m + linear, (DQuat::from_xyzw(half.x, half.y, half.z, 1.0) * *turn).normalize());
        }
    }
}

/// A [`Trial::regime`] with the branch of one more link or tie in it.
fn noted(regime: u64, place: usize, branch: u8) -> u64 {
    if branch == 0 {
        regime
    } else {
        (regime ^ (4 * place as u64 + u64::from(branch))).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

pub(super) fn dot(a: &[Vector6<f64>], b: &[Vector6<f64>]) -> f64 {
    a.iter().zip(b).fold(Vector6::zeros(), |sum, (a, b)| sum + a.component_mul(b)).sum()
}

pub(super) fn add_scaled(sum: &mut [Vector6<f64>], more: &[Vector6<f64>], factor: f64) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more * factor);
}

/// Each step since the tangent was factored, with the fall in the residual and their product.
#[derive(Default)]
struct Secants(Vec<(Vec<Vector6<f64>>, Vec<Vector6<f64>>, f64)>);

impl Secants {
    fn direction(&self, model: &Model, tangent: &Tangent, trial: &Trial, rule: &Rule) -> Vec<Vector6<f64>> {
        let (mut direction, mut shares) = (trial.residual.clone(), Vec::new());
        for (step, fall, product) in self.0.iter().rev() {
            shares.push(dot(step, &direction) / product);
            add_scaled(&mut direction, fall, -shares[shares.len() - 1]);
        }
        model.solve_with(tangent, trial, rule, &mut direction);
        for ((step, fall, product), share) in self.0.iter().zip(shares.iter().rev()) {
            let more = share - dot(fall, &direction) / product;
            add_scaled(&mut direction, step, more);
        }
        direction
    }

    fn remember(&mut self, mut step: Vec<Vector6<f64>>, share: f64, mut before: Vec<Vector6<f64>>, trial: &Trial) {
        step.iter_mut().for_each(|step| *step *= share);
        add_scaled(&mut before, &trial.residual, -1.0);
        let product = dot(&step, &before);
        if product > 0.0 {
            self.0.push((step, before, product));
        }
    }
}

/// The work that solves may still do, in nodes times iterations. It bounds a tick whatever the frame does.
pub(super) struct Effort(pub usize);

/// Factoring costs about this many iterations.
const FACTORING_ITERATIONS: usize = 12;

impl Effort {
    fn spend(&mut self, work: usize) -> Option<()> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

impl Model {
    /// With every node where it is.
    pub(super) fn trial(&self, idle: Vec<[Vector6<f64>; 2]>) -> Trial {
        Trial {
            origins_m: self.nodes.iter().map(|node| node.motion.at_m).collect(),
            idle,
            shifts: vec![Vector6::zeros(); self.nodes.len()],
            stances: self.nodes.iter().map(|node| (node.motion.at_m, node.motion.turn)).collect(),
            ..Trial::default()
        }
    }

    pub(super) fn conditions(&self, trial: &Trial, rule: &Rule) -> Conditions {
        Conditions { field_m_s2: self.field_m_s2 * rule.share, per_s: rule.per_s, may_yield: trial.yielding }
    }

    /// Each spring's, and then each contact's.
    pub(super) fn pulls(&self, trial: &Trial, rule: &Rule) -> impl Iterator<Item = Pull> {
        let springs = self.springs.iter().map(|spring| spring.pull(trial, rule));
        springs.chain(self.contacts.iter().map(|contact| contact.pull(trial, rule)))
    }

    /// That of a tie's lighter end.
    pub(super) fn lighter_kg(&self, pull: &Pull) -> f64 {
        pull.nodes.iter().flatten().map(|&node| self.nodes[node].mass_kg).fold(f64::INFINITY, f64::min)
    }

    /// Whether a tie is too stiff, against the inertia of its ends, to be left out of a tangent.
    pub(super) fn is_stiff(&self, pull: &Pull, rule: &Rule) -> bool {
        pull.slope.diagonal().element_sum() > 0.1 * self.lighter_kg(pull) * rule.acceleration_gain
    }

    /// Finds the forces on a trial.
    pub(super) fn weigh(&self, trial: &mut Trial, rule: &Rule) {
        let (conditions, mut residual) = (self.conditions(trial, rule), std::mem::take(&mut trial.residual));
        let mut sections = std::mem::take(&mut trial.sections);
        (trial.regime, trial.scale_j) = (0, 0.0);
        residual.clear();
        for (place, node) in self.nodes.iter().enumerate() {
            let (shift, [idle_velocity, idle_acceleration]) = (&trial.shifts[place], &trial.idle[place]);
            let [linear_gain, angular_gain] = self.inertia_gains(place, rule);
            let ([shifted, turned], [idle, idle_spin]) = (halves(shift), halves(idle_acceleration));
            let spin = halves(&(idle_velocity + shift * rule.velocity_gain))[1];
            let (turn, field) =
                (trial.stances[place].1, if node.is_follower { DVec3::ZERO } else { conditions.field_m_s2 });
            let (spin, spin_rate) = (turn.conjugate() * spin, turn.conjugate() * (idle_spin + turned * angular_gain));
            let gyroscopic = if node.is_follower { DVec3::ZERO } else { spin.cross(node.inertia * spin) };
            residual.push(stack(
                node.load.force_n * rule.share + (field - idle - shifted * linear_gain) * node.mass_kg,
                node.load.moment_nm * rule.share - turn * (node.inertia * spin_rate + gyroscopic),
            ));
            if trial.yielding && rule.drag > 0.0 && node.mass_kg == 0.0 {
                let [shifting, turning] = self.firmness[place].map(|own| rule.drag * own);
                residual[place] -= stack(shifted * shifting, turned * turning);
            }
            trial.scale_j += node.mass_kg * linear_gain * shifted.length_squared();
        }
        sections.clear();
        let stances = &trial.stances;
        let act = |bar: &Bar| {
            let gap = bar.gap([stances[bar.nodes[0]], stances[bar.nodes[1]]]);
            let response = bar.respond(self.rigidity(bar), &gap, &conditions);
            // Written out, since the compiler does not inline an array's `map` in this, the hottest loop.
            let ([force, moment], [first_m, second_m]) = (halves(&response.total()), gap.levers_m);
            let (force, moment) = (gap.axes * force, gap.axes * moment);
            ([stack(force, moment + first_m.cross(force)), stack(force, moment + second_m.cross(force))], response)
        };
        let mut regime = 0;
        let mut add = |(place, bar): (usize, &Bar), ([first, second], response): ([Vector6<f64>; 2], Response)| {
            residual[bar.nodes[0]] += first;
            residual[bar.nodes[1]] -= second;
            trial.scale_j += response.force.dot(&response.strain).abs();
            regime = noted(regime, place, response.flow.is_some().into());
            sections.push((response.force, response.strain, response.is_overloaded));
        };
        // They are added up in order either way, so the threads change no bit.
        if self.bars.len() > SHARED_LINKS && rayon::current_num_threads() > 1 {
            let (own, others) = self.bars.split_at(self.bars.len() * 2 / 5);
            let add_own = || own.iter().enumerate().for_each(|bar| add(bar, act(bar.1)));
            let ((), actions) = rayon::join(add_own, || others.iter().map(act).collect::<Vec<_>>());
            (own.len()..).zip(others).zip(actions).for_each(|(bar, action)| add(bar, action));
        } else {
            self.bars.iter().enumerate().for_each(|bar| add(bar, act(bar.1)));
        }
        trial.regime = regime;
        let pulls: Vec<Pull> = self.pulls(trial, rule).collect();
        for (place, pull) in pulls.iter().enumerate() {
            for ((node, lever_m), force) in pull.nodes.iter().zip(pull.levers_m).zip([pull.force_n, -pull.force_n]) {
                node.iter().for_each(|&node| residual[node] += stack(force, lever_m.cross(force)));
            }
            let weight_n = self.springs.get(place).map_or(0.0, |spring| spring.weight_n * rule.share);
            for (node, lever_m) in pull.nodes.iter().zip(pull.levers_m).filter(|_| weight_n > 0.0) {
                let half_n = DVec3::NEG_Y * 0.5 * weight_n;
                node.iter().for_each(|&node| residual[node] += stack(half_n, lever_m.cross(half_n)));
            }
            trial.scale_j += pull.size_n.squared() / pull.slope.diagonal().element_sum().max(1.0);
            trial.regime =
                noted(trial.regime, self.bars.len() + place, if self.is_stiff(pull, rule) { pull.branch } else { 0 });
        }
        trial.reactions.clear();
        trial.reactions.resize(self.own_nodes, Vector6::zeros());
        for &(node, guide, [shifting, turning]) in &self.guides {
            let (at_m, turn) = trial.stances[node];
            let turned = 2.0 * turn.xyz() * turn.w.signum();
            let hold = stack(guide.held[0] * (guide.anchor_m - at_m) * shifting, guide.held[1] * -turned * turning);
            residual[node] += hold;
            trial.reactions[node] += hold;
        }
        for ((node, left), reaction) in self.frame_nodes().iter().zip(&mut residual).zip(&mut trial.reactions) {
            let free = left.component_mul(&node.freedoms());
            (*reaction, *left) = (*reaction + (free - *left), free);
        }
        (trial.residual, trial.sections) = (residual, sections);
    }

    /// The residual's energy if each node were held by its own links and mass alone.
    fn roughly_j(&self, trial: &Trial, rule: &Rule) -> f64 {
        let of_node = |(place, left): (usize, &Vector6<f64>)| {
            let (node, [force, moment]) = (&self.nodes[place], halves(left));
            let ([shifting, turning], [linear, angular]) =
                (self.firmness.get(place).copied().unwrap_or_default(), self.inertia_gains(place, rule));
            force.length_squared() / (shifting + node.mass_kg * linear)
                + moment.length_squared() / (turning + node.inertia.diagonal().max_element() * angular)
        };
        trial.residual.iter().enumerate().map(of_node).sum()
    }

    /// The share of a step that turns nothing too far for the tangent to hold.
    fn trusted_share(&self, step: &[Vector6<f64>]) -> f64 {
        let of_nodes = step.iter().map(|step| step.fixed_rows::<3>(3).norm_squared()).fold(0.0, f64::max).sqrt();
        let of_spring = |spring: &super::Spring| {
            let [from, to] = spring.ends.map(|(node, _)| node.map_or(DVec3::ZERO, |node| halves(&step[node])[0]));
            if spring.tether { from.distance(to) / spring.rest_length_m.max(0.1) } else { 0.0 }
        };
        (MOST_TURN_RAD / self.springs.iter().map(of_spring).fold(of_nodes, f64::max)).min(1.0)
    }

    /// Takes a step, or as much of it as the forces favor. Returns the share that was taken.
    fn take(&self, step: &[Vector6<f64>], drive: f64, trial: &mut Trial, rule: &Rule) -> f64 {
        let (regime, mut share) = (trial.regime, self.trusted_share(step));
        trial.advance(step, share);
        self.weigh(trial, rule);
        let mut past = [(share, dot(&trial.residual, step)); 2];
        // A smooth frame that turns overshoots in its stretch alone, which the next iteration mends.
        if past[0].1 > -OVERSHOOT * drive || (trial.regime == regime && regime == 0) {
            return share;
        }
        let mut short = 0.0;
        for _ in 0..MOST_SEARCHES {
            // Once a contact has closed the force is straight, so two points past the root find it.
            let [(near, near_push), (far, far_push)] = past;
            let secant = near - near_push * (far - near) / (far_push - near_push);
            let next = if secant > short && secant < near { secant } else { 0.5 * (short + near) };
            trial.advance(step, next - std::mem::replace(&mut share, next));
            self.weigh(trial, rule);
            match dot(&trial.residual, step) {
                push if push.abs() <= OVERSHOOT * drive => break,
                push if push > 0.0 => short = share,
                push => past = [(share, push), past[0]],
            }
        }
        share
    }

    /// Moves a trial to equilibrium. `None` if that is not found.
    pub(super) fn balance(&self, trial: &mut Trial, rule: &Rule, effort: &mut Effort) -> Option<()> {
        self.weigh(trial, rule);
        self.iterate(trial, rule, None, effort)
    }

    /// As [`balance`](Self::balance), for a trial that has been weighed, and with a tangent to begin with.
    pub(super) fn iterate(
        &self,
        trial: &mut Trial,
        rule: &Rule,
        mut tangent: Option<Tangent>,
        effort: &mut Effort,
    ) -> Option<()> {
        let (is_small, mut regime) = (self.nodes.len() <= SMALL_NODES, trial.regime);
        let (mut secants, mut served, mut last_drive) = (Secants::default(), 0, f64::INFINITY);
        for iteration in 0..MOST_ITERATIONS {
            effort.spend(self.nodes.len())?;
            let is_stale = served >= PATIENCE[usize::from(!is_small)] || (is_small && trial.regime != regime);
            if tangent.is_none() || is_stale {
                effort.spend(FACTORING_ITERATIONS * self.nodes.len())?;
                // Past a limit load the true tangent is indefinite, and one without the loads' part still leads downhill.
                let factor = |terms| self.tangent(trial, rule, terms).factor();
                tangent = Some(Tangent::Fresh(factor(Terms::All).or_else(|| factor(Terms::Material))?));
                (secants, served, regime) = (Secants::default(), 0, trial.regime);
            }
            let step = secants.direction(self, tangent.as_ref()?, trial, rule);
            let drive = Some(dot(&trial.residual, &step)).filter(|drive| drive.is_finite())?;
            if iteration == 0 && rule.is_settling && self.is_mechanism(&step, drive, rule) {
                effort.0 = 0;
                return None;
            }
            let allowed_j = |trial: &Trial| rule.tolerance.squared() * trial.scale_j + ROUNDING_J;
            let mut is_balanced = iteration > 0 && drive <= allowed_j(trial);
            if !is_balanced {
                let (before, roughly_j, regime) = (trial.residual.clone(), self.roughly_j(trial, rule), trial.regime);
                let share = self.take(&step, drive, trial, rule);
                let is_trusted = share == 1.0 && trial.regime == regime && !rule.is_static();
                is_balanced = is_trusted && drive * self.roughly_j(trial, rule) <= allowed_j(trial) * roughly_j;
                if !is_balanced {
                    secants.remember(step, share, before, trial);
                }
                served += if is_small && drive > 0.25 * last_drive { PATIENCE[0] } else { 1 };
                last_drive = drive;
            }
            // The first guess may be far past yield in its stretch alone, so it is taken as elastic.
            let is_near = is_balanced || iteration >= if rule.is_static() { 8 } else { 1 };
            if rule.may_yield && !trial.yielding && is_near && trial.sections.iter().any(|section| section.2) {
                (trial.yielding, secants, last_drive) = (true, Secants::default(), f64::INFINITY);
                self.weigh(trial, rule);
            } else if is_balanced {
                return Some(());
            }
        }
        None
    }

    /// Makes a balanced trial the model's state, all but the nodes' velocities.
    pub(super) fn keep(&mut self, trial: &mut Trial, rule: &Rule) {
        let conditions = self.conditions(trial, rule);
        self.springs.iter_mut().for_each(|spring| spring.tension_n = spring.pull(trial, rule).size_n);
        self.contacts.iter_mut().for_each(|contact| contact.keep(trial, rule));
        for (node, &(at_m, turn)) in self.nodes.iter_mut().zip(&trial.stances) {
            (node.motion.at_m, node.motion.turn) = (at_m, turn);
        }
        for (bar, &(force, strain, is_overloaded)) in self.bars.iter_mut().zip(&trial.sections) {
            let rigidity = &self.rigidities[bar.kind];
            if rigidity.play.is_some() || (is_overloaded && trial.yielding) {
                bar.keep_slip(rigidity, &self.nodes, &conditions);
            } else {
                bar.strain = strain;
            }
            bar.force = force;
        }
        self.reactions = std::mem::take(&mut trial.reactions);
    }
}
