//! Beds that water moves: two exact solutions, a trench in a flume, and overtopped dams.

use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    Grid, Portable,
    flow::{Edge, Forcing, ShallowWater, Tally},
    sediment::{Flume, Grain, Hold, Sediment, Settings, SkinFriction, Surface},
};
use rayon::prelude::*;

use super::{G, Log};

/// Manning's n of the game's own sand.
const RIPPLED_N: f64 = 0.022;

/// Water that runs east over a loose bed.
struct Channel {
    water: ShallowWater,
    flume: Flume,
    tally: Tally,
}

impl Channel {
    fn new(bed_m: &Grid<f64>, floor_m: f64, cell_m: f64, surface: Surface, manning_n: f64) -> Self {
        let mut water = ShallowWater::new(bed_m, cell_m, G);
        (0..bed_m.rows()).for_each(|row| water.set_manning_row(row, std::iter::repeat(manning_n)));
        let settings = Settings { open_edges: [false, true, false, false], ..Settings::default() };
        let (floor_m, sediment) = (bed_m.map(|_| floor_m), Sediment::default());
        Self {
            water,
            flume: Flume { surface, settings, repose: f64::INFINITY, floor_m, sediment },
            tally: Tally::default(),
        }
    }

    /// Takes one substep of the water, and returns its length.
    fn flow(&mut self, left_s: f64, [west, east]: [Edge; 2]) -> f64 {
        self.water.substep(
            left_s,
            &Forcing { edges: [west, east, Edge::Wall, Edge::Wall], rain_m_s: 0.0 },
            &mut self.tally,
        )
    }
}

/// Berthon, Cordier, Delestre and Le (2012): 1 m²/s carries a bed load of 0.005 (x + 1), so the bed sinks evenly. Returns
/// the L1 error in that after 7 s, as a share.
fn exner(grain: Grain, speed_of: impl Fn(f64) -> f64) -> f64 {
    // A few cells before x = 0 and after x = 15 m are held to the solution.
    const HELD: usize = 5;
    let state = |column: usize, seconds: f64| {
        let speed = speed_of(0.005 * (0.1 * (column as f64 - HELD as f64 + 0.5) + 1.0));
        (1.0 - (speed.cubed() + 2.0 * G) / (2.0 * G * speed) - 0.005 * seconds, speed)
    };
    let bed_m = Grid::from_fn(150 + 2 * HELD, 1, |column, _| state(column, 0.0).0);
    let surface = Surface { grain: Grain { lifting_m2_s: 0.0, ..grain }, hold: Hold::Loose { manning_n: 0.0 } };
    let mut channel = Channel::new(&bed_m, -100.0, 0.1, surface, 0.0);
    channel.flume.settings = Settings { porosity: 0.0, slope_effect: 0.0, ..channel.flume.settings };
    let mut seconds = 0.0;
    while seconds < 7.0 {
        for column in (0..bed_m.columns()).filter(|column| seconds == 0.0 || !(HELD..150 + HELD).contains(column)) {
            let (bed_m, speed) = state(column, seconds);
            channel.water.bed_row_mut(0)[column] = bed_m;
            channel.water.set((column, 0), speed.recip(), [speed, 0.0]);
        }
        let step_s = channel.flow(7.0 - seconds, [Edge::Open; 2]);
        channel.flume.step(&mut channel.water, step_s);
        seconds += step_s;
    }
    let errors = (HELD..150 + HELD).map(|column| (channel.water.bed_m((column, 0)) - state(column, 7.0).0).abs());
    errors.sum::<f64>() / (150.0 * 0.035)
}

pub(super) fn exact(log: &mut Log) -> Result<(), Invalid> {
    // With f = 0.008 the shear is u² in pascals, which makes the law Grass's.
    let grass =
        Grain { friction: SkinFriction::Darcy(0.008), critical_pa: 0.0, rolling_m2_s: 0.005, ..Grain::new(5e-4) };
    let error = exner(grass, |load| (load / 0.005).cube_root());
    log.within("SWASHES's bed under Grass's law: L1 error of its change", 0.0, error, 0.05, "");
    let sand = Grain { friction: SkinFriction::Darcy(0.25), ..Grain::of_density(5e-4, 2600.0) };
    let error = exner(sand, |load| ((load / 0.002_815_63).power(2.0 / 3.0) + 0.0118).sqrt());
    log.within("SWASHES's bed under Meyer-Peter and Müller's law: L1 error of its change", 0.0, error, 0.05, "");
    Ok(())
}

/// Van Rijn (1980): in 15 hours the bottom of a trench went from x = 8 m and 0.15 m deep to 11.5 m and 0.08 m.
pub(super) fn trench(log: &mut Log) -> Result<(), Invalid> {
    // The flume's feed of sand is stood in for by a reach before it whose bed is held.
    const FEED_M: f64 = 20.0;
    let (cell_m, depth_m, discharge_m2_s, time_lapse) = (0.2, 0.397, 0.2, 100.0);
    let x_m = |column: usize| (column as f64 + 0.5) * cell_m - FEED_M;
    let first_m = |column: usize| -0.1 * (3.0 - (x_m(column) - 8.0).abs()).clamp(0.0, 1.5);
    let bed_m = Grid::from_fn(((FEED_M + 18.0) / cell_m) as usize, 1, |column, _| first_m(column));
    let surface = Surface { grain: Grain::new(0.16e-3), hold: Hold::Loose { manning_n: RIPPLED_N } };
    let mut channel = Channel::new(&bed_m, -10.0, cell_m, surface, RIPPLED_N);
    channel.flume.settings.time_lapse = time_lapse;
    let (last, mut seconds) = (bed_m.columns() - 1, -100.0);
    for cell in bed_m.cells() {
        channel.water.set(cell, depth_m - bed_m[cell], [discharge_m2_s / (depth_m - bed_m[cell]), 0.0]);
    }
    while seconds < 15.0 * 3600.0 / time_lapse {
        let Channel { water, .. } = &mut channel;
        let (inlet_m, outlet_m) = (water.depth_m((3, 0)), depth_m - water.bed_m((last - 3, 0)));
        for held in 0..3 {
            water.set((held, 0), inlet_m, [discharge_m2_s / inlet_m, 0.0]);
            water.bed_row_mut(0)[last - held] = depth_m - outlet_m;
            water.set((last - held, 0), outlet_m, [discharge_m2_s / outlet_m, 0.0]);
        }
        let step_s = channel.flow(1.0, [Edge::Open; 2]);
        channel.flume.step(&mut channel.water, step_s);
        // The bed is held everywhere until the flow and its load are steady.
        let held = if seconds < 0.0 { bed_m.columns() } else { (FEED_M / cell_m) as usize };
        channel.water.bed_row_mut(0)[..held].copy_from_slice(&bed_m.row(0)[..held]);
        seconds += step_s;
    }
    let levels =
        (0..last).filter(|&column| x_m(column) < 15.0).map(|column| (channel.water.bed_m((column, 0)), x_m(column)));
    let (lowest_m, at_m) = levels.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    log.near("van Rijn's trench: how far its bottom moves", 3.5, at_m - 8.0, 0.2, "m");
    log.near("van Rijn's trench: how much it fills", 0.07, lowest_m + 0.15, 0.2, "m");
    Ok(())
}

/// A dam across a channel, with a notch in the middle of its crest and a pond behind it that begins at the notch's floor.
#[derive(Clone, Copy)]
struct Dam {
    name: &'static str,
    height_m: f64,
    crest_m: f64,
    /// Level to one vertical: upstream and downstream.
    slopes: [f64; 2],
    channel_m: f64,
    /// The depth, the width of its floor, and the slope of its sides.
    notch_m: [f64; 3],
    /// The pond's area at a level of zero, and what each meter of level adds to it.
    pond_m2: [f64; 2],
    inflow_m3_s: f64,
    head_m: f64,
    surface: Surface,
    manning_n: f64,
    repose: f64,
    seconds: f64,
    time_lapse: f64,
    measured_m3_s: f64,
}

impl Dam {
    /// Half of it is modeled, on cells of a twentieth of its channel. The pond is a level that follows what it loses.
    fn peak_m3_s(&self) -> f64 {
        let (cell_m, [up, down], [deep_m, floor_m, sides]) = (self.channel_m / 20.0, self.slopes, self.notch_m);
        let (toe_m, crest_m) = (4.0 * cell_m, 4.0 * cell_m + up * self.height_m);
        let columns = ((crest_m + self.crest_m + down * self.height_m) / cell_m) as usize + 4;
        let bed_m = Grid::from_fn(columns, 10, |column, row| {
            let x_m = (column as f64 + 0.5) * cell_m;
            let notch_m = self.height_m - deep_m + (row as f64 * cell_m - 0.5 * floor_m).max(0.0) / sides;
            let faces_m = ((x_m - toe_m) / up).min(self.height_m - (x_m - crest_m - self.crest_m) / down);
            faces_m.min(notch_m).clamp(0.0, self.height_m)
        });
        let mut channel = Channel::new(&bed_m, 0.0, cell_m, self.surface, self.manning_n);
        (channel.flume.repose, channel.flume.settings.porosity) = (self.repose, 0.35);
        channel.flume.settings.time_lapse = self.time_lapse;
        let mut level_m = self.height_m - deep_m + self.head_m;
        for cell in bed_m.cells().filter(|cell| (cell.0 as f64) * cell_m < crest_m) {
            channel.water.set(cell, (level_m - bed_m[cell]).max(0.0), [0.0; 2]);
        }
        let (mut seconds, mut peak_m3_s, mut smoothed_m3_s) = (0.0, 0.0f64, 0.0);
        let through = |water: &ShallowWater, column: usize| -> f64 {
            (0..10).map(|row| 2.0 * cell_m * water.depth_m((column, row)) * water.velocity_m_s((column, row))[0]).sum()
        };
        // The peak is over once the pond is well down and the flow has fallen by a fifth.
        while seconds < self.seconds / self.time_lapse
            && (level_m > 0.75 * self.height_m || smoothed_m3_s > 0.8 * peak_m3_s)
        {
            let fed_m3_s = through(&channel.water, 1);
            let speed_m_s = fed_m3_s / (self.channel_m * level_m);
            (0..10).for_each(|row| channel.water.set((0, row), level_m, [speed_m_s, 0.0]));
            // The edge sends in a wave that carries the flow, so that it does not hold that back.
            let wave_m = speed_m_s * (level_m / G).sqrt();
            let step_s = channel.flow(1.0, [Edge::Sea { level_m: level_m - wave_m, wave_m }, Edge::Open]);
            channel.flume.step(&mut channel.water, step_s);
            let area_m2 = self.pond_m2[0] + self.pond_m2[1] * level_m;
            level_m = (level_m + (self.inflow_m3_s - fed_m3_s) * step_s * self.time_lapse / area_m2).max(0.01);
            smoothed_m3_s += (through(&channel.water, columns - 2) - smoothed_m3_s) * (step_s / 3.0);
            (seconds, peak_m3_s) = (seconds + step_s, peak_m3_s.max(smoothed_m3_s));
        }
        peak_m3_s
    }
}

pub(super) fn breaches(log: &mut Log) -> Result<(), Invalid> {
    let grain = Grain::new(0.12e-3);
    let walsh = |name, upstream, pond_m2: f64, measured_m3_s| Dam {
        name,
        height_m: 1.0,
        crest_m: 0.3,
        slopes: [upstream, 3.0],
        channel_m: 2.09,
        notch_m: [0.06, 0.0, 0.5],
        pond_m2: [pond_m2 + 2.09 * 0.6, 0.0],
        inflow_m3_s: 0.0,
        head_m: 0.02,
        surface: Surface { grain, hold: Hold::Loose { manning_n: RIPPLED_N } },
        manning_n: RIPPLED_N,
        repose: 0.65,
        seconds: 600.0,
        time_lapse: 1.0,
        measured_m3_s,
    };
    let usda = |name, erodibility_cm3_n_s: f64, critical_pa, seconds: f64, measured_m3_s| Dam {
        name,
        height_m: 2.29,
        crest_m: 1.84,
        slopes: [3.0; 2],
        channel_m: 7.3,
        notch_m: [0.46, 1.83, 3.0],
        pond_m2: [1350.0, 880.0],
        inflow_m3_s: 1.0,
        head_m: 0.0,
        surface: Surface {
            grain,
            hold: Hold::Cohesive {
                critical_pa,
                erodibility_m3_n_s: 1e-6 * erodibility_cm3_n_s,
                manning_n: 0.016,
                fines: 0.5,
            },
        },
        manning_n: 0.016,
        repose: 0.55,
        seconds,
        time_lapse: seconds / 500.0,
        measured_m3_s,
    };
    let dams = [
        walsh("Walsh's S1", 3.006, 28.93, 0.14),
        walsh("Walsh's S5", 2.145, 31.6, 0.17),
        walsh("Walsh's S3", 1.732, 30.73, 0.24),
        usda("the USDA's E1S1", 10.3, 0.14, 6000.0, 6.5),
        usda("the USDA's E1S2", 2.0, 0.14, 12_000.0, 1.8),
        usda("the USDA's E1S3", 0.039, 15.0, 12_000.0, 1.0),
    ];
    for (dam, peak_m3_s) in dams.iter().zip(dams.par_iter().map(Dam::peak_m3_s).collect::<Vec<_>>()) {
        let name = format!("the peak through {}: log₂ of {peak_m3_s:.2} over {} m³/s", dam.name, dam.measured_m3_s);
        log.within(name, 0.0, (peak_m3_s / dam.measured_m3_s).logarithm_base_2(), 1.0, "");
    }
    Ok(())
}
