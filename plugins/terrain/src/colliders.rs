//! The ground as bodies feel it.

use std::ops::Range;

use bevy::prelude::*;
use loadpath_bodies::{Body, EditSolids, Ground, Mobility, Physics, halt};
use loadpath_core::{Find, Lookup, Materials};
use loadpath_mechanics::Grid;

use crate::Terrain;

/// A body this far below the bedrock has gone over the edge of the map.
const ABYSS_M: f32 = 100.0;
/// A triangle on a collider's open edge may push sideways, and so catch a sliding box like a curb. Each
/// chunk therefore has a skirt that dips under its neighbors, and whose outer ring nothing can reach.
pub(crate) const SKIRT_CELLS: usize = 2;
/// The skirt drops by this share of a cell's width, and by at least [`LEAST_SKIRT_DROP_M`].
const SKIRT_SLOPE: f64 = 0.05;
/// Deeper than a resting body sinks into its contacts.
const LEAST_SKIRT_DROP_M: f64 = 0.03;

/// Rebuilds the collider of every chunk that has changed.
pub(crate) fn refresh(mut physics: ResMut<Physics>, mut terrain: ResMut<Terrain>, materials: Res<Materials>) {
    let fresh = !physics.has_ground();
    for chunk in (0..terrain.chunk_count()).filter(|&chunk| fresh || !terrain.chunks[chunk].collider_current) {
        physics.set_ground(chunk as u32, skirted_heights(&terrain, chunk), mean_friction(&terrain, &materials, chunk));
    }
    for (index, cave) in terrain.caves.iter().enumerate().filter(|_| fresh) {
        let shell = Ground::Shell { vertices: &cave.vertices, triangles: &cave.triangles };
        physics.set_ground((terrain.chunk_count() + index) as u32, shell, materials[cave.material].friction as f32);
    }
    terrain.chunks.iter_mut().for_each(|chunk| chunk.collider_current = true);
}

/// A chunk and its skirt, less the mouths of caves.
fn skirted_heights(terrain: &Terrain, chunk: usize) -> Ground<'static> {
    let own = terrain.chunk_samples(chunk);
    let skirted = |span: &Range<usize>, samples: usize| {
        span.start.saturating_sub(SKIRT_CELLS)..(span.end + SKIRT_CELLS).min(samples)
    };
    let (columns, rows) = (skirted(&own.0, terrain.height_m.columns()), skirted(&own.1, terrain.height_m.rows()));
    let drop_m = (SKIRT_SLOPE * terrain.cell_m).max(LEAST_SKIRT_DROP_M);
    let heights = Grid::from_fn(columns.len(), rows.len(), |x, z| {
        let cell = (columns.start + x, rows.start + z);
        let is_own = own.0.contains(&cell.0) && own.1.contains(&cell.1);
        (terrain.height_m[cell] - if is_own { 0.0 } else { drop_m }) as f32
    });
    let (min, max) = (terrain.position((columns.start, rows.start)), terrain.position((columns.end - 1, rows.end - 1)));
    let mouths = terrain.caves.iter().flat_map(|cave| &cave.holes);
    let inside =
        mouths.filter(|(x, z)| (columns.start..columns.end - 1).contains(x) && (rows.start..rows.end - 1).contains(z));
    let holes = inside.map(|(x, z)| (x - columns.start, z - rows.start)).collect();
    Ground::Heights { heights, center: min.midpoint(max), size: max - min, holes }
}

/// A collider has one friction coefficient, so it gets the chunk's mean.
fn mean_friction(terrain: &Terrain, materials: &Materials, chunk: usize) -> f32 {
    let frictions = terrain.chunk_cells(chunk).map(|cell| materials[terrain.surface(cell)].friction);
    let (sum, count) = frictions.fold((0.0, 0.0), |(sum, count), friction| (sum + friction, count + 1.0));
    (sum / count) as f32
}

/// Counts the bodies that have gone over the edge of the map, and removes them. A named one is being watched, so
/// it is only stopped.
pub(crate) fn remove_fallen(mut commands: Commands, bodies: Lookup<Body>, mut terrain: ResMut<Terrain>) {
    let abyss_m = terrain.floor_m as f32 - ABYSS_M;
    let fallen = bodies.in_order_where(|body| body.mobility == Mobility::Free && body.center.y < abyss_m);
    terrain.just_lost_bodies = !fallen.is_empty();
    terrain.fallen_bodies += fallen.len() as u64;
    for (id, body) in fallen {
        if body.name.is_some() {
            commands.queue(move |world: &mut World| halt(world, id));
            continue;
        }
        let solids = body.solids.clone();
        commands.queue(move |world: &mut World| {
            solids.into_iter().for_each(|solid| world.remove_solid(solid));
            world.sync_body(id);
        });
    }
}
