//! Golden hashes. They show that results have not changed, and say nothing of whether they are right.
//! A commit that moves one says why, and the next release then needs a new version.

use crate::*;

/// Each built-in world, how many seconds it runs, and its `state_hash` then, as `loadpath run` prints it.
const GOLDEN: [(&str, f64, &str); 10] = [
    ("island", 2.0, "a62cb59374de09234187bdd3bd1c6d49"),
    ("busy", 3.0, "0b48b7acf77c2b46fafa332a5c276f1b"),
    ("bridge", 12.0, "3d86f2b009e10d55e57a29d79f814009"),
    ("dam", 6.0, "afdd18a8ded21ae45cb316754216e040"),
    ("volcano", 4.0, "81e90d61dc70fc48bf2f5bf87f3b9e4c"),
    ("rain-slide", 8.0, "93ee075831868b0b9fbd526e36f3ceae"),
    ("tube-sort", 4.0, "7cdefcec576a331a5f2ad89d77a9b6a4"),
    ("stiff-tether", 3.0, "e75e0cd852351cf59806a8ba643a39e8"),
    ("fatigue", 12.0, "c549e298e70f73e6214d639607ae72ba"),
    ("quake", 8.0, "add3c0be1f956e305ddeea330889ab06"),
];

#[test]
fn built_in_worlds_give_the_bits_that_they_gave_before() {
    let found = GOLDEN.map(|(name, seconds, _)| {
        let mut simulation = built_in(name);
        simulation.run(seconds);
        hash(&simulation)
    });
    let moved: Vec<_> = GOLDEN.iter().zip(&found).filter(|((.., golden), found)| golden != found).collect();
    assert!(moved.is_empty(), "{moved:#?}");
}
