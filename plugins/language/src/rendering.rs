//! Putting a finished English text into another language.
//!
//! A text may be one message, a message with others in its variables, or several in a row. Of the ways to read it,
//! the one that leaves the fewest letters unexplained is taken.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex},
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use loadpath_core::input::Invalid;

use crate::{
    Shelf,
    numbers::Marks,
    phrases::{Phrases, Template, letters},
};

/// These part texts that have nothing to do with each other.
const HARD_JOINTS: [&str; 4] = [" · ", "  ", ": ", "; "];
/// These are found inside anyone's sentences too, so they count only between two texts that are known.
const SOFT_JOINTS: [&str; 6] = [". ", "? ", ", ", " (", "+", " "];
/// A text with more joints of one kind than this is not one that the game put together.
const MOST_JOINTS: usize = 12;
const LONGEST_COMPOSED_BYTES: usize = 600;
const DEEPEST: usize = 12;
/// Readings change in every frame, so what is remembered is dropped now and then.
const MOST_REMEMBERED: usize = 20_000;
/// Units and symbols, such as MPa and tan, have no more letters than this.
const LONGEST_SYMBOL: usize = 3;

pub struct Language {
    pub(crate) tag: String,
    pub(crate) marks: Marks,
    /// `None` if text stays as it is.
    words: Option<(Phrases, FluentBundle<Arc<FluentResource>>)>,
    remembered: Mutex<HashMap<String, Reading>>,
}

#[derive(Clone)]
struct Reading {
    text: String,
    /// Whether it is made of messages, apart from the values in them.
    is_known: bool,
    unexplained: usize,
}

impl Reading {
    fn known(text: String) -> Self {
        Self { text, is_known: true, unexplained: 0 }
    }

    fn between(self, before: &str, after: &str) -> Self {
        Self { text: format!("{before}{}{after}", self.text), ..self }
    }
}

fn with_first(text: &str, change: fn(&str) -> String) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    change(first) + rest
}

fn is_figure(text: &str) -> bool {
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    letters(text) <= 1 || (has_digit && words.all(|word| word.chars().count() <= LONGEST_SYMBOL))
}

/// A count stays a number, so that a message can choose its plural by it.
fn argument(text: String) -> FluentValue<'static> {
    match text.parse::<u32>() {
        Ok(count) if count.to_string() == text => count.into(),
        _ => text.into(),
    }
}

impl Language {
    pub(crate) fn new(tag: String, marks: Marks, words: Option<(Phrases, FluentBundle<Arc<FluentResource>>)>) -> Self {
        Self { tag, marks, words, remembered: Mutex::default() }
    }

    pub fn english() -> Arc<Self> {
        static ENGLISH: LazyLock<Arc<Language>> =
            LazyLock::new(|| Arc::new(Language::new("en".into(), Marks::ENGLISH, None)));
        ENGLISH.clone()
    }

    pub fn built_in(tag: &str) -> Result<Self, Invalid> {
        Shelf::with_folder(None).open(tag).map(|(language, _)| language)
    }

    pub fn tag(&self) -> &str {
        &self.tag
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.marks.decimal == ','
    }

    /// Typed text, with the number that it begins with in the form that `str::parse` takes.
    pub fn read_number(&self, typed: &str) -> Option<String> {
        self.marks.read(typed)
    }

    pub fn translate(&self, english: &str) -> String {
        if self.words.is_none() { english.into() } else { self.read(english, 0).text }
    }

    fn read(&self, text: &str, depth: usize) -> Reading {
        if let Some(reading) = self.remembered.lock().ok().and_then(|remembered| remembered.get(text).cloned()) {
            return reading;
        }
        // Icons are in Unicode's private area.
        let is_padding = |letter: char| letter.is_whitespace() || ('\u{e000}'..='\u{f8ff}').contains(&letter);
        let (start, core) = (text.len() - text.trim_start_matches(is_padding).len(), text.trim_matches(is_padding));
        let reading = self.read_bare(core, depth).between(&text[..start], &text[start + core.len()..]);
        if let Ok(mut remembered) = self.remembered.lock() {
            if remembered.len() >= MOST_REMEMBERED {
                remembered.clear();
            }
            remembered.insert(text.into(), reading.clone());
        }
        reading
    }

    fn read_bare(&self, text: &str, depth: usize) -> Reading {
        let mut best = Reading { text: text.into(), is_known: false, unexplained: letters(text) };
        if letters(text) == 0 {
            return Reading::known(self.marks.write(text));
        }
        let ways: [&dyn Fn() -> Option<Reading>; 4] = [
            &|| self.as_message(text, depth),
            &|| is_figure(text).then(|| Reading::known(self.marks.write(text))),
            &|| self.as_dressed(text, depth),
            &|| self.as_several(text, depth),
        ];
        for way in ways.into_iter().filter(|_| depth < DEEPEST) {
            best = way().filter(|reading| reading.unexplained < best.unexplained).unwrap_or(best);
            if best.unexplained == 0 {
                break;
            }
        }
        best
    }

    /// One message, perhaps made to begin a sentence or to stand inside one.
    fn as_message(&self, text: &str, depth: usize) -> Option<Reading> {
        let (phrases, _) = self.words.as_ref()?;
        let (lower, upper) = (with_first(text, str::to_lowercase), with_first(text, str::to_uppercase));
        let raised = |reading: Reading| Reading { text: with_first(&reading.text, str::to_uppercase), ..reading };
        let fixed = |text: &str| self.format(phrases.fixed.get(text)?, None).map(Reading::known);
        let filled = |text: &str| {
            let fitting = phrases.templates.iter().filter_map(|template| self.fill(template, text, depth));
            fitting.min_by_key(|reading| reading.unexplained)
        };
        // A first letter is never lowered, since a German noun keeps its capital.
        fixed(text).or_else(|| fixed(&lower).map(raised)).or_else(|| fixed(&upper)).or_else(|| {
            [filled(text), (lower != text).then(|| filled(&lower).map(raised)).flatten()]
                .into_iter()
                .flatten()
                .min_by_key(|reading| reading.unexplained)
        })
    }

    fn fill(&self, template: &Template, text: &str, depth: usize) -> Option<Reading> {
        let (values, (phrases, _)) = (template.fit(text)?, self.words.as_ref()?);
        let (mut arguments, mut unexplained) = (FluentArgs::new(), 0);
        for (place, (name, value)) in template.variables.iter().zip(values).enumerate() {
            let shown = match template.quote_after(place) {
                Some(quote) if value.contains(quote) => return None,
                // A title may be a built-in one. A name from a file stays as it is spelt there.
                Some('”') => phrases.fixed.get(value).and_then(|id| self.format(id, None)).unwrap_or(value.into()),
                Some(_) => value.into(),
                None => {
                    let reading = self.read(value, depth + 1);
                    unexplained += reading.unexplained;
                    reading.text
                }
            };
            arguments.set(name.as_str(), argument(shown));
        }
        let text = self.format(&template.id, Some(&arguments)).filter(|_| unexplained == 0 || template.is_telling())?;
        Some(Reading { text, is_known: true, unexplained })
    }

    /// A known text with a mark at its end or brackets or quotes around it.
    fn as_dressed(&self, text: &str, depth: usize) -> Option<Reading> {
        let dressings =
            [("(", ")"), ("“", "”"), ("\"", "\""), ("", "."), ("", ":"), ("", "…"), (", ", ""), (": ", ""), (". ", "")];
        let (before, inside, after) = dressings
            .into_iter()
            .find_map(|(before, after)| Some((before, text.strip_prefix(before)?.strip_suffix(after)?, after)))?;
        Some(self.read(inside, depth + 1)).filter(|reading| reading.is_known).map(|inner| inner.between(before, after))
    }

    fn as_several(&self, text: &str, depth: usize) -> Option<Reading> {
        if text.contains('\n') {
            let lines: Vec<Reading> = text.split('\n').map(|line| self.read(line, depth + 1)).collect();
            return Some(Reading {
                is_known: lines.iter().all(|line| line.is_known),
                unexplained: lines.iter().map(|line| line.unexplained).sum(),
                text: lines.into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n"),
            });
        }
        let cut = |at: usize, joint: &str| {
            // A sentence keeps its last mark, and a bracket what it holds.
            let gap = if [". ", "? ", " ("].contains(&joint) { " " } else { joint };
            let end = at + joint.find(gap)?;
            let is_hard = HARD_JOINTS.contains(&joint);
            let left = Some(self.read(&text[..end], depth + 1)).filter(|left| is_hard || left.is_known)?;
            let right =
                Some(self.read(&text[end + gap.len()..], depth + 1)).filter(|right| is_hard || right.is_known)?;
            Some(Reading {
                text: format!("{}{gap}{}", left.text, right.text),
                is_known: left.is_known && right.is_known,
                unexplained: left.unexplained + right.unexplained,
            })
        };
        let mut best: Option<Reading> = None;
        for joint in HARD_JOINTS.into_iter().chain(SOFT_JOINTS).filter(|_| text.len() <= LONGEST_COMPOSED_BYTES) {
            // A bare space parts only a number from its noun, as in "3 cycles" or "beam 12".
            let is_numbered = |at: usize| joint != " " || letters(&text[..at]) == 0 || is_figure(&text[at..]);
            let places = text.match_indices(joint).map(|(at, _)| at).filter(|&at| is_numbered(at));
            for reading in places.take(MOST_JOINTS).filter_map(|at| cut(at, joint)) {
                if reading.unexplained == 0 {
                    return Some(reading);
                }
                best = best.filter(|best| best.unexplained <= reading.unexplained).or(Some(reading));
            }
        }
        best
    }

    /// `None` if a translation names a variable that the English lacks, so that the English is shown.
    fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let ((_, bundle), mut errors) = (self.words.as_ref()?, Vec::new());
        let text = bundle.format_pattern(bundle.get_message(id)?.value()?, arguments, &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}
