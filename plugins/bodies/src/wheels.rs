//! Keeps a rolling cylinder from hopping.
//!
//! Parry finds one of a cylinder's contacts by iteration, and may leave it centimeters ahead of the line that really
//! touches. A fast wheel comes down on that point as on a stone.

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::ContactModificationContext;

/// A cylinder lies on its side if the cosine between its axis and the normal is under this, as it is for Parry.
const LYING_COSINE: f32 = 0.5;

/// Moves the contacts of a cylinder on its side onto the line of it that is nearest to the other collider.
pub(crate) fn true_up(context: &mut ContactModificationContext) -> Option<()> {
    let colliders = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
    let (side, cylinder) = (0..2).find_map(|side| Some((side, colliders[side].shape().as_cylinder()?)))?;
    let (center, axis) = (colliders[side].translation(), colliders[side].rotation() * Vec3::Y);
    let outward = *context.normal * if side == 0 { 1.0 } else { -1.0 };
    if axis.dot(outward).abs() >= LYING_COSINE {
        return None;
    }
    // Two that touch exactly, as the halves of a cracked one do, may have no normal at all.
    let line = center + outward.reject_from_normalized(axis).try_normalize()? * cylinder.radius;
    for contact in context.solver_contacts.iter_mut() {
        let mut ends = [contact.anchor1, contact.anchor2];
        let shift = line + (ends[side] - line).project_onto_normalized(axis) - ends[side];
        ends[side] += shift;
        ends[1 - side] += shift.reject_from_normalized(outward);
        [contact.anchor1, contact.anchor2] = ends;
        contact.dist -= shift.dot(outward);
    }
    Some(())
}
