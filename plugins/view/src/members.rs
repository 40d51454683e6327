//! Beams that one box cannot show: those that are curved, and those that have a section of their own.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape, Solid};
use loadpath_mechanics::profile::Profile;

use crate::{bending::Drawn, shapes::UnitMeshes};

/// A part is drawn as a curve once it bows by this share of its length.
const SEEN_BOW: f32 = 0.004;

/// The center and the size of each plate of a section, in the beam's y and z. A round one has its outline.
fn plates(profile: Profile, outline: Vec2) -> Vec<[Vec2; 2]> {
    let flanges =
        |thickness: f32| [-0.5, 0.5].map(|side| [Vec2::X * side * (outline.x - thickness), outline.with_x(thickness)]);
    let web = |side: f32, thickness: f32, flange: f32| {
        [Vec2::Y * side * (outline.y - thickness), Vec2::new(outline.x - 2.0 * flange, thickness)]
    };
    match profile {
        Profile::Solid | Profile::Round | Profile::Pipe { .. } => vec![[Vec2::ZERO, outline]],
        Profile::Tube { wall } => {
            flanges(wall).into_iter().chain([-0.5, 0.5].map(|side| web(side, wall, wall))).collect()
        }
        Profile::I { flange, web: thickness } => {
            flanges(flange).into_iter().chain([web(0.0, thickness, flange)]).collect()
        }
    }
}

/// What a solid is drawn with in place of its own mesh. It is empty if that will do.
pub(crate) fn pieces(solid: &Solid, drawn: &Drawn, meshes: &UnitMeshes) -> Vec<(Mesh3d, Transform)> {
    let (size, axis) = (solid.shape.size(), drawn.axis);
    let is_curved = matches!(solid.shape, Shape::Box { .. })
        && [0.25, 0.5, 0.75].into_iter().any(|share| drawn.bow(share).length() > SEEN_BOW * size[axis]);
    if !is_curved && solid.profile.is_solid() {
        return Vec::new();
    }
    let (count, along) = (if is_curved { drawn.steps() } else { 1 }, Vec3::AXES[axis]);
    let (plates, mut pieces) = (plates(solid.profile, size.yz()), Vec::new());
    for step in 0..count {
        let [from, to] = [step, step + 1].map(|end| drawn.point(along * size * (end as f32 / count as f32 - 0.5)));
        let rotation = Quat::from_rotation_arc(drawn.pose.rotation * along, (to - from).normalize_or(Vec3::X))
            * drawn.pose.rotation;
        let (pose, mut scale) = (Pose { at: from.midpoint(to), rotation }, size);
        // They overlap a little, which hides the wedge on the outside of a bend.
        scale[axis] = from.distance(to) + if is_curved { 0.05 * size.min_element() } else { 0.0 };
        pieces.extend(plates.iter().map(|&[center, sides]| {
            let scale = if solid.profile.is_solid() { scale } else { Vec3::new(scale.x, sides.x, sides.y) };
            (
                meshes.of_profile(solid.profile),
                Transform { translation: pose.point(Vec3::new(0.0, center.x, center.y)), rotation, scale },
            )
        }));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plates_of_a_section_add_up_to_its_area() {
        let area = |profile| {
            plates(profile, Vec2::new(0.4, 0.2)).iter().map(|[_, sides]| sides.element_product()).sum::<f32>()
        };
        assert!((area(Profile::Tube { wall: 0.01 }) - (0.4 * 0.2 - 0.38 * 0.18)).abs() < 1e-7);
        assert!((area(Profile::I { flange: 0.02, web: 0.01 }) - (2.0 * 0.2 * 0.02 + 0.36 * 0.01)).abs() < 1e-7);
    }
}
