//! The tube-sort bench: the paint on its pieces, the marks on its top, and the room around it.

mod coat;
mod lab;
mod marks;

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::Solid;
use loadpath_tube_sort::{FLOOR_M, Piece, Side};

use crate::{ViewSystems, shapes::UnitMeshes};
use coat::{Coat, Coats, Pattern};

pub fn plugin(app: &mut App) {
    app.add_plugins((coat::plugin, lab::plugin, marks::plugin))
        .add_systems(PostUpdate, dress.in_set(ViewSystems::Dress));
}

/// Gives new pieces their coats. From then on they are moved like any other solid.
fn dress(
    mut commands: Commands,
    bare: Query<(Entity, &Piece, &Solid), Without<Mesh3d>>,
    meshes: Res<UnitMeshes>,
    mut coats: Coats,
) {
    for (entity, &piece, solid) in &bare {
        commands.entity(entity).insert((meshes.of(solid.shape), coats.material(coat_of(piece, solid)), MeshTag(0)));
    }
}

/// The two sides differ in their bands as well as their color, for color-blind eyes.
fn coat_of(piece: Piece, solid: &Solid) -> Coat {
    let paint = |side| match side {
        Some(Side::Blue) => ((30, 130, 245), 1.0),
        Some(Side::Orange) => ((255, 135, 20), 2.0),
        None => ((214, 224, 230), 0.0),
    };
    match piece {
        Piece::Table => Coat::new((62, 76, 88), Pattern::Plain, 0.04),
        Piece::Basket(side) => {
            let (color, bands) = paint(side);
            let tray = Coat::new(color, Pattern::Tray { bands }, 0.1);
            if solid.pose.at.y < FLOOR_M { tray.paler(0.3) } else { tray.see_through(0.22) }
        }
        Piece::Tube(side) => Coat::new(paint(Some(side)).0, Pattern::Tube { bands: paint(Some(side)).1 }, 0.9),
        Piece::Link => Coat::new((236, 238, 240), Pattern::Plain, 0.35),
        Piece::Joint => Coat::new((0, 140, 135), Pattern::Plain, 0.5),
        Piece::Finger => Coat::new((44, 48, 54), Pattern::Plain, 0.3),
    }
}
