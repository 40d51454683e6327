//! Trees, bushes and stones on rooted soil. They are decoration: they show where the roots are, make way for
//! whatever is built, burn, and are carried off by a flood or a slide.

use std::collections::HashSet;

use bevy::prelude::*;
use fastnoise_lite::FastNoiseLite;
use loadpath_bodies::{Mobility, SolidQuery, Solids};
use loadpath_core::{Materials, Tick, materials::Pattern, random_stream};
use loadpath_fluids::Fluids;
use loadpath_sim::Origin;
use loadpath_terrain::{Cell, Slides, Terrain};
use loadpath_village::Village;
use rand::RngExt;

use crate::{
    Overlay, Quality, ViewSystems,
    ground::{Ground, Stamp},
    ground_light::Canopy,
    ground_mesh::patchiness,
    interpolation::DrawnTime,
    plants::{Plant, PlantMeshes},
    schedule::Scenery,
};

/// Places tried for a tree on a map of any size.
const ATTEMPTS: usize = 2600;
/// No tree stands this near the first view's target, or in a square this size that holds a part.
const CLEARING_M: f32 = 25.0;
const ROOM_M: f32 = 4.0;
/// Nothing grows in deeper water, or nearer a cave's mouth.
const DROWNING_M: f64 = 1.0;
const CAVE_CLEARING_M: f32 = 7.0;
/// A tree catches fire on ground that is this burnt, and burns for this long.
const KINDLING_BURN: f32 = 30.0;
const BLAZING_S: f64 = 5.0;
/// It is torn out by this much depth times speed, or by soil that slides this fast. It takes this long to fall.
const UPROOTING_M2_S: f64 = 1.2;
const UPROOTING_M_S: f32 = 0.3;
const FALLING_S: f32 = 1.5;

#[derive(Component, Clone, Copy)]
struct Rooted {
    plant: Plant,
    cell: Cell,
    /// Whether it has been seen alive, so that what now befalls it is seen to happen.
    was_standing: bool,
    is_burnt: bool,
}

/// A tree that is on fire, until this time.
#[derive(Component)]
pub struct Ablaze(pub f64);

/// One that has been torn out, and when it was last moved.
#[derive(Component)]
struct Adrift(f64);

/// The ground, the overlay, the number of solids and places, and the quality when the trees were last fitted.
#[derive(Resource, Default)]
struct Fitted(Option<(Stamp, Overlay, usize, Quality)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Fitted>()
        .add_systems(PostUpdate, (spawn.in_set(ViewSystems::Rebuild), (fit, carry).chain().in_set(ViewSystems::Draw)));
}

fn spawn(
    mut commands: Commands,
    terrain: Res<Terrain>,
    origin: Res<Origin>,
    ground: Res<Ground>,
    quality: Res<Quality>,
) {
    commands.insert_resource(Fitted::default());
    // An aerial picture shows its own trees.
    if origin.heights.as_ref().is_some_and(|heights| heights.aerial.is_some()) {
        return;
    }
    let (noise, mut stream) =
        (FastNoiseLite::with_seed(origin.scenario.seed as i32), random_stream(origin.scenario.seed, "trees"));
    let ((columns, rows), view) = (terrain.heights().size(), origin.scenario.camera);
    let focus = view.map_or(Vec2::ZERO, |camera| camera.look_at.xz());
    let trees = ((terrain.size_m().element_product() / 22.0) as usize).min(ATTEMPTS);
    for attempt in 0..if *quality == Quality::Low { trees / 2 } else { 2 * trees } {
        let cell = (stream.random_range(0..columns), stream.random_range(0..rows));
        let (size, luck, upright) = (stream.random_range(0.7..1.25), stream.random::<f32>(), terrain.normal(cell).y);
        let plant = match luck {
            _ if attempt >= trees => [Plant::Bush, Plant::Stone][attempt % 2],
            _ if upright < stream.random_range(0.9..1.02) => Plant::Conifer,
            ..0.25 => Plant::Birch,
            _ => Plant::Broadleaf,
        };
        let at = terrain.position(cell);
        // Nor does one stand between the first view and its target.
        let in_sight = view.and_then(|view| Segment2d::new(view.at.xz(), focus).closest_point(at).distance(at).into());
        let in_the_way = in_sight.unwrap_or(at.length()) < CLEARING_M.min(0.14 * terrain.size_m().x) && upright > 0.9;
        if patchiness(&noise, cell) > stream.random_range(-0.25..0.5) - 0.3 * f32::from(!plant.is_tree())
            && !(in_the_way && plant.is_tree())
        {
            let pose = Transform::from_rotation(Quat::from_rotation_y(size * 40.0))
                .with_scale(Vec3::splat(size * (terrain.cell_m() as f32 / 4.0).clamp(1.0, 3.0)));
            let canopy = if plant.is_tree() { Canopy(1.7, 3.0) } else { Canopy(0.6, 0.3) };
            let rooted = Rooted { plant, cell, was_standing: false, is_burnt: false };
            let look = (Mesh3d::default(), MeshMaterial3d(ground.plants.clone()), pose, Visibility::Hidden);
            commands.spawn((Scenery, rooted, canopy, look));
        }
    }
}

fn current_m_s(fluids: &Fluids, cell: Cell) -> Vec2 {
    fluids.water().velocity_m_s(cell).map(|part| part as f32).into()
}

/// Sets each one on the ground, or hides it, or lets it go.
fn fit(
    mut commands: Commands,
    mut plants: Query<(Entity, &mut Rooted, &mut Transform, &mut Visibility, &mut Mesh3d), Without<Adrift>>,
    mut fitted: ResMut<Fitted>,
    (terrain, fluids, slides, materials): (Res<Terrain>, Res<Fluids>, Res<Slides>, Res<Materials>),
    (overlay, tick, solids, village): (Res<Overlay>, Res<Tick>, SolidQuery, Res<Village>),
    (meshes, quality): (Res<PlantMeshes>, Res<Quality>),
) {
    let now =
        (Stamp::of(&terrain, *tick), *overlay, solids.solids.unordered().len() + village.places().len(), *quality);
    if fitted.0.replace(now) == Some(now) {
        return;
    }
    let square = |at: Vec2| (at / ROOM_M).floor().as_ivec2();
    let standing = solids.placed_where(|_, _, body, _| body.mobility != Mobility::Free || body.solids.len() > 1);
    let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
    let taken: HashSet<IVec2> = standing
        .iter()
        .flat_map(|(.., pose)| corners.map(|corner| square(pose.at.xz() + 0.5 * ROOM_M * corner)))
        .collect();
    let has_room = |cell: Cell| {
        let (at, mut around) = (terrain.position(cell), terrain.heights().around(cell).into_iter());
        let by_cave = terrain
            .caves()
            .iter()
            .flat_map(|cave| &cave.path[..3])
            .any(|point| point.xz().distance(at) < CAVE_CLEARING_M);
        around.all(|near| materials[terrain.surface(near)].pattern == Pattern::Grass)
            && fluids.water().depth_m(cell) < DROWNING_M
            && !terrain.riprap().contains_key(&cell)
            && !village.places().iter().any(|place| place.spec.is_at(at))
            && !taken.contains(&square(at))
            && !by_cave
    };
    for (entity, mut rooted, mut pose, mut visibility, mut mesh) in &mut plants {
        let (Rooted { plant, cell, was_standing, .. }, depth_m) = (*rooted, fluids.water().depth_m(rooted.cell));
        let is_torn_out = depth_m * f64::from(current_m_s(&fluids, cell).length()) > UPROOTING_M2_S
            || slides.speed_m_s(cell) > UPROOTING_M_S;
        if was_standing && is_torn_out && plant != Plant::Stone {
            commands.entity(entity).remove::<Canopy>().insert(Adrift(tick.seconds()));
            continue;
        }
        let is_burnt = terrain.burn()[cell] > KINDLING_BURN && plant != Plant::Stone;
        if is_burnt && was_standing && !rooted.is_burnt {
            commands.entity(entity).insert(Ablaze(tick.seconds() + BLAZING_S));
        }
        let stands = overlay.on_land() == Overlay::None && has_room(cell) && (plant.is_tree() || !is_burnt);
        (rooted.was_standing, rooted.is_burnt) = (stands, is_burnt);
        mesh.set_if_neq(meshes.of(if is_burnt { Plant::Snag } else { plant }, *quality));
        visibility.set_if_neq(if stands { Visibility::Inherited } else { Visibility::Hidden });
        pose.set_if_neq(pose.with_translation(terrain.point(cell)));
    }
}

/// Topples what has been torn out, and moves it with the water or the sliding soil.
fn carry(
    mut adrift: Query<(&mut Adrift, &mut Transform, &mut Visibility)>,
    (terrain, fluids, slides, overlay): (Res<Terrain>, Res<Fluids>, Res<Slides>, Res<Overlay>),
    time: DrawnTime,
) {
    for (mut moved, mut pose, mut visibility) in &mut adrift {
        let seconds = (time.seconds() - std::mem::replace(&mut moved.0, time.seconds())).clamp(0.0, 0.5) as f32;
        let cell = terrain.cell_at(pose.translation.xz()).filter(|_| overlay.on_land() == Overlay::None);
        visibility.set_if_neq(if cell.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some(cell) = cell.filter(|_| seconds > 0.0) else { continue };
        let (depth_m, downhill) = (fluids.water().depth_m(cell) as f32, terrain.normal(cell).xz().normalize_or_zero());
        let velocity = current_m_s(&fluids, cell) * (2.0 * depth_m).min(1.0) + downhill * slides.speed_m_s(cell);
        let (at, way) =
            (pose.translation.xz() + velocity * seconds, pose.up().xz().normalize_or(velocity.normalize_or(Vec2::X)));
        let lying = way.extend(0.12).xzy().normalize();
        pose.rotation = Quat::IDENTITY
            .slerp(Quat::from_rotation_arc(*pose.up(), lying), (2.0 * seconds / FALLING_S).min(1.0))
            * pose.rotation;
        pose.translation = at.extend(terrain.height_at(at).unwrap_or_default() + (depth_m - 0.2).max(0.0)).xzy();
    }
}
