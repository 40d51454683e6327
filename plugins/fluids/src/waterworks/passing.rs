//! The water that gates, spillways, culverts and pumps pass.

use bevy::math::DVec2;
use loadpath_mechanics::{
    GRAVITY_M_S2, Portable, WATER_DENSITY_KG_M3,
    flow::ShallowWater,
    hydraulics::{CONTRACTION, Pipe, gate_m3_s, pump_m3_s, weir_m3_s},
};
use loadpath_terrain::Cell;

use super::{Device, WorkKind, layout::Passage};

/// In a substep, water falls by at most this share of what would level the two sides, or dry its mouth.
const MOST_SHARE: f64 = 0.8;
/// The share of a wheel's power that a pump turns into lift. It is an illustrative value.
pub(super) const PUMP_EFFICIENCY: f64 = 0.7;
/// A pump works against at least this head, for its own losses.
pub(super) const LEAST_LIFT_M: f64 = 0.2;

impl Device {
    pub(super) fn pipe(&self, diameter_m: f64, manning_n: f64) -> Pipe {
        Pipe { diameter_m, length_m: self.spec.length_m(), manning_n }
    }

    /// What its law gives between these levels, with the speed at which that comes out. `beds_m` are the mouths'.
    fn law(&self, width_m: f64, [upper_m, lower_m]: [f64; 2], beds_m: [f64; 2]) -> [f64; 2] {
        let falling_m_s = |floor_m: f64| (2.0 * GRAVITY_M_S2 * (upper_m - lower_m.max(floor_m)).max(0.0)).sqrt();
        let over = |sill_m: f64| [upper_m, lower_m].map(|level_m| level_m - sill_m.max(beds_m[0]).max(beds_m[1]));
        match self.spec.kind {
            WorkKind::Gate { sill, opening, .. } => {
                let opening_m = opening * self.open_share;
                [
                    gate_m3_s(width_m, opening_m, over(sill)),
                    falling_m_s(sill + CONTRACTION * opening_m.min(0.5 * (upper_m - sill))),
                ]
            }
            WorkKind::Spillway { crest } => [self.open_share * weir_m3_s(width_m, over(crest)), falling_m_s(beds_m[1])],
            WorkKind::Culvert { diameter, manning_n } => {
                let (pipe, head_m) = (self.pipe(diameter, manning_n), upper_m - beds_m[0]);
                let outlet_m = lower_m.max(beds_m[1] + 0.5 * diameter.min(head_m));
                let flow_m3_s = self.open_share * pipe.mouth_m3_s(head_m).min(pipe.full_m3_s(upper_m - outlet_m));
                [flow_m3_s, flow_m3_s / pipe.area_m2()]
            }
            WorkKind::Pump { rate, head } => {
                let lift_m = lower_m - upper_m;
                let driven = |power_w: f64| {
                    PUMP_EFFICIENCY * power_w / (WATER_DENSITY_KG_M3 * GRAVITY_M_S2 * lift_m.max(LEAST_LIFT_M))
                };
                [(self.open_share * pump_m3_s(rate, head, lift_m)).min(self.power_w.map_or(f64::INFINITY, driven)), 0.0]
            }
            WorkKind::Wheel { .. } | WorkKind::WaveMaker { .. } => [0.0; 2],
        }
    }

    /// Moves one substep's water, and returns its volume from the first mouth to the second.
    pub(super) fn pass(&self, passage: &Passage, water: &mut ShallowWater, step_s: f64) -> f64 {
        let is_pump = matches!(self.spec.kind, WorkKind::Pump { .. });
        let [first, second] = &passage.mouths;
        let is_forward = is_pump || water.level_m(first[0]) >= water.level_m(second[0]);
        let (mouths, sign) = if is_forward { ([first, second], 1.0) } else { ([second, first], -1.0) };
        let (levels_m, area_m2) = (mouths.map(|mouth| water.level_m(mouth[0])), water.cell_m().squared());
        let [flow_m3_s, jet_m_s] = self.law(passage.width_m, levels_m, mouths.map(|mouth| water.bed_m(mouth[0])));
        let held_m: f64 = mouths[0].iter().map(|&cell| water.depth_m(cell)).sum();
        let is_low = |&&cell: &&Cell| water.bed_m(cell) <= levels_m[1];
        let wetted = mouths[1].iter().filter(is_low).count() as f64;
        let leveling_m = if is_pump {
            f64::INFINITY
        } else {
            0.5 * (levels_m[0] - levels_m[1]) * wetted.min(mouths[0].len() as f64)
        };
        let moved_m = (flow_m3_s * step_s / area_m2).min(MOST_SHARE * held_m.min(leveling_m));
        if !(moved_m > 0.0 && (held_m + levels_m[1] + flow_m3_s).is_finite()) {
            return 0.0;
        }
        let outlets: Vec<Cell> = mouths[1].iter().filter(is_low).copied().collect();
        let taken_m: f64 =
            mouths[0].iter().map(|&cell| -water.add_depth(cell, -moved_m * water.depth_m(cell) / held_m)).sum();
        for cell in outlets {
            let (depth_m, added_m) = (water.depth_m(cell), taken_m / wetted);
            let velocity = DVec2::from(water.velocity_m_s(cell))
                .lerp(passage.way * sign * jet_m_s, added_m / (depth_m + added_m).max(f64::MIN_POSITIVE));
            water.set(cell, depth_m + added_m, velocity.into());
        }
        sign * taken_m * area_m2
    }
}
