//! The worst that the water has done at each cell, since the world was opened or last went back in time.

use bevy::prelude::*;
use loadpath_core::{
    Phase, Tick,
    clock::{TICKS_PER_SLOW_STEP, every},
};
use loadpath_fluids::{ARRIVED_M, Fluids};
use loadpath_mechanics::Grid;

use crate::{Overlay, ViewSystems};

/// The greatest depth, the greatest speed and the time of arrival. They are NaN where no water has been.
#[derive(Resource, Default)]
pub(crate) struct HighWater {
    maps: Grid<[f32; 3]>,
    last: Tick,
}

impl HighWater {
    /// The cells' values, if the overlay is one of the three.
    pub fn map(&self, overlay: Overlay) -> Option<impl Fn(usize) -> Option<f64>> {
        let place = [Overlay::MaxDepth, Overlay::MaxSpeed, Overlay::Arrival].iter().position(|&own| own == overlay)?;
        Some(move |index: usize| Some(f64::from(self.maps.values().get(index)?[place])).filter(|value| !value.is_nan()))
    }

    pub fn greatest(&self, overlay: Overlay) -> f64 {
        self.map(overlay).map_or(0.0, |map| (0..self.maps.values().len()).filter_map(map).fold(0.0, f64::max))
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<HighWater>()
        .add_systems(FixedUpdate, note.in_set(Phase::Scoring).run_if(every(TICKS_PER_SLOW_STEP)))
        .add_systems(PostUpdate, forget.in_set(ViewSystems::Rebuild));
}

fn forget(mut high: ResMut<HighWater>, tick: Res<Tick>) {
    // A new world may have run up to its first frame already. Maps that were noted just now are its own, and are kept.
    if high.last.0 > tick.0 || high.last.0 + 2 * TICKS_PER_SLOW_STEP < tick.0 {
        *high = default();
    }
}

fn note(mut high: ResMut<HighWater>, fluids: Res<Fluids>, tick: Res<Tick>) {
    let (water, (columns, rows)) = (fluids.water(), fluids.water().size());
    if std::mem::replace(&mut high.last, *tick).0 + TICKS_PER_SLOW_STEP != tick.0 || high.maps.size() != (columns, rows)
    {
        high.maps = Grid::filled(columns, rows, [f32::NAN; 3]);
    }
    for row in 0..rows {
        let [east, south] = water.velocity_rows(row);
        let cells = high.maps.row_mut(row).iter_mut().zip(water.depth_row(row)).zip(east.iter().zip(south));
        for (([deepest, fastest, arrival], &depth_m), (east, south)) in cells.filter(|cell| *cell.0.1 > ARRIVED_M) {
            *deepest = deepest.max(depth_m as f32);
            *fastest = fastest.max(((east * east + south * south) as f32).sqrt());
            *arrival = arrival.min(tick.seconds() as f32);
        }
    }
}
