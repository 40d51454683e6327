//! One instrument in the panel: its reading, its extremes and its plot.

use bevy::math::Vec2;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::instruments::{InstrumentEdit, Instruments, Kind, Placed, Station};

use super::plots::{cross_section, history, with_unit};
use crate::ui::theme;

pub(super) fn show(
    ui: &mut Ui,
    placed: &Placed,
    instruments: &Instruments,
    profile: &dyn Fn(Vec2, Vec2) -> Vec<Station>,
) -> Option<InstrumentEdit> {
    let edit = title(ui, placed);
    if let (Kind::Stopwatch { .. }, Some((_, trace))) = (&placed.instrument.kind, placed.channels().next()) {
        ui.label(RichText::new(tr(format!("{:.2} s", trace.now))).monospace().size(24.0));
    } else if let Some(reading) = chosen_reading(ui, placed) {
        if let Kind::CrossSection { from, to } = placed.instrument.kind {
            cross_section(ui, &profile(from, to));
        }
        history(ui, instruments, &[reading], 90.0);
    }
    edit
}

fn title(ui: &mut Ui, placed: &Placed) -> Option<InstrumentEdit> {
    let (name, kind, mut edit) = (&placed.instrument.name, &placed.instrument.kind, None);
    ui.horizontal(|ui| {
        ui.strong(tr(name));
        theme::from_right(ui, |ui| {
            if ui.button(icon::TRASH).on_hover_text(tr("Remove")).clicked() {
                edit = Some(InstrumentEdit::Remove(name.clone()));
            }
            let press = if placed.is_running() { "Stop" } else { "Start" };
            if matches!(kind, Kind::Stopwatch { .. }) && ui.button(tr(press)).clicked() {
                edit = Some(InstrumentEdit::Press(name.clone()));
            }
            ui.add(egui::Label::new(RichText::new(tr(kind.title())).weak()).wrap());
        });
    });
    edit
}

/// Shows the channel that the player has chosen, and returns the name of its reading.
fn chosen_reading(ui: &mut Ui, placed: &Placed) -> Option<String> {
    let key = ui.id().with("channel");
    let mut index: usize = ui.data(|data| data.get_temp(key)).unwrap_or(0);
    let (channel, trace) = placed.channels().nth(index).or(placed.channels().next())?;
    ui.horizontal(|ui| {
        egui::ComboBox::from_id_salt("channels").width(140.0).selected_text(tr(channel.label)).show_ui(ui, |ui| {
            for (place, (channel, _)) in placed.channels().enumerate() {
                ui.selectable_value(&mut index, place, tr(channel.label));
            }
        });
        ui.label(RichText::new(tr(with_unit(trace.now, channel.unit))).size(18.0));
    });
    ui.data_mut(|data| data.insert_temp(key, index));
    let [least, greatest] = [trace.least, trace.greatest].map(|value| with_unit(value, channel.unit));
    ui.weak(tr(format!("least {least}, greatest {greatest}")));
    Some(placed.name_of(channel))
}
