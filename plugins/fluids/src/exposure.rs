//! Wetting and burning. Both are 0-100 indicators on a game's time scale.

use bevy::{
    math::bounding::{Aabb3d, IntersectsVolume},
    prelude::*,
};
use loadpath_bodies::{Exposure, Solid, Solids};
use loadpath_core::{ById, Materials, clock::WEATHER_STEP_S};
use loadpath_terrain::{Cover, Terrain};

use crate::{Fluid, Fluids, buoyancy::Bath};

/// Rates, in points a second.
const SOAKING: f32 = 40.0;
const SOAKING_PER_MM_H: f32 = 0.1;
const WICKING: f32 = 5.0;
const DRYING: f32 = 2.0;
const DRYING_BY_HEAT: f32 = 40.0;
const BURNING: f32 = 10.0;
const SEARING: f32 = 25.0;
/// A solid is this much drier than the wettest one it touches.
const DAMP_FALLOFF: f32 = 55.0;
/// What stone and steel take from a fire beside them.
const SOOT: f32 = 35.0;
/// Flammable things burn on by themselves from here to 100, unless they are wetter than `DOUSED`.
const ALIGHT: f32 = 20.0;
const DOUSED: f32 = 50.0;

/// Tells the terrain what lies on it.
pub(crate) fn cover_ground(fluids: Res<Fluids>, mut cover: ResMut<Cover>) {
    (0..fluids.water.size().1).for_each(|row| cover.post_water(row, fluids.water.depth_row(row)));
    cover.lava = fluids.lava.covered();
    cover.lava.retain(|&cell| fluids.lava.depths()[cell] > 0.01);
    cover.rain_mm_h = fluids.rain_mm_h as f32;
}

/// Whether a solid is on fire.
pub fn is_burning(solid: &Solid, materials: &Materials) -> bool {
    materials[solid.material].flammable
        && (ALIGHT..100.0).contains(&solid.exposure.burn)
        && solid.exposure.moisture < DOUSED
}

pub(crate) fn weather_solids(world: &mut World) {
    let (fluids, terrain, materials) =
        (world.resource::<Fluids>(), world.resource::<Terrain>(), world.resource::<Materials>());
    let solids = world.all_placed();
    let bounds: Vec<Aabb3d> = solids
        .iter()
        .map(|(_, solid, _, pose)| Aabb3d::new(pose.at, solid.shape.reach(pose.rotation) + 0.05))
        .collect();
    let indices = || 0..solids.len();
    let wet: Vec<usize> = indices().filter(|&index| solids[index].1.exposure.moisture > DAMP_FALLOFF).collect();
    let fires: Vec<usize> = indices().filter(|&index| is_burning(solids[index].1, materials)).collect();

    let mut changes = Vec::new();
    for (&(id, solid, _, pose), own) in solids.iter().zip(&bounds) {
        let touches = |fluid| Bath { fluids, terrain, fluid }.reaches(solid.shape, pose, 0.5 * terrain.cell_m() as f32);
        let beside = |other: &&usize| own.intersects(&bounds[**other]);
        let Exposure { moisture, burn } = solid.exposure;
        let (in_lava, by_fire) = (touches(Fluid::Lava), fires.iter().any(|fire| beside(&fire)));
        let wetting = if in_lava {
            -DRYING_BY_HEAT
        } else if touches(Fluid::Water) {
            SOAKING
        } else if fluids.rain_mm_h > 0.0 {
            SOAKING_PER_MM_H * fluids.rain_mm_h as f32
        } else if moisture > 100.0 - DAMP_FALLOFF + DRYING {
            -DRYING
        } else {
            let wicked = wet
                .iter()
                .filter(beside)
                .map(|&other| solids[other].1.exposure.moisture - DAMP_FALLOFF)
                .fold(0.0, f32::max);
            ((wicked - moisture) / WEATHER_STEP_S).clamp(-DRYING, WICKING)
        };
        let catches = by_fire && moisture < DOUSED && (materials[solid.material].flammable || burn < SOOT);
        let burning = if in_lava { SEARING } else { BURNING * f32::from(catches) };
        let [moisture, burn] =
            [(moisture, wetting), (burn, burning)].map(|(now, rate)| (now + rate * WEATHER_STEP_S).clamp(0.0, 100.0));
        changes.extend(Some((id, Exposure { moisture, burn })).filter(|(_, exposure)| *exposure != solid.exposure));
    }
    for (id, exposure) in changes {
        if let Some(mut solid) = world.by_id_mut::<Solid>(id) {
            solid.exposure = exposure;
        }
    }
}
