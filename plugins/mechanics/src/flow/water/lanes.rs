//! The scheme's formulas, on eight cells at once and in single precision.
//!
//! No formula sees an elevation, only steps in the surface that were taken in double precision. So a ripple on a deep
//! lake, or on a high one, keeps all its digits.

use fearless_simd::{f32x8, f64x4, prelude::*};

/// The cells that are computed side by side: eight `f32` fill a 256-bit register.
pub const LANES: usize = 8;
pub type Lanes<S> = f32x8<S>;
pub const DRY_DEPTH_M: f32 = crate::flow::DRY_DEPTH_M as f32;
/// A smaller step in the surface is the rounding of a level lake. Dropping it keeps slow subnormal numbers out.
const LEVEL_M: f32 = 1e-11;
/// Two depths whose difference is within this share of them of the surface's jump differ from it by rounding alone.
const ROUNDING_SHARE: f32 = 2.5e-7;

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> Lanes<S> {
    Lanes::from_slice(simd, &values[at..at + LANES])
}

#[inline(always)]
pub fn store<S: Simd>(lanes: Lanes<S>, values: &mut [f32], at: usize) {
    lanes.store_slice(&mut values[at..at + LANES]);
}

/// Each lane's number.
#[inline(always)]
pub fn counting<S: Simd>(simd: S) -> Lanes<S> {
    Lanes::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

/// The rise from one surface to another.
#[inline(always)]
pub fn level_step<S: Simd>(simd: S, from: Precise<S>, to: Precise<S>) -> Lanes<S> {
    let rise = to.minus(from).rounded();
    rise.abs().simd_lt(LEVEL_M).select(Lanes::splat(simd, 0.0), rise)
}

/// The same cells in double precision.
#[derive(Clone, Copy)]
pub struct Precise<S: Simd>(f64x4<S>, f64x4<S>);

impl<S: Simd> Precise<S> {
    #[inline(always)]
    pub fn load(simd: S, values: &[f64], at: usize) -> Self {
        let (low, high) = values[at..at + LANES].split_at(LANES / 2);
        Self(f64x4::from_slice(simd, low), f64x4::from_slice(simd, high))
    }

    #[inline(always)]
    pub fn store(self, values: &mut [f64], at: usize) {
        let (low, high) = values[at..at + LANES].split_at_mut(LANES / 2);
        self.0.store_slice(low);
        self.1.store_slice(high);
    }

    #[inline(always)]
    pub fn of(lanes: Lanes<S>) -> Self {
        let (low, high) = lanes.widen();
        Self(low, high)
    }

    #[inline(always)]
    pub fn rounded(self) -> Lanes<S> {
        self.0.narrow(self.1)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }

    #[inline(always)]
    pub fn scaled(self, factor: f64, offset: f64) -> Self {
        Self(self.0 * factor + offset, self.1 * factor + offset)
    }

    /// The greatest |u| + √(g h), for these depths.
    #[inline(always)]
    pub fn top_signal_m_s(self, speed: Lanes<S>, gravity: f64) -> f64 {
        let speed = Self::of(speed);
        (speed.0 + (self.0 * gravity).sqrt()).max(speed.1 + (self.1 * gravity).sqrt()).reduce_max()
    }

    /// Adding zero turns −0 into +0, which the search for dry tiles needs.
    #[inline(always)]
    pub fn not_negative(self) -> Self {
        Self(self.0.max(0.0) + 0.0, self.1.max(0.0) + 0.0)
    }
}

/// Water at a point, or its change between two. `normal` and `tangent` are velocities along and across the axis in hand.
#[derive(Clone, Copy)]
pub struct Water<S: Simd> {
    pub depth: Lanes<S>,
    /// Above that of its own cell's center at the start of the substep.
    pub surface: Lanes<S>,
    pub normal: Lanes<S>,
    pub tangent: Lanes<S>,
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
pub fn half_slopes<S: Simd>(simd: S, depth: Lanes<S>, behind: Water<S>, ahead: Water<S>) -> Water<S> {
    // Where the bed bends by more than four depths, as on the lip of a pond, the sharper limiter
    // would thin the water to nothing on the very face it should spill over.
    let bend = ((ahead.surface - ahead.depth) - (behind.surface - behind.depth)).abs();
    let one = Lanes::splat(simd, 1.0);
    let reach = (depth * 4.0).simd_ge(bend).select(one, Lanes::splat(simd, 0.5));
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

/// The HLL flux between hydrostatically reconstructed states (Audusse et al. 2004). `step` is how far the
/// surface rose from the left cell's center to the right one's as the substep began, and `drop` is how far it now falls.
/// Each of `crests` is a wall's height over one cell's surface.
#[inline(always)]
pub fn face_flux<S: Simd>(
    left: Water<S>,
    right: Water<S>,
    [step, drop]: [Lanes<S>; 2],
    crests: Option<[Lanes<S>; 2]>,
    gravity: f32,
) -> Flux<S> {
    // Two reconstructions can meet in a sill that the bed does not have, and trap a film that gravity
    // keeps accelerating. Whatever stands above the neighbor's surface can always leave.
    let jump = (left.surface - right.surface) - step;
    let (mut over_left, mut over_right) = ((right.depth + jump).max(drop), (left.depth - jump).max(-drop));
    if let Some([on_left, on_right]) = crests {
        (over_left, over_right) = (over_left.min(left.surface - on_left), over_right.min(right.surface - on_right));
    }
    let (depth_left, depth_right) = (over_left.min(left.depth).max(0.0), over_right.min(right.depth).max(0.0));
    // The deeper side's wave speed bounds both, and square roots are what the step waits on.
    let celerity = (depth_left.max(depth_right) * gravity).sqrt();
    let slow = (left.normal.min(right.normal) - celerity).min(0.0);
    let fast = (left.normal.max(right.normal) + celerity).max(0.0);
    let spread = (fast - slow).max(1e-30).recip();

    let (discharge_left, discharge_right) = (depth_left * left.normal, depth_right * right.normal);
    let (rise, depths) = (depth_right - depth_left, depth_left + depth_right);
    let rise = (rise + jump).abs().simd_le(depths * ROUNDING_SHARE).select(-jump, rise);
    let pressure_rise = rise * depths * (0.5 * gravity);
    let (outrun, both) = (fast * discharge_left, slow * fast);
    let mass = (outrun - slow * discharge_right + both * rise) * spread;
    let mut leaving = (outrun * left.normal - slow * (discharge_right * right.normal + pressure_rise)
        + both * (discharge_right - discharge_left))
        * spread;
    let mut entering = leaving - pressure_rise;

    // Water that meets a face it cannot cross is turned back, with the extra pressure ρ·u·(c + u).
    let shut = depths.simd_eq(0.0);
    if shut.any_true() {
        leaving = shut.select(rebound(left.depth, left.normal, -over_left, gravity), leaving);
        entering = shut.select(rebound(right.depth, -right.normal, -over_right, gravity), entering);
    }
    let tangent = mass * mass.simd_gt(0.0).select(left.tangent, right.tangent);
    Flux { mass, leaving, entering, tangent }
}

/// Water fast enough to climb the height it lacks, u²/2g, is running up a beach and is let be.
#[inline(always)]
fn rebound<S: Simd>(depth: Lanes<S>, toward: Lanes<S>, lacking: Lanes<S>, gravity: f32) -> Lanes<S> {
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

/// x^(−1/3), to the last digits. The platform's `cbrt` is neither vectorized nor the same everywhere.
#[inline(always)]
fn inverse_cube_root<S: Simd>(simd: S, x: Lanes<S>) -> Lanes<S> {
    // A float's bits are close to its logarithm. 1/4 + 1/16 + ... makes the third by shifts alone.
    let mut third = x.to_bits() >> 2;
    third += third >> 2;
    third += third >> 4;
    third += third >> 8;
    let mut root = Lanes::from_bits(fearless_simd::u32x8::splat(simd, 0x54A2_3200) - third);
    let third_of_x = x * (1.0 / 3.0);
    for _ in 0..3 {
        root *= Lanes::splat(simd, 4.0 / 3.0) - (third_of_x * root) * (root * root);
    }
    root
}
