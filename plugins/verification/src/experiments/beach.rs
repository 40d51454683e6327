//! Solitary waves on a plane beach. The data are scaled by the depth d and by T = √(d/g), and x
//! points offshore from the still shoreline.

use std::path::Path;

use loadpath_core::input::{Invalid, positive, within};
use loadpath_mechanics::{GRAVITY_M_S2, Portable, flow::Edge};
use rayon::prelude::*;

use super::{
    basin::{Basin, Floor, Quantity},
    compare::{Comparison, Results, mean, varying},
    plot::Panel,
    setup::{Beach, Medium, Point},
    table::Table,
};

const RUN_UP_FILE: &str = "runup.csv";
/// A wave with profiles takes its depth and run-up from the runs within this share of its height.
const SAME_HEIGHT: f64 = 0.03;
/// The wave starts on the grid, and the sea edge lets its echo out.
const EDGES: [Edge; 4] = [Edge::Wall, Edge::Sea { level_m: 0.0, wave_m: 0.0 }, Edge::Wall, Edge::Wall];

pub struct Loaded {
    beach: Beach,
    /// The waves whose surface was recorded, with each profile's time and points.
    profiled: Vec<(Wave, Vec<(f64, Vec<Point>)>)>,
    table: Vec<Wave>,
}

#[derive(Clone, Copy)]
struct Wave {
    height: f64,
    depth_m: f64,
    measured_run_up: f64,
}

impl Wave {
    /// γ in η = H·sech²(γ(x − xs)).
    fn number(self) -> f64 {
        (0.75 * self.height).sqrt()
    }

    /// From the crest to where the wave is a twentieth as high.
    fn half_length(self) -> f64 {
        20.0_f64.sqrt().hyperbolic_arccosine() / self.number()
    }

    fn time_scale_s(self) -> f64 {
        (self.depth_m / GRAVITY_M_S2).sqrt()
    }
}

impl Beach {
    pub(super) fn load(self, folder: &Path) -> Result<Loaded, Invalid> {
        within("run_per_rise", self.run_per_rise, 0.5..=1000.0)?;
        within("cells_per_depth", self.cells_per_depth, 1.0..=1000.0)?;
        positive("breaks_above", self.breaks_above)?;
        self.limits.map_or(Ok(()), |limits| positive("limits", limits.0).and(positive("limits", limits.1)))?;
        Medium::Water { manning_n: self.manning_n }.check()?;
        let rows = Table::read(folder, RUN_UP_FILE, "H_over_d")?.complete(["H_over_d", "R_over_d", "d_m"])?;
        let table: Vec<Wave> = rows
            .into_iter()
            .map(|[height, measured_run_up, depth_m]| Wave { height, depth_m, measured_run_up })
            .collect();
        table.iter().try_for_each(|&wave| self.check(wave, 0.0)).map_err(|error| error.at(RUN_UP_FILE))?;

        let entries = std::fs::read_dir(folder).map_err(|error| Invalid::new(error.to_string()))?;
        let mut profiled = Vec::new();
        for file in entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()) {
            let Some(height) = file.strip_prefix("profiles_H").and_then(|rest| rest.strip_suffix(".csv")) else {
                continue;
            };
            let height: f64 = height.parse().map_err(|_| Invalid::new(format!("{file} must be named for its H/d")))?;
            let rows = Table::read(folder, &file, "t_over_T")?.complete(["t_over_T", "x_over_d", "eta_over_d"])?;
            let profile = |rows: &[[f64; 3]]| {
                within("t_over_T", rows[0][0], 0.0..=1e4)?;
                let points = rows.iter().map(|&[_, x, surface]| (x, surface)).collect();
                varying(&format!("t_over_T = {}", rows[0][0]), points).map(|points| (rows[0][0], points))
            };
            let profiles = rows.chunk_by(|a, b| a[0] == b[0]).map(profile).collect::<Result<Vec<_>, _>>();
            let alike = || table.iter().filter(|run| (run.height / height - 1.0).abs() <= SAME_HEIGHT);
            if alike().next().is_none() {
                return Err(Invalid::new(format!("{file}: {RUN_UP_FILE} has no run of that height to give the depth")));
            }
            let (depth_m, measured_run_up) =
                (mean(alike().map(|run| run.depth_m)), mean(alike().map(|run| run.measured_run_up)));
            let wave = Wave { height, depth_m, measured_run_up };
            self.check(wave, rows[rows.len() - 1][0]).map_err(|error| error.at(&file))?;
            profiled.push((wave, profiles.map_err(|error| error.at(&file))?));
        }
        profiled.sort_by(|a, b| a.0.height.total_cmp(&b.0.height));
        Ok(Loaded { beach: self, profiled, table })
    }

    fn check(self, wave: Wave, last_profile: f64) -> Result<(), Invalid> {
        within("H_over_d", wave.height, 0.001..=1.0)?;
        within("d_m", wave.depth_m, 0.01..=100.0)?;
        positive("R_over_d", wave.measured_run_up)?;
        let seconds = self.duration(wave).max(last_profile) * wave.time_scale_s();
        self.floor(wave)?.check_work(seconds, wave.height * wave.depth_m)
    }

    /// The crest takes a half-length to the toe and two runs up the ramp. One more covers the run-up.
    fn duration(self, wave: Wave) -> f64 {
        wave.half_length() + 3.0 * self.run_per_rise
    }

    /// From land higher than any run-up to open water well behind the wave.
    fn floor(self, wave: Wave) -> Result<Floor, Invalid> {
        let cell_m = wave.depth_m / self.cells_per_depth;
        let land_cells = (4.0 * wave.height.sqrt() * self.run_per_rise * self.cells_per_depth).ceil();
        let x = (-land_cells * cell_m, (self.run_per_rise + 3.0 * wave.half_length()) * wave.depth_m);
        Floor::shaped(x, (0.0, cell_m), cell_m, |(x, _)| (-x / self.run_per_rise).max(-wave.depth_m))
    }

    /// The surface at each of these times, and the run-up.
    fn simulate(self, wave: Wave, times: &[f64]) -> (Vec<Vec<Point>>, f64) {
        let (depth_m, crest) = (wave.depth_m, self.run_per_rise + wave.half_length());
        let floor = self.floor(wave).expect("loading has checked it");
        let mut basin = Basin::new(floor, Medium::Water { manning_n: self.manning_n }, |(x, _)| {
            let surface_m =
                wave.height * depth_m / (wave.number() * (x / depth_m - crest)).hyperbolic_cosine().squared();
            Some((surface_m, -surface_m / wave.time_scale_s()))
        })
        .with_dispersion(!self.hydrostatic);
        let profile = |time: &f64| {
            basin.run_to(time * wave.time_scale_s(), EDGES);
            let centers = basin.floor.cells().map(|cell| basin.floor.center(cell));
            centers.map(|at| (at.0 / depth_m, basin.read(Quantity::Surface, at) / depth_m)).collect()
        };
        let profiles = times.iter().map(profile).collect();
        basin.run_to(self.duration(wave) * wave.time_scale_s(), EDGES);
        (profiles, basin.run_up_m((0.0, 0.0), f64::INFINITY) / depth_m)
    }

    fn limit(self, breaking: bool) -> Option<f64> {
        self.limits.map(|limits| if breaking { limits.1 } else { limits.0 })
    }
}

impl Loaded {
    pub(super) fn run(self) -> Results {
        let (Self { beach, profiled, table }, mut results) = (self, Results::default());
        for (wave, profiles) in profiled {
            let limit = beach.limit(wave.height > beach.breaks_above);
            let times: Vec<f64> = profiles.iter().map(|profile| profile.0).collect();
            let (surfaces, run_up) = beach.simulate(wave, &times);
            for ((time, measured), computed) in profiles.into_iter().zip(surfaces) {
                let name = format!("H/d = {} at t/T = {time}", wave.height);
                results.curve(name, ["x/d", "surface/d"], [measured, computed], limit);
            }
            let (name, measured) = (format!("H/d = {} run-up", wave.height), wave.measured_run_up);
            results.comparisons.push(Comparison::new(name, run_up - measured, measured, limit));
        }

        let runs: Vec<(Wave, f64)> = table.par_iter().map(|&wave| (wave, beach.simulate(wave, &[]).1)).collect();
        let (gentle, breaking) = runs.split_at(runs.partition_point(|run| run.0.height <= beach.breaks_above));
        for (kind, runs, limit) in
            [("non-breaking", gentle, beach.limit(false)), ("breaking", breaking, beach.limit(true))]
        {
            if runs.is_empty() {
                continue;
            }
            // Each run counts alike, whatever its size.
            let error = mean(runs.iter().map(|(wave, run_up)| (run_up / wave.measured_run_up - 1.0).abs()));
            let name = format!("mean run-up error of {} {kind} runs", runs.len());
            results.panels.push(Panel {
                title: format!("{kind} run-up: {:.1}%", 100.0 * error),
                axes: ["H/d", "R/d"],
                measured: runs.iter().map(|(wave, _)| (wave.height, wave.measured_run_up)).collect(),
                computed: runs.iter().map(|&(wave, run_up)| (wave.height, run_up)).collect(),
                joined: false,
            });
            results.comparisons.push(Comparison::new(name, error, 1.0, limit));
        }
        results
    }
}
