use std::{path::PathBuf, process::ExitCode};

use loadpath_core::input::{self, Invalid};
use loadpath_diagnostics::save::check_destination;
use loadpath_sim::{Scenario, Simulation, goals::Design};
use loadpath_studies::{find_level, replay_design};
use loadpath_uq::Control;
use serde_json::json;

use crate::output::{self, Output};

/// Print the code of a save's design, or check and replay a code
///
/// The exit status is 1 if a replayed design earns no star.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  loadpath share my-bridge > code.txt\n  loadpath share --replay code.txt --save theirs"
)]
pub struct Args {
    /// The save of a challenge
    #[arg(value_name = "SAVE", required_unless_present = "replay", conflicts_with = "replay")]
    world: Option<PathBuf>,
    /// Build and test this design: a code, or a file that holds one
    #[arg(long, value_name = "CODE")]
    replay: Option<PathBuf>,
    /// The file of a level that is not built in
    #[arg(long, value_name = "FILE", requires = "replay")]
    level: Vec<PathBuf>,
    /// Save the world at the end of the test
    #[arg(long, value_name = "DIR", requires = "replay")]
    save: Option<PathBuf>,
}

pub fn execute(args: Args, output: Output) -> Result<ExitCode, Invalid> {
    if let Some(world) = &args.world {
        let design = Design::of(Simulation::load(world)?.world())?;
        let code = design.code()?;
        if output.json {
            output.show(json!({ "level": design.level, "code": code }))
        } else {
            output::print(code)
        }
        return Ok(ExitCode::SUCCESS);
    }
    args.save.as_deref().map(check_destination).transpose()?;
    let given = args.replay.unwrap_or_default();
    let text = if given.is_file() {
        input::decode_text(input::read_bytes(&given, input::TEXT_LIMIT_BYTES)?)
    } else {
        given.to_string_lossy().into()
    };
    let design = Design::from_code(&text)?;
    let levels = args.level.iter().map(|path| Scenario::read(path)).collect::<Result<Vec<_>, _>>()?;
    let level = find_level(&design.level, &levels).map_err(|error| error.at("give the level's file with --level"))?;
    let (simulation, outcome) = replay_design(&level, &design, &Control::default())?;
    args.save.map(|folder| simulation.save(&folder)).transpose()?;
    let mut shown = json!(outcome);
    shown["level"] = design.level.into();
    output.show(shown);
    Ok(ExitCode::from(u8::from(!outcome.passes)))
}
