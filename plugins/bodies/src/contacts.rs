//! Contact forces, read from Rapier's impulses.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use bevy_rapier3d::rapier::{prelude as rapier, utils::OrthonormalBasis};
use loadpath_core::{Id, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{
    Physics,
    physics::{id_of, solid_of},
    rolling::{Levers, Patch, Patches},
};

/// One point at which something presses on a solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub solid: Id,
    pub body: Id,
    /// The body that presses, or `None` for the ground.
    pub by: Option<Id>,
    /// The solid of that body.
    #[serde(default)]
    pub against: Option<Id>,
    pub at: Vec3,
    /// The mean over the tick, friction included.
    pub force_n: Vec3,
    /// Into the solid.
    #[serde(default)]
    pub normal: Vec3,
    /// How far the two overlap here. Below zero it is a gap.
    #[serde(default)]
    pub depth_m: f32,
}

/// Every loaded contact as of the last step, once for each solid in it. Those of sleeping bodies
/// keep the force they had when last awake.
#[derive(Resource, Default, Serialize, Deserialize, Deref)]
pub struct Contacts(Vec<Contact>);

/// The points at which an awake body was within 2 cm of a bent solid in the last step and did not press on it, each
/// as that solid has it. It is made afresh in every tick.
#[derive(Resource, Default, Deref)]
pub struct NearMisses(Vec<Contact>);

impl Contacts {
    /// Gives each contact of a solid that is gone to whichever now has its place.
    pub(crate) fn hand_over(&mut self, gone: Id, solid_at: impl Fn(Vec3) -> Id) {
        for contact in &mut self.0 {
            if contact.solid == gone {
                contact.solid = solid_at(contact.at);
            } else if contact.against == Some(gone) {
                contact.against = Some(solid_at(contact.at));
            }
        }
    }
}

/// Reads the contacts of the step, and the patches among them that resist turning.
pub(crate) fn gather(
    physics: Res<Physics>,
    levers: Levers,
    contacts: ResMut<Contacts>,
    mut kept_patches: ResMut<Patches>,
    mut near_misses: ResMut<NearMisses>,
) {
    near_misses.0.clear();
    let (bodies, colliders) = (&physics.set.bodies, &physics.colliders.colliders);
    let moving = |rigid: &rapier::RigidBody| rigid.is_dynamic() && !rigid.is_sleeping();
    // Each body that is not moving, and whether it could.
    let still = physics.handles.iter().map(|(&id, &handle)| (id, &bodies[handle])).filter(|(_, rigid)| !moving(rigid));
    let mut resting = HashMap::with_capacity(physics.handles.len());
    resting.extend(still.map(|(id, rigid)| (id, rigid.is_dynamic())));
    let contacts = &mut contacts.into_inner().0;
    let pressed_before: HashSet<_> = contacts.iter().map(|contact| [Some(contact.solid), contact.against]).collect();
    contacts.retain(|Contact { body, by, .. }| {
        let Some(&sleeps) = resting.get(body) else { return false };
        by.as_ref().map_or(Some(&false), |by| resting.get(by)).is_some_and(|&other_sleeps| sleeps || other_sleeps)
    });

    let iterations = physics.simulation.integration_parameters.num_solver_iterations as f32;
    let mut patches = Vec::new();
    // Listed once, since most pairs in a heap of rubble have neither solid among them.
    let resisting = levers.resisting_solids();
    for pair in physics.simulation.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
        let (Some(first), Some(second)) = (colliders.get(pair.collider1), colliders.get(pair.collider2)) else {
            continue;
        };
        let rigids = [first, second].map(|collider| bodies.get(collider.parent()?));
        if !rigids.into_iter().flatten().any(moving) {
            continue;
        }
        let ids = rigids.map(|rigid| rigid.map(id_of));
        let solids = [first, second].map(solid_of);
        let stands_in = |side: usize| {
            rigids[side].is_some_and(rapier::RigidBody::is_kinematic)
                && solids[side].is_some_and(|solid| physics.stand_ins.contains_key(&solid))
        };
        let (bent_side, mut pressing_n) = ((0..2).find(|&side| stands_in(side)), Vec3::ZERO);
        let is_new = !pressed_before.contains(&if solids[0].is_some() { solids } else { [solids[1], solids[0]] });
        for manifold in pair.solver_manifolds() {
            let push = -manifold.data.normal;
            let tangent = push.orthonormal_vector();
            for point in &manifold.data.solver_contacts {
                let tracked = &manifold.points[point.contact_indices()[0] as usize];
                let (data, depth_m) = (&tracked.data, -(point.dist + first.contact_skin() + second.contact_skin()));
                if data.impulse <= 0.0 && bent_side.is_none() {
                    continue;
                }
                // The anchor is in world axes on the immovable side, and about the center of mass otherwise.
                let at = match rigids[0].filter(|_| manifold.data.relative_dominance <= 0) {
                    Some(rigid) => rigid.center_of_mass() + *rigid.rotation() * point.anchor1,
                    None => point.anchor1,
                };
                let felt_by = |own: usize, force_n: Vec3| {
                    let (sign, by, against) = ([1.0, -1.0][own], ids[1 - own], solids[1 - own]);
                    let (force_n, normal) = (force_n * sign, sign * push);
                    Some(Contact { solid: solids[own]?, body: ids[own]?, by, against, at, force_n, normal, depth_m })
                };
                if data.impulse <= 0.0 {
                    near_misses.0.extend(bent_side.and_then(|side| felt_by(side, Vec3::ZERO)));
                    continue;
                }
                // A rolling contact bears early in the step, so its last impulse is not the mean of the rest.
                pressing_n += push * ((data.impulse - data.warmstart_impulse) / TICK_S as f32);
                // Rapier's total counts the previous step's last impulse beside this step's N. A new pair
                // had none, and one that bears only early in the step had as little as it has now.
                let stale =
                    if is_new { 0.0 } else { (data.warmstart_impulse / data.impulse).min((iterations + 1.0).recip()) };
                let per_impulse = (1.0 - stale) / TICK_S as f32;
                let impulse = push * data.impulse
                    + tangent * data.tangent_impulse.x
                    + push.cross(tangent) * data.tangent_impulse.y;
                contacts.extend((0..2).filter_map(|own| felt_by(own, impulse * per_impulse)));
            }
        }
        if solids.iter().flatten().any(|solid| resisting.contains(solid)) {
            patches.extend(Patch::new(&levers, solids, ids, pressing_n));
        }
    }
    kept_patches.renew(patches);
}

impl Physics {
    /// The solids of each pair that overlapped as the last step began, loaded or not, and how deeply.
    pub fn overlaps(&self) -> impl Iterator<Item = ([Option<Id>; 2], f32)> {
        self.simulation.narrow_phase.contact_pairs().filter_map(|pair| {
            // The solver's contacts have been corrected, and count a margin as part of the solid.
            let (manifold, deepest) = pair.find_deepest_contact()?;
            let depth_m =
                -manifold.data.solver_contacts.iter().map(|contact| contact.dist).fold(deepest.dist, f32::min);
            let solid = |collider| solid_of(self.colliders.colliders.get(collider)?);
            (depth_m > 0.0).then(|| ([pair.collider1, pair.collider2].map(solid), depth_m))
        })
    }
}
