//! Drawing the tubes, and packing them so that none starts inside another.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_rapier3d::parry::{query::details::distance_segment_segment, shape::Segment};
use loadpath_bodies::Pose;
use loadpath_core::random_stream;
use rand::RngExt;
use serde::Serialize;

use crate::{Bench, FLOOR_M, Randomization, Side};

// The tubes and their drop are rules of the task. None of these figures is measured.

pub(crate) const NOMINAL_FRICTION: f32 = 0.7;
/// A tube's radius, overall length and mass, and the share by which each may differ.
const NOMINAL: Vec3 = Vec3::new(0.0115, 0.07, 0.03);
const SPREAD: Vec3 = Vec3::new(0.06, 0.08, 0.4);
const FRICTION_SPREAD: f32 = 0.3;
/// Tubes start within this much of the basket's length.
const MIDDLE_M: f32 = 0.23;
/// Each tube takes the lowest of this many random places.
const PLACES_TRIED: usize = 64;
/// Under the lowest layer.
const DROP_M: f32 = 0.01;
/// Between a tube and its neighbors or the walls.
const CLEARANCE_M: f32 = 0.001;

/// A tube as it is let go, lying level.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Start {
    pub side: Side,
    pub radius_m: f32,
    pub length_m: f32,
    pub mass_kg: f32,
    pub friction: f32,
    pub center_m: Vec3,
    /// Of its axis, from x about y.
    pub yaw_rad: f32,
    /// About its axis.
    pub spin_rad_s: f32,
}

impl Start {
    pub(crate) fn pose(&self) -> Pose {
        Pose { at: self.center_m, rotation: Quat::from_rotation_y(self.yaw_rad) * Quat::from_rotation_z(-FRAC_PI_2) }
    }

    /// From its center to the center of one cap.
    fn half_axis(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw_rad) * Vec3::X * (0.5 * self.length_m - self.radius_m)
    }

    /// The gap between two tubes, seen from above. `squared` reaches to the rims of flat ends.
    fn gap_m(&self, other: &Self, squared: bool) -> f32 {
        let [own, others] = [self, other].map(|tube| {
            let half = if squared { tube.half_axis().normalize() * 0.5 * tube.length_m } else { tube.half_axis() };
            // In millimeters: in meters, Parry takes axes within 9° of each other for parallel.
            Segment::new(1e3 * (tube.center_m.with_y(0.0) - half), 1e3 * (tube.center_m.with_y(0.0) + half))
        });
        distance_segment_segment(&default(), &own, &others) / 1e3 - self.radius_m - other.radius_m
    }
}

impl Bench {
    /// The tubes of the pile with this seed.
    pub fn starts(&self, seed: u64) -> Vec<Start> {
        let (mut kinds, mut places) = (random_stream(seed, "tubes"), random_stream(seed, "tube places"));
        let mut spins = random_stream(seed, "tube spins");
        let (clearance_m, squared) = (CLEARANCE_M + 2.0 * self.margin_m(), self.mistakes.cylinders);
        let fattest_m = NOMINAL.x * (1.0 + SPREAD.x);
        let room = 0.5 * Vec2::new(self.basket.length.min(MIDDLE_M), self.basket.width);
        let mut packed: Vec<(usize, Start)> = Vec::new();
        for _ in 0..self.tubes {
            let [radius, length, mass, friction] = [(); 4].map(|()| kinds.random_range(-1.0..=1.0_f32));
            let (size, friction) = match self.randomization {
                Randomization::Nominal => (Vec3::ZERO, 0.0),
                Randomization::Randomized => (Vec3::new(radius, length, mass), friction),
                Randomization::FatLongHeavy => (Vec3::ONE, friction),
                Randomization::ThinShortLight => (Vec3::NEG_ONE, friction),
            };
            let [radius_m, length_m, mass_kg] = (NOMINAL * (1.0 + SPREAD * size)).into();
            let friction = self.friction * (1.0 + friction * FRICTION_SPREAD / NOMINAL_FRICTION);
            let side = Side::BOTH[kinds.random_range(0..2)];
            let spin_rad_s = self.release_spin * spins.random_range(-1.0..=1.0_f32);
            let place = |_| {
                let yaw_rad = places.random_range(0.0..PI);
                let mut tube =
                    Start { side, radius_m, length_m, mass_kg, friction, center_m: Vec3::ZERO, yaw_rad, spin_rad_s };
                let rim_m = if squared { std::f32::consts::SQRT_2 * radius_m } else { radius_m };
                let slack = (room - tube.half_axis().xz().abs() - rim_m - clearance_m).max(Vec2::ZERO);
                let [x, z] = [(); 2].map(|()| places.random_range(-1.0..=1.0));
                tube.center_m = Vec3::new(x * slack.x, 0.0, z * slack.y);
                let below = packed.iter().filter(|(_, other)| tube.gap_m(other, squared) < clearance_m);
                let layer = below.map(|(layer, _)| layer + 1).max().filter(|_| !self.mistakes.overlapping_start);
                (layer.unwrap_or(0), tube)
            };
            let lowest = (0..PLACES_TRIED).map(place).min_by_key(|(layer, _)| *layer);
            packed.extend(lowest);
        }
        let raise = |(layer, tube): (usize, Start)| {
            let height_m = DROP_M + fattest_m + layer as f32 * (2.0 * fattest_m + clearance_m);
            Start { center_m: tube.center_m.with_y(FLOOR_M + height_m), ..tube }
        };
        packed.into_iter().map(raise).collect()
    }
}
