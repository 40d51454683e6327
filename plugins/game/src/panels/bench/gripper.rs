//! The player's mouse and keys, turned into edits of the gripper.

use bevy::prelude::*;
use loadpath_core::Tick;
use loadpath_sim::Edit;
use loadpath_tube_sort::{BenchEdit, Driver, Episode};

use crate::{
    input::{Control, Pointer, Presses, Steering},
    legacy::{Action, Actions},
};

const KEYS_M_S: f32 = 0.25;
const KEYS_DEG_S: f32 = 120.0;
/// The keys can send the aim this far ahead of the gripper.
const LEAD_M: f32 = 0.06;

#[derive(Resource)]
pub(super) struct Grip {
    /// Whether input goes to the gripper. It does not during a replay, which an edit would cut short.
    pub held: bool,
    /// Turns the gripper to suit the tube under it, until the player turns it.
    pub lines_up: bool,
    /// A place and a turn, and the last that were sent and when.
    aim: Option<(Vec2, f32)>,
    sent: Option<((Vec2, f32), Tick)>,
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
}

pub(super) fn steer(world: &mut World) {
    let mine = Episode::of(world).is_some_and(|episode| episode.bench.driver == Driver::Player);
    let taken = mine && world.resource::<Grip>().held;
    world.resource_mut::<Steering>().taken = taken;
    if !taken {
        return;
    }
    let cursor = world.resource::<Pointer>().over_world();
    let eye = world.query_filtered::<&Transform, With<Camera3d>>().single(world).copied().unwrap_or_default();
    let edits = world.resource_scope(|world, mut grip: Mut<Grip>| {
        Episode::of(world).map(|episode| grip.edits(world, episode, cursor, eye)).unwrap_or_default()
    });
    world.resource_mut::<Actions>().extend(edits.into_iter().map(|edit| Action::Edit(Edit::Bench(edit), false)));
}

impl Grip {
    fn edits(
        &mut self,
        world: &World,
        episode: &Episode,
        cursor: Option<(Ray3d, Vec2)>,
        eye: Transform,
    ) -> Vec<BenchEdit> {
        let (keys, seconds) = (world.resource::<Steering>(), world.resource::<Time<Real>>().delta_secs().min(0.1));
        let (gripper, gripper_deg) = episode.gripper();
        let (mut to, mut turn) = self.aim.unwrap_or((gripper.xz(), gripper_deg));
        let clicked = cursor.is_some() && world.resource::<ButtonInput<MouseButton>>().just_pressed(MouseButton::Left);
        if let Some((ray, pixel)) = cursor
            && (self.cursor.replace(pixel) != Some(pixel) || clicked)
            && let Some(place) = episode.place_along(world, ray)
        {
            to = place.clamp_length_max(2.0);
        }
        if keys.travel.xz() != Vec2::ZERO {
            let step = eye.right().xz().normalize_or_zero().rotate(keys.travel.xz()) * KEYS_M_S * seconds;
            to = gripper.xz() + (to + step - gripper.xz()).clamp_length_max(LEAD_M);
        }
        self.lines_up &= keys.turn == 0.0;
        turn = if self.lines_up { gripper_deg } else { (turn + keys.turn * KEYS_DEG_S * seconds).rem_euclid(180.0) };
        self.aim = Some((to, turn));

        // Once a control step at most, which keeps the log small.
        let (now, toggled) =
            (*world.resource::<Tick>(), clicked || world.resource::<Presses>().contains(Control::Grip));
        let is_news = |((sent_to, sent_turn), at): ((Vec2, f32), Tick)| {
            (sent_to.distance(to) > 5e-4 || (!self.lines_up && (sent_turn - turn).abs() > 0.5))
                && now.0.abs_diff(at.0) >= loadpath_core::clock::TICKS_PER_SLOW_STEP
        };
        let mut edits = Vec::new();
        if toggled || self.sent.is_none_or(is_news) {
            self.sent = Some(((to, turn), now));
            edits.push(BenchEdit::Steer { to, turn: (!self.lines_up).then_some(turn) });
        }
        edits.extend(toggled.then(|| if episode.will_be_closed() { BenchEdit::Release } else { BenchEdit::Grab }));
        edits
    }
}
