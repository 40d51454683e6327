//! Saving when macOS ends the program, as it does for Cmd+Q and for logging out.
//!
//! No frame runs then: Bevy only empties the world. So a copy is kept ready after each edit, and written as it is dropped.

use std::path::PathBuf;

use bevy::{prelude::*, window::ExitSystems};
use loadpath_diagnostics::save::{Captured, Slot};

use super::{Progress, autosave::Autosave, is_unsaved, saving::place_when_left};

/// The copy is taken again within these times: after an edit, and after the clock has moved on.
const AFTER_EDIT_S: f64 = 0.25;
const AFTER_TICKS_S: f64 = 10.0;

#[derive(Resource, Default)]
struct Parting {
    copy: Option<(Captured, PathBuf)>,
    /// How far the world had got, and when.
    taken: Option<(Progress, f64)>,
    /// The autosave's recovery folder, which is removed once the copy is written.
    recovery: Option<PathBuf>,
}

impl Drop for Parting {
    fn drop(&mut self) {
        let Some((copy, folder)) = self.copy.take().filter(|_| !std::thread::panicking()) else { return };
        match Slot::claim(&folder).and_then(|mut slot| slot.write(copy)) {
            Ok(_) => _ = self.recovery.take().map(std::fs::remove_dir_all),
            Err(error) => error!("The world's changes were not saved: {error}"),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Parting>().add_systems(Last, capture.pipe(keep).after(ExitSystems));
}

/// `None` while the copy that is kept will do.
fn capture(world: &World) -> Option<Option<(Captured, PathBuf, Progress)>> {
    // Closing the window saves by itself.
    if !world.resource::<Messages<AppExit>>().is_empty() {
        return Some(None);
    }
    if world.resource::<super::Session>().is_visiting() {
        return None;
    }
    let (now, now_s) = (Progress::of(world), world.resource::<Time<Real>>().elapsed_secs_f64());
    let is_stale = |(then, then_s): (Progress, f64)| {
        then != now && now_s - then_s >= if then.edits == now.edits { AFTER_TICKS_S } else { AFTER_EDIT_S }
    };
    match is_unsaved(world) {
        false => Some(None),
        true if world.resource::<Parting>().taken.is_none_or(is_stale) => {
            Some(Some((Captured::of(world), place_when_left(world).ok()?, now)))
        }
        true => None,
    }
}

fn keep(
    In(fresh): In<Option<Option<(Captured, PathBuf, Progress)>>>,
    mut parting: ResMut<Parting>,
    autosave: Res<Autosave>,
    time: Res<Time<Real>>,
) {
    parting.recovery = autosave.folder().map(PathBuf::from).or(parting.recovery.take());
    if let Some(fresh) = fresh {
        parting.taken = fresh.as_ref().map(|&(.., progress)| (progress, time.elapsed_secs_f64()));
        parting.copy = fresh.map(|(copy, folder, _)| (copy, folder));
    }
}
