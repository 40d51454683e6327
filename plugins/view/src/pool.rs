//! Entities that draw a list which is worked out afresh in each frame.

use bevy::{ecs::system::SystemParam, light::NotShadowCaster, mesh::MeshTag, prelude::*};
use loadpath_core::Id;

/// One thing to draw.
pub type Item<M> = (Mesh3d, MeshMaterial3d<M>, Transform, MeshTag);

/// The entities that are marked with `Marker`. They are reused from frame to frame.
#[derive(SystemParam)]
pub struct Pool<'w, 's, Marker: Component + Default, M: Material, const SHADOWS: bool = false> {
    commands: Commands<'w, 's>,
    members: Query<
        'w,
        's,
        (Entity, &'static mut Mesh3d, &'static mut MeshMaterial3d<M>, &'static mut Transform, &'static mut MeshTag),
        (With<Marker>, Without<Id>),
    >,
}

impl<Marker: Component + Default, M: Material, const SHADOWS: bool> Pool<'_, '_, Marker, M, SHADOWS> {
    /// Makes the pool show exactly these.
    pub fn show(&mut self, items: impl IntoIterator<Item = Item<M>>) {
        let mut members = self.members.iter_mut();
        for item in items {
            if let Some((_, mut mesh, mut material, mut transform, mut tag)) = members.next() {
                mesh.set_if_neq(item.0);
                material.set_if_neq(item.1);
                transform.set_if_neq(item.2);
                tag.set_if_neq(item.3);
            } else {
                self.commands.spawn((Marker::default(), item)).insert_if(NotShadowCaster, || !SHADOWS);
            }
        }
        members.for_each(|(entity, ..)| self.commands.entity(entity).despawn());
    }
}
