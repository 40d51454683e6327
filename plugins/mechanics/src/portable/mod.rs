//! Sines, logarithms and powers that give the same bits on every machine.
//!
//! The standard library takes them from the system, and systems round them differently. These all come from the
//! `libm` crate, which is plain arithmetic. `clippy.toml` keeps the standard ones out of the simulation.

mod symbols;

use libm::Libm;

/// Angles are in radians.
pub trait Portable: Copy {
    fn sine(self) -> Self;
    fn cosine(self) -> Self;
    fn tangent(self) -> Self;
    fn arcsine(self) -> Self;
    fn arccosine(self) -> Self;
    fn arctangent(self) -> Self;
    /// The angle of the point (`across`, `self`).
    fn arctangent_over(self, across: Self) -> Self;
    fn hyperbolic_sine(self) -> Self;
    fn hyperbolic_cosine(self) -> Self;
    fn hyperbolic_tangent(self) -> Self;
    fn hyperbolic_arccosine(self) -> Self;
    fn exponential(self) -> Self;
    fn exponential_less_one(self) -> Self;
    fn logarithm(self) -> Self;
    fn logarithm_of_one_plus(self) -> Self;
    fn logarithm_base_2(self) -> Self;
    fn logarithm_base_10(self) -> Self;
    fn power(self, exponent: Self) -> Self;
    fn cube_root(self) -> Self;
    fn hypotenuse(self, other: Self) -> Self;
    /// By multiplying.
    fn whole_power(self, exponent: i32) -> Self;
    fn squared(self) -> Self;
    fn cubed(self) -> Self;

    fn sine_cosine(self) -> (Self, Self) {
        (self.sine(), self.cosine())
    }
}

macro_rules! from_libm {
    ($($name:ident($($other:ident)?) = $function:ident,)*) => {
        $(
            #[inline]
            fn $name(self $(, $other: Self)?) -> Self {
                Libm::<Self>::$function(self $(, $other)?)
            }
        )*
    };
}

macro_rules! portable {
    ($float:ty) => {
        impl Portable for $float {
            from_libm! {
                sine() = sin,
                cosine() = cos,
                tangent() = tan,
                arcsine() = asin,
                arccosine() = acos,
                arctangent() = atan,
                arctangent_over(across) = atan2,
                hyperbolic_sine() = sinh,
                hyperbolic_cosine() = cosh,
                hyperbolic_tangent() = tanh,
                hyperbolic_arccosine() = acosh,
                exponential() = exp,
                exponential_less_one() = expm1,
                logarithm() = log,
                logarithm_of_one_plus() = log1p,
                logarithm_base_2() = log2,
                logarithm_base_10() = log10,
                power(exponent) = pow,
                cube_root() = cbrt,
                hypotenuse(other) = hypot,
            }

            #[inline(always)]
            fn squared(self) -> Self {
                self * self
            }

            #[inline(always)]
            fn cubed(self) -> Self {
                self * (self * self)
            }

            #[inline]
            fn whole_power(self, exponent: i32) -> Self {
                let (mut product, mut square, mut left) = (1.0, self, exponent.unsigned_abs());
                while left > 0 {
                    product *= if left % 2 == 1 { square } else { 1.0 };
                    (square, left) = (square * square, left / 2);
                }
                if exponent < 0 { 1.0 / product } else { product }
            }
        }
    };
}

portable!(f32);
portable!(f64);
