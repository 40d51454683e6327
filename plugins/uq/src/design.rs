//! Latin-hypercube sampling: each input's range is cut into equally likely strata, with one sample in each.

use loadpath_core::{
    input::{Invalid, each},
    random_stream,
};
use loadpath_mechanics::Portable;
use nalgebra::DMatrix;
use rand::{Rng, seq::SliceRandom};
use rayon::prelude::*;

use crate::{Study, distribution::normal_quantile, statistics::sorted};

/// A place within a stratum has this many bits, which keeps it clear of the edges after rounding.
const PLACE_BITS: u32 = 24;

/// The samples of a study.
pub struct Design {
    /// By input, then by sample.
    pub values: Vec<Vec<f64>>,
    /// In the same order as `values`. A sample's stratum is also its rank.
    pub(crate) strata: Vec<Vec<u32>>,
}

impl Design {
    pub fn new(study: &Study) -> Result<Self, Invalid> {
        study.check().and_then(|()| Self::draw(study, "samples"))
    }

    /// Each name gives an independent design. Each input has a stream of its own, so one more input
    /// leaves the others as they were.
    pub(crate) fn draw(study: &Study, name: &str) -> Result<Self, Invalid> {
        let count = study.samples;
        let shuffled = study.inputs.par_iter().map(|input| {
            let mut random = random_stream(study.seed, &format!("study {name} {}", input.name));
            let mut strata: Vec<u32> = (0..count as u32).collect();
            strata.shuffle(&mut random);
            let mut place = || (f64::from(random.next_u32() >> (32 - PLACE_BITS)) + 0.5) / f64::from(1 << PLACE_BITS);
            (strata, (0..count).map(|_| place()).collect::<Vec<f64>>())
        });
        let (mut strata, mut values): (Vec<_>, Vec<_>) = shuffled.collect::<Vec<_>>().into_iter().unzip();
        if let Some(factor) = correlation_factor(study)? {
            correlate(&mut strata, &factor);
        }
        for ((input, strata), values) in study.inputs.iter().zip(&strata).zip(&mut values) {
            let quantile = input.distribution.quantile();
            values.par_iter_mut().zip(strata).for_each(|(value, &stratum)| {
                *value = quantile((f64::from(stratum) + *value) / count as f64);
            });
        }
        Ok(Self { values, strata })
    }

    /// One sample's value of each input.
    pub fn sample(&self, index: usize) -> Vec<f64> {
        self.values.iter().map(|values| values[index]).collect()
    }
}

/// The Cholesky factor of the correlations that normal scores need; `None` if the inputs are independent.
pub(crate) fn correlation_factor(study: &Study) -> Result<Option<DMatrix<f64>>, Invalid> {
    let independent = DMatrix::identity(study.inputs.len(), study.inputs.len());
    let (mut ranks, mut pairs) = (independent.clone(), Vec::new());
    each("correlations", &study.correlations, |correlation| {
        let (a, b) = (study.input_named(&correlation.between.0)?, study.input_named(&correlation.between.1)?);
        if a == b || pairs.contains(&(a.min(b), a.max(b))) {
            return Err(Invalid::new("it must be between two different inputs, and no pair may be given twice"));
        }
        pairs.push((a.min(b), a.max(b)));
        (ranks[(a, b)], ranks[(b, a)]) = (correlation.rank, correlation.rank);
        Ok(())
    })?;
    if ranks == independent {
        return Ok(None);
    }
    // Normal variables have rank correlation ρ when Pearson's is 2 sin(πρ/6). That can make a barely
    // possible set impossible; ρ itself is then within 0.02.
    let scores = ranks.map(|rank| 2.0 * (std::f64::consts::FRAC_PI_6 * rank).sine());
    let factor = scores.cholesky().or_else(|| ranks.cholesky()).map(|factor| Some(factor.l()));
    factor.ok_or_else(|| Invalid::new("the correlations contradict one another; pairs that are not listed count as 0"))
}

/// Iman and Conover's method: mixes normal scores, and deals each input's strata out again in their order.
fn correlate(strata: &mut [Vec<u32>], factor: &DMatrix<f64>) {
    let (inputs, count) = (strata.len(), strata[0].len());
    let score = |&stratum: &u32| normal_quantile((f64::from(stratum) + 0.5) / count as f64);
    let scores: Vec<Vec<f64>> = strata.iter().map(|strata| strata.par_iter().map(score).collect()).collect();
    let dot = |a: usize, b: usize| scores[a].iter().zip(&scores[b]).map(|(a, b)| a * b).sum::<f64>();
    // Whatever correlation the shuffles have by chance is taken out first, where samples are enough.
    let by_chance = (count > inputs).then(|| DMatrix::from_fn(inputs, inputs, dot).cholesky()).flatten();
    let mix = by_chance
        .and_then(|chance| chance.l().tr_solve_lower_triangular(&factor.transpose()))
        .unwrap_or_else(|| factor.transpose());
    for (input, strata) in strata.iter_mut().enumerate() {
        let mixed = |sample: usize| (0..=input).map(|other| mix[(other, input)] * scores[other][sample]).sum();
        let mixed: Vec<f64> = (0..count).into_par_iter().map(mixed).collect();
        sorted(&mixed).into_iter().zip(0..).for_each(|((_, sample), rank)| strata[sample as usize] = rank);
    }
}
