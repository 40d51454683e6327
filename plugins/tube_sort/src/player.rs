//! What the player asks of the gripper.

use std::collections::VecDeque;

use bevy::prelude::*;
use loadpath_core::input::Invalid;
use serde::{Deserialize, Serialize};

use crate::{
    BenchScene, Episode, FLOOR_M,
    arm::{GripperPose, TRAVEL_M},
    grasp::{LyingTube, clear_of_walls},
};

// These are game rules, chosen for how the gripper feels.

/// A tube's axis counts as under the gripper within this distance.
const UNDER_M: f32 = 0.018;
/// Between each finger and a tube that the gripper has lined itself up with.
const ROOM_M: f32 = 0.002;
/// A ray that meets no tube aims at this height, about the axis of one on the floor.
const AIMED_M: f32 = FLOOR_M + 0.014;
/// The height at which the fingertips close where there is no tube.
const EMPTY_GRASP_M: f32 = FLOOR_M + 0.004;
/// In choosing the top tube, a meter to one side counts as this many meters lower.
const SIDEWAYS_WEIGHT: f32 = 3.0;
const MOST_ORDERS: usize = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub place: Vec2,
    /// `None` lines up with the tube below.
    pub turn_rad: Option<f32>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PlayerOrders {
    pub aim: Option<Aim>,
    /// Where to grab and to let go, by turns. Each keeps its place, so that the player can point ahead.
    pub orders: VecDeque<Aim>,
}

impl Episode {
    /// The point between the fingertips, and the gripper's turn in degrees.
    pub fn gripper(&self) -> (Vec3, f32) {
        (self.arm.hand.at, self.arm.hand.turn_rad.to_degrees().rem_euclid(180.0))
    }

    /// Whether the gripper will be picking or holding, once its orders are carried out.
    pub fn will_be_closed(&self) -> bool {
        self.pilot.closed == self.player.orders.len().is_multiple_of(2)
    }

    /// The place of each order that is waiting.
    pub fn orders(&self) -> impl Iterator<Item = Vec2> {
        self.player.orders.iter().map(|order| order.place)
    }

    /// Where the player is pointing.
    pub fn aimed_at(&self) -> Option<Vec2> {
        self.player.aim.map(|aim| aim.place)
    }

    /// The place that a ray points out: on the axis of the first loose tube it meets, or on the bench.
    pub fn place_along(&self, scene: &impl BenchScene, ray: Ray3d) -> Option<Vec2> {
        let hit = |tube: LyingTube| {
            let (solid, pose) = scene.placed(tube.solid)?;
            let (distance_m, _) = solid.shape.cast_ray(pose, ray).filter(|_| !self.arm.grips(scene, tube.body))?;
            Some((distance_m, tube.under(ray.get_point(distance_m).xz()).xz()))
        };
        let nearest = self.lying(scene).into_iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0));
        let on_bench = || ray.intersect_plane(Vec3::Y * AIMED_M, InfinitePlane3d::new(Vec3::Y));
        nearest.map(|(_, place)| place).or_else(|| Some(ray.get_point(on_bench()?).xz()))
    }

    pub(crate) fn order(&mut self, closed: bool) -> Result<(), Invalid> {
        if closed == self.will_be_closed() {
            return Ok(());
        }
        if self.player.orders.len() == MOST_ORDERS {
            return Err(Invalid::new(format!("the gripper already has {MOST_ORDERS} moves waiting")));
        }
        self.player.orders.push_back(self.player.aim.unwrap_or(Aim { place: self.arm.goal.at.xz(), turn_rad: None }));
        Ok(())
    }

    /// The gripper at the height for travel, over its next order or where the player is pointing.
    pub(crate) fn steered(&self) -> GripperPose {
        let (aim, goal) = (self.player.orders.front().copied().or(self.player.aim), self.arm.goal);
        GripperPose {
            at: aim.map_or(goal.at.xz(), |aim| aim.place).extend(TRAVEL_M).xzy(),
            turn_rad: aim.and_then(|aim| aim.turn_rad).unwrap_or(goal.turn_rad),
            ..goal
        }
    }

    /// How the gripper would come down there: centered on the top tube, or to the floor if there is none.
    pub(crate) fn players_grasp(&self, scene: &impl BenchScene) -> GripperPose {
        let mut hand = GripperPose { opening_m: GripperPose::PARKED.opening_m, ..self.steered() };
        let place = hand.at.xz();
        let off_m = |tube: &LyingTube| tube.under(place).xz().distance(place);
        let rank = |tube: &LyingTube| tube.under(place).y - SIDEWAYS_WEIGHT * off_m(tube);
        let near = self.lying(scene).into_iter().filter(|tube| off_m(tube) < UNDER_M);
        let Some(tube) = near.max_by(|a, b| rank(a).total_cmp(&rank(b))) else {
            return clear_of_walls(GripperPose { at: hand.at.with_y(EMPTY_GRASP_M), ..hand }, self.layout());
        };
        hand.at = tube.under(place).with_y(tube.pinch_height_m(tube.under(place)));
        if self.player.orders.front().copied().or(self.player.aim).is_none_or(|aim| aim.turn_rad.is_none()) {
            (hand.turn_rad, hand.opening_m) = (tube.turn_rad(), 2.0 * (tube.radius_m + ROOM_M));
        }
        clear_of_walls(hand, self.layout())
    }
}
