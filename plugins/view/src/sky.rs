//! The sun, the sky and the haze, by the time of day and the weather.

use bevy::{
    light::{CascadeShadowConfig, CascadeShadowConfigBuilder},
    prelude::*,
};
use loadpath_fluids::Fluids;
use loadpath_sim::{Origin, Wind};
use loadpath_terrain::Terrain;

use crate::{
    ReducedMotion, ViewSystems,
    daylight::Daylight,
    shading::{Light, SkyMaterial},
    textures::NOISE,
};

/// The sky's distance. The land and the sea reach a little less far.
pub const HORIZON_M: f32 = 400_000.0;
/// Haze hides things this many map widths away on a fine day.
const VISIBILITY: f32 = 8.0;
const USUAL_HOUR: f32 = 15.0;
/// This much rain, or wind, has a wholly gray sky. It clouds over in this time.
const STORMY_MM_H: f64 = 40.0;
const STORMY_M_S: f32 = 35.0;
const CLOUDING_S: f32 = 3.0;

/// The time of day that is drawn, from 0 to 24. It is the scenario's whenever that changes.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Hour(pub f32);

#[derive(Resource, Default)]
pub(crate) struct Lighting(pub Light);

/// How gray the sky is, from 0 to 1.
#[derive(Resource, Default)]
struct Overcast(f32);

pub fn plugin(app: &mut App) {
    app.insert_resource(Hour(USUAL_HOUR))
        .init_resource::<Overcast>()
        .init_resource::<Lighting>()
        .add_systems(Startup, spawn)
        .add_systems(PostUpdate, begin.in_set(ViewSystems::Rebuild))
        .add_systems(PostUpdate, (light, fit_shadows).in_set(ViewSystems::Draw));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SkyMaterial>>,
) -> Result {
    commands.spawn(DirectionalLight { shadow_normal_bias: 2.2, ..default() });
    let dome = Sphere::new(HORIZON_M).mesh().uv(24, 12).with_inverted_winding()?;
    commands.spawn((Mesh3d(meshes.add(dome)), MeshMaterial3d(materials.add(SkyMaterial { noise: NOISE }))));
    Ok(())
}

/// From 0 to 1.
fn rainfall(fluids: &Fluids) -> f32 {
    (fluids.rain_mm_h() / STORMY_MM_H).sqrt().min(1.0) as f32
}

fn storminess(fluids: &Fluids, wind: &Wind) -> f32 {
    rainfall(fluids).sqrt().max((wind.speed_m_s / STORMY_M_S).powi(2)).min(1.0)
}

/// A rewind keeps the hour that the player has chosen.
fn begin(
    (mut hour, mut overcast): (ResMut<Hour>, ResMut<Overcast>),
    (origin, fluids, wind): (Res<Origin>, Res<Fluids>, Res<Wind>),
    mut known: Local<Option<(String, Option<f32>)>>,
) {
    let now = (origin.scenario.name.clone(), origin.scenario.hour);
    if known.replace(now.clone()) != Some(now) {
        hour.0 = origin.scenario.hour.unwrap_or(USUAL_HOUR);
    }
    overcast.0 = storminess(&fluids, &wind);
}

/// Bevy's lights and fog are bound to every shader, so they carry all that `light.wgsl` needs.
fn light(
    mut commands: Commands,
    camera: Single<Entity, With<Camera3d>>,
    sun: Single<(&mut DirectionalLight, &mut Transform)>,
    (mut overcast, mut lighting): (ResMut<Overcast>, ResMut<Lighting>),
    (terrain, fluids, wind): (Res<Terrain>, Res<Fluids>, Res<Wind>),
    (hour, calm, clock): (Res<Hour>, Res<ReducedMotion>, Res<Time<Real>>),
) {
    let most = clock.delta_secs() / CLOUDING_S;
    overcast.0 += (storminess(&fluids, &wind) - overcast.0).clamp(-most, most);
    let (day, (mut sun, mut pose)) = (Daylight::at(hour.0).clouded(overcast.0), sun.into_inner());
    let color = |light: Vec3, alpha: f32| Color::from(LinearRgba::from_vec4(light.extend(alpha)));
    sun.color = color(day.sunlight, 1.0);
    pose.set_if_neq(Transform::default().looking_to(-day.to_sun, Vec3::Y));
    let visible_m = VISIBILITY * terrain.size_m().max_element().max(200.0) * (1.0 - 0.6 * overcast.0);
    let [to_sun, sun, sky, haze] =
        [day.to_sun, day.sunlight, day.skylight, day.horizon].map(|own| own.extend(visible_m.recip()));
    lighting.0 = Light { to_sun, sun, sky, haze };
    commands.entity(*camera).insert((
        AmbientLight { color: color(day.skylight, 1.0), ..default() },
        DistanceFog {
            color: color(day.horizon, 1.0 - overcast.0),
            directional_light_color: color(day.zenith, if calm.0 { 0.0 } else { rainfall(&fluids) }),
            // How fast the clouds drift.
            directional_light_exponent: f32::from(!calm.0),
            falloff: FogFalloff::Exponential { density: visible_m.recip() },
        },
    ));
}

/// Scales the shadows' reach to the camera's distance.
fn fit_shadows(
    eye: Single<&Transform, With<Camera3d>>,
    mut cascades: Single<&mut CascadeShadowConfig>,
    terrain: Res<Terrain>,
) {
    let to_middle_m = eye.translation.length();
    let distance_m = terrain.cast_ray(Ray3d::new(eye.translation, eye.forward())).unwrap_or(to_middle_m).max(24.0);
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
