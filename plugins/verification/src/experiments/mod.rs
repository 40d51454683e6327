//! Laboratory experiments, simulated with the game's flow kernels.
//!
//! The measurements belong to the experimenters, and are read from a folder that the user gives.
//! A set-up is a RON file: one in `assets/experiments`, or an `experiment.ron` beside the data.

pub(crate) mod bar;
mod basin;
mod beach;
mod compare;
mod figures;
mod plot;
mod setup;
mod table;
mod tank;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use loadpath_core::input::{self, Invalid};

pub use compare::{Comparison, Outcome};
pub use figures::Figures;
pub(crate) use figures::fingerprint;
use setup::{Apparatus, Setup};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/experiments");
const SETUP_FILE: &str = "experiment.ron";

/// A set-up with its measurements read and checked, ready to run.
pub struct Experiment {
    /// The name of its folder.
    pub name: String,
    domain: String,
    credit: String,
    rig: Rig,
}

enum Rig {
    Tank(Box<tank::Loaded>),
    Beach(beach::Loaded),
}

/// What a data folder holds.
#[derive(Default)]
pub struct Found {
    pub experiments: Vec<Experiment>,
    /// Folders for which there is no set-up.
    pub skipped: Vec<String>,
    /// Built-in set-ups for which there is no folder.
    pub missing: Vec<&'static str>,
}

pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.files().filter_map(|file| file.path().file_stem()?.to_str())
}

impl Found {
    /// Takes one experiment's folder, a folder of them, or the parent of a folder called `experiments`.
    pub fn read(data: &Path) -> Result<Self, Invalid> {
        let failed = |error| Invalid::new(format!("cannot read the data folder {}: {error}", data.display()));
        let mut found = Self::default();
        if let Some(only) = Experiment::read(&data.canonicalize().map_err(failed)?)? {
            found.experiments.push(only);
        } else {
            let inner = data.join("experiments");
            let entries = std::fs::read_dir(if inner.is_dir() { &inner } else { data }).map_err(failed)?;
            let mut folders: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
            folders.retain(|path| path.is_dir() && !name_of(path).starts_with('.'));
            folders.sort();
            for folder in folders {
                match Experiment::read(&folder)? {
                    Some(experiment) => found.experiments.push(experiment),
                    None => found.skipped.push(name_of(&folder)),
                }
            }
        }
        found.missing = built_in_names().filter(|name| found.experiments.iter().all(|one| one.name != *name)).collect();
        if found.experiments.is_empty() {
            return Err(Invalid::new(format!(
                "{} holds no experiment; each is a folder with an {SETUP_FILE} in it, or one named {}",
                data.display(),
                found.missing.join(", ")
            )));
        }
        Ok(found)
    }
}

fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Experiment {
    /// `None` if the folder has no set-up, of its own or built in.
    fn read(folder: &Path) -> Result<Option<Self>, Invalid> {
        let (name, own) = (name_of(folder), folder.join(SETUP_FILE));
        let built_in = BUILT_IN.get_file(format!("{name}.ron")).and_then(|file| file.contents_utf8());
        let Setup { domain, credit, apparatus } = match built_in {
            _ if own.exists() => input::read_ron(&own)?,
            Some(text) => input::parse_ron(text)?,
            None => return Ok(None),
        };
        let rig = match apparatus {
            Apparatus::Tank(tank) => tank.load(folder).map(Box::new).map(Rig::Tank),
            Apparatus::Beach(beach) => beach.load(folder).map(Rig::Beach),
        };
        Ok(Some(Self { rig: rig.map_err(|error| error.at(&name))?, name, domain, credit }))
    }

    pub fn run(self) -> Outcome {
        let results = match self.rig {
            Rig::Tank(tank) => tank.run(),
            Rig::Beach(beach) => beach.run(),
        };
        Outcome::new(self.name, self.domain, self.credit, results)
    }
}
