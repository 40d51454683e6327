//! Keeps a heavy body from sinking through a light one.
//!
//! Rapier's contacts are as stiff as the lighter body is heavy, and pass a load on through it only slowly.
//! So a light body that is pinched between far heavier things is lent inertia, and no weight, for as long as
//! that lasts. It is counted, because it makes what the light body carries a little slower to start and stop.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::{ContactManifold, RigidBody, RigidBodyHandle, SolverContact};
use loadpath_core::{Find, Id, Lookup};
use loadpath_mechanics::Portable;

use crate::{Physics, Pivot, approaches::Approaches, clamps::Clamps, physics::id_of};

/// The most mass that bears on each kilogram of a pinched body at rest. It then sinks in by about 2 mm.
const RATIO_AT_REST: f32 = 8.0;
/// The same while it moves. The inertia that is lent is then at most 2.5% of the load's.
const RATIO_MOVING: f32 = 40.0;
/// The ratio rises evenly from the first to the second, up to this speed.
const MOVING_M_S: f32 = 0.5;
/// Bodies this close are touching.
const TOUCHING_M: f32 = 0.002;
/// Two pushes pinch if they are more than 120° apart.
const OPPOSED_COSINE: f32 = -0.5;
/// A load is followed through this many light bodies in a row. So few never add up to the ratio among equals.
const LONGEST_CHAIN: usize = 5;

/// Something that presses on a free body.
struct Push {
    on: Id,
    /// `None` for whatever cannot be moved.
    by: Option<Id>,
    /// Into the body.
    normal: Vec3,
    is_pivot: bool,
    /// The mass that it has behind it, and the speed of that mass.
    behind_kg: f32,
    speed_m_s: f32,
}

impl Push {
    fn opposes(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) < OPPOSED_COSINE && (self.by != other.by || self.by.is_none())
    }
}

/// Its mass without the ballast, which has no weight.
pub(crate) fn own_mass_kg(rigid: &RigidBody) -> f32 {
    rigid.mass_properties().local_mprops.mass() * rigid.gravity_scale()
}

/// Makes a body's inertia this many times its own.
pub(crate) fn set_factor(rigid: &mut RigidBody, own_kg: f32, factor: f32) {
    rigid.set_additional_mass(own_kg * (factor - 1.0), false);
    rigid.set_gravity_scale(factor.recip(), false);
}

pub(crate) fn lend(
    physics: ResMut<Physics>,
    approaches: Res<Approaches>,
    pivots: Lookup<Pivot>,
    bodies: Lookup<crate::Body>,
    mut clamps: ResMut<Clamps>,
) {
    let physics = physics.into_inner();
    let (mut factors, mut lightest_kg, mut heaviest_kg) = (BTreeMap::new(), f32::INFINITY, 0.0_f32);
    for (_, rigid) in physics.movable().filter(|(_, rigid)| rigid.is_dynamic()) {
        lightest_kg = lightest_kg.min(own_mass_kg(rigid));
        if !rigid.is_sleeping() {
            heaviest_kg = heaviest_kg.max(own_mass_kg(rigid));
            factors.extend((rigid.gravity_scale() != 1.0).then(|| (id_of(rigid), 1.0)));
        }
    }
    if heaviest_kg * LONGEST_CHAIN as f32 > lightest_kg * RATIO_AT_REST {
        let mut pushes = pushes(physics, &approaches, &pivots);
        pass_loads_on(physics, &mut pushes);
        for on_one in pushes.chunk_by(|a, b| a.on == b.on) {
            let factor = physics.body(on_one[0].on).map_or(1.0, |rigid| needed_factor(rigid, on_one));
            if factor > 1.0 {
                factors.insert(on_one[0].on, factor);
                clamps.ballast += 1;
            }
        }
    }
    for (id, factor) in factors {
        let is_stale = physics.body(id).is_some_and(|rigid| rigid.gravity_scale() != factor.recip());
        if let Some((rigid, body)) = is_stale.then(|| physics.body_mut(id)).flatten().zip(bodies.find(id)) {
            set_factor(rigid, body.mass_kg, factor);
        }
    }
}

/// Every push on a free body, in order of the body that takes it.
fn pushes(physics: &Physics, approaches: &Approaches, pivots: &Lookup<Pivot>) -> Vec<Push> {
    let add = |pushes: &mut Vec<Push>, handles: [Option<RigidBodyHandle>; 2], normal: Vec3, is_pivot: bool| {
        let [first, second] = handles.map(|handle| physics.set.bodies.get(handle?).filter(|rigid| rigid.is_dynamic()));
        if [first, second].into_iter().flatten().all(RigidBody::is_sleeping) && !is_pivot && approaches.0.is_empty() {
            return;
        }
        for (on, by, normal) in [(first, second, -normal), (second, first, normal)] {
            let (behind_kg, speed_m_s) = by.map_or((f32::INFINITY, 0.0), |by| (own_mass_kg(by), by.linvel().length()));
            pushes.extend(on.map(|on| Push {
                on: id_of(on),
                by: by.map(id_of),
                normal,
                is_pivot,
                behind_kg,
                speed_m_s,
            }));
        }
    };
    let by_contacts = physics.gather_from_pairs(|pushes, pair| {
        let touches = |manifold: &&ContactManifold| {
            let is_loaded =
                |contact: &SolverContact| manifold.points[contact.contact_indices()[0] as usize].data.impulse > 0.0;
            manifold.data.solver_contacts.iter().any(|contact| contact.dist < TOUCHING_M || is_loaded(contact))
        };
        let touching = pair.solver_manifolds().iter().find(touches).map(|manifold| &manifold.data);
        touching.into_iter().for_each(|data| add(pushes, [data.rigid_body1, data.rigid_body2], data.normal, false));
    });
    let mut pushes: Vec<Push> = by_contacts.into_iter().flatten().collect();
    approaches.0.iter().for_each(|approach| add(&mut pushes, approach.bodies.map(Some), approach.normal, false));
    // An axle hands weight down, from the higher body to the lower.
    for (_, pivot) in pivots.in_order() {
        let Some((first, second)) = physics.body(pivot.body).zip(pivot.other.and_then(|id| physics.body(id))) else {
            continue;
        };
        let normal = Vec3::Y * (second.center_of_mass().y - first.center_of_mass().y).signum();
        add(&mut pushes, [first, second].map(|rigid| physics.handles.get(&id_of(rigid)).copied()), normal, true);
    }
    pushes.sort_by_key(|push| (push.on, push.by));
    // Two bodies that meet along many parts count once.
    pushes.dedup_by(|next, kept| {
        (next.on, next.by) == (kept.on, kept.by) && next.normal.dot(kept.normal) > -OPPOSED_COSINE
    });
    pushes
}

/// Adds to each push the mass that pushes on its source from behind, and shares it among all that the source rests on.
fn pass_loads_on(physics: &Physics, pushes: &mut [Push]) {
    let span = |id: Id| pushes.partition_point(|push| push.on < id)..pushes.partition_point(|push| push.on <= id);
    let sources: Vec<_> = pushes
        .iter()
        .map(|push| {
            let rigid = physics.body(push.by?)?;
            Some((span(push.by?), own_mass_kg(rigid), rigid.linvel().length()))
        })
        .collect();
    for _ in 1..LONGEST_CHAIN {
        for (index, source) in sources.iter().enumerate() {
            let Some((on_source, mass_kg, speed_m_s)) = source.clone() else { continue };
            let (on, normal) = (pushes[index].on, pushes[index].normal);
            let beside =
                pushes[on_source.clone()].iter().filter(|push| push.normal.dot(normal) < OPPOSED_COSINE).count();
            let behind = pushes[on_source]
                .iter()
                .filter(|push| push.by != Some(on) && push.normal.dot(normal) > -OPPOSED_COSINE)
                .fold((0.0_f32, speed_m_s), |(kg, speed), push| (kg.max(push.behind_kg), speed.max(push.speed_m_s)));
            (pushes[index].behind_kg, pushes[index].speed_m_s) =
                ((mass_kg + behind.0) / beside.max(1) as f32, behind.1);
        }
    }
}

/// How many times its own inertia a body needs, to hold the pushes on it apart.
fn needed_factor(rigid: &RigidBody, pushes: &[Push]) -> f32 {
    let (speed_m_s, mut burden_kg) = (rigid.linvel().length(), 0.0_f32);
    for (place, first) in pushes.iter().enumerate() {
        for second in
            pushes[place + 1..].iter().filter(|second| first.opposes(second) && !(first.is_pivot && second.is_pivot))
        {
            let lesser = if first.behind_kg < second.behind_kg { first } else { second };
            // Lending inertia to a body that outruns its load would hand it a hammer's blow.
            if lesser.behind_kg.is_finite() && speed_m_s <= lesser.speed_m_s + MOVING_M_S {
                burden_kg = burden_kg.max(lesser.behind_kg);
            }
        }
    }
    let ratio = RATIO_AT_REST.lerp(RATIO_MOVING, (speed_m_s / MOVING_M_S).min(1.0));
    // In half octaves, so that Rapier seldom has to work the body's mass out again.
    2.0_f32.power(0.5 * (2.0 * (burden_kg / (ratio * own_mass_kg(rigid))).max(1.0).logarithm_base_2()).round())
}
