//! Photo mode: the world with no cards, a choice of light and lens, and a picture in the exports folder.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use loadpath_sim::Origin;
use loadpath_view::Hour;

use crate::{
    base::{
        Frame,
        files::{Files, Shelf, write_picture},
    },
    camera::{FIELD_OF_VIEW, Stance, TakeStance},
    input::{Chord, Control, Escape, RegisterKeys},
    tools::{self, Tool, Toolbox},
    ui::{Cards, Layout, theme},
};

/// Begins or ends it.
#[derive(Message, Clone)]
pub struct FlipPhotoMode;

/// It is there for as long as the mode lasts.
#[derive(Resource, Default)]
pub struct PhotoMode {
    /// The tool and the hour to go back to when the mode ends.
    before: Option<(Tool, Hour)>,
    /// What came of the last picture. Notices are hidden with the other cards.
    told: String,
    /// Its own card is hidden while a picture is taken.
    is_posing: bool,
    is_asked: bool,
}

impl PhotoMode {
    /// With no card at all, for a picture that is taken from outside.
    pub fn posing() -> Self {
        Self { is_posing: true, ..default() }
    }
}

pub fn plugin(app: &mut App) {
    let is_on = resource_exists::<PhotoMode>;
    app.add_message::<FlipPhotoMode>()
        .add_shortcut(Control::Photo, Chord::plain(KeyCode::F2), "Photo mode", FlipPhotoMode)
        .add_systems(Update, (leave_by_escape.run_if(is_on), flip).chain().in_set(Frame::Input))
        .add_systems(Update, keep_clear.run_if(is_on).in_set(Frame::Follow))
        .add_systems(EguiPrimaryContextPass, draw.after(Cards::Notices).run_if(is_on));
}

fn leave_by_escape(mut escape: ResMut<Escape>, mut flips: MessageWriter<FlipPhotoMode>) {
    if escape.is_pressed() {
        escape.mark_used();
        flips.write(FlipPhotoMode);
    }
}

fn flip(
    mut flips: MessageReader<FlipPhotoMode>,
    mode: Option<Res<PhotoMode>>,
    (mut layout, mut toolbox, mut hour): (ResMut<Layout>, ResMut<Toolbox>, ResMut<Hour>),
    mut lens: Single<&mut Projection, With<Camera3d>>,
    mut commands: Commands,
) {
    if flips.read().count() == 0 {
        return;
    }
    let Some(mode) = mode else {
        return commands.insert_resource(PhotoMode { before: Some((toolbox.in_hand(), *hour)), ..default() });
    };
    if let Some((tool, worlds_own)) = mode.before {
        toolbox.pick(tool);
        *hour = worlds_own;
    }
    if let Projection::Perspective(lens) = &mut **lens {
        lens.fov = FIELD_OF_VIEW;
    }
    layout.hidden = false;
    commands.remove_resource::<PhotoMode>();
}

fn keep_clear(
    mut layout: ResMut<Layout>,
    mut toolbox: ResMut<Toolbox>,
    stance: Res<Stance>,
    mut stances: MessageWriter<TakeStance>,
) {
    layout.hidden = true;
    stances.write_batch((*stance == Stance::Side).then_some(TakeStance(Stance::Orbit)));
    if toolbox.in_hand() != tools::LOOK {
        toolbox.pick(tools::LOOK);
    }
}

fn draw(
    mut layout: ResMut<Layout>,
    (mut mode, mut hour): (ResMut<PhotoMode>, ResMut<Hour>),
    mut lens: Single<&mut Projection, With<Camera3d>>,
    mut commands: Commands,
) {
    if mode.is_posing {
        // It is taken a frame after the click, when the card has gone.
        if std::mem::take(&mut mode.is_asked) {
            commands.spawn(Screenshot::primary_window()).observe(keep);
        }
        return;
    }
    layout.bottom("photo", |ui| {
        ui.horizontal(|ui| {
            ui.label(tr("Hour"));
            ui.add(theme::local(egui::Slider::new(&mut hour.0, 0.0..=24.0), 1))
                .widget_info(|| egui::WidgetInfo::slider(true, hour.0.into(), tr("Time of day")));
            if let Projection::Perspective(lens) = &mut **lens {
                let name = ui.label(tr("Zoom")).id;
                ui.add(egui::Slider::new(&mut lens.fov, 1.4..=0.2).show_value(false)).labelled_by(name);
            }
            mode.is_posing = theme::button(ui, icon::CAMERA, "Take the picture", true);
            if theme::button(ui, icon::X, "Leave", false) {
                commands.write_message(FlipPhotoMode);
            }
        });
        if !mode.told.is_empty() {
            ui.weak(tr(&mode.told));
        }
    });
    mode.is_asked = mode.is_posing;
}

fn keep(captured: On<ScreenshotCaptured>, (files, origin): (Res<Files>, Res<Origin>), mode: Option<ResMut<PhotoMode>>) {
    let write = || -> Result<_, Invalid> {
        let path = files.unused(Shelf::Exports, &origin.scenario.name, ".png")?;
        write_picture(captured.image.clone(), &path).map(|()| format!("Wrote {}", path.display()))
    };
    let told = write().unwrap_or_else(|error| error.0);
    if let Some(mut mode) = mode {
        (mode.told, mode.is_posing) = (told, false);
    }
}
