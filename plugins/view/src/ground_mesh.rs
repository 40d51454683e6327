//! The triangles and colors of the land.

use bevy::{
    asset::RenderAssetUsages,
    camera::primitives::Aabb,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use fastnoise_lite::FastNoiseLite;
use loadpath_core::{Materials, materials::Pattern};
use loadpath_terrain::{CHUNK_CELLS, Cell, Terrain};

use crate::{
    detail::{self, LEVELS, Sample},
    shading::linear,
};

/// In linear light.
const RIPRAP: Vec3 = Vec3::new(0.42, 0.41, 0.39);

/// Vertices for the ground shader.
#[derive(Default)]
pub struct Surface {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    /// Linear color, and how open to the sky it is.
    colors: Vec<Vec4>,
    /// How rocky and how grassy it is.
    kinds: Vec<Vec2>,
    indices: Vec<u32>,
}

impl Surface {
    fn vertex(&mut self, at: Vec3, normal: Vec3, color: Vec4, kind: Vec2) -> u32 {
        self.positions.push(at);
        self.normals.push(normal);
        self.colors.push(color);
        self.kinds.push(kind);
        self.positions.len() as u32 - 1
    }

    /// Adds a flat-shaded triangle, wound anticlockwise as seen from its front.
    pub fn facet(&mut self, corners: [(Vec3, Vec4); 3], kind: Vec2) {
        let normal = (corners[1].0 - corners[0].0).cross(corners[2].0 - corners[0].0).normalize_or(Vec3::Y);
        let indices = corners.map(|(at, color)| self.vertex(at, normal, color, kind));
        self.indices.extend(indices);
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.kinds)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// Broad patches from −1 to 1, a few tens of cells across.
pub fn patchiness(noise: &FastNoiseLite, (column, row): Cell) -> f32 {
    let at = |scale: f32| noise.get_noise_2d(column as f32 * scale, row as f32 * scale);
    0.75 * at(2.2) + 0.25 * at(9.0)
}

/// A cell's color and kind, before blending with its neighbors.
fn paint(terrain: &Terrain, materials: &Materials, palette: &[Vec3], cell: Cell) -> (Vec3, Vec2) {
    if terrain.riprap().contains_key(&cell) {
        let speckle = FastNoiseLite::new().get_noise_2d(370.0 * cell.0 as f32, 530.0 * cell.1 as f32);
        return (RIPRAP * (1.0 + 0.6 * speckle), Vec2::X);
    }
    let surface = terrain.surface(cell);
    let (color, pattern) = (palette[usize::from(surface.0)], materials[surface].pattern);
    (color, Vec2::new(f32::from(materials[surface].soil.is_none()), f32::from(pattern == Pattern::Grass)))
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

pub fn bounds(terrain: &Terrain, chunk: usize, base_m: f32) -> Aabb {
    let (columns, rows) = terrain.chunk_samples(chunk);
    let [min, max] = [(columns.start, rows.start), (columns.end - 1, rows.end - 1)].map(|cell| terrain.position(cell));
    let has_side = min.min(-max).cmple(-0.499 * terrain.size_m()).any();
    let heights = rows.flat_map(|row| &terrain.heights().row(row)[columns.clone()]).map(|&height_m| height_m as f32);
    let (low_m, high_m) = heights
        .chain(has_side.then_some(base_m))
        .fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)));
    Aabb::from_min_max(min.extend(low_m).xzy(), max.extend(high_m).xzy())
}

pub fn chunk(terrain: &Terrain, materials: &Materials, chunk: usize, level: usize, base_m: f32) -> Mesh {
    let (columns, rows) = terrain.chunk_samples(chunk);
    let palette: Vec<Vec3> = materials.iter().map(|(_, material)| linear(material.color)).collect();
    let (heights, noise) = (terrain.heights(), FastNoiseLite::new());
    let (samples, indices) = detail::indexed(&if level == 0 {
        let (holes, across) = (holes(terrain, chunk), columns.len() - 1);
        let squares = (0..rows.len() - 1).flat_map(|z| (0..across).map(move |x| (x, z)));
        squares.filter(|square| !holes.contains(square)).flat_map(|square| detail::halves(square, 1)).collect()
    } else {
        detail::triangles(level)
    });
    let mut surface = Surface { indices, ..default() };
    for cell in samples.into_iter().map(|(x, z)| (columns.start + x, rows.start + z)) {
        let samples =
            heights.around(cell).into_iter().chain([cell; 2]).map(|near| paint(terrain, materials, &palette, near));
        let (color, kind) =
            samples.fold((Vec3::ZERO, Vec2::ZERO), |sum, (color, kind)| (sum.0 + color / 6.0, sum.1 + kind / 6.0));
        let normal = terrain.normal(cell);
        // Grass is lush in patches and thins on slopes; hollows are darker than ridges.
        let dry = (0.35 + 0.55 * patchiness(&noise, cell) - 1.6 * (1.0 - normal.y)).clamp(-0.35, 1.0);
        let color = color * Vec3::ONE.lerp(Vec3::new(1.0 + 0.85 * dry, 0.94 + 0.22 * dry, 0.85), kind.y);
        let ridge = heights[cell] - heights.around(cell).map(|near| heights[near]).iter().sum::<f64>() / 4.0;
        let openness = 1.0 + (1.3 * ridge / terrain.cell_m()).clamp(-0.25, 0.15) as f32;
        surface.vertex(terrain.point(cell), normal, (color * openness).extend(1.0), kind);
    }

    // The map is a diorama, so its cut sides show the soil on the rock.
    let (last_column, last_row) = (heights.columns() - 1, heights.rows() - 1);
    let sides: [(bool, Vec<Cell>); 4] = [
        (rows.end > last_row, columns.clone().map(|column| (column, last_row)).collect()),
        (rows.start == 0, columns.clone().rev().map(|column| (column, 0)).collect()),
        (columns.start == 0, rows.clone().map(|row| (0, row)).collect()),
        (columns.end > last_column, rows.clone().rev().map(|row| (last_column, row)).collect()),
    ];
    for pair in sides.iter().filter(|side| side.0).flat_map(|side| side.1.windows(2)) {
        let levels = |cell: Cell| {
            let top = terrain.point(cell);
            [top, top - Vec3::Y * terrain.soil_depth_m(cell) as f32, top.with_y(base_m)]
        };
        let (left, right) = (levels(pair[0]), levels(pair[1]));
        for (band, color) in [(0, Vec4::new(0.2, 0.11, 0.055, 1.0)), (1, Vec4::new(0.27, 0.23, 0.2, 1.0))] {
            surface.facet([left[band], left[band + 1], right[band]].map(|at| (at, color)), Vec2::X);
            surface.facet([right[band], left[band + 1], right[band + 1]].map(|at| (at, color)), Vec2::X);
        }
    }
    surface.into_mesh()
}
