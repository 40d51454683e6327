//! Numbers as a locale writes them.

use num_format::Locale;
use unic_langid::LanguageIdentifier;

/// A locale's decimal mark, and what it puts between thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marks {
    pub decimal: char,
    pub thousands: char,
}

/// Whether these are the groups of a whole number, as in 12,345,678.
fn are_thousands<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    leads && groups.all(|group| group.len() == 3)
}

impl Marks {
    pub const ENGLISH: Self = Self { decimal: '.', thousands: ',' };

    pub fn of(locale: &LanguageIdentifier) -> Self {
        let regional = locale.region.and_then(|region| Locale::from_name(format!("{}-{region}", locale.language)).ok());
        let Some(known) = regional.or_else(|| Locale::from_name(locale.language.as_str()).ok()) else {
            return Self::ENGLISH;
        };
        // The typeface has no narrow space, and its digits are the Latin ones.
        let thousands = known.separator().chars().next().filter(|mark| ".,’".contains(*mark)).unwrap_or('\u{a0}');
        Self { decimal: if known.decimal() == "," { ',' } else { '.' }, thousands }
    }

    /// Puts these marks in each number of some English text. Only prices have their thousands marked.
    pub fn write(self, english: &str) -> String {
        let (mut written, mut rest, mut follows_number) = (String::new(), english, false);
        while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
            let (before, from) = rest.split_at(start);
            let end =
                from.find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter)).unwrap_or(from.len());
            let number = from[..end].trim_end_matches(['.', ',']);
            // Where a comma is the decimal mark, it cannot also part a list.
            let is_listed = follows_number && self.decimal == ',' && [", ", ", -", ", −"].contains(&before);
            written += &if is_listed { before.replace(',', ";") } else { before.into() };
            written += &match (before.ends_with('$'), number.matches('.').count()) {
                (true, _) => number.replace(',', self.thousands.encode_utf8(&mut [0; 4])),
                (false, 1) => number.replace('.', self.decimal.encode_utf8(&mut [0; 4])),
                (false, _) => number.into(),
            };
            (rest, follows_number) = (&from[number.len()..], true);
        }
        written + rest
    }

    /// The number that some typed text begins with, as Rust would read it, and then the rest of the text. The other
    /// locale's decimal mark is taken too, wherever it cannot mark thousands. `None` if the marks make no sense.
    pub fn read(self, typed: &str) -> Option<String> {
        let typed = typed.trim().replace('−', "-");
        let unsigned = typed.trim_start_matches(['-', '+']);
        let is_gap = |letter: char| letter.is_whitespace() || "'’".contains(letter);
        let end = unsigned.find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter) && !is_gap(letter));
        let number = unsigned[..end.unwrap_or(unsigned.len())].trim_end_matches(is_gap);
        let is_mark = |letter: char| !letter.is_ascii_digit();
        let is_decimal = |&(at, mark): &(usize, &str)| {
            let is_alone = !number[..at].contains(mark);
            let could_group = mark.starts_with(self.thousands) && are_thousands(number.split(mark));
            is_alone && !could_group
        };
        let (whole, fraction) = match number.rmatch_indices(['.', ',']).next().filter(is_decimal) {
            Some((at, _)) => (&number[..at], Some(&number[at + 1..])),
            None => (number, None),
        };
        let is_sound = !whole.contains(is_mark) || are_thousands(whole.split(is_mark));
        let (sign, rest) = (&typed[..typed.len() - unsigned.len()], &unsigned[number.len()..]);
        let fraction = fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
        is_sound.then(|| format!("{sign}{}{fraction}{rest}", whole.replace(is_mark, "")))
    }
}
