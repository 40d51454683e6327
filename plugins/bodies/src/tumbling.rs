//! Keeps a body that tumbles through the air from gaining energy.
//!
//! Rapier's gyroscopic step keeps the size of the angular momentum but not the energy, so a flat body drifts
//! toward spinning about the axis that holds the most.

use bevy::prelude::*;
use loadpath_core::{Find, Lookup, TICK_S};

use crate::{Body, Physics, physics::id_of};

/// At a slower spin than this the drift is lost in rounding.
const TUMBLING_RAD_S: f32 = 1.0;

/// Runs after Rapier's step, while each [`Body`] still holds its motion from before it.
pub(crate) fn hold_energy(physics: ResMut<Physics>, bodies: Lookup<Body>) {
    let physics = physics.into_inner();
    let mut slowed = Vec::new();
    for (handle, rigid) in physics.movable() {
        if !rigid.is_dynamic() || rigid.angvel().length() < TUMBLING_RAD_S || physics.touches_anything(rigid) {
            continue;
        }
        let is_jointed = physics.joints.impulse_joints.attached_joints(handle).next().is_some();
        let Some(before) = bodies.find(id_of(rigid)).filter(|_| !is_jointed) else { continue };
        let properties = &rigid.mass_properties().local_mprops;
        let energy_j = |rotation: Quat, spin: Vec3| {
            let spin = (rotation * properties.principal_inertia_local_frame).inverse() * spin;
            0.5 * spin.dot(properties.principal_inertia() * spin)
        };
        let work_j = rigid.user_torque().dot(before.spin.midpoint(rigid.angvel())) * TICK_S as f32;
        let share =
            (energy_j(before.pose.rotation, before.spin) + work_j) / energy_j(*rigid.rotation(), rigid.angvel());
        slowed.extend((0.0..1.0).contains(&share).then(|| (handle, rigid.angvel() * share.sqrt())));
    }
    slowed.into_iter().for_each(|(handle, spin)| physics.set.bodies[handle].set_angvel(spin, false));
}
