// Dust, steam, spray and flame: a soft disc that faces the camera, colored by its tag.
#import bevy_pbr::{mesh_functions::{get_tag, get_world_from_local}, mesh_view_bindings::view, view_transformations::position_world_to_clip}
#import loadpath::light::{skylight, sunlight}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var repeating: sampler;

struct Disc {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec2<f32>,
    @location(1) color: vec4<f32>,
    @location(2) seed: vec2<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3<f32>) -> Disc {
    let model = get_world_from_local(instance);
    let across = view.world_from_view[0].xyz * position.x + view.world_from_view[1].xyz * position.y;
    var out: Disc;
    out.clip = position_world_to_clip(model[3].xyz + across * length(model[0].xyz));
    out.offset = 2.0 * position.xy;
    out.color = unpack4x8unorm(get_tag(instance));
    out.seed = model[3].xz * 0.02;
    return out;
}

@fragment
fn fragment(in: Disc) -> @location(0) vec4<f32> {
    let billow = textureSample(noise, repeating, in.offset * 0.12 + in.seed).b;
    let body = 1.0 - smoothstep(0.1, 0.85, length(in.offset) + 0.5 * (billow - 0.5));
    // Only a flame is so much redder than it is blue, and it gives its own light.
    let light = select(min(skylight() + sunlight() * (0.45 + 0.2 * in.offset.y), vec3(1.0)), vec3(1.6), in.color.r - in.color.b > 0.6);
    return vec4(in.color.rgb * in.color.rgb * light, in.color.a * body * (1.0 - smoothstep(0.8, 1.0, length(in.offset))));
}
