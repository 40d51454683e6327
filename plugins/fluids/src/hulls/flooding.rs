//! Water coming into a hull and leaving it.
//!
//! Solids take up no room in the water of the map, which runs on through a hull as if it were not there. So what
//! a hull holds is not taken from the map, and is in no ledger.

use bevy::prelude::*;
use loadpath_core::TICK_S;
use loadpath_mechanics::GRAVITY_M_S2;

use super::{hold::Hold, openings::Rim};
use crate::immersion::{ColumnCache, FluidView};

/// The usual textbook discharge coefficient of a sharp-edged orifice or weir.
const DISCHARGE_COEFFICIENT: f32 = 0.6;
/// Water that flows through an opening more steeply upward than this sine has no crest to fall over.
const WELLING_SINE: f32 = 0.5;

/// The flow in over a stretch of rim, with these heads over it outside and inside: Cd·L·b·√(2gΔh). For an
/// orifice L·b is its area. For a weir b is two thirds of the head, while that is less.
fn inflow_m3_s(rim: &Rim, outward_y: f32, outside_m: f32, inside_m: f32) -> f32 {
    let (outside_m, inside_m) = (outside_m.max(0.0), inside_m.max(0.0));
    let (drop_m, sign) = ((outside_m - inside_m).abs(), (outside_m - inside_m).signum());
    let wells_up = -sign * outward_y > WELLING_SINE;
    let width_m = if wells_up { rim.reach_m } else { rim.reach_m.min(2.0 / 3.0 * outside_m.max(inside_m)) };
    sign * DISCHARGE_COEFFICIENT * rim.length_m * width_m * (2.0 * GRAVITY_M_S2 as f32 * drop_m).sqrt()
}

/// What a compartment holds when it is first seen: nothing, unless its widest opening is already under the surface.
pub(super) fn at_first_m3(hold: &Hold, view: &FluidView) -> f32 {
    let mut cache = ColumnCache::default();
    let mut mouth = hold.compartment.rims.iter().filter(|rim| rim.of_mouth).map(|rim| hold.axes * rim.at);
    let swamped = mouth.any(|arm| hold.outside_m(view, arm, &mut cache) > arm.y);
    if swamped { hold.immersed_m3(view).min(hold.vented_m3()) } else { 0.0 }
}

/// Lets one tick's flow through every opening. No flow goes on past the point at which the levels meet.
pub(super) fn flood(holds: &[Hold], levels_m: &[f32], held_m3: &mut [f64], view: &FluidView, rain_m_s: f32) {
    let mut cache = ColumnCache::default();
    for (index, hold) in holds.iter().enumerate() {
        let (mut from_outside_m3_s, mut from_others_m3_s) = (0.0, vec![0.0; holds.len()]);
        for rim in &hold.compartment.rims {
            let (arm, outward_y) = (hold.axes * rim.at, hold.axes.row(1).dot(rim.outward));
            let (beyond_m, sum) = match rim.beyond {
                None => (hold.outside_m(view, arm, &mut cache), &mut from_outside_m3_s),
                Some(other) => (levels_m[other], &mut from_others_m3_s[other]),
            };
            *sum += inflow_m3_s(rim, outward_y, beyond_m - arm.y, levels_m[index] - arm.y);
        }
        let room_m3 = |held_m3: f64| (f64::from(hold.vented_m3()) - held_m3).max(0.0);
        if from_outside_m3_s != 0.0 {
            let to_level_m3 = f64::from(hold.immersed_m3(view)) - held_m3[index];
            let flow_m3 = f64::from(from_outside_m3_s) * TICK_S;
            held_m3[index] += flow_m3.min(to_level_m3.max(0.0)).min(room_m3(held_m3[index])).max(to_level_m3.min(0.0));
        }
        for (other, flow_m3_s) in from_others_m3_s.into_iter().enumerate().filter(|(_, flow)| *flow > 0.0) {
            let to_fill_m3 = f64::from(hold.volume_below_m3(levels_m[other])) - held_m3[index];
            let to_drain_m3 = held_m3[other] - f64::from(holds[other].volume_below_m3(levels_m[index]));
            let most_m3 = (0.5 * to_fill_m3.min(to_drain_m3)).min(room_m3(held_m3[index])).max(0.0);
            let flow_m3 = (f64::from(flow_m3_s) * TICK_S).min(most_m3);
            held_m3[index] += flow_m3;
            held_m3[other] -= flow_m3;
        }
        let catching_m2 = hold.axes.row(1).dot(hold.compartment.mouth_m2);
        if rain_m_s * catching_m2 > 0.0 {
            held_m3[index] += (f64::from(rain_m_s * catching_m2) * TICK_S).min(room_m3(held_m3[index]));
        }
    }
}
