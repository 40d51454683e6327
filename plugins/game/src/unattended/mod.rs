//! Runs with nobody at the window, which do one job and quit.

pub mod screenshot;
mod staging;
mod stopwatch;

pub use staging::Staging;
pub use stopwatch::{FrameTimes, Stopwatch};
