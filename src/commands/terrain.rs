use std::path::PathBuf;

use loadpath_core::{
    Materials,
    input::{Invalid, within},
};
use loadpath_terrain::{SoilLayer, elevation::Elevation};
use loadpath_view::scale_color;
use serde_json::{Value, json};

use crate::{
    map_picture::Map,
    output::{Output, check_writable},
    world_args::ScaleArgs,
};

/// Describe an elevation file, convert it, or screen it for slope failure
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath terrain hill.asc --safety-map hill.png --moisture 100"
)]
pub struct Args {
    /// ESRI ASCII, GeoTIFF, XYZ, PNG or SRTM .hgt. Any but the PNG may be zipped
    file: PathBuf,
    #[command(flatten)]
    scale: ScaleArgs,
    /// Write each cell's factor of safety: a map if the name ends in .png, a GeoTIFF for .tif, otherwise ESRI ASCII
    #[arg(long, value_name = "F")]
    safety_map: Option<PathBuf>,
    /// The soil taken to cover all the ground in the safety map
    #[arg(long, value_name = "NAME", default_value = "soil")]
    soil: String,
    /// Its vertical depth
    #[arg(long, value_name = "METERS", default_value_t = 1.5)]
    soil_depth: f64,
    /// Its moisture, from 0 (dry) to 100 (soaked)
    #[arg(long, value_name = "0-100", default_value_t = 0.0)]
    moisture: f32,
    /// Write the ground, in square cells without voids, as ESRI ASCII, a .tif or a 16-bit .png
    #[arg(long, value_name = "F")]
    export: Option<PathBuf>,
}

/// A table would round a northing by meters, so there a point is text, in the form that `flood` takes.
fn point(at: [f64; 2], output: Output) -> Value {
    let [x, y] = at.map(|exact| format!("{exact:.12e}").parse().unwrap_or(exact));
    if output.json { json!(at) } else { format!("{x},{y}").into() }
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    [&args.safety_map, &args.export].into_iter().flatten().try_for_each(|path| check_writable(path))?;
    within("--soil-depth", args.soil_depth, 0.01..=100.0).and(within("--moisture", args.moisture, 0.0..=100.0))?;
    let materials = Materials::built_in();
    let layer = SoilLayer {
        material: &materials[materials.find_soil(&args.soil)?],
        depth_m: args.soil_depth,
        moisture: args.moisture,
        burn: 0.0,
    };
    let elevation = args.scale.read(&args.file)?;
    let ((columns, rows), (min_m, max_m)) = (elevation.heights.size(), elevation.heights.range());
    let [north_west, north_east, south_east, south_west] = elevation.corners().map(|corner| point(corner, output));
    let mut summary = json!({
        "columns": columns,
        "rows": rows,
        "cell_m": elevation.cell_m.map(|cell_m| cell_m[1]),
        "cell_east_m": elevation.cell_m.map(|cell_m| cell_m[0]),
        "corners": {
            "north_west": north_west,
            "north_east": north_east,
            "south_east": south_east,
            "south_west": south_west,
        },
        "min_m": min_m,
        "max_m": max_m,
        "missing_cells": elevation.missing_cells(),
        "notes": elevation.notes,
    });
    if args.safety_map.is_some() || args.export.is_some() || args.scale.patch.is_some() {
        let window = args.scale.patch.unwrap_or(elevation.whole());
        let ground = elevation.prepare(window).map_err(|error| error.at(args.file.display()))?;
        [&args.safety_map, &args.export].into_iter().flatten().try_for_each(|path| elevation.check_format(path))?;
        let mut notes = ground.notes.clone();
        if let Some(path) = &args.safety_map {
            let factors = layer.safety_map(&ground.heights_m, ground.cell_m);
            let nearest =
                |column: usize| ((column as f64 / elevation.widening()).round() as usize).min(factors.columns() - 1);
            // Nearly level ground would otherwise give numbers that no reader takes for data.
            let on_file = elevation.overlay(window, |(column, row)| factors[(nearest(column), row)].clamp(0.0, 1000.0));
            summary["failing_cells"] = on_file.heights.values().iter().filter(|&&factor| factor < 1.0).count().into();
            notes.push(format!(
                "Screened as {} m of {} at moisture {}. Educational, not a hazard assessment.",
                args.soil_depth, layer.material.name, args.moisture
            ));
            if Elevation::is_png(path) {
                let color = |share: f64| scale_color(colorous::RED_YELLOW_BLUE, share);
                Map {
                    ground_m: &ground.heights_m,
                    cell_m: ground.cell_m,
                    // `min` turns the NaN of level ground into the safe end of the scale.
                    values: &factors.map(|factor| factor.min(f64::MAX)),
                    title: "Factor of safety",
                    range: [0.5, 2.5],
                    color,
                }
                .write(path)?;
            } else {
                notes.extend(on_file.write(path)?);
            }
        }
        if let Some(path) = &args.export {
            notes.extend(elevation.prepared_in_place(window, ground.heights_m).write(path)?);
        }
        summary["notes"] = notes.into();
    }
    output.show(summary);
    Ok(())
}
