//! Tensors of the second order that glam lacks.

use glam::{DMat3, DVec3};

/// The outer product, a bᵀ.
#[inline]
pub fn outer(column: DVec3, row: DVec3) -> DMat3 {
    DMat3::from_cols(column * row.x, column * row.y, column * row.z)
}

/// |r|² I − r rᵀ: what each kilogram adds to an inertia that is taken about a point `arm_m` from its center of mass.
#[inline]
pub fn parallel_axis_m2(arm_m: DVec3) -> DMat3 {
    DMat3::IDENTITY * arm_m.length_squared() - outer(arm_m, arm_m)
}
