//! Draws the world. It reads the simulation and never writes to it.

mod bench;
mod caves;
mod detail;
mod effects;
mod fluids;
mod ground;
mod ground_mesh;
mod markers;
mod overlay;
mod quality;
mod shading;
mod sky;
mod solids;
mod sound;
mod stock;
mod trees;

use bevy::prelude::*;
use loadpath_core::state::Restores;

pub use ground::ChunkUpdates;
pub use overlay::{HazardMap, Legend, Legends, Overlay, round_up};
pub use quality::Quality;
pub use solids::{Ghosts, Selection};
pub use sound::{Speaker, Volume};
pub use stock::use_stock_material;

/// Everything here runs in this set, in `PostUpdate`, after the frame's edits and ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Draw;

/// An entity that is rebuilt whenever the world is replaced.
#[derive(Component)]
struct Scenery;

pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        let rebuild = (clear_scenery, ground::spawn, trees::spawn, caves::spawn, fluids::spawn, solids::make_materials);
        let update = (
            ground::remesh,
            ground::paint,
            trees::fit,
            fluids::upload,
            fluids::fit_detail,
            solids::draw,
            solids::draw_chips,
            solids::draw_ghosts,
            effects::animate,
            markers::draw,
        );
        app.init_resource::<Overlay>()
            .init_resource::<HazardMap>()
            .init_resource::<ChunkUpdates>()
            .init_resource::<Ghosts>()
            .init_resource::<Selection>()
            .add_plugins((
                shading::plugin,
                quality::plugin,
                sky::plugin,
                solids::plugin,
                effects::plugin,
                markers::plugin,
                bench::plugin,
                sound::plugin,
            ))
            .configure_sets(PostUpdate, Draw.before(TransformSystems::Propagate).before(bevy::asset::AssetEventSystems))
            .add_systems(
                PostUpdate,
                (rebuild.chain().run_if(resource_changed::<Restores>), update.chain()).chain().in_set(Draw),
            );
    }
}

fn clear_scenery(mut commands: Commands, scenery: Query<Entity, With<Scenery>>) {
    scenery.iter().for_each(|entity| commands.entity(entity).despawn());
}

/// A material's sRGB color, in linear light.
fn linear((red, green, blue): (u8, u8, u8)) -> Vec3 {
    LinearRgba::from(Color::srgb_u8(red, green, blue)).to_vec3()
}
