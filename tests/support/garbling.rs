//! Seeded damage to text, for the crates whose tests have no proptest. It obeys the same two variables.

use std::hash::{DefaultHasher, Hash, Hasher};

/// What the parsers' branches turn on.
const PIECES: [&str; 24] = [
    "{", "}", "(", ")", "[", "]", "\"", "\\u", "$", "*", "->", "=", ":", ",", "#", "\n", "\r", "é", "\0", "-", "0",
    "255", "1e308", "NaN",
];

/// Copies of a text, each with up to three slips.
pub fn garbled(clean: &str, cases: u64) -> Vec<Vec<u8>> {
    let setting = |name: &str| std::env::var(name).ok().and_then(|text| text.parse::<u64>().ok());
    let mut dice = DefaultHasher::new();
    setting("PROPTEST_RNG_SEED").unwrap_or(1).hash(&mut dice);
    let mut below = |count: usize| {
        count.hash(&mut dice);
        dice.finish() as usize % count
    };
    let mut copies = Vec::new();
    for _ in 0..setting("PROPTEST_CASES").unwrap_or(cases) {
        let mut bytes = clean.as_bytes().to_vec();
        for _ in 0..=below(3) {
            let at = below(bytes.len() + 1);
            let gone = at..bytes.len().min(at + below(4));
            let new =
                if below(8) == 0 { vec![below(256) as u8] } else { PIECES[below(PIECES.len())].as_bytes().to_vec() };
            bytes.splice(gone, new);
        }
        copies.push(bytes);
    }
    copies
}
