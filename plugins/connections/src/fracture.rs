//! One tick of every structure: solve what has changed, break what is spent, and log it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Body, Contact, Contacts, EditSolids, Physics, Pose, Solid, Solids};
use loadpath_core::{ById, Id, TICK_S, Tick, clock::TICKS_PER_WEATHER_STEP};
use loadpath_mechanics::{frame::Solution, section::Mode};
use rayon::prelude::*;

use crate::{
    Break, Breaks, Connection, Debris, Joint, Part, Structure,
    assembly::{Assembly, NODES_PER_THREAD},
    budget::{self, Spending, Turn},
    check,
    graph::disconnect,
    groups::regroup,
    loading::{self, Inputs, Outside},
    networks::{Network, Networks},
};

/// A body slowed harder than this has struck something, and is not just leaning on it.
pub(crate) const IMPACT_M_S2: f32 = 50.0;

/// A network whose check is due.
struct Job<'a> {
    network: &'a mut Network,
    lively: bool,
    outside: Outside,
    outcome: Outcome,
}

enum Outcome {
    Unchanged,
    Solved(Pose, Solution),
    Unsolved,
}

impl Job<'_> {
    /// It only reads the world, so jobs can run side by side.
    fn solve(&mut self, world: &World) {
        let Network { nodes, assembly, .. } = self.network;
        if assembly.as_ref().is_none_or(|assembly| assembly.has_moved(world)) {
            *assembly = Assembly::new(world, nodes);
        }
        let Some(assembly) = assembly else { return };
        self.lively = self.lively || assembly.bodies.iter().any(|body| loading::is_moving(world, body.0));
        let inputs = Inputs::new(world, assembly, std::mem::take(&mut self.outside));
        let Some(inputs) = inputs.filter(|inputs| assembly.inputs.as_ref() != Some(inputs)) else { return };
        let (loads, points) = inputs.node_loads(&assembly.members);
        let solution = assembly.frame.as_ref().map(|frame| frame.solve(&loads, &points));
        let finite = solution.filter(|solution| solution.deflections.iter().flatten().all(|part| part.is_finite()));
        self.outcome = finite.map_or(Outcome::Unsolved, |solution| Outcome::Solved(inputs.pose, solution));
        if matches!(self.outcome, Outcome::Solved(..)) {
            assembly.inputs = Some(inputs);
        }
    }

    /// Stores the outcome, and returns the connections that break now.
    fn check(&mut self, world: &mut World, weathered: bool) -> Vec<(Id, Mode)> {
        let mut failures = Vec::new();
        let Some(assembly) = &mut self.network.assembly else { return failures };
        let solved = match &self.outcome {
            Outcome::Unchanged => &[][..],
            Outcome::Solved(pose, solution) => {
                check::record(world, assembly, *pose, solution);
                &solution.sections
            }
            Outcome::Unsolved => return failures,
        };
        if assembly.weathered || !solved.is_empty() {
            let undermined = check::rate(world, assembly, solved);
            failures.extend(undermined.into_iter().filter(|_| weathered).map(|id| (id, Mode::Undermined)));
        }
        if assembly.overloaded {
            let spent = check::wear(world, assembly);
            return_blows(world, assembly, &spent);
            failures.extend(spent);
        }
        failures
    }
}

pub(crate) fn step(world: &mut World) {
    // Moisture and burn change only in the tick before these.
    let weathered = world.resource::<Tick>().0.is_multiple_of(TICKS_PER_WEATHER_STEP);
    let mut networks = std::mem::take(&mut *world.resource_mut::<Networks>());
    let mut spending = std::mem::take(&mut *world.resource_mut::<Spending>());
    networks.refresh(world);
    let turns = spending.turns(world, &networks);
    let due = networks.found.keys().zip(&turns).filter(|(_, turn)| **turn == Turn::Due).map(|(&first, _)| first);
    let mut outside = loading::gather(world, &networks, due);
    let mut jobs = Vec::with_capacity(turns.len());
    for ((first, network), turn) in networks.found.iter_mut().zip(turns) {
        network.assembly.iter_mut().for_each(|assembly| assembly.weathered |= weathered);
        if let Some(outside) = outside.remove(first) {
            jobs.push(Job { network, lively: outside.lively, outside, outcome: Outcome::Unchanged });
        } else if turn == Turn::Waived && weathered {
            check::unload(world, &network.nodes);
            network.assembly = None;
        }
    }

    let sizes =
        || jobs.iter().filter(|job| job.lively || job.network.assembly.is_none()).map(|job| job.network.nodes.len());
    let shared: &World = world;
    if sizes().sum::<usize>() - sizes().max().unwrap_or(0) > NODES_PER_THREAD {
        jobs.par_iter_mut().for_each(|job| job.solve(shared));
    } else {
        jobs.iter_mut().for_each(|job| job.solve(shared));
    }

    let unsolved = jobs.iter().any(|job| matches!(job.outcome, Outcome::Unsolved));
    let mut failures = Vec::new();
    for mut job in jobs {
        let broken = job.check(world, weathered);
        spending.charge(job.network, job.lively, !broken.is_empty());
        failures.extend(broken);
    }
    *world.resource_mut() = networks;
    *world.resource_mut() = spending;
    world.resource_mut::<Breaks>().unsolved_ticks += u64::from(unsolved);
    if !failures.is_empty() {
        break_all(world, &failures);
    }
    if !failures.is_empty() || (weathered && world.resource::<Breaks>().count > 0) {
        budget::crumble(world);
    }
}

/// Rapier has a projectile strike a whole rigid body, but a structure that broke at U times its
/// strength could only take 1/U of the blow. The rest is undone, to strike what is left next tick.
fn return_blows(world: &mut World, assembly: &Assembly, spent: &[(Id, Mode)]) {
    let ratios = spent.iter().filter_map(|(id, _)| Some(world.by_id::<Connection>(*id)?.utilization.governing().0));
    let share = (1.0 - 1.0 / ratios.fold(1.0, f64::max)) as f32;
    if share <= 0.0 {
        return;
    }
    // For each striker and body struck: the force, and its point weighted by its size.
    let mut blows: BTreeMap<(Id, Id), (Vec3, Vec4)> = BTreeMap::new();
    let on_it = |contact: &&Contact| assembly.bodies.iter().any(|own| own.0 == contact.body);
    for contact in world.resource::<Contacts>().iter().filter(on_it) {
        let Some(striker) = contact.by else { continue };
        let (force_n, point) = blows.entry((striker, contact.body)).or_default();
        *force_n += contact.force_n;
        *point += contact.at.extend(1.0) * contact.force_n.length();
    }
    for ((striker, struck), (force_n, point)) in blows {
        let Some(mut body) = world.by_id_mut::<Body>(striker).filter(|body| body.solids.len() == 1) else { continue };
        let along = force_n.normalize_or_zero();
        // A first contact's force reads a fifth low, and the striker may have hit other things too.
        let slowing_m_s2 = (-body.acceleration.dot(along)).min(1.25 * force_n.length() / body.mass_kg);
        if slowing_m_s2 > IMPACT_M_S2 {
            // What is returned was never lost, so a second structure must not return it again.
            body.acceleration += along * slowing_m_s2 * share;
            let (at, impulse_n_s) =
                (point.truncate() / point.w, along * slowing_m_s2 * share * body.mass_kg * TICK_S as f32);
            Physics::kick(world, striker, at, impulse_n_s);
            Physics::kick(world, struck, at, -impulse_n_s);
        }
    }
}

fn break_all(world: &mut World, failures: &[(Id, Mode)]) {
    let (mut events, mut velocities, mut touched) = (Vec::new(), Vec::new(), Vec::new());
    let &Breaks { count: before, peak_utilization: mut peak, .. } = world.resource();
    for &(id, mode) in failures {
        let Some(connection) = world.by_id::<Connection>(id) else { continue };
        let (Some(solid), Some(pose)) = (world.by_id::<Solid>(connection.part), connection.pose(world)) else {
            continue;
        };
        let area_m2 = connection.section.area_m2();
        let cracked = connection.capacity(world).filter(|_| !matches!(mode, Mode::Bearing | Mode::Undermined));
        let event = Break {
            tick: Tick(world.resource::<Tick>().0 + 1),
            at: pose.at,
            mode,
            material: solid.material,
            area_m2,
            utilization: connection.utilization.governing().0,
            forces: connection.forces,
            kinetic_j: 0.0,
            fracture_j: cracked.map_or(0.0, |capacity| capacity.fracture_energy_j_m2 * area_m2),
        };
        events.push(event);
        velocities.push(world.by_id::<Body>(solid.body).map_or(Vec3::ZERO, |body| body.velocity_at(pose.at)));
        peak = peak.max(connection.peak_utilization);
        mark_broken(world, [connection.part, connection.other]);
        clear_joint(world, id);
        touched.extend(disconnect(world, id));
    }
    let kinetic_j: f64 = regroup(world, touched).into_iter().map(|body| kinetic_energy_j(world, body)).sum();
    let share_j = kinetic_j / events.len() as f64;
    events.iter_mut().for_each(|event| event.kinetic_j = share_j);
    let mut breaks = world.resource_mut::<Breaks>();
    breaks.peak_utilization = peak;
    breaks.add(&events);
    for ((number, event), velocity) in (before + 1..).zip(&events).zip(velocities) {
        world.resource_mut::<Debris>().throw(number, event, velocity);
    }
}

/// Marks a part on each side of a break, so that every piece it leaves is known to be one.
fn mark_broken(world: &mut World, [part, other]: [Id; 2]) {
    let at_joint = world.by_id::<Joint>(other).into_iter().flat_map(|_| world.links_of(other));
    for id in at_joint.map(|(_, link)| link.part).chain([part, other]).collect::<Vec<_>>() {
        world.by_id_mut::<Part>(id).into_iter().for_each(|mut part| part.broken = true);
    }
}

/// Beams overlap where they meet. One that breaks from a joint gives that overlap up, or it would
/// stay wedged in its neighbors and press on them with forces that are not there.
fn clear_joint(world: &mut World, id: Id) {
    let is_beam = |part: Id| world.by_id::<Part>(part).is_some_and(|part| part.beam);
    let Some(link) =
        world.by_id::<Connection>(id).filter(|link| is_beam(link.part) && world.by_id::<Joint>(link.other).is_some())
    else {
        return;
    };
    let others = world.links_of(link.other).filter(|(other, link)| *other != id && is_beam(link.part));
    let widest_m = others.map(|(_, other)| other.section.depth_m.max(other.section.width_m)).fold(0.0, f64::max);
    let (part, end) = (link.part, usize::from(link.frame.at.x > 0.0));
    world.trim_solid(part, end, 0.5 * widest_m as f32);
}

fn kinetic_energy_j(world: &World, body: Id) -> f64 {
    let Some(body) = world.by_id::<Body>(body) else { return 0.0 };
    let of_solid = |(solid, pose): (&Solid, Pose)| {
        let spin = pose.rotation.inverse() * body.spin;
        f64::from(
            0.5 * solid.mass_kg
                * (body.velocity_at(pose.at).length_squared() + spin.dot(solid.shape.gyration_m2() * spin)),
        )
    };
    body.solids.iter().filter_map(|&solid| world.placed(solid)).map(of_solid).sum()
}
