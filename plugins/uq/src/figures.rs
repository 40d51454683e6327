//! The numbers behind a study's four plots, for the window and for files alike.

use crate::{Results, results::count_failures, statistics::probability_interval};

/// A scatter plot shows the first samples up to this many. They are in random order.
const MOST_POINTS: usize = 2000;
/// The points along the convergence plot, which are enough for a smooth line.
const CONVERGENCE_STEPS: usize = 60;
/// The middle 95% of a normal distribution lies within this many standard deviations.
const NORMAL_95: f64 = 1.96;
/// A histogram has as many bars as the square root of the samples, but no fewer or more than reads well.
const BAR_COUNTS: [usize; 2] = [8, 48];

/// A number to so many significant digits, with an exponent if it is very large or small.
pub fn digits(value: f64, count: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", count - 1).parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs()) {
        format!("{}", rounded + 0.0)
    } else {
        format!("{rounded:e}")
    }
}

pub fn percent(share: f64) -> String {
    // What is only near 100% must not read as certain.
    format!("{}%", digits(100.0 * share, if share > 0.999 { 7 } else { 3 }))
}

pub struct Bin {
    pub range: [f64; 2],
    pub safe: usize,
    pub failed: usize,
}

/// The estimate after some of the samples.
pub struct Estimate {
    pub samples: usize,
    pub value: f64,
    /// With 95% confidence.
    pub interval: [f64; 2],
}

pub struct Figures {
    pub histogram: Vec<Bin>,
    /// The inputs that vary, by index, with Spearman's ρ; the strongest first.
    pub tornado: Vec<(usize, f64)>,
    /// The samples to scatter.
    pub points: Vec<usize>,
    /// Of the failure probability in percent, or of the mean if the study has no limit.
    pub convergence: Vec<Estimate>,
    pub converging: &'static str,
}

impl Figures {
    pub fn of(results: &Results) -> Self {
        let varying = results.study.inputs.iter().enumerate().filter(|(_, input)| input.varies());
        let mut tornado: Vec<_> =
            varying.map(|(index, _)| (index, results.summary.inputs[index].spearman.unwrap_or(0.0))).collect();
        tornado.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let finite = (0..results.outputs.len()).filter(|&sample| results.outputs[sample].is_finite());
        Self {
            histogram: histogram(results),
            tornado,
            points: finite.take(MOST_POINTS).collect(),
            convergence: convergence(results),
            converging: if results.study.failure.is_some() { "failure probability (%)" } else { "mean" },
        }
    }
}

fn histogram(results: &Results) -> Vec<Bin> {
    let Some((min, max)) = results.summary.min.zip(results.summary.max) else { return Vec::new() };
    let count = ((results.outputs.len() as f64).sqrt() as usize).clamp(BAR_COUNTS[0], BAR_COUNTS[1]);
    let width = ((max - min) / count as f64).max(if max > min { 1e-12 * max.abs() } else { 0.02 * max.abs().max(1.0) });
    // An edge falls on the limit, so that a bar lies on one side of it.
    let limit = results.study.failure.map(|failure| failure.limit()).filter(|limit| (min..=max).contains(limit));
    let start = limit.map_or(min, |limit| limit - ((limit - min) / width).ceil() * width);
    let edge = |index: usize| start + index as f64 * width;
    let mut bins: Vec<_> =
        (0..=count).map(|index| Bin { range: [edge(index), edge(index + 1)], safe: 0, failed: 0 }).collect();
    for (sample, output) in results.outputs.iter().enumerate().filter(|(_, output)| output.is_finite()) {
        let bin = &mut bins[(((output - start) / width) as usize).min(count)];
        *if results.failed(sample) == Some(true) { &mut bin.failed } else { &mut bin.safe } += 1;
    }
    bins.retain(|bin| bin.safe + bin.failed > 0);
    bins
}

fn convergence(results: &Results) -> Vec<Estimate> {
    let (mut samples, mut failed, mut unknown) = (0, 0, 0);
    // Welford's running mean and sum of squares.
    let (mut finite, mut mean, mut squares) = (0.0, 0.0, 0.0);
    let estimate = |outputs: &[f64]| {
        samples += outputs.len();
        if let Some(failure) = results.study.failure {
            let counts = count_failures(failure, outputs);
            (failed, unknown) = (failed + counts.0, unknown + counts.1);
            let interval = probability_interval(failed, unknown, samples).map(|share| 100.0 * share);
            return Estimate { samples, value: 100.0 * failed as f64 / (samples - unknown) as f64, interval };
        }
        for output in outputs.iter().filter(|output| output.is_finite()) {
            let step = output - mean;
            finite += 1.0;
            mean += step / finite;
            squares += step * (output - mean);
        }
        let margin = NORMAL_95 * f64::sqrt(squares / (finite - 1.0) / finite);
        Estimate { samples, value: mean, interval: [mean - margin, mean + margin] }
    };
    let steps = results.outputs.chunks(results.outputs.len().div_ceil(CONVERGENCE_STEPS)).map(estimate);
    steps.filter(|step| step.value.is_finite() && step.interval.iter().all(|end| end.is_finite())).collect()
}

impl Results {
    /// The answer in one line.
    pub fn headline(&self) -> String {
        let summary = &self.summary;
        match (summary.failure_probability.zip(summary.failure_interval_95), summary.mean) {
            (Some((0.0, [_, high])), _) => {
                format!("No sample failed; the chance may still be up to {} (95% confidence)", percent(high))
            }
            (Some((chance, [low, high])), _) => {
                format!("{} fail; {} to {} with 95% confidence", percent(chance), percent(low), percent(high))
            }
            (None, Some(mean)) => format!("The mean is {}", digits(mean, 4)),
            (None, None) => "No sample gave a finite output".into(),
        }
    }
}
