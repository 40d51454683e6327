//! A small picture of a world, cast ray by ray, so that it needs no window and no file.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_core::{MaterialId, Materials};
use loadpath_fluids::Fluids;
use loadpath_terrain::Terrain;

use crate::camera::{FIELD_OF_VIEW, first_view};

pub(super) const SIZE: [usize; 2] = [256, 144];
const SUN: Vec3 = Vec3::new(-0.51, 0.65, 0.56);
const HORIZON: Vec3 = Vec3::new(205.0, 222.0, 240.0);
const ZENITH: Vec3 = Vec3::new(110.0, 160.0, 228.0);
const SHALLOWS: Vec3 = Vec3::new(110.0, 195.0, 195.0);
const DEEPS: Vec3 = Vec3::new(52.0, 104.0, 170.0);
const FAR_LAND: Vec3 = Vec3::new(118.0, 150.0, 92.0);
const LAVA: Vec3 = Vec3::new(255.0, 120.0, 30.0);

fn lit(world: &World, material: MaterialId, normal: Vec3) -> Vec3 {
    let (red, green, blue) = world.resource::<Materials>()[material].color;
    Vec3::new(red.into(), green.into(), blue.into()) * (0.62 + 0.5 * normal.dot(SUN).max(0.0))
}

/// The distance to the ground along a ray, and the color seen there.
fn scenery(world: &World, ray: Ray3d) -> (f32, Vec3) {
    let (terrain, fluids) = (world.resource::<Terrain>(), world.resource::<Fluids>());
    let hit =
        terrain.cast_ray(ray).and_then(|distance| Some((distance, terrain.cell_at(ray.get_point(distance).xz())?)));
    let Some((distance, cell)) = hit else {
        let color = match (ray.direction.y < 0.0, fluids.edges().sea_level_m(0.0)) {
            (true, Some(_)) => HORIZON.lerp(DEEPS, (-8.0 * ray.direction.y).min(1.0).sqrt()),
            (true, None) => HORIZON.lerp(FAR_LAND, (-5.0 * ray.direction.y).min(1.0).sqrt()),
            _ => HORIZON.lerp(ZENITH, (3.0 * ray.direction.y.abs()).min(1.0)),
        };
        return (f32::MAX, color);
    };
    let ground = if fluids.lava().depths()[cell] > 0.01 {
        LAVA
    } else {
        lit(world, terrain.surface(cell), terrain.normal(cell))
    };
    let depth_m = fluids.water().depth_m(cell) as f32;
    (distance, ground.lerp(SHALLOWS.lerp(DEEPS, (depth_m / 6.0).min(1.0)), (3.0 * depth_m).min(0.95)))
}

/// sRGB bytes, row by row, from the world's first view.
pub(super) fn of(world: &World) -> Vec<u8> {
    let view = first_view(world);
    let eye = Transform::from_translation(view.at).looking_at(view.look_at, Vec3::Y);
    let size = Vec2::new(SIZE[0] as f32, SIZE[1] as f32);
    let focal = 0.5 * size.y / (0.5 * FIELD_OF_VIEW).tan();
    let ray = |column: usize, row: usize| {
        let across = Vec2::new(column as f32, row as f32) + 0.5 - 0.5 * size;
        Ray3d::new(view.at, eye.rotation * Dir3::new(Vec3::new(across.x, -across.y, -focal)).unwrap_or(Dir3::NEG_Z))
    };
    let mut pixels: Vec<_> =
        (0..SIZE[0] * SIZE[1]).map(|index| scenery(world, ray(index % SIZE[0], index / SIZE[0]))).collect();
    for (_, solid, _, pose) in world.all_placed() {
        let seen = eye.rotation.inverse() * (pose.at - view.at);
        let radius_m = 0.5 * solid.shape.size().length();
        let (middle, reach) = match -seen.z - radius_m {
            _ if seen.z > radius_m => continue,
            near_m if near_m > 0.0 => {
                (0.5 * size + Vec2::new(seen.x, -seen.y) * focal / -seen.z, 1.3 * radius_m * focal / near_m)
            }
            _ => (0.5 * size, size.x),
        };
        let (min, max) = ((middle - reach).max(Vec2::ZERO), (middle + reach + 1.0).min(size));
        for (column, row) in (min.y as usize..max.y as usize)
            .flat_map(|row| (min.x as usize..max.x as usize).map(move |column| (column, row)))
        {
            let pixel = &mut pixels[row * SIZE[0] + column];
            if let Some((distance, normal)) = solid.shape.cast_ray(pose, ray(column, row)).filter(|hit| hit.0 < pixel.0)
            {
                *pixel = (distance, lit(world, solid.material, normal));
            }
        }
    }
    pixels.into_iter().flat_map(|(_, color)| color.to_array().map(|channel| channel as u8)).collect()
}
