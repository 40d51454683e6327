//! The room around the bench. It is decoration: nothing collides with it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use loadpath_bodies::Shape;
use loadpath_tube_sort::{CurrentEpisode, Layout};

use super::coat::{Coat, Coats, Pattern};
use crate::{ViewSystems, shapes::UnitMeshes};

const ROOM_M: Vec3 = Vec3::new(5.0, 2.4, 3.0);
const REAGENTS: [(u8, u8, u8); 4] = [(150, 90, 40), (120, 200, 170), (190, 150, 215), (225, 232, 238)];

#[derive(Component)]
struct Lab;

/// A shape, the middle of its underside, and its paint.
type Prop = (Shape, Vec3, Coat);

pub fn plugin(app: &mut App) {
    let is_standing = any_with_component::<Lab>;
    let put_up = (spawn_walls, spawn_props).run_if(has_bench.and_then(not(is_standing)));
    let take_down = despawn.run_if(is_standing.and_then(not(has_bench)));
    app.add_systems(PostUpdate, (put_up, take_down).in_set(ViewSystems::Draw));
}

fn has_bench(episode: Res<CurrentEpisode>) -> bool {
    episode.get().is_some()
}

fn despawn(mut commands: Commands, lab: Query<Entity, With<Lab>>) {
    lab.iter().for_each(|entity| commands.entity(entity).despawn());
}

/// The z of the bench's far edge, which stands against the wall.
fn back_m() -> f32 {
    let (middle, top) = Layout::TABLE;
    middle.z - 0.5 * top.z
}

fn spawn_walls(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut coats: Coats) {
    // One-sided, so that the camera can go behind the wall and still see the bench.
    let sheet = Mesh3d(meshes.add(Plane3d::default().mesh().size(1.0, 1.0)));
    let floor = Transform::from_xyz(0.0, 0.003, back_m() + 0.5 * ROOM_M.z).with_scale(ROOM_M);
    let wall = Transform::from_xyz(0.0, 0.5 * ROOM_M.y, back_m()).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    for (place, color, size_m) in
        [(floor, (176, 184, 188), 0.4), (wall.with_scale(ROOM_M.xzy()), (214, 234, 234), 0.12)]
    {
        commands.spawn((Lab, sheet.clone(), coats.material(Coat::new(color, Pattern::Tiles { size_m }, 0.03)), place));
    }
}

fn spawn_props(mut commands: Commands, meshes: Res<UnitMeshes>, mut coats: Coats) {
    for (shape, foot, coat) in props() {
        let place = Transform::from_translation(foot + 0.5 * shape.size() * Vec3::Y).with_scale(shape.size());
        commands.spawn((Lab, meshes.of(shape), coats.material(coat), place));
    }
}

/// The drawers under the bench, and what stands at its back.
fn props() -> Vec<Prop> {
    let ((middle, top), plain) = (Layout::TABLE, |color, gloss| Coat::new(color, Pattern::Plain, gloss));
    let (back_m, under_m) = (back_m(), middle.y - 0.5 * top.y);
    let mut props = Vec::new();
    let mut put = |shape, foot, coat| props.push((shape, foot, coat));
    let block = |x, y, z| Shape::Box { size: Vec3::new(x, y, z) };
    let (white, steel) = (plain((232, 235, 236), 0.1), plain((150, 158, 166), 0.6));
    put(block(top.x - 0.06, under_m, top.z - 0.06), middle.with_y(0.0), plain((120, 132, 140), 0.0));
    for (column, row) in (-1..=1).flat_map(|column| (0..3).map(move |row| (column as f32, row as f32))) {
        let drawer = Vec3::new(0.475 * column, 0.08 + 0.255 * row, back_m + top.z - 0.025);
        put(block(0.46, 0.245, 0.016), drawer, white.clone());
        put(block(0.14, 0.012, 0.02), drawer + Vec3::new(0.0, 0.18, 0.016), steel.clone());
    }

    let bottles = [(-0.66, 0.13), (-0.57, 0.09), (-0.49, 0.11), (0.56, 0.1), (0.65, 0.14)];
    for ((x, height), color) in bottles.into_iter().zip(REAGENTS.into_iter().cycle()) {
        let (foot, radius) = (Vec3::new(x, Layout::TOP_M, back_m + 0.07), 0.27 * height);
        let drum = |share: f32, height| Shape::Cylinder { radius: share * radius, height };
        put(drum(1.0, 0.7 * height), foot, plain(color, 0.7));
        put(Shape::Ball { radius }, foot + Vec3::Y * (0.7 * height - radius), plain(color, 0.7));
        put(drum(1.02, 0.3 * height), foot + Vec3::Y * 0.2 * height, white.clone());
        put(drum(0.45, 0.2 * height), foot + Vec3::Y * 0.92 * height, plain((44, 48, 54), 0.3));
    }
    // A microscope, a notebook and two dishes.
    let (scope, black) = (Vec3::new(-0.33, Layout::TOP_M, back_m + 0.1), plain((40, 44, 50), 0.4));
    let disc = |radius, height| Shape::Cylinder { radius, height };
    put(block(0.1, 0.022, 0.13), scope, white.clone());
    put(block(0.035, 0.19, 0.03), scope + Vec3::new(0.0, 0.02, -0.045), white.clone());
    put(block(0.085, 0.007, 0.08), scope + Vec3::new(0.0, 0.075, 0.01), black.clone());
    put(block(0.04, 0.035, 0.09), scope + Vec3::new(0.0, 0.175, -0.01), white.clone());
    put(disc(0.022, 0.018), scope + Vec3::new(0.0, 0.155, 0.015), steel.clone());
    put(disc(0.008, 0.045), scope + Vec3::new(0.0, 0.11, 0.015), steel.clone());
    put(disc(0.011, 0.055), scope + Vec3::new(0.0, 0.21, 0.015), black);
    let book = Vec3::new(-0.56, Layout::TOP_M, back_m + 0.3);
    put(block(0.2, 0.006, 0.14), book, plain((46, 84, 140), 0.1));
    [-0.048, 0.048]
        .into_iter()
        .for_each(|x| put(block(0.092, 0.005, 0.13), book + Vec3::new(x, 0.006, 0.0), plain((244, 240, 226), 0.0)));
    for (x, agar) in [(0.5, (206, 84, 84)), (0.6, (226, 200, 110))] {
        let dish = Vec3::new(x, Layout::TOP_M, back_m + 0.5 * x);
        put(disc(0.04, 0.01), dish, plain((206, 220, 226), 0.9));
        put(disc(0.035, 0.011), dish, plain(agar, 0.7));
    }
    let rack = Vec3::new(0.33, Layout::TOP_M, back_m + 0.07);
    put(block(0.2, 0.04, 0.05), rack, white);
    for (slot, color) in (0..6).zip(REAGENTS.into_iter().skip(1).cycle()) {
        let foot = rack + Vec3::new(0.031 * (slot as f32 - 2.5), 0.01, 0.0);
        put(Shape::Capsule { radius: 0.009, height: 0.09 }, foot, Coat::new(color, Pattern::Tube { bands: 0.0 }, 0.9));
    }
    props
}
