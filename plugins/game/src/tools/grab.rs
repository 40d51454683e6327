//! The Grab tool: what is clicked follows the cursor, at the distance at which it was taken.

use bevy::prelude::*;
use loadpath_sim::{Edit, Hand, Player};

use super::{
    THROWING,
    kit::{Aim, DAB_S, Gesture, Preview, RegisterTool, Tool, ToolSystems, Toolbox, Usage},
};
use crate::{editing::MakeEdit, input::Pointer};

const GRAB: Tool = Tool::new("Grab", "Drag anything. Let go while moving to throw it.")
    .in_group(THROWING, 1)
    .used_by(Usage::Hold)
    .previewing(Preview::Solid);

struct Grip {
    distance_m: f32,
    /// Where the hand was last sent, and how long ago.
    sent_to: Vec3,
    since_s: f32,
}

pub fn plugin(app: &mut App) {
    app.add_tool(GRAB);
    // It runs whatever is in hand, since picking another tool must let go.
    app.add_systems(Update, move_hand.in_set(ToolSystems::Plan));
}

fn move_hand(
    mut gesture: ResMut<Gesture>,
    toolbox: Res<Toolbox>,
    pointer: Res<Pointer>,
    player: Res<Player>,
    time: Res<Time<Real>>,
    mut edits: MessageWriter<MakeEdit>,
    mut grip: Local<Option<Grip>>,
) {
    let (in_hand, is_held) = (toolbox.in_hand() == GRAB, player.held().is_some());
    let hand = match (&mut *grip, gesture.aim.filter(|_| in_hand && pointer.pressed)) {
        (Some(_), _) if !in_hand || !pointer.down || !is_held => {
            *grip = None;
            is_held.then_some(Hand::Release)
        }
        (Some(grip), _) => grip.follow(gesture.ray, time.delta_secs()),
        (None, Some(Aim { solid: Some(_), ray, point, .. })) => {
            *grip = Some(Grip { distance_m: ray.origin.distance(point), sent_to: point, since_s: DAB_S });
            Some(Hand::Grab(point))
        }
        // A save or a rewind can leave something hanging from a hand that is no longer there.
        (None, Some(_)) => is_held.then_some(Hand::Release),
        (None, None) => None,
    };
    edits.write_batch(hand.map(|hand| MakeEdit::new(Edit::Hand(hand))));
    if grip.is_some() {
        // Nothing else can be taken meanwhile, so nothing is to be previewed.
        gesture.aim = None;
    }
}

impl Grip {
    fn follow(&mut self, ray: Option<Ray3d>, seconds: f32) -> Option<Hand> {
        self.since_s += seconds;
        let to = Some(ray?.get_point(self.distance_m)).filter(|&to| self.since_s >= DAB_S && to != self.sent_to)?;
        (self.sent_to, self.since_s) = (to, 0.0);
        Some(Hand::Move(to))
    }
}
