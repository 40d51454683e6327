// The land, in and beyond the map, and its caves. `Cover` in `surface.rs` says what a vertex holds.
#import bevy_pbr::{mesh_functions::get_world_from_local, view_transformations::position_world_to_clip}
#import loadpath::light::{FINE, LAVA_LIGHT, Light, clearness, falling_on, finish, lit, sun_reaches, tone, turf}

struct Ground {
    // World x and z times .xy plus .zw gives a place on the maps.
    to_map: vec4<f32>,
    // .x is the contour interval, or 0; .y is 1 while an overlay is shown, and .z under an aerial picture.
    marks: vec4<f32>,
    grass: vec4<f32>,
    light: Light,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ground: Ground;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var repeating: sampler;
// Dampness, burn, fresh deposit, and light from shade at 0 to lava's glow at 1. Or an overlay's color and opacity.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var state: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var clamped: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var aerial: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var cobbles: texture_2d<f32>;

const UNLIT = vec4(0.0, 0.0, 0.0, 0.5);
// How soon each part of the state dies away beyond the map.
const FADING = vec4(2.0, 12.0, 12.0, 25.0);
const DEPOSIT = vec3(0.55, 0.41, 0.23);
const DAMP = vec3(0.56, 0.58, 0.6);

#ifdef POSTER
// Low quality with no overlay: flat colors with clean edges. A software adapter pays for every step that a pixel takes,
// so the vertices do the lighting.
struct Poster {
    @builtin(position) clip: vec4<f32>,
    // With how grassy it is, the height for its strata, and the haze.
    @location(0) grass: vec4<f32>,
    @location(1) bare: vec4<f32>,
    @location(2) light: vec4<f32>,
    // The place on the state map, and the depth of the strata.
    @location(3) place: vec3<f32>,
    @location(4) @interpolate(flat) haze: vec3<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) cover: vec2<f32>,
    @location(3) grain: vec2<f32>,
    @location(4) rock: vec4<f32>,
    @location(5) soil: vec4<f32>,
) -> Poster {
    let at = (get_world_from_local(instance) * vec4(position, 1.0)).xyz;
    let steep = 1.0 - normal.y;
    let rocky = saturate(cover.x + smoothstep(0.45, 0.65, steep));
    let bare = mix(mix(0.8 * soil.rgb, 0.8 * rock.rgb, rocky), vec3(0.36, 0.35, 0.32), saturate(-2.0 * grain.x));
    let clear = clearness(at, ground.light.haze.w);
    let light = mix(vec3(0.7, 0.46, 0.25), falling_on(ground.light, normal, 0.55 + 0.4 * rock.a, rock.a), soil.a);
    return Poster(
        position_world_to_clip(at),
        vec4(turf(ground.grass.rgb, 0.7 * grain.y - 0.15), cover.y - 1.6 * smoothstep(0.35, 0.55, steep) + min(grain.x, 0.0)),
        vec4(bare, 0.3 * (at.y + 0.04 * at.x) + 0.4 * sin(0.4 * at.y)),
        vec4(light * clear, 1.0 - clear),
        vec3(at.xz * ground.to_map.xy + ground.to_map.zw, 0.2 * rocky * smoothstep(0.15, 0.7, steep)),
        tone(ground.light.haze.rgb),
    );
}

@fragment
fn fragment(in: Poster) -> @location(0) vec4<f32> {
    let off = abs(in.place.xy - 0.5);
    let mapped = mix(textureSampleLevel(state, clamped, in.place.xy, 0.0), UNLIT, saturate((max(off.x, off.y) - 0.5) * FADING));
    let bare = in.bare.rgb * (1.0 - in.place.z * step(0.6, fract(in.bare.a)));
    let albedo = mix(mix(bare, in.grass.rgb, saturate(16.0 * in.grass.a - 7.5)), DEPOSIT, saturate(3.0 * mapped.b - 1.0));
    let kept = (1.0 - 0.42 * mapped.r) * max(1.0 - 1.3 * mapped.g, 0.12) * clamp(2.6 * mapped.a - 0.2, 0.45, 1.0);
    let glow = max(2.0 * mapped.a - 1.0, 0.0);
    return vec4(albedo * in.light.rgb * kept + LAVA_LIGHT * 0.15 * glow * glow + in.haze * in.light.a, 1.0);
}
#else

struct Land {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // How rocky, grassy, sandy and dry.
    @location(2) shares: vec4<f32>,
    @location(3) rock: vec4<f32>,
    @location(4) soil: vec4<f32>,
}

// A color, and a tilt of the normal.
struct Look {
    albedo: vec3<f32>,
    bump: vec3<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) cover: vec2<f32>,
    @location(3) grain: vec2<f32>,
    @location(4) rock: vec4<f32>,
    @location(5) soil: vec4<f32>,
) -> Land {
    let at = (get_world_from_local(instance) * vec4(position, 1.0)).xyz;
    return Land(position_world_to_clip(at), at, normal, vec4(cover, grain), rock, soil);
}

fn level(tilt: vec2<f32>) -> vec3<f32> {
    return vec3(tilt.x, 0.0, tilt.y);
}

fn blend(under: Look, over: Look, share: f32) -> Look {
    return Look(mix(under.albedo, over.albedo, share), mix(under.bump, over.bump, share));
}

// Beds of uneven thickness, from 0 to 1.
fn strata(at: vec3<f32>) -> f32 {
    let height = at.y + 0.04 * at.x + 0.25 * sin(0.31 * at.x + 0.23 * at.z);
    let wave = sin(1.9 * height) + 0.7 * sin(4.3 * height + 1.0) + 0.6 * sin(0.7 * height);
    let soft = 0.12 + fwidth(wave);
    return 0.5 * (smoothstep(-soft, soft, wave + 0.6) + smoothstep(-soft, soft, wave - 0.6));
}

// Jointed blocks, thrown on from three sides so that a cliff does not stretch them.
fn rock(color: vec3<f32>, at: vec3<f32>, normal: vec3<f32>, wobble: vec2<f32>) -> Look {
    let steep = smoothstep(0.1, 0.6, 1.0 - normal.y);
    let bedded = color * mix(vec3(1.0), mix(vec3(0.68, 0.62, 0.62), vec3(1.08, 1.06, 1.0), strata(at)), 0.15 + 0.85 * steep);
    if !FINE {
        return Look(0.9 * bedded, vec3(0.0));
    }
    let squared = normal * normal * normal * normal;
    let weight = squared * squared / dot(squared, squared);
    let upright = vec2(0.022, 0.06);
    let blocks = weight.x * textureSample(cobbles, repeating, at.zy * upright + 0.01 * wobble)
        + weight.z * textureSample(cobbles, repeating, at.xy * upright + 0.01 * wobble)
        + weight.y * textureSample(cobbles, repeating, at.xz * 0.028 + 0.02 * wobble);
    let grit = weight.x * textureSample(noise, repeating, at.zy * 0.2)
        + weight.z * textureSample(noise, repeating, at.xy * 0.2)
        + weight.y * textureSample(noise, repeating, at.xz * 0.2);
    let crack = mix(mix(0.8, 0.62, steep), 1.0, smoothstep(0.0, 0.1, blocks.r + 0.3 * (grit.b - 0.42)));
    let tilt = (blocks.ba - 0.5) * mix(0.15, 0.3, steep) * smoothstep(0.0, 0.08, blocks.r) + (grit.rg - 0.5) * 0.22 + (blocks.g - 0.5) * 0.3 * steep;
    let bump = weight.x * vec3(0.0, tilt.y, tilt.x) + weight.z * vec3(tilt, 0.0) + weight.y * level(tilt);
    return Look(bedded * crack * (0.7 + 0.16 * blocks.g + 0.26 * grit.a), bump);
}

fn riprap(at: vec3<f32>) -> Look {
    let stone = textureSample(cobbles, repeating, at.xz * 0.15);
    return Look(vec3(0.46, 0.44, 0.4) * (0.7 + 0.6 * stone.g) * (0.35 + 0.65 * smoothstep(0.0, 0.25, stone.r)), level(2.2 * (stone.ba - 0.5)));
}

fn soil(color: vec3<f32>, at: vec3<f32>, normal: vec3<f32>, sandy: f32, coarse: vec4<f32>, fine: vec4<f32>) -> Look {
    if !FINE {
        return Look(0.92 * color, vec3(0.0));
    }
    let phase = 15.0 * (0.9 * at.x + 0.4 * at.z) + 16.0 * fine.b + 60.0 * coarse.b;
    let ripple = sin(phase) * (1.0 - smoothstep(0.5, 1.6, fwidth(phase))) * smoothstep(0.3, 0.55, coarse.a);
    let clod = textureSample(cobbles, repeating, at.xz * 0.7 + 0.05 * fine.rg);
    let pebble = step(0.88, clod.g) * smoothstep(0.2, 0.35, clod.r);
    // Rills run down a bare slope.
    let across = select(at.x, at.z, abs(normal.x) > abs(normal.z));
    let rill = (textureSample(noise, repeating, vec2(0.14 * across, 0.02 * at.y)).a - 0.5) * smoothstep(0.03, 0.15, 1.0 - normal.y);
    let earth = Look(color * (0.72 + 0.4 * fine.a + 0.5 * rill + 0.25 * pebble), level((fine.rg - 0.5) * 0.35 + (clod.ba - 0.5) * (0.3 + pebble)));
    let sand = Look(color * vec3(1.0, 0.93, 0.86) * (0.54 + 0.2 * coarse.b + 0.1 * fine.a + 0.03 * ripple), level(vec2(0.9, 0.4) * 0.13 * ripple + (coarse.rg - 0.5) * 0.14));
    return blend(earth, sand, saturate(sandy));
}

fn grass(dry: f32, at: vec3<f32>, coarse: vec4<f32>, fine: vec4<f32>) -> Look {
    if !FINE {
        return Look(turf(ground.grass.rgb, dry), vec3(0.0));
    }
    let blades = textureSample(noise, repeating, at.xz * 1.1 + 0.1 * fine.rg);
    let patches = smoothstep(0.42, 0.58, coarse.b + 0.25 * (fine.a - 0.5)) - 0.5;
    let color = turf(ground.grass.rgb, clamp(dry + 0.3 * patches + 0.35 * (coarse.a - 0.5) - 0.1, -1.0, 1.0));
    return Look(color * (0.7 + 0.18 * fine.a + 0.42 * blades.a), level((fine.rg - 0.5) * 0.14 + (blades.rg - 0.5) * 0.3));
}

@fragment
fn fragment(in: Land) -> @location(0) vec4<f32> {
    let at = in.at;
    let smooth_normal = normalize(in.normal);
    var coarse = vec4(0.5);
    var fine = vec4(0.5);
    if FINE {
        coarse = textureSample(noise, repeating, at.xz * 0.023);
        fine = textureSample(noise, repeating, at.xz * 0.17 + at.y * 0.05);
    }
    // Each cover ends in a ragged edge, and not in a blur.
    let ragged = 0.5 * (fine.a - 0.5) + 0.45 * (coarse.a - 0.5);
    let grassy = in.shares.y + ragged - 1.6 * smoothstep(0.35, 0.55, 1.0 - smooth_normal.y);
    let rocky = in.shares.x - ragged + smoothstep(0.45, 0.65, 1.0 - smooth_normal.y);
    let soft = 0.02 + min(fwidth(in.shares.y + ragged), 0.2);
    let shares = smoothstep(vec3(0.5 - soft), vec3(0.5 + soft), vec3(rocky, grassy, ragged - in.shares.z));
    var look = Look(vec3(0.0), vec3(0.0));
    if shares.y < 1.0 {
        if shares.x < 1.0 {
            look = soil(in.soil.rgb, at, smooth_normal, in.shares.z, coarse, fine);
        }
        if shares.x > 0.0 {
            look = blend(look, rock(in.rock.rgb, at, smooth_normal, fine.rg), shares.x);
        }
        // The turf overhangs what lies beside it.
        look.albedo *= 1.0 - 0.35 * smoothstep(0.3, 0.5, grassy);
    }
    if shares.y > 0.0 {
        look = blend(look, grass(in.shares.w, at, coarse, fine), shares.y);
    }
    if shares.z > 0.0 {
        look = blend(look, riprap(at), shares.z);
    }
    var albedo = look.albedo;
    let normal = normalize(smooth_normal + look.bump);

    let place = at.xz * ground.to_map.xy + ground.to_map.zw;
    let outside = max(abs(place.x - 0.5), abs(place.y - 0.5)) - 0.5;
    if ground.marks.z > 0.0 {
        albedo = mix(albedo, textureSampleLevel(aerial, clamped, place, 0.0).rgb, step(0.1, in.normal.y));
    }
    var mapped = textureSampleLevel(state, clamped, place, 0.0);
    if ground.marks.y > 0.0 {
        albedo = mix(vec3(0.35 * dot(albedo, vec3(0.5)) + 0.14), 0.8 * mapped.rgb * mapped.rgb, mapped.a * step(outside, 0.0));
        mapped = UNLIT;
    } else {
        mapped = mix(mapped, UNLIT, saturate(outside * FADING));
        albedo = mix(albedo, DEPOSIT * (0.8 + 0.4 * fine.a), 0.85 * smoothstep(0.25, 0.6, mapped.b + 0.6 * ragged));
        albedo *= mix(vec3(1.0), DAMP, smoothstep(0.0, 0.8, mapped.r * (1.0 + ragged)));
        albedo = mix(albedo, vec3(0.028, 0.024, 0.024) + 0.1 * albedo, smoothstep(0.05, 0.7, mapped.g * (1.0 + 1.5 * ragged)));
        // A faint line shows where the map ends.
        albedo *= 1.0 - 0.22 * (1.0 - smoothstep(0.5, 1.5, abs(outside) / fwidth(outside))) * step(0.1, in.normal.y);
    }
    let height = at.y / max(ground.marks.x, 1e-6);
    let width = fwidth(height);
    if ground.marks.x > 0.0 && width > 1e-5 && outside < 0.0 {
        let bold = select(0.7, 1.5, abs(fract(round(height) / 5.0 + 0.5) - 0.5) < 0.01);
        albedo *= mix(0.25, 1.0, smoothstep(0.0, bold * width, abs(height - round(height))));
    }
    let unshaded = saturate(2.0 * mapped.a);
    let glow = saturate(2.0 * mapped.a - 1.0);
    let sun = sun_reaches(at, smooth_normal, in.clip.xy);
    let outdoors = lit(albedo, normal, sun * (0.6 + 0.4 * in.rock.a), in.rock.a * (0.4 + 0.6 * unshaded)) + (albedo + 0.07) * LAVA_LIGHT * glow * glow;
    let lamplit = albedo * vec3(1.0, 0.66, 0.36) * (0.55 + 0.3 * normal.y + 0.2 * normal.x);
    return vec4(finish(mix(lamplit, outdoors, in.soil.a), at), 1.0);
}
#endif
