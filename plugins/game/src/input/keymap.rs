//! What the keys can do, and which key does each.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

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

/// A key, with or without Ctrl (Command on a Mac).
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
    /// The control that the next key pressed will be given to.
    pub rebinding: Option<Control>,
}

impl Keymap {
    pub fn chord(&self, control: Control) -> Chord {
        let usual = || self.usual.get(&control).map(|&(chord, _)| chord);
        self.changed.get(&control).copied().or_else(usual).unwrap_or(Chord::plain(KeyCode::Escape))
    }

    /// Every registered control, with its key and what it does.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Control, Chord, &'static str)> {
        self.usual.iter().map(|(&control, &(_, does))| (control, self.chord(control), does))
    }

    pub fn control(&self, chord: Chord) -> Option<Control> {
        self.entries().find(|&(_, own, _)| own == chord).map(|(control, ..)| control)
    }

    /// Whatever had the key gets this control's old one, so that nothing is left without.
    pub fn bind(&mut self, control: Control, chord: Chord) {
        if let Some(other) = self.control(chord) {
            self.changed.insert(other, self.chord(control));
        }
        self.changed.insert(control, chord);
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
            KeyCode::BracketLeft => "[",
            KeyCode::BracketRight => "]",
            KeyCode::Equal => "=",
            KeyCode::Minus => "−",
            _ => ["Key", "Digit", "Arrow"].iter().find_map(|kind| code.strip_prefix(kind)).unwrap_or(&code),
        };
        write!(out, "{}{name}", if self.ctrl { "Ctrl+" } else { "" })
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
