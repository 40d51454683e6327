//! The player's mouse and keys, turned into edits of the gripper.

use bevy::prelude::*;
use loadpath_core::{Tick, clock::TICKS_PER_SLOW_STEP};
use loadpath_sim::Edit;
use loadpath_tube_sort::{BenchEdit, BenchQuery, CurrentEpisode, Driver};

use crate::{
    base::{Frame, WorldReplaced},
    camera::Eye,
    editing::MakeEdit,
    input::{Chord, Control, Pointer, Presses, RegisterKeys, Steering},
};

// These were all chosen by feel.
const KEYS_M_S: f32 = 0.25;
const KEYS_DEG_S: f32 = 120.0;
/// The keys can send the aim this far ahead of the gripper.
const LEAD_M: f32 = 0.06;
/// The cursor can send it this far from the middle of the bench.
const REACH_M: f32 = 2.0;
/// A slow frame moves it no further than one of this length.
const LONGEST_FRAME_S: f32 = 0.1;
/// A smaller change of aim is not worth an edit.
const LEAST_MOVE_M: f32 = 5e-4;
const LEAST_TURN_DEG: f32 = 0.5;

#[derive(Clone, Copy)]
struct Aim {
    to: Vec2,
    turn_deg: f32,
}

#[derive(Resource)]
pub(super) struct Grip {
    /// Whether input goes to the gripper. It does not during a replay, which an edit would cut short.
    held: bool,
    /// Turns the gripper to suit the tube under it, until the player turns it.
    pub lines_up: bool,
    aim: Option<Aim>,
    /// The last aim that was made an edit, and when.
    sent: Option<(Aim, Tick)>,
    /// A cursor that has not moved from here leaves the aim to the keys.
    cursor: Option<Vec2>,
}

impl Default for Grip {
    fn default() -> Self {
        Self { held: false, lines_up: true, aim: None, sent: None, cursor: None }
    }
}

impl Grip {
    pub fn hold(&mut self, held: bool) {
        (self.held, self.aim, self.sent) = (held, None, None);
    }

    /// Whether the player is working the gripper of a bench with this driver.
    pub fn has(&self, driver: Driver) -> bool {
        self.held && driver == Driver::Player
    }

    /// Once a control step at most, which keeps the log small.
    fn is_news(&self, aim: Aim, now: Tick) -> bool {
        self.sent.is_none_or(|(sent, at)| {
            let turned = !self.lines_up && (sent.turn_deg - aim.turn_deg).abs() > LEAST_TURN_DEG;
            (sent.to.distance(aim.to) > LEAST_MOVE_M || turned) && now.0.abs_diff(at.0) >= TICKS_PER_SLOW_STEP
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    let steering = (follow_input, send).chain().run_if(|steering: Res<Steering>| steering.taken);
    app.init_resource::<Grip>()
        .add_control(Control::Grip, Chord::plain(KeyCode::KeyG), "Work the gripper")
        .add_observer(|_: On<WorldReplaced>, mut grip: ResMut<Grip>| (grip.aim, grip.sent) = (None, None))
        .add_systems(Update, (take_input, steering).chain().in_set(Frame::Input));
}

fn take_input(grip: Res<Grip>, episode: Res<CurrentEpisode>, mut steering: ResMut<Steering>) {
    steering.taken = episode.get().is_some_and(|episode| grip.has(episode.bench.driver));
}

fn follow_input(
    mut grip: ResMut<Grip>,
    (episode, scene): (Res<CurrentEpisode>, BenchQuery),
    (pointer, keys, clock): (Res<Pointer>, Res<Steering>, Res<Time<Real>>),
    eye: Eye,
) {
    let Some(episode) = episode.get() else { return };
    let ((gripper, gripper_deg), seconds) = (episode.gripper(), clock.delta_secs().min(LONGEST_FRAME_S));
    let Aim { mut to, turn_deg } = grip.aim.unwrap_or(Aim { to: gripper.xz(), turn_deg: gripper_deg });
    if let Some((ray, pixel)) = pointer.over_world()
        && (grip.cursor.replace(pixel) != Some(pixel) || pointer.pressed)
        && let Some(place) = episode.place_along(&scene, ray)
    {
        to = place.clamp_length_max(REACH_M);
    }
    if keys.travel.xz() != Vec2::ZERO {
        let step = eye.transform().right().xz().normalize_or_zero().rotate(keys.travel.xz()) * KEYS_M_S * seconds;
        to = gripper.xz() + (to + step - gripper.xz()).clamp_length_max(LEAD_M);
    }
    grip.lines_up &= keys.turn == 0.0;
    let turned_deg = (turn_deg + keys.turn * KEYS_DEG_S * seconds).rem_euclid(180.0);
    grip.aim = Some(Aim { to, turn_deg: if grip.lines_up { gripper_deg } else { turned_deg } });
}

fn send(
    mut grip: ResMut<Grip>,
    mut edits: MessageWriter<MakeEdit>,
    (episode, now): (Res<CurrentEpisode>, Res<Tick>),
    (pointer, presses): (Res<Pointer>, Res<Presses>),
) {
    let Some((episode, aim)) = episode.get().zip(grip.aim) else { return };
    let toggled = (pointer.pressed && pointer.over_world().is_some()) || presses.contains(Control::Grip);
    let mut make = |edit: BenchEdit| _ = edits.write(MakeEdit::new(Edit::Bench(edit)));
    if toggled || grip.is_news(aim, *now) {
        grip.sent = Some((aim, *now));
        make(BenchEdit::Steer { to: aim.to, turn: (!grip.lines_up).then_some(aim.turn_deg) });
    }
    if toggled {
        make(if episode.will_be_closed() { BenchEdit::Release } else { BenchEdit::Grab });
    }
}
