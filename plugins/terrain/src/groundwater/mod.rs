//! The water in the soil. Rain and ponds feed it, it flows and seeps out, and its table sets each cell's moisture.

mod drains;
mod first_table;

use bevy::prelude::*;
use loadpath_core::{
    Materials, Tick,
    inspection::{Sheet, quantity},
};
use loadpath_mechanics::MM_H_PER_M_S;
use loadpath_mechanics::{
    Grid, Portable,
    groundwater::{Aquifer, Layers, Pores},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use drains::{LandDrain, RemoveLandDrain};

use crate::{Cell, Slides, Terrain, TimeLapse, chunks::ends_in_each_chunk};

/// A cell's moisture follows its table in steps of this many points, since each has its chunk screened again.
const MOISTURE_STEP: f32 = 0.2;

/// The depth of water on each cell. The fluids post it when groundwater is [due](TimeLapse::seepage_step_s), and take
/// back what the ground has left of it within the same tick.
#[derive(Resource, Default)]
pub struct Ponds {
    pub depths_m: Option<Grid<f64>>,
    pub rain_m_s: f64,
}

#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Groundwater {
    /// Empty while the ground has never been wet.
    aquifer: Aquifer,
    drains: Vec<LandDrain>,
    ledger: Ledger,
    /// Times the flow through a face was slowed to keep a step stable.
    clamps: u64,
}

/// Sums of depths.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Ledger {
    /// What the world began with, and what a study has added.
    given_m: f64,
    /// Taken from the surface, less what has seeped out.
    soaked_m: f64,
    /// The rain that fell in the time that time-lapse skipped.
    skipped_rain_m: f64,
    drained_m: f64,
    /// In soil that was dug out, or sealed under lava.
    removed_m: f64,
}

pub(crate) fn pores(materials: &Materials) -> Vec<Pores> {
    materials.iter().map(|(_, material)| material.pores()).collect()
}

impl Terrain {
    fn layers<'a>(&'a self, pores: &'a [Pores]) -> Layers<'a> {
        Layers { cell_m: self.cell_m, ground_m: &self.height_m, rock_m: &self.rock_m, soil: &self.soil_material, pores }
    }

    /// The level of the water table, which is that of the rock where the soil is dry.
    pub fn table_m(&self, cell: Cell) -> f64 {
        self.rock_m[cell] + self.soil_depth_m(cell) * f64::from(self.moisture[cell]) / 100.0
    }
}

impl Groundwater {
    pub fn drains(&self) -> &[LandDrain] {
        &self.drains
    }

    pub fn is_dry(&self) -> bool {
        self.aquifer.stored_m.values().is_empty()
    }

    pub(crate) fn fits(&self, terrain: &Terrain) -> bool {
        let sizes = [self.aquifer.stored_m.size(), self.aquifer.soaking_m.size()];
        *self == Self::default() || sizes == [if self.is_dry() { (0, 0) } else { terrain.height_m.size() }; 2]
    }

    fn make_room(&mut self, terrain: &Terrain) {
        if self.is_dry() {
            self.aquifer = Aquifer::dry(terrain.height_m.columns(), terrain.height_m.rows());
        }
    }

    /// The water above the table, on its way down.
    pub fn soaking_m(&self, cell: Cell) -> f64 {
        if self.is_dry() { 0.0 } else { self.aquifer.soaking_m[cell] }
    }

    pub(crate) fn give_soaking(&mut self, terrain: &Terrain, cell: Cell, depth_m: f64) {
        self.make_room(terrain);
        self.aquifer.soaking_m[cell] += depth_m;
        self.ledger.given_m += depth_m;
    }

    /// Raises a cell's table to this share of its soil, with the water that was above it first.
    fn raise(&mut self, layers: Layers, cell: Cell, share: f64) {
        let Aquifer { stored_m, soaking_m } = &mut self.aquifer;
        let more_m = (share * layers.room_m(cell) - stored_m[cell]).max(0.0);
        let sunk_m = (stored_m[cell] + more_m + soaking_m[cell] - layers.room_m(cell)).clamp(0.0, soaking_m[cell]);
        (stored_m[cell], soaking_m[cell]) = (stored_m[cell] + more_m, soaking_m[cell] - sunk_m);
        self.ledger.given_m += more_m - sunk_m;
    }

    /// Raises the table to the ground's moisture, if that was set from outside or saved without a table.
    pub(crate) fn follow_moisture(&mut self, terrain: &mut Terrain, pores: &[Pores]) {
        if std::mem::replace(&mut terrain.has_table, true) {
            return;
        }
        for cell in
            terrain.height_m.cells().filter(|&cell| terrain.moisture[cell] > 0.0 && terrain.soil_depth_m(cell) > 0.0)
        {
            self.make_room(terrain);
            self.raise(terrain.layers(pores), cell, f64::from(terrain.moisture[cell]) / 100.0);
        }
    }

    /// Takes the water that a cell has no room for, since its soil was taken away.
    pub(crate) fn trim(&mut self, terrain: &Terrain, materials: &Materials, cell: Cell) {
        if self.is_dry() {
            return;
        }
        let mut room_m = terrain.soil_depth_m(cell) * materials[terrain.soil(cell)].pores().deficit;
        for held_m in [&mut self.aquifer.stored_m[cell], &mut self.aquifer.soaking_m[cell]] {
            let kept_m = held_m.min(room_m);
            self.ledger.removed_m += *held_m - kept_m;
            (*held_m, room_m) = (kept_m, room_m - kept_m);
        }
    }

    /// Soil that slides takes its water along. Call it before the ground changes by these depths.
    pub(crate) fn carry(&mut self, terrain: &Terrain, changes_m: &[(Cell, f64)]) {
        let laid_m: f64 = changes_m.iter().map(|change| change.1.max(0.0)).sum();
        if self.is_dry() || laid_m == 0.0 {
            return;
        }
        for held_m in [&mut self.aquifer.stored_m, &mut self.aquifer.soaking_m] {
            let mut carried_m = 0.0;
            for &(cell, change_m) in changes_m.iter().filter(|change| change.1 < 0.0) {
                let taken_m = held_m[cell] * (-change_m / terrain.soil_depth_m(cell)).min(1.0);
                (held_m[cell], carried_m) = (held_m[cell] - taken_m, carried_m + taken_m);
            }
            changes_m.iter().for_each(|&(cell, change_m)| held_m[cell] += carried_m * change_m.max(0.0) / laid_m);
        }
    }

    /// Sets each cell's moisture to the share of its soil that is below the table. Soil that is sliding keeps its own.
    fn post(&self, terrain: &mut Terrain, pores: &[Pores], sliding_m: &Grid<f64>) {
        for row in 0..terrain.height_m.rows() {
            let follow = |column: usize| {
                let (cell, room_m) = ((column, row), terrain.layers(pores).room_m((column, row)));
                let now = if room_m > 0.0 {
                    (100.0 * self.aquifer.stored_m[cell] / room_m).clamp(0.0, 100.0) as f32
                } else {
                    0.0
                };
                let step = if now == 0.0 || now == 100.0 { 0.0 } else { MOISTURE_STEP };
                let is_changed = (now - terrain.moisture[cell]).abs() > step && sliding_m[cell] == 0.0;
                if is_changed {
                    terrain.moisture[cell] = now;
                }
                is_changed
            };
            let changed: Vec<bool> = (0..sliding_m.columns()).map(follow).collect();
            ends_in_each_chunk(row, &changed).for_each(|cell| terrain.mark_for_screening(cell));
        }
    }

    pub(crate) fn describe(&self, terrain: &Terrain, materials: &Materials, cell: Cell, sheet: &mut Sheet) {
        let (pores, taken_m) = (materials[terrain.soil(cell)].pores(), self.soaking_m(cell));
        if terrain.moisture[cell] > 0.0 {
            sheet.row(
                "water table, below the ground",
                [quantity(terrain.height_m[cell] - terrain.table_m(cell), 2, "m")],
            );
        }
        if taken_m > 1e-4 {
            let Pores { conductivity_m_s, suction_m, deficit } = pores;
            let numbers =
                format!("{:.1} (1 + {suction_m:.3} × {deficit:.2} / {taken_m:.4})", conductivity_m_s * MM_H_PER_M_S);
            let capacity = quantity(pores.capacity_m_s(taken_m) * MM_H_PER_M_S, 1, "mm/h");
            sheet.formula("can take in", "f = K (1 + ψ Δθ / F)", numbers, capacity);
        }
    }
}

/// One step of the groundwater, under the ponds that the fluids have posted.
pub(crate) fn seep(
    groundwater: ResMut<Groundwater>,
    ponds: ResMut<Ponds>,
    mut terrain: ResMut<Terrain>,
    (materials, slides, time_lapse, tick): (Res<Materials>, Res<Slides>, Res<TimeLapse>, Res<Tick>),
) {
    let Some(step_s) = time_lapse.seepage_step_s(*tick) else { return };
    let (groundwater, Ponds { depths_m, rain_m_s }, pores) =
        (groundwater.into_inner(), ponds.into_inner(), pores(&materials));
    groundwater.follow_moisture(&mut terrain, &pores);
    let Some(ponds_m) = depths_m else { return };
    let is_wetted = |cell: Cell| ponds_m[cell] > 0.0 && terrain.soil_depth_m(cell) > 0.0;
    if groundwater.is_dry() && !ponds_m.cells().any(is_wetted) {
        return;
    }
    groundwater.make_room(&terrain);
    let (before_m, layers, seconds) = (ponds_m.clone(), terrain.layers(&pores), step_s * time_lapse.0);
    groundwater.ledger.skipped_rain_m +=
        groundwater.aquifer.soak(layers, ponds_m, seconds, *rain_m_s * step_s, time_lapse.0);
    groundwater.clamps += groundwater.aquifer.flow(layers, ponds_m, seconds);
    groundwater.drain(&terrain, layers);
    groundwater.ledger.soaked_m +=
        before_m.values().iter().zip(ponds_m.values()).map(|(was, is)| was - is).sum::<f64>();
    groundwater.post(&mut terrain, &pores, slides.depths());
}

pub(crate) fn report(world: &World) -> Value {
    let (Groundwater { aquifer, drains, ledger, clamps }, area_m2) =
        (world.resource(), world.resource::<Terrain>().cell_m.squared());
    let expected_m = ledger.given_m + ledger.soaked_m + ledger.skipped_rain_m - ledger.drained_m - ledger.removed_m;
    json!({
        "volume_m3": aquifer.sum_m() * area_m2,
        "residual_m3": (aquifer.sum_m() - expected_m) * area_m2,
        "initial_m3": ledger.given_m * area_m2,
        "from_surface_m3": ledger.soaked_m * area_m2,
        "skipped_rain_m3": ledger.skipped_rain_m * area_m2,
        "drained_m3": ledger.drained_m * area_m2,
        "removed_m3": ledger.removed_m * area_m2,
        "drains": drains.len(),
        "slowed_faces": clamps,
    })
}
