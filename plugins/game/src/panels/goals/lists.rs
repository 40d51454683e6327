//! The page of lessons, and the tiles that list lessons and challenges.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::{Scenario, instruments::Instruments};
use loadpath_terrain::Terrain;

use super::{
    bests::Best,
    library::{Entry, Librarian, Library, Pictures},
    making::{self, Answer, BeginDraft, Making, SaveDraft},
};
use crate::{
    base::Page,
    camera::Eye,
    panels::previews::{self, Previews},
    session::OpenWorld,
    ui::{Cards, Layout, MenuEntry, RegisterUi, theme},
};

const LESSONS: Page = Page::named("Lessons");
const TILE_HEIGHT: f32 = 100.0;
const PICTURE: egui::Vec2 = egui::vec2(117.0, 88.0);

pub(super) enum Asked {
    Open(Box<OpenWorld>),
    /// A built-in one, to be edited.
    Copy(&'static str),
    /// By the lesson's title.
    Worksheet(String),
    MakeLesson,
}

pub(super) fn plugin(app: &mut App) {
    let about = "Predict, try it, and check the formula";
    let lessons = MenuEntry { place: 30, icon: icon::GRADUATION_CAP, name: "Lessons", about };
    let is_making = |making: Res<Making>| making.0.is_some();
    // The form is last, so that the frame in which it closes does not draw the list as well.
    let pages = (draw_lessons.pipe(serve).run_if(not(is_making)), draw_form).chain().run_if(in_state(LESSONS));
    app.init_resource::<Library>()
        .init_resource::<Pictures>()
        .add_plugins(making::plugin)
        .add_page(LESSONS, lessons)
        .add_systems(OnEnter(LESSONS), refresh)
        .add_systems(EguiPrimaryContextPass, pages.in_set(Cards::Page));
}

pub(super) fn refresh(mut librarian: Librarian, mut pictures: ResMut<Pictures>) {
    pictures.0.forget_saves();
    librarian.refresh();
}

fn draw_lessons(mut layout: ResMut<Layout>, library: Res<Library>, mut pictures: ResMut<Pictures>) -> Option<Asked> {
    pictures.0.advance(layout.context());
    layout.page(|ui| {
        ui.weak(tr(
            "Predict, experiment, then see the measurement beside the formula. Each has a note and a worksheet.",
        ));
        let make = theme::button(ui, icon::PLUS, "Make a lesson from this world", false).then_some(Asked::MakeLesson);
        list(ui, &library, &mut pictures.0, |scenario, _| scenario.lesson.as_ref().map(|_| String::new())).or(make)
    })
}

pub(super) fn serve(In(asked): In<Option<Asked>>, mut commands: Commands, mut librarian: Librarian) {
    match asked {
        Some(Asked::Open(open)) => _ = commands.write_message(*open),
        Some(Asked::Copy(name)) => _ = librarian.add(name, Scenario::built_in_text(name).map(str::to_owned)),
        Some(Asked::Worksheet(title)) => librarian.write_worksheet(&title),
        Some(Asked::MakeLesson) => _ = commands.write_message(BeginDraft),
        None => {}
    }
}

fn draw_form(
    mut layout: ResMut<Layout>,
    mut making: ResMut<Making>,
    mut save: MessageWriter<SaveDraft>,
    instruments: Res<Instruments>,
    terrain: Res<Terrain>,
    eye: Eye,
) {
    let Some(draft) = &mut making.0 else { return };
    match layout.page(|ui| making::form(ui, draft, instruments.placed())) {
        Some(Answer::Save) => _ = save.write(SaveDraft(making::viewpoint(&eye.transform(), &terrain))),
        Some(Answer::Cancel) => making.0 = None,
        None => {}
    }
}

/// Shows the entries for which there is a `corner` text.
pub(super) fn list(
    ui: &mut Ui,
    library: &Library,
    pictures: &mut Previews,
    corner: impl Fn(&Scenario, Option<&Best>) -> Option<String>,
) -> Option<Asked> {
    let mut asked = None;
    // The player's own come first, so that one which has just been made is in sight.
    for own in [true, false] {
        let entries = library.entries.iter().filter(|entry| entry.built_in().is_none() == own);
        let listed = |entry: &Entry| corner(&entry.scenario, library.bests.get(&entry.scenario.name));
        let entries: Vec<(&Entry, String)> = entries.filter_map(|entry| Some((entry, listed(entry)?))).collect();
        if own && !entries.is_empty() {
            theme::heading(ui, "Your own");
        }
        let across = if ui.available_width() < 480.0 { 1 } else { 2 };
        for row in entries.chunks(across) {
            ui.columns(across, |columns| {
                for (ui, (entry, corner)) in columns.iter_mut().zip(row) {
                    asked = tile(ui, entry, corner, pictures).or(asked.take());
                }
            });
        }
        if own && !entries.is_empty() {
            theme::heading(ui, "Built in");
        }
    }
    for error in &library.unreadable {
        ui.colored_label(theme::palette(ui).alert, tr(format!("{} {error}", icon::WARNING)));
    }
    asked
}

fn tile(ui: &mut Ui, entry: &Entry, corner: &str, pictures: &mut Previews) -> Option<Asked> {
    let Scenario { name, description, .. } = &entry.scenario;
    // It is as tall as its words were in the last frame.
    let height_id = ui.id().with(name);
    let height = ui.data(|data| data.get_temp(height_id)).unwrap_or(TILE_HEIGHT);
    let whole = ui.add_sized([ui.available_width(), height], egui::Button::new("").corner_radius(10));
    whole.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, tr(name)));
    let frame = egui::Rect::from_min_size(whole.rect.min + egui::vec2(6.0, 6.0), PICTURE);
    if ui.is_rect_visible(frame) {
        previews::paint(ui, pictures.get(entry.subject()), frame);
    }
    let room = whole.rect.shrink2(egui::vec2(8.0, 4.0)).with_min_x(frame.right() + 9.0);
    let (mut inside, mut copy) =
        (ui.new_child(egui::UiBuilder::new().max_rect(room).layout(egui::Layout::default())), None);
    inside.shrink_clip_rect(room.expand(3.0));
    inside.spacing_mut().item_spacing.y = 2.0;
    let mut worksheet = None;
    inside.horizontal_top(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            copy = entry.built_in().filter(|_| theme::icon_button(ui, icon::COPY, "Make a copy to edit", false, true));
            if entry.scenario.lesson.is_some()
                && theme::icon_button(ui, icon::PRINTER, &format!("Worksheet for {name}"), false, true)
            {
                worksheet = Some(Asked::Worksheet(name.clone()));
            }
            ui.colored_label(theme::palette(ui).accent, tr(corner));
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.add_space(4.0);
                ui.add(egui::Label::new(RichText::new(tr(name)).size(14.5)).wrap().selectable(false));
            });
        });
    });
    inside.add(egui::Label::new(RichText::new(tr(description)).size(11.5).weak()).wrap().selectable(false));
    ui.data_mut(|data| data.insert_temp(height_id, (inside.min_rect().height() + 10.0).max(TILE_HEIGHT)));
    copy.map(Asked::Copy).or(worksheet).or_else(|| whole.clicked().then(|| Asked::Open(Box::new(entry.open()))))
}
