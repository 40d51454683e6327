//! The fields that size a disaster, with the same limits in the weather panel and in the level editor.

use bevy_egui::egui::Ui;
use loadpath_fluids::Tsunami;
use loadpath_sim::{Eruption, Quake};

use crate::ui::theme::number;

pub(super) fn quake(ui: &mut Ui, quake: &mut Quake) {
    number(ui, "", &mut quake.peak_g, 0.01..=5.0, "g");
    number(ui, "", &mut quake.frequency_hz, 0.1..=15.0, "Hz");
    number(ui, "for", &mut quake.seconds, 1.0..=120.0, "s");
}

pub(super) fn tsunami(ui: &mut Ui, tsunami: &mut Tsunami) {
    number(ui, "", &mut tsunami.height, 0.1..=30.0, "m");
    number(ui, "for", &mut tsunami.duration, 2.0..=120.0, "s");
}

pub(super) fn eruption(ui: &mut Ui, eruption: &mut Eruption) {
    number(ui, "", &mut eruption.m3_per_s, 0.1..=5000.0, "m³/s");
    number(ui, "for", &mut eruption.seconds, 1.0..=600.0, "s");
}
