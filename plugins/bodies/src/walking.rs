//! Moving a person through the world without disturbing it.

use bevy::prelude::*;
use bevy_rapier3d::rapier::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    prelude as rapier,
};

use crate::{Physics, Pose, physics::solid_of};

// The walker's figure and gait are game rules, not measured.
const HEIGHT_M: f32 = 1.7;
const RADIUS_M: f32 = 0.3;
const HIGHEST_STEP_M: f32 = 0.55;
const STEEPEST_CLIMB_DEG: f32 = 55.0;
/// A step needs this much room on top to be stood on.
const NARROWEST_STEP_M: f32 = 0.15;
/// The gap kept between the figure and what it touches.
const CLEARANCE_M: f32 = 0.03;

/// Where a step of the walker ended.
pub struct Stride {
    pub feet: Vec3,
    pub grounded: bool,
    /// The point underfoot, if it is on a part or a body.
    pub on_solid: Option<Vec3>,
}

impl Physics {
    /// Slides along what is in the way, and steps up what is low. It sees the world as of the last tick.
    pub fn stride(&self, feet: Vec3, wanted: Vec3, seconds: f32) -> Stride {
        let (simulation, colliders) = (&self.simulation, &self.colliders.colliders);
        let dispatcher = simulation.narrow_phase.query_dispatcher();
        let queries = simulation.broad_phase.as_query_pipeline(dispatcher, &self.set.bodies, colliders, default());
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(CLEARANCE_M),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(HIGHEST_STEP_M),
                min_width: CharacterLength::Absolute(NARROWEST_STEP_M),
                include_dynamic_bodies: true,
            }),
            max_slope_climb_angle: STEEPEST_CLIMB_DEG.to_radians(),
            min_slope_slide_angle: STEEPEST_CLIMB_DEG.to_radians(),
            ..default()
        };
        let figure = rapier::Capsule::new_y(0.5 * HEIGHT_M - RADIUS_M, RADIUS_M);
        let middle = Pose { at: feet + 0.5 * HEIGHT_M * Vec3::Y, ..default() }.into();
        let moved = controller.move_shape(seconds, &queries, &figure, &middle, wanted, |_| {});
        let feet = feet + moved.translation;
        let plumb = rapier::Ray::new(feet + RADIUS_M * Vec3::Y, Vec3::NEG_Y);
        let below = queries.cast_ray(&plumb, 2.0 * RADIUS_M, true);
        let on_solid =
            below.and_then(|(collider, distance)| solid_of(colliders.get(collider)?).map(|_| plumb.point_at(distance)));
        Stride { feet, grounded: moved.grounded, on_solid }
    }
}
