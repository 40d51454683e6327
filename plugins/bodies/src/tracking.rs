//! Keeps a cart from creeping off its line.
//!
//! Four wheels that turn at one speed cannot yaw without skidding. The solver takes them one at a time and never quite
//! converges, which turns a fast cart by up to a degree a second.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::{Find, Id, Lookup, TICK_S};

use crate::{Body, Physics, Pivot};

/// A slower yaw than this is the solver's, and a faster one is a skid. It is a numerical choice.
const CREEP_RAD_S: f32 = 0.04;

/// Runs after Rapier's step, while each [`Body`] still holds its pose from before it.
pub(crate) fn undo_creep(mut physics: ResMut<Physics>, pivots: Lookup<Pivot>, bodies: Lookup<Body>) {
    let mut carts: BTreeMap<Id, Vec<(Id, f32)>> = BTreeMap::new();
    for (_, pivot) in pivots.in_order() {
        let Some((bed, motor)) = pivot.other.zip(pivot.motor) else { continue };
        carts.entry(bed).or_default().push((pivot.body, motor.speed));
    }
    for (bed, wheels) in carts {
        let is_rolling = |&(wheel, speed): &(Id, f32)| {
            speed == wheels[0].1
                && speed != 0.0
                && physics.body(wheel).is_some_and(|rigid| physics.touches_anything(rigid))
        };
        let Some((rigid, before)) = physics.body(bed).filter(|rigid| rigid.is_dynamic()).zip(bodies.find(bed)) else {
            continue;
        };
        let (up, center) = (*rigid.rotation() * Vec3::Y, rigid.center_of_mass());
        // Twice the vector of so small a quaternion is its rotation.
        let turn = *rigid.rotation() * before.pose.rotation.inverse();
        let yaw_rad = 2.0 * turn.xyz().dot(up) * turn.w.signum();
        if wheels.len() != 4
            || !wheels.iter().all(is_rolling)
            || rigid.is_sleeping()
            || yaw_rad.abs() > CREEP_RAD_S * TICK_S as f32
        {
            continue;
        }
        let back = Quat::from_axis_angle(up.normalize(), -yaw_rad);
        for id in wheels.iter().map(|wheel| wheel.0).chain([bed]) {
            let Some(rigid) = physics.body_mut(id) else { continue };
            let arm = rigid.translation() - center;
            rigid.set_translation(rigid.translation() + (back * arm - arm), false);
            rigid.set_rotation((back * *rigid.rotation()).normalize(), false);
            rigid.set_linvel(back * rigid.linvel(), false);
            rigid.set_angvel(back * rigid.angvel(), false);
        }
    }
}
