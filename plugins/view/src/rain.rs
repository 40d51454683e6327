//! Rain and wind, as streaks in a box that follows the camera.

use bevy::prelude::*;
use loadpath_core::Tick;
use loadpath_fluids::Fluids;
use loadpath_sim::Wind;

use crate::{ReducedMotion, ViewSystems};

/// These were chosen by eye.
const BOX_M: f32 = 36.0;
const FALL_M_S: Vec3 = Vec3::new(2.0, -14.0, 1.0);
const MOST_DROPS: f64 = 1600.0;
const RAIN: Color = Color::srgba(0.85, 0.92, 1.0, 0.22);
const GUST: Color = Color::srgba(1.0, 1.0, 1.0, 0.3);
/// A gentler wind shows only in the trees.
const SEEN_WIND_M_S: f32 = 8.0;
/// 1/g, 1/g² and 1/g³, where g⁴ = g + 1. Steps of these irrational lengths scatter points evenly in a cube.
const SCATTER: Vec3 = Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5);

/// They are drawn thinner than other lines.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Streaks;

pub fn plugin(app: &mut App) {
    let thin = GizmoConfig { line: GizmoLineConfig { width: 1.0, ..default() }, ..default() };
    app.insert_gizmo_config(Streaks, thin)
        .add_systems(PostUpdate, draw.in_set(ViewSystems::Draw).run_if(resource_equals(ReducedMotion(false))));
}

fn draw(
    mut lines: Gizmos<Streaks>,
    eye: Single<&Transform, With<Camera3d>>,
    (fluids, wind, tick): (Res<Fluids>, Res<Wind>, Res<Tick>),
) {
    let corner = eye.translation + eye.forward() * 0.6 * BOX_M - 0.5 * BOX_M;
    let scattered = |count: usize, velocity: Vec3| {
        let gone = (velocity.as_dvec3() * tick.seconds() % f64::from(BOX_M)).as_vec3();
        (0..count).map(move |index| {
            corner + ((index as f32 * SCATTER).fract() * BOX_M + gone - corner).rem_euclid(Vec3::splat(BOX_M))
        })
    };
    let (blowing, falling) = (wind.velocity_m_s(), FALL_M_S + 0.6 * wind.velocity_m_s());
    for at in scattered((150.0 * fluids.rain_mm_h().sqrt()).min(MOST_DROPS) as usize, falling) {
        lines.line(at, at + 0.07 * falling, RAIN);
    }
    for at in scattered((4.0 * (wind.speed_m_s - SEEN_WIND_M_S)) as usize, blowing) {
        lines.line_gradient(at, at + 0.12 * blowing, GUST.with_alpha(0.0), GUST);
    }
}
