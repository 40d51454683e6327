//! The soft shadows under what moves on the bench, and the sights that help a player to aim the arm.

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::Shape;
use loadpath_core::{Find, Lookup};
use loadpath_tube_sort::{CurrentEpisode, Driver, Episode, FLOOR_M, Layout, Piece};

use super::coat::{Coat, Coats, Pattern};
use crate::{ViewSystems, pool::Pool, shapes::UnitMeshes};

/// A shadow spreads by this share of its caster's height, and has faded to half at `FADING_M`.
const BLUR: f32 = 0.12;
const FADING_M: f32 = 0.1;
/// A mark lies this far above a surface, so that the two do not flicker.
const CLEARANCE_M: f32 = 0.0004;
/// Rings float just above a tube on the floor.
const RING_M: f32 = 0.026;
const AIMING: (u8, u8, u8) = (255, 40, 90);
const WAITING: (u8, u8, u8) = (255, 235, 90);

#[derive(Component, Default)]
struct DrawnMark;

/// A coated unit cube. The tag is a shadow's darkness.
type Mark = (Coat, Transform, MeshTag);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw.in_set(ViewSystems::Follow));
}

fn draw(
    mut pool: Pool<DrawnMark, Coat>,
    mut coats: Coats,
    meshes: Res<UnitMeshes>,
    episode: Res<CurrentEpisode>,
    (pieces, drawn): (Lookup<Piece>, Lookup<Transform>),
) {
    let mut marks = Vec::new();
    if let Some(episode) = episode.get() {
        let moving = pieces.in_order_where(|piece| !matches!(piece, Piece::Table | Piece::Basket(_)));
        marks.extend(moving.into_iter().filter_map(|(id, _)| shadow(episode.layout(), drawn.find(id)?)));
        if episode.bench.driver == Driver::Player {
            marks.extend(sights(episode).into_iter().chain(rings(episode)));
        }
    }
    let cube = meshes.of(Shape::Box { size: Vec3::ONE });
    pool.show(marks.into_iter().map(|(coat, place, tag)| (cube.clone(), coats.material(coat), place, tag)));
}

/// Where a shadow straight down from a point falls: on a basket's floor, or on the bench.
fn surface_m(layout: Layout, under: Vec3) -> f32 {
    let in_basket = layout.bins().iter().any(|(_, bin)| bin.contains(under.xz()));
    CLEARANCE_M + if in_basket { FLOOR_M } else { Layout::TOP_M }
}

fn shadow(layout: Layout, caster: &Transform) -> Option<Mark> {
    let (at, axis, width_m) = (caster.translation, caster.up() * caster.scale.y, caster.scale.x);
    let ground_m = surface_m(layout, at);
    let height_m = Some(at.y - ground_m).filter(|height_m| *height_m > 0.0)?;
    let spread_m = 1.5 * width_m + BLUR * height_m;
    let place = Transform {
        translation: at.with_y(ground_m),
        rotation: Quat::from_rotation_y((-axis.z).atan2(axis.x)),
        scale: Vec3::new((axis.xz().length() - width_m).max(0.0) + spread_m, 1e-4, spread_m),
    };
    let darkness = MeshTag((255.0 * FADING_M / (FADING_M + height_m)) as u32);
    Some((Coat::new((8, 14, 24), Pattern::Shadow, 0.0).see_through(0.7), place, darkness))
}

/// A beam down from between the fingers, and a line along which a tube should lie.
fn sights(episode: &Episode) -> [Mark; 2] {
    let (at, turn_deg) = episode.gripper();
    let foot = at.with_y(surface_m(episode.layout(), at));
    let beam = Transform::from_translation(at.midpoint(foot)).with_scale(Vec3::new(0.002, at.distance(foot), 0.002));
    let line = Transform::from_translation(foot).with_rotation(Quat::from_rotation_y(turn_deg.to_radians()));
    [beam, line.with_scale(Vec3::new(0.09, 0.001, 0.003))]
        .map(|place| (Coat::new(AIMING, Pattern::Glow, 0.0), place, MeshTag(0)))
}

/// A ring where the player points, and a smaller one at each move that is waiting.
fn rings(episode: &Episode) -> impl Iterator<Item = Mark> {
    let ring = |at: Vec2, size_m: f32, color| {
        let place = Transform::from_xyz(at.x, FLOOR_M + RING_M, at.y).with_scale(Vec3::new(size_m, 1e-4, size_m));
        (Coat::new(color, Pattern::Ring, 0.0).see_through(0.9), place, MeshTag(0))
    };
    let aim = episode.aimed_at().map(|at| ring(at, 0.044, AIMING));
    aim.into_iter().chain(episode.orders().map(move |at| ring(at, 0.03, WAITING)))
}
