//! What is always on screen. It holds no engineering numbers.

use bevy::prelude::World;
use bevy_egui::egui::{self, Align2, FontId, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::Tick;
use loadpath_sim::{History, timeline};

use super::{
    Open, Panel,
    theme::{self, icon_button},
};
use crate::{
    actions::{Action, Testing},
    bindings::{Bindings, Command},
    pace::{Pace, SPEEDS},
    playback,
    preferences::Preferences,
    tools::{GROUPS, Tool, Toolbox},
};

/// Frames and chunk updates a second, counted over about a second.
#[derive(Default)]
pub struct Meter {
    since: (f64, u64),
    frames: u32,
    rates: Option<(f64, f64)>,
}

impl Meter {
    pub fn count(&mut self, seconds: f64, chunk_updates: u64) {
        self.frames += 1;
        let elapsed_s = seconds - self.since.0;
        if elapsed_s >= 1.0 {
            let rates = Some((f64::from(self.frames) / elapsed_s, (chunk_updates - self.since.1) as f64 / elapsed_s));
            *self = Self { since: (seconds, chunk_updates), frames: 0, rates };
        }
    }
}

pub fn badge(ui: &mut Ui, meter: &Meter, open: &mut Open) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().button_padding.x = 6.0;
    ui.horizontal(|ui| {
        open.menu |= icon_button(ui, icon::LIST, "Menu (Escape)", false, true);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(
                RichText::new(concat!("Loadpath ", env!("CARGO_PKG_VERSION")))
                    .size(15.5)
                    .color(theme::palette(ui).accent),
            );
            let rates = meter.rates.map_or("measuring…".into(), |(frames, chunks)| {
                format!("{frames:.*} fps · {chunks:.0} chunk updates/s", usize::from(frames < 10.0))
            });
            ui.label(RichText::new(rates).small().weak());
        });
    });
}

/// The timeline's handle.
#[derive(Default)]
pub struct Scrubber {
    /// Where it is being held, in seconds. The world follows once it is let go, since that means replaying.
    held_s: Option<f64>,
}

impl Scrubber {
    fn show(&mut self, ui: &mut Ui, world: &World, first_break: Option<Tick>) -> Option<Action> {
        let [first_s, last_s] = timeline::span(world).map(Tick::seconds);
        let mut seconds = self.held_s.unwrap_or(world.resource::<Tick>().seconds());
        ui.spacing_mut().slider_width = 86.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let slider = ui.add(
            egui::Slider::new(&mut seconds, first_s..=last_s.max(first_s + 0.01)).show_value(false).smart_aim(false),
        );
        theme::log_place(ui, "Timeline", &slider);
        // The slider only follows a button that is down at the end of a frame, which a tap may never be.
        let tap = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
        let tap = tap.filter(|_| slider.contains_pointer() && self.held_s.is_none());
        let rail = slider.rect.shrink2(egui::vec2(7.0, 0.0));
        let tapped_s =
            |at: egui::Pos2| egui::remap_clamp(at.x, rail.x_range(), 0.0..=1.0) as f64 * (last_s - first_s) + first_s;
        seconds = tap.map_or(seconds, tapped_s);
        let moved = self.held_s.is_some() || slider.changed() || tap.is_some();
        self.held_s = (moved && slider.is_pointer_button_down_on()).then_some(seconds);
        if let Some(tick) = first_break {
            let share = (tick.seconds() - first_s) / (last_s - first_s).max(0.01);
            let at = rail.lerp_inside(egui::vec2(share as f32, 1.0)) + egui::vec2(0.0, 4.0);
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                icon::CARET_UP,
                FontId::proportional(11.0),
                theme::palette(ui).alert,
            );
        }
        slider.on_hover_text(format!("The timeline: {seconds:.1} s. Drag it to go back."));
        (moved && self.held_s.is_none()).then(|| Action::Seek(Tick::at(seconds.min(last_s))))
    }
}

pub fn controls(ui: &mut Ui, world: &mut World, scrubber: &mut Scrubber, actions: &mut Vec<Action>) {
    let keys = world.resource::<Preferences>().keys.clone();
    let (history, &Pace { paused, mut speed, .. }) = (world.resource::<History>(), world.resource());
    let (can_undo, can_redo, testing) =
        (history.can_undo(), history.can_redo(), world.resource::<Testing>().0.is_some());
    let first_break = playback::first_break(world).map(|event| event.tick);
    // The card hangs from the right, but its buttons read from the left.
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 32.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let button = |ui: &mut Ui, icon: &str, tip: &str, command, on: bool, enabled: bool, action: Action| {
                icon_button(ui, icon, &keys.tip(tip, command), on, enabled).then_some(action)
            };
            actions.extend(button(ui, icon::ARROW_U_UP_LEFT, "Undo", Command::Undo, false, can_undo, Action::Undo));
            actions.extend(button(ui, icon::ARROW_U_UP_RIGHT, "Redo", Command::Redo, false, can_redo, Action::Redo));
            ui.add_space(6.0);
            let reset = icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Start this world again", false, true);
            actions.extend(reset.then_some(Action::Reset));
            actions.extend(button(
                ui,
                icon::REWIND,
                "Rewind five seconds",
                Command::Rewind,
                false,
                true,
                Action::Rewind,
            ));
            let mark = if paused { icon::PLAY } else { icon::PAUSE };
            actions.extend(button(ui, mark, "Pause or go on", Command::PauseOrJump, paused, true, Action::TogglePause));
            actions.extend(button(ui, icon::SKIP_FORWARD, "Step one tick", Command::Step, false, true, Action::Step));
            ui.add_space(4.0);
            actions.extend(ui.scope(|ui| scrubber.show(ui, world, first_break)).inner);
            ui.add_space(4.0);
            egui::ComboBox::from_id_salt("speed").width(68.0).selected_text(format!("{speed}×")).show_ui(ui, |ui| {
                SPEEDS.into_iter().for_each(|choice| _ = ui.selectable_value(&mut speed, choice, format!("{choice}×")));
            });
            actions.extend(button(
                ui,
                icon::LINK_BREAK,
                "Show the first break",
                Command::FirstBreak,
                false,
                first_break.is_some(),
                Action::ShowFirstBreak,
            ));
            actions.extend(if testing {
                button(
                    ui,
                    icon::PENCIL_RULER,
                    "Return to your design",
                    Command::Return,
                    true,
                    true,
                    Action::ReturnToDesign,
                )
            } else {
                button(
                    ui,
                    icon::FLASK,
                    "Test your design, and come back to it unharmed",
                    Command::Test,
                    false,
                    true,
                    Action::TestDesign,
                )
            });
            ui.add_space(6.0);
            actions.extend(button(ui, icon::FLOPPY_DISK, "Save", Command::Save, false, true, Action::Save(None)));
            let mut open = world.resource_mut::<Open>();
            for (icon, tip, panel) in [
                (icon::CLOUD_LIGHTNING, keys.tip("Storms and disasters", Command::Weather), Panel::Weather),
                (icon::EYE, "Camera and overlays".into(), Panel::View),
                (icon::RULER, keys.tip("Instruments", Command::Instruments), Panel::Instruments),
                (icon::CHART_BAR, keys.tip("How likely is it to fail?", Command::Study), Panel::Study),
            ] {
                if icon_button(ui, icon, &tip, open.panel == Some(panel), true) {
                    open.toggle(panel);
                }
            }
            actions.extend(button(
                ui,
                icon::MAGNIFYING_GLASS,
                "Debug overlay",
                Command::Debug,
                open.debug,
                true,
                Action::ToggleDebug,
            ));
        },
    );
    world.resource_mut::<Pace>().speed = speed;
}

pub fn tool_bar(ui: &mut Ui, toolbox: &mut Toolbox, keys: &Bindings) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let palette = theme::palette(ui);
        for (group, number) in GROUPS.into_iter().zip(0..) {
            let chosen = group.tools.contains(if toolbox.tool == Tool::Paste { &Tool::Select } else { &toolbox.tool });
            let response = ui.add(egui::Button::selectable(chosen, "").min_size(egui::vec2(60.0, 54.0)));
            let (rect, painter) = (response.rect, ui.painter());
            let (strong, faint) = if chosen { (theme::INK, theme::INK) } else { (palette.text, palette.muted) };
            painter.text(
                rect.center() - egui::vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                group.icon,
                FontId::proportional(25.0),
                strong,
            );
            painter.text(
                rect.center_bottom() - egui::vec2(0.0, 4.0),
                Align2::CENTER_BOTTOM,
                group.name,
                FontId::proportional(12.5),
                strong,
            );
            painter.text(
                rect.left_top() + egui::vec2(5.0, 3.0),
                Align2::LEFT_TOP,
                keys.chord(Command::Tools(number)),
                FontId::proportional(10.0),
                faint,
            );
            if response.clicked() {
                toolbox.pick(group.tools[0]);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_meter_reports_what_it_counted() {
        let mut meter = Meter::default();
        (1..=8).for_each(|frame| meter.count(f64::from(frame) / 8.0, 3 * frame as u64));
        assert_eq!(meter.rates, Some((8.0, 24.0)));
    }
}
