//! One tick of the rigid bodies.

use std::f64::consts::TAU;

use bevy::prelude::*;
use loadpath_core::{ById, Find, Id, Lookup, TICK_S, Tick, to_millimeter};
use loadpath_mechanics::Portable;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Body, BodySystems, Mobility, Physics, Pose, PreviousPose, Solver, approaches, ballast, clamps::Clamps, contacts,
    energy, joints, loads, physics::id_of, rolling, slipping, springs, stand_ins, surplus, tracking, tumbling,
};

/// A speed within this share of a ceiling has been cut to it. The share allows for rounding alone.
const AT_CEILING_SHARE: f32 = 1e-5;

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Counters {
    physics_steps: u64,
    /// Free bodies that were awake, summed over the steps.
    #[serde(default)]
    awake_steps: u64,
    pub spring_substeps: u64,
    pub peak_spring_substeps: u32,
    pub max_substep_events: u64,
    pub snapped_springs: u64,
    quarantined: u64,
    /// The id and last good position of the latest body to be quarantined.
    last_quarantined: Option<(Id, Vec3)>,
}

pub(crate) fn plugin(app: &mut App) {
    let forces = (energy::before_step, loads::apply, shake, springs::plan, joints::sync, rolling::resist).chain();
    let guards = (stand_ins::follow, approaches::foresee, ballast::lend, slipping::watch_moving_bodies).chain();
    let motion =
        (tumbling::hold_energy, tracking::undo_creep, springs::land, count_ceilings, count_quarantined, mirror).chain();
    let balance = energy::after_step.pipe(surplus::take_back).pipe(energy::enter_remainder);
    let results = (contacts::gather, springs::finish, balance).chain();
    app.init_resource::<springs::SpringPlan>()
        .init_resource::<approaches::Approaches>()
        .add_systems(FixedUpdate, (forces, guards, advance, motion, results).chain().in_set(BodySystems::Step));
}

fn advance(solver: Res<Solver>, mut physics: ResMut<Physics>, mut counters: ResMut<Counters>) {
    solver.tune(&mut physics.simulation.integration_parameters);
    physics.step();
    counters.physics_steps += 1;
}

/// Rapier caps each body's speed without a word, so this looks for bodies that it has left at the cap.
fn count_ceilings(physics: Res<Physics>, mut clamps: ResMut<Clamps>) {
    let ceiling_m_s = physics.simulation.integration_parameters.max_linear_velocity();
    for rigid in physics.simulation.islands.active_bodies().filter_map(|handle| physics.set.bodies.get(handle)) {
        clamps.body_speed += u64::from((rigid.linvel().length() - ceiling_m_s).abs() <= AT_CEILING_SHARE * ceiling_m_s);
    }
}

/// sin(2π·hertz·t) at the start and the end of this tick.
fn swing(Tick(tick): Tick, hertz: f32) -> [f64; 2] {
    [tick, tick + 1].map(|tick| (TAU * f64::from(hertz) * Tick(tick).seconds()).sine())
}

fn shake(bodies: Lookup<Body>, tick: Res<Tick>, mut physics: ResMut<Physics>) {
    for (id, body) in bodies.in_order_where(|body| matches!(body.mobility, Mobility::Shaken { .. })) {
        if let Mobility::Shaken { amplitude, hertz } = body.mobility
            && let Some(rigid) = physics.body_mut(id)
        {
            let [start, end] = swing(*tick, hertz);
            rigid.set_linvel(amplitude * ((end - start) / TICK_S) as f32, true);
            rigid.set_angvel(Vec3::ZERO, false);
        }
    }
}

/// Rapier puts a body that went non-finite back at its last good pose, and disables it.
fn count_quarantined(physics: Res<Physics>, bodies: Lookup<Body>, mut counters: ResMut<Counters>) {
    for rigid in
        physics.simulation.pipeline.quarantine().bodies().iter().filter_map(|&handle| physics.set.bodies.get(handle))
    {
        let id = id_of(rigid);
        let center = bodies.find(id).map_or(Vec3::ZERO, |body| body.center);
        warn!("Body {} went non-finite near {center} and no longer moves. Delete it, or rewind.", id.0);
        counters.quarantined += 1;
        counters.last_quarantined = Some((id, center));
    }
}

/// Copies each body's motion from Rapier to its component.
fn mirror(
    physics: Res<Physics>,
    tick: Res<Tick>,
    // It only turns ids into entities.
    ids: Lookup<Id>,
    mut bodies: Query<(&mut Body, Option<&mut PreviousPose>)>,
    mut counters: ResMut<Counters>,
    mut commands: Commands,
) {
    let mut fresh = Vec::new();
    for (&id, &handle) in &physics.handles {
        let rigid = &physics.set.bodies[handle];
        let Some(entity) = ids.entity_of(id).filter(|_| !rigid.is_fixed()) else { continue };
        let Ok((body, stored)) = bodies.get_mut(entity) else { continue };
        let body = body.into_inner();
        let driven = match body.mobility {
            Mobility::Shaken { amplitude, hertz } => {
                Some(amplitude * -((TAU * f64::from(hertz)).squared() * swing(*tick, hertz)[1]) as f32)
            }
            _ => None,
        };
        let previous = PreviousPose(body.pose);
        body.asleep = rigid.is_sleeping() || !rigid.is_enabled();
        counters.awake_steps += u64::from(rigid.is_dynamic() && !body.asleep);
        let per_second = if body.asleep { 0.0 } else { 1.0 / TICK_S as f32 };
        body.acceleration = driven.unwrap_or((rigid.linvel() - body.velocity) * per_second);
        body.spin_acceleration = (rigid.angvel() - body.spin) * per_second;
        (body.velocity, body.spin) = (rigid.linvel(), rigid.angvel());
        if rigid.is_enabled() {
            body.pose = Pose { at: rigid.translation(), rotation: *rigid.rotation() };
            body.center = body.pose.point(rigid.local_center_of_mass());
        } else {
            (body.acceleration, body.spin_acceleration) = default();
        }
        match stored {
            Some(mut stored) => *stored = previous,
            None => fresh.push((entity, previous)),
        }
    }
    if !fresh.is_empty() {
        commands.insert_batch(fresh);
    }
}

pub(crate) fn timing(world: &World) -> Value {
    let counters = world.resource::<Counters>();
    json!({
        "physics_steps": counters.physics_steps,
        "max_substep_events": counters.max_substep_events,
        "non_finite_events": counters.quarantined,
    })
}

pub(crate) fn census(world: &World) -> Value {
    let (bodies, counters) = (world.all::<Body>(), world.resource::<Counters>());
    let last =
        counters.last_quarantined.map(|(id, at)| json!({ "id": id, "position_m": at.to_array().map(to_millimeter) }));
    json!({
        "count": bodies.len(),
        "awake": bodies.iter().filter(|(_, body)| body.mobility == Mobility::Free && !body.asleep).count(),
        "mean_awake": counters.awake_steps as f64 / counters.physics_steps.max(1) as f64,
        "quarantined": counters.quarantined,
        "last_quarantined": last,
    })
}

pub(crate) fn time_loss(world: &World) -> Option<String> {
    let events = world.resource::<Counters>().max_substep_events;
    (events > 0).then(|| format!("springs needed more substeps than the ceiling {events} time(s), and were softened"))
}
