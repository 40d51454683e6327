//! What is noted of a flood as it runs: its gauges, and the worst that each cell has seen.

use loadpath_mechanics::{Grid, flow::ShallowWater};
use loadpath_terrain::Cell;
use rayon::prelude::*;

/// A run has at least this many steps while it has gauges or notes arrivals, and as many readings.
pub(super) const READINGS: f64 = 600.0;
/// A flood has arrived once it is this deep.
pub const ARRIVED_M: f64 = 0.01;
/// On a grid so fine that this share of a cell's width is less, that depth is enough.
const ARRIVED_SHARE: f64 = 0.01;

/// What a flood is to note. Each costs some speed.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    pub gauges: Vec<Cell>,
    pub fastest: bool,
    pub arrival: bool,
}

#[derive(Default)]
pub struct Watched {
    /// The time, and each gauge's depth, level and speed.
    pub readings: Vec<(f64, Vec<[f64; 3]>)>,
    /// In water that is deep enough to have arrived.
    pub fastest_m_s: Option<Grid<f64>>,
    /// NaN where it never did.
    pub arrival_s: Option<Grid<f64>>,
}

pub(super) fn update(
    grid: &mut Option<Grid<f64>>,
    water: &ShallowWater,
    change: impl Fn(&mut f64, f64, [f64; 2]) + Sync,
) {
    let Some(grid) = grid else { return };
    let columns = grid.columns();
    grid.values_mut().par_chunks_mut(columns).with_min_len(32_768usize.div_ceil(columns)).enumerate().for_each(
        |(row, values)| {
            let [east, south] = water.velocity_rows(row);
            for (((value, &depth_m), &east), &south) in values.iter_mut().zip(water.depth_row(row)).zip(east).zip(south)
            {
                change(value, depth_m, [east, south]);
            }
        },
    );
}

impl Watch {
    pub(super) fn needs_short_steps(&self) -> bool {
        self.arrival || !self.gauges.is_empty()
    }

    pub(super) fn start(&self, water: &ShallowWater) -> Watched {
        let filled = |value: f64| Grid::filled(water.size().0, water.size().1, value);
        let (fastest_m_s, arrival_s) = (self.fastest.then(|| filled(0.0)), self.arrival.then(|| filled(f64::NAN)));
        let mut watched = Watched { readings: Vec::new(), fastest_m_s, arrival_s };
        self.note(&mut watched, water, 0.0, f64::INFINITY);
        watched
    }

    pub(super) fn note(&self, watched: &mut Watched, water: &ShallowWater, seconds: f64, end_s: f64) {
        let arrived_m = ARRIVED_M.min(ARRIVED_SHARE * water.cell_m());
        let speed_m_s = |[east, south]: [f64; 2]| (east * east + south * south).sqrt();
        update(&mut watched.fastest_m_s, water, |fastest, depth_m, velocity| {
            *fastest = fastest.max(if depth_m > arrived_m { speed_m_s(velocity) } else { 0.0 });
        });
        update(&mut watched.arrival_s, water, |arrival, depth_m, _| {
            if arrival.is_nan() && depth_m > arrived_m {
                *arrival = seconds;
            }
        });
        let is_due =
            watched.readings.last().is_none_or(|last| seconds - last.0 >= 0.25 * end_s / READINGS || seconds >= end_s);
        if is_due && !self.gauges.is_empty() {
            let read = |&cell: &Cell| [water.depth_m(cell), water.level_m(cell), speed_m_s(water.velocity_m_s(cell))];
            watched.readings.push((seconds, self.gauges.iter().map(read).collect()));
        }
    }
}
