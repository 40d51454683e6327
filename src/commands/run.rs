use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use loadpath_core::{
    Tick,
    input::{self, Invalid, each, within},
};
use loadpath_diagnostics::{
    Journal,
    save::{Captured, Slot},
};
use loadpath_sim::{Edit, Origin, Signature, Sitting, Timed, instruments::Instruments, timeline};

use crate::{
    frame_times,
    output::{Output, Progress, check_writable, note},
    world_args::WorldArgs,
};

/// About eleven days of world time.
const LONGEST_RUN_S: f64 = 1e6;

/// Simulate a world with no window, and print its record
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath run island --seconds 10 --save my-island --json"
)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// How long to run; for a save, how much longer
    #[arg(long, value_name = "T")]
    seconds: f64,
    /// Save the world to this folder at the end
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Put this pupil's name in the save
    #[arg(long, value_name = "NAME", requires = "save")]
    pupil: Option<String>,
    /// A RON list of (time: SECONDS, edit: EDIT) to make, timed from the start of this run
    #[arg(long, value_name = "FILE")]
    edits: Option<PathBuf>,
    /// Feed the clock frames of this length, as a window would. Time beyond 0.25 s a frame is lost
    #[arg(long, value_name = "SECONDS")]
    frame: Option<f64>,
    /// Time each 60 Hz frame's two ticks, keeping checkpoints as the game does, and add `frame_times` to the output
    #[arg(long, conflicts_with = "frame")]
    frame_times: bool,
    /// Write the final ground as ESRI ASCII, or as a GeoTIFF or a 16-bit PNG if the name ends in .tif or .png
    #[arg(long, value_name = "FILE")]
    export_terrain: Option<PathBuf>,
    /// Write what the instruments read, one row for each moment
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Log the record every ten simulated seconds to this file [default: loadpath.log in the data folder]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    input::positive("--seconds", args.seconds).and(within("--seconds", args.seconds, 0.0..=LONGEST_RUN_S))?;
    args.frame.map_or(Ok(()), |frame_s| within("--frame", frame_s, 1e-4..=3600.0))?;
    let slot = args.save.as_deref().map(Slot::reserve).transpose()?;
    [&args.export_terrain, &args.log, &args.csv].into_iter().flatten().try_for_each(|path| check_writable(path))?;
    let mut simulation = args.world.open()?;
    if let Some(pupil) = &args.pupil {
        simulation.world_mut().resource_mut::<Signature>().sign(&Sitting::begin(pupil)?);
    }
    let mut script: Vec<Timed> = args.edits.as_deref().map_or(Ok(Vec::new()), input::read_ron)?;
    each("--edits", &script, |timed| {
        timed.check(simulation.world()).and(within("time", timed.time, 0.0..=args.seconds))
    })
    .map_err(|error| args.edits.iter().fold(error, |error, path| error.in_file(path)))?;
    let mut measures = script.iter().chain(&simulation.world().resource::<Origin>().scenario.edits);
    let measures = measures.any(|timed| matches!(timed.edit, Edit::Instrument(_)));
    if args.csv.is_some() && !measures && simulation.world().resource::<Instruments>().placed().is_empty() {
        return Err(Invalid::new("--csv writes what instruments read, and this world has none"));
    }
    script.sort_by(|a, b| a.time.total_cmp(&b.time));
    Journal::start(simulation.world_mut(), args.log);

    let (start, mut script) = (simulation.tick().0, script.into_iter().peekable());
    let steps = args.frame.map_or(Tick::at(args.seconds).0, |frame_s| (args.seconds / frame_s).round().max(1.0) as u64);
    if args.frame_times {
        timeline::keep_checkpoints(simulation.world_mut());
    }
    let mut frame_ends = vec![Instant::now()];
    let (progress, began) = (Progress::new(), Instant::now());
    for step in 0..=steps {
        while let Some(timed) =
            script.next_if(|timed| step == steps || start + Tick::at(timed.time).0 <= simulation.tick().0)
        {
            simulation.edit(timed.edit).map_err(|error| error.at(format_args!("the edit at {} s", timed.time)))?;
        }
        match args.frame {
            _ if step == steps => break,
            Some(frame_s) => simulation.frame(Duration::from_secs_f64(frame_s)),
            None => simulation.step(1),
        }
        frame_ends.extend((args.frame_times && step % 2 == 1).then(Instant::now));
        progress.set(step as f64 / steps as f64);
    }
    drop(progress);
    bevy::log::debug!("Ran {} ticks in {:.4} s", simulation.tick().0 - start, began.elapsed().as_secs_f64());

    let mut record = match slot {
        Some(mut slot) => slot.write(Captured::of(simulation.world()))?,
        None => simulation.snapshot(),
    };
    if let Some(path) = &args.export_terrain {
        let world = simulation.world();
        world.resource::<loadpath_sim::Origin>().map(world.resource(), None).write(path)?.into_iter().for_each(note);
    }
    args.csv.map_or(Ok(()), |path| simulation.world().resource::<Instruments>().write_csv(&path))?;
    if args.frame_times {
        let mut fields = (*record).clone();
        fields.insert("frame_times".into(), frame_times::summary(frame_ends.windows(2).map(|ends| ends[1] - ends[0])));
        record = serde_json::Value::Object(fields).into();
    }
    output.show_some(&record, is_headline);
    Ok(())
}

/// The table is a summary; `--json` and `report` give everything.
fn is_headline(name: &str) -> bool {
    const HEADLINES: &[&str] = &[
        "tick",
        "seconds",
        "state_hash",
        "world.name",
        "warnings[",
        "lesson.result",
        "tube_sort.settled",
        "tube_sort.ejected",
        "tube_sort.sorted",
        "credibility.status",
        "credibility.certified",
        "timing.",
        "frame_times.",
        "water.volume_m3",
        "water.residual_m3",
        "lava.volume_m3",
        "terrain.failing_cells",
        "terrain.least_factor_of_safety",
        "terrain.slides.moved_m3",
        "connections.count",
        "connections.broken",
        "connections.peak_utilization",
        "connections.yielded",
        "connections.greatest_deflection_m",
        "bodies[",
        "supports[",
        "breaks[0].seconds",
        "breaks[0].at_m",
        "breaks[0].mode",
        "yields[0].seconds",
        "yields[0].at_m",
        "yields[0].mode",
    ];
    let place = name.split(['[', ']']).nth(1).and_then(|index| index.parse::<usize>().ok());
    HEADLINES.iter().any(|headline| name.starts_with(headline)) && place.is_none_or(|index| index < 8)
}
