//! A layer of soil as the infinite-slope model sees it, with or without a world around it.

use loadpath_core::Material;
use loadpath_mechanics::{
    GRAVITY_M_S2, Grid, Portable,
    flow::{Axis, Crests},
    slope::Slope,
};

use crate::Cell;

/// A soil as it lies at one place.
#[derive(Clone, Copy)]
pub struct SoilLayer<'a> {
    pub material: &'a Material,
    pub depth_m: f64,
    pub moisture: f32,
    pub burn: f32,
}

impl SoilLayer<'_> {
    /// `None` if the material is no soil. `submerged` is as in [`Slope::with_water`].
    pub fn slope(&self, gradient: f64, submerged: f64) -> Option<Slope> {
        self.slope_with(friction_of(self.material), gradient, submerged)
    }

    /// As [`slope`](Self::slope), given tan φ.
    #[inline]
    pub(crate) fn slope_with(&self, friction: f64, gradient: f64, submerged: f64) -> Option<Slope> {
        let soil = self.material.soil.as_ref()?;
        let slope = Slope {
            gradient,
            friction,
            cohesion_pa: soil.cohesion_pa * self.material.strength_left(self.moisture, self.burn),
            unit_weight_n_m3: self.material.density_kg_m3 * GRAVITY_M_S2,
            depth_m: self.depth_m,
            ..Slope::default()
        };
        Some(slope.with_water(f64::from(self.moisture) / 100.0, submerged))
    }

    /// The factor of safety of this layer spread over a whole grid; NaN where nothing drives.
    pub fn safety_map(&self, heights_m: &Grid<f64>, cell_m: f64) -> Grid<f64> {
        Grid::from_fn(heights_m.columns(), heights_m.rows(), |column, row| {
            let slope = self.slope(sliding_gradient(heights_m, cell_m, (column, row), &Crests::new()), 0.0);
            slope.and_then(|slope| slope.stresses().factor_of_safety).unwrap_or(f64::NAN)
        })
    }
}

/// tan φ, or 0 for what is no soil.
pub(crate) fn friction_of(material: &Material) -> f64 {
    material.soil.as_ref().map_or(0.0, |soil| soil.friction_angle_deg.to_radians().tangent())
}

/// tan β for sliding. Along each axis it is the central difference, but no more than the drop to
/// the lower neighbor or to the crest of a wall: the foot of a cliff has nowhere to slide. A spike or
/// a crest, whose sides cancel in that difference, is as steep as the gentler of them.
#[inline]
pub(crate) fn sliding_gradient(heights_m: &Grid<f64>, cell_m: f64, cell: Cell, crests: &Crests) -> f64 {
    let ([west, east, north, south], central) = (heights_m.around(cell), heights_m.gradient(cell, cell_m));
    let along = |axis: Axis, before: Cell, after: Cell| {
        let drop = |lower: Cell, face: Cell| {
            let sill_m = crests.get(&(face, axis)).map_or(heights_m[lower], |crest| crest.max(heights_m[lower]));
            (heights_m[cell] - sill_m).max(0.0) / cell_m
        };
        let (rise, is_crest) = (central[axis as usize], heights_m[cell] > heights_m[before].max(heights_m[after]));
        let downhill = if rise > 0.0 { drop(before, before) } else { drop(after, cell) };
        (rise.abs().min(downhill), if is_crest { drop(before, before).min(drop(after, cell)) } else { 0.0 })
    };
    let ((x, crest_x), (z, crest_z)) = (along(Axis::X, west, east), along(Axis::Z, north, south));
    (x * x + z * z).sqrt().max(crest_x).max(crest_z)
}
