// Sun, sky and haze, shared by everything that is drawn. FINE is set from the quality preset.
#define_import_path loadpath::light

#import bevy_pbr::{mesh_view_bindings::{view, lights, fog}, shadows::fetch_directional_shadow}

const FINE: bool = true;
const SUNLIGHT: vec3<f32> = vec3<f32>(1.2, 1.08, 0.86);
const SKYLIGHT = vec3(0.36, 0.46, 0.62);
const BOUNCE = vec3(0.27, 0.25, 0.18);
const HORIZON = vec3(0.66, 0.79, 0.9);
const ZENITH = vec3(0.12, 0.33, 0.76);

fn to_sun() -> vec3<f32> {
    return lights.directional_lights[0].direction_to_light;
}

fn to_eye(at: vec3<f32>) -> vec3<f32> {
    return normalize(view.world_position - at);
}

fn sky(direction: vec3<f32>) -> vec3<f32> {
    let height = 1.0 - saturate(direction.y);
    return mix(ZENITH, HORIZON, height * height * height * height * height);
}

fn sun_reaches(at: vec3<f32>, normal: vec3<f32>, pixel: vec2<f32>) -> f32 {
    if !FINE {
        return 1.0;
    }
    let point = vec4(at, 1.0);
    return fetch_directional_shadow(0u, point, normal, (view.view_from_world * point).z, pixel);
}

fn lit(albedo: vec3<f32>, normal: vec3<f32>, sun: f32) -> vec3<f32> {
    let ambient = mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * normal.y);
    return albedo * (ambient + SUNLIGHT * sun * saturate(dot(normal, to_sun())));
}

// Rolls highlights off, and fades with distance.
fn finish(color: vec3<f32>, at: vec3<f32>) -> vec3<f32> {
    let soft = color / (1.0 + 0.3 * color * smoothstep(vec3(0.3), vec3(1.2), color));
    let depth = distance(at, view.world_position) * fog.be.x;
    return mix(soft, HORIZON, 1.0 - exp(-depth * depth / (depth + 0.25)));
}
