//! The scenarios, lessons and challenges that are built in.

use include_dir::{Dir, File, include_dir};
use loadpath_core::input::{self, Invalid};

use super::Scenario;

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/scenarios");
static LESSONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/lessons");
static CHALLENGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/challenges");

/// The number that a file's name starts with sets the order, and is no part of its name.
fn goals() -> impl Iterator<Item = (&'static str, &'static File<'static>)> {
    let files = LESSONS.files().chain(CHALLENGES.files());
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?.split_once('-')?.1, file)))
}

/// The lessons, then the challenges.
pub fn goal_names() -> Vec<&'static str> {
    goals().map(|(name, _)| name).collect()
}

impl Scenario {
    /// The island first, then the rest by name.
    pub fn built_in_names() -> Vec<&'static str> {
        let mut names: Vec<&str> = SCENARIOS.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
        names.sort_by_key(|&name| (name != "island", name));
        names
    }

    /// A built-in scenario, lesson or challenge.
    pub fn built_in(name: &str) -> Result<Self, Invalid> {
        input::parse_ron(Self::built_in_text(name)?)
    }

    pub fn built_in_text(name: &str) -> Result<&'static str, Invalid> {
        let file = SCENARIOS.get_file(format!("{}.ron", name.to_lowercase()));
        let file = file.or(goals().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, file)| file));
        let names = || Self::built_in_names().into_iter().chain(goal_names());
        file.and_then(|file| file.contents_utf8()).ok_or_else(|| input::unknown("scenario", name, names()))
    }
}
