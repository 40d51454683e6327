//! Lessons and challenges in the window: the pages that list them, and the card beside the world.

mod bests;
mod campaign;
mod challenge;
mod challenge_card;
mod editor;
mod editor_form;
mod guidance;
mod lesson;
mod lesson_card;
mod library;
mod lists;
mod making;
mod map;
mod review;
mod sharing;
mod widgets;

use bevy::prelude::*;
use loadpath_core::{Tick, state::Restores};
use loadpath_sim::Origin;
use loadpath_view::Overlay;

use crate::base::{Arrival, Frame, Pace, WorldReplaced};

/// The name of the lesson or challenge in the window. It stays unchanged when that one begins again.
#[derive(Resource, Default, PartialEq)]
struct Posed(Option<String>);

/// Set by a visit to another world, which is there to be watched and so does not wait.
#[derive(Resource, Default)]
struct JustVisiting(bool);

/// Within [`Frame::Follow`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum GoalStep {
    /// Notices another world, and sets [`Posed`].
    Arrive,
    /// Follows a run or a test.
    Follow,
}

pub(super) fn plugin(app: &mut App) {
    let note_visit = |replaced: On<WorldReplaced>, mut visiting: ResMut<JustVisiting>| {
        visiting.0 = matches!(replaced.cause, Arrival::Visit { .. });
    };
    app.init_resource::<Posed>()
        .init_resource::<JustVisiting>()
        .add_observer(note_visit)
        .add_plugins((lesson::plugin, challenge::plugin, bests::plugin, lists::plugin))
        .add_plugins((campaign::plugin, editor::plugin, guidance::plugin, review::plugin, sharing::plugin))
        .configure_sets(Update, (GoalStep::Arrive, GoalStep::Follow).chain().in_set(Frame::Follow))
        .add_systems(Update, arrive.in_set(GoalStep::Arrive).run_if(resource_changed::<Restores>));
}

fn is_lesson(origin: Res<Origin>) -> bool {
    origin.scenario.lesson.is_some()
}

fn is_challenge(origin: Res<Origin>) -> bool {
    origin.scenario.challenge.is_some()
}

/// A lesson or a challenge waits at its beginning, and the world that follows it does not.
fn arrive(
    origin: Res<Origin>,
    tick: Res<Tick>,
    mut posed: ResMut<Posed>,
    mut pace: ResMut<Pace>,
    mut overlay: ResMut<Overlay>,
    mut visiting: ResMut<JustVisiting>,
) {
    let scenario = &origin.scenario;
    let (was_posed, is_posed) = (posed.0.is_some(), scenario.lesson.is_some() || scenario.challenge.is_some());
    if tick.0 == 0 && (is_posed || was_posed) {
        pace.paused = is_posed && !std::mem::take(&mut visiting.0);
    }
    if posed.set_if_neq(Posed(is_posed.then(|| scenario.name.clone()))) {
        let wanted = scenario.lesson.as_ref().and_then(|lesson| lesson.overlay_name()).map(Overlay::from);
        // An overlay that was asked for on the command line stays.
        if let Some(wanted) = wanted.or(was_posed.then_some(Overlay::None)) {
            *overlay = wanted;
        }
    }
}
