//! Where parts touch, and the section of a weld there.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape};
use loadpath_mechanics::{
    profile::{Profile, Section},
    section::Rectangle,
};
use rstar::AABB;

/// Points this close are the same point, and faces this close touch. It leaves room for several
/// roundings to the millimeter.
pub(super) const MEETING_M: f32 = 0.006;
/// Faces that overlap by less than this only meet along an edge, and are not welded.
pub(crate) const NARROWEST_WELD_M: f32 = 2.0 * MEETING_M;
/// Two faces are parallel if the cosine between their normals is above this, which is about 0.8°.
pub(crate) const PARALLEL_COSINE: f32 = 0.9999;
/// The side of the square that has a circle's section modulus, over the circle's diameter: a³/6 =
/// πd³/32, so a/d = ∛(3π/16).
const SQUARED_CIRCLE: f32 = 0.838;

/// A part's shape and its place in the world.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub shape: Shape,
    pub pose: Pose,
    pub beam: bool,
    pub profile: Profile,
}

/// A box about `center`, wide enough to find whatever meets it.
pub(super) fn bounds(center: Vec3, reach: Vec3) -> AABB<[f32; 3]> {
    AABB::from_corners((center - reach - MEETING_M).to_array(), (center + reach + MEETING_M).to_array())
}

impl Outline {
    pub fn bounds(&self) -> AABB<[f32; 3]> {
        bounds(self.pose.at, self.shape.reach(self.pose.rotation))
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.shape.distance_to(self.pose, point) <= MEETING_M
    }

    pub fn ends(&self) -> [Vec3; 2] {
        [-0.5, 0.5].map(|side| self.pose.point(Vec3::X * side * self.shape.size().x))
    }

    /// Whether it is a beam whose axis passes through a point.
    pub fn runs_through(&self, point: Vec3) -> bool {
        self.beam && self.pose.local(point).yz().length() <= 2.0 * MEETING_M
    }

    /// The section through a point, facing out along the beam or through the block's nearest face.
    pub fn section_at(&self, point: Vec3) -> (Pose, Section) {
        let local = self.pose.local(point);
        let axis = if self.beam { 0 } else { (local.abs() / self.shape.size()).max_position() };
        let (frame, section) = section(local, axis, local[axis], weldable(self.shape));
        (frame, Section { profile: self.profile, ..section })
    }
}

/// The most that a weld across each axis can measure.
pub(crate) fn weldable(shape: Shape) -> Vec3 {
    shape.size()
        * if matches!(shape, Shape::Box { .. }) { Vec3::ONE } else { Vec3::new(SQUARED_CIRCLE, 1.0, SQUARED_CIRCLE) }
}

/// A section at `at` whose normal is the `axis`th, on the side of `toward`, spanning `size`.
pub(crate) fn section(at: Vec3, axis: usize, toward: f32, size: Vec3) -> (Pose, Section) {
    let (deep, wide) = [(1, 2), (2, 0), (1, 0)][axis];
    let normal = Vec3::AXES[axis] * toward.signum();
    let rotation = Quat::from_mat3(&Mat3::from_cols(normal, Vec3::AXES[deep], normal.cross(Vec3::AXES[deep])));
    (Pose { at, rotation }, Rectangle { depth_m: size[deep].into(), width_m: size[wide].into() }.into())
}

/// The patch where a face of `first` lies against one of `second`, in the frame of `first`.
pub(super) fn shared_face(first: &Outline, second: &Outline) -> Option<(Pose, Section)> {
    let relative = second.pose.relative_to(first.pose);
    let (axes, half) = (Mat3::from_quat(relative.rotation).abs(), 0.5 * first.shape.size());
    let reach = axes * (0.5 * second.shape.size());
    let (low, high) = ((-half).max(relative.at - reach), half.min(relative.at + reach));
    let (overlap, middle) = (high - low, low.midpoint(high));
    let axis = (half + reach - relative.at.abs()).min_position();
    let facing = axes.row(axis);
    let flat = |part: &Outline, axis: usize| matches!(part.shape, Shape::Box { .. }) || axis == 1;
    // A thinner sheet is welded along its edge if nearly all of that touches.
    let narrowest_m = (1.8 * half.min(reach)).min(Vec3::splat(NARROWEST_WELD_M));
    let broad = (0..3).all(|other| other == axis || overlap[other] > narrowest_m[other]);
    let touches =
        facing.max_element() > PARALLEL_COSINE && flat(first, axis) && flat(second, facing.max_position()) && broad;
    let size = overlap
        .min(weldable(first.shape))
        .min(Vec3::from_array([0, 1, 2].map(|row| weldable(second.shape)[axes.row(row).max_position()])));
    let point = first.pose.point(middle);
    (touches && first.holds(point) && second.holds(point)).then(|| section(middle, axis, relative.at[axis], size))
}
