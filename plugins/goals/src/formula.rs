//! A lesson's formulas, and how their results are shown.

use loadpath_core::input::{Invalid, within};
use loadpath_instruments::Instruments;
use loadpath_mechanics::{GRAVITY_M_S2, Portable};
use loadpath_uq::Formula;

/// Three significant digits, or a whole number.
pub fn figure(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "none".into(),
        0.0 => "0".into(),
        size if !(1e-3..1e7).contains(&size) => format!("{value:.2e}"),
        size => format!("{value:.*}", (2.0 - size.logarithm_base_10().floor()).max(0.0) as usize),
    }
}

/// Works a formula out. `g` is gravity, and any name that is not among `values` is a reading.
pub(crate) fn work_out(text: &str, values: &[(&str, f64)], instruments: Option<&Instruments>) -> Result<f64, Invalid> {
    let mut known = values.to_vec();
    for word in Formula::names(text) {
        let reading = instruments.map(|instruments| instruments.reading(word));
        match reading {
            _ if known.iter().any(|(name, _)| *name == word) => {}
            Some(Ok(value)) => known.push((word, value)),
            Some(Err(error)) if word.contains('.') => return Err(error),
            _ => known.extend((word == "g").then_some((word, GRAVITY_M_S2))),
        }
    }
    within("the number of names in a formula", known.len() as f64, 0.0..=64.0)?;
    let (names, values): (Vec<&str>, Vec<f64>) = known.into_iter().unzip();
    Ok(Formula::parse(text, &names)?.eval(&values))
}
