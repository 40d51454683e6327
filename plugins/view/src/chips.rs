//! The chips that fly from a break.

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::{Pose, Shape};
use loadpath_connections::Debris;
use loadpath_core::{Materials, materials::Pattern};

use crate::{
    ViewSystems,
    pool::Pool,
    shading::SolidMaterial,
    shapes::{UnitMeshes, placement},
    solids::SolidMaterials,
};

/// A chip has no spin of its own, so it is turned by where it is.
const TUMBLE_RAD_M: f32 = 2.5;

#[derive(Component, Default)]
struct DrawnChip;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw.in_set(ViewSystems::Draw));
}

fn draw(
    mut pool: Pool<DrawnChip, SolidMaterial>,
    (debris, table): (Res<Debris>, Res<Materials>),
    (meshes, materials): (Res<UnitMeshes>, Res<SolidMaterials>),
) {
    pool.show(debris.chips().iter().map(|chip| {
        // Wood splinters, metal tears into shards, and the rest crumbles.
        let (mesh, proportions) = match table[chip.material].pattern {
            Pattern::Wood => (meshes.wedge(), Vec3::new(5.0, 0.5, 0.8)),
            Pattern::Metal => (meshes.sail(), Vec3::new(2.4, 1.8, 0.25)),
            _ => (meshes.crumb(), Vec3::new(1.6, 1.0, 1.3)),
        };
        // It shrinks away in its last second.
        let shape = Shape::Box { size: chip.size_m * chip.left_s.min(1.0) * proportions };
        let pose = Pose { at: chip.at, rotation: Quat::from_scaled_axis(chip.at * TUMBLE_RAD_M) };
        (mesh, materials.of(chip.material), placement(shape, pose), MeshTag(0))
    }));
}
