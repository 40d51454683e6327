//! Saves: `level.dat`, the state file that it names by checksum, and the state before that one.
//!
//! A save is a folder, or the same files in a zip archive. Archives are read in memory and never unpacked.

mod class;
mod contents;
mod packing;
mod reading;
mod writing;

use std::{io, path::PathBuf};

use loadpath_core::input::Invalid;

pub use class::saves_in;
pub use reading::{Save, check_previous, is_save, read, read_record, recover};
pub use writing::{Captured, Slot, check_destination, export, import, write};

/// The level format that this version writes.
pub(crate) const FORMAT: u64 = 2;
/// How the name of an exported world ends.
pub const ARCHIVE_ENDING: &str = "loadpath";
const LEVEL_DAT: &str = "level.dat";

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Unreadable(#[from] Invalid),
    #[error("{0} is not a save: it has no level.dat")]
    NotASave(PathBuf),
    #[error("{0} holds other files and is not a save, so it was left alone; choose a new or empty folder")]
    Occupied(PathBuf),
    #[error("{0} is open in another Loadpath, so it was left alone; close that one, or save under another name")]
    InUse(PathBuf),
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
        Self::new(error.to_string())
    }
}
