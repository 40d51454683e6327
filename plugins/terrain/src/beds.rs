//! Where a solid's underside lies on the ground.

use std::f32::consts::PI;

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape};

use crate::{Footprint, Terrain};

/// A face this far above the ground still lies on it, as it would on turf. It is a game rule.
const WIDEST_GAP_M: f32 = 0.02;
/// A face set this far into the ground still lies on it. It is a game rule.
const DEEPEST_M: f32 = 0.1;
/// Each quarter of a face is tried at four points.
const QUARTERS: [Vec2; 4] = [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::new(1.0, 1.0)];

/// A solid's lowest face, some of which lies on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Bed {
    /// The face's middle, and from there to two of its sides. All are in the solid's frame.
    pub middle: Vec3,
    pub halves: [Vec3; 2],
    /// Toward each corner, in units of `halves`, the share of that quarter that touches.
    pub quarters: [(Vec2, f32); 4],
}

impl Bed {
    /// The share of the face that touches.
    pub fn share(&self) -> f32 {
        0.25 * self.quarters.iter().map(|(_, share)| share).sum::<f32>()
    }

    /// That of the whole face.
    pub fn area_m2(&self) -> f32 {
        4.0 * self.halves[0].length() * self.halves[1].length()
    }

    /// A point of the face, given in units of `halves`.
    pub fn point(&self, place: Vec2) -> Vec3 {
        self.middle + self.halves[0] * place.x + self.halves[1] * place.y
    }

    pub(crate) fn footprint(&self, pose: Pose) -> Footprint {
        let size_m = 2.0 * Vec2::from(self.halves.map(Vec3::length));
        Footprint::new(pose.point(self.middle), (pose.rotation * self.halves[0]).xz(), size_m)
    }
}

impl Terrain {
    /// `None` unless it has a flat underside that touches, and its middle is above the ground.
    pub fn bed(&self, shape: Shape, pose: Pose) -> Option<Bed> {
        let (half, clearance_m) = (0.5 * shape.size(), pose.at.y - self.height_at(pose.at.xz())?);
        // Where the ground under the middle is further off than this, a solid spans a hollow and lies on nothing.
        if clearance_m <= 0.0 || clearance_m > half.length() + WIDEST_GAP_M {
            return None;
        }
        let down = pose.rotation.inverse() * Vec3::NEG_Y;
        let axis = down.abs().max_position();
        let squaring = match shape {
            Shape::Box { .. } => 1.0,
            Shape::Cylinder { .. } if axis == 1 => 0.5 * PI.sqrt(),
            _ => return None,
        };
        let halves = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * half * squaring);
        let mut bed = Bed { middle: Vec3::AXES[axis] * half * down[axis].signum(), halves, quarters: default() };
        let touches = |place: Vec2| {
            let at = pose.point(bed.point(place));
            self.height_at(at.xz()).is_some_and(|ground_m| (-DEEPEST_M..=WIDEST_GAP_M).contains(&(at.y - ground_m)))
        };
        bed.quarters = QUARTERS.map(|quarter| {
            (quarter, 0.25 * QUARTERS.iter().filter(|&&within| touches(0.5 * quarter + 0.25 * within)).count() as f32)
        });
        (bed.share() > 0.0).then_some(bed)
    }
}
