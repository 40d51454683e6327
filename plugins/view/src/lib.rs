//! Draws the world and makes its sounds. It reads the simulation and never writes to it.
//!
//! Each file that shows something is a small plugin, which puts its systems in [`ViewSystems`] and
//! rebuilds itself when a load or a rewind replaces the world. The game steers them through a few
//! resources: [`Overlay`], [`Exaggeration`], [`ShownMode`], [`Quality`], [`ReducedMotion`], [`Hour`], [`Volume`], [`Selection`], [`Ghosts`] and [`HazardMap`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_sim::SimulationPlugins;
//! use loadpath_view::{Legends, Overlay, ViewPlugin, ViewSystems};
//!
//! fn print_legend(legends: Legends) {
//!     if let Some(legend) = legends.current() {
//!         println!("{}: {:?}", legend.title, legend.range);
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((DefaultPlugins, SimulationPlugins, ViewPlugin))
//!     .insert_resource(Overlay::Utilization)
//!     .add_systems(PostUpdate, print_legend.in_set(ViewSystems::Draw));
//! app.world_mut().spawn(Camera3d::default());
//! ```

// Drawing never acts on the world, so it may use the system's maths.
#![allow(clippy::disallowed_methods)]

mod bench;
mod bending;
mod beyond;
mod caves;
mod chips;
mod daylight;
mod detail;
mod diagrams;
mod diorama;
mod effects;
mod fittings;
mod fluids;
mod ghosts;
mod grass;
mod ground;
mod ground_light;
mod ground_mesh;
mod ground_state;
mod high_water;
mod holds;
mod interpolation;
mod load_path;
mod markers;
mod members;
mod overlay;
mod plants;
mod pool;
mod quality;
mod rain;
mod schedule;
mod shading;
mod shapes;
mod sky;
mod solids;
mod sound;
mod stock;
mod surface;
mod textures;
mod trees;
mod village;
mod water_color;
mod waterworks;

use bevy::prelude::*;

pub use bending::{Exaggeration, ShownMode};
pub use beyond::FarLand;
pub use ghosts::Ghosts;
pub use ground::ChunkUpdates;
pub use overlay::{HazardMap, Legend, Legends, Overlay, round_up, scale_color};
pub use quality::{Quality, ReducedMotion};
pub use schedule::ViewSystems;
pub use sky::Hour;
pub use solids::Selection;
pub use sound::{Speaker, Volume};
pub use stock::UseStockMaterial;

/// Everything that is seen and heard. It needs the simulation's plugins, and one `Camera3d` by the end of `Startup`.
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            (schedule::plugin, quality::plugin, overlay::plugin, shading::plugin, shapes::plugin, stock::plugin),
            (
                textures::plugin,
                plants::plugin,
                ground_light::plugin,
                ground_state::plugin,
                beyond::plugin,
                diorama::plugin,
                grass::plugin,
            ),
            (
                sky::plugin,
                ground::plugin,
                caves::plugin,
                trees::plugin,
                village::plugin,
                fluids::plugin,
                water_color::plugin,
                high_water::plugin,
            ),
            (
                solids::plugin,
                holds::plugin,
                chips::plugin,
                fittings::plugin,
                ghosts::plugin,
                markers::plugin,
                bench::plugin,
                waterworks::plugin,
            ),
            (bending::plugin, diagrams::plugin, load_path::plugin, effects::plugin, rain::plugin, sound::plugin),
        ));
    }
}
