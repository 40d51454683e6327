//! The Throw tool, which lobs a ball at whatever is clicked.

use bevy::prelude::*;
use loadpath_bodies::{BodySpec, Shape};
use loadpath_connections::Blueprint;
use loadpath_core::Materials;
use loadpath_sim::Edit;

use super::{
    THROWING,
    kit::{Gesture, OptionsCard, Outline, Preview, RegisterTool, Tool},
    materials,
};
use crate::ui::theme::number;

/// A ball starts no farther than this from its target, so that it arrives soon.
const LONGEST_THROW_M: f32 = 45.0;
/// It starts this share of its range to one side, so that it does not hide the target.
const ASIDE: f32 = 0.12;
/// Its rolling friction, as a share of its radius. This is a game rule, which keeps it from rolling away.
const ROLLING_FRICTION: f32 = 0.12;

pub const THROW: Tool = Tool::new("Throw", "Click anything to throw a ball at it.")
    .in_group(THROWING, 0)
    .meeting_water()
    .previewing(Preview::Nothing);

#[derive(Resource)]
pub struct Ball {
    material: String,
    radius_m: f32,
    speed_m_s: f32,
}

impl Default for Ball {
    fn default() -> Self {
        Self { material: "granite".into(), radius_m: 0.8, speed_m_s: 35.0 }
    }
}

impl Ball {
    /// It leaves from beside the eye, on the arc that ends at the target.
    pub fn thrown(&self, eye: Vec3, target: Vec3) -> Edit {
        let (radius, ahead) = (self.radius_m, (target - eye).normalize_or(Vec3::NEG_Y));
        let range_m = (eye.distance(target) - 4.0 * radius).clamp(2.0 * radius, LONGEST_THROW_M);
        let at = target - ahead * range_m + ahead.cross(Vec3::Y).normalize_or_zero() * ASIDE * range_m;
        let ball = BodySpec {
            rolling_friction: ROLLING_FRICTION * radius,
            ..BodySpec::new(Shape::Ball { radius }, at, &self.material)
        };
        Edit::Build(Blueprint { bodies: vec![ball.thrown_at(target, range_m / self.speed_m_s)], ..default() })
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Ball>().add_tool(THROW).edit(plan).preview(preview).options(options);
}

fn plan(gesture: Res<Gesture>, ball: Res<Ball>) -> Option<Edit> {
    gesture.aim.map(|aim| ball.thrown(aim.ray.origin, aim.point))
}

fn preview(gesture: Res<Gesture>, ball: Res<Ball>, mut outline: Outline) {
    let Some(aim) = gesture.aim else { return };
    for share in [1.4, 0.5] {
        outline.ring(aim.point + 0.08 * aim.normal, aim.normal, share * ball.radius_m);
    }
}

fn options(mut card: OptionsCard, mut ball: ResMut<Ball>, all: Res<Materials>) {
    card.show_beside_hint(|ui| {
        materials::choose_structural(ui, &mut ball.material, &all);
        number(ui, "Radius", &mut ball.radius_m, 0.05..=4.0, "m");
        number(ui, "Speed", &mut ball.speed_m_s, 5.0..=120.0, "m/s");
    });
}

#[cfg(test)]
mod tests {
    use loadpath_mechanics::GRAVITY_M_S2;

    use super::*;

    #[test]
    fn a_ball_in_free_fall_would_pass_through_its_target() {
        let target = Vec3::new(30.0, 2.0, -10.0);
        let Edit::Build(blueprint) = Ball::default().thrown(Vec3::new(0.0, 20.0, 0.0), target) else { panic!() };
        let BodySpec { at, velocity, .. } = blueprint.bodies[0];
        let seconds = (target.x - at.x) / velocity.x;
        let reached = at + velocity * seconds - 0.5 * GRAVITY_M_S2 as f32 * seconds.powi(2) * Vec3::Y;
        assert!(reached.distance(target) < 1e-3, "{reached}");
    }
}
