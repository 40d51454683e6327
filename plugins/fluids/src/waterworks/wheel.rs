//! Undershot wheels: the stream's push on their paddles, and the pumps and hinges that they drive.

use std::f64::consts::TAU;

use bevy::{math::DVec2, prelude::*};
use loadpath_bodies::{Body, Load, Loads, Mobility, Pivot, SolidQuery, Solids};
use loadpath_core::{Find, Id, Lookup, TICK_S};
use loadpath_mechanics::{GRAVITY_M_S2, Portable, WATER_DENSITY_KG_M3, flow::ShallowWater, hydraulics::paddled_kg_s};
use loadpath_terrain::Terrain;

use super::{
    Device, REACH_M, Waterworks, WorkKind, layout,
    passing::{LEAST_LIFT_M, PUMP_EFFICIENCY},
};
use crate::Fluids;

/// Paddles reach in by this share of the radius.
pub const PADDLE_SHARE: f64 = 0.4;
/// The mass at the rim, for each meter of radius and of width, and the time in which its bearings slow it. Both are game rules.
const RIM_KG_M2: f64 = 120.0;
const COASTING_S: f64 = 30.0;
/// In a tick, the paddles bring the water at most this share of the way to their own speed.
const MOST_SLOWING: f64 = 0.2;

/// A hinge that a wheel turns, one turn for one.
struct Shaft {
    ends: Vec<(Id, Id, f32)>,
    at: Vec3,
    axis: Vec3,
    spin_rad_s: f64,
    inertia_kg_m2: f64,
}

fn shaft(near: Vec2, axle: Vec3, pivots: &Lookup<Pivot>, solids: &SolidQuery) -> Option<Shaft> {
    let placed = pivots
        .in_order_where(|pivot| pivot.hinge)
        .into_iter()
        .filter_map(|(_, pivot)| Some((pivot, solids.body(pivot.body)?.pose * pivot.frames[0])));
    let distance_m = |at: Vec3| at.xz().distance(near);
    let (pivot, frame) = placed
        .filter(|found| distance_m(found.1.at) <= REACH_M)
        .min_by(|a, b| distance_m(a.1.at).total_cmp(&distance_m(b.1.at)))?;
    let axis = frame.rotation * Vec3::X;
    let axis = if axis.dot(axle + 0.1 * Vec3::Y) < 0.0 { -axis } else { axis };
    let inertia_kg_m2 = |body: &Body| {
        let parts = body.solids.iter().filter_map(|&id| solids.placed(id));
        let own = |size: Vec3| size.reject_from(axis).length_squared() / 12.0;
        parts
            .map(|(solid, pose)| {
                solid.mass_kg
                    * ((pose.at - frame.at).reject_from(axis).length_squared()
                        + own(2.0 * solid.shape.reach(pose.rotation)))
            })
            .sum::<f32>()
    };
    let free = [Some(pivot.body), pivot.other].into_iter().flatten().filter_map(|id| Some((id, solids.body(id)?)));
    let mut free: Vec<_> = free.filter(|(_, body)| body.mobility == Mobility::Free).collect();
    // The lighter side is the one that turns, and the other takes the reaction.
    free.sort_by(|a, b| a.1.mass_kg.total_cmp(&b.1.mass_kg));
    let signed = || free.iter().zip([1.0, -1.0]);
    Some(Shaft {
        ends: signed().filter_map(|((id, body), sign)| Some((*id, *body.solids.first()?, sign))).collect(),
        at: frame.at,
        axis,
        spin_rad_s: signed().map(|((_, body), sign)| sign * body.spin.dot(axis)).sum::<f32>().into(),
        inertia_kg_m2: inertia_kg_m2(free.first()?.1).into(),
    })
}

impl Device {
    /// The way that a wheel's lowest paddle moves when it turns right-handed about its axle.
    fn forward(&self) -> DVec2 {
        -(self.spec.to - self.spec.from).perp().as_dvec2().normalize_or_zero()
    }

    /// The power that a pump would take to run at its full rate.
    fn demand_w(&self) -> f64 {
        let WorkKind::Pump { rate, head } = self.spec.kind else { return 0.0 };
        let lift_m = self.levels_m[1] - self.levels_m[0];
        let flow_m3_s = self.open_share * loadpath_mechanics::hydraulics::pump_m3_s(rate, head, lift_m);
        WATER_DENSITY_KG_M3 * GRAVITY_M_S2 * flow_m3_s * lift_m.max(LEAST_LIFT_M) / PUMP_EFFICIENCY
    }

    /// Measures the stream at a wheel, and slows it by the force that the paddles have taken.
    fn dip(&mut self, terrain: &Terrain, water: &mut ShallowWater, axle_m: f64, radius_m: f64) {
        let (cells, forward) = (layout::cells(terrain, &self.spec), self.forward());
        let dipped_m = |water: &ShallowWater, cell| {
            (water.level_m(cell) - axle_m + radius_m).min(water.depth_m(cell)).min(PADDLE_SHARE * radius_m).max(0.0)
        };
        let (width_m, rim_m_s) = (self.spec.length_m() / cells.len() as f64, self.spin_rad_s * radius_m);
        let (mut area_m2, mut flow_m3_s) = (0.0, 0.0);
        for cell in cells {
            let (own_m2, depth_m, velocity) =
                (width_m * dipped_m(water, cell), water.depth_m(cell), DVec2::from(water.velocity_m_s(cell)));
            let speed_m_s = velocity.dot(forward);
            if own_m2 > 0.0 && (speed_m_s + depth_m).is_finite() {
                let share = paddled_kg_s(own_m2, speed_m_s, rim_m_s) * TICK_S
                    / (WATER_DENSITY_KG_M3 * depth_m * terrain.cell_m().squared());
                water.set(cell, depth_m, (velocity + forward * (rim_m_s - speed_m_s) * share.min(MOST_SLOWING)).into());
                (area_m2, flow_m3_s) = (area_m2 + own_m2, flow_m3_s + own_m2 * speed_m_s);
            }
        }
        (self.dipped_m2, self.flow_m3_s) = (area_m2, flow_m3_s);
    }

    pub(super) fn stream_m_s(&self) -> f64 {
        if self.dipped_m2 > 0.0 { self.flow_m3_s / self.dipped_m2 } else { 0.0 }
    }
}

/// Turns each wheel by one tick. A pump loads it to half the stream's speed at most, where it gives the most power.
pub(crate) fn turn(
    mut works: ResMut<Waterworks>,
    mut fluids: ResMut<Fluids>,
    mut loads: ResMut<Loads>,
    (terrain, pivots, solids): (Res<Terrain>, Lookup<Pivot>, SolidQuery),
) {
    works.devices.iter_mut().for_each(|device| device.power_w = None);
    for place in 0..works.devices.len() {
        let WorkKind::Wheel { axle, radius, drives } = works.devices[place].spec.kind else { continue };
        let pump = drives.and_then(|at| works.place_near(at, |kind| matches!(kind, WorkKind::Pump { .. })));
        let demand_w =
            pump.map_or(0.0, |pump| works.devices[pump].demand_w() - works.devices[pump].power_w.unwrap_or(0.0));
        let wheel = &mut works.devices[place];
        let along = (wheel.spec.to - wheel.spec.from).normalize_or_zero().extend(0.0).xzy();
        let shaft = drives.filter(|_| pump.is_none()).and_then(|at| shaft(at, along, &pivots, &solids));
        wheel.spin_rad_s = shaft.as_ref().map_or(wheel.spin_rad_s, |shaft| shaft.spin_rad_s) * wheel.open_share.ceil();
        wheel.dip(&terrain, &mut fluids.water, axle, radius);
        let (stream_m_s, rim_m_s) = (wheel.stream_m_s(), wheel.spin_rad_s * radius);
        let paddled = paddled_kg_s(wheel.dipped_m2, stream_m_s, rim_m_s) * wheel.open_share;
        let power_w = if let Some(Shaft { ends, at, axis, spin_rad_s, inertia_kg_m2 }) = shaft {
            // Implicit in the hinge's speed, so that a light part does not overshoot.
            let torque_nm = paddled * (stream_m_s - rim_m_s) * radius
                / (1.0 + paddled * radius * radius * TICK_S / inertia_kg_m2.max(1e-9));
            for (body, on, sign) in ends.into_iter().filter(|_| torque_nm != 0.0 && torque_nm.is_finite()) {
                loads.forces.push(Load {
                    body,
                    on,
                    at,
                    force_n: Vec3::ZERO,
                    torque_nm: axis * sign * torque_nm as f32,
                });
                loads.keep_awake.insert(body);
            }
            torque_nm * spin_rad_s
        } else {
            let (mass_kg, load_kg_s) = (
                RIM_KG_M2 * radius * wheel.spec.length_m(),
                paddled.min(demand_w.max(0.0) / (rim_m_s * rim_m_s).max(1e-9)),
            );
            let rim_m_s = (mass_kg * rim_m_s + paddled * stream_m_s * TICK_S)
                / (mass_kg + (paddled + load_kg_s + mass_kg / COASTING_S) * TICK_S);
            wheel.spin_rad_s = rim_m_s / radius;
            load_kg_s * rim_m_s * rim_m_s
        };
        (wheel.angle_rad, wheel.power_w) = ((wheel.angle_rad + wheel.spin_rad_s * TICK_S) % TAU, Some(power_w));
        if let Some(pump) = pump {
            *works.devices[pump].power_w.get_or_insert(0.0) += power_w;
        }
    }
}
