use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use loadpath_core::input::{self, Invalid};
use loadpath_mechanics::SOLVER_MODEL;
use loadpath_verification::{
    Check,
    experiments::{Figures, Found, Outcome},
};
use serde_json::{Value, json};

use crate::output::{Output, check_writable, note, print, table};

const USUAL_PLOTS: &str = "validation-plots";

/// Check the solvers against closed forms, and compare them with laboratory experiments
///
/// The exit status is 1 if a check fails. An experiment that misses its limit is a result, and is
/// reported as one. Passing is not validation for design.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  loadpath verify\n  loadpath verify --data experiments --plots plots")]
pub struct Args {
    /// Also simulate the experiments here: one experiment's folder, a folder of them, or the parent of `experiments`
    ///
    /// A folder is run if it holds an experiment.ron or has the name of a built-in set-up. Other
    /// folders are listed as skipped, and set-ups with no folder as missing. If it has el_centro_1940/record.csv,
    /// itself or under `benchmarks`, frames are also checked in that quake, and likewise waves with dingemans_bar/gauges.csv.
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The folder for the plots of computed against measured [default: validation-plots]
    #[arg(long, value_name = "DIR", requires = "data")]
    plots: Option<PathBuf>,
    /// Write the errors in the form that the record quotes them from
    #[arg(long, value_name = "F.ron", requires = "data")]
    figures: Option<PathBuf>,
}

pub fn execute(args: Args, output: Output) -> Result<ExitCode, Invalid> {
    args.figures.as_deref().map_or(Ok(()), check_writable)?;
    let recorded_checks =
        args.data.as_deref().map(loadpath_verification::recorded_checks).transpose()?.unwrap_or_default();
    let recorded_benchmarks =
        args.data.as_deref().map(loadpath_verification::recorded_benchmarks).transpose()?.unwrap_or_default();
    let has_records = !recorded_checks.is_empty() || !recorded_benchmarks.is_empty();
    // A folder of benchmarks need hold no experiment.
    let found = args.data.as_deref().map(Found::read).filter(|found| found.is_ok() || !has_records);
    let Found { experiments, skipped, missing } = found.transpose()?.unwrap_or_default();
    let plots = match &args.plots {
        Some(folder) => Some(make_folder(folder)?),
        None if experiments.is_empty() => None,
        None => make_folder(Path::new(USUAL_PLOTS)).map_err(|error| note(format_args!("{error}; give --plots"))).ok(),
    };

    let checks = [loadpath_verification::checks(), recorded_checks].concat();
    let benchmarks = [loadpath_verification::benchmarks(), recorded_benchmarks].concat();
    let mut outcomes = Vec::new();
    for experiment in experiments {
        note(format_args!("Simulating {}", experiment.name.escape_debug()));
        outcomes.push(experiment.run());
    }
    if let Some(path) = &args.figures {
        input::write_file(path, Figures::of(&outcomes).to_ron()?.as_bytes())?;
    }
    let recorded = Figures::recorded().ok();
    let mut entries = Vec::new();
    for outcome in &outcomes {
        let plot = plots.map(|folder| folder.join(format!("validation-{}.png", outcome.name)));
        plot.iter().try_for_each(|path| loadpath_charts::write(outcome, path))?;
        let mut entry = json!(outcome);
        entry["matches_record"] = json!(recorded.as_ref().and_then(|figures| figures.agree_with(outcome)));
        entry["plot"] = json!(plot.map(|path| path.display().to_string()));
        entries.push(entry);
    }

    let failed = checks.iter().filter(|check| !check.passed).count();
    if output.json {
        output.show(json!({
            "passed": failed == 0,
            "solver_model": SOLVER_MODEL,
            "checks": checks,
            "benchmarks": benchmarks,
            "experiments": entries,
            "skipped": skipped,
            "missing": missing,
        }));
    } else {
        show_checks(&checks, "FAIL");
        print("\nAgainst published measurements, where a miss is a result:");
        show_checks(&benchmarks, "MISS");
        outcomes.iter().zip(&entries).for_each(|(outcome, entry)| show_outcome(outcome, entry));
        print("");
        table(&Vec::from_iter(skipped.iter().map(|name| vec![format!("Skipped {name}: it has no experiment.ron.")])));
        missing.iter().for_each(|name| print(format_args!("Not run: there is no folder {name}.")));
        print(format_args!(
            "{} of {} checks passed. Passing tests is not validation.",
            checks.len() - failed,
            checks.len()
        ));
    }
    Ok(ExitCode::from(u8::from(failed > 0)))
}

fn make_folder(folder: &Path) -> Result<&Path, Invalid> {
    let failed = |error| Invalid::new(format!("cannot make the folder {} for plots: {error}", folder.display()));
    std::fs::create_dir_all(folder).map(|()| folder).map_err(failed)
}

fn show_checks(checks: &[Check], failure: &str) {
    let heading = ["result", "expected", "measured", "tolerance", "check"].map(String::from).to_vec();
    let row = |check: &Check| {
        let result = if check.passed { "pass" } else { failure };
        [&[result.into()], &check.figures()[..], &[format!("{}: {}", check.group, check.name)]].concat()
    };
    table(&[heading].into_iter().chain(checks.iter().map(row)).collect::<Vec<_>>());
}

fn show_outcome(outcome: &Outcome, entry: &Value) {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    print("");
    table(&[vec![format!("{}: {}", outcome.name, outcome.domain)], vec![format!("Measured by {}", outcome.credit)]]);
    let mut rows = vec![["comparison", "error", "limit", ""].map(String::from).to_vec()];
    rows.extend(outcome.comparisons.iter().map(|one| {
        let verdict = one.within_limit.map_or("", |within| if within { "within" } else { "MISS" });
        vec![one.name.clone(), percent(one.error), one.limit.map(percent).unwrap_or_default(), verdict.into()]
    }));
    rows.push(vec!["mean".into(), percent(outcome.error), String::new(), String::new()]);
    table(&rows);
    print(match entry["matches_record"].as_bool() {
        Some(true) => "These are the record's figures.",
        Some(false) => "These differ from the record's figures: the data, the set-up or the solver is not the same.",
        None => "The record has no figures for this experiment.",
    });
    table(&Vec::from_iter(entry["plot"].as_str().map(|path| vec![format!("Plot: {path}")])));
}
