//! The textbook laws of weirs, gates, pipes, pumps and undershot wheels.

use std::f64::consts::PI;

use crate::{GRAVITY_M_S2, Portable, WATER_DENSITY_KG_M3};

/// (2/3)^1.5 √g, for critical flow over a broad crest.
const WEIR_COEFFICIENT: f64 = 1.7046;
/// The depth of the jet from a sharp gate or mouth, over the opening.
pub const CONTRACTION: f64 = 0.61;
/// The velocity heads that are lost at a square mouth and at the outlet.
const END_LOSSES: f64 = 1.5;

/// The speed that a fall gives.
fn torricelli_m_s(head_m: f64) -> f64 {
    (2.0 * GRAVITY_M_S2 * head_m.max(0.0)).sqrt()
}

/// Q = 1.7 b H^1.5, with Villemonte's factor where the water below is over the crest too. Heads are above the crest.
pub fn weir_m3_s(width_m: f64, [upper_m, lower_m]: [f64; 2]) -> f64 {
    if upper_m <= lower_m.max(0.0) {
        return 0.0;
    }
    let drowning = (1.0 - (lower_m.max(0.0) / upper_m).power(1.5)).power(0.385);
    WEIR_COEFFICIENT * width_m * upper_m * upper_m.sqrt() * drowning
}

/// Q = Cd a b √(2 g H), with Cd = 0.61 / √(1 + 0.61 a/H), or as a drowned orifice if that passes less. Water that does
/// not reach the gate's lip runs as over a weir. Heads are above the sill.
pub fn gate_m3_s(width_m: f64, opening_m: f64, [upper_m, lower_m]: [f64; 2]) -> f64 {
    let (weir, jet_m2) = (weir_m3_s(width_m, [upper_m, lower_m]), CONTRACTION * opening_m * width_m);
    if upper_m <= opening_m {
        return weir;
    }
    let free = jet_m2 * torricelli_m_s(upper_m) / (1.0 + CONTRACTION * opening_m / upper_m).sqrt();
    weir.min(if lower_m > opening_m { free.min(jet_m2 * torricelli_m_s(upper_m - lower_m)) } else { free })
}

#[derive(Clone, Copy, Debug)]
pub struct Pipe {
    pub diameter_m: f64,
    pub length_m: f64,
    pub manning_n: f64,
}

impl Pipe {
    pub fn area_m2(&self) -> f64 {
        0.25 * PI * self.diameter_m.squared()
    }

    /// The velocity heads that its wall takes: 2 g n² L / R^(4/3).
    pub fn friction_losses(&self) -> f64 {
        2.0 * GRAVITY_M_S2 * self.manning_n.squared() * self.length_m / (0.25 * self.diameter_m).power(4.0 / 3.0)
    }

    /// Running full: Q = A √(2 g Δh / (1.5 + friction)).
    pub fn full_m3_s(&self, fall_m: f64) -> f64 {
        self.area_m2() * torricelli_m_s(fall_m) / (END_LOSSES + self.friction_losses()).sqrt()
    }

    /// What its mouth lets in at this head over its floor: as an orifice once it is under, and before that as a
    /// weir that meets the orifice's flow at the top.
    pub fn mouth_m3_s(&self, head_m: f64) -> f64 {
        let orifice = |head_m: f64| CONTRACTION * self.area_m2() * torricelli_m_s(head_m - 0.5 * self.diameter_m);
        orifice(head_m.max(self.diameter_m)) * (head_m / self.diameter_m).clamp(0.0, 1.0).squared()
    }
}

/// A centrifugal pump's curve, H = H₀ (1 − (Q/Q₀)²). It gives no more than Q₀, even downhill.
pub fn pump_m3_s(free_m3_s: f64, shutoff_m: f64, lift_m: f64) -> f64 {
    free_m3_s * (1.0 - lift_m / shutoff_m).clamp(0.0, 1.0).sqrt()
}

/// The mass of water that meets an undershot wheel's paddles in a second. Its force is that times (v − u), after Borda.
pub fn paddled_kg_s(area_m2: f64, water_m_s: f64, rim_m_s: f64) -> f64 {
    WATER_DENSITY_KG_M3 * area_m2 * water_m_s.abs().max(rim_m_s.abs())
}
