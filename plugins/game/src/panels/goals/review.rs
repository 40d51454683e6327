//! A test's report, which is kept while the player goes back to its moments, and the names over the village.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_core::Tick;
use loadpath_language::tr;
use loadpath_sim::goals::{Results, Score};
use loadpath_village::{Fate, Kind, Village};

use super::{
    GoalStep, is_challenge,
    widgets::{verdict, verdict_line},
};
use crate::{
    base::WorldReplaced,
    camera::{Lens, Stance},
    editing::EditMade,
    playback::ShowMoment,
    ui::{Cards, Layout, theme},
};

/// A name stands this far above its place, or above a low one.
const NAME_ABOVE_M: [f32; 2] = [4.5, 1.0];

/// The score at the furthest that this test has run.
#[derive(Resource, Default)]
pub(super) struct Review(pub Option<(Tick, Score)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Review>()
        .add_observer(|_: On<WorldReplaced>, mut review: ResMut<Review>| review.0 = None)
        .add_observer(|_: On<EditMade>, mut review: ResMut<Review>| review.0 = None)
        .add_systems(Update, note.in_set(GoalStep::Follow).run_if(is_challenge))
        .add_systems(EguiPrimaryContextPass, name_places.in_set(Cards::Marks).run_if(is_challenge));
}

fn note(mut review: ResMut<Review>, results: Results, now: Res<Tick>) {
    if now.0 == 0 || review.0.as_ref().is_none_or(|(furthest, _)| *now >= *furthest) {
        review.0 = results.score().map(|score| (*now, score));
    }
}

fn name_places(
    layout: Res<Layout>,
    review: Res<Review>,
    lens: Lens,
    (now, stance, village): (Res<Tick>, Res<Stance>, Res<Village>),
) {
    let fates = review.0.iter().flat_map(|(_, score)| &score.fates).filter(|_| *stance != Stance::Side);
    for fate in fates {
        let is_lost = fate.saved == Some(false) && fate.moment <= Some(*now);
        let kind = village.places().iter().find(|place| place.spec.name == fate.name).map(|place| &place.spec.kind);
        let is_low = matches!(kind, Some(Kind::Vehicle { .. } | Kind::Field { .. } | Kind::Road { .. }));
        let point = lens
            .point(layout.context(), fate.at + Vec3::Y * NAME_ABOVE_M[usize::from(is_low)])
            .filter(|_| is_lost || !fate.spare);
        if let Some(point) = point {
            let text = if is_lost { format!("{} {}", icon::X_CIRCLE, fate.name) } else { fate.name.clone() };
            theme::tag(layout.context(), point, text, |palette| if is_lost { palette.alert } else { palette.text });
        }
    }
}

/// A line that goes to its moment when it is clicked.
fn line(ui: &mut Ui, text: &str, met: Option<bool>, moment: Option<ShowMoment>) -> Option<ShowMoment> {
    if moment.is_none() {
        verdict_line(ui, text, met);
    }
    let button = egui::Button::new(verdict(ui, text, met).underline()).frame(false).small().wrap();
    moment.filter(|_| ui.add(button).on_hover_text(tr("Go to this moment")).clicked())
}

/// Each goal and each place, with the losses first and in order. Returns the moment that was asked for.
pub(super) fn report(ui: &mut Ui, score: &Score, now: Tick) -> Option<ShowMoment> {
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut asked = None;
    for (text, met) in &score.goals {
        let moment = score.lost_at_s.filter(|_| *met == Some(false)).map(|seconds| ShowMoment(Tick::at(seconds), None));
        asked = line(ui, text, *met, moment).or(asked);
    }
    let mut fates: Vec<&Fate> = score.fates.iter().filter(|fate| !fate.spare || fate.saved == Some(false)).collect();
    fates.sort_by_key(|fate| (fate.saved != Some(false), fate.moment));
    for fate in fates {
        // What came through has no moment of its own, and is shown as it now is.
        let moment = fate.saved.map(|_| ShowMoment(fate.moment.unwrap_or(now), Some(fate.at)));
        let text = if fate.spare { format!("{} (not a goal)", fate.text) } else { fate.text.clone() };
        asked = line(ui, &text, fate.saved, moment).or(asked);
    }
    let spared: Vec<&Fate> = score.fates.iter().filter(|fate| fate.spare && fate.saved == Some(true)).collect();
    if !spared.is_empty() {
        let lines: Vec<&str> = spared.iter().map(|fate| fate.text.as_str()).collect();
        ui.weak(tr(format!("Other places that came through: {}", spared.len()))).on_hover_text(tr(lines.join("\n")));
    }
    asked
}
