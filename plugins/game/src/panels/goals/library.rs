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
    panels::previews::{Previews, Subject},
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

    pub fn subject(&self) -> Subject {
        match &self.source {
            Source::BuiltIn(name) => Subject::Scenario(name),
            Source::File(path) => Subject::File(path.clone()),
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

impl Library {
    /// The levels that are not built in.
    pub fn own_levels(&self) -> Vec<Scenario> {
        self.entries.iter().filter(|entry| entry.built_in().is_none()).map(|entry| entry.scenario.clone()).collect()
    }

    /// In order, each with its chapter.
    pub fn campaign(&self) -> impl Iterator<Item = (&str, &Entry)> {
        let built_in = self.entries.iter().filter(|entry| entry.built_in().is_some());
        built_in.filter_map(|entry| Some((entry.scenario.challenge.as_ref()?.chapter.as_deref()?, entry)))
    }
}

#[derive(Resource, Default)]
pub(super) struct Pictures(pub Previews);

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

    /// Writes a lesson's worksheet to the exports folder, and says where.
    pub fn write_worksheet(&mut self, title: &str) {
        let mut lessons = self.library.entries.iter().filter(|entry| entry.scenario.name == title);
        let Some(lesson) = lessons.find_map(|entry| entry.scenario.lesson.as_ref()) else { return };
        let written = self.files.unused(Shelf::Exports, title.trim_end_matches('?'), ".html").and_then(|path| {
            input::write_file(&path, goals::worksheet(title, lesson).as_bytes())?;
            Ok(Some(format!("Wrote {}. Open it in a browser to print it.", path.display())))
        });
        self.notices.report(written);
    }

    /// As [`add`](Self::add). Designs know a level by its title, so an earlier one of that title is set aside.
    pub fn replace_level(&mut self, title: &str, text: Result<String, Invalid>) -> bool {
        self.refresh();
        let namesakes = self.library.entries.iter().filter(|entry| entry.scenario.name == title);
        let set_aside = |entry: &Entry| match &entry.source {
            Source::BuiltIn(_) => {
                Err(Invalid::new(format!("“{title}” is the name of a built-in level; choose another")))
            }
            Source::File(path) => {
                let kept = self.files.unused(Shelf::Lessons, title, ".old")?;
                std::fs::rename(path, kept)
                    .map_err(|error| Invalid::new(format!("cannot set {} aside: {error}", path.display())))
            }
        };
        let text = text.and_then(|text| namesakes.into_iter().try_for_each(set_aside).map(|()| text));
        self.add(title, text)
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
