//! Gates, spillways, pipes, pumps, wheels and wave makers. Their sizes were chosen by eye.

use std::f32::consts::TAU;

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_core::materials::Pattern;
use loadpath_fluids::{Device, Fluids, PADDLE_SHARE, Waterworks, WorkKind};
use loadpath_mechanics::profile::Profile;
use loadpath_terrain::Terrain;

use crate::{ViewSystems, pool::Pool, shading::SolidMaterial, shapes::UnitMeshes};

const PADDLES: u8 = 12;
const PIPE: Profile = Profile::Pipe { wall: 0.1 };

#[derive(Clone, Copy)]
enum Paint {
    Concrete,
    Wood,
    Steel,
    Red,
}

#[derive(Resource)]
struct Paints([Handle<SolidMaterial>; 4]);

#[derive(Component, Default)]
struct DrawnPiece;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, mix_paints).add_systems(PostUpdate, draw.in_set(ViewSystems::Draw));
}

fn mix_paints(mut commands: Commands, mut materials: ResMut<Assets<SolidMaterial>>) {
    let paints = [
        ([0.42, 0.41, 0.38], Pattern::Stone),
        ([0.3, 0.16, 0.06], Pattern::Wood),
        ([0.12, 0.16, 0.2], Pattern::Metal),
        ([0.55, 0.06, 0.03], Pattern::Metal),
    ];
    commands.insert_resource(Paints(
        paints.map(|(color, pattern)| materials.add(SolidMaterial::new(Vec3::from(color).extend(1.0), pattern))),
    ));
}

/// Bars, each with its length along its own x.
#[derive(Default)]
struct Pieces(Vec<(Profile, Paint, Transform)>);

impl Pieces {
    /// `section` is its size toward `up`, and across.
    fn bar(&mut self, profile: Profile, paint: Paint, [from, to]: [Vec3; 2], up: Vec3, section: [f32; 2]) {
        let along = (to - from).normalize_or(Vec3::X);
        let across = along.cross(up).normalize_or(along.any_orthonormal_vector());
        let rotation = Quat::from_mat3(&Mat3::from_cols(along, across.cross(along), across));
        let scale = Vec3::new(from.distance(to), section[0], section[1]).max(Vec3::splat(0.01));
        self.0.push((profile, paint, Transform { translation: from.midpoint(to), rotation, scale }));
    }

    /// A wall between two points of the map and two elevations.
    fn panel(&mut self, paint: Paint, ends: [Vec2; 2], [low_m, high_m]: [f32; 2], thickness_m: f32) {
        let ends = ends.map(|end| end.extend(low_m.midpoint(high_m)).xzy());
        self.bar(Profile::Solid, paint, ends, Vec3::Y, [high_m - low_m, thickness_m]);
    }

    /// One at each end of a line, from the ground up.
    fn piers(&mut self, paint: Paint, [from, to]: [Vec2; 2], levels_m: [f32; 2], size_m: [f32; 2]) {
        let half = 0.5 * size_m[0] * (to - from).normalize_or_zero();
        [from, to].into_iter().for_each(|end| self.panel(paint, [end - half, end + half], levels_m, size_m[1]));
    }

    fn wheel(&mut self, ends: [Vec2; 2], axle_m: f32, radius_m: f32, angle_rad: f32) {
        let (hubs, paddle_m) = (ends.map(|end| end.extend(axle_m).xzy()), PADDLE_SHARE as f32 * radius_m);
        let axis = (hubs[1] - hubs[0]).normalize_or(Vec3::X);
        let out = |paddle: u8| {
            Quat::from_axis_angle(axis, angle_rad + TAU * f32::from(paddle) / f32::from(PADDLES)) * Vec3::NEG_Y
        };
        self.bar(
            Profile::Round,
            Paint::Steel,
            [hubs[0] - 0.5 * axis, hubs[1] + 0.5 * axis],
            Vec3::Y,
            [0.14 * radius_m; 2],
        );
        for paddle in 0..PADDLES {
            let blade = hubs.map(|hub| hub + out(paddle) * (radius_m - 0.5 * paddle_m));
            self.bar(Profile::Solid, Paint::Wood, blade, out(paddle), [paddle_m, 0.04 * radius_m]);
            for hub in hubs {
                let rim = [paddle, paddle + 1].map(|paddle| hub + out(paddle) * 0.85 * radius_m);
                self.bar(Profile::Solid, Paint::Wood, rim, axis, [0.05 * radius_m, 0.1 * radius_m]);
                self.bar(Profile::Solid, Paint::Wood, [hub, rim[0]], axis, [0.05 * radius_m; 2]);
            }
        }
    }

    fn device(&mut self, device: &Device, terrain: &Terrain, fluids: &Fluids) {
        let (ends, cell_m) = ([device.spec.from, device.spec.to], terrain.cell_m() as f32);
        let on_ground = |at: Vec2, above_m: f32| at.extend(terrain.height_at(at).unwrap_or(0.0) + above_m).xzy();
        let (middle, way) = (ends[0].midpoint(ends[1]), (ends[1] - ends[0]).normalize_or_zero());
        let foot_m = [ends[0], middle, ends[1]].map(|at| on_ground(at, -0.3).y).into_iter().fold(f32::MAX, f32::min);
        match device.spec.kind {
            WorkKind::Gate { sill, crest, opening } => {
                let [sill_m, crest_m, lift_m] = [sill, crest, opening * device.open_share].map(|level| level as f32);
                let top_m = crest_m + opening as f32 + 0.6;
                self.piers(Paint::Concrete, ends, [foot_m, top_m], [0.5, 1.7]);
                self.panel(Paint::Concrete, ends, [foot_m, sill_m + 0.02], 1.4);
                self.panel(Paint::Red, ends, [sill_m + lift_m, crest_m + lift_m], 1.25);
                self.panel(Paint::Steel, ends, [top_m - 0.3, top_m], 0.5);
            }
            WorkKind::Spillway { crest } => {
                self.piers(Paint::Concrete, ends, [foot_m, crest as f32 + 1.2], [0.5, 2.0]);
                self.panel(Paint::Concrete, ends, [foot_m, crest as f32], 1.5);
            }
            WorkKind::Culvert { diameter, .. } => {
                let size_m = diameter as f32;
                self.bar(
                    PIPE,
                    Paint::Concrete,
                    ends.map(|end| on_ground(end, 0.5 * size_m)),
                    Vec3::Y,
                    [1.25 * size_m; 2],
                );
            }
            WorkKind::Pump { rate, .. } => {
                let bore_m = (0.5 * rate.sqrt() as f32).clamp(0.1, 2.0);
                let point = |step: u8| on_ground(ends[0].lerp(ends[1], f32::from(step) / 8.0), 0.6 * bore_m);
                (0..8).for_each(|step| {
                    self.bar(PIPE, Paint::Steel, [point(step), point(step + 1)], Vec3::Y, [bore_m; 2])
                });
                let depth_m = terrain.cell_at(ends[0]).map_or(0.0, |cell| fluids.water().depth_m(cell) as f32);
                let top = point(0) + Vec3::Y * (depth_m + bore_m);
                self.bar(Profile::Round, Paint::Steel, [point(0), top], Vec3::X, [bore_m; 2]);
                self.bar(
                    Profile::Round,
                    Paint::Red,
                    [top, top + Vec3::Y * (0.5 + bore_m)],
                    Vec3::X,
                    [0.4 + 1.5 * bore_m; 2],
                );
            }
            WorkKind::Wheel { axle, radius, drives } => {
                let (axle_m, radius_m) = (axle as f32, radius as f32);
                self.wheel(ends, axle_m, radius_m, device.angle_rad as f32);
                self.piers(
                    Paint::Concrete,
                    [ends[0] - 0.4 * way, ends[1] + 0.4 * way],
                    [foot_m, axle_m],
                    [0.35, 0.35 * radius_m],
                );
                if let Some(at) = drives {
                    let hub = ends[usize::from(ends[1].distance(at) < ends[0].distance(at))].extend(axle_m).xzy();
                    self.bar(Profile::Round, Paint::Steel, [hub, on_ground(at, 1.0)], Vec3::Y, [0.1; 2]);
                }
            }
            WorkKind::WaveMaker { height, .. } => {
                let level_m = terrain.cell_at(middle).map_or(0.0, |cell| fluids.water().level_m(cell)) as f32;
                self.piers(Paint::Concrete, ends, [foot_m, level_m.ceil() + 1.0 + height as f32], [0.5, 0.8]);
                self.panel(Paint::Red, ends, [level_m - 0.4, level_m + 0.4], cell_m.clamp(0.3, 1.0));
            }
        }
    }
}

fn draw(
    mut pool: Pool<DrawnPiece, SolidMaterial, true>,
    (works, terrain, fluids): (Res<Waterworks>, Res<Terrain>, Res<Fluids>),
    (meshes, paints): (Res<UnitMeshes>, Res<Paints>),
) {
    let mut pieces = Pieces::default();
    works.devices().iter().for_each(|device| pieces.device(device, &terrain, &fluids));
    pool.show(pieces.0.into_iter().map(|(profile, paint, placement)| {
        (meshes.of_profile(profile), MeshMaterial3d(paints.0[paint as usize].clone()), placement, MeshTag(0))
    }));
}
