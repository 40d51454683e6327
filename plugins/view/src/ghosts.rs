//! The preview of what the tool in hand would build.

use bevy::{asset::uuid_handle, mesh::MeshTag, prelude::*};
use loadpath_bodies::{Pose, Shape};
use loadpath_core::materials::Pattern;

use crate::{
    ViewSystems,
    pool::Pool,
    shading::SolidMaterial,
    shapes::{UnitMeshes, placement},
};

const MATERIAL: Handle<SolidMaterial> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000009");
const SEE_THROUGH_GOLD: Vec4 = Vec4::new(1.0, 0.85, 0.45, 0.55);

/// What the tool in hand would build, drawn see-through.
#[derive(Resource, Default)]
pub struct Ghosts(pub Vec<(Shape, Pose)>);

#[derive(Component, Default)]
struct DrawnGhost;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Ghosts>()
        .add_systems(Startup, make_material)
        .add_systems(PostUpdate, draw.in_set(ViewSystems::Draw));
}

fn make_material(mut materials: ResMut<Assets<SolidMaterial>>) -> Result {
    Ok(materials.insert(&MATERIAL, SolidMaterial::new(SEE_THROUGH_GOLD, Pattern::Metal))?)
}

fn draw(mut pool: Pool<DrawnGhost, SolidMaterial>, ghosts: Res<Ghosts>, meshes: Res<UnitMeshes>) {
    let item = |&(shape, pose): &_| (meshes.of(shape), MeshMaterial3d(MATERIAL), placement(shape, pose), MeshTag(0));
    pool.show(ghosts.0.iter().map(item));
}
