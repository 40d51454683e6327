//! The player's saves, blueprints and exports, in their data folder.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use bevy::prelude::*;
use loadpath_core::{input::Invalid, spreadsheet};
use loadpath_diagnostics::save;
use sanitize_filename::OptionsForCheck;
use serde::Serialize;

const LONGEST_NAME: usize = 60;

#[derive(Resource)]
pub struct Files {
    root: Option<PathBuf>,
    /// The last place that was given out for an export, until the player has been shown it.
    export: Mutex<Option<PathBuf>>,
}

#[derive(Clone, Copy)]
pub enum Shelf {
    Saves,
    Blueprints,
    Exports,
    Lessons,
    Recovery,
    Languages,
}

/// Whether every system takes this as a file's name. Windows keeps such names as CON and aux.txt for its devices.
fn is_portable(name: &str) -> bool {
    sanitize_filename::is_sanitized_with_options(name, OptionsForCheck { windows: true, truncate: true })
}

/// Any text, made fit to begin a file's name.
pub fn portable(text: &str) -> String {
    let fit =
        |character: char| if is_portable(&format!("_{character}_")) && character != '.' { character } else { '_' };
    let stem = text.chars().map(fit).take(LONGEST_NAME).collect::<String>().trim().to_owned();
    if is_portable(&stem) && !stem.is_empty() { stem } else { stem + "_" }
}

impl Files {
    pub fn of_this_user() -> Self {
        Self { root: loadpath_diagnostics::data_folder(), export: default() }
    }

    #[cfg(test)]
    pub fn in_folder(root: &Path) -> Self {
        Self { root: Some(root.into()), export: default() }
    }

    fn root(&self) -> Result<&Path, Invalid> {
        self.root.as_deref().ok_or_else(|| Invalid::new("this account has no home folder to keep files in"))
    }

    pub fn settings(&self) -> Result<PathBuf, Invalid> {
        Ok(self.root()?.join("settings.ron"))
    }

    pub fn bests(&self) -> Result<PathBuf, Invalid> {
        Ok(self.root()?.join("bests.ron"))
    }

    pub fn folder(&self, shelf: Shelf) -> Result<PathBuf, Invalid> {
        Ok(self.root()?.join(match shelf {
            Shelf::Saves => "saves",
            Shelf::Blueprints => "blueprints",
            Shelf::Exports => "exports",
            Shelf::Lessons => "lessons",
            Shelf::Recovery => "recovery",
            Shelf::Languages => "languages",
        }))
    }

    /// The place for a name that the player typed. Its folder is made if need be.
    pub fn place(&self, shelf: Shelf, name: &str) -> Result<PathBuf, Invalid> {
        let name = name.trim();
        if name.is_empty() || name.starts_with('.') || name.chars().count() > LONGEST_NAME + 16 || !is_portable(name) {
            return Err(Invalid::new(format!(
                r#"a name needs 1 to {LONGEST_NAME} characters, no dot at either end, none of / \ : * ? " < > |, and cannot be one that Windows keeps, such as CON"#
            )));
        }
        let folder = self.folder(shelf)?;
        fs::create_dir_all(&folder)
            .map_err(|error| Invalid::new(format!("cannot make {}: {error}", folder.display())))?;
        Ok(folder.join(name))
    }

    /// A place that nothing is in yet, named after some text.
    pub fn unused(&self, shelf: Shelf, text: &str, ending: &str) -> Result<PathBuf, Invalid> {
        let stem = portable(text);
        let mut path = self.place(shelf, &format!("{stem}{ending}"))?;
        for number in 2.. {
            if !path.exists() {
                break;
            }
            path = self.place(shelf, &format!("{stem} {number}{ending}"))?;
        }
        if let (Shelf::Exports, Ok(mut export)) = (shelf, self.export.lock()) {
            *export = Some(path.clone());
        }
        Ok(path)
    }

    /// The latest export, once, as soon as it has been written.
    pub fn take_export(&self) -> Option<PathBuf> {
        self.export.lock().ok()?.take_if(|path| path.exists())
    }

    /// What is on a shelf, newest first.
    pub fn list(&self, shelf: Shelf) -> Vec<PathBuf> {
        let entries =
            self.folder(shelf).into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            entries.filter(|path| !matches!(shelf, Shelf::Saves) || save::is_save(path)).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok()));
        paths
    }
}

/// Without the spaces and quotes that copying a path leaves around it.
pub fn typed_path(text: &str) -> PathBuf {
    text.trim().trim_matches('"').into()
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().trim_end_matches(".ron").into()
}

/// Has a CSV file of ours open rightly in the spreadsheets of the player's language.
pub fn fit_for_spreadsheet(path: &Path) -> Result<(), Invalid> {
    if loadpath_language::spoken().has_decimal_comma() { spreadsheet::use_decimal_commas(path) } else { Ok(()) }
}

pub fn write_picture(image: Image, path: &Path) -> Result<(), Invalid> {
    let failed = |cause: &dyn std::fmt::Display| Invalid::new(format!("cannot write {}: {cause}", path.display()));
    image.try_into_dynamic().map_err(|error| failed(&error))?.to_rgb8().save(path).map_err(|error| failed(&error))
}

/// Writes through a rename, so that a crash leaves the old file whole. What nests below `depth` stays on one line.
pub fn write_ron(path: &Path, value: &impl Serialize, depth: usize) -> Result<(), Invalid> {
    let failed = |cause: &dyn Display| Invalid::new(format!("cannot write {}: {cause}", path.display()));
    let layout = ron::ser::PrettyConfig::new().depth_limit(depth);
    let text = ron::ser::to_string_pretty(value, layout).map_err(|error| failed(&error))?;
    let partial = path.with_extension(format!("partial-{}", std::process::id()));
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = made.and_then(|()| fs::write(&partial, text)).and_then(|()| fs::rename(&partial, path));
    written.map_err(|error| {
        let _ = fs::remove_file(&partial);
        failed(&error)
    })
}

/// Gives a broken file another ending, so that it is not written over and whoever edited it can mend it.
pub fn set_aside(path: &Path, ending: &str) -> Result<(), Invalid> {
    fs::rename(path, path.with_extension(ending))
        .map_err(|error| Invalid::new(format!("cannot set {} aside: {error}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_reaches_outside_its_shelf() {
        let home = tempfile::tempdir().unwrap();
        let files = Files::in_folder(home.path());
        let saves = home.path().join("saves");
        for name in ["..", "../up", "a/b", r"a\b", "/etc", "C:x", " ", "nul\0", "CON", "aux.txt", "Com1", "end."] {
            assert!(files.place(Shelf::Saves, name).is_err(), "{name:?}");
            if let Ok(path) = files.unused(Shelf::Saves, name, "") {
                assert_eq!(path.parent(), Some(saves.as_path()));
            }
        }
        assert_eq!(name_of(&files.unused(Shelf::Exports, "Nul", ".csv").unwrap()), "Nul_.csv");
        assert_eq!(files.place(Shelf::Saves, "堤防 №2").unwrap(), saves.join("堤防 №2"));
    }

    #[test]
    fn a_first_save_never_takes_the_name_of_another() {
        let home = tempfile::tempdir().unwrap();
        let files = Files::in_folder(home.path());
        fs::create_dir_all(home.path().join("saves/Island")).unwrap();
        assert_eq!(name_of(&files.unused(Shelf::Saves, "Island", "").unwrap()), "Island 2");
    }
}
