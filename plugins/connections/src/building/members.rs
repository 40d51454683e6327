//! A member: the parts that one beam was cut into, from a joint or a free end to the next.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Solids};
use loadpath_core::Id;

use super::faces::PARALLEL_COSINE;
use crate::{BeamSpec, Blueprint, Structure};

/// The beams that go straight on from one with no joint between, each with the end that it is at: −1 or 1.
fn continuations(structure: &impl Structure, part: Id) -> impl Iterator<Item = (Id, f32)> {
    structure.links_of(part).filter_map(move |(_, link)| {
        let (next, built) = (link.far_end(part), AsBuilt(structure));
        let ((_, own), (_, other)) = (built.placed(part)?, built.placed(next)?);
        let is_straight = (own.rotation * Vec3::X).dot(other.rotation * Vec3::X) > PARALLEL_COSINE;
        (is_straight && structure.part(next)?.beam).then(|| (next, own.local(other.at).x.signum()))
    })
}

/// Each end of each member as it was built, with the part that is there.
pub fn member_ends(structure: &impl Structure) -> Vec<(Id, Vec3)> {
    let built = AsBuilt(structure);
    let beams = built.placed_where(|id, _, _, _| structure.part(id).is_some_and(|part| part.beam));
    let ends = beams.into_iter().flat_map(|(id, solid, _, pose)| {
        let open = [-1.0, 1.0].into_iter().filter(move |&side| continuations(structure, id).all(|next| next.1 != side));
        open.map(move |side| (id, pose.point(Vec3::X * 0.5 * side * solid.shape.size().x)))
    });
    ends.collect()
}

/// The parts of the member that a beam belongs to.
pub(super) fn member_of(world: &World, part: Id) -> BTreeSet<Id> {
    let (mut parts, mut frontier) = (BTreeSet::from([part]), vec![part]);
    while let Some(part) = frontier.pop() {
        frontier.extend(continuations(world, part).map(|next| next.0).filter(|&next| parts.insert(next)));
    }
    parts
}

/// The one beam that would make those parts again.
pub(super) fn as_beam(world: &World, parts: &BTreeSet<Id>) -> Option<BeamSpec> {
    let mut pieces = Blueprint::describe(world, parts).beams;
    let along = pieces.first().map(|piece| piece.to - piece.from)?;
    pieces.sort_by(|a, b| a.from.dot(along).total_cmp(&b.from.dot(along)));
    let (first, last) = (pieces.first()?, pieces.last()?);
    let (ends, anchored) = ((first.ends.0, last.ends.1), first.anchored || last.anchored);
    Some(BeamSpec { to: last.to, ends, anchored, pieces: None, ..first.clone() })
}
