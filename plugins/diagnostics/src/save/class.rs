//! Finding the saves in a folder that a class has handed in.

use std::path::{Path, PathBuf};

use loadpath_core::input::{Invalid, within};

use super::{ARCHIVE_ENDING, SaveError, is_save, read_record};

const MOST_SAVES: f64 = 2000.0;
/// A school's site gives each pupil a folder, and perhaps one for each piece of work inside that.
const DEPTH: usize = 3;
/// More files and folders than this are someone's whole disk, and not a class.
const MOST_ENTRIES: usize = 20_000;

/// Essays and slides are zip archives too.
fn is_handed_in(path: &Path) -> bool {
    let ends_in = |wanted: &str| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
    match path.is_dir() {
        true => is_save(path),
        false => {
            ends_in(ARCHIVE_ENDING) || (ends_in("zip") && !matches!(read_record(path), Err(SaveError::NotASave(_))))
        }
    }
}

/// The saves and the exported worlds in a folder and in the folders inside it, in order of their paths.
pub fn saves_in(folder: &Path) -> Result<Vec<PathBuf>, Invalid> {
    let unreadable = |error| Invalid::new(format!("cannot read the folder {}: {error}", folder.display()));
    let (mut saves, mut waiting, mut seen) = (Vec::new(), vec![(folder.to_owned(), 1)], 0);
    while let Some((inside, depth)) = waiting.pop() {
        let entries = match std::fs::read_dir(&inside) {
            Err(error) if depth == 1 => return Err(unreadable(error)),
            entries => entries.into_iter().flatten().flatten(),
        };
        for entry in entries {
            seen += 1;
            if seen > MOST_ENTRIES {
                return Err(Invalid::new(format!("{} holds more than {MOST_ENTRIES} files", folder.display())));
            }
            // macOS leaves these beside whatever it copies or zips.
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if name.starts_with("._") || name == "__MACOSX" {
                continue;
            }
            if is_handed_in(&path) {
                saves.push(path);
                within("the number of saves", saves.len() as f64, 1.0..=MOST_SAVES)?;
            } else if depth < DEPTH && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                waiting.push((path, depth + 1));
            }
        }
    }
    if saves.is_empty() {
        return Err(Invalid::new(format!("{} holds no save and no exported world", folder.display())));
    }
    saves.sort();
    Ok(saves)
}
