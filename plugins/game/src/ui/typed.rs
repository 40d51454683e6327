//! Numbers as people type them.

use loadpath_language::{spoken, tr};

/// Units that can stand for each other, each with its size.
const FAMILIES: [&[(&str, f64)]; 10] = [
    &[("mm", 1e-3), ("cm", 1e-2), ("m", 1.0), ("km", 1e3)],
    &[("g", 1e-3), ("kg", 1.0), ("t", 1e3)],
    &[("N", 1.0), ("kN", 1e3), ("MN", 1e6)],
    &[("Pa", 1.0), ("kPa", 1e3), ("MPa", 1e6), ("GPa", 1e9)],
    &[("ms", 1e-3), ("s", 1.0), ("min", 60.0), ("h", 3600.0)],
    &[("m/s", 1.0), ("km/h", 1.0 / 3.6)],
    &[("N/m", 1.0), ("kN/m", 1e3), ("MN/m", 1e6)],
    &[("m³", 1.0), ("m3", 1.0), ("l", 1e-3), ("L", 1e-3)],
    &[("m³/s", 1.0), ("m3/s", 1.0), ("l/s", 1e-3)],
    &[("°", 1.0), ("deg", 1.0), ("degrees", 1.0)],
];

/// The value in `unit`. The marks are the player's language's. Another unit is converted if it can be, and refused if not.
pub fn number(text: &str, unit: &str) -> Option<f64> {
    let text = spoken().read_number(text)?;
    let split = |end: usize| Some((text.get(..end)?.parse::<f64>().ok()?, text[end..].trim()));
    let (value, typed) = (1..=text.len()).rev().find_map(split)?;
    let convert = |family: &[(&str, f64)]| {
        let size = |name: &str| family.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
        Some(size(typed)? / size(unit)?)
    };
    let same = (typed.is_empty() || typed.eq_ignore_ascii_case(unit) || typed == tr(unit)).then_some(1.0);
    Some(value * FAMILIES.into_iter().find_map(convert).or(same)?).filter(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn a_decimal_comma_or_a_unit_is_understood_and_a_wrong_unit_is_not() {
        let _english = crate::tests::in_english();
        assert_eq!(number("1,000.5 mm", "m"), Some(1.0005));
        for text in ["1,5", " 1.5 m", "1,5m", "150 cm", "15e-1", "1.5 M"] {
            assert_eq!(number(text, "m"), Some(1.5), "{text}");
        }
        for text in ["nan", "inf", "", "m", "1.5 kg", "1.5 ft", "1,0,5", "é"] {
            assert_eq!(number(text, "m"), None, "{text}");
        }
        assert_eq!((number("2 t", "kg"), number("−30°", "°")), (Some(2000.0), Some(-30.0)));
    }
}
