//! Parts that stand on the ground and block flow.
//!
//! A cell face is closed where the line between the two cell centers passes through a wall, so a
//! wall of any thinness and at any angle is watertight. The crest is the top of the solids piled
//! there without a gap from the ground up; a bridge leaves a gap, and flow passes under it.
//! What counts as a wall is set by game rules, not by measurements.

mod cutting;
mod survey;

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{Body, Load, Mobility, Pose, Shape, Solid, SolidQuery, Solids};
use loadpath_core::Id;
use loadpath_mechanics::{
    GRAVITY_M_S2, WATER_DENSITY_KG_M3,
    flow::{Crests, Face, sides},
};
use serde::{Deserialize, Serialize};

use crate::{Cell, Terrain, run_now};
use survey::{Span, StandingSolid, Survey};

/// A smaller gap under or between solids counts as sealed.
const SEALED_GAP_M: f32 = 0.12;
/// A solid needs two sides this long to be a wall. Flow goes around posts and braces.
const NARROWEST_M: f32 = 0.25;
/// Faster than this, a solid is debris.
pub(crate) const STANDING_M_S: f32 = 0.5;
/// A solid that has bent by less than this counts as straight. It is within the width that seams are given.
const TREMBLING_M: f32 = 0.005;
/// Heights closer than this are one level. Parts are placed to the millimeter.
const SAME_LEVEL_M: f64 = 1e-3;

/// The cell faces that parts close, and the solids that take the pressure on each.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Walls {
    /// Of the solids and the ground that the walls were found from.
    #[serde(rename = "source")]
    digest: u64,
    crests: Crests,
    /// Those of `crests` that soil cannot run out under.
    retaining: Crests,
    layers: Vec<(Face, Vec<Layer>)>,
    solids: BTreeSet<Id>,
    #[serde(skip)]
    survey: Survey,
}

/// An inbox for the bodies that float as hulls or ride in one. They are no walls, however heavy their parts.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub struct Afloat(pub BTreeSet<Id>);

/// A band of height on a closed face, from the top of the one below.
#[derive(Serialize, Deserialize)]
struct Layer {
    top_m: f32,
    /// What each of the two cells presses on: solid, body, and how far along the line it lies.
    sides: [(Id, Id, f32); 2],
}

impl Walls {
    pub fn crests(&self) -> &Crests {
        &self.crests
    }

    pub(crate) fn retaining(&self) -> &Crests {
        &self.retaining
    }

    /// Whether a solid is part of a wall. If so it feels pressure and uplift, in place of drag and buoyancy.
    pub fn includes(&self, solid: Id) -> bool {
        self.solids.contains(&solid)
    }

    /// Those that it [includes](Self::includes), in order of id.
    pub fn solids(&self) -> impl Iterator<Item = Id> {
        self.solids.iter().copied()
    }

    /// Whether a solid could be a wall, and lies under the crest of one that its body makes at its cell. The blocks of
    /// a wall that are smaller than a cell may close no face themselves.
    pub fn hides(&self, terrain: &Terrain, solid: &Solid, body: &Body, pose: Pose) -> bool {
        let covers = |face: Face| {
            let place = self.layers.binary_search_by_key(&face, |entry| entry.0);
            let is_own = |layer: &Layer| layer.top_m > pose.at.y && layer.sides.iter().any(|side| side.1 == solid.body);
            place.is_ok_and(|place| self.layers[place].1.iter().any(is_own))
        };
        let cell = terrain.cell_at(pose.at.xz()).filter(|_| can_be_wall(solid, body, pose));
        cell.is_some_and(|cell| sides(terrain.heights(), cell).into_iter().any(|(_, face)| covers(face)))
    }

    /// Adds the hydrostatic push, ½ρgh² a meter, of a fluid. `column` gives its bed and depth in a cell, from which
    /// it presses toward another.
    pub fn add_pressure_loads(
        &self,
        terrain: &Terrain,
        density_kg_m3: f64,
        column: impl Fn(Cell, Cell) -> (f64, f64),
        loads: &mut Vec<Load>,
    ) {
        let with_density = |cell, beyond| {
            let (bed_m, depth_m) = column(cell, beyond);
            (bed_m, depth_m, density_kg_m3)
        };
        self.press(terrain, with_density, loads);
    }

    /// The same, with a density for each column.
    pub(crate) fn press(
        &self,
        terrain: &Terrain,
        column: impl Fn(Cell, Cell) -> (f64, f64, f64),
        loads: &mut Vec<Load>,
    ) {
        for &((cell, axis), ref layers) in &self.layers {
            let cells = [cell, axis.next(cell)];
            let line = cells.map(|cell| terrain.position(cell));
            for side in 0..2 {
                let (mut low_m, depth_m, density_kg_m3) = column(cells[side], cells[1 - side]);
                let surface_m = low_m + depth_m;
                let toward = (line[1 - side] - line[side]).extend(0.0).xzy();
                for Layer { top_m, sides } in layers {
                    let high_m = surface_m.min((*top_m).into());
                    let (on, body, share) = sides[side];
                    // A cell whose center is inside the wall presses on nothing.
                    if high_m > low_m + SAME_LEVEL_M && share != side as f32 {
                        let (deep, shallow) = (surface_m - low_m, surface_m - high_m);
                        let per_meter = 0.5 * density_kg_m3 * GRAVITY_M_S2 * (deep * deep - shallow * shallow);
                        let center_m = low_m + (high_m - low_m) * (deep + 2.0 * shallow) / (3.0 * (deep + shallow));
                        let at = line[0].lerp(line[1], share).extend(center_m as f32).xzy();
                        loads.push(Load { body, on, at, force_n: toward * per_meter as f32, torque_nm: Vec3::ZERO });
                    }
                    low_m = low_m.max(high_m);
                }
            }
        }
    }

    /// Finds the walls without waiting for a tick, for an edit that must see the parts just built.
    pub fn refresh(world: &mut World) {
        run_now(world, find);
    }

    /// Works out one face from its spans. Returns whether what it retains has changed.
    fn close(&mut self, terrain: &Terrain, face: Face) -> bool {
        let mut spans = self.survey.over(face).to_vec();
        let sealed = seal(terrain, face, &mut spans);
        self.survey.note_sealing_solids(face, &spans, &mut self.solids);
        match (self.layers.binary_search_by_key(&face, |entry| entry.0), sealed) {
            (Ok(place), Some(_)) => self.layers[place].1 = layers(&spans),
            (Err(place), Some(_)) => self.layers.insert(place, (face, layers(&spans))),
            (Ok(place), None) => drop(self.layers.remove(place)),
            (Err(_), None) => {}
        }
        let set = |crests: &mut Crests, crest_m: Option<f64>| match crest_m {
            Some(crest_m) => crests.insert(face, crest_m) != Some(crest_m),
            None => crests.remove(&face).is_some(),
        };
        set(&mut self.crests, sealed.map(|(crest_m, _)| crest_m.into()));
        set(&mut self.retaining, sealed.and_then(|(crest_m, retains)| retains.then_some(crest_m.into())))
    }
}

/// Finds the walls again wherever a solid, or the ground under one, has changed.
pub(crate) fn find(solids: SolidQuery, afloat: Res<Afloat>, mut walls: ResMut<Walls>, mut terrain: ResMut<Terrain>) {
    let stands =
        |_, solid: &Solid, body: &Body, pose| can_be_wall(solid, body, pose) && !afloat.0.contains(&solid.body);
    let standing = solids.placed_where(stands).into_iter();
    let standing: Vec<StandingSolid> = standing
        .map(|(id, solid, body, pose)| StandingSolid {
            id,
            body: solid.body,
            shape: solid.shape,
            pose: steadied(solid, body, pose),
        })
        .collect();
    let digest = digest(&terrain, &standing);
    if digest == walls.digest {
        return;
    }
    // The survey is not saved, so after a load everything is found again.
    let loaded = walls.survey.is_blank().then(|| std::mem::take(&mut *walls).retaining);
    walls.digest = digest;
    let mut changed = walls.survey.update(&terrain, standing);
    changed.retain(|&face| walls.close(&terrain, face));
    if let Some(before) = loaded {
        changed.extend(before.keys());
        changed.retain(|face| before.get(face) != walls.retaining.get(face));
    }
    changed.into_iter().for_each(|face| terrain.mark_for_screening(face.0));
}

/// A wall that only trembles is taken as it was built, so that it need not be found again in every step.
fn steadied(solid: &Solid, body: &Body, pose: Pose) -> Pose {
    let trembles = solid.bent.is_some_and(|bent| bent.pose.at.distance(solid.pose.at) < TREMBLING_M);
    if trembles { body.pose * solid.pose } else { pose }
}

fn digest(terrain: &Terrain, standing: &[StandingSolid]) -> u64 {
    let mut bytes = Vec::with_capacity(8 + 44 * standing.len());
    bytes.extend(terrain.revision().to_le_bytes());
    for StandingSolid { id, body, pose, .. } in standing {
        [id.0, body.0].into_iter().for_each(|id| bytes.extend(id.to_le_bytes()));
        let parts = pose.at.to_array().into_iter().chain(pose.rotation.to_array());
        parts.for_each(|part| bytes.extend(part.to_le_bytes()));
    }
    xxhash_rust::xxh3::xxh3_64(&bytes)
}

/// Keeps the spans that are piled from the ground up. Returns their crest, and whether it retains soil.
fn seal(terrain: &Terrain, (cell, axis): Face, spans: &mut Vec<Span>) -> Option<(f32, bool)> {
    let ground_m = [cell, axis.next(cell)].map(|cell| terrain.height_m[cell] as f32);
    let under_m = |span: &Span| [span.min.x, span.max.x].map(|share| ground_m[0].lerp(ground_m[1], share));
    spans.sort_by(|a, b| a.min.y.total_cmp(&b.min.y));
    let mut crest_m = f32::NEG_INFINITY;
    spans.retain(|span| {
        let sealed = span.min.y <= under_m(span).into_iter().fold(crest_m, f32::max) + SEALED_GAP_M;
        crest_m = if sealed { crest_m.max(span.max.y) } else { crest_m };
        sealed
    });
    let toe_m = under_m(spans.first()?);
    Some((crest_m, spans[0].min.y <= toe_m[0].min(toe_m[1]) + SEALED_GAP_M))
}

fn layers(spans: &[Span]) -> Vec<Layer> {
    let mut tops: Vec<f32> = spans.iter().map(|span| span.max.y).collect();
    tops.sort_by(f32::total_cmp);
    tops.dedup_by(|later, earlier| *later - *earlier < SAME_LEVEL_M as f32);
    let layer = |&top_m: &f32| {
        let here = || spans.iter().filter(|span| span.min.y < top_m - SAME_LEVEL_M as f32 && span.max.y >= top_m);
        let first = here().min_by(|a, b| a.min.x.total_cmp(&b.min.x))?;
        let last = here().max_by(|a, b| a.max.x.total_cmp(&b.max.x))?;
        Some(Layer { top_m, sides: [(first.solid, first.body, first.min.x), (last.solid, last.body, last.max.x)] })
    };
    tops.iter().filter_map(layer).collect()
}

/// Anything loose and lighter than water floats off instead.
fn can_be_wall(solid: &Solid, body: &Body, pose: Pose) -> bool {
    let Shape::Box { size } = solid.shape else { return false };
    let sinks = f64::from(solid.mass_kg / solid.volume_m3()) > WATER_DENSITY_KG_M3;
    let stays = body.mobility != Mobility::Free || (sinks && body.velocity_at(pose.at).length() < STANDING_M_S);
    stays && size.cmpge(Vec3::splat(NARROWEST_M)).bitmask().count_ones() >= 2
}
