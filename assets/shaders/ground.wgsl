// Land, trees and caves. A vertex's uv is (how rocky, how grassy), and its alpha how open to the sky.
#import bevy_pbr::forward_io::VertexOutput
#import loadpath::light::{FINE, finish, lit, sun_reaches}

struct Ground {
    // World x and z times .xy plus .zw gives a place on the maps.
    to_map: vec4<f32>,
    // .x is the contour interval, or 0; .y is 1 while an overlay is shown, and .z under an aerial picture.
    marks: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ground: Ground;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var repeating: sampler;
// Dampness, burn and fresh deposit, or an overlay's color and opacity.
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var state: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var clamped: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var aerial: texture_2d<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let at = in.world_position.xyz;
    var normal = normalize(in.world_normal);
    var albedo = in.color.rgb;
    if FINE {
        let coarse = textureSample(noise, repeating, at.xz * 0.031 + at.y * 0.017);
        let fine = textureSample(noise, repeating, at.xz * 0.21 + at.y * 0.07);
        // Rock is seen from the side, so its texture is thrown on from the east and the south.
        let eastward = normal.x * normal.x / (dot(normal.xz, normal.xz) + 1e-4);
        let crags = mix(textureSample(noise, repeating, at.xy * vec2(0.013, 0.03)), textureSample(noise, repeating, at.zy * vec2(0.013, 0.03)), eastward);
        let ledge = smoothstep(0.42, 0.5, crags.b) + smoothstep(0.58, 0.64, crags.b) - 1.0;
        albedo *= 0.9 + 0.2 * fine.a + mix(in.uv.y * 0.4 * (coarse.a - 0.5), 0.13 * ledge + 0.35 * (crags.a - 0.5), in.uv.x);
        let bump = mix((coarse.rg - 0.5) * 0.25, (crags.rg - 0.5) * 0.55, in.uv.x) + (fine.rg - 0.5) * 0.16;
        normal = normalize(normal + vec3(bump.x, 0.0, bump.y));
    }
    let place = at.xz * ground.to_map.xy + ground.to_map.zw;
    if ground.marks.z > 0.0 {
        albedo = mix(albedo, textureSampleLevel(aerial, clamped, place, 0.0).rgb, step(0.1, in.world_normal.y));
    }
    let mapped = textureSample(state, clamped, place);
    if ground.marks.y > 0.0 {
        albedo = mix(vec3(0.35 * dot(albedo, vec3(0.5)) + 0.14), 0.8 * mapped.rgb * mapped.rgb, mapped.a);
    } else {
        albedo = mix(albedo, vec3(0.74, 0.58, 0.33), 0.8 * mapped.b);
        albedo *= mix(vec3(1.0), vec3(0.62, 0.62, 0.64), mapped.r);
        albedo = mix(albedo, vec3(0.028, 0.024, 0.024) + 0.06 * albedo, smoothstep(0.0, 0.85, mapped.g));
    }
    let level = at.y / max(ground.marks.x, 1e-6);
    let width = fwidth(level);
    if ground.marks.x > 0.0 && width > 1e-5 {
        let bold = select(0.7, 1.5, abs(fract(round(level) / 5.0 + 0.5) - 0.5) < 0.01);
        albedo *= mix(0.25, 1.0, smoothstep(0.0, bold * width, abs(level - round(level))));
    }
    let outdoors = lit(albedo, normal, sun_reaches(at, normalize(in.world_normal), in.position.xy));
    let lamplit = albedo * vec3(1.0, 0.66, 0.36) * (0.55 + 0.3 * normal.y + 0.2 * normal.x);
    return vec4(finish(mix(lamplit, outdoors, in.color.a), at), 1.0);
}
