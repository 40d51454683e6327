//! The score, and the race. The arm's side of a race is a whole run of the same pile, made in the
//! background and shown against the player's clock.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_sim::{Edit, Simulation};
use loadpath_studies::{Job, bench};
use loadpath_tube_sort::{Bench, BenchEdit, Driver, Status};

use super::{Console, drop_pile, gripper::Grip, half_button, open};
use crate::{
    base::Notices,
    base::Pace,
    legacy::{Action, Actions},
    playback::Testing,
    ui::theme,
};

const TIPS: &str = "W A S D move, G picks up and lets go, and Q and E turn.\n\
    Blue has one band and goes left; orange has two and goes right.\n\
    You can click three moves ahead. The near edge of a basket saves time.";

#[derive(Default)]
pub(super) struct Race {
    /// The pile that is being raced on.
    pile: Option<(Bench, u64)>,
    /// The arm's run of it, while it is being made and once it is.
    job: Option<Job<Status>>,
    arm: Option<Result<Status, Invalid>>,
    wants_replay: bool,
    /// Races won by the player and by the arm, and whether this one has been counted.
    wins: [u32; 2],
    counted: bool,
}

/// One sorter's name, count and time, over a row of tubes that fills up.
fn lane(ui: &mut Ui, name: &str, (sorted, of): (usize, usize), seconds: f64, color: egui::Color32) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).size(17.0));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.label(RichText::new(format!("{seconds:5.1} s")).monospace().size(17.0));
            ui.label(RichText::new(format!("{sorted} of {of}")).size(22.0).color(color));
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

/// How a race stands, once that is decided.
fn outcome(player: &Status, arm: &Status) -> Option<String> {
    let lead_s = arm.sorting_s - player.sorting_s;
    Some(match (player.finished, arm.finished) {
        (true, false) => "You win: the arm could not finish this pile.".into(),
        (true, true) if lead_s > 0.0 => format!("You beat the arm by {lead_s:.1} s!"),
        (true, true) if lead_s == 0.0 => "A dead heat!".into(),
        (true, true) => format!("The arm wins by {:.1} s.", -lead_s),
        (false, true) if lead_s < 0.0 => "The arm has finished. See how close you get.".into(),
        _ => return None,
    })
}

impl Race {
    pub fn show(&mut self, ui: &mut Ui, world: &mut World, settings: Bench, status: &Status) {
        if let Some(run) = self.job.as_mut().and_then(Job::poll) {
            (self.job, self.arm) = (None, Some(run));
            debug!("The arm has run its side of the race");
        }
        let (mine, racing) = (status.driver == Driver::Player, self.pile == Some((settings, status.seed)));
        let held = mine && world.resource::<Grip>().held;
        ui.horizontal(|ui| {
            if half_button(
                ui,
                icon::FLAG_CHECKERED,
                "Race the arm",
                "Drop this pile again, and sort it against the arm's time",
            ) {
                self.begin(world, Bench { driver: Driver::Player, ..settings }, status.seed);
            }
            let (text, driver) =
                if held { ("Let the arm sort", Driver::Arm) } else { ("Take the gripper", Driver::Player) };
            if half_button(ui, icon::HAND_GRABBING, text, "Change who works the gripper, as things stand") {
                world.resource_mut::<Actions>().push(Action::Edit(Edit::Bench(BenchEdit::Driver(driver)), false));
                world.resource_mut::<Grip>().hold(!held);
                self.pile = None;
            }
        });
        ui.horizontal(|ui| {
            if half_button(ui, icon::SHUFFLE, "Next pile", "Drop the pile with the next seed") {
                let seed = status.seed.wrapping_add(1);
                if racing { self.begin(world, settings, seed) } else { drop_pile(world, settings, seed) }
            }
            self.wants_replay |=
                half_button(ui, icon::FILM_STRIP, "Replay", "Watch this episode again, with every move made in it");
        });

        let palette = theme::palette(ui);
        let name = if mine { "You" } else { "Arm" };
        lane(ui, name, (status.sorted, status.active), status.sorting_s, palette.accent);
        let mut verdict = None;
        match &self.arm {
            Some(Ok(arm)) if racing => {
                let now_s = if status.finished { arm.sorting_s } else { arm.sorting_s.min(status.sorting_s) };
                let sorted = arm.sorted_at_s.partition_point(|&landed_s| landed_s <= now_s);
                lane(ui, "Arm", (sorted, arm.active), now_s, palette.series[0]);
                verdict = outcome(status, arm);
                if status.finished && held && !std::mem::replace(&mut self.counted, true) {
                    self.wins[0] += u32::from(!arm.finished || status.sorting_s < arm.sorting_s);
                    self.wins[1] += u32::from(arm.finished && status.sorting_s > arm.sorting_s);
                    verdict.iter().for_each(|verdict| world.resource_mut::<Notices>().tell(verdict.clone()));
                }
            }
            Some(Err(error)) if racing => _ = ui.colored_label(palette.alert, format!("The arm's run failed: {error}")),
            _ if racing => lane(ui, "Arm", (0, status.active), 0.0, palette.series[0]),
            _ => {}
        }
        match verdict {
            Some(verdict) => ui.label(RichText::new(verdict).size(17.0).color(palette.accent)),
            None => ui.label(state(status)),
        };
        ui.weak(format!("Pile {} · tries {} · dropped {}", status.seed, status.attempts, status.dropped));
        if let [won, lost] = self.wins
            && won + lost > 0
        {
            ui.label(format!("{} Races: you {won}, the arm {lost}", icon::TROPHY));
        }
        if status.ejected > 0 {
            ui.colored_label(
                palette.alert,
                format!("{} {} ejected, and out of the task", icon::WARNING, status.ejected),
            );
        }
        if held {
            ui.horizontal(|ui| {
                ui.checkbox(&mut world.resource_mut::<Grip>().lines_up, "Line up with the tube");
                ui.weak(format!("{} Keys and tips", icon::KEYBOARD)).on_hover_text(TIPS);
            });
        }
    }

    fn begin(&mut self, world: &mut World, settings: Bench, seed: u64) {
        (self.pile, self.arm, self.counted) = (Some((settings, seed)), None, false);
        self.job = Some(Job::spawn(1, move |_| bench::status(&bench::sort(settings, seed)?)));
        world.resource_mut::<Grip>().hold(true);
        open(world, settings, seed);
    }
}

pub(super) fn start_replay(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Console>().race.wants_replay) {
        return;
    }
    let replay = |world: &mut World| -> Result<(), Invalid> { Simulation::from_the_start_of(world)?.hand_over(world) };
    if let Err(error) = replay(world) {
        return world.resource_mut::<Notices>().warn(error);
    }
    world.resource_mut::<Grip>().hold(false);
    world.resource_mut::<Testing>().0 = None;
    world.resource_mut::<Pace>().paused = false;
    world.resource_mut::<Pace>().settle();
    world.resource_mut::<Notices>().tell("Replaying from the start. Taking the gripper ends the replay.".into());
}
