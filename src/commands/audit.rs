use std::{path::PathBuf, process::ExitCode};

use loadpath_core::input::{self, Invalid};
use loadpath_diagnostics::Record;
use loadpath_sim::{Verdict, audit};
use serde_json::json;

use crate::output::{self, Output, check_writable};

/// Check that saves are whole and that each level.dat agrees with its state
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loadpath audit class/* --replay --csv class.csv")]
pub struct Args {
    /// Save folders
    #[arg(required = true, value_name = "SAVE")]
    saves: Vec<PathBuf>,
    /// Also run each world again from its scenario, seed and edits
    #[arg(long)]
    replay: bool,
    /// Also write the table to this file
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
}

pub fn execute(args: Args, output: Output) -> Result<ExitCode, Invalid> {
    args.csv.as_deref().map_or(Ok(()), check_writable)?;
    let verdicts: Vec<Verdict> = args.saves.iter().map(|save| audit(save, args.replay)).collect();
    let heading = ["path", "intact", "replay_matches", "credibility", "time_accurate", "peak_utilization", "findings"];
    let row = |verdict: &Verdict| heading.map(|field| Record::display(&json!(verdict)[field])).to_vec();
    let rows: Vec<Vec<String>> =
        [heading.map(String::from).to_vec()].into_iter().chain(verdicts.iter().map(row)).collect();
    if let Some(path) = &args.csv {
        let line = |row: &Vec<String>| row.iter().map(|cell| csv_text(cell)).collect::<Vec<_>>().join(",") + "\r\n";
        input::write_file(path, rows.iter().map(line).collect::<String>().as_bytes())?;
    }
    if output.json {
        output::print(format_args!("{:#}", json!(verdicts)))
    } else {
        output::table(&rows)
    }
    Ok(ExitCode::from(u8::from(verdicts.iter().any(|verdict| !verdict.findings.is_empty()))))
}

/// Quoted, and led by an apostrophe where a spreadsheet would take it for a formula.
fn csv_text(cell: &str) -> String {
    let guard = if cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("\"{guard}{}\"", cell.replace('"', "\"\""))
}
