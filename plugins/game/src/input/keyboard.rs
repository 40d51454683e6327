//! Turns the keys pressed in a frame into the controls that they stand for.

use std::collections::BTreeSet;

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::{Chord, Control, Keymap};
use crate::base::{Frame, Menus, Page};

const CTRL: [KeyCode; 4] = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
/// Alt is never a control, since many keyboards need the right Alt to type brackets.
const ALT: [KeyCode; 2] = [KeyCode::AltLeft, KeyCode::AltRight];
const SHIFT: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

/// The controls that were pressed in this frame.
#[derive(Resource, Default)]
pub struct Presses(Vec<Control>);

/// Escape in play. Whatever has something to back out of does so in [`Frame::Input`], and marks it
/// used. If nothing does, it opens the menu.
#[derive(Resource, Default)]
pub struct Escape {
    in_play: bool,
    in_menus: bool,
    used: bool,
}

/// Whether the keyboard belongs to a text field.
#[derive(Resource, Default)]
pub(super) struct Typing(pub bool);

impl Presses {
    pub fn contains(&self, control: Control) -> bool {
        self.0.contains(&control)
    }
}

impl Escape {
    pub fn is_pressed(&self) -> bool {
        self.in_play
    }

    pub fn mark_used(&mut self) {
        self.used = true;
    }

    /// Whether it was pressed, in play or behind a menu, and nothing has used it.
    pub fn is_left_over(&self) -> bool {
        (self.in_play || self.in_menus) && !self.used
    }
}

/// A run condition.
pub fn pressed(control: Control) -> impl Fn(Res<Presses>) -> bool + Clone {
    move |presses| presses.contains(control)
}

pub trait RegisterKeys {
    /// Gives a control its usual key, and a line in the list of keys.
    fn add_control(&mut self, control: Control, usual: Chord, does: &'static str) -> &mut Self;

    /// Adds a control that writes a message when it is pressed.
    fn add_shortcut(
        &mut self,
        control: Control,
        usual: Chord,
        does: &'static str,
        message: impl Message + Clone,
    ) -> &mut Self;
}

impl RegisterKeys for App {
    fn add_control(&mut self, control: Control, usual: Chord, does: &'static str) -> &mut Self {
        let mut keymap = self.world_mut().resource_mut::<Keymap>();
        let rival = keymap.usual.iter().find(|&(&other, &(chord, _))| other == control || chord == usual);
        assert!(rival.is_none(), "{control:?} cannot have the key {usual}, because of {rival:?}");
        keymap.usual.insert(control, (usual, does));
        self
    }

    fn add_shortcut(
        &mut self,
        control: Control,
        usual: Chord,
        does: &'static str,
        message: impl Message + Clone,
    ) -> &mut Self {
        let write = move |mut commands: Commands| _ = commands.write_message(message.clone());
        self.add_control(control, usual, does).add_systems(Update, write.in_set(Frame::Input).run_if(pressed(control)))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Presses>()
        .init_resource::<Escape>()
        .init_resource::<Typing>()
        .add_systems(Update, stop_rebinding.before(read).in_set(Frame::Read).run_if(state_changed::<Page>));
}

/// A slow frame can hold both the press and the release of a key, so either counts.
fn held(keys: &ButtonInput<KeyCode>, any: &[KeyCode]) -> bool {
    any.iter().any(|&key| keys.pressed(key) || keys.just_released(key))
}

pub(super) fn ctrl_held(keys: &ButtonInput<KeyCode>) -> bool {
    held(keys, &CTRL)
}

pub(super) fn shift_held(keys: &ButtonInput<KeyCode>) -> bool {
    held(keys, &SHIFT)
}

pub(super) fn notice_typing(mut typing: ResMut<Typing>, mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>) {
    typing.0 = egui.get_mut().egui_wants_keyboard_input();
}

pub(super) fn learn_lettering(mut strokes: MessageReader<KeyboardInput>, mut keymap: ResMut<Keymap>) {
    for stroke in strokes.read().filter(|stroke| stroke.state.is_pressed()) {
        keymap.lettering.learn(stroke.key_code, &stroke.logical_key);
    }
}

fn stop_rebinding(mut keymap: ResMut<Keymap>) {
    keymap.rebinding = None;
}

/// A slow frame can hold a chord and then a plain key, so each takes the modifiers of its own moment.
pub(super) fn read(
    keys: Res<ButtonInput<KeyCode>>,
    mut strokes: MessageReader<KeyboardInput>,
    mut were_down: Local<BTreeSet<KeyCode>>,
    typing: Res<Typing>,
    menus: Menus,
    mut keymap: ResMut<Keymap>,
    mut presses: ResMut<Presses>,
    mut escape: ResMut<Escape>,
) {
    presses.0.clear();
    *escape = Escape::default();
    let mut down = std::mem::replace(&mut *were_down, keys.get_pressed().copied().collect());
    for &KeyboardInput { key_code: key, state, .. } in strokes.read() {
        if !state.is_pressed() {
            down.remove(&key);
            continue;
        }
        if !down.insert(key) || [&CTRL[..], &SHIFT, &ALT].iter().any(|all| all.contains(&key)) {
            continue;
        }
        let [ctrl, shift] = [&CTRL[..], &SHIFT].map(|any| any.iter().any(|modifier| down.contains(modifier)));
        let chord = Chord { key, ctrl };
        if let Some(rebinding) = keymap.rebinding.take() {
            if !matches!(key, KeyCode::Escape | KeyCode::Tab) {
                keymap.bind(rebinding, chord);
            }
        } else if typing.0 {
            continue;
        } else if key == KeyCode::Escape {
            (escape.in_play, escape.in_menus) = (!menus.cover_world(), menus.cover_world());
        } else {
            let control = meaning(&keymap, chord, shift);
            presses.0.extend(control.filter(|&control| control == Control::Keys || !menus.cover_world()));
        }
    }
}

/// Ctrl+S and Shift with Undo do what they do in other programs, though no list has them.
fn meaning(keymap: &Keymap, chord: Chord, shift: bool) -> Option<Control> {
    match keymap.control(chord) {
        Some(Control::Undo) if shift => Some(Control::Redo),
        None if chord.ctrl && keymap.lettering.on(chord.key) == KeyCode::KeyS => Some(Control::Save),
        control => control,
    }
}
