//! The tool bar, and the card of options above it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, FontId, Ui},
};
use loadpath_sim::Origin;

use super::{Tool, ToolGroup, Toolbox, rack::Rack};
use crate::{
    input::{Control, Keymap, Pointer},
    ui::{Cards, Layout, theme},
};

/// The systems that draw each tool's options.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct OptionCards;

/// Whether the card has been drawn in this pass. A click on one of its tabs must not bring up a second.
#[derive(Resource, Default)]
struct CardDrawn(bool);

/// Draws the card above the tool bar: the tabs of the tool's group, its settings, and its hint.
#[derive(SystemParam)]
pub struct OptionsCard<'w> {
    layout: ResMut<'w, Layout>,
    toolbox: ResMut<'w, Toolbox>,
    drawn: ResMut<'w, CardDrawn>,
    rack: Res<'w, Rack>,
}

impl OptionsCard<'_> {
    /// A row of settings, with the hint under it.
    pub fn show(&mut self, settings: impl FnOnce(&mut Ui)) {
        self.card(|ui, hint| {
            ui.horizontal(settings);
            ui.label(hint);
        });
    }

    /// The hint and the settings in one row, for when both are short.
    pub fn show_beside_hint(&mut self, settings: impl FnOnce(&mut Ui)) {
        self.card(|ui, hint| {
            ui.horizontal(|ui| {
                ui.label(hint);
                ui.add_space(10.0);
                settings(ui);
            });
        });
    }

    fn card(&mut self, contents: impl FnOnce(&mut Ui, &str)) {
        if std::mem::replace(&mut self.drawn.0, true) {
            return;
        }
        let tool = self.toolbox.in_hand();
        let tabs = self.rack.0.values().map(|(_, tools)| tools).find(|tools| tools.len() > 1 && tools.contains(&tool));
        let picked = self.layout.bottom(&format!("options {}", tool.id), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let picked = tabs.and_then(|tabs| show_tabs(ui, tabs, tool));
            contents(ui, tool.hint);
            picked
        });
        if let Some(tool) = picked {
            self.toolbox.pick(tool);
        }
    }
}

pub fn plugin(app: &mut App) {
    // The tube-sort bench is too small for the tools, and has controls of its own.
    let off_the_bench = |origin: Res<Origin>| origin.scenario.bench.is_none();
    let bar_and_card = (draw_bar.before(OptionCards), draw_hint_alone.after(OptionCards)).run_if(off_the_bench);
    app.init_resource::<CardDrawn>()
        .configure_sets(EguiPrimaryContextPass, OptionCards.in_set(Cards::Bottom).run_if(off_the_bench))
        .add_systems(EguiPrimaryContextPass, (bar_and_card, draw_crosshair).in_set(Cards::Bottom));
}

fn draw_bar(
    mut layout: ResMut<Layout>,
    rack: Res<Rack>,
    keys: Res<Keymap>,
    mut toolbox: ResMut<Toolbox>,
    mut drawn: ResMut<CardDrawn>,
) {
    drawn.0 = false;
    if let Some(tool) = layout.bottom("tools", |ui| show_bar(ui, &rack, toolbox.in_hand(), &keys)) {
        toolbox.pick(tool);
    }
}

/// The card of a tool that has no settings.
fn draw_hint_alone(mut card: OptionsCard) {
    card.card(|ui, hint| _ = ui.label(hint));
}

fn draw_crosshair(layout: Res<Layout>, pointer: Res<Pointer>) {
    if pointer.by_key {
        let painter = layout.context().layer_painter(egui::LayerId::background());
        painter.circle(layout.context().content_rect().center(), 3.0, egui::Color32::WHITE, (1.5, theme::INK));
    }
}

/// Returns the tool that was picked.
fn show_bar(ui: &mut Ui, rack: &Rack, in_hand: Tool, keys: &Keymap) -> Option<Tool> {
    let mut picked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (group, tools) in rack.0.values() {
            if show_button(ui, group, in_hand.group == Some(*group), keys) {
                picked = tools.first().copied();
            }
        }
    });
    picked
}

fn show_button(ui: &mut Ui, group: &ToolGroup, chosen: bool, keys: &Keymap) -> bool {
    let button = ui.add(egui::Button::selectable(chosen, "").min_size(egui::vec2(60.0, 54.0)));
    theme::name_button(&button, group.name);
    let (rect, palette, key) = (button.rect, theme::palette(ui), keys.chord(Control::Tools(group.slot)).to_string());
    let (strong, faint) = if chosen { (theme::INK, theme::INK) } else { (palette.text, palette.muted) };
    for (at, anchor, text, size, color) in [
        (rect.center() - egui::vec2(0.0, 8.0), Align2::CENTER_CENTER, group.icon, 25.0, strong),
        (rect.center_bottom() - egui::vec2(0.0, 4.0), Align2::CENTER_BOTTOM, group.name, 12.5, strong),
        (rect.left_top() + egui::vec2(5.0, 3.0), Align2::LEFT_TOP, key.as_str(), 10.0, faint),
    ] {
        ui.painter().text(at, anchor, text, FontId::proportional(size), color);
    }
    button.clicked()
}

/// Returns the tool that was picked.
fn show_tabs(ui: &mut Ui, tabs: &[Tool], in_hand: Tool) -> Option<Tool> {
    let mut picked = None;
    ui.horizontal(|ui| {
        for &tool in tabs {
            if ui.selectable_label(tool == in_hand, tool.name).clicked() {
                picked = Some(tool);
            }
        }
    });
    picked
}
