//! The force on a hull, beyond the buoyancy of its parts.
//!
//! Each part is buoyed as if the fluid were on all sides of it. So on each face that looks into a compartment, the
//! pressure outside is taken off, and that of what the compartment holds is put on. The sum is the lift of the
//! compartment under the surface, less the weight of what it holds.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Body, Load, Solids};
use loadpath_core::Id;
use loadpath_mechanics::GRAVITY_M_S2;

use super::hold::Hold;
use crate::{
    buoyancy::{STIFFNESS_AS_MASS_S2, WAVE_MAKING_S},
    immersion::{ColumnCache, FluidView},
    implicit::{Inertia, Screw},
    pieces::Tilt,
};

/// A compartment that lacks less than this share of its volume to close its last vent has trapped its air.
const SEALING_SHARE: f32 = 0.01;

/// All is about the body's center.
pub(crate) struct HullForce {
    /// By Archimedes' principle, so that still water never drives a hull along.
    pub total: Screw,
    pub give: Inertia,
    /// Whether the compartments give any lift.
    pub floats: bool,
    on_parts: BTreeMap<Id, Screw>,
}

impl HullForce {
    pub(super) fn new() -> Self {
        Self { total: Screw::default(), give: Inertia::ZERO, floats: false, on_parts: BTreeMap::new() }
    }

    /// Adds a compartment that holds this volume, up to this level.
    pub(super) fn add(&mut self, hold: &Hold, held_m3: f32, level_m: f32, view: &FluidView, body: &Body) {
        let (density_kg_m3, offset) = (view.density_kg_m3(), Vec3A::from(hold.origin - body.center));
        let weight_n_m3 = density_kg_m3 * GRAVITY_M_S2 as f32;
        let (mut cache, mut immersed_m3, mut top_m) = (ColumnCache::default(), 0.0, f32::NEG_INFINITY);
        let still_m_s = view.held.map_or(0.0, |held| held.velocity.y);
        for piece in &hold.pieces {
            let outside_m = hold.outside_m(view, piece.arm, &mut cache);
            let (outside, inside) = (piece.under(outside_m), piece.under(level_m));
            let arm = offset + outside.arm;
            let rising_m_s = (body.velocity + body.spin.cross(arm.into())).y - still_m_s;
            let lift_n = weight_n_m3 * (outside.volume_m3 - WAVE_MAKING_S * outside.waterplane_m2 * rising_m_s);
            self.total = self.total
                + Screw::force_at(arm, Vec3A::Y * lift_n)
                + Screw::force_at(offset + inside.arm, Vec3A::NEG_Y * weight_n_m3 * inside.volume_m3);
            self.give.add_along(arm, Vec3A::Y, weight_n_m3 * outside.waterplane_m2 * STIFFNESS_AS_MASS_S2);
            (immersed_m3, top_m) = (immersed_m3 + outside.volume_m3, top_m.max(outside_m));
        }
        self.floats |= immersed_m3 > held_m3;
        // What is held above the surface outside has inertia too, or a full tub would fall faster than a stone.
        if held_m3 > immersed_m3 {
            let carried_kg_m3 = density_kg_m3 * (1.0 - immersed_m3 / held_m3);
            for inside in hold.pieces.iter().map(|piece| piece.under(level_m)) {
                self.give.add_point(offset + inside.arm, carried_kg_m3 * inside.volume_m3);
            }
        }

        let sealing_m3 = SEALING_SHARE * hold.compartment.volume_m3;
        let trapped = !hold.compartment.rims.is_empty() && held_m3 + sealing_m3 >= hold.vented_m3();
        let air_m = if trapped { (top_m - hold.rim_heights_m().fold(level_m, f32::max)).max(0.0) } else { 0.0 };
        for facets in hold.compartment.skin.chunk_by(|a, b| a.part == b.part) {
            let (mut force, mut torque) = (Vec3A::ZERO, Vec3A::ZERO);
            for facet in facets {
                let (arm, tilt) = (hold.axes * facet.center, Tilt::of(hold.axes, facet.size));
                let [(inside_m, inside_m2), (outside_m, outside_m2)] =
                    [level_m, hold.outside_m(view, arm, &mut cache)].map(|surface_m| head(tilt, surface_m - arm.y));
                let (head_m, push_n_m) = (inside_m + air_m - outside_m, hold.axes * facet.area_m2 * weight_n_m3);
                force += push_n_m * head_m;
                torque += ((offset + arm) * head_m + inside_m2 - outside_m2).cross(push_n_m);
            }
            let sum = self.on_parts.entry(facets[0].part).or_default();
            *sum = *sum + Screw { linear: force.as_dvec3(), angular: torque.as_dvec3() };
        }
    }

    /// A load for each solid of the body, whose inertia is `mass`. Each has the pressure on it. What those lack of the
    /// total is shared out as weight is, which strains nothing.
    pub fn loads(&self, solids: &impl Solids, id: Id, body: &Body, mass: &Inertia) -> Vec<Load> {
        let rest = mass.solve(self.on_parts.values().fold(self.total, |rest, part| rest - *part));
        let load = |&on: &Id| {
            let (solid, pose) = solids.placed(on)?;
            let share = Inertia::of_solid(solid, pose, body.center).times(rest);
            let mut load = Load { body: id, on, at: pose.at, force_n: Vec3::ZERO, torque_nm: Vec3::ZERO };
            (share + self.on_parts.get(&on).copied().unwrap_or_default()).add_to(&mut load, body.center);
            Some(load)
        };
        body.solids.iter().filter_map(load).collect()
    }
}

/// The mean head on a rectangle whose center is this deep, and its first moment about that center.
fn head(tilt: Tilt, depth_m: f32) -> (f32, Vec3A) {
    let (share, height_m) = (tilt.share_under(depth_m), tilt.per_height.recip());
    if share == 1.0 {
        return (depth_m, tilt.downward * height_m / 6.0);
    }
    let mean_m = 0.5 * height_m * share * share;
    (mean_m, tilt.downward * mean_m * (1.0 - 2.0 / 3.0 * share))
}
