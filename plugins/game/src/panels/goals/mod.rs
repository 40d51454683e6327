//! Lessons and challenges in the window: the lists, and the card beside the world.

mod bests;
mod challenge;
mod lesson;
mod lists;
mod making;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use loadpath_core::{Tick, input::Invalid, state::Restores};
use loadpath_sim::{Origin, Simulation, goals};
use loadpath_view::Overlay;

use crate::{
    base::Frame,
    base::Notices,
    base::Pace,
    panels::instruments,
    playback::Testing,
    tools::{LOOK, Toolbox},
    ui::theme::{self, button, log_place},
};
pub use lists::{challenge_list, lesson_list};

pub fn plugin(app: &mut App) {
    app.init_resource::<lesson::Class>()
        .init_resource::<challenge::Trying>()
        .init_resource::<lists::Shelves>()
        .add_systems(
            Update,
            (arrive, lesson::follow, challenge::follow, challenge::site.pipe(challenge::draw_site))
                .chain()
                .in_set(Frame::Follow),
        );
}

pub fn is_active(world: &World) -> bool {
    goals::lesson(world).is_some() || goals::challenge(world).is_some()
}

pub fn panel(ui: &mut Ui, world: &mut World) {
    ui.label(RichText::new(&world.resource::<Origin>().scenario.name).heading());
    if goals::lesson(world).is_some() {
        lesson::panel(ui, world)
    } else {
        challenge::panel(ui, world)
    }
    instruments::label_in_world(ui, world);
}

/// A lesson or a challenge waits at its beginning, and the world that follows it does not.
fn arrive(world: &mut World, mut seen: Local<(Restores, Option<String>)>) {
    let restores = *world.resource::<Restores>();
    if restores == seen.0 {
        return;
    }
    let name = is_active(world).then(|| world.resource::<Origin>().scenario.name.clone());
    let (_, before) = std::mem::replace(&mut *seen, (restores, name.clone()));
    if world.resource::<Tick>().0 == 0 && (name.is_some() || before.is_some()) {
        world.resource_mut::<Pace>().paused = name.is_some();
    }
    if name != before {
        let overlay = goals::lesson(world).and_then(|lesson| lesson.overlay_name()).map(Overlay::from);
        // An overlay that was asked for on the command line stays.
        if let Some(overlay) = overlay.or(before.map(|_| Overlay::None)) {
            world.insert_resource(overlay);
        }
        world.insert_resource(lesson::Class::default());
        // A ball thrown by a stray click would spoil a lesson, and a challenge refuses one.
        let tool = goals::challenge(world).map(challenge::first_tool).or(goals::lesson(world).map(|_| LOOK));
        tool.into_iter().for_each(|tool| world.resource_mut::<Toolbox>().pick(tool));
    }
}

/// Puts another version of this world in its place, and leaves the camera where it is.
fn begin_again(world: &mut World, next: Result<Simulation, Invalid>) -> bool {
    world.resource_mut::<Pace>().hold();
    match next.and_then(|next| next.hand_over(world)) {
        Ok(()) => {
            world.insert_resource(Testing::default());
            true
        }
        Err(error) => {
            world.resource_mut::<Notices>().warn(error);
            false
        }
    }
}

/// A line that is met, missed or still open, which its mark says as well as its color.
fn verdict_line(ui: &mut Ui, text: &str, met: Option<bool>) {
    use egui_phosphor::regular as icon;
    let palette = theme::palette(ui);
    let (mark, color) = match met {
        Some(true) => (icon::CHECK_CIRCLE, palette.series[2]),
        Some(false) => (icon::X_CIRCLE, palette.alert),
        None => (icon::CIRCLE_DASHED, palette.text),
    };
    ui.colored_label(color, format!("{mark} {text}"));
}

fn clock_bar(ui: &mut Ui, world: &World, seconds: f64) {
    let now_s = world.resource::<Tick>().seconds().min(seconds);
    ui.horizontal(|ui| {
        ui.add(egui::ProgressBar::new((now_s / seconds) as f32).desired_width(200.0).desired_height(8.0));
        ui.weak(format!("{now_s:.1} of {seconds} s"));
    });
}
