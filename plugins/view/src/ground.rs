//! The land: chunks that are meshed again only when they change, and the materials of all that lies on it.

use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    prelude::*,
    render::render_resource::TextureFormat,
};
use loadpath_core::{Materials, Tick, clock::TICKS_PER_WEATHER_STEP, materials::Pattern};
use loadpath_sim::{Origin, Wind};
use loadpath_terrain::Terrain;

use crate::{
    Overlay, Quality, ReducedMotion, ViewSystems,
    detail::{Eye, LEVELS},
    ground_mesh,
    schedule::Scenery,
    shading::{GroundMaterial, PlantMaterial, linear},
    sky::Lighting,
    textures::{COBBLES, NOISE, map_image},
};

/// For a table of materials that has no turf.
const USUAL_GRASS: (u8, u8, u8) = (104, 156, 66);
/// A tree's top leans this far in a gale, and flutters this far in a calm. They were chosen by eye.
const GALE_LEAN_M: f32 = 0.9;
const GALE_M_S: f32 = 30.0;
const FLUTTER_M: f32 = 0.05;

/// Chunks meshed because they were new or had changed, since the game began.
#[derive(Resource, Default)]
pub struct ChunkUpdates(pub u64);

#[derive(Resource)]
pub(crate) struct Ground {
    pub material: Handle<GroundMaterial>,
    pub plants: Handle<PlantMaterial>,
    /// Whether the map ends in cut sides, with nothing beyond. Made-up land beside a real place would mislead.
    pub is_diorama: bool,
}

/// Changes whenever the ground's shape or weathering may have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(u64, u64);

impl Stamp {
    pub fn of(terrain: &Terrain, tick: Tick) -> Self {
        Self(tick.0 / TICKS_PER_WEATHER_STEP, terrain.revision())
    }
}

#[derive(Component, Default)]
#[require(Mesh3d, Aabb, NoAutoAabb)]
struct Chunk {
    index: usize,
    revision: Option<u64>,
    errors_m: [f32; LEVELS],
    /// Each is made when it is first wanted, and kept until the chunk changes.
    meshes: [Option<Handle<Mesh>>; LEVELS],
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ChunkUpdates>().add_systems(
        PostUpdate,
        (
            make_material.in_set(ViewSystems::Prepare),
            spawn.in_set(ViewSystems::Rebuild),
            (remesh, stir_plants).in_set(ViewSystems::Draw),
            light_vertices.in_set(ViewSystems::Follow),
        ),
    );
}

fn make_material(
    mut commands: Commands,
    (terrain, origin, table): (Res<Terrain>, Res<Origin>, Res<Materials>),
    mut images: ResMut<Assets<Image>>,
    (mut materials, mut plants): (ResMut<Assets<GroundMaterial>>, ResMut<Assets<PlantMaterial>>),
) {
    let state = images.add(map_image(terrain.heights().size(), TextureFormat::Rgba8Unorm));
    let to_map = (terrain.size_m() + terrain.cell_m() as f32).recip().extend(0.5).extend(0.5);
    let aerial = origin.heights.as_ref().and_then(|heights| heights.aerial.as_ref()?.rgb()).map(|(size, pixels)| {
        let data = pixels.chunks_exact(3).flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
        images.add(Image { data: Some(data), ..map_image(size, TextureFormat::Rgba8UnormSrgb) })
    });
    let turf = table.iter().find(|(_, material)| material.pattern == Pattern::Grass);
    let grass = linear(turf.map_or(USUAL_GRASS, |(_, material)| material.color)).extend(1.0);
    commands.insert_resource(Ground {
        plants: plants.add(PlantMaterial {
            light: default(),
            to_map,
            breeze: Vec4::ZERO,
            grass,
            cobbles: COBBLES,
            state: state.clone(),
        }),
        material: materials.add(GroundMaterial {
            is_plain: false,
            light: default(),
            to_map,
            marks: Vec4::ZERO,
            grass,
            noise: NOISE,
            state,
            aerial,
            cobbles: COBBLES,
        }),
        is_diorama: origin.heights.is_some(),
    });
}

/// Like [`stir_plants`], it writes a material only when that has changed, since a write sends every plant and chunk
/// to the adapter again.
fn light_vertices(
    (mut grounds, mut plants): (ResMut<Assets<GroundMaterial>>, ResMut<Assets<PlantMaterial>>),
    (ground, lighting, quality): (Res<Ground>, Res<Lighting>, Res<Quality>),
) {
    let is_plain = *quality == Quality::Low;
    let is_stale = |now: &GroundMaterial| now.is_plain != is_plain || is_plain && now.light != lighting.0;
    if grounds.get(&ground.material).is_some_and(is_stale)
        && let Some((mut land, mut growth)) = grounds.get_mut(&ground.material).zip(plants.get_mut(&ground.plants))
    {
        (land.is_plain, land.light, growth.light) = (is_plain, lighting.0, lighting.0);
    }
}

fn stir_plants(
    mut plants: ResMut<Assets<PlantMaterial>>,
    (ground, grounds): (Res<Ground>, Res<Assets<GroundMaterial>>),
    (wind, calm, overlay): (Res<Wind>, Res<ReducedMotion>, Res<Overlay>),
) {
    let lean_m = (wind.velocity_m_s().xz() / GALE_M_S).clamp_length_max(1.3) * GALE_LEAN_M;
    let breeze = lean_m.extend(if calm.0 { 0.0 } else { FLUTTER_M + 0.35 * lean_m.length() }).extend(0.0);
    let to_map = grounds
        .get(&ground.material)
        .filter(|_| overlay.on_land() == Overlay::None)
        .map_or(Vec4::ZERO, |ground| ground.to_map);
    if plants.get(&ground.plants).is_some_and(|now| (now.breeze, now.to_map) != (breeze, to_map))
        && let Some(mut material) = plants.get_mut(&ground.plants)
    {
        (material.breeze, material.to_map) = (breeze, to_map);
    }
}

fn spawn(mut commands: Commands, terrain: Res<Terrain>, ground: Res<Ground>) {
    for index in 0..terrain.chunk_count() {
        commands.spawn((Scenery, Chunk { index, ..default() }, MeshMaterial3d(ground.material.clone())));
    }
}

fn remesh(
    mut chunks: Query<(&mut Chunk, &mut Mesh3d, &mut Aabb)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut updates: ResMut<ChunkUpdates>,
    (terrain, materials, ground): (Res<Terrain>, Res<Materials>, Res<Ground>),
    eye: Eye,
) {
    for (mut chunk, mut shown, mut bounds) in &mut chunks {
        let (index, revision) = (chunk.index, Some(terrain.chunk_revision(chunk.index)));
        if chunk.revision != revision {
            *chunk = Chunk { index, revision, errors_m: ground_mesh::errors_m(&terrain, index), meshes: default() };
            *bounds = ground_mesh::bounds(&terrain, index);
            updates.0 += 1;
        }
        let level = eye.level(Vec3::ZERO, &bounds, terrain.cell_m() as f32, chunk.errors_m);
        let make = || meshes.add(ground_mesh::chunk(&terrain, &materials, index, level, !ground.is_diorama));
        shown.set_if_neq(Mesh3d(chunk.meshes[level].get_or_insert_with(make).clone()));
    }
}
