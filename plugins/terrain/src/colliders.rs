//! The ground as bodies feel it.

use std::ops::Range;

use bevy::prelude::*;
use loadpath_bodies::{Body, EditSolids, Ground, Mobility, Physics};
use loadpath_core::{ById, Materials};
use loadpath_mechanics::Grid;

use crate::{Cover, Slides, Terrain};

/// A body this far below the bedrock has gone over the edge of the map.
const ABYSS_M: f32 = 100.0;
/// A triangle on a collider's open edge may push sideways, and so catch a sliding box like a curb. Each
/// chunk therefore has a skirt that dips under its neighbors, and whose outer ring nothing can reach.
pub(crate) const SKIRT_CELLS: usize = 2;
const SKIRT_SLOPE: f64 = 0.05;
const LEAST_SKIRT_DROP_M: f64 = 0.03;

/// Rebuilds the collider of every chunk that has changed.
pub(crate) fn refresh(world: &mut World) {
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        let (terrain, materials) = (world.resource::<Terrain>(), world.resource::<Materials>());
        let fresh = !physics.has_ground();
        for chunk in (0..terrain.chunk_count()).filter(|&chunk| fresh || !terrain.chunks[chunk].collider_current) {
            let own = terrain.chunk_samples(chunk);
            let skirted = |span: &Range<usize>, samples: usize| {
                span.start.saturating_sub(SKIRT_CELLS)..(span.end + SKIRT_CELLS).min(samples)
            };
            let (columns, rows) =
                (skirted(&own.0, terrain.height_m.columns()), skirted(&own.1, terrain.height_m.rows()));
            let drop_m = (SKIRT_SLOPE * terrain.cell_m).max(LEAST_SKIRT_DROP_M);
            let heights = Grid::from_fn(columns.len(), rows.len(), |x, z| {
                let cell = (columns.start + x, rows.start + z);
                let is_own = own.0.contains(&cell.0) && own.1.contains(&cell.1);
                (terrain.height_m[cell] - if is_own { 0.0 } else { drop_m }) as f32
            });
            let (min, max) =
                (terrain.position((columns.start, rows.start)), terrain.position((columns.end - 1, rows.end - 1)));
            let mouths = terrain.caves.iter().flat_map(|cave| &cave.holes);
            let inside = mouths.filter(|(x, z)| {
                (columns.start..columns.end - 1).contains(x) && (rows.start..rows.end - 1).contains(z)
            });
            let holes = inside.map(|(x, z)| (x - columns.start, z - rows.start)).collect();
            // A collider has one friction coefficient, so it gets the chunk's mean.
            let (sum, count) = terrain
                .chunk_cells(chunk)
                .fold((0.0, 0.0), |(sum, count), cell| (sum + materials[terrain.surface(cell)].friction, count + 1.0));
            physics.set_ground(
                chunk as u32,
                Ground::Heights { heights, center: min.midpoint(max), size: max - min, holes },
                (sum / count) as f32,
            );
        }
        for (index, cave) in terrain.caves.iter().enumerate().filter(|_| fresh) {
            let shell = Ground::Shell { vertices: &cave.vertices, triangles: &cave.triangles };
            physics.set_ground((terrain.chunk_count() + index) as u32, shell, materials[cave.material].friction as f32);
        }
    });
    world.resource_mut::<Terrain>().chunks.iter_mut().for_each(|chunk| chunk.collider_current = true);
}

pub(crate) fn rebuild(world: &mut World) -> Result<(), String> {
    let terrain = world.resource::<Terrain>();
    let sizes = [world.resource::<Cover>().water_m.size(), world.resource::<Slides>().depths().size()];
    if !terrain.is_consistent(world.resource()) || sizes != [terrain.height_m.size(); 2] {
        return Err("the terrain's grids and materials do not agree".into());
    }
    refresh(world);
    Ok(())
}

pub(crate) fn remove_fallen(world: &mut World) {
    let abyss = world.resource::<Terrain>().floor_m as f32 - ABYSS_M;
    // A named body is being watched, so it goes on falling.
    let fallen =
        world.all_where::<Body>(|body| body.mobility == Mobility::Free && body.center.y < abyss && body.name.is_none());
    let fallen: Vec<_> = fallen.into_iter().map(|(id, body)| (id, body.solids.clone())).collect();
    world.resource_mut::<Terrain>().just_lost_bodies = !fallen.is_empty();
    for (body, solids) in fallen {
        solids.into_iter().for_each(|solid| world.remove_solid(solid));
        world.sync_body(body);
        world.resource_mut::<Terrain>().fallen_bodies += 1;
    }
}
