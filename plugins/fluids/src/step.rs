//! One 20 Hz update of both fluids.

use bevy::prelude::*;
use loadpath_core::{Materials, Tick, clock::SLOW_STEP_S};
use loadpath_mechanics::{
    Portable, WATER_DENSITY_KG_M3,
    flow::{Crests, Forcing, Resistance, SUBSTEP_CEILING},
    sediment::strickler_n,
};
use loadpath_terrain::{CHUNK_CELLS, Cell, NewRock, Terrain, TimeLapse, Walls};

use crate::{EdgeKind, Fluids, Waterworks, sources::rain_m_s};

/// How fast lava under enough water turns to rock. It is a game's rate.
const QUENCH_M_S: f64 = 0.25;
/// Cooling and freezing 1 m³ of basalt gives some 4 GJ, and boiling 1 m³ of water takes 2.6 GJ.
const WATER_PER_LAVA: f64 = 1.5;
/// Lava flows at the clock's pace, so in a greater time-lapse than this it would freeze into a tower on its vent.
const FASTEST_COOLING: f64 = 100.0;
/// An absorbing edge calms one of this many parts of the map's width.
const ABSORBING_PARTS: usize = 6;
/// Steam is only drawn, so a sample of the boiling cells will do.
const MOST_STEAM_POINTS: usize = 64;
/// A cell in which less lava than this froze in one update shows no steam.
const LEAST_STEAMING_M: f64 = 1e-4;

/// Feeds the sources, moves lava and then water, quenches where they meet, cools the lava, and closes the ledgers.
pub(crate) fn step(
    mut fluids: ResMut<Fluids>,
    (mut rock, mut works): (ResMut<NewRock>, ResMut<Waterworks>),
    terrain: Res<Terrain>,
    walls: Res<Walls>,
    materials: Res<Materials>,
    tick: Res<Tick>,
    time_lapse: Res<TimeLapse>,
) {
    let fluids = &mut *fluids;
    let end_s = Tick(tick.0 + 1).seconds();
    fluids.steps += 1;
    fluids.tsunamis.retain(|(tsunami, start_s)| end_s < start_s + tsunami.duration);
    for source in fluids.sources.clone() {
        fluids.pour(&terrain, &source.pour_during(SLOW_STEP_S));
    }
    let crests = works.crests(&terrain, &walls);
    let molten = flow_lava(fluids, &terrain, &crests);
    follow_ground(fluids, &terrain, &materials);
    fluids.water.set_walls(&crests);
    flow_water(fluids, &terrain, &mut works, &molten, end_s);
    quench(fluids, &terrain, &molten, &mut rock);
    let cooling_s = SLOW_STEP_S * time_lapse.0.min(FASTEST_COOLING);
    for (cell, depth_m) in fluids.lava.cool(&fluids.cooling, fluids.lava_kind.density_kg_m3, cooling_s) {
        fluids.lava_ledger.phase_change_m3 += depth_m * terrain.cell_m().squared();
        rock.0.push((cell, depth_m, fluids.lava_rock));
    }

    let Fluids { water, lava, wall_loads, .. } = fluids;
    wall_loads.clear();
    walls.add_pressure_loads(
        &terrain,
        WATER_DENSITY_KG_M3,
        |cell, _| (water.bed_m(cell), water.depth_m(cell)),
        wall_loads,
    );
    if !molten.is_empty() {
        walls.add_pressure_loads(
            &terrain,
            fluids.lava_kind.density_kg_m3,
            |cell, _| (terrain.heights()[cell], lava.depths()[cell]),
            wall_loads,
        );
    }
    fluids.water_ledger.close_step(water.volume_m3());
    fluids.lava_ledger.close_step(if molten.is_empty() { 0.0 } else { lava.volume_m3() });
}

/// Returns the cells that hold lava.
fn flow_lava(fluids: &mut Fluids, terrain: &Terrain, crests: &Crests) -> Vec<Cell> {
    let Fluids { lava, lava_kind, cooling, lava_ledger, edges, .. } = fluids;
    let resistance = Resistance::Cooling(*lava_kind, cooling);
    lava_ledger.tally.advance(SLOW_STEP_S, SUBSTEP_CEILING, |left_s, tally| {
        lava.substep(left_s, resistance, terrain.heights(), crests, tally)
    });

    let (columns, rows) = terrain.heights().size();
    let mut molten = lava.covered();
    molten.retain(|&(column, row)| {
        let on_side = [column == 0, column + 1 == columns, row == 0, row + 1 == rows];
        let leaves = on_side.into_iter().zip(edges.sides()).any(|(on, side)| on && *side != EdgeKind::Wall);
        if leaves {
            lava_ledger.tally.edge_inflow_m3 +=
                lava.add_depth((column, row), f64::NEG_INFINITY) * terrain.cell_m().squared();
        }
        !leaves
    });
    molten
}

fn flow_water(fluids: &mut Fluids, terrain: &Terrain, works: &mut Waterworks, molten: &[Cell], end_s: f64) {
    let Fluids { water, lava, water_ledger, edges, tsunamis, rain_mm_h, lava_cells, .. } = fluids;
    for &cell in lava_cells.iter().chain(molten) {
        water.bed_row_mut(cell.1)[cell.0] = terrain.heights()[cell] + lava.depths()[cell];
    }
    molten.clone_into(lava_cells);
    let (layout, added_m3) = (works.begin(terrain, water), &mut water_ledger.added_m3);
    water_ledger.tally.advance(SLOW_STEP_S, SUBSTEP_CEILING, |left_s, tally| {
        let forcing = Forcing { edges: edges.at(end_s - left_s, tsunamis), rain_m_s: rain_m_s(*rain_mm_h) };
        let step_s = water.substep(left_s, &forcing, tally);
        *added_m3 += works.run(&layout, water, end_s - left_s, step_s);
        step_s
    });
    for (side, kind) in edges.sides().into_iter().enumerate() {
        if let EdgeKind::Absorbing { level } = *kind {
            let across = if side < 2 { water.size().0 } else { water.size().1 };
            water_ledger.tally.edge_inflow_m3 +=
                water.absorb(side, across.div_ceil(ABSORBING_PARTS), level, SLOW_STEP_S);
        }
    }
}

/// Gives the water its bed and Manning's n wherever the ground has changed.
fn follow_ground(fluids: &mut Fluids, terrain: &Terrain, materials: &Materials) {
    let manning_n: Vec<f64> = materials.iter().map(|(_, material)| material.manning_n).collect();
    let across = (terrain.heights().columns() - 1).div_ceil(CHUNK_CELLS);
    fluids.bed_revisions.resize(terrain.chunk_count() / across, None);
    for (band, known) in fluids.bed_revisions.iter_mut().enumerate() {
        let revision = (band * across..(band + 1) * across).map(|chunk| terrain.chunk_revision(chunk)).sum();
        if known.replace(revision) != Some(revision) {
            for row in terrain.chunk_samples(band * across).1 {
                let roughness = terrain.surface_row(row).enumerate().map(|(column, material)| {
                    let stones = terrain.riprap().get(&(column, row)).map(|&stone_m| strickler_n(stone_m.into()));
                    stones.unwrap_or(manning_n[usize::from(material.0)])
                });
                fluids.water.set_manning_row(row, roughness);
                fluids.water.bed_row_mut(row).copy_from_slice(terrain.heights().row(row));
            }
        }
    }
}

/// Where the two meet, water boils off and lava becomes rock.
fn quench(fluids: &mut Fluids, terrain: &Terrain, molten: &[Cell], rock: &mut NewRock) {
    let (first, area_m2) = (rock.0.len(), terrain.cell_m().squared());
    for &cell in molten {
        let frozen_m =
            -fluids.lava.add_depth(cell, -(QUENCH_M_S * SLOW_STEP_S).min(fluids.water.depth_m(cell) / WATER_PER_LAVA));
        if frozen_m > 0.0 {
            fluids.lava_ledger.phase_change_m3 += frozen_m * area_m2;
            fluids.water_ledger.phase_change_m3 -= fluids.water.add_depth(cell, -frozen_m * WATER_PER_LAVA) * area_m2;
            rock.0.push((cell, frozen_m, fluids.lava_rock));
        }
    }
    let boiling = rock.0[first..].iter().filter(|(_, frozen_m, _)| *frozen_m > LEAST_STEAMING_M);
    let spaced = boiling.step_by(1 + (rock.0.len() - first) / MOST_STEAM_POINTS);
    fluids.steam = spaced
        .map(|&(cell, ..)| {
            terrain.point(cell) + Vec3::Y * (fluids.lava.depths()[cell] + fluids.water.depth_m(cell)) as f32
        })
        .collect();
}
