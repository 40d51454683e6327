//! From a solved frame to each part's deflection, each support's reaction, and each connection's
//! stresses, utilization and fatigue.

use bevy::prelude::*;
use loadpath_core::{Find, Id, Lookup, LookupMut, Structural, Tick};
use loadpath_mechanics::section::SectionForces;

use super::{
    assembly::Assembly,
    networks::{Check, Networks, Outcome, Turn, has_just_weathered},
};
use crate::{Connection, Joint, Part};

/// A section that yields lasts at least this many cycles of any stress, unless its plastic strain tears it. It is a game rule.
const FEWEST_DUCTILE_CYCLES: f64 = 50.0;

impl Check {
    /// The force in each section, or none if they have not changed.
    fn new_forces(&self) -> &[SectionForces] {
        match &self.outcome {
            Outcome::Solved(_, solution) => &solution.sections,
            Outcome::Unchanged | Outcome::Unsolved => &[],
        }
    }
}

impl Assembly {
    /// Whether its forces or its strengths have changed.
    pub(crate) fn needs_rating(&self, check: &Check) -> bool {
        self.weathered || !check.new_forces().is_empty()
    }
}

/// Stores each new solution's deflections and reactions in its parts and joints.
pub(crate) fn record(mut networks: ResMut<Networks>, mut parts: Query<&mut Part>, mut joints: Query<&mut Joint>) {
    for (assembly, check) in networks.solved() {
        let Outcome::Solved(pose, solution) = &check.outcome else { continue };
        let to_world = pose.rotation.as_dquat().normalize();
        let results = solution.reactions.iter().zip(&solution.deflections);
        for (member, (reaction, deflection)) in assembly.members.iter().zip(results) {
            if let Ok(mut part) = parts.get_mut(member.entity) {
                let to_body = member.body.map_or(Quat::IDENTITY, |body| assembly.bodies[body].1.rotation.inverse());
                part.deflection = deflection.map(|vector| to_body * vector.as_vec3());
            } else if let Some(mut joint) = member.support.and_then(|_| joints.get_mut(member.entity).ok()) {
                joint.reaction = [reaction.force_n, reaction.moment_nm].map(|vector| (to_world * vector).to_array());
            }
        }
    }
}

/// Takes any new forces, rates the stresses against today's capacities and counts fatigue. Rating
/// twice over changes nothing, so it does not matter that a load has everything rated again.
pub(crate) fn rate(mut networks: ResMut<Networks>, mut connections: Query<&mut Connection>, tick: Res<Tick>) {
    let has_weathered = has_just_weathered(&tick);
    for (assembly, check) in networks.solved().filter(|(assembly, check)| assembly.needs_rating(check)) {
        (assembly.weathered, assembly.overloaded, assembly.has_given) = (false, false, false);
        let new_forces = check.new_forces();
        for (index, section) in assembly.sections.iter().enumerate() {
            let Ok(connection) = connections.get_mut(section.entity).map(Mut::into_inner) else { continue };
            // The ground changes at any time, and the extra rating after a load must not be the first to see that.
            let has_news = has_weathered || new_forces.get(index).is_some_and(|new| *new != connection.forces);
            let kept_bearing = (!has_news).then_some(connection.utilization.bearing);
            if let Some(forces) = new_forces.get(index) {
                (connection.forces, connection.stresses) = (*forces, connection.section.stresses(forces));
            }
            connection.utilization = section.capacity.utilization(&connection.forces, &connection.stresses);
            connection.utilization.bearing = kept_bearing.unwrap_or(connection.utilization.bearing);
            if let Some(material) = &section.capacity.material {
                count_fatigue(connection, material, section.capacity.rupture_strain().is_some());
            }
            let (ratio, _) = connection.utilization.governing();
            connection.peak_utilization = connection.peak_utilization.max(ratio);
            assembly.overloaded |= ratio > 1.0 || connection.fatigue_damage >= 1.0;
            assembly.has_given |=
                connection.release.is_some() || connection.give.as_ref().is_some_and(|give| give.strains[1] > 0.0);
        }
    }
}

#[inline]
fn count_fatigue(connection: &mut Connection, material: &Structural, yields: bool) {
    let stresses_pa = connection.section.corner_stresses_pa(&connection.forces);
    for ((history, damage), stress_pa) in connection.corners.iter_mut().zip(stresses_pa) {
        // Beyond the strength it is overload, which has its own law.
        let ratio = (stress_pa / material.strengths.tensile_pa).clamp(-1.0, 1.0);
        *damage += history.feed(ratio as f32, &material.fatigue).min(if yields {
            FEWEST_DUCTILE_CYCLES.recip()
        } else {
            f64::INFINITY
        });
        connection.fatigue_damage = connection.fatigue_damage.max(*damage);
    }
}

/// Clears the figures of the networks that are no longer being checked, which would otherwise go stale.
pub(crate) fn unload_waived(
    mut networks: ResMut<Networks>,
    mut connections: LookupMut<Connection>,
    parts: Lookup<Part>,
    joints: Lookup<Joint>,
    tick: Res<Tick>,
) {
    if !has_just_weathered(&tick) {
        return;
    }
    let links_at = |&node: &Id| parts.find(node).map(|part| &part.links).or_else(|| Some(&joints.find(node)?.links));
    for network in networks.found.values_mut().filter(|network| network.check.turn == Turn::Waived) {
        for &id in network.nodes.iter().filter_map(links_at).flatten() {
            if let Some(mut link) = connections.find_mut(id) {
                (link.forces, link.stresses, link.utilization) = default();
            }
        }
        network.assembly = None;
    }
}
