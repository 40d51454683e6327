//! The scheme's formulas, on four cells at once.

use fearless_simd::{f64x4, prelude::*};

use crate::flow::DRY_DEPTH_M;

/// The cells that are computed side by side: four `f64` fill a 256-bit register.
pub const LANES: usize = 4;
pub type Lanes<S> = f64x4<S>;

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f64], at: usize) -> Lanes<S> {
    Lanes::from_slice(simd, &values[at..at + LANES])
}

#[inline(always)]
pub fn store<S: Simd>(lanes: Lanes<S>, values: &mut [f64], at: usize) {
    lanes.store_slice(&mut values[at..at + LANES]);
}

/// Water at a point. `normal` and `tangent` are velocities along and across the axis in hand.
#[derive(Clone, Copy)]
pub struct Water<S: Simd> {
    pub depth: Lanes<S>,
    pub surface: Lanes<S>,
    pub normal: Lanes<S>,
    pub tangent: Lanes<S>,
}

impl<S: Simd> Water<S> {
    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self {
            depth: self.depth - other.depth,
            surface: self.surface - other.surface,
            normal: self.normal - other.normal,
            tangent: self.tangent - other.tangent,
        }
    }
}

/// The change from a cell's center to its far face. `reach` is 1 for the monotonized central
/// limiter and ½ for minmod.
#[inline(always)]
fn limit<S: Simd>(behind: Lanes<S>, ahead: Lanes<S>, reach: Lanes<S>) -> Lanes<S> {
    let rising = (behind.min(ahead) * reach).max(0.0);
    let falling = (behind.max(ahead) * reach).min(0.0);
    ((behind + ahead) * 0.25).min(rising).max(falling)
}

/// Limited half-cell changes along one axis.
#[inline(always)]
pub fn half_slopes<S: Simd>(simd: S, before: Water<S>, cell: Water<S>, after: Water<S>) -> Water<S> {
    let (behind, ahead) = (cell.minus(before), after.minus(cell));
    // Where the bed bends by more than four depths, as on the lip of a pond, the sharper limiter
    // would thin the water to nothing on the very face it should spill over.
    let bend = ((ahead.surface - ahead.depth) - (behind.surface - behind.depth)).abs();
    let one = Lanes::splat(simd, 1.0);
    let reach = (cell.depth * 4.0).simd_ge(bend).select(one, Lanes::splat(simd, 0.5));
    Water {
        depth: limit(behind.depth, ahead.depth, reach),
        surface: limit(behind.surface, ahead.surface, reach),
        normal: limit(behind.normal, ahead.normal, one),
        tangent: limit(behind.tangent, ahead.tangent, one),
    }
}

/// What crosses a face. Each side's normal momentum leaves out that side's own hydrostatic
/// pressure, which the cell's surface slope stands in for, so still water gives exact zeros.
pub struct Flux<S: Simd> {
    pub mass: Lanes<S>,
    pub leaving: Lanes<S>,
    pub entering: Lanes<S>,
    pub tangent: Lanes<S>,
}

/// The HLL flux between hydrostatically reconstructed states (Audusse et al. 2004). `drop` is how
/// far the surface falls from the left cell's center to the right one's.
#[inline(always)]
pub fn face_flux<S: Simd>(
    left: Water<S>,
    right: Water<S>,
    drop: Lanes<S>,
    crest: Option<Lanes<S>>,
    gravity: f64,
) -> Flux<S> {
    // Two reconstructions can meet in a sill that the bed does not have, and trap a film that gravity
    // keeps accelerating. Whatever stands above the neighbor's surface can always leave.
    let sill = (left.surface - left.depth).max(right.surface - right.depth);
    let (mut over_left, mut over_right) = ((left.surface - sill).max(drop), (right.surface - sill).max(-drop));
    if let Some(crest) = crest {
        (over_left, over_right) = (over_left.min(left.surface - crest), over_right.min(right.surface - crest));
    }
    let (depth_left, depth_right) = (over_left.min(left.depth).max(0.0), over_right.min(right.depth).max(0.0));
    // The deeper side's wave speed bounds both, and square roots are what the step waits on.
    let celerity = (depth_left.max(depth_right) * gravity).sqrt();
    let slow = (left.normal.min(right.normal) - celerity).min(0.0);
    let fast = (left.normal.max(right.normal) + celerity).max(0.0);
    let spread = (fast - slow).max(1e-100).recip();

    let (discharge_left, discharge_right) = (depth_left * left.normal, depth_right * right.normal);
    let rise = depth_right - depth_left;
    let pressure_rise = rise * (depth_left + depth_right) * (0.5 * gravity);
    let (outrun, both) = (fast * discharge_left, slow * fast);
    let mass = (outrun - slow * discharge_right + both * rise) * spread;
    let mut leaving = (outrun * left.normal - slow * (discharge_right * right.normal + pressure_rise)
        + both * (discharge_right - discharge_left))
        * spread;
    let mut entering = leaving - pressure_rise;

    // Water that meets a face it cannot cross is turned back, with the extra pressure ρ·u·(c + u).
    let shut = (depth_left + depth_right).simd_eq(0.0);
    if shut.any_true() {
        leaving = shut.select(rebound(left.depth, left.normal, -over_left, gravity), leaving);
        entering = shut.select(rebound(right.depth, -right.normal, -over_right, gravity), entering);
    }
    let tangent = mass * mass.simd_gt(0.0).select(left.tangent, right.tangent);
    Flux { mass, leaving, entering, tangent }
}

/// Water fast enough to climb the height it lacks, u²/2g, is running up a beach and is let be.
#[inline(always)]
fn rebound<S: Simd>(depth: Lanes<S>, toward: Lanes<S>, lacking: Lanes<S>, gravity: f64) -> Lanes<S> {
    let depth = depth.max(0.0);
    let pressure = depth * toward * ((depth * gravity).sqrt() + toward.max(0.0));
    (toward * toward).simd_lt(lacking * (2.0 * gravity)).select(pressure, depth * 0.0)
}

/// Manning's braking for each unit of speed, drag/h^(4/3), `drag` being dt·g·n².
#[inline(always)]
pub fn grip<S: Simd>(simd: S, depth: Lanes<S>, drag: Lanes<S>) -> Lanes<S> {
    let root = inverse_cube_root(simd, depth.max(DRY_DEPTH_M));
    drag * (root * root) * (root * root)
}

/// The share of a velocity that friction leaves. Solving u = u* − grip·|u|·u exactly gives Manning's
/// normal flow at any step length.
#[inline(always)]
pub fn friction_factor<S: Simd>(grip: Lanes<S>, u: Lanes<S>, v: Lanes<S>) -> Lanes<S> {
    let braking = grip * (u * u + v * v).sqrt();
    ((braking + 0.25).sqrt() + 0.5).recip()
}

/// x^(−1/3) to 1e-9. The platform's `cbrt` is neither vectorized nor the same everywhere.
#[inline(always)]
fn inverse_cube_root<S: Simd>(simd: S, x: Lanes<S>) -> Lanes<S> {
    // A float's bits are close to its logarithm. 1/4 + 1/16 + ... makes the third by shifts alone.
    let mut third = x.to_bits() >> 2;
    third += third >> 2;
    third += third >> 4;
    third += third >> 8;
    third += third >> 16;
    let mut root = Lanes::from_bits(fearless_simd::u64x4::splat(simd, 0x553E_F0FF_0000_0000) - third);
    let third_of_x = x * (1.0 / 3.0);
    for _ in 0..3 {
        root *= Lanes::splat(simd, 4.0 / 3.0) - (third_of_x * root) * (root * root);
    }
    root
}
