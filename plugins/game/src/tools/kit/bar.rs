//! The tool bar, and the card of options above it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, FontId, Ui},
};
use loadpath_core::Tick;
use loadpath_language::tr;
use loadpath_sim::{Origin, goals::Challenge};

use super::{Purpose, Tool, ToolGroup, Toolbox, rack::Rack};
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
    keys: Res<'w, Keymap>,
    origin: Res<'w, Origin>,
    tick: Res<'w, Tick>,
}

impl OptionsCard<'_> {
    /// A row of settings, with the hint under it.
    pub fn show(&mut self, settings: impl FnOnce(&mut Ui)) {
        self.card(|ui, hint| {
            ui.horizontal(settings);
            ui.label(tr(hint));
        });
    }

    /// The hint and the settings in one row, for when both are short.
    pub fn show_beside_hint(&mut self, settings: impl FnOnce(&mut Ui)) {
        self.card(|ui, hint| {
            ui.horizontal(|ui| {
                ui.label(tr(hint));
                ui.add_space(10.0);
                settings(ui);
            });
        });
    }

    fn card(&mut self, contents: impl FnOnce(&mut Ui, &str)) {
        if std::mem::replace(&mut self.drawn.0, true) {
            return;
        }
        let (tool, level) = (self.toolbox.in_hand(), self.origin.scenario.challenge.as_ref());
        // Nothing can be built during a test, so the card would only hide it.
        if level.is_some() && self.tick.0 > 0 && tool.group.is_some_and(|group| group.purpose != Purpose::Examine) {
            return;
        }
        let tabs = self.rack.0.values().map(|(_, tools)| tools).find(|tools| tools.len() > 1 && tools.contains(&tool));
        let picked = self.layout.bottom(&format!("options {}", tool.id), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let picked = tabs.and_then(|tabs| show_tabs(ui, &offered(tabs, level), tool));
            contents(ui, &self.keys.fill(tool.hint));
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
    (keys, origin): (Res<Keymap>, Res<Origin>),
    mut toolbox: ResMut<Toolbox>,
    mut drawn: ResMut<CardDrawn>,
) {
    drawn.0 = false;
    let (in_hand, challenge) = (toolbox.in_hand(), origin.scenario.challenge.as_ref());
    let is_offered =
        |group: &ToolGroup| in_hand.group == Some(*group) || challenge.is_none_or(|level| is_useful(group, level));
    let groups = rack.0.values().filter(|(group, _)| is_offered(group));
    let mut groups: Vec<_> = groups.map(|(group, tools)| (*group, offered(tools, challenge))).collect();
    groups.sort_by_key(|(group, _)| group.purpose);
    if let Some(tool) = layout.bottom("tools", |ui| show_bar(ui, &groups, in_hand, &keys)) {
        toolbox.pick(tool);
    }
}

/// A challenge would refuse every edit of any other group.
fn is_useful(group: &ToolGroup, level: &Challenge) -> bool {
    let is_sold = |&ware: &&str| match ware {
        "earth" => level.earth.is_some(),
        "planting" => level.planting.is_some(),
        "materials" => !level.prices.is_empty(),
        "live" => level.live,
        work => level.works.contains_key(work),
    };
    group.purpose == Purpose::Examine || group.wares.iter().any(is_sold)
}

/// In a challenge, a group of works has only those that are on sale.
fn offered(tools: &[Tool], level: Option<&Challenge>) -> Vec<Tool> {
    let is_allowed = |tool: &Tool, level: &Challenge| {
        let is_work = tool.group.is_some_and(|group| {
            !group.wares.is_empty() && !group.wares.contains(&"materials") && !group.wares.contains(&"earth")
        });
        let is_sold = level.works.contains_key(&tool.id.to_lowercase()) || tool.id == "Operate";
        !tool.is_for_sandbox && (!is_work || is_sold)
    };
    tools.iter().copied().filter(|tool| level.is_none_or(|level| is_allowed(tool, level))).collect()
}

/// The card of a tool that has no settings.
fn draw_hint_alone(mut card: OptionsCard) {
    card.card(|ui, hint| _ = ui.label(tr(hint)));
}

fn draw_crosshair(layout: Res<Layout>, pointer: Res<Pointer>) {
    if pointer.by_key {
        let painter = layout.context().layer_painter(egui::LayerId::background());
        painter.circle(layout.context().content_rect().center(), 3.0, egui::Color32::WHITE, (1.5, theme::INK));
    }
}

/// Returns the tool that was picked.
fn show_bar(ui: &mut Ui, groups: &[(ToolGroup, Vec<Tool>)], in_hand: Tool, keys: &Keymap) -> Option<Tool> {
    let mut picked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        for (place, section) in groups.chunk_by(|a, b| a.0.purpose == b.0.purpose).enumerate() {
            ui.add_space(if place > 0 { 14.0 } else { 0.0 });
            ui.vertical(|ui| {
                ui.add_space(15.0);
                let row = ui.horizontal(|ui| {
                    for (group, tools) in section {
                        if show_button(ui, group, in_hand.group == Some(*group), keys) {
                            picked = tools.first().copied();
                        }
                    }
                });
                name_section(ui, row.response.rect, section[0].0.purpose);
            });
        }
    });
    picked
}

/// Writes its name in a rule above its buttons.
fn name_section(ui: &Ui, buttons: egui::Rect, purpose: Purpose) {
    let name = match purpose {
        Purpose::Play => "Play",
        Purpose::Shape => "Shape the land",
        Purpose::Pour => "Make it flow",
        Purpose::Construct => "Build",
        Purpose::Examine => "Edit",
    };
    let (at, color) = (buttons.center_top() - egui::vec2(0.0, 9.0), theme::palette(ui).muted);
    let name = tr(name);
    let font = theme::fitted(ui, &name, 11.0, buttons.width() + 12.0);
    let text = ui.painter().text(at, Align2::CENTER_CENTER, name, font, color);
    for rule in [buttons.left() + 3.0..=text.left() - 5.0, text.right() + 5.0..=buttons.right() - 3.0] {
        if !rule.is_empty() {
            ui.painter().hline(rule, at.y, (1.0, color.gamma_multiply(0.35)));
        }
    }
}

fn show_button(ui: &mut Ui, group: &ToolGroup, chosen: bool, keys: &Keymap) -> bool {
    let name = tr(group.name);
    let width = (theme::width_of(ui, &name, 12.5) + 6.0).max(54.0);
    let button = ui.add(egui::Button::selectable(chosen, "").min_size(egui::vec2(width, 50.0)));
    theme::name_button(&button, group.name);
    let (rect, palette, key) = (button.rect, theme::palette(ui), keys.chord(Control::Tools(group.slot)).to_string());
    let (strong, faint) = if chosen { (theme::INK, theme::INK) } else { (palette.text, palette.muted) };
    for (at, anchor, text, size, color) in [
        (rect.center() - egui::vec2(0.0, 8.0), Align2::CENTER_CENTER, group.icon, 23.0, strong),
        (rect.center_bottom() - egui::vec2(0.0, 4.0), Align2::CENTER_BOTTOM, name.as_str(), 12.5, strong),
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
            if ui.selectable_label(tool == in_hand, tr(tool.name)).clicked() {
                picked = Some(tool);
            }
        }
    });
    picked
}
