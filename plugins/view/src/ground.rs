//! The land: chunks that are meshed again only when they change, under a map of its state.

use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    prelude::*,
    render::render_resource::TextureFormat,
};
use loadpath_core::{Materials, Tick, clock::TICKS_PER_WEATHER_STEP};
use loadpath_terrain::{Cell, Screen, Terrain};

use crate::{
    HazardMap, Overlay, Scenery,
    detail::{Eye, LEVELS},
    ground_mesh,
    overlay::contour_interval_m,
    shading::{GroundMaterial, NOISE, map_image},
};

/// Chunks meshed because they were new or had changed, since the game began.
#[derive(Resource, Default)]
pub struct ChunkUpdates(pub u64);

#[derive(Resource)]
pub(crate) struct Ground {
    pub material: Handle<GroundMaterial>,
    /// The bottom of the diorama.
    base_m: f32,
    /// What the state map was painted for.
    painted: Option<(Overlay, Stamp)>,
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
pub(crate) struct Chunk {
    index: usize,
    revision: Option<u64>,
    errors_m: [f32; LEVELS],
    /// Each is made when it is first wanted, and kept until the chunk changes.
    meshes: [Option<Handle<Mesh>>; LEVELS],
}

pub(crate) fn spawn(
    mut commands: Commands,
    terrain: Res<Terrain>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<GroundMaterial>>,
) {
    let state = images.add(map_image(terrain.heights().size(), TextureFormat::Rgba8Unorm));
    let to_map = (terrain.size_m() + terrain.cell_m() as f32).recip().extend(0.5).extend(0.5);
    let material = materials.add(GroundMaterial { to_map, marks: Vec4::ZERO, noise: NOISE, state });
    for index in 0..terrain.chunk_count() {
        commands.spawn((Scenery, Chunk { index, ..default() }, MeshMaterial3d(material.clone())));
    }
    let base_m = terrain.heights().range().0 as f32 - (0.05 * terrain.size_m().max_element()).max(6.0);
    commands.insert_resource(Ground { material, base_m, painted: None });
}

pub(crate) fn remesh(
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
            *bounds = ground_mesh::bounds(&terrain, index, ground.base_m);
            updates.0 += 1;
        }
        let level = eye.level(Vec3::ZERO, &bounds, terrain.cell_m() as f32, chunk.errors_m);
        let make = || meshes.add(ground_mesh::chunk(&terrain, &materials, index, level, ground.base_m));
        shown.set_if_neq(Mesh3d(chunk.meshes[level].get_or_insert_with(make).clone()));
    }
}

pub(crate) fn paint(world: &mut World) {
    let (terrain, overlay) = (world.resource::<Terrain>(), *world.resource::<Overlay>());
    let wanted = Some((overlay, Stamp::of(terrain, *world.resource())));
    if world.resource::<Ground>().painted == wanted && !world.is_resource_changed::<HazardMap>() {
        return;
    }
    let (screen, legend) = (Screen::of(world), overlay.legend(world));
    let hazard = world.resource::<HazardMap>().0.as_ref().filter(|map| map.size() == terrain.heights().size());
    let colored = |value: Option<f64>| {
        legend.as_ref().zip(value).map(|(legend, value)| legend.color(value)).map_or([0; 4], |[r, g, b]| [r, g, b, 255])
    };
    let texel = |cell: Cell| match overlay {
        Overlay::None => [(terrain.moisture()[cell] * 2.55) as u8, (terrain.burn()[cell] * 2.55) as u8, 0, 0],
        Overlay::Safety => {
            let check = screen.check(cell);
            colored(check.governing().map(|(factor, _)| factor).or(check.slope.map(|_| f64::MAX)))
        }
        Overlay::Moisture => colored(Some(terrain.moisture()[cell].into())),
        Overlay::Contours => colored(Some(terrain.heights()[cell])),
        Overlay::Hazard => colored(hazard.map(|map| 100.0 * map[cell]).filter(|&percent| percent > 0.0)),
        // The ground turns gray, so that the parts' colors stand out.
        _ => [0; 4],
    };
    let bytes = terrain.heights().cells().flat_map(texel).collect();
    let interval_m = if overlay == Overlay::Contours { contour_interval_m(terrain) as f32 } else { 0.0 };

    let mut ground = world.resource_mut::<Ground>();
    ground.painted = wanted;
    let handle = ground.material.clone();
    let state = world.resource_mut::<Assets<GroundMaterial>>().get_mut(&handle).map(|mut material| {
        material.marks = Vec4::new(interval_m, f32::from(overlay != Overlay::None), 0.0, 0.0);
        material.state.clone()
    });
    if let Some(mut image) = state.and_then(|state| world.resource_mut::<Assets<Image>>().into_inner().get_mut(&state))
    {
        image.data = Some(bytes);
    }
}
