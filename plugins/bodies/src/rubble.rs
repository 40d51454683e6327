//! Lets a row of boxes in a piece of rubble collide as one.
//!
//! A beam is several parts, and each would have its own contacts with all that the beam lies on. In a large collapse
//! those take most of the time.

use bevy::prelude::*;
use loadpath_core::Id;

use crate::{Body, Mobility, Pose, Shape, Solid, Solids};

/// A beam keeps the shape that it was bent to as it broke. Its parts are a row if no corner is further out than this.
const IN_LINE_M: f32 = 0.005;

/// Whether a box is like the first of a row, and lies this many of their lengths further along x.
fn continues(first: &Solid, place: usize, next: &Solid) -> bool {
    let (Shape::Box { size }, Shape::Box { size: other }) = (first.shape, next.shape) else { return false };
    let is_in_line = |corner: Vec3| {
        first.pose.point(corner + Vec3::X * size.x * place as f32).distance(next.pose.point(corner)) < IN_LINE_M
    };
    first.material == next.material
        && size.abs_diff_eq(other, IN_LINE_M)
        && [0.5 * size, -0.5 * size, 0.5 * size.with_y(-size.y)].into_iter().all(is_in_line)
}

/// How many of these solids, from the first on, make a row.
fn row_length(solids: &impl Solids, ids: &[Id]) -> Option<usize> {
    let first = solids.solid(ids[0])?;
    let joins = |(pair, place): (&[Id], usize)| {
        let (before, next) = (solids.solid(pair[0])?, solids.solid(pair[1])?);
        ((before.trimmed_m[1], next.trimmed_m[0]) == (0.0, 0.0) && continues(first, place, next)).then_some(())
    };
    Some(1 + ids.windows(2).zip(1..).map_while(joins).count())
}

/// A body's solids, in the rows that each have one collider.
pub(crate) fn rows<'a>(solids: &'a impl Solids, body: &'a Body) -> impl Iterator<Item = &'a [Id]> {
    let (is_loose_rubble, mut left) = (body.is_rubble && body.mobility == Mobility::Free, body.solids.as_slice());
    std::iter::from_fn(move || {
        left.first()?;
        let length = if is_loose_rubble { row_length(solids, left).unwrap_or(1) } else { 1 };
        left.split_off(..length)
    })
}

/// The one solid that a row amounts to.
pub(crate) fn fused(solids: &impl Solids, row: &[Id]) -> Option<Solid> {
    let &[first, .., last] = row else { return solids.solid(*row.first()?).copied() };
    let (first, last) = (solids.solid(first)?, solids.solid(last)?);
    let size = first.shape.size();
    Some(Solid {
        shape: Shape::Box { size: size.with_x(size.x * row.len() as f32) },
        pose: Pose { at: first.pose.at.midpoint(last.pose.at), ..first.pose },
        mass_kg: row.iter().filter_map(|&id| solids.solid(id)).map(|solid| solid.mass_kg).sum(),
        trimmed_m: [first.trimmed_m[0], last.trimmed_m[1]],
        ..*first
    })
}

/// The solid at a point of the world, in the row that runs from one solid to another.
pub(crate) fn solid_at(solids: &impl Solids, [first, last]: [Id; 2], point: Vec3) -> Option<Id> {
    let (solid, pose) = solids.placed(first)?;
    let all = &solids.body(solid.body)?.solids;
    let along = (pose.local(point).x / solid.shape.size().x + 0.5) as usize;
    Some(all.get(all.binary_search(&first).ok()?.saturating_add(along)).map_or(last, |&found| found.min(last)))
}
