//! The rows of the Settings page in which the player picks a language, or begins one.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use loadpath_language::{Listing, spoken};

use super::delivery::show_in_folder;
use crate::{
    base::{Notices, files::Files},
    ui::{Speaking, languages, theme},
};

#[derive(Resource, Default)]
pub(super) struct Offered {
    listed: Vec<Listing>,
    /// The tag of a new one, while it is being typed.
    new_tag: Option<String>,
}

#[derive(SystemParam)]
pub(super) struct LanguageChoice<'w> {
    offered: ResMut<'w, Offered>,
    speaking: ResMut<'w, Speaking>,
    files: Res<'w, Files>,
    notices: ResMut<'w, Notices>,
}

pub(super) fn list(mut offered: ResMut<Offered>, files: Res<Files>) {
    *offered = Offered { listed: languages(&files).list(), new_tag: None };
}

impl LanguageChoice<'_> {
    /// Each is named in itself, for a player who cannot read the present one.
    pub fn show(&mut self, ui: &mut Ui, chosen: &mut Option<String>) {
        let (now, is_forced) = (spoken(), self.speaking.0.is_some());
        let mut picked = theme::choice(ui, "automatic", chosen.is_none() && !is_forced).then_some(None);
        for Listing { tag, name, .. } in &self.offered.listed {
            if ui.selectable_label((chosen.is_some() || is_forced) && now.tag() == tag, name).clicked() {
                picked = Some(Some(tag.clone()));
            }
        }
        if let Some(picked) = picked {
            (*chosen, self.speaking.0) = (picked, None);
        }
        if self.offered.new_tag.is_none() && theme::button(ui, icon::PLUS, "Add a language", false) {
            self.offered.new_tag = Some(String::new());
        }
        if let Some(tag) = &mut self.offered.new_tag {
            theme::field(ui, tag, "Its tag, such as it or pt-BR", 190.0);
            if theme::button(ui, icon::FOLDER_PLUS, "Make its folder", true) {
                let languages = languages(&self.files);
                let made = languages.begin(tag).inspect(|folder| show_in_folder(folder));
                let advice = "Translate the files in it with any text editor, and then choose the language here.";
                self.notices.report(made.map(|folder| Some(format!("Wrote {}\n{advice}", folder.display()))));
                *self.offered = Offered { listed: languages.list(), new_tag: None };
            }
        }
        for listing in
            self.offered.listed.iter().filter(|listing| listing.tag == now.tag() && !listing.credit.is_empty())
        {
            ui.weak(&listing.credit);
        }
    }
}
