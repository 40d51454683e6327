//! The loads on each node: weight, contacts, fluids, springs, point loads and inertia.

use bevy::{
    math::{DMat3, DVec3},
    platform::collections::HashMap,
    prelude::*,
};
use loadpath_bodies::{Body, Contacts, Load, Loads, Mobility, Pose, SolidQuery, Solids};
use loadpath_core::{Find, Id, Tick};
use loadpath_mechanics::{
    GRAVITY_M_S2,
    frame::{NodeLoad, PointLoad, Wrench},
    tensor::parallel_axis_m2,
};

use super::{
    assembly::{Assembly, Member, is_unsupported},
    bedding::Bedding,
    networks::{Check, Networks},
};
use crate::{Joint, Structure, StructureQuery, flexing::posting::OwnLoads};

/// Posts the loads that were built onto joints, as they will be at the end of this tick.
pub(crate) fn post_point_loads(
    mut loads: ResMut<Loads>,
    mut own: ResMut<OwnLoads>,
    structure: StructureQuery,
    tick: Res<Tick>,
) {
    let first = loads.forces.len();
    for (on, joint) in structure.joints.in_order_where(Joint::is_loaded) {
        let carrier = structure.carrier(on).and_then(|part| structure.solid(part));
        let (Some(solid), Some(at)) = (carrier, structure.joint_at(on)) else { continue };
        let force_n = joint.force_n(Tick(tick.0 + 1)).as_vec3();
        loads.forces.push(Load { body: solid.body, on, at, force_n, torque_nm: Vec3::ZERO });
    }
    own.point_loads = first..loads.forces.len();
}

/// Everything that an assembly's solution depends on. While it stays the same, so does the solution.
#[derive(Default, PartialEq)]
pub(crate) struct Inputs {
    pub pose: Pose,
    motions: Vec<Motion>,
    pushes: Vec<Push>,
    /// Whether it is solved on its bed, in place of the ground's contacts.
    pub is_bedded: bool,
}

/// A load or a contact on a member.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Push {
    member: usize,
    /// The point, the force and the torque, in world axes.
    vectors: [Vec3; 3],
    is_ground: bool,
}

impl Push {
    fn is_taken_by(&self, bedding: &Bedding) -> bool {
        self.is_ground && bedding.share_of(self.member) > 0.0
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Motion {
    center: Vec3,
    spin: Vec3,
    acceleration: Vec3,
    spin_acceleration: Vec3,
}

/// Hands each load and contact to the rigid structure that takes it, if that network is due.
pub(crate) fn gather(mut networks: ResMut<Networks>, solids: SolidQuery, loads: Res<Loads>, contacts: Res<Contacts>) {
    let Networks { found, owners, .. } = &mut *networks;
    let checks = found
        .iter_mut()
        .filter(|(_, network)| network.frame.is_none())
        .map(|(&first, network)| (first, &mut network.check));
    // There can be thousands of pushes, and this finds a network sooner than the ordered map does.
    let mut due: HashMap<Id, &mut Check> = checks.filter(|(_, check)| check.turn.is_checked()).collect();
    if due.is_empty() {
        return;
    }
    let mut add = |node: Id, vectors: [Vec3; 3], is_ground: bool, varies: &dyn Fn() -> bool| {
        let Some((owner, member)) = owners.get(&node) else { return };
        let Some(check) = due.get_mut(owner) else { return };
        check.pushes.push(Push { member: *member, vectors, is_ground });
        check.loads_vary = check.loads_vary || varies();
    };
    for load in &loads.forces {
        add(load.on, [load.at, load.force_n, load.torque_nm], false, &|| true);
    }
    for contact in contacts.iter() {
        let moves = || contact.by.is_some_and(|by| is_moving(&solids, by));
        add(contact.solid, [contact.at, contact.force_n, Vec3::ZERO], contact.by.is_none(), &moves);
    }
}

pub(crate) fn is_moving(solids: &impl Solids, body: Id) -> bool {
    solids.body(body).is_some_and(|body| body.mobility != Mobility::Fixed && !body.asleep)
}

impl Inputs {
    pub fn new(solids: &impl Solids, assembly: &Assembly, pushes: Vec<Push>, may_be_bedded: bool) -> Option<Self> {
        let motion = |body: &Body| match body.mobility {
            Mobility::Fixed => Motion::default(),
            _ => Motion {
                center: body.center,
                spin: body.spin,
                acceleration: body.acceleration,
                spin_acceleration: body.spin_acceleration,
            },
        };
        let motions = assembly.bodies.iter().map(|&(body, _)| solids.body(body).map(motion)).collect::<Option<_>>()?;
        let bedding = &assembly.bedding;
        let is_bedded = may_be_bedded && (bedding.is_anchored || pushes.iter().any(|push| push.is_taken_by(bedding)));
        Some(Self { pose: solids.body(assembly.bodies[0].0)?.pose, motions, pushes, is_bedded })
    }

    pub fn without_bed(&self) -> Self {
        Self { pose: self.pose, motions: self.motions.clone(), pushes: self.pushes.clone(), is_bedded: false }
    }

    /// The load on each member, and the points at which pushes act, in the assembly's axes.
    pub fn node_loads(&self, Assembly { members, bedding, .. }: &Assembly) -> (Vec<NodeLoad>, Vec<PointLoad>) {
        let to_local = self.pose.rotation.as_dquat().normalize().inverse();
        let vector = |world: Vec3| to_local * world.as_dvec3();
        let point = |world: Vec3| to_local * (world.as_dvec3() - self.pose.at.as_dvec3());
        let gravity = to_local * DVec3::NEG_Y * GRAVITY_M_S2;
        let unsupported = is_unsupported(members);
        // One free body's acceleration follows exactly from its loads; otherwise take Rapier's.
        let measured = if unsupported && self.motions.len() == 1 { 0.0 } else { 1.0 };

        let mut loads = vec![NodeLoad::default(); members.len()];
        for (load, member) in loads.iter_mut().zip(members) {
            let motion = member.body.map(|body| self.motions[body]).unwrap_or_default();
            let (arm, spin, spin_rate) =
                (member.at_m - point(motion.center), vector(motion.spin), vector(motion.spin_acceleration) * measured);
            let acceleration =
                vector(motion.acceleration) * measured + spin_rate.cross(arm) + spin.cross(spin.cross(arm));
            add_inertia(load, member, acceleration - gravity, spin_rate);
            load.total.moment_nm -= spin.cross(member.inertia * spin);
        }
        let localize = |&Push { member, vectors: [at, force, torque], .. }: &Push| PointLoad {
            node: member,
            at_m: point(at),
            wrench: Wrench { force_n: vector(force), moment_nm: vector(torque) },
        };
        let mut points: Vec<PointLoad> = self.pushes.iter().map(localize).collect();
        points.iter().for_each(|point| add_point(&mut loads, members, point, 1.0));
        if unsupported {
            add_inertia_relief(&mut loads, members);
        }
        if self.is_bedded {
            // The ground's contacts have set the acceleration. The bed now takes their place.
            let mut pushes = self.pushes.iter();
            for point in points.extract_if(.., |_| pushes.next().is_some_and(|push| push.is_taken_by(bedding))) {
                add_point(&mut loads, members, &point, -1.0);
            }
            for (member, load) in loads.iter_mut().enumerate() {
                load.spread_n_m3 *= f64::from(1.0 - bedding.share_of(member));
            }
        }
        (loads, points)
    }
}

fn add_point(loads: &mut [NodeLoad], members: &[Member], PointLoad { node, at_m, wrench }: &PointLoad, sign: f64) {
    let total = &mut loads[*node].total;
    total.force_n += sign * wrench.force_n;
    total.moment_nm += sign * (wrench.moment_nm + (*at_m - members[*node].at_m).cross(wrench.force_n));
}

/// Adds d'Alembert's force and moment.
fn add_inertia(load: &mut NodeLoad, member: &Member, acceleration: DVec3, spin_rate: DVec3) {
    load.total.force_n -= acceleration * member.mass_kg;
    load.total.moment_nm -= member.inertia * spin_rate;
    load.spread_n_m3 -= acceleration * member.mass_kg / member.volume_m3;
}

/// Balances the loads by the rigid acceleration that they would cause.
fn add_inertia_relief(loads: &mut [NodeLoad], members: &[Member]) {
    let mass_kg: f64 = members.iter().map(|member| member.mass_kg).sum();
    let center = members.iter().map(|member| member.at_m * member.mass_kg).sum::<DVec3>() / mass_kg;
    let (mut force, mut moment, mut inertia) = (DVec3::ZERO, DVec3::ZERO, DMat3::ZERO);
    for (load, member) in loads.iter().zip(members) {
        let arm = member.at_m - center;
        force += load.total.force_n;
        moment += load.total.moment_nm + arm.cross(load.total.force_n);
        inertia += member.inertia + parallel_axis_m2(arm) * member.mass_kg;
    }
    let spin_rate = inertia.inverse() * moment;
    for (load, member) in loads.iter_mut().zip(members) {
        add_inertia(load, member, force / mass_kg + spin_rate.cross(member.at_m - center), spin_rate);
    }
}
