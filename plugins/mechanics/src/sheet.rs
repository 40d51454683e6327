//! The geometry of a sheet of fluid: its level, depth and velocity in each cell, and where its shore
//! falls between cells. A renderer takes it as a texture.

use glam::{DVec4, Vec2, Vec4};

use crate::{
    Grid,
    flow::{Crests, sides},
};

/// A thinner film is not drawn.
const VISIBLE_M: f64 = 0.004;
/// The depth given to a cell with no fluid near it.
pub const NONE_NEAR_M: f32 = -1.0;
/// Such a cell's level lies this far under the ground, out of sight.
const BURIED_M: f32 = 0.1;
/// The depth given to a dry cell behind a wall, which ends the sheet just short of that cell's center.
const BEHIND_WALL_M: f32 = -0.02;
/// The least depth given to a shore cell, which keeps it well apart from [`NONE_NEAR_M`].
const HIGHEST_SHORE_M: f32 = -0.45;

/// The scale and offset that turn a world's x and z into a texel's column and row, for a map that
/// is centered on the origin.
pub fn to_texel((columns, rows): (usize, usize), cell_m: f32) -> (f32, Vec2) {
    (cell_m.recip(), 0.5 * Vec2::new(columns as f32 - 1.0, rows as f32 - 1.0))
}

/// Surface, depth and velocity for each cell, from what `fluid` gives: its bed, depth and velocity.
/// A dry cell beside a wet one carries its level on, with a negative depth, so that the shoreline
/// falls between cells where it should.
pub fn texels(
    ground_m: &Grid<f64>,
    crests: &Crests,
    fluid: impl Fn((usize, usize)) -> (f64, f64, [f64; 2]),
) -> Grid<Vec4> {
    let (columns, rows) = ground_m.size();
    let mut texels = Grid::from_fn(columns, rows, |column, row| {
        let (bed_m, depth_m, [east, south]) = fluid((column, row));
        if depth_m >= VISIBLE_M {
            DVec4::new(bed_m + depth_m, depth_m, east, south).as_vec4()
        } else {
            Vec4::new(ground_m[(column, row)] as f32 - BURIED_M, NONE_NEAR_M, 0.0, 0.0)
        }
    });
    let shore = |cell| {
        let wet_sides = sides(ground_m, cell).into_iter().filter(|side| texels[side.0].y > 0.0);
        let (near, face) = wet_sides.max_by(|a, b| texels[a.0].x.total_cmp(&texels[b.0].x))?;
        let (wet, height_m) = (texels[near], ground_m[cell] as f32);
        let texel = if wet.x > height_m && crests.contains_key(&face) {
            wet.with_y(BEHIND_WALL_M)
        } else {
            wet.with_x(wet.x.min(height_m)).with_y((wet.x - height_m).clamp(HIGHEST_SHORE_M, 0.0))
        };
        Some((cell, texel))
    };
    let shores: Vec<_> = texels.cells().filter(|&cell| texels[cell].y < 0.0).filter_map(shore).collect();
    shores.into_iter().for_each(|(cell, texel)| texels[cell] = texel);
    texels
}
