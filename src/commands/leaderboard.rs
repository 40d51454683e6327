use std::{
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering},
};

use loadpath_core::{input::Invalid, spreadsheet};
use loadpath_diagnostics::save::saves_in;
use loadpath_sim::Scenario;
use loadpath_studies::{Standing, leaderboard};
use loadpath_uq::Control;
use serde_json::json;

use crate::output::{self, Output, Progress, check_writable};

/// Rank a folder of saves of challenges, by building and testing each design again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loadpath leaderboard class --csv class.csv")]
pub struct Args {
    /// A folder of saves and exported worlds
    folder: PathBuf,
    /// The file of a level that is not built in
    #[arg(long, value_name = "FILE")]
    level: Vec<PathBuf>,
    /// Also write the table to this file
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    args.csv.as_deref().map_or(Ok(()), check_writable)?;
    let levels = args.level.iter().map(|path| Scenario::read(path)).collect::<Result<Vec<_>, _>>()?;
    let (saves, progress, done) = (saves_in(&args.folder)?, Progress::new(), AtomicUsize::new(0));
    let count = || progress.set((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / saves.len() as f64);
    let standings = leaderboard(&saves, &levels, &Control::default(), count);
    drop(progress);
    let heading = Standing::HEADING.map(String::from).to_vec();
    let rows: Vec<_> = [heading].into_iter().chain(standings.iter().map(Standing::row)).collect();
    args.csv.map(|path| spreadsheet::write(&path, rows.clone())).transpose()?;
    if output.json {
        output::print(format_args!("{:#}", json!(standings)))
    } else {
        output::table(&rows)
    }
    Ok(())
}
