//! How long a section survives above its strength.

/// Sets the time scale: 6% over lasts 0.4 s, and 2.7 times the strength one 120 Hz tick.
const OVERLOAD_TIME_S: f64 = 0.05;

/// Damage per second, failure being 1: (U² − 1)/0.05 s above U = 1 and none below. The law is a
/// game rule, not a measured one. It lets hard hits break at once and forgives a brief, slight
/// excess such as contact noise.
pub fn damage_rate(utilization: f64) -> f64 {
    (utilization * utilization - 1.0).max(0.0) / OVERLOAD_TIME_S
}
