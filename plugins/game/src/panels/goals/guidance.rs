//! What helps a player into a challenge: its first tool and view, its coach, and its hints.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use loadpath_core::{Tick, input};
use loadpath_sim::{
    Edit, Origin,
    goals::{Advice, Challenge, Cue, Results},
};

use super::{GoalStep, Posed, is_challenge};
use crate::{
    base::Notices,
    camera::{Lens, Stance, TakeStance},
    session::Session,
    tools::{self, Rack, Toolbox},
    ui::{Cards, Layout, theme},
};

/// The pointer that shows a drag takes this long over it.
const DRAG_S: f32 = 2.0;

#[derive(Resource, Default)]
pub(super) struct Guidance {
    /// How many pieces of the coach's advice have been followed, and how many hints asked for.
    followed: usize,
    pub hints: usize,
    /// Whether the side view is to come back with the design.
    wants_side: bool,
    was_designing: bool,
}

impl Guidance {
    pub fn advice<'a>(&self, challenge: &'a Challenge) -> Option<&'a Advice> {
        challenge.coach.get(self.followed)
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (begin.run_if(resource_changed::<Posed>), follow).chain();
    app.init_resource::<Guidance>()
        .add_systems(Update, systems.in_set(GoalStep::Follow).run_if(is_challenge))
        .add_systems(EguiPrimaryContextPass, show_drag.in_set(Cards::Marks));
}

/// A level that names no tool hands over that of the obvious design, which is the stored mistake.
fn begin(
    origin: Res<Origin>,
    rack: Res<Rack>,
    mut toolbox: ResMut<Toolbox>,
    mut guidance: ResMut<Guidance>,
    session: Res<Session>,
    mut notices: ResMut<Notices>,
) {
    let Some(Challenge { mistake, tool, side_view, .. }) = &origin.scenario.challenge else { return };
    let obvious = match mistake.first() {
        Some(Edit::Build(blueprint)) if !blueprint.walls.is_empty() => tools::WALL,
        Some(Edit::Build(blueprint)) if !blueprint.blocks.is_empty() => tools::PLATE,
        Some(Edit::Sculpt(_)) => tools::RAISE,
        _ => tools::BEAM,
    };
    let named = tool.as_deref().map(|name| rack.named(name).ok_or_else(|| input::unknown("tool", name, rack.names())));
    toolbox.pick(named.and_then(|named| named.map_err(|error| notices.warn(error)).ok()).unwrap_or(obvious));
    let followed = if session.is_visiting() { usize::MAX } else { 0 };
    *guidance = Guidance { followed, wants_side: *side_view && !session.is_visiting(), ..default() };
}

/// A design that is drawn from the side is tested in the round.
fn follow(
    results: Results,
    (now, stance, rack): (Res<Tick>, Res<Stance>, Res<Rack>),
    (mut guidance, mut toolbox): (ResMut<Guidance>, ResMut<Toolbox>),
    mut stances: MessageWriter<TakeStance>,
) {
    let (Some(challenge), is_designing) = (results.challenge(), now.0 == 0) else { return };
    if let Some((advice, score)) = guidance.advice(challenge).and_then(|advice| Some((advice, results.score()?))) {
        // Only building can be taken back. A test that has been seen stays seen.
        let is_undone = |done: &Advice| is_designing && done.until == Cue::Built && !done.until.has_come(&score, *now);
        let undone = challenge.coach.iter().take(guidance.followed).position(is_undone);
        let next = guidance.followed + usize::from(advice.until.has_come(&score, *now));
        guidance.followed = undone.unwrap_or(next);
    }
    match (std::mem::replace(&mut guidance.was_designing, is_designing), is_designing) {
        (false, true) if guidance.wants_side => _ = stances.write(TakeStance(Stance::Side)),
        (true, false) => {
            guidance.wants_side = *stance == Stance::Side;
            stances.write_batch(guidance.wants_side.then_some(TakeStance(Stance::Orbit)));
            rack.named("Operate").filter(|_| challenge.live).into_iter().for_each(|tool| toolbox.pick(tool));
        }
        _ => {}
    }
}

fn show_drag(layout: Res<Layout>, guidance: Res<Guidance>, origin: Res<Origin>, lens: Lens, time: Res<Time<Real>>) {
    let drag = origin.scenario.challenge.as_ref().and_then(|challenge| guidance.advice(challenge)?.drag);
    let Some((from, to)) =
        drag.and_then(|(from, to)| lens.point(layout.context(), from).zip(lens.point(layout.context(), to)))
    else {
        return;
    };
    let painter = layout.context().layer_painter(egui::LayerId::background());
    painter.extend(egui::Shape::dashed_line(&[from, to], (3.0, egui::Color32::WHITE), 10.0, 7.0));
    [from, to].into_iter().for_each(|end| _ = painter.circle_stroke(end, 11.0, (3.0, theme::HIGHLIGHT)));
    let share = (1.5 * (time.elapsed_secs() / DRAG_S).fract() - 0.25).clamp(0.0, 1.0);
    painter.circle(from.lerp(to, share), 7.0, egui::Color32::WHITE, (2.0, theme::INK));
}
