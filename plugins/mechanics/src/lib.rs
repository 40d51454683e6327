//! Plain maths with no engine behind it. The game, the command line and the tests call the same
//! functions. Units are SI, the frame is right-handed and +Y is up.
//!
//! ```
//! use loadpath_mechanics::slope::Slope;
//!
//! // Dry sand has a factor of safety of tan φ / tan β, whatever its depth.
//! let sand = Slope { gradient: 0.5, friction: 0.6, unit_weight_n_m3: 18e3, depth_m: 2.0, ..Slope::default() };
//! assert!(sand.stresses().factor_of_safety.is_some_and(|factor| (factor - 1.2).abs() < 1e-12));
//! ```

pub mod bearing;
mod block_cholesky;
mod block_solver;
pub mod circle;
pub mod dynamics;
pub mod elasticity;
pub mod fatigue;
pub mod flow;
pub mod frame;
mod grid;
pub mod groundwater;
pub mod hydraulics;
pub mod overload;
pub mod planet;
mod portable;
pub mod profile;
pub mod section;
pub mod sediment;
pub mod sheet;
pub mod slope;
pub mod spring_network;
pub mod substeps;
pub mod tensor;

pub use block_cholesky::factoring_products;
pub use grid::{Grid, Sample};
pub use portable::Portable;

/// The version of the equations and of the schemes that solve them. Raise it when either changes,
/// and compute the figures in `assets/validation.ron` again.
pub const SOLVER_MODEL: u32 = 2;

/// Standard gravity, which is exact by definition.
pub const GRAVITY_M_S2: f64 = 9.80665;
/// Fresh water, rounded. The sea is taken as fresh too.
pub const WATER_DENSITY_KG_M3: f64 = 1000.0;
/// The usual textbook figure for a smooth sphere, at Reynolds numbers from about 10³ to 10⁵.
pub const BALL_DRAG_COEFFICIENT: f32 = 0.47;
/// Rain and infiltration are given in mm/h.
pub const MM_H_PER_M_S: f64 = 3.6e6;
