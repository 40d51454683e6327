//! Which language the window speaks: the one on the command line, or in the settings, or the system's.

use bevy::prelude::*;
use loadpath_language::{Shelf as Languages, speak};

use super::Layout;
use crate::{
    base::{
        Notices,
        files::{Files, Shelf},
    },
    input::Preferences,
};

/// A broken file may have a fault on every line.
const MOST_FAULTS_TOLD: usize = 2;

/// A plugin that has the window speak the language with this tag, whatever the settings say, until the player picks another.
#[derive(Resource, Clone, Default)]
pub struct Speaking(pub Option<String>);

impl Plugin for Speaking {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.clone());
    }
}

pub fn plugin(app: &mut App) {
    let may_differ = resource_changed::<Speaking>.or_else(resource_changed::<Preferences>);
    app.init_resource::<Speaking>().add_systems(PreUpdate, follow.run_if(may_differ));
}

pub fn languages(files: &Files) -> Languages {
    Languages::with_folder(files.folder(Shelf::Languages).ok())
}

/// Touching [`Speaking`] reads the files again, for someone who is editing them.
fn follow(
    (speaking, preferences, files): (Res<Speaking>, Res<Preferences>, Res<Files>),
    (mut notices, mut layout): (ResMut<Notices>, ResMut<Layout>),
    mut last: Local<Option<String>>,
) {
    let wanted = speaking.0.clone().or(preferences.language.clone());
    if std::mem::replace(&mut *last, wanted.clone()) == wanted && !speaking.is_changed() {
        return;
    }
    let languages = languages(&files);
    match languages.open(&wanted.unwrap_or_else(|| languages.tag_for_system())) {
        Ok((language, faults)) => {
            debug!("Speaking {}", language.tag());
            speak(language);
            faults.into_iter().take(MOST_FAULTS_TOLD).for_each(|fault| notices.warn(fault));
        }
        Err(error) => notices.warn(error),
    }
    layout.measure_again();
}
