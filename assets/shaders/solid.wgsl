// Parts and bodies: a unit shape scaled to size, with a pattern measured in meters.
#import bevy_pbr::{mesh_functions::{get_tag, get_world_from_local}, view_transformations::position_world_to_clip}
#import loadpath::light::{FINE, LAVA_LIGHT, finish, lit, sky, sun_reaches, sunlight, to_eye, to_sun}

struct Solid {
    color: vec4<f32>,
    // .x picks the pattern.
    pattern: vec4<u32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> solid: Solid;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var repeating: sampler;

// As `Finish` numbers them.
const BRICK = 1u;
const WOOD = 2u;
const METAL = 3u;
const TILES = 4u;
const WINDOW = 5u;
const ASHLAR = 6u;

struct Face {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // Meters from the face's center, then its half size.
    @location(2) place: vec4<f32>,
    // As packed by `Look::tag`.
    @location(3) @interpolate(flat) tag: u32,
    @location(4) @interpolate(flat) flat_sided: f32,
    // The ways that `place` runs.
    @location(5) @interpolate(flat) right: vec3<f32>,
    @location(6) @interpolate(flat) up: vec3<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3<f32>, @location(1) normal: vec3<f32>) -> Face {
    let model = get_world_from_local(instance);
    let size = vec3(length(model[0].xyz), length(model[1].xyz), length(model[2].xyz));
    let local = position * size;
    var out: Face;
    out.at = (model * vec4(position, 1.0)).xyz;
    out.normal = (model * vec4(normal / size, 0.0)).xyz;
    out.flat_sided = f32(all(abs(position) > vec3(0.499)));
    var axes = vec2(0, 1);
    out.place = vec4(local.x + 0.6 * local.z * (1.0 - out.flat_sided), local.y, 0.5 * size.xy);
    if abs(normal.y) > 0.999 && abs(position.y) > 0.499 && size.y != size.x || abs(normal.y) * out.flat_sided > 0.5 {
        out.place = vec4(local.xz, 0.5 * size.xz);
        axes = vec2(0, 2);
    } else if abs(normal.x) * out.flat_sided > 0.5 {
        out.place = vec4(local.zy, 0.5 * size.zy);
        axes = vec2(2, 1);
    }
    if solid.pattern.x == WOOD && out.place.w > out.place.z || solid.pattern.x == TILES {
        out.place = out.place.yxwz;
        axes = axes.yx;
    }
    out.right = model[axes.x].xyz / size[axes.x];
    out.up = model[axes.y].xyz / size[axes.y];
    out.tag = get_tag(instance);
    out.clip = position_world_to_clip(out.at);
    return out;
}

fn scatter(cell: vec2<f32>) -> f32 {
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 4375.85);
}

// 0 on a line `width` wide at each multiple of `size`, fading to its mean as pixels grow.
fn between_lines(meters: f32, size: f32, width: f32, pixel: f32) -> f32 {
    let off = abs(meters - size * round(meters / size));
    return mix(smoothstep(0.5 * width - 0.5 * pixel, 0.5 * width + 0.5 * pixel, off), 1.0 - width / size, smoothstep(0.15, 0.6, pixel / size));
}

// Blocks of about this size in a running bond: each one's own number, and 0 in the joints between them.
fn courses(corner: vec2<f32>, half_size: vec2<f32>, wanted: vec2<f32>, joint: f32, pixel: f32) -> vec2<f32> {
    let block = 2.0 * half_size / max(round(2.0 * half_size / wanted), vec2(1.0));
    let row = floor(corner.y / block.y);
    let along = corner.x + 0.5 * block.x * row;
    return vec2(scatter(vec2(floor(along / block.x), row)), between_lines(along, block.x, joint, pixel) * between_lines(corner.y, block.y, joint, pixel));
}

@fragment
fn fragment(in: Face) -> @location(0) vec4<f32> {
    var normal = normalize(in.normal);
    let pixel = max(fwidth(in.place.x), fwidth(in.place.y));
    let corner = in.place.xy + in.place.zw;
    let inset = in.place.zw - abs(in.place.xy);
    let grain = textureSample(noise, repeating, corner * select(vec2(0.35), vec2(0.06, 1.1), solid.pattern.x == WOOD));
    var albedo = solid.color.rgb * (0.72 + 0.32 * grain.a);
    var shine = 0.0;
    if solid.pattern.x == BRICK {
        let brick = courses(corner, in.place.zw, vec2(0.46, 0.2), 0.022, pixel);
        albedo = mix(vec3(0.46, 0.41, 0.34), albedo * mix(vec3(0.75, 0.8, 0.95), vec3(1.1, 1.35, 1.3), brick.x), brick.y);
    } else if solid.pattern.x == ASHLAR && in.flat_sided > 0.0 && min(in.place.z, in.place.w) > 0.55 {
        let block = courses(corner, in.place.zw, vec2(0.85, 0.42), 0.02, pixel);
        albedo *= (0.9 + 0.22 * block.x) * mix(0.6, 1.0, block.y);
    } else if solid.pattern.x == TILES {
        // Each row laps over the one below, and each tile is rounded.
        let tile = courses(corner, in.place.zw, vec2(0.3, 0.34), 0.02, pixel);
        let lap = mix(fract(corner.y / 0.34), 0.5, smoothstep(0.05, 0.2, pixel));
        albedo *= mix(vec3(0.7, 0.7, 0.8), vec3(1.15, 1.3, 1.1), tile.x) * mix(0.6, 1.0, tile.y) * (1.15 - 0.4 * lap);
    } else if solid.pattern.x == WINDOW {
        let bars = min(min(inset.x, inset.y) - 0.07, min(abs(in.place.x), abs(in.place.y)) - 0.02);
        shine = smoothstep(-0.5 * pixel, 0.5 * pixel, bars);
        albedo = mix(vec3(0.8, 0.78, 0.7), vec3(0.01, 0.02, 0.03), shine);
    } else if solid.pattern.x == WOOD {
        let plank = 2.0 * in.place.w / max(round(in.place.w / 0.15), 1.0);
        albedo *= (0.85 + 0.3 * scatter(vec2(floor(corner.y / plank), in.place.z))) * mix(0.4, 1.0, between_lines(corner.y, plank, 0.02, pixel));
    } else if solid.pattern.x == METAL {
        albedo = mix(albedo, solid.color.rgb, 0.7);
        shine = 0.25;
    }

    let moisture = f32(in.tag & 31u) / 31.0;
    let burn = f32((in.tag >> 5u) & 63u) / 63.0;
    albedo = mix(albedo * (1.0 - 0.35 * moisture), vec3(0.02), smoothstep(0.0, 1.0, 1.5 * burn - 0.5 * grain.a));
    if (in.tag & (1u << 13u)) != 0u {
        let overlay = vec3<f32>((vec3(in.tag) >> vec3(14u, 20u, 26u)) & vec3(63u)) / 63.0;
        albedo = overlay * overlay;
    }
    // Edges are eased, so that they catch the light. With no shadows, a dark line keeps parts apart.
    let edge = in.flat_sided * (1.0 - smoothstep(vec2(0.0), min(vec2(0.03), 0.25 * in.place.zw) + 0.7 * pixel, inset));
    if FINE {
        let outward = edge * sign(in.place.xy);
        normal = normalize(normal + 0.7 * (outward.x * in.right + outward.y * in.up));
    }
    albedo *= 1.0 - select(0.3, 0.12, FINE) * max(edge.x, edge.y);

    let sun = sun_reaches(in.at, normalize(in.normal), in.clip.xy);
    var color = lit(albedo, normal, sun, 1.0);
    if FINE || shine > 0.0 {
        let eye = to_eye(in.at);
        let gloss = max(0.04 + 0.2 * moisture, min(2.4 * shine, 0.6));
        color += sunlight() * sun * gloss * pow(saturate(dot(normal, normalize(eye + to_sun()))), 32.0);
        color += 0.22 * shine * sky(reflect(-eye, normal) + vec3(0.0, 0.25 + 0.3 * in.place.y, 0.0));
    }
    if (in.tag & (1u << 11u)) != 0u {
        color += vec3(2.2, 0.4, 0.02) * smoothstep(0.5, 0.75, grain.a);
    }
    if (in.tag & (1u << 13u)) == 0u {
        let lava = f32((in.tag >> 19u) & 31u) / 31.0;
        color += albedo * LAVA_LIGHT * lava * lava * (0.6 - 0.4 * normal.y);
        let glow = f32((in.tag >> 14u) & 31u) / 31.0;
        color = mix(color, mix(vec3(1.3, 0.9, 0.05), vec3(1.6, 0.1, 0.03), glow * glow), 0.7 * sqrt(glow));
    }
    if (in.tag & (1u << 12u)) != 0u {
        color = mix(color, vec3(0.1, 0.6, 1.0), 0.6);
    }
    return vec4(finish(color, in.at), solid.color.a);
}
