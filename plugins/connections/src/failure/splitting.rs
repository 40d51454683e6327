//! Cutting a part into two that are welded together, and handing its connections to them.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Halved, Pose, Solid, Solids, check_count, halve};
use loadpath_core::{ById, Id};
use loadpath_mechanics::profile::Section;

use super::midplane::seat;
use crate::{
    Connection, Joint, Part, Structure,
    analysis::networks::Networks,
    building::faces::{NARROWEST_WELD_M, PARALLEL_COSINE, section, weldable},
    flexing::{Flex, Give},
    graph::{connect, edit_links},
    groups::regroup,
};

/// The section across the middle of a solid, facing along an axis.
pub(crate) fn middle_section(solid: &Solid, axis: usize) -> (Pose, Section) {
    let (frame, section) = section(Vec3::ZERO, axis, 1.0, weldable(solid.shape));
    (frame, if axis == 0 { Section { profile: solid.profile, ..section } } else { section })
}

/// Halves a part across an axis, and returns the new weld. Its connections keep their ids and their damage.
pub(super) fn split(world: &mut World, whole: Id, axis: usize) -> Option<Id> {
    check_count(world.count::<Solid>() + 1).ok()?;
    let (part, solid, flex) = (world.part(whole)?.clone(), *world.solid(whole)?, world.flex(whole).cloned());
    let seated = |(id, link): (Id, &Connection)| Some((id, seat(&AsBuilt(&*world), link, whole)?));
    let seats: Vec<_> = world.links_of(whole).filter_map(seated).collect();
    world.resource_mut::<Networks>().forget(whole);
    let halved = halve(world, whole, axis)?;
    let offset_m = (world.body(solid.body)?.pose.rotation * solid.pose.rotation * halved.offset).as_dvec3();
    let (flexes, set) = flex.map(|flex| flex.halved(axis, offset_m)).unzip();
    for (side, half) in halved.halves.into_iter().enumerate() {
        let entity = world.entity_of(half)?;
        let cracked_from = part.cracked_from.or(Some(whole));
        world.entity_mut(entity).insert(Part { links: Vec::new(), cracked_from, ..part });
        flexes.iter().for_each(|flexes| _ = world.entity_mut(entity).insert(flexes[side].clone()));
    }
    for (link, (frame, reach)) in seats {
        let twin = cut_in_two(world, link, frame, reach[axis], axis);
        let own_side = frame.at - twin.map_or(Vec3::ZERO, |_| Vec3::AXES[axis] * reach[axis]);
        hand_over(world, link, &halved, own_side);
        twin.and_then(|twin| hand_over(world, twin, &halved, halved.offset));
    }
    let (frame, section) = middle_section(&solid, axis);
    let [first, second] = halved.halves;
    let give = set.flatten().map(|set| Box::new(Give { set: Some(set), ..default() }));
    let weld = connect(
        world,
        Connection { give, ..Connection::new(first, second, Pose { at: halved.offset, ..frame }, section) },
    );
    regroup(world, vec![first]);
    Some(weld)
}

/// Where a section lies across the cut, leaves it the negative side and returns a twin on the positive side.
fn cut_in_two(world: &mut World, id: Id, seat: Pose, reach_m: f32, axis: usize) -> Option<Id> {
    let mut link = world.by_id::<Connection>(id).filter(|link| link.hinge.is_none() && link.release.is_none())?.clone();
    let along = seat.rotation.inverse() * Vec3::AXES[axis];
    let lengths_m = [reach_m - seat.at[axis], reach_m + seat.at[axis]];
    if lengths_m[0].min(lengths_m[1]) < NARROWEST_WELD_M || along.y.abs().max(along.z.abs()) < PARALLEL_COSINE {
        return None;
    }
    let mut twin = link.clone();
    for (piece, length_m, side) in [(&mut link, lengths_m[0], -1.0), (&mut twin, lengths_m[1], 1.0)] {
        piece.frame.at = piece.frame.point(along * side * (reach_m - 0.5 * length_m));
        *if along.y.abs() > along.z.abs() { &mut piece.section.depth_m } else { &mut piece.section.width_m } =
            length_m.into();
    }
    if let Some(footing) = world.joint(link.other) {
        twin.other = world.spawn_with_id(Joint { made_at: footing.made_at, support: footing.support, ..default() });
        for joint in
            [link.other, twin.other].into_iter().filter(|_| world.flex(link.other).is_some()).collect::<Vec<_>>()
        {
            let entity = world.entity_of(joint)?;
            world.entity_mut(entity).insert(Flex::of_held_joint());
        }
    }
    *world.by_id_mut::<Connection>(id)? = link;
    Some(connect(world, twin))
}

/// Joins a connection of the whole to the half that holds a point of the whole.
fn hand_over(world: &mut World, id: Id, halved: &Halved, point: Vec3) -> Option<()> {
    let (half, moved) = halved.locate(point);
    let mut link = world.by_id_mut::<Connection>(id)?;
    if link.part == halved.whole {
        link.part = half;
        link.frame.at += moved - point;
    } else {
        link.other = half;
    }
    edit_links(world, half, |links| links.push(id));
    Some(())
}
