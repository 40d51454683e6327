//! The bodies' energy ledger.
//!
//! The energy is measured after each thing that can change it. What loads do is worked
//! out from their forces. What is then left over in a step was lost to friction, impacts and damping, and should
//! never be a gain.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::rapier::prelude::RigidBody;
use loadpath_core::{
    Find, Keep, Lookup, Phase, SavedState, TICK_S,
    phases::{LoadStage, StructureStage, TerrainStage},
};
use loadpath_diagnostics::Reporting;
use loadpath_mechanics::GRAVITY_M_S2;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Body, Contacts, FramedSprings, Loads, Mobility, Physics, Pivot, Servo, SolidQuery, Solids, Spring,
    ballast::own_mass_kg, physics::is_awake,
};

/// Rapier reports a contact's impulse in a blow to about this share.
const CONTACT_ERROR: f32 = 0.25;

/// The energy that each source has given the bodies, in joules.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Work {
    edits: f64,
    loads: f64,
    ground: f64,
    water: f64,
    wind: f64,
    quakes: f64,
    hand: f64,
    motors: f64,
    fracture: f64,
    structures: f64,
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ledger {
    /// The first measure, and the latest.
    start_j: Option<f64>,
    total_j: f64,
    work_j: Work,
    dissipated_j: f64,
    /// The most that has ever stood as dissipated, and the furthest that the figure has since fallen back.
    most_dissipated_j: f64,
    unexplained_gain_j: f64,
}

/// How many loads had been posted by the end of each stage in [`STAGES`], and by the start of the step.
#[derive(Resource, Default)]
pub(crate) struct Posted([usize; STAGES.len()]);

const STAGES: [LoadStage; 6] =
    [LoadStage::Applied, LoadStage::Ground, LoadStage::Fluid, LoadStage::Air, LoadStage::Inertia, LoadStage::Player];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Posted>().save_resource::<Ledger>("energy_ledger", Keep::Counted).report("energy", report);
    for (place, stages) in STAGES.windows(2).enumerate() {
        let note = move |loads: Res<Loads>, mut posted: ResMut<Posted>| posted.0[place] = loads.forces.len();
        // Another plugin may post loads between two stages, and either account will do for them.
        let note = note.in_set(Phase::Loads).after(stages[0]).before(stages[1]).ambiguous_with_all();
        app.add_systems(FixedUpdate, note);
    }
    let after_breaks = |gauge: Gauge, mut ledger: ResMut<Ledger>| ledger.work_j.fracture += ledger.take_change(&gauge);
    let after_ground = |gauge: Gauge, mut ledger: ResMut<Ledger>| ledger.work_j.ground += ledger.take_change(&gauge);
    let slow_step = loadpath_core::clock::every(loadpath_core::clock::TICKS_PER_SLOW_STEP);
    app.add_systems(
        FixedUpdate,
        (after_breaks.in_set(StructureStage::React), after_ground.in_set(TerrainStage::React).run_if(slow_step)),
    );
}

/// What it takes to measure the energy.
#[derive(SystemParam)]
pub(crate) struct Gauge<'w, 's> {
    physics: Res<'w, Physics>,
    springs: Lookup<'w, 's, Spring>,
    framed: Res<'w, FramedSprings>,
    solids: SolidQuery<'w, 's>,
}

/// Kinetic, gravitational (from y = 0) and elastic. A spring that is tied to a frame is part of that structure.
fn measure_j(physics: &Physics, springs: &impl Find<Spring>, framed: &FramedSprings, solids: &impl Solids) -> [f64; 3] {
    let (mut kinetic_j, mut moment_kg_m) = (0.0, 0.0);
    for rigid in physics.handles.values().map(|&handle| &physics.set.bodies[handle]) {
        kinetic_j += if is_awake(rigid) { kinetic_energy_j(rigid, rigid.linvel(), rigid.angvel()) } else { 0.0 };
        moment_kg_m += f64::from(own_mass_kg(rigid)) * f64::from(rigid.center_of_mass().y);
    }
    let stored_j = |(_, spring): (_, &Spring)| {
        let stretch_m = spring.stretch_m(solids).filter(|&stretch_m| stretch_m > 0.0 || !spring.tether)?;
        Some(0.5 * spring.stiffness_n_m * stretch_m * stretch_m)
    };
    let own = springs.in_order().into_iter().filter(|(id, _)| !framed.0.contains(id));
    let elastic_j = own.filter_map(stored_j).fold(0.0, |sum, part| sum + part);
    [kinetic_j, moment_kg_m * GRAVITY_M_S2, elastic_j]
}

/// A body that has gone non-finite is quarantined and counted, and holds no energy here.
pub(crate) fn kinetic_energy_j(rigid: &RigidBody, velocity: Vec3, spin: Vec3) -> f64 {
    let properties = &rigid.mass_properties().local_mprops;
    let spin = ((*rigid.rotation() * properties.principal_inertia_local_frame).inverse() * spin).as_dvec3();
    let twice_j = f64::from(properties.mass()) * velocity.as_dvec3().length_squared()
        + spin.dot(properties.principal_inertia().as_dvec3() * spin);
    if twice_j.is_finite() { 0.5 * twice_j * f64::from(rigid.gravity_scale()) } else { 0.0 }
}

/// Its kinetic energy, and that of its weight with its center at this point.
pub(crate) fn mechanical_energy_j(rigid: &RigidBody, center: Vec3) -> f64 {
    kinetic_energy_j(rigid, rigid.linvel(), rigid.angvel())
        + f64::from(own_mass_kg(rigid)) * f64::from(center.y) * GRAVITY_M_S2
}

/// The work that bent solids have done on the bodies that they touch, and how far off that figure may be.
fn bending_work_j(contacts: &Contacts, gauge: &Gauge) -> [f64; 2] {
    let on_bent = contacts.iter().filter(|contact| gauge.physics.stand_ins.contains_key(&contact.solid));
    let work_j = |contact: &crate::Contact| {
        let ((solid, pose), body) = (gauge.solids.placed(contact.solid)?, gauge.solids.body(contact.body)?);
        let shift_m = solid.velocity_at(body, pose, contact.at) * TICK_S as f32;
        Some(
            [-contact.force_n.dot(shift_m), CONTACT_ERROR * contact.force_n.length() * shift_m.length()].map(f64::from),
        )
    };
    on_bent.filter_map(work_j).fold([0.0; 2], |sum, more| [sum[0] + more[0], sum[1] + more[1]])
}

impl Ledger {
    /// Enters energy that a frame solve has given a body.
    pub(crate) fn enter_structures(&mut self, given_j: f64) {
        self.work_j.structures += given_j;
        self.total_j += given_j;
    }

    /// How much the energy has risen since it was last measured.
    fn take_change(&mut self, gauge: &Gauge) -> f64 {
        let now_j = measure_j(&gauge.physics, &gauge.springs, &gauge.framed, &gauge.solids).iter().sum();
        let before_j = if self.start_j.is_some() { self.total_j } else { *self.start_j.insert(now_j) };
        self.total_j = now_j;
        now_j - before_j
    }
}

/// Whatever has changed since the last tick was an edit's doing.
pub(crate) fn before_step(gauge: Gauge, loads: Res<Loads>, mut posted: ResMut<Posted>, mut ledger: ResMut<Ledger>) {
    posted.0[STAGES.len() - 1] = loads.forces.len();
    ledger.work_j.edits += ledger.take_change(&gauge);
}

/// Enters the work done in the step, and returns what was gained beyond that.
pub(crate) fn after_step(
    gauge: Gauge,
    loads: Res<Loads>,
    posted: Res<Posted>,
    pivots: Lookup<Pivot>,
    servos: Lookup<Servo>,
    contacts: Res<Contacts>,
    mut ledger: ResMut<Ledger>,
) -> f64 {
    let mut left_j = ledger.take_change(&gauge);
    let Work { loads: applied, ground, water, wind, quakes, hand, motors, structures, .. } = &mut ledger.work_j;
    let mut first = 0;
    for (account_j, &end) in [applied, ground, water, wind, quakes, hand].into_iter().zip(&posted.0) {
        for on_one in loads.forces.get(first..end).unwrap_or_default().chunk_by(|a, b| a.body == b.body) {
            let moving =
                gauge.solids.body(on_one[0].body).filter(|body| body.mobility == Mobility::Free && !body.asleep);
            let work_j = moving.map_or(0.0, |body| load_work_j(body, on_one));
            (*account_j, left_j) = (*account_j + work_j, left_j - work_j);
        }
        first = end;
    }
    if !gauge.physics.stand_ins.is_empty() {
        let [work_j, error_j] = bending_work_j(&contacts, &gauge);
        let work_j = left_j.max(work_j).min(work_j + error_j);
        (*structures, left_j) = (*structures + work_j, left_j - work_j);
    }
    // Rapier does not say what its motors did, so they are credited with any gain that they could have made.
    let is_driven =
        !servos.is_empty() || gauge.physics.movable().any(|(_, rigid)| rigid.is_kinematic() && rigid.is_moving());
    let most_j = if is_driven { f64::INFINITY } else { most_motor_work_j(&pivots, &gauge.solids) };
    let driven_j = left_j.min(most_j).max(0.0);
    *motors += driven_j;

    ledger.dissipated_j += driven_j - left_j;
    left_j - driven_j
}

/// Enters the part of a gain that was taken back, and notes what is left of it.
pub(crate) fn enter_remainder(In(taken_j): In<f64>, mut ledger: ResMut<Ledger>) {
    ledger.total_j -= taken_j;
    ledger.dissipated_j += taken_j;
    ledger.most_dissipated_j = ledger.most_dissipated_j.max(ledger.dissipated_j);
    ledger.unexplained_gain_j = ledger.unexplained_gain_j.max(ledger.most_dissipated_j - ledger.dissipated_j);
}

/// Each force times the mean velocity of its point over the tick that has just been stepped.
fn load_work_j(body: &Body, loads: &[crate::Load]) -> f64 {
    let half_s = 0.5 * TICK_S as f32;
    let (velocity, spin) = (body.velocity - body.acceleration * half_s, body.spin - body.spin_acceleration * half_s);
    let center_then = body.center - velocity * TICK_S as f32;
    let power_w =
        |load: &crate::Load| load.force_n.dot(velocity + spin.cross(load.at - center_then)) + load.torque_nm.dot(spin);
    loads.iter().map(power_w).filter(|power_w| power_w.is_finite()).map(f64::from).sum::<f64>() * TICK_S
}

/// Each motor's full torque, at the speed that it is asked for.
fn most_motor_work_j(pivots: &Lookup<Pivot>, solids: &impl Solids) -> f64 {
    let running = pivots.in_order_where(|pivot| pivot.motor.is_some() && solids.body(pivot.body).is_some());
    running
        .into_iter()
        .filter_map(|(_, pivot)| pivot.motor)
        .map(|motor| f64::from(motor.torque * motor.speed.abs()))
        .sum::<f64>()
        * TICK_S
}

fn report(world: &World) -> Value {
    let ledger = world.resource::<Ledger>();
    let [kinetic_j, potential_j, elastic_j] = measure_j(world.resource(), world, world.resource(), world);
    let total_j = kinetic_j + potential_j + elastic_j;
    let mut work_j = json!(ledger.work_j);
    // An edit made since the last tick has not been entered yet.
    work_j["edits"] = json!(ledger.work_j.edits + ledger.start_j.map_or(0.0, |_| total_j - ledger.total_j));
    json!({
        "kinetic_j": kinetic_j,
        "potential_j": potential_j,
        "elastic_j": elastic_j,
        "total_j": total_j,
        "start_j": ledger.start_j.unwrap_or(total_j),
        "work_j": work_j,
        "dissipated_j": ledger.dissipated_j,
        "unexplained_gain_j": ledger.unexplained_gain_j,
    })
}
