//! Lets bodies sleep through a change to ground that they do not lie on.
//!
//! Rapier wakes all that touches a reshaped collider, and a river or a lava flow reshapes its chunk many times a second.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{bounding_volume::Aabb, shape::HeightField},
    rapier::prelude::{ColliderHandle, RigidBodyHandle},
};
use serde::{Deserialize, Serialize};

use crate::Physics;

/// What has changed since the last step.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    ground: bool,
    /// Rapier also wakes what lay on a collider that has gone, and that must stay awake.
    pub solids: bool,
}

/// Whether two fields of one size differ within a cell of a box, which is in their own frame.
fn differ_under(old: &HeightField, new: &HeightField, bounds: Aabb) -> bool {
    let last = UVec2::new(new.ncols() as u32, new.nrows() as u32);
    let sample = |at: Vec3| (at.xz() / new.scale().xz() + 0.5) * last.as_vec2();
    let (low, high) = ((sample(bounds.mins) - 1.0).as_uvec2(), (sample(bounds.maxs) + 2.0).as_uvec2().min(last));
    let mut samples =
        (low.x..=high.x).flat_map(|column| (low.y..=high.y).map(move |row| (row as usize, column as usize)));
    (old.nrows(), old.ncols()) != (new.nrows(), new.ncols()) || samples.any(|at| old.heights()[at] != new.heights()[at])
}

impl Physics {
    /// Wakes the bodies under which a piece of the ground is about to change.
    pub(crate) fn wake_on_changed_ground(&mut self, ground: ColliderHandle, new: Option<&HeightField>) {
        let (colliders, old) = (&self.colliders.colliders, &self.colliders.colliders[ground]);
        for pair in self.simulation.narrow_phase.contact_pairs_with(ground) {
            let Some(near) = colliders.get(if pair.collider1 == ground { pair.collider2 } else { pair.collider1 })
            else {
                continue;
            };
            let bounds = near.compute_aabb().translated(-old.translation());
            if old.shape().as_heightfield().zip(new).is_none_or(|(old, new)| differ_under(old, new, bounds)) {
                let rigid = near.parent().and_then(|parent| self.set.bodies.get_mut(parent));
                rigid.filter(|rigid| rigid.is_dynamic()).into_iter().for_each(|rigid| rigid.wake_up(true));
            }
        }
        self.changes.ground = true;
    }

    /// How long each body has been still, if the coming step would forget that for no reason.
    pub(crate) fn note_rests(&mut self) -> Vec<(RigidBodyHandle, f32)> {
        let Changes { ground: true, solids: false } = std::mem::take(&mut self.changes) else { return Vec::new() };
        let rests = self.movable().map(|(handle, rigid)| (handle, rigid.activation().time_since_can_sleep));
        rests.filter(|&(_, rest_s)| rest_s > 0.0).collect()
    }

    /// Gives it back to those that have stayed still.
    pub(crate) fn restore_rests(&mut self, rests: Vec<(RigidBodyHandle, f32)>) {
        for (handle, rest_s) in rests {
            let since_s = self.set.bodies[handle].activation().time_since_can_sleep;
            if since_s > 0.0 && since_s < rest_s {
                self.set.bodies[handle].activation_mut().time_since_can_sleep += rest_s;
            }
        }
    }
}
