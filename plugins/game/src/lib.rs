//! The game's window: the camera, the tools, the panels and the screens.
//!
//! ```no_run
//! # fn main() -> Result<(), loadpath_core::input::Invalid> {
//! use loadpath_game::Options;
//! use loadpath_sim::{Scenario, Simulation};
//!
//! let island = Simulation::new(Scenario::built_in("island")?.into())?;
//! loadpath_game::play(island, Options::default())
//! # }
//! ```
//!
//! Each tool, panel and screen is a plugin. It registers its own buttons and keys, draws its own card,
//! and resets itself when the world is replaced. None changes the simulation but by asking for a logged
//! edit. Another crate can add a tool through [`toolkit`].
//!
//! The modules are listed in layers, and each names only those above it.

// What a tool works out is logged as numbers, so it may use the system's maths.
#![allow(clippy::disallowed_methods)]

// The order of a frame, the states, requests and notices.
mod base;
// The keyboard, the pointer and the player's settings.
mod input;
// The theme, the language and the layout.
mod ui;
// Edits, undo and redo.
mod editing;
// Orbiting, walking and flying.
mod camera;
// Opening, saving and visiting worlds.
mod session;
// Pausing, rewinding and replaying.
mod playback;
// The tools, and what they share.
mod tools;
// The cards beside the world.
mod panels;
// The title, the top bar and the pages.
mod screens;
// Screenshots and frame timing.
mod unattended;
// What another crate needs to add a tool.
pub mod toolkit;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::{
    app::{PluginGroupBuilder, Plugins},
    log::LogPlugin,
    prelude::*,
    render::RenderPlugin,
    tasks::available_parallelism,
    window::WindowResolution,
};
use bevy_egui::EguiPlugin;
use bevy_panorbit_camera::PanOrbitCameraPlugin;
use loadpath_core::input::Invalid;
use loadpath_sim::{Simulation, SimulationPlugins};
use loadpath_view::{Overlay, Quality, ViewPlugin};

use crate::{
    base::{Adapter, Screen, files::Files},
    input::Preferences,
    unattended::screenshot,
};
pub use crate::{
    panels::DebugView,
    ui::Speaking,
    unattended::{FrameTimes, Staging, Stopwatch},
};

/// A study, a challenge's study, an audit and a preview can all be under way at once, and each holds a thread.
const BACKGROUND_THREADS: usize = 4;

/// The code with which Bevy closes the window after Ctrl-C.
const CTRL_C: u8 = 130;

pub struct Options {
    /// In pixels.
    pub size: UVec2,
    /// Chosen from the graphics adapter if not given.
    pub quality: Option<Quality>,
    pub overlay: Overlay,
    /// Where to write a picture after this many ticks, and then quit.
    pub screenshot: Option<(PathBuf, u64)>,
    /// The save that the world came from, which saving then replaces.
    pub save: Option<PathBuf>,
    /// Times some frames, and then quits.
    pub stopwatch: Option<Stopwatch>,
    /// Begins at the title screen, with the world behind it only for show.
    pub title: bool,
    /// Opens the debug overlay, with these views.
    pub debug: Option<Vec<DebugView>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: UVec2::new(1280, 720),
            quality: None,
            overlay: Overlay::None,
            screenshot: None,
            save: None,
            stopwatch: None,
            title: false,
            debug: None,
        }
    }
}

/// Opens a window on a world, and returns when it is closed. Logging must be set up already.
pub fn play(simulation: Simulation, options: Options) -> Result<(), Invalid> {
    play_with(simulation, options, ())
}

/// As [`play`], with more plugins, such as tools made with the [`toolkit`].
pub fn play_with<Marker>(
    mut simulation: Simulation,
    options: Options,
    plugins: impl Plugins<Marker>,
) -> Result<(), Invalid> {
    let mut app = App::new();
    let engine = engine(&options).add_before::<RenderPlugin>(base::RendererPlugin).disable::<RenderPlugin>();
    app.insert_resource(base::probe()?)
        .insert_resource(Files::of_this_user())
        .add_plugins((engine, plugin, session::ending_plugin))
        .add_plugins(plugins);
    let picture =
        options.screenshot.clone().map(|(path, ticks)| screenshot::arrange(&mut app, &mut simulation, path, ticks));
    begin(&mut app, simulation, options)?;

    let exit = app.run();
    picture.map_or(Ok(()), |picture| picture.result())?;
    match exit {
        AppExit::Error(code) if code.get() != CTRL_C => {
            Err(Invalid::new("the window closed because of the error above"))
        }
        _ => Ok(()),
    }
}

fn engine(options: &Options) -> PluginGroupBuilder {
    let window = Window {
        title: "Loadpath".into(),
        // A Linux desktop finds the icon by this.
        name: Some("loadpath".into()),
        resolution: match options.screenshot {
            Some(_) => WindowResolution::from(options.size).with_scale_factor_override(1.0),
            None => options.size.into(),
        },
        ..default()
    };
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.async_compute.min_threads = BACKGROUND_THREADS;
    // The background threads are mostly idle, so the frame's own work keeps its usual half of the cores.
    task_pool_options.compute.min_threads = (available_parallelism() / 2).max(1);
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(TaskPoolPlugin { task_pool_options })
        .disable::<LogPlugin>()
}

/// The simulation, its view, and every layer of the game. It needs the [`Files`] and the [`Adapter`].
fn plugin(app: &mut App) {
    app.add_plugins((SimulationPlugins, ViewPlugin, EguiPlugin::default(), PanOrbitCameraPlugin))
        .add_plugins((base::plugin, input::plugin, ui::plugin, editing::plugin, camera::plugin, session::plugin))
        .add_plugins((playback::plugin, tools::plugin, panels::plugin, screens::plugin));
}

/// Puts the first world in the window.
fn begin(app: &mut App, simulation: Simulation, options: Options) -> Result<(), Invalid> {
    let quality = options.quality.or(app.world().resource::<Preferences>().quality());
    let adapter = app.world().resource::<Adapter>();
    let quality = quality.filter(|&quality| adapter.bears(quality)).unwrap_or(adapter.suits());
    app.insert_resource(quality).insert_resource(options.overlay);
    if options.title {
        app.insert_state(Screen::Title);
    }
    // A screenshot has no edits to keep, and nobody to offer another game's world to.
    let is_attended = options.screenshot.is_none();
    if is_attended {
        app.add_plugins(session::autosave_plugin);
    }
    if let Some(stopwatch) = options.stopwatch {
        stopwatch.arrange(app);
    }
    simulation.hand_over(app.world_mut())?;
    session::adopt(app.world_mut(), options.save.as_deref().filter(|_| is_attended));
    if let Some(views) = options.debug {
        panels::open_debug_overlay(app, views);
    }
    Ok(())
}
