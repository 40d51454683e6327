//! Pausing, stepping, and changing speed.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::Tick;
use loadpath_sim::timeline;

use crate::{
    base::{Act, Frame, Outcome, Pace, SPEEDS, ServeRequests},
    camera::Stance,
    input::{Chord, Control, Presses, RegisterKeys, pressed},
    ui::{Cluster, Face, RegisterUi},
};

#[derive(Message, Clone)]
pub struct TogglePause;

/// Pauses, and runs this many ticks at once.
#[derive(Message, Clone)]
pub struct RunTicks(pub u64);

pub fn plugin(app: &mut App) {
    let step_face = || Face::new(icon::SKIP_FORWARD, "Step", "Step one tick", Control::Step);
    app.add_message::<TogglePause>()
        .add_request(Act::Time, run_ticks)
        .add_control(Control::PauseOrJump, Chord::plain(KeyCode::Space), "Pause; jump on foot")
        .add_shortcut(Control::Pause, Chord::plain(KeyCode::KeyP), "Pause", TogglePause)
        .add_shortcut(Control::Step, Chord::plain(KeyCode::Period), "Step one tick", RunTicks(1))
        .add_control(Control::Slower, Chord::plain(KeyCode::BracketLeft), "Slower")
        .add_control(Control::Faster, Chord::plain(KeyCode::BracketRight), "Faster")
        .add_button(Cluster::Time, 30, pause_face, TogglePause)
        .add_button(Cluster::Time, 40, step_face, RunTicks(1))
        .add_systems(
            Update,
            (pause_unless_on_foot.run_if(pressed(Control::PauseOrJump)), change_speed).in_set(Frame::Input),
        )
        .add_systems(Update, toggle_pause.in_set(Act::Time));
}

fn pause_face(pace: Res<Pace>) -> Face {
    let mark = if pace.paused { icon::PLAY } else { icon::PAUSE };
    Face {
        lit: pace.paused,
        ..Face::new(mark, if pace.paused { "Go on" } else { "Pause" }, "Pause or go on", Control::PauseOrJump)
    }
}

fn pause_unless_on_foot(stance: Res<Stance>, mut toggles: MessageWriter<TogglePause>) {
    if *stance != Stance::Walk {
        toggles.write(TogglePause);
    }
}

fn toggle_pause(mut toggles: MessageReader<TogglePause>, mut pace: ResMut<Pace>, tick: Res<Tick>) {
    for _ in toggles.read() {
        pace.paused ^= true;
        debug!("Paused: {}, at tick {}", pace.paused, tick.0);
    }
}

fn change_speed(presses: Res<Presses>, mut pace: ResMut<Pace>) {
    let now = pace.speed;
    if presses.contains(Control::Slower) {
        pace.speed = SPEEDS.into_iter().rfind(|&slower| slower < now).unwrap_or(now);
    } else if presses.contains(Control::Faster) {
        pace.speed = SPEEDS.into_iter().find(|&faster| faster > now).unwrap_or(now);
    }
}

fn run_ticks(world: &mut World, RunTicks(ticks): RunTicks) -> Outcome {
    world.resource_mut::<Pace>().paused = true;
    timeline::step(world, ticks);
    debug!("Stepped to tick {}", world.resource::<Tick>().0);
    Ok(None)
}
