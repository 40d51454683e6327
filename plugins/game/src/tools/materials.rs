//! Choosing a material for a tool.

use bevy_egui::egui::{self, Ui};
use loadpath_core::{Material, Materials};
use loadpath_language::tr;

pub fn choose(ui: &mut Ui, chosen: &mut String, materials: &Materials, offered: fn(&Material) -> bool) {
    let list = egui::ComboBox::from_id_salt("material").width(92.0).height(420.0).selected_text(tr(chosen.as_str()));
    list.show_ui(ui, |ui| {
        for (_, material) in materials.iter().filter(|(_, material)| offered(material)) {
            ui.selectable_value(chosen, material.name.clone(), tr(&material.name))
                .on_hover_text(tr(&material.pedigree));
        }
    });
}

pub fn choose_structural(ui: &mut Ui, chosen: &mut String, materials: &Materials) {
    choose(ui, chosen, materials, |material| material.structural.is_some());
}
