//! What makes a cart a wagon, a hull a boat, and two beams a joint. They are only drawn, and nothing touches them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, CartSpec, Pivot, Shape, Solids};
use loadpath_connections::{StructureQuery, member_ends};
use loadpath_core::{Find, Id, Lookup};
use loadpath_mechanics::profile::Profile;
use loadpath_village::{Kind, Village};

use crate::{
    Overlay, Quality, ViewSystems,
    bending::DrawnSolids,
    pool::Pool,
    shading::{Finish, SolidMaterial},
    shapes::UnitMeshes,
    solids::painted,
};

/// A cart that is heavier than this is drawn as a lorry.
const WAGON_KG: f32 = 3000.0;
/// Joints are shown between members no thicker than this, and in a world of no more solids than this.
const SLENDER_M: f32 = 0.45;
const MOST_SOLIDS: usize = 1500;
/// In sRGB.
const IRON: [u8; 3] = [70, 72, 80];
const TIMBER: [u8; 3] = [168, 120, 72];
const CANVAS: [u8; 3] = [226, 216, 190];
const GLASS: [u8; 3] = [50, 78, 100];
const LIVERIES: [[u8; 3]; 3] = [[188, 62, 48], [52, 112, 156], [222, 164, 52]];

#[derive(Clone, Copy)]
enum Form {
    Box,
    /// Upright, and lying along x.
    Drum,
    Roll,
    Wedge,
    Sail,
}

/// A form, its middle and its size in the frame of its solid, and its color.
type Fitting = (Form, [f32; 3], [f32; 3], [u8; 3]);

#[derive(Component, Default)]
struct Drawn;

/// Every fitting, with the solid that it is on. The list is made again when `found_for` is out of date.
#[derive(Resource, Default)]
struct Fittings {
    list: Vec<(Id, Fitting)>,
    found_for: Option<(usize, Option<Id>, Quality)>,
    paint: Handle<SolidMaterial>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (begin.in_set(ViewSystems::Prepare), (find, draw).chain().in_set(ViewSystems::Draw)));
}

fn begin(mut commands: Commands, mut materials: ResMut<Assets<SolidMaterial>>) {
    commands
        .insert_resource(Fittings { paint: materials.add(SolidMaterial::new(Vec4::ONE, Finish::Plain)), ..default() });
}

fn wagon(livery: [u8; 3]) -> Vec<Fitting> {
    vec![
        (Form::Box, [0.0, 0.36, 0.0], [2.1, 0.3, 1.04], livery),
        (Form::Roll, [-0.25, 0.66, 0.0], [1.45, 1.2, 1.0], CANVAS),
        (Form::Box, [0.78, 0.58, 0.0], [0.35, 0.1, 0.9], TIMBER),
    ]
}

fn lorry(livery: [u8; 3]) -> Vec<Fitting> {
    vec![
        (Form::Box, [0.72, 0.3, 0.0], [0.75, 0.55, 1.06], livery),
        (Form::Box, [0.62, 0.75, 0.0], [0.5, 0.36, 0.98], GLASS),
        (Form::Box, [0.62, 0.96, 0.0], [0.58, 0.07, 1.06], livery),
        (Form::Box, [-0.4, 0.68, 0.0], [1.35, 0.9, 1.16], CANVAS),
        (Form::Box, [-0.4, 0.42, 0.0], [1.39, 0.36, 1.2], livery),
        (Form::Box, [1.1, -0.06, 0.0], [0.1, 0.12, 1.12], IRON),
    ]
}

/// The bar across the hub shows it turning.
fn wheel(size: Vec3) -> Vec<Fitting> {
    let scaled = |x: f32, y: f32, z: f32| (size * Vec3::new(x, y, z)).to_array();
    vec![
        (Form::Drum, [0.0; 3], scaled(1.01, 1.04, 1.01), [44, 42, 44]),
        (Form::Drum, [0.0; 3], scaled(0.6, 1.1, 0.6), CANVAS),
        (Form::Box, [0.0; 3], scaled(0.56, 1.16, 0.1), IRON),
    ]
}

/// On the floor of a village's boat, which is this size.
fn boat(floor: Vec3, livery: [u8; 3]) -> Vec<Fitting> {
    let (bow, side) = (0.5 * floor.x + 0.7, 0.5 * floor.z);
    vec![
        (Form::Wedge, [bow, 0.26, 0.0], [1.4, 0.6, floor.z + 0.04], livery),
        (Form::Wedge, [bow + 0.02, 0.6, 0.0], [1.48, 0.08, floor.z + 0.12], CANVAS),
        (Form::Box, [0.0, 0.26, side], [floor.x + 0.02, 0.6, 0.04], livery),
        (Form::Box, [0.0, 0.26, -side], [floor.x + 0.02, 0.6, 0.04], livery),
        (Form::Box, [-0.5 * floor.x, 0.26, 0.0], [0.04, 0.6, floor.z], livery),
        (Form::Box, [0.0, 0.6, side], [floor.x + 0.1, 0.08, 0.13], CANVAS),
        (Form::Box, [0.0, 0.6, -side], [floor.x + 0.1, 0.08, 0.13], CANVAS),
        (Form::Box, [-0.7, 0.45, 0.0], [0.3, 0.05, floor.z], TIMBER),
        (Form::Sail, [-0.5, 2.05, 0.0], [1.9, 1.9, 0.02], CANVAS),
    ]
}

/// An iron shoe on one of the members that meet at each joint.
fn joints(structure: &StructureQuery) -> Vec<(Id, Fitting)> {
    let (built, mut meetings) = (AsBuilt(structure), BTreeMap::<[i32; 3], Vec<_>>::new());
    for (id, at) in member_ends(structure) {
        let Some((solid, pose)) = built.placed(id) else { continue };
        let side_m = solid.shape.size().yz().max_element();
        if side_m < SLENDER_M {
            meetings.entry((at * 50.0).round().as_ivec3().to_array()).or_default().push((id, pose.local(at), side_m));
        }
    }
    let shoe = |ends: Vec<(Id, Vec3, f32)>| {
        let (id, at, side_m) = ends.iter().copied().max_by(|a, b| a.2.total_cmp(&b.2)).filter(|_| ends.len() > 1)?;
        Some((id, (Form::Box, at.to_array(), [2.0 * side_m, 1.35 * side_m, 1.12 * side_m], IRON)))
    };
    meetings.into_values().filter_map(shoe).collect()
}

fn find(
    mut fittings: ResMut<Fittings>,
    structure: StructureQuery,
    pivots: Lookup<Pivot>,
    (village, quality): (Res<Village>, Res<Quality>),
) {
    let solids = || structure.solids.solids.unordered();
    let now = (solids().len(), solids().map(|(id, _)| id).max(), *quality);
    if fittings.found_for.replace(now) == Some(now) {
        return;
    }
    let bed_shape =
        CartSpec { name: None, at: Vec3::ZERO, heading: 0.0, mass: 1.0, speed: 0.0, sprung: false }.bodies()[0].shape;
    let first_solid = |body: Id| structure.body(body)?.solids.first().and_then(|&id| Some((id, structure.solid(id)?)));
    let mut dressed = BTreeMap::new();
    for (_, pivot) in pivots.in_order_where(|pivot| pivot.hinge) {
        if let Some(((bed_id, bed), (wheel_id, tire))) = pivot.other.and_then(first_solid).zip(first_solid(pivot.body))
            && bed.shape == bed_shape
        {
            let livery = LIVERIES[(bed.mass_kg.cbrt() as usize) % LIVERIES.len()];
            dressed.insert(bed_id, if bed.mass_kg > WAGON_KG { lorry(livery) } else { wagon(livery) });
            dressed.insert(wheel_id, wheel(tire.shape.size()));
        }
    }
    for (number, place) in village.places().iter().filter(|place| place.spec.kind == Kind::Boat).enumerate() {
        let floor = solids().filter(|&(id, _)| place.was_built_with(id)).min_by_key(|&(id, _)| id);
        // Once its floor has cracked, it is drawn as the wreck that it is.
        let whole =
            floor.filter(|(_, floor)| floor.shape.size().x > 2.0 * floor.shape.size().z && floor.shape.size().z > 1.0);
        dressed.extend(whole.map(|(id, floor)| (id, boat(floor.shape.size(), LIVERIES[number % LIVERIES.len()]))));
    }
    fittings.list =
        dressed.into_iter().flat_map(|(id, own)| own.into_iter().map(move |fitting| (id, fitting))).collect();
    if *quality != Quality::Low && now.0 <= MOST_SOLIDS {
        fittings.list.extend(joints(&structure));
    }
}

/// An overlay shows things as they are solved.
fn draw(
    mut pool: Pool<Drawn, SolidMaterial, true>,
    (fittings, meshes, overlay): (Res<Fittings>, Res<UnitMeshes>, Res<Overlay>),
    drawn: DrawnSolids,
) {
    let item = |&(id, (form, at, size, color)): &(Id, Fitting)| {
        let solid = drawn.find(id)?;
        let mesh = match form {
            Form::Box => meshes.of_profile(Profile::Solid),
            Form::Drum => meshes.of(Shape::Cylinder { radius: 0.5, height: 1.0 }),
            Form::Roll => meshes.of_profile(Profile::Round),
            Form::Wedge => meshes.wedge(),
            Form::Sail => meshes.sail(),
        };
        let pose = Transform { translation: solid.point(at.into()), rotation: solid.pose.rotation, scale: size.into() };
        Some((mesh, MeshMaterial3d(fittings.paint.clone()), pose, painted(color)))
    };
    pool.show(fittings.list.iter().filter(|_| *overlay == Overlay::None).filter_map(item));
}
