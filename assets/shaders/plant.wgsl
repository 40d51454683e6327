// Trees, bushes, stones and grass. A vertex's alpha is how far it sways, and its uv says what it is part of.
#import bevy_pbr::{mesh_functions::get_world_from_local, mesh_view_bindings::globals, view_transformations::position_world_to_clip}
#import loadpath::light::{FINE, LAVA_LIGHT, Light, clearness, falling_on, finish, lit, sun_reaches, sunlight, to_sun, tone, turf}

struct Plants {
    // As for the ground. .xy is zero while the map holds an overlay.
    to_map: vec4<f32>,
    // The lean that the wind gives, in x and z, and the flutter.
    breeze: vec4<f32>,
    grass: vec4<f32>,
    light: Light,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> plants: Plants;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var cobbles: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var repeating: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var state: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var clamped: sampler;

// As `Stuff` numbers them.
const LEAVES = 1.0;
const BLADE = 2.0;

struct Plant {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec3<f32>,
    // With how much of it is leaves.
    @location(1) normal: vec4<f32>,
    // With the glow of lava.
    @location(2) color: vec4<f32>,
    @location(3) local: vec3<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) stuff: vec2<f32>,
    @location(5) color: vec4<f32>,
) -> Plant {
    let model = get_world_from_local(instance);
    var at = (model * vec4(position, 1.0)).xyz;
    let phase = 1.745 * globals.time - 0.3 * at.x - 0.2 * at.z;
    let sway = plants.breeze.xy + plants.breeze.z * vec2(sin(phase) + 0.4 * sin(3.0 * phase + at.y), 0.6 * cos(2.0 * phase));
    at += vec3(sway.x, -0.2 * dot(sway, sway), sway.y) * color.a;

    // No two plants are quite the same color.
    let own = fract(sin(dot(model[3].xz, vec2(12.99, 78.23))) * 437.5) - 0.5;
    var albedo = color.rgb * (1.0 + own * select(vec3(0.2), vec3(0.55, 0.25, 0.0), stuff.x == LEAVES));
    if stuff.x == BLADE {
        albedo = color.rgb * turf(plants.grass.rgb, stuff.y);
    }
    let place = at.xz * plants.to_map.xy + plants.to_map.zw;
    var glow = 0.0;
    if plants.to_map.x > 0.0 && all(abs(place - 0.5) < vec2(0.5)) {
        let mapped = textureSampleLevel(state, clamped, place, 0.0);
        albedo = mix(albedo, vec3(0.04, 0.028, 0.02), smoothstep(0.05, 0.6, mapped.g));
        glow = saturate(2.0 * mapped.a - 1.0);
    }
    let turned = normalize((model * vec4(normal, 0.0)).xyz);
    if !FINE {
        let color = albedo * (falling_on(plants.light, turned, 1.0, 1.0) + LAVA_LIGHT * glow * glow);
        albedo = tone(mix(plants.light.haze.rgb, color, clearness(at, plants.light.haze.w)));
    }
    return Plant(position_world_to_clip(at), at, vec4(turned, f32(stuff.x == LEAVES)), vec4(albedo, glow * glow), position);
}

@fragment
fn fragment(in: Plant) -> @location(0) vec4<f32> {
    if !FINE {
        return vec4(in.color.rgb, 1.0);
    }
    var normal = normalize(in.normal.xyz);
    var albedo = in.color.rgb;
    var through = vec3(0.0);
    if in.normal.w > 0.5 {
        let tuft = textureSample(cobbles, repeating, vec2(in.local.x + 0.7 * in.local.z, 1.2 * in.local.y + 0.6 * in.local.z) * 0.26);
        albedo *= (0.8 + 0.3 * tuft.g) * (0.8 + 0.5 * tuft.a);
        normal = normalize(normal + 0.7 * vec3(tuft.b - 0.5, tuft.a - 0.5, tuft.g - 0.5));
        through = albedo * sunlight() * vec3(0.2, 0.2, 0.05);
    }
    // The shadow is looked up toward the sun, so that a crown does not blotch itself.
    let sun = sun_reaches(in.at + to_sun() * 0.7 * in.normal.w, normal, in.clip.xy);
    return vec4(finish(lit(albedo, normal, sun, 1.0) + through + (albedo + 0.04) * LAVA_LIGHT * in.color.a, in.at), 1.0);
}
