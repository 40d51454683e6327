use std::path::PathBuf;

use bevy::math::{UVec2, Vec3};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use loadpath_core::input::{Invalid, within};
use loadpath_game::{DebugView, Options, Speaking, Staging, Stopwatch};
use loadpath_sim::Viewpoint;
use loadpath_terrain::elevation::Elevation;
use loadpath_view::{Overlay, Quality};
use serde_json::json;

use crate::{
    frame_times,
    output::{Output, check_writable},
    world_args::WorldArgs,
};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

/// Open the game: at its title screen, or straight into a world
#[derive(clap::Args, Default)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath play volcano --screenshot volcano.png --after-ticks 3600"
)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The window's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// [default: chosen from the graphics adapter]
    #[arg(long, value_parser = one_of(&Quality::ALL, Quality::name))]
    quality: Option<Quality>,
    /// Color the land or the parts by a quantity
    #[arg(long, value_name = "NAME", value_parser = one_of(&Overlay::ALL, |overlay| overlay.names().0))]
    overlay: Option<Overlay>,
    /// Open the debug overlay, with any of these views
    #[arg(long, value_name = "VIEW,...", num_args = 0.., require_equals = true, value_delimiter = ',', value_parser = one_of(&DebugView::ALL, DebugView::name))]
    debug: Option<Vec<DebugView>>,
    /// The time of day, from 0 to 24 [default: the scenario's]
    #[arg(long, value_name = "H")]
    hour: Option<f32>,
    /// Where the camera is, and what it looks at
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", allow_hyphen_values = true, value_parser = viewpoint)]
    camera: Option<Viewpoint>,
    /// Hide every card, until Escape is pressed
    #[arg(long)]
    photo: bool,
    /// Take a picture and quit
    #[arg(long, value_name = "F.png", group = "picture")]
    screenshot: Option<PathBuf>,
    /// Film the ten seconds before --after-ticks, and quit
    #[arg(long, value_name = "F.gif", group = "picture", requires = "after_ticks")]
    gif: Option<PathBuf>,
    /// Ticks to run before the picture, at 120 a second [default: 0]
    #[arg(long, value_name = "N", requires = "picture", value_parser = clap::value_parser!(u64).range(..=120_000_000))]
    after_ticks: Option<u64>,
    /// Time this many frames with no limit on their rate, print the times and quit
    #[arg(long, value_name = "N", conflicts_with = "picture", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frame_times: Option<u32>,
    /// Time the same scene in Bevy's stock PBR material
    #[arg(long, requires = "frame_times")]
    stock_material: bool,
}

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| {
        choices.iter().copied().find(|&choice| name(choice) == given).ok_or("it is not one of the choices")
    };
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(find)
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (160..=8192).contains(pixels));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or("expected a width and a height from 160 to 8192, such as 1280x720")
}

fn viewpoint(text: &str) -> Result<Viewpoint, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|meters: &f32| meters.abs() <= 1e5);
    let numbers = text.split(',').map(number).collect::<Option<Vec<f32>>>().filter(|numbers| numbers.len() == 6);
    let view =
        numbers.map(|numbers| Viewpoint { at: Vec3::from_slice(&numbers), look_at: Vec3::from_slice(&numbers[3..]) });
    view.filter(|view| view.at.distance(view.look_at) >= 0.1)
        .ok_or("expected two different points, such as 20,10,30,0,0,0")
}

pub fn execute(args: Args, language: Option<String>, output: Output) -> Result<(), Invalid> {
    args.hour.map_or(Ok(()), |hour| within("--hour", hour, 0.0..=24.0))?;
    let mut staging = Staging::default();
    (staging.view, staging.hour, staging.bare) = (args.camera, args.hour, args.photo);
    if let Some(path) = &args.screenshot {
        check_writable(path)?;
        if !Elevation::is_png(path) {
            return Err(Invalid::new(format!("--screenshot writes a PNG, so {} must end in .png", path.display())));
        }
    }
    if let Some(path) = &args.gif {
        check_writable(path)?;
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
            return Err(Invalid::new(format!("--gif writes a GIF, so {} must end in .gif", path.display())));
        }
    }
    let picture = args.screenshot.or(args.gif);
    let stopwatch = args.frame_times.map(|frames| Stopwatch::new(frames as usize, args.stock_material));
    let wants_a_world =
        picture.is_some() || stopwatch.is_some() || args.photo || args.debug.is_some() || args.overlay.is_some();
    let options = Options {
        stopwatch: stopwatch.clone(),
        title: args.world == WorldArgs::default() && !wants_a_world,
        debug: args.debug,
        size: args.size.unwrap_or(USUAL_SIZE),
        quality: args.quality,
        overlay: args.overlay.unwrap_or_default(),
        screenshot: picture.map(|path| (path, args.after_ticks.unwrap_or(0))),
        save: args.world.save_folder().map(PathBuf::from),
    };
    loadpath_game::play_with(args.world.open()?, options, (loadpath_wind_tool::plugin, staging, Speaking(language)))?;
    let Some(stopwatch) = stopwatch else { return Ok(()) };
    let times = stopwatch.reading().ok_or_else(|| Invalid::new("the window closed before its frames were timed"))?;
    output.show(json!({
        "adapter": times.adapter,
        "size": times.size.to_array(),
        "quality": times.quality.name(),
        "stock_material": args.stock_material,
        "frame_times": frame_times::summary(times.lengths.iter().copied()),
    }));
    Ok(())
}
