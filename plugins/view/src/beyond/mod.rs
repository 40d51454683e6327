//! The land, the woods and the water beyond the map.

mod shape;

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    light::NotShadowCaster,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use loadpath_core::{MaterialId, Materials, random_stream};
use loadpath_fluids::Fluids;
use loadpath_mechanics::Grid;
use loadpath_sim::Origin;
use loadpath_terrain::Terrain;
use rand::RngExt;

pub use self::shape::FarLand;
use self::shape::{Spot, ramp, rim};
use crate::{
    Quality, ViewSystems,
    detail::{self, Sample},
    fluids::WaterMaterial,
    ground::Ground,
    ground_mesh::{Painter, SKIRT_CELLS},
    plants::{Plant, PlantMeshes},
    schedule::Scenery,
    sky::HORIZON_M,
    surface::{Cover, Surface},
};

/// The hills end this far away, or this many widths of the map, where the haze has hidden them.
const FARTHEST: (f32, f32) = (2500.0, 14.0);
/// A bed that is this deep cannot be seen, and is left out.
const HIDDEN_M: f32 = 8.0;
/// Water that runs off the map is seen for this many cells beyond it, and waves for this share of its width.
const DRAINING_CELLS: f32 = 14.0;
const CALMING: f32 = 0.25;
/// It is made again once the map's edge has moved this far.
const MOVED_M: f64 = 0.3;
/// No tree stands this near the first view.
const CLEARING_M: f32 = 22.0;

/// The parent of everything beyond the map, with the map's edge and the quality that it was made for.
#[derive(Component, Default)]
#[require(Scenery, Transform, Visibility)]
struct Beyond {
    revision: Option<u64>,
    edge: Vec<(f64, MaterialId)>,
    quality: Option<Quality>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, begin.in_set(ViewSystems::Rebuild)).add_systems(
        PostUpdate,
        (build, hide_from_the_side).in_set(ViewSystems::Draw).run_if(resource_exists::<FarLand>),
    );
}

fn begin(
    mut commands: Commands,
    (terrain, fluids, origin, ground): (Res<Terrain>, Res<Fluids>, Res<Origin>, Res<Ground>),
) {
    commands.remove_resource::<FarLand>();
    if !ground.is_diorama {
        commands.insert_resource(FarLand::around(&terrain, &fluids, origin.scenario.seed));
        commands.spawn(Beyond::default());
    }
}

/// With no perspective, the farthest hills would fill the view.
fn hide_from_the_side(lens: Single<&Projection, With<Camera3d>>, mut shown: Single<&mut Visibility, With<Beyond>>) {
    shown.set_if_neq(if matches!(**lens, Projection::Orthographic(_)) {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    });
}

/// A grid whose lines are the map's own across it, and ever farther apart outside.
struct Lattice {
    spots: Grid<Spot>,
    /// How many lines lie outside on each side.
    rings: usize,
}

impl Lattice {
    fn new(terrain: &Terrain, land: &FarLand, quality: Quality) -> Self {
        let (across, growth) = if quality == Quality::Low { (32, 1.7) } else { (64, 1.22) };
        let (half_m, width_m) = (0.5 * terrain.size_m(), terrain.size_m().max_element());
        let (mut outs_m, mut gap_m) = (vec![width_m / across as f32], width_m / across as f32);
        while let Some(&last_m) = outs_m.last().filter(|&&last_m| last_m < FARTHEST.0.max(FARTHEST.1 * width_m)) {
            gap_m *= growth;
            outs_m.push(last_m + gap_m);
        }
        outs_m.push(0.6 * HORIZON_M);
        let [xs, zs] = half_m.to_array().map(|half_m| {
            let inside = (0..=across).map(|line| half_m * (2.0 * line as f32 / across as f32 - 1.0));
            let outside = || outs_m.iter().map(move |out_m| half_m + out_m);
            outside().rev().map(|at| -at).chain(inside).chain(outside()).collect::<Vec<_>>()
        });
        Self {
            spots: Grid::from_fn(xs.len(), zs.len(), |x, z| land.spot(terrain, Vec2::new(xs[x], zs[z]))),
            rings: outs_m.len(),
        }
    }

    /// The squares outside the map that have a wanted corner, as their samples and the corners of their triangles.
    fn mesh(&self, wanted: impl Fn(Spot) -> bool) -> (Vec<Sample>, Vec<u32>) {
        let (last, mut places) = (self.spots.columns() - 1, self.spots.map(|_| None));
        let is_inside = |line: usize| (self.rings..last - self.rings).contains(&line);
        let squares = self.spots.cells().filter(|&(x, z)| x < last && z < last && !(is_inside(x) && is_inside(z)));
        let triangles = squares.flat_map(|square| detail::halves(square, 1));
        let (mut samples, mut indices) = (Vec::new(), Vec::new());
        for sample in triangles.filter(|corners| corners.iter().any(|&corner| wanted(self.spots[corner]))).flatten() {
            indices.push(*places[sample].get_or_insert_with(|| {
                samples.push(sample);
                samples.len() as u32 - 1
            }));
        }
        (samples, indices)
    }

    fn land(&self, terrain: &Terrain, land: &FarLand, painter: &Painter) -> Mesh {
        let width_m = terrain.size_m().max_element();
        let vertex = |sample: Sample| {
            let (spot, around) = (self.spots[sample], self.spots.around(sample).map(|near| self.spots[near].at));
            let normal = (around[3] - around[2]).cross(around[1] - around[0]).normalize_or(Vec3::Y);
            let (own, away) = (painter.cover(spot.cell), ramp(0.05, 0.9, spot.out_m / width_m));
            let is_land = f32::from(spot.depth_m < -0.7 || spot.shore_m > 0.1 * width_m);
            let wooded = ramp(0.0, 0.3, woods(land, spot.at.xz(), width_m));
            let cover = Cover {
                grassy: own.grassy.lerp(is_land, (away * (1.5 + land.patches(spot.at.xz(), 0.3 * width_m))).min(1.0)),
                dry: own.dry.lerp(0.35 - 1.2 * wooded, ramp(0.0, 0.3, spot.out_m / width_m)),
                open: own.open.lerp(1.0, away),
                sandy: own.sandy.max(0.0),
                ..own
            };
            (spot.at, if spot.out_m == 0.0 { terrain.normal(spot.cell) } else { normal }, cover)
        };
        let ((samples, indices), mut surface) =
            (self.mesh(|spot| spot.depth_m < HIDDEN_M || spot.shore_m > 0.0), Surface::default());
        surface.indices = indices;
        samples.into_iter().map(vertex).for_each(|(at, normal, cover)| _ = surface.vertex(at, normal, cover));
        let (near, far) = (self.rings, self.spots.columns() - 1 - self.rings);
        let lines = || near..=far;
        let hem = lines().map(|x| (x, near)).chain(lines().map(|z| (far, z)));
        let hem = hem.chain(lines().rev().map(|x| (x, far))).chain(lines().rev().map(|z| (near, z)));
        surface.skirt(hem.map(vertex), SKIRT_CELLS * terrain.cell_m() as f32);
        surface.into_mesh()
    }

    /// `fluid.wgsl` says what its vertices hold.
    fn water(&self, terrain: &Terrain) -> Mesh {
        let (cell_m, width_m) = (terrain.cell_m() as f32, terrain.size_m().max_element());
        // The bank is given the water's level too, so that the shore falls between the lines.
        let lasts =
            |spot: Spot| spot.shore_m < 2.0 * width_m / (self.spots.columns() - 1 - 2 * self.rings) as f32 + cell_m;
        let (samples, indices) = self.mesh(|spot| spot.shore_m < 0.0 || spot.out_m < DRAINING_CELLS * cell_m);
        let spots = || samples.iter().map(|&sample| self.spots[sample]);
        let fading = |spot: Spot| match lasts(spot) {
            true => [1.0, ramp(0.0, CALMING * width_m, spot.out_m)],
            false => [0.0, ramp(0.0, DRAINING_CELLS * cell_m, spot.out_m)],
        };
        let cells = spots().map(|spot| if lasts(spot) { spot.wet_cell } else { spot.cell });
        let cells: Vec<_> = cells.map(|cell| [cell.0 as f32, cell.1 as f32]).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, spots().map(|spot| spot.at).collect::<Vec<_>>())
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, cells)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, spots().map(fading).collect::<Vec<_>>())
            .with_inserted_indices(Indices::U32(indices))
    }
}

/// It is above 0 where there is a wood.
fn woods(land: &FarLand, at: Vec2, width_m: f32) -> f32 {
    land.patches(at + 1000.0, 0.9 * width_m.max(90.0)) - 0.1
}

fn trees(terrain: &Terrain, land: &FarLand, origin: &Origin, quality: Quality) -> Vec<(Plant, Transform)> {
    let (mut stream, width_m) = (random_stream(origin.scenario.seed, "far trees"), terrain.size_m().max_element());
    let (tries, reach_m) = if quality == Quality::Low { (500, 70.0) } else { (7000, 170.0) };
    let tree = |_| {
        let at =
            Vec2::from_array([(); 2].map(|()| stream.random_range(-1.0..1.0))) * (0.5 * terrain.size_m() + reach_m);
        let (spot, size, luck) = (land.spot(terrain, at), stream.random_range(0.9..1.5), stream.random::<f32>());
        let steps_m =
            [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|way| land.spot(terrain, at + 1.5 * way).at.y - spot.at.y);
        let is_level = steps_m.iter().all(|step_m| step_m.abs() < 0.8);
        let is_clear = origin.scenario.camera.is_none_or(|view| view.at.xz().distance(at) > CLEARING_M);
        let is_rooted =
            spot.shore_m > 4.0 && (spot.out_m > 0.7 * width_m || spot.out_m > 3.0 && !terrain.is_bare(spot.cell));
        let kind = [Plant::Conifer, Plant::Broadleaf, Plant::Birch]
            [usize::from(land.patches(at, 50.0) + luck > 0.3) + usize::from(luck > 0.85)];
        let pose =
            Transform::from_translation(spot.at - 0.2 * Vec3::Y).with_rotation(Quat::from_rotation_y(40.0 * size));
        (woods(land, at, width_m) > 0.4 * luck && is_level && is_clear && is_rooted)
            .then(|| (kind, pose.with_scale(Vec3::splat(size))))
    };
    (0..tries).filter_map(tree).collect()
}

fn build(
    mut commands: Commands,
    beyond: Single<(Entity, &mut Beyond)>,
    mut meshes: ResMut<Assets<Mesh>>,
    (terrain, land, materials, origin): (Res<Terrain>, Res<FarLand>, Res<Materials>, Res<Origin>),
    (ground, water, plants, quality): (Res<Ground>, Res<WaterMaterial>, Res<PlantMeshes>, Res<Quality>),
) {
    let (parent, mut made) = beyond.into_inner();
    let is_restyled = made.quality.replace(*quality) != Some(*quality);
    if made.revision.replace(terrain.revision()) == Some(terrain.revision()) && !is_restyled {
        return;
    }
    let edge: Vec<_> = rim(&terrain).map(|cell| (terrain.heights()[cell], terrain.surface(cell))).collect();
    if !is_restyled
        && edge.iter().zip(&made.edge).all(|(now, before)| (now.0 - before.0).abs() < MOVED_M && now.1 == before.1)
    {
        return;
    }
    made.edge = edge;
    let (lattice, painter) = (Lattice::new(&terrain, &land, *quality), Painter::new(&terrain, &materials));
    commands.entity(parent).despawn_children().with_children(|parts| {
        parts.spawn((
            Mesh3d(meshes.add(lattice.land(&terrain, &land, &painter))),
            MeshMaterial3d(ground.material.clone()),
        ));
        parts.spawn((Mesh3d(meshes.add(lattice.water(&terrain))), MeshMaterial3d(water.0.clone()), NoFrustumCulling));
        for (kind, pose) in trees(&terrain, &land, &origin, *quality) {
            let is_far = pose.translation.xz().length() > 1.3 * terrain.size_m().max_element();
            let mesh = plants.of(kind, if is_far { Quality::Low } else { *quality });
            parts.spawn((mesh, MeshMaterial3d(ground.plants.clone()), pose)).insert_if(NotShadowCaster, || is_far);
        }
    });
}
