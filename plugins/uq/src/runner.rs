//! Running a model once for each sample.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use loadpath_core::input::Invalid;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Design, Results, RunLog, Study};

/// Quick runs are dealt out in about this many batches, so that threads finish together. No result depends on it.
const BATCHES: usize = 256;
/// In runs. Progress is reported, and a cancellation noticed, between batches.
const LARGEST_BATCH: usize = 4096;

/// A model. The same values must give the same bits.
pub trait Evaluate: Send + Sync {
    /// `values` are in the order of the study's inputs. An error says that the model refuses them.
    fn run(&self, values: &[f64], control: &Control) -> Result<Run, Invalid>;

    /// True if each run is worth a thread to itself, and a line in a log.
    fn is_slow(&self) -> bool {
        false
    }
}

/// How far a run's output can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Ok,
    NotTimeAccurate,
    NonFinite,
    Refused,
}

/// What a model gave for one sample.
#[derive(Clone, Debug)]
pub struct Run {
    pub output: f64,
    pub status: Status,
    /// The numbers of things to be counted in [`Results::tally`], such as the cells that failed.
    pub marks: Vec<Range<u32>>,
}

impl Run {
    pub fn new(output: f64, time_accurate: bool) -> Self {
        let status = match (output.is_finite(), time_accurate) {
            (false, _) => Status::NonFinite,
            (true, false) => Status::NotTimeAccurate,
            (true, true) => Status::Ok,
        };
        Self { output, status, marks: Vec::new() }
    }

    /// Adds marks, which must be in rising order.
    pub fn marking(mut self, numbers: impl IntoIterator<Item = u32>) -> Self {
        for number in numbers {
            match self.marks.last_mut() {
                Some(last) if last.end == number => last.end += 1,
                _ => self.marks.push(number..number + 1),
            }
        }
        self
    }
}

/// Shared with whoever watches a study from another thread.
#[derive(Default)]
pub struct Control {
    done: AtomicUsize,
    cancelled: AtomicBool,
}

impl Control {
    /// How many of [`Study::runs`] have finished.
    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Gives an error once cancelled.
    pub fn go_on(&self) -> Result<(), Invalid> {
        if self.is_cancelled() { Err(Invalid::new("the study was cancelled")) } else { Ok(()) }
    }
}

struct Runner<'a> {
    model: &'a dyn Evaluate,
    control: &'a Control,
    samples: usize,
    first: &'a Design,
    /// For Sobol indices.
    second: Option<Design>,
    first_refusal: Mutex<Option<(usize, Invalid)>>,
    tally: Mutex<Vec<u32>>,
}

impl Runner<'_> {
    /// Runs come in blocks: the first design, the second, then the first with each input in turn from the second.
    fn run(&self, number: usize, values: &mut Vec<f64>) -> Result<Run, Invalid> {
        let (block, sample) = (number / self.samples, number % self.samples);
        let design = |input| self.second.as_ref().filter(|_| block == 1 || block == input + 2).unwrap_or(self.first);
        values.clear();
        values.extend((0..self.first.values.len()).map(|input| design(input).values[input][sample]));
        self.model.run(values, self.control)
    }

    fn accept(&self, number: usize, outcome: Result<Run, Invalid>) -> (f64, Status) {
        match outcome {
            Ok(Run { output, status, marks }) => {
                if let Some(last) = marks.last().filter(|_| number < self.samples) {
                    let mut tally = self.tally.lock().expect("nothing panics while it is held");
                    let length = tally.len().max(last.end as usize);
                    tally.resize(length, 0);
                    marks.into_iter().flatten().for_each(|mark| tally[mark as usize] += 1);
                }
                (output, status)
            }
            Err(cause) => {
                let mut first = self.first_refusal.lock().expect("nothing panics while it is held");
                if first.as_ref().is_none_or(|(earlier, _)| number < *earlier) {
                    *first = Some((number, cause));
                }
                (f64::NAN, Status::Refused)
            }
        }
    }

    fn run_in_batches(&self, outputs: &mut [f64], statuses: &mut [Status]) -> Result<(), Invalid> {
        let size = (outputs.len() / BATCHES).clamp(1, LARGEST_BATCH);
        let batches = outputs.par_chunks_mut(size).zip(statuses.par_chunks_mut(size)).enumerate();
        batches.try_for_each(|(batch, (outputs, statuses))| {
            self.control.go_on()?;
            let mut values = Vec::new();
            for (number, (output, status)) in (batch * size..).zip(outputs.iter_mut().zip(statuses)) {
                (*output, *status) = self.accept(number, self.run(number, &mut values));
            }
            self.control.done.fetch_add(outputs.len(), Relaxed);
            Ok(())
        })
    }

    /// Each thread is a pool of its own. In a shared pool a world that waits on one of its kernels would
    /// start another world meanwhile, and memory would have no bound.
    fn run_singly(&self, runs: usize, log: Option<&RunLog>) -> Result<BTreeMap<usize, (f64, Status)>, Invalid> {
        let known = log.map(RunLog::finished).into_iter().flatten().filter(|(number, _)| *number < runs);
        let mut finished: BTreeMap<_, _> =
            known.map(|(number, outcome)| (*number, self.accept(*number, outcome.clone()))).collect();
        self.control.done.fetch_add(finished.len(), Relaxed);
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < runs);
            let run = |number| {
                let outcome = self.run(number, &mut Vec::new());
                // A run that was cut short is no result.
                self.control.go_on()?;
                log.inspect(|log| log.add(number, &outcome));
                self.control.done.fetch_add(1, Relaxed);
                Ok((number, self.accept(number, outcome)))
            };
            numbers.filter(|number| !finished.contains_key(number)).map(run).collect::<Result<Vec<_>, Invalid>>()
        };
        let alone = || {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
            pool.map_err(|error| Invalid::new(format!("cannot start a thread: {error}")))?.install(work)
        };
        let shares = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..rayon::current_num_threads().min(runs)).map(|_| scope.spawn(alone)).collect();
            threads.into_iter().map(|thread| thread.join()).collect::<Vec<_>>()
        });
        for share in shares {
            finished.extend(share.map_err(|_| Invalid::new("a sample's world crashed"))??);
        }
        Ok(finished)
    }
}

impl Study {
    /// Runs on as many threads as the present rayon pool has. Cancelling gives an error.
    pub fn run(&self, model: &dyn Evaluate, control: &Control) -> Result<Results, Invalid> {
        self.resume(model, control, None)
    }

    /// As [`run`](Self::run), but a slow model's runs are written to the log, and those in it are not run again.
    pub fn resume(&self, model: &dyn Evaluate, control: &Control, log: Option<&RunLog>) -> Result<Results, Invalid> {
        let design = Design::new(self)?;
        let second = self.sobol.then(|| Design::draw(self, "sobol")).transpose()?;
        let (first_refusal, tally) = Default::default();
        let runner = Runner { model, control, samples: self.samples, first: &design, second, first_refusal, tally };
        let (mut outputs, mut statuses) = (vec![0.0; self.runs()], vec![Status::Ok; self.runs()]);
        if model.is_slow() {
            for (number, run) in runner.run_singly(self.runs(), log)? {
                (outputs[number], statuses[number]) = run;
            }
        } else {
            runner.run_in_batches(&mut outputs, &mut statuses)?;
        }
        let refusal = runner.first_refusal.into_inner().ok().flatten().map(|(_, cause)| cause);
        let tally = runner.tally.into_inner().unwrap_or_default();
        Ok(Results { tally, ..Results::new(self.clone(), design, outputs, statuses, refusal) })
    }
}
