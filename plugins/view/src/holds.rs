//! The insides of floating hulls.
//!
//! The map's water runs on through a hull. So each open compartment gets a lid that has depth and no color, which
//! hides that water, and what the compartment really holds is drawn under the lid.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use loadpath_bodies::Pose;
use loadpath_fluids::{Fluid, Hulls};

use crate::{ViewSystems, interpolation::DrawnPoses, schedule::Scenery, shading::HoldMaterial, water_color};

/// These were chosen by eye.
const WATER_DEPTH_M: f32 = 1.2;
const WATER_OPACITY: f32 = 0.8;
const LAVA: Vec4 = Vec4::new(2.5, 0.3, 0.01, 1.0);

/// The one mesh that has them all.
#[derive(Component)]
struct Holds;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, spawn.in_set(ViewSystems::Rebuild))
        .add_systems(PostUpdate, reshape.in_set(ViewSystems::Draw));
}

fn spawn(mut commands: Commands, meshes: Res<Assets<Mesh>>, mut materials: ResMut<Assets<HoldMaterial>>) {
    let (mesh, material) = (Mesh3d(meshes.reserve_handle()), MeshMaterial3d(materials.add(HoldMaterial {})));
    commands.spawn((Scenery, Holds, mesh, material, NoFrustumCulling, Visibility::Hidden));
}

/// The corners of a column's top, counterclockwise from above.
fn top([low, high]: [Vec3; 2]) -> [Vec3; 4] {
    [(low.x, low.z), (low.x, high.z), (high.x, high.z), (high.x, low.z)].map(|(x, z)| Vec3::new(x, high.y, z))
}

/// Where a level, measured from the frame's origin, cuts a column. `None` if it passes over or under it.
fn surface(column: [Vec3; 2], frame: Pose, level_m: f32) -> Option<[Vec3; 4]> {
    let (up, [low_m, high_m]) = (frame.rotation.inverse() * Vec3::Y, column.map(|corner| corner.y));
    let corners = top(column).map(|corner| corner.with_y((level_m - up.xz().dot(corner.xz())) / up.y));
    let cuts = corners.iter().any(|corner| corner.y > low_m) && corners.iter().any(|corner| corner.y < high_m);
    (cuts && up.y > 0.0).then(|| corners.map(|corner| corner.with_y(corner.y.clamp(low_m, high_m))))
}

fn reshape(
    holds: Single<(&Mesh3d, &mut Visibility), With<Holds>>,
    hulls: Res<Hulls>,
    poses: DrawnPoses,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (mut quads, mut lids) = (Vec::new(), Vec::new());
    for hold in hulls.open_holds() {
        let Some(frame) = poses.of(hold.body).map(|body| body * hold.frame) else { continue };
        let color = match hold.fluid {
            Fluid::Water => water_color::at_depth(WATER_DEPTH_M).extend(WATER_OPACITY),
            Fluid::Lava => LAVA,
        };
        let placed = |corners: [Vec3; 4]| corners.map(|corner| frame.point(corner));
        for column in hold.columns() {
            quads.extend(surface(column, frame, hold.level_m).map(|corners| (placed(corners), color)));
            lids.push((placed(top(column)), Vec4::ZERO));
        }
    }
    // Triangles are drawn in order, so the lids do not hide what was drawn before them.
    quads.append(&mut lids);
    let (mesh, mut visibility) = holds.into_inner();
    visibility.set_if_neq(if quads.is_empty() { Visibility::Hidden } else { Visibility::Inherited });
    if !quads.is_empty() {
        meshes.insert(mesh, mesh_of(&quads))?;
    }
    Ok(())
}

fn mesh_of(quads: &[([Vec3; 4], Vec4)]) -> Mesh {
    let indices = (0..quads.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(quads.iter().flat_map(|quad| quad.0)))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(quads.iter().flat_map(|quad| [quad.1; 4])))
        .with_inserted_indices(Indices::U32(indices.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_heeled_hull_holds_is_drawn_level_and_only_where_it_has_a_surface() {
        let (column, frame) = ([-Vec3::ONE, Vec3::ONE], Pose { rotation: Quat::from_rotation_x(0.3), ..default() });
        let corners = surface(column, frame, 0.2).unwrap();
        assert!(corners.iter().all(|&corner| (frame.point(corner).y - 0.2).abs() < 1e-6));
        assert!([f32::NEG_INFINITY, -1.5, 1.5].into_iter().all(|level_m| surface(column, frame, level_m).is_none()));
    }
}
