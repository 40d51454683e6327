//! The weight of what rests on the ground, and the sinking of soil that cannot bear it.

use std::{collections::BTreeMap, f32::consts::TAU};

use bevy::prelude::*;
use loadpath_bodies::{Body, Contact, Contacts, SolidQuery, Solids};
use loadpath_core::{Id, Materials, clock::WEATHER_STEP_S};
use loadpath_mechanics::Portable;
use serde::{Deserialize, Serialize};

use crate::{Cell, Footings, Footprint, Terrain, clamps::Clamps, footprints::SMALLEST_PAD_M2};

/// Faster than this, a body is hitting the ground and not resting on it. It is a game rule.
const RESTING_M_S: f32 = 0.3;
/// The same rule for acceleration, which catches a body at the bottom of a bounce.
const RESTING_M_S2: f32 = 2.0;
/// A load that changes by less than this share does not call for a new screening.
const LOAD_TOLERANCE: f64 = 0.01;
/// How fast soil gives way under twice its bearing capacity, or more. It is a game's rate, not measured.
const SINKING_M_S: f64 = 0.2;
/// A body on a point or an edge beds in until this share of its shadow bears. It is a game rule.
const BEDDED_SHADOW_SHARE: f32 = 0.25;
/// A load is taken to spread no deeper than this, which bounds the cells that it marks.
const DEEPEST_SPREAD_M: f64 = 10.0;

/// Vertical pressure in pascals at the bottom of each loaded cell's soil.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Surcharge(pub BTreeMap<Cell, f64>);

/// Of the footprints on each cell, the one nearest to failing: its pressure, and its gain in bearing capacity.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bearings(pub BTreeMap<Cell, (f64, f64)>);

/// Every footprint, and the newtons that it presses down with. It is made afresh in each weather step.
#[derive(Resource, Default)]
pub(crate) struct Treads(Vec<(Footprint, f32)>);

/// Finds what resting bodies and footings stand on.
pub(crate) fn find_treads(
    contacts: Res<Contacts>,
    solids: SolidQuery,
    footings: Res<Footings>,
    terrain: Res<Terrain>,
    mut treads: ResMut<Treads>,
) {
    let mut on_ground: BTreeMap<Id, Vec<&Contact>> = BTreeMap::new();
    for contact in contacts.iter().filter(|contact| contact.by.is_none() && contact.force_n.y > 0.0) {
        on_ground.entry(contact.body).or_default().push(contact);
    }
    let at_rest = |body: &&Body| body.velocity.length() < RESTING_M_S && body.acceleration.length() < RESTING_M_S2;
    treads.0.clear();
    for (id, contacts) in on_ground {
        if let Some(body) = solids.body(id).filter(at_rest).filter(|body| !terrain.is_in_cave(body.center)) {
            treads.0.extend(treads_of(body, &contacts, &solids, &terrain));
        }
    }
    treads.0.extend(footings.0.iter().filter(|(_, force_n)| *force_n > 0.0));
}

/// Rapier puts a body's weight on a few points, chosen by chance. It is spread over all that really touches.
fn treads_of(body: &Body, contacts: &[&Contact], solids: &impl Solids, terrain: &Terrain) -> Vec<(Footprint, f32)> {
    let (mut flats, mut shares, mut points) = (Vec::new(), Vec::new(), Vec::new());
    for (id, solid) in body.solids.iter().filter_map(|&id| Some((id, solids.solid(id)?))) {
        let pose = body.pose * solid.present_pose();
        match terrain.bed(solid.shape, pose) {
            Some(bed) => {
                flats.push(bed.footprint(pose));
                shares.push(bed.share().max(BEDDED_SHADOW_SHARE));
            }
            None => {
                let own = contacts.iter().filter(|contact| contact.solid == id);
                let weighted: Vec4 = own.map(|contact| contact.at.extend(1.0) * contact.force_n.y).sum();
                let shadow_m2 =
                    solid.shape.volume_m3() / solid.shape.size().dot((pose.rotation.inverse() * Vec3::Y).abs());
                let square = |area_m2: f32| {
                    Footprint::new(weighted.truncate() / weighted.w, Vec2::X, Vec2::splat(area_m2.sqrt()))
                };
                // As it sinks, more of it bears: a ball that is in by d touches over 2πRd.
                let footprint = || {
                    let radius_m = 0.5 * solid.shape.size().min_element();
                    let sunk_m = (terrain.embedment_m(&square(shadow_m2)) as f32).min(radius_m);
                    square((BEDDED_SHADOW_SHARE * shadow_m2 + TAU * radius_m * sunk_m).max(SMALLEST_PAD_M2))
                };
                points.extend((weighted.w > 0.0).then(|| (footprint(), weighted.w)));
            }
        }
    }
    // One solid that lies flat needs no pad. A structure's posts get theirs, as if it were anchored.
    if body.solids.len() > 1 || shares.first().is_some_and(|&share| share < 1.0) {
        Footprint::join(&mut flats);
    }
    let total_n: f32 = contacts.iter().map(|contact| contact.force_n.y).sum();
    let on_flats_n = total_n - points.iter().map(|(_, force_n)| force_n).sum::<f32>();
    let bedded: Vec<Footprint> = flats.into_iter().zip(shares).map(|(flat, share)| flat.narrowed(share)).collect();
    let pressure_pa = f64::from(on_flats_n.max(0.0)) / bedded.iter().map(Footprint::area_m2).sum::<f64>();
    points.extend(bedded.into_iter().map(|flat| (flat, (pressure_pa * flat.area_m2()) as f32)));
    points
}

/// Works out the pressure under each footprint, and what is left of it at the bottom of the soil.
pub(crate) fn measure(
    treads: Res<Treads>,
    materials: Res<Materials>,
    mut terrain: ResMut<Terrain>,
    mut surcharge: ResMut<Surcharge>,
    mut bearings: ResMut<Bearings>,
) {
    let (mut pressures, mut pressed) = (BTreeMap::new(), BTreeMap::<Cell, (f64, f64)>::new());
    for (footprint, force_n) in &treads.0 {
        let Some(middle) = terrain.cell_at(footprint.at.xz()) else { continue };
        let bearing = (f64::from(*force_n) / footprint.area_m2(), terrain.bearing_gain(middle, footprint, &materials));
        for cell in footprint.cells(&terrain, 0.0).map(|(cell, _)| cell).chain([middle]) {
            let worst = pressed.entry(cell).or_insert(bearing);
            *worst = if bearing.0 * worst.1 > worst.0 * bearing.1 { bearing } else { *worst };
        }
        for (cell, share) in spread(&terrain, footprint, middle) {
            *pressures.entry(cell).or_default() += share * f64::from(*force_n) / terrain.cell_m.squared();
        }
    }
    let is_near = |now: f64, known: f64| (now - known).abs() <= LOAD_TOLERANCE * known;
    renew(&mut surcharge.0, pressures, &mut terrain, is_near);
    renew(&mut bearings.0, pressed, &mut terrain, |now, known| is_near(now.0, known.0) && is_near(now.1, known.1));
}

/// Each cell's share of a load, which widens by one meter for each meter of depth: the 2:1 rule.
fn spread(terrain: &Terrain, footprint: &Footprint, middle: Cell) -> Vec<(Cell, f64)> {
    let (depth_m, cell_m) = (terrain.soil_depth_m(middle).min(DEEPEST_SPREAD_M) as f32, terrain.cell_m as f32);
    let covered = footprint.cells(terrain, 0.5 * (depth_m + cell_m));
    let widest_m = (footprint.size_m + depth_m).min(Vec2::splat(cell_m));
    let mut shares: Vec<(Cell, f64)> =
        covered.map(|(cell, inset_m)| (cell, inset_m.min(widest_m).element_product().into())).collect();
    let whole: f64 = shares.iter().map(|(_, share)| share).sum();
    shares.iter_mut().for_each(|(_, share)| *share /= whole);
    if shares.is_empty() { vec![(middle, 1.0)] } else { shares }
}

/// Takes new values for those that have really changed, and has their cells screened again.
fn renew<T: Copy>(
    known: &mut BTreeMap<Cell, T>,
    mut now: BTreeMap<Cell, T>,
    terrain: &mut Terrain,
    is_near: impl Fn(T, T) -> bool,
) {
    known.keys().filter(|cell| !now.contains_key(cell)).for_each(|&cell| terrain.mark_for_screening(cell));
    for (&cell, value) in &mut now {
        match known.get(&cell) {
            Some(&before) if is_near(*value, before) => *value = before,
            _ => terrain.mark_for_screening(cell),
        }
    }
    *known = now;
}

/// Compacts the soil under each footprint that is loaded beyond its bearing capacity.
pub(crate) fn sink_overloaded(
    treads: Res<Treads>,
    materials: Res<Materials>,
    mut terrain: ResMut<Terrain>,
    mut clamps: ResMut<Clamps>,
) {
    let mut excesses: BTreeMap<Cell, f64> = BTreeMap::new();
    for (footprint, force_n) in &treads.0 {
        let Some(capacity_pa) = terrain.capacity_pa(footprint, &materials) else { continue };
        let excess = f64::from(*force_n) / footprint.area_m2() / capacity_pa - 1.0;
        if excess > LOAD_TOLERANCE {
            // Every sample that shapes the ground under it goes down, wherever in a cell it stands.
            for (cell, _) in footprint.cells(&terrain, terrain.cell_m as f32) {
                excesses.entry(cell).and_modify(|most| *most = most.max(excess)).or_insert(excess);
            }
        }
    }
    for (cell, excess) in excesses {
        let sunk_m = (SINKING_M_S * excess.min(1.0) * f64::from(WEATHER_STEP_S)).min(terrain.soil_depth_m(cell));
        if sunk_m > 0.0 {
            clamps.sinking_rate += u64::from(excess > 1.0);
            let height_m = terrain.height_m[cell] - sunk_m;
            terrain.reshape(cell, height_m);
        }
    }
}
