//! The constants and functions that a formula may name.

use std::f64::consts::{E, PI, TAU};

use loadpath_mechanics::Portable;

use crate::distribution::{normal_quantile, normal_share_below};

pub(super) const CONSTANTS: [(&str, f64); 6] = [("pi", PI), ("PI", PI), ("π", PI), ("tau", TAU), ("e", E), ("E", E)];
pub(super) const OF_ONE: [(&str, fn(f64) -> f64); 25] = [
    ("abs", f64::abs),
    ("signum", f64::signum),
    ("floor", f64::floor),
    ("ceil", f64::ceil),
    ("round", f64::round),
    ("sqrt", f64::sqrt),
    ("cbrt", f64::cube_root),
    ("exp", f64::exponential),
    ("ln", f64::logarithm),
    ("log", f64::logarithm),
    ("log2", f64::logarithm_base_2),
    ("log10", f64::logarithm_base_10),
    ("sin", f64::sine),
    ("cos", f64::cosine),
    ("tan", f64::tangent),
    ("asin", f64::arcsine),
    ("acos", f64::arccosine),
    ("atan", f64::arctangent),
    ("sinh", f64::hyperbolic_sine),
    ("cosh", f64::hyperbolic_cosine),
    ("tanh", f64::hyperbolic_tangent),
    ("radians", f64::to_radians),
    ("degrees", f64::to_degrees),
    ("normal_cdf", normal_share_below),
    ("normal_quantile", normal_quantile),
];
/// `f64::min` and `max` would hide a NaN.
pub(super) const OF_TWO: [(&str, fn(f64, f64) -> f64); 5] = [
    ("min", |a, b| if a < b || a.is_nan() { a } else { b }),
    ("max", |a, b| if a > b || a.is_nan() { a } else { b }),
    ("pow", power),
    ("atan2", f64::arctangent_over),
    ("hypot", f64::hypotenuse),
];

/// Small whole powers are by far the commonest, and multiplying is several times quicker.
pub(super) fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        3.0 => base * base * base,
        4.0 => (base * base) * (base * base),
        _ => base.power(exponent),
    }
}
