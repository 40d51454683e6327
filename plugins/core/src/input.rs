//! Reading and checking what users write, with errors that name the place and the remedy.

mod locate;
mod tokens;

use std::{borrow::Cow, fmt::Display, io::Read, ops::RangeInclusive, path::Path};

use bevy::math::{Quat, Vec3};
use serde::de::DeserializeOwned;

/// The largest RON file that is read.
pub const TEXT_LIMIT_BYTES: u64 = 32 << 20;
/// The deepest that brackets may nest in one, give or take: an enum or an option counts as more than one.
const NESTING_LIMIT: usize = 128;
/// Beyond this distance from the origin, single precision no longer resolves a centimeter.
const REACH_M: f64 = 100_000.0;
/// An error shows this many characters of a name, and this many choices.
const SHOWN: usize = 80;

/// Input that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Invalid {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// Says where the fault lies.
    pub fn at(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// Says which RON file the fault lies in and, if the message leads there, on which line.
    pub fn in_file(self, path: &Path) -> Self {
        // A pipe cannot be read a second time.
        let bytes = if path.is_file() { read_bytes(path, TEXT_LIMIT_BYTES).unwrap_or_default() } else { Vec::new() };
        self.in_text(&decode_text(bytes)).at(path.display())
    }

    /// Says on which line of this RON the fault lies, if the message leads there.
    pub fn in_text(self, text: &str) -> Self {
        match locate::line_of(&self.0, &tokens::tidy(&with_plain_line_ends(text))) {
            Some(line) => self.at(format_args!("line {line}")),
            None => self,
        }
    }
}

/// With an exponent where the plain form would run to dozens of digits.
fn shown(value: impl Into<f64> + Display + Copy) -> String {
    let size = value.into().abs();
    if size == 0.0 || (1e-9..1e16).contains(&size) {
        return value.to_string();
    }
    let rounded: f64 = value.to_string().parse().unwrap_or(value.into());
    format!("{rounded:e}")
}

/// Refuses a value outside `range`, and so NaN too.
pub fn within(name: &str, value: impl Into<f64> + Display + Copy, range: RangeInclusive<f64>) -> Result<(), Invalid> {
    // A limit typed into a single-precision field may have been rounded to just beyond itself.
    let is_limit = |limit: &f64| value.into() == f64::from(*limit as f32);
    if range.contains(&value.into()) || is_limit(range.start()) || is_limit(range.end()) {
        return Ok(());
    }
    Err(Invalid::new(format!(
        "{name} is {}; it must be from {} to {}",
        shown(value),
        shown(*range.start()),
        shown(*range.end())
    )))
}

pub fn positive(name: &str, value: f64) -> Result<(), Invalid> {
    if value > 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(Invalid::new(format!("{name} is {}; it must be a finite number above zero", shown(value))))
}

pub fn point(name: &str, point: Vec3) -> Result<(), Invalid> {
    point.to_array().into_iter().try_for_each(|coordinate| within(name, coordinate, -REACH_M..=REACH_M))
}

/// The rotation for a rotation vector in degrees.
pub fn turn(degrees: Vec3) -> Result<Quat, Invalid> {
    within("turn", degrees.length(), 0.0..=720.0).map(|()| Quat::from_scaled_axis(degrees.map(f32::to_radians)))
}

/// The rotation vector, in degrees, of the shorter way round to a rotation.
pub fn degrees(rotation: Quat) -> Vec3 {
    (rotation * rotation.w.signum()).to_scaled_axis().map(f32::to_degrees)
}

/// Checks each item, and names the one at fault as in `beams[3]`.
pub fn each<T>(list: &str, items: &[T], mut check: impl FnMut(&T) -> Result<(), Invalid>) -> Result<(), Invalid> {
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| check(item).map_err(|error| error.at(format_args!("{list}[{index}]"))))
}

/// A name comes from a user's file, and must not flood or steer the terminal.
fn short(name: &str) -> String {
    name.chars().take(SHOWN).collect::<String>().replace(char::is_control, " ")
}

/// The error for a name that is not among `known`, with the nearest spelling.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Invalid {
    let known: Vec<&str> = known.into_iter().collect();
    let name = short(name);
    let likeness = |candidate: &str| strsim::jaro_winkler(&name.to_lowercase(), &short(candidate).to_lowercase());
    let nearest =
        known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) > 0.7);
    let hint = nearest.map(|nearest| format!(" Did you mean `{}`?", short(nearest))).unwrap_or_default();
    let listed = known.iter().copied().map(short).take(SHOWN).chain((known.len() > SHOWN).then(|| "...".into()));
    let choices = if known.is_empty() { "none".into() } else { listed.collect::<Vec<_>>().join(", ") };
    Invalid::new(format!("unknown {kind} `{name}`.{hint} The choices are: {choices}"))
}

/// Reads a file of at most `limit_bytes`.
pub fn read_bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, Invalid> {
    let failed = |error: std::io::Error| Invalid::new(format!("cannot read {}: {error}", path.display()));
    let too_large = || Invalid::new(format!("{} is larger than the limit of {} MB", path.display(), limit_bytes >> 20));
    let file = std::fs::File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit_bytes {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit_bytes + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit_bytes { Err(too_large()) } else { Ok(bytes) }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Invalid> {
    let _whole = crate::interrupt::defer();
    std::fs::write(path, bytes).map_err(|error| Invalid::new(format!("cannot write {}: {error}", path.display())))
}

/// Decodes UTF-8, or the UTF-16 that Windows tools write, and drops a byte-order mark. Bytes that
/// are neither are read as Latin-1.
pub fn decode_text(bytes: Vec<u8>) -> String {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes[2..].as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    match bytes.as_slice() {
        [0xFF, 0xFE, ..] => wide(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => wide(u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect()),
    }
}

fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Parses RON, in which `Some(...)` may be left out. It may have any line ends, `#` comments, and a
/// word processor's quotes, dashes and spaces.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let (options, text) = (options.with_recursion_limit(NESTING_LIMIT), with_plain_line_ends(text));
    // Tidying comes second, so that it cannot change what valid RON means.
    options.from_str(&text).or_else(|_| options.from_str(&tokens::tidy(&text))).map_err(|error| {
        let cause = match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected.iter().copied()),
            ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected.iter().copied()),
            ron::Error::ExceededRecursionLimit => {
                Invalid::new(format!("it nests deeper than the limit of {NESTING_LIMIT}"))
            }
            ron::Error::IntegerOutOfBounds | ron::Error::ExpectedInteger | ron::Error::ExpectedFloat => {
                let field = locate::field_before(&tokens::tidy(&text), error.span.end.line, error.span.end.col);
                let wanted = match error.code {
                    ron::Error::ExpectedFloat => "a number",
                    _ => "a whole number that is not negative or too large",
                };
                Invalid::new(format!("{} must be {wanted}", field.as_deref().unwrap_or("this")))
            }
            other => Invalid::new(other.to_string()),
        };
        cause.at(format_args!("line {}, column {}", error.span.end.line, error.span.end.col))
    })
}

pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, Invalid> {
    parse_ron(&decode_text(read_bytes(path, TEXT_LIMIT_BYTES)?)).map_err(|error| error.at(path.display()))
}
