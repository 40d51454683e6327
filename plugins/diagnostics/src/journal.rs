//! Logs the record at the start and every ten simulated seconds: a line on the console, and all of it to a file.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use loadpath_core::{Tick, clock::TICK_HZ};

use crate::{Record, level_dat};

const PERIOD_TICKS: u64 = 10 * TICK_HZ;
/// A fuller file is renamed to end in `.old`, in place of the last such.
const FILE_LIMIT_BYTES: u64 = 2 << 20;

/// Only a world that has one is logged, so that studies and audits stay quiet.
#[derive(Resource)]
pub struct Journal {
    file: Option<PathBuf>,
}

/// Where the player's saves, settings and log are kept.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "loadpath").map(|folders| folders.data_dir().into())
}

impl Journal {
    /// Logs the world now and from now on, to this file or to the one in the data folder.
    pub fn start(world: &mut World, file: Option<PathBuf>) {
        world.insert_resource(Self { file: file.or_else(|| Some(data_folder()?.join("loadpath.log"))) });
        let record = read(world);
        world.run_system_cached_with(write, record).expect("the journal has just been added");
    }
}

pub(crate) fn is_due(journal: Option<Res<Journal>>, tick: Res<Tick>) -> bool {
    journal.is_some() && tick.0.is_multiple_of(PERIOD_TICKS)
}

/// The figures that the console's line gives: each a path of the record, and the words that follow it.
#[derive(Resource, Default)]
pub(crate) struct Headlines(pub Vec<(&'static str, &'static str)>);

/// The record gathers from every plugin, so this reads the whole world.
pub(crate) fn read(world: &World) -> Record {
    Record::unhashed(world)
}

pub(crate) fn write(In(record): In<Record>, headlines: Res<Headlines>, mut journal: ResMut<Journal>) {
    let shown = |path: &str| record.find(path).map(Record::display).unwrap_or_default();
    let figures: String = headlines.0.iter().map(|(path, words)| format!("{} {words}, ", shown(path))).collect();
    info!(
        "At {} s: {}, not certified, {}; {figures}{} non-finite",
        shown("seconds"),
        shown("credibility.status"),
        if record["timing"]["time_accurate"] == true { "time-accurate" } else { "not time-accurate" },
        shown("timing.non_finite_events"),
    );
    let file = &mut journal.file;
    if let Some(path) = file
        && let Err(error) = append(path, &level_dat::to_text(&record), FILE_LIMIT_BYTES)
    {
        warn!("Cannot write {}, so the record is logged to the console only: {error}", path.display());
        *file = None;
    }
}

fn append(path: &Path, text: &str, limit_bytes: u64) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.metadata().is_ok_and(|about| about.is_file() && about.len() + text.len() as u64 > limit_bytes) {
        fs::rename(path, path.with_added_extension("old"))?;
    }
    fs::File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_its_latest_entries_in_two_files_of_limited_size() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.log");
        (0..10).for_each(|entry| append(&path, &format!("{entry}...."), 16).unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "9....");
        assert_eq!(fs::read_to_string(folder.path().join("game.log.old")).unwrap(), "6....7....8....");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
