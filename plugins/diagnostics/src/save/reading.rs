//! Reading a save, and falling back on what is left of a damaged one.

use std::{cmp::Reverse, path::Path};

use loadpath_core::{input, state::State};
use serde_json::Value;

use super::{
    FORMAT, LEVEL_DAT, SaveError,
    contents::{Contents, is_archive, names_in},
    packing::{self, StateFile},
};
use crate::Record;

/// A save's contents, checked against its checksum.
pub struct Save {
    /// What `level.dat` says now.
    pub record: Record,
    /// What it said when it was written. Format 1 did not keep this.
    pub sealed_record: Option<Record>,
    pub state: State,
    /// The version and the kind of machine that wrote it.
    pub build: String,
    /// Whether that is this version on this kind of processor, under any system. Results then repeat exactly.
    pub same_build: bool,
    same_version: bool,
}

impl Save {
    /// Whether this version wrote it, on any machine.
    pub fn is_of_this_version(&self) -> bool {
        self.same_version
    }
}

/// Whether a path is a save folder or an exported world, whole or not.
pub fn is_save(path: &Path) -> bool {
    path.join(LEVEL_DAT).is_file()
        || names_in(path).any(|name| packing::checksum_in(&name).is_some())
        || is_archive(path)
}

/// What a state file says about its place among the others.
struct Lineage {
    checksum: u64,
    follows: Option<u64>,
    /// Its tick and its number of edits, which order the files that do not say what they follow.
    progress: [Option<u64>; 2],
}

impl Contents {
    pub(super) fn level_dat(&mut self) -> Result<Vec<u8>, SaveError> {
        if !self.has_level_dat() {
            return Err(SaveError::NotASave(self.path.clone()));
        }
        Ok(self.read(LEVEL_DAT, input::TEXT_LIMIT_BYTES)?)
    }

    pub(super) fn record(&mut self) -> Result<Record, SaveError> {
        let parsed = input::parse_ron(&input::decode_text(self.level_dat()?));
        let Value::Object(fields) = parsed.map_err(|error| self.damaged(LEVEL_DAT, error.0))? else {
            return Err(self.damaged(LEVEL_DAT, "it holds no record"));
        };
        match fields.get("format").and_then(Value::as_u64) {
            Some(found) if found > FORMAT => Err(SaveError::Newer { path: self.path.clone(), found }),
            Some(_) => Ok(Record(fields)),
            None => Err(self.damaged(LEVEL_DAT, "it has no format number")),
        }
    }

    pub(super) fn current(&self, record: &Record) -> Result<u64, SaveError> {
        checksum(record, "save.checksum").ok_or_else(|| self.damaged(LEVEL_DAT, "it has no checksum"))
    }

    /// Its states, by what the files say. Their times say nothing, since copying a folder changes them.
    pub(super) fn newest_first(&mut self) -> Vec<u64> {
        let record = self.record().unwrap_or_default();
        let named: Vec<u64> =
            ["save.checksum", "save.previous"].into_iter().filter_map(|path| checksum(&record, path)).collect();
        let unnamed = self.states().into_iter().filter(|state| !named.contains(state));
        let mut others: Vec<Lineage> = unnamed.filter_map(|state| self.lineage(state)).collect();
        let followed: Vec<u64> = others.iter().filter_map(|other| other.follows).collect();
        others.sort_by_key(|other| (followed.contains(&other.checksum), Reverse(other.progress), other.checksum));
        named.into_iter().chain(others.into_iter().map(|other| other.checksum)).collect()
    }

    /// `None` unless the state is whole.
    fn lineage(&mut self, checksum: u64) -> Option<Lineage> {
        let StateFile { record, follows, .. } = StateFile::unpack(&self.state(checksum).ok()?).ok()?;
        let record: Record = record.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let progress = ["tick", "world.edits"].map(|path| record.find(path).and_then(Value::as_u64));
        Some(Lineage { checksum, follows, progress })
    }

    pub(super) fn unpack(&mut self, checksum: u64, record: Record) -> Result<Save, SaveError> {
        let file = StateFile::unpack(&self.state(checksum)?);
        let StateFile { format, build, record: sealed, mut state, .. } =
            file.map_err(|cause| self.damaged(&packing::file_name(checksum), cause))?;
        if let Some(found) = format.filter(|&found| found > FORMAT) {
            return Err(SaveError::Newer { path: self.path.clone(), found });
        }
        let [same_version, same_processor] = packing::likeness(&build);
        let same_build = same_version && same_processor;
        if !same_build {
            state.drop_extras();
        }
        let sealed_record = sealed.and_then(|text| serde_json::from_str(&text).ok());
        Ok(Save { record, sealed_record, state, build, same_build, same_version })
    }
}

pub(super) fn checksum(record: &Record, path: &str) -> Option<u64> {
    u64::from_str_radix(record.find(path)?.as_str()?, 16).ok()
}

/// Reads `level.dat` alone.
pub fn read_record(path: &Path) -> Result<Record, SaveError> {
    Contents::open(path)?.record()
}

pub fn read(path: &Path) -> Result<Save, SaveError> {
    let mut contents = Contents::open(path)?;
    let record = contents.record()?;
    contents.unpack(contents.current(&record)?, record)
}

/// As [`read`], but a damaged save gives its newest state that is whole, and a notice that says so.
pub fn recover(path: &Path) -> Result<(Save, Option<String>), SaveError> {
    let error = match read(path) {
        Ok(save) => return Ok((save, None)),
        Err(newer @ SaveError::Newer { .. }) => return Err(newer),
        Err(error) => error,
    };
    let mut contents = Contents::open(path)?;
    for checksum in contents.newest_first() {
        match contents.unpack(checksum, Record::default()) {
            Ok(save) => {
                let seconds = save.sealed_record.as_ref().and_then(|record| record.get("seconds"));
                let when = seconds.map(|seconds| format!(", from {} s", Record::display(seconds))).unwrap_or_default();
                return Ok((save, Some(format!("{error}. The last good copy was recovered{when}."))));
            }
            Err(newer @ SaveError::Newer { .. }) => return Err(newer),
            Err(_) => {}
        }
    }
    Err(error)
}

/// Refuses a previous copy that is there and damaged. One that has been left out is no fault.
pub fn check_previous(path: &Path, record: &Record) -> Result<(), SaveError> {
    let mut contents = Contents::open(path)?;
    let previous = checksum(record, "save.previous").filter(|previous| contents.states().contains(previous));
    previous.map_or(Ok(()), |previous| contents.state(previous).map(drop))
}
