//! What a bed is made of, and how it answers the flow over one cell.

use super::{Grain, SkinFriction};
use crate::{GRAVITY_M_S2, Portable};

/// Between these Froude numbers ripples and dunes are washed out, and the whole drag of the bed comes to act on its grains.
const WASHING_OUT_FROUDE: [f64; 2] = [0.6, 1.0];

/// How the ground under any loose deposit resists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// It is loose grains all the way down. Manning's n is that of the whole bed, with its ripples.
    Loose { manning_n: f64 },
    /// It wears away at E = kd (τ − τc), by the whole shear on the bed. `fines` is the share that leaves as mud.
    Cohesive { critical_pa: f64, erodibility_m3_n_s: f64, manning_n: f64, fines: f64 },
    /// Rock, or stones too heavy to move.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// That of whatever lies loose on it.
    pub grain: Grain,
    pub hold: Hold,
}

/// The flow over one cell, and what it can move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Carrying {
    /// On loose grains, and on the bed with its ripples.
    pub shear_pa: f64,
    pub whole_pa: f64,
    pub bed_load_m2_s: f64,
    pub suspended_load_m2_s: f64,
}

impl Surface {
    #[inline]
    pub fn carrying(&self, depth_m: f64, speed_m_s: f64) -> Carrying {
        let skin_pa = self.grain.friction.shear_pa(depth_m, speed_m_s);
        let whole_pa = match (self.grain.friction, self.hold) {
            (SkinFriction::Manning(skin), Hold::Loose { manning_n }) => skin_pa * (manning_n / skin).squared().max(1.0),
            _ => skin_pa,
        };
        let ([lower, upper], froude) = (WASHING_OUT_FROUDE, speed_m_s / (GRAVITY_M_S2 * depth_m).sqrt());
        let shear_pa = skin_pa + (whole_pa - skin_pa) * ((froude - lower) / (upper - lower)).clamp(0.0, 1.0);
        Carrying {
            shear_pa,
            whole_pa,
            bed_load_m2_s: self.grain.bed_load_m2_s(shear_pa),
            suspended_load_m2_s: self.grain.suspended_load_m2_s(depth_m, speed_m_s, shear_pa),
        }
    }

    /// The share of what is worn from it that is mud.
    #[inline]
    pub(super) fn fines(&self) -> f64 {
        if let Hold::Cohesive { fines, .. } = self.hold { fines } else { 0.0 }
    }

    /// The whole shear on cohesive ground, and the speed at which that wears it down.
    #[inline]
    pub fn wear(&self, depth_m: f64, speed_m_s: f64) -> Option<[f64; 2]> {
        let Hold::Cohesive { critical_pa, erodibility_m3_n_s, manning_n, .. } = self.hold else { return None };
        let shear_pa = SkinFriction::Manning(manning_n).shear_pa(depth_m, speed_m_s);
        Some([shear_pa, erodibility_m3_n_s * (shear_pa - critical_pa).max(0.0)])
    }
}
