//! Golden hashes. They show that results have not changed, and say nothing of whether they are right.
//! A commit that moves one says why, and the next release then needs a new version.

use crate::*;

/// Each built-in world, how many seconds it runs, and its `state_hash` then, as `loadpath run` prints it.
const GOLDEN: [(&str, f64, &str); 10] = [
    ("island", 2.0, "1494f8c3179688467f9ae7a21fd30e06"),
    ("busy", 3.0, "37283532b0f76997a148dc7aba3f063f"),
    ("bridge", 12.0, "a1a8d4e144980216cc70088fbd57b76b"),
    ("dam", 6.0, "9193fa09bf9e6d3bc7e663e155a9bf14"),
    ("volcano", 4.0, "c4806846f91ec97495411a3c95b871f7"),
    ("rain-slide", 8.0, "822ae71d1905b42ca72816240cc2dca2"),
    ("tube-sort", 4.0, "a3f1e9a78aea3cb95ddfdc53364131af"),
    ("stiff-tether", 3.0, "994231aa2a3c58d973965b0b3646ed5e"),
    ("fatigue", 12.0, "80da4734bb80b2341d0644ef9b194427"),
    ("quake", 8.0, "442a1d6277f973d88634552e0bb82c61"),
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
