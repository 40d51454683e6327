//! The triangles and colors of the land.

use bevy::{camera::primitives::Aabb, prelude::*};
use fastnoise_lite::FastNoiseLite;
use loadpath_core::{MaterialId, Materials, materials::Pattern};
use loadpath_terrain::{CHUNK_CELLS, Cell, Terrain};

use crate::{
    detail::{self, LEVELS, Sample},
    shading::linear,
    surface::{Cover, Surface},
};

/// What lies under turf, in linear light.
pub const LOAM: Vec3 = Vec3::new(0.2, 0.12, 0.06);
/// The map's edge hangs down this many cells, which hides any crack between it and the land beyond.
pub const SKIRT_CELLS: f32 = 3.0;
/// The horizon is looked for at these distances, in cells.
const HORIZON_CELLS: [isize; 2] = [2, 6];

/// Finds the [`Cover`] of cells.
pub struct Painter<'a> {
    terrain: &'a Terrain,
    /// Each material by itself.
    covers: Vec<Cover>,
    noise: FastNoiseLite,
}

/// Broad patches from −1 to 1, a few tens of cells across.
pub fn patchiness(noise: &FastNoiseLite, (column, row): Cell) -> f32 {
    let at = |scale: f32| noise.get_noise_2d(column as f32 * scale, row as f32 * scale);
    0.75 * at(2.2) + 0.25 * at(9.0)
}

impl<'a> Painter<'a> {
    pub fn new(terrain: &'a Terrain, materials: &Materials) -> Self {
        let covers = materials.iter().map(|(_, material)| match &material.soil {
            None => Cover::rock(linear(material.color)),
            Some(_) if material.pattern == Pattern::Grass => Cover { grassy: 1.0, ..Cover::earth(LOAM) },
            Some(soil) => {
                let is_sand = soil.cohesion_pa == 0.0 && soil.grain_m.is_none_or(|grain_m| grain_m < 0.002);
                Cover { sandy: is_sand.into(), ..Cover::earth(linear(material.color)) }
            }
        });
        Self { terrain, covers: covers.collect(), noise: FastNoiseLite::new() }
    }

    pub fn of(&self, material: MaterialId) -> Cover {
        self.covers[usize::from(material.0)]
    }

    /// How dry its grass is: lush in patches, and on slopes.
    pub fn dry(&self, cell: Cell) -> f32 {
        (0.15 + 0.6 * patchiness(&self.noise, cell) - 1.2 * (1.0 - self.terrain.normal(cell).y)).clamp(-0.6, 1.0)
    }

    /// The share of the sky that is above the ground around it, leaving its own slope out.
    fn open(&self, (column, row): Cell) -> f32 {
        let (heights, (columns, rows)) = (self.terrain.heights(), self.terrain.heights().size());
        let rise = |x: isize, z: isize| {
            let near = (column.saturating_add_signed(x).min(columns - 1), row.saturating_add_signed(z).min(rows - 1));
            ((heights[near] - heights[(column, row)]) / self.terrain.cell_m()) as f32 / (x as f32).hypot(z as f32)
        };
        let hollow = |(x, z): (isize, isize)| {
            HORIZON_CELLS
                .map(|far| (rise(x * far, z * far) + rise(-x * far, -z * far)).clamp(-0.3, 1.5))
                .iter()
                .sum::<f32>()
        };
        (1.0 - 0.075 * [(1, 0), (0, 1), (1, 1), (1, -1)].map(hollow).iter().sum::<f32>()).clamp(0.4, 1.1)
    }

    /// The shares are smoothed over its neighbors, so that edges curve. The colors come only from those that have them.
    pub fn cover(&self, cell: Cell) -> Cover {
        let terrain = self.terrain;
        let (mut soil, mut rock) = (self.of(terrain.soil(cell)).soil.extend(1.0) * 1e-3, Vec4::ZERO);
        let (mut grassy, mut sandy, mut stony) = (0.0, 0.0, 0.0);
        for near in terrain.heights().around(cell).into_iter().chain([cell; 2]) {
            let own = self.of(terrain.surface(near));
            rock += own.rock.extend(1.0) * own.rocky;
            soil += own.soil.extend(1.0) * (1.0 - own.rocky) * (1.0 - 0.95 * own.grassy);
            (grassy, sandy) = (grassy + own.grassy / 6.0, sandy + own.sandy);
            stony += f32::from(terrain.riprap().contains_key(&near)) / 6.0;
        }
        let rocky = rock.w / (rock.w + soil.w);
        rock += self.of(terrain.rock(cell)).rock.extend(1.0) * 1e-3;
        Cover {
            soil: soil.xyz() / soil.w,
            rock: rock.xyz() / rock.w,
            rocky,
            grassy,
            sandy: if stony > 0.0 { -stony } else { sandy / soil.w },
            dry: self.dry(cell),
            open: self.open(cell),
            daylight: 1.0,
        }
    }
}

/// The cells along each side of the map within these spans, from left to right as seen from outside.
pub fn sides(terrain: &Terrain, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> Vec<Vec<Cell>> {
    let (last_column, last_row) = (terrain.heights().columns() - 1, terrain.heights().rows() - 1);
    let sides: [(bool, Vec<Cell>); 4] = [
        (rows.end > last_row, columns.clone().map(|column| (column, last_row)).collect()),
        (rows.start == 0, columns.clone().rev().map(|column| (column, 0)).collect()),
        (columns.start == 0, rows.clone().map(|row| (0, row)).collect()),
        (columns.end > last_column, rows.clone().rev().map(|row| (last_column, row)).collect()),
    ];
    sides.into_iter().filter(|side| side.0).map(|side| side.1).collect()
}

/// The squares of a chunk that the mouths of caves take out.
fn holes(terrain: &Terrain, chunk: usize) -> Vec<Sample> {
    let (columns, rows) = terrain.chunk_samples(chunk);
    let mouths = terrain.caves().iter().flat_map(|cave| &cave.holes);
    let inside = mouths.filter(|hole| columns.contains(&hole.0) && rows.contains(&hole.1));
    inside.map(|hole| (hole.0 - columns.start, hole.1 - rows.start)).collect()
}

/// A chunk that is cut short by the map's edge, or has a cave's mouth, has only its finest level.
pub fn errors_m(terrain: &Terrain, chunk: usize) -> [f32; LEVELS] {
    let (columns, rows) = terrain.chunk_samples(chunk);
    if columns.len().min(rows.len()) <= CHUNK_CELLS || !holes(terrain, chunk).is_empty() {
        return [f32::INFINITY; LEVELS];
    }
    detail::errors_m(|(x, z)| terrain.heights()[(columns.start + x, rows.start + z)] as f32)
}

pub fn bounds(terrain: &Terrain, chunk: usize) -> Aabb {
    let (columns, rows) = terrain.chunk_samples(chunk);
    let [min, max] = [(columns.start, rows.start), (columns.end - 1, rows.end - 1)].map(|cell| terrain.position(cell));
    let heights = rows.flat_map(|row| &terrain.heights().row(row)[columns.clone()]).map(|&height_m| height_m as f32);
    let (low_m, high_m) = heights.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)));
    Aabb::from_min_max(min.extend(low_m - SKIRT_CELLS * terrain.cell_m() as f32).xzy(), max.extend(high_m).xzy())
}

pub fn chunk(terrain: &Terrain, materials: &Materials, chunk: usize, level: usize, has_skirt: bool) -> Mesh {
    let ((columns, rows), painter) = (terrain.chunk_samples(chunk), Painter::new(terrain, materials));
    let (samples, indices) = detail::indexed(&if level == 0 {
        let (holes, across) = (holes(terrain, chunk), columns.len() - 1);
        let squares = (0..rows.len() - 1).flat_map(|z| (0..across).map(move |x| (x, z)));
        squares.filter(|square| !holes.contains(square)).flat_map(|square| detail::halves(square, 1)).collect()
    } else {
        detail::triangles(level)
    });
    let mut surface = Surface::default();
    surface.indices = indices;
    for cell in samples.into_iter().map(|(x, z)| (columns.start + x, rows.start + z)) {
        surface.vertex(terrain.point(cell), terrain.normal(cell), painter.cover(cell));
    }
    for side in sides(terrain, columns, rows).into_iter().filter(|_| has_skirt) {
        let hems = side.into_iter().map(|cell| (terrain.point(cell), terrain.normal(cell), painter.cover(cell)));
        surface.skirt(hems, SKIRT_CELLS * terrain.cell_m() as f32);
    }
    surface.into_mesh()
}
