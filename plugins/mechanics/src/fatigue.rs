//! Fatigue by rainflow counting and Miner's rule. Stresses are ratios to the static strength.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::Portable;

/// Basquin's S-N curve: a straight line on log axes from one cycle at the static strength to
/// `endurance_cycles` at `endurance_ratio` of it. Smaller cycles do no damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FatigueCurve {
    pub endurance_ratio: f64,
    pub endurance_cycles: f64,
}

impl FatigueCurve {
    /// The m in N = ratio^(−m).
    pub fn exponent(&self) -> f64 {
        -self.endurance_cycles.logarithm() / self.endurance_ratio.logarithm()
    }

    /// The life under cycles between two stresses; `None` is endless. The mean stress enters by
    /// Smith, Watson and Topper's √(σmax·σa), so cycles that stay in compression do no damage.
    pub fn cycles_to_failure(&self, one: f64, other: f64) -> Option<f64> {
        let reversed = Self::reversed_equivalent(one, other);
        (reversed > self.endurance_ratio).then(|| reversed.min(1.0).power(-self.exponent()))
    }

    /// The amplitude of the fully reversed cycle that does the same damage.
    pub fn reversed_equivalent(one: f64, other: f64) -> f64 {
        (one.max(other).max(0.0) * 0.5 * (one - other).abs()).sqrt()
    }
}

/// A rainflow counter (the three-point rule of ASTM E1049) that is fed one sample at a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rainflow {
    /// Peaks and valleys of cycles not yet closed. The last is the extreme reached so far.
    turns: ArrayVec<f32, { MOST_OPEN_TURNS + 1 }>,
}

/// A dying oscillation never closes its cycles; beyond this many the oldest counts as a half. The
/// number only bounds the memory that each counter takes.
const MOST_OPEN_TURNS: usize = 16;

impl Rainflow {
    /// Takes the next stress, and returns Miner's damage for the cycles it closes, failure being 1.
    #[inline]
    pub fn feed(&mut self, stress: f32, curve: &FatigueCurve) -> f64 {
        // A reversal this small cannot reach the endurance ratio at any stress below the strength.
        let gate = (curve.endurance_ratio * curve.endurance_ratio) as f32;
        match self.turns.as_mut_slice() {
            [.., before, last] if (stress - *last) * (*last - *before) > 0.0 => *last = stress,
            [.., last] if (stress - *last).abs() < gate => return 0.0,
            _ => _ = self.turns.try_push(stress),
        }
        let damage = |one: f32, other: f32| curve.cycles_to_failure(one.into(), other.into()).map_or(0.0, f64::recip);
        let mut total = 0.0;
        while let [ref older @ .., a, b, c] = self.turns[..] {
            let (closed, count) = ((c - b).abs() >= (b - a).abs(), older.len());
            if closed && count > 0 {
                total += damage(a, b);
                self.turns.drain(count..count + 2);
            } else if closed || self.turns.len() > MOST_OPEN_TURNS {
                total += 0.5 * damage(self.turns[0], self.turns[1]);
                self.turns.remove(0);
            } else {
                break;
            }
        }
        total
    }
}
