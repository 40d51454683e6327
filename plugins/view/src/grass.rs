//! Tufts and flowers on the turf, around what the camera is looking at from near by.

use bevy::{light::NotShadowCaster, prelude::*};
use loadpath_core::Materials;
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Terrain};
use loadpath_village::Village;
use rand::{Rng, RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    Overlay, Quality, ViewSystems,
    ground::Ground,
    ground_mesh::Painter,
    plants::{Growth, Stuff},
    schedule::Scenery,
};

/// These were chosen by eye. It grows within this radius, while the camera is no higher than this above the ground.
const RADIUS_M: f32 = 20.0;
const HIGHEST_M: f32 = 14.0;
const TUFTS_M2: f32 = 7.0;
const BLADE_M: Vec2 = Vec2::new(0.03, 0.26);
/// In linear light.
const PETALS: [Vec3; 3] = [Vec3::new(0.9, 0.9, 0.85), Vec3::new(0.9, 0.65, 0.05), Vec3::new(0.45, 0.25, 0.7)];
/// Its middle moves in steps of this, and it follows the ground no more often than this.
const STEP_M: f32 = 4.0;
const REGROWING_S: f64 = 0.5;

/// The patch of grass. First is what it grew for: its middle, the terrain's revision and the number of the village's
/// places. Second is when it grew, in seconds.
#[derive(Component, Default)]
#[require(Scenery, Mesh3d, NotShadowCaster, Visibility::Hidden)]
struct Lawn(Option<(Vec2, u64, usize)>, f64);

pub fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands, ground: Res<Ground>| {
        commands.spawn_batch((!ground.is_diorama).then(|| (Lawn::default(), MeshMaterial3d(ground.plants.clone()))));
    };
    app.add_systems(PostUpdate, (spawn.in_set(ViewSystems::Rebuild), grow.in_set(ViewSystems::Draw)));
}

/// Each blade is seen from both sides, and lit as the ground is.
fn tuft(growth: &mut Growth, stream: &mut impl Rng, foot: Vec3, size: f32, dry: f32) {
    let petal = PETALS.get(stream.random_range(0..70)).copied();
    for blade in 0..3 {
        let (way, lean) = (Quat::from_rotation_y(stream.random_range(0.0..6.3)), stream.random_range(0.1..0.6));
        let (root, side) = (foot + way * Vec3::Z * 0.04, way * Vec3::X * BLADE_M.x);
        let tip = root + way * Vec3::new(0.0, 1.0, lean) * BLADE_M.y * size * stream.random_range(0.6..1.2);
        let mut triangle = |corners: [(Vec3, Vec4); 3], stuff: Stuff| {
            let [a, b, c] = corners.map(|(at, color)| growth.vertex(at, Vec3::Y, color, stuff));
            growth.indices.extend([a, b, c, a, c, b]);
        };
        let (dark, light) = (Vec4::new(0.8, 0.8, 0.8, 0.0), Vec4::new(1.35, 1.3, 1.1, 0.3 * size));
        triangle([(root - side, dark), (root + side, dark), (tip, light)], Stuff::Blade(dry));
        if let Some(petal) = petal.filter(|_| blade < 2) {
            let corners = [-side, side, way * Vec3::new(0.0, 0.04, 0.04)].map(|out| tip + 1.5 * size * out);
            triangle(corners.map(|at| (at, petal.extend(light.w))), Stuff::Plain);
        }
    }
}

fn grow(
    lawn: Single<(&mut Lawn, &mut Mesh3d, &mut Visibility)>,
    eye: Single<(&Transform, &Projection), With<Camera3d>>,
    mut meshes: ResMut<Assets<Mesh>>,
    (terrain, fluids, village, materials): (Res<Terrain>, Res<Fluids>, Res<Village>, Res<Materials>),
    (quality, overlay, clock): (Res<Quality>, Res<Overlay>, Res<Time<Real>>),
) {
    let ((mut lawn, mut mesh, mut visibility), (eye, lens)) = (lawn.into_inner(), *eye);
    let ahead = eye.translation.xz() + eye.forward().xz() * 0.7 * RADIUS_M;
    let is_near = terrain.height_at(ahead).is_some_and(|ground_m| eye.translation.y - ground_m < HIGHEST_M);
    if !is_near
        || *quality == Quality::Low
        || overlay.on_land() != Overlay::None
        || !matches!(lens, Projection::Perspective(_))
    {
        lawn.0 = None;
        visibility.set_if_neq(Visibility::Hidden);
        return;
    }
    let (middle, seconds) = ((ahead / STEP_M).round() * STEP_M, clock.elapsed_secs_f64());
    let now = Some((middle, terrain.revision(), village.places().len()));
    if lawn.0 == now || lawn.0.is_some() && seconds < lawn.1 + REGROWING_S {
        return;
    }
    *lawn = Lawn(now, seconds);
    let (painter, mut growth, cell_m) =
        (Painter::new(&terrain, &materials), Growth::default(), terrain.cell_m() as f32);
    let is_turf = |&cell: &Cell| {
        let is_open = !village.places().iter().any(|place| place.spec.is_at(terrain.position(cell)));
        let cover = painter.cover(cell);
        cover.grassy > 0.8
            && cover.sandy >= 0.0
            && terrain.normal(cell).y > 0.7
            && fluids.water().depth_m(cell) < 0.1
            && is_open
    };
    for cell in terrain.cells_in(middle - RADIUS_M, middle + RADIUS_M).filter(|_| cell_m < STEP_M).filter(is_turf) {
        // Each cell has its own stream, so that a tuft stays put as the lawn moves.
        let (mut stream, dry) = (SmallRng::seed_from_u64((cell.0 << 16 | cell.1) as u64), painter.dry(cell));
        for _ in 0..(TUFTS_M2 * cell_m * cell_m + stream.random::<f32>()) as u32 {
            let at = terrain.position(cell) + cell_m * (Vec2::new(stream.random(), stream.random()) - 0.5);
            let size = (3.0 * (1.0 - at.distance(middle) / RADIUS_M)).clamp(0.0, 1.0);
            let foot = at.extend(terrain.height_at(at).unwrap_or_default()).xzy();
            let mut own = SmallRng::seed_from_u64(stream.random());
            if size > 0.0 {
                tuft(&mut growth, &mut own, foot, size, dry);
            }
        }
    }
    visibility.set_if_neq(if growth.indices.is_empty() { Visibility::Hidden } else { Visibility::Inherited });
    mesh.0 = if growth.indices.is_empty() { default() } else { meshes.add(growth.into_mesh()) };
}
