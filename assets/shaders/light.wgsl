// Sun, sky and haze, shared by everything that is drawn. FINE is set from the quality preset, and `daylight.rs` sets the rest.
#define_import_path loadpath::light

#import bevy_pbr::{mesh_view_bindings::{view, lights, fog, globals}, shadows::fetch_directional_shadow}

const FINE: bool = true;
// Bevy scales its lights by these.
const SUN_LUX = 10000.0;
const SKY_LUX = 80.0;
const LAVA_LIGHT: vec3<f32> = vec3<f32>(2.6, 0.62, 0.08);

// The light as a material carries it, for low quality, which shades vertices. They cannot read Bevy's lights.
struct Light {
    to_sun: vec4<f32>,
    sun: vec4<f32>,
    sky: vec4<f32>,
    // With its density.
    haze: vec4<f32>,
}

fn sunlight() -> vec3<f32> {
    return lights.directional_lights[0].color.rgb / SUN_LUX;
}

fn skylight() -> vec3<f32> {
    return lights.ambient_color.rgb / SKY_LUX;
}

// Each from 0 to 1.
fn overcast() -> f32 {
    return 1.0 - fog.base_color.a;
}

fn rainfall() -> f32 {
    return fog.directional_light_color.a;
}

fn to_sun() -> vec3<f32> {
    return lights.directional_lights[0].direction_to_light;
}

fn to_eye(at: vec3<f32>) -> vec3<f32> {
    return normalize(view.world_position - at);
}

// The air along the horizon, which is warmer toward the sun.
fn haze(direction: vec3<f32>) -> vec3<f32> {
    if !FINE {
        return fog.base_color.rgb;
    }
    let toward = saturate(dot(direction, to_sun()));
    return fog.base_color.rgb + 0.2 * sunlight() * toward * toward * toward;
}

fn sky(direction: vec3<f32>) -> vec3<f32> {
    let low = 1.0 - saturate(direction.y);
    return mix(fog.directional_light_color.rgb, haze(direction), low * low * low * low * low);
}

fn cloudy_sky(direction: vec3<f32>, noise: texture_2d<f32>, repeating: sampler) -> vec3<f32> {
    let drift = globals.time * fog.directional_light_exponent / 1800.0;
    let overhead = direction.xz / (max(direction.y, 0.0) + 0.2) * 0.12 + vec2(drift, 0.0);
    let puffs = textureSampleLevel(noise, repeating, overhead, 0.0);
    var cloud = puffs.b + 0.1 * (puffs.a - 0.5);
    var shaded = 2.0 * (cloud - 0.6);
    if FINE {
        cloud += 0.13 * (textureSampleLevel(noise, repeating, overhead * 3.0, 0.0).a - 0.5);
        shaded = 0.3 + 5.0 * (textureSampleLevel(noise, repeating, overhead + 0.012 * to_sun().xz - 0.004 * direction.xz, 0.0).b - cloud) + shaded;
    }
    let edge = mix(0.56, 0.1, overcast());
    let cover = smoothstep(edge, edge + 0.1 + 0.3 * overcast(), cloud) * smoothstep(0.01, 0.12, direction.y);
    let bright = 0.9 * skylight() + 0.55 * sunlight();
    return mix(sky(direction), mix(bright, mix(1.25, 0.3, overcast()) * skylight(), saturate(shaded)), 0.94 * cover);
}

fn sun_reaches(at: vec3<f32>, normal: vec3<f32>, pixel: vec2<f32>) -> f32 {
    if !FINE {
        return 1.0;
    }
    let point = vec4(at, 1.0);
    return fetch_directional_shadow(0u, point, normal, (view.view_from_world * point).z, pixel);
}

// `open` is the share of the sky that it sees. What faces down is lit by the sunlit ground.
fn falling_on(light: Light, normal: vec3<f32>, sun: f32, open: f32) -> vec3<f32> {
    let bounce = 0.3 * light.sky.rgb + light.sun.rgb * vec3(0.15, 0.15, 0.08);
    let ambient = mix(bounce, light.sky.rgb, 0.55 + 0.45 * normal.y) * open;
    return ambient + light.sun.rgb * sun * saturate(dot(normal, light.to_sun.xyz));
}

fn lit(albedo: vec3<f32>, normal: vec3<f32>, sun: f32, open: f32) -> vec3<f32> {
    return albedo * falling_on(Light(vec4(to_sun(), 0.0), vec4(sunlight(), 0.0), vec4(skylight(), 0.0), vec4(0.0)), normal, sun, open);
}

// The share of a point's light that gets through the haze.
fn clearness(at: vec3<f32>, density: f32) -> f32 {
    let depth = distance(at, view.world_position) * density;
    return exp(-depth * depth / (depth + 0.2));
}

// Linear through the middle tones, with a shoulder that never clips.
fn tone(color: vec3<f32>) -> vec3<f32> {
    let over = max(color - 0.5, vec3(0.0));
    return color - over + over / (1.0 + 1.8 * over);
}

// Fades with distance, and maps the tones.
fn finish(color: vec3<f32>, at: vec3<f32>) -> vec3<f32> {
    return tone(mix(haze(-to_eye(at)), color, clearness(at, fog.be.x)));
}

// Grass of this color, from lush at -1 to parched at 1.
fn turf(color: vec3<f32>, dry: f32) -> vec3<f32> {
    return color * mix(vec3(0.62, 0.56, 0.7), vec3(1.95, 1.04, 1.0), 0.5 + 0.5 * dry);
}
