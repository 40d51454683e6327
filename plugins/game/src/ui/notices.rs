//! Draws the notices, under the banners.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;

use super::{Cards, Layout, theme};
use crate::base::{Notice, Notices};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Notices));
}

fn draw(mut layout: ResMut<Layout>, mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    layout.floating("notices", |ui| show(ui, notices.showing_at(time.elapsed_secs_f64())));
}

fn show(ui: &mut Ui, notices: &[Notice]) {
    ui.vertical_centered(|ui| {
        for Notice { text, is_error, .. } in notices {
            let palette = theme::palette(ui);
            let (mark, color) = if *is_error { (icon::WARNING, palette.alert) } else { (icon::CHECK, palette.text) };
            theme::card(ui.ctx()).show(ui, |ui| ui.colored_label(color, format!("{mark}  {text}")));
        }
    });
}
