//! Taking things out of the world, and describing them so that they can be built again.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{Body, BodySpec, EditSolids, Shape, Solid, Solids, Spring, SpringEnd, SpringSpec};
use loadpath_core::{ById, Id, Materials, input};

use crate::{
    BeamSpec, BlockSpec, Blueprint, Connection, HingeSpec, Joint, LoadSpec, Part, Structure, Support, SupportSpec,
    graph::disconnect, groups::regroup,
};

/// What kind of thing an id names, and where it is. Something built again in its place has the same.
pub fn locate(world: &World, id: Id) -> Option<(&'static str, Vec3)> {
    let solid = || Some(("solid", world.placed(id)?.1.at));
    let spring = || world.by_id::<Spring>(id)?.points(world).map(|[from, to]| ("spring", from.midpoint(to)));
    let hinge = || Some(("hinge", world.by_id::<Connection>(id)?.pose(world)?.at));
    solid().or_else(spring).or_else(hinge).or_else(|| Some(("joint", world.joint_at(id)?)))
}

/// The ids, with the joints, hinges and springs attached to the solids among them that `goes_too` accepts.
fn with_attachments(world: &World, ids: &[Id], goes_too: impl Fn(&[Id], &BTreeSet<Id>) -> bool) -> BTreeSet<Id> {
    let chosen: BTreeSet<Id> = ids.iter().copied().collect();
    let mut all = chosen.clone();
    for (id, link) in
        chosen.iter().filter(|&&id| world.by_id::<Part>(id).is_some()).flat_map(|&part| world.links_of(part))
    {
        let at_joint: Vec<Id> = world.links_of(link.other).map(|(_, link)| link.part).collect();
        let is_joint = world.by_id::<Joint>(link.other).is_some();
        all.extend((is_joint && at_joint.iter().all(|part| chosen.contains(part))).then_some(link.other));
        all.extend(
            (link.hinge.is_some() && goes_too(&if is_joint { at_joint } else { vec![link.part, link.other] }, &chosen))
                .then_some(id),
        );
    }
    for (id, spring) in world.all::<Spring>() {
        let solids: Vec<Id> = spring.ends.iter().filter_map(|end| end.0).collect();
        all.extend((!solids.is_empty() && goes_too(&solids, &chosen)).then_some(id));
    }
    all
}

impl Blueprint {
    /// A copy of these things as they stand, with whatever is attached to them alone.
    pub fn copy_of(world: &World, ids: &[Id]) -> Self {
        let mut copy = Self::describe(
            world,
            &with_attachments(world, ids, |ends, chosen| ends.iter().all(|end| chosen.contains(end))),
        );
        copy.bodies.iter_mut().for_each(|body| body.name = None);
        copy
    }

    fn describe(world: &World, ids: &BTreeSet<Id>) -> Self {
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

/// Everything that [`remove`] takes along with these.
pub fn taken_with(world: &World, ids: &[Id]) -> BTreeSet<Id> {
    with_attachments(world, ids, |ends, chosen| ends.iter().any(|end| chosen.contains(end)))
}

/// Removes parts, bodies and springs, strips joints of their support and loads, and welds hinges
/// shut. Ids that name nothing are passed over. Returns the blueprint that puts it all back.
pub fn remove(world: &mut World, ids: &[Id]) -> Blueprint {
    let doomed = taken_with(world, ids);
    let blueprint = Blueprint::describe(world, &doomed);
    let (mut touched, mut bodies) = (Vec::new(), BTreeSet::new());
    for id in doomed {
        if let Some(body) = world.by_id::<Solid>(id).map(|solid| solid.body) {
            let links: Vec<Id> = world.links_of(id).map(|(link, _)| link).collect();
            touched.extend(links.into_iter().flat_map(|link| disconnect(world, link)));
            world.remove_solid(id);
            bodies.insert(body);
        } else if let Some(mut joint) = world.by_id_mut::<Joint>(id) {
            (joint.support, joint.loads, joint.reaction) = default();
            touched.push(id);
        } else if let Some(mut connection) = world.by_id_mut::<Connection>(id) {
            connection.hinge = None;
            touched.extend([connection.part, connection.other]);
        } else if world.by_id::<Spring>(id).is_some() {
            world.despawn_id(id);
        }
    }
    regroup(world, touched);
    bodies.into_iter().for_each(|body| world.sync_body(body));
    blueprint
}
