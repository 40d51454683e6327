//! Plain statistics. Every sum runs in order on one thread, so no result depends on the thread count.

use rayon::prelude::*;
use statrs::function::beta::beta_reg;

/// Shorter lists are sorted on one thread.
const LEAST_PARALLEL_SORT: usize = 1 << 16;
/// Each halves an interval, so these narrow a probability to about 1e-15.
const BISECTIONS: usize = 50;

/// Each value with its index, least first.
pub(crate) fn sorted(values: &[f64]) -> Vec<(f64, u32)> {
    fn sort(pairs: &mut [(i64, u32)], threads: usize) {
        if threads < 2 || pairs.len() < LEAST_PARALLEL_SORT {
            return pairs.sort_unstable_by_key(|pair| pair.0);
        }
        let (lower, _, upper) = pairs.select_nth_unstable_by_key(pairs.len() / 2, |pair| pair.0);
        rayon::join(|| sort(lower, threads / 2), || sort(upper, threads / 2));
    }
    // Turns a float's bits into an integer of the same order, and back. Integers sort far faster.
    let flip = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let keyed =
        values.par_iter().enumerate().map(|(index, value)| (flip((value + 0.0).to_bits() as i64), index as u32));
    let mut pairs: Vec<_> = keyed.collect();
    sort(&mut pairs, rayon::current_num_threads());
    pairs.into_iter().map(|(key, index)| (f64::from_bits(flip(key) as u64), index)).collect()
}

/// Twice each value's rank, by index, with equal values sharing their average.
pub(crate) fn doubled_ranks(sorted: &[(f64, u32)]) -> Vec<u32> {
    let (mut ranks, mut below) = (vec![0; sorted.len()], 0);
    for equal in sorted.chunk_by(|a, b| a.0 == b.0) {
        equal.iter().for_each(|&(_, index)| ranks[index as usize] = 2 * below + equal.len() as u32 - 1);
        below += equal.len() as u32;
    }
    ranks
}

/// Linear between neighbors, as NumPy's default is.
pub(crate) fn quantile(sorted: &[(f64, u32)], share: f64) -> Option<f64> {
    let place = share * sorted.len().checked_sub(1)? as f64;
    let (low, high) = (sorted[place.floor() as usize].0, sorted[place.ceil() as usize].0);
    Some(low + (high - low) * place.fract())
}

/// Values about their mean.
#[derive(Clone, Copy)]
pub(crate) struct Centered<'a, T> {
    values: &'a [T],
    pub mean: f64,
    /// One over half the greatest difference from the first value. It keeps squares from overflowing.
    scale: f64,
}

impl<'a, T: Copy + Into<f64>> Centered<'a, T> {
    /// `None` if there are none.
    pub fn new(values: &'a [T]) -> Option<Self> {
        // Differences from the first keep the mean of a constant exact, and halving keeps them finite.
        let first: f64 = (*values.first()?).into();
        let (differences, each) =
            (values.iter().map(|&value| 0.5 * value.into() - 0.5 * first), 1.0 / values.len() as f64);
        let (sum, reach) = differences.fold((0.0, f64::MIN_POSITIVE), |(sum, reach), difference| {
            (sum + each * difference, if difference.abs() > reach { difference.abs() } else { reach })
        });
        Some(Self { values, mean: first + sum + sum, scale: reach.recip() })
    }

    fn offsets(self) -> impl Iterator<Item = f64> {
        self.values.iter().map(move |&value| (0.5 * value.into() - 0.5 * self.mean) * self.scale)
    }

    /// With n − 1 under the sum.
    pub fn std_dev(self) -> Option<f64> {
        let squares: f64 = self.offsets().map(|offset| offset * offset).sum();
        (self.values.len() > 1).then(|| (squares / (self.values.len() - 1) as f64).sqrt() / self.scale * 2.0)
    }

    /// Pearson's r; `None` if either does not vary.
    pub fn correlation<U: Copy + Into<f64>>(self, other: Centered<U>) -> Option<f64> {
        let pairs = self.offsets().zip(other.offsets());
        let [xy, xx, yy] = pairs.fold([0.0; 3], |[xy, xx, yy], (x, y)| [xy + x * y, xx + x * x, yy + y * y]);
        Some(xy / (xx * yy).sqrt()).filter(|r| r.is_finite()).map(|r| r.clamp(-1.0, 1.0))
    }
}

/// The first-order and total Sobol index of one input. `a` and `b` are the outputs of two independent
/// designs, and `mixed` those of `a` with this input taken from `b`.
///
/// `mixed` shares only this input with `b`, so their correlation is the first-order index; it shares all
/// the others with `a`, so theirs is 1 less the total. What `a` and `b` share by chance is taken off both.
pub(crate) fn sobol(a: &[f64], b: &[f64], mixed: &[f64]) -> Option<[f64; 2]> {
    let whole = |&row: &usize| a[row].is_finite() && b[row].is_finite() && mixed[row].is_finite();
    let [a, b, mixed] = [a, b, mixed].map(|all| (0..a.len()).filter(whole).map(|row| all[row]).collect::<Vec<_>>());
    let (a, b, mixed) = (Centered::new(&a)?, Centered::new(&b)?, Centered::new(&mixed)?);
    let (by_chance, with_a) = (a.correlation(b)?, mixed.correlation(a)?);
    let first = mixed.correlation(b)? - by_chance * with_a;
    Some([first, 1.0 - with_a + by_chance * first])
}

/// Clopper and Pearson's exact 95% interval for a probability. It is never empty: with no failure
/// in n it reaches 1 − 0.025^(1/n). `unknown` runs count as safe at one end and as failed at the other.
pub(crate) fn probability_interval(failed: usize, unknown: usize, runs: usize) -> [f64; 2] {
    // The probability at which as many as `count` of the runs has a chance of 2.5%.
    let least = |count: usize| {
        let (mut low, mut high) = (0.0, count as f64 / runs as f64);
        for _ in 0..if count == 0 { 0 } else { BISECTIONS } {
            let middle = 0.5 * (low + high);
            if beta_reg(count as f64, (runs - count + 1) as f64, middle) < 0.025 { low = middle } else { high = middle }
        }
        low
    };
    [least(failed), 1.0 - least(runs - failed - unknown)]
}
