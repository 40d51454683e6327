//! Seeded tunnels: triangle shells that open through holes in the heightfield. They are rigid
//! scenery that bodies collide with; no stress is computed around them and no water enters.
//! Their dimensions are chosen to suit a walking player.

use std::f32::consts::TAU;

use bevy::prelude::*;
use loadpath_core::{MaterialId, random_stream};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{Cell, Terrain};

/// Goes up when the same seed would give other caves. Saves hold the shells themselves.
pub(crate) const GENERATOR_VERSION: u32 = 1;
const MOST_CAVES: usize = 2;
/// How many random cells are tried as a mouth.
const SITES_TRIED: usize = 4000;
/// No two tunnels come closer than this.
const APART_M: f32 = 22.0;
/// Corners around a ring of the shell.
const SIDES: usize = 12;
/// Rings along the tunnel.
const RINGS: usize = 13;
const RING_SPACING_M: f32 = 2.0;
const RADIUS_M: f32 = 2.3;
/// Past the mouth, the ground must lie this many radii above and beside the axis.
const COVER_RADII: f32 = 1.4;
/// Past the mouth, the most that the tunnel turns from one ring to the next.
const SHARPEST_TURN_RAD: f32 = 0.3;
/// Past the mouth, how far it drops from one ring to the next.
const DESCENT_M: f32 = 0.15;
/// The floor cuts the round section this far below its axis.
const FLOOR_M: f32 = 1.2;
/// Rings that may lie above the ground. They get an outer skin, which hides the ragged hole.
const MOUTH_RINGS: usize = 5;
/// Water cannot enter a cave, so mouths keep this far from it.
const DRY_REACH_M: f32 = 18.0;
/// A coarser heightfield cannot hold a hole the size of a mouth.
const COARSEST_CELL_M: f64 = 2.0;

/// One tunnel, as it is saved, collided with and drawn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cave {
    pub generator: u32,
    pub material: MaterialId,
    /// Points along the tunnel's axis, from the mouth inward.
    pub path: Vec<Vec3>,
    /// The inner surface comes first, [`Cave::inner_vertices`] of them.
    pub vertices: Vec<Vec3>,
    pub inner_vertices: usize,
    pub triangles: Vec<[u32; 3]>,
    /// Squares cut from the heightfield, each named by its north-west sample.
    pub holes: Vec<Cell>,
}

impl Cave {
    /// Whether a point is in the tunnel.
    pub fn contains(&self, point: Vec3) -> bool {
        self.path.iter().any(|axis| axis.distance(point) < RADIUS_M)
    }
}

pub(crate) fn dig(terrain: &Terrain, seed: u64) -> Vec<Cave> {
    let mut stream = random_stream(seed, "caves");
    let mut caves: Vec<Cave> = Vec::new();
    let (columns, rows) = terrain.height_m.size();
    let tries = if terrain.cell_m <= COARSEST_CELL_M { SITES_TRIED } else { 0 };
    let sites: Vec<Cell> =
        (0..tries).map(|_| (stream.random_range(0..columns), stream.random_range(0..rows))).collect();
    let mut routes: Vec<_> =
        sites.into_iter().filter_map(|cell| Some((cell, route(terrain, cell, &mut stream)?))).collect();
    // The lowest mouths are the ones that can be walked up to.
    routes.sort_by(|a, b| a.1[0].y.total_cmp(&b.1[0].y));
    for (cell, path) in routes {
        let apart = caves
            .iter()
            .flat_map(|cave| &cave.path)
            .all(|other| path.iter().all(|point| point.distance(*other) > APART_M));
        if apart && caves.len() < MOST_CAVES {
            caves.push(shell(terrain, path, MaterialId(terrain.rock_material[cell]), &mut stream));
        }
    }
    caves
}

/// A winding way into the hill from a dry, steep, south-facing cell, if it stays under cover.
fn route(terrain: &Terrain, cell: Cell, stream: &mut impl Rng) -> Option<Vec<Vec3>> {
    let normal = terrain.normal(cell);
    let (place, is_wet) = (terrain.position(cell), |near: Cell| terrain.moisture[near] > 0.0);
    if !(0.5..0.8).contains(&normal.y)
        || normal.z < 0.15
        || terrain.cells_in(place - DRY_REACH_M, place + DRY_REACH_M).any(is_wet)
    {
        return None;
    }
    let mut heading = -normal.xz().normalize();
    // The lip stands out from the hill, so that its floor covers the first squares cut away.
    let mut point = terrain.point(cell) + (-1.2 * terrain.cell_m as f32 * heading).extend(FLOOR_M - 0.1).xzy();
    let mut path = Vec::new();
    for ring in 0..RINGS {
        let side = heading.perp() * COVER_RADII * RADIUS_M;
        let cover_m = [side, -side]
            .map(|side| terrain.height_at(point.xz() + side).unwrap_or(f32::MIN))
            .into_iter()
            .fold(f32::MAX, f32::min);
        if ring + 1 >= MOUTH_RINGS && cover_m < point.y + COVER_RADII * RADIUS_M {
            return None;
        }
        path.push(point);
        if ring + 1 >= MOUTH_RINGS {
            heading = Vec2::from_angle(stream.random_range(-SHARPEST_TURN_RAD..SHARPEST_TURN_RAD)).rotate(heading);
            point.y -= DESCENT_M;
        }
        point += (heading * RING_SPACING_M).extend(0.0).xzy();
    }
    Some(path)
}

fn shell(terrain: &Terrain, path: Vec<Vec3>, material: MaterialId, stream: &mut impl Rng) -> Cave {
    let cell_m = terrain.cell_m as f32;
    let mut vertices = Vec::new();
    let mut add_ring = |ring: usize, radius_m: f32, floor_m: f32| {
        let ahead = (path[(ring + 1).min(RINGS - 1)] - path[ring.saturating_sub(1)]).with_y(0.0).normalize();
        for side in 0..SIDES {
            let round = Vec2::from_angle(TAU * side as f32 / SIDES as f32) * radius_m * stream.random_range(0.92..1.08);
            vertices.push(path[ring] + ahead.cross(Vec3::Y) * round.x + Vec3::Y * round.y.max(-floor_m));
        }
    };
    // Rings run from the closed far end out to the lip, then back over the outside.
    for ring in (0..RINGS).rev() {
        let swell = match RINGS - ring {
            1 => 0.01,
            3 | 4 => 1.25,
            _ => 1.0,
        };
        add_ring(ring, RADIUS_M * swell, FLOOR_M);
    }
    for ring in 0..MOUTH_RINGS {
        let thickness_m = if ring == 0 { 0.4 } else { 0.3 + cell_m };
        add_ring(ring, RADIUS_M + thickness_m, f32::MAX);
    }
    let corner = |ring: usize, side: usize| (ring * SIDES + side % SIDES) as u32;
    let quads = (0..RINGS + MOUTH_RINGS - 1).flat_map(|ring| (0..SIDES).map(move |side| (ring, side)));
    let triangles = quads.flat_map(|(ring, side)| {
        let [a, b, c, d] =
            [corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side)];
        [[a, c, b], [a, d, c]]
    });

    let (mouth, ahead) = (path[0], (path[1] - path[0]).xz().normalize());
    let length_m = RING_SPACING_M * (MOUTH_RINGS - 1) as f32;
    let blocks_the_way = |&(column, row): &Cell| {
        let middle = terrain.position((column, row)) + 0.5 * cell_m;
        let (inward_m, beside_m) = ((middle - mouth.xz()).dot(ahead), (middle - mouth.xz()).perp_dot(ahead).abs());
        let rise_m = terrain.height_at(middle).map_or(f32::MAX, |ground_m| ground_m - mouth.y);
        (0.7 * cell_m..length_m).contains(&inward_m)
            && rise_m > -FLOOR_M - 0.3
            && Vec2::new(beside_m, rise_m).length() < RADIUS_M + 0.45 * cell_m
    };
    let holes =
        terrain.cells_in(mouth.xz() - 2.0 * length_m, mouth.xz() + 2.0 * length_m).filter(blocks_the_way).collect();
    Cave {
        generator: GENERATOR_VERSION,
        material,
        triangles: triangles.collect(),
        vertices,
        inner_vertices: RINGS * SIDES,
        holes,
        path,
    }
}
