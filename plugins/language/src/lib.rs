//! The player's language.
//!
//! The simulation and the game compose their text in English, since much of it goes into records and JSON too. It is
//! put into the player's language at the last moment, by [`tr`]: `assets/languages/en` says which Fluent message a
//! text is, and the chosen language's files say how that message reads.
//!
//! ```
//! use loadpath_language::Language;
//!
//! let german = Language::built_in("de").unwrap();
//! assert_eq!(german.translate("1.5 m"), "1,5 m");
//! ```

mod numbers;
mod phrases;
mod rendering;
mod shelf;
mod vetting;

use std::sync::{Arc, RwLock};

pub use rendering::Language;
pub use shelf::{Listing, PSEUDO_TAG, Shelf};

/// The window has one language, and text is drawn from too many places to hand it to each. Records and JSON never use it.
static SPOKEN: RwLock<Option<Arc<Language>>> = RwLock::new(None);

/// Makes this the language of [`tr`], in the whole program.
pub fn speak(language: Language) {
    *SPOKEN.write().unwrap_or_else(|poisoned| poisoned.into_inner()) = Some(Arc::new(language));
}

/// English, until another is spoken.
pub fn spoken() -> Arc<Language> {
    SPOKEN.read().ok().and_then(|spoken| spoken.clone()).unwrap_or_else(Language::english)
}

/// English text, in the player's language and with their marks in its numbers. What is not known stays as it is.
pub fn tr(english: impl AsRef<str>) -> String {
    spoken().translate(english.as_ref())
}
