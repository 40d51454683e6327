//! Contact forces, read from Rapier's impulses.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use bevy_rapier3d::rapier::{prelude as rapier, utils::OrthonormalBasis};
use loadpath_core::{Id, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{
    Physics, SolidQuery,
    physics::{id_of, is_awake, row_of, solid_of},
    rolling::{Levers, Patch, Patches},
    rubble,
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
    solids: SolidQuery,
    contacts: ResMut<Contacts>,
    mut kept_patches: ResMut<Patches>,
    mut near_misses: ResMut<NearMisses>,
) {
    near_misses.0.clear();
    // Each body that is not moving, and whether it could.
    let all = physics.handles.iter().map(|(&id, &handle)| (id, &physics.set.bodies[handle]));
    let mut resting = HashMap::with_capacity(physics.handles.len());
    resting.extend(all.filter(|(_, rigid)| !is_awake(rigid)).map(|(id, rigid)| (id, rigid.is_dynamic())));
    let contacts = &mut contacts.into_inner().0;
    let pressed_before = contacts.iter().map(|contact| [Some(contact.solid), contact.against]).collect();
    contacts.retain(|Contact { body, by, .. }| {
        let Some(&sleeps) = resting.get(body) else { return false };
        by.as_ref().map_or(Some(&false), |by| resting.get(by)).is_some_and(|&other_sleeps| sleeps || other_sleeps)
    });

    let reader = Reader {
        physics: &physics,
        levers: &levers,
        solids: &solids,
        pressed_before,
        resisting: levers.resisting_solids(),
    };
    let mut patches = Vec::new();
    for found in physics.gather_from_pairs(|found, pair| _ = reader.read(pair, found)) {
        contacts.extend(found.contacts);
        near_misses.0.extend(found.near_misses);
        patches.extend(found.patches);
    }
    kept_patches.renew(patches);
}

#[derive(Default)]
struct Found {
    contacts: Vec<Contact>,
    near_misses: Vec<Contact>,
    patches: Vec<Patch>,
}

struct Reader<'a, 'w, 's> {
    physics: &'a Physics,
    levers: &'a Levers<'w, 's>,
    solids: &'a SolidQuery<'w, 's>,
    pressed_before: HashSet<[Option<Id>; 2]>,
    /// Listed once, since most pairs in a heap of rubble have neither solid among them.
    resisting: HashSet<Id>,
}

impl Reader<'_, '_, '_> {
    fn is_new(&self, [first, second]: [Option<Id>; 2]) -> bool {
        !self.pressed_before.contains(&[first.or(second), first.and(second)])
    }

    fn read(&self, pair: &rapier::ContactPair, found: &mut Found) -> Option<()> {
        let Physics { set, colliders, stand_ins, simulation, .. } = self.physics;
        pair.has_any_active_contact().then_some(())?;
        let (first, second) = (colliders.colliders.get(pair.collider1)?, colliders.colliders.get(pair.collider2)?);
        let rigids = [first, second].map(|collider| set.bodies.get(collider.parent()?));
        rigids.into_iter().flatten().find(|rigid| is_awake(rigid))?;
        let (ids, solids) = (rigids.map(|rigid| rigid.map(id_of)), [first, second].map(solid_of));
        let stands_in = |side: usize| {
            rigids[side].is_some_and(rapier::RigidBody::is_kinematic)
                && solids[side].is_some_and(|solid| stand_ins.contains_key(&solid))
        };
        let (bent_side, mut pressing_n) = ((0..2).find(|&side| stands_in(side)), Vec3::ZERO);
        let rows = [first, second].map(|collider| row_of(collider).filter(|[first, last]| first != last));
        let is_new_pair = (rows == [None; 2]).then(|| self.is_new(solids));
        let iterations = simulation.integration_parameters.num_solver_iterations as f32;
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
                let solids = [0, 1]
                    .map(|side| rows[side].and_then(|row| rubble::solid_at(self.solids, row, at)).or(solids[side]));
                let felt_by = |own: usize, force_n: Vec3| {
                    let (sign, by, against) = ([1.0, -1.0][own], ids[1 - own], solids[1 - own]);
                    let (force_n, normal) = (force_n * sign, sign * push);
                    Some(Contact { solid: solids[own]?, body: ids[own]?, by, against, at, force_n, normal, depth_m })
                };
                if data.impulse <= 0.0 {
                    found.near_misses.extend(bent_side.and_then(|side| felt_by(side, Vec3::ZERO)));
                    continue;
                }
                // A rolling contact bears early in the step, so its last impulse is not the mean of the rest.
                pressing_n += push * ((data.impulse - data.warmstart_impulse) / TICK_S as f32);
                // Rapier's total counts the previous step's last impulse beside this step's N. A new pair
                // had none, and one that bears only early in the step had as little as it has now.
                let is_new = is_new_pair.unwrap_or_else(|| self.is_new(solids));
                let stale =
                    if is_new { 0.0 } else { (data.warmstart_impulse / data.impulse).min((iterations + 1.0).recip()) };
                let per_impulse = (1.0 - stale) / TICK_S as f32;
                let impulse = push * data.impulse
                    + tangent * data.tangent_impulse.x
                    + push.cross(tangent) * data.tangent_impulse.y;
                found.contacts.extend((0..2).filter_map(|own| felt_by(own, impulse * per_impulse)));
            }
        }
        if solids.iter().flatten().any(|solid| self.resisting.contains(solid)) {
            found.patches.extend(Patch::new(self.levers, solids, ids, pressing_n));
        }
        Some(())
    }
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
