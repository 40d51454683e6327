//! The Class page: a teacher's folder of saves, audited, as a table and as a gradebook.

mod gradebook;
mod table;

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_core::state::State;
use loadpath_diagnostics::save::{is_save, saves_in};
use loadpath_language::tr;
use loadpath_sim::{Simulation, Verdict, audit_class};
use loadpath_studies::Job;

use crate::{
    base::{
        Frame, Notices, Outcome, Page,
        files::{Files, typed_path},
    },
    session::Visit,
    ui::{
        Cards, Layout, MenuEntry, RegisterUi,
        dialogs::{Wanted, browse},
        theme,
    },
};

const PAGE: Page = Page::named("Class");

#[derive(Resource, Default)]
struct Class {
    typed: String,
    /// The one that the verdicts are of.
    folder: PathBuf,
    saves: Vec<PathBuf>,
    verdicts: Vec<Verdict>,
    audit: Option<Audit>,
    opening: Option<Job<State>>,
}

/// The saves are read first, so that the table is there in a moment, and then replayed.
struct Audit {
    job: Job<Vec<Verdict>>,
    replays: bool,
    begun: Arc<AtomicUsize>,
}

pub(super) fn plugin(app: &mut App) {
    let entry = MenuEntry { place: 55, icon: icon::USERS_THREE, name: "Class", about: "Check your pupils' saves" };
    app.init_resource::<Class>()
        .add_page(PAGE, entry)
        .add_systems(Update, (take_dropped_folder.in_set(Frame::Input), collect.in_set(Frame::Follow)))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Page).run_if(in_state(PAGE)));
}

/// Whether it is a folder of saves, and not a save itself.
pub fn is_class_folder(path: &Path) -> bool {
    path.is_dir() && !is_save(path) && saves_in(path).is_ok()
}

impl Audit {
    fn start(saves: Vec<PathBuf>, replays: bool) -> Self {
        let begun = Arc::new(AtomicUsize::new(0));
        let counter = begun.clone();
        let job = Job::spawn(saves.len(), move |control| {
            Ok(audit_class(&saves, replays, || {
                counter.fetch_add(1, Ordering::Relaxed);
                !control.is_cancelled()
            }))
        });
        Self { job, replays, begun }
    }
}

impl Class {
    fn choose(&mut self, folder: &Path) -> Outcome {
        self.typed = folder.display().to_string();
        self.saves = if is_save(folder) { vec![folder.into()] } else { saves_in(folder)? };
        (self.folder, self.verdicts) = (folder.into(), Vec::new());
        self.audit = Some(Audit::start(self.saves.clone(), false));
        Ok(None)
    }

    fn show(&mut self, ui: &mut Ui, files: &Files) -> Outcome {
        ui.label(tr(
            "Drop your class's folder on the window. Each save in it is checked, and run again from its beginning.",
        ));
        let row = ui.horizontal_wrapped(|ui| {
            let field = theme::field(ui, &mut self.typed, "The path of a folder of saves", 300.0);
            let is_entered = theme::is_entered(&field);
            let browsed = browse(ui, "Browse…", Wanted::Folder);
            let is_checked = theme::button(ui, icon::SEAL_CHECK, "Check", self.verdicts.is_empty()) || is_entered;
            let is_done = !self.verdicts.is_empty() && self.audit.is_none();
            let is_exported = is_done && theme::button(ui, icon::DOWNLOAD_SIMPLE, "Export a gradebook", true);
            (browsed.or(is_checked.then(|| typed_path(&self.typed))), is_exported)
        });
        if let Some(Audit { replays, begun, .. }) = &self.audit {
            let (place, count) = (begun.load(Ordering::Relaxed), self.saves.len());
            let doing =
                if *replays { format!("Replaying {place} of {count}") } else { format!("Reading {place} of {count}") };
            ui.horizontal(|ui| (ui.spinner(), ui.label(tr(doing))));
        }
        if let Some(path) = table::show(ui, &self.folder, &self.verdicts) {
            let read = move |_: &_| Ok(State::capture(Simulation::load(&path)?.world(), State::EVERYTHING));
            self.opening = Some(Job::spawn(1, read));
        }
        match row.inner {
            (Some(folder), _) => self.choose(&folder),
            (None, true) => gradebook::export(files, &self.folder, &self.verdicts),
            (None, false) => Ok(None),
        }
    }
}

fn take_dropped_folder(
    mut drops: MessageReader<FileDragAndDrop>,
    (mut class, mut notices): (ResMut<Class>, ResMut<Notices>),
    mut page: ResMut<NextState<Page>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && is_class_folder(path_buf)
        {
            notices.report(class.choose(path_buf));
            NextState::set_if_neq(&mut page, PAGE);
        }
    }
}

/// A pupil's world is only visited, so that nothing the teacher does is written to it.
fn collect(mut class: ResMut<Class>, mut notices: ResMut<Notices>, mut visits: MessageWriter<Visit>) {
    if let Some(outcome) = Job::take_outcome(&mut class.opening) {
        notices.report(outcome.map(|state| visits.write(Visit(Box::new(state)))).map(|_| None));
    }
    if let Some((outcome, has_replayed)) =
        class.audit.as_mut().and_then(|audit| Some((audit.job.poll()?, audit.replays)))
    {
        class.audit = (outcome.is_ok() && !has_replayed).then(|| Audit::start(class.saves.clone(), true));
        notices.report(outcome.map(|verdicts| class.verdicts = verdicts).map(|()| None));
    }
}

fn draw(mut layout: ResMut<Layout>, mut class: ResMut<Class>, files: Res<Files>, mut notices: ResMut<Notices>) {
    let outcome = layout.page(|ui| {
        ui.set_min_height(ui.available_height() - 1.0);
        class.show(ui, &files)
    });
    notices.report(outcome);
}
