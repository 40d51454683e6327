//! Rolling and torsional friction, which Rapier lacks.
//!
//! Like sliding friction, each has a limit of lever × normal force, and below that limit it holds.
//! A brake that only opposed the present spin would let anything under a steady torque creep. So
//! each patch remembers its torque, and corrects it once a tick by what would stop the two bodies
//! turning against each other: one warm-started Gauss-Seidel pass, projected on the limits.
//!
//! Those limits are the friction law itself: a patch that reaches one is rolling or twisting, just as a block
//! at μ·N is sliding. So they are not counted as clamps. Only a torque that is not finite is.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*};
use bevy_rapier3d::rapier::utils::AngularInertiaOps;
use loadpath_core::{Find, Id, Lookup, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{Body, Finish, Physics, Solid, clamps::Clamps};

/// Where two solids, or a solid and the ground, press on each other, and one resists turning.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Patch {
    /// `None` is the ground.
    pub solids: [Option<Id>; 2],
    bodies: [Option<Id>; 2],
    /// The normal force on the first.
    pub pressing_n: Vec3,
    pub rolling_friction_m: f32,
    pub torsional_friction_m: f32,
    /// On the first body.
    pub torque_nm: Vec3,
    /// Whether it was there a tick ago. If not, the bodies' last change of spin came from their impact.
    lasting: bool,
}

/// In order of their solids.
#[derive(Resource, Default, Serialize, Deserialize, Deref)]
pub struct Patches(Vec<Patch>);

/// The levers of friction, by which solids resist turning.
#[derive(SystemParam)]
pub(crate) struct Levers<'w, 's> {
    solids: Lookup<'w, 's, Solid>,
    finishes: Lookup<'w, 's, Finish>,
}

impl Levers<'_, '_> {
    /// Every solid that may have a lever.
    pub fn resisting_solids(&self) -> HashSet<Id> {
        let rolling = self.solids.unordered().filter(|(_, solid)| solid.rolling_friction_m > 0.0).map(|(id, _)| id);
        rolling.chain(self.finishes.unordered().map(|(id, _)| id)).collect()
    }

    /// A solid's levers in rolling and in torsion.
    fn of(&self, solid: Id) -> Option<Vec2> {
        let rolling_m = self.solids.find(solid)?.rolling_friction_m;
        Some(Vec2::new(rolling_m, self.finishes.find(solid).map_or(rolling_m, |finish| finish.torsional_friction_m)))
    }
}

impl Patch {
    /// `None` unless it is loaded and one of its solids resists turning. The greater lever counts.
    pub(crate) fn new(
        levers: &Levers,
        solids: [Option<Id>; 2],
        bodies: [Option<Id>; 2],
        pressing_n: Vec3,
    ) -> Option<Self> {
        if solids[0] > solids[1] {
            return Self::new(levers, [solids[1], solids[0]], [bodies[1], bodies[0]], -pressing_n);
        }
        pressing_n.try_normalize()?;
        let levers = solids.iter().flatten().filter_map(|&solid| levers.of(solid)).fold(Vec2::ZERO, Vec2::max);
        let [rolling_friction_m, torsional_friction_m] = levers.into();
        let (torque_nm, lasting) = (Vec3::ZERO, false);
        let patch = Self { solids, bodies, pressing_n, rolling_friction_m, torsional_friction_m, torque_nm, lasting };
        (levers != Vec2::ZERO).then_some(patch)
    }

    /// The most torque that resists rolling, μr·N.
    pub fn rolling_limit_nm(&self) -> f32 {
        self.rolling_friction_m * self.pressing_n.normalize_and_length().1
    }

    /// The most torque that resists twisting about the normal, μt·N.
    pub fn torsion_limit_nm(&self) -> f32 {
        self.torsional_friction_m * self.pressing_n.normalize_and_length().1
    }

    /// The torque, within the limits, that comes nearest to ending the turning of one against the other.
    fn holding_torque_nm(&self, first: Turning, second: Turning, clamps: &mut Clamps) -> Vec3 {
        let (normal, _) = self.pressing_n.normalize_and_length();
        let slip = first.spin - second.spin + f32::from(self.lasting) * (first.gain - second.gain);
        let torsion =
            self.torque_nm.dot(normal) - slip.dot(normal) / normal.dot((first.response + second.response) * normal);
        // One step size for both rolling axes, so that a rolling patch's torque opposes its spin exactly.
        let rolling = self.torque_nm - slip / (first.most_response + second.most_response);
        let torsion_limit_nm = self.torsion_limit_nm();
        let torque_nm = rolling.reject_from_normalized(normal).clamp_length_max(self.rolling_limit_nm())
            + normal * torsion.max(-torsion_limit_nm).min(torsion_limit_nm);
        // A torque that is not finite is dropped, or it would spread to the other body. A torsion that is
        // not finite has already come out at its limit, and counts too.
        clamps.non_finite_rolling_torque += u64::from(!torque_nm.is_finite() || !torsion.is_finite());
        if torque_nm.is_finite() { torque_nm } else { Vec3::ZERO }
    }
}

impl Patches {
    /// Replaces the patches. Those that last keep their torque.
    pub(crate) fn renew(&mut self, mut patches: Vec<Patch>) {
        patches.sort_by_key(|patch| patch.solids);
        patches.dedup_by(|next, kept| {
            let same = next.solids == kept.solids;
            kept.pressing_n += f32::from(same) * next.pressing_n;
            same
        });
        for patch in &mut patches {
            if let Ok(old) = self.0.binary_search_by_key(&patch.solids, |old| old.solids) {
                (patch.torque_nm, patch.lasting) = (self.0[old].torque_nm, true);
            }
        }
        self.0 = patches;
    }
}

#[derive(Clone, Copy)]
struct Turning {
    /// With this tick's corrections so far.
    spin: Vec3,
    /// What it gained in the last tick, and so will gain in this one if the torques stay as they are.
    gain: Vec3,
    /// The spin gained in a tick from each unit of torque, and the most that is about any axis.
    response: Mat3,
    most_response: f32,
    torque_nm: Vec3,
}

impl Turning {
    const GROUND: Self =
        Self { spin: Vec3::ZERO, gain: Vec3::ZERO, response: Mat3::ZERO, most_response: 0.0, torque_nm: Vec3::ZERO };

    fn of(bodies: &impl Find<Body>, physics: &Physics, id: Id) -> Option<Self> {
        let rigid = physics.body(id)?;
        if !rigid.is_dynamic() || rigid.is_sleeping() {
            return Some(Self { spin: rigid.angvel(), ..Self::GROUND });
        }
        let (properties, tick_s) = (rigid.mass_properties(), TICK_S as f32);
        let [x, y, z] = Vec3::AXES.map(|axis| properties.effective_world_inv_inertia.transform_vector(axis * tick_s));
        Some(Self {
            spin: rigid.angvel(),
            gain: bodies.find(id)?.spin_acceleration * tick_s,
            response: Mat3::from_cols(x, y, z),
            most_response: properties.local_mprops.inv_principal_inertia.max_element() * tick_s,
            torque_nm: Vec3::ZERO,
        })
    }
}

/// Adds each patch's torque to this tick's loads.
pub(crate) fn resist(
    bodies: Lookup<Body>,
    mut patches: ResMut<Patches>,
    mut physics: ResMut<Physics>,
    mut clamps: ResMut<Clamps>,
) {
    let mut turning: BTreeMap<Id, Turning> = BTreeMap::new();
    for patch in &mut patches.0 {
        let [first, second] = patch.bodies.map(|id| {
            let Some(id) = id else { return Some(Turning::GROUND) };
            turning.get(&id).copied().or_else(|| Turning::of(&bodies, &physics, id))
        });
        let Some((first, second)) = first.zip(second).filter(|(a, b)| a.most_response + b.most_response > 0.0) else {
            continue;
        };
        let torque_nm = patch.holding_torque_nm(first, second, &mut clamps);
        for (id, mut body, sign) in [(patch.bodies[0], first, 1.0), (patch.bodies[1], second, -1.0)] {
            body.spin += body.response * (sign * (torque_nm - patch.torque_nm));
            body.torque_nm += sign * torque_nm;
            turning.extend(id.map(|id| (id, body)));
        }
        patch.torque_nm = torque_nm;
    }
    for (id, body) in turning.into_iter().filter(|(_, body)| body.most_response > 0.0) {
        if let Some(rigid) = physics.body_mut(id) {
            rigid.add_torque(body.torque_nm, false);
        }
    }
}
