//! The inbox through which other crates push on bodies.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_core::{Find, Id, LookupMut};
use serde::{Deserialize, Serialize};

use crate::{Body, Mobility, Physics, physics::GRAVITY};

/// A sleeping body wakes when its load has changed by this share of its weight. It is a numerical choice, not
/// measured: a smaller one wakes bodies for less, and a larger one lets them ignore a light push.
const WAKING_CHANGE: f32 = 0.005;

/// A force that acts for one tick, in world axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub body: Id,
    /// The solid or structural joint that takes it.
    pub on: Id,
    pub at: Vec3,
    pub force_n: Vec3,
    pub torque_nm: Vec3,
}

/// Filled in the loads phase. After the step it also holds the pull of each spring.
#[derive(Resource, Default)]
pub struct Loads {
    pub forces: Vec<Load>,
    /// Bodies that must not sleep, such as those adrift in a slow current.
    pub keep_awake: BTreeSet<Id>,
}

pub(crate) fn clear(mut loads: ResMut<Loads>) {
    loads.forces.clear();
    loads.keep_awake.clear();
}

/// Hands the inbox to Rapier.
pub(crate) fn apply(loads: Res<Loads>, mut bodies: LookupMut<Body>, mut physics: ResMut<Physics>) {
    let free = bodies.in_order_where(|body| body.mobility == Mobility::Free);
    let mut sums = vec![(Vec3::ZERO, Vec3::ZERO); free.len()];
    for on_one in loads.forces.chunk_by(|a, b| a.body == b.body) {
        let Ok(place) = free.binary_search_by_key(&on_one[0].body, |body| body.0) else { continue };
        for load in on_one {
            sums[place].0 += load.force_n;
            sums[place].1 += load.torque_nm + (load.at - free[place].1.center).cross(load.force_n);
        }
    }
    let (mut keep_awake, mut changed) = (loads.keep_awake.iter().peekable(), Vec::new());
    for ((id, body), (force, torque)) in free.into_iter().zip(sums) {
        // Both are in order of id.
        let kept_awake = std::iter::from_fn(|| keep_awake.next_if(|&&kept| kept <= id)).last() == Some(&id);
        let Some(&handle) = physics.handles.get(&id) else { continue };
        let rigid = &physics.set.bodies[handle];
        let disturbed = force.distance(body.resting_load_n) > WAKING_CHANGE * body.mass_kg * -GRAVITY.y;
        let wake = kept_awake || (rigid.is_sleeping() && disturbed);
        let stale = !rigid.is_sleeping() && (force, torque) != (rigid.user_force(), rigid.user_torque());
        if let Some(rigid) = (wake || stale).then(|| physics.set.bodies.get_mut(handle)).flatten() {
            rigid.reset_forces(false);
            rigid.reset_torques(false);
            rigid.add_force(force, false);
            rigid.add_torque(torque, false);
            if wake {
                rigid.wake_up(true);
            }
            changed.push((id, force));
        }
    }
    for (id, force) in changed {
        if let Some(mut body) = bodies.find_mut(id) {
            body.resting_load_n = force;
        }
    }
}
