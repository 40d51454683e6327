//! The camera and overlay menu, and the overlay's legend.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, FontId, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::Viewpoint;
use loadpath_terrain::Terrain;
use loadpath_view::{Exaggeration, Legend, Legends, Overlay};

use crate::{
    base::{Frame, SidePanel, next_after},
    camera::{FrameWorld, LookAt, Stance, TakeStance},
    input::{Chord, Control, Keymap, RegisterKeys, pressed},
    ui::{
        Cards, Cluster, Layout, RegisterUi, Switch,
        theme::{self, choice, heading},
    },
};

const PANEL: SidePanel = SidePanel::named("View");
const LEGEND_WIDTH: f32 = 250.0;
const MOST_EXAGGERATION: f32 = 1000.0;

/// What the player has clicked.
enum Picked {
    Stance(Stance),
    FirstView,
    Photo,
    Film,
    View(Viewpoint),
    Overlay(Overlay),
}

pub fn plugin(app: &mut App) {
    let switch = Switch {
        cluster: Cluster::Panels,
        place: 20,
        icon: icon::EYE,
        word: "View",
        tip: "Camera and overlays",
        control: None,
    };
    app.add_switch(switch, PANEL, SidePanel::NONE)
        .add_control(Control::Overlay, Chord::plain(KeyCode::KeyO), "Next overlay")
        .add_systems(Update, next_overlay.in_set(Frame::Input).run_if(pressed(Control::Overlay)))
        .add_systems(
            EguiPrimaryContextPass,
            (
                (draw_legend, say_if_exaggerated).chain().in_set(Cards::Legend),
                draw.in_set(Cards::Panel).run_if(in_state(PANEL)),
            ),
        );
}

fn next_overlay(mut overlay: ResMut<Overlay>) {
    *overlay = next_after(&Overlay::ALL, *overlay);
}

fn draw(
    mut layout: ResMut<Layout>,
    keys: Res<Keymap>,
    stance: Res<Stance>,
    terrain: Res<Terrain>,
    mut overlay: ResMut<Overlay>,
    mut exaggeration: ResMut<Exaggeration>,
    mut commands: Commands,
) {
    let picked = layout.side("view", |ui| {
        let picked = show(ui, &keys, *stance, &terrain, *overlay);
        heading(ui, "Sag and sway");
        ui.add(
            theme::local(
                egui::Slider::new(&mut exaggeration.wanted, 1.0..=MOST_EXAGGERATION).logarithmic(true).integer(),
                0,
            )
            .text(tr("times larger")),
        );
        picked
    });
    match picked {
        Some(Picked::Stance(stance)) => _ = commands.write_message(TakeStance(stance)),
        Some(Picked::FirstView) => commands.trigger(FrameWorld),
        Some(Picked::Photo) => _ = commands.write_message(super::photo::FlipPhotoMode),
        Some(Picked::Film) => _ = commands.write_message(crate::playback::FilmLast),
        Some(Picked::View(view)) => commands.trigger(LookAt(view)),
        Some(Picked::Overlay(picked)) => *overlay = picked,
        None => {}
    }
}

fn show(ui: &mut Ui, keys: &Keymap, stance: Stance, terrain: &Terrain, overlay: Overlay) -> Option<Picked> {
    let mut picked = None;
    heading(ui, &keys.tip("Camera", Control::Camera));
    ui.horizontal(|ui| {
        for other in Stance::ALL.into_iter().chain([Stance::Side]) {
            if choice(ui, other.name(), other == stance) {
                picked = Some(Picked::Stance(other));
            }
        }
    });
    ui.weak(tr(stance.advice(keys)));
    ui.horizontal_wrapped(|ui| {
        if ui.button(tr("First view")).clicked() {
            picked = Some(Picked::FirstView);
        }
        if ui.button(tr(keys.tip("Photo mode", Control::Photo))).clicked() {
            picked = Some(Picked::Photo);
        }
        if ui.button(tr("Export a GIF")).on_hover_text(tr(keys.tip("The last ten seconds", Control::Film))).clicked() {
            picked = Some(Picked::Film);
        }
        for (cave, number) in terrain.caves().iter().zip(1..) {
            let &[mouth, inward, ..] = cave.path.as_slice() else { continue };
            if choice(ui, &format!("Cave {number}"), false) {
                let outside = mouth + 4.5 * (mouth - inward) + 1.5 * Vec3::Y;
                picked = Some(Picked::View(Viewpoint { at: outside, look_at: inward }));
            }
        }
    });
    heading(ui, &keys.tip("Overlay", Control::Overlay));
    ui.horizontal_wrapped(|ui| {
        for other in Overlay::ALL {
            if choice(ui, other.names().1, other == overlay) {
                picked = Some(Picked::Overlay(other));
            }
        }
    });
    picked
}

fn draw_legend(legends: Legends, mut layout: ResMut<Layout>) {
    if let Some(legend) = legends.current() {
        layout.left("legend", LEGEND_WIDTH, |ui| show_legend(ui, &legend));
    }
}

fn say_if_exaggerated(mut exaggeration: ResMut<Exaggeration>, overlay: Res<Overlay>, mut layout: ResMut<Layout>) {
    if *overlay != Overlay::Modes && (exaggeration.wanted > 1.0 || exaggeration.drawn() > 1.0) {
        layout.left("exaggeration", LEGEND_WIDTH, |ui| {
            ui.label(tr(format!("Sag and sway are drawn {:.0} times larger than they are.", exaggeration.drawn())));
            if exaggeration.wanted > 1.0 && ui.button(tr("Draw them true")).clicked() {
                exaggeration.wanted = 1.0;
            }
        });
    }
}

fn show_legend(ui: &mut Ui, legend: &Legend) {
    let width = ui.available_width();
    ui.label(tr(&legend.title));
    let (rect, _) = ui.allocate_exact_size(egui::vec2(width, 32.0), egui::Sense::hover());
    let (low, high) = (legend.range[0].min(legend.range[1]), legend.range[0].max(legend.range[1]));
    let value = |share: f32| low + (high - low) * f64::from(share);
    for step in 0..90 {
        let [red, green, blue] = legend.color(value(step as f32 / 89.0));
        let strip = egui::Rect::from_min_size(
            rect.min + egui::vec2(width * step as f32 / 90.0, 0.0),
            egui::vec2(width / 90.0 + 0.6, 14.0),
        );
        ui.painter().rect_filled(strip, 0, Color32::from_rgb(red, green, blue));
    }
    for (share, align) in [
        (0.0, Align2::LEFT_BOTTOM),
        (0.25, Align2::CENTER_BOTTOM),
        (0.5, Align2::CENTER_BOTTOM),
        (0.75, Align2::CENTER_BOTTOM),
        (1.0, Align2::RIGHT_BOTTOM),
    ] {
        let label = ((value(share) * 1e4).round() / 1e4).to_string();
        ui.painter().text(
            rect.left_bottom() + egui::vec2(width * share, 0.0),
            align,
            tr(label),
            FontId::proportional(12.5),
            theme::palette(ui).text,
        );
    }
}
