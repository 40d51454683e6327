//! Where each fluid's volume came from and went.

use bevy::prelude::World;
use loadpath_mechanics::flow::Tally;
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Fluids;

/// A cell counts as covered in the record from this depth.
const COVERING_M: f64 = 1e-3;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    initial_m3: f64,
    /// Poured, and from springs and vents, less what drains took.
    pub added_m3: f64,
    /// Boiled off, or turned to rock.
    pub phase_change_m3: f64,
    /// Taken in by the ground, less what has seeped out of it.
    #[serde(default, skip_serializing_if = "loadpath_core::state::is_zero")]
    pub soaked_m3: f64,
    /// What springs and the sea gave the ground in the time that time-lapse skipped, less what ran off in it. It
    /// never lay on the surface.
    #[serde(default, skip_serializing_if = "loadpath_core::state::is_zero")]
    pub skipped_m3: f64,
    pub tally: Tally,
    last_residual_m3: f64,
    /// The sum of each step's error whatever its sign, so that errors cannot cancel.
    absolute_residual_m3: f64,
}

impl Ledger {
    pub fn starting_with(initial_m3: f64) -> Self {
        Self { initial_m3, ..Self::default() }
    }

    pub fn was_ever_used(&self) -> bool {
        [self.initial_m3, self.added_m3, self.tally.rain_m3, self.tally.edge_inflow_m3, self.soaked_m3] != [0.0; 5]
    }

    fn residual_m3(&self, volume_m3: f64) -> f64 {
        volume_m3
            - self.initial_m3
            - (self.added_m3 + self.tally.rain_m3 + self.tally.edge_inflow_m3 - self.phase_change_m3 - self.soaked_m3)
    }

    pub fn close_step(&mut self, volume_m3: f64) {
        let residual_m3 = self.residual_m3(volume_m3);
        self.absolute_residual_m3 += (residual_m3 - self.last_residual_m3).abs();
        self.last_residual_m3 = residual_m3;
    }

    fn report(&self, volume_m3: f64, covered_cells: usize, cell_m: f64) -> Value {
        json!({
            "volume_m3": volume_m3,
            "residual_m3": self.residual_m3(volume_m3),
            "absolute_residual_m3": self.absolute_residual_m3,
            "initial_m3": self.initial_m3,
            "sources_m3": self.added_m3 + self.tally.rain_m3,
            "rain_m3": self.tally.rain_m3,
            "reservoir_exchange_m3": self.tally.edge_inflow_m3,
            "phase_change_m3": self.phase_change_m3,
            "covered_cells": covered_cells,
            "cell_m": cell_m,
            "substeps": self.tally.substeps,
            "peak_courant": self.tally.peak_courant,
            "courant_exceedances": self.tally.exceedances,
            "lost_s": self.tally.lost_s,
            "dry_cell_clamps": self.tally.dry_cell_clamps,
            "non_finite_events": self.tally.non_finite_events,
            "last_quarantined": self.tally.last_non_finite.as_ref().map(|(cell, held)| json!({ "cell": cell, "held": held })),
        })
    }
}

fn covered(depths_m: &[f64]) -> usize {
    depths_m.iter().filter(|&&depth_m| depth_m >= COVERING_M).count()
}

pub(crate) fn water(world: &World) -> Value {
    let Fluids { water, water_ledger, .. } = world.resource::<Fluids>();
    let cells = (0..water.size().1).map(|row| covered(water.depth_row(row))).sum();
    let mut report = water_ledger.report(water.volume_m3(), cells, world.resource::<Terrain>().cell_m());
    report["to_ground_m3"] = json!(water_ledger.soaked_m3);
    report["skipped_to_ground_m3"] = json!(water_ledger.skipped_m3);
    report["dispersion"] = json!(water.disperses());
    report["covered_share"] = json!(cells as f64 / (water.size().0 * water.size().1) as f64);
    report
}

pub(crate) fn lava(world: &World) -> Value {
    let Fluids { lava, lava_ledger, .. } = world.resource::<Fluids>();
    lava_ledger.report(lava.volume_m3(), covered(lava.depths().values()), world.resource::<Terrain>().cell_m())
}

pub(crate) fn timing(world: &World) -> Value {
    let fluids = world.resource::<Fluids>();
    let (water, lava) = (&fluids.water_ledger.tally, &fluids.lava_ledger.tally);
    json!({
        "fluid_steps": fluids.steps,
        "max_substep_events": water.exceedances + lava.exceedances,
        "non_finite_events": fluids.non_finite_events(),
    })
}
