//! The Settings page, and the list of keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_connections::Budget;
use loadpath_sim::Edit;
use loadpath_view::{Quality, Speaker};

use crate::{
    base::{Adapter, Page},
    input::{Keymap, Preferences, SCALES_PERCENT},
    legacy::{Action, KEYS},
    ui::theme::{self, choice},
};

fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(130.0, 32.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(130.0);
            theme::heading(ui, name);
        });
        contents(ui);
    });
}

pub fn show(ui: &mut Ui, world: &mut World, actions: &mut Vec<Action>) {
    let mut own = world.resource::<Preferences>().clone();
    row(ui, "Theme", |ui| {
        for (light, name) in [(false, "Dark"), (true, "Light, for a projector")] {
            if choice(ui, name, own.light_theme == light) {
                own.light_theme = light;
            }
        }
    });
    row(ui, "Interface size", |ui| {
        for percent in [75.0, 100.0, 125.0, 150.0, 200.0, 250.0] {
            if choice(ui, &format!("{percent}%"), own.scale_percent == percent) {
                own.scale_percent = percent;
            }
        }
        theme::number(ui, "", &mut own.scale_percent, SCALES_PERCENT, "%");
        let fitted = 100.0 * f64::from(ui.ctx().zoom_factor());
        if fitted < own.scale_percent - 1.0 {
            ui.weak(format!("{fitted:.0}% fits"));
        }
    });
    row(ui, "Volume", |ui| {
        ui.add(egui::Slider::new(&mut own.volume_percent, 0.0..=100.0).show_value(false).step_by(1.0));
        theme::number(ui, "", &mut own.volume_percent, 0.0..=100.0, "%");
        if !world.resource::<Speaker>().has_device() {
            ui.weak("No sound device was found.");
        }
    });
    row(ui, "Quality", |ui| {
        let (suited, now) = (world.resource::<Adapter>().suits(), *world.resource::<Quality>());
        let automatic = own.quality.is_none() && now == suited;
        if choice(ui, &format!("automatic ({})", suited.name()), automatic) {
            own.quality = None;
            actions.push(Action::SetQuality(suited));
        }
        for quality in
            Quality::ALL.into_iter().filter(|&quality| choice(ui, quality.name(), !automatic && now == quality))
        {
            own.quality = Some(quality.name().into());
            actions.push(Action::SetQuality(quality));
        }
    });
    row(ui, "Debris", |ui| {
        let mut budget = Budget::of(world);
        let chips = theme::number(ui, "This world keeps up to", &mut budget.debris, 0..=100_000, "chips");
        let pieces = theme::number(ui, "and", &mut budget.fragments, 1..=50_000, "moving pieces");
        let goes_on = [chips, pieces].iter().any(|number| number.dragged() && !number.drag_started());
        actions.extend((budget != Budget::of(world)).then_some(Action::Edit(Edit::Budget(budget), goes_on)));
    });
    row(ui, "Help", |ui| {
        if theme::button(ui, icon::KEYBOARD, "See or change the keys", false) {
            world.resource_mut::<NextState<Page>>().set(KEYS);
        }
        let again = theme::button(ui, icon::HAND_POINTING, "Play the first minute again", false);
        actions.extend(again.then_some(Action::Start { scenario: "island", coached: true }));
    });
    world.resource_mut::<Preferences>().set_if_neq(own);
}

pub fn keys(ui: &mut Ui, world: &mut World) {
    ui.label("The left button uses the tool, a right drag looks around (with Shift, moves), and the wheel zooms. On a touchpad, the Look tool drags with the left. Tab steps through the menus, and Escape backs out.");
    ui.horizontal(|ui| {
        ui.weak("Click a key to change it.");
        if ui.small_button("Restore the usual keys").clicked() {
            world.resource_mut::<Keymap>().restore_usual();
        }
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (19.0, egui::vec2(4.0, 1.0));
    let all: Vec<_> = world.resource::<Keymap>().entries().collect();
    ui.columns(3, |columns| {
        for (ui, entries) in columns.iter_mut().zip(all.chunks(all.len().div_ceil(3))) {
            for &(command, _, does) in entries {
                ui.horizontal(|ui| {
                    let waiting = world.resource::<Keymap>().rebinding == Some(command);
                    let key = if waiting {
                        "Press a key".into()
                    } else {
                        world.resource::<Keymap>().chord(command).to_string()
                    };
                    let button = ui.add(
                        egui::Button::new(RichText::new(key).size(13.0))
                            .selected(waiting)
                            .min_size(egui::vec2(76.0, 19.0)),
                    );
                    theme::log_place(ui, &format!("Key for {command:?}"), &button);
                    if button.clicked() {
                        button.surrender_focus();
                        world.resource_mut::<Keymap>().rebinding = Some(command).filter(|_| !waiting);
                        debug!("Waiting for a key");
                    }
                    ui.add(egui::Label::new(RichText::new(does).size(13.0)).truncate());
                });
            }
        }
    });
}
