//! Parts and bodies: where they are drawn, and how wet, burnt, strained or selected they look.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::{Pose, Solid};
use loadpath_connections::{Connection, Part};
use loadpath_core::{Id, MaterialId, Materials};
use loadpath_fluids::is_burning;

use crate::{
    Legends, ViewSystems,
    interpolation::DrawnPoses,
    overlay::{STRAINED, nearness_to_failure, shown_deflection},
    shading::{SolidMaterial, linear},
    shapes::{UnitMeshes, placement},
};

/// A glowing part throbs from this nearness to failure. It is a game rule, not a code's limit.
const FAILING: f64 = 0.9;
const THROBS_RAD_S: f32 = 9.0;

/// Solids drawn highlighted.
#[derive(Resource, Default)]
pub struct Selection(pub BTreeSet<Id>);

/// One for each of the world's materials.
#[derive(Resource, Default)]
pub(crate) struct SolidMaterials(Vec<Handle<SolidMaterial>>);

impl SolidMaterials {
    pub fn of(&self, material: MaterialId) -> MeshMaterial3d<SolidMaterial> {
        MeshMaterial3d(self.0[usize::from(material.0)].clone())
    }
}

/// What differs between solids of one material.
struct Look {
    moisture: f32,
    burn: f32,
    burning: bool,
    selected: bool,
    overlay: Option<[u8; 3]>,
    /// From 0 to 1. An overlay hides it.
    glow: f32,
}

impl Look {
    /// Packed as `solid.wgsl` reads it.
    fn tag(&self) -> MeshTag {
        let overlay = self.overlay.map_or(((self.glow * 31.0) as u32) << 1, |[r, g, b]| {
            1 | u32::from(r >> 2) << 1 | u32::from(g >> 2) << 7 | u32::from(b >> 2) << 13
        });
        MeshTag(
            (self.moisture * 0.31) as u32
                | ((self.burn * 0.63) as u32) << 5
                | u32::from(self.burning) << 11
                | u32::from(self.selected) << 12
                | overlay << 13,
        )
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .init_resource::<SolidMaterials>()
        .add_systems(PostUpdate, make_materials.in_set(ViewSystems::Prepare))
        .add_systems(PostUpdate, (dress, (place, tint)).chain().in_set(ViewSystems::Draw));
}

fn make_materials(
    mut made: ResMut<SolidMaterials>,
    mut assets: ResMut<Assets<SolidMaterial>>,
    materials: Res<Materials>,
) {
    let drawn =
        materials.iter().map(|(_, material)| SolidMaterial::new(linear(material.color).extend(1.0), material.pattern));
    made.0 = drawn.map(|material| assets.add(material)).collect();
}

fn dress(
    mut commands: Commands,
    bare: Query<(Entity, &Solid), Without<Mesh3d>>,
    (meshes, materials): (Res<UnitMeshes>, Res<SolidMaterials>),
) {
    for (entity, solid) in &bare {
        commands.entity(entity).insert((meshes.of(solid.shape), materials.of(solid.material), MeshTag(0)));
    }
}

fn place(mut solids: Query<(&Solid, Option<&Part>, &mut Transform)>, poses: DrawnPoses, legends: Legends) {
    let exaggeration = legends.exaggeration();
    for (solid, part, mut transform) in &mut solids {
        let Some(body) = poses.of(solid.body) else { continue };
        let bent = part.zip(exaggeration).map_or(solid.pose, |(part, times)| {
            let [shift, turn] = shown_deflection(part).map(|deflection| times * deflection);
            Pose { at: solid.pose.at + shift, rotation: Quat::from_scaled_axis(turn) * solid.pose.rotation }
        });
        transform.set_if_neq(placement(solid.shape, body * bent));
    }
}

fn tint(
    mut solids: Query<(&Id, &Solid, Option<&Part>, &mut MeshTag)>,
    connections: Query<&Connection>,
    (materials, selection, clock): (Res<Materials>, Res<Selection>, Res<Time<Virtual>>),
    legends: Legends,
) {
    let (legend, glows) = (legends.current(), glows(connections, clock.elapsed_secs_wrapped()));
    for (id, solid, part, mut tag) in &mut solids {
        let look = Look {
            moisture: solid.exposure.moisture,
            burn: solid.exposure.burn,
            burning: is_burning(solid, &materials),
            selected: selection.0.contains(id),
            glow: glows.get(id).copied().unwrap_or_default(),
            overlay: legend.as_ref().and_then(|legend| Some(legend.color(legends.value_of(part?)?))),
        };
        tag.set_if_neq(look.tag());
    }
}

/// How brightly each part that is near failing glows.
fn glows<'a>(connections: impl IntoIterator<Item = &'a Connection>, seconds: f32) -> BTreeMap<Id, f32> {
    let throb = 0.7 + 0.3 * (THROBS_RAD_S * seconds).cos();
    let mut glows = BTreeMap::new();
    for link in connections.into_iter().filter(|link| nearness_to_failure(link) > STRAINED) {
        let nearness = nearness_to_failure(link);
        let steady = 0.15 + 0.45 * ((nearness - STRAINED) / (FAILING - STRAINED)) as f32;
        for node in [link.part, link.other] {
            let glow: &mut f32 = glows.entry(node).or_default();
            *glow = glow.max(if nearness > FAILING { throb } else { steady });
        }
    }
    glows
}
