//! Runs with nobody at the window, which do one job and quit.

pub mod screenshot;
mod stopwatch;

pub use stopwatch::{FrameTimes, Stopwatch};
