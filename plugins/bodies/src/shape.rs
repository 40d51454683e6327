//! The shapes a solid can have.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_rapier3d::parry::{query::Ray, shape::SharedShape};
use loadpath_core::input::{Invalid, within};
use serde::{Deserialize, Serialize};

use crate::Pose;

/// Centered on its own origin. A cylinder or a capsule stands along y, and its height is overall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    Ball { radius: f32 },
    Box { size: Vec3 },
    Cylinder { radius: f32, height: f32 },
    Capsule { radius: f32, height: f32 },
}

impl Shape {
    /// Rapier's contact slop is 5 mm, so anything much thinner than this sinks out of sight.
    pub const SIZES_M: std::ops::RangeInclusive<f64> = 0.004..=500.0;

    /// The size of the box around it.
    #[inline]
    pub fn size(self) -> Vec3 {
        match self {
            Self::Ball { radius } => Vec3::splat(2.0 * radius),
            Self::Box { size } => size,
            Self::Cylinder { radius, height } | Self::Capsule { radius, height } => {
                Vec3::new(2.0 * radius, height, 2.0 * radius)
            }
        }
    }

    #[inline]
    pub fn volume_m3(self) -> f32 {
        let fill = match self {
            Self::Ball { .. } => PI / 6.0,
            Self::Box { .. } => 1.0,
            Self::Cylinder { .. } => PI / 4.0,
            Self::Capsule { radius, height } => PI / 4.0 * (1.0 - 2.0 / 3.0 * radius / height),
        };
        fill * self.size().element_product()
    }

    /// Moments of inertia about its own axes, for each kilogram.
    pub fn gyration_m2(self) -> Vec3 {
        let spread = match self {
            Self::Ball { .. } => Vec3::splat(20.0),
            Self::Box { .. } => Vec3::splat(12.0),
            Self::Cylinder { .. } => Vec3::new(16.0, 12.0, 16.0),
            Self::Capsule { .. } => {
                let properties = self.collider().mass_properties(1.0);
                return properties.principal_inertia() / properties.mass();
            }
        };
        let variance = self.size() * self.size() / spread;
        variance.yzx() + variance.zxy()
    }

    /// How far it reaches from its center along each world axis, at most.
    #[inline]
    pub fn reach(self, rotation: Quat) -> Vec3 {
        match self {
            Self::Ball { radius } => Vec3::splat(radius),
            _ => Mat3::from_quat(rotation).abs() * (0.5 * self.size()),
        }
    }

    /// Its points that lie furthest in a direction, in the world: for a box every corner, for a ball one point,
    /// and for a cylinder or a capsule one at each end.
    pub fn extremes(self, pose: Pose, toward: Vec3) -> Vec<Vec3> {
        let (half, toward) = (0.5 * self.size(), pose.rotation.inverse() * toward);
        let ends = |reach_m: f32, out: Vec3| vec![out - Vec3::Y * reach_m, out + Vec3::Y * reach_m];
        let points = match self {
            Self::Ball { radius } => vec![toward * radius],
            Self::Box { .. } => (0..8)
                .map(|corner| Vec3::select(BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0), half, -half))
                .collect(),
            Self::Cylinder { radius, .. } => ends(half.y, toward.with_y(0.0).normalize_or_zero() * radius),
            Self::Capsule { radius, .. } => ends(half.y - radius, toward * radius),
        };
        points.into_iter().map(|point| pose.point(point)).collect()
    }

    /// The distance along a ray to its surface, and the normal there.
    pub fn cast_ray(self, pose: Pose, ray: Ray3d) -> Option<(f32, Vec3)> {
        let hit = self.collider().cast_ray_and_get_normal(
            &pose.into(),
            &Ray::new(ray.origin, *ray.direction),
            f32::MAX,
            true,
        )?;
        Some((hit.time_of_impact, hit.normal))
    }

    /// Zero for a point inside.
    pub fn distance_to(self, pose: Pose, point: Vec3) -> f32 {
        self.collider().distance_to_point(&pose.into(), point, true)
    }

    pub fn check(self) -> Result<(), Invalid> {
        let (least_m, most_m) = Self::SIZES_M.into_inner();
        if let Self::Ball { radius } | Self::Cylinder { radius, .. } | Self::Capsule { radius, .. } = self {
            within("radius", radius, 0.5 * least_m..=0.5 * most_m)?;
        }
        if let Self::Capsule { radius, height } = self
            && height < 2.0 * radius
        {
            return Err(Invalid::new(format!("a capsule's height is {height}; it must be at least twice its radius"))
                .in_field("height"));
        }
        let name = if matches!(self, Self::Box { .. }) { "size" } else { "height" };
        self.size().to_array().into_iter().try_for_each(|side| within(name, side, Self::SIZES_M))
    }

    pub(crate) fn collider(self) -> SharedShape {
        match self {
            Self::Ball { radius } => SharedShape::ball(radius),
            Self::Box { size } => SharedShape::cuboid(0.5 * size.x, 0.5 * size.y, 0.5 * size.z),
            Self::Cylinder { radius, height } => SharedShape::cylinder(0.5 * height, radius),
            Self::Capsule { radius, height } => SharedShape::capsule_y(0.5 * height - radius, radius),
        }
    }
}
