//! Contact forces, read from Rapier's impulses.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_rapier3d::rapier::{prelude as rapier, utils::OrthonormalBasis};
use loadpath_core::{ById, Id, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{Physics, Solid, physics::solid_of};

/// One point at which something presses on a solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub solid: Id,
    pub body: Id,
    /// The body that presses, or `None` for the ground.
    pub by: Option<Id>,
    pub at: Vec3,
    /// The mean over the tick, friction included.
    pub force_n: Vec3,
}

/// Every loaded contact as of the last step, once for each solid in it. Those of sleeping bodies
/// keep the force they had when last awake.
#[derive(Resource, Default, Serialize, Deserialize, Deref)]
pub struct Contacts(Vec<Contact>);

pub(crate) fn gather(world: &mut World, physics: &Physics) {
    let (bodies, colliders) = (&physics.set.bodies, &physics.colliders.colliders);
    let moving = |rigid: &rapier::RigidBody| rigid.is_dynamic() && !rigid.is_sleeping();
    let resting = |id: Id| physics.body(id).is_some_and(|rigid| !moving(rigid));
    let mut contacts = std::mem::take(&mut world.resource_mut::<Contacts>().0);
    let dynamic = |id: Id| physics.body(id).is_some_and(rapier::RigidBody::is_dynamic);
    contacts.retain(|contact| {
        resting(contact.body)
            && contact.by.is_none_or(resting)
            && (dynamic(contact.body) || contact.by.is_some_and(dynamic))
    });

    // Rapier's total counts the previous step's last impulse beside this step's N.
    let iterations = physics.simulation.integration_parameters.num_solver_iterations as f32;
    let per_impulse = iterations / (iterations + 1.0) / TICK_S as f32;
    for pair in physics.simulation.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
        let (Some(first), Some(second)) = (colliders.get(pair.collider1), colliders.get(pair.collider2)) else {
            continue;
        };
        let rigids = [first, second].map(|collider| bodies.get(collider.parent()?));
        if !rigids.into_iter().flatten().any(moving) {
            continue;
        }
        let ids = rigids.map(|rigid| Some(Id(rigid?.user_data as u64)));
        for manifold in pair.solver_manifolds() {
            let push = -manifold.data.normal;
            let tangent = push.orthonormal_vector();
            for point in &manifold.data.solver_contacts {
                let data = &manifold.points[point.contact_indices()[0] as usize].data;
                if data.impulse <= 0.0 {
                    continue;
                }
                let impulse = push * data.impulse
                    + tangent * data.tangent_impulse.x
                    + push.cross(tangent) * data.tangent_impulse.y;
                // The anchor is in world axes on the immovable side, and about the center of mass otherwise.
                let at = match rigids[0].filter(|_| manifold.data.relative_dominance <= 0) {
                    Some(rigid) => rigid.center_of_mass() + *rigid.rotation() * point.anchor1,
                    None => point.anchor1,
                };
                for (collider, body, by, sign) in [(first, ids[0], ids[1], 1.0), (second, ids[1], ids[0], -1.0)] {
                    if let (Some(solid), Some(body)) = (solid_of(collider), body) {
                        contacts.push(Contact { solid, body, by, at, force_n: impulse * (sign * per_impulse) });
                    }
                }
            }
        }
    }
    world.resource_mut::<Contacts>().0 = contacts;
}

/// Brakes spin with a torque proportional to the contact force, which can stop it but not reverse it.
pub(crate) fn resist_rolling(world: &World, physics: &mut Physics) {
    let solids = world.all::<Solid>().into_iter().filter(|(_, solid)| solid.rolling_friction_m > 0.0);
    let levers: BTreeMap<Id, f32> = solids.map(|(id, solid)| (id, solid.rolling_friction_m)).collect();
    for (contact, lever_m) in
        world.resource::<Contacts>().iter().filter_map(|contact| Some((contact, levers.get(&contact.solid)?)))
    {
        let Some(rigid) = physics.body(contact.body).filter(|rigid| rigid.is_dynamic() && !rigid.is_sleeping()) else {
            continue;
        };
        let (spin, inertia) = (rigid.angvel(), rigid.mass_properties().local_mprops.principal_inertia().min_element());
        if let Some(rigid) = physics.body_mut(contact.body) {
            let braking = (-spin * inertia).clamp_length_max(lever_m * contact.force_n.length() * TICK_S as f32);
            rigid.apply_torque_impulse(braking, false);
        }
    }
}
