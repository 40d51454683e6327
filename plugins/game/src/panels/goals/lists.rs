//! The pages that list lessons and challenges: the built-in ones, then those in the data folder.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::{self, Invalid};
use loadpath_sim::{Origin, Scenario, goals};

use super::{
    bests::{self, Best},
    challenge::{money, stars},
    log_place, making,
};
use crate::{
    base::Notices,
    base::files::{Files, Shelf},
    legacy::{Action, Actions},
    ui::theme,
};

const TILE_HEIGHT: f32 = 84.0;

enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
}

struct Entry {
    source: Source,
    scenario: Scenario,
}

impl Entry {
    fn built_in(&self) -> Option<&'static str> {
        match self.source {
            Source::BuiltIn(name) => Some(name),
            Source::File(_) => None,
        }
    }

    fn open(&self) -> Action {
        let origin = Box::new(Origin::from(self.scenario.clone()));
        match &self.source {
            Source::BuiltIn(_) => Action::Open(origin),
            Source::File(path) => Action::OpenFile(origin, path.clone()),
        }
    }
}

/// Read when a page opens, and again once something is added.
#[derive(Resource, Default)]
pub(super) struct Shelves {
    /// The frame in which a page last showed them.
    shown: Option<u64>,
    entries: Vec<Entry>,
    unreadable: Vec<Invalid>,
    bests: BTreeMap<String, Best>,
    draft: Option<goals::Draft>,
}

impl Shelves {
    fn refresh(&mut self, ui: &Ui, files: &Files) {
        let frame = ui.ctx().cumulative_frame_nr();
        if self.shown.replace(frame).is_some_and(|shown| frame <= shown + 1) {
            return;
        }
        let built_in =
            goals::built_in_names().into_iter().map(|name| (Scenario::built_in(name), Source::BuiltIn(name)));
        let own =
            files.list(Shelf::Lessons).into_iter().filter(|path| path.extension().is_some_and(|end| end == "ron"));
        (self.entries, self.unreadable, self.bests) = (Vec::new(), Vec::new(), bests::read(files));
        for (scenario, source) in built_in.chain(own.map(|path| (Scenario::read(&path), Source::File(path)))) {
            match scenario {
                Ok(scenario) => self.entries.push(Entry { source, scenario }),
                Err(error) => self.unreadable.push(error),
            }
        }
    }

    /// Shows the entries that have a corner text.
    fn show(&mut self, ui: &mut Ui, world: &mut World, corner: impl Fn(&Scenario, Option<&Best>) -> Option<String>) {
        self.refresh(ui, world.resource());
        let (mut opened, mut copied) = (None, None);
        for own in [false, true] {
            let entries = self.entries.iter().filter(|entry| entry.built_in().is_none() == own);
            let listed = |entry: &Entry| corner(&entry.scenario, self.bests.get(&entry.scenario.name));
            let entries: Vec<(&Entry, String)> = entries.filter_map(|entry| Some((entry, listed(entry)?))).collect();
            if own && !entries.is_empty() {
                theme::heading(ui, "Your own");
            }
            let across = if ui.available_width() < 480.0 { 1 } else { 2 };
            for row in entries.chunks(across) {
                ui.columns(across, |columns| {
                    for (ui, (entry, corner)) in columns.iter_mut().zip(row) {
                        let (open, copy) = tile(ui, entry, corner);
                        opened = if open { Some(entry.open()) } else { opened.take() };
                        copied = entry.built_in().filter(|_| copy).or(copied);
                    }
                });
            }
        }
        for error in &self.unreadable {
            ui.colored_label(theme::palette(ui).alert, format!("{} {error}", icon::WARNING));
        }
        if let Some(name) = copied {
            self.add(world, name, Scenario::built_in_text(name).map(str::to_owned));
        }
        world.resource_mut::<Actions>().extend(opened);
    }

    /// Writes a new file to the data folder, and says where. Returns whether it could.
    fn add(&mut self, world: &mut World, name: &str, text: Result<String, Invalid>) -> bool {
        self.shown = None;
        let written = text.and_then(|text| {
            let path = world.resource::<Files>().unused(Shelf::Lessons, name, ".ron")?;
            input::write_file(&path, text.as_bytes()).map(|()| path)
        });
        let mut notices = world.resource_mut::<Notices>();
        let told =
            written.map(|path| notices.tell(format!("Wrote {}. Any text editor can change it.", path.display())));
        told.map_err(|error| notices.warn(error)).is_ok()
    }
}

/// Returns whether it was opened, and whether a copy was asked for.
fn tile(ui: &mut Ui, entry: &Entry, corner: &str) -> (bool, bool) {
    let Scenario { name, description, .. } = &entry.scenario;
    let whole = ui.add_sized([ui.available_width(), TILE_HEIGHT], egui::Button::new("").corner_radius(10));
    whole.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name));
    log_place(ui, name, &whole);
    let room = whole.rect.shrink2(egui::vec2(12.0, 6.0));
    let (mut inside, mut copy) =
        (ui.new_child(egui::UiBuilder::new().max_rect(room).layout(egui::Layout::default())), false);
    inside.shrink_clip_rect(room.expand(3.0));
    inside.spacing_mut().item_spacing.y = 2.0;
    inside.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let button = egui::Button::new(icon::COPY).frame(false);
            copy = entry.built_in().is_some() && ui.add(button).on_hover_text("Make a copy to edit").clicked();
            ui.colored_label(theme::palette(ui).accent, corner);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(name).size(16.0)).truncate().selectable(false));
            });
        });
    });
    inside.add(egui::Label::new(RichText::new(description).size(12.5).weak()).wrap().selectable(false));
    (whole.clicked(), copy)
}

pub fn lesson_list(ui: &mut Ui, world: &mut World) {
    world.resource_scope(|world, mut shelves: Mut<Shelves>| {
        if let Some(mut draft) = shelves.draft.take() {
            let done = match making::form(ui, world, &mut draft) {
                Some(true) => shelves.add(world, &draft.name, draft.write(world, making::viewpoint(world))),
                answer => answer.is_some(),
            };
            shelves.draft = Some(draft).filter(|_| !done);
            return;
        }
        ui.weak("Predict, experiment, then see the measurement beside the formula. Each has a note for the teacher.");
        shelves.show(ui, world, |scenario, _| scenario.lesson.as_ref().map(|_| String::new()));
        if super::button(ui, icon::PLUS, "Make a lesson from this world", false) {
            shelves.draft = Some(goals::Draft::of(world));
        }
    });
}

pub fn challenge_list(ui: &mut Ui, world: &mut World) {
    ui.weak("Build within a budget, then put it to the test. The third star asks it to survive bad luck too.");
    let corner = |scenario: &Scenario, best: Option<&Best>| {
        let earned = best.map_or(stars(0), |best| format!("{}  {}", money(best.cost), stars(best.stars)));
        scenario.challenge.as_ref().map(|_| earned)
    };
    world.resource_scope(|world, mut shelves: Mut<Shelves>| shelves.show(ui, world, corner));
}
