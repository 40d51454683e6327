//! Water in the soil: Green-Ampt infiltration, percolation, and a Dupuit aquifer on sealed rock.
//!
//! Dupuit takes the flow as level and the pressure as hydrostatic. That is valid where the table is gently sloped, and
//! leaves out the seepage face above a lower pool.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Grid, Portable};

type Cell = (usize, usize);

/// A face passes at most this share of the difference in head in a substep. An explicit step is stable up to 0.25.
const MOST_DIFFUSION: f64 = 0.2;
/// Past this many substeps the quickest faces are slowed instead, and counted.
const MOST_SUBSTEPS: f64 = 8.0;
/// Differences of head and of water that are smaller than this are rounding.
const ROUNDING_M: f64 = 1e-10;

/// How a soil takes in, holds and passes water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pores {
    /// When saturated.
    pub conductivity_m_s: f64,
    /// At the wetting front.
    pub suction_m: f64,
    /// The share of its volume that fills and drains.
    pub deficit: f64,
}

impl Pores {
    /// Green and Ampt: f = K (1 + ψ Δθ / F), with F what has been taken in so far. The depth of the pond is left out.
    pub fn capacity_m_s(&self, taken_m: f64) -> f64 {
        self.conductivity_m_s * (1.0 + self.suction_m * self.deficit / taken_m)
    }

    /// What it takes in under a pond in this time, by the second-order step of Li, Simons and Stevens.
    #[inline]
    pub fn intake_m(&self, taken_m: f64, seconds: f64) -> f64 {
        let passed_m = self.conductivity_m_s * seconds;
        let (half_m, drawn_m2) = (taken_m - 0.5 * passed_m, 2.0 * passed_m * (self.suction_m * self.deficit + taken_m));
        (half_m * half_m + drawn_m2).sqrt() - half_m
    }
}

/// The soil that the water is in. `soil` gives each cell's place in `pores`.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub cell_m: f64,
    pub ground_m: &'a Grid<f64>,
    pub rock_m: &'a Grid<f64>,
    pub soil: &'a Grid<u8>,
    pub pores: &'a [Pores],
}

impl Layers<'_> {
    #[inline]
    pub fn pores(&self, cell: Cell) -> &Pores {
        &self.pores[usize::from(self.soil[cell])]
    }

    /// The depth of water that a cell holds when it is full.
    #[inline]
    pub fn room_m(&self, cell: Cell) -> f64 {
        (self.ground_m[cell] - self.rock_m[cell]) * self.pores(cell).deficit
    }
}

/// Depths of water, as if it were poured out of the soil.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aquifer {
    /// Below the table.
    pub stored_m: Grid<f64>,
    /// On its way down to the table.
    pub soaking_m: Grid<f64>,
}

/// What [`Aquifer::flow`] needs of a cell.
#[derive(Clone, Copy, Default)]
struct Well {
    head_m: f64,
    /// Of the saturated soil, and with the pond that it is joined to.
    thickness_m: f64,
    soil_m: f64,
    /// The most that may leave by one face.
    spare_m: f64,
    soil: u8,
    is_joined: bool,
}

impl Aquifer {
    pub fn dry(columns: usize, rows: usize) -> Self {
        Self { stored_m: Grid::filled(columns, rows, 0.0), soaking_m: Grid::filled(columns, rows, 0.0) }
    }

    pub fn sum_m(&self) -> f64 {
        let of = |grid: &Grid<f64>| (0..grid.rows()).fold(0.0, |sum, row| sum + grid.row(row).iter().sum::<f64>());
        of(&self.stored_m) + of(&self.soaking_m)
    }

    /// Lets the ponds soak in for `seconds` of the soil's time, in which the surface has lived `time_lapse` times less.
    /// `rain_m` is what fell on the surface meanwhile. The soil takes the rain of the rest of its time as well, and
    /// that sum is returned.
    pub fn soak(&mut self, layers: Layers, ponds_m: &mut Grid<f64>, seconds: f64, rain_m: f64, time_lapse: f64) -> f64 {
        let columns = ponds_m.columns();
        let [stored, soaking, ponds] = [&mut self.stored_m, &mut self.soaking_m, ponds_m]
            .map(|grid| grid.values_mut().par_chunks_mut(columns).with_min_len(16));
        let soak_row = |(row, (stored, soaking, ponds)): (usize, (&mut [f64], &mut [f64], &mut [f64]))| {
            let mut skipped_m = 0.0;
            for (column, ((stored_m, soaking_m), pond_m)) in stored.iter_mut().zip(soaking).zip(ponds).enumerate() {
                let (pores, above_m) = (layers.pores((column, row)), layers.room_m((column, row)) - *stored_m);
                if *pond_m > 0.0 && above_m - *soaking_m > ROUNDING_M {
                    let intake_m = pores.intake_m(*soaking_m, seconds).min(above_m - *soaking_m);
                    let rained_m = (intake_m / time_lapse).min(rain_m).min(*pond_m);
                    let ponded_m = (intake_m - rained_m * time_lapse).clamp(0.0, *pond_m - rained_m);
                    *soaking_m += rained_m * time_lapse + ponded_m;
                    *pond_m -= rained_m + ponded_m;
                    skipped_m += rained_m * (time_lapse - 1.0);
                }
                if *soaking_m > 0.0 {
                    // Damp soil conducts as the cube of its saturation, after Irmay. The table that this raises takes
                    // in the water of the soil that it rises through, so it rises the faster the damper that is.
                    let (is_full, share) = (above_m - *soaking_m <= ROUNDING_M, *soaking_m / above_m);
                    let passed_m = pores.conductivity_m_s * share.cubed() * seconds / (1.0 - share);
                    let passed_m = if is_full { *soaking_m } else { passed_m.min(*soaking_m) };
                    (*stored_m, *soaking_m) = (*stored_m + passed_m, *soaking_m - passed_m);
                }
            }
            skipped_m
        };
        (stored, soaking, ponds).into_par_iter().enumerate().map(soak_row).collect::<Vec<f64>>().iter().sum()
    }

    /// Lets the water flow through the soil. What no longer fits seeps out into the ponds, and a full cell draws on its
    /// pond. Returns how often a face was slowed to keep the step stable.
    pub fn flow(&mut self, layers: Layers, ponds_m: &mut Grid<f64>, seconds: f64) -> u64 {
        let mut wells = self.wells(layers, ponds_m);
        let spreading_m2_s = |well: &Well| {
            let pores = &layers.pores[usize::from(well.soil)];
            pores.conductivity_m_s * well.thickness_m.min(well.soil_m) / pores.deficit
        };
        let quickest_m2_s = wells.iter().map(spreading_m2_s).fold(0.0, f64::max);
        let per_area = seconds / layers.cell_m.squared();
        let substeps = (quickest_m2_s * per_area / MOST_DIFFUSION).ceil().clamp(1.0, MOST_SUBSTEPS);
        let mut clamps = 0;
        for substep in 0..substeps as u32 {
            if substep > 0 {
                wells = self.wells(layers, ponds_m);
            }
            clamps += self.pass(layers, &wells, ponds_m, per_area / substeps);
        }
        clamps
    }

    fn wells(&self, layers: Layers, ponds_m: &Grid<f64>) -> Vec<Well> {
        let well = |cell: Cell| {
            let (stored_m, soil_m) = (self.stored_m[cell], layers.ground_m[cell] - layers.rock_m[cell]);
            let is_joined = ponds_m[cell] > 0.0 && stored_m >= layers.room_m(cell) - ROUNDING_M;
            let pond_m = if is_joined { ponds_m[cell] } else { 0.0 };
            let thickness_m =
                if is_joined { soil_m + pond_m } else { soil_m.min(stored_m / layers.pores(cell).deficit) };
            let (head_m, spare_m) = (layers.rock_m[cell] + thickness_m, 0.25 * (stored_m + pond_m));
            Well { head_m, thickness_m, soil_m, spare_m, soil: layers.soil[cell], is_joined }
        };
        let mut wells = vec![Well::default(); ponds_m.values().len()];
        wells.par_chunks_mut(ponds_m.columns()).with_min_len(16).enumerate().for_each(|(row, wells)| {
            wells.iter_mut().enumerate().for_each(|(column, place)| *place = well((column, row)));
        });
        wells
    }

    /// Both cells of a face work out the same flux, so the rows can be shared out and no water is lost.
    fn pass(&mut self, layers: Layers, wells: &[Well], ponds_m: &mut Grid<f64>, per_area: f64) -> u64 {
        let columns = ponds_m.columns();
        let [stored, soaking, ponds] = [&mut self.stored_m, &mut self.soaking_m, ponds_m]
            .map(|grid| grid.values_mut().par_chunks_mut(columns).with_min_len(16));
        let pass_row = |(row, (stored, soaking, ponds)): (usize, (&mut [f64], &mut [f64], &mut [f64]))| {
            let mut clamps = 0;
            for (column, ((stored_m, soaking_m), pond_m)) in stored.iter_mut().zip(soaking).zip(ponds).enumerate() {
                let (own, mut gain_m) = (&wells[row * columns + column], 0.0);
                for near in layers.ground_m.around((column, row)).map(|near| &wells[near.1 * columns + near.0]) {
                    let (upper, lower) = if near.head_m > own.head_m { (near, own) } else { (own, near) };
                    if upper.head_m - lower.head_m > ROUNDING_M && upper.spare_m > 0.0 {
                        let (passed_m, is_clamped) = passed_m(upper, lower, layers.pores, per_area);
                        gain_m += passed_m.copysign(near.head_m - own.head_m);
                        clamps += u64::from(is_clamped && near.head_m > own.head_m);
                    }
                }
                let (water_m, room_m) = (*stored_m + gain_m, layers.room_m((column, row)));
                let excess_m = water_m + *soaking_m - room_m;
                if excess_m > ROUNDING_M || (own.is_joined && gain_m != 0.0) {
                    let seeped_m = excess_m.max(-*pond_m);
                    (*stored_m, *soaking_m) = (water_m + *soaking_m - seeped_m, 0.0);
                    *pond_m += seeped_m;
                } else {
                    *stored_m = water_m;
                }
            }
            clamps
        };
        (stored, soaking, ponds).into_par_iter().enumerate().map(pass_row).sum()
    }
}

/// Darcy's law across a face, and whether it was cut. The two soils are in series, and bare rock adds no resistance.
#[inline]
fn passed_m(upper: &Well, lower: &Well, pores: &[Pores], per_area: f64) -> (f64, bool) {
    let soil = |own: &Well, other: &Well| &pores[usize::from(if own.soil_m > 0.0 { own.soil } else { other.soil })];
    let (first, second) = (soil(upper, lower), soil(lower, upper));
    let conductivity_m_s = 2.0 * first.conductivity_m_s * second.conductivity_m_s
        / (first.conductivity_m_s + second.conductivity_m_s).max(f64::MIN_POSITIVE);
    let thickness_m = (0.5 * (upper.thickness_m + lower.thickness_m)).min(upper.thickness_m);
    let wanted = conductivity_m_s * thickness_m.min(upper.soil_m.max(lower.soil_m)) * per_area;
    let most = MOST_DIFFUSION * first.deficit.min(second.deficit) * (1.0 + 1e-9);
    ((wanted.min(most) * (upper.head_m - lower.head_m)).min(upper.spare_m), wanted > most)
}
