//! The ground as bodies feel it.

use bevy::prelude::*;
use loadpath_bodies::{Body, EditSolids, Ground, Mobility, Physics, SKIRT_CELLS, halt};
use loadpath_core::{Find, Lookup, Materials};
use loadpath_mechanics::Grid;

use crate::{Cell, Terrain};

/// A body this far below the bedrock has gone over the edge of the map.
const ABYSS_M: f32 = 100.0;
/// A chunk's skirt drops by this share of a cell's width, and by at least [`LEAST_SKIRT_DROP_M`].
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

/// A chunk and its skirt, less the mouths of caves and what lies beyond the map.
fn skirted_heights(terrain: &Terrain, chunk: usize) -> Ground<'static> {
    let (columns, rows) = terrain.chunk_samples(chunk);
    let on_map = |(x, z): Cell| {
        let cell = ((columns.start + x).checked_sub(SKIRT_CELLS)?, (rows.start + z).checked_sub(SKIRT_CELLS)?);
        terrain.has_cell(cell).then_some(cell)
    };
    let drop_m = (SKIRT_SLOPE * terrain.cell_m).max(LEAST_SKIRT_DROP_M);
    let heights = Grid::from_fn(columns.len() + 2 * SKIRT_CELLS, rows.len() + 2 * SKIRT_CELLS, |x, z| {
        let cell = on_map((x, z)).unwrap_or((columns.start, rows.start));
        let is_own = columns.contains(&cell.0) && rows.contains(&cell.1);
        (terrain.height_m[cell] - if is_own { 0.0 } else { drop_m }) as f32
    });
    let squares = heights.cells().filter(|&(x, z)| x + 1 < heights.columns() && z + 1 < heights.rows());
    let mut holes: Vec<Cell> = squares.filter(|&(x, z)| on_map((x, z)).and(on_map((x + 1, z + 1))).is_none()).collect();
    let in_piece = |&(x, z): &Cell| {
        let square = ((x + SKIRT_CELLS).checked_sub(columns.start)?, (z + SKIRT_CELLS).checked_sub(rows.start)?);
        (square.0 + 1 < heights.columns() && square.1 + 1 < heights.rows()).then_some(square)
    };
    holes.extend(terrain.caves.iter().flat_map(|cave| &cave.holes).filter_map(in_piece));
    let (min, max) = (terrain.position((columns.start, rows.start)), terrain.position((columns.end - 1, rows.end - 1)));
    let size = max - min + 2.0 * SKIRT_CELLS as f32 * terrain.cell_m as f32;
    Ground::Heights { heights, center: min.midpoint(max), size, holes }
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
