//! The parts of a village that are not solids: its roads, its fields and its trees.

use bevy::prelude::*;
use loadpath_terrain::Terrain;
use loadpath_village::{Cause, Kind, Place, ROAD_WIDTH_M, Village, Watched};

use crate::{
    Quality, ViewSystems,
    ground::Ground,
    ground_light::Canopy,
    plants::{Plant, PlantMeshes},
    schedule::Scenery,
    surface::{Cover, Surface},
};

/// In linear light.
const GRAVEL: Vec3 = Vec3::new(0.46, 0.36, 0.23);
const RUT: Vec3 = Vec3::new(0.3, 0.22, 0.14);
const FURROW: Vec3 = Vec3::new(0.17, 0.1, 0.05);
const CROPS: [Vec3; 2] = [Vec3::new(0.72, 0.52, 0.1), Vec3::new(0.2, 0.42, 0.06)];
/// What lies on the ground is drawn this far above it, in pieces of this length.
const LIFT_M: f32 = 0.04;
const STEP_M: f32 = 0.5;
/// A road is not drawn on steeper ground, nor on ground this far below both ends of its leg, since a bridge goes there.
const STEEPEST: f32 = 0.45;
const DIP_M: f32 = 0.4;
const ROW_M: f32 = 0.9;
const CROP_M: f32 = 0.45;
const TREES_APART_M: f32 = 2.8;

#[derive(Component)]
struct Drawn;

/// The ground and the losses that the village was last drawn for.
#[derive(Resource, Default)]
struct Drawing {
    made_for: Option<(u64, Vec<(Place, Option<Cause>)>)>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (begin.in_set(ViewSystems::Rebuild), draw.in_set(ViewSystems::Draw)));
}

fn begin(mut commands: Commands) {
    commands.insert_resource(Drawing::default());
}

/// Draws a profile along a line. Each of its points is a distance to the right, a height and a color.
fn extrude(
    surface: &mut Surface,
    terrain: &Terrain,
    [from, to]: [Vec2; 2],
    profile: &[(f32, f32, Vec3)],
    lowest_m: f32,
) {
    let (way, length_m) = (to - from).normalize_and_length();
    let steps = (length_m / STEP_M).ceil().min(2000.0);
    let corner = |step: u16, (right_m, up_m, color): (f32, f32, Vec3)| {
        let at = from.lerp(to, f32::from(step) / steps) + way.perp() * right_m;
        let ground_m = terrain.height_at(at).filter(|&ground_m| ground_m > lowest_m)?;
        Some((at.extend(ground_m + LIFT_M + up_m).xzy(), Cover { rocky: -2.0, ..Cover::earth(color) }))
    };
    for (step, side) in (0..steps as u16).flat_map(|step| profile.windows(2).map(move |side| (step, side))) {
        let corners =
            [corner(step, side[0]), corner(step, side[1]), corner(step + 1, side[1]), corner(step + 1, side[0])];
        if let [Some(a), Some(b), Some(c), Some(d)] = corners
            && (a.0.y - d.0.y).abs() < STEEPEST * STEP_M
        {
            surface.facet([a, b, c]);
            surface.facet([a, c, d]);
        }
    }
}

fn road(surface: &mut Surface, terrain: &Terrain, place: &Place) {
    let half_m = 0.5 * ROAD_WIDTH_M;
    let profile = [(-half_m, GRAVEL), (-0.6, RUT), (0.0, GRAVEL), (0.6, RUT), (half_m, GRAVEL)]
        .map(|(right_m, color)| (right_m, 0.0, color));
    for ends in place.line().windows(2) {
        let lower_m = ends.iter().filter_map(|&end| terrain.height_at(end)).fold(f32::MAX, f32::min);
        let lowest_m = if matches!(place.kind, Kind::Road { .. }) { f32::MIN } else { lower_m - DIP_M };
        // The legs overlap a little, so that a bend has no gap.
        let over = (ends[1] - ends[0]).normalize_or_zero() * 0.3 * half_m;
        extrude(surface, terrain, [ends[0] - over, ends[1] + over], &profile, lowest_m);
    }
}

fn field(surface: &mut Surface, terrain: &Terrain, place: &Watched, crop: Vec3) {
    let (size, (crop, height_m)) =
        (place.spec.size(), if place.cause().is_some() { (1.6 * FURROW, 0.1) } else { (crop, CROP_M) });
    let rows = (size.y / ROW_M).round().max(1.0);
    let half_m = 0.5 * size.y / rows;
    let profile = [
        (-half_m, 0.0, FURROW),
        (-0.6 * half_m, 0.0, 0.5 * crop),
        (0.0, height_m, crop),
        (0.6 * half_m, 0.0, 0.5 * crop),
        (half_m, 0.0, FURROW),
    ];
    for row in 0..rows as u16 {
        let ends =
            [-0.5, 0.5].map(|side| place.spec.point(Vec2::new(side, (f32::from(row) + 0.5) / rows - 0.5) * size));
        extrude(surface, terrain, ends, &profile, f32::MIN);
    }
}

/// Each tree of a wood, with its kind. They lie flat once something other than fire has taken them.
fn wood(terrain: &Terrain, place: &Watched) -> Vec<(Plant, Transform)> {
    let is_burnt = matches!(place.cause(), Some(Cause::Fire | Cause::Lava));
    let (size, is_felled) = (place.spec.size(), place.cause().is_some() && !is_burnt);
    let counts = (size / TREES_APART_M).round().clamp(Vec2::ONE, Vec2::splat(20.0));
    let tree = |index: usize| {
        let (cell, angle) =
            (Vec2::new((index % counts.x as usize) as f32, (index / counts.x as usize) as f32), 2.4 * index as f32);
        let at = place.spec.point(((cell + 0.5 + 0.22 * Vec2::from_angle(angle)) / counts - 0.5) * size);
        let lean = Quat::from_rotation_y(angle) * Quat::from_rotation_x(if is_felled { 1.3 } else { 0.0 });
        let pose = Transform::from_translation(at.extend(terrain.height_at(at)?).xzy()).with_rotation(lean);
        let kind =
            if is_burnt { Plant::Snag } else { [Plant::Conifer, Plant::Broadleaf, Plant::Birch][index * 7 / 3 % 3] };
        Some((kind, pose.with_scale(Vec3::splat(0.8 + 0.12 * angle.sin()))))
    };
    (0..counts.element_product() as usize).filter_map(tree).collect()
}

fn draw(
    mut commands: Commands,
    mut drawing: ResMut<Drawing>,
    mut meshes: ResMut<Assets<Mesh>>,
    drawn: Query<Entity, With<Drawn>>,
    (village, terrain, ground): (Res<Village>, Res<Terrain>, Res<Ground>),
    (plants, quality): (Res<PlantMeshes>, Res<Quality>),
) {
    let now =
        Some((terrain.revision(), village.places().iter().map(|place| (place.spec.clone(), place.cause())).collect()));
    if drawing.made_for == now && !quality.is_changed() {
        return;
    }
    drawing.made_for = now;
    drawn.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut surface = Surface::default();
    for (index, place) in village.places().iter().enumerate() {
        match place.spec.kind {
            Kind::Road { .. } | Kind::Vehicle { .. } => road(&mut surface, &terrain, &place.spec),
            Kind::Field { .. } => field(&mut surface, &terrain, place, CROPS[index % CROPS.len()]),
            Kind::Trees { .. } => {
                for (kind, pose) in wood(&terrain, place) {
                    let look = (plants.of(kind, *quality), MeshMaterial3d(ground.plants.clone()), pose);
                    commands.spawn((Scenery, Drawn, Canopy(1.7, 3.0), look));
                }
            }
            _ => {}
        }
    }
    if !surface.indices.is_empty() {
        commands.spawn((
            Scenery,
            Drawn,
            Mesh3d(meshes.add(surface.into_mesh())),
            MeshMaterial3d(ground.material.clone()),
        ));
    }
}
