//! How lava loses heat, and stiffens as it does.

use serde::{Deserialize, Serialize};

use super::{Bingham, Creep};
use crate::Portable;

const STEFAN_BOLTZMANN_W_M2_K4: f64 = 5.670374419e-8;
const ZERO_CELSIUS_K: f64 = 273.15;

/// A cell has one temperature through its depth, so it has no crust to keep its heat in, and cools sooner than real
/// lava does. The defaults are illustrative values for basalt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cooling {
    /// The [`Bingham`] values are those at this temperature.
    pub erupts_c: f64,
    pub freezes_c: f64,
    pub air_c: f64,
    pub heat_capacity_j_kg_k: f64,
    pub emissivity: f64,
    /// To the air and into the bed together.
    pub transfer_w_m2_k: f64,
    /// B and C of the Vogel-Fulcher-Tammann law, log₁₀ μ = A + B / (T − C).
    pub vft_k: [f64; 2],
    /// The yield strength grows as exp(b ΔT), after Dragoni, with this b.
    pub hardening_per_k: f64,
}

impl Default for Cooling {
    fn default() -> Self {
        Self {
            erupts_c: 1150.0,
            freezes_c: 950.0,
            air_c: 20.0,
            heat_capacity_j_kg_k: 1500.0,
            emissivity: 0.95,
            transfer_w_m2_k: 32.0,
            vft_k: [5500.0, 610.0],
            hardening_per_k: 0.02,
        }
    }
}

impl Cooling {
    /// The fluid once it is this much colder than it erupted.
    pub fn stiffened(&self, fluid: &Bingham, chill_k: f64) -> Bingham {
        let ([scale_k, glass_k], hot_k) = (self.vft_k, self.erupts_c + ZERO_CELSIUS_K);
        let decades = scale_k / (hot_k - chill_k - glass_k).max(1.0) - scale_k / (hot_k - glass_k).max(1.0);
        Bingham {
            viscosity_pa_s: fluid.viscosity_pa_s * (decades.min(30.0) * std::f64::consts::LN_10).exponential(),
            yield_pa: fluid.yield_pa * (self.hardening_per_k * chill_k).min(50.0).exponential(),
            ..*fluid
        }
    }

    /// q = ε σ (T⁴ − Ta⁴) + h (T − Ta).
    pub fn loss_w_m2(&self, chill_k: f64) -> f64 {
        let [own_k, air_k] = [self.erupts_c - chill_k, self.air_c].map(|celsius| celsius + ZERO_CELSIUS_K);
        self.emissivity * STEFAN_BOLTZMANN_W_M2_K4 * (own_k.whole_power(4) - air_k.whole_power(4))
            + self.transfer_w_m2_k * (own_k - air_k)
    }
}

impl Creep {
    /// How much colder a cell is than fresh fluid.
    pub fn chill_k(&self, cell: (usize, usize)) -> f64 {
        if self.chill_k.values().is_empty() { 0.0 } else { self.chill_k[cell] }
    }

    pub fn set_chill(&mut self, cell: (usize, usize), chill_k: f64) {
        if self.chill_k.values().is_empty() {
            self.chill_k = self.depth_m.map(|_| 0.0);
        }
        self.chill_k[cell] = if self.depth_m[cell] > 0.0 { chill_k } else { 0.0 };
    }

    /// Cools every cell for this long, and takes out those that freeze. Returns them, with their depths.
    pub fn cool(&mut self, cooling: &Cooling, density_kg_m3: f64, seconds: f64) -> Vec<((usize, usize), f64)> {
        let mut frozen = Vec::new();
        for cell in self.covered() {
            let (chill_k, depth_m) = (self.chill_k(cell), self.depth_m[cell]);
            let left_k = cooling.erupts_c - cooling.air_c - chill_k;
            // Implicit in the excess over the air, so that a film never goes below that.
            let fall_k =
                cooling.loss_w_m2(chill_k) * seconds / (density_kg_m3 * cooling.heat_capacity_j_kg_k * depth_m);
            let chill_k = chill_k + (fall_k.recip() + left_k.recip()).recip();
            self.set_chill(cell, chill_k);
            if cooling.erupts_c - chill_k <= cooling.freezes_c {
                frozen.push((cell, depth_m));
                self.empty(cell);
            }
        }
        frozen
    }
}
