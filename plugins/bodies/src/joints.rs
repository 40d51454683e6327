//! Pivots and servos, and Rapier's joints for them and for springs.
//!
//! Rapier does not save a joint that it has not yet stepped, so joints are made only here, just
//! before a step.

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude as rapier;
use loadpath_core::{Find, Id, Lookup};
use serde::{Deserialize, Serialize};

use crate::{Physics, Pose, springs::SpringPlan};

/// A motor gives its full torque once it is 0.01 rad/s short of its speed. It is a game rule, not measured.
const MOTOR_GAIN_S_RAD: f32 = 100.0;
/// A sprung axle bounces at 2 Hz, with this share of critical damping, and travels this far each way. They are game rules.
const BOUNCE_RAD_S: f32 = 2.0 * std::f32::consts::TAU;
const BOUNCE_DAMPING: f32 = 0.4;
const TRAVEL_M: f32 = 0.2;

/// Drives a hinge toward a speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    /// Radians a second, right-handed about the hinge's axis.
    pub speed: f32,
    /// The most it can exert, in N·m.
    pub torque: f32,
}

/// A point that two bodies, or a body and the world, share.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pivot {
    pub body: Id,
    pub other: Option<Id>,
    /// In each body's frame, or the world's. A hinge turns about their x axes.
    pub frames: [Pose; 2],
    /// False for a ball joint.
    pub hinge: bool,
    pub motor: Option<Motor>,
    /// The mass that rides on it, if it is a sprung axle, which gives along the second frame's y axis.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprung_kg: Option<f32>,
}

/// Draws a body toward a place on another, as a damped spring of limited force along each of the
/// mount's axes. The two do not turn against each other, nor collide.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Servo {
    pub body: Id,
    pub mount: Id,
    /// For the body's origin, in the mount's frame.
    pub target: Vec3,
    pub stiffness_n_m: Vec3,
    pub damping_n_s_m: f32,
    pub most_force_n: f32,
}

/// The bodies at the ends of a joint, `None` being the world, and its definition.
pub(crate) type JointSpec = ([Option<Id>; 2], rapier::GenericJoint);

impl Pivot {
    /// A pivot at `frame`, in world axes, between two bodies as they now stand.
    pub fn between(body: (Id, Pose), other: Option<(Id, Pose)>, frame: Pose) -> Self {
        let frames = [frame.relative_to(body.1), other.map_or(frame, |(_, pose)| frame.relative_to(pose))];
        Self { body: body.0, other: other.map(|(id, _)| id), frames, hinge: false, motor: None, sprung_kg: None }
    }

    fn joint(&self) -> JointSpec {
        let locked = if self.hinge {
            rapier::JointAxesMask::LOCKED_REVOLUTE_AXES
        } else {
            rapier::JointAxesMask::LOCKED_SPHERICAL_AXES
        };
        let mut joint = rapier::GenericJointBuilder::new(locked)
            .local_frame1(self.frames[1].into())
            .local_frame2(self.frames[0].into())
            .contacts_enabled(false);
        if let Some(mass_kg) = self.sprung_kg {
            let (up, stiffness_n_m) = (rapier::JointAxis::LinY, mass_kg * BOUNCE_RAD_S * BOUNCE_RAD_S);
            // It is preloaded, to carry its weight as it was built.
            let unloaded_m = -mass_kg * loadpath_mechanics::GRAVITY_M_S2 as f32 / stiffness_n_m;
            joint.0.locked_axes.remove(rapier::JointAxesMask::LIN_Y);
            joint = joint
                .motor_model(up, rapier::MotorModel::ForceBased)
                .motor_position(up, unloaded_m, stiffness_n_m, 2.0 * BOUNCE_DAMPING * mass_kg * BOUNCE_RAD_S)
                .limits(up, [-TRAVEL_M, TRAVEL_M]);
        }
        if let Some(Motor { speed, torque }) = self.motor {
            let turn = rapier::JointAxis::AngX;
            joint = joint
                .motor_model(turn, rapier::MotorModel::ForceBased)
                .motor_velocity(turn, speed, MOTOR_GAIN_S_RAD * torque)
                .motor_max_force(turn, torque);
        }
        ([self.other, Some(self.body)], joint.build())
    }
}

impl Servo {
    fn joint(&self) -> JointSpec {
        let mut joint = rapier::GenericJointBuilder::new(rapier::JointAxesMask::ANG_AXES).contacts_enabled(false);
        let axes = [rapier::JointAxis::LinX, rapier::JointAxis::LinY, rapier::JointAxis::LinZ];
        for (index, axis) in axes.into_iter().enumerate() {
            joint = joint
                .motor_model(axis, rapier::MotorModel::ForceBased)
                .motor_position(axis, self.target[index], self.stiffness_n_m[index], self.damping_n_s_m)
                .motor_max_force(axis, self.most_force_n);
        }
        ([Some(self.mount), Some(self.body)], joint.build())
    }
}

/// Makes Rapier's joints those of the pivots and servos, and of the springs that are planned as joints.
pub(crate) fn sync(
    pivots: Lookup<Pivot>,
    servos: Lookup<Servo>,
    mut plan: ResMut<SpringPlan>,
    physics: ResMut<Physics>,
) {
    let (physics, mut wanted) = (physics.into_inner(), std::mem::take(&mut plan.joints));
    wanted.extend(pivots.in_order().into_iter().map(|(id, pivot)| (id, pivot.joint())));
    wanted.extend(servos.in_order().into_iter().map(|(id, servo)| (id, servo.joint())));
    let handles = |physics: &Physics, ends: [Option<Id>; 2]| {
        let [first, second] = ends.map(|end| end.map_or(Some(physics.anchor), |id| physics.handles.get(&id).copied()));
        // Rapier panics on a joint that has nothing to move.
        let moves =
            |&handle: &_| physics.set.bodies.get(handle).is_some_and(|rigid| rigid.is_dynamic() && rigid.is_enabled());
        Some([first?, second?]).filter(|ends| ends[0] != ends[1] && ends.iter().any(moves))
    };
    let existing = physics.joints.impulse_joints.iter();
    let existing: Vec<_> = existing
        .map(|(handle, joint)| (Id(joint.data.user_data as u64), handle, [joint.body1(), joint.body2()]))
        .collect();
    for (id, handle, ends) in existing {
        if wanted.get(&id).is_none_or(|joint| handles(physics, joint.0) != Some(ends)) {
            physics.remove_joint(handle, ends);
        } else if let Some(((_, joint), kept)) =
            wanted.remove(&id).zip(physics.joints.impulse_joints.get_mut(handle, false))
        {
            kept.data = rapier::GenericJoint { user_data: id.0.into(), ..joint };
        }
    }
    for (id, (ends, mut joint)) in wanted {
        let Some([first, second]) = handles(physics, ends) else { continue };
        joint.user_data = id.0.into();
        physics.joints.impulse_joints.insert(first, second, joint, false);
        physics.wake(first);
        physics.wake(second);
    }
}
