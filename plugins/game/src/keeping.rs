//! Which world is in the window, and making sure that none is lost on the way to another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use loadpath_core::{Tick, input::Invalid, state::State};
use loadpath_diagnostics::{
    Journal,
    save::{self, Captured, SaveError, Slot},
};
use loadpath_sim::{History, Origin, Simulation, Viewpoint, edit_count};
use loadpath_view::Selection;

use crate::{
    actions::Testing,
    attract, camera,
    files::{Files, Shelf, name_of, portable},
    pace::Pace,
    panels::{Notices, Open},
    tools::Toolbox,
};

/// A world that is left with unsaved edits is first saved under its scenario's name and this, so
/// that trying a challenge does not push out an island.
const AS_LEFT: &str = " (as left)";

/// The player's own world, while they watch another.
struct Home {
    state: State,
    history: History,
    testing: Testing,
    view: Viewpoint,
    paused: bool,
}

#[derive(Resource, Default)]
pub struct Keeping {
    /// The save that this world belongs to. No other game can write it meanwhile.
    slot: Option<Slot>,
    /// How far the world had got when it was last saved or loaded.
    saved: Option<(Tick, usize)>,
    home: Option<Home>,
}

pub fn progress(world: &World) -> (Tick, usize) {
    (*world.resource(), edit_count(world))
}

pub fn is_visiting(world: &World) -> bool {
    world.resource::<Keeping>().home.is_some()
}

/// Whether the world in the window is the player's own, and has edits that no save holds as they now stand.
pub fn is_unsaved(world: &World) -> bool {
    let changed = edit_count(world) > 0 && world.resource::<Keeping>().saved != Some(progress(world));
    changed && !attract::is_showing(world) && !is_visiting(world)
}

/// Takes note that the world in the window has just come from a save, or from none.
pub fn adopt(world: &mut World, folder: Option<&Path>) {
    world.insert_resource(Keeping { saved: folder.map(|_| progress(world)), ..default() });
    match folder.filter(|folder| folder.is_dir() && !name_of(folder).ends_with(AS_LEFT)).map(Slot::claim) {
        Some(Ok(slot)) => world.resource_mut::<Keeping>().slot = Some(slot),
        Some(Err(SaveError::InUse(_))) => world
            .resource_mut::<Notices>()
            .tell("Another Loadpath has this save open, so saving will make a copy.".into()),
        Some(Err(_)) | None => {}
    }
    Journal::start(world, None);
}

/// Under a new name, or in place of the world's own save. Returns the folder.
pub fn save(world: &mut World, name: Option<String>) -> Result<PathBuf, Invalid> {
    world.resource_mut::<Pace>().hold();
    let (files, keeping) = (world.resource::<Files>(), world.resource::<Keeping>());
    let own = keeping.slot.as_ref().map(|slot| slot.folder().to_owned()).filter(|_| keeping.home.is_none());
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
    let (captured, progress) = (Captured::of(world), progress(world));
    let keeping = world.resource_mut::<Keeping>().into_inner();
    let is_home = keeping.home.is_none();
    match &mut keeping.slot {
        Some(slot) if own.as_ref() == Some(&folder) => drop(slot.write(captured)?),
        slot => {
            let mut new = Slot::claim(&folder)?;
            new.write(captured)?;
            if is_home {
                *slot = Some(new);
            }
        }
    }
    keeping.saved = if is_home { Some(progress) } else { keeping.saved };
    info!("Saved to {}", folder.display());
    Ok(folder)
}

/// Saves, and packs the save into one file.
pub fn export(world: &mut World, folder: Option<PathBuf>) -> Result<String, Invalid> {
    let folder = folder.map_or_else(|| save(world, None), Ok)?;
    let file =
        world.resource::<Files>().unused(Shelf::Exports, &name_of(&folder), &format!(".{}", save::ARCHIVE_ENDING))?;
    save::export(&folder, &file)?;
    Ok(format!("Wrote {}, to hand in.", file.display()))
}

/// A save, or else the world's own, or else the latest.
pub fn load(world: &mut World, folder: Option<PathBuf>) -> Result<String, Invalid> {
    let own = world.resource::<Keeping>().slot.as_ref().map(|slot| slot.folder().to_owned());
    let latest =
        || world.resource::<Files>().list(Shelf::Saves).into_iter().find(|save| !name_of(save).ends_with(AS_LEFT));
    let folder = folder.or(own).or_else(latest).ok_or_else(|| Invalid::new("there is no save to load yet"))?;
    world.resource_mut::<Pace>().hold();
    let (next, damage) = Simulation::recover(&folder)?;
    let news = replace(world, next, Some(&folder))?;
    damage.into_iter().for_each(|damage| world.resource_mut::<Notices>().warn(Invalid::new(damage)));
    Ok(news)
}

/// Returns the save's name, if there was anything to keep.
pub fn keep_unsaved(world: &mut World) -> Result<Option<String>, Invalid> {
    come_home(world)?;
    if !is_unsaved(world) {
        return Ok(None);
    }
    let name = portable(&world.resource::<Origin>().scenario.name) + AS_LEFT;
    save::write(world, &world.resource::<Files>().place(Shelf::Saves, &name)?)?;
    Ok(Some(name))
}

pub fn replace(world: &mut World, next: Simulation, folder: Option<&Path>) -> Result<String, Invalid> {
    let kept =
        keep_unsaved(world).map_err(|error| error.at("this world's changes could not be kept, so it stays open"))?;
    let new = next.world().resource::<Origin>();
    let mut news = folder
        .map_or_else(|| format!("Opened “{}”.", new.scenario.name), |folder| format!("Loaded “{}”.", name_of(folder)));
    news.extend(new.heights.iter().flat_map(|heights| &heights.notes).map(|note| format!(" {note}")));
    news.extend(kept.map(|name| format!(" The world you left is saved as “{name}”.")));
    show(world, next)?;
    adopt(world, folder);
    Ok(news)
}

fn show(world: &mut World, next: Simulation) -> Result<(), Invalid> {
    let place = |world: &World| {
        let Origin { scenario, heights } = world.resource();
        (scenario.name.clone(), scenario.size, scenario.camera, heights.clone())
    };
    let same_place = place(world) == place(next.world());
    next.hand_over(world)?;
    world.resource_mut::<Testing>().0 = None;
    world.resource_mut::<Selection>().0.clear();
    world.resource_mut::<Pace>().settle();
    world.resource_mut::<Toolbox>().cancel();
    world.resource_mut::<Open>().leave_menus();
    crate::inspection::forget(world);
    crate::playback::forget(world);
    if attract::end(world) || !same_place {
        camera::frame_world(world);
    }
    Ok(())
}

/// Shows another world, keeping the player's own to come back to.
pub fn visit(world: &mut World, state: &State) -> Result<(), Invalid> {
    let next = Simulation::from_state(state)?;
    if !is_visiting(world) {
        let home = Home {
            state: State::capture(world, State::EVERYTHING),
            history: world.resource::<History>().clone(),
            testing: std::mem::take(&mut *world.resource_mut::<Testing>()),
            view: camera::viewpoint(world),
            paused: world.resource::<Pace>().paused,
        };
        world.resource_mut::<Keeping>().home = Some(home);
    }
    world.resource_mut::<Pace>().paused = false;
    debug!("Visiting");
    show(world, next)
}

pub fn come_home(world: &mut World) -> Result<(), Invalid> {
    let Some(home) = world.resource_mut::<Keeping>().home.take() else { return Ok(()) };
    show(world, Simulation::from_state(&home.state)?)?;
    world.insert_resource(home.history);
    world.insert_resource(home.testing);
    world.resource_mut::<Pace>().paused = home.paused;
    camera::look(world, home.view);
    debug!("Back from the visit");
    Ok(())
}
