//! Replacing the player's world: with a scenario, a save, or itself from the beginning.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_diagnostics::{
    Journal, Record,
    save::{self, SaveError, Slot},
};
use loadpath_sim::{Origin, Simulation};

use super::{AS_LEFT, Progress, Session, put_in_window, saving::keep_unsaved};
use crate::{
    base::{
        Act, Arrival, Notices, Outcome, Pace, ServeRequests,
        files::{Files, Shelf, name_of},
    },
    input::{Chord, Control, RegisterKeys},
    ui::{Cluster, Face, RegisterUi},
};

#[derive(Message)]
pub struct OpenWorld {
    origin: Box<Origin>,
    file: Option<PathBuf>,
}

impl OpenWorld {
    pub fn new(origin: Origin) -> Self {
        Self { origin: Box::new(origin), file: None }
    }

    /// With the file that it was read from, so that a fault can be given its line.
    pub fn from_file(origin: Origin, file: PathBuf) -> Self {
        Self { origin: Box::new(origin), file: Some(file) }
    }
}

/// Loads a save; or else the world's own, or else the latest.
#[derive(Message, Clone)]
pub struct Load(pub Option<PathBuf>);

/// Starts this world again.
#[derive(Message, Clone)]
pub struct ResetWorld;

pub fn plugin(app: &mut App) {
    let reset_face =
        || Face { icon: icon::ARROW_COUNTER_CLOCKWISE, word: "Restart", tip: "Start this world again", ..default() };
    app.add_request(Act::Session, open)
        .add_request(Act::Session, load)
        .add_request(Act::Session, reset)
        .add_shortcut(Control::Load, Chord::plain(KeyCode::F9), "Load", Load(None))
        .add_button(Cluster::Time, 10, reset_face, ResetWorld);
}

pub fn open(world: &mut World, OpenWorld { origin, file }: OpenWorld) -> Outcome {
    world.resource_mut::<Pace>().hold();
    let opened = Simulation::new(*origin).and_then(|next| replace(world, next, Arrival::Opened, None));
    match file {
        Some(file) => opened.map_err(|error| error.in_file(&file)),
        None => opened,
    }
}

fn reset(world: &mut World, _: ResetWorld) -> Outcome {
    replace(world, Simulation::from_origin_of(world)?, Arrival::Reset, None)
}

fn load(world: &mut World, Load(folder): Load) -> Outcome {
    let own = world.resource::<Session>().slot.as_ref().map(|slot| slot.folder().to_owned());
    let latest =
        || world.resource::<Files>().list(Shelf::Saves).into_iter().find(|save| !name_of(save).ends_with(AS_LEFT));
    let folder = folder.or(own).or_else(latest).ok_or_else(|| Invalid::new("there is no save to load yet"))?;
    world.resource_mut::<Pace>().hold();
    let (next, damage) = Simulation::recover(&folder)?;
    let news = replace(world, next, Arrival::Opened, Some(&folder))?;
    if let Some(damage) = damage {
        world.resource_mut::<Notices>().warn(Invalid::new(damage));
    }
    Ok(news)
}

fn replace(world: &mut World, next: Simulation, cause: Arrival, folder: Option<&Path>) -> Outcome {
    let kept =
        keep_unsaved(world).map_err(|error| error.at("this world's changes could not be kept, so it stays open"))?;
    let new = next.world().resource::<Origin>();
    let mut news = folder
        .map_or_else(|| format!("Opened “{}”.", new.scenario.name), |folder| format!("Loaded “{}”.", name_of(folder)));
    news.extend(new.heights.iter().flat_map(|heights| &heights.notes).map(|note| format!(" {note}")));
    news.extend(kept.map(|name| format!(" The world you left is saved as “{name}”.")));
    put_in_window(world, next, cause)?;
    adopt(world, folder);
    Ok(Some(news))
}

/// Whether a save was written again between being read and being locked.
fn has_moved_on(folder: &Path, record: Option<&Record>, loaded: Progress) -> bool {
    let differs = |record: &Record| {
        let is_not = |path, own: u64| record.find(path).is_some_and(|saved| *saved != own);
        is_not("tick", loaded.tick.0) || is_not("world.edits", loaded.edits as u64)
    };
    // A damaged save differs from the copy that was recovered from it, and may be written over.
    record.is_some_and(differs)
        && save::read(folder).is_ok_and(|whole| whole.sealed_record.as_ref().is_some_and(differs))
}

/// The version that wrote a save, unless it is this one.
fn other_version(record: &Record) -> Option<&str> {
    record.find("version")?.as_str().filter(|&version| version != env!("CARGO_PKG_VERSION"))
}

/// Takes note that the world in the window has just come from a save, or from none.
pub fn adopt(world: &mut World, folder: Option<&Path>) {
    world.insert_resource(Session { saved: folder.map(|_| Progress::of(world)), ..default() });
    let claim = folder.filter(|folder| folder.is_dir() && !name_of(folder).ends_with(AS_LEFT)).map(Slot::claim);
    // After the claim, so that no other program can change it any more.
    let record = folder.and_then(|folder| save::read_record(folder).ok());
    match claim {
        Some(Ok(slot)) if has_moved_on(slot.folder(), record.as_ref(), Progress::of(world)) => world
            .resource_mut::<Notices>()
            .tell("Another Loadpath has just changed this save, so saving will make a copy.".into()),
        Some(Ok(slot)) => world.resource_mut::<Session>().slot = Some(slot),
        Some(Err(SaveError::InUse(_))) => world
            .resource_mut::<Notices>()
            .tell("Another Loadpath has this save open, so saving will make a copy.".into()),
        Some(Err(_)) | None => {}
    }
    if let Some(version) = record.as_ref().and_then(other_version) {
        let news =
            format!("This world comes from Loadpath {version}. It goes on by today's physics, so results may differ.");
        world.resource_mut::<Notices>().tell(news);
    }
    Journal::start(world, None);
}
