//! How far two shapes run into each other, and where they touch.

use bevy::prelude::*;
use bevy_rapier3d::parry::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, contact};

use crate::{Pose, Shape};

impl Shape {
    /// The shortest move that would part it from another shape. Zero if they only touch, or are apart.
    pub fn overlap_m(self, pose: Pose, other: Self, other_pose: Pose) -> f32 {
        let found = contact(&pose.into(), &*self.collider(), &other_pose.into(), &*other.collider(), 0.0);
        found.ok().flatten().map_or(0.0, |contact| (-contact.dist).max(0.0))
    }
}

/// A point at which two shapes touch or nearly do.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// In the first one's frame.
    pub local: Vec3,
    /// Into the first, in world axes.
    pub normal: Vec3,
    /// Below zero they overlap.
    pub gap_m: f32,
}

impl Shape {
    /// The corners of the patch over which it is within `reach_m` of another.
    pub fn touches(self, pose: Pose, other: Self, other_pose: Pose, reach_m: f32) -> Vec<Touch> {
        let (mut manifold, relative) = (ContactManifold::<(), ()>::new(), other_pose.relative_to(pose).into());
        let [own, other] = [self, other].map(Self::collider);
        let found = DefaultQueryDispatcher.contact_manifold_convex_convex(
            &relative,
            &*own,
            &*other,
            None,
            None,
            reach_m,
            &mut manifold,
        );
        let near = manifold.points.iter().filter(|point| found.is_ok() && point.dist <= reach_m);
        near.map(|point| Touch { local: point.local_p1, normal: pose.rotation * -manifold.local_n1, gap_m: point.dist })
            .collect()
    }
}
