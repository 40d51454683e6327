//! A linearly implicit step for bodies too light to take a fluid's force as it stands.
//!
//! Rapier holds a force for a whole tick. Buoyancy and drag fall as a body yields to them, by Z·a for an
//! acceleration a, where Z = C·Δt + K·Δt² is their *give*. So the force to hold is F − Z·a, with
//! (M + Z)·a = F + P. P is every other force on the body, judged from the last tick. At rest a is zero, so
//! draughts, cargo and moorings are exactly those of F.
//!
//! The force that is held leans against P, and throws the body if P does not come again. So P is only what is steady:
//! a load's weight goes into P and its inertia into M, and both grow too slowly to follow a blow.

use std::{
    collections::BTreeMap,
    ops::{Add, Mul, Sub},
};

use bevy::{
    math::{DMat3, DVec3},
    prelude::*,
};
use loadpath_bodies::{Body, Contact, Load, Pose, Solid, Solids};
use loadpath_core::Id;
use loadpath_mechanics::{GRAVITY_M_S2, tensor::outer};
use serde::{Deserialize, Serialize};

/// How much P may grow in a tick, as an acceleration of the body. So a blow throws it by at most 0.25 m/s.
const MOST_GROWTH_M_S2: f64 = 30.0;
/// A load is judged as if it pressed with at least this share of its weight, since one in free fall tells nothing.
const LEAST_WEIGHT_SHARE: f64 = 0.5;

/// A force and its torque about a body's center, or the two accelerations that they cause.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Screw {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Screw {
    pub fn force_at(arm: Vec3A, force_n: Vec3A) -> Self {
        Self { linear: force_n.as_dvec3(), angular: arm.as_dvec3().cross(force_n.as_dvec3()) }
    }

    pub fn of(load: &Load, center: Vec3) -> Self {
        let turning = Self { angular: load.torque_nm.as_dvec3(), ..default() };
        Self::force_at((load.at - center).into(), load.force_n.into()) + turning
    }

    fn acceleration_of(body: &Body) -> Self {
        Self { linear: body.acceleration.as_dvec3(), angular: body.spin_acceleration.as_dvec3() }
    }

    fn dot(self, other: Self) -> f64 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }

    /// Adds it to a load on a body with this center.
    pub fn add_to(self, load: &mut Load, center: Vec3) {
        let torque_nm = self.angular - (load.at - center).as_dvec3().cross(self.linear);
        load.force_n = (load.force_n.as_dvec3() + self.linear).as_vec3();
        load.torque_nm = (load.torque_nm.as_dvec3() + torque_nm).as_vec3();
    }
}

impl Add for Screw {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Screw {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f64> for Screw {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

/// A symmetric 6 by 6 mass matrix about a body's center, in world axes.
#[derive(Clone, Copy)]
pub(crate) struct Inertia {
    linear: DMat3,
    /// The force for each angular acceleration.
    coupling: DMat3,
    angular: DMat3,
}

impl Inertia {
    pub const ZERO: Self = Self { linear: DMat3::ZERO, coupling: DMat3::ZERO, angular: DMat3::ZERO };

    pub fn of_solid(solid: &Solid, pose: Pose, center: Vec3) -> Self {
        let axes = DMat3::from_quat(pose.rotation.as_dquat());
        let own = DMat3::from_diagonal((solid.shape.gyration_m2() * solid.mass_kg).as_dvec3());
        let mut inertia = Self { angular: axes * own * axes.transpose(), ..Self::ZERO };
        inertia.add_point((pose.at - center).into(), solid.mass_kg);
        inertia
    }

    pub fn of_body(solids: &impl Solids, body: &Body) -> Self {
        let placed = body.solids.iter().filter_map(|&id| solids.placed(id));
        placed.fold(Self::ZERO, |sum, (solid, pose)| sum + Self::of_solid(solid, pose, body.center))
    }

    /// Adds a mass at a point that resists motion in one direction only.
    #[inline]
    pub fn add_along(&mut self, arm: Vec3A, direction: Vec3A, mass_kg: f32) {
        if mass_kg == 0.0 {
            return;
        }
        let (along, mass_kg) = (direction.as_dvec3(), f64::from(mass_kg));
        let about = arm.as_dvec3().cross(along);
        self.linear += outer(along * mass_kg, along);
        self.coupling += outer(along * mass_kg, about);
        self.angular += outer(about * mass_kg, about);
    }

    pub fn add_point(&mut self, arm: Vec3A, mass_kg: f32) {
        Vec3A::AXES.into_iter().for_each(|direction| self.add_along(arm, direction, mass_kg));
    }

    /// The force that an acceleration takes.
    pub fn times(&self, Screw { linear, angular }: Screw) -> Screw {
        Screw {
            linear: self.linear * linear + self.coupling * angular,
            angular: self.coupling.transpose() * linear + self.angular * angular,
        }
    }

    /// The acceleration that a force gives, by the Schur complement.
    pub fn solve(&self, force: Screw) -> Screw {
        let per_mass = self.linear.inverse();
        let carried = self.coupling.transpose() * per_mass;
        let angular = (self.angular - carried * self.coupling).inverse() * (force.angular - carried * force.linear);
        Screw { linear: per_mass * (force.linear - self.coupling * angular), angular }
    }
}

impl Add for Inertia {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            linear: self.linear + other.linear,
            coupling: self.coupling + other.coupling,
            angular: self.angular + other.angular,
        }
    }
}

impl Mul<f64> for Inertia {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, coupling: self.coupling * factor, angular: self.angular * factor }
    }
}

/// What the fluids did to a body in one tick.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shove {
    /// A body that has since lost or gained parts starts afresh.
    mass_kg: f32,
    force: Screw,
    /// The size of P without the body's weight, as an acceleration.
    steady_m_s2: f64,
}

/// The last tick's, for each body that is stepped implicitly. It stays so until it is out of the fluid.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shoves(pub BTreeMap<Id, Shove>);

/// What rests on a body, about that body's center.
pub(crate) struct Cargo {
    /// What it took to accelerate it in the last tick.
    inertial: Screw,
    /// It resists only along each contact's normal, so the body can still tip or slide from under it.
    inertia: Inertia,
}

impl Cargo {
    pub const NONE: Self =
        Self { inertial: Screw { linear: DVec3::ZERO, angular: DVec3::ZERO }, inertia: Inertia::ZERO };

    /// Adds a load, with its contacts on a body that has this center.
    pub fn add(&mut self, solids: &impl Solids, load: &Body, contacts: &[&Contact], center: Vec3) {
        let felt_m_s2 = (GRAVITY_M_S2 + f64::from(load.acceleration.y)).max(LEAST_WEIGHT_SHARE * GRAVITY_M_S2);
        let borne_kg = |contact: &&Contact| f64::from((-contact.force_n.y).max(0.0)) / felt_m_s2;
        // It is less than 1 if something else bears the load too, and more if the load bears another.
        let share = contacts.iter().map(borne_kg).sum::<f64>() / f64::from(load.mass_kg);
        let Screw { linear, angular } = Inertia::of_body(solids, load).times(Screw::acceleration_of(load)) * share;
        let angular = angular + (load.center - center).as_dvec3().cross(linear);
        self.inertial = self.inertial + Screw { linear, angular };
        for contact in contacts {
            self.inertia.add_along((contact.at - center).into(), contact.normal.into(), borne_kg(contact) as f32);
        }
    }
}

/// The acceleration that a body will have under a fluid's force with this give, and what to keep for the next tick.
pub(crate) fn step(
    body: &Body,
    mass: &Inertia,
    (force, give): (Screw, &Inertia),
    cargo: &Cargo,
    last: Option<&Shove>,
) -> (Screw, Shove) {
    let weight = mass.times(Screw { linear: DVec3::NEG_Y * GRAVITY_M_S2, ..default() });
    let (others, share, steady_m_s2) = last.filter(|last| last.mass_kg == body.mass_kg).map_or_else(default, |last| {
        let others = mass.times(Screw::acceleration_of(body)) - weight - last.force + cargo.inertial;
        let size_m_s2 = (others.dot(mass.solve(others)).max(0.0) / f64::from(body.mass_kg)).sqrt();
        let most_m_s2 = last.steady_m_s2 + MOST_GROWTH_M_S2;
        (others, most_m_s2 / size_m_s2.max(most_m_s2), size_m_s2.min(most_m_s2))
    });
    let acceleration = (*mass + cargo.inertia * share + *give).solve(force + weight + others * share);
    (acceleration, Shove { mass_kg: body.mass_kg, force: force - give.times(acceleration), steady_m_s2 })
}
