//! The numbers in the texture that water is drawn from.

use loadpath_core::input::Invalid;
use loadpath_fluids::Fluids;
use loadpath_mechanics::{flow::Crests, sheet};
use loadpath_sim::{Origin, Simulation};
use loadpath_terrain::{Terrain, elevation::Heights};

use super::{Log, Sample, largest};

/// Single precision, on numbers up to a hundred.
const SINGLE: f64 = 1e-5;

pub(super) fn texture(log: &mut Log) -> Result<(), Invalid> {
    // An oblong map of 2 m cells, whose ground rises 0.1 m a column and 0.01 m a row.
    let (columns, rows) = (40, 13);
    let heights_m =
        loadpath_mechanics::Grid::from_fn(columns, rows, |column, row| 0.1 * column as f64 + 0.01 * row as f64);
    let origin =
        Origin::imported("check", Heights { heights_m, cell_m: 2.0, notes: Vec::new(), location: None, aerial: None });
    let lake = Sample(Simulation::new(origin)?).edit("Fill((at: (-38, 0), level: 2.075))")?;
    let (terrain, water) = (lake.get::<Terrain>(), lake.get::<Fluids>().water());
    let (scale, offset) = sheet::to_texel((columns, rows), 2.0);
    let cells = terrain.heights().cells();
    let missed =
        cells.map(|cell| (terrain.position(cell) * scale + offset).distance((cell.0 as f32, cell.1 as f32).into()));
    log.within(
        "texture coordinates put each cell on its own texel",
        0.0,
        largest(missed.map(f64::from)),
        SINGLE,
        "texels",
    );

    let fluid = |cell| (water.bed_m(cell), water.depth_m(cell), water.velocity_m_s(cell));
    let texels = sheet::texels(terrain.heights(), &Crests::new(), fluid);
    log.within("a lake's level in the texture", 2.075, texels[(7, 3)].x.into(), SINGLE, "m");
    log.within("its depth there", 2.075 - 0.73, texels[(7, 3)].y.into(), SINGLE, "m");
    let [wet_m, dry_m] = [20, 21].map(|column| f64::from(texels[(column, 0)].y));
    log.within("the drawn shoreline, between two cells", 20.75, 20.0 + wet_m / (wet_m - dry_m), SINGLE, "texels");
    Ok(())
}
