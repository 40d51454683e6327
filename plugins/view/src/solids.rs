//! Parts and bodies: where they are drawn, and how wet, burnt, strained or selected they look.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::Solid;
use loadpath_connections::{Connection, Part};
use loadpath_core::{Id, MaterialId, Materials};
use loadpath_fluids::is_burning;

use crate::{
    Legends, ViewSystems,
    bending::DrawnSolids,
    members,
    overlay::{STRAINED, nearness_to_failure},
    pool::Pool,
    shading::{SolidMaterial, linear},
    shapes::{UnitMeshes, placement},
};

/// A glowing part throbs from this nearness to failure. It is a game rule, not a code's limit.
const FAILING: f64 = 0.9;
/// What has yielded stays as discolored as it was at this nearness.
const YIELDED: f64 = 0.75;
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

/// One of the pieces that a curved or shaped beam is drawn in.
#[derive(Component, Default)]
struct Piece;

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
        .add_systems(PostUpdate, (dress, tint, place).chain().in_set(ViewSystems::Draw));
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

fn place(
    mut solids: Query<(&Id, &Solid, &MeshTag, &mut Transform, &mut Visibility)>,
    mut pool: Pool<Piece, SolidMaterial, true>,
    (drawn, meshes, materials): (DrawnSolids, Res<UnitMeshes>, Res<SolidMaterials>),
) {
    let mut items = Vec::new();
    for (&id, solid, tag, mut transform, mut visibility) in &mut solids {
        let Some(drawn) = drawn.of(id, solid) else { continue };
        transform.set_if_neq(placement(solid.shape, drawn.pose));
        let pieces = members::pieces(solid, &drawn, &meshes);
        visibility.set_if_neq(if pieces.is_empty() { Visibility::Inherited } else { Visibility::Hidden });
        items.extend(
            pieces.into_iter().map(|(mesh, transform)| (mesh, materials.of(solid.material), transform, tag.clone())),
        );
    }
    pool.show(items);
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
    let nearness =
        |link: &'a Connection| (link, nearness_to_failure(link).max(if link.has_yielded() { YIELDED } else { 0.0 }));
    for (link, nearness) in connections.into_iter().map(nearness).filter(|&(_, nearness)| nearness > STRAINED) {
        let steady = 0.15 + 0.45 * ((nearness - STRAINED) / (FAILING - STRAINED)) as f32;
        for node in [link.part, link.other] {
            let glow: &mut f32 = glows.entry(node).or_default();
            *glow = glow.max(if nearness > FAILING { throb } else { steady });
        }
    }
    glows
}
