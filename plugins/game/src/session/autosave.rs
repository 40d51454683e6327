//! A copy of unsaved work, written in the background, and offered back after a crash.
//!
//! Each running game locks a recovery folder of its own, and removes it on closing. One that is
//! found unlocked was therefore left by a game that did not close.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on},
    window::ExitSystems,
};
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_diagnostics::save::{self, Captured, SaveError, Slot};
use loadpath_language::tr;

use super::{Load, Progress, is_unsaved, saving::keep_unsaved, visiting};
use crate::{
    base::{
        Notices,
        files::{Files, Shelf, name_of},
    },
    ui::{Cards, Layout, theme},
};

const PERIOD_S: f64 = 30.0;

#[derive(Resource, Default)]
pub(super) struct Autosave {
    /// `None` while the task in `writing` has it.
    slot: Option<Slot>,
    writing: Option<Task<(Slot, Result<(), SaveError>)>>,
    due_s: f64,
    written: Option<Progress>,
    has_failed: bool,
}

/// What an earlier game left, now among the saves, until the player has answered the offer of it.
#[derive(Resource)]
struct Recovered(PathBuf);

pub fn plugin(app: &mut App) {
    if let Some(folder) = rescue(app.world().resource()).into_iter().next() {
        app.insert_resource(Recovered(folder));
    }
    if cfg!(target_os = "macos") {
        app.add_plugins(super::parting_plugin);
    }
    app.init_resource::<Autosave>()
        .add_systems(
            Last,
            (collect, capture.pipe(write), close.run_if(on_message::<AppExit>)).chain().after(ExitSystems),
        )
        .add_systems(
            EguiPrimaryContextPass,
            offer.in_set(Cards::Banners).before(visiting::draw).run_if(resource_exists::<Recovered>),
        );
}

/// Moves what crashed games left to the saves, and returns where, newest first.
fn rescue(files: &Files) -> Vec<PathBuf> {
    let keep = |folder: PathBuf| {
        drop(Slot::claim(&folder).ok()?);
        let kept = files.unused(Shelf::Saves, "Recovered world", "").ok()?;
        fs::rename(&folder, &kept).ok()?;
        info!("The last game did not close. Its world is in {}", kept.display());
        Some(kept)
    };
    files.list(Shelf::Recovery).into_iter().filter(|folder| save::is_save(folder)).filter_map(keep).collect()
}

impl Autosave {
    /// `None` before the first copy, and while one is being written.
    pub fn folder(&self) -> Option<&Path> {
        self.slot.as_ref().map(Slot::folder)
    }

    /// Waits for the write in progress, if there is one.
    fn finish(&mut self) -> Result<(), Invalid> {
        let Some((slot, outcome)) = self.writing.take().map(block_on) else { return Ok(()) };
        self.slot = Some(slot);
        Ok(outcome.inspect(|()| debug!("Autosaved"))?)
    }

    fn start(&mut self, captured: Captured, files: &Files) -> Result<(), Invalid> {
        let mut slot = match self.slot.take() {
            Some(slot) => slot,
            None => Slot::claim(&files.unused(Shelf::Recovery, &std::process::id().to_string(), "")?)?,
        };
        self.writing = Some(IoTaskPool::get().spawn(async move {
            let outcome = slot.write(captured).map(drop);
            (slot, outcome)
        }));
        Ok(())
    }

    /// Only the first failure is told, or a full disk would be announced twice a minute.
    fn complain(&mut self, error: Invalid, notices: &mut Notices) {
        if !std::mem::replace(&mut self.has_failed, true) {
            notices.warn(error.at("autosave is not working"));
        }
    }
}

fn collect(mut autosave: ResMut<Autosave>, mut notices: ResMut<Notices>) {
    if autosave.writing.as_ref().is_some_and(Task::is_finished)
        && let Err(error) = autosave.finish()
    {
        autosave.complain(error, &mut notices);
    }
}

/// A copy of the world, if one is due.
fn capture(world: &World) -> Option<(Captured, Progress)> {
    let (autosave, now) = (world.resource::<Autosave>(), Progress::of(world));
    let is_due = autosave.writing.is_none() && world.resource::<Time<Real>>().elapsed_secs_f64() >= autosave.due_s;
    (is_due && autosave.written != Some(now) && is_unsaved(world)).then(|| (Captured::of(world), now))
}

fn write(
    In(copy): In<Option<(Captured, Progress)>>,
    mut autosave: ResMut<Autosave>,
    files: Res<Files>,
    time: Res<Time<Real>>,
    mut notices: ResMut<Notices>,
) {
    let Some((captured, progress)) = copy else { return };
    (autosave.due_s, autosave.written) = (time.elapsed_secs_f64() + PERIOD_S, Some(progress));
    if let Err(error) = autosave.start(captured, &files) {
        autosave.complain(error, &mut notices);
    }
}

/// The recovery copy goes only once the world is safe elsewhere.
fn close(world: &mut World) {
    let kept = keep_unsaved(world).inspect_err(|error| error!("The world's changes were not saved: {error}"));
    let mut autosave = world.resource_mut::<Autosave>();
    let _ = autosave.finish();
    if let Some(folder) = autosave.slot.take().filter(|_| kept.is_ok()).map(|slot| slot.folder().to_owned()) {
        let _ = fs::remove_dir_all(folder);
    }
    debug!("Closed");
}

fn offer(mut layout: ResMut<Layout>, recovered: Res<Recovered>, mut commands: Commands) {
    let Some(wanted) = layout.banner("recovery", |ui| show(ui, &name_of(&recovered.0))) else { return };
    if wanted {
        commands.write_message(Load(Some(recovered.0.clone())));
    }
    commands.remove_resource::<Recovered>();
}

/// Returns whether the player wants it now, once they have said.
fn show(ui: &mut Ui, name: &str) -> Option<bool> {
    theme::heading(ui, "Loadpath did not close properly");
    ui.label(tr(format!("Your world was kept, and is among your saves as “{name}”.")));
    let row = ui.horizontal(|ui| {
        let wanted = theme::button(ui, icon::LIFEBUOY, "Recover it", true);
        (theme::button(ui, icon::CLOCK, "Later", false) || wanted).then_some(wanted)
    });
    row.inner
}
