//! Evidence for the numbers. [`checks()`] holds the solvers to closed forms, which shows that the
//! equations are solved as stated. [`experiments`] compares them with laboratory measurements.
//!
//! ```no_run
//! for check in loadpath_verification::checks().iter().filter(|check| !check.passed) {
//!     let [expected, measured, tolerance] = check.figures();
//!     println!("{}: {measured} is not within {tolerance} of {expected}", check.name);
//! }
//! ```

mod checks;
pub mod experiments;

pub use checks::{Check, benchmarks, checks, recorded_benchmarks, recorded_checks};
