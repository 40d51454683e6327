//! Who has worked on a world. It is a label that anyone can set, and proves nothing.

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;
use loadpath_core::{Keep, SavedState, input::Invalid};
use loadpath_diagnostics::Reporting;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// In characters.
pub const LONGEST_PUPIL_NAME: usize = 80;
/// Beyond this many, the newest takes the last one's place.
const MOST_SITTINGS: usize = 200;

/// Each time that someone has had the world open, from the first.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature(pub(crate) Vec<Sitting>);

/// One spell of work on one world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    /// Drawn by chance, so that two saves share it only if one was copied from the other.
    pub(crate) mark: u64,
    /// It may be empty.
    pub(crate) pupil: String,
}

impl Sitting {
    pub fn begin(pupil: &str) -> Result<Self, Invalid> {
        let mut sitting = Self { mark: RandomState::new().hash_one(0), pupil: String::new() };
        sitting.rename(pupil).map(|()| sitting)
    }

    pub fn rename(&mut self, pupil: &str) -> Result<(), Invalid> {
        if pupil.chars().count() > LONGEST_PUPIL_NAME || pupil.contains(char::is_control) {
            return Err(Invalid::new(format!("a pupil's name is one line of up to {LONGEST_PUPIL_NAME} characters")));
        }
        self.pupil = pupil.trim().into();
        Ok(())
    }
}

impl Signature {
    pub fn ends_with(&self, sitting: &Sitting) -> bool {
        self.0.last() == Some(sitting)
    }

    pub fn sign(&mut self, sitting: &Sitting) {
        let is_full = self.0.len() >= MOST_SITTINGS;
        self.0.pop_if(|last| is_full || last.mark == sitting.mark);
        self.0.push(sitting.clone());
    }

    /// The names that were given, the latest first, each once.
    pub fn pupils(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for Sitting { pupil, .. } in self.0.iter().rev() {
            if !pupil.is_empty() && !names.contains(pupil) {
                names.push(pupil.clone());
            }
        }
        names
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.save_resource_if_used::<Signature>("signature", Keep::Always)
        .report_if_used("pupil", |world| world.resource::<Signature>().pupils().first().map(|name| json!(name)));
}
