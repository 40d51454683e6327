//! A study with its model made and checked, ready to run.

use std::path::Path;

use bevy::prelude::*;
use loadpath_core::{Tick, input::Invalid, state::state_hash};
use loadpath_mechanics::{Grid, SOLVER_MODEL};
use loadpath_sim::Simulation;
use loadpath_terrain::{Screen, Terrain};
use loadpath_uq::{Control, Evaluate, Model, Results, RunLog, Start, Status, Study};
use serde_json::json;

use crate::{
    Subject,
    ground::{OneCell, Site, Sliding, Standing},
    outputs::{self, Simulated},
    variation::Variation,
};

pub struct Experiment {
    study: Study,
    subject: Option<Subject>,
    model: Box<dyn Evaluate>,
    /// Columns and rows, for a hazard map.
    map_size: Option<(usize, usize)>,
}

pub struct Findings {
    pub results: Results,
    /// Each terrain cell's probability of failure, from 0 to 1.
    pub hazard: Option<Grid<f64>>,
    /// The world that was studied.
    pub subject: Option<Subject>,
}

fn model_of(study: &Study, subject: &Subject, start: Start, present: &World) -> Result<Box<dyn Evaluate>, Invalid> {
    let variation = Variation::new(subject.clone(), present, start, &study.inputs)?;
    variation.build(&study.medians()).map_err(|error| error.at("with each input at its median"))?;
    let (terrain, end) = (present.resource::<Terrain>(), |seconds| Tick(subject.now.0 + Tick::at(seconds).0));
    Ok(match &study.model {
        Model::World { seconds, output, .. } => {
            outputs::check(output, present).map_err(|error| error.at("output"))?;
            if Tick::at(*seconds).0 == 0 && (start == Start::Now || subject.now.0 == 0 || output.path().is_none()) {
                return Err(Invalid::new(format!("seconds is {seconds}; a world must run for at least one tick"))
                    .in_field("seconds"));
            }
            Box::new(Simulated { variation, end: end(*seconds), output: output.clone() })
        }
        Model::Hazard { .. } if variation.changes("size") || variation.changes("resolution") => {
            return Err(Invalid::new("a hazard map needs one grid, so `size` and `resolution` cannot be inputs")
                .in_field("inputs"));
        }
        Model::Hazard { seconds: 0.0, start: Start::Now, .. } => {
            Box::new(Standing { variation, sites: Site::all(present), cell_m: terrain.cell_m() })
        }
        Model::Hazard { seconds, .. } => Box::new(Sliding { variation, end: end(*seconds) }),
        &Model::Ground { at: (x, z), .. } => {
            let site = Site::at(terrain, &Screen::of(present), terrain.require_cell(Vec2::new(x, z))?);
            let cause = || Invalid::new(format!("nothing can slide at x = {x}, z = {z}: it is level, or bare rock"));
            Box::new(OneCell(variation, site.ok_or_else(cause)?))
        }
        _ => study.calculation()?,
    })
}

impl Experiment {
    /// Makes every check that can be made before anything runs. A formula or a calculation needs no subject.
    pub fn new(study: Study, subject: Option<Subject>) -> Result<Self, Invalid> {
        study.check()?;
        let Some(start) = study.model.start() else {
            return Ok(Self { model: study.calculation()?, study, subject, map_size: None });
        };
        let subject = subject.ok_or_else(|| Invalid::new("this model needs a `world`").in_field("model"))?;
        let present = subject.present()?;
        let model = model_of(&study, &subject, start, present.world())?;
        let size = present.world().resource::<Terrain>().heights().size();
        let map_size = matches!(study.model, Model::Hazard { .. }).then_some(size);
        Ok(Self { study, subject: Some(subject), model, map_size })
    }

    /// The log of this very study's finished runs; `None` if its runs are too quick to need one.
    pub fn open_log(&self, folder: &Path) -> Result<Option<RunLog>, Invalid> {
        let Some(subject) = self.subject.as_ref().filter(|_| self.model.is_slow()) else { return Ok(None) };
        let build = std::env::current_exe().and_then(|program| program.metadata()?.modified()).ok();
        let (state, origin) = (state_hash(subject.present()?.world()), &*subject.origin);
        let identity = json!((SOLVER_MODEL, build, &self.study, state, origin, &subject.materials, &*subject.edits));
        RunLog::open(folder, identity.to_string().as_bytes()).map(Some)
    }

    /// Runs on as many threads as the present rayon pool has. Cancelling gives an error.
    pub fn run(&self, control: &Control) -> Result<Findings, Invalid> {
        self.resume(control, None)
    }

    /// As [`run`](Self::run), without the runs that are in the log already.
    pub fn resume(&self, control: &Control, log: Option<&RunLog>) -> Result<Findings, Invalid> {
        let mut results = self.study.resume(&*self.model, control, log)?;
        if let Some(subject) = &self.subject {
            results.summary.model = self.study.model.describe(subject.name());
        }
        let made = results.statuses.iter().filter(|&&status| status != Status::Refused).count() as f64;
        let share = |number: usize| f64::from(results.tally.get(number).copied().unwrap_or(0)) / made;
        let map = |(columns, rows)| Grid::from_fn(columns, rows, |column, row| share(row * columns + column));
        Ok(Findings { hazard: self.map_size.map(map), results, subject: self.subject.clone() })
    }
}

impl Findings {
    /// The first sample that failed, counted from 0, and its inputs in words.
    pub fn first_failure(&self) -> Option<(usize, String)> {
        let Results { study, design, outputs, .. } = &self.results;
        let sample = outputs
            .iter()
            .take(study.samples)
            .position(|&output| study.failure.is_some_and(|failure| failure.judge(output) == Some(true)))?;
        let values = study.inputs.iter().zip(design.sample(sample)).map(|(input, value)| {
            format!("{} {}{value:.2}", input.name, if input.scales.is_empty() { "" } else { "×" })
        });
        Some((sample, format!("sample {}, with {}", sample + 1, values.collect::<Vec<_>>().join(", "))))
    }

    /// The very world that gave a sample its output, at the subject's present moment. Samples count from 0.
    pub fn world_of(&self, sample: usize, control: &Control) -> Result<Simulation, Invalid> {
        let Results { study, design, .. } = &self.results;
        let found = self.subject.as_ref().zip(study.model.start()).filter(|_| sample < study.samples);
        let (subject, start) = found.ok_or_else(|| Invalid::new(format!("sample {} has no world", sample + 1)))?;
        let variation = Variation::new(subject.clone(), subject.present()?.world(), start, &study.inputs)?;
        let mut simulation = variation.present(&design.sample(sample), control)?;
        simulation.rename(format!("{}, sample {}", subject.name(), sample + 1));
        Ok(simulation)
    }
}
