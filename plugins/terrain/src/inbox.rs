//! What other crates tell the ground.

use bevy::prelude::*;
use loadpath_core::MaterialId;
use loadpath_mechanics::Grid;
use serde::{Deserialize, Serialize};

use crate::{Cell, Terrain, chunks::ends_in_each_chunk};

/// Standing water that has moved less than this does not call for a new screening.
const WATER_TOLERANCE_M: f32 = 0.01;

/// Depths of rock to lay on the ground in this tick's terrain phase.
#[derive(Resource, Default)]
pub struct NewRock(pub Vec<(Cell, f64, MaterialId)>);

/// Where each footing stands and the newtons it presses down with, as of this tick.
#[derive(Resource, Default)]
pub struct Footings(pub Vec<(Vec2, f32)>);

/// What lies and falls on the ground, posted just before each weather step.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct GroundCover {
    pub(crate) water_m: Grid<f32>,
    pub rain_mm_h: f32,
    /// The cells that lava lies on.
    #[serde(skip)]
    pub lava: Vec<Cell>,
    #[serde(skip)]
    pub(crate) changed: Vec<Cell>,
}

impl GroundCover {
    /// Takes a new world's standing water, and soaks the ground under it.
    pub(crate) fn begin(world: &mut World, depth_m: &Grid<f64>) {
        let water_m = depth_m.map(|depth_m| if depth_m as f32 >= WATER_TOLERANCE_M { depth_m as f32 } else { 0.0 });
        world.resource_mut::<Terrain>().moisture = water_m.map(|depth_m| if depth_m > 0.0 { 100.0 } else { 0.0 });
        world.insert_resource(Self { water_m, ..default() });
    }

    /// Takes the depths of standing water along one row, and notes where they have changed.
    pub fn post_water(&mut self, row: usize, depths_m: &[f64]) {
        let post = |(known, &depth_m): (&mut f32, &f64)| {
            let depth_m = depth_m as f32;
            let dried = (*known > 0.0) & (depth_m < 0.5 * WATER_TOLERANCE_M);
            let changed = ((depth_m - *known).abs() > WATER_TOLERANCE_M) | dried;
            let posted = if depth_m < WATER_TOLERANCE_M { 0.0 } else { depth_m };
            *known = if changed { posted } else { *known };
            changed
        };
        let changed: Vec<bool> = self.water_m.row_mut(row).iter_mut().zip(depths_m).map(post).collect();
        self.changed.extend(ends_in_each_chunk(row, &changed));
    }
}

pub(crate) fn take_new_rock(mut inbox: ResMut<NewRock>, mut terrain: ResMut<Terrain>) {
    for (cell, depth_m, material) in inbox.0.drain(..) {
        let height_m = terrain.height_m[cell] + depth_m;
        terrain.reshape(cell, height_m);
        // Soil under a cap of rock is held in place, so it counts as rock from here on.
        terrain.rock_m[cell] = height_m;
        terrain.rock_material[cell] = material.0;
        terrain.burn[cell] = 100.0;
    }
}
