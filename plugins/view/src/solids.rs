//! Parts and bodies: where they are drawn, and how wet, burnt, strained or selected they look.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::Solid;
use loadpath_connections::{Connection, Part};
use loadpath_core::{Id, MaterialId, Materials, materials::Pattern};
use loadpath_fluids::is_burning;
use loadpath_terrain::Terrain;
use loadpath_village::Village;

use crate::{
    Legends, ReducedMotion, ViewSystems,
    bending::DrawnSolids,
    ground_light::GroundLight,
    members,
    overlay::{STRAINED, nearness_to_failure},
    pool::Pool,
    shading::{Finish, SolidMaterial, linear},
    shapes::{UnitMeshes, placement},
};

/// A glowing part throbs from this nearness to failure. It is a game rule, not a code's limit.
const FAILING: f64 = 0.9;
/// What has yielded stays as discolored as it was at this nearness.
const YIELDED: f64 = 0.75;
/// No window is thicker.
const PANE_M: f32 = 0.05;
const THROBS_RAD_S: f32 = 9.0;

/// Solids drawn highlighted.
#[derive(Resource, Default)]
pub struct Selection(pub BTreeSet<Id>);

/// Two for each of the world's materials: as it is, and as a village's builders finish it.
#[derive(Resource, Default)]
pub(crate) struct SolidMaterials(Vec<[Handle<SolidMaterial>; 2]>);

impl SolidMaterials {
    pub fn of(&self, material: MaterialId) -> MeshMaterial3d<SolidMaterial> {
        MeshMaterial3d(self.0[usize::from(material.0)][0].clone())
    }

    fn finished(&self, material: MaterialId) -> MeshMaterial3d<SolidMaterial> {
        MeshMaterial3d(self.0[usize::from(material.0)][1].clone())
    }
}

/// One of the pieces that a curved or shaped beam is drawn in.
#[derive(Component, Default)]
struct Piece;

/// What differs between solids of one material.
#[derive(Default)]
struct Look {
    moisture: f32,
    burn: f32,
    burning: bool,
    selected: bool,
    overlay: Option<[u8; 3]>,
    /// From 0 to 1. An overlay hides it.
    glow: f32,
    /// The light of lava on it, likewise.
    lava: f32,
}

impl Look {
    /// Packed as `solid.wgsl` reads it.
    fn tag(&self) -> MeshTag {
        let overlay =
            self.overlay.map_or(((self.glow * 31.0) as u32) << 1 | ((self.lava * 31.0) as u32) << 6, |[r, g, b]| {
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

/// The tag of a thing of one plain sRGB color.
pub(crate) fn painted(color: [u8; 3]) -> MeshTag {
    Look { overlay: Some(color), ..default() }.tag()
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
    let drawn = materials.iter().map(|(_, material)| {
        // Stone is laid in courses, but concrete is poured.
        let is_dressed = material.pattern == Pattern::Stone && material.name != "concrete";
        let plain = if is_dressed { Finish::Ashlar } else { material.pattern.into() };
        let finished = match material.pattern {
            Pattern::Metal => Finish::Window,
            Pattern::Brick => Finish::Tiles,
            _ => Finish::Plain,
        };
        [plain, finished].map(|finish| assets.add(SolidMaterial::new(linear(material.color).extend(1.0), finish)))
    });
    made.0 = drawn.collect();
}

/// In a village, thin steel is a window and a beam of masonry is a roof.
fn dress(
    mut commands: Commands,
    bare: Query<(Entity, &Id, &Solid, Option<&Part>), Without<Mesh3d>>,
    (meshes, drawn, materials, village): (Res<UnitMeshes>, Res<SolidMaterials>, Res<Materials>, Res<Village>),
) {
    for (entity, &id, solid, part) in &bare {
        let is_beam = part.is_some_and(|part| part.beam);
        let is_finished = match materials[solid.material].pattern {
            Pattern::Metal => solid.shape.size().min_element() < PANE_M,
            Pattern::Brick | Pattern::Stone => is_beam,
            _ => false,
        };
        let is_finished = is_finished && village.places().iter().any(|place| place.was_built_with(id));
        let material = if is_finished { drawn.finished(solid.material) } else { drawn.of(solid.material) };
        commands.entity(entity).insert((meshes.of(solid.shape), material, MeshTag(0)));
    }
}

fn place(
    mut solids: Query<(
        &Id,
        &Solid,
        (&MeshTag, Option<&MeshMaterial3d<SolidMaterial>>),
        &mut Transform,
        &mut Visibility,
    )>,
    mut pool: Pool<Piece, SolidMaterial, true>,
    (drawn, meshes): (DrawnSolids, Res<UnitMeshes>),
) {
    let mut items = Vec::new();
    for (&id, solid, (tag, material), mut transform, mut visibility) in &mut solids {
        let Some(drawn) = drawn.of(id, solid) else { continue };
        transform.set_if_neq(placement(solid.shape, drawn.pose));
        // What another plugin has dressed is drawn whole.
        let Some(material) = material else { continue };
        let pieces = members::pieces(solid, &drawn, &meshes);
        visibility.set_if_neq(if pieces.is_empty() { Visibility::Inherited } else { Visibility::Hidden });
        items.extend(pieces.into_iter().map(|(mesh, transform)| (mesh, material.clone(), transform, tag.clone())));
    }
    pool.show(items);
}

fn tint(
    mut solids: Query<(&Id, &Solid, Option<&Part>, &mut MeshTag)>,
    connections: Query<&Connection>,
    (materials, selection, clock): (Res<Materials>, Res<Selection>, Res<Time<Virtual>>),
    (terrain, light, calm): (Res<Terrain>, Res<GroundLight>, Res<ReducedMotion>),
    (legends, drawn): (Legends, DrawnSolids),
) {
    let (legend, glows) =
        (legends.current(), glows(connections, if calm.0 { 0.0 } else { clock.elapsed_secs_wrapped() }));
    let lava = |id: Id, solid: &Solid| Some(light.at(terrain.cell_at(drawn.of(id, solid)?.pose.at.xz())?).max(0.0));
    for (id, solid, part, mut tag) in &mut solids {
        let look = Look {
            moisture: solid.exposure.moisture,
            burn: solid.exposure.burn,
            burning: is_burning(solid, &materials),
            selected: selection.0.contains(id),
            lava: light.has_lava().then(|| lava(*id, solid)).flatten().unwrap_or_default(),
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
