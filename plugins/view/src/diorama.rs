//! The cut sides of a map that has nothing beyond it: its water, its soil with the water table, its rock, and a plinth.

use bevy::prelude::*;
use loadpath_core::{Materials, Tick};
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Terrain};

use crate::{
    ViewSystems,
    ground::{Ground, Stamp},
    ground_mesh::{Painter, sides},
    schedule::Scenery,
    surface::{Cover, Surface},
    water_color,
};

/// In linear light.
const PLINTH: Vec3 = Vec3::new(0.09, 0.05, 0.03);
const SOAKED: Vec3 = Vec3::new(0.06, 0.13, 0.22);

#[derive(Component, Default)]
#[require(Scenery, Mesh3d)]
struct Sides(Option<Stamp>);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn.in_set(ViewSystems::Rebuild), cut.in_set(ViewSystems::Draw)));
}

fn spawn(mut commands: Commands, ground: Res<Ground>) {
    if ground.is_diorama {
        commands.spawn((Sides::default(), MeshMaterial3d(ground.material.clone())));
    }
}

/// The water's surface, the ground, the water table and the top of the rock.
fn levels_m(terrain: &Terrain, fluids: &Fluids, cell: Cell) -> [f32; 4] {
    let (ground_m, soil_m) = (terrain.heights()[cell] as f32, terrain.soil_depth_m(cell) as f32);
    let table_m = ground_m - soil_m * (1.0 - 0.01 * terrain.moisture()[cell]);
    [ground_m + fluids.water().depth_m(cell) as f32, ground_m, table_m, ground_m - soil_m]
}

fn cut(
    shown: Single<(&mut Sides, &mut Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
    (terrain, fluids, materials, tick): (Res<Terrain>, Res<Fluids>, Res<Materials>, Res<Tick>),
) {
    let ((mut made_for, mut mesh), now) = (shown.into_inner(), Stamp::of(&terrain, *tick));
    if made_for.0.replace(now) == Some(now) {
        return;
    }
    let (painter, mut surface, width_m) =
        (Painter::new(&terrain, &materials), Surface::default(), terrain.size_m().max_element());
    let bottom_m = terrain.heights().range().0 as f32 - (0.05 * width_m).max(6.0);
    let (columns, rows) = terrain.heights().size();
    for pair in sides(&terrain, 0..columns, 0..rows).iter().flat_map(|side| side.windows(2)) {
        let [left, right] = [pair[0], pair[1]].map(|cell| {
            let [water_m, ground_m, table_m, rock_m] = levels_m(&terrain, &fluids, cell);
            let heights_m = [water_m, ground_m, table_m, rock_m, bottom_m, bottom_m - 0.02 * width_m];
            heights_m.map(|height_m| terrain.point(cell).with_y(height_m))
        });
        let (soil, rock) = (painter.of(terrain.soil(pair[0])).soil, painter.of(terrain.rock(pair[0])).rock);
        let bands = [
            [0.0, left[0].y - left[1].y].map(|depth_m| Cover::plain(water_color::at_depth(depth_m))),
            [Cover::plain(soil); 2],
            [Cover::plain(soil.lerp(SOAKED, 0.7)); 2],
            [Cover::rock(rock); 2],
            [Cover::plain(PLINTH); 2],
        ];
        for (band, covers) in bands.into_iter().enumerate() {
            surface.face([left[band], left[band + 1]], [right[band], right[band + 1]], covers);
        }
    }
    mesh.0 = meshes.add(surface.into_mesh());
}
