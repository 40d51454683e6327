#import bevy_pbr::forward_io::VertexOutput
#import loadpath::light::{cloudy_sky, haze, overcast, sunlight, to_eye, to_sun, tone}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var repeating: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let direction = -to_eye(in.world_position.xyz);
    // Only a diorama shows what is under the horizon, which is its backdrop.
    if direction.y < 0.0 {
        return vec4(tone(haze(direction) * mix(vec3(1.0), vec3(0.2, 0.24, 0.3), smoothstep(0.0, 0.75, -direction.y))), 1.0);
    }
    let off = 1.0 - dot(direction, to_sun());
    let sun = (0.004 / (off + 0.008) + 3.0 * (1.0 - smoothstep(0.0002, 0.0003, off))) * (1.0 - overcast());
    return vec4(tone(cloudy_sky(direction, noise, repeating) + sunlight() * sun * smoothstep(0.0, 0.04, direction.y)), 1.0);
}
