//! The first minute: one thing to try at a time, each ticked off by doing it.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{RichText, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::Edit;

use super::start::Started;
use crate::{
    base::{Arrival, Frame, WorldReplaced},
    editing::EditMade,
    input::{Control, Keymap, Preferences},
    playback::{FirstBreakShown, SomethingBroke, TogglePause},
    ui::{Cards, Layout, theme},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Deed {
    Break,
    SeeWhy,
    Resume,
    Raise,
    Pour,
    Build,
}

const DEEDS: [Deed; 6] = [Deed::Break, Deed::SeeWhy, Deed::Resume, Deed::Raise, Deed::Pour, Deed::Build];

/// How many deeds are done, while the first minute lasts.
#[derive(Resource, Default)]
struct Coach(Option<usize>);

pub fn plugin(app: &mut App) {
    let saw_pause = |mut coach: ResMut<Coach>| coach.saw(Deed::Resume);
    app.init_resource::<Coach>()
        .add_observer(|started: On<Started>, mut coach: ResMut<Coach>| coach.0 = started.coached.then_some(0))
        .add_observer(|_: On<SomethingBroke>, mut coach: ResMut<Coach>| coach.saw(Deed::Break))
        .add_observer(|_: On<FirstBreakShown>, mut coach: ResMut<Coach>| coach.saw(Deed::SeeWhy))
        .add_observer(watch_edits)
        .add_observer(reset)
        .add_systems(Update, saw_pause.in_set(Frame::Follow).run_if(on_message::<TogglePause>))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Advice));
}

fn watch_edits(made: On<EditMade>, mut coach: ResMut<Coach>) {
    match &made.0 {
        Edit::Sculpt(_) => coach.saw(Deed::Raise),
        Edit::Pour(_) => coach.saw(Deed::Pour),
        Edit::Build(blueprint) if blueprint.bodies.is_empty() => coach.saw(Deed::Build),
        _ => {}
    }
}

/// The advice is about the island, so it ends with it.
fn reset(replaced: On<WorldReplaced>, mut coach: ResMut<Coach>) {
    if replaced.cause == Arrival::Opened {
        coach.0 = None;
    }
}

impl Deed {
    fn advice(self, keys: &Keymap) -> (&'static str, String) {
        let key = |control| keys.chord(control);
        match self {
            Self::Break => ("Break something", "Click the brick gatehouse to throw a ball at it.".into()),
            Self::SeeWhy => (
                "See why it broke",
                format!("Press {} to watch the first break in slow motion.", key(Control::FirstBreak)),
            ),
            Self::Resume => (
                "Time is yours",
                format!("{} pauses and goes on. Drag the timeline, at the top, to go back.", key(Control::PauseOrJump)),
            ),
            Self::Raise => (
                "Shape the land",
                format!(
                    "Press {}, and hold the button on the grass. Right drag or the arrow keys look around.",
                    key(Control::Tools(1))
                ),
            ),
            Self::Pour => (
                "Pour water",
                format!(
                    "Press {} for water or {} for lava, and pour it on your hill.",
                    key(Control::Tools(4)),
                    key(Control::Tools(5))
                ),
            ),
            Self::Build => (
                "Build",
                format!("Press {} and stack some blocks. Build out sideways until they snap.", key(Control::Tools(7))),
            ),
        }
    }
}

impl Coach {
    fn saw(&mut self, deed: Deed) {
        if let Some(done) = self.0.as_mut().filter(|done| DEEDS.get(**done) == Some(&deed)) {
            *done += 1;
            debug!("First minute: {deed:?} done");
        }
    }
}

fn draw(mut layout: ResMut<Layout>, mut coach: ResMut<Coach>, keys: Res<Keymap>, mut preferences: ResMut<Preferences>) {
    let Some(done) = coach.0 else { return };
    let ended = layout.side("coach", |ui| show(ui, done, &keys));
    if ended || done == DEEDS.len() {
        preferences.first_minute_done = true;
    }
    if ended {
        coach.0 = None;
        debug!("First minute: ended");
    }
}

/// Returns whether the player has had enough.
fn show(ui: &mut Ui, done: usize, keys: &Keymap) -> bool {
    let last = || {
        (
            "That is all there is to it",
            format!(
                "{} takes you there on foot. Escape opens the challenges and lessons.",
                keys.chord(Control::Camera)
            ),
        )
    };
    let (title, advice) = DEEDS.get(done).map_or_else(last, |deed| deed.advice(keys));
    let mut ended = false;
    ui.horizontal(|ui| {
        let marks: String =
            (0..DEEDS.len()).map(|deed| if deed < done { icon::CHECK_CIRCLE } else { icon::CIRCLE }).collect();
        ui.label(RichText::new(tr(marks)).size(17.0).color(theme::palette(ui).accent));
        theme::from_right(ui, |ui| {
            let (mark, text) = if done < DEEDS.len() { (icon::X, "Skip") } else { (icon::CHECK, "Done") };
            ended = theme::button(ui, mark, text, done == DEEDS.len());
        });
    });
    ui.label(RichText::new(tr(title)).heading());
    ui.label(tr(advice));
    ended
}
