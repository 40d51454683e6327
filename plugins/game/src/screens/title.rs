//! The title screen, which is also the menu.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, FontId, RichText, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_language::tr;

use crate::{
    base::{
        Screen,
        files::{Files, Shelf, name_of},
    },
    session::Load,
    ui::{Cards, Chosen, Layout, MenuEntry, theme},
};

const WIDTH: f32 = 300.0;

/// What "Continue" leads to. Each screen that has one spawns its own.
#[derive(Component)]
enum Continuation {
    Save(PathBuf),
    OpenWorld,
}

/// What the player has clicked.
enum Picked {
    Continue,
    Entry(Entity),
    Quit,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), offer_latest_save)
        .add_systems(OnEnter(Screen::Menu), offer_open_world)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Menu).run_if(not(in_state(Screen::Playing))));
}

fn offer_latest_save(files: Res<Files>, mut commands: Commands) {
    if let Some(latest) = files.list(Shelf::Saves).into_iter().next() {
        commands.spawn((Continuation::Save(latest), DespawnOnExit(Screen::Title)));
    }
}

fn offer_open_world(mut commands: Commands) {
    commands.spawn((Continuation::OpenWorld, DespawnOnExit(Screen::Menu)));
}

fn draw(
    mut layout: ResMut<Layout>,
    continuation: Query<&Continuation>,
    entries: Query<(Entity, &MenuEntry)>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let continuation = continuation.single().ok();
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|(_, entry)| entry.place);
    match (layout.menu(|ui| show(ui, continuation, &entries)), continuation) {
        (Some(Picked::Continue), Some(Continuation::Save(save))) => {
            _ = commands.write_message(Load(Some(save.clone())))
        }
        (Some(Picked::Continue), _) => screen.set(Screen::Playing),
        (Some(Picked::Entry(entity)), _) => commands.trigger(Chosen { entity }),
        (Some(Picked::Quit), _) => _ = commands.write_message(AppExit::Success),
        (None, _) => {}
    }
}

fn entry(ui: &mut Ui, mark: &str, name: &str, about: &str, main: bool) -> bool {
    let button = ui.add(egui::Button::selectable(main, "").min_size(egui::vec2(WIDTH, 48.0)));
    theme::name_button(&button, name);
    let (palette, left) = (theme::palette(ui), button.rect.left_center());
    let [marked, strong, faint] = if main { [theme::INK; 3] } else { [palette.accent, palette.text, palette.muted] };
    let painter = ui.painter().with_clip_rect(button.rect.shrink(4.0));
    painter.text(left + egui::vec2(26.0, 0.0), Align2::CENTER_CENTER, mark, FontId::proportional(26.0), marked);
    for (down, text, size, color) in [(-8.0, tr(name), 18.0, strong), (12.0, tr(about), 12.5, faint)] {
        let font = theme::fitted(ui, &text, size, WIDTH - 58.0);
        painter.text(left + egui::vec2(52.0, down), Align2::LEFT_CENTER, text, font, color);
    }
    button.clicked()
}

fn show(ui: &mut Ui, continuation: Option<&Continuation>, entries: &[(Entity, &MenuEntry)]) -> Option<Picked> {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add_space(10.0);
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(tr(format!("{} Loadpath", icon::BRIDGE))).size(42.0).color(theme::palette(ui).accent));
        ui.label(tr("Build it. Flood it. See what holds."));
    });
    ui.add_space(14.0);

    let about = match continuation {
        Some(Continuation::Save(save)) => name_of(save),
        Some(Continuation::OpenWorld) => "Back to your world".into(),
        None => "Nothing is saved yet".into(),
    };
    let can_continue = continuation.is_some();
    let continued = ui.add_enabled_ui(can_continue, |ui| entry(ui, icon::PLAY, "Continue", &about, can_continue));
    let mut picked = continued.inner.then_some(Picked::Continue);
    for (index, &(entity, MenuEntry { icon, name, about, .. })) in entries.iter().enumerate() {
        if entry(ui, icon, name, about, index == 0 && !can_continue) {
            picked = Some(Picked::Entry(entity));
        }
    }

    ui.add_space(8.0);
    ui.horizontal(|ui| {
        theme::from_right(ui, |ui| {
            if theme::button(ui, icon::SIGN_OUT, "Quit", false) {
                picked = Some(Picked::Quit);
            }
            let standing = RichText::new(tr(concat!(env!("CARGO_PKG_VERSION"), " · Educational, not certified")));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(standing.small().weak()).wrap());
            });
        });
    });
    ui.add_space(4.0);
    picked
}
