//! The Select tool.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use loadpath_bodies::{SolidQuery, Solids};
use loadpath_core::Id;
use loadpath_view::Selection;

use super::{
    SELECTING,
    clipboard::{Clipboard, DonePlacing},
    kit::{Gesture, OptionsCard, Preview, RegisterTool, Tool, Toolbox},
};
use crate::{
    base::{
        Frame, WorldReplaced,
        files::{Files, Shelf, name_of},
    },
    input::{Escape, Steering},
};

const SELECT: Tool =
    Tool::new("Select", "Click to select. Shift adds.").in_group(SELECTING, 0).previewing(Preview::Solid);

#[derive(Resource)]
struct Selecting {
    /// Whether a click takes a whole welded structure, and not one part.
    whole: bool,
    blueprint_name: String,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Selecting { whole: true, blueprint_name: "My design".into() })
        .add_observer(|_: On<WorldReplaced>, mut selection: ResMut<Selection>| selection.0.clear())
        .add_observer(|_: On<DonePlacing>, mut toolbox: ResMut<Toolbox>| toolbox.pick(SELECT))
        .add_systems(Update, (forget_the_gone, deselect).chain().in_set(Frame::Input));
    app.add_tool(SELECT).on_use(select).options(options);
}

fn forget_the_gone(mut selection: ResMut<Selection>, solids: SolidQuery) {
    if selection.0.iter().any(|&id| solids.solid(id).is_none()) {
        selection.0.retain(|&id| solids.solid(id).is_some());
    }
}

fn deselect(mut escape: ResMut<Escape>, mut selection: ResMut<Selection>) {
    if escape.is_pressed() && !selection.0.is_empty() {
        selection.0.clear();
        escape.mark_used();
    }
}

fn select(
    gesture: Res<Gesture>,
    solids: SolidQuery,
    selecting: Res<Selecting>,
    steering: Res<Steering>,
    mut selection: ResMut<Selection>,
) {
    let clicked = gesture.aim.and_then(|aim| aim.solid);
    let body = clicked.and_then(|id| solids.body(solids.solid(id)?.body)).filter(|_| selecting.whole);
    let picked: Vec<Id> = body.map_or(clicked.into_iter().collect(), |body| body.solids.clone());
    if !steering.shift {
        selection.0.clear();
    }
    if clicked.is_some_and(|id| selection.0.contains(&id)) {
        selection.0.retain(|id| !picked.contains(id));
    } else {
        selection.0.extend(picked);
    }
    debug!("Selected: {}", selection.0.len());
}

fn options(
    mut card: OptionsCard,
    mut selecting: ResMut<Selecting>,
    selection: Res<Selection>,
    files: Res<Files>,
    mut clipboard: MessageWriter<Clipboard>,
) {
    card.show(|ui| _ = clipboard.write_batch(show(ui, &mut selecting, !selection.0.is_empty(), &files)));
}

fn show(ui: &mut Ui, selecting: &mut Selecting, has_selection: bool, files: &Files) -> Option<Clipboard> {
    let mut asked = None;
    ui.checkbox(&mut selecting.whole, "Whole structure");
    ui.add_enabled_ui(has_selection, |ui| {
        for (label, request) in [("Move", Clipboard::Move), ("Copy", Clipboard::Copy), ("Delete", Clipboard::Delete)] {
            if ui.button(label).clicked() {
                asked = Some(request);
            }
        }
        ui.add(egui::TextEdit::singleline(&mut selecting.blueprint_name).desired_width(110.0));
        if ui.button("Save blueprint").clicked() {
            asked = Some(Clipboard::Save(selecting.blueprint_name.clone()));
        }
    });
    ui.menu_button("Blueprints…", |ui| {
        let paths = files.list(Shelf::Blueprints);
        if paths.is_empty() {
            ui.weak("None saved yet");
        }
        for path in paths {
            if ui.button(name_of(&path)).clicked() {
                asked = Some(Clipboard::Load(path));
            }
        }
    });
    asked
}
