//! Golden hashes. They show that results have not changed, and say nothing of whether they are right.
//! A commit that moves one says why, and the next release then needs a new version.

use crate::*;

/// Each built-in world, how many seconds it runs, and its `state_hash` then, as `loadpath run` prints it.
const GOLDEN: [(&str, f64, &str); 10] = [
    ("island", 2.0, "4134d92fdb0ac9c40577abf5705ab40a"),
    ("busy", 3.0, "0b4ffcb805a5c3854a83f07909cf2911"),
    ("bridge", 12.0, "e37ebda2dcad415a1895235b9fa5ec96"),
    ("dam", 6.0, "9fe234ad583012c8d5c4c452b71bc056"),
    ("volcano", 4.0, "df63ce3c43e4877310e2a39c86267f03"),
    ("rain-slide", 8.0, "f8522a5678d1f5f760fc0fbc27d176d9"),
    ("tube-sort", 4.0, "1af8585256ecfd89faf712d8ee49f271"),
    ("stiff-tether", 3.0, "e75e0cd852351cf59806a8ba643a39e8"),
    ("fatigue", 12.0, "5a92e122ce6fa43e69b517f09281ed3c"),
    ("quake", 8.0, "a129ceeb13a0bcc00a064fa06c168295"),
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
