//! The game's window. Tools and panels never touch the simulation: they queue [`Action`]s, and
//! each change to the world goes in as a logged edit.

mod actions;
mod attract;
mod autosave;
mod bench;
mod bindings;
mod camera;
mod coach;
mod display;
mod files;
mod goals;
mod inspection;
mod instruments;
mod keeping;
mod keys;
mod pace;
mod panels;
mod playback;
mod preferences;
mod screenshot;
mod stopwatch;
mod studies;
mod thumbnail;
mod tools;

use std::path::PathBuf;

use bevy::{log::LogPlugin, prelude::*, window::WindowResolution};
use bevy_egui::EguiPlugin;
use loadpath_core::input::Invalid;
use loadpath_sim::{Simulation, SimulationPlugins};
use loadpath_view::{Overlay, Quality, ViewPlugin};

pub use crate::stopwatch::{FrameTimes, Stopwatch};
use crate::{actions::Action, preferences::Preferences};
pub use inspection::DebugView;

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

/// The order of a frame's work.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Input,
    Act,
}

/// Opens a window on a world, and returns when it is closed. Logging must be set up already.
pub fn play(mut simulation: Simulation, options: Options) -> Result<(), Invalid> {
    let adapter = display::probe()?;
    let window = Window {
        title: "Loadpath".into(),
        resolution: match options.screenshot {
            Some(_) => WindowResolution::from(options.size).with_scale_factor_override(1.0),
            None => options.size.into(),
        },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).disable::<LogPlugin>(),
    )
    .add_plugins((SimulationPlugins, ViewPlugin, EguiPlugin::default()))
    .add_plugins((actions::plugin, pace::plugin, camera::plugin, keys::plugin, tools::plugin, panels::plugin))
    .add_plugins((bench::plugin, goals::plugin, instruments::plugin, studies::plugin))
    .insert_resource(files::Files::of_this_user())
    .init_resource::<keeping::Keeping>()
    .add_plugins((preferences::plugin, playback::plugin, inspection::plugin))
    .insert_resource(options.overlay)
    .configure_sets(Update, (Frame::Input, Frame::Act).chain());
    let quality = options.quality.or(app.world().resource::<Preferences>().quality()).unwrap_or(adapter.suits());
    app.insert_resource(quality).insert_resource(adapter);
    let outcome = options.screenshot.map(|(path, ticks)| screenshot::arrange(&mut app, &mut simulation, path, ticks));
    options.stopwatch.into_iter().for_each(|stopwatch| stopwatch.arrange(&mut app));
    if options.title {
        app.add_plugins(attract::plugin).world_mut().resource_mut::<panels::Open>().menu = true;
    }
    // A screenshot has no edits to keep, and nobody to offer another game's world to.
    match outcome {
        Some(_) => app.init_resource::<autosave::Autosave>(),
        None => app.add_plugins(autosave::plugin),
    };
    let world = app.world_mut();
    simulation.hand_over(world)?;
    keeping::adopt(world, options.save.as_deref().filter(|_| outcome.is_none()));
    world.resource_mut::<actions::Actions>().push(Action::Arrive);
    if let Some(views) = options.debug {
        inspection::toggle(world);
        world.resource_mut::<inspection::Inspection>().views = views;
    }

    let exit = app.run();
    outcome.map_or(Ok(()), |outcome| outcome.result())?;
    if exit.is_error() { Err(Invalid::new("the window closed because of the error above")) } else { Ok(()) }
}
