//! The Worlds page: start a new world, save or load one, or import real ground. A file that is
//! dropped on the window comes here too.

mod gallery;
mod import;
mod saves;

use std::path::PathBuf;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_diagnostics::save;
use loadpath_language::tr;
use loadpath_sim::{Origin, Scenario};

use self::{gallery::Gallery, import::Import, saves::Saves};
use crate::panels::previews::Previews;
use crate::{
    base::{Frame, Page, files::Files},
    input::Preferences,
    session::{Export, ExportTerrain, Load, OpenWorld, Save},
    ui::{
        Cards, Layout, MenuEntry, RegisterUi,
        dialogs::{Wanted, browse},
        theme,
    },
};

const PAGE: Page = Page::named("Worlds");
/// The height of the tabs above a list and the form below it.
const AROUND_LIST: f32 = 110.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    New,
    Saves,
    Import,
}

#[derive(Resource, Default)]
struct Worlds {
    tab: Tab,
    gallery: Gallery,
    saves: Saves,
    import: Import,
    previews: Previews,
    /// Why the last world asked for could not be made.
    problem: Option<Invalid>,
}

enum Asked {
    Open(Box<Origin>),
    Load(PathBuf),
    SaveAs(String),
    Export(Export),
    /// Any file that could be dropped on the window.
    File(PathBuf),
    /// To a file with this ending.
    ExportTerrain(&'static str),
}

pub(super) fn plugin(app: &mut App) {
    let about = "New places, your saves, real ground";
    app.init_resource::<Worlds>()
        .add_page(PAGE, MenuEntry { place: 50, icon: icon::GLOBE_HEMISPHERE_WEST, name: "Worlds", about })
        .add_systems(OnExit(PAGE), |mut worlds: ResMut<Worlds>| worlds.forget_saves())
        .add_systems(Update, take_dropped_file.in_set(Frame::Input))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Page).run_if(in_state(PAGE)));
}

/// Opens a save, a scenario or an elevation file, and this page if there is something to ask or to say.
fn take_dropped_file(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut worlds: ResMut<Worlds>,
    mut page: ResMut<NextState<Page>>,
) {
    let dropped = drops.read().find_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    // Only one world can be opened.
    drops.clear();
    let Some(path) = dropped
        .filter(|path| !loadpath_sim::GroundMotion::is_named_as_one(path) && !crate::panels::is_class_folder(path))
    else {
        return;
    };
    let ends_in = |wanted: &str| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
    // A packed save that is damaged or too large must be refused as a save, and not as elevations.
    if path.is_dir() || ends_in(save::ARCHIVE_ENDING) || save::read_record(&path).is_ok() {
        commands.write_message(Load(Some(path)));
    } else if ends_in("ron") {
        match Scenario::read(&path) {
            Ok(scenario) => _ = commands.write_message(OpenWorld::from_file(scenario.into(), path)),
            Err(error) => {
                worlds.problem = Some(error);
                NextState::set_if_neq(&mut page, PAGE);
            }
        }
    } else {
        worlds.tab = Tab::Import;
        worlds.import.take(&path);
        NextState::set_if_neq(&mut page, PAGE);
    }
}

fn draw(
    mut commands: Commands,
    mut layout: ResMut<Layout>,
    (mut worlds, mut preferences): (ResMut<Worlds>, ResMut<Preferences>),
    files: Res<Files>,
    window: Single<Entity, With<PrimaryWindow>>,
) {
    let mut pupil = preferences.pupil.clone();
    let asked = layout.page_unscrolled(|ui, height| worlds.show(ui, height, &files, &mut pupil));
    if pupil != preferences.pupil {
        preferences.pupil = pupil;
    }
    worlds.previews.advance(layout.context());
    if matches!(asked, Some(Asked::SaveAs(_) | Asked::Export(Export::Present(_)))) {
        worlds.forget_saves();
    }
    match asked {
        Some(Asked::Open(origin)) => commands.write_message(OpenWorld::new(*origin)),
        Some(Asked::Load(folder)) => commands.write_message(Load(Some(folder))),
        Some(Asked::SaveAs(name)) => commands.write_message(Save(Some(name))),
        Some(Asked::Export(export)) => commands.write_message(export),
        Some(Asked::ExportTerrain(ending)) => commands.write_message(ExportTerrain(ending)),
        Some(Asked::File(path_buf)) => {
            commands.write_message(FileDragAndDrop::DroppedFile { window: *window, path_buf })
        }
        None => return,
    };
}

impl Worlds {
    /// They are listed and audited afresh when next shown.
    fn forget_saves(&mut self) {
        (self.saves.listed, self.problem) = (None, None);
        self.previews.forget_saves();
    }

    fn show(&mut self, ui: &mut Ui, height: f32, files: &Files, pupil: &mut Option<String>) -> Option<Asked> {
        ui.set_min_height(height);
        let browsed = ui.horizontal(|ui| {
            theme::tabs(ui, &mut self.tab, [(Tab::New, "New"), (Tab::Saves, "Saves"), (Tab::Import, "Real ground")]);
            let path = browse(ui, "Open a file…", Wanted::File);
            if let Some(problem) = &self.problem {
                ui.add(egui::Label::new(RichText::new(tr(&problem.0)).color(theme::palette(ui).alert)).wrap());
            }
            path
        });
        if let Some(path) = browsed.inner {
            return Some(Asked::File(path));
        }
        let origin = match self.tab {
            Tab::New => {
                let started = self.gallery.show(ui, height - AROUND_LIST, &mut self.previews)?;
                self.problem = started.as_ref().err().cloned();
                started.ok()?.into()
            }
            Tab::Saves => return self.saves.show(ui, height - AROUND_LIST, files, &mut self.previews, pupil),
            Tab::Import => self.import.show(ui)?,
        };
        Some(Asked::Open(Box::new(origin)))
    }
}
