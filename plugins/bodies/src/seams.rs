//! Keeps a fast body from being thrown up where two pieces of the ground meet.
//!
//! A triangle on a heightfield's open edge may push sideways, and so catch a sliding box like a curb. Each piece
//! therefore has a skirt that dips under its neighbors. But Rapier takes a contact's plane to go on for the whole
//! tick, so it would launch a body off the skirt as off a ramp.

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::ContactModificationContext;

/// The width of the skirt, which a [`Ground::Heights`](crate::Ground::Heights) has on every side.
pub const SKIRT_CELLS: usize = 2;
/// A point within this share of a cell of the seam is on it.
const ON_SEAM_CELLS: f32 = 0.01;
/// A normal within 8° of the ground's own has been tilted by the skirt, whose slope is at most 7°.
const TILTED_COSINE: f32 = 0.99;

/// Drops the contacts with a skirt, and gives those beside one the normal of the true ground.
pub(crate) fn smooth(context: &mut ContactModificationContext) -> Option<()> {
    let colliders = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
    let (side, field) = (0..2).find_map(|side| Some((side, colliders[side].shape().as_heightfield()?)))?;
    let (center, cell_m) = (colliders[side].translation(), field.cell_width());
    let own_half_m = 0.5 * field.scale().xz() - SKIRT_CELLS as f32 * cell_m;
    let beyond_m = |place: Vec3| (place.xz().abs() - own_half_m).max_element();
    let places = context.manifold.points.iter().map(|point| [point.local_p1, point.local_p2][side]);
    if places.map(beyond_m).all(|beyond_m| beyond_m < -ON_SEAM_CELLS * cell_m) {
        return None;
    }
    let place = |anchors: [Vec3; 2]| anchors[side] - center;
    let contacts = &mut *context.solver_contacts;
    contacts.retain(|contact| beyond_m(place([contact.anchor1, contact.anchor2])) <= ON_SEAM_CELLS * cell_m);
    let deepest = contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;

    let within_m = own_half_m - ON_SEAM_CELLS * cell_m;
    let inside = place([deepest.anchor1, deepest.anchor2]).xz().clamp(-within_m, within_m);
    let (row, column) = field.cell_at_point(inside.extend(0.0).xzy())?;
    let (first, second) = field.triangles_at(row, column);
    let normals = [first, second].into_iter().filter_map(|triangle| triangle?.normal());
    let likeness = |normal: &Vec3| normal.dot(*context.normal).abs();
    let ground = normals.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    if likeness(&ground) > TILTED_COSINE {
        *context.normal = ground * ground.dot(*context.normal).signum();
    }
    Some(())
}
