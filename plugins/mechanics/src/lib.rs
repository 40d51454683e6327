//! Plain maths with no engine behind it. The game, the command line and the tests call the same
//! functions. Units are SI, the frame is right-handed and +Y is up.

mod block_solver;
pub mod elasticity;
pub mod fatigue;
pub mod flow;
pub mod frame;
mod grid;
pub mod overload;
pub mod planet;
pub mod section;
pub mod slope;
pub mod spring_network;
pub mod substeps;

pub use grid::{Grid, Sample};

/// Standard gravity.
pub const GRAVITY_M_S2: f64 = 9.80665;
pub const WATER_DENSITY_KG_M3: f64 = 1000.0;
