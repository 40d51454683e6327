//! Trees on rooted soil. They are decoration: they show where the roots are, and make way for
//! whatever is built or flows there.

use std::{collections::HashSet, f32::consts::TAU};

use bevy::prelude::*;
use fastnoise_lite::FastNoiseLite;
use loadpath_bodies::{Mobility, SolidQuery, Solids};
use loadpath_core::{Materials, Tick, materials::Pattern, random_stream};
use loadpath_fluids::Fluids;
use loadpath_sim::Origin;
use loadpath_terrain::{Cell, Terrain};
use loadpath_village::Village;
use rand::RngExt;

use crate::{
    Overlay, Quality, ViewSystems,
    ground::{Ground, Stamp},
    ground_mesh::{Surface, patchiness},
    schedule::Scenery,
};

/// Places tried for a tree on a map of any size.
const ATTEMPTS: usize = 2600;
/// No tree stands this near the first view's target, or in a square this size that holds a part.
const CLEARING_M: f32 = 25.0;
const ROOM_M: f32 = 4.0;
/// A tree is not drawn in deeper water, on more burnt ground, or nearer a cave's mouth.
const DROWNING_M: f64 = 1.0;
const KILLING_BURN: f32 = 90.0;
const CAVE_CLEARING_M: f32 = 7.0;

#[derive(Component)]
struct Tree(Cell);

/// The ground, the overlay and the number of solids and places when the trees were last fitted.
#[derive(Resource, Default)]
struct Fitted(Option<(Stamp, Overlay, usize)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Fitted>()
        .add_systems(PostUpdate, (spawn.in_set(ViewSystems::Rebuild), fit.in_set(ViewSystems::Draw)));
}

/// A solid of revolution through (radius, height) points, in a few flat facets.
fn revolve(surface: &mut Surface, profile: &[(f32, f32)], color: Vec3) {
    const SIDES: usize = 6;
    let corner = |ring: usize, side: usize| {
        let (radius, height) = profile[ring];
        let round = Vec2::from_angle(TAU * (side as f32 + 0.5 * ring as f32) / SIDES as f32) * radius;
        (
            Vec3::new(round.x, height, -round.y),
            (color * (0.7 + 0.45 * ring as f32 / (profile.len() - 1) as f32)).extend(1.0),
        )
    };
    for (ring, side) in (0..profile.len() - 1).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
        if profile[ring].0 > 0.0 {
            surface.facet([corner(ring, side), corner(ring, side + 1), corner(ring + 1, side)], Vec2::ZERO);
        }
        if profile[ring + 1].0 > 0.0 {
            surface.facet([corner(ring + 1, side), corner(ring, side + 1), corner(ring + 1, side + 1)], Vec2::ZERO);
        }
    }
}

pub(crate) fn kinds() -> [Mesh; 3] {
    let tree = |crowns: &[&[(f32, f32)]], leaves: Vec3| {
        let mut surface = Surface::default();
        revolve(&mut surface, &[(0.24, -0.5), (0.15, 1.8)], Vec3::new(0.16, 0.085, 0.04));
        crowns.iter().for_each(|crown| revolve(&mut surface, crown, leaves));
        surface.into_mesh()
    };
    let round: &[(f32, f32)] = &[(0.0, 1.2), (1.3, 1.6), (1.75, 2.7), (1.15, 3.8), (0.0, 4.2)];
    [
        tree(
            &[&[(1.55, 0.9), (0.0, 3.5)], &[(1.2, 2.3), (0.0, 4.6)], &[(0.8, 3.6), (0.0, 5.6)]],
            Vec3::new(0.035, 0.15, 0.055),
        ),
        tree(&[round], Vec3::new(0.085, 0.24, 0.035)),
        tree(&[round], Vec3::new(0.25, 0.3, 0.035)),
    ]
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    terrain: Res<Terrain>,
    origin: Res<Origin>,
    ground: Res<Ground>,
    quality: Res<Quality>,
) {
    commands.insert_resource(Fitted::default());
    let (kinds, noise) = (kinds().map(|mesh| meshes.add(mesh)), FastNoiseLite::with_seed(origin.scenario.seed as i32));
    let mut stream = random_stream(origin.scenario.seed, "trees");
    let (columns, rows) = terrain.heights().size();
    let focus = origin.scenario.camera.map_or(Vec2::ZERO, |camera| camera.look_at.xz());
    let attempts = ((terrain.size_m().element_product() / 22.0) as usize).min(ATTEMPTS);
    // An aerial picture shows its own trees.
    let attempts = if origin.heights.as_ref().is_some_and(|heights| heights.aerial.is_some()) { 0 } else { attempts };
    for _ in 0..if *quality == Quality::Low { attempts / 2 } else { attempts } {
        let cell = (stream.random_range(0..columns), stream.random_range(0..rows));
        let (wooded, size) =
            (patchiness(&noise, cell) > stream.random_range(-0.25..0.5), stream.random_range(0.7..1.25));
        let leaning = usize::from(terrain.normal(cell).y > stream.random_range(0.9..1.02))
            * (1 + usize::from(stream.random_bool(0.3)));
        let in_the_way = terrain.position(cell).distance(focus) < CLEARING_M.min(0.1 * terrain.size_m().x)
            && terrain.normal(cell).y > 0.9;
        if wooded && !in_the_way {
            let pose = Transform::from_rotation(Quat::from_rotation_y(size * 40.0))
                .with_scale(Vec3::splat(size * (terrain.cell_m() as f32 / 4.0).clamp(1.0, 3.0)));
            commands.spawn((
                Scenery,
                Tree(cell),
                Mesh3d(kinds[leaning].clone()),
                MeshMaterial3d(ground.material.clone()),
                pose,
                Visibility::Hidden,
            ));
        }
    }
}

/// Sets each tree on the ground, or hides it.
fn fit(
    mut trees: Query<(&Tree, &mut Transform, &mut Visibility)>,
    mut fitted: ResMut<Fitted>,
    (terrain, fluids, materials): (Res<Terrain>, Res<Fluids>, Res<Materials>),
    (overlay, tick, solids, village): (Res<Overlay>, Res<Tick>, SolidQuery, Res<Village>),
) {
    let now = (Stamp::of(&terrain, *tick), *overlay, solids.solids.unordered().len() + village.places().len());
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
    let place = |&Tree(cell): &Tree| {
        let rooted = terrain
            .heights()
            .around(cell)
            .into_iter()
            .all(|near| materials[terrain.surface(near)].pattern == Pattern::Grass);
        let clear = fluids.water().depth_m(cell) < DROWNING_M
            && terrain.burn()[cell] < KILLING_BURN
            && !village.places().iter().any(|place| place.spec.is_at(terrain.position(cell)))
            && !taken.contains(&square(terrain.position(cell)));
        let by_cave = terrain.caves().iter().any(|cave| {
            cave.path[..3].iter().any(|point| point.xz().distance(terrain.position(cell)) < CAVE_CLEARING_M)
        });
        (overlay.on_land() == Overlay::None && rooted && clear && !by_cave).then(|| terrain.point(cell))
    };
    for (tree, mut pose, mut visibility) in &mut trees {
        let at = place(tree);
        visibility.set_if_neq(if at.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        pose.set_if_neq(pose.with_translation(at.unwrap_or(pose.translation)));
    }
}
