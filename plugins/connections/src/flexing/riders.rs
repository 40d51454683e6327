//! The free bodies and the springs that are solved with a frame.
//!
//! A body that hangs clear is moved by the frame's solve alone. One that touches anything has been moved by Rapier, which
//! took the frame to go on as it was going. The solve corrects that, so that the frame feels the body's inertia, or the
//! ground behind it, in the same tick.

use std::collections::BTreeMap;

use bevy::{
    math::{DQuat, DVec3},
    prelude::*,
};
use loadpath_bodies::{Body, Load, Solids};
use loadpath_core::{Find, Id, TICK_S};
use loadpath_mechanics::{
    GRAVITY_M_S2,
    dynamics::{Contact, Motion, Node, Spring},
};

use super::{
    conversion::mass_of,
    coupling::Couplings,
    mesh::{Mesh, rotation_of},
    scene::Scene,
    state::Base,
    touching::{Touching, bearing},
};

/// Two things that touch are tied as if by this many times the mass that bears on them, so they part by 2% of any change.
const FOLLOWING_MASSES: f64 = 50.0;
/// A sprung wheel is tied by this many times its own mass. A firmer tie would pry apart two things that it bridges.
const WHEEL_MASSES: f64 = 3.0;
/// While a frame is settled, what touches is held by a spring of this ω², and slides on this share of it.
const SETTLING_RAD2_S2: f64 = 1e6;
const SETTLING_SLIDING_SHARE: f64 = 1e-3;
/// A contact that began the tick further off than this was foreseen, and is still closing.
const APPROACH_M: f64 = 2e-3;
/// The slip that a body's turning accounts for is taken as this many times ω²rh.
const TURNING_MARGIN: f64 = 1.5;
/// A body has been moved by something else if it is this far, or this fast, from where a frame's solve left it.
const DISTURBED: [f64; 2] = [0.02, 1e-3];
/// A hinge is held at a second point this far along its axis, and a motor at a third this far across.
const HINGE_SPAN_M: f32 = 0.3;

/// The bodies that have been added to a mesh, with their nodes.
#[derive(Default)]
pub(super) struct Riders(pub BTreeMap<Id, usize>);

fn push(node: &mut Node, at_m: DVec3, force_n: DVec3, torque_nm: DVec3) {
    node.load.force_n += force_n;
    node.load.moment_nm += torque_nm + (at_m - node.motion.at_m).cross(force_n);
}

/// As it is at the end of Rapier's step.
fn motion_of(body: &Body) -> Motion {
    Motion::new(body.center.as_dvec3(), rotation_of(body.pose), [body.velocity, body.spin].map(|rate| rate.as_dvec3()))
}

/// As it was before that step.
fn motion_before(scene: &Scene, id: Id, body: &Body) -> Motion {
    let now = motion_of(body);
    let [velocity, spin] = [
        now.velocity[0] - body.acceleration.as_dvec3() * TICK_S,
        now.velocity[1] - body.spin_acceleration.as_dvec3() * TICK_S,
    ];
    let at_m = now.at_m - velocity.midpoint(now.velocity[0]) * TICK_S;
    let is_current = |kept: &Motion| {
        kept.at_m.distance(at_m) < DISTURBED[0] + body.acceleration.as_dvec3().length() * TICK_S * TICK_S
            && kept.velocity[0].distance(velocity) < DISTURBED[1] * (1.0 + velocity.length())
    };
    let kept = scene.hanging.0.get(&id).map(|&(motion, _)| motion).filter(is_current);
    kept.unwrap_or_else(|| {
        Motion::new(at_m, DQuat::from_scaled_axis(-now.velocity[1] * TICK_S) * now.turn, [velocity, spin])
    })
}

impl Riders {
    /// Adds each body that is not there yet, where it now is.
    pub fn add(&mut self, mesh: &mut Mesh, scene: &Scene, bodies: impl IntoIterator<Item = Id>) {
        for (id, body) in bodies.into_iter().filter_map(|id| Some((id, scene.free_body(id)?))) {
            self.0.entry(id).or_insert_with(|| {
                let (mass_kg, _, inertia) =
                    mass_of(body.solids.iter().filter_map(|&solid| scene.structure.solid(solid)));
                mesh.model.nodes.push(Node::new(mass_kg, inertia, motion_of(body)));
                mesh.model.nodes.len() - 1
            });
        }
    }

    /// Takes each body that hangs clear back to the start of the tick, to be moved again.
    pub fn rewind_hanging(&self, mesh: &mut Mesh, scene: &Scene, couplings: &Couplings) {
        for (&id, &node) in self
            .0
            .iter()
            .filter(|(id, _)| couplings.contacts_on(**id).is_empty() && couplings.pivots_of(**id).is_empty())
        {
            scene
                .free_body(id)
                .into_iter()
                .for_each(|body| mesh.model.nodes[node].motion = motion_before(scene, id, body));
        }
    }

    /// Makes a follower of each body but those that hang clear.
    pub fn follow(&self, mesh: &mut Mesh, couplings: &Couplings, is_tied: impl Fn(Id) -> bool) {
        for (&id, &node) in &self.0 {
            let is_clear = is_tied(id) && couplings.contacts_on(id).is_empty() && couplings.pivots_of(id).is_empty();
            mesh.model.nodes[node].is_follower = !is_clear;
        }
    }

    /// Gives each body its loads, or for a follower takes off the pulls that Rapier gave it.
    pub fn load(&self, mesh: &mut Mesh, scene: &Scene) {
        if self.0.is_empty() {
            return;
        }
        let mut add = |load: &Load, is_follower: bool| {
            let Some(node) = self.0.get(&load.body).map(|&node| &mut mesh.model.nodes[node]) else { return };
            let sign = if is_follower { -1.0 } else { 1.0 };
            // A load was posted before Rapier's step.
            let travel = if is_follower { node.motion.velocity[0] * TICK_S } else { DVec3::ZERO };
            if node.is_follower == is_follower {
                push(
                    node,
                    load.at.as_dvec3() + travel,
                    load.force_n.as_dvec3() * sign,
                    load.torque_nm.as_dvec3() * sign,
                );
            }
        };
        scene.outside_loads().for_each(|load| add(load, false));
        scene.posted_pulls().iter().for_each(|load| add(load, true));
    }

    /// Adds the springs whose ends are all in the mesh or cannot move, and returns which those are.
    pub fn add_springs(&self, mesh: &mut Mesh, scene: &Scene, springs: &[Id]) -> Vec<Id> {
        let mut add = |id: Id| {
            let (spring, mut anchor_m_s) = (scene.structure.springs.find(id)?, DVec3::ZERO);
            let mut end = |(solid, local): (Option<Id>, Vec3)| {
                let Some(id) = solid else { return Some((None, local.as_dvec3())) };
                if let Some((node, arm_m)) = mesh.locate(scene, id, local) {
                    return Some((Some(node), arm_m));
                }
                let (solid, pose) = scene.structure.placed(id)?;
                let body = scene.structure.body(solid.body)?;
                if scene.free_body(solid.body).is_none() {
                    anchor_m_s = body.velocity_at(pose.point(local)).as_dvec3();
                    return Some((None, pose.point(local).as_dvec3()));
                }
                let (_, center_m, _) = mass_of(body.solids.iter().filter_map(|&solid| scene.structure.solid(solid)));
                Some((Some(*self.0.get(&solid.body)?), solid.pose.point(local).as_dvec3() - center_m))
            };
            let ends = [end(spring.ends[0])?, end(spring.ends[1])?];
            let loadpath_bodies::Spring { stiffness_n_m, damping_n_s_m, rest_length_m, tether, tension_n, .. } =
                *spring;
            let weight_n = spring.cable.map_or(0.0, |cable| cable.weight_n);
            mesh.model.springs.push(Spring {
                ends,
                anchor_m_s,
                stiffness_n_m,
                damping_n_s_m,
                rest_length_m,
                tether,
                weight_n,
                tension_n,
            });
            Some(id)
        };
        springs.iter().filter_map(|&id| add(id)).collect()
    }

    /// Adds the contacts and the pivots of its bodies, with one another and with the structures of these bodies.
    pub fn add_contacts(
        &self,
        mesh: &mut Mesh,
        scene: &Scene,
        couplings: &Couplings,
        frames: &[Id],
        touching: &mut Touching,
        is_settling: bool,
    ) {
        for &frame in frames {
            for &contact in couplings.contacts_on(frame) {
                // A sprung wheel is light and held down, so it follows the road for the tick, with Rapier's friction.
                // Left free to lift and slip, it would change the tangent at every iteration.
                let is_held_down = !is_settling && contact.by.is_some_and(|by| couplings.is_sprung_wheel(by));
                if is_held_down && contact.force_n == Vec3::ZERO {
                    continue;
                }
                let added = self.add_on_frame(mesh, scene, contact, touching, is_settling);
                if let Some(added) = added.and(mesh.model.contacts.last_mut()).filter(|_| is_held_down) {
                    (added.is_glued, added.sliding_share, added.grip_n) = (true, 0.0, f64::INFINITY);
                    let wheel_kg = added.nodes[1].map_or(0.0, |wheel| mesh.model.nodes[wheel].mass_kg);
                    added.damping_n_s_m = WHEEL_MASSES * wheel_kg / TICK_S;
                }
            }
        }
        for (&id, &node) in &self.0 {
            // An axle's spring is too soft to pass anything on within a tick.
            if !is_settling && couplings.is_sprung_wheel(id) {
                continue;
            }
            for &contact in
                couplings.contacts_on(id).iter().filter(|contact| contact.by.is_none_or(|by| !frames.contains(&by)))
            {
                let other = contact.by.and_then(|by| self.0.get(&by).copied());
                // A body that was not followed is taken as firm ground if it lies underneath, and is otherwise left out.
                let is_left_out = other.is_none()
                    && contact.by.is_some_and(|by| scene.free_body(by).is_some())
                    && contact.normal.y < 0.5;
                if !is_left_out && other.is_none_or(|other| other > node) {
                    tie(mesh, scene, [Some(node), other], contact.at.as_dvec3(), Some(contact), is_settling);
                }
            }
            for pivot in couplings.pivots_of(id).iter().filter(|pivot| pivot.body == id) {
                let Some(frame) = scene.structure.body(id).map(|body| body.pose * pivot.frames[0]) else { continue };
                let count = 1 + usize::from(pivot.hinge) + usize::from(pivot.motor.is_some());
                for arm in [Vec3::ZERO, Vec3::X, Vec3::Y].into_iter().take(count) {
                    let nodes = [Some(node), pivot.other.and_then(|other| self.0.get(&other).copied())];
                    tie(mesh, scene, nodes, frame.point(arm * HINGE_SPAN_M).as_dvec3(), None, is_settling);
                }
            }
        }
    }

    fn add_on_frame(
        &self,
        mesh: &mut Mesh,
        scene: &Scene,
        contact: &loadpath_bodies::Contact,
        touching: &mut Touching,
        is_settling: bool,
    ) -> Option<()> {
        let (rider, against) = (*self.0.get(&contact.by?)?, contact.against?);
        let (solid, pose) = scene.structure.placed(contact.solid)?;
        if !is_settling && !mesh.model.nodes[rider].is_follower {
            return None;
        }
        // Rapier has moved the stand-in on by a tick.
        let local = pose.local(contact.at - solid.bent.map_or(Vec3::ZERO, |bent| bent.velocity) * TICK_S as f32);
        let (node, _) = mesh.locate(scene, contact.solid, local)?;
        let added = tie(mesh, scene, [Some(node), Some(rider)], contact.at.as_dvec3(), Some(contact), is_settling);
        added.is_glued = is_settling && contact.normal.y < -0.5;
        added.before_n =
            touching.between(contact.solid, Base::Rider(against)).iter().map(|known| known.pressing_n).sum();
        let bearing = bearing(contact.solid, local, Base::Rider(against), scene.structure.placed(against)?.1.at);
        touching.added.push((mesh.model.contacts.len() - 1, bearing));
        Some(())
    }
}

/// Ties two nodes at a point: as one of Rapier's contacts does, or else as a pivot.
fn tie<'a>(
    mesh: &'a mut Mesh,
    scene: &Scene,
    nodes: [Option<usize>; 2],
    at_m: DVec3,
    found: Option<&loadpath_bodies::Contact>,
    is_settling: bool,
) -> &'a mut Contact {
    let (model, own_nodes) =
        (&mut mesh.model, mesh.spans.last().and_then(|span| span.pieces.last()).map_or(0, |piece| piece.nodes.end));
    let (force_n, normal) = found.map_or((DVec3::ZERO, DVec3::Y), |found| {
        (found.force_n.as_dvec3(), found.normal.as_dvec3().normalize_or(DVec3::Y))
    });
    let masses = nodes.iter().flatten().filter(|&&node| node >= own_nodes).map(|&node| model.nodes[node].mass_kg);
    let mass_kg = masses.fold(force_n.length() / GRAVITY_M_S2, f64::max);
    let gap_m = found.map_or(0.0, |found| f64::from(-found.depth_m).max(0.0));
    let mut contact = Contact {
        nodes,
        at_m,
        normal,
        is_glued: found.is_none(),
        before_n: f64::INFINITY,
        sliding_share: 1.0,
        grip_n: f64::INFINITY,
        ..default()
    };
    if is_settling {
        (contact.stiffness_n_m, contact.gap_m) = (SETTLING_RAD2_S2 * mass_kg, gap_m);
        contact.sliding_share = if found.is_some() { SETTLING_SLIDING_SHARE } else { 1.0 };
    } else {
        let surface = |found: &loadpath_bodies::Contact| {
            let (solid, pose) = scene.structure.placed(found.solid).filter(|(solid, _)| solid.bent.is_some())?;
            Some(solid.velocity_at(scene.structure.body(found.body)?, pose, found.at).as_dvec3())
        };
        let [first, second] =
            nodes.map(|node| node.map_or(DVec3::ZERO, |node| model.nodes[node].motion.velocity_at(at_m)));
        let parting_m_s = found.and_then(surface).unwrap_or(first) - second;
        // A point of a wheel has left the road by the end of a step. Any other slip is Rapier's error, and is not kept.
        let bodies = nodes.iter().flatten().filter(|&&node| node >= own_nodes).map(|&node| model.nodes[node].motion);
        let turning_m_s =
            bodies.map(|body| body.velocity[1].length_squared() * body.at_m.distance(at_m) * TICK_S).sum::<f64>();
        contact.idle_m_s = found.map_or(parting_m_s, |_| parting_m_s.clamp_length_max(TURNING_MARGIN * turning_m_s));
        (contact.force_n, contact.damping_n_s_m) = (force_n, FOLLOWING_MASSES * mass_kg / TICK_S);
        if let Some(found) = found {
            let friction =
                |solid: Id| scene.structure.solid(solid).map(|solid| scene.materials[solid.material].friction);
            let own = friction(found.solid).unwrap_or_default();
            contact.grip_n = 0.5 * (own + found.against.and_then(friction).unwrap_or(own)) * force_n.dot(normal);
            if force_n == DVec3::ZERO {
                contact.gap_m = (gap_m + parting_m_s.dot(normal) * TICK_S).max(0.0);
            } else if gap_m > APPROACH_M {
                contact.idle_m_s = parting_m_s;
            }
        }
        for (node, sign) in nodes.into_iter().zip([-1.0, 1.0]) {
            node.filter(|&node| node >= own_nodes)
                .into_iter()
                .for_each(|node| push(&mut model.nodes[node], at_m, force_n * sign, DVec3::ZERO));
        }
    }
    model.contacts.push(contact);
    let last = model.contacts.len() - 1;
    &mut model.contacts[last]
}
