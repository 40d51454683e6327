//! Everything a key, a button or a tool can ask for.

use std::path::PathBuf;

use bevy::prelude::*;
use loadpath_connections::{Blueprint, Breaks};
use loadpath_core::{
    Tick,
    input::{self, Invalid},
    state::{Restores, State},
};
use loadpath_sim::{
    Edit, History, Origin, Scenario, Simulation, Viewpoint,
    timeline::{self, Trial},
};
use loadpath_terrain::{Terrain, elevation::Elevation};
use loadpath_view::{Quality, Selection};

use crate::{
    Frame,
    bindings::Command,
    camera::{self, Stance},
    coach::{Coach, Deed},
    files::{Files, Shelf, name_of, write_ron},
    inspection, keeping,
    pace::Pace,
    panels::Notices,
    playback,
    preferences::Preferences,
    tools::{self, Tool, Toolbox},
};

pub enum Action {
    /// An edit, and whether it is more of the last undo step.
    Edit(Edit, bool),
    Undo,
    Redo,
    TogglePause,
    Step,
    Rewind,
    Seek(Tick),
    ShowFirstBreak,
    Reset,
    TestDesign,
    ReturnToDesign,
    /// Under a new name, or in place of the current save.
    Save(Option<String>),
    /// A save, or the latest one.
    Load(Option<PathBuf>),
    /// Packs a save, or this world, into one file.
    Export(Option<PathBuf>),
    Open(Box<Origin>),
    /// A scenario with the file it was read from, so that a fault can be given its line.
    OpenFile(Box<Origin>, PathBuf),
    /// Opens a built-in scenario, running, and perhaps with the first minute's advice.
    Start {
        scenario: &'static str,
        coached: bool,
    },
    /// Visits a captured world, keeping the player's own to come back to.
    Enter(Box<State>),
    ComeHome,
    /// Sets the window up for a world that has just been put in it.
    Arrive,
    Look(Viewpoint),
    Stand(Stance),
    ToggleDebug,
    SetQuality(Quality),
    /// To a file with this ending.
    ExportTerrain(&'static str),
    DeleteSelection,
    /// Picks the selection up, to be set down as a copy or in place of it.
    Lift {
        moving: bool,
    },
    SaveBlueprint(String),
    LoadBlueprint(PathBuf),
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Actions(Vec<Action>);

/// The design that is being tested.
#[derive(Resource, Default)]
pub struct Testing(pub Option<Trial>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Actions>()
        .init_resource::<Testing>()
        .init_resource::<Coach>()
        .add_systems(Update, (perform_all, log_breaks).chain().in_set(Frame::Act));
}

fn perform_all(world: &mut World) {
    for action in std::mem::take(&mut world.resource_mut::<Actions>().0) {
        let deed = Deed::of(&action);
        match perform(world, action) {
            Ok(news) => {
                news.into_iter().for_each(|news| world.resource_mut::<Notices>().tell(news));
                deed.into_iter().for_each(|deed| world.resource_mut::<Coach>().saw(deed));
            }
            Err(error) => world.resource_mut::<Notices>().warn(error),
        }
    }
}

/// Returns anything there is to tell the player.
fn perform(world: &mut World, action: Action) -> Result<Option<String>, Invalid> {
    let selected = |world: &World| world.resource::<Selection>().0.iter().copied().collect::<Vec<_>>();
    match action {
        Action::Edit(edit, same_step) => {
            debug!("Edit: {edit:?}");
            History::perform(world, edit, same_step)?;
        }
        Action::Undo => History::undo(world)?,
        Action::Redo => History::redo(world)?,
        Action::TogglePause => {
            world.resource_mut::<Pace>().paused ^= true;
            debug!("Paused: {}, at tick {}", world.resource::<Pace>().paused, world.resource::<Tick>().0);
        }
        Action::Step => {
            world.resource_mut::<Pace>().paused = true;
            timeline::step(world, 1);
            debug!("Stepped to tick {}", world.resource::<Tick>().0);
        }
        Action::Rewind => return playback::rewind(world).map(Some),
        Action::Seek(tick) => playback::seek(world, tick)?,
        Action::ShowFirstBreak => playback::show_first_break(world)?,
        Action::Reset => return keeping::replace(world, Simulation::from_origin_of(world)?, None).map(Some),
        Action::TestDesign => {
            if world.resource::<Testing>().0.is_none() {
                world.insert_resource(Testing(Some(Trial::begin(world))));
            }
            world.resource_mut::<Pace>().paused = false;
            let key = world.resource::<Preferences>().keys.chord(Command::Return);
            return Ok(Some(format!("Testing. Press {key} to return to your design.")));
        }
        Action::ReturnToDesign => {
            let trial =
                world.resource_mut::<Testing>().0.take().ok_or_else(|| Invalid::new("no design is being tested"))?;
            world.resource_mut::<Pace>().paused = true;
            playback::forget(world);
            trial.end(world)?;
            return Ok(Some("Back at your design, and paused.".into()));
        }
        Action::Save(name) => return Ok(Some(format!("Saved “{}”", name_of(&keeping::save(world, name)?)))),
        Action::Export(folder) => return keeping::export(world, folder).map(Some),
        Action::Load(folder) => {
            world.resource_mut::<Coach>().0 = None;
            return keeping::load(world, folder).map(Some);
        }
        Action::Open(origin) => {
            world.resource_mut::<Pace>().hold();
            world.resource_mut::<Coach>().0 = None;
            return keeping::replace(world, Simulation::new(*origin)?, None).map(Some);
        }
        Action::OpenFile(origin, path) => {
            return perform(world, Action::Open(origin)).map_err(|error| error.in_file(&path));
        }
        Action::Start { scenario, coached } => {
            let news = perform(world, Action::Open(Box::new(Scenario::built_in(scenario)?.into())))?;
            world.resource_mut::<Pace>().run();
            world.resource_mut::<Coach>().0 = coached.then_some(0);
            world.resource_mut::<Toolbox>().pick(Tool::Throw);
            camera::frame_world(world);
            return Ok(news);
        }
        Action::Enter(state) => keeping::visit(world, &state)?,
        Action::ComeHome => keeping::come_home(world)?,
        Action::Stand(stance) => {
            camera::take_stance(world, stance);
            return Ok(Some(stance.advice(&world.resource::<Preferences>().keys)));
        }
        Action::ToggleDebug => inspection::toggle(world),
        Action::Arrive => camera::frame_world(world),
        Action::Look(view) => camera::look(world, view),
        Action::SetQuality(quality) => {
            world.insert_resource(quality);
            world.resource_mut::<Pace>().settle();
        }
        Action::ExportTerrain(ending) => {
            world.resource_mut::<Pace>().hold();
            let path =
                world.resource::<Files>().unused(Shelf::Exports, &world.resource::<Origin>().scenario.name, ending)?;
            let note = Elevation::from(world.resource::<Terrain>()).write(&path)?;
            return Ok(Some(format!("Wrote {}. {}", path.display(), note.unwrap_or_default())));
        }
        Action::DeleteSelection | Action::Lift { .. } | Action::SaveBlueprint(_) if selected(world).is_empty() => {
            return Err(Invalid::new("select something first, with the Select tool"));
        }
        Action::DeleteSelection => History::perform(world, Edit::Remove(selected(world)), false)?,
        Action::Lift { moving } => {
            let blueprint = tools::centered_copy(world, &selected(world))?;
            let replaces = if moving { selected(world) } else { Vec::new() };
            world.resource_mut::<Toolbox>().carry(blueprint, replaces);
        }
        Action::SaveBlueprint(name) => {
            let path = world.resource::<Files>().unused(Shelf::Blueprints, &name, ".ron")?;
            write_ron(&path, &tools::centered_copy(world, &selected(world))?, 2)?;
            return Ok(Some(format!("Saved the blueprint “{}”", name_of(&path))));
        }
        Action::LoadBlueprint(path) => {
            let blueprint: Blueprint = input::read_ron(&path)?;
            loadpath_core::WorldEdit::check(&blueprint, world).map_err(|error| error.in_file(&path))?;
            world.resource_mut::<Toolbox>().carry(blueprint, Vec::new());
        }
    }
    Ok(None)
}

fn log_breaks(breaks: Res<Breaks>, restores: Res<Restores>, mut coach: ResMut<Coach>, mut logged: Local<u64>) {
    for event in breaks.since(*logged).iter().filter(|_| !restores.is_changed()) {
        debug!("Break: {} at {} after {:.3} s", event.mode, event.at, event.tick.seconds());
        coach.saw(Deed::Break);
    }
    *logged = breaks.count;
}
