//! Water's color by depth. The one table here serves the fluid shader and the stock material.

use bevy::{asset::uuid_handle, prelude::*};

const SHADER: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000008");

/// In linear light, at no depth. These colors were chosen by eye.
const SHALLOWEST: Vec3 = Vec3::new(0.06, 0.42, 0.43);
/// Each color blends in smoothly, over what comes before it, between two depths in meters.
const DEEPER: [(Vec3, Vec2); 2] =
    [(Vec3::new(0.012, 0.23, 0.3), Vec2::new(0.0, 2.2)), (Vec3::new(0.005, 0.075, 0.18), Vec2::new(1.2, 7.5))];

/// Before lighting. The shader blends the same table in the same way.
pub fn at_depth(depth_m: f32) -> Vec3 {
    DEEPER.into_iter().fold(SHALLOWEST, |color, (deeper, between_m)| {
        let share = ((depth_m - between_m.x) / (between_m.y - between_m.x)).clamp(0.0, 1.0);
        color.lerp(deeper, share * share * (3.0 - 2.0 * share))
    })
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, load_shader);
}

/// Writes the table out as a module for the fluid shader to import.
fn load_shader(mut shaders: ResMut<Assets<Shader>>) -> Result {
    let [(middle, middle_m), (deep, deep_m)] = DEEPER;
    let colors = [("SHALLOWEST", SHALLOWEST), ("MIDDLE", middle), ("DEEP", deep)]
        .map(|(name, Vec3 { x, y, z })| format!("const {name} = vec3<f32>({x:?}, {y:?}, {z:?});\n"));
    let depths = [("MIDDLE_M", middle_m), ("DEEP_M", deep_m)]
        .map(|(name, Vec2 { x, y })| format!("const {name} = vec2<f32>({x:?}, {y:?});\n"));
    let source = format!("#define_import_path loadpath::palette\n{}{}", colors.concat(), depths.concat());
    Ok(shaders.insert(&SHADER, Shader::from_wgsl(source, "palette.wgsl"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn water_is_a_blue_that_darkens_with_every_tenth_of_a_meter_down_to_seven() {
        let colors: Vec<Vec3> = (0..=70).map(|tenth| at_depth(0.1 * tenth as f32)).collect();
        assert!(colors.iter().all(|color| 0.0 <= color.x && color.x < color.y && color.y < color.z && color.z <= 1.0));
        let luminance = |color: &Vec3| LinearRgba::from_vec3(*color).luminance();
        assert!(colors.iter().map(luminance).is_sorted_by(|shallower, deeper| shallower > deeper));
    }
}
