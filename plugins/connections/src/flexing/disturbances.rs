//! What wakes a frame that is quiet.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};
use loadpath_bodies::{Body, Load, Mobility, Solids};
use loadpath_core::{Find, Id};
use loadpath_mechanics::GRAVITY_M_S2;

use super::{coupling::Tied, scene::Scene};
use crate::{Structure, Support, analysis::assembly::Assembly};

/// The load on a part has changed if it differs by this share of itself and the part's weight.
const LOAD_CHANGE: f32 = 1e-3;

/// The force and the torque on each loaded part, in order of id.
pub(super) fn totals(loads: &[&Load]) -> Vec<(Id, [Vec3; 2])> {
    let mut totals: Vec<_> = loads.iter().map(|load| (load.on, [load.force_n, load.torque_nm])).collect();
    totals.sort_by_key(|total| total.0);
    totals.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 = if is_same { [kept.1[0] + next.1[0], kept.1[1] + next.1[1]] } else { kept.1 };
        is_same
    });
    totals
}

pub(super) fn have_changed(scene: &Scene, before: &[(Id, [Vec3; 2])], now: &[(Id, [Vec3; 2])]) -> bool {
    let differs = |&(part, [force, torque]): &(Id, [Vec3; 2]), others: &[(Id, [Vec3; 2])]| {
        let [other_force, other_torque] =
            others.binary_search_by_key(&part, |other| other.0).map(|place| others[place].1).unwrap_or_default();
        scene.structure.solid(part).is_some_and(|solid| {
            let change_n =
                force.distance(other_force) + torque.distance(other_torque) / solid.shape.size().max_element();
            change_n > LOAD_CHANGE * (force.length() + solid.mass_kg * GRAVITY_M_S2 as f32)
        })
    };
    before != now && (now.iter().any(|load| differs(load, before)) || before.iter().any(|load| differs(load, now)))
}

/// Whether a quake, a shake table or a point load that varies keeps a frame moving.
pub(super) fn is_driven(scene: &Scene, assembly: &Assembly) -> bool {
    let mut joints = assembly.driven.iter().filter_map(|&joint| scene.structure.joint(joint));
    scene.shaking.now_g != Vec2::ZERO
        || joints.any(|joint| joint.varies(*scene.tick) || matches!(joint.support, Some(Support::Shaking { .. })))
}

/// The frames that something has disturbed, and the bodies that move on frames' springs.
pub(super) fn stirring(
    scene: &Scene,
    frames: &BTreeMap<Id, (Id, &Assembly)>,
    loads: &HashMap<Id, Vec<&Load>>,
    tied: &Tied,
) -> BTreeSet<Id> {
    let is_moving = |body: &Body| body.mobility != Mobility::Fixed && !body.asleep && body.flexing.is_none();
    let moves = |id: Option<Id>| id.and_then(|id| scene.structure.body(id)).is_some_and(is_moving);
    let is_stirred = |&(&id, (_, assembly)): &(&Id, &(Id, &Assembly))| {
        let springs = tied.get(&id).map_or(&[][..], Vec::as_slice);
        scene.sways.find(id).is_none_or(|sway| {
            !sway.is_quiet
                || is_driven(scene, assembly)
                || springs.len() != sway.springs
                || springs.iter().any(|&(_, other)| moves(other))
                || !sway.bearings.iter().all(|bearing| bearing.stands(scene))
                || have_changed(scene, &sway.resting_loads, &totals(loads.get(&id).map_or(&[], Vec::as_slice)))
        })
    };
    let mut stirring: BTreeSet<Id> = frames.iter().filter(is_stirred).map(|(&id, _)| id).collect();
    let on_frames = scene.contacts.chunk_by(|a, b| a.body == b.body).filter(|run| frames.contains_key(&run[0].body));
    stirring.extend(on_frames.flatten().filter(|contact| moves(contact.by)).map(|contact| contact.body));
    let is_pulled = |(id, springs): &(&Id, &Vec<(Id, Option<Id>)>)| {
        moves(Some(**id)) || springs.iter().any(|&(_, other)| moves(other))
    };
    stirring.extend(tied.iter().filter(|(id, _)| scene.free_body(**id).is_some()).filter(is_pulled).map(|(&id, _)| id));
    stirring
}
