//! Lending the surface water to the ground, which takes some in and gives some back.
//!
//! In time-lapse the ground lives through more time than the surface. A pond that nothing feeds or drains takes the
//! whole exchange, so it fills or dries as it would in that time. A stream would have been renewed meanwhile, so it
//! takes only the clock's share, and flows as it does with no time-lapse.

use bevy::prelude::*;
use loadpath_core::Tick;
use loadpath_mechanics::{Grid, Portable, flow::sides};
use loadpath_terrain::{Cell, Groundwater, Ponds, Terrain, TimeLapse};

use crate::{EdgeKind, Fluids, SourceKind, sources::rain_m_s};

/// Shallower water than this joins nothing.
const JOINING_M: f64 = 1e-3;
/// Beds that differ by less than this are level.
const LEVEL_M: f64 = 1e-4;

pub(crate) fn post_ponds(
    fluids: Res<Fluids>,
    groundwater: Res<Groundwater>,
    mut ponds: ResMut<Ponds>,
    (time_lapse, tick): (Res<TimeLapse>, Res<Tick>),
) {
    if time_lapse.seepage_step_s(*tick).is_some() && (fluids.water_ledger.was_ever_used() || !groundwater.is_dry()) {
        *ponds = Ponds { depths_m: Some(fluids.water.depths()), rain_m_s: rain_m_s(fluids.rain_mm_h) };
    }
}

pub(crate) fn take_ponds_back(
    mut fluids: ResMut<Fluids>,
    mut ponds: ResMut<Ponds>,
    (terrain, time_lapse, tick): (Res<Terrain>, Res<TimeLapse>, Res<Tick>),
) {
    let Some((mut changes_m, step_s)) = ponds.depths_m.take().zip(time_lapse.seepage_step_s(*tick)) else { return };
    for row in 0..changes_m.rows() {
        changes_m
            .row_mut(row)
            .iter_mut()
            .zip(fluids.water.depth_row(row))
            .for_each(|(after_m, before_m)| *after_m -= before_m);
    }
    let skipped_m =
        if time_lapse.0 > 1.0 { renew(&mut changes_m, &fluids, &terrain, time_lapse.0, step_s) } else { 0.0 };
    let changed = changes_m.cells().filter(|&cell| changes_m[cell].abs() > 0.0);
    let gained_m: f64 = changed.map(|cell| fluids.water.add_depth(cell, changes_m[cell])).sum();
    fluids.water_ledger.soaked_m3 -= gained_m * terrain.cell_m().squared();
    fluids.water_ledger.skipped_m3 += skipped_m * terrain.cell_m().squared();
}

/// Takes off each body of water's changes what its springs, its sea and its outlets would have made up in the time that
/// was skipped. Returns the sum of what they gave.
fn renew(changes_m: &mut Grid<f64>, fluids: &Fluids, terrain: &Terrain, time_lapse: f64, step_s: f64) -> f64 {
    let (water, (columns, rows), edges) = (&fluids.water, changes_m.size(), fluids.edges.sides());
    let level_m = |cell: Cell| water.level_m(cell);
    let is_wet = Grid::from_fn(columns, rows, |column, row| {
        water.depth_m((column, row)) > JOINING_M || changes_m[(column, row)] > 0.0
    });
    let mut is_left = is_wet.map(|_| true);
    let (mut body, mut given_m) = (Vec::new(), 0.0);
    let mut sources: Vec<_> =
        fluids.sources.iter().filter_map(|source| Some((terrain.cell_at(source.at)?, source))).collect();
    for seed in changes_m.cells() {
        if !is_wet[seed] || !std::mem::take(&mut is_left[seed]) {
            continue;
        }
        body.clear();
        body.push(seed);
        let (mut supply_m3_s, mut has_outlet, mut next) = (0.0, false, 0);
        while let Some(&cell) = body.get(next) {
            next += 1;
            for ((near, face), edge) in sides(&is_left, cell).into_iter().zip(edges) {
                if near == cell && *edge != EdgeKind::Wall {
                    has_outlet = true;
                    supply_m3_s += if *edge == EdgeKind::Open { 0.0 } else { f64::INFINITY };
                } else if is_wet[near] {
                    let is_joined = water.crest_m(face) < level_m(cell).max(level_m(near));
                    body.extend((is_joined && std::mem::take(&mut is_left[near])).then_some(near));
                } else {
                    // Water runs off over lower ground, as a spring on a hillside does, and spreads over level ground.
                    let rise_m = water.bed_m(near).max(water.crest_m(face)) - water.bed_m(cell);
                    has_outlet |= rise_m < -JOINING_M;
                    body.extend((rise_m.abs() <= LEVEL_M && std::mem::take(&mut is_left[near])).then_some(near));
                }
            }
        }
        for (_, source) in sources.extract_if(.., |(cell, _)| !is_left[*cell] && body.contains(cell)) {
            has_outlet |= source.kind == SourceKind::Drain;
            supply_m3_s += if source.kind == SourceKind::Spring { source.rate } else { 0.0 };
        }
        let lost_m: f64 = body.iter().map(|&cell| (-changes_m[cell]).max(0.0)).sum();
        let supply_m = supply_m3_s * step_s * (time_lapse - 1.0) / terrain.cell_m().squared();
        let of_losses = (1.0 - supply_m / lost_m).max(time_lapse.recip());
        let (of_losses, of_gains) =
            (if supply_m > 0.0 { of_losses } else { 1.0 }, if has_outlet { time_lapse.recip() } else { 1.0 });
        for &cell in &body {
            let kept_m = changes_m[cell] * if changes_m[cell] < 0.0 { of_losses } else { of_gains };
            given_m += kept_m - std::mem::replace(&mut changes_m[cell], kept_m);
        }
    }
    given_m
}
