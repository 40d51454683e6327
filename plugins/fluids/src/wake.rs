//! What the water feels of a solid: its drag, and nothing else. Solids take up no room in it.

use bevy::{math::DVec2, prelude::*};
use loadpath_core::TICK_S;
use loadpath_mechanics::{WATER_DENSITY_KG_M3, flow::ShallowWater};
use loadpath_terrain::Cell;

use crate::immersion::THINNEST_M;

/// In one tick, a solid brings the water in its cell at most this share of the way to its own velocity.
/// The whole reaction goes into that one cell, which may hold little water.
const MOST_WAKE_SHARE: f64 = 0.2;

/// The reaction to a solid's drag, which the water in one cell takes.
pub(crate) struct Wake {
    pub cell: Cell,
    pub drag_n: Vec2,
    pub solid_m_s: Vec2,
}

impl Wake {
    /// Returns whether the water took less than the whole reaction.
    pub fn push(&self, water: &mut ShallowWater, cell_area_m2: f64) -> bool {
        let (depth_m, current) = (water.depth_m(self.cell), DVec2::from(water.velocity_m_s(self.cell)));
        let change = -self.drag_n.as_dvec2() * TICK_S / (WATER_DENSITY_KG_M3 * cell_area_m2 * depth_m.max(THINNEST_M));
        let allowed = change.clamp_length_max(MOST_WAKE_SHARE * current.distance(self.solid_m_s.as_dvec2()));
        water.set(self.cell, depth_m, (current + allowed).into());
        allowed != change || depth_m < THINNEST_M
    }
}
