#import bevy_pbr::forward_io::VertexOutput
#import loadpath::light::{FINE, sky, to_eye, to_sun}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var repeating: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let direction = -to_eye(in.world_position.xyz);
    let overhead = direction.xz / (max(direction.y, 0.0) + 0.16) * 0.11;
    var cloud = textureSampleLevel(noise, repeating, overhead, 0.0).b;
    if FINE {
        cloud += 0.22 * (textureSampleLevel(noise, repeating, overhead * 3.1, 0.0).a - 0.5);
    }
    let cover = smoothstep(0.54, 0.72, cloud) * smoothstep(0.005, 0.09, direction.y);
    let glow = pow(saturate(dot(direction, to_sun())), 48.0);
    return vec4(mix(sky(direction), vec3(0.97, 0.96, 0.95), 0.9 * cover) + vec3(0.6, 0.45, 0.2) * glow, 1.0);
}
