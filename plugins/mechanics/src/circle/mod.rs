//! Slip circles in a plane section, by Bishop's simplified method.
//!
//! F = Σ (c b + (W − u b) tan φ) / mα over Σ W sin α, with mα = cos α + sin α tan φ / F. It balances moments and
//! vertical forces, takes the forces between slices as level, and leaves out the ends of the slide.

mod search;

pub use search::Thoroughness;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Portable, slope::WATER_UNIT_WEIGHT_N_M3};

/// Where the toe rises steeply, mα nears zero and the method fails. Whitman and Bailey put its limit here.
const LEAST_M_ALPHA: f64 = 0.2;
const MOST_ITERATIONS: usize = 50;
/// A circle whose weight is balanced to within this share drives nothing.
const BALANCED: f64 = 1e-9;

/// The ground at one place along a section. Levels are interpolated to the next, and the soil is that of the nearer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    pub x_m: f64,
    pub ground_m: f64,
    /// No circle goes below this.
    pub firm_m: f64,
    /// The level to which water would rise in a pipe.
    pub table_m: f64,
    /// The depth of the water that stands on the ground.
    pub pond_m: f64,
    pub surcharge_pa: f64,
    pub cohesion_pa: f64,
    /// tan φ.
    pub friction: f64,
    pub unit_weight_n_m3: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// At least two, in order of x. Two at one x make a vertical face.
    pub stations: Vec<Station>,
    /// A quake's pseudo-static coefficient, which acts out of the slope.
    pub seismic: f64,
}

/// A slip surface, from one point of the ground to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    pub center_m: DVec2,
    pub radius_m: f64,
    pub span_m: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    pub x_m: f64,
    pub width_m: f64,
    pub top_m: f64,
    pub base_m: f64,
    /// For each meter across the section, with what stands on it.
    pub weight_n: f64,
    pub pore_pressure_pa: f64,
    /// c b + (W − u b) tan φ.
    strength_n: f64,
    friction: f64,
    /// Of the base's angle. The sine is positive where it rises toward greater x.
    sine: f64,
    cosine: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub circle: Circle,
    pub factor_of_safety: f64,
    /// The driving moment over the radius, for each meter across the section.
    pub driving_n: f64,
    /// 1 if the soil would move toward greater x, and otherwise −1.
    pub heading: f64,
    pub slices: Vec<Slice>,
}

impl Circle {
    /// The level of its lower half.
    pub fn base_m(&self, x_m: f64) -> f64 {
        self.center_m.y - (self.radius_m.squared() - (x_m - self.center_m.x).squared()).max(0.0).sqrt()
    }
}

impl Section {
    pub fn at(&self, x_m: f64) -> Station {
        let next = self.stations.partition_point(|station| station.x_m < x_m).clamp(1, self.stations.len() - 1);
        let (before, after) = (&self.stations[next - 1], &self.stations[next]);
        let share = ((x_m - before.x_m) / (after.x_m - before.x_m).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let between = |of: fn(&Station) -> f64| of(before) + (of(after) - of(before)) * share;
        Station {
            x_m,
            ground_m: between(|station| station.ground_m),
            firm_m: between(|station| station.firm_m),
            table_m: between(|station| station.table_m),
            pond_m: between(|station| station.pond_m),
            ..*if share < 0.5 { before } else { after }
        }
    }

    /// `None` if nothing drives it.
    pub fn slip(&self, circle: Circle, count: usize) -> Option<Slip> {
        let Circle { center_m, radius_m, span_m: [first_m, last_m] } = circle;
        let width_m = (last_m - first_m) / count as f64;
        let (mut slices, mut moment_nm, mut thrown_nm, mut size_nm) = (Vec::with_capacity(count), 0.0, 0.0, 0.0);
        let pool_m = self.pool_m(&circle);
        for x_m in (0..count).map(|slice| first_m + (slice as f64 + 0.5) * width_m) {
            let (here, base_m) = (self.at(x_m), circle.base_m(x_m));
            if base_m >= here.ground_m {
                continue;
            }
            let soil_n = here.unit_weight_n_m3 * (here.ground_m - base_m) * width_m;
            let weight_n = soil_n + (here.surcharge_pa + WATER_UNIT_WEIGHT_N_M3 * here.pond_m) * width_m;
            let pore_pressure_pa = WATER_UNIT_WEIGHT_N_M3 * (here.table_m - base_m).max(0.0);
            let buoyancy_n = WATER_UNIT_WEIGHT_N_M3 * (pool_m - base_m).max(0.0) * width_m;
            moment_nm += (weight_n - buoyancy_n) * (x_m - center_m.x);
            size_nm += weight_n * (x_m - center_m.x).abs();
            thrown_nm += self.seismic * soil_n * (center_m.y - 0.5 * (here.ground_m + base_m));
            slices.push(Slice {
                x_m,
                width_m,
                top_m: here.ground_m,
                base_m,
                weight_n,
                pore_pressure_pa,
                strength_n: here.cohesion_pa * width_m
                    + (weight_n - pore_pressure_pa * width_m).max(0.0) * here.friction,
                friction: here.friction,
                sine: (x_m - center_m.x) / radius_m,
                cosine: (center_m.y - base_m) / radius_m,
            });
        }
        moment_nm -= self.thrust_nm(&circle, pool_m);
        let (side, driving_n) = (moment_nm.signum(), (moment_nm.abs() + thrown_nm) / radius_m);
        if slices.is_empty() || driving_n * radius_m <= BALANCED * size_nm {
            return None;
        }
        let mut factor: f64 = 1.0;
        for _ in 0..MOST_ITERATIONS {
            let per_factor = side / factor.max(f64::MIN_POSITIVE);
            let of = |slice: &Slice| {
                let least = LEAST_M_ALPHA.min(slice.cosine);
                slice.strength_n / (slice.cosine + slice.sine * slice.friction * per_factor).max(least)
            };
            let before = std::mem::replace(&mut factor, slices.iter().map(of).sum::<f64>() / driving_n);
            if (factor - before).abs() < 1e-5 * factor {
                break;
            }
        }
        factor.is_finite().then_some(Slip { circle, factor_of_safety: factor, driving_n, heading: -side, slices })
    }

    /// The level of the water at a circle's lower end. Still water up to that level has no moment about the center, so
    /// it is taken off every load. Its large parts would otherwise have to cancel across the slices.
    fn pool_m(&self, circle: &Circle) -> f64 {
        let [first_m, last_m] = circle.span_m;
        let toe = self.at(if circle.base_m(first_m) < circle.base_m(last_m) { first_m } else { last_m });
        if toe.pond_m > 0.0 { toe.ground_m + toe.pond_m } else { f64::NEG_INFINITY }
    }

    /// The moment with which any other standing water presses sideways on the ground between a circle's ends.
    fn thrust_nm(&self, circle: &Circle, pool_m: f64) -> f64 {
        let head_m = |at: &Station| at.pond_m - (pool_m - at.ground_m).max(0.0);
        let ends = circle.span_m.map(|x_m| {
            let (here, base_m) = (self.at(x_m), circle.base_m(x_m));
            let pond_m = if here.pond_m > 0.0 { (here.pond_m + here.ground_m - base_m).max(0.0) } else { 0.0 };
            Station { ground_m: base_m, pond_m, ..here }
        });
        let is_between = |station: &&Station| station.x_m > ends[0].x_m && station.x_m < ends[1].x_m;
        let (mut before, mut moment_nm) = (&ends[0], 0.0);
        for after in self.stations.iter().filter(is_between).chain([&ends[1]]) {
            // Simpson's rule is exact here.
            let [first, last] = [before, after].map(|end| DVec2::new(head_m(end), circle.center_m.y - end.ground_m));
            let mean_m2 = (first.element_product() + (first + last).element_product() + last.element_product()) / 6.0;
            moment_nm += WATER_UNIT_WEIGHT_N_M3 * mean_m2 * (after.ground_m - before.ground_m);
            before = after;
        }
        moment_nm
    }
}
