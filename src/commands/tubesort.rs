use std::{
    path::PathBuf,
    sync::atomic::{AtomicU32, Ordering},
};

use loadpath_core::input::{self, Invalid, within};
use loadpath_diagnostics::save;
use loadpath_studies::bench;
use loadpath_tube_sort::{Audit, Basket, Bench, Case, Findings, Layout, Mistakes, Status};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::output::{self, Output, Progress};

/// Audit the tube pile, or have the arm sort it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loadpath tubesort audit --layouts 16")]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Drop nine cases of pile with the arm still, and report which settle. Exits 0 whatever it finds
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:\n  loadpath tubesort audit --mistake soft-contacts"
    )]
    Audit(AuditArgs),
    /// Have the arm sort randomized piles
    #[command(allow_negative_numbers = true, after_help = "Example:\n  loadpath tubesort sort --episodes 50 --json")]
    Sort(SortArgs),
    /// Roll one tube down an incline, beside the closed form
    #[command(allow_negative_numbers = true, after_help = "Example:\n  loadpath tubesort incline --angle 10")]
    Incline {
        /// From 0 to 20
        #[arg(long, value_name = "DEG", default_value_t = 10.0)]
        angle: f32,
        /// In meters: the most torque against rolling, for each newton of normal force
        #[arg(long, value_name = "M", default_value_t = Bench::default().rolling_friction)]
        rolling_friction: f32,
    },
    /// List the walls and tubes that each world of an audit starts with, for another solver
    #[command(allow_negative_numbers = true, after_help = "Example:\n  loadpath tubesort piles --layouts 1 --json")]
    Piles(AuditArgs),
}

#[derive(clap::Args)]
struct BenchArgs {
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// In meters: the most torque against rolling, for each newton of normal force
    #[arg(long, value_name = "M", default_value_t = Bench::default().rolling_friction)]
    rolling_friction: f32,
    /// In meters: likewise, against twisting
    #[arg(long, value_name = "M", default_value_t = Bench::default().torsional_friction)]
    torsional_friction: f32,
    /// In rad/s: the most that a tube turns about its own axis as it is let go
    #[arg(long, value_name = "W", default_value_t = Bench::default().release_spin)]
    release_spin: f32,
    /// The center basket: standard (380 by 128 mm), original (230 by 100), small (180 by 100) or wide (380 by 200)
    #[arg(long, value_name = "NAME", default_value = "standard")]
    basket: String,
    /// overlapping-start, soft-contacts, margin, cylinders, heavy-damping or no-rolling-friction. May be repeated
    #[arg(long, value_name = "NAME")]
    mistake: Vec<String>,
}

#[derive(clap::Args)]
struct AuditArgs {
    /// Worlds for each case, up to 10000
    #[arg(long, value_name = "N", default_value_t = Audit::default().layouts)]
    layouts: u32,
    /// How long each world runs, from 1 to 60. The last second is judged
    #[arg(long, value_name = "T", default_value_t = Bench::default().settling_time)]
    seconds: f64,
    #[command(flatten)]
    bench: BenchArgs,
}

#[derive(clap::Args)]
struct SortArgs {
    /// Up to 10000. Their seeds count up from --seed
    #[arg(long, value_name = "N", default_value_t = 10)]
    episodes: u32,
    /// In each pile, up to 30
    #[arg(long, value_name = "N", default_value_t = Bench::default().tubes)]
    tubes: u32,
    #[arg(long, value_name = "MU", default_value_t = Bench::default().finger_friction)]
    finger_friction: f32,
    /// Record each episode as a save, DIR/episode-SEED
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    bench: BenchArgs,
}

impl BenchArgs {
    fn bench(&self) -> Result<Bench, Invalid> {
        let basket = Basket::NAMED.into_iter().find(|(name, _)| self.basket.eq_ignore_ascii_case(name));
        let (_, basket) =
            basket.ok_or_else(|| input::unknown("basket", &self.basket, Basket::NAMED.map(|(name, _)| name)))?;
        let (mut mistakes, names) = (Mistakes::default(), Mistakes::ALL.map(|mistake| mistake.name.replace(' ', "-")));
        for wanted in &self.mistake {
            let index = names.iter().position(|name| wanted.replace('_', "-").eq_ignore_ascii_case(name));
            let index = index.ok_or_else(|| input::unknown("mistake", wanted, names.iter().map(String::as_str)))?;
            *(Mistakes::ALL[index].switch)(&mut mistakes) = true;
        }
        let Self { rolling_friction, torsional_friction, release_spin, .. } = *self;
        Ok(Bench { rolling_friction, torsional_friction, release_spin, basket, mistakes, ..Bench::default() })
    }
}

impl AuditArgs {
    fn audit(&self) -> Result<Audit, Invalid> {
        within("--seconds", self.seconds, Bench::SETTLING_TIMES_S)?;
        let bench = Bench { settling_time: self.seconds, ..self.bench.bench()? };
        Ok(Audit { seed: self.bench.seed, layouts: self.layouts, bench })
    }
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    match args.task {
        Task::Audit(args) => audit(args.audit()?, output)?,
        Task::Sort(args) => sort(&args, output)?,
        Task::Incline { angle, rolling_friction } => {
            let (measured, expected) = bench::roll(Bench { rolling_friction, ..Bench::default() }, angle)?;
            let error = (expected > 0.0).then(|| measured / expected - 1.0);
            output
                .show(json!({ "acceleration_m_s2": measured, "closed_form_m_s2": expected, "relative_error": error }));
        }
        Task::Piles(args) => piles(args.audit()?, output)?,
    }
    Ok(())
}

/// Something to call as each of `total` worlds is done.
fn counter(total: usize) -> impl Fn() + Sync {
    let (progress, done) = (Progress::new(), AtomicU32::new(0));
    move || progress.set(f64::from(done.fetch_add(1, Ordering::Relaxed) + 1) / total as f64)
}

fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) {
    output::table(&[heading.map(String::from)].into_iter().chain(rows).map(Vec::from).collect::<Vec<_>>());
}

fn audit(audit: Audit, output: Output) -> Result<(), Invalid> {
    let count = counter(audit.piles()?.len());
    let findings = audit.run(move |pile| bench::settle(pile).inspect(|_| count()))?;
    if output.json {
        output.show(json!(findings));
        return Ok(());
    }
    let row = |case: &Case| {
        let [speed, spin, drift, depth] = case.last_second.figures().map(|(_, value, ..)| format!("{value:.2}"));
        let [peak, deepest, gap] = [case.peak_speed_m_s, 1e3 * case.peak_penetration_m, 1e3 * case.last_second.gap_m]
            .map(|value| format!("{value:.2}"));
        let rest = case.latest_rest_step.map_or("never".into(), |step| step.to_string());
        let settled = format!("{}/{}", case.settled, case.worlds);
        [case.name.into(), settled, case.ejected.to_string(), peak, deepest, speed, spin, drift, depth, gap, rest]
    };
    let heading = [
        "case",
        "settled",
        "ejected",
        "peak m/s",
        "peak depth mm",
        "speed mm/s",
        "spin rad/s",
        "drift mm",
        "depth mm",
        "gap mm",
        "rest step",
    ];
    table(heading, findings.cases.iter().map(row));
    let Findings { settled, worlds, ejected, mistakes, cases } = findings;
    output::print(format_args!("\n{settled} of {worlds} worlds settled, and {ejected} tube(s) were ejected."));
    mistakes.iter().for_each(|name| output::print(format_args!("A teaching mistake is on: {name}.")));
    for failure in cases.iter().flat_map(|case| &case.failures) {
        output::print(format_args!("{}, seed {}: {}", failure.pile.case, failure.pile.seed, failure.faults.join(", ")));
    }
    Ok(())
}

fn sort(args: &SortArgs, output: Output) -> Result<(), Invalid> {
    within("--episodes", args.episodes, 1.0..=10_000.0)?;
    let bench = Bench { tubes: args.tubes, finger_friction: args.finger_friction, ..args.bench.bench()? };
    bench.check()?;
    let seeds: Vec<u64> = (0..args.episodes).map(|index| args.bench.seed.wrapping_add(index.into())).collect();
    let folder = |seed: u64| Some(args.save.as_ref()?.join(format!("episode-{seed}")));
    seeds.iter().filter_map(|&seed| folder(seed)).try_for_each(|folder| save::check_destination(&folder))?;
    let count = counter(seeds.len());
    let episode = move |seed: u64| {
        let simulation = bench::sort(bench, seed)?;
        folder(seed).map(|folder| simulation.save(&folder)).transpose()?;
        count();
        bench::status(&simulation)
    };
    let episodes: Vec<Status> = seeds.into_par_iter().with_max_len(1).map(episode).collect::<Result<_, _>>()?;
    let total = |count: fn(&Status) -> usize| episodes.iter().map(count).sum::<usize>();
    let mut result = json!({
        "tubes": total(|episode| episode.tubes),
        "sorted": total(|episode| episode.sorted),
        "ejected": total(|episode| episode.ejected),
        "attempts": total(|episode| episode.attempts as usize),
        "lifted": total(|episode| episode.lifted as usize),
        "dropped": total(|episode| episode.dropped as usize),
        "mean_sorting_s": episodes.iter().map(|episode| episode.sorting_s).sum::<f64>() / episodes.len() as f64,
    });
    if output.json {
        result["episodes"] = json!(episodes);
    }
    output.show(result);
    Ok(())
}

fn piles(audit: Audit, output: Output) -> Result<(), Invalid> {
    let piles = audit.piles()?;
    if !output.json {
        let rows = piles.iter().map(|pile| [pile.case.into(), pile.seed.to_string(), pile.bench.tubes.to_string()]);
        table(["case", "seed", "tubes"], rows);
        return Ok(());
    }
    let worlds = piles.iter().map(|pile| {
        let boxes =
            Layout(pile.bench.basket).center().boxes().map(|(at, size)| json!({ "center_m": at, "size_m": size }));
        json!({ "case": pile.case, "seed": pile.seed, "boxes": boxes, "tubes": pile.bench.starts(pile.seed) })
    });
    output::print(format_args!("{:#}", worlds.collect::<Value>()));
    Ok(())
}
