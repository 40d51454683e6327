//! What is written on each key of the player's keyboard.

use std::collections::BTreeMap;

use bevy::{input::keyboard::Key, prelude::*};

#[rustfmt::skip]
const LETTERS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
        KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};
const SIGNS: [(&str, KeyCode); 10] = [
    ("[", KeyCode::BracketLeft),
    ("]", KeyCode::BracketRight),
    ("+", KeyCode::Equal),
    ("=", KeyCode::Equal),
    ("-", KeyCode::Minus),
    (".", KeyCode::Period),
    (",", KeyCode::Comma),
    (";", KeyCode::Semicolon),
    ("/", KeyCode::Slash),
    ("'", KeyCode::Quote),
];

/// For each place that has been pressed, the key of a US keyboard that says the same.
#[derive(Default)]
pub(super) struct Lettering(BTreeMap<KeyCode, KeyCode>);

impl Lettering {
    /// A key that says nothing that a US keyboard has, such as a Cyrillic letter, goes by its place.
    pub fn learn(&mut self, place: KeyCode, meaning: &Key) {
        let Key::Character(text) = meaning else { return };
        let letter = match text.to_ascii_lowercase().as_bytes() {
            [letter @ b'a'..=b'z'] => Some(LETTERS[usize::from(letter - b'a')]),
            _ => None,
        };
        // A French keyboard needs Shift for its digits, and has signs under them.
        let is_digit = (KeyCode::Digit0..=KeyCode::Digit9).contains(&place) && !["[", "]"].contains(&text.as_str());
        let sign = SIGNS.iter().find(|sign| sign.0 == text.as_str() && !is_digit).map(|sign| sign.1);
        self.0.insert(place, letter.or(sign).unwrap_or(place));
    }

    pub fn on(&self, place: KeyCode) -> KeyCode {
        self.0.get(&place).copied().unwrap_or(place)
    }

    pub fn place_of(&self, lettered: KeyCode) -> KeyCode {
        self.0.iter().find(|(_, says)| **says == lettered).map_or(lettered, |(&place, _)| place)
    }

    pub fn sign(key: KeyCode) -> Option<&'static str> {
        SIGNS.iter().find(|sign| sign.1 == key).map(|sign| sign.0)
    }
}
