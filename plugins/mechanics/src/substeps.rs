//! How finely a frame must be divided for springs to stay stable.

use serde::Serialize;

/// A spring as the rule sees it. A static end has an inverse mass of zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringRate {
    pub stiffness_n_m: f64,
    pub inverse_masses: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Substeps {
    pub substeps: u32,
    pub substep_s: f64,
    /// More were needed than allowed.
    pub clamped: bool,
}

/// Each spring limits the substep to safety·2/√(k·w), w being the sum of its inverse masses,
/// whichever end is static. Not enough where springs share a body or pull off center.
pub fn for_springs(springs: &[SpringRate], safety: f64, frame_s: f64, most: u32) -> Substeps {
    let squared =
        springs.iter().map(|spring| (spring.stiffness_n_m, spring.inverse_masses[0] + spring.inverse_masses[1]));
    let fastest = squared.filter(|&(k, w)| k > 0.0 && w > 0.0).map(|(k, w)| k * w).fold(0.0, f64::max);
    for_frequency(fastest.sqrt(), safety, frame_s, most)
}

/// The count that keeps ω·h within 2·safety.
pub(crate) fn for_frequency(radians_per_s: f64, safety: f64, frame_s: f64, most: u32) -> Substeps {
    // A ratio that is whole but for rounding must not cost another substep.
    let needed = (frame_s / (safety * 2.0 / radians_per_s) - 1e-12).ceil();
    let substeps = (needed as u32).clamp(1, most.max(1));
    Substeps { substeps, substep_s: frame_s / f64::from(substeps), clamped: needed > f64::from(substeps) }
}
