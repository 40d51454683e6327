//! Mends two errors that Rapier makes where surfaces slide or roll over each other.
//!
//! Both are mended through a contact's `tangent_velocity`, which is meant for conveyor belts. A hook
//! keeps a contact from being recycled, so only bodies on the move have it.

use bevy::prelude::*;
use bevy_rapier3d::rapier::{
    prelude::{ActiveHooks, Collider, ContactModificationContext, RigidBody},
    utils::AngularInertiaOps,
};
use loadpath_mechanics::Portable;

use crate::{Physics, physics::top_speed_m_s};

/// Slower than this, a contact is sticking or about to, and is left as it is. It is a numerical choice.
const SLIPPING_M_S: f32 = 0.1;
/// A rolling contact is kept closed for this many substeps. With more, a fast wheel hovers.
const CLOSED_SUBSTEPS: f32 = 2.0;

/// Gives the hook to each body that is on the move, and takes it from the rest.
pub(crate) fn watch_moving_bodies(physics: ResMut<Physics>) {
    let Physics { set, colliders, handles, .. } = physics.into_inner();
    for rigid in handles.values().map(|&handle| &set.bodies[handle]).filter(|rigid| rigid.is_dynamic()) {
        let moving = top_speed_m_s(rigid) > SLIPPING_M_S;
        for &handle in rigid.colliders().iter().filter(|_| !rigid.is_sleeping()) {
            let collider = &colliders.colliders[handle];
            let mut hooks = collider.active_hooks();
            // A capsule always has the hook, and its caps meet nothing but other capsules.
            let is_capsule =
                collider.shape().as_capsule().is_some() || hooks.contains(ActiveHooks::FILTER_CONTACT_PAIRS);
            if !is_capsule && hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS) != moving {
                hooks.toggle(ActiveHooks::MODIFY_SOLVER_CONTACTS);
                colliders.colliders[handle].set_active_hooks(hooks);
            }
        }
    }
}

pub(crate) fn mend(context: &mut ContactModificationContext, substep_s: f32) {
    let (bodies, normal) = (context.bodies, *context.normal);
    let rigids = [context.rigid_body1, context.rigid_body2].map(|handle| bodies.get(handle?));
    let colliders = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
    let opening = |side: usize| {
        rigids[side].map_or(0.0, |rigid| false_opening_m_s(colliders[side], rigid.angvel(), normal, substep_s))
    };
    let closing = normal * (opening(0) + opening(1));
    for contact in context.solver_contacts.iter_mut() {
        contact.tangent_velocity = closing + steering_m_s(rigids, contact.anchor1, normal);
    }
}

/// Rapier fixes a contact to each body for a whole step. On a wheel that point rises by r(1 − cos ωt), so
/// the contact seems to open and its friction is lost. This is the mean rate of that rise.
fn false_opening_m_s(collider: &Collider, spin: Vec3, normal: Vec3, substep_s: f32) -> f32 {
    let shape = collider.shape();
    let shaft_radius_m = shape.as_cylinder().map(|round| round.radius).or(shape.as_capsule().map(|round| round.radius));
    let (radius_m, rolling_rad_s) = match (shape.as_ball(), shaft_radius_m) {
        (Some(ball), _) => (ball.radius, spin.cross(normal).length()),
        (None, Some(radius_m)) => {
            let axis = collider.rotation() * Vec3::Y;
            (radius_m * axis.cross(normal).length(), spin.dot(axis))
        }
        (None, None) => return 0.0,
    };
    let closed_s = CLOSED_SUBSTEPS * substep_s;
    radius_m * (1.0 - (rolling_rad_s * closed_s).cosine()) / closed_s
}

/// Rapier aims friction along the impulse that would stop a point, K⁻¹·slip. At the corner of a box that is some
/// 30° off the slip, so too little of it brakes. Adding this to the slip makes it parallel to K·slip, which
/// brings the friction back in line. It lies across the slip, and can only take energy out.
fn steering_m_s(rigids: [Option<&RigidBody>; 2], at: Vec3, normal: Vec3) -> Vec3 {
    let [first, second] = rigids.map(|rigid| rigid.map_or(Vec3::ZERO, |rigid| rigid.velocity_at_point(at)));
    let slip = (first - second).reject_from_normalized(normal);
    if slip.length() < SLIPPING_M_S {
        return Vec3::ZERO;
    }
    let response = |rigid: &RigidBody| {
        let (properties, arm) = (rigid.mass_properties(), at - rigid.center_of_mass());
        let turn = properties.effective_world_inv_inertia.transform_vector(arm.cross(slip));
        slip * properties.effective_inv_mass + turn.cross(arm)
    };
    let aimed = rigids.into_iter().flatten().map(response).sum::<Vec3>().reject_from_normalized(normal);
    Some(aimed * (slip.length_squared() / slip.dot(aimed)) - slip)
        .filter(|across| across.is_finite())
        .unwrap_or_default()
}
