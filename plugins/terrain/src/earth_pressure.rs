//! The push of standing soil on the walls that retain it, by Rankine's active pressure.

use bevy::prelude::*;
use loadpath_bodies::{Load, Loads, SolidQuery, Solids};
use loadpath_core::Materials;
use loadpath_mechanics::{GRAVITY_M_S2, WATER_DENSITY_KG_M3, flow::Axis};
use serde::{Deserialize, Serialize};

use crate::{Cell, Slides, Terrain, Walls, soil::friction_of, walls::STANDING_M_S};

/// The ground on a wall's far side is looked for across this many cells of it.
const THICKEST_CELLS: usize = 8;

/// Held between weather steps.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EarthLoads(Vec<Load>);

/// The lowest ground within a wall and just past it. Below that, the soil on the two sides balances.
fn far_ground_m(terrain: &Terrain, walls: &Walls, mut from: Cell, mut to: Cell) -> f64 {
    let axis = if from.1 == to.1 { Axis::X } else { Axis::Z };
    let mut lowest_m = terrain.height_m[to];
    for _ in 0..THICKEST_CELLS {
        let next = ((2 * to.0).wrapping_sub(from.0), (2 * to.1).wrapping_sub(from.1));
        if !terrain.has_cell(next) || !walls.retaining().contains_key(&(to.min(next), axis)) {
            break;
        }
        (from, to, lowest_m) = (to, next, lowest_m.min(terrain.height_m[next]));
    }
    lowest_m
}

/// p = Ka γ z − 2 c √Ka, with Ka = tan²(45° − φ/2), and what the water adds below its table. Soil cannot pull.
pub(crate) fn find(
    mut loads: ResMut<EarthLoads>,
    terrain: Res<Terrain>,
    walls: Res<Walls>,
    materials: Res<Materials>,
    slides: Res<Slides>,
) {
    loads.0.clear();
    let column = |cell: Cell, beyond: Cell, is_water: bool| {
        let (material, ground_m) = (&materials[terrain.soil(cell)], terrain.height_m[cell]);
        if slides.depths()[cell] > 0.0 || terrain.soil_depth_m(cell) == 0.0 {
            return (ground_m, 0.0, 0.0);
        }
        let (friction, foot_m) =
            (friction_of(material), far_ground_m(&terrain, &walls, cell, beyond).max(terrain.rock_m[cell]));
        let root = (1.0 + friction * friction).sqrt() - friction;
        let left = material.strength_left(terrain.moisture[cell], terrain.burn[cell]);
        let cohesion_pa = material.soil.as_ref().map_or(0.0, |soil| soil.cohesion_pa * left);
        let crack_m = 2.0 * cohesion_pa / (material.density_kg_m3 * GRAVITY_M_S2 * root);
        let (top_m, density_kg_m3) = match is_water {
            true => (terrain.table_m(cell), (1.0 - root * root) * WATER_DENSITY_KG_M3),
            false => (ground_m - crack_m, root * root * material.density_kg_m3),
        };
        (foot_m, (top_m - foot_m).max(0.0), density_kg_m3)
    };
    for is_water in [false, true] {
        walls.press(&terrain, |cell, beyond| column(cell, beyond, is_water), &mut loads.0);
    }
}

/// A wall may have broken since its loads were found. Each goes with its own piece, until that has left the soil behind.
pub(crate) fn post(earth: Res<EarthLoads>, solids: SolidQuery, mut loads: ResMut<Loads>) {
    let still_pressing = |load: &Load| {
        let body = solids.solid(load.on).map_or(load.body, |solid| solid.body);
        let parting_m_s = solids.body(body)?.velocity_at(load.at).dot(load.force_n.normalize_or_zero());
        (parting_m_s < STANDING_M_S).then_some(Load { body, ..*load })
    };
    loads.forces.extend(earth.0.iter().filter_map(still_pressing));
}
