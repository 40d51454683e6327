//! Writing a save, all or nothing.
//!
//! The state file is written first under a new name, then `level.dat` is replaced by one rename. A
//! save cut off at any point therefore leaves the previous one whole.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Cursor, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::World;
use loadpath_core::state::State;
use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    FORMAT, LEVEL_DAT, SaveError,
    contents::{Contents, names_in},
    packing::{self, StateFile},
    reading::{self, read_record},
};
use crate::{Record, level_dat};

const PARTIAL_PREFIX: &str = ".partial-";
const LOCK_FILE: &str = ".lock";

/// A world as it stood. Packing and writing it can be left to another thread.
pub struct Captured {
    record: Record,
    state: State,
}

impl Captured {
    pub fn of(world: &World) -> Self {
        let state = State::capture(world, State::EVERYTHING);
        Self { record: Record::of(world, Some(state.hash())), state }
    }
}

/// One change to the disk. They pass through one function, so that a test can stop at each.
enum Change<'a> {
    Write(&'a Path, &'a [u8]),
    Rename(&'a Path, &'a Path),
    Remove(&'a Path),
}

type Disk<'a> = &'a mut dyn FnMut(Change) -> io::Result<()>;

fn make(change: Change) -> io::Result<()> {
    match change {
        Change::Write(path, bytes) => {
            File::create_new(path).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        }
        Change::Rename(from, to) => fs::rename(from, to).inspect(|()| {
            // Makes the rename outlast a power cut, where a folder can be opened at all.
            let _ = to.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
        }),
        Change::Remove(path) => fs::remove_file(path),
    }
}

fn partial_in(folder: &Path) -> PathBuf {
    folder.join(format!("{PARTIAL_PREFIX}{}", std::process::id()))
}

fn replace(path: &Path, bytes: &[u8], disk: Disk) -> Result<(), SaveError> {
    let _whole = loadpath_core::interrupt::defer();
    let partial = partial_in(path.parent().unwrap_or(path));
    let _ = disk(Change::Remove(&partial));
    disk(Change::Write(&partial, bytes)).and_then(|()| disk(Change::Rename(&partial, path))).map_err(|source| {
        let _ = disk(Change::Remove(&partial));
        SaveError::Unwritable { path: path.into(), source }
    })
}

/// Whether saving writes a file of this name, other than `level.dat`.
fn is_ours(name: &str) -> bool {
    name.starts_with(PARTIAL_PREFIX) || packing::checksum_in(name).is_some()
}

fn check_contents(folder: &Path) -> Result<(), SaveError> {
    if folder.is_file() {
        return Err(SaveError::Occupied(folder.into()));
    }
    match read_record(folder) {
        Ok(_) => Ok(()),
        Err(newer @ SaveError::Newer { .. }) => Err(newer),
        Err(_) if names_in(folder).all(|name| is_ours(&name) || name == LOCK_FILE) => Ok(()),
        // Other games call a file level.dat too; ours has a state file beside it.
        Err(_) if folder.join(LEVEL_DAT).is_file() && names_in(folder).any(|name| is_ours(&name)) => {
            match reading::recover(folder) {
                Err(newer @ SaveError::Newer { .. }) => Err(newer),
                _ => Ok(()),
            }
        }
        Err(_) => Err(SaveError::Occupied(folder.into())),
    }
}

/// Refuses a folder that saving must not or cannot touch: anything but a new or empty one, or a save that
/// this version can read and no other program has open.
pub fn check_destination(folder: &Path) -> Result<(), SaveError> {
    Slot::reserve(folder).map(drop)
}

/// The sole right to write a save folder. The system takes it back when the program ends, however it ends.
pub struct Slot {
    folder: PathBuf,
    /// The folders that were made for it, innermost first. They go again if nothing is saved in them.
    made: Vec<PathBuf>,
    lock: Option<File>,
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.lock = None;
        if !self.made.is_empty() && names_in(&self.folder).eq([LOCK_FILE]) {
            let _ = fs::remove_file(self.folder.join(LOCK_FILE));
        }
        // This removes only an empty folder.
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}

impl Slot {
    /// Makes the folder if need be.
    pub fn claim(folder: &Path) -> Result<Self, SaveError> {
        check_contents(folder)?;
        let missing = folder.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists());
        let made = missing.map(PathBuf::from).collect();
        let open = |()| if cfg!(unix) { File::open(folder) } else { File::create(folder.join(LOCK_FILE)) };
        let lock = fs::create_dir_all(folder)
            .and_then(open)
            .map_err(|source| SaveError::Unwritable { path: folder.into(), source })?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(SaveError::InUse(folder.into())),
            // Some network drives cannot lock, and saving unguarded beats not saving.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { folder: folder.into(), made, lock: Some(lock) }),
        }
    }

    /// As [`claim`](Self::claim), and refuses a folder that takes no file. A command does this before it
    /// reads its world, so that nobody saves in between and no long run ends in a save that fails.
    pub fn reserve(folder: &Path) -> Result<Self, SaveError> {
        let (slot, probe) = (Self::claim(folder)?, partial_in(folder));
        let _whole = loadpath_core::interrupt::defer();
        let written = File::create(&probe).and_then(|_| fs::remove_file(&probe));
        written.map(|()| slot).map_err(|source| SaveError::Unwritable { path: folder.into(), source })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns the record written to `level.dat`.
    pub fn write(&mut self, world: Captured) -> Result<Record, SaveError> {
        let _whole = loadpath_core::interrupt::defer();
        self.write_to(world, &mut make)
    }

    fn write_to(&mut self, Captured { mut record, state }: Captured, disk: Disk) -> Result<Record, SaveError> {
        check_contents(&self.folder)?;
        let (build, sealed) = (packing::this_build(), json!(record).to_string());
        let follows = self.state_to_follow(&record);
        let (checksum, packed) =
            StateFile { format: Some(FORMAT), build: build.clone(), record: Some(sealed), follows, state }.pack();
        let previous = self.last_good_state(checksum)?;
        let hex = |checksum: u64| format!("{checksum:016x}");
        record
            .0
            .insert("save".into(), json!({ "build": build, "checksum": hex(checksum), "previous": previous.map(hex) }));

        replace(&self.folder.join(packing::file_name(checksum)), &packed, disk)?;
        replace(&self.folder.join(LEVEL_DAT), level_dat::to_text(&record).as_bytes(), disk)?;
        let is_kept =
            |name: &str| packing::checksum_in(name).is_some_and(|own| own == checksum || Some(own) == previous);
        for name in names_in(&self.folder).filter(|name| is_ours(name) && !is_kept(name)) {
            // The save is complete; a leftover only takes up room until the next one.
            let _ = disk(Change::Remove(&self.folder.join(name)));
        }
        Ok(record)
    }

    /// The state that a new one comes after. The same world saved again keeps its place, and so its checksum.
    fn state_to_follow(&self, new: &Record) -> Option<u64> {
        let mut contents = Contents::open(&self.folder).ok()?;
        let Ok(old) = contents.record() else { return contents.newest_first().into_iter().next() };
        let is_same = new.iter().all(|(name, value)| old.get(name) == Some(value));
        reading::checksum(&old, if is_same { "save.previous" } else { "save.checksum" })
    }

    /// The state to keep beside a new one. A damaged one must not push out a good one.
    fn last_good_state(&self, new: u64) -> Result<Option<u64>, SaveError> {
        let mut contents = Contents::open(&self.folder)?;
        Ok(contents.newest_first().into_iter().find(|&old| old != new && contents.state(old).is_ok()))
    }
}

/// Saves the world, and returns the record written to `level.dat`.
pub fn write(world: &World, folder: &Path) -> Result<Record, SaveError> {
    Slot::claim(folder)?.write(Captured::of(world))
}

/// The names and bytes of a whole save's state file and `level.dat`. Neither name comes from the save.
fn files_of(save: &Path) -> Result<[(String, Vec<u8>); 2], SaveError> {
    let mut contents = Contents::open(save)?;
    let record = contents.record()?;
    let checksum = contents.current(&record)?;
    Ok([(packing::file_name(checksum), contents.state(checksum)?), (LEVEL_DAT.into(), contents.level_dat()?)])
}

/// Packs a save, unchanged, into one file. It replaces nothing but another exported world.
pub fn export(save: &Path, file: &Path) -> Result<(), SaveError> {
    if file.exists() && !(file.is_file() && read_record(file).is_ok()) {
        let source = io::Error::other("something other than an exported world has that name");
        return Err(SaveError::Unwritable { path: file.into(), source });
    }
    let files = files_of(save)?;
    let pack = || -> io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &files {
            archive
                .start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated))?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    replace(file, &pack().map_err(|source| SaveError::Unwritable { path: file.into(), source })?, &mut make)
}

/// Makes a new save folder from an exported world.
pub fn import(file: &Path, folder: &Path) -> Result<(), SaveError> {
    let files = files_of(file)?;
    if reading::is_save(folder) {
        return Err(SaveError::Unwritable {
            path: folder.into(),
            source: io::Error::other("there is a save there already"),
        });
    }
    let (_slot, _whole) = (Slot::claim(folder)?, loadpath_core::interrupt::defer());
    files.iter().try_for_each(|(name, bytes)| replace(&folder.join(name), bytes, &mut make))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn world_at(tick: u64) -> Captured {
        Captured { record: json!({ "format": FORMAT, "tick": tick }).into(), state: State::default() }
    }

    fn saved_tick(folder: &Path) -> u64 {
        reading::read(folder).unwrap().sealed_record.unwrap()["tick"].as_u64().unwrap()
    }

    /// Saves ticks 1 and 2, then tick 3 on a disk that fails at its `cut`th change, half-way through if that is a write.
    fn save_cut_at(cut: usize, goes_on: bool) -> (tempfile::TempDir, Result<Record, SaveError>, usize) {
        let folder = tempfile::tempdir().unwrap();
        let (mut slot, mut changes) = (Slot::claim(folder.path()).unwrap(), 0);
        (1..=2).for_each(|tick| _ = slot.write(world_at(tick)).unwrap());
        let result = slot.write_to(world_at(3), &mut |change| {
            changes += 1;
            match change {
                change if changes < cut || (goes_on && changes > cut) => return make(change),
                Change::Write(path, bytes) if changes == cut => make(Change::Write(path, &bytes[..bytes.len() / 2]))?,
                _ => {}
            }
            Err(io::ErrorKind::StorageFull.into())
        });
        (folder, result, changes)
    }

    #[test]
    fn a_save_cut_off_or_out_of_room_at_any_write_is_the_old_one_or_the_new() {
        let (.., changes) = save_cut_at(usize::MAX, true);
        assert!(changes >= 5);
        for (cut, goes_on) in (1..=changes).flat_map(|cut| [(cut, false), (cut, true)]) {
            let (folder, result, _) = save_cut_at(cut, goes_on);
            assert_eq!(saved_tick(folder.path()), if result.is_ok() { 3 } else { 2 }, "cut at {cut}");
            Slot::claim(folder.path()).unwrap().write(world_at(4)).unwrap();
            assert_eq!((saved_tick(folder.path()), names_in(folder.path()).count()), (4, 3), "cut at {cut}");
        }
    }
}
