//! The order of a frame's drawing, and the clearing of what belonged to a world that was replaced.

use bevy::{asset::AssetEventSystems, prelude::*};
use loadpath_core::state::Restores;

/// The view's work, in order. It runs in `PostUpdate`, after the frame's edits and ticks.
///
/// The first three run only in a frame in which a load or a rewind has replaced the world.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewSystems {
    /// Drops what was made for the last world.
    Clear,
    /// Makes the materials that several plugins share.
    Prepare,
    /// Spawns the new world's scenery.
    Rebuild,
    /// Gives a look of their own to new solids. Any that is left bare gets its material's.
    Dress,
    /// Brings meshes, textures and transforms up to date.
    Draw,
    /// Adds what depends on where things were drawn, such as a shadow.
    Follow,
}

/// An entity that is despawned when the world is replaced.
#[derive(Component, Default)]
pub(crate) struct Scenery;

pub(crate) fn plugin(app: &mut App) {
    use ViewSystems::*;
    let replacing = (Clear, Prepare, Rebuild).chain().run_if(resource_changed::<Restores>);
    let frame = (replacing, Dress, Draw, Follow).chain();
    app.configure_sets(PostUpdate, frame.before(TransformSystems::Propagate).before(AssetEventSystems))
        .add_systems(PostUpdate, clear_scenery.in_set(Clear));
}

fn clear_scenery(mut commands: Commands, scenery: Query<Entity, With<Scenery>>) {
    scenery.iter().for_each(|entity| commands.entity(entity).despawn());
}

#[cfg(test)]
mod tests {
    use loadpath_core::{CorePlugin, state::State};

    use super::*;

    #[test]
    fn scenery_lasts_until_the_world_is_replaced_and_is_then_made_once_more() {
        let mut app = App::new();
        let spawn = |mut commands: Commands| _ = commands.spawn(Scenery);
        app.add_plugins((CorePlugin, plugin)).add_systems(PostUpdate, spawn.in_set(ViewSystems::Rebuild));
        let world = app.world_mut();
        let after_a_frame = |world: &mut World| {
            world.run_schedule(PostUpdate);
            world.query_filtered::<Entity, With<Scenery>>().single(world).unwrap()
        };
        let first = after_a_frame(world);
        assert_eq!(after_a_frame(world), first);
        State::capture(world, State::EVERYTHING).restore(world, State::EVERYTHING).unwrap();
        assert_ne!(after_a_frame(world), first);
    }
}
