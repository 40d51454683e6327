//! The chips that fly from a break.

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::{Pose, Shape};
use loadpath_connections::Debris;

use crate::{
    ViewSystems,
    pool::Pool,
    shading::SolidMaterial,
    shapes::{UnitMeshes, placement},
    solids::SolidMaterials,
};

/// A chip's sides over its size.
const PROPORTIONS: Vec3 = Vec3::new(1.4, 0.7, 1.0);
/// A chip has no spin of its own, so it is turned by where it is.
const TUMBLE_RAD_M: f32 = 2.5;

#[derive(Component, Default)]
struct DrawnChip;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw.in_set(ViewSystems::Draw));
}

fn draw(
    mut pool: Pool<DrawnChip, SolidMaterial>,
    debris: Res<Debris>,
    (meshes, materials): (Res<UnitMeshes>, Res<SolidMaterials>),
) {
    pool.show(debris.chips().iter().map(|chip| {
        // It shrinks away in its last second.
        let shape = Shape::Box { size: chip.size_m * chip.left_s.min(1.0) * PROPORTIONS };
        let pose = Pose { at: chip.at, rotation: Quat::from_scaled_axis(chip.at * TUMBLE_RAD_M) };
        (meshes.of(shape), materials.of(chip.material), placement(shape, pose), MeshTag(0))
    }));
}
