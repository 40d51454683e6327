//! Keeps fast bodies from passing through others.
//!
//! Rapier sweeps a fast body only against what is fixed. Looking further ahead for every body would have
//! them trip on seams that they only pass over, so it is done just for those about to hit something.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{
        bounding_volume::{Aabb, BoundingVolume},
        query::{ShapeCastOptions, cast_shapes},
    },
    rapier::prelude::{Collider, InteractionGroups, RigidBody, RigidBodyHandle},
};
use loadpath_core::TICK_S;

use crate::{Physics, physics::top_speed_m_s};

const TICK: f32 = TICK_S as f32;
/// Rapier finds a contact this far ahead by itself.
const FORESEEN_M: f32 = 0.02;
/// Rapier's sweep leaves a body just touching what is fixed. From about this speed, its soft contact then lets it
/// sink in by a centimeter, so fixed parts are looked ahead for too.
const BULLET_M_S: f32 = 50.0;
/// The width of a slab of the search, and how many lie about the origin. They change only its speed and its order.
const SLAB_M: f32 = 3.0;
const SLABS: f32 = 1024.0;

/// Two bodies that will meet in this tick, and the normal from the first to the second.
pub(crate) struct Approach {
    pub bodies: [RigidBodyHandle; 2],
    pub normal: Vec3,
}

/// This tick's. It is made afresh before each step.
#[derive(Resource, Default)]
pub(crate) struct Approaches(pub Vec<Approach>);

/// A collider that may meet another in this tick.
struct Mover<'a> {
    handle: RigidBodyHandle,
    rigid: &'a RigidBody,
    collider: &'a Collider,
    /// Around everywhere that it can be in this tick.
    swept: Aabb,
    is_fast: bool,
}

/// The bodies that need more than Rapier's usual look ahead.
#[derive(Default)]
struct Guards {
    /// These get contacts for as far as they will travel.
    flying: Vec<RigidBodyHandle>,
    /// These are swept, since such contacts allow for no turning.
    swinging: Vec<RigidBodyHandle>,
}

fn is_fast(rigid: &RigidBody) -> bool {
    top_speed_m_s(rigid) * TICK > FORESEEN_M
}

pub(crate) fn foresee(physics: ResMut<Physics>, mut approaches: ResMut<Approaches>) {
    let physics = physics.into_inner();
    let (mut guards, mut any_fast, mut guarded) = (Guards::default(), false, Vec::new());
    for (handle, rigid) in physics.movable() {
        any_fast |= is_fast(rigid);
        guarded.extend((rigid.is_ccd_enabled() || rigid.soft_ccd_prediction() > 0.0).then_some(handle));
    }
    any_fast |= physics.stand_ins.values().any(|&handle| is_fast(&physics.set.bodies[handle]));
    approaches.0.clear();
    if any_fast {
        find(physics, &mut approaches.0, &mut guards);
    }
    let Physics { set, colliders, simulation, .. } = physics;
    for handle in guarded {
        set.bodies[handle].enable_ccd(false);
        set.bodies[handle].set_soft_ccd_prediction(0.0);
    }
    guards.swinging.into_iter().for_each(|handle| set.bodies[handle].enable_ccd(true));
    for handle in guards.flying {
        let rigid = &mut set.bodies[handle];
        if rigid.soft_ccd_prediction() > 0.0 || rigid.linvel() == Vec3::ZERO || !rigid.is_dynamic() {
            continue;
        }
        rigid.set_soft_ccd_prediction(2.0 * TICK * rigid.linvel().length());
        // The broad phase got its bounds at the end of the last step, before they had to reach ahead.
        let parameters = &simulation.integration_parameters;
        for &collider in set.bodies[handle].colliders() {
            let bounds = colliders.colliders[collider].compute_broad_phase_aabb(parameters, &set.bodies);
            simulation.broad_phase.set_aabb(parameters, collider, bounds);
        }
    }
}

/// Looks closer at each pair whose paths overlap.
fn find(physics: &Physics, approaches: &mut Vec<Approach>, guards: &mut Guards) {
    let mut movers = Vec::new();
    let any_bullet = physics.movable().any(|(_, rigid)| rigid.linvel().length() > BULLET_M_S);
    let all =
        physics.handles.values().chain(physics.stand_ins.values()).map(|&handle| (handle, &physics.set.bodies[handle]));
    for (handle, rigid) in all.filter(|(_, rigid)| rigid.is_enabled() && (any_bullet || !rigid.is_fixed())) {
        let is_fast = is_fast(rigid);
        let colliders = rigid.colliders().iter().map(|&collider| &physics.colliders.colliders[collider]);
        for collider in colliders.filter(|collider| collider.collision_groups() != InteractionGroups::none()) {
            let bounds = collider.compute_aabb();
            let reach_m = collider.translation().distance(rigid.center_of_mass()) + bounds.half_extents().length();
            let swing_m = (rigid.angvel().length() * TICK).min(1.0) * reach_m;
            let swept = bounds.merged(&bounds.translated(rigid.linvel() * TICK));
            if swept.mins.is_finite() && swept.maxs.is_finite() && swing_m.is_finite() {
                movers.push(Mover { handle, rigid, collider, swept: swept.loosened(swing_m), is_fast });
            }
        }
    }
    for_each_overlap(&movers, |first, second| {
        let mut joints = physics.joints.impulse_joints.joints_between(first.handle, second.handle);
        if (first.rigid.is_dynamic() || second.rigid.is_dynamic())
            && joints.all(|(_, joint)| joint.data.contacts_enabled)
        {
            look_closer([first, second], approaches, guards);
        }
    });
}

/// Visits each pair of two bodies whose bounds overlap, if either is fast. It sweeps along x in one slab of z at a time.
fn for_each_overlap(movers: &[Mover], mut visit: impl FnMut(&Mover, &Mover)) {
    let slab = |z_m: f32| (z_m / SLAB_M + 0.5 * SLABS).clamp(0.0, SLABS) as u16;
    let centimeters = |x_m: f32| (100.0 * x_m) as i32;
    let mut entries: Vec<(u16, i32, u32)> = Vec::with_capacity(2 * movers.len());
    for (Mover { swept, .. }, place) in movers.iter().zip(0..) {
        entries.extend((slab(swept.mins.z)..=slab(swept.maxs.z)).map(|slab| (slab, centimeters(swept.mins.x), place)));
    }
    entries.sort_unstable();
    let mut near: Vec<(i32, [Vec3A; 2], &Mover)> = Vec::new();
    for in_slab in entries.chunk_by(|a, b| a.0 == b.0) {
        near.clear();
        near.extend(in_slab.iter().map(|&(_, start, place)| {
            let mover = &movers[place as usize];
            (start, [mover.swept.mins.into(), mover.swept.maxs.into()], mover)
        }));
        if !near.iter().any(|entry| entry.2.is_fast) {
            continue;
        }
        for (place, &(_, [low, high], first)) in near.iter().enumerate() {
            let end = centimeters(high.x);
            for &(_, other, second) in near[place + 1..].iter().take_while(|other| other.0 <= end) {
                if (low.cmple(other[1]) & high.cmpge(other[0])).all()
                    && (first.is_fast || second.is_fast)
                    && first.handle != second.handle
                    && slab(low.z.max(other[0].z)) == in_slab[0].0
                {
                    visit(first, second);
                }
            }
        }
    }
}

fn look_closer(pair: [&Mover; 2], approaches: &mut Vec<Approach>, guards: &mut Guards) {
    let [first, second] = pair;
    let is_bullet = |mover: &&Mover| mover.rigid.linvel().length() > BULLET_M_S;
    if pair.iter().any(|mover| mover.rigid.is_fixed()) && !pair.iter().any(is_bullet) {
        return;
    }
    // Each thickness is half of the least side. Sunk in by half of their sum, the two still part the right way.
    let safe_m = 0.5 * (first.collider.shape().ccd_thickness() + second.collider.shape().ccd_thickness()) + FORESEEN_M;
    for (own, other) in [(first, second), (second, first)] {
        let arm = other.collider.translation() - own.rigid.center_of_mass();
        let arm = arm.clamp_length_max(own.rigid.mass_properties().max_extent());
        let is_bar = own.collider.shape().as_cuboid().is_some() || own.rigid.colliders().len() > 1;
        if is_bar && own.rigid.is_dynamic() && own.rigid.angvel().cross(arm).length() * TICK > safe_m {
            guards.swinging.push(own.handle);
        }
    }
    let travel = (first.rigid.linvel() - second.rigid.linvel()) * TICK;
    if travel.length() <= 2.0 * FORESEEN_M {
        return;
    }
    let options = ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: false, ..default() };
    let [from, to] = pair.map(|mover| mover.collider);
    let hit = cast_shapes(from.position(), travel, from.shape(), to.position(), Vec3::ZERO, to.shape(), options);
    let Some(hit) = hit.ok().flatten() else { return };
    let normal = from.rotation() * hit.normal1;
    approaches.push(Approach { bodies: [first.handle, second.handle], normal });
    // What is kinematic may be part of a frame, whose solve needs to have the blow at the surface.
    if travel.dot(normal) > if pair.iter().any(|mover| mover.rigid.is_kinematic()) { FORESEEN_M } else { safe_m } {
        guards.flying.extend([first.handle, second.handle]);
    }
}
