//! Putting the pupil's name in their saves. It is asked for once, after the first save, and may be left out.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::{LONGEST_PUPIL_NAME, Signature, Sitting};

use super::{Save, Session, visiting};
use crate::{
    base::{Act, Frame, Screen, WorldReplaced},
    input::Preferences,
    ui::{Cards, Layout, theme},
};

/// This spell of work on the world in the window.
#[derive(Resource, Default)]
struct Seated(Option<Sitting>);

/// There has been a save, and the player has never been asked for a name.
#[derive(Resource, Default)]
pub(super) struct AskingName(String);

pub fn plugin(app: &mut App) {
    let is_asked = resource_exists::<AskingName>.and_then(in_state(Screen::Playing));
    app.init_resource::<Seated>()
        .add_observer(|_: On<WorldReplaced>, mut seated: ResMut<Seated>| seated.0 = None)
        .add_systems(Update, sign.in_set(Frame::Act).after(Act::Time).before(Act::Session))
        .add_systems(EguiPrimaryContextPass, ask.in_set(Cards::Banners).after(visiting::draw).run_if(is_asked));
}

/// A world that is only being watched keeps the names that it came with.
fn sign(
    session: Res<Session>,
    preferences: Res<Preferences>,
    mut seated: ResMut<Seated>,
    mut signature: ResMut<Signature>,
) {
    let name = preferences.pupil.as_deref().unwrap_or_default();
    seated.0 = seated.0.take().or_else(|| Sitting::begin("").ok());
    if let Some(sitting) = seated.0.as_mut().filter(|_| !session.is_visiting())
        && sitting.rename(name).is_ok()
        && !signature.ends_with(sitting)
    {
        signature.sign(sitting);
    }
}

fn ask(
    mut layout: ResMut<Layout>,
    mut asking: ResMut<AskingName>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) {
    if preferences.pupil.is_none() {
        preferences.pupil = layout.banner("name", |ui| show(ui, &mut asking.0));
        if preferences.pupil.as_ref().is_some_and(|name| !name.is_empty()) {
            commands.write_message(Save(None));
        }
    } else {
        commands.remove_resource::<AskingName>();
    }
}

/// Returns the name, once the player has answered.
fn show(ui: &mut Ui, typed: &mut String) -> Option<String> {
    ui.label(tr("In a class? Your name can go in your saves, for your teacher. Settings can change it."));
    let row = ui.horizontal_wrapped(|ui| {
        pupil_field(ui, typed);
        let is_given = theme::button(ui, icon::CHECK, "Use it", !typed.trim().is_empty());
        let is_declined = theme::button(ui, icon::X, "No name", false);
        is_declined.then(String::new).or(is_given.then(|| typed.trim().into()))
    });
    row.inner
}

/// Returns whether it has changed.
pub fn pupil_field(ui: &mut Ui, name: &mut String) -> bool {
    let has_changed = theme::field(ui, name, "Your name (optional)", 170.0).changed();
    if has_changed {
        *name = name.chars().filter(|letter| !letter.is_control()).take(LONGEST_PUPIL_NAME).collect();
    }
    has_changed
}
