//! What makes a material a soil: its strength, and how it takes water in and is worn away by it.

use loadpath_mechanics::{
    groundwater::Pores,
    sediment::{Grain, Hold, Surface},
};
use serde::{Deserialize, Serialize};

use super::{Material, Pattern};
use crate::input::{Invalid, within};

/// A cohesive soil whose friction angle is below this is taken for a clay, and any other for a loam.
const CLAYEY_DEG: f64 = 26.0;
/// Medium sand. It is also what lies loose on any ground that names no grain of its own.
const USUAL_GRAIN_M: f64 = 3e-4;
const M_S_PER_MM_H: f64 = 1.0 / loadpath_mechanics::MM_H_PER_M_S;

/// What is left out is that of a sand, a turf, a clay or a loam, whichever it is most like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soil {
    pub cohesion_pa: f64,
    pub friction_angle_deg: f64,
    /// The soil it turns into by sliding, as when roots tear.
    #[serde(default)]
    pub slides_as: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grain_m: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub critical_shear_pa: Option<f64>,
    /// For a cohesive soil only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub erodibility_m3_n_s: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conductivity_m_s: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suction_m: Option<f64>,
    /// The share of its volume that fills with water and drains again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deficit: Option<f64>,
}

/// Conductivity and suction are the class means of Rawls, Brakensiek and Miller (1983) for sand, sandy loam and clay.
/// The rest is illustrative.
struct Texture {
    conductivity_mm_h: f64,
    suction_m: f64,
    deficit: f64,
    critical_pa: f64,
    erodibility_m3_n_s: f64,
    fines: f64,
}

const LOAM: Texture = Texture {
    conductivity_mm_h: 10.9,
    suction_m: 0.11,
    deficit: 0.2,
    critical_pa: 3.0,
    erodibility_m3_n_s: 3e-6,
    fines: 0.4,
};
const SAND: Texture = Texture { conductivity_mm_h: 117.8, suction_m: 0.0495, deficit: 0.29, ..LOAM };
/// Roots open the soil to water, and shield it from the flow.
const TURF: Texture = Texture { conductivity_mm_h: 30.0, critical_pa: 100.0, erodibility_m3_n_s: 5e-7, ..LOAM };
const CLAY: Texture = Texture {
    conductivity_mm_h: 0.3,
    suction_m: 0.316,
    deficit: 0.1,
    critical_pa: 12.0,
    erodibility_m3_n_s: 1e-7,
    fines: 0.9,
};

impl Soil {
    pub(super) fn check(&self) -> Result<(), Invalid> {
        within("cohesion_pa", self.cohesion_pa, 0.0..=1e8)?;
        within("friction_angle_deg", self.friction_angle_deg, 1.0..=60.0)?;
        let optional = [
            ("grain_m", self.grain_m, 5e-5..=2.0),
            ("critical_shear_pa", self.critical_shear_pa, 0.01..=1e6),
            ("erodibility_m3_n_s", self.erodibility_m3_n_s, 0.0..=1e-2),
            ("conductivity_m_s", self.conductivity_m_s, 0.0..=1.0),
            ("suction_m", self.suction_m, 0.0..=10.0),
            ("deficit", self.deficit, 0.01..=0.9),
        ];
        optional
            .into_iter()
            .try_for_each(|(name, value, range)| value.map_or(Ok(()), |value| within(name, value, range)))
    }
}

impl Material {
    fn texture(&self) -> Texture {
        match &self.soil {
            Some(soil) if soil.cohesion_pa == 0.0 => SAND,
            _ if self.pattern == Pattern::Grass => TURF,
            Some(soil) if soil.friction_angle_deg < CLAYEY_DEG => CLAY,
            _ => LOAM,
        }
    }

    /// How it holds water, as the soil of a cell.
    pub fn pores(&self) -> Pores {
        let (usual, given) = (self.texture(), |of: fn(&Soil) -> Option<f64>| self.soil.as_ref().and_then(of));
        Pores {
            conductivity_m_s: given(|soil| soil.conductivity_m_s).unwrap_or(usual.conductivity_mm_h * M_S_PER_MM_H),
            suction_m: given(|soil| soil.suction_m).unwrap_or(usual.suction_m),
            deficit: given(|soil| soil.deficit).unwrap_or(usual.deficit),
        }
    }

    /// How it resists a flow, as a stream's bed.
    pub fn bed_surface(&self) -> Surface {
        let Some(soil) = &self.soil else { return Surface { grain: Grain::new(USUAL_GRAIN_M), hold: Hold::Fixed } };
        let (usual, manning_n) = (self.texture(), self.manning_n);
        let grain = Grain::new(soil.grain_m.unwrap_or(USUAL_GRAIN_M));
        if soil.cohesion_pa == 0.0 {
            let critical_pa = soil.critical_shear_pa.unwrap_or(grain.critical_pa);
            return Surface { grain: Grain { critical_pa, ..grain }, hold: Hold::Loose { manning_n } };
        }
        let critical_pa = soil.critical_shear_pa.unwrap_or(usual.critical_pa);
        let erodibility_m3_n_s = soil.erodibility_m3_n_s.unwrap_or(usual.erodibility_m3_n_s);
        Surface { grain, hold: Hold::Cohesive { critical_pa, erodibility_m3_n_s, manning_n, fines: usual.fines } }
    }
}
