//! How far computed values lie from measured ones.

use loadpath_core::input::Invalid;
use loadpath_mechanics::Portable;
use serde::Serialize;

use super::{plot::Panel, setup::Point};

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub name: String,
    /// The size of `difference` over `scale`.
    pub error: f64,
    /// The error that such models are commonly held to.
    pub limit: Option<f64>,
    pub within_limit: Option<bool>,
    /// The RMS difference of a gauge or profile, or else computed less measured.
    pub difference: f64,
    /// The measured range of a gauge or profile, or else the measured value.
    pub scale: f64,
}

impl Comparison {
    pub(super) fn new(name: String, difference: f64, scale: f64, limit: Option<f64>) -> Self {
        let error = (difference / scale).abs();
        Self { name, error, limit, within_limit: limit.map(|limit| error <= limit), difference, scale }
    }
}

/// An experiment's comparisons.
#[derive(Serialize)]
pub struct Outcome {
    pub name: String,
    pub domain: String,
    pub credit: String,
    /// The mean of the comparisons' errors.
    pub error: f64,
    pub worst_error: f64,
    pub comparisons: Vec<Comparison>,
    #[serde(skip)]
    pub(super) panels: Vec<Panel>,
}

impl Outcome {
    pub(super) fn new(name: String, domain: String, credit: String, Results { comparisons, panels }: Results) -> Self {
        let errors = || comparisons.iter().map(|comparison| comparison.error);
        let (error, worst_error) = (mean(errors()), errors().fold(0.0, f64::max));
        Self { name, domain, credit, error, worst_error, comparisons, panels }
    }
}

#[derive(Default)]
pub(super) struct Results {
    pub comparisons: Vec<Comparison>,
    pub panels: Vec<Panel>,
}

impl Results {
    /// Compares a computed curve with a gauge or profile, at the measured points.
    pub fn curve(&mut self, name: String, axes: [&'static str; 2], curves: [Vec<Point>; 2], limit: Option<f64>) {
        let [measured, mut computed] = curves;
        let rms = mean(measured.iter().map(|&(x, y)| (interpolate(&computed, x) - y).squared())).sqrt();
        let (low, high) = range(measured.iter().map(|point| point.1));
        let comparison = Comparison::new(name, rms, high - low, limit);
        let (first, last) = range(measured.iter().map(|point| point.0));
        computed.retain(|point| (first..=last).contains(&point.0));
        let title = format!("{}: {:.1}%", comparison.name, 100.0 * comparison.error);
        self.panels.push(Panel { title, axes, measured, computed, joined: true });
        self.comparisons.push(comparison);
    }
}

/// Refuses readings that have no range to measure an error against.
pub(super) fn varying(name: &str, measured: Vec<Point>) -> Result<Vec<Point>, Invalid> {
    let (low, high) = range(measured.iter().map(|point| point.1));
    if low < high {
        Ok(measured)
    } else {
        Err(Invalid::new(format!("{name} needs readings that differ within the run")))
    }
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub(super) fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// A broken line through points in order of x. It is level past its ends, and zero without any.
pub(super) fn interpolate(points: &[Point], x: f64) -> f64 {
    match points.split_at(points.partition_point(|point| point.0 <= x)) {
        ([.., (start, from)], [(end, to), ..]) => from + (to - from) * (x - start) / (end - start),
        ([.., only], []) | ([], [only, ..]) => only.1,
        ([], []) => 0.0,
    }
}
