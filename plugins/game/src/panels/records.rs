//! Recorded quakes: reading one from a file that is dropped on the window or named, and playing it.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use loadpath_sim::{Edit, GroundMotion};

use super::weather::PANEL;
use crate::{
    base::{Frame, SidePanel, files::typed_path},
    ui::{
        dialogs::{Wanted, browse},
        theme::{self, button, heading, number},
    },
};

/// The record that the player has chosen.
#[derive(Resource)]
pub(super) struct Recorded {
    path: String,
    read: Option<Result<GroundMotion, Invalid>>,
    scale: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Recorded { path: String::new(), read: None, scale: 1.0 })
        .add_systems(Update, take_dropped_file.in_set(Frame::Input));
}

fn take_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut recorded: ResMut<Recorded>,
    mut panel: ResMut<NextState<SidePanel>>,
) {
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event
            && GroundMotion::is_named_as_one(path_buf)
        {
            recorded.open(path_buf);
            NextState::set_if_neq(&mut panel, PANEL);
        }
    }
}

impl Recorded {
    fn open(&mut self, path: &Path) {
        (self.path, self.read) = (path.display().to_string(), Some(GroundMotion::read(path)));
    }

    pub(super) fn is_chosen(&self) -> bool {
        self.read.is_some()
    }

    /// Returns the shaking that is to begin.
    pub(super) fn show(&mut self, ui: &mut Ui, heading_deg: f32) -> Option<Edit> {
        heading(ui, "A recorded quake");
        ui.horizontal_wrapped(|ui| {
            let field = theme::field(ui, &mut self.path, "Drop a CSV or AT2 file, or name it", 205.0);
            let typed = Some(typed_path(&self.path)).filter(|_| field.lost_focus() && !self.path.trim().is_empty());
            if let Some(path) = browse(ui, "Browse…", Wanted::File).or(typed) {
                self.open(&path);
            }
        });
        let motion = self
            .read
            .as_ref()?
            .as_ref()
            .map_err(|error| ui.colored_label(ui.visuals().error_fg_color, tr(&error.0)))
            .ok()?;
        let row = ui.horizontal(|ui| {
            let is_played = button(ui, icon::PULSE, "Play it", false);
            number(ui, "times", &mut self.scale, 0.01..=20.0, "");
            ui.weak(tr(format!("{:.2} g, {:.0} s", self.scale * motion.peak_g(), motion.seconds())));
            is_played
        });
        row.inner.then(|| Edit::GroundMotion(GroundMotion { heading_deg, ..motion.clone().scaled(self.scale) }))
    }
}
