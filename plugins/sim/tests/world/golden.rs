//! Golden hashes. They show that results have not changed, and say nothing of whether they are right.
//! A commit that moves one says why, and the next release then needs a new version.

use crate::*;

/// Each built-in world, how many seconds it runs, and its `state_hash` then, as `loadpath run` prints it.
const GOLDEN: [(&str, f64, &str); 10] = [
    ("island", 2.0, "0ad18c107a6f37dea75e2a00353dc1ec"),
    ("busy", 3.0, "f7943d53edfeb05932a99812798cf4a7"),
    ("bridge", 12.0, "570216cc175d786063e93fa9d2460dfb"),
    ("dam", 6.0, "f814bfbc242024e583a9cef80ac31dc9"),
    ("volcano", 4.0, "98af3a963fecae52b9b1507e7043c731"),
    ("rain-slide", 8.0, "cf0243b0326611aa7d67f2548537039f"),
    ("tube-sort", 4.0, "3f45684c9f54b753190f874b80940601"),
    ("stiff-tether", 3.0, "a96b2130347ff9a806a3a0ceb0a5e926"),
    ("fatigue", 12.0, "dfd62b9ff0a0d5dfbb0c115c0c814201"),
    ("quake", 8.0, "703832447e966199e9bd9b67f7aff999"),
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
