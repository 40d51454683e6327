//! The springs' share of a tick.
//!
//! Bodies that hang clear of everything are moved by `spring_network`, with their own substeps, so
//! a stiff tether costs the rest of the world nothing. While any body of such a network touches
//! something or turns on a pivot, its springs become Rapier joints and are solved implicitly with
//! the contacts: the stiffness is the same, but fast vibration dies away.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{math::DQuat, prelude::*};
use bevy_rapier3d::rapier::prelude as rapier;
use loadpath_core::{Find, Id, IdCommands, Lookup, LookupMut, TICK_S};
use loadpath_mechanics::{
    GRAVITY_M_S2,
    spring_network::{self, Mass, Pull, Strand},
};
use petgraph::unionfind::UnionFind;

use super::{FramedSprings, Spring};
use crate::{
    Load, Loads, Physics, Pivot, SolidQuery, Solids, Solver, joints::JointSpec, physics::GRAVITY, step::Counters,
};

/// The least √(k/m) that a rope's give is worked out with. It only keeps the division finite: the give it
/// leaves is over 80 km.
const LEAST_FREQUENCY_RAD_S: f64 = 1e-6;

/// A spring with its ends looked up.
#[derive(Clone, Copy)]
struct Attached {
    id: Id,
    spring: Spring,
    bodies: [Option<Id>; 2],
    points: [Vec3; 2],
}

/// What was worked out before Rapier's step, to be finished after it. It is empty between ticks.
#[derive(Resource, Default)]
pub(crate) struct SpringPlan {
    pub joints: BTreeMap<Id, JointSpec>,
    /// Where each network in free flight ends the tick.
    flights: Vec<Vec<(Id, Mass)>>,
    /// Each spring, and its pull where that is already known.
    pulls: Vec<(Attached, Option<Pull>)>,
}

/// Decides how each network of springs is solved in this tick, and flies those that hang clear.
pub(crate) fn plan(
    springs: Lookup<Spring>,
    pivots: Lookup<Pivot>,
    solids: SolidQuery,
    (solver, framed): (Res<Solver>, Res<FramedSprings>),
    physics: ResMut<Physics>,
    mut plan: ResMut<SpringPlan>,
    mut counters: ResMut<Counters>,
) {
    let attach = |(id, &spring): (Id, &Spring)| {
        let [from, to] = spring.ends.map(|(solid, at)| {
            solid.map_or(Some((None, at)), |solid| {
                solids.placed(solid).map(|(solid, pose)| (Some(solid.body), pose.point(at)))
            })
        });
        let (from, to) = (from?, to?);
        // A body that has gone non-finite stands still, and must not pass that on.
        let is_sound = |rigid: &rapier::RigidBody| rigid.is_enabled() && rigid.vels().is_finite();
        let bodies = [from.0, to.0].map(|body| body.filter(|&body| physics.body(body).is_none_or(is_sound)));
        Some(Attached { id, spring, bodies, points: [from.1, to.1] })
    };
    let own = springs.in_order().into_iter().filter(|(id, _)| !framed.0.contains(id));
    let springs: Vec<Attached> = own.filter_map(attach).collect();
    let physics = physics.into_inner();
    if springs.is_empty() {
        return;
    }
    if !solver.spring_substeps {
        plan.pulls = springs.into_iter().map(|attached| (attached, Some(push_once(physics, &attached)))).collect();
        return;
    }
    let pivoted: BTreeSet<Id> =
        pivots.unordered().flat_map(|(_, pivot)| [Some(pivot.body), pivot.other]).flatten().collect();
    for (springs, bodies) in networks(&springs, physics) {
        let held = |body: &Id| {
            pivoted.contains(body) || physics.body(*body).is_some_and(|rigid| physics.touches_anything(rigid))
        };
        if bodies.is_empty() || bodies.iter().any(held) {
            plan.joints.extend(
                springs.iter().filter(|_| !bodies.is_empty()).map(|attached| (attached.id, joint(physics, attached))),
            );
            plan.pulls.extend(springs.into_iter().map(|attached| (attached, None)));
        } else {
            fly(&mut plan, physics, &springs, &bodies, solver.spring_substep_ceiling, &mut counters);
        }
    }
}

/// Springs that share a movable body form one network. Each comes with those bodies, in order of id.
fn networks(springs: &[Attached], physics: &Physics) -> Vec<(Vec<Attached>, Vec<Id>)> {
    let mut networks = UnionFind::new(springs.len());
    let mut first_spring: BTreeMap<Id, usize> = BTreeMap::new();
    for (index, attached) in springs.iter().enumerate() {
        for body in attached
            .bodies
            .into_iter()
            .flatten()
            .filter(|&body| physics.body(body).is_some_and(rapier::RigidBody::is_dynamic))
        {
            networks.union(index, *first_spring.entry(body).or_insert(index));
        }
    }
    let mut grouped: BTreeMap<usize, (Vec<Attached>, Vec<Id>)> = BTreeMap::new();
    springs
        .iter()
        .enumerate()
        .for_each(|(index, &attached)| grouped.entry(networks.find(index)).or_default().0.push(attached));
    first_spring.iter().for_each(|(&body, &index)| grouped.entry(networks.find(index)).or_default().1.push(body));
    grouped.into_values().collect()
}

/// The step with no safeguard: the present tension for a whole tick, unstable once ω·h passes 2.
fn push_once(physics: &mut Physics, attached: &Attached) -> Pull {
    let (along, length) = (attached.points[1] - attached.points[0]).as_dvec3().normalize_and_length();
    let [from, to] = [0, 1].map(|end| {
        let rigid = attached.bodies[end].and_then(|body| physics.body(body));
        rigid.map_or(Vec3::ZERO, |rigid| rigid.velocity_at_point(attached.points[end]))
    });
    let half_m = 0.5 * TICK_S * (to - from).as_dvec3().dot(along);
    let (strand, slack) =
        (attached.spring.strand(default()), attached.spring.tether && length <= attached.spring.rest_length_m);
    let tension = if slack { 0.0 } else { strand.tension_n(length - half_m, length + half_m, TICK_S) };
    for (end, sign) in [(0, 1.0), (1, -1.0)] {
        if let Some(rigid) = attached.bodies[end].and_then(|body| physics.body_mut(body)) {
            rigid.apply_impulse_at_point((along * (sign * tension * TICK_S)).as_vec3(), attached.points[end], true);
        }
    }
    Pull { mean_n: along * tension, peak_tension_n: tension, snapped: tension > strand.strength_n }
}

fn mass_of(rigid: &rapier::RigidBody) -> Mass {
    let moving = Mass { at_m: rigid.center_of_mass().as_dvec3(), velocity_m_s: rigid.linvel().as_dvec3(), ..default() };
    if !rigid.is_dynamic() {
        return moving;
    }
    let properties = &rigid.mass_properties().local_mprops;
    Mass {
        rotation: (*rigid.rotation() * properties.principal_inertia_local_frame).as_dquat().normalize(),
        spin_rad_s: rigid.angvel().as_dvec3(),
        inverse_mass: properties.inv_mass.into(),
        inverse_inertia: properties.inv_principal_inertia.as_dvec3(),
        acceleration_m_s2: (GRAVITY + rigid.user_force() * properties.inv_mass).as_dvec3(),
        torque_nm: rigid.user_torque().as_dvec3(),
        ..moving
    }
}

fn fly(
    plan: &mut SpringPlan,
    physics: &mut Physics,
    springs: &[Attached],
    bodies: &[Id],
    ceiling: u32,
    counters: &mut Counters,
) {
    let mut masses: Vec<Mass> = bodies.iter().filter_map(|&body| physics.body(body)).map(mass_of).collect();
    let mut end = |body: Option<Id>, point: Vec3| {
        let index = body.and_then(|body| bodies.binary_search(&body).ok()).unwrap_or_else(|| {
            masses.push(body.and_then(|body| physics.body(body)).map(mass_of).unwrap_or_default());
            masses.len() - 1
        });
        (index, masses[index].rotation.inverse() * (point.as_dvec3() - masses[index].at_m))
    };
    let strands: Vec<Strand> = springs
        .iter()
        .map(|attached| attached.spring.strand([0, 1].map(|side| end(attached.bodies[side], attached.points[side]))))
        .collect();
    let (substeps, pulls) = spring_network::advance_within(&mut masses, &strands, TICK_S, ceiling);
    counters.spring_substeps += u64::from(substeps.substeps);
    counters.peak_spring_substeps = counters.peak_spring_substeps.max(substeps.substeps);
    if substeps.clamped {
        if counters.max_substep_events == 0 {
            warn!(
                "A spring is too stiff for {} substeps and acts softer than stated. Lower its stiffness or add mass.",
                substeps.substeps
            );
        }
        counters.max_substep_events += 1;
    }
    // Rapier carries each body straight toward where it will end, to meet anything in the way.
    for (&id, mass) in bodies.iter().zip(&masses) {
        let Some(rigid) = physics.body_mut(id) else { continue };
        let mean = ((mass.at_m - rigid.center_of_mass().as_dvec3()) / TICK_S - 0.5 * TICK_S * mass.acceleration_m_s2)
            .as_vec3();
        rigid.set_linvel(mean, false);
        rigid.wake_up(true);
    }
    plan.flights.push(bodies.iter().copied().zip(masses).collect());
    plan.pulls.extend(springs.iter().copied().zip(pulls.into_iter().map(Some)));
}

fn joint(physics: &Physics, attached: &Attached) -> JointSpec {
    let Spring { stiffness_n_m, damping_n_s_m, rest_length_m, .. } = attached.spring;
    let rigids = attached.bodies.map(|body| physics.body(body?));
    let [from, to] = [0, 1].map(|end| {
        rigids[end].map_or(attached.points[end], |rigid| rigid.position().inverse_transform_point(attached.points[end]))
    });
    let span = attached.points[1] - attached.points[0];
    let mut joint: rapier::GenericJoint = if attached.spring.tether && f64::from(span.length()) <= rest_length_m {
        // Rapier's spring would push. A rope stops the ends where the tether would have taken up
        // their energy, and from the next tick, being taut, it is a spring.
        let along = span.normalize_or_zero();
        let (mut inverse_mass, mut parting_m_s) = (0.0, 0.0);
        for ((rigid, point), sign) in rigids.into_iter().zip(attached.points).zip([-1.0, 1.0]) {
            let mass = rigid.map(mass_of).unwrap_or_default();
            let lever = mass.rotation.inverse() * (point.as_dvec3() - mass.at_m).cross(along.as_dvec3());
            inverse_mass += mass.inverse_mass + lever.dot(mass.inverse_inertia * lever);
            parting_m_s += sign * rigid.map_or(0.0, |rigid| rigid.velocity_at_point(point).dot(along));
        }
        let stretch_m = (f64::from(parting_m_s).max(0.0) + GRAVITY_M_S2 * TICK_S)
            / (stiffness_n_m * inverse_mass).sqrt().max(LEAST_FREQUENCY_RAD_S);
        rapier::RopeJointBuilder::new((rest_length_m + stretch_m) as f32).into()
    } else {
        let spring = rapier::SpringJointBuilder::new(rest_length_m as f32, stiffness_n_m as f32, damping_n_s_m as f32);
        spring.spring_model(rapier::MotorModel::ForceBased).into()
    };
    joint.set_local_anchor1(from).set_local_anchor2(to);
    (attached.bodies, joint)
}

/// Puts each network that met nothing where its own substeps took it.
pub(crate) fn land(mut plan: ResMut<SpringPlan>, mut physics: ResMut<Physics>) {
    for flight in plan.flights.drain(..) {
        let struck = |(id, _): &(Id, Mass)| {
            let colliders = physics.body(*id).into_iter().flat_map(|rigid| rigid.colliders());
            colliders
                .flat_map(|&collider| physics.simulation.narrow_phase.contact_pairs_with(collider))
                .any(|pair| pair.total_impulse_magnitude() > 0.0)
        };
        if flight.iter().any(struck) {
            continue;
        }
        for (id, mass) in flight {
            let Some(rigid) = physics.body_mut(id) else { continue };
            let properties = rigid.mass_properties().local_mprops;
            let rotation: DQuat = mass.rotation * properties.principal_inertia_local_frame.as_dquat().inverse();
            let origin = mass.at_m - rotation * properties.local_com.as_dvec3();
            rigid.set_position(rapier::Pose::from_parts(origin.as_vec3(), rotation.as_quat().normalize()), false);
            rigid.set_linvel(mass.velocity_m_s.as_vec3(), false);
            rigid.set_angvel(mass.spin_rad_s.as_vec3(), false);
        }
    }
}

/// Records tensions, snaps what was overloaded, and posts each pull for structures to feel.
pub(crate) fn finish(
    solids: SolidQuery,
    mut plan: ResMut<SpringPlan>,
    mut springs: LookupMut<Spring>,
    mut loads: ResMut<Loads>,
    mut counters: ResMut<Counters>,
    mut commands: Commands,
) {
    for (attached, pull) in plan.pulls.drain(..) {
        let Some(points) = attached.spring.points(&solids) else { continue };
        let along = (points[1] - points[0]).normalize_or_zero().as_dvec3();
        let pull = pull.unwrap_or_else(|| {
            let strand = attached.spring.strand(default());
            let [before, after] = [attached.points, points].map(|[from, to]| f64::from(from.distance(to)));
            let tension = strand.tension_n(before, after, TICK_S);
            Pull { mean_n: along * tension, peak_tension_n: tension, snapped: tension > strand.strength_n }
        });
        for (end, force) in [pull.mean_n, -pull.mean_n].into_iter().enumerate() {
            if let (Some(on), Some(body)) =
                (attached.spring.ends[end].0, attached.bodies[end].filter(|&body| solids.body(body).is_some()))
            {
                let load = Load { body, on, at: points[end], force_n: force.as_vec3(), torque_nm: Vec3::ZERO };
                loads.forces.push(load);
            }
        }
        if pull.snapped {
            commands.despawn_id(attached.id);
            counters.snapped_springs += 1;
        } else if let Some(mut spring) = springs.find_mut(attached.id) {
            spring.tension_n = pull.mean_n.dot(along);
        }
    }
}
