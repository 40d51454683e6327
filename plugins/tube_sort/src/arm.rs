//! The arm: five position-controlled joints, and two fingers that are free bodies on springs.
//!
//! Only the fingers reach into a basket. They give way under a few newtons, and the arm stops
//! rather than push them further, so it cannot crush a tube. A tube is held by friction alone.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use loadpath_bodies::{Body, EditSolids, Finish, Mobility, Physics, Pose, Servo, Shape, Solids};
use loadpath_core::{ById, Id, LookupMut, TICK_S};
use loadpath_mechanics::Portable;
use serde::{Deserialize, Serialize};

use crate::{
    BenchScene, FLOOR_M, Layout, Piece,
    layout::WALL_HEIGHT_M,
    pieces::{PieceSpec, assemble},
};

// The arm's sizes, springs and speeds are game rules. They are not measured from a real one.

const SHOULDER: Vec3 = Vec3::new(0.0, FLOOR_M + 0.17, -0.33);
/// Of the upper arm, and of the forearm.
const LINK_M: f32 = 0.34;
/// From the wrist's pitch joint down to the fingertips.
const HAND_M: f32 = 0.19;
/// How near to the base, and how far from it, the fingertips can go.
const REACH_M: (f32, f32) = (0.14, 0.64);
/// Along the tube, upright, and along the way it closes.
pub(crate) const FINGER_M: Vec3 = Vec3::new(0.016, 0.1, 0.003);
const FINGER_KG: f32 = 0.05;
/// Closed on a tube, a finger presses with about 4.5 N.
const FINGER_STIFFNESS_N_M: Vec3 = Vec3::new(1500.0, 1500.0, 400.0);
const FINGER_DAMPING_N_S_M: f32 = 15.0;
/// The most that a finger pushes with, along each of its axes.
const FINGER_FORCE_N: f32 = 15.0;
/// The arm goes no further against something that has pushed a finger this far.
const GIVE_M: f32 = 0.004;
/// The height of the fingertips at which a hanging tube clears the walls.
pub(crate) const TRAVEL_M: f32 = FLOOR_M + 0.135;

const SPEED_M_S: f32 = 0.6;
/// Going down among the tubes.
const CAREFUL_M_S: f32 = 0.2;
const ACCELERATION_M_S2: f32 = 3.0;
const TURNING_RAD_S: f32 = 4.0;
const CLOSING_M_S: f32 = 0.2;

/// The gripper has arrived when its place, its turn and its opening are this near to their goals.
const ARRIVED_M: f32 = 5e-4;
const ARRIVED_RAD: f32 = 0.01;
const ARRIVED_OPENING_M: f32 = 1e-4;

/// The point between the fingertips, the hand's turn about y, and the gap between the fingers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GripperPose {
    pub at: Vec3,
    pub turn_rad: f32,
    pub opening_m: f32,
}

impl GripperPose {
    pub const PARKED: Self = Self { at: Vec3::new(0.0, FLOOR_M + 0.17, -0.13), turn_rad: 0.0, opening_m: 0.036 };

    /// The middle of each fingertip, in the hand's frame.
    pub fn tips(self) -> [Vec3; 2] {
        [-0.5, 0.5].map(|side| Vec3::Z * side * (self.opening_m + FINGER_M.z))
    }

    pub fn pose(self) -> Pose {
        Pose { at: self.at, rotation: Quat::from_rotation_y(self.turn_rad) }
    }

    /// The angles of the base, shoulder, elbow, wrist pitch and wrist roll, with the elbow up.
    pub fn joints_rad(self) -> [f32; 5] {
        let to_wrist = self.at + Vec3::Y * HAND_M - SHOULDER;
        let base = (-to_wrist.z).arctangent_over(to_wrist.x);
        let bend = (to_wrist.length() / (2.0 * LINK_M)).min(1.0).arccosine();
        let shoulder = to_wrist.y.arctangent_over(to_wrist.xz().length()) + bend;
        [base, shoulder, -2.0 * bend, 2.0 * bend - shoulder, self.turn_rad - base]
    }

    /// The turret, upper arm, forearm, wrist and palm, each placed on the one before by its joint.
    fn link_poses(self) -> [Pose; 5] {
        let [base, shoulder, elbow, pitch, roll] = self.joints_rad();
        let joints = [
            (SHOULDER, Vec3::Y * base),
            (Vec3::ZERO, Vec3::Z * shoulder),
            (Vec3::X * LINK_M, Vec3::Z * elbow),
            (Vec3::X * LINK_M, Vec3::Z * pitch),
            (Vec3::NEG_Y * HAND_M, Vec3::Y * roll),
        ];
        let mut pose = Pose::default();
        joints.map(|(at, turn)| {
            pose = pose * Pose { at, rotation: Quat::from_scaled_axis(turn) };
            pose
        })
    }
}

/// The nearest point that the fingertips can be over.
pub(crate) fn within_reach(point: Vec2) -> Vec2 {
    let ahead = point.max(Vec2::new(f32::MIN, SHOULDER.z + 0.05)) - SHOULDER.xz();
    SHOULDER.xz() + ahead.clamp_length(REACH_M.0, REACH_M.1)
}

/// The shorter way from one turn to another. The gripper is the same after half a turn.
fn turn_between(from_rad: f32, to_rad: f32) -> f32 {
    (to_rad - from_rad + FRAC_PI_2).rem_euclid(PI) - FRAC_PI_2
}

fn link_specs() -> [Vec<PieceSpec>; 5] {
    let drum = |piece, radius, height, y| PieceSpec::new(piece, Shape::Cylinder { radius, height }, Vec3::Y * y);
    let hub = |radius, height| drum(Piece::Joint, radius, height, 0.0).turned(Quat::from_rotation_x(FRAC_PI_2));
    let limb = |radius: f32| {
        PieceSpec::new(Piece::Link, Shape::Capsule { radius, height: LINK_M + radius }, Vec3::X * 0.5 * LINK_M)
            .turned(Quat::from_rotation_z(FRAC_PI_2))
    };
    let palm = Shape::Box { size: Vec3::new(0.032, 0.022, 0.1) };
    [
        vec![drum(Piece::Link, 0.046, 0.13, -0.075)],
        vec![hub(0.048, 0.108), limb(0.031)],
        vec![hub(0.038, 0.084), limb(0.024)],
        vec![hub(0.028, 0.064), drum(Piece::Link, 0.02, 0.06, -0.04)],
        vec![
            drum(Piece::Joint, 0.024, 0.014, FINGER_M.y + 0.018),
            PieceSpec::new(Piece::Link, palm, Vec3::Y * FINGER_M.y),
        ],
    ]
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Arm {
    links: [Id; 5],
    fingers: [Id; 2],
    servos: Vec<Id>,
    pub hand: GripperPose,
    pub goal: GripperPose,
    speed_m_s: f32,
}

impl Arm {
    /// Parked, with its brakes on.
    pub fn build(world: &mut World, finger_friction: f32) -> Self {
        let hand = GripperPose::PARKED;
        let foot = SHOULDER.with_y(Layout::TOP_M + 0.02);
        let base = PieceSpec::new(Piece::Joint, Shape::Cylinder { radius: 0.07, height: 0.04 }, foot);
        assemble(world, Mobility::Fixed, default(), &[base]);
        let (poses, specs) = (hand.link_poses(), link_specs());
        let links = std::array::from_fn(|link| assemble(world, Mobility::Fixed, poses[link], &specs[link]));
        let finger = PieceSpec {
            mass_kg: FINGER_KG,
            finish: Finish { friction: finger_friction, ..default() },
            ..PieceSpec::new(Piece::Finger, Shape::Box { size: FINGER_M }, Vec3::Y * 0.5 * FINGER_M.y)
        };
        let fingers =
            hand.tips().map(|at| assemble(world, Mobility::Fixed, hand.pose() * Pose { at, ..default() }, &[finger]));
        Self { links, fingers, servos: Vec::new(), hand, goal: hand, speed_m_s: 0.0 }
    }

    /// Frees the links and the fingers, which stand fixed until the sort begins.
    pub fn release_brakes(&mut self, world: &mut World) {
        let links = self.links.map(|link| (link, Mobility::Driven));
        for (id, mobility) in links.into_iter().chain(self.fingers.map(|finger| (finger, Mobility::Free))) {
            if let Some(mut body) = world.by_id_mut::<Body>(id) {
                body.mobility = mobility;
            }
            world.sync_body(id);
        }
        for (body, target) in self.fingers.into_iter().zip(self.hand.tips()) {
            let (mount, stiffness_n_m) = (self.links[4], FINGER_STIFFNESS_N_M);
            let servo = Servo {
                body,
                mount,
                target,
                stiffness_n_m,
                damping_n_s_m: FINGER_DAMPING_N_S_M,
                most_force_n: FINGER_FORCE_N,
            };
            self.servos.push(world.spawn_with_id(servo));
        }
    }

    /// Whether both fingers press on a body.
    pub fn grips(&self, scene: &impl BenchScene, body: Id) -> bool {
        let contacts = scene.contacts();
        let presses = |finger: &Id| contacts.iter().any(|contact| contact.body == body && contact.by == Some(*finger));
        !self.servos.is_empty() && self.fingers.iter().all(presses)
    }

    pub fn is_over_goal(&self, tolerance_m: f32) -> bool {
        self.hand.at.xz().distance(self.goal.at.xz()) <= tolerance_m
            && turn_between(self.hand.turn_rad, self.goal.turn_rad).abs() < ARRIVED_RAD
            && (self.hand.opening_m - self.goal.opening_m).abs() < ARRIVED_OPENING_M
    }

    pub fn has_arrived(&self) -> bool {
        self.is_over_goal(ARRIVED_M) && (self.hand.at.y - self.goal.at.y).abs() < ARRIVED_M
    }

    /// How far the fingers have been pushed from their places. Their squeeze cancels out.
    fn strain_m(&self, solids: &impl Solids) -> Vec3 {
        let pushed = |finger: usize| {
            let place = self.hand.pose().point(self.hand.tips()[finger]);
            solids.body(self.fingers[finger]).map_or(Vec3::ZERO, |body| body.pose.at - place)
        };
        let [first, second] = [0, 1].map(pushed);
        first.midpoint(second).with_y(first.y.max(second.y))
    }

    /// Moves one tick toward the goal.
    pub fn advance(&mut self, solids: &impl Solids) {
        let (tick_s, strain) = (TICK_S as f32, self.strain_m(solids));
        let (hand, goal) = (&mut self.hand, self.goal);
        let (way, distance_m) = (goal.at - hand.at).normalize_and_length();
        let among_tubes = way.y < -0.5 && hand.at.y < FLOOR_M + WALL_HEIGHT_M;
        self.speed_m_s = (self.speed_m_s + ACCELERATION_M_S2 * tick_s)
            .min(if among_tubes { CAREFUL_M_S } else { SPEED_M_S })
            .min((2.0 * ACCELERATION_M_S2 * distance_m).sqrt());
        let mut stride = way * distance_m.min(self.speed_m_s * tick_s);
        if strain.y > GIVE_M {
            stride.y = stride.y.max(0.0);
        }
        if strain.xz().length() > 2.0 * GIVE_M && stride.xz().dot(strain.xz()) < 0.0 {
            stride = Vec3::Y * stride.y;
        }
        let toward = |change: f32, rate: f32| change.clamp(-rate * tick_s, rate * tick_s);
        hand.at = within_reach((hand.at + stride).xz()).extend(hand.at.y + stride.y).xzy();
        hand.turn_rad += toward(turn_between(hand.turn_rad, goal.turn_rad), TURNING_RAD_S);
        hand.opening_m += toward(goal.opening_m - hand.opening_m, CLOSING_M_S);
    }

    /// Sends the links and the fingers to where the gripper now is.
    pub fn drive(&self, physics: &mut Physics, servos: &mut LookupMut<Servo>) {
        self.links.into_iter().zip(self.hand.link_poses()).for_each(|(link, pose)| physics.drive(link, pose));
        for (&id, target) in self.servos.iter().zip(self.hand.tips()) {
            if let Some(mut servo) = servos.find_mut(id) {
                servo.target = target;
            }
        }
    }
}
