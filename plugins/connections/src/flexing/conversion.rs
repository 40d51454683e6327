//! Making a rigid body a frame, and a piece of a frame a rigid body.

use bevy::{
    math::{DMat3, DVec3},
    prelude::*,
};
use loadpath_bodies::{Bent, Body, Flexing, Mobility, Pose, Shape, Solid, Solids};
use loadpath_core::{ById, Id};
use loadpath_mechanics::tensor::parallel_axis_m2;
use serde::{Deserialize, Serialize};

use super::{Flex, Sway};
use crate::{Connection, Part, Structure, groups::regroup};

/// Whether the world's structures have been sorted into frames and rigid bodies. In a save of release 0.3.0 they have not.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Sorted(pub bool);

/// Does so, in the first tick of such a save.
pub(crate) fn sort_all(world: &mut World) {
    let parts = world.all::<Part>().into_iter().map(|(id, _)| id).collect();
    regroup(world, parts);
    world.insert_resource(Sorted(true));
}

/// The mass of some solids, its center, and their inertia about that, all in their body's frame.
pub(super) fn mass_of<'a>(solids: impl Iterator<Item = &'a Solid> + Clone) -> (f64, DVec3, DMat3) {
    let mass_kg: f64 = solids.clone().map(|solid| f64::from(solid.mass_kg)).sum();
    let center =
        solids.clone().map(|solid| solid.pose.at.as_dvec3() * f64::from(solid.mass_kg)).sum::<DVec3>() / mass_kg;
    let of_solid = |solid: &Solid| {
        let (axes, arm) = (DMat3::from_quat(solid.pose.rotation.as_dquat()), solid.pose.at.as_dvec3() - center);
        let own = axes * DMat3::from_diagonal(solid.shape.gyration_m2().as_dvec3()) * axes.transpose();
        (own + parallel_axis_m2(arm)) * f64::from(solid.mass_kg)
    };
    (mass_kg, center, solids.map(of_solid).sum())
}

/// A box, given by its least corner and its greatest, grown to hold a shape.
pub(crate) fn enclose([low, high]: [Vec3; 2], shape: Shape, pose: Pose) -> [Vec3; 2] {
    let reach = shape.reach(pose.rotation);
    [low.min(pose.at - reach), high.max(pose.at + reach)]
}

/// Makes a body a frame, or stirs it if it is one. `parent` is the body that its heaviest parts came from.
pub(crate) fn loosen(world: &mut World, id: Id, parent: Id) -> Option<()> {
    let mut bounds = [Vec3::MAX, Vec3::MIN];
    let (body_pose, solids) = world.body(id).map(|body| (body.pose, body.solids.clone()))?;
    for solid in solids {
        let solid = world.by_id_mut::<Solid>(solid)?.into_inner();
        let pose = body_pose * solid.bent.get_or_insert(Bent { pose: solid.pose, ..default() }).pose;
        bounds = enclose(bounds, solid.shape, pose);
    }
    let mut body = world.by_id_mut::<Body>(id)?;
    (body.flexing, body.velocity, body.spin) = (Some(Flexing { bounds, has_moved: true }), Vec3::ZERO, Vec3::ZERO);
    let mut sway = world.by_id::<Sway>(parent).cloned().unwrap_or_default();
    sway.stir();
    let entity = world.entity_of(id)?;
    world.entity_mut(entity).insert(sway);
    Some(())
}

/// Makes a body rigid in the shape that it has been bent to, with the momentum that its parts had.
pub(crate) fn stiffen(world: &mut World, id: Id, nodes: &[Id]) -> Option<()> {
    let was_flexing = world.by_id_mut::<Body>(id)?.flexing.take().is_some();
    if !was_flexing && nodes.iter().all(|&node| world.solid(node).is_none_or(|solid| solid.bent.is_none())) {
        return None;
    }
    let (body, mut moving) = (world.body(id)?.clone(), Vec::new());
    for &node in nodes {
        let entity = world.entity_of(node)?;
        world.entity_mut(entity).remove::<Flex>();
        for link in world.links_of(node).map(|(link, _)| link).collect::<Vec<_>>() {
            let link = world.by_id_mut::<Connection>(link)?.into_inner();
            link.critical_load_n = None;
            link.give.iter_mut().for_each(|give| give.set = None);
        }
        if let Some(solid) = world.by_id_mut::<Solid>(node).map(Mut::into_inner) {
            let bent = solid.bent.take().unwrap_or(Bent { pose: solid.pose, ..default() });
            solid.pose = bent.pose;
            moving.push((
                *solid,
                [bent.velocity, bent.spin].map(|rate| (body.pose.rotation.inverse() * rate).as_dvec3()),
            ));
        }
    }
    let (mass_kg, center, inertia) = mass_of(moving.iter().map(|(solid, _)| solid));
    let (mut momentum, mut turning) = (DVec3::ZERO, DVec3::ZERO);
    for (solid, [velocity, spin]) in &moving {
        let (own_kg, own_center, own_inertia) = mass_of([solid].into_iter());
        momentum += *velocity * own_kg;
        turning += (own_center - center).cross(*velocity) * own_kg + own_inertia * *spin;
    }
    let mut state = world.by_id_mut::<Body>(id)?;
    if state.mobility == Mobility::Free {
        state.center = body.pose.point(center.as_vec3());
        [state.velocity, state.spin] =
            [momentum / mass_kg, inertia.inverse() * turning].map(|rate| body.pose.rotation * rate.as_vec3());
    }
    Some(())
}

/// Takes the state of a frame from a body that is no longer one. It waits until its pieces have had theirs from it.
pub(crate) fn forget_sway(world: &mut World, id: Id) {
    if let Some(entity) = world.entity_of(id).filter(|_| world.body(id).is_some_and(|body| body.flexing.is_none())) {
        world.entity_mut(entity).remove::<Sway>();
    }
}

/// Has each frame that is at rest go straight to its new static shape, after a change that was no event in the world.
pub fn settle_frames_again(world: &mut World) {
    for mut sway in world.query::<&mut Sway>().iter_mut(world) {
        sway.stir();
        sway.resettles = true;
    }
}
