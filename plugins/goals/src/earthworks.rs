//! How much ground a design has moved and replanted.

use loadpath_core::{MaterialId, Materials};
use loadpath_mechanics::{Grid, Portable};
use loadpath_terrain::Terrain;

/// A heap is paid for as a bank whose sides rise no more steeply than this, which is 45°. A brush can raise
/// a sheer ridge of rock that never breaks, and that must not be a cheap wall. It is a game rule.
const STEEPEST_BANK: f64 = 1.0;

/// The ground at one cell.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub height_m: f64,
    pub soil_m: f64,
    pub surface: MaterialId,
}

pub(crate) struct Earthworks {
    pub moved_m3: f64,
    pub planted_m2: f64,
}

/// In row order.
pub(crate) fn columns(terrain: &Terrain) -> impl Iterator<Item = Column> {
    terrain.heights().cells().map(|cell| Column {
        height_m: terrain.heights()[cell],
        soil_m: terrain.soil_depth_m(cell),
        surface: terrain.surface(cell),
    })
}

impl Earthworks {
    /// What it takes to turn the `first` ground into the present one. Where planting is not on sale, another
    /// soil can only have come by digging the first one out.
    pub fn since(
        first: impl Iterator<Item = Column>,
        terrain: &Terrain,
        materials: &Materials,
        sells_planting: bool,
    ) -> Self {
        let (mut moved_m, mut planted, mut heaps_m) = (0.0, 0.0, terrain.heights().map(|_| 0.0));
        for ((now, first), heap_m) in columns(terrain).zip(first).zip(heaps_m.values_mut()) {
            let other_soil = now.surface != first.surface && materials[now.surface].soil.is_some();
            // Of the ground that is there both before and after.
            let top_m = now.height_m.min(first.height_m);
            let [soil_m, first_soil_m] =
                [now, first].map(|column| (column.soil_m - (column.height_m - top_m)).max(0.0));
            let replaced_m = match (other_soil, sells_planting) {
                (false, _) => (soil_m - first_soil_m).abs(),
                (true, true) => (first_soil_m - soil_m).max(0.0),
                (true, false) => soil_m.max(first_soil_m),
            };
            // What was replaced was dug out, and then filled in.
            moved_m += first.height_m - top_m + 2.0 * replaced_m;
            *heap_m = now.height_m - top_m;
            planted += f64::from(other_soil);
        }
        let area_m2 = terrain.cell_m().squared();
        Self { moved_m3: (moved_m + banked_m(heaps_m, terrain.cell_m())) * area_m2, planted_m2: planted * area_m2 }
    }
}

/// The sum of the heaps' depths, once each has been filled out to [`STEEPEST_BANK`].
fn banked_m(mut heaps_m: Grid<f64>, cell_m: f64) -> f64 {
    let (straight_m, diagonal_m) = (STEEPEST_BANK * cell_m, STEEPEST_BANK * cell_m * std::f64::consts::SQRT_2);
    // A chamfer sweep spreads each heap to the cells after it. Reversing the grid turns it half round for the rest.
    for _ in 0..2 {
        for (column, row) in heaps_m.cells() {
            let (west, north) = (column.wrapping_sub(1), row.wrapping_sub(1));
            let before = [
                ((west, row), straight_m),
                ((column, north), straight_m),
                ((west, north), diagonal_m),
                ((column + 1, north), diagonal_m),
            ];
            let on_map = before.into_iter().filter(|((x, z), _)| *x < heaps_m.columns() && *z < heaps_m.rows());
            let bank_m = on_map.map(|(near, fall_m)| heaps_m[near] - fall_m).fold(heaps_m[(column, row)], f64::max);
            heaps_m[(column, row)] = bank_m;
        }
        heaps_m.values_mut().reverse();
    }
    heaps_m.values().iter().sum()
}
