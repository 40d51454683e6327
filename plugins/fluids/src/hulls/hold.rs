//! A compartment as it lies in the world: how much it holds up to a level, and the level of what it holds.

use bevy::{math::Mat3A, prelude::*};
use loadpath_bodies::Pose;

use super::form::Compartment;
use crate::{
    immersion::{ColumnCache, FluidView},
    pieces::{Piece, Tilt},
};

/// Halvings in the search for a level, which leave it as exact as an `f32` is.
const BISECTIONS: usize = 24;

/// Heights and arms are measured from `origin`, which keeps them exact far from the middle of the map.
pub(super) struct Hold<'a> {
    pub compartment: &'a Compartment,
    pub origin: Vec3,
    pub axes: Mat3A,
    pub pieces: Vec<Piece>,
}

impl<'a> Hold<'a> {
    pub fn new(compartment: &'a Compartment, frame: Pose) -> Self {
        let axes = Mat3A::from_quat(frame.rotation);
        let pieces = compartment.prisms.iter().map(|prism| Piece {
            arm: axes * prism.center,
            volume_m3: prism.size.element_product(),
            tilt: Tilt::of(axes, prism.size),
        });
        Self { compartment, origin: frame.at, axes, pieces: pieces.collect() }
    }

    /// Its lowest and its highest point.
    pub fn span_m(&self) -> [f32; 2] {
        self.pieces.iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[low_m, high_m], piece| {
            let half_m = 0.5 / piece.tilt.per_height;
            [low_m.min(piece.arm.y - half_m), high_m.max(piece.arm.y + half_m)]
        })
    }

    pub fn volume_below_m3(&self, level_m: f32) -> f32 {
        self.pieces.iter().map(|piece| piece.volume_m3 * piece.tilt.share_under(level_m - piece.arm.y)).sum()
    }

    /// Minus infinity for no volume.
    pub fn level_of_m(&self, volume_m3: f32) -> f32 {
        if volume_m3 <= 0.0 {
            return f32::NEG_INFINITY;
        }
        let [mut low_m, mut high_m] = self.span_m();
        for _ in 0..BISECTIONS {
            let middle_m = low_m.midpoint(high_m);
            if self.volume_below_m3(middle_m) < volume_m3 { low_m = middle_m } else { high_m = middle_m }
        }
        high_m
    }

    /// The height of each stretch of rim.
    pub fn rim_heights_m(&self) -> impl Iterator<Item = f32> {
        self.compartment.rims.iter().map(|rim| self.axes.row(1).dot(rim.at))
    }

    /// What it can take in before the air that is left has no way out. Air is not compressed.
    pub fn vented_m3(&self) -> f32 {
        self.volume_below_m3(self.rim_heights_m().fold(f32::NEG_INFINITY, f32::max))
    }

    /// The surface outside, over the end of an arm. It is minus infinity where there is none.
    pub fn outside_m(&self, view: &FluidView, arm: Vec3A, cache: &mut ColumnCache) -> f32 {
        view.at(self.origin.xz() + arm.xz(), cache).map_or(f32::NEG_INFINITY, |(level_m, _)| level_m - self.origin.y)
    }

    /// How much of it lies under the surface outside.
    pub fn immersed_m3(&self, view: &FluidView) -> f32 {
        let mut cache = ColumnCache::default();
        self.pieces.iter().map(|piece| piece.under(self.outside_m(view, piece.arm, &mut cache)).volume_m3).sum()
    }
}
