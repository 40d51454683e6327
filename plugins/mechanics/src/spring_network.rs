//! Rigid bodies in free flight, joined by springs and tethers.
//!
//! Each substep is the implicit midpoint rule with a discrete gradient (Gonzalez 1996): a spring's
//! mean force is its change of energy over its change of length. That conserves energy even in the
//! substep where a tether goes taut, which an explicit step cannot.

use glam::{DQuat, DVec3};

use crate::{
    Portable,
    substeps::{self, SpringRate, Substeps},
};

/// The most substeps in one frame, unless a scenario says otherwise.
pub const SUBSTEP_CEILING: u32 = 64;
/// Keeps ω·h ≤ 1, so that each pass of the midpoint iteration cuts its error at least fourfold.
const SAFETY: f64 = 0.5;
/// The iteration stops once no force or rotation changes by more than 1e-10 of itself. This is that share, squared.
const SETTLED_SQUARED: f64 = 1e-20;
/// Cutting the error fourfold reaches that share in 17 passes, so this leaves room to spare.
const MOST_PASSES: usize = 24;

/// A body about its center of mass, turned to its principal axes. Zero inverses make it immovable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mass {
    pub at_m: DVec3,
    pub rotation: DQuat,
    pub velocity_m_s: DVec3,
    pub spin_rad_s: DVec3,
    pub inverse_mass: f64,
    pub inverse_inertia: DVec3,
    /// From everything but the springs.
    pub acceleration_m_s2: DVec3,
    pub torque_nm: DVec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Strand {
    /// A mass and a point in its axes.
    pub ends: [(usize, DVec3); 2],
    pub stiffness_n_m: f64,
    pub damping_n_s_m: f64,
    pub rest_length_m: f64,
    /// Pulls and never pushes.
    pub tether: bool,
    /// The tension at which it snaps.
    pub strength_n: f64,
}

/// What a strand did during a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pull {
    /// The mean force on the first end.
    pub mean_n: DVec3,
    pub peak_tension_n: f64,
    pub snapped: bool,
}

impl Strand {
    /// The mean tension while the length goes from `before` to `after` in `step_s`.
    pub fn tension_n(&self, before: f64, after: f64, step_s: f64) -> f64 {
        let (start, end) = (before - self.rest_length_m, after - self.rest_length_m);
        let damping = self.damping_n_s_m * (end - start) / step_s;
        if !self.tether {
            return self.stiffness_n_m * 0.5 * (start + end) + damping;
        }
        let (taut_start, taut_end) = (start.max(0.0), end.max(0.0));
        let taut_share = if start == end { f64::from(start > 0.0) } else { (taut_end - taut_start) / (end - start) };
        (taut_share * (self.stiffness_n_m * 0.5 * (taut_start + taut_end) + damping)).max(0.0)
    }
}

/// A bound on the network's highest value of `rate`·w, rotation included. For stiffness it is ω².
fn network_bound(masses: &[Mass], strands: &[Strand], rate: impl Fn(&Strand) -> f64) -> f64 {
    let mut sums = vec![0.0; masses.len()];
    for strand in strands {
        for (index, arm) in strand.ends {
            // Two bounds on how far a pull in any direction turns the point. The second knows that a pull on the end
            // of a rod cannot spin it about its length.
            let Mass { inverse_mass, inverse_inertia, .. } = masses[index];
            let about_any_axis = arm.length_squared() * inverse_inertia.max_element();
            let about_each_axis = inverse_inertia.dot(arm.length_squared() - arm * arm);
            sums[index] += rate(strand) * (inverse_mass + about_any_axis.min(about_each_axis));
        }
    }
    strands.iter().map(|strand| sums[strand.ends[0].0] + sums[strand.ends[1].0]).fold(0.0, f64::max)
}

/// Moves the masses on by one frame. Past the ceiling the strands are softened until the substeps
/// can follow them, which stays bounded but is wrong; the result then says `clamped`.
pub fn advance(masses: &mut [Mass], strands: &[Strand], frame_s: f64) -> (Substeps, Vec<Pull>) {
    advance_within(masses, strands, frame_s, SUBSTEP_CEILING)
}

/// [`advance`] with a ceiling of one or more substeps.
pub fn advance_within(masses: &mut [Mass], strands: &[Strand], frame_s: f64, ceiling: u32) -> (Substeps, Vec<Pull>) {
    let frequency = network_bound(masses, strands, |strand| strand.stiffness_n_m).sqrt();
    let decay = network_bound(masses, strands, |strand| strand.damping_n_s_m);
    let rate = |strand: &Strand| SpringRate {
        stiffness_n_m: strand.stiffness_n_m,
        inverse_masses: strand.ends.map(|(index, _)| masses[index].inverse_mass),
    };
    let singly = substeps::for_springs(&strands.iter().map(rate).collect::<Vec<_>>(), SAFETY, frame_s, ceiling);
    let together = substeps::for_frequency(frequency.max(2.0 * decay), SAFETY, frame_s, ceiling);
    // Twice the stable count, where there is room, keeps periods within 2%.
    let count = (2 * singly.substeps.max(together.substeps)).min(ceiling);
    let plan = Substeps {
        substeps: count,
        substep_s: frame_s / f64::from(count),
        clamped: singly.clamped || together.clamped,
    };

    let reach = 2.0 * SAFETY / plan.substep_s;
    let soften = |strand: &Strand| Strand {
        stiffness_n_m: strand.stiffness_n_m * (reach / frequency).min(1.0).squared(),
        damping_n_s_m: strand.damping_n_s_m * (0.5 * reach / decay).min(1.0),
        ..*strand
    };
    let strands: Vec<Strand> = strands.iter().map(soften).collect();
    let mut pulls = vec![Pull::default(); strands.len()];
    let mut forces = vec![(DVec3::ZERO, [DVec3::ZERO; 2], 0.0); strands.len()];
    for _ in 0..count {
        substep(masses, &strands, &pulls, &mut forces, plan.substep_s);
        for ((pull, strand), (force, _, tension)) in pulls.iter_mut().zip(&strands).zip(&forces) {
            pull.mean_n += *force / f64::from(count);
            pull.peak_tension_n = pull.peak_tension_n.max(*tension);
            pull.snapped |= *tension > strand.strength_n;
        }
    }
    (plan, pulls)
}

/// `forces` holds each strand's force on its first end, the lever at each end, and its tension.
fn substep(
    masses: &mut [Mass],
    strands: &[Strand],
    pulls: &[Pull],
    forces: &mut [(DVec3, [DVec3; 2], f64)],
    step_s: f64,
) {
    let start = masses.to_vec();
    let mut sums = vec![(DVec3::ZERO, DVec3::ZERO); masses.len()];
    for _ in 0..MOST_PASSES {
        sums.fill((DVec3::ZERO, DVec3::ZERO));
        for (strand, &(force, levers, _)) in strands.iter().zip(&*forces) {
            for (((index, _), lever), force) in strand.ends.into_iter().zip(levers).zip([force, -force]) {
                sums[index].0 += force;
                sums[index].1 += lever.cross(force);
            }
        }
        let mut settled = true;
        for ((mass, before), &(force, torque)) in masses.iter_mut().zip(&start).zip(&sums) {
            let guess = mass.rotation;
            *mass = moved(before, guess, force, torque, step_s);
            settled &= (mass.rotation - guess).length_squared() <= SETTLED_SQUARED;
        }
        for ((strand, pull), entry) in strands.iter().zip(pulls).zip(&mut *forces) {
            let arms = |state: &[Mass]| strand.ends.map(|(index, arm)| state[index].rotation * arm);
            let span = |state: &[Mass], [from, to]: [DVec3; 2]| {
                (state[strand.ends[1].0].at_m + to) - (state[strand.ends[0].0].at_m + from)
            };
            let (arms_before, arms_after) = (arms(&start), arms(masses));
            let (before, after) = (span(&start, arms_before), span(masses, arms_after));
            let (length_before, length_after) = (before.length(), after.length());
            let tension = if pull.snapped { 0.0 } else { strand.tension_n(length_before, length_after, step_s) };
            let force = (before + after) * (tension / (length_before + length_after).max(1e-12));
            settled &= force.distance_squared(entry.0) <= SETTLED_SQUARED * force.length_squared();
            *entry = (force, [0, 1].map(|end| 0.5 * (arms_before[end] + arms_after[end])), tension);
        }
        if settled {
            break;
        }
    }
}

/// The mass one substep on. `guess` is the latest estimate of its rotation by then.
fn moved(before: &Mass, guess: DQuat, force: DVec3, torque: DVec3, step_s: f64) -> Mass {
    let velocity_m_s = before.velocity_m_s + (before.acceleration_m_s2 + force * before.inverse_mass) * step_s;
    let at_m = before.at_m + 0.5 * step_s * (before.velocity_m_s + velocity_m_s);
    if before.inverse_inertia.min_element() <= 0.0 {
        return Mass { at_m, velocity_m_s, ..*before };
    }
    let spin = |rotation: DQuat, momentum: DVec3| rotation * (before.inverse_inertia * (rotation.inverse() * momentum));
    let momentum = before.rotation * ((before.rotation.inverse() * before.spin_rad_s) / before.inverse_inertia);
    let impulse = (before.torque_nm + torque) * step_s;
    // The mean of the two momenta in the body's own axes makes the change of energy exactly ω·impulse, and the
    // Cayley rotation moves a point by exactly h·ω × its mean arm.
    let mean = (before.rotation.inverse() * momentum).midpoint(guess.inverse() * (momentum + impulse));
    let half_turn = 0.5 * step_s * (before.rotation * (before.inverse_inertia * mean));
    let rotation = (DQuat::from_xyzw(half_turn.x, half_turn.y, half_turn.z, 1.0) * before.rotation).normalize();
    Mass { at_m, rotation, velocity_m_s, spin_rad_s: spin(rotation, momentum + impulse), ..*before }
}
