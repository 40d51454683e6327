//! Wetting and burning. Both are 0-100 indicators on a game's time scale.

use std::cell::LazyCell;

use bevy::prelude::*;
use loadpath_bodies::{Exposure, Pose, Solid, SolidQuery, Solids};
use loadpath_core::{Id, LookupMut, Materials, clock::WEATHER_STEP_S};
use loadpath_terrain::{GroundCover, Terrain};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    Fluid, Fluids,
    immersion::{FluidView, THINNEST_M},
};

// Rates, in points a second. Like every number here they are game rules, chosen to be watched in seconds.
const SOAKING_PER_S: f32 = 40.0;
const SOAKING_PER_MM_H: f32 = 0.1;
const WICKING_PER_S: f32 = 5.0;
const DRYING_PER_S: f32 = 2.0;
const DRYING_IN_LAVA_PER_S: f32 = 40.0;
const BURNING_PER_S: f32 = 10.0;
const BURNING_IN_LAVA_PER_S: f32 = 25.0;

/// A solid is this many points drier than the wettest one it touches.
const DAMP_FALLOFF: f32 = 55.0;
/// The most burn that stone and steel take from a fire beside them.
const MOST_BURN_IF_FIREPROOF: f32 = 35.0;
/// Flammable things burn on by themselves from this burn up to 100.
const IGNITION_BURN: f32 = 20.0;
/// Nothing this wet burns or catches fire.
const DOUSING_MOISTURE: f32 = 50.0;
/// Solids pass on damp and fire when their bounds, each grown by this, overlap.
const TOUCHING_M: f32 = 0.05;

/// Tells the terrain what lies on it.
pub(crate) fn cover_ground(fluids: Res<Fluids>, mut cover: ResMut<GroundCover>) {
    (0..fluids.water.size().1).for_each(|row| cover.post_water(row, fluids.water.depth_row(row)));
    cover.lava = fluids.lava.covered();
    cover.lava.retain(|&cell| fluids.lava.depths()[cell] > THINNEST_M);
    cover.rain_mm_h = fluids.rain_mm_h as f32;
}

/// Whether a solid is on fire.
pub fn is_burning(solid: &Solid, materials: &Materials) -> bool {
    materials[solid.material].flammable
        && (IGNITION_BURN..100.0).contains(&solid.exposure.burn)
        && solid.exposure.moisture < DOUSING_MOISTURE
}

/// The new moisture and burn of each solid whose own have changed. All are worked out before any is
/// stored, so that damp and fire spread by one solid a step.
pub(crate) fn weather_solids(
    fluids: Res<Fluids>,
    terrain: Res<Terrain>,
    materials: Res<Materials>,
    solids: SolidQuery,
) -> Vec<(Id, Exposure)> {
    let (fluids, terrain, materials, solids) = (&*fluids, &*terrain, &*materials, solids.all_placed());
    let bounds = |solid: &Solid, pose: Pose| {
        let reach = solid.shape.reach(pose.rotation) + TOUCHING_M;
        AABB::from_corners((pose.at - reach).to_array(), (pose.at + reach).to_array())
    };
    // Each solid that is chosen, with its moisture, searchable by place.
    let tree = |chosen: &dyn Fn(&Solid) -> bool| {
        let found =
            solids.iter().filter(|(_, solid, _, pose)| chosen(solid) && (pose.at + pose.rotation.xyz()).is_finite());
        let boxes = found.map(|(_, solid, _, pose)| {
            GeomWithData::new(Rectangle::from(bounds(solid, *pose)), solid.exposure.moisture)
        });
        RTree::bulk_load(boxes.collect())
    };
    let wet = LazyCell::new(|| tree(&|solid| solid.exposure.moisture > DAMP_FALLOFF));
    let fires = tree(&|solid| is_burning(solid, materials));

    let mut changes = Vec::new();
    for &(id, solid, _, pose) in &solids {
        let (reach, own) = (solid.shape.reach(pose.rotation), bounds(solid, pose));
        let touches =
            |fluid| FluidView::open(fluids, terrain, fluid).reaches(pose.at, reach, 0.5 * terrain.cell_m() as f32);
        let Exposure { moisture, burn } = solid.exposure;
        let (in_lava, by_fire) = (touches(Fluid::Lava), fires.locate_in_envelope_intersecting(&own).next().is_some());
        let wetting = if in_lava {
            -DRYING_IN_LAVA_PER_S
        } else if touches(Fluid::Water) {
            SOAKING_PER_S
        } else if fluids.rain_mm_h > 0.0 {
            SOAKING_PER_MM_H * fluids.rain_mm_h as f32
        } else if moisture > 100.0 - DAMP_FALLOFF + DRYING_PER_S {
            -DRYING_PER_S
        } else {
            let wicked =
                wet.locate_in_envelope_intersecting(&own).map(|other| other.data - DAMP_FALLOFF).fold(0.0, f32::max);
            ((wicked - moisture) / WEATHER_STEP_S).clamp(-DRYING_PER_S, WICKING_PER_S)
        };
        let catches = by_fire
            && moisture < DOUSING_MOISTURE
            && (materials[solid.material].flammable || burn < MOST_BURN_IF_FIREPROOF);
        let burning = if in_lava { BURNING_IN_LAVA_PER_S } else { BURNING_PER_S * f32::from(catches) };
        let [moisture, burn] =
            [(moisture, wetting), (burn, burning)].map(|(now, rate)| (now + rate * WEATHER_STEP_S).clamp(0.0, 100.0));
        changes.extend(Some((id, Exposure { moisture, burn })).filter(|(_, exposure)| *exposure != solid.exposure));
    }
    changes
}

pub(crate) fn store_exposure(In(changes): In<Vec<(Id, Exposure)>>, mut solids: LookupMut<Solid>) {
    for (id, exposure) in changes {
        if let Some(mut solid) = solids.find_mut(id) {
            solid.exposure = exposure;
        }
    }
}
