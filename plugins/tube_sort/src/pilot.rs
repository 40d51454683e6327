//! The 20 Hz decisions. The arm and the player go through the same moves, at the same speeds.

use bevy::prelude::*;
use loadpath_core::Id;
use serde::{Deserialize, Serialize};

use crate::{
    BenchScene, Driver, Episode, FLOOR_M, Side,
    arm::{GripperPose, TRAVEL_M},
};

// These are game rules, not measured from a real arm.

/// The arm gives up after this many tries for each tube, on average.
const TRIES_PER_TUBE: u32 = 6;
/// A move that has not arrived in this many control steps is blocked, and the next one starts.
const PATIENCE_STEPS: u32 = 20;
/// The fingers squeeze for this long, closing included, before a lift.
const SQUEEZE_STEPS: u32 = 6;
/// The height of the fingertips as the arm lets go.
const RELEASE_M: f32 = FLOOR_M + 0.07;
/// The gripper goes down for a tube once it is this near to being over it.
const OVER_TUBE_M: f32 = 0.002;
/// It lets go once it is this near to being over its goal.
const OVER_BASKET_M: f32 = 0.01;
/// The arm chooses its next tube once it has risen to this far below the height for travel.
const RISEN_M: f32 = 0.03;
/// Between the places in a basket where the arm lets tubes go.
const DROP_SPACING_M: f32 = 0.03;
/// Wide enough to let go of a tube that is held by its ends.
const RELEASE_OPENING_M: f32 = 0.085;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Move {
    #[default]
    Hover,
    /// Travels to above a grasp.
    Approach(GripperPose),
    Descend,
    Squeeze,
    Lift,
    Carry,
    Lower,
    Release,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pilot {
    doing: Move,
    /// Control steps spent on it.
    steps: u32,
    target: Option<Id>,
    /// Whether it is picking or holding.
    pub closed: bool,
    pub attempts: u32,
    pub lifted: u32,
    pub dropped: u32,
    /// A tube for each time that it was tried for and not delivered.
    pub missed: Vec<Id>,
    pub gave_up: bool,
}

impl Episode {
    fn held(&self, scene: &impl BenchScene) -> Option<Side> {
        self.tubes.iter().find(|tube| self.arm.grips(scene, tube.body)).map(|tube| tube.side)
    }

    pub(crate) fn decide(&mut self, scene: &impl BenchScene) {
        self.pilot.steps += 1;
        let by_arm = self.bench.driver == Driver::Arm;
        let done = self.arm.has_arrived() || self.pilot.steps > PATIENCE_STEPS;
        let next = match self.pilot.doing {
            Move::Hover if by_arm => self.choose(scene),
            Move::Hover => self.follow_player(scene),
            Move::Approach(grasp) if self.arm.is_over_goal(OVER_TUBE_M) || self.pilot.steps > 3 * PATIENCE_STEPS => {
                self.arm.goal = grasp;
                Some(Move::Descend)
            }
            Move::Descend if done => {
                self.arm.goal = GripperPose { opening_m: 0.0, ..self.arm.hand };
                Some(Move::Squeeze)
            }
            Move::Squeeze if done && self.pilot.steps >= SQUEEZE_STEPS => {
                self.arm.goal.at.y = TRAVEL_M;
                Some(Move::Lift)
            }
            Move::Lift if done => {
                let held = self.held(scene).is_some();
                self.pilot.lifted += u32::from(held);
                Some(if held { Move::Carry } else { self.miss() })
            }
            Move::Carry => self.carry(scene),
            Move::Lower if done => Some(self.let_go()),
            Move::Release if done => Some(Move::Hover),
            _ => None,
        };
        if let Some(next) = next {
            (self.pilot.doing, self.pilot.steps) = (next, 0);
        }
    }

    fn choose(&mut self, scene: &impl BenchScene) -> Option<Move> {
        self.arm.goal.at.y = TRAVEL_M;
        if self.arm.hand.at.y < TRAVEL_M - RISEN_M {
            return None;
        }
        let tired = self.pilot.attempts >= TRIES_PER_TUBE * self.bench.tubes;
        let Some((tube, grasp)) = (!tired).then(|| self.best_grasp(scene)).flatten() else {
            self.arm.goal = GripperPose::PARKED;
            self.pilot.gave_up = self.tubes.iter().any(|tube| tube.active && tube.sorted_at.is_none());
            return None;
        };
        self.pilot.target = Some(tube);
        Some(self.go_for(grasp))
    }

    fn go_for(&mut self, grasp: GripperPose) -> Move {
        self.arm.goal = GripperPose { at: grasp.at.with_y(TRAVEL_M), ..grasp };
        (self.pilot.attempts, self.pilot.closed, self.pilot.gave_up) = (self.pilot.attempts + 1, true, false);
        Move::Approach(grasp)
    }

    fn follow_player(&mut self, scene: &impl BenchScene) -> Option<Move> {
        let grasp = self.players_grasp(scene);
        self.arm.goal = GripperPose { at: grasp.at.with_y(TRAVEL_M), ..grasp };
        self.player.orders.pop_front()?;
        self.pilot.target = None;
        Some(self.go_for(grasp))
    }

    fn carry(&mut self, scene: &impl BenchScene) -> Option<Move> {
        let Some(side) = self.held(scene) else {
            self.pilot.dropped += 1;
            return Some(self.miss());
        };
        if self.bench.driver != Driver::Arm {
            self.arm.goal = self.steered();
            return (!self.player.orders.is_empty() && self.arm.is_over_goal(OVER_BASKET_M)).then(|| self.let_go());
        }
        // Side by side, so that the tubes do not heap up under one spot.
        let there = self.tubes.iter().filter(|tube| tube.side == side && tube.sorted_at.is_some()).count();
        let place = self.layout().sorting(side).center() + Vec2::Y * DROP_SPACING_M * ((there % 5) as f32 - 2.0);
        self.arm.goal.at = place.extend(TRAVEL_M).xzy();
        self.arm.is_over_goal(OVER_BASKET_M).then(|| {
            self.arm.goal.at.y = RELEASE_M;
            Move::Lower
        })
    }

    fn miss(&mut self) -> Move {
        self.pilot.missed.extend(self.pilot.target);
        self.let_go()
    }

    fn let_go(&mut self) -> Move {
        self.player.orders.pop_front();
        (self.arm.goal.opening_m, self.pilot.closed) = (RELEASE_OPENING_M, false);
        Move::Release
    }
}
