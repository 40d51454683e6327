//! The drained infinite-slope model with Mohr-Coulomb strength.
//!
//! It checks a plane parallel to the surface at a vertical depth z. It ignores the ends of a slide,
//! so it is a screening for shallow failures, not for deep rotational ones or for cliffs.

use serde::{Deserialize, Serialize};

use crate::{GRAVITY_M_S2, Portable, WATER_DENSITY_KG_M3};

pub const WATER_UNIT_WEIGHT_N_M3: f64 = WATER_DENSITY_KG_M3 * GRAVITY_M_S2;
/// Steeper than this, a face topples or falls, and the model does not apply. The angle is a game rule, not measured.
const STEEPEST_DEG: f64 = 70.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slope {
    /// tan β.
    pub gradient: f64,
    /// tan φ.
    pub friction: f64,
    pub cohesion_pa: f64,
    pub unit_weight_n_m3: f64,
    pub depth_m: f64,
    pub normal_surcharge_pa: f64,
    pub parallel_surcharge_pa: f64,
    pub pore_pressure_pa: f64,
    /// The unit weight that level standing water takes off the driving shear.
    pub buoyancy_n_m3: f64,
    /// A quake's pseudo-static coefficient k: a level force of k times the weight, pointing down the slope.
    #[serde(default)]
    pub seismic: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SlopeStresses {
    /// Resistance over driving shear; `None` where nothing drives.
    pub factor_of_safety: Option<f64>,
    pub vertical_stress_pa: f64,
    pub total_normal_stress_pa: f64,
    pub pore_pressure_pa: f64,
    pub effective_normal_stress_pa: f64,
    pub driving_shear_pa: f64,
    pub resistance_pa: f64,
    pub outside_model_range: bool,
}

impl Slope {
    /// Culmann's height, H = 4 c sin β cos φ / γ (1 − cos(β − φ)). A dry face of this soil and of this gradient fails on
    /// a plane if it is any higher.
    pub fn greatest_face_m(&self, gradient: f64) -> f64 {
        let secants = ((1.0 + gradient * gradient) * (1.0 + self.friction * self.friction)).sqrt();
        let slack = secants - 1.0 - gradient * self.friction;
        if gradient > self.friction && slack > 0.0 {
            4.0 * self.cohesion_pa * gradient / (self.unit_weight_n_m3 * slack)
        } else {
            f64::INFINITY
        }
    }

    #[inline]
    fn cosine_squared(&self) -> f64 {
        1.0 / (1.0 + self.gradient * self.gradient)
    }

    /// Sets the pore pressure to `saturation` (0 to 1) of γw·z·cos²β. `submerged` (0 to 1) is how far
    /// the water stands level over the slope: at 0 it seeps down it, and at 1 γ − γw replaces γ.
    #[inline]
    pub fn with_water(self, saturation: f64, submerged: f64) -> Self {
        let water_n_m3 = saturation.clamp(0.0, 1.0) * WATER_UNIT_WEIGHT_N_M3.min(self.unit_weight_n_m3);
        Self {
            pore_pressure_pa: water_n_m3 * self.depth_m * self.cosine_squared(),
            buoyancy_n_m3: water_n_m3 * submerged.clamp(0.0, 1.0),
            ..self
        }
    }

    /// Adds a vertical load, given per unit of map area.
    #[inline]
    pub fn with_surcharge(self, vertical_pa: f64) -> Self {
        let normal_surcharge_pa = vertical_pa * self.cosine_squared();
        Self { normal_surcharge_pa, parallel_surcharge_pa: normal_surcharge_pa * self.gradient, ..self }
    }

    /// Given this layer on level ground with no load: a gradient up to which it is inside the model's
    /// range and has at least this factor of safety, however any water stands over it.
    #[inline]
    pub fn sure_gradient(&self, factor: f64) -> f64 {
        let vertical = self.unit_weight_n_m3 * self.depth_m;
        let resistance = self.cohesion_pa + (vertical - self.pore_pressure_pa) * self.friction;
        let steepest =
            (resistance / (vertical * factor) - self.seismic) / (1.0 + self.seismic * self.friction / factor);
        steepest.clamp(0.0, STEEPEST_DEG.to_radians().tangent())
    }

    #[inline]
    pub fn stresses(&self) -> SlopeStresses {
        let vertical = self.unit_weight_n_m3 * self.depth_m;
        let at_rest = vertical * self.cosine_squared() + self.normal_surcharge_pa;
        let total_normal = at_rest - self.seismic * at_rest * self.gradient;
        let effective = (total_normal - self.pore_pressure_pa).max(0.0);
        let driving_weight = vertical - self.buoyancy_n_m3 * self.depth_m;
        let driving = driving_weight * self.gradient * self.cosine_squared()
            + self.parallel_surcharge_pa
            + self.seismic * at_rest;
        let resistance = self.cohesion_pa + effective * self.friction;
        SlopeStresses {
            factor_of_safety: Some(resistance / driving).filter(|factor| driving > 0.0 && factor.is_finite()),
            vertical_stress_pa: vertical,
            total_normal_stress_pa: total_normal,
            pore_pressure_pa: self.pore_pressure_pa,
            effective_normal_stress_pa: effective,
            driving_shear_pa: driving,
            resistance_pa: resistance,
            outside_model_range: self.gradient > STEEPEST_DEG.to_radians().tangent(),
        }
    }
}
