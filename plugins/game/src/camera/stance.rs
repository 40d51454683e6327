//! Changing between orbiting, walking and flying.

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;
use loadpath_bodies::SolidQuery;
use loadpath_sim::Viewpoint;
use loadpath_terrain::Terrain;

use super::{Eye, FIELD_OF_VIEW, LookAt, SideView, perspective, side::EnterSideView, walker::Walker};
use crate::{
    base::{Frame, Notices, next_after},
    input::{Chord, Control, Keymap, RegisterKeys, pressed},
};

const WALKING_FIELD_OF_VIEW: f32 = 1.1;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Orbit,
    Walk,
    Fly,
    Side,
}

#[derive(Message)]
pub struct TakeStance(pub Stance);

impl Stance {
    pub const ALL: [Self; 3] = [Self::Orbit, Self::Walk, Self::Fly];

    pub fn name(self) -> &'static str {
        match self {
            Self::Orbit => "Orbit",
            Self::Walk => "Walk",
            Self::Fly => "Fly",
            Self::Side => "From the side",
        }
    }

    pub fn advice(self, keys: &Keymap) -> String {
        let key = |control| keys.chord(control);
        let moving = [Control::Forward, Control::Left, Control::Back, Control::Right]
            .map(|control| key(control).to_string())
            .join(" ");
        match self {
            Self::Orbit => format!("Right drag to circle, {moving} to move, and scroll to zoom."),
            Self::Side => {
                format!("Right drag to pan, and scroll to zoom. {} goes back to the 3D view.", key(Control::SideView))
            }
            Self::Walk => format!(
                "Right drag to look, {moving} to walk, {} to jump, and Shift to run.",
                key(Control::PauseOrJump)
            ),
            Self::Fly => format!(
                "Right drag to look, {moving} to fly, and {} and {} to rise and sink.",
                key(Control::Up),
                key(Control::Down)
            ),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Stance>()
        .add_message::<TakeStance>()
        .add_control(Control::Camera, Chord::plain(KeyCode::KeyC), "Orbit, walk or fly")
        .add_systems(Update, ask_for_next.in_set(Frame::Input).run_if(pressed(Control::Camera)))
        .add_systems(Update, (take, fit_lens.run_if(resource_changed::<Stance>)).chain().in_set(Frame::Follow));
}

fn ask_for_next(stance: Res<Stance>, mut requests: MessageWriter<TakeStance>) {
    requests.write(TakeStance(next_after(&Stance::ALL, *stance)));
}

fn take(
    mut requests: MessageReader<TakeStance>,
    mut stance: ResMut<Stance>,
    camera: Single<Entity, With<Camera3d>>,
    eye: Eye,
    terrain: Res<Terrain>,
    solids: SolidQuery,
    keys: Res<Keymap>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(&TakeStance(to)) = requests.read().last() else { return };
    let (view, from) = (eye.viewpoint(), *stance);
    if to != from {
        debug!("Stance: {to:?}");
        let ahead = (view.look_at - view.at).with_y(0.0).normalize_or(Vec3::NEG_Z);
        let mut camera = commands.entity(*camera);
        camera.remove::<(PanOrbitCamera, Walker, SideView)>();
        match (from, to) {
            (Stance::Walk, Stance::Orbit) => {
                commands.trigger(LookAt(Viewpoint { at: view.at - 10.0 * ahead + 6.0 * Vec3::Y, look_at: view.at }));
            }
            (_, Stance::Orbit) => commands.trigger(LookAt(view)),
            (_, Stance::Walk) => {
                let place = if from == Stance::Orbit { view.at.lerp(view.look_at, 0.7) } else { view.at };
                let walker = Walker::set_down(&terrain, &solids, place.xz());
                camera.insert((walker, Transform::from_translation(walker.eyes()).looking_to(ahead, Vec3::Y)));
            }
            (_, Stance::Fly) => {
                _ = camera.insert(Transform::from_translation(view.at).looking_at(view.look_at, Vec3::Y))
            }
            (_, Stance::Side) => commands.trigger(EnterSideView(view)),
        }
        *stance = to;
    }
    // The side view has a card that says how to use it.
    if ![from, to].contains(&Stance::Side) {
        notices.tell(to.advice(&keys));
    }
}

fn fit_lens(stance: Res<Stance>, mut lens: Single<&mut Projection, With<Camera3d>>) {
    if *stance != Stance::Side {
        **lens = perspective(if *stance == Stance::Walk { WALKING_FIELD_OF_VIEW } else { FIELD_OF_VIEW });
    }
}
