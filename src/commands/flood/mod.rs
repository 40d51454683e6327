mod args;
mod squares;

use std::path::{Path, PathBuf};

use loadpath_core::{
    input::{Invalid, within},
    spreadsheet,
};
use loadpath_fluids::{Flood, FloodExtras, FloodResult, Inflow, Series, Watch};
use loadpath_mechanics::MM_H_PER_M_S;
use loadpath_mechanics::{Grid, groundwater::Pores};
use loadpath_terrain::elevation::{Elevation, Scale, fill_voids};
use serde_json::{Value, json};

use crate::{
    map_picture::Map,
    output::{Output, Progress, check_writable, note},
};
pub use args::Args;
use args::Edges;
use squares::Squares;

const MOST_POINTS: usize = 1000;

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    let grids = [
        Some(&args.out),
        args.max_depth.as_ref(),
        args.max_speed.as_ref(),
        args.arrival.as_ref(),
        args.bed_out.as_ref(),
    ];
    let paths: Vec<&PathBuf> =
        grids.into_iter().chain([args.png.as_ref(), args.gauge_csv.as_ref()]).flatten().collect();
    for (place, path) in paths.iter().enumerate() {
        check_writable(path)?;
        if paths[..place].contains(path) {
            return Err(Invalid::new(format!("two outputs name the same file, {}", path.display())));
        }
    }
    let mut series =
        args.inflow.iter().map(|inflow| &inflow.1).chain([&args.rain, &args.manning]).filter_map(|given| given.file());
    // The final depth and bed may replace the first, for a run that goes on from the last.
    let is_taken = |input: &&Path| {
        paths.iter().any(|path| path == input && **path != args.out && Some(*path) != args.bed_out.as_ref())
    };
    let replaced = [Some(&*args.bed), args.depth.as_deref()].into_iter().flatten().find(is_taken);
    if let Some(input) = series.find(|input| paths.iter().any(|path| path == input)).or(replaced) {
        return Err(Invalid::new(format!("{} is an input, and an output would replace it", input.display())));
    }
    let scale = Scale { cell_m: args.cell, range_m: None };
    let (bed, depth) = rayon::join(
        || Elevation::read(&args.bed, scale),
        || args.depth.as_deref().map(|path| Elevation::read(path, scale)),
    );
    let mut bed = bed?;
    args.height_unit.into_iter().for_each(|unit_m| bed.set_height_unit(unit_m));
    grids.into_iter().flatten().try_for_each(|path| bed.check_format(path))?;
    let squares = Squares::over(&bed).map_err(|error| error.at(args.bed.display()))?;
    bed.notes.iter().for_each(note);
    if squares.size != bed.heights.size() {
        note(format_args!(
            "Solving on {} by {} square cells of {:.2} m.",
            squares.size.0, squares.size.1, squares.cell_m
        ));
    }
    let mut bed_m = squares.take(&bed.heights);
    fill_voids(&mut bed_m);
    let depth_m = match (args.depth.as_deref().zip(depth), args.level) {
        (Some((path, depth)), _) => starting_depth(&squares, depth?, path)?,
        (None, Some(level_m)) => {
            within("--level", level_m, -2e4..=2e4).map(|()| bed_m.map(|bed_m| (level_m - bed_m).max(0.0)))?
        }
        (None, None) => bed_m.map(|_| 0.0),
    };
    let extras = extras(&args, &squares, &bed_m)?;
    let flood = Flood {
        bed_m,
        depth_m,
        cell_m: squares.cell_m,
        seconds: args.seconds,
        rain_mm_h: args.rain.number(),
        manning_n: args.manning.number(),
        gravity_m_s2: args.gravity,
        open_edges: args.edges == Edges::Open,
        track_greatest: args.png.is_some() || args.max_depth.is_some(),
    };
    if (flood.rain_mm_h > 0.0 || extras.storm.is_some()) && flood.manning_n == 0.0 && extras.manning_n.is_none() {
        note("Rain on a frictionless bed runs off far too fast; --manning 0.03 suits bare ground.");
    }
    let progress = Progress::new();
    let result = flood.run_with(&extras, |seconds| progress.set(seconds / args.seconds))?;
    drop(progress);

    let FloodResult { depth_m, greatest_m, watched, bed_m, .. } = &result;
    let maps =
        [Some(depth_m), greatest_m.as_ref(), watched.fastest_m_s.as_ref(), watched.arrival_s.as_ref(), Some(bed_m)];
    for (path, values) in grids.into_iter().zip(maps).filter_map(|(path, values)| path.zip(values)) {
        squares.give(values).write(path)?.into_iter().for_each(note);
    }
    if let Some((path, greatest_m)) = args.png.as_ref().zip(greatest_m.as_ref()) {
        draw(&flood, greatest_m, path)?;
    }
    if let Some(path) = &args.gauge_csv {
        let names = args
            .gauge
            .iter()
            .flat_map(|(name, _)| ["depth_m", "level_m", "speed_m_s"].map(|what| format!("{name}_{what}")));
        let rows = watched.readings.iter().map(|(seconds, values)| {
            [seconds].into_iter().chain(values.as_flattened()).map(|value| format!("{value:?}")).collect()
        });
        spreadsheet::write(path, [["seconds".into()].into_iter().chain(names).collect()].into_iter().chain(rows))?;
    }
    output.show(summary(&args, &result));
    Ok(())
}

fn extras(args: &Args, squares: &Squares, bed_m: &Grid<f64>) -> Result<FloodExtras, Invalid> {
    within(
        "the number of gauges and inflows",
        (args.gauge.len() + args.inflow.len()) as f64,
        0.0..=MOST_POINTS as f64,
    )?;
    let mut extras = FloodExtras::default();
    extras.infiltration = args.infiltration.map(|[mm_per_h, suction_m, deficit]| Pores {
        conductivity_m_s: mm_per_h / MM_H_PER_M_S,
        suction_m,
        deficit,
    });
    (extras.grain_m, extras.dispersion) = (args.grain, args.dispersion);
    extras.storm = args.rain.file().map(Series::read).transpose().map_err(|error| error.at("--rain"))?;
    extras.manning_n = args
        .manning
        .file()
        .map(|path| roughness(squares, path, args.cell))
        .transpose()
        .map_err(|error| error.at("--manning"))?;
    for &([x, y, radius], ref rate) in &args.inflow {
        let inflow = || {
            within("the radius", radius, 0.0..=1e9)?;
            Ok(Inflow { cells: squares.around([x, y], radius)?, rate: rate.series()? })
        };
        extras.inflows.push(inflow().map_err(|error: Invalid| error.at("--inflow"))?);
    }
    extras.watch = Watch { gauges: Vec::new(), fastest: args.max_speed.is_some(), arrival: args.arrival.is_some() };
    for (place, (name, at)) in args.gauge.iter().enumerate() {
        if args.gauge[..place].iter().any(|other| other.0 == *name) {
            return Err(Invalid::new(format!("two gauges are called {name:?}")));
        }
        extras
            .watch
            .gauges
            .push(squares.around(*at, 0.0).map_err(|error| error.at(format_args!("--gauge {name:?}")))?[0]);
    }
    extras.outside = bed_m.cells().filter(|&cell| squares.is_outside(cell)).collect();
    if !extras.outside.is_empty() {
        note(format_args!("{} cells have no data, and are off the map.", squares.bed.missing_cells()));
    }
    Ok(extras)
}

fn summary(args: &Args, result: &FloodResult) -> Value {
    let mut summary = json!({
        "volume_m3": result.volume_m3,
        "residual_m3": result.residual_m3,
        "steps": result.tally.substeps,
        "max_courant": result.tally.peak_courant,
        "rain_m3": result.tally.rain_m3,
        "outflow_m3": 0.0 - result.tally.edge_inflow_m3,
        "dry_cell_clamps": result.tally.dry_cell_clamps,
        "non_finite_events": result.tally.non_finite_events,
    });
    if !args.inflow.is_empty() {
        summary["inflow_m3"] = json!(result.inflow_m3);
    }
    if args.infiltration.is_some() {
        summary["infiltrated_m3"] = json!(result.infiltrated_m3);
    }
    if args.grain.is_some() {
        summary["eroded_m3"] = json!(result.eroded_m3);
        summary["suspended_m3"] = json!(result.suspended_m3);
        summary["exported_m3"] = json!(result.exported_m3);
        summary["sediment_residual_m3"] = json!(result.sediment_residual_m3);
    }
    summary
}

fn check_match(bed: &Elevation, other: &Elevation, path: &Path) -> Result<(), Invalid> {
    let (ours, theirs) = (bed.placement, other.placement);
    let fault = |what: &str, a: [f64; 2], b: [f64; 2]| {
        Err(Invalid::new(format!(
            "the grids do not match: the bed's {what} is {a:?}, and that of {} is {b:?}",
            path.display()
        )))
    };
    if (0..2).any(|axis| (ours.cell[axis] / theirs.cell[axis] - 1.0).abs() > 1e-6) {
        return fault("cell size", ours.cell, theirs.cell);
    }
    let ((columns, rows), (other_columns, other_rows)) = (bed.heights.size(), other.heights.size());
    if (columns, rows) != (other_columns, other_rows) || !bed.is_turned_as(other) {
        return Err(Invalid::new(format!(
            "the grids do not match: the bed is {columns} by {rows} and {} is {other_columns} by {other_rows}, and they must be turned alike",
            path.display()
        )));
    }
    if (0..2).any(|axis| (ours.corner[axis] - theirs.corner[axis]).abs() > 0.01 * ours.cell[axis]) {
        return fault("south-west corner", ours.corner, theirs.corner);
    }
    Ok(())
}

fn starting_depth(squares: &Squares, depth: Elevation, path: &Path) -> Result<Grid<f64>, Invalid> {
    check_match(squares.bed, &depth, path)?;
    if depth.missing_cells() > squares.bed.missing_cells() {
        note(format_args!("{} cells of {} have no data, and start dry.", depth.missing_cells(), path.display()));
    }
    Ok(squares.take(&depth.heights.map(|depth_m| if depth_m.is_nan() { 0.0 } else { depth_m })))
}

fn roughness(squares: &Squares, path: &Path, cell_m: Option<f64>) -> Result<Grid<f64>, Invalid> {
    let mut grid = Elevation::read(path, Scale { cell_m, range_m: None })?;
    grid.set_height_unit(1.0);
    check_match(squares.bed, &grid, path)?;
    let is_lacking = |&cell: &(usize, usize)| grid.heights[cell].is_nan() && !squares.bed.heights[cell].is_nan();
    if let Some((column, row)) = grid.heights.cells().find(is_lacking) {
        return Err(Invalid::new(format!(
            "{} has no value in row {}, column {}, where the bed has one",
            path.display(),
            row + 1,
            column + 1
        )));
    }
    Ok(squares.take(&grid.heights).map(|manning_n| if manning_n.is_nan() { 0.0 } else { manning_n }))
}

fn draw(flood: &Flood, greatest_m: &Grid<f64>, path: &Path) -> Result<(), Invalid> {
    // One deep pit would otherwise take the whole scale.
    let mut wet: Vec<f64> = greatest_m.values().iter().copied().filter(|&depth_m| depth_m > 0.0).collect();
    wet.sort_unstable_by(f64::total_cmp);
    let top_m = wet.get(wet.len() * 995 / 1000).copied().unwrap_or(1.0);
    let values = greatest_m.map(|depth_m| if depth_m > 0.03 * top_m { depth_m } else { f64::NAN });
    let color = |share: f64| colorous::YELLOW_GREEN_BLUE.eval_continuous(0.3 + 0.7 * share);
    Map {
        ground_m: &flood.bed_m,
        cell_m: flood.cell_m,
        values: &values,
        title: "Greatest depth (m)",
        range: [0.0, top_m],
        color,
    }
    .write(path)
}
