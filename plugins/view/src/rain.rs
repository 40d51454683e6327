//! Rain, as streaks in a box that follows the camera.

use bevy::prelude::*;
use loadpath_core::Tick;
use loadpath_fluids::Fluids;

use crate::ViewSystems;

/// These were chosen by eye.
const BOX_M: f32 = 36.0;
const FALL_M_S: Vec3 = Vec3::new(2.0, -14.0, 1.0);
const MOST_DROPS: f64 = 1200.0;
const STREAK: Color = Color::srgba(0.85, 0.92, 1.0, 0.2);
/// 1/g, 1/g² and 1/g³, where g⁴ = g + 1. Steps of these irrational lengths scatter points evenly in a cube.
const SCATTER: Vec3 = Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5);

/// Rain is drawn thinner than other lines.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Streaks;

pub fn plugin(app: &mut App) {
    let thin = GizmoConfig { line: GizmoLineConfig { width: 1.0, ..default() }, ..default() };
    app.insert_gizmo_config(Streaks, thin).add_systems(PostUpdate, draw.in_set(ViewSystems::Draw));
}

fn draw(mut lines: Gizmos<Streaks>, eye: Single<&Transform, With<Camera3d>>, fluids: Res<Fluids>, tick: Res<Tick>) {
    let drops = (60.0 * fluids.rain_mm_h().sqrt()).min(MOST_DROPS) as usize;
    let corner = eye.translation + eye.forward() * 0.6 * BOX_M - 0.5 * BOX_M;
    let fallen = FALL_M_S * (tick.seconds() % f64::from(BOX_M)) as f32;
    for drop in 0..drops {
        let start = (drop as f32 * SCATTER).fract() * BOX_M;
        let at = corner + (start + fallen - corner).rem_euclid(Vec3::splat(BOX_M));
        lines.line(at, at + 0.07 * FALL_M_S, STREAK);
    }
}
