//! Save folders: `level.dat`, and the state file that it names by checksum.
//!
//! The state file is written first under a new name, then `level.dat` is replaced by one rename. A
//! save cut off at any point therefore leaves the previous one whole.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::World;
use loadpath_core::{
    input::{self, Invalid},
    state::State,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Record, level_dat};

/// The level format that this version writes.
pub(crate) const FORMAT: u64 = 1;
const LEVEL_DAT: &str = "level.dat";
const STATE_PREFIX: &str = "state-";
const PARTIAL_PREFIX: &str = ".partial-";
/// The most a state file may hold, packed or unpacked.
const STATE_LIMIT_BYTES: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Unreadable(#[from] Invalid),
    #[error("{0} is not a save: it has no level.dat")]
    NotASave(PathBuf),
    #[error("{0} holds other files and is not a save, so it was left alone; choose a new or empty folder")]
    Occupied(PathBuf),
    #[error(
        "{path} has level format {found}, and this version of Loadpath reads up to {FORMAT}; it was left untouched"
    )]
    Newer { path: PathBuf, found: u64 },
    #[error("{path} is damaged: {cause}")]
    Damaged { path: PathBuf, cause: String },
    #[error("cannot write {path}: {source}")]
    Unwritable { path: PathBuf, source: io::Error },
}

impl From<SaveError> for Invalid {
    fn from(error: SaveError) -> Self {
        Self(error.to_string())
    }
}

#[derive(Serialize, Deserialize)]
struct StateFile {
    build: String,
    state: State,
}

/// A save folder's contents, checked against its checksum.
pub struct Save {
    pub record: Record,
    pub state: State,
    /// Whether this version, on this kind of machine, wrote it. Only then do results repeat exactly.
    pub same_build: bool,
}

fn build() -> String {
    format!("{} {}-{}", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH, std::env::consts::OS)
}

pub fn is_save(folder: &Path) -> bool {
    folder.join(LEVEL_DAT).is_file()
}

fn state_path(folder: &Path, checksum: u64) -> PathBuf {
    folder.join(format!("{STATE_PREFIX}{checksum:016x}.bin"))
}

/// Whether a file is one that saving writes, other than `level.dat`.
fn is_state_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let checksum = name.strip_prefix(STATE_PREFIX).and_then(|rest| rest.strip_suffix(".bin"));
    name.starts_with(PARTIAL_PREFIX)
        || checksum.is_some_and(|hex| hex.len() == 16 && u64::from_str_radix(hex, 16).is_ok())
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Refuses a folder that saving must not touch: anything but a new or empty one, or a save that
/// this version can read.
pub fn check_destination(folder: &Path) -> Result<(), SaveError> {
    match read_record(folder) {
        Ok(_) => Ok(()),
        Err(newer @ SaveError::Newer { .. }) => Err(newer),
        Err(SaveError::NotASave(_)) if !folder.is_file() && files_in(folder).all(|path| is_state_file(&path)) => Ok(()),
        // Other games call a file level.dat too; ours has a state file beside it.
        Err(_) if is_save(folder) && files_in(folder).any(|path| is_state_file(&path)) => Ok(()),
        Err(_) => Err(SaveError::Occupied(folder.into())),
    }
}

/// Saves the world, and returns the record written to `level.dat`.
pub fn write(world: &World, folder: &Path) -> Result<Record, SaveError> {
    check_destination(folder)?;
    let file = StateFile { build: build(), state: State::capture(world, State::EVERYTHING) };
    let packed = lz4_flex::compress_prepend_size(&rmp_serde::to_vec_named(&file).expect("sections are plain bytes"));
    let checksum = xxh3_64(&packed);
    let mut record = Record::of(world, Some(file.state.hash()));
    record.0.insert("save".into(), json!({ "build": file.build, "checksum": format!("{checksum:016x}") }));

    let state_path = state_path(folder, checksum);
    fs::create_dir_all(folder)
        .and_then(|()| replace(folder, &state_path, &packed))
        .and_then(|()| replace(folder, &folder.join(LEVEL_DAT), level_dat::to_text(&record).as_bytes()))
        .map_err(|source| SaveError::Unwritable { path: folder.into(), source })?;
    for old in files_in(folder).filter(|path| is_state_file(path) && *path != state_path) {
        // The save is complete; a leftover only takes up room until the next one.
        let _ = fs::remove_file(old);
    }
    Ok(record)
}

fn replace(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opened by hand, because a temporary file's default permissions shut out a teacher's account.
    let mut partial =
        tempfile::Builder::new().prefix(PARTIAL_PREFIX).make_in(folder, |path| fs::File::create_new(path))?;
    partial.write_all(bytes)?;
    partial.as_file().sync_all()?;
    partial.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Reads `level.dat` alone.
pub fn read_record(folder: &Path) -> Result<Record, SaveError> {
    if !is_save(folder) {
        return Err(SaveError::NotASave(folder.into()));
    }
    let path = folder.join(LEVEL_DAT);
    let damaged = |cause: &str| SaveError::Damaged { path: path.clone(), cause: cause.into() };
    let Value::Object(fields) = input::read_ron(&path)? else { return Err(damaged("it holds no record")) };
    match fields.get("format").and_then(Value::as_u64) {
        Some(found) if found > FORMAT => Err(SaveError::Newer { path: folder.into(), found }),
        Some(_) => Ok(Record(fields)),
        None => Err(damaged("it has no format number")),
    }
}

pub fn read(folder: &Path) -> Result<Save, SaveError> {
    let record = read_record(folder)?;
    let checksum = record.get("save").and_then(|save| u64::from_str_radix(save.get("checksum")?.as_str()?, 16).ok());
    let checksum = checksum
        .ok_or_else(|| SaveError::Damaged { path: folder.join(LEVEL_DAT), cause: "it has no checksum".into() })?;
    let path = state_path(folder, checksum);
    let damaged = |cause: String| SaveError::Damaged { path: path.clone(), cause };
    let packed = input::read_bytes(&path, STATE_LIMIT_BYTES)?;
    if xxh3_64(&packed) != checksum {
        return Err(damaged("it does not match its checksum, so it was cut short or changed".into()));
    }
    let (size, block) = lz4_flex::block::uncompressed_size(&packed).map_err(|error| damaged(error.to_string()))?;
    if size as u64 > STATE_LIMIT_BYTES {
        return Err(damaged(format!("it unpacks to more than the limit of {} MB", STATE_LIMIT_BYTES >> 20)));
    }
    let bytes = lz4_flex::decompress(block, size).map_err(|error| damaged(error.to_string()))?;
    let StateFile { build: writer, mut state } =
        rmp_serde::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
    let same_build = writer == build();
    if !same_build {
        state.drop_extras();
    }
    Ok(Save { record, state, same_build })
}
