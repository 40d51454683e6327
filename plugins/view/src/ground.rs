//! The land: chunks that are meshed again only when they change, under a map of its state.

use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    prelude::*,
    render::render_resource::TextureFormat,
};
use loadpath_core::{Materials, Tick, clock::TICKS_PER_WEATHER_STEP};
use loadpath_fluids::Erosion;
use loadpath_sim::Origin;
use loadpath_terrain::{Cell, Screening, Terrain};

use crate::{
    HazardMap, Legends, Overlay, ViewSystems,
    detail::{Eye, LEVELS},
    ground_mesh,
    overlay::contour_interval_m,
    schedule::Scenery,
    shading::{GroundMaterial, NOISE, map_image},
};

/// A deposit this deep hides the ground under it.
const COVERING_DEPOSIT_M: f64 = 0.05;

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
            (remesh, paint).in_set(ViewSystems::Draw),
        ),
    );
}

fn make_material(
    mut commands: Commands,
    (terrain, origin): (Res<Terrain>, Res<Origin>),
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<GroundMaterial>>,
) {
    let state = images.add(map_image(terrain.heights().size(), TextureFormat::Rgba8Unorm));
    let to_map = (terrain.size_m() + terrain.cell_m() as f32).recip().extend(0.5).extend(0.5);
    let aerial = origin.heights.as_ref().and_then(|heights| heights.aerial.as_ref()?.rgb()).map(|(size, pixels)| {
        let data = pixels.chunks_exact(3).flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
        images.add(Image { data: Some(data), ..map_image(size, TextureFormat::Rgba8UnormSrgb) })
    });
    let material = materials.add(GroundMaterial { to_map, marks: Vec4::ZERO, noise: NOISE, state, aerial });
    let base_m = terrain.heights().range().0 as f32 - (0.05 * terrain.size_m().max_element()).max(6.0);
    commands.insert_resource(Ground { material, base_m, painted: None });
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
            *bounds = ground_mesh::bounds(&terrain, index, ground.base_m);
            updates.0 += 1;
        }
        let level = eye.level(Vec3::ZERO, &bounds, terrain.cell_m() as f32, chunk.errors_m);
        let make = || meshes.add(ground_mesh::chunk(&terrain, &materials, index, level, ground.base_m));
        shown.set_if_neq(Mesh3d(chunk.meshes[level].get_or_insert_with(make).clone()));
    }
}

/// Fills the state map: with dampness, burn and fresh deposit in natural colors, and otherwise with the overlay's colors.
fn paint(
    mut ground: ResMut<Ground>,
    (mut materials, mut images): (ResMut<Assets<GroundMaterial>>, ResMut<Assets<Image>>),
    (terrain, tick, screening, erosion): (Res<Terrain>, Res<Tick>, Screening, Res<Erosion>),
    (overlay, hazard, legends): (Res<Overlay>, Res<HazardMap>, Legends),
) {
    let (overlay, stamp) = (overlay.on_land(), Stamp::of(&terrain, *tick));
    if ground.painted.replace((overlay, stamp)) == Some((overlay, stamp)) && !hazard.is_changed() {
        return;
    }
    let (screen, legend) = (screening.screen(), legends.current());
    let hazard = hazard.0.as_ref().filter(|map| map.size() == terrain.heights().size());
    let colored = |value: Option<f64>| {
        legend.as_ref().zip(value).map(|(legend, value)| legend.color(value)).map_or([0; 4], |[r, g, b]| [r, g, b, 255])
    };
    let flooded = legends.high_water.as_ref().and_then(|high| high.map(overlay));
    let texel = |cell: Cell| match overlay {
        Overlay::None => {
            // A table that reaches the surface shows as a seep.
            let wet = terrain.dampness()[cell].max(10.0 * (terrain.moisture()[cell] - 90.0));
            let covered = erosion.sediment().parcel(cell).loose_m / COVERING_DEPOSIT_M;
            [(wet * 2.55) as u8, (terrain.burn()[cell] * 2.55) as u8, (255.0 * covered) as u8, 0]
        }
        Overlay::CutAndFill => colored(legends.rise_m(cell).or(Some(0.0))),
        Overlay::MaxDepth | Overlay::MaxSpeed | Overlay::Arrival => {
            colored(flooded.as_ref().and_then(|map| map(cell.1 * terrain.heights().columns() + cell.0)))
        }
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
    let Some(mut material) = materials.get_mut(&ground.material) else { return };
    let interval_m = if overlay == Overlay::Contours { contour_interval_m(&terrain) as f32 } else { 0.0 };
    let is_draped = material.aerial.is_some();
    material.marks = Vec4::new(interval_m, f32::from(overlay != Overlay::None), f32::from(is_draped), 0.0);
    if let Some(mut image) = images.get_mut(&material.state) {
        image.data = Some(terrain.heights().cells().flat_map(texel).collect());
    }
}
