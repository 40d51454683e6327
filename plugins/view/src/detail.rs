//! Less detail far away. A chunk is drawn through every first, second, fourth or eighth sample.
//! Its border always keeps every sample, so neighbors meet without cracks whatever their levels.

use bevy::{camera::primitives::Aabb, ecs::system::SystemParam, prelude::*};
use loadpath_terrain::CHUNK_CELLS;

use crate::Quality;

pub const LEVELS: usize = 4;

/// A sample's column and row within a chunk.
pub type Sample = (usize, usize);

/// The camera, as far as detail depends on it.
#[derive(SystemParam)]
pub struct Eye<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static Transform), With<Camera3d>>,
    quality: Res<'w, Quality>,
}

impl Eye<'_, '_> {
    /// The coarsest level whose quads, and whose error of height, look small enough from here.
    pub fn level(&self, origin: Vec3, bounds: &Aabb, cell_m: f32, errors_m: [f32; LEVELS]) -> usize {
        let (camera, eye) = *self.camera;
        let (widest_px, furthest_off_px) = match *self.quality {
            Quality::Low => (56.0, 1.5),
            Quality::Medium => (24.0, 0.8),
            Quality::High => (12.0, 0.5),
        };
        let Some(size) = camera.physical_viewport_size() else { return 0 };
        let nearest = eye.translation.clamp(origin + Vec3::from(bounds.min()), origin + Vec3::from(bounds.max()));
        // With no perspective, what is far away is drawn no smaller.
        let lens = camera.clip_from_view();
        let shrinking = if lens.w_axis.w == 1.0 { 1.0 } else { eye.translation.distance(nearest) };
        let px_per_m = 0.5 * size.y as f32 * lens.y_axis.y / shrinking;
        let serves = |&level: &usize| {
            (1 << level) as f32 * cell_m * px_per_m <= widest_px && errors_m[level] * px_per_m <= furthest_off_px
        };
        (1..LEVELS).take_while(serves).last().unwrap_or(0)
    }
}

/// The two triangles of a square, split as the collider's are.
pub fn halves((x, z): Sample, side: usize) -> [[Sample; 3]; 2] {
    [[(x, z), (x, z + side), (x + side, z)], [(x + side, z), (x, z + side), (x + side, z + side)]]
}

/// The triangles of a whole chunk, anticlockwise from above.
pub fn triangles(level: usize) -> Vec<[Sample; 3]> {
    let side = 1 << level;
    let starts = || (0..CHUNK_CELLS).step_by(side);
    let on_border = |(x, z): Sample| x.is_multiple_of(CHUNK_CELLS) || z.is_multiple_of(CHUNK_CELLS);
    let mut triangles = Vec::new();
    for (x, z) in starts().flat_map(|z| starts().map(move |x| (x, z))) {
        if level == 0 || !(on_border((x, z)) || on_border((x + side, z + side))) {
            triangles.extend(halves((x, z), side));
            continue;
        }
        let edges = || 0..side;
        let around = (edges().map(|step| (x, z + step)).chain(edges().map(|step| (x + step, z + side))))
            .chain(edges().map(|step| (x + side, z + side - step)))
            .chain(edges().map(|step| (x + side - step, z)));
        let rim: Vec<Sample> =
            around.filter(|&at| on_border(at) || (at.0.is_multiple_of(side) && at.1.is_multiple_of(side))).collect();
        let middle = (x + side / 2, z + side / 2);
        triangles.extend(rim.iter().zip(rim.iter().cycle().skip(1)).map(|(&from, &to)| [middle, from, to]));
    }
    triangles
}

/// The samples that some triangles use, and the triangles' corners as places among those.
pub fn indexed(triangles: &[[Sample; 3]]) -> (Vec<Sample>, Vec<u32>) {
    let (mut samples, mut places) = (Vec::new(), [[None; CHUNK_CELLS + 1]; CHUNK_CELLS + 1]);
    let place = |&(x, z): &Sample| {
        *places[z][x].get_or_insert_with(|| {
            samples.push((x, z));
            samples.len() as u32 - 1
        })
    };
    let indices = triangles.iter().flatten().map(place).collect();
    (samples, indices)
}

/// How far each level strays from the true heights of a whole chunk.
pub fn errors_m(height_m: impl Fn(Sample) -> f32) -> [f32; LEVELS] {
    std::array::from_fn(|level| {
        let side = 1 << level;
        let error_m = |(x, z): Sample| {
            let (west, north) = (x - x % side, z - z % side);
            let along = |z| height_m((west, z)).lerp(height_m((west + side, z)), (x - west) as f32 / side as f32);
            (along(north).lerp(along(north + side), (z - north) as f32 / side as f32) - height_m((x, z))).abs()
        };
        (0..CHUNK_CELLS).flat_map(|z| (0..CHUNK_CELLS).map(move |x| (x, z))).map(error_m).fold(0.0, f32::max)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_covers_the_chunk_once_and_keeps_its_whole_border() {
        for level in 0..LEVELS {
            let triangles = triangles(level);
            let area = |corners: &[Sample; 3]| {
                let [a, b, c] = corners.map(|(x, z)| Vec3::new(x as f32, 0.0, z as f32));
                0.5 * (b - a).cross(c - a).y
            };
            assert!(triangles.iter().all(|corners| area(corners) > 0.0));
            assert_eq!(triangles.iter().map(area).sum::<f32>(), (CHUNK_CELLS * CHUNK_CELLS) as f32);
            let on_border = |(x, z): &Sample| [x, z].iter().any(|&&at| at == 0 || at == CHUNK_CELLS);
            assert_eq!(indexed(&triangles).0.into_iter().filter(on_border).count(), 4 * CHUNK_CELLS);
            assert!(triangles.len() <= (2 * CHUNK_CELLS * CHUNK_CELLS) >> level);
        }
    }

    #[test]
    fn a_parabola_strays_by_a_quarter_of_the_side_squared() {
        assert_eq!(errors_m(|(x, z)| (x * x + 3 * z) as f32), [0.0, 1.0, 4.0, 16.0]);
    }
}
