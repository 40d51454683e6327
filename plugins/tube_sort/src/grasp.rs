//! Choosing which tube to pick, and how, from the room that the fingers would have.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use loadpath_core::{Id, random_stream};
use loadpath_mechanics::Portable;
use rand::RngExt;

use crate::{
    BenchScene, Episode, FLOOR_M, Layout,
    arm::{FINGER_M, GripperPose, within_reach},
};

// These are rules of thumb for the arm. None is measured.

/// Places along a tube to pinch it, as shares of the way from its center to a cap's.
const PINCHES: [f32; 7] = [0.0, -0.35, 0.35, -0.7, 0.7, -1.0, 1.0];
/// Room to leave between each finger and the tube on the way down.
const ROOMS_M: [f32; 2] = [0.0005, 0.003];
/// A fingertip goes this share of the radius below the tube's axis.
const DEPTH: f32 = 0.6;
/// The least gap between a fingertip and the floor, and between a finger and a wall.
const FLOOR_CLEARANCE_M: f32 = 0.001;
const WALL_CLEARANCE_M: f32 = 0.0004;
/// Tubes whose centers are further apart than this are not in each other's way.
const NEIGHBOR_M: f32 = 0.1;

// What counts against a grasp, in meters of intrusion.

/// For each tube that lies on the one to be picked.
const BURIED_COST_M: f32 = 0.006;
/// For each time that it was missed. Up to as much again is drawn at random, so that the next try differs.
const MISS_COST_M: f32 = 0.003;
/// For holding it at a cap, or by its ends.
const INSECURE_COST_M: f32 = 0.002;
/// For each meter of room that the fingers go without.
const TIGHTNESS_COST: f32 = 0.2;
/// Taken off for each meter that it lies above the floor.
const HEIGHT_CREDIT: f32 = 0.05;

/// A tube where it lies.
#[derive(Clone, Copy)]
pub(crate) struct LyingTube {
    pub body: Id,
    pub solid: Id,
    pub center: Vec3,
    /// From its center to a cap's.
    half_axis: Vec3,
    pub radius_m: f32,
}

impl LyingTube {
    fn spine(self) -> impl Iterator<Item = Vec3> {
        (-6..=6).map(move |step| self.center + self.half_axis * (step as f32 / 6.0))
    }

    /// The turn that lines the fingers up with its sides.
    pub fn turn_rad(self) -> f32 {
        (-self.half_axis.z).arctangent_over(self.half_axis.x)
    }

    /// The point of its axis that is nearest to being under a place.
    pub fn under(self, place: Vec2) -> Vec3 {
        let along =
            (place - self.center.xz()).dot(self.half_axis.xz()) / self.half_axis.xz().length_squared().max(1e-9);
        self.center + self.half_axis * along.clamp(-1.0, 1.0)
    }

    /// The height for the fingertips, to pinch it at a point of its axis.
    pub fn pinch_height_m(self, point: Vec3) -> f32 {
        (point.y - DEPTH * self.radius_m).max(FLOOR_M + FLOOR_CLEARANCE_M)
    }

    /// How far it reaches into an upright slab that rises from `foot`, in the hand's frame.
    fn intrusion_m(self, hand: GripperPose, foot: Vec3, half_size: Vec2) -> f32 {
        let pose = hand.pose();
        let distance = |point: Vec3| {
            let from_foot = pose.local(point) - foot;
            let beside = from_foot.xz().abs() - half_size;
            beside.max(Vec2::ZERO).extend(from_foot.y.min(0.0)).length()
        };
        (self.radius_m - self.spine().map(distance).fold(f32::MAX, f32::min)).max(0.0)
    }

    fn lies_on(self, other: Self) -> bool {
        let reach_m = self.radius_m + other.radius_m;
        let over = |a: Vec3, b: Vec3| a.y - b.y > 0.3 * reach_m && a.xz().distance(b.xz()) < 0.85 * reach_m;
        self.spine().any(|a| other.spine().any(|b| over(a, b)))
    }

    /// Ways to hold it, across its sides or by its ends, each with a cost for being less secure.
    fn grasps(self) -> impl Iterator<Item = (GripperPose, f32)> {
        let hand = move |point: Vec3, turn_rad, half_m: f32| GripperPose {
            at: point.with_y(self.pinch_height_m(point)),
            turn_rad,
            opening_m: 2.0 * half_m,
        };
        ROOMS_M.into_iter().flat_map(move |room_m| {
            let tight = TIGHTNESS_COST * (ROOMS_M[1] - room_m);
            let across = PINCHES.map(|share| {
                let point = self.center + self.half_axis * share;
                (hand(point, self.turn_rad(), self.radius_m + room_m), tight + INSECURE_COST_M * share * share)
            });
            let low_end = self.center.with_y(self.center.y - self.half_axis.y.abs());
            let half_m = self.half_axis.xz().length() + self.radius_m + room_m;
            let by_ends =
                (hand(low_end, self.turn_rad() + FRAC_PI_2, half_m), tight + INSECURE_COST_M + self.half_axis.y.abs());
            across.into_iter().chain([by_ends])
        })
    }
}

/// Shifts a hand so that its fingers come down inside the basket that it is over, not on a wall.
pub(crate) fn clear_of_walls(hand: GripperPose, layout: Layout) -> GripperPose {
    let Some((_, bin)) = layout.bins().into_iter().find(|(_, bin)| bin.contains(hand.at.xz())) else { return hand };
    let half = Vec3::new(0.5 * FINGER_M.x, 0.0, 0.5 * hand.opening_m + FINGER_M.z);
    let reach = (Mat3::from_quat(hand.pose().rotation).abs() * half).xz() + WALL_CLEARANCE_M;
    GripperPose { at: hand.at.xz().max(bin.min + reach).min(bin.max - reach).extend(hand.at.y).xzy(), ..hand }
}

impl Episode {
    pub(crate) fn lying(&self, scene: &impl BenchScene) -> Vec<LyingTube> {
        let lying = |id: Id| {
            let (solid, pose) = scene.placed(id)?;
            let (radius_m, length_m) = (0.5 * solid.shape.size().x, solid.shape.size().y);
            let half_axis = pose.rotation * Vec3::Y * (0.5 * length_m - radius_m);
            Some(LyingTube { body: solid.body, solid: id, center: pose.at, half_axis, radius_m })
        };
        self.tubes.iter().filter_map(|tube| lying(tube.solid)).collect()
    }

    /// The grasp with the least in its way, of any unsorted tube in reach. Costs are in meters of
    /// intrusion. A tube that was missed is put off, and then tried another way.
    pub(crate) fn best_grasp(&self, scene: &impl BenchScene) -> Option<(Id, GripperPose)> {
        let lying = self.lying(scene);
        let mut jitters = random_stream(self.seed ^ u64::from(self.pilot.attempts), "grasps");
        let mut best: Option<(f32, Id, GripperPose)> = None;
        for tube in &lying {
            let wanted = self.active().any(|own| own.body == tube.body && own.sorted_at.is_none());
            let reachable = within_reach(tube.center.xz()).distance(tube.center.xz()) < 1e-3;
            if !wanted || !reachable || tube.center.y < FLOOR_M - 0.01 {
                continue;
            }
            let near =
                lying.iter().filter(|other| other.body != tube.body && other.center.distance(tube.center) < NEIGHBOR_M);
            let misses = self.pilot.missed.iter().filter(|&&missed| missed == tube.body).count() as f32;
            let buried = near.clone().filter(|other| other.lies_on(*tube)).count() as f32;
            let burden = BURIED_COST_M * buried + MISS_COST_M * misses - HEIGHT_CREDIT * (tube.center.y - FLOOR_M);
            for (hand, insecurity) in tube.grasps() {
                let hand = clear_of_walls(hand, self.layout());
                let struck =
                    |other: &LyingTube| hand.tips().map(|tip| other.intrusion_m(hand, tip, 0.5 * FINGER_M.xz()));
                let blocked: f32 = near.clone().chain([tube]).flat_map(struck).sum();
                let between = Vec2::new(0.5 * FINGER_M.x, 0.5 * hand.opening_m);
                let caught: f32 = near.clone().map(|other| other.intrusion_m(hand, Vec3::ZERO, between)).sum();
                let jitter = MISS_COST_M * misses * jitters.random::<f32>();
                let cost = burden + insecurity + blocked + caught + jitter;
                if best.is_none_or(|(least, ..)| cost < least) {
                    best = Some((cost, tube.body, hand));
                }
            }
        }
        best.map(|(_, body, hand)| (body, hand))
    }
}
