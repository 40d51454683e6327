//! Golden hashes. They show that results have not changed, and say nothing of whether they are right.
//! A commit that moves one says why, and the next release then needs a new version.

use crate::*;

/// Each built-in world, how many seconds it runs, and its `state_hash` then, as `loadpath run` prints it.
const GOLDEN: [(&str, f64, &str); 10] = [
    ("island", 2.0, "3d90354207cf5ffff307115114e6cc22"),
    ("busy", 3.0, "68618c288efa02cc966bdebae1245e74"),
    ("bridge", 12.0, "21034baa239a0487c3dffc9d6202c372"),
    ("dam", 6.0, "3eb13a1825e2074530782da31d7bb0ac"),
    ("volcano", 4.0, "06f646c9089d2fc8f59899672f6a0685"),
    ("rain-slide", 8.0, "69f372bd6a24ef20c44744de5b218df3"),
    ("tube-sort", 4.0, "402e75f1df4b868951052ab651bee53a"),
    ("stiff-tether", 3.0, "75555fc304a086e1477dc4e241324ac7"),
    ("fatigue", 12.0, "2d06713977c5f43605dfbb8a2bf1b2fa"),
    ("quake", 8.0, "75982cf0107eba9c547e67cad7c385d8"),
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
