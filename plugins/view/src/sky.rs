//! The sun, the sky and the haze.

use bevy::{
    light::{CascadeShadowConfig, CascadeShadowConfigBuilder},
    prelude::*,
};
use loadpath_terrain::Terrain;

use crate::{
    ViewSystems,
    shading::{NOISE, SkyMaterial},
};

/// A mid-afternoon sun in the south-west.
const TO_SUN: Vec3 = Vec3::new(-0.58, 0.62, 0.53);
/// The sky's distance. The sea reaches a little less far.
pub const HORIZON_M: f32 = 400_000.0;
/// Haze hides things this many map widths away.
const VISIBILITY: f32 = 7.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(PostUpdate, fit_to_view.in_set(ViewSystems::Draw));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SkyMaterial>>,
) -> Result {
    commands.spawn((
        DirectionalLight { shadow_normal_bias: 2.2, ..default() },
        Transform::default().looking_to(-TO_SUN, Vec3::Y),
    ));
    let dome = Sphere::new(HORIZON_M).mesh().uv(24, 12).with_inverted_winding()?;
    commands.spawn((Mesh3d(meshes.add(dome)), MeshMaterial3d(materials.add(SkyMaterial { noise: NOISE }))));
    Ok(())
}

/// Scales the haze to the map, and the shadows' reach to the camera's height.
fn fit_to_view(
    mut commands: Commands,
    camera: Single<(Entity, &Transform), With<Camera3d>>,
    mut cascades: Single<&mut CascadeShadowConfig>,
    terrain: Res<Terrain>,
) {
    let (entity, eye) = *camera;
    let width_m = terrain.size_m().max_element().max(200.0);
    commands.entity(entity).insert(DistanceFog {
        falloff: FogFalloff::Exponential { density: 1.0 / (VISIBILITY * width_m) },
        ..default()
    });
    let distance_m = terrain.cast_ray(Ray3d::new(eye.translation, eye.forward())).unwrap_or(width_m).max(24.0);
    // In steps, because shadow edges crawl whenever the cascades change size.
    let near_m = 1.5_f32.powf((1.3 * distance_m).log(1.5).ceil());
    **cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: near_m,
        maximum_distance: 3.5 * near_m,
        ..default()
    }
    .build();
}
