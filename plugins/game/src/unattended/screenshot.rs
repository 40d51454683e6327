//! `play --screenshot`: run an exact number of ticks, take a picture, and quit. A name that ends in `.gif` gives a film
//! of the last ten seconds of them.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use loadpath_core::{Tick, input::Invalid};
use loadpath_sim::Simulation;

use crate::{
    base::{Frame, Pace, files::write_picture},
    playback::{FILM_TICKS, FilmEnded, FilmNext, RunTicks},
};

/// The last ticks run in the window, over several frames, so that dust and steam are in the air.
const TICKS_IN_VIEW: u64 = 180;
const TICKS_A_FRAME: u64 = 36;

#[derive(Clone, Default)]
pub struct Outcome(Arc<OnceLock<Result<(), Invalid>>>);

impl Outcome {
    pub fn result(&self) -> Result<(), Invalid> {
        self.0.get().cloned().unwrap_or_else(|| Err(Invalid::new("the window closed before the screenshot was taken")))
    }
}

#[derive(Resource)]
struct Shot {
    path: PathBuf,
    ticks_left: u64,
    taken: bool,
    outcome: Outcome,
}

pub fn arrange(app: &mut App, simulation: &mut Simulation, path: PathBuf, ticks: u64) -> Outcome {
    let (outcome, end) = (Outcome::default(), Tick(simulation.tick().0 + ticks));
    app.world_mut().resource_mut::<Pace>().manual = true;
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
        simulation.step(ticks.saturating_sub(FILM_TICKS));
        let shared = outcome.clone();
        app.add_systems(Startup, move |mut films: MessageWriter<FilmNext>| {
            _ = films.write(FilmNext(path.clone(), end))
        });
        app.add_observer(move |ended: On<FilmEnded>, mut exit: MessageWriter<AppExit>| {
            shared.0.get_or_init(|| ended.0.clone().map(drop));
            exit.write(AppExit::Success);
        });
        return outcome;
    }
    simulation.step(ticks.saturating_sub(TICKS_IN_VIEW));
    app.insert_resource(Shot { path, ticks_left: ticks.min(TICKS_IN_VIEW), taken: false, outcome: outcome.clone() });
    app.add_systems(Update, advance.in_set(Frame::Input));
    outcome
}

fn advance(mut shot: ResMut<Shot>, mut pace: ResMut<Pace>, mut commands: Commands) {
    if !pace.is_ready() {
        return;
    }
    let ticks = shot.ticks_left.min(TICKS_A_FRAME);
    shot.ticks_left -= ticks;
    if ticks > 0 {
        commands.write_message(RunTicks(ticks));
        if shot.ticks_left == 0 {
            // Whatever has just appeared may need a shader of its own.
            pace.settle();
        }
    } else if !std::mem::replace(&mut shot.taken, true) {
        commands.spawn(Screenshot::primary_window()).observe(
            |captured: On<ScreenshotCaptured>, shot: Res<Shot>, mut exit: MessageWriter<AppExit>| {
                shot.outcome.0.get_or_init(|| write_picture(captured.image.clone(), &shot.path));
                exit.write(AppExit::Success);
            },
        );
    }
}
