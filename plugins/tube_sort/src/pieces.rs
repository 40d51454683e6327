//! Making the bench's bodies.

use bevy::prelude::*;
use loadpath_bodies::{Body, EditSolids, Finish, Mobility, Pose, Shape, Solid};
use loadpath_core::{ById, Id, Materials};
use serde::{Deserialize, Serialize};

use crate::{Bench, Layout, Side, Start};

/// More than any tube's, so that the tube's own counts.
const FIXTURE_FRICTION: f32 = 3.0;
/// Of the table, the baskets and the links. No force moves them, so it is only a round figure.
const FIXTURE_DENSITY_KG_M3: f32 = 1000.0;

/// What a solid is, on the bench.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Table,
    Basket(Option<Side>),
    Tube(Side),
    Link,
    Joint,
    Finger,
}

/// A solid that is yet to be added to a body.
#[derive(Clone, Copy)]
pub(crate) struct PieceSpec {
    pub piece: Piece,
    pub shape: Shape,
    pub pose: Pose,
    pub mass_kg: f32,
    pub rolling_friction_m: f32,
    pub finish: Finish,
}

impl PieceSpec {
    pub fn new(piece: Piece, shape: Shape, at: Vec3) -> Self {
        let (pose, finish) = (Pose { at, ..default() }, Finish { friction: FIXTURE_FRICTION, ..default() });
        Self { piece, shape, pose, mass_kg: FIXTURE_DENSITY_KG_M3 * shape.volume_m3(), rolling_friction_m: 0.0, finish }
    }

    pub fn turned(self, rotation: Quat) -> Self {
        Self { pose: Pose { rotation, ..self.pose }, ..self }
    }
}

/// Returns the id of the body.
pub(crate) fn assemble(world: &mut World, mobility: Mobility, at: Pose, specs: &[PieceSpec]) -> Id {
    let materials = world.resource::<Materials>();
    let material = materials.find("plastic").or_else(|_| materials.find("steel")).unwrap_or_default();
    let body = world.spawn_with_id(Body { mobility, ..Body::at(at) });
    for &PieceSpec { piece, shape, pose, mass_kg, rolling_friction_m, finish } in specs {
        let solid = Solid { pose, rolling_friction_m, ..Solid::new(body, shape, material, mass_kg) };
        let id = world.add_solid(solid);
        if let Some(entity) = world.entity_of(id) {
            world.entity_mut(entity).insert((piece, finish));
        }
    }
    world.sync_body(body);
    body
}

pub(crate) fn build_table_and_baskets(world: &mut World, layout: Layout) {
    let block = |piece, (at, size)| PieceSpec::new(piece, Shape::Box { size }, at);
    let baskets = layout.bins().map(|(side, bin)| bin.boxes().map(|place| block(Piece::Basket(side), place)));
    let specs = [&[block(Piece::Table, Layout::TABLE)], baskets.as_flattened()].concat();
    assemble(world, Mobility::Fixed, default(), &specs);
}

/// Returns the ids of its body and its solid.
pub(crate) fn tube(world: &mut World, bench: &Bench, start: &Start) -> (Id, Id) {
    let (radius, height) = (start.radius_m, start.length_m);
    let shape =
        if bench.mistakes.cylinders { Shape::Cylinder { radius, height } } else { Shape::Capsule { radius, height } };
    let (rolling_friction_m, finish) = bench.surface(start.friction);
    let spec = PieceSpec::new(Piece::Tube(start.side), shape, Vec3::ZERO);
    let spec = PieceSpec { mass_kg: start.mass_kg, rolling_friction_m, finish, ..spec };
    let body = assemble(world, Mobility::Free, start.pose(), &[spec]);
    if let Some(mut body) = world.by_id_mut::<Body>(body) {
        body.spin = start.pose().rotation * Vec3::Y * start.spin_rad_s;
    }
    world.sync_body(body);
    (body, world.by_id::<Body>(body).map_or(body, |body| body.solids[0]))
}

pub(crate) fn clear(world: &mut World) {
    let solid = |(id, _): (Id, &Piece)| Some((id, world.by_id::<Solid>(id)?.body));
    let pieces: Vec<(Id, Id)> = world.all::<Piece>().into_iter().filter_map(solid).collect();
    for (solid, body) in pieces {
        world.remove_solid(solid);
        world.sync_body(body);
    }
}
