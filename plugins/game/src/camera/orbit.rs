//! An orbit that stays over the map and out of the ground.

use bevy::prelude::*;
use bevy_panorbit_camera::{PanOrbitCamera, PanOrbitCameraSystemSet};
use loadpath_fluids::Fluids;
use loadpath_sim::Viewpoint;
use loadpath_terrain::Terrain;
use loadpath_view::FarLand;

use super::{LookButton, SideView, Stance, walker::Walker};
use crate::{
    base::Frame,
    input::{Pointer, Steering},
};

const CLEARANCE_M: f32 = 0.8;

/// Puts the camera in orbit at a viewpoint.
#[derive(Event)]
pub struct LookAt(pub Viewpoint);

pub fn plugin(app: &mut App) {
    app.add_observer(look)
        .add_systems(Update, steer.in_set(Frame::Input))
        .add_systems(PostUpdate, stay_above_ground.after(PanOrbitCameraSystemSet).before(TransformSystems::Propagate));
}

fn look(
    look_at: On<LookAt>,
    camera: Single<Entity, With<Camera3d>>,
    terrain: Res<Terrain>,
    mut stance: ResMut<Stance>,
    mut commands: Commands,
) {
    let view = look_at.0;
    let orbit = PanOrbitCamera {
        focus: view.look_at,
        target_focus: view.look_at,
        button_orbit: MouseButton::Right,
        button_pan: MouseButton::Right,
        modifier_pan: Some(KeyCode::ShiftLeft),
        pitch_upper_limit: Some(1.55),
        pitch_lower_limit: Some(-0.3),
        zoom_lower_limit: 0.15,
        zoom_upper_limit: Some((3.0 * terrain.size_m().max_element()).max(view.at.distance(view.look_at))),
        orbit_sensitivity: 0.6,
        // The pointer reads the wheel, together with the touchpad.
        zoom_sensitivity: 0.0,
        use_real_time: true,
        ..default()
    };
    *stance = Stance::Orbit;
    let eye = Transform::from_translation(view.at).looking_at(view.look_at, Vec3::Y);
    commands.entity(*camera).remove::<(Walker, SideView)>().insert((orbit, eye));
}

fn steer(
    mut orbit: Single<&mut PanOrbitCamera>,
    pointer: Res<Pointer>,
    steering: Res<Steering>,
    button: Res<LookButton>,
    time: Res<Time<Real>>,
    terrain: Res<Terrain>,
) {
    orbit.enabled = !pointer.on_panel;
    (orbit.button_orbit, orbit.button_pan) = (button.0, button.0);
    let seconds = time.delta_secs().min(0.1);
    orbit.target_yaw += 1.6 * steering.look.x * seconds - 0.12 * pointer.scroll.x;
    orbit.target_pitch += steering.look.y * seconds;
    orbit.target_radius *= (1.0 + 1.5 * steering.zoom * seconds) * 0.82_f32.powf(pointer.scroll.y);
    let walk = f32::from(!steering.taken) * steering.travel.with_y(0.0) * seconds;
    let from = orbit.target_focus;
    let to = from + Quat::from_rotation_y(orbit.target_yaw) * walk * orbit.target_radius.max(8.0);
    let place = to.xz().clamp(-0.5 * terrain.size_m(), 0.5 * terrain.size_m());
    let in_cave = terrain.caves().iter().any(|cave| cave.contains(from));
    let rise_m = terrain
        .height_at(place)
        .zip(terrain.height_at(from.xz()))
        .filter(|_| !in_cave)
        .map_or(0.0, |(to_m, from_m)| to_m - from_m);
    orbit.target_focus = Vec3::new(place.x, from.y + rise_m, place.y);
}

fn stay_above_ground(
    camera: Single<(&mut Transform, &PanOrbitCamera)>,
    (terrain, fluids, far): (Res<Terrain>, Res<Fluids>, Option<Res<FarLand>>),
) {
    let (mut eye, orbit) = camera.into_inner();
    let at = eye.translation.xz();
    let on_map = terrain
        .height_at(at)
        .zip(terrain.cell_at(at))
        .map(|(ground_m, cell)| ground_m + fluids.water().depth_m(cell) as f32);
    // The far land is drawn coarsely, so it gets more room.
    let Some(top_m) = on_map.or_else(|| Some(far?.height_at(&terrain, at) + 0.02 * orbit.target_radius)) else {
        return;
    };
    let lowest_m = top_m + CLEARANCE_M.min(0.1 * orbit.target_radius);
    if eye.translation.y < lowest_m && !terrain.caves().iter().any(|cave| cave.contains(eye.translation)) {
        eye.translation.y = lowest_m;
        eye.look_at(orbit.focus, Vec3::Y);
    }
}
