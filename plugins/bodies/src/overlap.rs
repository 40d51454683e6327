//! How far two shapes run into each other.

use bevy_rapier3d::parry::query::contact;

use crate::{Pose, Shape};

impl Shape {
    /// The shortest move that would part it from another shape. Zero if they only touch, or are apart.
    pub fn overlap_m(self, pose: Pose, other: Self, other_pose: Pose) -> f32 {
        let found = contact(&pose.into(), &*self.collider(), &other_pose.into(), &*other.collider(), 0.0);
        found.ok().flatten().map_or(0.0, |contact| (-contact.dist).max(0.0))
    }
}
