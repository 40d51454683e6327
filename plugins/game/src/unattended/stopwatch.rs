//! `play --frame-times`: time a number of frames, unhindered by the display's refresh, and quit.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use bevy::{prelude::*, render::renderer::RenderAdapterInfo, window::PresentMode, winit::WinitSettings};
use loadpath_view::Quality;

use crate::base::{Frame, Pace};

/// Frames left out after the shaders are ready, while the camera arrives and buffers grow.
const WARMING_FRAMES: usize = 10;

#[derive(Resource, Clone)]
pub struct Stopwatch {
    frames: usize,
    stock_material: bool,
    reading: Arc<OnceLock<FrameTimes>>,
}

pub struct FrameTimes {
    pub adapter: String,
    pub quality: Quality,
    /// In pixels.
    pub size: UVec2,
    pub lengths: Vec<Duration>,
}

impl Stopwatch {
    pub fn new(frames: usize, stock_material: bool) -> Self {
        Self { frames, stock_material, reading: default() }
    }

    /// `None` if the window was closed first.
    pub fn reading(&self) -> Option<&FrameTimes> {
        self.reading.get()
    }

    pub(crate) fn arrange(self, app: &mut App) {
        let unleash = |mut window: Single<&mut Window>| window.present_mode = PresentMode::AutoNoVsync;
        app.insert_resource(self).insert_resource(WinitSettings::continuous());
        app.add_systems(Startup, unleash).add_systems(Update, time.in_set(Frame::Follow));
    }
}

fn time(
    mut commands: Commands,
    mut stopwatch: ResMut<Stopwatch>,
    mut pace: ResMut<Pace>,
    mut lengths: Local<Vec<Duration>>,
    (clock, adapter, quality): (Res<Time<Real>>, Res<RenderAdapterInfo>, Res<Quality>),
    window: Single<&Window>,
) {
    if !pace.is_ready() {
        return;
    }
    lengths.push(clock.delta());
    if lengths.len() == WARMING_FRAMES && std::mem::take(&mut stopwatch.stock_material) {
        commands.write_message(loadpath_view::UseStockMaterial);
        pace.settle();
        lengths.clear();
    } else if lengths.len() == WARMING_FRAMES + stopwatch.frames {
        stopwatch.reading.get_or_init(|| FrameTimes {
            adapter: format!("{} ({:?}, {})", adapter.name, adapter.device_type, adapter.backend),
            quality: *quality,
            size: window.physical_size(),
            lengths: lengths[WARMING_FRAMES..].to_vec(),
        });
        commands.write_message(AppExit::Success);
    }
}
