//! Giving a projectile back the part of its blow that a breaking structure could not take.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use loadpath_bodies::{Body, Contact, Contacts, Mobility, Physics};
use loadpath_core::{Id, LookupMut, TICK_S};

use crate::analysis::{assembly::Assembly, networks::Networks};

/// A body slowed harder than this, about five times gravity, has struck something and is not just
/// leaning on it. It is a game rule.
pub(crate) const IMPACT_M_S2: f32 = 50.0;

/// All the contacts of one striker with one body.
#[derive(Default)]
struct Blow {
    force_n: Vec3,
    /// The sum of each point times the size of its force, and in `w` the sum of those sizes.
    weighted_point: Vec4,
}

/// By striker and body struck.
fn blows_on(assembly: &Assembly, contacts: &Contacts) -> BTreeMap<(Id, Id), Blow> {
    let mut blows: BTreeMap<(Id, Id), Blow> = BTreeMap::new();
    let on_it = |contact: &&Contact| assembly.bodies.iter().any(|own| own.0 == contact.body);
    for contact in contacts.iter().filter(on_it) {
        let Some(striker) = contact.by else { continue };
        let blow = blows.entry((striker, contact.body)).or_default();
        blow.force_n += contact.force_n;
        blow.weighted_point += contact.at.extend(1.0) * contact.force_n.length();
    }
    blows
}

/// The bodies that cannot give way: those that are anchored, or press on the ground or on something anchored.
fn backed(contacts: &Contacts, bodies: &mut LookupMut<Body>) -> BTreeSet<Id> {
    let mut is_held = |id: Id| bodies.find_mut(id).is_none_or(|body| body.mobility != Mobility::Free);
    let on_held = contacts.iter().filter(|contact| contact.by.is_none_or(&mut is_held));
    on_held.flat_map(|contact| [Some(contact.body), contact.by]).flatten().collect()
}

/// Rapier has a projectile strike a whole rigid body, but a structure that broke at U times its
/// strength could only take 1/U of the blow. The rest is undone, to strike what is left next tick.
/// A frame's own solve does the like.
pub(crate) fn return_blows(
    mut networks: ResMut<Networks>,
    mut bodies: LookupMut<Body>,
    mut commands: Commands,
    contacts: Res<Contacts>,
) {
    let mut found_backed = None;
    for (assembly, check) in
        networks.solved().filter(|(assembly, check)| !assembly.is_frame && check.breaking_utilization > 1.0)
    {
        let share = (1.0 - 1.0 / check.breaking_utilization) as f32;
        for ((striker, struck), Blow { force_n, weighted_point }) in blows_on(assembly, &contacts) {
            let along = force_n.normalize_or_zero();
            let Some(mut body) = bodies.find_mut(striker).filter(|body| body.solids.len() == 1) else { continue };
            // The striker may have hit other things too, so its own slowing is only an upper bound.
            let slowing_m_s2 = (-body.acceleration.dot(along)).min(force_n.length() / body.mass_kg);
            if slowing_m_s2 > IMPACT_M_S2 {
                // What is returned was never lost, so a second structure must not return it again.
                body.acceleration += along * slowing_m_s2 * share;
                let at = weighted_point.truncate() / weighted_point.w;
                let impulse_n_s = along * slowing_m_s2 * share * body.mass_kg * TICK_S as f32;
                // What the struck body passed on to the ground is not there to be taken back, and taking it would throw it.
                let backed = found_backed.get_or_insert_with(|| backed(&contacts, &mut bodies));
                let others = contacts.iter().filter(|contact| contact.body == struck && contact.by != Some(striker));
                let others = others.filter(|contact| contact.by.is_none_or(|by| backed.contains(&by)));
                let passed_on_n: f32 = others.map(|contact| -contact.force_n.dot(along)).sum();
                let kept_share = (1.0 - passed_on_n / force_n.length()).clamp(0.0, 1.0);
                commands.queue(move |world: &mut World| {
                    Physics::kick(world, striker, at, impulse_n_s);
                    Physics::kick(world, struck, at, -kept_share * impulse_n_s);
                });
            }
        }
    }
}
