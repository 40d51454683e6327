//! The plain maths against closed forms.

// Expected values use the system's maths, which is not the code under test.
#![allow(clippy::disallowed_methods)]

mod creep;
mod dynamics;
mod formulas;
mod frames;
mod profiles;
mod water;

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not within {share} of {expected}");
}
