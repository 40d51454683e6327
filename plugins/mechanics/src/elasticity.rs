//! Linear isotropic elasticity at a point. Valid for small strains, below any strength.

use nalgebra::Matrix3;
use serde::Serialize;

use crate::Portable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elastic {
    pub youngs_pa: f64,
    pub poisson: f64,
}

/// A symmetric tensor. As a strain, the shear components are half the engineering shear angles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tensor {
    pub xx: f64,
    pub yy: f64,
    pub zz: f64,
    pub xy: f64,
    pub yz: f64,
    pub zx: f64,
}

impl Elastic {
    /// G = E/2(1 + ν).
    pub fn shear_modulus_pa(self) -> f64 {
        self.youngs_pa / (2.0 * (1.0 + self.poisson))
    }

    /// K = E/3(1 − 2ν).
    pub fn bulk_modulus_pa(self) -> f64 {
        self.youngs_pa / (3.0 * (1.0 - 2.0 * self.poisson))
    }

    /// λ = Eν/(1 + ν)(1 − 2ν).
    pub fn lame_pa(self) -> f64 {
        self.youngs_pa * self.poisson / ((1.0 + self.poisson) * (1.0 - 2.0 * self.poisson))
    }

    /// σ = λ·tr(ε)·I + 2G·ε.
    pub fn stress_pa(self, strain: Tensor) -> Tensor {
        let (volume, shear) = (self.lame_pa() * strain.invariants()[0], 2.0 * self.shear_modulus_pa());
        Tensor {
            xx: volume + shear * strain.xx,
            yy: volume + shear * strain.yy,
            zz: volume + shear * strain.zz,
            xy: shear * strain.xy,
            yz: shear * strain.yz,
            zx: shear * strain.zx,
        }
    }
}

impl Tensor {
    fn matrix(self) -> Matrix3<f64> {
        Matrix3::new(self.xx, self.xy, self.zx, self.xy, self.yy, self.yz, self.zx, self.yz, self.zz)
    }

    fn shear_squared(self) -> f64 {
        self.xy * self.xy + self.yz * self.yz + self.zx * self.zx
    }

    /// I₁, I₂ and I₃.
    pub fn invariants(self) -> [f64; 3] {
        let second = self.xx * self.yy + self.yy * self.zz + self.zz * self.xx - self.shear_squared();
        [self.xx + self.yy + self.zz, second, self.matrix().determinant()]
    }

    /// √(3J₂).
    pub fn von_mises(self) -> f64 {
        let differences = (self.xx - self.yy).squared() + (self.yy - self.zz).squared() + (self.zz - self.xx).squared();
        (0.5 * differences + 3.0 * self.shear_squared()).sqrt()
    }

    /// Greatest first. Found by iteration, because the cubic's closed form loses half its digits
    /// where roots repeat.
    pub fn principal(self) -> [f64; 3] {
        let mut values: [f64; 3] = self.matrix().symmetric_eigenvalues().into();
        values.sort_by(|a, b| b.total_cmp(a));
        values
    }
}
