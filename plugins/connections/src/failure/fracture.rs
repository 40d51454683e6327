//! Breaking the connections that have failed, and logging each break.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{EditSolids, Mobility, Pose, Solid, SolidQuery, Solids};
use loadpath_core::{ById, Id, Materials, Tick};
use loadpath_mechanics::section::Mode;

use super::stumps::leave_in_ground;
use crate::{
    Break, Breaks, Debris, Part, Structure, StructureQuery, analysis::networks::Networks, graph::disconnect,
    groups::regroup,
};

/// A beam that only just cleared a column would catch on the seams between its pieces.
const CLEARANCE_M: f32 = 0.01;
/// This share of a piece stops colliding where it has buckled. It is a game rule.
const BUCKLED_SHARE: f32 = 0.25;

/// This tick's breaks, on their way from the check to the log. It is made afresh in every tick.
#[derive(Resource, Default)]
pub(crate) struct Fractures {
    /// Whether any connection failed its check.
    pub any_failed: bool,
    events: Vec<Break>,
    /// That of each break's point, for its chips to start with.
    velocities: Vec<Vec3>,
    /// The greatest that any of the broken connections ever had.
    peak_utilization: f64,
    /// The bodies that the breaks made or set free.
    freed: Vec<Id>,
}

/// Describes each failed connection while it is still there, and has it severed.
pub(crate) fn break_failed(
    mut fractures: ResMut<Fractures>,
    mut commands: Commands,
    networks: Res<Networks>,
    structure: StructureQuery,
    materials: Res<Materials>,
    tick: Res<Tick>,
) {
    *fractures = default();
    let (mut severed, mut seen) = (Vec::new(), BTreeSet::new());
    // A footing can be undermined and overloaded at once, and breaks only for the first reason.
    let failures = networks.found.values().flat_map(|network| &network.check.failures);
    for &(id, mode) in failures.filter(|(id, _)| seen.insert(*id)) {
        fractures.any_failed = true;
        let Some(connection) = structure.connection(id) else { continue };
        let Some((event, (solid, pose))) =
            Break::of(connection, mode, &structure, Tick(tick.0 + 1)).zip(structure.placed(connection.part))
        else {
            continue;
        };
        let ground_failed = matches!(mode, Mode::Bearing | Mode::Undermined | Mode::Unseated);
        let cracked = connection.weaker_side(&structure, &materials).filter(|_| !ground_failed);
        let fracture_j = cracked.map_or(0.0, |material| material.fracture_energy_j_m2 * event.area_m2);
        fractures.events.push(Break { fracture_j, ..event });
        fractures
            .velocities
            .push(structure.body(solid.body).map_or(Vec3::ZERO, |body| solid.velocity_at(body, pose, event.at)));
        fractures.peak_utilization = fractures.peak_utilization.max(connection.peak_utilization);
        severed.push((id, mode));
    }
    if !severed.is_empty() {
        commands.queue(move |world: &mut World| sever(world, &severed));
    }
}

/// Removes connections, and gives each piece that this leaves a body of its own.
fn sever(world: &mut World, connections: &[(Id, Mode)]) {
    let mut touched = Vec::new();
    for &(id, mode) in connections {
        mark_broken(world, id);
        trim_overlap(world, id);
        if mode == Mode::Buckling {
            give_way(world, id);
        }
        touched.extend(disconnect(world, id));
    }
    let freed = regroup(world, touched);
    let were_held: Vec<Id> = freed.iter().filter(|(_, was)| *was != Mobility::Free).map(|&(body, _)| body).collect();
    leave_in_ground(world, &were_held);
    world.resource_mut::<Fractures>().freed = freed.into_iter().map(|(body, _)| body).collect();
}

/// Marks a part on each side of a break, so that every piece it leaves is known to be one.
fn mark_broken(world: &mut World, connection: Id) {
    let Some((part, other)) = world.connection(connection).map(|link| (link.part, link.other)) else { return };
    let at_joint = world.joint(other).into_iter().flat_map(|_| world.links_of(other));
    for id in at_joint.map(|(_, link)| link.part).chain([part, other]).collect::<Vec<_>>() {
        world.by_id_mut::<Part>(id).into_iter().for_each(|mut part| part.broken = true);
    }
}

/// Beams overlap where they meet. One that breaks from a joint gives that overlap up, or it would
/// stay wedged in its neighbors and press on them with forces that are not there.
fn trim_overlap(world: &mut World, id: Id) {
    let is_beam = |part: Id| world.part(part).is_some_and(|part| part.beam);
    let Some(link) = world.connection(id).filter(|link| is_beam(link.part) && world.joint(link.other).is_some()) else {
        return;
    };
    let others = world.links_of(link.other).filter(|(other, link)| *other != id && is_beam(link.part));
    let widest_m = others.map(|(_, other)| other.section.depth_m.max(other.section.width_m)).fold(0.0, f64::max);
    let (part, end) = (link.part, usize::from(link.frame.at.x > 0.0));
    world.trim_solid(part, end, if widest_m > 0.0 { 0.5 * widest_m as f32 + CLEARANCE_M } else { 0.0 });
}

/// A rigid strut that has buckled gives way. Its straight pieces would only stand on each other's ends, and carry on as before.
fn give_way(world: &mut World, id: Id) -> Option<()> {
    let link = world.connection(id)?;
    let (part, end, solid) = (link.part, usize::from(link.frame.at.x > 0.0), world.solid(link.part)?);
    // Only a beam's ends can be trimmed.
    world.part(part).filter(|part| part.beam && solid.bent.is_none())?;
    let lost_m = solid.trimmed_m[end].max(BUCKLED_SHARE * solid.shape.size().x);
    world.trim_solid(part, end, lost_m);
    Some(())
}

/// Shares the freed pieces' kinetic energy among this tick's breaks, logs them and throws their chips.
pub(crate) fn log_breaks(
    mut fractures: ResMut<Fractures>,
    mut breaks: ResMut<Breaks>,
    mut debris: ResMut<Debris>,
    solids: SolidQuery,
) {
    let Fractures { events, velocities, peak_utilization, freed, .. } = &mut *fractures;
    if events.is_empty() {
        return;
    }
    let kinetic_j: f64 = freed.iter().map(|&body| kinetic_energy_j(&solids, body)).sum();
    let (share_j, first_number) = (kinetic_j / events.len() as f64, breaks.count + 1);
    for ((number, event), &velocity) in (first_number..).zip(events.iter_mut()).zip(velocities.iter()) {
        event.kinetic_j = share_j;
        debris.throw(number, event, velocity);
    }
    breaks.peak_utilization = breaks.peak_utilization.max(*peak_utilization);
    breaks.add(events);
}

fn kinetic_energy_j(solids: &impl Solids, body: Id) -> f64 {
    let Some(body) = solids.body(body) else { return 0.0 };
    let of_solid = |(solid, pose): (&Solid, Pose)| {
        let spin = pose.rotation.inverse() * body.spin;
        f64::from(
            0.5 * solid.mass_kg
                * (body.velocity_at(pose.at).length_squared() + spin.dot(solid.shape.gyration_m2() * spin)),
        )
    };
    body.solids.iter().filter_map(|&solid| solids.placed(solid)).map(of_solid).sum()
}
