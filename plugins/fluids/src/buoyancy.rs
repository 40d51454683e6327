//! Buoyancy and drag on one solid.

use std::f32::consts::PI;

use bevy::{math::Mat3A, prelude::*};
use loadpath_bodies::{Body, Pose, Shape, Solid};
use loadpath_core::TICK_S;
use loadpath_mechanics::{BALL_DRAG_COEFFICIENT, GRAVITY_M_S2};

use crate::{Fluid, immersion::FluidView, implicit::Inertia};

/// The usual textbook drag coefficient of a cube face on, in fast flow. Cylinders are given it too.
const BOX_DRAG_COEFFICIENT: f32 = 1.05;
/// A ball's frontal area over its volume, times its diameter: (π/4)/(π/6).
const BALL_FRONTAL_RATIO: f32 = 1.5;
/// Quadratic drag alone would never quite stop a solid, so there is a linear drag too, which equals it
/// at this speed. It is a game rule, not measured.
const LEVEL_LINEAR_DRAG_M_S: f32 = 0.2;
/// The linear drag is this many times stronger up and down. It is a game rule, not measured.
const HEAVE_DAMPING_RATIO: f32 = 10.0;
const LINEAR_DRAG_M_S: Vec3A =
    Vec3A::new(LEVEL_LINEAR_DRAG_M_S, HEAVE_DAMPING_RATIO * LEVEL_LINEAR_DRAG_M_S, LEVEL_LINEAR_DRAG_M_S);
/// A ball's spin dies at this share of the rate at which its drag would slow its rise. It is a game rule, not measured.
const BALL_SPIN_DRAG_SHARE: f32 = 0.25;
/// A round solid drags as if it spun about its own axis at this share of its speed. It is a game rule, not measured.
const RUBBING_SHARE: f32 = 0.1;
/// The surface resists a solid's rise and fall with this time times the stiffness of its buoyancy, which gives a
/// damping ratio of ω times half of it. That stands in for the waves that the solid would make, which the model leaves
/// out. It is a game rule, not measured. Under four ticks, a light solid would overshoot its draught.
pub(crate) const WAVE_MAKING_S: f32 = 0.05;
/// What a stiffness weighs in an implicit step, for each N/m: the damping above, and the spring itself.
pub(crate) const STIFFNESS_AS_MASS_S2: f32 = (WAVE_MAKING_S + TICK) * TICK;
/// A force that is held for a tick may take this share of a piece's speed through the fluid. A share
/// over 1 would reverse the motion, and quadratic drag counts twice.
const MOST_EXPLICIT_SHARE: f32 = 0.5;
const TICK: f32 = TICK_S as f32;
const GRAVITY: f32 = GRAVITY_M_S2 as f32;

/// What one fluid does to one solid.
pub(crate) struct FluidForce {
    pub force_n: Vec3,
    /// About the solid's center.
    pub torque_nm: Vec3,
    pub displaced_m3: f32,
    pub fastest_current_m_s: f32,
    /// Whether it changes too fast with the solid's motion to be held for a tick.
    pub stiff: bool,
    /// Whether the drag alone does.
    pub stiff_drag: bool,
}

/// A solid in a fluid.
#[derive(Clone, Copy)]
pub(crate) struct Bather<'a> {
    pub view: FluidView<'a>,
    pub solid: &'a Solid,
    pub body: &'a Body,
    pub pose: Pose,
    /// An inner part of a dry hull is not. It keeps its lift, which the hull's pressure takes off again.
    pub dragged: bool,
}

/// The drag on a solid along each of its axes, for each cubic meter and each meter a second.
struct Resistance {
    /// ½ρ·Cd·A, which the speed multiplies.
    quadratic: Vec3A,
    /// Stokes' 3πμd, with d that of the ball of the same surface. It holds in creeping flow.
    viscous: f32,
}

impl Resistance {
    fn at(&self, speed_m_s: f32) -> Vec3A {
        self.quadratic * speed_m_s + self.viscous
    }
}

/// The speed that the quadratic drag is taken at, which is more than the true one by the linear drag.
#[inline]
fn drag_speed_m_s(past: Vec3A) -> f32 {
    past.length() + (past * LINEAR_DRAG_M_S).length() / past.length().max(1e-20)
}

fn surface_m2(shape: Shape) -> f32 {
    match shape {
        Shape::Ball { radius } => 4.0 * PI * radius * radius,
        Shape::Box { size } => 2.0 * size.dot(size.yzx()),
        Shape::Cylinder { radius, height } => 2.0 * PI * radius * (radius + height),
        Shape::Capsule { radius, height } => 2.0 * PI * radius * height,
    }
}

impl Bather<'_> {
    fn resistance(&self) -> Resistance {
        let shape = self.solid.shape;
        let coefficient = match shape {
            _ if !self.dragged => 0.0,
            Shape::Ball { .. } => BALL_FRONTAL_RATIO * BALL_DRAG_COEFFICIENT,
            _ => BOX_DRAG_COEFFICIENT,
        };
        let viscous = if self.view.fluid == Fluid::Lava && self.dragged {
            3.0 * self.view.fluids.lava_kind.viscosity_pa_s as f32 * (PI * surface_m2(shape)).sqrt() / shape.volume_m3()
        } else {
            0.0
        };
        Resistance { quadratic: 0.5 * self.view.density_kg_m3() * coefficient / Vec3A::from(shape.size()), viscous }
    }

    /// The part of its spin that moves the fluid. A smooth wheel is no paddle, and only rubs.
    fn stirring_spin(&self, axes: Mat3A) -> Vec3A {
        let (spin, is_round) =
            (Vec3A::from(self.body.spin), matches!(self.solid.shape, Shape::Cylinder { .. } | Shape::Capsule { .. }));
        if is_round { spin - (1.0 - RUBBING_SHARE) * spin.project_onto_normalized(axes.y_axis) } else { spin }
    }

    /// As much of the velocity that bending gives it as the fluid can resist for a whole tick without reversing it.
    fn bending_m_s(&self, resistance: &Resistance) -> Vec3 {
        let Self { view, solid, body, pose, .. } = self;
        let Some(velocity) = solid.bent.map(|bent| bent.velocity - body.velocity_at(pose.at)) else {
            return Vec3::ZERO;
        };
        let surface = view.density_kg_m3() * GRAVITY * WAVE_MAKING_S / solid.shape.size().min_element();
        let slope = resistance.at(2.0 * (velocity.length() + LINEAR_DRAG_M_S.y)).max_element() + surface;
        velocity / (1.0 + slope * TICK * solid.shape.volume_m3() / (MOST_EXPLICIT_SHARE * solid.mass_kg))
    }

    /// Sums ρg, and the drag ½ρ·Cd·A·v² with its linear and Stokes parts, over the pieces under the surface.
    pub fn force(&self) -> FluidForce {
        let Self { view, solid, body, pose, .. } = self;
        let (resistance, axes) = (self.resistance(), Mat3A::from_quat(pose.rotation));
        let (to_solid, weight_n_m3) = (axes.transpose(), view.density_kg_m3() * GRAVITY * solid.fill());
        let (velocity, spin) =
            (Vec3A::from(body.velocity_at(pose.at) + self.bending_m_s(&resistance)), self.stirring_spin(axes));
        let (mut force, mut torque, mut displaced_m3) = (Vec3A::ZERO, Vec3A::ZERO, 0.0);
        let (mut current_squared, mut top_speed, mut top_per_height) = (0.0_f32, 0.0_f32, 0.0_f32);
        view.for_each_piece(solid.shape, pose.at, axes, |piece, current| {
            current_squared = current_squared.max(current.length_squared());
            if piece.volume_m3 == 0.0 {
                return;
            }
            let past = current - velocity - spin.cross(piece.arm);
            let speed = drag_speed_m_s(past);
            top_speed = if speed > top_speed { speed } else { top_speed };
            top_per_height = if piece.per_height > top_per_height { piece.per_height } else { top_per_height };
            let lift_n = weight_n_m3 * (piece.volume_m3 + WAVE_MAKING_S * piece.waterplane_m2 * past.y);
            let push = axes * (to_solid * past * resistance.at(speed)) * piece.volume_m3 + Vec3A::Y * lift_n;
            force += push;
            torque += piece.arm.cross(push);
            displaced_m3 += piece.volume_m3;
        });
        // A ball is one piece, which feels no spin. The torque is that of an implicit step, so it never reverses one.
        if let Shape::Ball { radius } = solid.shape {
            let drag = resistance.at(spin.length() * radius + LINEAR_DRAG_M_S.y).x * displaced_m3;
            let per_s = BALL_SPIN_DRAG_SHARE * drag / solid.mass_kg;
            torque -= spin * (solid.mass_kg * solid.shape.gyration_m2().x * per_s / (1.0 + per_s * TICK));
        }
        let density_kg_m3 = solid.mass_kg / solid.shape.volume_m3();
        let share = |speed_m_s: f32| resistance.at(speed_m_s).max_element() * TICK / density_kg_m3;
        let next_speed_m_s = top_speed + weight_n_m3 * TICK / density_kg_m3;
        let spring_share = weight_n_m3 * top_per_height * STIFFNESS_AS_MASS_S2 / density_kg_m3;
        FluidForce {
            force_n: force.into(),
            torque_nm: torque.into(),
            displaced_m3: displaced_m3 * solid.fill(),
            fastest_current_m_s: current_squared.sqrt(),
            stiff: displaced_m3 > 0.0 && share(next_speed_m_s) + spring_share > MOST_EXPLICIT_SHARE,
            stiff_drag: top_speed > 0.0 && share(top_speed) > MOST_EXPLICIT_SHARE,
        }
    }

    /// How much [the force](Self::force) falls within a tick for each m/s² of its body, about the body's center.
    pub fn give(&self) -> Inertia {
        let Self { view, solid, body, pose, .. } = self;
        let (resistance, axes) = (self.resistance(), Mat3A::from_quat(pose.rotation));
        let (weight_n_m3, offset) = (view.density_kg_m3() * GRAVITY * solid.fill(), Vec3A::from(pose.at - body.center));
        // The slope of the drag at rest would let a light solid pass its terminal speed in one tick.
        let at_terminal = (weight_n_m3 * resistance.quadratic).map(f32::sqrt);
        let (mut give, spin) = (Inertia::ZERO, self.stirring_spin(axes));
        view.for_each_piece(solid.shape, pose.at, axes, |piece, current| {
            if piece.volume_m3 == 0.0 {
                return;
            }
            let arm = offset + piece.arm;
            let past = current - Vec3A::from(body.velocity) - spin.cross(arm);
            let slope = resistance.at(drag_speed_m_s(past) + past.length()) + at_terminal;
            (0..3).for_each(|axis| give.add_along(arm, axes.col(axis), slope[axis] * piece.volume_m3 * TICK));
            give.add_along(arm, Vec3A::Y, weight_n_m3 * piece.waterplane_m2 * STIFFNESS_AS_MASS_S2);
        });
        give
    }
}
