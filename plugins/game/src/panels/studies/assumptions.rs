//! Editing a study's ranges.

use bevy_egui::egui::{self, Ui};
use loadpath_language::tr;
use loadpath_uq::{ASSUMPTIONS, Failure, Study, figures::digits};

use crate::ui::{theme, typed};

/// Of any size, from a friction in meters to a modulus in pascals.
fn number(ui: &mut Ui, label: &str, value: &mut f64) {
    let speed = if *value == 0.0 { 0.01 } else { 0.005 * value.abs() };
    let field = egui::DragValue::new(value).speed(speed).max_decimals(12).prefix(format!("{} ", tr(label)));
    ui.add(field.custom_formatter(|value, _| tr(digits(value, 5))).custom_parser(|text| typed::number(text, "")));
}

/// True when the player asks for a run.
pub(super) fn show(ui: &mut Ui, study: &mut Study) -> bool {
    theme::heading(ui, "Assumptions");
    ui.weak(tr(ASSUMPTIONS));
    for (index, input) in study.inputs.iter_mut().enumerate() {
        ui.horizontal_wrapped(|ui| {
            ui.label(tr(&input.name));
            egui::ComboBox::from_id_salt(("spread", index)).selected_text(tr(input.distribution.kind())).show_ui(
                ui,
                |ui| {
                    for other in input.distribution.alternatives() {
                        if ui.selectable_label(other.kind() == input.distribution.kind(), tr(other.kind())).clicked() {
                            input.distribution = other;
                        }
                    }
                },
            );
        });
        ui.horizontal_wrapped(|ui| {
            for (name, value) in input.distribution.parameters() {
                number(ui, if name == "std_dev" { "±" } else { name }, value);
            }
        });
    }
    for pair in &mut study.correlations {
        number(ui, &format!("{} with {}:", pair.between.0, pair.between.1), &mut pair.rank);
    }
    ui.horizontal_wrapped(|ui| {
        match &mut study.failure {
            Some(Failure::Below(limit)) => number(ui, "fails below", limit),
            Some(Failure::Above(limit)) => number(ui, "fails above", limit),
            None => {}
        }
        ui.add(
            egui::DragValue::new(&mut study.samples)
                .suffix(tr(" samples"))
                .custom_parser(|text| typed::number(text, "")),
        );
        ui.add(egui::DragValue::new(&mut study.seed).prefix(tr("seed ")));
    });
    let fault = study.check().err();
    let row = ui.horizontal(|ui| {
        let run = ui.add_enabled(fault.is_none(), egui::Button::new(tr("Run again"))).clicked();
        ui.checkbox(&mut study.sobol, tr("Sobol indices")).on_hover_text(tr("Takes samples × (inputs + 2) runs"));
        run
    });
    if let Some(fault) = fault {
        ui.colored_label(theme::palette(ui).alert, tr(fault.0));
    }
    row.inner
}
