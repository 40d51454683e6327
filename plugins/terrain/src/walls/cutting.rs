//! Where a box lies over the lines between cell centers.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape};
use loadpath_mechanics::flow::{Axis, Face};

use crate::Terrain;

/// Solids are taken to be this much wider, so that no line slips through the seam between two.
const SEAM_M: f32 = 0.01;

/// Each face whose line passes through a box, and the bounds of its [`slice`] there.
pub fn cut(terrain: &Terrain, shape: Shape, pose: Pose) -> Vec<(Face, Vec2, Vec2)> {
    let (reach, (columns, rows)) = (shape.reach(pose.rotation).xz() + SEAM_M, terrain.height_m.size());
    let mut cuts = Vec::new();
    for cell in terrain.cells_in(pose.at.xz() - reach - terrain.cell_m as f32, pose.at.xz() + reach) {
        for axis in Axis::BOTH.into_iter().filter(|axis| axis.next(cell).0 < columns && axis.next(cell).1 < rows) {
            let line = [cell, axis.next(cell)].map(|cell| terrain.position(cell));
            let passes_near = line[1].cmpge(pose.at.xz() - reach - SEAM_M).all();
            cuts.extend(
                passes_near.then(|| slice(shape, pose, line)).flatten().map(|(min, max)| ((cell, axis), min, max)),
            );
        }
    }
    cuts
}

/// The bounds of a box's cut by the upright plane through a line: share along it, and elevation.
fn slice(shape: Shape, pose: Pose, line: [Vec2; 2]) -> Option<(Vec2, Vec2)> {
    let reach_m = shape.reach(pose.rotation).y;
    let mut polygon =
        vec![Vec2::new(0.0, -reach_m), Vec2::new(1.0, -reach_m), Vec2::new(1.0, reach_m), Vec2::new(0.0, reach_m)];
    let to_box = pose.rotation.inverse();
    let start = to_box * (line[0] - pose.at.xz()).extend(0.0).xzy();
    let (along, up) = (to_box * (line[1] - line[0]).extend(0.0).xzy(), to_box * Vec3::Y);
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let beyond =
            |point: Vec2| sign * (start + along * point.x + up * point.y)[axis] - (0.5 * shape.size()[axis] + SEAM_M);
        if polygon.iter().all(|&point| beyond(point) <= 0.0) {
            continue;
        }
        let mut clipped = Vec::with_capacity(polygon.len() + 1);
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (a, b) = (beyond(from), beyond(to));
            clipped.extend((a <= 0.0).then_some(from));
            clipped.extend(((a <= 0.0) != (b <= 0.0)).then(|| from + (to - from) * (a / (a - b))));
        }
        polygon = clipped;
    }
    let (min, max) = (polygon.iter().copied().reduce(Vec2::min)?, polygon.iter().copied().reduce(Vec2::max)?);
    Some((min + Vec2::Y * pose.at.y, max + Vec2::Y * pose.at.y))
}
