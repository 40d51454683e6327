//! Buttons that open the system's file dialogs. The game goes on while one is open.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use rfd::FileDialog;

/// A dialog that ends this soon, with nothing, was never shown.
const NEVER_SHOWN: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub enum Wanted {
    File,
    Folder,
    /// Where to write a file, which begins with this name.
    Destination(String),
}

#[derive(Default)]
struct Asking {
    open: Option<JoinHandle<(Option<PathBuf>, Duration)>>,
    is_unavailable: bool,
}

fn ask(wanted: Wanted, title: String) -> (Option<PathBuf>, Duration) {
    let (dialog, began) = (FileDialog::new().set_title(title), Instant::now());
    let path = match wanted {
        Wanted::File => dialog.pick_file(),
        Wanted::Folder => dialog.pick_folder(),
        Wanted::Destination(name) => dialog.set_file_name(name).save_file(),
    };
    (path, began.elapsed())
}

/// Returns the path in the frame after the player has chosen it.
pub fn browse(ui: &mut Ui, label: &str, wanted: Wanted) -> Option<PathBuf> {
    let id = ui.id().with(label);
    let shared = ui.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Asking>>>(id).clone());
    let (mut asking, title) = (shared.lock().ok()?, tr(label));
    let mark = if matches!(wanted, Wanted::Destination(_)) { icon::FLOPPY_DISK } else { icon::FOLDER_OPEN };
    let button = egui::Button::new(format!("{mark} {title}")).min_size(egui::vec2(0.0, 28.0));
    if ui.add_enabled(asking.open.is_none(), button).clicked() {
        asking.open = Some(thread::spawn(move || ask(wanted, title)));
    }
    if asking.is_unavailable {
        let remedy =
            "This desktop has no file dialog. Install xdg-desktop-portal or zenity, or drop the file on the window.";
        ui.colored_label(super::theme::palette(ui).alert, icon::WARNING).on_hover_text(tr(remedy));
    }
    let (path, took) = asking.open.take_if(|open| open.is_finished())?.join().ok()?;
    asking.is_unavailable = path.is_none() && took < NEVER_SHOWN;
    path
}
