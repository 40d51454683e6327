//! The shape of the land beyond the map: its edge, carried outward and rising into hills. Every figure was chosen by eye.

use bevy::prelude::*;
use fastnoise_lite::FastNoiseLite;
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Terrain};

/// Water at the edge goes on beyond it if it is this deep.
const LASTING_M: f64 = 0.15;
/// Water is a sea if it has more than this share of the edge.
const SEA_SHARE: f32 = 0.27;
/// The open sea is this deep, which hides its bed.
const OPEN_SEA_M: f32 = 10.0;
/// Hills are sized for a map of at least this width.
const LEAST_WIDTH_M: f32 = 160.0;

/// It is only drawn, but the camera has to keep out of it.
#[derive(Resource)]
pub struct FarLand {
    noise: FastNoiseLite,
    /// For each cell around the edge, how far along it the shore is. That is negative in water.
    shore_m: Vec<f32>,
    /// The cell and the level of the water that lasts there, or nearest to there.
    water: Vec<(Cell, f32)>,
    /// Any other water is a river or a lake, which the far hills close in.
    has_sea: bool,
}

/// A point beyond the map.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Vec3,
    /// The cell of the edge that it carries on, and how far from the map it is.
    pub cell: Cell,
    pub out_m: f32,
    pub shore_m: f32,
    /// The nearest cell of the edge whose water lasts.
    pub wet_cell: Cell,
    /// It is negative on land.
    pub depth_m: f32,
}

pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    SmoothStepCurve.sample_clamped((value - from) / (to - from))
}

/// The cells around the edge, clockwise from the north-west.
pub(super) fn rim(terrain: &Terrain) -> impl Iterator<Item = Cell> + use<> {
    let (east, south) = (terrain.heights().columns() - 1, terrain.heights().rows() - 1);
    let out = (0..east).map(|x| (x, 0)).chain((0..south).map(move |z| (east, z)));
    out.chain((0..east).map(move |x| (east - x, south))).chain((0..south).map(move |z| (0, south - z)))
}

fn place_on_rim(terrain: &Terrain, (column, row): Cell) -> usize {
    let (east, south) = (terrain.heights().columns() - 1, terrain.heights().rows() - 1);
    if row == 0 || column == east { column + row } else { 2 * (east + south) - column - row }
}

impl FarLand {
    pub(super) fn around(terrain: &Terrain, fluids: &Fluids, seed: u64) -> Self {
        let (water, cell_m) = (fluids.water(), terrain.cell_m() as f32);
        let lasting = |cell: Cell| (water.depth_m(cell) > LASTING_M).then(|| (cell, water.level_m(cell) as f32));
        let levels: Vec<_> = rim(terrain).map(lasting).collect();
        let count = levels.len();
        // The nearest that is wet where this one is dry, or dry where it is wet.
        let nearest = |own: usize| {
            let ways = (1..count / 2)
                .flat_map(|steps| [(steps, (own + steps) % count), (steps, (own + count - steps) % count)]);
            let other = ways.into_iter().find(|&(_, other)| levels[other].is_some() != levels[own].is_some());
            let (far_m, level_m) =
                other.map_or((f32::MAX, None), |(steps, other)| (steps as f32 * cell_m, levels[other]));
            (if levels[own].is_some() { -far_m } else { far_m }, levels[own].or(level_m).unwrap_or(((0, 0), f32::MIN)))
        };
        let (shore_m, water) = (0..count).map(nearest).unzip();
        Self {
            noise: FastNoiseLite::with_seed(seed as i32),
            shore_m,
            water,
            has_sea: levels.iter().flatten().count() as f32 > SEA_SHARE * count as f32,
        }
    }

    /// From −1 to 1, in patches of about this size.
    pub(super) fn patches(&self, at: Vec2, size_m: f32) -> f32 {
        self.noise.get_noise_2d(100.0 * at.x / size_m, 100.0 * at.y / size_m)
    }

    /// How far the land is drawn from where it would lie if it ran straight out, so that valleys and shores wander.
    fn wander_m(&self, terrain: &Terrain, at: Vec2) -> Vec2 {
        let (half_m, own_m) = (0.5 * terrain.size_m(), terrain.size_m().max_element());
        let way = Vec2::new(self.patches(at + 311.0, 1.8 * own_m), self.patches(at - 97.0, 1.8 * own_m));
        0.18 * own_m * way * ramp(0.0, 0.8 * own_m, at.distance(at.clamp(-half_m, half_m)))
    }

    /// The spot that has wandered from this point.
    pub(super) fn spot(&self, terrain: &Terrain, at: Vec2) -> Spot {
        let (half_m, own_m) = (0.5 * terrain.size_m(), terrain.size_m().max_element());
        let (out_m, width_m) = (at.distance(at.clamp(-half_m, half_m)), own_m.max(LEAST_WIDTH_M));
        let edge = at.clamp(-half_m, half_m);
        let (cell, edge_m) = (terrain.cell_at(edge).unwrap_or_default(), terrain.height_at(edge).unwrap_or_default());
        let place = place_on_rim(terrain, cell).min(self.shore_m.len() - 1);
        let (shore_m, (wet_cell, water_m)) = (self.shore_m[place], self.water[place]);
        let hills = |size: f32, from: f32, to: f32| {
            (0.45 + 0.55 * self.patches(at, size * width_m)) * ramp(from, to, out_m / width_m)
        };
        let inland = ramp(0.0, 0.2 * own_m + 0.4 * out_m.min(2.0 * own_m), shore_m);
        let near_m = inland * (0.012 * hills(0.3, 0.0, 0.3) + 0.07 * hills(1.1, 0.25, 1.3));
        let far_m = 0.5 * hills(3.0, 1.2, 5.0) * if self.has_sea { inland * inland } else { 1.0 };
        // The shelf is wide in some places and narrow in others, so that it does not show the map's square.
        let shelf_m = own_m.min(LEAST_WIDTH_M) * (0.85 + 0.7 * self.patches(at + 57.0, 1.1 * own_m));
        let sinking = ramp(0.0, shelf_m, out_m) * ramp(0.0, 0.3 * own_m, -shore_m) * f32::from(self.has_sea);
        let deepening_m = (water_m.max(edge_m - 1e3) - OPEN_SEA_M - edge_m).min(0.0) * sinking;
        let height_m = edge_m + width_m * (near_m + far_m) + deepening_m;
        Spot {
            at: (at + self.wander_m(terrain, at)).extend(height_m).xzy(),
            wet_cell,
            cell,
            out_m,
            shore_m,
            depth_m: water_m - height_m,
        }
    }

    /// The top of the land, or of its water, at a point beyond the map.
    pub fn height_at(&self, terrain: &Terrain, at: Vec2) -> f32 {
        let spot = self.spot(terrain, at - self.wander_m(terrain, at));
        spot.at.y + if spot.shore_m < 0.0 { spot.depth_m.max(0.0) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use loadpath_sim::{Scenario, Simulation};

    use super::*;

    #[test]
    fn the_far_land_meets_the_map_and_a_sea_goes_on_to_the_horizon() {
        for name in ["island", "gorge", "tsunami"] {
            let simulation = Simulation::new(Scenario::built_in(name).unwrap().into()).unwrap();
            let terrain = simulation.world().resource::<Terrain>();
            let land = FarLand::around(terrain, simulation.world().resource(), 1);
            for (place, cell) in rim(terrain).enumerate() {
                assert_eq!(place_on_rim(terrain, cell), place);
                assert!(
                    land.spot(terrain, terrain.position(cell)).at.distance(terrain.point(cell)) < 1e-3,
                    "{name} {cell:?}"
                );
            }
            let south = land.spot(terrain, Vec2::new(0.0, 3000.0));
            assert!(name == "gorge" || south.depth_m > 3.0, "{name}");
        }
    }
}
