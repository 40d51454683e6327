//! Bodies and the solids they carry.

use std::ops::Mul;

use bevy::prelude::*;
use bevy_rapier3d::rapier::math;
use loadpath_core::{Id, MaterialId, input::Invalid};
use serde::{Deserialize, Serialize};

use crate::Shape;

/// The most solids, welded or loose, in one world. It is a game rule, to bound memory and time.
const SOLID_LIMIT: usize = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Vec3,
    pub rotation: Quat,
}

impl Pose {
    #[inline]
    pub fn point(self, local: Vec3) -> Vec3 {
        self.at + self.rotation * local
    }

    /// A world point in this frame.
    pub fn local(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.at)
    }

    /// This pose as seen from `frame`.
    pub fn relative_to(self, frame: Self) -> Self {
        Self { at: frame.local(self.at), rotation: (frame.rotation.inverse() * self.rotation).normalize() }
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { at: self.point(inner.at), rotation: self.rotation * inner.rotation }
    }
}

impl From<Pose> for math::Pose {
    fn from(pose: Pose) -> Self {
        Self::from_parts(pose.at, pose.rotation)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mobility {
    #[default]
    Free,
    Fixed,
    /// Moves to and fro as amplitude·sin(2π·hertz·t), whatever pushes on it.
    Shaken {
        amplitude: Vec3,
        hertz: f32,
    },
    /// Goes where [`Physics::drive`](crate::Physics::drive) sends it, whatever pushes on it.
    Driven,
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Body {
    pub name: Option<String>,
    pub mobility: Mobility,
    pub pose: Pose,
    /// In order of id.
    pub solids: Vec<Id>,
    pub mass_kg: f32,
    /// The center of mass, which `velocity` and `acceleration` refer to.
    pub center: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// Over the last tick.
    pub acceleration: Vec3,
    pub spin_acceleration: Vec3,
    pub asleep: bool,
    /// The outside load when it was last awake. A change from this wakes it.
    pub resting_load_n: Vec3,
}

impl Body {
    /// A body at rest with nothing in it yet.
    pub fn at(pose: Pose) -> Self {
        Self { pose, center: pose.at, ..default() }
    }

    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.center)
    }
}

/// Where a body was a tick ago, for drawing between ticks. Not saved.
#[derive(Component, Clone, Copy)]
pub struct PreviousPose(pub Pose);

/// The 0-100 indicators of what water and lava have done to a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exposure {
    pub moisture: f32,
    pub burn: f32,
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Solid {
    pub body: Id,
    pub shape: Shape,
    /// In the body's frame.
    pub pose: Pose,
    pub material: MaterialId,
    pub mass_kg: f32,
    /// The most torque that resists its rolling, for each newton of normal force. With no [`Finish`]
    /// it resists twisting too.
    pub rolling_friction_m: f32,
    pub exposure: Exposure,
    /// How much of a box, at its −x and +x ends, does not collide. Its mass stays as it is.
    pub trimmed_m: [f32; 2],
}

/// How a solid meets others, where its material does not say enough. Add it before the first
/// [`sync_body`](crate::EditSolids::sync_body).
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Finish {
    /// In place of the material's. The lesser of the two in a contact counts.
    pub friction: f32,
    /// The most torque about a contact's normal, for each newton of normal force.
    pub torsional_friction_m: f32,
    /// Contacts begin this far outside it.
    pub margin_m: f32,
    /// Slows its body's motion and spin, even in free fall.
    pub damping_per_s: f32,
}

/// Refuses more solids than a world may hold.
pub fn check_count(solids: usize) -> Result<(), Invalid> {
    if solids > SOLID_LIMIT {
        return Err(Invalid::new(format!("that would make {solids} parts and bodies; the limit is {SOLID_LIMIT}")));
    }
    Ok(())
}
