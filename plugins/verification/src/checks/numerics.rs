//! Orders of convergence of the difference and time-stepping rules.

use bevy::math::DVec3;
use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    Grid, Portable,
    spring_network::{self, Mass, Strand},
};

use super::{Log, largest};

/// The terrain's own slope rule, on z = sin x·exp y at (1, 0).
pub(super) fn central_difference(log: &mut Log) -> Result<(), Invalid> {
    let errors = |step: f64| {
        let offset = |index: usize| (index as f64 - 1.0) * step;
        let heights = Grid::from_fn(3, 3, |column, row| (1.0 + offset(column)).sine() * offset(row).exponential());
        let [east, south] = heights.gradient((1, 1), step);
        [east - 1.0_f64.cosine(), south - 1.0_f64.sine()]
    };
    let [coarse, fine] = [0.1, 0.05].map(errors);
    log.order("order of the central difference, eastward", 2.0, [coarse[0], fine[0]], 0.01);
    log.order("order of the central difference, southward", 2.0, [coarse[1], fine[1]], 0.01);
    log.near("its error, h²·f‴/6", -0.05 * 0.05 * 1.0_f64.cosine() / 6.0, fine[0], 0.001, "");
    Ok(())
}

/// A unit mass on a unit spring, let go from 1, so x = cos t. Each state is a position and velocity.
type Oscillator = fn(f64, usize) -> Vec<(f64, f64)>;

const SECONDS: f64 = 20.0;

/// The textbook rule that the game's springs are measured against.
fn velocity_verlet(step_s: f64, steps: usize) -> Vec<(f64, f64)> {
    let step = |state: &mut (f64, f64), _| {
        let half_way = state.1 - 0.5 * step_s * state.0;
        state.0 += step_s * half_way;
        state.1 = half_way - 0.5 * step_s * state.0;
        Some(*state)
    };
    (0..steps).scan((1.0, 0.0), step).collect()
}

fn game_spring(step_s: f64, steps: usize) -> Vec<(f64, f64)> {
    let strand = Strand {
        ends: [(0, DVec3::ZERO), (1, DVec3::ZERO)],
        stiffness_n_m: 1.0,
        damping_n_s_m: 0.0,
        rest_length_m: 5.0,
        tether: false,
        strength_n: f64::INFINITY,
    };
    let mut masses = [Mass::default(), Mass { at_m: DVec3::X * 6.0, inverse_mass: 1.0, ..Mass::default() }];
    let step = |_| {
        spring_network::advance(&mut masses, &[strand], step_s);
        (masses[1].at_m.x - 5.0, masses[1].velocity_m_s.x)
    };
    (0..steps).map(step).collect()
}

/// The order of a rule, and the greatest share by which its energy strays in steps of 0.1 s.
fn oscillate(log: &mut Log, name: &str, rule: Oscillator, energy_error: f64, tolerance: f64) {
    let runs = [200, 400].map(|steps| rule(SECONDS / steps as f64, steps));
    let error = |run: &Vec<(f64, f64)>| {
        run.last().map_or(f64::NAN, |end| (end.0 - SECONDS.cosine()).hypotenuse(end.1 + SECONDS.sine()))
    };
    log.order(&format!("{name}: order under step refinement"), 2.0, runs.each_ref().map(error), 0.01);
    let strayed = largest(runs[0].iter().map(|(x, v)| x * x + v * v - 1.0));
    log.within(format!("{name}: energy error"), energy_error, strayed, tolerance, "");
}

pub(super) fn oscillators(log: &mut Log) -> Result<(), Invalid> {
    // Verlet conserves v² + (1 − h²/4)x², so its energy dips by h²/4 where x = 0.
    oscillate(log, "velocity-Verlet oscillator", velocity_verlet, 0.0025, 1e-5);
    // The midpoint rule conserves energy, to the 1e-10 at which its iteration stops.
    oscillate(log, "the game's spring", game_spring, 0.0, 1e-9);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_order_rule_that_gains_energy_is_caught() {
        let euler: Oscillator = |step_s, steps| {
            let next = |&(x, v): &(f64, f64)| Some((x + step_s * v, v - step_s * x));
            std::iter::successors(Some((1.0, 0.0)), next).skip(1).take(steps).collect()
        };
        let mut log = Log::default();
        oscillate(&mut log, "Euler", euler, 0.0025, 1e-5);
        assert_eq!(log.failed().len(), 2);
    }
}
