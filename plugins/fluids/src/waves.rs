//! Dispersion as a setting of the world, and the waves that bodies make once it is on.
//!
//! A body takes up no room in the water. So it moves water from behind itself to in front, and from under itself to
//! around, as fast as it would have displaced it.

use bevy::prelude::*;
use loadpath_bodies::{Mobility, SolidQuery, Solids};
use loadpath_core::{WorldEdit, clock::SLOW_STEP_S, input::Invalid};
use loadpath_mechanics::{Portable, flow::ShallowWater};
use loadpath_terrain::{Cell, Terrain};

use crate::Fluids;

/// A body fills about this share of its box. It is a game rule.
const FULLNESS: f32 = 0.5;
/// Slower bodies than these, through the water and down into it, make no waves. So a boat at rest is left in peace.
const SLOWEST_M_S: f32 = 0.3;
const SLOWEST_PLUNGE_M_S: f32 = 1.5;
/// In one update, a body takes at most this share of any cell's water.
const MOST_TAKEN: f64 = 0.15;
/// Water whose level differs by more than this from that at the body is on the other side of something.
const SAME_WATER_M: f64 = 0.5;

/// Whether waves travel at the speed of their length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dispersion(pub bool);

impl WorldEdit for Dispersion {
    type Inverse = Self;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        Ok(())
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        let water = &mut world.resource_mut::<Fluids>().into_inner().water;
        let before = water.disperses();
        water.set_dispersion(self.0);
        Ok(Some(Self(before)))
    }
}

/// Moves a volume from one circle to another, each given by its center and radius.
fn shift(terrain: &Terrain, water: &mut ShallowWater, level_m: f64, volume_m3: f32, circles: [(Vec2, f32); 2]) {
    let [from, to] = circles.map(|(at, radius_m)| {
        let is_joined = |cell: Cell| water.depth_m(cell) > 0.0 && (water.level_m(cell) - level_m).abs() < SAME_WATER_M;
        let mut cells = terrain.cells_under(at, radius_m);
        cells.retain(|entry| is_joined(entry.0));
        let whole: f64 = cells.iter().map(|entry| entry.1).sum();
        cells.into_iter().map(|(cell, weight)| (cell, weight / whole)).collect::<Vec<_>>()
    });
    if !to.is_empty() {
        let depth_m = f64::from(volume_m3) / terrain.cell_m().squared();
        let mut take = |&(cell, share): &(Cell, f64)| {
            -water.add_depth(cell, -(depth_m * share).min(MOST_TAKEN * water.depth_m(cell)))
        };
        let taken_m: f64 = from.iter().map(&mut take).sum();
        to.into_iter().for_each(|(cell, share)| _ = water.add_depth(cell, taken_m * share));
    }
}

pub(crate) fn stir(mut fluids: ResMut<Fluids>, terrain: Res<Terrain>, solids: SolidQuery) {
    if !fluids.water.disperses() {
        return;
    }
    let mut boxes = std::collections::BTreeMap::new();
    for (_, solid, body, pose) in
        solids.placed_where(|_, _, body, _| body.mobility == Mobility::Free && body.velocity.length() > SLOWEST_M_S)
    {
        let reach = solid.shape.reach(pose.rotation);
        let (_, low, high) = boxes.entry(solid.body).or_insert((body.velocity, Vec3::MAX, Vec3::MIN));
        (*low, *high) = (low.min(pose.at - reach), high.max(pose.at + reach));
    }
    let (water, cell_m, step_s) = (&mut fluids.water, terrain.cell_m() as f32, SLOW_STEP_S as f32);
    for (velocity, low, high) in boxes.into_values() {
        let (at, size) = (low.midpoint(high).xz(), (high - low).xz());
        let Some(cell) = terrain.cell_at(at).filter(|&cell| water.depth_m(cell) > 0.0) else { continue };
        let level_m = water.level_m(cell);
        let draft_m = |rise_m: f32| (level_m as f32 - low.y - rise_m).clamp(0.0, high.y - low.y);
        let sunk_m = draft_m(0.0) - draft_m(-velocity.y * step_s);
        if velocity.y < -SLOWEST_PLUNGE_M_S && sunk_m > 0.0 {
            let radius_m = (0.6 * size.max_element()).max(cell_m);
            shift(
                &terrain,
                water,
                level_m,
                2.0 * FULLNESS * size.element_product() * sunk_m,
                [(at, radius_m), (at, 2.5 * radius_m)],
            );
        }
        let through = velocity.xz() - Vec2::from(water.velocity_m_s(cell).map(|part| part as f32));
        if through.length() > SLOWEST_M_S && (low.y..high.y).contains(&(level_m as f32)) {
            let way = through.normalize();
            let [length_m, beam_m] = [way, way.perp()].map(|side| (size * side).length());
            let (reach, radius_m) = (way * (0.4 * length_m).max(0.75 * cell_m), (0.7 * beam_m).max(1.5 * cell_m));
            let volume_m3 = FULLNESS * beam_m * draft_m(0.0) * through.length() * step_s;
            shift(&terrain, water, level_m, volume_m3, [(at - reach, radius_m), (at + reach, radius_m)]);
        }
    }
}
