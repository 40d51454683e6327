//! The game's water solver on any grid, with no clock and no substep ceiling.

mod feeding;
mod series;
mod watching;

use loadpath_core::input::{self, Invalid, within};
use loadpath_mechanics::{
    Grid, Portable,
    flow::{COURANT_TARGET, Edge, Forcing, ShallowWater, Tally},
    groundwater::Pores,
    sediment::{Flume, Grain, Hold, Sediment, Settings, Surface},
};
use loadpath_terrain::Cell;

use crate::{Fluids, sources::rain_m_s};
use feeding::Feeding;
pub use feeding::Inflow;
pub use series::Series;
pub use watching::{ARRIVED_M, Watch, Watched};

/// About a day of computing; a run that needs more is almost surely a slip of the units.
const CELL_STEP_LIMIT: f64 = 1e13;
/// The same bound for a small grid, whose steps cost more than its cells.
const STEP_LIMIT: f64 = 1e9;
/// About twice the deepest ocean.
const DEEPEST_M: f64 = 20_000.0;

/// An inflow that raised its cells faster than this would be a slip of the units.
const FASTEST_RISE_M_S: f64 = 1000.0;
/// The gradient at which a loose bed's banks stand, which is that of the game's sand: tan 33°.
const REPOSE: f64 = 0.65;

/// A run that starts at rest.
pub struct Flood {
    pub bed_m: Grid<f64>,
    pub depth_m: Grid<f64>,
    pub cell_m: f64,
    pub seconds: f64,
    pub rain_mm_h: f64,
    pub manning_n: f64,
    pub gravity_m_s2: f64,
    /// Lets water out at the edges, which are otherwise walls.
    pub open_edges: bool,
    /// Keeps the greatest depth of each cell, at some cost in speed.
    pub track_greatest: bool,
}

/// What else a [`Flood`] may have.
#[derive(Default)]
#[non_exhaustive]
pub struct FloodExtras {
    /// Deep soil that takes water in.
    pub infiltration: Option<Pores>,
    /// The size of the grains, if the bed is loose.
    pub grain_m: Option<f64>,
    pub dispersion: bool,
    /// In mm/h, in place of the steady rain.
    pub storm: Option<Series>,
    /// In place of the one value.
    pub manning_n: Option<Grid<f64>>,
    pub inflows: Vec<Inflow>,
    /// Cells that are off the map. They get no rain, and their rim is an edge.
    pub outside: Vec<Cell>,
    pub watch: Watch,
}

/// Where a [`Flood`] ended, and what it took.
pub struct FloodResult {
    pub depth_m: Grid<f64>,
    pub greatest_m: Option<Grid<f64>>,
    pub volume_m3: f64,
    pub residual_m3: f64,
    pub tally: Tally,
    pub bed_m: Grid<f64>,
    pub watched: Watched,
    pub inflow_m3: f64,
    pub infiltrated_m3: f64,
    /// How far the bed has been lowered, wherever it has.
    pub eroded_m3: f64,
    pub suspended_m3: f64,
    pub exported_m3: f64,
    pub sediment_residual_m3: f64,
}

impl Flood {
    pub fn check(&self) -> Result<(), Invalid> {
        self.check_with(&FloodExtras::default())
    }

    fn check_with(&self, extras: &FloodExtras) -> Result<(), Invalid> {
        input::positive("--seconds", self.seconds)?;
        within("--gravity", self.gravity_m_s2, 0.001..=1000.0)?;
        let mut roughness = extras.manning_n.iter().flat_map(Grid::values).chain([&self.manning_n]);
        roughness.try_for_each(|&manning_n| within("--manning", manning_n, 0.0..=10.0))?;
        Fluids::check_rain(extras.storm.as_ref().map_or(self.rain_mm_h, Series::peak))?;
        for Inflow { cells, rate } in &extras.inflows {
            let most_m3_s = FASTEST_RISE_M_S * cells.len() as f64 * self.cell_m.squared();
            within("--inflow's rate, for that radius,", rate.peak(), 0.0..=most_m3_s)?;
        }
        extras.grain_m.map_or(Ok(()), |grain_m| within("--grain, in meters,", grain_m, 5e-5..=0.25))?;
        if let Some(Pores { conductivity_m_s, suction_m, deficit }) = extras.infiltration {
            within("--infiltration's conductivity, in mm/h,", conductivity_m_s / rain_m_s(1.0), 0.0..=1e6)?;
            within("--infiltration's suction, in meters,", suction_m, 0.0..=10.0)?;
            within("--infiltration's deficit", deficit, 0.0..=1.0)?;
        }
        let ((columns, rows), (depth_columns, depth_rows)) = (self.bed_m.size(), self.depth_m.size());
        if (columns, rows) != (depth_columns, depth_rows) {
            return Err(Invalid::new(format!(
                "the grids do not match: the bed is {columns} by {rows} and the depth {depth_columns} by {depth_rows}"
            )));
        }
        if let Some(index) = self.depth_m.values().iter().position(|depth_m| !(0.0..=DEEPEST_M).contains(depth_m)) {
            let (depth_m, row, column) = (self.depth_m.values()[index], index / columns + 1, index % columns + 1);
            let fault = if depth_m < 0.0 { "negative".into() } else { format!("over the limit of {DEEPEST_M} m") };
            return Err(Invalid::new(format!(
                "the depth in row {row}, column {column} is {depth_m}, which is {fault}"
            )));
        }
        let poured = extras.inflows.iter().flat_map(|inflow| &inflow.cells);
        let is_off = |cell: &Cell| cell.0 >= columns || cell.1 >= rows;
        if poured.chain(&extras.outside).chain(&extras.watch.gauges).any(is_off)
            || extras.inflows.iter().any(|inflow| inflow.cells.is_empty())
            || extras.manning_n.as_ref().is_some_and(|grid| grid.size() != (columns, rows))
        {
            return Err(Invalid::new("an inflow, a gauge or the roughness does not lie on the bed's grid"));
        }
        let rained_m =
            rain_m_s(extras.storm.as_ref().map_or(self.rain_mm_h * self.seconds, |storm| storm.sum(self.seconds)));
        let deepest_m = self.depth_m.range().1 + rained_m;
        let steps = self.seconds * (self.gravity_m_s2 * deepest_m).sqrt() / (COURANT_TARGET * self.cell_m);
        // An inflow shortens the steps too, even on dry ground.
        let steps =
            extras.inflows.iter().map(|inflow| self.seconds / inflow.longest_step_s(self)).fold(steps, f64::max);
        if steps > STEP_LIMIT || steps * (columns * rows) as f64 > CELL_STEP_LIMIT {
            return Err(Invalid::new(format!(
                "that would take some {steps:.1e} steps of {} cells, past the limit of {STEP_LIMIT:e} steps or {CELL_STEP_LIMIT:e} cell-steps; check --seconds and the cell size",
                columns * rows
            )));
        }
        Ok(())
    }

    /// Calls `progress` with the simulated time after each step.
    pub fn run(&self, progress: impl FnMut(f64)) -> Result<FloodResult, Invalid> {
        self.run_with(&FloodExtras::default(), progress)
    }

    /// As [`run`](Self::run) does.
    pub fn run_with(&self, extras: &FloodExtras, mut progress: impl FnMut(f64)) -> Result<FloodResult, Invalid> {
        self.check_with(extras)?;
        let mut water = ShallowWater::at_rest(&self.bed_m, &self.depth_m, self.cell_m, self.gravity_m_s2);
        water.set_dispersion(extras.dispersion);
        for row in 0..self.bed_m.rows() {
            match &extras.manning_n {
                Some(grid) => water.set_manning_row(row, grid.row(row).iter().copied()),
                None if self.manning_n > 0.0 => water.set_manning_row(row, std::iter::repeat(self.manning_n)),
                None => {}
            }
        }
        let mut feeding = Feeding::start(self, extras, &mut water);
        let (initial_m3, mut watched) = (water.volume_m3(), extras.watch.start(&water));
        let edges = [if self.open_edges { Edge::Outfall } else { Edge::Wall }; 4];
        let mut greatest_m = self.track_greatest.then(|| water.depths());
        let mut flume = extras.grain_m.map(|grain_m| self.flume(grain_m, extras));
        let (mut tally, mut left_s) = (Tally::default(), self.seconds);
        let longest_s = self.seconds / if extras.watch.needs_short_steps() { watching::READINGS } else { 1.0 };
        while left_s > 0.0 {
            let start_s = self.seconds - left_s;
            let (most_s, rain_m_s) = feeding.plan(self, extras, start_s, longest_s.min(left_s));
            let step_s = water.substep(most_s, &Forcing { edges, rain_m_s }, &mut tally);
            left_s -= step_s;
            flume.iter_mut().for_each(|flume| flume.step(&mut water, step_s));
            feeding.feed(extras, &mut water, [start_s, step_s], rain_m_s);
            watching::update(&mut greatest_m, &water, |peak_m, depth_m, _| *peak_m = peak_m.max(depth_m));
            extras.watch.note(&mut watched, &water, self.seconds - left_s, self.seconds);
            progress(self.seconds - left_s);
        }
        let (volume_m3, area_m2) = (water.volume_m3(), self.cell_m.squared());
        let outside_rain_m3 = feeding.rained_m * extras.outside.len() as f64 * area_m2;
        tally.rain_m3 -= outside_rain_m3;
        tally.edge_inflow_m3 -= feeding.cleared_m * area_m2 - outside_rain_m3;
        let infiltrated_m3 =
            feeding.infiltrated_m.map_or(0.0, |taken_m| taken_m.values().iter().sum::<f64>() * area_m2);
        let (inflow_m3, sediment) = (feeding.inflow_m * area_m2, flume.map(|flume| flume.sediment).unwrap_or_default());
        let bed_m = Grid::from_fn(self.bed_m.columns(), self.bed_m.rows(), |column, row| water.bed_m((column, row)));
        let rises_m3 =
            || bed_m.values().iter().zip(self.bed_m.values()).map(|(now_m, first_m)| (now_m - first_m) * area_m2);
        let suspended_m3 = sediment.sum_m(|parcel| parcel.loads_m[0] + parcel.loads_m[1]) * area_m2;
        Ok(FloodResult {
            depth_m: water.depths(),
            greatest_m,
            volume_m3,
            residual_m3: volume_m3 - initial_m3 - tally.rain_m3 - tally.edge_inflow_m3 - inflow_m3 + infiltrated_m3,
            watched,
            inflow_m3,
            tally,
            infiltrated_m3,
            eroded_m3: rises_m3().fold(0.0, |sum, rise_m3| sum - rise_m3.min(0.0)),
            suspended_m3,
            exported_m3: sediment.exported_m * area_m2,
            sediment_residual_m3: rises_m3().sum::<f64>() + suspended_m3 + sediment.exported_m * area_m2,
            bed_m,
        })
    }

    fn flume(&self, grain_m: f64, extras: &FloodExtras) -> Flume {
        let mean = |grid: &Grid<f64>| grid.values().iter().sum::<f64>() / grid.values().len() as f64;
        let manning_n = extras.manning_n.as_ref().map_or(self.manning_n, mean);
        Flume {
            surface: Surface { grain: Grain::new(grain_m), hold: Hold::Loose { manning_n } },
            settings: Settings { open_edges: [self.open_edges; 4], ..Settings::default() },
            repose: REPOSE,
            floor_m: self.bed_m.map(|bed_m| bed_m - DEEPEST_M),
            sediment: Sediment::default(),
        }
    }
}
