//! The water wearing the ground away, and laying it down again.

mod bed;
mod inspector;
mod piers;

use bevy::prelude::*;
use loadpath_bodies::SolidQuery;
use loadpath_core::{MaterialId, Materials, clock::SLOW_STEP_S};
use loadpath_mechanics::{
    Portable,
    sediment::{Grain, Hold, Parcel, SHALLOWEST_M, Sediment, Settings},
};
use loadpath_terrain::{BedChanges, Cell, Terrain, TimeLapse};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use inspector::describe;

use crate::{EdgeKind, Fluids};
use bed::Ground;

/// While the bed changes slowly, erosion takes only one in this many of the water's updates.
const LONGEST_WAIT: f64 = 5.0;
/// The ground is given a change once that is this share of a cell's width, since each has a chunk rebuilt.
const LEAST_CHANGE_SHARE: f64 = 0.01;
/// Turf that has been worn down by this much has lost its roots. It is a game rule.
const ROOTS_M: f64 = 0.15;

#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Erosion {
    sediment: Sediment,
    /// The sum of the changes that the ground has been given.
    given_m: f64,
    /// The water's updates since the last step, and the speed that carried sediment in that.
    waited: u32,
    fastest_m_s: f64,
    stripped_cells: u64,
}

impl Erosion {
    pub fn sediment(&self) -> &Sediment {
        &self.sediment
    }

    pub(crate) fn fits(&self, terrain: &Terrain) -> bool {
        self.sediment.parcels().all(|(cell, _)| terrain.has_cell(cell))
    }
}

/// The share of the water's volume that is sand, and the share that is mud.
pub fn concentrations(parcel: &Parcel, depth_m: f64, time_lapse: TimeLapse) -> [f64; 2] {
    parcel
        .loads_m
        .map(|load_m| load_m * (1.0 - Settings::default().porosity) / (time_lapse.0 * depth_m.max(SHALLOWEST_M)))
}

pub(crate) fn erode(
    erosion: ResMut<Erosion>,
    mut changes: ResMut<BedChanges>,
    (fluids, terrain, materials, time_lapse): (Res<Fluids>, Res<Terrain>, Res<Materials>, Res<TimeLapse>),
    solids: SolidQuery,
) {
    if !fluids.water_ledger.was_ever_used() {
        return;
    }
    let (erosion, water) = (erosion.into_inner(), &fluids.water);
    erosion.waited += 1;
    let most = (LONGEST_WAIT / time_lapse.0).min(terrain.cell_m() / (erosion.fastest_m_s * SLOW_STEP_S));
    if f64::from(erosion.waited + 1) <= most {
        return;
    }
    let seconds = f64::from(std::mem::take(&mut erosion.waited)) * SLOW_STEP_S;
    let open_edges = fluids.edges.sides().map(|side| *side != EdgeKind::Wall);
    let settings = Settings { time_lapse: time_lapse.0, open_edges, ..default() };
    let ground = Ground::new(&terrain, &materials, &fluids, &solids);
    erosion.fastest_m_s = erosion.sediment.step(water, &ground, &settings, seconds);
    ground.piers.cave_in(&mut erosion.sediment, &terrain, &ground);

    let sand = materials.find_soil("sand").ok();
    erosion.sediment.hand_over(LEAST_CHANGE_SHARE * terrain.cell_m(), |cell, parcel| {
        let before_m = terrain.heights()[cell];
        let rise_m = (before_m + parcel.pending_m.max(-terrain.soil_depth_m(cell))) - before_m;
        if rise_m != 0.0 {
            changes.rises_m.push((cell, rise_m, new_soil(&terrain, &materials, cell, parcel, sand)));
        }
        erosion.given_m += rise_m;
        rise_m
    });
    let is_moved = |&(&cell, &stone_m): &(&Cell, &f32)| {
        let ([east, south], depth_m) = (water.velocity_m_s(cell), water.depth_m(cell));
        let speed_m_s = (east * east + south * south).sqrt();
        // No stone that a player can lay moves below this, and most cells are spared the sum.
        speed_m_s > 0.2 && bed::stone_shears_pa(Grain::new(stone_m.into()), depth_m, speed_m_s).is_sorted()
    };
    changes.stripped.extend(terrain.riprap().iter().filter(is_moved).map(|(&cell, _)| cell));
    erosion.stripped_cells += changes.stripped.len() as u64;
}

/// A cell has one soil. It becomes sand once that is most of it, and loses its roots once they are worn through.
fn new_soil(
    terrain: &Terrain,
    materials: &Materials,
    cell: Cell,
    parcel: &Parcel,
    sand: Option<MaterialId>,
) -> Option<MaterialId> {
    let (own, depth_m) = (&materials[terrain.soil(cell)], terrain.soil_depth_m(cell) + parcel.pending_m);
    if parcel.loose_m > 0.5 * depth_m && !matches!(own.bed_surface().hold, Hold::Loose { .. }) {
        return sand;
    }
    materials.find(own.soil.as_ref()?.slides_as.as_ref().filter(|_| parcel.change_m < -ROOTS_M)?).ok()
}

pub(crate) fn report(world: &World) -> Value {
    let (Erosion { sediment, given_m, stripped_cells, .. }, terrain) = (world.resource(), world.resource::<Terrain>());
    let area_m2 = terrain.cell_m().squared();
    let suspended_m = sediment.sum_m(|parcel| parcel.loads_m[0] + parcel.loads_m[1]);
    json!({ "erosion": {
        "eroded_m3": sediment.sum_m(|parcel| (-parcel.change_m).max(0.0)) * area_m2,
        "residual_m3": (given_m + sediment.sum_m(|parcel| parcel.pending_m) + suspended_m + sediment.exported_m) * area_m2,
        "deposited_m3": sediment.sum_m(|parcel| parcel.change_m.max(0.0)) * area_m2,
        "suspended_m3": suspended_m * area_m2,
        "exported_m3": sediment.exported_m * area_m2,
        "slowed_cells": sediment.clamps,
        "riprap_cells": terrain.riprap().len(),
        "riprap_washed_away": stripped_cells,
    } })
}
