//! The command line. It parses, calls the plugins and prints; there is no physics here.

// A double click then opens no console.
#![windows_subsystem = "windows"]

mod commands;
mod desktop;
mod frame_times;
mod map_picture;
mod output;
mod world_args;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use loadpath_core::{input::Invalid, interrupt};

use crate::{
    commands::{
        archive, audit, calc, completions, flood, languages, leaderboard, lessons, modes, play, report, run, share,
        study, terrain, tubesort, verify,
    },
    output::Output,
};

/// A physics sandbox: shape land, pour water and lava, build, and watch what holds.
///
/// With no command it opens the game. Loadpath is educational and not certified.
#[derive(Parser)]
#[command(name = "loadpath", version, after_help = "Example:\n  loadpath run island --seconds 10 --json")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON value and nothing else
    #[arg(long, global = true)]
    json: bool,
    /// Threads to compute on [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), allow_negative_numbers = true)]
    threads: Option<u16>,
    /// The language of the window and of worksheets, such as es, de or fr [default: the settings', or the system's]
    #[arg(long, global = true, value_name = "TAG")]
    language: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Run(run::Args),
    Modes(modes::Args),
    Report(report::Args),
    Audit(audit::Args),
    Export(archive::Export),
    Import(archive::Import),
    Terrain(terrain::Args),
    Flood(flood::Args),
    Study(study::Args),
    Tubesort(tubesort::Args),
    Lessons(lessons::Args),
    Share(share::Args),
    Leaderboard(leaderboard::Args),
    Languages(languages::Args),
    Verify(verify::Args),
    Calc(calc::Args),
    Completions(completions::Args),
}

/// Status 1 says that a check failed, 2 that the usage or the input was bad, and 130 that Ctrl-C ended it.
fn main() -> ExitCode {
    desktop::join_terminal();
    let cli = Cli::parse();
    let was_clicked = cli.command.is_none();
    dispatch(cli).unwrap_or_else(|error| {
        output::note(format_args!("error: {error}"));
        if was_clicked {
            desktop::alert(&error);
        }
        ExitCode::from(2)
    })
}

/// Where this thread steps one world, it is a member of the pool. Otherwise it would hand each small
/// parallel job to a sleeping thread, and then have to be woken itself.
fn start_threads(asked: Option<u16>, command: &Command) -> Result<(), Invalid> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(asked.map_or(0, usize::from));
    // The window's other threads need a member that is not busy with frames.
    let several =
        asked.map_or_else(|| std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1), |n| n > 1);
    let joins =
        matches!(command, Command::Run(_) | Command::Flood(_)) || (several && matches!(command, Command::Play(_)));
    let pool = if joins { pool.use_current_thread() } else { pool };
    pool.build_global().map_err(|error| Invalid::new(format!("cannot start the threads: {error}")))
}

fn dispatch(cli: Cli) -> Result<ExitCode, Invalid> {
    let command = cli.command.unwrap_or_else(|| Command::Play(play::Args::default()));
    start_threads(cli.threads, &command)?;
    output::start_logging();
    let output = Output { json: cli.json };
    // The window has a handler of its own. Without one, Ctrl-C still ends the program, only at once.
    if !matches!(command, Command::Play(_)) {
        let _ = ctrlc::set_handler(|| {
            output::note("\nInterrupted.");
            interrupt::end();
        });
    }
    // A command's own output is never translated, so only these mind a language that is not there.
    if matches!(command, Command::Play(_)) || (cli.language.is_some() && matches!(command, Command::Lessons(_))) {
        languages::speak(cli.language.as_deref())?;
    }
    match command {
        Command::Play(args) => play::execute(args, cli.language, output)?,
        Command::Languages(args) => languages::execute(args, output)?,
        Command::Run(args) => run::execute(args, output)?,
        Command::Modes(args) => modes::execute(args, output)?,
        Command::Report(args) => report::execute(args, output)?,
        Command::Audit(args) => return audit::execute(args, output),
        Command::Export(args) => archive::export(args, output)?,
        Command::Import(args) => archive::import(args, output)?,
        Command::Terrain(args) => terrain::execute(args, output)?,
        Command::Flood(args) => flood::execute(args, output)?,
        Command::Study(args) => study::execute(args, output)?,
        Command::Tubesort(args) => tubesort::execute(args, output)?,
        Command::Lessons(args) => return lessons::execute(args, output),
        Command::Share(args) => return share::execute(args, output),
        Command::Leaderboard(args) => leaderboard::execute(args, output)?,
        Command::Verify(args) => return verify::execute(args, output),
        Command::Calc(args) => calc::execute(args, output)?,
        Command::Completions(args) => completions::execute(args, output),
    }
    Ok(ExitCode::SUCCESS)
}
