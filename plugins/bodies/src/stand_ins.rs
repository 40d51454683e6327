//! Lets bodies meet a solid that bends.
//!
//! Rapier cannot give one collider of a body a velocity of its own. So a bent solid's own collider meets nothing, and
//! while any body is near, a kinematic copy of it stands in for it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::bounding_volume::{Aabb, BoundingVolume},
    rapier::prelude as rapier,
};
use loadpath_core::{Find, Id, Materials, TICK_S};

use crate::{Bent, Physics, Pose, Solid, SolidQuery, Solids, capsules, physics::top_speed_m_s};

/// A stand-in is made for a solid that a body may come this near to.
const NEAR_M: f32 = 0.1;
/// One that is at rest is moved only if it is further off than this, since moving it wakes what lies on it.
const ASTRAY_M: f32 = 2e-4;

/// Everywhere that each free body can be in this tick, and whether it is asleep.
fn swept_bounds(physics: &Physics, any_moved: bool) -> Vec<(Aabb, bool)> {
    let free = physics.movable().filter(|(_, rigid)| rigid.is_dynamic() && (any_moved || !rigid.is_sleeping()));
    let swept = |(_, rigid): (_, &rapier::RigidBody)| {
        let reach_m = rigid.mass_properties().max_extent() + top_speed_m_s(rigid) * TICK_S as f32 + NEAR_M;
        (Aabb::from_half_extents(rigid.center_of_mass(), Vec3::splat(reach_m)), rigid.is_sleeping())
    };
    free.map(swept).collect()
}

/// The bent solids that a free body may touch in this tick.
fn within_reach(physics: &Physics, solids: &SolidQuery) -> Vec<Id> {
    let flexing = solids.bodies.in_order_where(|body| body.flexing.is_some());
    if flexing.is_empty() {
        return Vec::new();
    }
    let any_moved = flexing.iter().any(|(_, body)| body.flexing.is_some_and(|flexing| flexing.has_moved));
    let (movers, mut found) = (swept_bounds(physics, any_moved), Vec::new());
    for (body, flexing) in flexing.into_iter().filter_map(|(_, body)| Some((body, body.flexing?))) {
        let whole = Aabb::new(flexing.bounds[0], flexing.bounds[1]);
        let near = movers.iter().filter(|(swept, asleep)| (flexing.has_moved || !asleep) && swept.intersects(&whole));
        let near: Vec<&Aabb> = near.map(|(swept, _)| swept).collect();
        let is_near = |&id: &Id| {
            solids.solid(id).is_some_and(|solid| {
                let (pose, speed_m_s) =
                    (body.pose * solid.present_pose(), solid.bent.unwrap_or_default().velocity.abs());
                let own =
                    Aabb::from_half_extents(pose.at, solid.shape.reach(pose.rotation) + speed_m_s * TICK_S as f32);
                near.iter().any(|swept| swept.intersects(&own))
            })
        };
        if !near.is_empty() {
            found.extend(body.solids.iter().copied().filter(is_near));
        }
    }
    found
}

impl Physics {
    fn add_stand_in(&mut self, id: Id, solid: &Solid, pose: Pose, materials: &Materials) {
        let rigid =
            rapier::RigidBodyBuilder::kinematic_velocity_based().pose(pose.into()).user_data(solid.body.0.into());
        let handle = self.set.bodies.insert(rigid);
        let (shape, shift) = solid.colliding_shape();
        let collider = rapier::ColliderBuilder::new(shape.collider())
            .translation(shift)
            .density(0.0)
            .friction(materials[solid.material].friction as f32)
            .collision_groups(capsules::ignoring_caps())
            .user_data(id.0.into());
        self.colliders.colliders.insert_with_parent(collider, handle, &mut self.set.bodies);
        self.stand_ins.insert(id, handle);
    }

    pub(crate) fn drop_stand_in(&mut self, solid: Id) {
        self.stand_ins.remove(&solid).into_iter().for_each(|handle| self.remove_rigid(handle));
    }

    fn is_beside_a_free_body(&self, stand_in: rapier::RigidBodyHandle) -> bool {
        let is_free = |collider| {
            let parent = self.colliders.colliders.get(collider).and_then(rapier::Collider::parent);
            parent.is_some_and(|parent| self.set.bodies[parent].is_dynamic())
        };
        let own = self.set.bodies[stand_in].colliders().iter();
        own.flat_map(|&collider| self.simulation.narrow_phase.contact_pairs_with(collider))
            .any(|pair| is_free(pair.collider1) || is_free(pair.collider2))
    }

    fn move_stand_in(
        &mut self,
        handle: rapier::RigidBodyHandle,
        pose: Pose,
        Bent { velocity, spin, .. }: Bent,
        reach_m: f32,
    ) {
        let rigid = &self.set.bodies[handle];
        let turned = 2.0 * (*rigid.rotation() * pose.rotation.inverse()).xyz().length();
        let is_astray = rigid.translation().distance(pose.at) + turned * reach_m > ASTRAY_M;
        let (is_moving, was_moving) = ((velocity, spin) != default(), rigid.is_moving());
        if is_astray || is_moving {
            self.set.bodies[handle].set_position(pose.into(), true);
        }
        if is_moving || was_moving {
            self.set.bodies[handle].set_linvel(velocity, is_moving);
            self.set.bodies[handle].set_angvel(spin, is_moving);
        }
        // What lies on it cannot sleep until it may.
        if was_moving && !is_moving {
            let activation = self.set.bodies[handle].activation_mut();
            activation.time_since_can_sleep = activation.time_until_sleep;
        }
    }
}

/// Makes, moves and removes the stand-ins.
pub(crate) fn follow(physics: ResMut<Physics>, solids: SolidQuery, materials: Res<Materials>) {
    let physics = physics.into_inner();
    let mut wanted: BTreeMap<Id, bool> = physics.stand_ins.keys().map(|&id| (id, false)).collect();
    wanted.extend(within_reach(physics, &solids).into_iter().map(|id| (id, true)));
    for (id, is_near) in wanted {
        let found = solids.placed(id).and_then(|(solid, pose)| Some((solid, pose, solid.bent?)));
        let serves = |&handle: &rapier::RigidBodyHandle| {
            let is_current =
                found.is_some_and(|(solid, ..)| physics.set.bodies[handle].user_data == u128::from(solid.body.0));
            is_current && (is_near || physics.is_beside_a_free_body(handle))
        };
        if !physics.stand_ins.get(&id).is_none_or(serves) {
            physics.drop_stand_in(id);
        }
        let Some((solid, pose, bent)) = found else { continue };
        if is_near && !physics.stand_ins.contains_key(&id) {
            physics.add_stand_in(id, solid, pose, &materials);
        }
        if let Some(&handle) = physics.stand_ins.get(&id) {
            physics.move_stand_in(handle, pose, bent, 0.5 * solid.shape.size().length());
        }
    }
}
