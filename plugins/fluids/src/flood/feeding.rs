//! What comes into a flood and what leaves it, beside its edges: rivers, storms, the soil, and the land off the map.

use loadpath_mechanics::{
    Grid, Portable,
    flow::{COURANT_TARGET, Crests, ShallowWater, sides},
};
use loadpath_terrain::Cell;

use super::{Flood, FloodExtras, Series};
use crate::sources::rain_m_s;

/// Higher than any water.
const BOUNDARY_CREST_M: f64 = 1e6;
/// A step is planned to be at most this many times the last, so that a storm's rate for it is nearly right.
const STEP_GROWTH: f64 = 1.25;

/// Still water, shared evenly between some cells, in m³/s.
#[derive(Clone, Debug)]
pub struct Inflow {
    pub cells: Vec<Cell>,
    pub rate: Series,
}

impl Inflow {
    /// On dry ground nothing else limits the step, so the wave in what it pours must.
    pub(super) fn longest_step_s(&self, flood: &Flood) -> f64 {
        let rise_m_s = self.rate.peak() / (self.cells.len() as f64 * flood.cell_m.squared());
        ((COURANT_TARGET * flood.cell_m).squared() / (flood.gravity_m_s2 * rise_m_s)).cube_root()
    }
}

/// Sums of depths.
#[derive(Default)]
pub(super) struct Feeding {
    /// On each cell.
    pub rained_m: f64,
    pub inflow_m: f64,
    /// What has been taken off the cells that are outside, their rain included.
    pub cleared_m: f64,
    pub infiltrated_m: Option<Grid<f64>>,
    last_step_s: Option<f64>,
}

impl Feeding {
    pub fn start(flood: &Flood, extras: &FloodExtras, water: &mut ShallowWater) -> Self {
        let mut is_outside = flood.bed_m.map(|_| false);
        for &cell in &extras.outside {
            is_outside[cell] = true;
            water.set(cell, 0.0, [0.0; 2]);
        }
        if !flood.open_edges {
            let faces =
                extras.outside.iter().flat_map(|&cell| sides(&is_outside, cell)).filter(|side| !is_outside[side.0]);
            water.set_walls(&faces.map(|(_, face)| (face, BOUNDARY_CREST_M)).collect::<Crests>());
        }
        Self { infiltrated_m: extras.infiltration.map(|_| flood.bed_m.map(|_| 0.0)), ..Self::default() }
    }

    /// The longest step to take from this time, and the rain for it.
    pub fn plan(&self, flood: &Flood, extras: &FloodExtras, seconds: f64, longest_s: f64) -> (f64, f64) {
        let longest_s = extras.inflows.iter().map(|inflow| inflow.longest_step_s(flood)).fold(longest_s, f64::min);
        let Some(storm) = &extras.storm else { return (longest_s, rain_m_s(flood.rain_mm_h)) };
        let to_turn_s = (storm.next_s(seconds) - seconds).max(1e-9 * flood.seconds);
        let longest_s =
            longest_s.min(to_turn_s).min(self.last_step_s.map_or(1e-6 * flood.seconds, |last_s| STEP_GROWTH * last_s));
        (longest_s, (rain_m_s(storm.sum(seconds + longest_s)) - self.rained_m).max(0.0) / longest_s)
    }

    pub fn feed(&mut self, extras: &FloodExtras, water: &mut ShallowWater, [start_s, step_s]: [f64; 2], rain_m_s: f64) {
        self.rained_m += rain_m_s * step_s;
        // A step that was cut short by a turn of the storm says little of the next.
        self.last_step_s = Some(step_s.max(0.5 * self.last_step_s.unwrap_or(0.0)));
        for Inflow { cells, rate } in &extras.inflows {
            let depth_m =
                (rate.sum(start_s + step_s) - rate.sum(start_s)) / (cells.len() as f64 * water.cell_m().squared());
            self.inflow_m += cells.iter().map(|&cell| water.add_depth(cell, depth_m)).sum::<f64>();
        }
        for &cell in &extras.outside {
            if water.depth_m(cell) > 0.0 {
                self.cleared_m -= water.add_depth(cell, f64::NEG_INFINITY);
            }
        }
        if let Some((pores, taken_m)) = extras.infiltration.zip(self.infiltrated_m.as_mut()) {
            for cell in taken_m.cells() {
                if water.depth_m(cell) > 0.0 {
                    taken_m[cell] -= water.add_depth(cell, -pores.intake_m(taken_m[cell], step_s));
                }
            }
        }
    }
}
