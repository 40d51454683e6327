//! Names and values, side by side.

use bevy_egui::egui::{self, RichText, Ui};
use loadpath_language::tr;

/// In fixed columns. An egui grid sizes itself from the last frame, and these rows change.
pub(super) fn table(ui: &mut Ui, rows: impl IntoIterator<Item = (String, String)>) {
    ui.spacing_mut().interact_size.y = 14.0;
    let width = ui.available_width();
    for (name, value) in rows {
        ui.horizontal_top(|ui| {
            for (text, share) in [(RichText::new(tr(name)).weak(), 0.5), (RichText::new(tr(value)), 0.47)] {
                ui.vertical(|ui| {
                    ui.set_width(share * width);
                    ui.add(egui::Label::new(text.size(12.5)).wrap());
                });
            }
        });
    }
}
