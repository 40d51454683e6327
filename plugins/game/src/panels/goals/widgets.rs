//! What the cards and the lists of lessons and challenges share.

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::Tick;
use loadpath_language::tr;

use crate::ui::theme;
pub(super) use crate::ui::theme::money;

pub(super) fn stars(count: u8) -> String {
    (0..3).map(|star| if star < count { '★' } else { '☆' }).collect()
}

/// A line that is met, missed or still open, which its mark says as well as its color.
pub(super) fn verdict_line(ui: &mut Ui, text: &str, met: Option<bool>) {
    ui.label(verdict(ui, text, met));
}

pub(super) fn verdict(ui: &Ui, text: &str, met: Option<bool>) -> egui::RichText {
    let palette = theme::palette(ui);
    let (mark, color) = match met {
        Some(true) => (icon::CHECK_CIRCLE, palette.series[2]),
        Some(false) => (icon::X_CIRCLE, palette.alert),
        None => (icon::CIRCLE_DASHED, palette.text),
    };
    egui::RichText::new(tr(format!("{mark} {text}"))).color(color)
}

/// How much of a run of `seconds` has passed.
pub(super) fn clock_bar(ui: &mut Ui, now: Tick, seconds: f64) {
    let now_s = now.seconds().min(seconds);
    ui.horizontal(|ui| {
        ui.add(egui::ProgressBar::new((now_s / seconds) as f32).desired_width(200.0).desired_height(8.0));
        ui.weak(tr(format!("{now_s:.1} of {seconds} s")));
    });
}
