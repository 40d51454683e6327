//! Meshes for the ground's shader.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

/// What the ground is at one vertex. Colors are in linear light, and each share is from 0 to 1.
#[derive(Clone, Copy)]
pub struct Cover {
    pub soil: Vec3,
    pub rock: Vec3,
    pub rocky: f32,
    pub grassy: f32,
    /// It is −1 under riprap.
    pub sandy: f32,
    /// Of the grass, from −1 to 1.
    pub dry: f32,
    /// The share of the sky that it sees.
    pub open: f32,
    /// It is 0 deep in a cave, where only lamps shine.
    pub daylight: f32,
}

impl Cover {
    pub fn earth(color: Vec3) -> Self {
        Self { soil: color, rock: color, rocky: 0.0, grassy: 0.0, sandy: 0.0, dry: 0.0, open: 1.0, daylight: 1.0 }
    }

    pub fn rock(color: Vec3) -> Self {
        Self { rocky: 1.0, ..Self::earth(color) }
    }

    /// With no strata, however steep it is.
    pub fn plain(color: Vec3) -> Self {
        Self { rocky: -2.0, sandy: 1.0, ..Self::earth(color) }
    }
}

#[derive(Default)]
pub struct Surface {
    vertices: Vec<(Vec3, Vec3, Cover)>,
    pub indices: Vec<u32>,
}

impl Surface {
    pub fn vertex(&mut self, at: Vec3, normal: Vec3, cover: Cover) -> u32 {
        self.vertices.push((at, normal, cover));
        self.vertices.len() as u32 - 1
    }

    /// Adds a flat-shaded triangle, wound anticlockwise as seen from its front.
    pub fn facet(&mut self, corners: [(Vec3, Cover); 3]) {
        let normal = (corners[1].0 - corners[0].0).cross(corners[2].0 - corners[0].0).normalize_or(Vec3::Y);
        let indices = corners.map(|(at, cover)| self.vertex(at, normal, cover));
        self.indices.extend(indices);
    }

    /// Adds an upright face, from the top and the bottom of its left side and of its right.
    pub fn face(&mut self, left: [Vec3; 2], right: [Vec3; 2], [top, bottom]: [Cover; 2]) {
        if left[0].y > left[1].y {
            self.facet([(left[0], top), (left[1], bottom), (right[0], top)]);
        }
        if right[0].y > right[1].y {
            self.facet([(right[0], top), (left[1], bottom), (right[1], bottom)]);
        }
    }

    /// Hangs a strip from these vertices, which run from left to right. It is shaded as they are, so that it passes for ground.
    pub fn skirt(&mut self, hem: impl Iterator<Item = (Vec3, Vec3, Cover)>, depth_m: f32) {
        let drops: Vec<_> = hem
            .map(|(at, normal, cover)| [at, at - Vec3::Y * depth_m].map(|at| self.vertex(at, normal, cover)))
            .collect();
        for pair in drops.windows(2) {
            self.indices.extend([pair[0][0], pair[0][1], pair[1][0], pair[1][0], pair[0][1], pair[1][1]]);
        }
    }

    pub fn into_mesh(self) -> Mesh {
        let covers = || self.vertices.iter().map(|vertex| vertex.2);
        let pairs = |pick: fn(Cover) -> [f32; 2]| covers().map(pick).collect::<Vec<_>>();
        let colors = |pick: fn(Cover) -> Vec4| covers().map(pick).collect::<Vec<_>>();
        let (positions, normals): (Vec<Vec3>, Vec<Vec3>) = self.vertices.iter().map(|&(at, way, _)| (at, way)).unzip();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, pairs(|cover| [cover.rocky, cover.grassy]))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, pairs(|cover| [cover.sandy, cover.dry]))
            .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, colors(|cover| cover.rock.extend(cover.open)))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors(|cover| cover.soil.extend(cover.daylight)))
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
