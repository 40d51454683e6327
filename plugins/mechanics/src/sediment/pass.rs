//! What the flow does at each cell in one step, worked out from the state before it.

use super::{Bed, Carrying, Cell, Settings, Surface, loose_m, parcels::Parcels};
use crate::{
    GRAVITY_M_S2, Portable,
    flow::{Axis, ShallowWater},
};

/// Thinner water than this carries nothing, and drops what it has.
pub const SHALLOWEST_M: f64 = 2e-3;
/// Slower water than this moves no sand at any depth, so it is passed over.
const SLOWEST_M_S: f64 = 0.1;
/// In a step, a cell passes on or wears away at most this share of its depth of water. A wave in the bed then goes
/// under a third of a cell.
const MOST_CHANGE: f64 = 0.1;
/// The densest suspension, by volume. A denser one is a debris flow.
const MOST_CONCENTRATION: f64 = 0.25;
/// Mud settles as coarse silt does, and only where the shear is below Krone's threshold for it.
const MUD_SETTLING_M_S: f64 = 2e-3;
const MUD_KEPT_UP_PA: f64 = 0.2;
/// A smaller load than this settles at once, so that clear water costs nothing.
const LEAST_LOAD_M: f64 = 1e-8;
/// The shear on a channel's side is this share of that on its bed, after Lane.
const SIDE_SHEAR_SHARE: f64 = 0.75;
/// A deposit this deep shields cohesive ground altogether.
const SHIELDING_M: f64 = 0.02;

pub(super) struct Act {
    pub cell: Cell,
    pub speed_m_s: f64,
    /// What is in suspension after the exchange with the bed, and what that adds to the bed.
    pub loads_m: [f64; 2],
    pub rise_m: f64,
    /// Along each axis, where the load drifts to and the share that does.
    pub drifts: [(Cell, f64); 2],
    /// This cell's half of the bed load that leaves by each side: west, east, north and south.
    pub rolled_m: [f64; 4],
    /// What comes off the cohesive bank on each side.
    pub undercut_m: [f64; 4],
    pub is_clamped: bool,
}

pub(super) struct Pass<'a, B> {
    pub parcels: &'a Parcels,
    pub water: &'a ShallowWater,
    pub bed: &'a B,
    pub settings: &'a Settings,
    pub seconds: f64,
}

fn gentler(a: f64, b: f64) -> f64 {
    if a * b <= 0.0 { 0.0 } else { a.abs().min(b.abs()).copysign(a) }
}

impl<B: Bed> Pass<'_, B> {
    pub fn row(&self, row: usize) -> Vec<Act> {
        let (depths_m, [east, south], parcels) =
            (self.water.depth_row(row), self.water.velocity_rows(row), self.parcels.row(row));
        let mut acts = Vec::new();
        for (column, ((&depth_m, &east), &south)) in depths_m.iter().zip(east).zip(south).enumerate() {
            let moves = depth_m >= SHALLOWEST_M && east * east + south * south > SLOWEST_M_S * SLOWEST_M_S;
            if moves || parcels.get(column).is_some_and(|parcel| parcel.loads_m != [0.0; 2]) {
                acts.extend(self.act((column, row), depth_m, [east, south]));
            }
        }
        acts
    }

    fn act(&self, cell: Cell, depth_m: f64, velocity: [f64; 2]) -> Option<Act> {
        let (parcel, speed_m_s) = (self.parcels.get(cell), (velocity[0].squared() + velocity[1].squared()).sqrt());
        let (loads_m, rise_m) = ([0.0; 2], parcel.loads_m[0] + parcel.loads_m[1]);
        let mut act = Act {
            cell,
            speed_m_s,
            loads_m,
            rise_m,
            drifts: [(cell, 0.0); 2],
            rolled_m: [0.0; 4],
            undercut_m: [0.0; 4],
            is_clamped: false,
        };
        if !(SHALLOWEST_M..f64::INFINITY).contains(&(depth_m + 0.0 * speed_m_s)) {
            return Some(act);
        }
        let (surface, eddies_m_s) = (self.bed.surface(cell), speed_m_s * self.bed.stirring(cell));
        let loose_m = loose_m(self.bed, cell, &parcel);
        let wear = surface.wear(depth_m, eddies_m_s);
        let is_idle = rise_m == 0.0 && wear.is_none_or(|[_, wear_m_s]| wear_m_s == 0.0);
        if is_idle && loose_m == 0.0 && wear.is_some() {
            return None;
        }
        act.undercut_m = self.undercut_m(cell, depth_m, velocity);
        let is_idle = is_idle && act.undercut_m == [0.0; 4];
        if is_idle && loose_m == 0.0 {
            return None;
        }
        let carrying = surface.carrying(depth_m, eddies_m_s);
        if is_idle && carrying.bed_load_m2_s == 0.0 {
            return None;
        }
        let own_m = self.bed_m(cell);
        let rises_m = self.water.around(cell).map(|near| self.bed_m(near) - own_m);
        // The grid cannot resolve the flow in a pit of one cell, which would otherwise dig itself ever deeper.
        let is_pit = rises_m.iter().all(|&rise_m| rise_m > 0.0);
        let worn_m = wear.map_or(0.0, |[_, wear_m_s]| self.worn_m(cell, wear_m_s));
        self.exchange(
            &mut act,
            surface,
            &carrying,
            depth_m,
            parcel.loads_m,
            if is_pit { [0.0; 2] } else { [loose_m, worn_m] },
        );
        if act.loads_m != [0.0; 2] {
            self.drift(&mut act, depth_m, velocity);
        }
        if carrying.bed_load_m2_s > 0.0 {
            self.roll(&mut act, carrying.bed_load_m2_s, depth_m, velocity, rises_m);
        }
        Some(act)
    }

    /// The depth of cohesive soil that comes away at this speed.
    fn worn_m(&self, cell: Cell, wear_m_s: f64) -> f64 {
        let parcel = self.parcels.get(cell);
        let loose_m = loose_m(self.bed, cell, &parcel);
        let bared = (1.0 - loose_m / SHIELDING_M).max(0.0);
        let firm_m = (self.bed.soil_m(cell) + parcel.pending_m - loose_m).max(0.0);
        (wear_m_s * bared * self.seconds * self.settings.time_lapse).min(firm_m)
    }

    /// The flow along a cohesive bank wears the part of its face that is under water, which widens the channel.
    fn undercut_m(&self, cell: Cell, depth_m: f64, velocity: [f64; 2]) -> [f64; 4] {
        let around = self.water.around(cell);
        std::array::from_fn(|side| {
            let (bank, along_m_s) = (around[side], velocity[1 - side / 2].abs() * SIDE_SHEAR_SHARE.sqrt());
            let face_m = (self.water.bed_m(bank) - self.water.bed_m(cell)).min(depth_m);
            if face_m < SHALLOWEST_M
                || self.bed.soil_m(bank) == 0.0
                || self.way(cell, side, self.water.bed_m(cell)).is_none()
            {
                return 0.0;
            }
            let wear_m_s = self.bed.surface(bank).wear(depth_m, along_m_s).map_or(0.0, |[_, wear_m_s]| wear_m_s);
            if wear_m_s == 0.0 {
                0.0
            } else {
                self.worn_m(bank, wear_m_s * face_m / self.water.cell_m()).min(MOST_CHANGE * face_m)
            }
        })
    }

    /// What a depth of grains alone comes to in the bed, with its pores and the time-lapse.
    fn bulking(&self) -> f64 {
        self.settings.time_lapse / (1.0 - self.settings.porosity)
    }

    /// Between the bed and the suspended load. The sand nears what the flow can hold, implicitly.
    fn exchange(
        &self,
        act: &mut Act,
        surface: &Surface,
        carrying: &Carrying,
        depth_m: f64,
        [sand_m, mud_m]: [f64; 2],
        [loose_m, worn_m]: [f64; 2],
    ) {
        let most_m = MOST_CHANGE * depth_m;
        let held_m = carrying.suspended_load_m2_s / act.speed_m_s.max(SLOWEST_M_S);
        let held_m = held_m.min(MOST_CONCENTRATION * depth_m) * self.bulking();
        let share = |rate_m_s: f64| rate_m_s * self.seconds / (depth_m + rate_m_s * self.seconds);
        let lifted_m = (held_m.min(depth_m) - sand_m) * share(surface.grain.exchange_m_s(carrying.whole_pa));
        let settled_m = mud_m * share(MUD_SETTLING_M_S * (1.0 - carrying.shear_pa / MUD_KEPT_UP_PA).max(0.0));
        act.is_clamped = held_m > depth_m || lifted_m.min(loose_m).max(worn_m) > most_m;
        let (lifted_m, worn_m) = (lifted_m.min(loose_m).min(most_m), worn_m.min(most_m));
        let fines = surface.fines();
        let loads_m = [sand_m + lifted_m + worn_m * (1.0 - fines), mud_m - settled_m + worn_m * fines];
        act.loads_m = loads_m.map(|load_m| if load_m < LEAST_LOAD_M { 0.0 } else { load_m });
        act.rise_m = (sand_m - act.loads_m[0]) + (mud_m - act.loads_m[1]);
    }

    /// The neighbor on a side, if what lies at this level can get there. Beyond an open edge it is the cell itself.
    fn way(&self, cell: Cell, side: usize, level_m: f64) -> Option<Cell> {
        let (near, axis) = (self.water.around(cell)[side], Axis::BOTH[side / 2]);
        if near == cell {
            return self.settings.open_edges[side].then_some(cell);
        }
        (self.water.crest_m((if side.is_multiple_of(2) { near } else { cell }, axis)) < level_m).then_some(near)
    }

    fn drift(&self, act: &mut Act, depth_m: f64, velocity: [f64; 2]) {
        let level_m = self.water.bed_m(act.cell) + depth_m;
        let per_speed = (self.seconds / self.water.cell_m()).min((velocity[0].abs() + velocity[1].abs()).recip());
        for (axis, speed_m_s) in velocity.into_iter().enumerate().filter(|(_, speed_m_s)| *speed_m_s != 0.0) {
            let to = self.way(act.cell, 2 * axis + usize::from(speed_m_s > 0.0), level_m);
            if let Some(to) = to.filter(|&to| self.water.bed_m(to) < level_m) {
                act.drifts[axis] = (to, speed_m_s.abs() * per_speed);
            }
        }
    }

    fn bed_m(&self, cell: Cell) -> f64 {
        self.water.bed_m(cell) + self.parcels.row(cell.1).get(cell.0).map_or(0.0, |parcel| parcel.pending_m)
    }

    /// The flux through a face is the mean of its two cells', less the bed's wave speed times the step that is left
    /// between them after reconstruction. That upwinds it whichever way waves in the bed travel.
    fn roll(&self, act: &mut Act, bed_load_m2_s: f64, depth_m: f64, velocity: [f64; 2], rises_m: [f64; 4]) {
        let (cell, cell_m) = (act.cell, self.water.cell_m());
        let wanted_m = bed_load_m2_s * self.bulking() * self.seconds / cell_m;
        let half_m = 0.5 * wanted_m.min(MOST_CHANGE * depth_m.min(cell_m));
        act.is_clamped |= 2.0 * half_m < wanted_m;
        let subcritical = (1.0 - act.speed_m_s.squared() / (GRAVITY_M_S2 * depth_m)).abs().max(0.75);
        let own_m = self.bed_m(cell);
        for (side, rise_m) in rises_m.into_iter().enumerate() {
            let Some(near) = self.way(cell, side, own_m.max(own_m + rise_m)) else { continue };
            let outward = velocity[side / 2] / act.speed_m_s * if side % 2 == 0 { -1.0 } else { 1.0 };
            if near == cell {
                act.rolled_m[side] = 2.0 * half_m * outward.max(0.0);
                continue;
            }
            let downhill = -self.settings.slope_effect * (rise_m / cell_m).clamp(-1.0, 1.0);
            act.rolled_m[side] = if rise_m >= depth_m {
                // A dry bank takes nothing, and is undercut.
                half_m * downhill
            } else {
                let beyond_m = self.bed_m(self.water.around(near)[side]) - own_m - rise_m;
                let step_m = rise_m - 0.5 * (gentler(rise_m, -rises_m[side ^ 1]) + gentler(rise_m, beyond_m));
                half_m * (outward + downhill - 1.5 * outward.abs() * (step_m / depth_m).clamp(-1.0, 1.0) / subcritical)
            };
        }
    }
}
