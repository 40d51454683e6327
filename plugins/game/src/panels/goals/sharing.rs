//! Giving a design away as a code, watching one that was given, and ranking a class's saves.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiClipboard,
    egui::{self, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_core::{
    input::{self, Invalid},
    spreadsheet,
    state::State,
};
use loadpath_diagnostics::save::saves_in;
use loadpath_language::tr;
use loadpath_sim::goals::Design;
use loadpath_studies::{Job, Standing, find_level, leaderboard};

use super::{
    library::Library,
    widgets::{money, stars},
};
use crate::{
    base::{
        Act, Frame, Notices, Outcome, ServeRequests,
        files::{Files, Shelf, fit_for_spreadsheet, typed_path},
    },
    panels::is_class_folder,
    session::Visit,
    ui::{
        dialogs::{Wanted, browse},
        theme::{self, button},
    },
};

#[derive(Message)]
pub(super) struct CopyCode;

#[derive(Resource, Default)]
pub(super) struct Shared {
    code: String,
    arriving: Option<Job<State>>,
    folder: String,
    /// With how many saves are done, and how many there are.
    ranking: Option<(Job<Vec<Standing>>, Arc<AtomicUsize>, usize)>,
    standings: Vec<Standing>,
}

#[derive(SystemParam)]
pub(super) struct Sharing<'w> {
    shared: ResMut<'w, Shared>,
    clipboard: ResMut<'w, EguiClipboard>,
    notices: ResMut<'w, Notices>,
    files: Res<'w, Files>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shared>()
        .add_request(Act::Session, copy_code)
        .add_systems(Update, (take_dropped_folder.in_set(Frame::Input), collect.in_set(Frame::Follow)));
}

/// The code goes to a file too, for a computer that has no clipboard or a pupil who hands files in.
fn copy_code(world: &mut World, _: CopyCode) -> Outcome {
    let design = Design::of(world)?;
    let (code, path) = (design.code()?, world.resource::<Files>().unused(Shelf::Exports, &design.level, ".txt")?);
    input::write_file(&path, format!("{code}\n").as_bytes())?;
    world.resource_mut::<EguiClipboard>().set_text(&code);
    Ok(Some(format!("The design's code is copied, and in {}", path.display())))
}

/// The Class page takes the folder too, and this is then one click away.
fn take_dropped_folder(mut drops: MessageReader<FileDragAndDrop>, mut shared: ResMut<Shared>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && is_class_folder(path_buf)
        {
            shared.folder = path_buf.display().to_string();
        }
    }
}

fn collect(mut shared: ResMut<Shared>, mut notices: ResMut<Notices>, mut visits: MessageWriter<Visit>) {
    if let Some(outcome) = Job::take_outcome(&mut shared.arriving) {
        notices.report(outcome.map(|state| visits.write(Visit(Box::new(state)))).map(|_| None));
    }
    if let Some(outcome) = shared.ranking.as_mut().and_then(|ranking| ranking.0.poll()) {
        shared.ranking = None;
        notices.report(outcome.map(|standings| shared.standings = standings).map(|()| None));
    }
}

impl Shared {
    fn rank(&mut self, library: &Library) -> Outcome {
        let (saves, levels, done) =
            (saves_in(&typed_path(&self.folder))?, library.own_levels(), Arc::new(AtomicUsize::new(0)));
        let (count, counter) = (saves.len(), done.clone());
        let job = Job::spawn(count, move |control| {
            Ok(leaderboard(&saves, &levels, control, || _ = counter.fetch_add(1, Ordering::Relaxed)))
        });
        (self.ranking, self.standings) = (Some((job, done, count)), Vec::new());
        Ok(None)
    }
}

impl Sharing<'_> {
    pub fn show_code(&mut self, ui: &mut Ui, library: &Library) {
        ui.label(tr("After a test, Copy code gives a design as a line of text. Paste one here: it is checked against the level's rules, and tested again before your eyes."));
        let field =
            egui::TextEdit::multiline(&mut self.shared.code).hint_text(tr("LP1-…")).desired_width(f32::INFINITY);
        egui::ScrollArea::vertical()
            .id_salt("code")
            .max_height(160.0)
            .show(ui, |ui| theme::name_field(&ui.add(field), "Shared design"));
        ui.horizontal(|ui| {
            if button(ui, icon::CLIPBOARD, "Paste", self.shared.code.is_empty()) {
                match self.clipboard.get_text().filter(|text| !text.is_empty()) {
                    Some(text) => self.shared.code = text,
                    None => self.notices.warn(Invalid::new("the clipboard holds no text")),
                }
            }
            if button(ui, icon::PLAY, "Check and replay", !self.shared.code.is_empty()) {
                let (code, levels) = (self.shared.code.clone(), library.own_levels());
                self.shared.arriving = Some(Job::spawn(1, move |_| {
                    let design = Design::from_code(&code)?;
                    let built = design.build_in(&find_level(&design.level, &levels)?)?;
                    Ok(State::capture(built.world(), State::EVERYTHING))
                }));
            }
            self.shared.arriving.iter().for_each(|_| _ = ui.spinner());
        });
    }

    pub fn show_class(&mut self, ui: &mut Ui, library: &Library) {
        ui.label(tr(
            "No score is taken from a save. Each design is built and tested again, in your copy of its level.",
        ));
        ui.horizontal_wrapped(|ui| {
            let hint = "Type the path of a folder of saves, or drop it on the window";
            theme::field(ui, &mut self.shared.folder, hint, 400.0);
            if let Some(folder) = browse(ui, "Browse…", Wanted::Folder) {
                self.shared.folder = folder.display().to_string();
            }
            if button(ui, icon::RANKING, "Rank", self.shared.standings.is_empty()) {
                let outcome = self.shared.rank(library);
                self.notices.report(outcome);
            }
            if !self.shared.standings.is_empty() && button(ui, icon::DOWNLOAD_SIMPLE, "Export", false) {
                let outcome = self.export();
                self.notices.report(outcome);
            }
        });
        if let Some((_, done, count)) = &self.shared.ranking {
            ui.horizontal(|ui| {
                (ui.spinner(), ui.label(tr(format!("Replayed {} of {count}", done.load(Ordering::Relaxed)))))
            });
        }
        for level in self.shared.standings.chunk_by(|a, b| a.level == b.level) {
            theme::heading(ui, &level[0].level);
            egui::Grid::new(&level[0].level)
                .striped(true)
                .show(ui, |ui| level.iter().for_each(|standing| show_standing(ui, standing)));
        }
    }

    fn export(&self) -> Outcome {
        let path = self.files.unused(Shelf::Exports, "Leaderboard", ".csv")?;
        let heading = Standing::HEADING.map(tr).to_vec();
        spreadsheet::write(&path, [heading].into_iter().chain(self.shared.standings.iter().map(Standing::row)))?;
        fit_for_spreadsheet(&path)?;
        Ok(Some(format!("Wrote {}", path.display())))
    }
}

fn show_standing(ui: &mut Ui, standing: &Standing) {
    ui.label(tr(standing.rank.map(|rank| rank.to_string()).unwrap_or_default()));
    ui.label(&standing.name);
    ui.colored_label(theme::palette(ui).accent, stars(standing.stars));
    ui.label(tr(standing.cost.map(money).unwrap_or_default()));
    let why = Some(standing.result.clone()).filter(|_| standing.rank.is_none());
    ui.add(
        egui::Label::new(
            egui::RichText::new(tr(why.into_iter().chain(standing.notes.clone()).collect::<Vec<_>>().join("; ")))
                .weak(),
        )
        .wrap(),
    );
    ui.end_row();
}
