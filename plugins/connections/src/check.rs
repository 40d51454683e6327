//! From a solved frame to each connection's stresses, utilization and damage.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Solid};
use loadpath_core::{ById, Id, Materials, Structural, TICK_S};
use loadpath_mechanics::{
    frame::Solution,
    overload,
    section::{Mode, SectionForces},
};
use loadpath_terrain::{Footings, Terrain};

use crate::{
    Connection, Joint, Part, Structure, Support,
    assembly::{Assembly, Tie},
};

/// A slender post stands on a pad of this area.
const SMALLEST_FOOTING_M2: f64 = 0.5;
/// A footing lets go when the ground has dropped this far below it.
const UNDERMINED_M: f32 = 0.3;

impl Connection {
    /// The weaker of its two sides as they now are, wet or burnt. `None` if neither can break.
    pub fn capacity(&self, world: &World) -> Option<Structural> {
        capacity(world.resource(), [self.part, self.other].map(|node| world.by_id(node)))
    }
}

fn capacity(materials: &Materials, solids: [Option<&Solid>; 2]) -> Option<Structural> {
    let side = |solid: &Solid| {
        let material = &materials[solid.material];
        let left = material.strength_left(solid.exposure.moisture, solid.exposure.burn);
        material.structural.map(|fresh| Structural { strengths: fresh.strengths.scaled(left), ..fresh })
    };
    solids.into_iter().flatten().filter_map(side).reduce(|a, b| {
        let first_to_crack = if a.strengths.tensile_pa <= b.strengths.tensile_pa { a } else { b };
        Structural { strengths: a.strengths.weaker(b.strengths), ..first_to_crack }
    })
}

/// Stores a solution's deflections and reactions in the assembly's parts and joints.
pub(crate) fn record(world: &mut World, assembly: &Assembly, pose: Pose, solution: &Solution) {
    let to_world = pose.rotation.as_dquat().normalize();
    for ((member, reaction), deflection) in assembly.members.iter().zip(&solution.reactions).zip(&solution.deflections)
    {
        if let Some(mut part) = world.get_mut::<Part>(member.entity) {
            let to_body = member.body.map_or(Quat::IDENTITY, |body| assembly.bodies[body].1.rotation.inverse());
            part.deflection = deflection.map(|vector| to_body * vector.as_vec3());
        } else if let Some(mut joint) = world.get_mut::<Joint>(member.entity).filter(|_| member.support.is_some()) {
            joint.reaction = [reaction.force_n, reaction.moment_nm].map(|vector| (to_world * vector).to_array());
        }
    }
}

/// The pressure a footing's ground can bear, and whether that ground has gone.
fn ground_under(world: &World, assembly: &Assembly, tie: &Tie) -> (Option<f64>, bool) {
    let joint = &assembly.members[tie.members[1]];
    let Some(at) = (joint.support == Some(Support::Footing)).then(|| world.joint_at(joint.id)).flatten() else {
        return (None, false);
    };
    let terrain = world.resource::<Terrain>();
    let reach_m = world
        .get::<Connection>(tie.entity)
        .map_or(0.0, |link| 0.5 * link.section.depth_m.min(link.section.width_m) as f32);
    let edges = [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
        .map(|side| terrain.height_at(at.xz() + side * reach_m));
    let undermined = edges.into_iter().flatten().all(|ground_m| ground_m < at.y - UNDERMINED_M);
    (terrain.cell_at(at.xz()).and_then(|cell| terrain.bearing_pa(cell, world.resource())), undermined)
}

/// Takes any new forces, rates the stresses against today's strengths and counts fatigue. Doing it
/// twice over changes nothing. Returns the footings that have lost their ground.
pub(crate) fn rate(world: &mut World, assembly: &mut Assembly, solved: &[SectionForces]) -> Vec<Id> {
    let mut undermined = Vec::new();
    assembly.overloaded = false;
    if std::mem::take(&mut assembly.weathered) {
        let materials = world.resource::<Materials>();
        for tie in &mut assembly.ties {
            tie.capacity = capacity(materials, tie.members.map(|member| world.get(assembly.members[member].entity)));
        }
    }
    for (index, tie) in assembly.ties.iter().enumerate() {
        let capacity = tie.capacity;
        let (bearing_pa, gone) = ground_under(world, assembly, tie);
        undermined.extend(gone.then_some(tie.id));
        let Some(connection) = world.get_mut::<Connection>(tie.entity).map(Mut::into_inner) else { continue };
        if let Some(forces) = solved.get(index) {
            (connection.forces, connection.stresses) = (*forces, connection.section.stresses(forces));
        }
        connection.utilization =
            capacity.map(|capacity| connection.stresses.utilization(&capacity.strengths)).unwrap_or_default();
        if let Some(capacity) = capacity {
            connection.utilization.buckling = (-connection.forces.axial_n / tie.buckling_n).max(0.0);
            for ((history, damage), stress_pa) in
                connection.corners.iter_mut().zip(connection.section.corner_stresses_pa(&connection.forces))
            {
                // Beyond the strength it is overload, which has its own law.
                let ratio = (stress_pa / capacity.strengths.tensile_pa).clamp(-1.0, 1.0);
                *damage += history.feed(ratio as f32, &capacity.fatigue);
                connection.fatigue_damage = connection.fatigue_damage.max(*damage);
            }
        }
        let pressure_pa = -connection.forces.axial_n / connection.section.area_m2().max(SMALLEST_FOOTING_M2);
        connection.utilization.bearing = bearing_pa.map_or(0.0, |bearing_pa| (pressure_pa / bearing_pa).max(0.0));
        let (ratio, _) = connection.utilization.governing();
        connection.peak_utilization = connection.peak_utilization.max(ratio);
        assembly.overloaded |= ratio > 1.0 || connection.fatigue_damage >= 1.0;
    }
    undermined
}

/// Adds a tick's overload damage, and returns the connections that break now.
///
/// Of neighbors that are all spent, only the most loaded goes, since that may relieve the rest.
pub(crate) fn wear(world: &mut World, assembly: &Assembly) -> Vec<(Id, Mode)> {
    let mut spent = Vec::new();
    let mut worst_at = vec![(0.0, None); assembly.members.len()];
    for tie in &assembly.ties {
        let Some(mut connection) = world.get_mut::<Connection>(tie.entity) else { continue };
        let (ratio, mode) = connection.utilization.governing();
        connection.overload_damage = (connection.overload_damage + overload::damage_rate(ratio) * TICK_S).min(1.0);
        let overloaded = connection.overload_damage >= 1.0 && ratio > 1.0;
        if overloaded || connection.fatigue_damage >= 1.0 {
            spent.push((tie, if overloaded { mode } else { Mode::Fatigue }));
            for member in tie.members {
                if worst_at[member].1.is_none() || ratio > worst_at[member].0 {
                    worst_at[member] = (ratio, Some(tie.id));
                }
            }
        }
    }
    spent
        .into_iter()
        .filter(|(tie, _)| tie.members.iter().all(|&member| worst_at[member].1 == Some(tie.id)))
        .map(|(tie, mode)| (tie.id, mode))
        .collect()
}

/// Clears the figures of a network that is no longer being checked, which would otherwise go stale.
pub(crate) fn unload(world: &mut World, nodes: &[Id]) {
    let links: Vec<Id> = nodes.iter().flat_map(|&node| world.links_of(node)).map(|(id, _)| id).collect();
    for id in links {
        if let Some(mut link) = world.by_id_mut::<Connection>(id) {
            (link.forces, link.stresses, link.utilization) = default();
        }
    }
}

/// Tells the terrain what each footing presses on it with.
pub(crate) fn post_footings(mut footings: ResMut<Footings>, joints: Query<(&Id, &Joint)>) {
    let mut standing: Vec<_> = joints.iter().filter(|(_, joint)| joint.support == Some(Support::Footing)).collect();
    standing.sort_unstable_by_key(|(id, _)| **id);
    footings.0 = standing.into_iter().map(|(_, joint)| (joint.made_at.xz(), joint.reaction[0][1] as f32)).collect();
}
