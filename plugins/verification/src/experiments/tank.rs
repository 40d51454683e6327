//! One run in a tank, compared with gauges, run-up marks or a final surface.

use std::path::Path;

use loadpath_core::input::{self, Invalid, each, positive, within};
use loadpath_mechanics::flow::Edge;
use loadpath_terrain::elevation::{Elevation, Scale};

use super::{
    basin::{Basin, Floor, Quantity},
    compare::{Comparison, Results, interpolate, mean, range, varying},
    plot::Panel,
    setup::{Bed, Measured, Medium, Point, Side, Tank},
    table::{Table, beside, plain},
};

/// Wide enough for any place on land, so that only a slip falls outside it.
const ELEVATIONS_M: std::ops::RangeInclusive<f64> = -1e4..=1e4;
/// How a gauge's column ends, what that reads, and its name and axis in a plot.
const READINGS: [(&str, Quantity, &str, &str); 4] = [
    ("_depth_m", Quantity::Depth, "depth", "depth, m"),
    ("_eta_m", Quantity::Surface, "surface", "surface, m"),
    ("_u_m_per_s", Quantity::Eastward, "u", "u, m/s"),
    ("_v_m_per_s", Quantity::Northward, "v", "v, m/s"),
];

pub struct Loaded {
    tank: Tank,
    floor: Floor,
    /// The wave that each side sends in.
    waves: Vec<Vec<Point>>,
    gauges: Vec<Gauge>,
    /// A place, how far around it to look, and the run-up there in each trial.
    marks: Vec<(Point, f64, Vec<f64>)>,
    /// A final surface, and the height that counts as its toe.
    surfaces: Vec<(Vec<Point>, Option<f64>)>,
}

struct Gauge {
    name: String,
    axis: &'static str,
    quantity: Quantity,
    at: Point,
    measured: Vec<Point>,
    computed: Vec<Point>,
}

impl Medium {
    pub(super) fn check(self) -> Result<(), Invalid> {
        match self {
            Self::Water { manning_n } => within("manning_n", manning_n, 0.0..=1.0),
            Self::Soil { friction_angle_deg } => within("friction_angle_deg", friction_angle_deg, 1.0..=60.0),
        }
    }
}

impl Bed {
    fn load(&self, folder: &Path) -> Result<Floor, Invalid> {
        match self {
            Self::File(file) => {
                let elevation = Elevation::read(&beside(folder, file)?, Scale::default())?;
                let ([west, south], [cell_m, northward_m]) = (elevation.placement.corner, elevation.placement.cell);
                if elevation.missing_cells() > 0 || elevation.raw || cell_m != northward_m {
                    return Err(Invalid::new(format!(
                        "{file} must have square cells in meters, and none without data"
                    )));
                }
                let north_west = (west, south + elevation.heights.rows() as f64 * cell_m);
                Ok(Floor { bed_m: elevation.heights, north_west, cell_m })
            }
            Self::Shaped { x, y, cell, along, across } => {
                for (name, line) in [("along", along), ("across", across)] {
                    each(name, line, check_point)?;
                    if !line.is_sorted_by(|a, b| a.0 <= b.0) {
                        return Err(Invalid::new(format!("the points of `{name}` must be in rising order")));
                    }
                }
                let y = y.unwrap_or((-0.5 * cell, 0.5 * cell));
                Floor::shaped(*x, y, *cell, |(x, y)| interpolate(along, x) + interpolate(across, y))
            }
        }
    }
}

fn check_point(&(first, second): &Point) -> Result<(), Invalid> {
    [first, second].into_iter().try_for_each(|coordinate| within("a coordinate", coordinate, ELEVATIONS_M))
}

/// By the count of edges that a ray from the point crosses.
fn encloses(outline: &[Point], (x, y): Point) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    edges.filter(|(a, b)| (a.1 > y) != (b.1 > y) && x < a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1)).count() % 2 == 1
}

/// Where a surface last falls to a height.
fn run_out_m(surface: &[Point], toe_m: f64) -> f64 {
    match surface.iter().rposition(|point| point.1 > toe_m).map(|last| &surface[last..]) {
        Some([high, low, ..]) => interpolate(&[(low.1, low.0), (high.1, high.0)], toe_m),
        Some([end]) => end.0,
        _ => 0.0,
    }
}

impl Tank {
    fn sides(&self) -> [&Side; 4] {
        [&self.west, &self.east, &self.north, &self.south]
    }

    fn levels(&self) -> impl Iterator<Item = f64> {
        self.level.into_iter().chain(self.pools.iter().map(|pool| pool.level))
    }

    fn check(&self) -> Result<(), Invalid> {
        self.medium.check()?;
        positive("seconds", self.seconds)?;
        self.limit.map_or(Ok(()), |limit| positive("limit", limit))?;
        self.levels().try_for_each(|level| within("level", level, ELEVATIONS_M))?;
        each("pools", &self.pools, |pool| positive("its length", pool.x.1 - pool.x.0))?;
        each("blocks", &self.blocks, |outline| {
            within("the number of corners", outline.len() as f64, 3.0..=1000.0)?;
            outline.iter().try_for_each(check_point)
        })?;
        if matches!(self.medium, Medium::Soil { .. }) && self.sides().iter().any(|side| !matches!(side, Side::Wall)) {
            return Err(Invalid::new("a tank of soil has a Wall on every side"));
        }
        within("the number of things to `compare`", self.compare.len() as f64, 1.0..=100.0)
    }

    pub(super) fn load(self, folder: &Path) -> Result<Loaded, Invalid> {
        self.check()?;
        let floor = self.bed.load(folder)?;
        let wave = |side: &Side| match side {
            Side::Wave(_) if self.level.is_none() => Err(Invalid::new("a Wave needs the still water's `level`")),
            Side::Wave(file) => Table::read(folder, file, "t_s")?.points("t_s", "eta_m"),
            _ => Ok(Vec::new()),
        };
        let waves = self.sides().into_iter().map(wave).collect::<Result<Vec<_>, _>>()?;
        let crest_m = range(waves.iter().flatten().map(|point| point.1)).1.max(0.0);
        floor.check_work(self.seconds, range(self.levels()).1 + crest_m)?;

        let (mut gauges, mut marks, mut surfaces) = (Vec::new(), Vec::new(), Vec::new());
        for measured in &self.compare {
            match *measured {
                Measured::Gauges { ref file, zero_is_no_reading } => {
                    let table = Table::read(folder, file, "t_s")?;
                    let columns = table.names.iter().filter(|name| !["", "t_s"].contains(&&*plain(name)));
                    within(&format!("the number of gauges in {file}"), columns.clone().count() as f64, 1.0..=100.0)?;
                    for column in columns {
                        let mut measured = table.points("t_s", column)?;
                        let is_reading = |value: f64| value != 0.0 || !zero_is_no_reading;
                        measured.retain(|&(time, value)| (0.0..=self.seconds).contains(&time) && is_reading(value));
                        gauges.push(self.gauge(column, measured, &floor).map_err(|error| error.at(file))?);
                    }
                }
                Measured::RunUp { ref file, within } => {
                    positive("within", within)?;
                    let read =
                        read_marks(&Table::read(folder, file, "x_m")?, &floor).map_err(|error| error.at(file))?;
                    marks.extend(read.into_iter().map(|(at, trials)| (at, within, trials)));
                }
                Measured::FinalSurface { ref file, toe } => {
                    let surface = varying(file, Table::read(folder, file, "x_m")?.points("x_m", "height_m")?)?;
                    let on_floor = |point: &Point| floor.require((point.0, floor.center((0, 0)).1));
                    surface.iter().try_for_each(on_floor).map_err(|error| error.at(file))?;
                    toe.map_or(Ok(()), |toe| positive("the measured run-out at that `toe`", run_out_m(&surface, toe)))?;
                    surfaces.push((surface, toe));
                }
            }
        }
        Ok(Loaded { tank: self, floor, waves, gauges, marks, surfaces })
    }

    fn gauge(&self, column: &str, measured: Vec<Point>, floor: &Floor) -> Result<Gauge, Invalid> {
        let header = plain(column);
        let reading = READINGS.iter().find_map(|reading| Some((header.strip_suffix(reading.0)?, reading)));
        let (label, &(_, quantity, kind, axis)) = reading.ok_or_else(|| {
            let endings = READINGS.map(|reading| reading.0).join(", ");
            Invalid::new(format!("the column `{column}` must be a gauge's name and then one of {endings}"))
        })?;
        let known = self.gauges.iter().find(|(name, _)| plain(name) == label);
        let (name, &at) =
            known.ok_or_else(|| input::unknown("gauge", label, self.gauges.keys().map(|name| &**name)))?;
        floor.require(at).map_err(|error| error.at(name))?;
        let measured = varying(column, measured)?;
        Ok(Gauge { name: format!("{name} {kind}"), axis, quantity, at, measured, computed: Vec::new() })
    }
}

/// Each place, with its value in every column whose name starts with `run`.
fn read_marks(table: &Table, floor: &Floor) -> Result<Vec<(Point, Vec<f64>)>, Invalid> {
    let trials = table.names.iter().filter(|name| plain(name).starts_with("run")).map(|name| table.column(name));
    let trials = trials.collect::<Result<Vec<_>, _>>()?;
    table.complete(["x_m", "y_m"])?;
    let places = table.column("x_m")?.into_iter().zip(table.column("y_m")?);
    let mark = |(row, at): (usize, Point)| {
        let heights: Vec<f64> = trials.iter().map(|trial| trial[row]).filter(|height| !height.is_nan()).collect();
        floor.require(at)?;
        positive("the mean of a row's run_... columns", mean(heights.iter().copied())).map(|()| (at, heights))
    };
    places.enumerate().map(mark).collect()
}

impl Loaded {
    pub(super) fn run(self) -> Results {
        let Self { tank, floor, waves, mut gauges, marks, surfaces } = self;
        let mut basin = Basin::new(floor, tank.medium, |at| {
            let pool = tank.pools.iter().rfind(|pool| (pool.x.0..=pool.x.1).contains(&at.0));
            let surface_m = pool.map(|pool| pool.level).or(tank.level).unwrap_or(f64::NEG_INFINITY);
            (!tank.blocks.iter().any(|outline| encloses(outline, at))).then_some((surface_m, 0.0))
        })
        .with_dispersion(!tank.hydrostatic);
        loop {
            let now_s = basin.seconds;
            gauges.iter_mut().for_each(|gauge| gauge.computed.push((now_s, basin.read(gauge.quantity, gauge.at))));
            if now_s >= tank.seconds {
                break;
            }
            let edge = |index: usize| match tank.sides()[index] {
                Side::Wall => Edge::Wall,
                Side::Open => Edge::Open,
                Side::Wave(_) => {
                    let sending = waves[index].last().is_some_and(|end| now_s <= end.0);
                    let wave_m = if sending { interpolate(&waves[index], now_s) } else { 0.0 };
                    Edge::Sea { level_m: tank.level.unwrap_or_default(), wave_m }
                }
            };
            basin.step(tank.seconds, std::array::from_fn(edge));
        }

        let mut results = Results::default();
        for Gauge { name, axis, measured, computed, .. } in gauges {
            results.curve(name, ["t, s", axis], [measured, computed], tank.limit);
        }
        let mut panel = Panel { title: "run-up".into(), axes: ["y, m", "run-up, m"], ..Panel::default() };
        for ((x, y), reach_m, trials) in marks {
            let (computed_m, measured_m) = (basin.run_up_m((x, y), reach_m), mean(trials.iter().copied()));
            let name = format!("run-up at ({x}, {y})");
            results.comparisons.push(Comparison::new(name, computed_m - measured_m, measured_m, tank.limit));
            panel.measured.extend(trials.into_iter().map(|height_m| (y, height_m)));
            panel.computed.push((y, computed_m));
        }
        results.panels.extend(Some(panel).filter(|panel| !panel.computed.is_empty()));
        for (measured, toe_m) in surfaces {
            let (columns, rows) = basin.floor.bed_m.size();
            let line = (0..columns).map(|column| basin.floor.center((column, rows / 2)));
            let computed: Vec<Point> = line.map(|at| (at.0, basin.read(Quantity::Surface, at))).collect();
            let run_outs = toe_m.map(|toe_m| [&measured, &computed].map(|surface| run_out_m(surface, toe_m)));
            results.curve("final surface".into(), ["x, m", "height, m"], [measured, computed], tank.limit);
            results.comparisons.extend(run_outs.map(|[measured_m, computed_m]| {
                Comparison::new("run-out".into(), computed_m - measured_m, measured_m, tank.limit)
            }));
        }
        results
    }
}
