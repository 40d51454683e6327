//! SRTM tiles: one degree square, big-endian 16-bit meters, named for their south-west corner.

use loadpath_core::input::Invalid;
use loadpath_mechanics::Grid;

use super::{Elevation, Placement};

/// `N43E007` as longitude and latitude.
fn corner(name: &str) -> Option<[f64; 2]> {
    let degrees = |text: &str, positive: char, negative: char| {
        let signed = |letter: char, sign: f64| Some(sign * f64::from(text.strip_prefix(letter)?.parse::<u8>().ok()?));
        signed(positive, 1.0).or(signed(negative, -1.0))
    };
    let name = name.to_ascii_uppercase();
    let at = |start: usize| {
        Some([degrees(name.get(start + 3..start + 7)?, 'E', 'W')?, degrees(name.get(start..start + 3)?, 'N', 'S')?])
    };
    (0..name.len()).find_map(at).filter(|corner| (-90.0..90.0).contains(&corner[1]))
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Elevation, Invalid> {
    let side = [1201, 3601].into_iter().find(|side| 2 * side * side == bytes.len());
    let side = side.ok_or_else(|| {
        Invalid::new(format!("an .hgt tile has 2884802 or 25934402 bytes, and this has {}", bytes.len()))
    })?;
    let corner = corner(name).ok_or_else(|| {
        Invalid::new("an .hgt tile's name gives its latitude and so its cell size; name it like N43E007.hgt")
    })?;
    let samples = bytes.as_chunks().0;
    let heights = Grid::from_fn(side, side, |column, row| match i16::from_be_bytes(samples[row * side + column]) {
        i16::MIN => f64::NAN,
        meters => meters.into(),
    });
    let cell = 1.0 / (side - 1) as f64;
    Ok(Elevation::new(heights, Placement { corner: corner.map(|degrees| degrees - 0.5 * cell), cell: [cell; 2] })
        .in_degrees())
}
