//! What is found by running whole worlds with no window: uncertainty studies, the tube-sort bench's
//! audits, and the checks of lessons and challenges. An [`Experiment`] runs a study of any kind.
//!
//! ```no_run
//! use loadpath_studies::{Experiment, Subject, built_in};
//! use loadpath_uq::Control;
//!
//! let study = built_in("bridge-cart")?;
//! let subject = Subject::named_in(&study, ".".as_ref())?;
//! println!("{}", Experiment::new(study, subject)?.run(&Control::default())?.results.headline());
//! # Ok::<(), loadpath_core::input::Invalid>(())
//! ```

pub mod bench;
mod experiment;
mod goals;
mod ground;
mod job;
mod leaderboard;
mod outputs;
mod subject;
pub mod suggest;
mod variation;

use std::path::Path;

use include_dir::{Dir, include_dir};
use loadpath_core::input::{self, Invalid};
use loadpath_uq::Study;

pub use experiment::{Experiment, Findings};
pub use goals::{Check, Outcome, check, find_level, replay_design, try_design};
pub use job::Job;
pub use leaderboard::{Standing, leaderboard};
pub use loadpath_sim::parameters::{parameter, vary};
pub use subject::Subject;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/studies");

pub fn built_in_names() -> Vec<&'static str> {
    let mut names: Vec<&str> = BUILT_IN.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}

pub fn built_in(name: &str) -> Result<Study, Invalid> {
    let text = BUILT_IN.get_file(format!("{}.ron", name.to_lowercase())).and_then(|file| file.contents_utf8());
    input::parse_ron(text.ok_or_else(|| input::unknown("study", name, built_in_names()))?)
}

/// A study file, or else the built-in study of that name.
pub fn open(path: &Path) -> Result<Study, Invalid> {
    let missing = |error: Invalid| error.at(format_args!("there is no file {}", path.display()));
    if path.exists() && !path.is_dir() {
        input::read_ron(path)
    } else {
        built_in(&path.to_string_lossy()).map_err(missing)
    }
}
