//! The shapes of a beam's section, and what beam theory gives for each.
//!
//! Walls are taken as thin in torsion, and an I has no stiffness against warping, which errs on the safe side.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::{
    Portable,
    section::{Rectangle, SectionForces, Strengths, Stresses},
};

/// How a section fills its width and depth. Thicknesses are in meters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Profile {
    #[default]
    Solid,
    /// A rod, which is an ellipse if its width and depth differ.
    Round,
    /// A hollow rectangle.
    Tube { wall: f32 },
    /// A hollow rod.
    Pipe { wall: f32 },
    /// Its web runs through the depth.
    I { flange: f32, web: f32 },
}

/// A section in the y-z plane of a member whose axis is x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Along y.
    pub depth_m: f64,
    /// Along z.
    pub width_m: f64,
    #[serde(default, skip_serializing_if = "Profile::is_solid")]
    pub profile: Profile,
}

impl Profile {
    pub fn is_solid(&self) -> bool {
        *self == Self::Solid
    }

    pub fn is_round(self) -> bool {
        matches!(self, Self::Round | Self::Pipe { .. })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Round => "round",
            Self::Tube { .. } => "tube",
            Self::Pipe { .. } => "pipe",
            Self::I { .. } => "I",
        }
    }
}

impl From<Rectangle> for Section {
    fn from(Rectangle { depth_m, width_m }: Rectangle) -> Self {
        Self { depth_m, width_m, profile: Profile::Solid }
    }
}

impl Section {
    fn outline(self) -> Rectangle {
        Rectangle { depth_m: self.depth_m, width_m: self.width_m }
    }

    /// The depth and width of what is cut out of the outline. An I's two bays count as one.
    fn void_m(self) -> [f64; 2] {
        let [across_depth, across_width] = match self.profile {
            Profile::Solid | Profile::Round => return [0.0; 2],
            Profile::Tube { wall } | Profile::Pipe { wall } => [2.0 * wall; 2],
            Profile::I { flange, web } => [2.0 * flange, web],
        };
        [self.depth_m - f64::from(across_depth), self.width_m - f64::from(across_width)]
    }

    /// ∫|distance|ⁿ dA about y and z, given that integral over a unit square and over the circle inside it.
    fn moments(self, power: i32, [of_square, of_circle]: [f64; 2]) -> [f64; 2] {
        let factor = if self.profile.is_round() { of_circle } else { of_square };
        let of = |depth: f64, width: f64| [width, depth].map(|lever| factor * depth * width * lever.whole_power(power));
        let [depth, width] = self.void_m();
        let (whole, void) = (of(self.depth_m, self.width_m), of(depth, width));
        match self.profile {
            Profile::I { .. } => {
                [of(self.depth_m - depth, self.width_m)[0] + of(depth, self.width_m - width)[0], whole[1] - void[1]]
            }
            _ => [whole[0] - void[0], whole[1] - void[1]],
        }
    }

    #[inline]
    pub fn area_m2(self) -> f64 {
        if self.profile.is_solid() { self.outline().area_m2() } else { self.moments(0, [1.0, PI / 4.0])[1] }
    }

    /// The share of its width times its depth that is material.
    pub fn fill(self) -> f64 {
        self.area_m2() / self.outline().area_m2()
    }

    /// Second moments of area about y and z.
    pub fn inertia_m4(self) -> [f64; 2] {
        if self.profile.is_solid() { self.outline().inertia_m4() } else { self.moments(2, [1.0 / 12.0, PI / 64.0]) }
    }

    pub fn least_inertia_m4(self) -> f64 {
        let [about_y, about_z] = self.inertia_m4();
        about_y.min(about_z)
    }

    /// The elastic section moduli S about y and z.
    pub fn moduli_m3(self) -> [f64; 2] {
        let [about_y, about_z] = self.inertia_m4();
        [2.0 * about_y / self.width_m, 2.0 * about_z / self.depth_m]
    }

    /// The plastic section moduli Z about y and z.
    pub fn plastic_moduli_m3(self) -> [f64; 2] {
        self.moments(1, [1.0 / 4.0, 1.0 / 6.0])
    }

    /// Saint-Venant's J. A tube's is Bredt's 4A²t/s, and an I's is Σbt³/3.
    pub fn torsion_constant_m4(self) -> f64 {
        let ellipse = |[a, b]: [f64; 2]| PI / 16.0 * (a * b).cubed() / (a * a + b * b).max(f64::MIN_POSITIVE);
        match self.profile {
            Profile::Solid => self.outline().torsion_constant_m4(),
            Profile::Round | Profile::Pipe { .. } => ellipse([self.depth_m, self.width_m]) - ellipse(self.void_m()),
            Profile::Tube { wall } => {
                let [depth, width] = [self.depth_m, self.width_m].map(|side| side - f64::from(wall));
                2.0 * (depth * width).squared() * f64::from(wall) / (depth + width)
            }
            Profile::I { flange, web } => {
                (2.0 * self.width_m * f64::from(flange).cubed() + self.void_m()[0] * f64::from(web).cubed()) / 3.0
            }
        }
    }

    /// Euler's load π²EI/(KL)² about the weaker axis. Valid for slender, straight members.
    pub fn buckling_load_n(self, youngs_pa: f64, effective_length_m: f64) -> f64 {
        (PI / effective_length_m).squared() * youngs_pa * self.least_inertia_m4()
    }

    /// The peak shear stress under a unit force along y and z, by Jourawski's τ = VQ/It with Q = Z/2.
    fn shear_per_n(self) -> [f64; 2] {
        let ([depth, width], inertia, plastic) = (self.void_m(), self.inertia_m4(), self.plastic_moduli_m3());
        [(1, self.width_m - width), (0, self.depth_m - depth)]
            .map(|(about, thickness_m)| 0.5 * plastic[about] / (inertia[about] * thickness_m))
    }

    /// The peak shear stress under a unit torque.
    fn torsion_per_nm(self) -> f64 {
        let (long, short) = (self.depth_m.max(self.width_m), self.depth_m.min(self.width_m));
        match self.profile {
            Profile::Solid => self.stresses(&SectionForces { torsion_nm: 1.0, ..SectionForces::default() }).torsion_pa,
            Profile::Round | Profile::Pipe { .. } => {
                long * long * short / (long * long + short * short) / self.torsion_constant_m4()
            }
            Profile::Tube { wall } => {
                let wall = f64::from(wall);
                0.5 / ((long - wall) * (short - wall) * wall)
            }
            Profile::I { flange, web } => f64::from(flange.max(web)) / self.torsion_constant_m4(),
        }
    }

    /// The normal stress, tension positive, at each corner or at four points around a rod.
    #[inline]
    pub fn corner_stresses_pa(self, forces: &SectionForces) -> [f64; 4] {
        if self.profile.is_solid() {
            return self.outline().corner_stresses_pa(forces);
        }
        let (axial, moduli) = (forces.axial_n / self.area_m2(), self.moduli_m3());
        let [y, z] = [0, 1].map(|axis| forces.bending_nm[axis] / moduli[axis]);
        if self.profile.is_round() { [y, z, -z, -y] } else { [y + z, y - z, z - y, -y - z] }.map(|bent| axial + bent)
    }

    /// Checks the extreme fibers and the neutral axis.
    #[inline]
    pub fn stresses(self, forces: &SectionForces) -> Stresses {
        if self.profile.is_solid() { self.outline().stresses(forces) } else { self.shaped_stresses(forces) }
    }

    fn shaped_stresses(self, forces: &SectionForces) -> Stresses {
        let (axial, moduli, per_n) = (forces.axial_n / self.area_m2(), self.moduli_m3(), self.shear_per_n());
        let bending_pa = [0, 1].map(|axis| forces.bending_nm[axis].abs() / moduli[axis]);
        let [along_y, along_z] = [0, 1].map(|axis| forces.shear_n[axis].abs() * per_n[axis]);
        let (bending, transverse_shear_pa) = if self.profile.is_round() {
            (bending_pa[0].hypotenuse(bending_pa[1]), along_y.hypotenuse(along_z))
        } else {
            (bending_pa[0] + bending_pa[1], along_y.max(along_z))
        };
        let torsion_pa = forces.torsion_nm.abs() * self.torsion_per_nm();
        let shear_pa = transverse_shear_pa + torsion_pa;
        let von_mises = |normal: f64, shear: f64| (normal * normal + 3.0 * shear * shear).sqrt();
        Stresses {
            axial_pa: axial,
            bending_pa,
            transverse_shear_pa,
            torsion_pa,
            tensile_pa: (bending + axial).max(0.0),
            compressive_pa: (bending - axial).max(0.0),
            shear_pa,
            equivalent_pa: von_mises(axial.abs() + bending, torsion_pa).max(von_mises(axial, shear_pa)),
        }
    }

    /// What it carries of each force alone, once all of it has yielded.
    pub fn plastic_forces(self, strengths: &Strengths) -> SectionForces {
        // The fully plastic shear and torque over those at first yield, from the sand-heap analogy.
        let reserve = match self.profile {
            Profile::Solid => 1.5,
            Profile::Round => 4.0 / 3.0,
            _ => 1.0,
        };
        let (yield_pa, shear_pa) = (strengths.tensile_pa.min(strengths.compressive_pa), reserve * strengths.shear_pa);
        SectionForces {
            axial_n: yield_pa * self.area_m2(),
            shear_n: self.shear_per_n().map(|per_n| shear_pa / per_n),
            torsion_nm: shear_pa / self.torsion_per_nm(),
            bending_nm: self.plastic_moduli_m3().map(|modulus| yield_pa * modulus),
        }
    }
}
