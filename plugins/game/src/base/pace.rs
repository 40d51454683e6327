//! Pausing and speed, and holding the world's clock while the game itself is busy.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, PipelineDescriptor},
    },
};

use super::{Arrival, Menus, Screen, WorldReplaced};

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// Frames with nothing left to compile, before a new world's clock starts.
const SETTLING_FRAMES: u32 = 4;

#[derive(Resource)]
pub struct Pace {
    pub paused: bool,
    pub speed: f64,
    /// Stops the clock for good, for a run that is stepped by hand.
    pub manual: bool,
    /// Whether the player's own world was paused when they left it for a visit.
    paused_at_home: bool,
    hold_frames: u32,
    settling: bool,
}

/// Set by the render thread.
#[derive(Resource, Clone, Default)]
struct Compiling(Arc<AtomicBool>);

impl Pace {
    /// Keeps the time that a save or a rewind takes from counting as time the world has lost.
    pub fn hold(&mut self) {
        self.hold_frames = self.hold_frames.max(2);
    }

    /// Holds until every shader is ready.
    pub fn settle(&mut self) {
        (self.hold_frames, self.settling) = (SETTLING_FRAMES, true);
    }

    pub fn run(&mut self) {
        (self.paused, self.speed) = (false, 1.0);
    }

    pub fn is_ready(&self) -> bool {
        !self.settling
    }
}

pub fn plugin(app: &mut App) {
    let compiling = Compiling::default();
    let pace = Pace {
        paused: false,
        speed: 1.0,
        manual: false,
        paused_at_home: false,
        hold_frames: SETTLING_FRAMES,
        settling: true,
    };
    app.insert_resource(pace).insert_resource(compiling.clone()).add_observer(arrive).add_systems(Last, set_clock);
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        let watch = move |cache: Res<PipelineCache>| {
            // Where there are no compute shaders, one of Bevy's waits for ever.
            let draws = |id: usize| {
                cache.pipelines().nth(id).is_some_and(|waiting| {
                    matches!(waiting.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_))
                })
            };
            compiling.0.store(cache.waiting_pipelines().any(draws), Ordering::Relaxed)
        };
        render.add_systems(Render, watch.in_set(RenderSystems::Cleanup));
    }
}

fn arrive(replaced: On<WorldReplaced>, mut pace: ResMut<Pace>) {
    pace.settle();
    match replaced.cause {
        Arrival::Visit { from_home: true } => pace.paused_at_home = std::mem::take(&mut pace.paused),
        Arrival::Visit { from_home: false } => pace.paused = false,
        Arrival::Home => pace.paused = pace.paused_at_home,
        Arrival::Opened | Arrival::Reset => {}
    }
}

fn set_clock(mut pace: ResMut<Pace>, mut clock: ResMut<Time<Virtual>>, compiling: Res<Compiling>, menus: Menus) {
    if pace.settling && compiling.0.load(Ordering::Relaxed) {
        pace.settle();
    }
    pace.hold_frames = pace.hold_frames.saturating_sub(1);
    if pace.hold_frames == 0 && std::mem::take(&mut pace.settling) {
        info!("Ready.");
    }
    clock.set_relative_speed_f64(pace.speed);
    let hidden = menus.cover_world() && menus.screen() != Screen::Title;
    if pace.paused || pace.manual || hidden || pace.hold_frames > 0 { clock.pause() } else { clock.unpause() }
}
