//! The files of a save, whether in a folder or in an archive.

use std::{
    fs,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use loadpath_core::input::{self, Invalid};
use zip::ZipArchive;

use super::{LEVEL_DAT, SaveError, packing};

const ARCHIVE_FILE_LIMIT: usize = 1000;

pub struct Contents {
    pub path: PathBuf,
    /// With the folder inside it that holds `level.dat`, as when someone has zipped a save by hand.
    archive: Option<(ZipArchive<Cursor<Vec<u8>>>, String)>,
}

pub fn is_archive(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file() && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"PK"
}

pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name().to_string_lossy().into())
}

impl Contents {
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        if !is_archive(path) {
            return Ok(Self { path: path.into(), archive: None });
        }
        let damaged = |cause: String| SaveError::Damaged { path: path.into(), cause };
        let bytes = input::read_bytes(path, packing::STATE_LIMIT_BYTES)?;
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged("it was cut short or changed".into()))?;
        if archive.len() > ARCHIVE_FILE_LIMIT {
            return Err(damaged(format!("it holds more than the limit of {ARCHIVE_FILE_LIMIT} files")));
        }
        let folders = archive.file_names().filter_map(|name| name.strip_suffix(LEVEL_DAT));
        let folders: Vec<&str> = folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).collect();
        let folder = match folders[..] {
            [] => return Err(SaveError::NotASave(path.into())),
            [only] => only.to_owned(),
            _ => {
                return Err(
                    Invalid::new(format!("{} holds {} saves; unpack it first", path.display(), folders.len())).into()
                );
            }
        };
        Ok(Self { path: path.into(), archive: Some((archive, folder)) })
    }

    pub fn has_level_dat(&self) -> bool {
        self.archive.is_some() || self.path.join(LEVEL_DAT).is_file()
    }

    pub fn read(&mut self, name: &str, limit_bytes: u64) -> Result<Vec<u8>, Invalid> {
        let path = self.path.join(name);
        let failed = |cause: &dyn std::fmt::Display| Invalid::new(format!("cannot read {}: {cause}", path.display()));
        let Some((archive, folder)) = &mut self.archive else {
            // Opening a pipe would wait for ever.
            return match path.try_exists() {
                Ok(false) => Err(failed(&"it is missing")),
                Ok(true) if !path.is_file() => Err(failed(&"it is not a file")),
                _ => input::read_bytes(&path, limit_bytes),
            };
        };
        let index = archive.index_for_name(&format!("{folder}{name}")).ok_or_else(|| failed(&"it is missing"))?;
        let file = archive.by_index(index).map_err(|error| failed(&error))?;
        let (size, mut bytes) = (file.size(), Vec::new());
        if size > limit_bytes {
            return Err(failed(&format_args!("it is larger than the limit of {} MB", limit_bytes >> 20)));
        }
        file.take(size).read_to_end(&mut bytes).map_err(|_| failed(&"it was cut short or changed"))?;
        Ok(bytes)
    }

    /// The checksums that its state files are named after, in no order.
    pub fn states(&self) -> Vec<u64> {
        if let Some((archive, folder)) = &self.archive {
            return archive.file_names().filter_map(|name| packing::checksum_in(name.strip_prefix(folder)?)).collect();
        }
        names_in(&self.path).filter_map(|name| packing::checksum_in(&name)).collect()
    }

    /// A state file's bytes, if they match its checksum.
    pub fn state(&mut self, checksum: u64) -> Result<Vec<u8>, SaveError> {
        let packed = self.read(&packing::file_name(checksum), packing::STATE_LIMIT_BYTES)?;
        packing::check(&packed, checksum).map_err(|cause| self.damaged(&packing::file_name(checksum), cause))?;
        Ok(packed)
    }

    pub fn damaged(&self, name: &str, cause: impl Into<String>) -> SaveError {
        SaveError::Damaged { path: self.path.join(name), cause: cause.into() }
    }
}
