//! Stands in for the system's maths library where other crates call it whatever their features say.
//!
//! Rapier does so for a body's principal axes and a joint's angle, Parry and rstar for the shape of their trees, and statrs
//! for its error and beta functions. The linker takes a function of the program's own before the system's, and
//! `tests/product/same_bits.rs` fails if a run reaches the system's at all.

// Naming a symbol counts as unsafe. Each has the signature and the meaning that C gives it.
#![allow(unsafe_code)]

macro_rules! stand_in {
    ($($name:ident($($argument:ident),*) -> $float:ty;)*) => {
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $name($($argument: $float),*) -> $float {
                libm::$name($($argument),*)
            }
        )*
    };
}

stand_in! {
    cosf(angle) -> f32;
    acosf(cosine) -> f32;
    asinf(sine) -> f32;
    atan2f(up, across) -> f32;
    logf(number) -> f32;
    log2f(number) -> f32;
    powf(base, exponent) -> f32;
    pow(base, exponent) -> f64;
    exp(exponent) -> f64;
    log(number) -> f64;
}
