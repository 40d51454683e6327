//! Cave shells, lit inside by glowing crystals.

use bevy::prelude::*;
use loadpath_core::Materials;
use loadpath_terrain::{Cave, Terrain};

use crate::{
    ViewSystems,
    ground::Ground,
    schedule::Scenery,
    shading::linear,
    surface::{Cover, Surface},
};

/// Daylight reaches about this far in.
const DAYLIGHT_M: f32 = 3.0;
const CRYSTAL: Vec3 = Vec3::new(2.4, 1.9, 1.0);
/// The boulders around a mouth stand this far from its axis.
const ARCH_M: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, spawn.in_set(ViewSystems::Rebuild));
}

fn mesh(cave: &Cave, rock: Vec3) -> Mesh {
    // A crystal grows from the floor, to one side and then the other, every few meters.
    let lamps: Vec<(Vec3, Vec3)> = (cave.path.windows(2).enumerate().skip(2).step_by(2))
        .map(|(index, pair)| {
            (pair[0], (pair[1] - pair[0]).cross(Vec3::Y).normalize_or_zero() * if index % 4 == 0 { 1.0 } else { -1.0 })
        })
        .map(|(axis, side)| (axis + 1.5 * side - 1.3 * Vec3::Y, side))
        .collect();
    let corner = |index: u32| {
        let at = cave.vertices[index as usize];
        if index as usize >= cave.inner_vertices {
            return (at, Cover::rock(rock));
        }
        let daylight = (1.0 - (at.distance(cave.path[0]) - 2.3) / DAYLIGHT_M).clamp(0.0, 1.0);
        let lamplight: f32 = lamps.iter().map(|(lamp, _)| 1.5 / (1.0 + 0.5 * at.distance_squared(*lamp))).sum();
        (at, Cover { daylight, open: 0.5, ..Cover::rock(rock * (0.06 + lamplight).lerp(0.6, daylight)) })
    };
    let mut surface = Surface::default();
    cave.triangles.iter().for_each(|triangle| surface.facet(triangle.map(corner)));
    for (foot, side) in lamps {
        let base = [side, side.cross(Vec3::Y), -side, Vec3::Y.cross(side)].map(|out| foot + 0.2 * out);
        (0..4).for_each(|face| {
            surface.facet(
                [base[(face + 1) % 4], base[face], foot + Vec3::Y - 0.25 * side]
                    .map(|at| (at, Cover { daylight: 0.0, ..Cover::plain(CRYSTAL) })),
            )
        });
    }
    boulders(&mut surface, cave, rock);
    surface.into_mesh()
}

/// Arches of tumbled rock over the part of the shell that stands out of the ground.
fn boulders(surface: &mut Surface, cave: &Cave, rock: Vec3) {
    let lump = Sphere::new(1.0).mesh().ico(0).ok();
    let faces: Vec<Triangle3d> = lump.iter().flat_map(|lump| lump.triangles().into_iter().flatten()).collect();
    for (ring, pair) in cave.path.windows(2).take(4).enumerate() {
        let inward = (pair[1] - pair[0]).normalize_or(Vec3::X);
        for place in -5..=5i8 {
            let luck = (2.4 * f32::from(place) + 5.1 * ring as f32).sin();
            let out = Quat::from_axis_angle(inward, 0.42 * (f32::from(place) + 0.4 * ring as f32 * luck)) * Vec3::Y;
            let pose = Transform::from_translation(pair[0] + out * (ARCH_M + 0.2 * luck) + inward * 0.4 * luck)
                .with_rotation(Quat::from_scaled_axis(out * 9.0 * luck))
                .with_scale(Vec3::new(1.3, 0.95, 1.15) * (1.05 + 0.25 * luck));
            let cover = Cover { grassy: f32::from(out.y > 0.6 && ring > 0), ..Cover::rock(rock * (0.9 + 0.12 * luck)) };
            faces.iter().for_each(|face| surface.facet(face.vertices.map(|at| (pose * at, cover))));
        }
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    terrain: Res<Terrain>,
    materials: Res<Materials>,
    ground: Res<Ground>,
) {
    for cave in terrain.caves() {
        commands.spawn((
            Scenery,
            Mesh3d(meshes.add(mesh(cave, linear(materials[cave.material].color)))),
            MeshMaterial3d(ground.material.clone()),
        ));
    }
}
