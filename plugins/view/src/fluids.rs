//! Water and lava. Their meshes never change: each step uploads a texture that lifts them.

use bevy::{
    asset::RenderAssetUsages,
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::TextureFormat,
};
use loadpath_core::{Tick, clock::TICKS_PER_SLOW_STEP};
use loadpath_fluids::{Edges, Erosion, Fluid, Fluids, Waterworks, concentrations};
use loadpath_mechanics::{
    Grid,
    flow::Crests,
    sheet::{self, NONE_NEAR_M},
};
use loadpath_terrain::{CHUNK_CELLS, Terrain, TimeLapse, Walls};

use crate::{
    Overlay, ViewSystems,
    detail::{self, Eye, LEVELS},
    ground::Stamp,
    interpolation::DrawnTime,
    schedule::Scenery,
    shading::FluidMaterial,
    textures::{COBBLES, NOISE, map_image},
};

/// The ripples' periods all divide this, so their clock can wrap before it loses precision.
const RIPPLE_CYCLE_S: f64 = 3600.0;
/// A tile that is everywhere deeper than this has no shore.
const OPEN_DEPTH_M: f32 = 0.2;

/// The concentrations of sand and of mud that half cloud the water. They were chosen by eye.
const HALF_CLOUDING: [f64; 2] = [7e-4, 4e-5];

/// One fluid's material.
#[derive(Component)]
struct Sheet {
    fluid: Fluid,
    material: Handle<FluidMaterial>,
    uploaded: Option<Upload>,
}

/// What a sheet's texture was made from. The volume shows an edit that was made while paused.
#[derive(Clone, Copy, PartialEq)]
struct Upload {
    step: u64,
    volume_m3: f64,
    ground: Stamp,
}

/// The water beyond the map is drawn with it too.
#[derive(Resource)]
pub struct WaterMaterial(pub Handle<FluidMaterial>);

/// A chunk of a sheet.
#[derive(Component)]
pub struct Tile {
    fluid: Fluid,
    chunk: usize,
    /// It has no shore, so it can be drawn coarsely.
    open: bool,
}

/// One flat chunk at each level of detail.
#[derive(Resource)]
struct TileMeshes([Handle<Mesh>; LEVELS]);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, spawn.in_set(ViewSystems::Rebuild))
        .add_systems(PostUpdate, (animate, upload, fit_detail).chain().in_set(ViewSystems::Draw));
}

fn flat_mesh(positions: Vec<Vec3>, indices: Vec<u32>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_indices(Indices::U32(indices))
}

fn spawn(
    mut commands: Commands,
    terrain: Res<Terrain>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<FluidMaterial>>,
) {
    let cell_m = terrain.cell_m() as f32;
    let (scale, offset) = sheet::to_texel(terrain.heights().size(), cell_m);
    let tiles = TileMeshes(std::array::from_fn(|level| {
        let (samples, indices) = detail::indexed(&detail::triangles(level));
        meshes.add(flat_mesh(
            samples.into_iter().map(|(x, z)| Vec3::new(x as f32, 0.0, z as f32) * cell_m).collect(),
            indices,
        ))
    }));
    for fluid in [Fluid::Water, Fluid::Lava] {
        let cells = images.add(map_image(terrain.heights().size(), TextureFormat::Rgba32Float));
        let tints = images.add(map_image(terrain.heights().size(), TextureFormat::Rg8Unorm));
        let grid = offset.extend(scale).extend(0.0);
        let material = materials.add(FluidMaterial {
            grid,
            kind: Vec4::X * f32::from(fluid == Fluid::Lava),
            seas: Vec4::MAX,
            cobbles: COBBLES,
            noise: NOISE,
            cells,
            tints,
        });
        for chunk in 0..terrain.chunk_count() {
            let (columns, rows) = terrain.chunk_samples(chunk);
            let corner = Transform::from_translation(terrain.position((columns.start, rows.start)).extend(0.0).xzy());
            commands.spawn((
                Scenery,
                Tile { fluid, chunk, open: false },
                Mesh3d(tiles.0[0].clone()),
                MeshMaterial3d(material.clone()),
                corner,
                Aabb::default(),
                NoAutoAabb,
                Visibility::Hidden,
            ));
        }
        if fluid == Fluid::Water {
            commands.insert_resource(WaterMaterial(material.clone()));
        }
        commands.spawn((Scenery, Sheet { fluid, material, uploaded: None }));
    }
    commands.insert_resource(tiles);
}

fn texels(fluid: Fluid, fluids: &Fluids, terrain: &Terrain, crests: &Crests) -> Grid<Vec4> {
    let (ground, water, lava) = (terrain.heights(), fluids.water(), fluids.lava());
    sheet::texels(ground, crests, |cell| match (fluid, lava.depths()[cell]) {
        (Fluid::Water, lava_m) => (ground[cell] + lava_m, water.depth_m(cell), water.velocity_m_s(cell)),
        (Fluid::Lava, 0.0) => (ground[cell], 0.0, [0.0; 2]),
        (Fluid::Lava, lava_m) => (ground[cell], lava_m, lava.velocity_m_s(cell)),
    })
}

/// For water, how clouded it is by sand and by mud. For lava, how near it is to freezing.
fn tints(fluid: Fluid, fluids: &Fluids, erosion: &Erosion, time_lapse: TimeLapse) -> Vec<u8> {
    let (mut tints, cooling) = (fluids.lava().depths().map(|_| [0u8; 2]), fluids.cooling());
    if fluid == Fluid::Lava {
        for cell in fluids.lava().covered() {
            tints[cell][0] = (255.0 * fluids.lava().chill_k(cell) / (cooling.erupts_c - cooling.freezes_c)) as u8;
        }
    } else {
        for (cell, parcel) in erosion.sediment().parcels() {
            let shares = concentrations(parcel, fluids.water().depth_m(cell), time_lapse);
            tints[cell] = [0, 1].map(|kind| (255.0 * shares[kind] / (shares[kind] + HALF_CLOUDING[kind])) as u8);
        }
    }
    tints.values().as_flattened().to_vec()
}

/// Moves the ripples on, and the sea beyond the map up and down.
fn animate(
    sheets: Query<&Sheet>,
    mut materials: ResMut<Assets<FluidMaterial>>,
    fluids: Res<Fluids>,
    time: DrawnTime,
    overlay: Res<Overlay>,
) {
    let seas_m = fluids.edges().sides().map(|side| {
        let level_m = Edges { all: side.clone(), ..default() }.sea_level_m(time.tick.seconds());
        level_m.map_or(f32::MAX, |level_m| level_m as f32)
    });
    for sheet in &sheets {
        let Some(mut material) = materials.get_mut(&sheet.material) else { continue };
        material.grid.w = (time.seconds() % RIPPLE_CYCLE_S) as f32;
        if sheet.fluid == Fluid::Water {
            let faded = f32::from(matches!(
                *overlay,
                Overlay::CutAndFill | Overlay::MaxDepth | Overlay::MaxSpeed | Overlay::Arrival
            ));
            (material.kind.y, material.seas) = (faded, seas_m.into());
        }
    }
}

/// Sends a fluid's texture again if it may have changed, and shows only the tiles that hold some of it.
fn upload(
    mut sheets: Query<&mut Sheet>,
    mut tiles: Query<(&mut Tile, &mut Visibility, &mut Aabb)>,
    (mut images, materials): (ResMut<Assets<Image>>, Res<Assets<FluidMaterial>>),
    (fluids, terrain, walls, works, tick): (Res<Fluids>, Res<Terrain>, Res<Walls>, Res<Waterworks>, Res<Tick>),
    (erosion, time_lapse): (Res<Erosion>, Res<TimeLapse>),
) {
    for mut sheet in &mut sheets {
        let Some(material) = materials.get(&sheet.material) else { continue };
        let volume_m3 = if sheet.fluid == Fluid::Lava { fluids.lava().volume_m3() } else { fluids.water().volume_m3() };
        let now = Upload { step: tick.0 / TICKS_PER_SLOW_STEP, volume_m3, ground: Stamp::of(&terrain, *tick) };
        let is_current = |before: Upload| before == now || (before.volume_m3 == 0.0 && volume_m3 == 0.0);
        if sheet.uploaded.replace(now).is_some_and(is_current) {
            continue;
        }
        let texels = texels(sheet.fluid, &fluids, &terrain, &works.crests(&terrain, &walls));
        for (mut tile, mut visibility, mut bounds) in tiles.iter_mut().filter(|(tile, ..)| tile.fluid == sheet.fluid) {
            let (columns, rows) = terrain.chunk_samples(tile.chunk);
            let own = || rows.clone().flat_map(|row| &texels.row(row)[columns.clone()]);
            tile.open = own().all(|texel| texel.y > OPEN_DEPTH_M);
            let levels = own().filter(|texel| texel.y > NONE_NEAR_M);
            let (low_m, high_m) =
                levels.fold((f32::MAX, f32::MIN), |(low, high), texel| (low.min(texel.x), high.max(texel.x)));
            let width_m = CHUNK_CELLS as f32 * terrain.cell_m() as f32;
            *bounds =
                Aabb::from_min_max(Vec3::Y * (low_m.min(high_m) - 1.0), Vec3::new(width_m, high_m + 1.0, width_m));
            visibility.set_if_neq(if low_m <= high_m { Visibility::Inherited } else { Visibility::Hidden });
        }
        if let Some(mut image) = images.get_mut(&material.cells) {
            image.data = Some(bytemuck::cast_slice(texels.values()).to_vec());
        }
        if let Some(mut image) = images.get_mut(&material.tints) {
            image.data = Some(tints(sheet.fluid, &fluids, &erosion, *time_lapse));
        }
    }
}

fn fit_detail(
    mut tiles: Query<(&Tile, &Transform, &Aabb, &mut Mesh3d)>,
    meshes: Res<TileMeshes>,
    terrain: Res<Terrain>,
    eye: Eye,
) {
    for (tile, corner, bounds, mut shown) in &mut tiles {
        let level =
            if tile.open { eye.level(corner.translation, bounds, terrain.cell_m() as f32, [0.0; LEVELS]) } else { 0 };
        shown.set_if_neq(Mesh3d(meshes.0[level].clone()));
    }
}
