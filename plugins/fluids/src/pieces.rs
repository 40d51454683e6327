//! Cutting a solid into pieces, each small enough to meet a level surface.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::{math::Mat3A, prelude::*};
use loadpath_mechanics::Portable;

/// Solids are cut into pieces about this size, so that they feel a tilt.
const PIECE_M: f32 = 0.3;
/// Pieces along a side: two are the fewest that give a torque, and six bound the cost of a large solid.
const FEWEST_PIECES: f32 = 2.0;
const MOST_PIECES: f32 = 6.0;
/// Strips across a round section. They give a log's draught to a hundredth of its diameter.
const STRIPS: u32 = 12;
/// Slices of each end of a capsule.
const CAP_SLICES: u32 = 4;

/// How a small box goes under a level surface: evenly, over the height in which its volume is spread. That is
/// exact for an upright box, and a tilted one keeps the variance of its volume in height.
#[derive(Clone, Copy)]
pub(crate) struct Tilt {
    pub per_height: f32,
    /// From its center to where it first gets wet.
    pub downward: Vec3A,
}

impl Tilt {
    #[inline]
    pub fn of(axes: Mat3A, size: Vec3A) -> Self {
        let rise = axes.row(1) * size;
        let per_height = rise.length_recip().min(f32::MAX);
        Self { per_height, downward: axes * (rise * size) * (-0.5 * per_height) }
    }

    /// The share of it that is under a surface which stands this high over its center.
    #[inline]
    pub fn share_under(self, depth_m: f32) -> f32 {
        (depth_m * self.per_height + 0.5).clamp(0.0, 1.0)
    }
}

/// A piece of a solid or of the space in a hull.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// From the center of the whole, in world axes.
    pub arm: Vec3A,
    pub volume_m3: f32,
    pub tilt: Tilt,
}

/// The part of a piece that is under a surface.
#[derive(Clone, Copy)]
pub(crate) struct Immersed {
    /// To its center of buoyancy.
    pub arm: Vec3A,
    pub volume_m3: f32,
    /// The area in which the surface cuts the piece.
    pub waterplane_m2: f32,
    /// That area, over the volume of the whole piece.
    pub per_height: f32,
}

impl Piece {
    /// `surface_m` is measured from the center of the whole. A lift at this center of buoyancy is the
    /// gradient of the piece's potential energy, so no path through the surface gains any.
    #[inline]
    pub fn under(self, surface_m: f32) -> Immersed {
        let share = self.tilt.share_under(surface_m - self.arm.y);
        let per_height = if share > 0.0 && share < 1.0 { self.tilt.per_height } else { 0.0 };
        Immersed {
            arm: self.arm + self.tilt.downward * (1.0 - share),
            volume_m3: self.volume_m3 * share,
            waterplane_m2: self.volume_m3 * per_height,
            per_height,
        }
    }
}

/// The cap of a ball under a surface that stands this high over its center: V = πd²(r − d/3).
pub(crate) fn ball_under(radius_m: f32, surface_m: f32) -> Immersed {
    let draught_m = (surface_m + radius_m).clamp(0.0, 2.0 * radius_m);
    let waterplane_m2 = PI * draught_m * (2.0 * radius_m - draught_m);
    Immersed {
        arm: Vec3A::ZERO,
        volume_m3: PI * draught_m * draught_m * (radius_m - draught_m / 3.0),
        waterplane_m2,
        per_height: waterplane_m2 / (4.0 / 3.0 * PI * radius_m.cubed()),
    }
}

/// Where a line enters and leaves a box of this half size, if it meets it. Both are in the box's frame.
pub(crate) fn pierce(half: Vec3, from: Vec3, along: Vec3) -> Option<[f32; 2]> {
    let (mut enters, mut leaves) = (f32::NEG_INFINITY, f32::INFINITY);
    for axis in 0..3 {
        if along[axis].abs() > f32::EPSILON {
            let [a, b] = [-half[axis], half[axis]].map(|face| (face - from[axis]) / along[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if from[axis].abs() > half[axis] {
            return None;
        }
    }
    (enters <= leaves).then_some([enters, leaves])
}

#[inline]
pub(crate) fn cut_box(size: Vec3A, axes: Mat3A, mut visit: impl FnMut(Piece)) {
    let counts = (size / PIECE_M).round().clamp(Vec3A::splat(FEWEST_PIECES), Vec3A::splat(MOST_PIECES));
    let ([across, up, deep], step) = (counts.as_uvec3().to_array(), size / counts);
    let (volume_m3, tilt) = (step.element_product(), Tilt::of(axes, step));
    for z in 0..deep {
        for x in 0..across {
            for y in 0..up {
                let arm = axes * ((UVec3::new(x, y, z).as_vec3a() + 0.5 - 0.5 * counts) * step);
                visit(Piece { arm, volume_m3, tilt });
            }
        }
    }
}

/// Cuts a cylinder of this length into slices, with a half ball on each end if it is `capped`. Each slice is cut
/// into level strips, so that it makes no difference how the solid has rolled.
pub(crate) fn cut_round(radius_m: f32, length_m: f32, capped: bool, axes: Mat3A, mut visit: impl FnMut(Piece)) {
    let along = axes.y_axis;
    let level = Vec3A::Y.cross(along).try_normalize().unwrap_or(axes.z_axis);
    let axes = Mat3A::from_cols(along.cross(level), along, level);
    let strips: [_; STRIPS as usize] = std::array::from_fn(|strip| Strip::of_unit_circle(strip as u32));
    let mut slice = |middle_m: f32, thickness_m: f32, radius_m: f32| {
        for Strip { middle, width, area } in strips {
            let size = Vec3A::new(width * radius_m, thickness_m, 0.5 * area / width * radius_m);
            let (volume_m3, tilt) = (size.element_product(), Tilt::of(axes, size));
            for side in [-0.5, 0.5] {
                visit(Piece { arm: axes * Vec3A::new(middle * radius_m, middle_m, side * size.z), volume_m3, tilt });
            }
        }
    };
    let count = if length_m > 0.0 { (length_m / PIECE_M).round().clamp(FEWEST_PIECES, MOST_PIECES) } else { 0.0 };
    for index in 0..count as u32 {
        slice(((index as f32 + 0.5) / count - 0.5) * length_m, length_m / count, radius_m);
    }
    for index in (0..CAP_SLICES).filter(|_| capped) {
        let [near, far] = [index, index + 1].map(|edge| (FRAC_PI_2 * edge as f32 / CAP_SLICES as f32).sine());
        // The radius of the disc that has this slice's volume.
        let mean = (1.0 - (near * near + near * far + far * far) / 3.0).sqrt();
        for end in [-0.5, 0.5] {
            slice(end * (length_m + (near + far) * radius_m), (far - near) * radius_m, mean * radius_m);
        }
    }
}

#[derive(Clone, Copy)]
struct Strip {
    middle: f32,
    width: f32,
    area: f32,
}

impl Strip {
    /// They span equal angles, so they are thinnest at the edge, where a light log floats.
    fn of_unit_circle(index: u32) -> Self {
        let [from, to] = [index, index + 1].map(|edge| PI * edge as f32 / STRIPS as f32);
        let segment = |angle: f32| angle - angle.sine() * angle.cosine();
        Self {
            middle: from.cosine().midpoint(to.cosine()),
            width: from.cosine() - to.cosine(),
            area: segment(to) - segment(from),
        }
    }
}
