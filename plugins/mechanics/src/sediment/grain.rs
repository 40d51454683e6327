//! What flowing water does to loose grains of one size. All volumes are of the grains alone, without their pores.

use crate::{GRAVITY_M_S2, Portable, WATER_DENSITY_KG_M3};

/// Quartz.
const GRAIN_DENSITY_KG_M3: f64 = 2650.0;
/// Water at 20 °C.
const VISCOSITY_M2_S: f64 = 1e-6;
/// The Shields number at which grains begin to move, after Meyer-Peter and Müller.
const CRITICAL_SHIELDS: f64 = 0.047;
/// Grains start to be lifted where the shear velocity is this share of their settling speed, and all are at twice that.
const LIFTING_SHARE: f64 = 0.4;

/// How the shear on the grains follows from the flow. Ripples and plants take the rest of the bed's drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SkinFriction {
    /// Manning's n.
    Manning(f64),
    /// Darcy and Weisbach's f.
    Darcy(f64),
}

impl SkinFriction {
    /// τ = ρ g n² u² / ∛h, or ρ f u² / 8.
    #[inline]
    pub fn shear_pa(self, depth_m: f64, speed_m_s: f64) -> f64 {
        let drag = match self {
            Self::Manning(n) => GRAVITY_M_S2 * n * n / depth_m.cube_root(),
            Self::Darcy(factor) => factor / 8.0,
        };
        WATER_DENSITY_KG_M3 * drag * speed_m_s * speed_m_s
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    pub diameter_m: f64,
    pub friction: SkinFriction,
    pub critical_pa: f64,
    pub settling_m_s: f64,
    /// The bed load at an excess shear of 1 Pa.
    pub rolling_m2_s: f64,
    /// The suspended load at a speed of 1 m/s that is 1 m/s past the threshold.
    pub lifting_m2_s: f64,
    /// That threshold, for each decade of 4h/d₉₀.
    pub threshold_m_s: f64,
}

impl Grain {
    pub fn new(diameter_m: f64) -> Self {
        Self::of_density(diameter_m, GRAIN_DENSITY_KG_M3)
    }

    /// The settling speed is Soulsby's.
    pub fn of_density(diameter_m: f64, density_kg_m3: f64) -> Self {
        let buoyant_m_s2 = (density_kg_m3 / WATER_DENSITY_KG_M3 - 1.0) * GRAVITY_M_S2;
        let size = diameter_m * (buoyant_m_s2 / VISCOSITY_M2_S.squared()).cube_root();
        let (weight_pa, speed_m_s) =
            (WATER_DENSITY_KG_M3 * buoyant_m_s2 * diameter_m, (buoyant_m_s2 * diameter_m).sqrt());
        Self {
            diameter_m,
            friction: SkinFriction::Manning(strickler_n(diameter_m)),
            critical_pa: CRITICAL_SHIELDS * weight_pa,
            settling_m_s: VISCOSITY_M2_S / diameter_m * ((10.36 * 10.36 + 1.049 * size.cubed()).sqrt() - 10.36),
            rolling_m2_s: 8.0 * speed_m_s * diameter_m / weight_pa.power(1.5),
            lifting_m2_s: 0.012 * diameter_m * size.power(-0.6) / speed_m_s.power(2.4),
            threshold_m_s: (0.19 * diameter_m.power(0.1)).max(8.5 * diameter_m.power(0.6)),
        }
    }

    /// Meyer-Peter and Müller: q = 8 (θ − 0.047)^1.5 √((s − 1) g d³). It was fitted to grains of 0.4 to 29 mm.
    #[inline]
    pub(super) fn bed_load_m2_s(&self, shear_pa: f64) -> f64 {
        let excess_pa = (shear_pa - self.critical_pa).max(0.0);
        self.rolling_m2_s * excess_pa * excess_pa.sqrt()
    }

    /// What a steady flow can hold up, by van Rijn (1984): q = 0.012 u d D*^−0.6 ((u − uc) / √((s − 1) g d))^2.4. It was
    /// fitted to grains of 0.1 to 2 mm, at up to 2.5 m/s, with his own threshold uc.
    #[inline]
    pub(super) fn suspended_load_m2_s(&self, depth_m: f64, speed_m_s: f64, shear_pa: f64) -> f64 {
        let lifted = (shear_pa / WATER_DENSITY_KG_M3).sqrt() / (LIFTING_SHARE * self.settling_m_s) - 1.0;
        if shear_pa <= self.critical_pa || lifted <= 0.0 {
            return 0.0;
        }
        // The coarsest tenth of the grains is taken as half as large again as the median.
        let excess_m_s = (speed_m_s
            - self.threshold_m_s * (depth_m / (0.375 * self.diameter_m)).logarithm_base_10().max(1.0))
        .max(0.0);
        self.lifting_m2_s * speed_m_s * excess_m_s.power(2.4) * lifted.min(1.0)
    }

    /// How fast the load nears that: the settling speed, times the concentration near the bed over the mean. The ratio
    /// is Armanini and Di Silvio's, with the bed's layer a twentieth of the depth. The shear is the whole bed's.
    #[inline]
    pub(super) fn exchange_m_s(&self, shear_pa: f64) -> f64 {
        let stirring_m_s = (shear_pa / WATER_DENSITY_KG_M3).sqrt();
        self.settling_m_s / (0.05 + 0.95 * (-2.47 * self.settling_m_s / stirring_m_s).exponential())
    }
}

/// Manning's n of a plane bed of grains, after Strickler.
pub fn strickler_n(diameter_m: f64) -> f64 {
    diameter_m.cube_root().sqrt() / 21.1
}

/// The depth to which a pier this wide scours loose ground, by HEC-18: y = 2 a^0.65 h^0.35 Fr^0.43, and at most 2.4 a.
pub fn pier_scour_m(width_m: f64, depth_m: f64, speed_m_s: f64) -> f64 {
    let froude = speed_m_s / (GRAVITY_M_S2 * depth_m).sqrt();
    (2.0 * width_m.power(0.65) * depth_m.power(0.35) * froude.power(0.43)).min(2.4 * width_m)
}
