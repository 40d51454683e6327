//! Takes back the energy that the solver makes in a violent step.
//!
//! Rapier throws bodies apart when a blow has driven them deep into each other, or has torn a hinge open.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::RigidBody;
use loadpath_core::{Id, LookupMut, TICK_S};

use crate::{
    Body, Contact, Contacts, Physics,
    ballast::own_mass_kg,
    clamps::Clamps,
    energy::kinetic_energy_j,
    physics::{id_of, is_awake},
};

/// A body whose speed has changed by more than this in a tick has been jolted. It is six times what gravity does.
const JOLT_M_S: f32 = 0.5;
/// A gain of less than this share of the jolted bodies' kinetic energy is within the error of the ledger.
const NOTICEABLE_SHARE: f64 = 0.005;

/// Slows the jolted bodies against each other, or against the ground if any of them has struck that. So bodies
/// in flight keep their momentum. Returns the joules taken.
pub(crate) fn take_back(
    In(surplus_j): In<f64>,
    contacts: Res<Contacts>,
    mut physics: ResMut<Physics>,
    mut bodies: LookupMut<Body>,
    mut clamps: ResMut<Clamps>,
) -> f64 {
    if surplus_j <= 0.0 {
        return 0.0;
    }
    let mut jolted: BTreeMap<Id, &RigidBody> = BTreeMap::new();
    for (_, rigid) in physics.movable().filter(|(_, rigid)| is_awake(rigid)) {
        let id = id_of(rigid);
        let Some(body) = bodies.find_mut(id) else { continue };
        let jolt_m_s2 =
            body.acceleration.length() + body.spin_acceleration.length() * rigid.mass_properties().max_extent();
        jolted.extend((jolt_m_s2 * TICK_S as f32 > JOLT_M_S).then_some((id, rigid)));
    }
    let is_held = |contact: &Contact| contact.by.and_then(|by| physics.body(by)).is_none_or(|by| !by.is_dynamic());
    let momentum: Vec4 = jolted.values().map(|rigid| rigid.linvel().extend(1.0) * own_mass_kg(rigid)).sum();
    let is_grounded = contacts.iter().any(|contact| jolted.contains_key(&contact.body) && is_held(contact));
    let common = if is_grounded { Vec3::ZERO } else { momentum.truncate() / momentum.w };
    let kinetic_j: f64 =
        jolted.values().map(|rigid| kinetic_energy_j(rigid, rigid.linvel() - common, rigid.angvel())).sum();
    if kinetic_j <= 0.0 || surplus_j < NOTICEABLE_SHARE * kinetic_j {
        return 0.0;
    }
    let kept = (1.0 - surplus_j / kinetic_j).max(0.0).sqrt() as f32;
    for id in jolted.into_keys().collect::<Vec<_>>() {
        let Some((rigid, mut body)) = physics.body_mut(id).zip(bodies.find_mut(id)) else { continue };
        (body.velocity, body.spin) = (common.lerp(body.velocity, kept), body.spin * kept);
        rigid.set_linvel(body.velocity, false);
        rigid.set_angvel(body.spin, false);
        clamps.energy_gain += 1;
    }
    surplus_j.min(kinetic_j)
}
