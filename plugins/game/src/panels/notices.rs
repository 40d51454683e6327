//! Short messages that fade by themselves.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;

use super::theme;

const MOST_SHOWN: usize = 3;

struct Notice {
    text: String,
    is_error: bool,
    /// Set when it is first drawn, so that a slow load does not use its time up.
    until_s: Option<f64>,
}

#[derive(Resource, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: String) {
        debug!("{text}");
        self.add(text, false);
    }

    pub fn warn(&mut self, error: Invalid) {
        warn!("{error}");
        let mut letters = error.0.chars();
        self.add(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(), true);
    }

    fn add(&mut self, text: String, is_error: bool) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, is_error, until_s: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub(super) fn show(&mut self, context: &egui::Context, seconds: f64, top: f32) {
        self.0.retain_mut(|notice| {
            seconds < *notice.until_s.get_or_insert(seconds + 3.0 + notice.text.len() as f64 / 20.0)
        });
        let area = egui::Area::new("notices".into())
            .anchor(Align2::CENTER_TOP, [0.0, top])
            .order(egui::Order::Tooltip)
            .interactable(false)
            .fade_in(false);
        area.show(context, |ui| {
            ui.set_width(440.0);
            ui.vertical_centered(|ui| {
                for Notice { text, is_error, .. } in &self.0 {
                    let (mark, color) =
                        if *is_error { (icon::WARNING, theme::ALERT) } else { (icon::CHECK, theme::TEXT) };
                    theme::card().show(ui, |ui| ui.colored_label(color, format!("{mark}  {text}")));
                }
            });
        });
    }
}
