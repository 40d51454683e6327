//! The arguments that choose a world, shared by `play`, `run` and `modes`.

use std::path::{Path, PathBuf};

use loadpath_core::input::Invalid;
use loadpath_diagnostics::save::is_save;
use loadpath_sim::{Edit, GroundMotion, Origin, Scenario, Simulation};
use loadpath_terrain::elevation::{Aerial, Elevation, Scale, Window, unit_m};

use crate::output::note;

/// What an elevation file may not say for itself.
#[derive(clap::Args, Default, PartialEq)]
pub struct ScaleArgs {
    /// The elevation file's cell size, if it gives none or a wrong one
    #[arg(long, value_name = "METERS")]
    cell: Option<f64>,
    /// The elevations of black and white in a PNG
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = numbers::<2>)]
    range: Option<[f64; 2]>,
    /// The unit of the elevation file's heights, if it gives none or a wrong one: m, ft, us-ft, dm, cm or mm
    #[arg(long, value_name = "UNIT", value_parser = height_unit)]
    height_unit: Option<f64>,
    /// The cells of the elevation file to use, counted from its north-west corner
    #[arg(long, value_name = "COLUMN,ROW,COLUMNS,ROWS")]
    pub patch: Option<Window>,
}

/// Parses a fixed number of finite numbers with commas between.
pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let parsed: Option<Vec<f64>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|number: &f64| number.is_finite())).collect();
    parsed
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} finite numbers with commas between"))
}

pub fn height_unit(name: &str) -> Result<f64, String> {
    unit_m(name).ok_or_else(|| "expected m, ft, us-ft, dm, cm or mm".into())
}

impl ScaleArgs {
    pub fn read(&self, path: &Path) -> Result<Elevation, Invalid> {
        let mut elevation = Elevation::read(path, Scale { cell_m: self.cell, range_m: self.range })?;
        self.height_unit.into_iter().for_each(|unit_m| elevation.set_height_unit(unit_m));
        Ok(elevation)
    }
}

#[derive(clap::Args, Default, PartialEq)]
pub struct WorldArgs {
    /// A built-in scenario, lesson or challenge by name, a file of one, or a save folder [default: island]
    world: Option<PathBuf>,
    /// Take the ground from an elevation file: ESRI ASCII, GeoTIFF, XYZ, PNG or SRTM .hgt
    #[arg(long, value_name = "FILE")]
    dem: Option<PathBuf>,
    #[command(flatten)]
    scale: ScaleArgs,
    /// Drape a picture on that ground: a PNG, JPEG or TIFF with the same extent as the elevation file
    #[arg(long, value_name = "FILE", requires = "dem")]
    aerial: Option<PathBuf>,
    /// In place of the scenario's seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Samples along a side: 65, 129, 257, 513 or 1025
    #[arg(long, value_name = "N", conflicts_with = "dem")]
    resolution: Option<usize>,
    /// The width of the map
    #[arg(long, value_name = "METERS", conflicts_with = "dem")]
    map_size: Option<f32>,
    /// Turn one of a lesson's knobs
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    knob: Vec<(String, f64)>,
    /// The answer to a lesson's question
    #[arg(long, value_name = "VALUE")]
    predict: Option<f64>,
    /// Shake the ground from the start by a recorded quake: a CSV of seconds and g, or a PEER AT2 file
    #[arg(long, value_name = "FILE")]
    ground_motion: Option<PathBuf>,
    /// The way that it shakes, counterclockwise from east [default: 0]
    #[arg(long, value_name = "DEGREES", requires = "ground_motion")]
    ground_heading: Option<f32>,
    /// Multiply its accelerations by this [default: 1]
    #[arg(long, value_name = "FACTOR", requires = "ground_motion")]
    ground_scale: Option<f32>,
}

fn setting(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name, =, and a number")?;
    numbers(value).map(|[value]| (name.trim().into(), value))
}

impl WorldArgs {
    /// The folder named, unless it is no save and only shares a built-in scenario's name.
    pub fn save_folder(&self) -> Option<&Path> {
        self.world
            .as_deref()
            .filter(|path| is_save(path) || (path.is_dir() && Scenario::built_in(&path.to_string_lossy()).is_err()))
    }

    pub fn open(&self) -> Result<Simulation, Invalid> {
        let record = self.ground_motion.as_deref().map(GroundMotion::read).transpose()?;
        let mut simulation = self.open_still()?;
        if let Some(record) = record {
            let record = GroundMotion {
                heading_deg: self.ground_heading.unwrap_or(0.0),
                ..record.scaled(self.ground_scale.unwrap_or(1.0))
            };
            simulation.edit(Edit::GroundMotion(record)).map_err(|error| error.at("--ground-motion"))?;
        }
        Ok(simulation)
    }

    fn open_still(&self) -> Result<Simulation, Invalid> {
        if self.dem.is_none() && self.scale != ScaleArgs::default() {
            return Err(Invalid::new("--cell, --range, --height-unit and --patch describe the file given with --dem"));
        }
        let path = self.world.as_deref().unwrap_or(Path::new("island"));
        let built_in = Scenario::built_in(&path.to_string_lossy());
        let from_file = self.world.is_some() && path.is_file();
        let answers = !self.knob.is_empty() || self.predict.is_some();
        let no_lesson = || Invalid::new("--knob and --predict are for a lesson, by its name or its file");
        if self.save_folder().is_some() {
            if answers {
                return Err(no_lesson());
            }
            if self.dem.is_some() || self.seed.is_some() || self.resolution.is_some() || self.map_size.is_some() {
                return Err(Invalid::new(
                    "a save keeps its own ground and seed, so --dem, --seed, --resolution and --map-size do not apply",
                ));
            }
            return Simulation::load(path);
        }
        let named = |error: Invalid| error.at(format_args!("there is no file or folder {}", path.display()));
        let mut origin = Origin::from(if from_file { Scenario::read(path)? } else { built_in.map_err(named)? });
        if let Some(dem) = &self.dem {
            let elevation = self.scale.read(dem)?;
            let window = self.scale.patch.unwrap_or_else(|| elevation.default_window());
            let mut heights = elevation.for_world(Some(window)).map_err(|error| error.at(dem.display()))?;
            heights.aerial = self.aerial.as_deref().map(|path| Aerial::read(path, &elevation, window)).transpose()?;
            heights.notes.iter().for_each(note);
            // A built-in scenario's buildings and springs belong to its own landscape.
            let name = dem.file_stem().unwrap_or_default().to_string_lossy();
            origin =
                if from_file { Origin { heights: Some(heights), ..origin } } else { Origin::imported(&name, heights) };
        }
        let scenario = &mut origin.scenario;
        if answers {
            let lesson = scenario.lesson.as_mut().ok_or_else(no_lesson)?;
            self.knob.iter().try_for_each(|(name, value)| lesson.turn(name, *value))?;
            lesson.prediction = self.predict.or(lesson.prediction);
        }
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.resolution = self.resolution.unwrap_or(scenario.resolution);
        self.map_size.map_or(Ok(()), |size_m| scenario.resize(size_m).map_err(|error| error.at("--map-size")))?;
        Simulation::new(origin).map_err(|error| error.in_file(path))
    }
}
