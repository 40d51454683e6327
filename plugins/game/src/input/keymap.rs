//! What the keys can do, and which key does each.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::lettering::Lettering;

/// The names by which `settings.ron` knows the keys, in the order that the game lists them. The
/// feature that answers a control registers its usual key and says what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Control {
    Forward,
    Back,
    Left,
    Right,
    Up,
    Down,
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
    ZoomIn,
    ZoomOut,
    Camera,
    SideView,
    UseTool,
    PauseOrJump,
    Pause,
    Step,
    /// A button of the tool bar, counted from 0.
    Tools(u8),
    TurnLeft,
    TurnRight,
    Mirror,
    Copy,
    Move,
    Delete,
    Undo,
    Redo,
    Slower,
    Faster,
    Rewind,
    FirstBreak,
    Test,
    Return,
    Grip,
    Overlay,
    Weather,
    Instruments,
    Study,
    Debug,
    Photo,
    Film,
    Save,
    Load,
    Keys,
}

impl Control {
    /// These lie under the fingers of one hand, whatever their keys say. Any other goes by what is written on its key.
    pub(super) fn follows_position(self) -> bool {
        use Control::*;
        matches!(self, Forward | Back | Left | Right | Up | Down | TurnLeft | TurnRight)
    }
}

/// A key, named as on a US keyboard, with or without Ctrl (Command on a Mac).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chord {
    pub key: KeyCode,
    #[serde(default)]
    pub ctrl: bool,
}

impl Chord {
    pub const fn plain(key: KeyCode) -> Self {
        Self { key, ctrl: false }
    }

    pub const fn ctrl(key: KeyCode) -> Self {
        Self { key, ctrl: true }
    }
}

#[derive(Resource, Default)]
pub struct Keymap {
    /// Each registered control, with its usual key and what it does.
    pub(super) usual: BTreeMap<Control, (Chord, &'static str)>,
    /// The keys that the player has changed.
    pub(super) changed: BTreeMap<Control, Chord>,
    /// What the player's keys are known to say. No system tells that before a key is pressed.
    pub(super) lettering: Lettering,
    /// The control that the next key pressed will be given to.
    pub rebinding: Option<Control>,
}

impl Keymap {
    fn bound(&self, control: Control) -> Chord {
        let usual = || self.usual.get(&control).map(|&(chord, _)| chord);
        self.changed.get(&control).copied().or_else(usual).unwrap_or(Chord::plain(KeyCode::Escape))
    }

    /// A control's key, by what is written on it.
    pub fn chord(&self, control: Control) -> Chord {
        let bound = self.bound(control);
        if control.follows_position() { self.lettered(bound) } else { bound }
    }

    fn lettered(&self, place: Chord) -> Chord {
        Chord { key: self.lettering.on(place.key), ..place }
    }

    /// Every registered control, with its key and what it does.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Control, Chord, &'static str)> {
        self.usual.iter().map(|(&control, &(_, does))| (control, self.chord(control), does))
    }

    /// What the key in this place does.
    pub fn control(&self, place: Chord) -> Option<Control> {
        let find = |by_position: bool, chord: Chord| {
            self.usual.keys().copied().find(|&own| own.follows_position() == by_position && self.bound(own) == chord)
        };
        find(true, place).or_else(|| find(false, self.lettered(place)))
    }

    /// Gives a control the key in this place. Whatever had it gets this control's old one, so that nothing is left without.
    pub fn bind(&mut self, control: Control, place: Chord) {
        let old = self.bound(control);
        let freed =
            if control.follows_position() { old } else { Chord { key: self.lettering.place_of(old.key), ..old } };
        for (taker, place) in self.control(place).map(|other| (other, freed)).into_iter().chain([(control, place)]) {
            self.changed.insert(taker, if taker.follows_position() { place } else { self.lettered(place) });
        }
    }

    /// Puts each control's key where a hint names the control in braces, as in `{Undo}` or `{Tools8}`.
    pub fn fill(&self, hint: &str) -> String {
        self.entries().filter(|_| hint.contains('{')).fold(hint.into(), |hint: String, (control, chord, _)| {
            hint.replace(&format!("{{{control:?}}}").replace(['(', ')'], ""), &chord.to_string())
        })
    }

    pub fn restore_usual(&mut self) {
        self.changed.clear();
    }

    /// A tooltip, with its key.
    pub fn tip(&self, text: &str, control: Control) -> String {
        format!("{text} ({})", self.chord(control))
    }
}

impl std::fmt::Display for Chord {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let code = format!("{:?}", self.key);
        let name = match self.key {
            KeyCode::Space => "Space",
            KeyCode::Enter => "Enter",
            KeyCode::Backspace => "Backspace",
            KeyCode::Delete => "Del",
            KeyCode::ArrowLeft => "←",
            KeyCode::ArrowRight => "→",
            KeyCode::ArrowUp => "↑",
            KeyCode::ArrowDown => "↓",
            KeyCode::Equal => "+",
            key => Lettering::sign(key).or(code.strip_prefix("Key")).or(code.strip_prefix("Digit")).unwrap_or(&code),
        };
        let modifier = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        if self.ctrl { write!(out, "{modifier}+{name}") } else { out.write_str(name) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_keeps_a_key_of_its_own_when_one_takes_anothers() {
        let usual = [(Control::Forward, KeyCode::KeyW), (Control::Rewind, KeyCode::Backspace)];
        let mut keys =
            Keymap { usual: usual.map(|(control, key)| (control, (Chord::plain(key), ""))).into(), ..default() };
        keys.bind(Control::Rewind, Chord::plain(KeyCode::KeyW));
        assert_eq!(
            [Control::Rewind, Control::Forward].map(|control| keys.chord(control).to_string()),
            ["W", "Backspace"]
        );
        for (control, chord, _) in keys.entries() {
            assert_eq!(keys.control(chord), Some(control));
        }
    }
}
