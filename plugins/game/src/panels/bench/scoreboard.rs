//! The Sort tab: who works the gripper, the score, and how a race stands.

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_tube_sort::{Bench, Driver, Status};

use super::{
    Asked,
    gripper::Grip,
    half_button,
    race::{self, Race},
};
use crate::{input::Keymap, ui::theme};

const TIPS: &str = "{Forward} {Left} {Back} {Right} move, {Grip} picks up and lets go, and {TurnLeft} and {TurnRight} turn.\n\
    Blue has one band and goes left; orange has two and goes right.\n\
    You can click three moves ahead. The near edge of a basket saves time.";

pub(super) fn show(
    ui: &mut Ui,
    race: &Race,
    grip: &mut Grip,
    settings: Bench,
    status: &Status,
    keys: &Keymap,
) -> Option<Asked> {
    let (held, racing) = (grip.has(status.driver), race.is_on(settings, status.seed));
    let asked = buttons(ui, settings, status.seed, held, racing);
    let palette = theme::palette(ui);
    let name = if status.driver == Driver::Player { "You" } else { "Arm" };
    lane(ui, name, (status.sorted, status.active), status.sorting_s, palette.accent);
    match racing.then(|| rival(ui, race, status)).flatten() {
        Some(verdict) => ui.label(RichText::new(tr(verdict)).size(17.0).color(palette.accent)),
        None => ui.label(tr(state(status))),
    };
    ui.weak(tr(format!("Pile {} · tries {} · dropped {}", status.seed, status.attempts, status.dropped)));
    if let [won, lost] = race.wins
        && won + lost > 0
    {
        ui.label(tr(format!("{} Races: you {won}, the arm {lost}", icon::TROPHY)));
    }
    if status.ejected > 0 {
        ui.colored_label(
            palette.alert,
            tr(format!("{} {} ejected, and out of the task", icon::WARNING, status.ejected)),
        );
    }
    if held {
        ui.horizontal(|ui| {
            ui.checkbox(&mut grip.lines_up, tr("Line up with the tube"));
            ui.weak(tr(format!("{} Keys and tips", icon::KEYBOARD))).on_hover_text(tr(keys.fill(TIPS)));
        });
    }
    asked
}

fn buttons(ui: &mut Ui, settings: Bench, seed: u64, held: bool, racing: bool) -> Option<Asked> {
    let mut asked = None;
    ui.horizontal(|ui| {
        let tip = "Drop this pile again, and sort it against the arm's time";
        if half_button(ui, icon::FLAG_CHECKERED, "Race the arm", tip) {
            asked = Some(Asked::Race(Bench { driver: Driver::Player, ..settings }, seed));
        }
        let (text, driver) =
            if held { ("Let the arm sort", Driver::Arm) } else { ("Take the gripper", Driver::Player) };
        if half_button(ui, icon::HAND_GRABBING, text, "Change who works the gripper, as things stand") {
            asked = Some(Asked::HandOver(driver));
        }
    });
    ui.horizontal(|ui| {
        if half_button(ui, icon::SHUFFLE, "Next pile", "Drop the pile with the next seed") {
            let next = seed.wrapping_add(1);
            asked = Some(if racing { Asked::Race(settings, next) } else { Asked::Drop(settings, next) });
        }
        if half_button(ui, icon::FILM_STRIP, "Replay", "Watch this episode again, with every move made in it") {
            asked = Some(Asked::Replay);
        }
    });
    asked
}

/// The arm's lane, as far as the player's clock has got. Returns the verdict, once there is one.
fn rival(ui: &mut Ui, race: &Race, player: &Status) -> Option<String> {
    let palette = theme::palette(ui);
    match &race.arm {
        Some(Ok(arm)) => {
            let now_s = if player.finished { arm.sorting_s } else { arm.sorting_s.min(player.sorting_s) };
            let sorted = arm.sorted_at_s.partition_point(|&landed_s| landed_s <= now_s);
            lane(ui, "Arm", (sorted, arm.active), now_s, palette.series[0]);
            return race::verdict(player, arm);
        }
        Some(Err(error)) => _ = ui.colored_label(palette.alert, tr(format!("The arm's run failed: {error}"))),
        None => lane(ui, "Arm", (0, player.active), 0.0, palette.series[0]),
    }
    None
}

/// One sorter's name, count and time, over a row of tubes that fills up.
fn lane(ui: &mut Ui, name: &str, (sorted, of): (usize, usize), seconds: f64, color: egui::Color32) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(tr(name)).size(17.0));
        theme::from_right(ui, |ui| {
            ui.label(RichText::new(tr(format!("{seconds:5.1} s"))).monospace().size(17.0));
            ui.label(RichText::new(tr(format!("{sorted} of {of}"))).size(22.0).color(color));
        });
    });
    let (row, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 13.0), egui::Sense::hover());
    let pitch = row.width() / of.max(1) as f32;
    for index in 0..of {
        let tube =
            egui::Rect::from_min_size(row.min + egui::vec2(pitch * index as f32, 0.0), egui::vec2(pitch - 3.0, 13.0));
        if index < sorted {
            ui.painter().rect_filled(tube, 7.0, color);
        } else {
            ui.painter().rect_stroke(tube, 7.0, (1.0, theme::palette(ui).muted), egui::StrokeKind::Inside);
        }
    }
}

fn state(status: &Status) -> &'static str {
    match (status.driver, status.start_step) {
        _ if status.finished => "All sorted.",
        (Driver::Nobody, _) => "The arm is still.",
        (_, None) => "Waiting for the pile to be quiet…",
        (Driver::Arm, _) if status.gave_up => "The arm has given up on the rest.",
        (Driver::Arm, _) => "The arm is sorting.",
        (Driver::Player, _) => "Click a tube, then the basket of its color.",
    }
}
