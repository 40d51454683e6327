//! Golden hashes. They show that results have not changed, and say nothing of whether they are right.
//! A commit that moves one says why, and the next release then needs a new version.

use crate::*;

/// Each built-in world, how many seconds it runs, and its `state_hash` then, as `loadpath run` prints it.
const GOLDEN: [(&str, f64, &str); 10] = [
    ("island", 2.0, "a62cb59374de09234187bdd3bd1c6d49"),
    ("busy", 3.0, "71d8875723e5dd79f0e339f6169e6bff"),
    ("bridge", 12.0, "840c023b8e557b09f82fc23c7ec36c9c"),
    ("dam", 6.0, "3600cc3c2585d101fd808bc007a1797a"),
    ("volcano", 4.0, "81e90d61dc70fc48bf2f5bf87f3b9e4c"),
    ("rain-slide", 8.0, "93ee075831868b0b9fbd526e36f3ceae"),
    ("tube-sort", 4.0, "7cdefcec576a331a5f2ad89d77a9b6a4"),
    ("stiff-tether", 3.0, "e75e0cd852351cf59806a8ba643a39e8"),
    ("fatigue", 12.0, "c549e298e70f73e6214d639607ae72ba"),
    ("quake", 8.0, "c2fc5911188ecb55ceba25c39b2dc683"),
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
