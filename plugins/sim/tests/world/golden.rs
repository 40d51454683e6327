//! Golden hashes. They show that results have not changed, and say nothing of whether they are right.
//! A commit that moves one says why, and the next release then needs a new version.

use crate::*;

/// Each built-in world, how many seconds it runs, and its `state_hash` then, as `loadpath run` prints it.
const GOLDEN: [(&str, f64, &str); 10] = [
    ("island", 2.0, "c3d4fb5b37bde81a0cc9735483901fba"),
    ("busy", 3.0, "bbfc0b8ab7fd77168fe2eaab145aa111"),
    ("bridge", 12.0, "ecbbbb2cd473de7e938d0bed422e2138"),
    ("dam", 6.0, "f814bfbc242024e583a9cef80ac31dc9"),
    ("volcano", 4.0, "3bdd3ca9e3e590cfc53f2fdc749b00cd"),
    ("rain-slide", 8.0, "cf0243b0326611aa7d67f2548537039f"),
    ("tube-sort", 4.0, "3f45684c9f54b753190f874b80940601"),
    ("stiff-tether", 3.0, "fd90afbc1c6ad6a3af9801d6ae71190d"),
    ("fatigue", 12.0, "cf062672e19e52cc4e4fb75f344727a7"),
    ("quake", 8.0, "9d4d2d870635545062a16eba8009474b"),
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
