//! Describing what stands in a world, so that it can be built again.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Body, BodySpec, CableSpec, Shape, Solid, Solids, Spring, SpringSpec};
use loadpath_core::{ById, Id, Materials, Tick, input};

use super::{carts::carts_among, removal::with_attachments, wear::within_top_speed};
use crate::{
    BeamSpec, BlockSpec, Blueprint, Connection, End, HingeSpec, IsolatorSpec, Joint, LoadSpec, Part, Release,
    Structure, Support, SupportSpec,
};

/// The ids, with whatever is attached to them alone.
fn with_own_attachments(world: &World, ids: &[Id]) -> BTreeSet<Id> {
    with_attachments(world, ids, |ends, chosen| ends.iter().all(|end| chosen.contains(end)))
}

/// The connection at one end of a beam, if it is pinned or slides as a beam's own end can.
fn end_of(world: &World, part: Id, end: usize) -> Option<(Id, End)> {
    let length_m = world.solid(part).filter(|_| world.part(part).is_some_and(|part| part.beam))?.shape.size().x;
    let mut own = world.links_of(part).filter(|(_, link)| link.part == part && link.is_at_end(length_m, end));
    own.find_map(|(id, link)| Some((id, link.as_end()?)))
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
            blueprint.add_joint(world, id, ids);
            blueprint.add_connection(world, id, ids);
            blueprint.add_spring(world, id);
        }
        blueprint
    }

    fn add_joint(&mut self, world: &World, id: Id, ids: &BTreeSet<Id>) -> Option<()> {
        let (joint, at) = (world.joint(id).filter(|joint| !joint.links.is_empty())?, AsBuilt(world).joint_at(id)?);
        let is_stated =
            |&kind: &Support| kind != Support::Footing || world.links_of(id).any(|(_, link)| !ids.contains(&link.part));
        self.supports.extend(joint.support.filter(is_stated).map(|kind| SupportSpec { at, kind }));
        self.loads.extend(joint.loads.iter().map(|&(force, hertz)| LoadSpec { at, force, hertz, ramp_s: None }));
        // What has grown so far is there at once, and the rest goes on growing.
        for ramp in &joint.ramps {
            let (share, hertz) = (ramp.share(*world.resource::<Tick>()) as f32, ramp.hertz);
            self.loads.extend((share > 0.0).then_some(LoadSpec {
                at,
                force: ramp.force_n * share,
                hertz,
                ramp_s: None,
            }));
            let rest =
                LoadSpec { at, force: ramp.force_n * (1.0 - share), hertz, ramp_s: Some(ramp.seconds * (1.0 - share)) };
            self.loads.extend((share < 1.0).then_some(rest));
        }
        Some(())
    }

    fn add_connection(&mut self, world: &World, id: Id, ids: &BTreeSet<Id>) -> Option<()> {
        let link = world.connection(id)?;
        let at = link.pose(&AsBuilt(world))?;
        let is_stated_by_beam = ids.contains(&link.part)
            && (0..2).any(|end| end_of(world, link.part, end).is_some_and(|(own, _)| own == id));
        let hinge = link.hinge.filter(|_| !is_stated_by_beam);
        self.hinges.extend(hinge.map(|(axis, motor)| HingeSpec { at: at.at, axis: at.rotation * axis, motor }));
        // The connections on a support share one isolator, and the first stands for it.
        let shared =
            world.joint(link.other).filter(|joint| joint.support.is_some()).map_or(&[][..], |joint| &joint.links);
        if let Some(Release::Isolator { stiffness, damping }) =
            link.release.filter(|_| shared.iter().find(|link| ids.contains(link)).is_none_or(|&first| first == id))
        {
            let count = shared.len().max(1) as f64;
            self.isolators.push(IsolatorSpec { at: at.at, stiffness: stiffness * count, damping: damping * count });
        }
        Some(())
    }

    fn add_spring(&mut self, world: &World, id: Id) -> Option<()> {
        let spring = world.spring(id)?;
        let [from, to] = spring.named_ends(world)?;
        if let Some(cable) = spring.cable {
            let material = Some(world.resource::<Materials>()[cable.material].name.clone());
            self.cables.push(CableSpec {
                material,
                length: Some(spring.rest_length_m),
                ..CableSpec::new(from, to, cable.diameter_m)
            });
        } else {
            let Spring { stiffness_n_m: stiffness, damping_n_s_m: damping, strength_n: strength, tether, .. } = *spring;
            self.springs.push(SpringSpec {
                from,
                to,
                stiffness,
                rest_length: Some(spring.rest_length_m),
                damping,
                strength,
                tether,
            });
        }
        Some(())
    }

    fn add_solid(&mut self, world: &World, id: Id) {
        let built = AsBuilt(world);
        let Some((solid, pose)) = built.placed(id) else { return };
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
                let ends = [0, 1].map(|end| end_of(world, id, end).map_or(End::Welded, |(_, kind)| kind)).into();
                let (width, depth, section) = (size.z, size.y, solid.profile);
                let mut beam =
                    BeamSpec { from, to, width, depth, material, roll: 0.0, anchored, pieces: Some(1), section, ends };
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
