//! CSV in which users' text stays text.

use std::{borrow::Cow, path::Path};

use crate::input::{Invalid, write_file};

/// Leads with an apostrophe anything that a spreadsheet would run as a formula. Numbers pass.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if !is_number && cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

pub fn write(path: &Path, rows: impl IntoIterator<Item = Vec<String>>) -> Result<(), Invalid> {
    let mut bytes = Vec::new();
    let mut style = csv::WriterBuilder::new();
    let mut writer =
        style.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric).from_writer(&mut bytes);
    rows.into_iter()
        .try_for_each(|row| writer.write_record(row.iter().map(|cell| as_text(cell).into_owned())))
        .map_err(|error| Invalid::new(format!("cannot write {}: {error}", path.display())))?;
    drop(writer);
    write_file(path, &bytes)
}
