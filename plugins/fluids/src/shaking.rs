//! Water on ground that shakes.

use bevy::{math::DVec2, prelude::*};
use loadpath_core::clock::SLOW_STEP_S;

use crate::Fluids;

/// An inbox for the ground's mean acceleration, east and south in m/s², over the fluids' step that ends with this tick.
/// That step empties it.
#[derive(Resource, Default)]
pub struct Shaking(pub DVec2);

/// The world is seen from the moving ground, so all water feels −a.
pub(crate) fn shake_water(mut shaking: ResMut<Shaking>, mut fluids: ResMut<Fluids>) {
    let change_m_s = -std::mem::take(&mut shaking.0) * SLOW_STEP_S;
    if change_m_s == DVec2::ZERO {
        return;
    }
    let water = &mut fluids.water;
    let (columns, rows) = water.size();
    for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let depth_m = water.depth_m(cell);
        if depth_m > 0.0 {
            water.set(cell, depth_m, (DVec2::from(water.velocity_m_s(cell)) + change_m_s).into());
        }
    }
}
