//! The ground that each footing stands on.

use bevy::prelude::*;
use loadpath_core::{Find, Id};
use loadpath_terrain::{Footings, Footprint};

use crate::{Structure, StructureQuery, Support};

/// One for each of these joints: the largest section that stands on it. Those that touch are one footing.
pub(crate) fn footprints(structure: &impl Structure, joints: impl IntoIterator<Item = Id>) -> Vec<Footprint> {
    let under = |joint: Id| {
        let links = structure.links_of(joint).map(|(_, link)| link);
        let link = links.max_by(|a, b| a.section.area_m2().total_cmp(&b.section.area_m2()))?;
        let (pose, size_m) =
            (link.pose(structure)?, Vec2::new(link.section.depth_m as f32, link.section.width_m as f32));
        Some(Footprint::new(pose.at, (pose.rotation * Vec3::Y).xz(), size_m))
    };
    let bare = |joint: Id| Footprint::new(structure.joint_at(joint).unwrap_or_default(), Vec2::X, Vec2::ONE);
    let mut footprints: Vec<_> = joints.into_iter().map(|joint| under(joint).unwrap_or_else(|| bare(joint))).collect();
    Footprint::join(&mut footprints);
    footprints
}

/// Tells the terrain what each footing presses on it with.
pub(crate) fn post(mut footings: ResMut<Footings>, structure: StructureQuery) {
    let standing = structure.joints.in_order_where(|joint| joint.support == Some(Support::Footing));
    let forces_n = standing.iter().map(|(_, joint)| joint.reaction[0][1] as f32);
    footings.0 = footprints(&structure, standing.iter().map(|&(id, _)| id)).into_iter().zip(forces_n).collect();
}
