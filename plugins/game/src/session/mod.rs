//! Which world is in the window, and making sure that none is lost on the way to another.

mod autosave;
mod ending;
mod opening;
mod parting;
mod saving;
mod signing;
mod visiting;

use bevy::prelude::*;
use loadpath_core::{Tick, input::Invalid};
use loadpath_diagnostics::save::Slot;
use loadpath_sim::{Origin, Simulation, edit_count};

use crate::base::{Arrival, Screen, WorldLeaving, WorldReplaced, announce};
pub use autosave::plugin as autosave_plugin;
pub use ending::plugin as ending_plugin;
pub use opening::{Load, OpenWorld, ResetWorld, adopt, open};
pub use parting::plugin as parting_plugin;
pub use saving::{Export, ExportTerrain, Save};
pub use signing::pupil_field;
pub use visiting::Visit;

/// A world that is left with unsaved work is first saved under its scenario's name and this, so
/// that trying a challenge does not push out an island.
const AS_LEFT: &str = " (as left)";

#[derive(Resource, Default)]
pub struct Session {
    /// The save that this world belongs to. No other game can write it meanwhile.
    slot: Option<Slot>,
    /// How far the world had got when it was last saved or loaded.
    saved: Option<Progress>,
    home: Option<visiting::Home>,
}

/// How far a world has got, which tells whether it has changed.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    tick: Tick,
    edits: usize,
}

impl Progress {
    fn of(world: &World) -> Self {
        Self { tick: *world.resource(), edits: edit_count(world) }
    }
}

impl Session {
    /// Whether the world in the window is one that the player is only watching.
    pub fn is_visiting(&self) -> bool {
        self.home.is_some()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Session>().add_plugins((opening::plugin, saving::plugin, signing::plugin, visiting::plugin));
}

fn is_for_show(world: &World) -> bool {
    *world.resource::<State<Screen>>().get() == Screen::Title
}

/// Whether the world in the window is the player's own, and has work that no save holds as it now stands.
fn is_unsaved(world: &World) -> bool {
    let (session, now) = (world.resource::<Session>(), Progress::of(world));
    // A lesson is done by its prediction and its knobs, which are no edits.
    let is_predicted =
        world.resource::<Origin>().scenario.lesson.as_ref().is_some_and(|lesson| lesson.prediction.is_some());
    let has_work = now.edits > 0 || (is_predicted && now.tick.0 > 0);
    has_work && session.saved != Some(now) && !session.is_visiting() && !is_for_show(world)
}

/// Puts a world in the window, and tells every feature.
fn put_in_window(world: &mut World, next: Simulation, cause: Arrival) -> Result<(), Invalid> {
    let place = |world: &World| {
        let Origin { scenario, heights } = world.resource();
        (scenario.name.clone(), scenario.size, scenario.camera, heights.clone())
    };
    let same_place = place(world) == place(next.world()) && !is_for_show(world);
    announce(world, WorldLeaving { cause });
    next.hand_over(world)?;
    announce(world, WorldReplaced { cause, same_place });
    Ok(())
}
