use std::{
    path::{Path, PathBuf},
    sync::mpsc::{RecvTimeoutError, channel},
    time::Duration,
};

use bevy::math::Vec2;
use loadpath_core::{
    Id,
    input::{Invalid, within},
};
use loadpath_diagnostics::{
    data_folder,
    save::{Captured, Slot},
};
use loadpath_mechanics::Grid;
use loadpath_studies::{self as studies, Experiment, Findings, Subject, suggest};
use loadpath_terrain::{Terrain, elevation::Elevation};
use loadpath_uq::{Control, Model, Results, RunLog, Studies, Study, figures::digits};
use loadpath_view::scale_color;
use serde_json::json;

use crate::{
    map_picture::Map,
    output::{Output, Progress, check_writable, note, print, table},
    world_args::numbers,
};

/// Ask how likely something is to fail, and what matters most
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:\n  loadpath study bank --samples 10000 --csv bank.csv --plot bank.svg\n  \
                  loadpath study --world island --hazard --map hazard.png"
)]
pub struct Args {
    #[command(flatten)]
    question: Question,
    /// A built-in scenario's name, a scenario file or a save folder, in place of the study's own world
    #[arg(long, value_name = "WORLD")]
    world: Option<PathBuf>,
    /// In place of the study's number of samples
    #[arg(long, value_name = "N")]
    samples: Option<usize>,
    /// In place of the study's seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Work out Sobol indices too, which takes samples × (inputs + 2) runs
    #[arg(long)]
    sobol: bool,
    /// Write every sample's inputs, output and status
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Draw the histogram, tornado, convergence and scatter plots, as .svg or .png
    #[arg(long, value_name = "F")]
    plot: Option<PathBuf>,
    /// Write a hazard study's probability for each cell: a map if the name ends in .png, otherwise ESRI ASCII
    #[arg(long, value_name = "F")]
    map: Option<PathBuf>,
    /// Save the world that was studied to this folder, with the results in its record
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Make --save keep this sample's own world, for `play` or `run`. Samples count from 1, as in the CSV
    #[arg(long, value_name = "N", requires = "save")]
    sample: Option<usize>,
    /// Start afresh, and do not resume an interrupted study
    #[arg(long)]
    restart: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Question {
    /// A study file, or a built-in study's name
    file: Option<PathBuf>,
    /// Study the ground at a place in --world, with the usual ranges
    #[arg(long, value_name = "X,Z", requires = "world", allow_hyphen_values = true, value_parser = numbers::<2>)]
    slope: Option<[f64; 2]>,
    /// Likewise, map each cell's chance of sliding
    #[arg(long, requires = "world")]
    hazard: bool,
    /// Likewise, study the connections of one part
    #[arg(long, value_name = "ID", requires = "world")]
    part: Option<u64>,
    /// Likewise, study all connections
    #[arg(long, requires = "world")]
    structures: bool,
}

impl Args {
    fn open(&self) -> Result<(Study, Option<Subject>), Invalid> {
        let given = self.world.as_deref().map(|name| Subject::open(name, Path::new(""))).transpose()?;
        if let Some(path) = &self.question.file {
            let study = studies::open(path)?;
            let named =
                || Subject::named_in(&study, path.parent().unwrap_or(path)).map_err(|error| error.at(path.display()));
            let subject = if given.is_some() { given } else { named()? };
            return Ok((study, subject));
        }
        let present = given.as_ref().ok_or_else(|| Invalid::new("--world is needed"))?.present()?;
        let study = match self.question {
            Question { slope: Some([x, z]), .. } => suggest::slope(present.world(), Vec2::new(x as f32, z as f32)),
            Question { part: Some(id), .. } => suggest::part(present.world(), Id(id)),
            Question { hazard: true, .. } => suggest::hazard(present.world()),
            _ => suggest::structures(present.world()),
        };
        Ok((study?, given))
    }

    fn check_outputs(&self, study: &Study, has_world: bool) -> Result<(), Invalid> {
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut taken: Vec<_> =
            [&self.question.file, &self.world].into_iter().flatten().map(|path| real(path)).collect();
        for path in [&self.csv, &self.plot, &self.map].into_iter().flatten() {
            check_writable(path)?;
            if taken.contains(&real(path)) {
                return Err(Invalid::new(format!("{} is named twice, and would be written over", path.display())));
            }
            taken.push(real(path));
        }
        self.plot.as_deref().map(loadpath_charts::is_svg).transpose()?;
        self.sample.map_or(Ok(()), |number| within("--sample", number as f64, 1.0..=study.samples as f64))?;
        let refusal = match () {
            () if self.map.is_some() && !matches!(study.model, Model::Hazard { .. }) => "--map needs a Hazard model",
            () if self.save.is_some() && !has_world => "--save needs a world; name one with --world",
            () if self.sample.is_some() && study.model.start().is_none() => "--sample needs a model of a world",
            () if self.sample.is_some() && self.save.as_deref().map(real) == self.world.as_deref().map(real) => {
                "a sample's world would replace the one that is studied; give --save another folder"
            }
            () => return Ok(()),
        };
        Err(Invalid::new(refusal))
    }
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    let slot = args.save.as_deref().map(Slot::reserve).transpose()?;
    let (mut study, subject) = args.open()?;
    args.samples.map_or(Ok(()), |samples| Study::check_samples("--samples", samples))?;
    study.samples = args.samples.unwrap_or(study.samples);
    study.seed = args.seed.unwrap_or(study.seed);
    study.sobol |= args.sobol;
    args.check_outputs(&study, subject.is_some())?;
    let runs = study.runs();
    let placed = |error: Invalid| args.question.file.iter().fold(error, |error, path| error.in_file(path));
    let experiment = Experiment::new(study, subject).map_err(placed)?;

    let log = open_log(&experiment, runs, args.restart);
    let findings = run(&experiment, runs, log.as_ref())?;
    write_files(&args, &findings, slot)?;
    log.into_iter().for_each(RunLog::remove);
    let summary = &findings.results.summary;
    if summary.refused == summary.runs {
        return Err(Invalid::new(summary.warnings.join(" ")));
    }
    if output.json {
        print(format_args!("{:#}", json!(summary)))
    } else {
        describe(&findings.results)
    }
    Ok(())
}

/// A study runs all the same if its log cannot be kept.
fn open_log(experiment: &Experiment, runs: usize, restart: bool) -> Option<RunLog> {
    let folder = data_folder()?.join("unfinished-studies");
    let open = || experiment.open_log(&folder).inspect_err(|error| note(format_args!("No resuming: {error}"))).ok()?;
    let mut log = open()?;
    if restart {
        log.remove();
        log = open()?;
    }
    match log.finished().len() {
        0 => note(format_args!("Running {runs} worlds. If interrupted, the same command resumes.")),
        done => note(format_args!("Resuming: {done} of {runs} worlds were finished already.")),
    }
    Some(log)
}

fn run(experiment: &Experiment, runs: usize, log: Option<&RunLog>) -> Result<Findings, Invalid> {
    let (control, (running, ended)) = (&Control::default(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let progress = Progress::new();
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                progress.set(control.done() as f64 / runs as f64);
            }
        });
        let _running = running;
        experiment.resume(control, log)
    })
}

fn write_files(args: &Args, findings: &Findings, slot: Option<Slot>) -> Result<(), Invalid> {
    args.csv.as_deref().map_or(Ok(()), |path| findings.results.write_csv(path))?;
    args.plot.as_deref().map_or(Ok(()), |path| findings.results.write_plot(path))?;
    let Some(subject) = &findings.subject else { return Ok(()) };
    if let Some((path, chances)) = args.map.as_deref().zip(findings.hazard.as_ref()) {
        write_map(path, chances, subject.present()?.world())?;
    }
    if let Some(mut slot) = slot {
        let sample = |number: usize| findings.world_of(number - 1, &Control::default());
        let mut simulation = args.sample.map_or_else(|| subject.present(), sample)?;
        Studies::file(simulation.world_mut(), &findings.results.summary);
        slot.write(Captured::of(simulation.world()))?;
    }
    Ok(())
}

fn write_map(path: &Path, chances: &Grid<f64>, world: &bevy::prelude::World) -> Result<(), Invalid> {
    let terrain = world.resource::<Terrain>();
    if !Elevation::is_png(path) {
        return world.resource::<loadpath_sim::Origin>().map(terrain, Some(chances)).write(path).map(drop);
    }
    let map = Map {
        ground_m: terrain.heights(),
        cell_m: terrain.cell_m(),
        values: &chances.map(|chance| if chance > 0.0 { 100.0 * chance } else { f64::NAN }),
        title: "Chance of sliding (%), for the assumed ranges",
        range: [0.0, 100.0],
        color: |share| scale_color(colorous::YELLOW_ORANGE_RED, share),
    };
    map.write(path)
}

fn describe(results: &Results) {
    let summary = &results.summary;
    let shown = |value: Option<f64>| value.map_or("none".into(), |value| digits(value, 5));
    let mut rows = vec![
        ("study", summary.name.clone()),
        ("model", format!("{}; {} samples, seed {}", summary.model, summary.samples, summary.seed)),
        ("output", summary.output.clone()),
        ("mean", shown(summary.mean)),
        ("standard deviation", shown(summary.std_dev)),
        ("median", shown(summary.median)),
        ("least to greatest", [summary.min, summary.max].map(shown).join(" to ")),
        ("middle 95%", summary.interval_95.map(shown).join(" to ")),
    ];
    rows.extend(summary.failure.iter().map(|limit| ("failure", format!("{limit}. {}", results.headline()))));
    rows.extend(summary.correlations.iter().map(|pair| ("rank correlation", pair.clone())));
    rows.extend(summary.warnings.iter().map(|warning| ("warning", warning.clone())));
    table(&rows.into_iter().map(|(name, value)| vec![name.into(), value]).collect::<Vec<_>>());
    print("");
    let count = if results.study.sobol { 5 } else { 3 };
    let titles = ["input", "Pearson", "Spearman", "Sobol first", "Sobol total"].into_iter().take(count);
    let mut rows = vec![titles.chain(["assumed"]).map(String::from).collect()];
    for input in &summary.inputs {
        let figures = [input.pearson, input.spearman, input.sobol_first, input.sobol_total];
        let figures = figures.map(|figure| figure.map_or("none".into(), |figure| format!("{figure:+.3}")));
        let cells = [input.name.clone()].into_iter().chain(figures).take(count);
        rows.push(cells.chain([input.distribution.clone()]).collect());
    }
    table(&rows);
    print(format_args!("\n{}", summary.assumptions));
}
