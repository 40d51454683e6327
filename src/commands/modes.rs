use loadpath_core::input::Invalid;
use loadpath_sim::modes_of;
use serde_json::{Value, json};

use crate::{
    output::{Output, note, print, table},
    world_args::WorldArgs,
};

/// List each structure's natural frequencies, and the multiple of its loads that would buckle it
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  loadpath modes quake --count 3")]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// How many frequencies to find for each structure
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..=100))]
    count: u8,
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    let all = modes_of(args.world.open()?, args.count.into())?;
    let hertz = |modes: &loadpath_sim::Modes| modes.vibrations.iter().map(|mode| mode.0).collect::<Vec<_>>();
    if output.json {
        let entry = |modes| {
            let (loadpath_sim::Modes { parts, center, buckling, .. }, frequencies_hz) = (modes, hertz(modes));
            let (center_m, factor) =
                (center.to_array().map(loadpath_core::to_millimeter), buckling.as_ref().map(|buckling| buckling.0));
            json!({ "frequencies_hz": frequencies_hz, "buckling_factor": factor, "parts": parts, "center_m": center_m })
        };
        print(format_args!("{:#}", all.iter().map(entry).collect::<Value>()));
    } else if all.is_empty() {
        note("This world has no structure.");
    } else {
        let heading = ["parts", "center, m", "buckling factor", "frequencies, Hz"].map(String::from).to_vec();
        let rows = all.iter().map(|modes| {
            let factor = modes.buckling.as_ref().map_or("none".into(), |buckling| format!("{:.3}", buckling.0));
            let hertz: Vec<String> = hertz(modes).iter().map(|hertz| format!("{hertz:.3}")).collect();
            vec![modes.parts.to_string(), format!("{:.1}", modes.center), factor, hertz.join("  ")]
        });
        table(&[heading].into_iter().chain(rows).collect::<Vec<_>>());
    }
    Ok(())
}
