//! Writing the world to a save, and to files for other people and programs.

use std::path::PathBuf;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_diagnostics::save::{self, Captured, Slot};
use loadpath_sim::Origin;
use loadpath_terrain::Terrain;

use super::{AS_LEFT, Progress, Session, is_unsaved, signing::AskingName, visiting::come_home};
use crate::{
    base::{
        Act, Notices, Outcome, Pace, ServeRequests,
        files::{Files, Shelf, name_of, portable},
    },
    input::{Chord, Control, Preferences, RegisterKeys},
    ui::{Cluster, Face, RegisterUi},
};

/// Saves under a new name, or in place of the world's own save.
#[derive(Message, Clone)]
pub struct Save(pub Option<String>);

/// Packs a save into one file.
#[derive(Message)]
pub enum Export {
    Saved(PathBuf),
    /// This world, once it has been saved as [`Save`] would.
    Present(Option<String>),
}

/// Writes the ground's heights to a file with this ending.
#[derive(Message)]
pub struct ExportTerrain(pub &'static str);

pub fn plugin(app: &mut App) {
    app.add_request(Act::Session, save)
        .add_request(Act::Session, export)
        .add_message::<ExportTerrain>()
        .add_systems(Update, export_terrain.in_set(Act::Session))
        .add_shortcut(Control::Save, Chord::plain(KeyCode::F5), "Save", Save(None))
        .add_button(Cluster::Panels, 0, || Face::new(icon::FLOPPY_DISK, "Save", "Save", Control::Save), Save(None));
}

fn save(world: &mut World, Save(name): Save) -> Outcome {
    Ok(Some(format!("Saved “{}”", name_of(&write(world, name)?))))
}

/// Returns the folder.
fn write(world: &mut World, name: Option<String>) -> Result<PathBuf, Invalid> {
    world.resource_mut::<Pace>().hold();
    let (files, session) = (world.resource::<Files>(), world.resource::<Session>());
    let is_home = !session.is_visiting();
    let own = session.slot.as_ref().map(|slot| slot.folder().to_owned()).filter(|_| is_home);
    let folder = match (name, &own) {
        (Some(name), _) => match files.place(Shelf::Saves, &name)? {
            taken if taken.exists() && own.as_ref() != Some(&taken) => {
                return Err(Invalid::new(format!("there is already a save called “{name}”; choose another name")));
            }
            folder => folder,
        },
        (None, Some(own)) => own.clone(),
        (None, None) => files.unused(Shelf::Saves, &world.resource::<Origin>().scenario.name, "")?,
    };
    let (captured, progress) = (Captured::of(world), Progress::of(world));
    let session = world.resource_mut::<Session>().into_inner();
    match &mut session.slot {
        Some(slot) if own.as_ref() == Some(&folder) => drop(slot.write(captured)?),
        slot => {
            let mut new = Slot::claim(&folder)?;
            new.write(captured)?;
            if is_home {
                *slot = Some(new);
            }
        }
    }
    if is_home {
        session.saved = Some(progress);
    }
    if is_home && world.resource::<Preferences>().pupil.is_none() {
        world.init_resource::<AskingName>();
    }
    info!("Saved to {}", folder.display());
    Ok(folder)
}

/// Saves the player's own world before it is left. Returns the save's name, if there was anything to keep.
pub(super) fn keep_unsaved(world: &mut World) -> Result<Option<String>, Invalid> {
    come_home(world)?;
    if !is_unsaved(world) {
        return Ok(None);
    }
    let folder = place_when_left(world)?;
    save::write(world, &folder)?;
    Ok(Some(name_of(&folder)))
}

pub(super) fn place_when_left(world: &World) -> Result<PathBuf, Invalid> {
    world.resource::<Files>().place(Shelf::Saves, &(portable(&world.resource::<Origin>().scenario.name) + AS_LEFT))
}

fn export(world: &mut World, export: Export) -> Outcome {
    // A class hands in the same lesson, and only their names keep the files apart.
    let (folder, pupil) = match export {
        Export::Saved(folder) => (folder, None),
        Export::Present(name) => (write(world, name)?, world.resource::<Preferences>().pupil.clone()),
    };
    let signed = pupil.filter(|pupil| !pupil.trim().is_empty()).map(|pupil| pupil.trim().to_owned() + " - ");
    let name = signed.unwrap_or_default() + &name_of(&folder);
    let file = world.resource::<Files>().unused(Shelf::Exports, &name, &format!(".{}", save::ARCHIVE_ENDING))?;
    save::export(&folder, &file)?;
    Ok(Some(format!("Wrote {}, to hand in.", file.display())))
}

fn export_terrain(
    mut requests: MessageReader<ExportTerrain>,
    terrain: Res<Terrain>,
    origin: Res<Origin>,
    files: Res<Files>,
    mut pace: ResMut<Pace>,
    mut notices: ResMut<Notices>,
) {
    for ExportTerrain(ending) in requests.read() {
        pace.hold();
        notices.report(files.unused(Shelf::Exports, &origin.scenario.name, ending).and_then(|path| {
            let note = origin.map(&terrain, None).write(&path)?;
            Ok(Some(format!("Wrote {}\n{}", path.display(), note.unwrap_or_default()).trim_end().into()))
        }));
    }
}
