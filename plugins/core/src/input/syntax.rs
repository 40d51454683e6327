//! RON as people type it.

use std::{borrow::Cow, sync::LazyLock};

use regex::{Captures, Regex};
use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;
use serde_path_to_error::{Segment, Track};

use super::{Invalid, short, unknown};

/// The deepest that brackets may nest, give or take: an enum or an option counts as more than one.
const NESTING_LIMIT: usize = 128;
/// A pattern cannot count, so it spells out this many levels of comment, and of `#` around a raw string.
const LEVELS: usize = 8;

/// Parses RON, in which `Some(...)` may be left out. It may have any line ends, `#` comments, and a
/// word processor's quotes, dashes and spaces.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    let text = with_plain_line_ends(text);
    // Substituting comes second, so that it cannot change what valid RON means.
    parse_strictly(&text).or_else(|_| parse_strictly(&with_plain_characters(&text)))
}

fn parse_strictly<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut track = Track::new();
    let parsed = ron::Deserializer::from_str_with_options(text, &options.with_recursion_limit(NESTING_LIMIT));
    let parsed = parsed.and_then(|mut parser| {
        let value = T::deserialize(serde_path_to_error::Deserializer::new(&mut parser, &mut track));
        value.and_then(|value| parser.end().map(|()| value)).map_err(|error| parser.span_error(error))
    });
    parsed.map_err(|error| explain(&error, &track.path()))
}

fn explain(error: &SpannedError, path: &serde_path_to_error::Path) -> Invalid {
    let field = path.iter().rev().find_map(|step| if let Segment::Map { key } = step { Some(key) } else { None });
    let field = field.map_or("this".into(), |field| short(field));
    let cause = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected.iter().copied()).0,
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected.iter().copied()).0,
        Error::ExceededRecursionLimit => format!("it nests deeper than the limit of {NESTING_LIMIT}"),
        Error::ExpectedFloat => format!("{field} must be a number"),
        Error::IntegerOutOfBounds | Error::ExpectedInteger => {
            format!("{field} must be a whole number that is not negative or too large")
        }
        other => other.to_string(),
    };
    Invalid::new(format!("line {}, column {}: {cause}", error.span.end.line, error.span.end.col))
}

pub(super) fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// What is not RON, and the strings and comments in which it is left alone. Whatever is left open runs to the end.
static SUBSTITUTIONS: LazyLock<Regex> = LazyLock::new(|| {
    let comment = (0..LEVELS).fold(String::new(), |inner, _| format!(r"/\*(?:{inner}.)*?(?:\*/|\z)|"));
    let raw_string: String = (0..LEVELS).map(|n| format!(r#"(?-u:\b)r\#{{{n}}}".*?(?:"\#{{{n}}}|\z)|"#)).collect();
    let pattern = format!(
        r#"(?sx)
        (?<kept> {comment} {raw_string} //[^\n]* | "(?:\\.|[^"\\])*"? | \#!\[ )
        | [“”„] (?<quoted> (?:\\.|[^“”"\\])* ) (?<closed> [“”"] )?
        | (?<minus> [−–] )
        | (?<space> [\s--[\x20\t\n]] )
        | \#[^\n]* | [\u{{feff}}\u{{200b}}\x1a\x00]"#
    );
    Regex::new(&pattern).expect("the tests use this pattern")
});

/// Plain RON for `#` comments, and for the quotes, dashes and spaces of a word processor or a web
/// page. Lines keep their numbers, and what is inside a string stays as it is.
pub(super) fn with_plain_characters(text: &str) -> Cow<'_, str> {
    SUBSTITUTIONS.replace_all(text, |found: &Captures| {
        let group = |name| found.name(name).map(|part| part.as_str());
        let sign = |name, plain| group(name).map(|_| plain);
        match group("quoted") {
            Some(inside) => format!("\"{inside}{}", sign("closed", "\"").unwrap_or_default()),
            None => group("kept").or(sign("minus", "-")).or(sign("space", " ")).unwrap_or_default().to_owned(),
        }
    })
}
