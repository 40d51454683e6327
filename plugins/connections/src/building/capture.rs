//! Describing what stands in a world, so that it can be built again.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{Body, BodySpec, Shape, Solid, Solids, Spring, SpringEnd, SpringSpec};
use loadpath_core::{ById, Id, Materials, input};

use super::{carts::carts_among, removal::with_attachments, wear::within_top_speed};
use crate::{
    BeamSpec, BlockSpec, Blueprint, Connection, HingeSpec, Joint, LoadSpec, Part, Structure, Support, SupportSpec,
};

/// The ids, with whatever is attached to them alone.
fn with_own_attachments(world: &World, ids: &[Id]) -> BTreeSet<Id> {
    with_attachments(world, ids, |ends, chosen| ends.iter().all(|end| chosen.contains(end)))
}

impl Blueprint {
    /// A copy of these things as they stand, with whatever is attached to them alone.
    pub fn copy_of(world: &World, ids: &[Id]) -> Self {
        let mut copy = Self::describe(world, &with_own_attachments(world, ids));
        copy.bodies.iter_mut().for_each(|body| body.name = None);
        copy.carts.iter_mut().for_each(|cart| cart.name = None);
        copy
    }

    /// Every solid that is wanted and every spring between those. Bodies keep their names and velocities, and a
    /// cart is its bodies, since it may lean or lack a wheel.
    pub(crate) fn of_everything(world: &World, wanted: impl Fn(Id) -> bool) -> Self {
        let solids = world.all::<Solid>().into_iter().map(|(id, _)| id).filter(|&id| wanted(id));
        let unattached = world.all_where::<Spring>(|spring| spring.ends.iter().all(|end| end.0.is_none()));
        let ids: Vec<Id> = solids.chain(unattached.into_iter().map(|(id, _)| id)).collect();
        let mut blueprint = Self::one_by_one(world, &with_own_attachments(world, &ids));
        let loose = ids.iter().filter(|&&id| world.part(id).is_none()).filter_map(|&id| world.solid(id));
        for (spec, body) in blueprint.bodies.iter_mut().zip(loose.filter_map(|solid| world.body(solid.body))) {
            spec.velocity = within_top_speed(body.velocity);
        }
        blueprint
    }

    /// Exactly these things.
    pub(crate) fn describe(world: &World, ids: &BTreeSet<Id>) -> Self {
        let (carts, solids): (Vec<_>, Vec<_>) = carts_among(world, ids).into_iter().unzip();
        let of_carts: BTreeSet<Id> = solids.into_iter().flatten().collect();
        Self { carts, ..Self::one_by_one(world, &(ids - &of_carts)) }
    }

    /// As [`describe`](Self::describe), with a cart as the bodies that it is made of.
    fn one_by_one(world: &World, ids: &BTreeSet<Id>) -> Self {
        let mut blueprint = Self::default();
        for &id in ids {
            blueprint.add_solid(world, id);
            if let (Some(joint), Some(at)) =
                (world.by_id::<Joint>(id).filter(|joint| !joint.links.is_empty()), world.joint_at(id))
            {
                let stated = joint.support.filter(|&kind| {
                    kind != Support::Footing || world.links_of(id).any(|(_, link)| !ids.contains(&link.part))
                });
                blueprint.supports.extend(stated.map(|kind| SupportSpec { at, kind }));
                blueprint.loads.extend(joint.loads.iter().map(|&(force, hertz)| LoadSpec { at, force, hertz }));
            }
            if let Some(((axis, motor), pose)) =
                world.by_id::<Connection>(id).and_then(|link| link.hinge.zip(link.pose(world)))
            {
                blueprint.hinges.push(HingeSpec { at: pose.at, axis: pose.rotation * axis, motor });
            }
            if let Some((spring, points)) =
                world.by_id::<Spring>(id).and_then(|spring| Some((spring, spring.points(world)?)))
            {
                let [from, to] = [0, 1].map(|end| {
                    if spring.ends[end].0.is_some() {
                        SpringEnd::At(points[end])
                    } else {
                        SpringEnd::World(points[end])
                    }
                });
                let Spring { stiffness_n_m: stiffness, damping_n_s_m: damping, strength_n: strength, tether, .. } =
                    *spring;
                blueprint.springs.push(SpringSpec {
                    from,
                    to,
                    stiffness,
                    rest_length: Some(spring.rest_length_m),
                    damping,
                    strength,
                    tether,
                });
            }
        }
        blueprint
    }

    fn add_solid(&mut self, world: &World, id: Id) {
        let Some((solid, pose)) = world.placed(id) else { return };
        let (material, size, turn) = (
            world.resource::<Materials>()[solid.material].name.clone(),
            solid.shape.size(),
            input::degrees(pose.rotation),
        );
        let on_footing = |(_, link): (Id, &Connection)| {
            world.by_id::<Joint>(link.other).is_some_and(|joint| joint.support == Some(Support::Footing))
        };
        let anchored = world.links_of(id).any(on_footing);
        match world.by_id::<Part>(id) {
            Some(part) if part.beam => {
                let [from, to] = [-0.5, 0.5].map(|side| pose.point(Vec3::X * side * size.x));
                let mut beam =
                    BeamSpec { from, to, width: size.z, depth: size.y, material, roll: 0.0, anchored, pieces: Some(1) };
                beam.roll_to(pose.rotation * Vec3::Y);
                self.beams.push(beam);
            }
            Some(_) => {
                let round = matches!(solid.shape, Shape::Cylinder { .. });
                self.blocks.push(BlockSpec { at: pose.at, size, material, turn, anchored, round, tiles: None });
            }
            None => self.bodies.push(BodySpec {
                name: world.by_id::<Body>(solid.body).and_then(|body| body.name.clone()),
                mass: Some(solid.mass_kg),
                turn,
                rolling_friction: solid.rolling_friction_m,
                ..BodySpec::new(solid.shape, pose.at, &material)
            }),
        }
    }
}
