//! Bodies and the solids they carry.

use std::ops::Mul;

use bevy::prelude::*;
use bevy_rapier3d::rapier::math;
use loadpath_core::{Id, MaterialId, input::Invalid};
use loadpath_mechanics::profile::{Profile, Section};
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
    /// Set while a frame solve bends it. It then stands still as a whole, and its solids move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flexing: Option<Flexing>,
    /// It is a piece of a large structure that has broken. While it is free, its rows of boxes each collide as one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_rubble: bool,
}

/// What the contacts need to know of a body that bends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flexing {
    /// Two corners of a box around wherever its solids may be in the coming tick.
    pub bounds: [Vec3; 2],
    /// Whether any of them moved in the last tick.
    pub has_moved: bool,
}

/// Where bending has taken a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bent {
    /// In its body's frame.
    pub pose: Pose,
    /// Of its center, in world axes and with its body's own.
    pub velocity: Vec3,
    pub spin: Vec3,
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
    /// In the body's frame, as it was built.
    pub pose: Pose,
    pub material: MaterialId,
    pub mass_kg: f32,
    /// The most torque that resists its rolling, for each newton of normal force. With no [`Finish`]
    /// it resists twisting too.
    pub rolling_friction_m: f32,
    pub exposure: Exposure,
    /// How much of a box, at its −x and +x ends, does not collide. Its mass stays as it is.
    pub trimmed_m: [f32; 2],
    /// How a beam fills its box, which runs along x. It collides as the whole box.
    #[serde(default, skip_serializing_if = "Profile::is_solid")]
    pub profile: Profile,
    /// Set while its body is [flexing](Body::flexing).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bent: Option<Bent>,
}

impl Solid {
    /// One that is dry, whole and straight, at its body's origin.
    pub fn new(body: Id, shape: Shape, material: MaterialId, mass_kg: f32) -> Self {
        let (pose, exposure, trimmed_m, profile, bent) = default();
        Self { body, shape, pose, material, mass_kg, rolling_friction_m: 0.0, exposure, trimmed_m, profile, bent }
    }

    /// Where it now is in its body's frame.
    #[inline]
    pub fn present_pose(&self) -> Pose {
        self.bent.map_or(self.pose, |bent| bent.pose)
    }

    /// That of a point of it, given its body and its place in the world.
    #[inline]
    pub fn velocity_at(&self, body: &Body, pose: Pose, point: Vec3) -> Vec3 {
        self.bent.map_or_else(|| body.velocity_at(point), |bent| bent.velocity + bent.spin.cross(point - pose.at))
    }

    /// What is left of it after trimming, and where the middle of that lies in its frame.
    pub fn colliding_shape(&self) -> (Shape, Vec3) {
        let [start_m, end_m] = self.trimmed_m;
        match self.shape {
            Shape::Box { size } => {
                (Shape::Box { size: size - Vec3::X * (start_m + end_m) }, Vec3::X * 0.5 * (start_m - end_m))
            }
            round => (round, Vec3::ZERO),
        }
    }

    /// The share of its shape that is material.
    #[inline]
    pub fn fill(&self) -> f32 {
        let (size, profile) = (self.shape.size().as_dvec3(), self.profile);
        if profile.is_solid() { 1.0 } else { Section { depth_m: size.y, width_m: size.z, profile }.fill() as f32 }
    }

    /// The volume of its material.
    #[inline]
    pub fn volume_m3(&self) -> f32 {
        self.shape.volume_m3() * self.fill()
    }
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
