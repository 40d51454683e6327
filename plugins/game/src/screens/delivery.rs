//! After each export: a way to see it in the system's file manager, or to put a copy somewhere else.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;

use crate::{
    base::{Notices, Outcome, WorldReplaced, files::Files},
    ui::{
        Cards, Layout,
        dialogs::{Wanted, browse},
        theme,
    },
};

#[derive(Resource, Default)]
struct Delivered(Option<PathBuf>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Delivered>()
        .add_observer(|_: On<WorldReplaced>, mut delivered: ResMut<Delivered>| delivered.0 = None)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Delivery));
}

fn draw(mut layout: ResMut<Layout>, mut delivered: ResMut<Delivered>, files: Res<Files>, mut notices: ResMut<Notices>) {
    delivered.0 = files.take_export().or(delivered.0.take());
    let Some(path) = &delivered.0 else { return };
    if let Some(outcome) = layout.over_all("delivery", |ui| ui.horizontal_wrapped(|ui| show(ui, path)).inner) {
        notices.report(outcome);
        delivered.0 = None;
    }
}

/// Returns an outcome once the player is done with it.
fn show(ui: &mut Ui, path: &Path) -> Option<Outcome> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    ui.add(egui::Label::new(&name).wrap());
    if theme::button(ui, icon::FOLDER_OPEN, "Show in folder", false) {
        show_in_folder(path);
    }
    let destination = path.is_file().then(|| browse(ui, "Save a copy…", Wanted::Destination(name))).flatten();
    let is_closed = theme::icon_button(ui, icon::X, "Close", false, true);
    destination.map(|destination| copy(path, &destination)).or(is_closed.then_some(Ok(None)))
}

/// Through memory, since `fs::copy` would empty a file that is copied onto itself.
fn copy(from: &Path, to: &Path) -> Outcome {
    let bytes =
        std::fs::read(from).map_err(|error| Invalid::new(format!("cannot read {}: {error}", from.display())))?;
    loadpath_core::input::write_file(to, &bytes)?;
    Ok(Some(format!("Wrote {}", to.display())))
}

/// On a thread of its own, since a file manager may take seconds to answer.
pub fn show_in_folder(path: &Path) {
    let path = path.to_owned();
    std::thread::spawn(move || {
        opener::reveal(&path).inspect_err(|error| warn!("Cannot show {}: {error}", path.display()))
    });
}
