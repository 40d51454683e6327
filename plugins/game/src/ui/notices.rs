//! Draws the notices, under the banners.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Ui, accesskit::Live},
};
use egui_phosphor::regular as icon;
use loadpath_language::tr;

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
            let label =
                theme::card(ui.ctx()).show(ui, |ui| ui.colored_label(color, tr(format!("{mark}  {text}")))).inner;
            // A screen reader then says it as it appears.
            ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(Live::Polite));
        }
    });
}
