//! The lessons and challenges that there are to open: the built-in ones, then those in the data folder.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_core::input::{self, Invalid};
use loadpath_sim::{Scenario, goals};

use super::bests::{self, Best};
use crate::{
    base::{
        Notices,
        files::{Files, Shelf},
    },
    session::OpenWorld,
};

enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
}

pub(super) struct Entry {
    source: Source,
    pub scenario: Scenario,
}

impl Entry {
    /// Its name among the built-in ones.
    pub fn built_in(&self) -> Option<&'static str> {
        match self.source {
            Source::BuiltIn(name) => Some(name),
            Source::File(_) => None,
        }
    }

    pub fn open(&self) -> OpenWorld {
        let origin = self.scenario.clone().into();
        match &self.source {
            Source::BuiltIn(_) => OpenWorld::new(origin),
            Source::File(path) => OpenWorld::from_file(origin, path.clone()),
        }
    }
}

/// Read when a page opens, and again once something is added.
#[derive(Resource, Default)]
pub(super) struct Library {
    pub entries: Vec<Entry>,
    pub unreadable: Vec<Invalid>,
    /// By the challenge's name.
    pub bests: BTreeMap<String, Best>,
}

/// Keeps the [`Library`] in step with the data folder.
#[derive(SystemParam)]
pub(super) struct Librarian<'w> {
    pub library: ResMut<'w, Library>,
    files: Res<'w, Files>,
    notices: ResMut<'w, Notices>,
}

impl Librarian<'_> {
    pub fn refresh(&mut self) {
        let built_in =
            goals::built_in_names().into_iter().map(|name| (Scenario::built_in(name), Source::BuiltIn(name)));
        let own =
            self.files.list(Shelf::Lessons).into_iter().filter(|path| path.extension().is_some_and(|end| end == "ron"));
        *self.library = Library { bests: bests::read(&self.files), ..default() };
        for (scenario, source) in built_in.chain(own.map(|path| (Scenario::read(&path), Source::File(path)))) {
            match scenario {
                Ok(scenario) => self.library.entries.push(Entry { source, scenario }),
                Err(error) => self.library.unreadable.push(error),
            }
        }
    }

    /// Writes a new file to the data folder, and says where. Returns whether it could.
    pub fn add(&mut self, name: &str, text: Result<String, Invalid>) -> bool {
        let outcome = text.and_then(|text| {
            let path = self.files.unused(Shelf::Lessons, name, ".ron")?;
            input::write_file(&path, text.as_bytes())?;
            Ok(Some(format!("Wrote {}. Any text editor can change it.", path.display())))
        });
        let written = outcome.is_ok();
        self.notices.report(outcome);
        self.refresh();
        written
    }
}
