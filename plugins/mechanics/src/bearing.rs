//! The ultimate bearing capacity of soil under a strip footing.

use std::f64::consts::PI;

use crate::Portable;

/// A friction of less than this is taken as this, where the factors have reached their limits for φ = 0.
const LEAST_FRICTION: f64 = 1e-6;

/// A drained Mohr-Coulomb soil.
#[derive(Clone, Copy, Debug)]
pub struct BearingSoil {
    pub cohesion_pa: f64,
    /// tan φ.
    pub friction: f64,
    pub unit_weight_n_m3: f64,
}

impl BearingSoil {
    /// Nc, Nq and Nγ: Prandtl's, Reissner's and Vesić's.
    fn factors(&self) -> [f64; 3] {
        let friction = self.friction.max(LEAST_FRICTION);
        // tan(45° + φ/2) = tan φ + sec φ.
        let overburden = (PI * friction).exponential() * (friction + friction.hypotenuse(1.0)).squared();
        [(overburden - 1.0) / friction, overburden, 2.0 * (overburden + 1.0) * friction]
    }

    /// q = c·Nc + γ·D·Nq + ½γ·B·Nγ, for a footing of width B whose base lies D below the ground around it.
    pub fn capacity_pa(&self, width_m: f64, depth_m: f64) -> f64 {
        let [cohesion, overburden, weight] = self.factors();
        self.cohesion_pa * cohesion + self.unit_weight_n_m3 * (depth_m * overburden + 0.5 * width_m * weight)
    }
}
