//! The player's settings, kept in `settings.ron` in their data folder.

use std::{
    collections::BTreeMap,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use loadpath_core::input::{self, Invalid, within};
use loadpath_sim::Sitting;
use loadpath_view::{Quality, ReducedMotion, Volume};
use serde::{Deserialize, Serialize};

use super::{Chord, Control, Keymap};
use crate::base::{
    Notices,
    files::{Files, set_aside, write_ron},
};

const SCALES_PERCENT: RangeInclusive<f64> = 75.0..=250.0;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub light_theme: bool,
    pub scale_percent: f64,
    pub volume_percent: f64,
    /// Chosen from the graphics adapter if not given.
    pub quality: Option<String>,
    pub first_minute_done: bool,
    pub reduced_motion: bool,
    /// Whether the top bar offers instruments, studies and the debug overlay.
    pub engineering: bool,
    /// A tag such as `de`. The system's language if not given.
    pub language: Option<String>,
    /// The name that goes in saves. It is empty if the player gave none, and `None` until they have been asked.
    pub pupil: Option<String>,
    /// The keys that the player has changed. This is a copy of the [`Keymap`]'s.
    pub(super) keys: BTreeMap<Control, Chord>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            light_theme: false,
            scale_percent: 100.0,
            volume_percent: 70.0,
            quality: None,
            first_minute_done: false,
            reduced_motion: false,
            engineering: false,
            language: None,
            pupil: None,
            keys: default(),
        }
    }
}

impl Preferences {
    pub fn quality(&self) -> Option<Quality> {
        let name = self.quality.as_ref()?;
        Quality::ALL.into_iter().find(|quality| quality.name().eq_ignore_ascii_case(name))
    }

    fn read(path: &Path) -> Result<Self, Invalid> {
        let read: Self = input::read_ron(path)?;
        within("scale_percent", read.scale_percent, SCALES_PERCENT)?;
        within("volume_percent", read.volume_percent, 0.0..=100.0)?;
        Sitting::begin(read.pupil.as_deref().unwrap_or_default())?;
        match (&read.quality, read.quality()) {
            (Some(name), None) => Err(input::unknown("quality", name, Quality::ALL.map(Quality::name))),
            _ => Ok(read),
        }
    }

    /// A broken file gives the defaults, and what to tell the player.
    fn load(path: &Path) -> (Self, Option<Invalid>) {
        match Self::read(path) {
            Ok(read) => (read, None),
            Err(_) if !path.exists() => (default(), None),
            Err(error) => {
                let kept = set_aside(path, "broken.ron");
                let kept = kept.map_or("", |()| " The file is kept as settings.broken.ron.");
                (default(), Some(Invalid::new(format!("the settings are back at their defaults: {error}.{kept}"))))
            }
        }
    }

    fn write(&self, path: &Path) -> Result<(), Invalid> {
        write_ron(path, self, usize::MAX)
    }
}

/// The settings file, and what it is known to hold.
#[derive(Resource)]
struct Kept {
    path: PathBuf,
    written: Preferences,
}

pub fn plugin(app: &mut App) {
    let path = app.world().resource::<Files>().settings().ok();
    let (preferences, fault) = path.as_deref().map(Preferences::load).unwrap_or_default();
    if let Some(fault) = fault {
        app.world_mut().resource_mut::<Notices>().warn(fault);
    }
    if let Some(path) = path {
        app.insert_resource(Kept { path, written: preferences.clone() });
    }
    app.world_mut().resource_mut::<Keymap>().changed = preferences.keys.clone();
    app.insert_resource(preferences)
        .add_systems(Last, (copy_keys, keep.run_if(resource_exists::<Kept>)).chain())
        .add_systems(Update, steer_view.run_if(resource_changed::<Preferences>));
}

fn steer_view(preferences: Res<Preferences>, mut volume: ResMut<Volume>, mut calm: ResMut<ReducedMotion>) {
    calm.0 = preferences.reduced_motion;
    volume.0 = preferences.volume_percent as f32 / 100.0;
}

fn copy_keys(keymap: Res<Keymap>, mut preferences: ResMut<Preferences>) {
    if preferences.keys != keymap.changed {
        preferences.keys = keymap.changed.clone();
    }
}

/// Waits for a slider to be let go, so that dragging one does not write the file in every frame.
fn keep(
    now: Res<Preferences>,
    mut kept: ResMut<Kept>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut notices: ResMut<Notices>,
) {
    if *now != kept.written && !mouse.pressed(MouseButton::Left) {
        kept.written = now.clone();
        now.write(&kept.path).map_or_else(|error| notices.warn(error), |()| debug!("Settings kept"));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn settings_come_back_as_they_were_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.ron");
        assert_eq!(Preferences::load(&path), (default(), None));
        let mut mine =
            Preferences { light_theme: true, scale_percent: 150.0, quality: Some("low".into()), ..default() };
        mine.keys.insert(Control::Tools(3), Chord::ctrl(KeyCode::KeyJ));
        mine.write(&path).unwrap();
        assert_eq!(Preferences::load(&path), (mine, None));
    }

    #[test]
    fn the_settings_of_release_0_3_0_are_read() {
        let folder = tempfile::tempdir().unwrap();
        let text = r#"(light_theme: true, scale_percent: 125.0, volume_percent: 40.0, quality: Some("medium"),
            first_minute_done: true, keys: {Tools(3): (key: KeyJ, ctrl: true), Undo: (key: KeyU, ctrl: false)})"#;
        fs::write(folder.path().join("settings.ron"), text).unwrap();
        let (settings, notice) = Preferences::load(&folder.path().join("settings.ron"));
        assert_eq!((notice, settings.scale_percent, settings.quality()), (None, 125.0, Some(Quality::Medium)));
        assert_eq!(settings.keys[&Control::Tools(3)], Chord::ctrl(KeyCode::KeyJ));
    }

    #[test]
    fn garbled_settings_are_set_aside_or_are_fit_to_use() {
        let clean =
            r#"(scale_percent: 150, volume_percent: 5, quality: "low", pupil: "Ada", keys: {Tools(3): (key: KeyJ)})"#;
        for bytes in crate::tests::garbling::garbled(clean, 300) {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("settings.ron");
            fs::write(&path, &bytes).unwrap();
            let (settings, notice) = Preferences::load(&path);
            assert!(SCALES_PERCENT.contains(&settings.scale_percent), "{settings:?}");
            assert!((0.0..=100.0).contains(&settings.volume_percent), "{settings:?}");
            let kept = if notice.is_some() { folder.path().join("settings.broken.ron") } else { path };
            assert_eq!(fs::read(kept).unwrap(), bytes);
        }
    }

    #[test]
    fn a_broken_file_gives_the_defaults_and_a_notice_and_is_kept() {
        for (text, cause) in [
            ("(scale_percent: 0)", "scale_percent"),
            ("(volum: 1)", "volume_percent"),
            ("(qual", "line 1"),
            (r#"(quality: "ultra")"#, "ultra"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("settings.ron"), text).unwrap();
            let (settings, notice) = Preferences::load(&folder.path().join("settings.ron"));
            assert!(settings == default() && notice.as_ref().unwrap().0.contains(cause), "{notice:?}");
            assert_eq!(fs::read_to_string(folder.path().join("settings.broken.ron")).unwrap(), text);
        }
    }
}
