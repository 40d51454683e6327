use std::{
    convert::Infallible,
    path::{Path, PathBuf},
    str::FromStr,
};

use loadpath_core::input::{Invalid, within};
use loadpath_fluids::Series;
use loadpath_mechanics::GRAVITY_M_S2;

use crate::world_args::{height_unit, numbers};

#[derive(Clone)]
pub enum NumberOrFile {
    Number(f64),
    File(PathBuf),
}

impl FromStr for NumberOrFile {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.trim().parse().map_or_else(|_| Self::File(text.into()), Self::Number))
    }
}

impl NumberOrFile {
    /// The number, or 0 if a file was given in its place.
    pub fn number(&self) -> f64 {
        if let Self::Number(number) = *self { number } else { 0.0 }
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn series(&self) -> Result<Series, Invalid> {
        match *self {
            Self::Number(rate) => within("the rate", rate, 0.0..=1e9).map(|()| Series::steady(rate)),
            Self::File(ref path) => Series::read(path),
        }
    }
}

fn gauge(text: &str) -> Result<(String, [f64; 2]), String> {
    let (name, at) = text
        .split_once(',')
        .filter(|(name, _)| !name.trim().is_empty())
        .ok_or("expected a name, an x and a y, with commas between")?;
    Ok((name.trim().into(), numbers(at).map_err(|error| format!("after the name, {error}"))?))
}

fn inflow(text: &str) -> Result<([f64; 3], NumberOrFile), String> {
    let (end, _) = text
        .match_indices(',')
        .nth(2)
        .ok_or("expected an x, a y, a radius, and a rate or a file, with commas between")?;
    let Ok(rate) = text[end + 1..].parse();
    Ok((numbers(&text[..end])?, rate))
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Edges {
    Wall,
    /// Water leaves and never enters. On level ground it falls over the edge
    Open,
}

/// Run the game's water solver on an elevation file's own cells, starting at rest
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath flood --bed hill.asc --rain 80 --manning 0.04 --edges open --seconds 1800 --out depth.asc --png map.png"
)]
pub struct Args {
    /// The ground. Cells with no data are off the map
    #[arg(long, value_name = "F")]
    pub(super) bed: PathBuf,
    /// The starting depth, on the same grid [default: dry]
    #[arg(long, value_name = "F", conflicts_with = "level")]
    pub(super) depth: Option<PathBuf>,
    /// Start with water up to this elevation
    #[arg(long, value_name = "M")]
    pub(super) level: Option<f64>,
    /// A steady rate, or a CSV of seconds and mm/h
    #[arg(long, value_name = "MM_PER_H|F", default_value = "0")]
    pub(super) rain: NumberOrFile,
    /// Water that comes in within a circle, in the file's own units. RATE is m³/s, or a CSV of seconds and m³/s. Repeatable
    #[arg(long, value_name = "X,Y,RADIUS,RATE", allow_hyphen_values = true, value_parser = inflow)]
    pub(super) inflow: Vec<([f64; 3], NumberOrFile)>,
    #[arg(long, value_name = "T")]
    pub(super) seconds: f64,
    /// Manning's n, or a grid of it on the bed's cells; 0 is no friction
    #[arg(long, value_name = "N|F", default_value = "0")]
    pub(super) manning: NumberOrFile,
    /// Let waves travel at the speed of their length
    #[arg(long)]
    pub(super) dispersion: bool,
    #[arg(long, value_name = "G", default_value_t = GRAVITY_M_S2)]
    pub(super) gravity: f64,
    #[arg(long, value_enum, default_value = "wall")]
    pub(super) edges: Edges,
    /// The cell size, if the files give none or a wrong one
    #[arg(long, value_name = "METERS")]
    pub(super) cell: Option<f64>,
    /// The unit of the bed's heights, if it gives none or a wrong one: m, ft, us-ft, dm, cm or mm
    #[arg(long, value_name = "UNIT", value_parser = height_unit)]
    pub(super) height_unit: Option<f64>,
    /// Where to write the final depth. Any grid is a GeoTIFF if its name ends in .tif, and otherwise ESRI ASCII
    #[arg(long, value_name = "F")]
    pub(super) out: PathBuf,
    /// Where to write each cell's greatest depth
    #[arg(long, value_name = "F")]
    pub(super) max_depth: Option<PathBuf>,
    /// Where to write each cell's greatest speed
    #[arg(long, value_name = "F")]
    pub(super) max_speed: Option<PathBuf>,
    /// Where to write the seconds at which each cell was first under 1 cm of water
    #[arg(long, value_name = "F")]
    pub(super) arrival: Option<PathBuf>,
    /// A point to read the water at, in the file's own coordinates. Repeatable
    #[arg(long, value_name = "NAME,X,Y", value_parser = gauge, requires = "gauge_csv")]
    pub(super) gauge: Vec<(String, [f64; 2])>,
    /// Where to write the gauges' readings
    #[arg(long, value_name = "F", requires = "gauge")]
    pub(super) gauge_csv: Option<PathBuf>,
    /// Let water soak into deep soil, by Green-Ampt
    #[arg(long, value_name = "K_MM_PER_H,SUCTION_M,DEFICIT", allow_hyphen_values = true, value_parser = numbers::<3>)]
    pub(super) infiltration: Option<[f64; 3]>,
    /// Make the bed loose sand of this size, which the water moves
    #[arg(long, value_name = "METERS")]
    pub(super) grain: Option<f64>,
    /// Where to write the final bed
    #[arg(long, value_name = "F")]
    pub(super) bed_out: Option<PathBuf>,
    /// Where to draw the greatest depth over shaded relief
    #[arg(long, value_name = "F")]
    pub(super) png: Option<PathBuf>,
}
