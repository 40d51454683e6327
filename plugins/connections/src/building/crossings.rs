//! Where beams cross one another.

use bevy::prelude::*;
use loadpath_bodies::Pose;
use loadpath_mechanics::{profile::Section, section::Rectangle};
use rstar::{
    RTree,
    primitives::{self, GeomWithData},
};

use super::faces::{MEETING_M, Outline, bounds};

/// Beams with a smaller sine than this between them, about 3°, run side by side and do not cross.
const CROSSING_SINE: f32 = 0.05;

/// A beam's center line.
pub(super) type Axis = [Vec3; 2];

/// The point of each axis that is nearest to the other, if they cross within both their lengths.
fn nearest_points(first: Axis, second: Axis) -> Option<[Vec3; 2]> {
    let [(a, a_m), (b, b_m)] = [first, second].map(|[from, to]| (to - from).normalize_and_length());
    let (normal, apart) = (a.cross(b), second[0] - first[0]);
    let [on_a_m, on_b_m] = [b, a].map(|other| apart.cross(other).dot(normal) / normal.length_squared());
    let is_within = |at_m: f32, length_m: f32| (-MEETING_M..=length_m + MEETING_M).contains(&at_m);
    let crosses = normal.length() > CROSSING_SINE && is_within(on_a_m, a_m) && is_within(on_b_m, b_m);
    crosses.then(|| [first[0] + a * on_a_m, second[0] + b * on_b_m])
}

/// The axes of many beams, searchable by place.
pub(super) struct Axes(RTree<GeomWithData<primitives::Rectangle<[f32; 3]>, Axis>>);

fn around([from, to]: Axis) -> rstar::AABB<[f32; 3]> {
    bounds(from.midpoint(to), 0.5 * (to - from).abs())
}

impl Axes {
    pub fn new(axes: impl Iterator<Item = Axis>) -> Self {
        Self(RTree::bulk_load(axes.map(|axis| GeomWithData::new(around(axis).into(), axis)).collect()))
    }

    /// The points of an axis that others pass through.
    pub fn crossing(&self, axis: Axis) -> impl Iterator<Item = Vec3> {
        let near = self.0.locate_in_envelope_intersecting(&around(axis));
        let points = near.filter_map(move |other| nearest_points(axis, other.data));
        points.filter(|[own, other]| own.distance(*other) <= MEETING_M).map(|[own, _]| own)
    }
}

/// The patch where one beam lies across another whose axis it misses, in the frame of `first`.
pub(super) fn lap(first: &Outline, second: &Outline) -> Option<(Pose, Section)> {
    let [own, other] = nearest_points(first.ends(), second.ends())?;
    let (normal, gap_m) = (other - own).normalize_and_length();
    let across =
        |beam: &Outline, way: Vec3| (beam.pose.rotation.inverse() * way).abs().dot(beam.shape.size().with_x(0.0));
    let [own_m, other_m] = [first, second].map(|beam| 0.5 * across(beam, normal));
    if gap_m <= MEETING_M || gap_m > own_m + other_m + MEETING_M {
        return None;
    }
    let [width_m, depth_m] =
        [first, second].map(|beam| across(beam, normal.cross(beam.pose.rotation * Vec3::X)).into());
    // The normal is square to the first beam's axis, but for rounding.
    let normal = (first.pose.rotation.inverse() * normal).with_x(0.0).normalize();
    let rotation = Quat::from_mat3(&Mat3::from_cols(normal, Vec3::X, normal.cross(Vec3::X)));
    let at = first.pose.local(own.lerp(other, own_m / (own_m + other_m)));
    Some((Pose { at, rotation }, Rectangle { depth_m, width_m }.into()))
}
