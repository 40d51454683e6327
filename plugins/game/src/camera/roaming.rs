//! Flying and walking: the stances in which the camera turns about itself.

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;
use loadpath_bodies::{Physics, SolidQuery, Solids};
use loadpath_fluids::Fluids;
use loadpath_sim::{Edit, Hand, Origin, Player};
use loadpath_terrain::Terrain;

use super::{
    LookButton, SideView,
    walker::{Surroundings, Walker},
};
use crate::{
    base::{Frame, Pace},
    editing::MakeEdit,
    input::{Pointer, Steering},
};

const TURN_RAD_PER_PIXEL: f32 = 0.005;
const TURN_RAD_S: f32 = 1.6;
const FLYING_CLEARANCE_M: f32 = 0.5;
/// The walker's weight is moved each time they have gone this far.
const PACE_M: f32 = 0.6;
/// How much faster Shift makes either.
const HASTE: f32 = 2.5;
/// A longer frame than this counts as this long.
const LONGEST_FRAME_S: f32 = 0.25;

/// The camera, while it flies or walks.
type Roaming = (With<Camera3d>, Without<PanOrbitCamera>, Without<SideView>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (tread, turn, travel).chain().in_set(Frame::Input));
}

fn turn(
    eye: Option<Single<&mut Transform, Roaming>>,
    pointer: Res<Pointer>,
    mouse: Res<ButtonInput<MouseButton>>,
    button: Res<LookButton>,
    steering: Res<Steering>,
    time: Res<Time<Real>>,
    mut mouse_was_at: Local<Option<Vec2>>,
) {
    let from = std::mem::replace(&mut *mouse_was_at, pointer.mouse_at);
    let Some(mut eye) = eye else { return };
    let dragging = button.is_dragging(&mouse, &pointer);
    let dragged = from.zip(pointer.mouse_at).filter(|_| dragging).map(|(from, to)| to - from).unwrap_or_default();
    let by_keys = steering.look * Vec2::new(1.0, -1.0) * TURN_RAD_S * time.delta_secs().min(LONGEST_FRAME_S);
    let turn = dragged * TURN_RAD_PER_PIXEL + by_keys;
    let (yaw, pitch, _) = eye.rotation.to_euler(EulerRot::YXZ);
    eye.rotation = Quat::from_euler(EulerRot::YXZ, yaw - turn.x, (pitch - turn.y).clamp(-1.5, 1.5), 0.0);
}

fn travel(
    camera: Single<(&mut Transform, Option<&mut Walker>), Roaming>,
    steering: Res<Steering>,
    time: Res<Time<Real>>,
    terrain: Res<Terrain>,
    fluids: Res<Fluids>,
    physics: Res<Physics>,
) {
    let (mut eye, walker) = camera.into_inner();
    let travel = steering.travel * f32::from(!steering.taken);
    let (haste, seconds) = (if steering.shift { HASTE } else { 1.0 }, time.delta_secs().min(LONGEST_FRAME_S));
    eye.translation = match walker {
        None => fly(&terrain, *eye, travel * haste * seconds),
        Some(mut walker) => {
            let (yaw, ..) = eye.rotation.to_euler(EulerRot::YXZ);
            let heading = (Quat::from_rotation_y(yaw) * travel).xz().normalize_or_zero();
            let around = Surroundings { terrain: &terrain, fluids: &fluids, physics: &physics };
            walker.advance(around, heading * haste, steering.jump, seconds);
            walker.eyes()
        }
    };
}

/// Faster when higher, as the ground then seems to pass more slowly.
fn fly(terrain: &Terrain, eye: Transform, travel_s: Vec3) -> Vec3 {
    let floor_m = |at: Vec3| terrain.height_at(at.xz()).unwrap_or_default() + FLYING_CLEARANCE_M;
    let speed_m_s = (eye.translation.y - floor_m(eye.translation)).max(8.0);
    let reach = Vec3::splat(1.5 * terrain.size_m().max_element());
    let to = eye.translation + speed_m_s * (eye.rotation * travel_s.with_y(0.0) + travel_s.y * Vec3::Y);
    let to = to.clamp(-reach, reach.with_y(reach.y + floor_m(to)));
    let in_cave = |at: Vec3| terrain.caves().iter().any(|cave| cave.contains(at));
    match (in_cave(to), in_cave(eye.translation)) {
        (true, _) => to,
        (false, true) if to.y < floor_m(to) - FLYING_CLEARANCE_M => eye.translation,
        (false, _) => to.with_y(to.y.max(floor_m(to))),
    }
}

/// Puts the walker's weight on what they stand on. A lesson or a challenge is not to be loaded by its visitors.
fn tread(
    walker: Option<Single<&Walker>>,
    origin: Res<Origin>,
    pace: Res<Pace>,
    player: Res<Player>,
    solids: SolidQuery,
    mut edits: MessageWriter<MakeEdit>,
    mut trodden: Local<Option<Vec3>>,
) {
    let is_judged = origin.scenario.lesson.is_some() || origin.scenario.challenge.is_some();
    let underfoot = walker.and_then(|walker| walker.on_solid).filter(|_| !is_judged);
    let hand = match (underfoot, *trodden) {
        _ if pace.paused => return,
        (Some(at), last) if last.is_none_or(|last| last.distance(at) > PACE_M) => Hand::Stand(at),
        (None, Some(_)) if player.is_standing() => Hand::StepOff,
        _ => return,
    };
    // What was underfoot a frame ago may have fallen since.
    if underfoot.is_none_or(|at| solids.solid_near(at, 0.2).is_some()) {
        *trodden = underfoot;
        edits.write(MakeEdit::continuing(Edit::Hand(hand), true));
    }
}
