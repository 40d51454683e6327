//! Stresses in a solid rectangular section, by beam theory. Valid away from load points and
//! corners; in a squat block they are nominal values.

use serde::{Deserialize, Serialize};

use crate::Portable;

/// The peak of a rectangle's parabolic shear stress over its mean, by Jourawski's τ = VQ/It.
pub const PEAK_SHEAR_FACTOR: f64 = 1.5;
/// In a thin strip under torsion, the stress mid-way along a short side over that on a long one.
/// It is the limit of Saint-Venant's series.
const STRIP_SHORT_SIDE_SHARE: f64 = 0.742;
/// What that share gains as the strip becomes a square, where it is 1. The parabola between is a fit.
const SQUARE_SHORT_SIDE_GAIN: f64 = 0.258;

/// A section in the y-z plane of a member whose axis is x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rectangle {
    /// Along y.
    pub depth_m: f64,
    /// Along z.
    pub width_m: f64,
}

/// What a section carries, in its own axes. Tension is positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SectionForces {
    pub axial_n: f64,
    /// Along y and z.
    pub shear_n: [f64; 2],
    pub torsion_nm: f64,
    /// About y and z.
    pub bending_nm: [f64; 2],
}

impl SectionForces {
    /// √(Vy² + Vz²).
    pub fn resultant_shear_n(&self) -> f64 {
        self.shear_n[0].hypotenuse(self.shear_n[1])
    }

    /// √(My² + Mz²).
    pub fn resultant_bending_nm(&self) -> f64 {
        self.bending_nm[0].hypotenuse(self.bending_nm[1])
    }
}

/// Each component by itself, then the greatest stress of each kind anywhere in the section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stresses {
    /// Tension is positive.
    pub axial_pa: f64,
    /// About y and z.
    pub bending_pa: [f64; 2],
    pub transverse_shear_pa: f64,
    pub torsion_pa: f64,
    pub tensile_pa: f64,
    pub compressive_pa: f64,
    pub shear_pa: f64,
    /// Von Mises, from the normal and shear stress at one and the same point.
    pub equivalent_pa: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strengths {
    pub tensile_pa: f64,
    pub compressive_pa: f64,
    pub shear_pa: f64,
}

/// A way for a section to fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Tension,
    Compression,
    Shear,
    Equivalent,
    Buckling,
    Fatigue,
    /// The ground under a footing gave way.
    Bearing,
    /// The ground under a footing was taken away.
    Undermined,
    /// A ductile section flowed, or tore after flowing.
    Yielding,
    /// A slide or an isolator ran out of travel.
    Unseated,
}

impl std::fmt::Display for Mode {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Self::Tension => "tension",
            Self::Compression => "compression",
            Self::Shear => "shear",
            Self::Equivalent => "combined stress",
            Self::Buckling => "buckling",
            Self::Fatigue => "fatigue",
            Self::Bearing => "bearing",
            Self::Undermined => "undermining",
            Self::Yielding => "yielding",
            Self::Unseated => "unseating",
        })
    }
}

impl Rectangle {
    pub fn area_m2(self) -> f64 {
        self.depth_m * self.width_m
    }

    /// Second moments of area about y and z.
    pub(crate) fn inertia_m4(self) -> [f64; 2] {
        [self.width_m, self.depth_m].map(|lever| self.area_m2() * lever * lever / 12.0)
    }

    /// The second moment of area about the weaker axis.
    fn least_inertia_m4(self) -> f64 {
        let [about_y, about_z] = self.inertia_m4();
        about_y.min(about_z)
    }

    /// Saint-Venant's J = ab³(1/3 − 0.21(b/a)(1 − b⁴/12a⁴)) for sides a ≥ b, within 0.5%.
    pub fn torsion_constant_m4(self) -> f64 {
        let (long, short) = self.sides();
        let aspect = short / long;
        long * short.cubed() * (1.0 / 3.0 - 0.21 * aspect * (1.0 - aspect.whole_power(4) / 12.0))
    }

    fn sides(self) -> (f64, f64) {
        (self.depth_m.max(self.width_m), self.depth_m.min(self.width_m))
    }

    /// Euler's load π²EI/(KL)² about the weaker axis. Valid for slender, straight members.
    pub fn buckling_load_n(self, youngs_pa: f64, effective_length_m: f64) -> f64 {
        (std::f64::consts::PI / effective_length_m).squared() * youngs_pa * self.least_inertia_m4()
    }

    /// The normal stress at each corner, tension positive.
    #[inline]
    pub fn corner_stresses_pa(self, forces: &SectionForces) -> [f64; 4] {
        let (axial, about_y, about_z) = self.normal_stresses_pa(forces);
        [axial + about_y + about_z, axial + about_y - about_z, axial - about_y + about_z, axial - about_y - about_z]
    }

    /// N/A, and M/S about y and z.
    #[inline]
    fn normal_stresses_pa(self, forces: &SectionForces) -> (f64, f64, f64) {
        let area = self.area_m2();
        (
            forces.axial_n / area,
            6.0 * forces.bending_nm[0] / (area * self.width_m),
            6.0 * forces.bending_nm[1] / (area * self.depth_m),
        )
    }

    /// Checks the corners, the middle of each side and the center.
    pub fn stresses(self, forces: &SectionForces) -> Stresses {
        let (axial, about_y, about_z) = self.normal_stresses_pa(forces);
        let (area, about_y, about_z) = (self.area_m2(), about_y.abs(), about_z.abs());
        let [along_y, along_z] = forces.shear_n.map(|shear| PEAK_SHEAR_FACTOR * shear.abs() / area);

        // τ = T(3 + 1.8b/a)/(ab²) mid-way along the long sides, within 4%.
        let (long, short) = self.sides();
        let aspect = short / long;
        let on_long = forces.torsion_nm.abs() * (3.0 + 1.8 * aspect) / (long * short * short);
        let on_short = on_long * (STRIP_SHORT_SIDE_SHARE + SQUARE_SHORT_SIDE_GAIN * aspect * aspect);
        let (on_flanks, on_top) = if self.depth_m >= self.width_m { (on_long, on_short) } else { (on_short, on_long) };

        let points = [
            (about_y + about_z, 0.0),
            (about_y, along_y + on_flanks),
            (about_z, along_z + on_top),
            (0.0, (along_y * along_y + along_z * along_z).sqrt()),
        ];
        let von_mises = |(bending, shear): (f64, f64)| ((axial.abs() + bending).squared() + 3.0 * shear * shear).sqrt();
        Stresses {
            axial_pa: axial,
            bending_pa: [about_y, about_z],
            transverse_shear_pa: points[3].1,
            torsion_pa: on_long,
            tensile_pa: (about_y + about_z + axial).max(0.0),
            compressive_pa: (about_y + about_z - axial).max(0.0),
            shear_pa: points.iter().map(|point| point.1).fold(0.0, f64::max),
            equivalent_pa: points.into_iter().map(von_mises).fold(0.0, f64::max),
        }
    }
}

/// Demand over capacity in each mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Utilization {
    pub tensile: f64,
    pub compressive: f64,
    pub shear: f64,
    /// Against the larger of the tensile and compressive strengths.
    pub equivalent: f64,
    /// Zero unless the section belongs to a beam.
    pub buckling: f64,
    /// Zero unless the section is a footing.
    pub bearing: f64,
}

impl Stresses {
    #[inline]
    pub fn utilization(&self, strengths: &Strengths) -> Utilization {
        Utilization {
            tensile: self.tensile_pa / strengths.tensile_pa,
            compressive: self.compressive_pa / strengths.compressive_pa,
            shear: self.shear_pa / strengths.shear_pa,
            equivalent: self.equivalent_pa / strengths.equivalent_pa(),
            ..Utilization::default()
        }
    }
}

impl Utilization {
    /// The greatest ratio and its mode.
    #[inline]
    pub fn governing(&self) -> (f64, Mode) {
        let ratios = [
            (self.compressive, Mode::Compression),
            (self.shear, Mode::Shear),
            (self.equivalent, Mode::Equivalent),
            (self.buckling, Mode::Buckling),
            (self.bearing, Mode::Bearing),
        ];
        ratios
            .into_iter()
            .fold((self.tensile, Mode::Tension), |worst, ratio| if ratio.0 > worst.0 { ratio } else { worst })
    }
}

impl Strengths {
    /// What the equivalent stress is held against: the larger of the tensile and compressive strengths.
    #[inline]
    pub fn equivalent_pa(self) -> f64 {
        self.tensile_pa.max(self.compressive_pa)
    }

    /// Each times `share`.
    #[inline]
    pub fn scaled(self, share: f64) -> Self {
        Self {
            tensile_pa: self.tensile_pa * share,
            compressive_pa: self.compressive_pa * share,
            shear_pa: self.shear_pa * share,
        }
    }

    /// The lesser of each.
    #[inline]
    pub fn weaker(self, other: Self) -> Self {
        Self {
            tensile_pa: self.tensile_pa.min(other.tensile_pa),
            compressive_pa: self.compressive_pa.min(other.compressive_pa),
            shear_pa: self.shear_pa.min(other.shear_pa),
        }
    }
}
