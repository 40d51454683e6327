//! One tick of the rigid bodies.

use std::f64::consts::TAU;

use bevy::prelude::*;
use loadpath_core::{ById, Id, TICK_S, Tick, to_millimeter};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Body, Mobility, Physics, Pose, PreviousPose, Solver, contacts, joints, loads, rolling, springs};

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

pub(crate) fn step(world: &mut World) {
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        loads::apply(world, &mut physics);
        shake(world, &mut physics);
        let mut plan = springs::plan(world, &mut physics);
        joints::sync(world, &mut physics, std::mem::take(&mut plan.joints));
        rolling::resist(world, &mut physics);
        world.resource::<Solver>().tune(&mut physics.simulation.integration_parameters);
        physics.step();
        springs::land(&plan, &mut physics);
        count_quarantined(world, &physics);
        mirror(world, &physics);
        contacts::gather(world, &physics);
        springs::finish(plan, world);
    });
    world.resource_mut::<Counters>().physics_steps += 1;
}

/// sin(2π·hertz·t) at the start and the end of this tick.
fn swing(Tick(tick): Tick, hertz: f32) -> [f64; 2] {
    [tick, tick + 1].map(|tick| (TAU * f64::from(hertz) * Tick(tick).seconds()).sin())
}

fn shake(world: &World, physics: &mut Physics) {
    for (id, body) in world.all_where::<Body>(|body| matches!(body.mobility, Mobility::Shaken { .. })) {
        if let Mobility::Shaken { amplitude, hertz } = body.mobility
            && let Some(rigid) = physics.body_mut(id)
        {
            let [start, end] = swing(*world.resource(), hertz);
            rigid.set_linvel(amplitude * ((end - start) / TICK_S) as f32, true);
            rigid.set_angvel(Vec3::ZERO, false);
        }
    }
}

/// Rapier puts a body that went non-finite back at its last good pose, and disables it.
fn count_quarantined(world: &mut World, physics: &Physics) {
    for rigid in
        physics.simulation.pipeline.quarantine().bodies().iter().filter_map(|&handle| physics.set.bodies.get(handle))
    {
        let id = Id(rigid.user_data as u64);
        let center = world.by_id::<Body>(id).map_or(Vec3::ZERO, |body| body.center);
        warn!("Body {} went non-finite near {center} and no longer moves. Delete it, or rewind.", id.0);
        let mut counters = world.resource_mut::<Counters>();
        counters.quarantined += 1;
        counters.last_quarantined = Some((id, center));
    }
}

fn mirror(world: &mut World, physics: &Physics) {
    let (tick, mut awake) = (*world.resource::<Tick>(), 0);
    let (mut bodies, mut fresh) = (world.query::<(&mut Body, Option<&mut PreviousPose>)>(), Vec::new());
    for (&id, &handle) in &physics.handles {
        let rigid = &physics.set.bodies[handle];
        let Some(entity) = world.entity_of(id).filter(|_| !rigid.is_fixed()) else { continue };
        let Ok((body, stored)) = bodies.get_mut(world, entity) else { continue };
        let body = body.into_inner();
        let driven = match body.mobility {
            Mobility::Shaken { amplitude, hertz } => {
                Some(amplitude * -((TAU * f64::from(hertz)).powi(2) * swing(tick, hertz)[1]) as f32)
            }
            _ => None,
        };
        let previous = PreviousPose(body.pose);
        body.asleep = rigid.is_sleeping() || !rigid.is_enabled();
        awake += u64::from(rigid.is_dynamic() && !body.asleep);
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
    world.insert_batch(fresh);
    world.resource_mut::<Counters>().awake_steps += awake;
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
