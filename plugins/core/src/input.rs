//! Reading and checking what users write, with errors that name the place and the remedy.

mod invalid;
mod place;
mod syntax;

use std::{fmt::Display, io::Read, ops::RangeInclusive, path::Path};

use bevy::math::{Quat, Vec3};
use encoding_rs::{UTF_8, WINDOWS_1252};
use serde::de::DeserializeOwned;

pub use invalid::Invalid;
pub use syntax::parse_ron;

/// The largest RON file that is read.
pub const TEXT_LIMIT_BYTES: u64 = 32 << 20;
/// Beyond this distance from the origin, single precision no longer resolves a centimeter.
const REACH_M: f64 = 100_000.0;
/// An error shows this many characters of a name, and this many choices.
const SHOWN: usize = 80;

/// With an exponent where the plain form would run to dozens of digits.
fn shown(value: impl Into<f64> + Display + Copy) -> String {
    let size = value.into().abs();
    if size == 0.0 || (1e-9..1e16).contains(&size) {
        return value.to_string();
    }
    let rounded: f64 = value.to_string().parse().unwrap_or(value.into());
    format!("{rounded:e}")
}

/// Refuses a value outside `range`, and so NaN too. If `name` is a field's, the error leads to that field.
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
    ))
    .in_field(name))
}

pub fn positive(name: &str, value: f64) -> Result<(), Invalid> {
    if value > 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(Invalid::new(format!("{name} is {}; it must be a finite number above zero", shown(value))).in_field(name))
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
    items.iter().enumerate().try_for_each(|(index, item)| check(item).map_err(|error| error.at_item(list, index)))
}

/// A name comes from a user's file, and must not flood or steer the terminal.
fn short(name: &str) -> String {
    name.chars().take(SHOWN).collect::<String>().replace(char::is_control, " ")
}

/// The error for a name that is not among `known`, with the nearest spelling.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Invalid {
    let known: Vec<&str> = known.into_iter().collect();
    let (written, name) = (name, short(name));
    let likeness = |candidate: &str| strsim::jaro_winkler(&name.to_lowercase(), &short(candidate).to_lowercase());
    let nearest =
        known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) > 0.7);
    let hint = nearest.map(|nearest| format!(" Did you mean `{}`?", short(nearest))).unwrap_or_default();
    let listed = known.iter().copied().map(short).take(SHOWN).chain((known.len() > SHOWN).then(|| "...".into()));
    let choices = if known.is_empty() { "none".into() } else { listed.collect::<Vec<_>>().join(", ") };
    Invalid::new(format!("unknown {kind} `{name}`.{hint} The choices are: {choices}")).about(written)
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

/// Decodes UTF-8, UTF-16 or Windows-1252, which includes Latin-1, and drops a byte-order mark.
pub fn decode_text(bytes: Vec<u8>) -> String {
    // A statistical detector is no use on files that are nearly all ASCII: it takes two `µm` for Chinese.
    let unless_marked = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    unless_marked.decode(&bytes).0.into_owned()
}

pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, Invalid> {
    parse_ron(&decode_text(read_bytes(path, TEXT_LIMIT_BYTES)?)).map_err(|error| error.at(path.display()))
}
