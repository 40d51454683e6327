//! The same scene in Bevy's `StandardMaterial`, to time the game's own shaders against.

use bevy::{ecs::query::QueryFilter, mesh::VertexAttributeValues, platform::collections::HashMap, prelude::*};
use loadpath_bodies::Solid;

use crate::{
    ViewSystems,
    fluids::Tile,
    shading::{FluidMaterial, GroundMaterial, PlantMaterial, SolidMaterial},
    water_color,
};

/// Dresses the land, trees, solids and fluids that are there now in the stock material. That cannot
/// lift a sheet by a texture, so fluids keep their present shape.
#[derive(Message)]
pub struct UseStockMaterial;

/// One of the game's materials, as a plain color in linear light.
trait StockColor: Material {
    fn stock_color(&self) -> Vec4;
}

impl StockColor for FluidMaterial {
    fn stock_color(&self) -> Vec4 {
        water_color::at_depth(3.0).extend(0.9)
    }
}

impl StockColor for GroundMaterial {
    /// The color is in the vertices.
    fn stock_color(&self) -> Vec4 {
        Vec4::ONE
    }
}

impl StockColor for PlantMaterial {
    fn stock_color(&self) -> Vec4 {
        Vec4::ONE
    }
}

impl StockColor for SolidMaterial {
    fn stock_color(&self) -> Vec4 {
        self.color
    }
}

pub(crate) fn plugin(app: &mut App) {
    let dress_all = (
        dress::<FluidMaterial, ()>,
        dress::<GroundMaterial, ()>,
        dress::<PlantMaterial, ()>,
        dress::<SolidMaterial, With<Solid>>,
    );
    let swap = (freeze_fluids, dress_all).chain_ignore_deferred().run_if(on_message::<UseStockMaterial>);
    app.add_message::<UseStockMaterial>().add_systems(PostUpdate, swap.in_set(ViewSystems::Dress));
}

fn freeze_fluids(
    mut commands: Commands,
    tiles: Query<(Entity, &Mesh3d, &Transform, &MeshMaterial3d<FluidMaterial>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    (materials, images): (Res<Assets<FluidMaterial>>, Res<Assets<Image>>),
) {
    for (entity, flat, pose, material) in &tiles {
        let frozen = meshes.get(flat).zip(materials.get(material));
        if let Some(mesh) = frozen.and_then(|(flat, material)| lifted(flat.clone(), pose, material, &images)) {
            commands.entity(entity).insert(Mesh3d(meshes.add(mesh))).remove::<Tile>();
        }
    }
}

/// Does to a flat tile what the fluid's vertex shader would.
fn lifted(mut mesh: Mesh, pose: &Transform, material: &FluidMaterial, images: &Assets<Image>) -> Option<Mesh> {
    let cells = images.get(&material.cells)?;
    let VertexAttributeValues::Float32x3(positions) = mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)? else {
        return None;
    };
    for position in positions {
        let texel = (pose.transform_point((*position).into()).xz() * material.grid.z + material.grid.xy()).round();
        let texel = texel.as_uvec2().min(cells.size() - 1);
        let surface_m = cells.get_color_at(texel.x, texel.y).ok()?.to_linear().red;
        position[1] = surface_m;
    }
    Some(mesh.with_computed_smooth_normals())
}

/// Gives one stock material for each of the game's, so that the same things still batch.
fn dress<M: StockColor, F: QueryFilter>(
    mut commands: Commands,
    wearers: Query<(Entity, &MeshMaterial3d<M>), F>,
    own: Res<Assets<M>>,
    mut stock: ResMut<Assets<StandardMaterial>>,
) {
    let mut convert = |material: &M| stock.add(Color::from(LinearRgba::from_vec4(material.stock_color())));
    let converted: HashMap<_, _> = own.iter().map(|(id, material)| (id, convert(material))).collect();
    for (entity, worn) in &wearers {
        if let Some(material) = converted.get(&worn.id()) {
            commands.entity(entity).remove::<MeshMaterial3d<M>>().insert(MeshMaterial3d(material.clone()));
        }
    }
}
