//! The small menus under the top buttons, and the overlay's legend.

use bevy_egui::egui::{self, Align2, Color32, FontId, Ui};
use egui_phosphor::regular as icon;
use loadpath_fluids::{EdgeKind, Edges, Fluids, Side, Tsunami};
use loadpath_sim::{Edit, Viewpoint};
use loadpath_terrain::Terrain;
use loadpath_view::{Legend, Overlay, Quality};

use super::theme::{self, heading, number};
use crate::{actions::Action, keys::HELP};

const WIDTH: f32 = 270.0;

/// Menus hang from the right edge, but read from the left.
fn column(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.set_width(width);
    ui.with_layout(egui::Layout::top_down(egui::Align::Min), contents);
}

pub fn weather(ui: &mut Ui, fluids: &Fluids, actions: &mut Vec<Action>) {
    column(ui, WIDTH, |ui| {
        heading(ui, "Rain");
        ui.horizontal(|ui| {
            let mut rain = fluids.rain_mm_h();
            let presets = [("Dry", 0.0), ("Rain", 40.0), ("Storm", 250.0)];
            presets.into_iter().for_each(|(label, mm_per_h)| _ = ui.selectable_value(&mut rain, mm_per_h, label));
            let dragging = number(ui, "", &mut rain, 0.0..=100_000.0, "mm/h");
            actions.extend(
                (rain != fluids.rain_mm_h())
                    .then(|| Action::Edit(Edit::Rain(rain), dragging.dragged() && !dragging.drag_started())),
            );
        });
        heading(ui, "Beyond the map");
        let around = |all: EdgeKind| Edges { all, ..Edges::default() };
        let choices = [
            ("Walls", around(EdgeKind::Wall)),
            ("Open", around(EdgeKind::Open)),
            ("Calm sea", around(EdgeKind::Ocean)),
            ("Swell", Edges { south: Some(EdgeKind::Waves { height: 0.5, period: 7.0 }), ..around(EdgeKind::Ocean) }),
            ("Surf", Edges { south: Some(EdgeKind::Waves { height: 2.0, period: 9.0 }), ..around(EdgeKind::Ocean) }),
            ("Tide", around(EdgeKind::Tide { range: 3.0, period: 120.0 })),
        ];
        ui.horizontal_wrapped(|ui| {
            let picked = choices
                .into_iter()
                .filter(|(label, edges)| ui.selectable_label(edges == fluids.edges(), *label).clicked());
            actions.extend(picked.map(|(_, edges)| Action::Edit(Edit::Edges(edges), false)));
        });
        let button = ui.add_enabled(
            fluids.edges().sea_level_m(0.0).is_some(),
            egui::Button::new(format!("{} Send a tsunami", icon::WAVES)),
        );
        let tsunami = Tsunami { from: Side::South, height: 4.0, duration: 16.0 };
        actions.extend(
            button
                .on_disabled_hover_text("It needs a sea beyond the map.")
                .clicked()
                .then_some(Action::Edit(Edit::Tsunami(tsunami), false)),
        );
    });
}

pub fn view(ui: &mut Ui, overlay: &mut Overlay, quality: Quality, terrain: &Terrain, actions: &mut Vec<Action>) {
    column(ui, WIDTH, |ui| {
        heading(ui, "Overlay");
        ui.horizontal_wrapped(|ui| {
            Overlay::ALL.into_iter().for_each(|choice| _ = ui.selectable_value(overlay, choice, choice.names().1))
        });
        heading(ui, "Quality");
        ui.horizontal(|ui| {
            actions.extend(
                Quality::ALL
                    .into_iter()
                    .filter(|&choice| ui.selectable_label(choice == quality, choice.name()).clicked())
                    .map(Action::SetQuality),
            )
        });
        heading(ui, "Go to");
        ui.horizontal(|ui| {
            actions.extend(ui.button("First view").clicked().then_some(Action::Arrive));
            for (cave, number) in terrain.caves().iter().zip(1..) {
                let &[mouth, inward, ..] = cave.path.as_slice() else { continue };
                let view =
                    Viewpoint { at: mouth + 4.5 * (mouth - inward) + 1.5 * bevy::math::Vec3::Y, look_at: inward };
                actions.extend(ui.button(format!("Cave {number}")).clicked().then_some(Action::Look(view)));
            }
        });
    });
}

pub fn help(ui: &mut Ui) {
    column(ui, 500.0, |ui| {
        egui::Grid::new("keys").spacing([16.0, 1.0]).min_row_height(17.0).show(ui, |ui| {
            for (keys, does) in HELP {
                ui.colored_label(theme::ACCENT, keys);
                ui.label(does);
                ui.end_row();
            }
        });
        ui.weak("Loadpath is for play and teaching. It is not certified for design.");
    });
}

pub fn legend(ui: &mut Ui, legend: &Legend) {
    column(ui, WIDTH, |ui| {
        ui.label(&legend.title);
        let (rect, _) = ui.allocate_exact_size(egui::vec2(WIDTH, 32.0), egui::Sense::hover());
        let (low, high) = (legend.range[0].min(legend.range[1]), legend.range[0].max(legend.range[1]));
        let value = |share: f32| low + (high - low) * f64::from(share);
        for step in 0..90 {
            let [red, green, blue] = legend.color(value(step as f32 / 89.0));
            let strip = egui::Rect::from_min_size(
                rect.min + egui::vec2(WIDTH * step as f32 / 90.0, 0.0),
                egui::vec2(WIDTH / 90.0 + 0.6, 14.0),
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
                rect.left_bottom() + egui::vec2(WIDTH * share, 0.0),
                align,
                label,
                FontId::proportional(12.5),
                theme::TEXT,
            );
        }
    });
}
