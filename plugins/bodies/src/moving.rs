//! Moving and stopping bodies by decree, for the ground that rises under them and the edge that they fall over.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_core::{ById, Id};

use crate::{Body, Contacts, EditSolids, Mobility, Physics, Pivot};

/// One body rests on another if their contact is no steeper than this allows, which is about 70°.
const RESTING_NORMAL_Y: f32 = 0.35;

/// Raises each free body straight up by so many meters, along with whatever rests on it or turns on it. No
/// velocity changes. A body on a pivot that cannot rise stays where it is.
pub fn lift(world: &mut World, rises_m: &[(Id, f32)]) {
    let is_free =
        |id: Option<Id>| id.and_then(|id| world.by_id::<Body>(id)).is_some_and(|body| body.mobility == Mobility::Free);
    let mut carried: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
    for contact in world.resource::<Contacts>().iter().filter(|contact| contact.normal.y > RESTING_NORMAL_Y) {
        contact.by.into_iter().for_each(|under| carried.entry(under).or_default().push(contact.body));
    }
    let mut held = Vec::new();
    for (_, pivot) in world.all::<Pivot>() {
        match pivot.other.filter(|_| is_free(Some(pivot.body)) && is_free(pivot.other)) {
            Some(other) => {
                carried.entry(pivot.body).or_default().push(other);
                carried.entry(other).or_default().push(pivot.body);
            }
            None => held.extend(pivot.other.into_iter().chain([pivot.body])),
        }
    }
    // The greatest rise goes first, so each body is reached once, by the most that it must rise.
    let mut waiting = rises_m.to_vec();
    waiting.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut lifted: BTreeMap<Id, f32> = BTreeMap::new();
    while let Some((id, rise_m)) = waiting.pop() {
        if is_free(Some(id)) && !held.contains(&id) && !lifted.contains_key(&id) {
            lifted.insert(id, rise_m);
            waiting.extend(carried.get(&id).into_iter().flatten().map(|&above| (above, rise_m)));
        }
    }
    for (id, rise_m) in lifted {
        let mut physics = world.resource_mut::<Physics>();
        let Some(rigid) = physics.body_mut(id) else { continue };
        rigid.set_translation(rigid.translation() + Vec3::Y * rise_m, true);
        if let Some(mut body) = world.by_id_mut::<Body>(id) {
            (body.pose.at.y, body.center.y, body.asleep) = (body.pose.at.y + rise_m, body.center.y + rise_m, false);
        }
    }
}

/// Fixes a body where it is, and frees it from its pivots.
pub fn halt(world: &mut World, id: Id) {
    if let Some(mut body) = world.by_id_mut::<Body>(id) {
        (body.mobility, body.velocity, body.spin) = (Mobility::Fixed, Vec3::ZERO, Vec3::ZERO);
        (body.acceleration, body.spin_acceleration) = default();
    }
    world.despawn_where::<Pivot>(|pivot| pivot.body == id || pivot.other == Some(id));
    world.sync_body(id);
}
