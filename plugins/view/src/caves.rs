//! Cave shells, lit inside by glowing crystals.

use bevy::prelude::*;
use loadpath_core::Materials;
use loadpath_terrain::{Cave, Terrain};

use crate::{ViewSystems, ground::Ground, ground_mesh::Surface, schedule::Scenery, shading::linear};

/// Daylight reaches about this far in.
const DAYLIGHT_M: f32 = 5.0;
const CRYSTAL: Vec4 = Vec4::new(2.4, 1.9, 1.0, 0.0);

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
            return (at, rock.extend(1.0));
        }
        let daylight = (1.0 - (at.distance(cave.path[0]) - 2.3) / DAYLIGHT_M).clamp(0.0, 1.0);
        let lamplight: f32 = lamps.iter().map(|(lamp, _)| 1.5 / (1.0 + 0.5 * at.distance_squared(*lamp))).sum();
        (at, (rock * (0.2 + lamplight).lerp(0.8, daylight)).extend(daylight))
    };
    let mut surface = Surface::default();
    cave.triangles.iter().for_each(|triangle| surface.facet(triangle.map(corner), Vec2::X));
    for (foot, side) in lamps {
        let base = [side, side.cross(Vec3::Y), -side, Vec3::Y.cross(side)].map(|out| foot + 0.2 * out);
        (0..4).for_each(|face| {
            surface.facet(
                [base[(face + 1) % 4], base[face], foot + Vec3::Y - 0.25 * side].map(|at| (at, CRYSTAL)),
                Vec2::ZERO,
            )
        });
    }
    surface.into_mesh()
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
