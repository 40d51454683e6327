//! What a study found.

use std::{borrow::Cow, fs::File, io::Write, path::Path};

use loadpath_core::{
    input::Invalid,
    interrupt,
    spreadsheet::{BYTE_ORDER_MARK, as_text},
};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Design, Status, Study,
    statistics::{self, Centered, doubled_ranks, quantile, sorted},
};

pub const ASSUMPTIONS: &str =
    "The ranges are your assumptions, not measurements, and the results are no better than they are.";

/// The statistics are of the samples with a finite output, and `None` where there are too few.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub name: String,
    pub model: String,
    pub output: String,
    pub seed: u64,
    pub samples: usize,
    pub mean: Option<f64>,
    pub std_dev: Option<f64>,
    pub median: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The middle 95% of the outputs.
    pub interval_95: [Option<f64>; 2],
    pub failure: Option<String>,
    pub failures: Option<usize>,
    /// Among the samples that gave a number, finite or not.
    pub failure_probability: Option<f64>,
    /// The 95% confidence interval, wide enough for whatever the other samples would have given.
    pub failure_interval_95: Option<[f64; 2]>,
    /// These four count the runs for Sobol indices too.
    pub runs: usize,
    pub non_finite: usize,
    pub not_time_accurate: usize,
    pub refused: usize,
    pub inputs: Vec<Sensitivity>,
    pub correlations: Vec<String>,
    pub warnings: Vec<String>,
    pub assumptions: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sensitivity {
    pub name: String,
    pub distribution: String,
    pub pearson: Option<f64>,
    pub spearman: Option<f64>,
    pub sobol_first: Option<f64>,
    pub sobol_total: Option<f64>,
}

pub struct Results {
    pub study: Study,
    pub summary: Summary,
    pub design: Design,
    /// By sample.
    pub outputs: Vec<f64>,
    pub statuses: Vec<Status>,
    /// How many samples marked each number, up to the greatest that any did.
    pub tally: Vec<u32>,
}

/// The values of the samples whose output is finite.
fn kept<'a>(values: &'a [f64], outputs: &[f64], all_finite: bool) -> Cow<'a, [f64]> {
    let pairs = values.iter().zip(outputs);
    if all_finite {
        values.into()
    } else {
        pairs.filter(|(_, output)| output.is_finite()).map(|pair| *pair.0).collect()
    }
}

/// How many outputs failed, and how many cannot be judged.
pub(crate) fn count_failures(failure: crate::Failure, outputs: &[f64]) -> (usize, usize) {
    let count = |verdict| outputs.iter().filter(|&&output| failure.judge(output) == verdict).count();
    (count(Some(true)), count(None))
}

impl Results {
    pub(crate) fn new(
        study: Study,
        design: Design,
        mut outputs: Vec<f64>,
        mut statuses: Vec<Status>,
        first_refusal: Option<Invalid>,
    ) -> Self {
        let blocks: Vec<&[f64]> = outputs.chunks(study.samples).collect();
        let all_finite = blocks[0].iter().all(|output| output.is_finite());
        let finite = kept(blocks[0], blocks[0], all_finite);
        let ordered = sorted(&finite);
        let (ranks, centered) = rayon::join(|| doubled_ranks(&ordered), || Centered::new(&finite));
        let (ranks, std_dev) = rayon::join(|| Centered::new(&ranks), || centered?.std_dev());
        let sensitivity = |(index, input): (usize, &crate::Input)| {
            let values = kept(&design.values[index], blocks[0], all_finite);
            let own_ranks =
                if all_finite { Cow::from(&design.strata[index]) } else { doubled_ranks(&sorted(&values)).into() };
            let (pearson, spearman) = rayon::join(
                || Centered::new(&values)?.correlation(centered?),
                || Centered::new(&own_ranks)?.correlation(ranks?),
            );
            let sobol = blocks.get(index + 2).and_then(|mixed| statistics::sobol(blocks[0], blocks[1], mixed));
            Sensitivity {
                name: input.name.clone(),
                distribution: input.distribution.to_string(),
                pearson,
                // A fixed input has strata, but no order.
                spearman: pearson.and(spearman),
                sobol_first: sobol.map(|indices| indices[0]),
                sobol_total: sobol.map(|indices| indices[1]),
            }
        };
        let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
        let judged = study.failure.map(|failure| count_failures(failure, blocks[0]));
        let describe = |pair: &crate::Correlation| format!("{} and {}: {}", pair.between.0, pair.between.1, pair.rank);
        let mut summary = Summary {
            name: study.name.clone(),
            model: study.model.describe(study.model.world().unwrap_or_default()),
            output: study.model.output_name(),
            seed: study.seed,
            samples: study.samples,
            mean: centered.map(|centered| centered.mean),
            std_dev,
            median: quantile(&ordered, 0.5),
            min: quantile(&ordered, 0.0),
            max: quantile(&ordered, 1.0),
            interval_95: [0.025, 0.975].map(|share| quantile(&ordered, share)),
            failure: study.failure.map(|failure| failure.to_string()),
            failures: judged.map(|(failed, _)| failed),
            failure_probability: judged
                .filter(|&(_, unknown)| unknown < study.samples)
                .map(|(failed, unknown)| failed as f64 / (study.samples - unknown) as f64),
            failure_interval_95: judged
                .map(|(failed, unknown)| statistics::probability_interval(failed, unknown, study.samples)),
            runs: outputs.len(),
            non_finite: count(Status::NonFinite),
            not_time_accurate: count(Status::NotTimeAccurate),
            refused: count(Status::Refused),
            inputs: study.inputs.par_iter().enumerate().map(sensitivity).collect(),
            correlations: study.correlations.iter().map(describe).collect(),
            warnings: Vec::new(),
            assumptions: ASSUMPTIONS,
        };
        summary.warn(first_refusal);
        outputs.truncate(study.samples);
        statuses.truncate(study.samples);
        Self { study, summary, design, outputs, statuses, tally: Vec::new() }
    }

    /// Whether a sample failed; `None` if it cannot be judged, or the study has no limit.
    pub fn failed(&self, sample: usize) -> Option<bool> {
        self.study.failure?.judge(self.outputs[sample])
    }

    /// One row for each sample, numbered from 1, with every digit.
    pub fn write_csv(&self, path: &Path) -> Result<(), Invalid> {
        let _whole = interrupt::defer();
        let write = || -> csv::Result<()> {
            let mut file = File::create(path)?;
            if self.study.inputs.iter().any(|input| !input.name.is_ascii()) {
                file.write_all(BYTE_ORDER_MARK)?;
            }
            let mut file = csv::Writer::from_writer(file);
            let names = self.study.inputs.iter().map(|input| as_text(&input.name).into_owned());
            file.write_record(
                ["sample".into()].into_iter().chain(names).chain(["output", "failed", "status"].map(String::from)),
            )?;
            for (sample, (output, status)) in self.outputs.iter().zip(&self.statuses).enumerate() {
                file.serialize((
                    sample + 1,
                    self.design.sample(sample),
                    output,
                    self.failed(sample).map(u8::from),
                    status,
                ))?;
            }
            Ok(file.flush()?)
        };
        write().map_err(|error| Invalid::new(format!("cannot write {}: {error}", path.display())))
    }
}

impl Summary {
    fn warn(&mut self, first_refusal: Option<Invalid>) {
        let refusal = first_refusal.map(|cause| format!("were refused, and gave no output. The first: {cause}"));
        let flaws = [
            (self.non_finite, "gave no finite output, and are left out of the statistics"),
            (self.not_time_accurate, "were not time-accurate, and are kept in the statistics"),
            (self.refused, refusal.as_deref().unwrap_or_default()),
        ];
        let found = flaws.into_iter().filter(|(count, _)| *count > 0);
        self.warnings = found.map(|(count, flaw)| format!("{count} of {} runs {flaw}.", self.runs)).collect();
    }
}
