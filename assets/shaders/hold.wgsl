// What a hull holds, in the color of its vertices. A lid is wholly clear, and leaves only its depth.
#import bevy_pbr::forward_io::VertexOutput
#import loadpath::light::{finish, lit, sun_reaches}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let up = vec3(0.0, 1.0, 0.0);
    let sun = sun_reaches(in.world_position.xyz, up, in.position.xy);
    return vec4(finish(lit(in.color.rgb, up, 0.35 + 0.65 * sun, 1.0), in.world_position.xyz), in.color.a);
}
