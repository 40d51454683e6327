// Water and lava: a flat grid lifted by a texture of (surface, depth, east, south). Ripples, foam
// and crust are drawn here and never enter the equations.
#import bevy_pbr::{mesh_functions::get_world_from_local, view_transformations::position_world_to_clip}
#import loadpath::light::{FINE, cloudy_sky, finish, lit, overcast, rainfall, sky, sun_reaches, sunlight, to_eye, to_sun}
#import loadpath::palette::{DEEP, DEEP_M, MIDDLE, MIDDLE_M, SHALLOWEST}

struct Fluid {
    // World x and z times .z plus .xy gives a texel's column and row; .w is the time.
    grid: vec4<f32>,
    // .x is 1 for lava, and .y while the bed must show through.
    kind: vec4<f32>,
    // The level of the sea to the west, east, north and south. It is above NO_SEA where there is none.
    seas: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> fluid: Fluid;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var repeating: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var cells: texture_2d<f32>;
// How clouded water is by sand and by mud, or how near lava is to freezing.
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var tints: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var cobbles: texture_2d<f32>;

const NO_SEA = 1e30;
const UP = vec3(0.0, 1.0, 0.0);

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec3<f32>,
    // Depth, then velocity.
    @location(1) flow: vec3<f32>,
    @location(2) slope: vec2<f32>,
    @location(3) tint: vec2<f32>,
}

fn cell_at(place: vec2<i32>) -> vec4<f32> {
    return textureLoad(cells, clamp(place, vec2(0), vec2<i32>(textureDimensions(cells)) - 1), 0);
}

fn over_cell(place: vec2<f32>) -> Surface {
    let here = cell_at(vec2<i32>(place));
    let east = cell_at(vec2<i32>(place) + vec2(1, 0));
    let south = cell_at(vec2<i32>(place) + vec2(0, 1));
    let xz = (place - fluid.grid.xy) / fluid.grid.z;
    let wet = vec2(f32(east.y > -0.5), f32(south.y > -0.5)) * f32(here.y > -0.5);
    let slope = clamp((vec2(east.x, south.x) - here.x) * fluid.grid.z, vec2(-1.5), vec2(1.5)) * wet;
    return Surface(vec4(0.0), vec3(xz.x, here.x, xz.y), here.yzw, slope, textureLoad(tints, vec2<i32>(place), 0).rg);
}

#ifdef VERTEX_UVS_A
// Beyond the map, a vertex lies on the ground and carries on the water of the cell at `place`. `beyond.x` is 1 where
// that water lasts, and `beyond.y` grows to 1 as it calms or drains away.
@vertex
fn vertex(@location(0) position: vec3<f32>, @location(2) place: vec2<f32>, @location(3) beyond: vec2<f32>) -> Surface {
    var out = over_cell(place);
    let last = vec2<f32>(textureDimensions(cells)) - 1.0;
    let seas = select(vec4(2.0 * NO_SEA), fluid.seas, place.xxyy == vec4(0.0, last.x, 0.0, last.y));
    let sea = min(min(seas.x, seas.y), min(seas.z, seas.w));
    var depth = mix(out.flow.x, min(out.flow.x, 0.0) - 0.02, beyond.y);
    var level = position.y + max(depth, -0.1);
    if beyond.x > 0.5 {
        level = select(out.at.y, mix(out.at.y, sea, beyond.y), sea < NO_SEA);
        depth = select(level - position.y, min(out.flow.x, level - position.y), out.flow.x <= 0.0 && beyond.y < 1.0);
    }
    out.at = vec3(position.x, level, position.z);
    out.flow = vec3(depth, out.flow.yz * (1.0 - beyond.y));
    out.slope *= 1.0 - beyond.y;
    out.tint *= 1.0 - beyond.y;
    out.clip = position_world_to_clip(out.at);
    return out;
}
#else
@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3<f32>) -> Surface {
    let at = (get_world_from_local(instance) * vec4(position, 1.0)).xyz;
    // A vertex that overhangs the map is pulled back to it.
    var out = over_cell(min(round(at.xz * fluid.grid.z + fluid.grid.xy), vec2<f32>(textureDimensions(cells)) - 1.0));
    out.clip = position_world_to_clip(out.at);
    return out;
}
#endif

// A repeating texture, carried along by the flow. Two copies take turns to restart, each while the other hides it.
fn carried(pattern: texture_2d<f32>, at: vec2<f32>, velocity: vec2<f32>, scale: f32, period: f32) -> vec4<f32> {
    let phase = fract(fluid.grid.w / period + vec2(0.0, 0.5));
    let first = textureSample(pattern, repeating, (at - velocity * (phase.x - 0.5) * period) * scale);
    let second = textureSample(pattern, repeating, (at - velocity * (phase.y - 0.5) * period) * scale + 0.37);
    return mix(first, second, abs(1.0 - 2.0 * phase.x));
}

// The slope of the rings that raindrops make: one in each cobble, each in its own time.
fn rain_rings(at: vec2<f32>) -> vec2<f32> {
    let drop = textureSample(cobbles, repeating, at * 0.09);
    let out = 2.0 * (drop.ba - 0.5);
    let age = fract(fluid.grid.w + 7.0 * drop.g);
    let behind = length(out) - 0.55 * age;
    return out / (length(out) + 0.05) * sin(55.0 * behind) * exp(-220.0 * behind * behind) * (1.0 - age) * smoothstep(0.03, 0.2, drop.r);
}

fn water(in: Surface) -> vec4<f32> {
    let depth = in.flow.x;
    let speed = length(in.flow.yz);
    let current = in.flow.yz / max(1.0, speed / 4.0) + vec2(0.22, 0.1);
    let ripple = carried(noise, in.at.xz, current, 0.07, 1.6);
    var bump = (ripple.rg - 0.5) * (0.2 + 0.15 * overcast() + 0.12 * min(speed, 3.0));
    var lace = 0.0;
    if FINE {
        bump += (textureSample(noise, repeating, in.at.xz * vec2(0.009, 0.021) + fluid.grid.w * 0.005).rg - 0.5) * 0.2;
        lace = 1.0 - smoothstep(0.0, 0.28, carried(cobbles, in.at.xz + 1.2 * ripple.rg, current, 0.11, 1.6).r);
        if rainfall() > 0.0 {
            bump += 0.9 * rainfall() * rain_rings(in.at.xz);
        }
    }
    let normal = normalize(vec3(bump.x - 1.3 * in.slope.x, 1.0, bump.y - 1.3 * in.slope.y));
    let eye = to_eye(in.at);
    let sun = sun_reaches(in.at, UP, in.clip.xy);

    let shallows = mix(SHALLOWEST, MIDDLE, smoothstep(MIDDLE_M.x, MIDDLE_M.y, depth));
    let clear = mix(shallows, DEEP, smoothstep(DEEP_M.x, DEEP_M.y, depth));
    let clouded = mix(mix(clear, vec3(0.3, 0.27, 0.15), 0.7 * in.tint.x), vec3(0.26, 0.14, 0.055), 0.9 * in.tint.y);
    // The bed shows through a few meters, with a net of sunlight on it.
    let bed = 0.66 * exp(-0.7 * depth) * (1.0 - smoothstep(4.0, 7.0, depth)) * (1.0 - max(in.tint.x, in.tint.y));
    var color = lit(clouded, normal, 0.45 + 0.55 * sun, 1.0) + sunlight() * sun * lace * lace * bed * 0.45 * smoothstep(0.1, 0.4, depth) * (1.0 - smoothstep(0.6, 1.8, depth)) * smoothstep(0.35, 0.6, ripple.b);
    // Light comes through the face of a wave.
    color += SHALLOWEST * sunlight() * 0.5 * smoothstep(0.05, 0.4, length(in.slope)) * smoothstep(0.3, 1.0, depth);
    let grazing = 1.0 - saturate(dot(normal, eye));
    let mirror = 0.04 + 0.75 * grazing * grazing * grazing * grazing * grazing;
    let bounced = reflect(-eye, normal);
    var reflected = sky(bounced);
    if FINE {
        reflected = cloudy_sky(vec3(bounced.x, abs(bounced.y), bounced.z), noise, repeating);
    }
    let glint = sunlight() * sun * (1.0 - overcast()) * 1.6 * select(0.0, pow(saturate(dot(normal, normalize(eye + to_sun()))), 400.0), FINE);
    var opacity = 1.0 - bed * (1.0 - mirror);
    color = mix(color, reflected, mirror / opacity) + glint;

    // Foam gathers at the shore, on steep fronts, and where the flow outruns its own waves.
    let froude = speed / sqrt(9.81 * max(depth, 0.05));
    let lapping = 0.1 + 0.03 * sin(1.745 * fluid.grid.w + 6.0 * ripple.b);
    let shore = 0.55 * (1.0 - smoothstep(0.3 * lapping, 1.6 * lapping, depth)) * (1.0 - smoothstep(0.02, 0.1, length(in.slope)));
    let churn = 0.55 * smoothstep(0.4, 2.0, froude) * smoothstep(0.8, 4.0, speed) + 0.55 * smoothstep(0.1, 0.4, length(in.slope)) * smoothstep(0.2, 1.0, speed);
    let froth = min(shore + churn, 0.8);
    let foam = smoothstep(0.0, 0.25, froth * select(1.0, 0.7 + 0.7 * lace, FINE) + ripple.a - 0.93);
    color = mix(color, lit(vec3(0.85), UP, sun, 1.0), foam);
    return vec4(finish(color, in.at), max(opacity, foam) * (1.0 - 0.8 * fluid.kind.y) * smoothstep(0.004, 0.04, depth));
}

fn lava(in: Surface) -> vec4<f32> {
    let speed = length(in.flow.yz);
    let current = in.flow.yz / max(1.0, speed / 1.5);
    let skin = carried(noise, in.at.xz, current, 0.06, 3.0);
    let plate = carried(cobbles, in.at.xz + 0.7 * skin.rg, current, 0.06, 3.0);
    // Plates of crust close up wherever the lava slows or cools, and leave only their cracks aglow.
    let hot = 1.0 - in.tint.x;
    let molten = smoothstep(0.02, 3.0, speed) * hot;
    let gap = (0.07 + 0.3 * molten) * (0.2 + 1.6 * skin.b);
    let heat = (1.0 - smoothstep(0.15 * gap, gap, plate.r)) * smoothstep(0.0, 0.8, hot);
    let tilt = 1.2 * (plate.ba - 0.5) + 0.6 * (skin.rg - 0.5) - in.slope;
    let ember = (0.05 + 0.45 * molten) * hot * (1.0 - smoothstep(0.0, 3.0 * gap, plate.r));
    let crust = lit(vec3(0.04, 0.03, 0.03) * (0.6 + 0.8 * plate.g), normalize(vec3(tilt.x, 1.0, tilt.y)), 1.0, 1.0) + vec3(1.0, 0.06, 0.0) * ember;
    let glow = mix(vec3(1.3, 0.09, 0.0), vec3(3.2, 0.75, 0.05), heat * heat * (0.35 + 0.65 * molten));
    return vec4(mix(finish(crust, in.at), glow, heat), smoothstep(0.01, 0.04, in.flow.x));
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    if fluid.kind.x > 0.0 {
        return lava(in);
    }
    return water(in);
}
