use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::atomic::{AtomicUsize, Ordering},
};

use loadpath_core::{input::Invalid, spreadsheet};
use loadpath_diagnostics::{
    Record,
    save::{is_save, saves_in},
};
use loadpath_sim::{Verdict, audit_class};
use serde_json::json;

use crate::output::{self, Output, Progress, check_writable};

/// Check that saves are whole and that each level.dat agrees with its state
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loadpath audit class --replay --csv class.csv")]
pub struct Args {
    /// Save folders, exported worlds, or folders that hold those
    #[arg(required = true, value_name = "SAVE")]
    saves: Vec<PathBuf>,
    /// Also run each world again from its scenario, seed and edits
    #[arg(long)]
    replay: bool,
    /// Also write the table to this file
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
}

/// The columns of the CSV file. New ones go at the end, since programs read it.
const COLUMNS: [&str; 18] = [
    "path",
    "intact",
    "replay_matches",
    "credibility",
    "time_accurate",
    "peak_utilization",
    "findings",
    "name",
    "lesson_result",
    "pupil",
    "prediction",
    "measured",
    "formula",
    "unit",
    "stars",
    "verdict",
    "copies",
    "notes",
];
/// Of those, the ones that are printed, the longest last.
const PRINTED: [&str; 12] = [
    "path",
    "pupil",
    "verdict",
    "intact",
    "replay_matches",
    "credibility",
    "time_accurate",
    "peak_utilization",
    "lesson_result",
    "copies",
    "findings",
    "notes",
];

/// A folder that is no save stands for the saves in it. If it gives none it is audited itself, and so gets a finding.
fn saves_of(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() || is_save(path) {
        return vec![path.into()];
    }
    saves_in(path).unwrap_or_else(|error| {
        output::note(error);
        vec![path.into()]
    })
}

fn rows(verdicts: &[Verdict], columns: &[&str]) -> Vec<Vec<String>> {
    let row = |verdict: serde_json::Value| columns.iter().map(|&field| Record::display(&verdict[field])).collect();
    let heading = columns.iter().map(|&field| field.into()).collect();
    [heading].into_iter().chain(verdicts.iter().map(|verdict| row(json!(verdict)))).collect()
}

pub fn execute(args: Args, output: Output) -> Result<ExitCode, Invalid> {
    args.csv.as_deref().map_or(Ok(()), check_writable)?;
    let saves: Vec<PathBuf> = args.saves.iter().flat_map(|path| saves_of(path)).collect();
    let (progress, begun) = (Progress::new(), AtomicUsize::new(0));
    let verdicts = audit_class(&saves, args.replay, || {
        progress.set(begun.fetch_add(1, Ordering::Relaxed) as f64 / saves.len() as f64);
        true
    });
    drop(progress);
    if let Some(path) = &args.csv {
        spreadsheet::write(path, rows(&verdicts, &COLUMNS))?;
    }
    if output.json {
        output::print(format_args!("{:#}", json!(verdicts)))
    } else {
        output::table(&rows(&verdicts, &PRINTED))
    }
    Ok(ExitCode::from(u8::from(verdicts.iter().any(|verdict| !verdict.findings.is_empty()))))
}
