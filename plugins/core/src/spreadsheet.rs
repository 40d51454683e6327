//! CSV: writing it so that users' text stays text, and reading lines as people save them.

use std::{borrow::Cow, path::Path};

use crate::input::{Invalid, write_file};

/// Excel takes a file for UTF-8 only if it begins with this. One that is all ASCII needs none.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// A line is read no further than this many cells or words, so that a file of one line is not copied many times over.
const MOST_CELLS: usize = 1000;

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
    let as_texts = |row: Vec<String>| row.iter().map(|cell| as_text(cell).into_owned()).collect();
    write_with(path, rows.into_iter().map(as_texts), b',', csv::QuoteStyle::NonNumeric)
}

fn write_with(
    path: &Path,
    rows: impl IntoIterator<Item = Vec<String>>,
    separator: u8,
    quotes: csv::QuoteStyle,
) -> Result<(), Invalid> {
    let (mut bytes, mut style) = (Vec::new(), csv::WriterBuilder::new());
    let mut writer =
        style.delimiter(separator).terminator(csv::Terminator::CRLF).quote_style(quotes).from_writer(&mut bytes);
    rows.into_iter()
        .try_for_each(|row| writer.write_record(row))
        .map_err(|error| Invalid::new(format!("cannot write {}: {error}", path.display())))?;
    drop(writer);
    write_file(path, &if bytes.is_ascii() { bytes } else { [BYTE_ORDER_MARK, &bytes].concat() })
}

/// Rewrites a file of ours as Excel expects it where a comma is the decimal mark: with semicolons between the cells.
pub fn use_decimal_commas(path: &Path) -> Result<(), Invalid> {
    let failed = |error: csv::Error| Invalid::new(format!("cannot read {}: {error}", path.display()));
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(path).map_err(failed)?;
    let rows = reader.records().collect::<Result<Vec<_>, _>>().map_err(failed)?;
    let convert = |cell: &str| if cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.into() };
    write_with(path, rows.iter().map(|row| row.iter().map(convert).collect()), b';', csv::QuoteStyle::Necessary)
}

/// In lower case.
pub fn words(line: &str) -> Vec<String> {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(MOST_CELLS).map(str::to_lowercase).collect()
}

/// A finite one.
pub fn number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The cells of a line that are not empty. A comma is a decimal mark wherever something else parts the cells.
pub fn cells(line: &str) -> Vec<String> {
    let is_spaced = line.split_whitespace().nth(1).is_some() && !line.contains(", ") && !line.contains(" ,");
    let numbers_are_spaced =
        is_spaced && line.split_whitespace().take(MOST_CELLS).all(|word| number(&word.replace(',', ".")).is_some());
    let separator = b";\t|".iter().copied().find(|&mark| line.contains(char::from(mark)));
    let separator = separator.unwrap_or(if numbers_are_spaced || !line.contains(',') { b' ' } else { b',' });
    // Setting up a reader costs far more than a line does, and only quotes need one.
    if !line.contains('"') {
        return filled(line.split(char::from(separator)));
    }
    let mut reader = csv::ReaderBuilder::new();
    let mut records = reader.has_headers(false).delimiter(separator).from_reader(line.as_bytes()).into_records();
    let record = records.next().and_then(Result::ok).unwrap_or_default();
    filled(record.iter())
}

fn filled<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<String> {
    cells.map(str::trim).filter(|cell| !cell.is_empty()).take(MOST_CELLS).map(String::from).collect()
}

/// The number in each cell that has one.
pub fn numbers(line: &str) -> Vec<Option<f64>> {
    cells(line).iter().map(|cell| number(&cell.replace(',', ".")).or_else(|| with_thousands(cell))).collect()
}

/// As in 1,200.5, 1.200,5 or 1 200 with a space that does not break. None of those can mean anything else.
fn with_thousands(cell: &str) -> Option<f64> {
    let mark = cell.chars().find(|letter| [',', '.', '\u{a0}', '\u{202f}'].contains(letter))?;
    let (whole, fraction) =
        cell.split_once(|letter: char| letter != mark && ",.".contains(letter)).unwrap_or((cell, "0"));
    let groups: Vec<&str> = whole.split(mark).collect();
    let is_grouped = (1..=3).contains(&groups[0].trim_start_matches(['-', '−']).len())
        && groups[1..].iter().all(|group| group.len() == 3);
    number(&format!("{}.{fraction}", groups.concat())).filter(|_| is_grouped)
}

/// The numbers that a line begins with. Notes may follow them, and more numbers may not.
pub fn row(line: &str) -> Option<Vec<f64>> {
    let cells = numbers(line);
    let row: Vec<f64> = cells.iter().map_while(|&cell| cell).collect();
    (!row.is_empty() && cells.iter().flatten().count() == row.len()).then_some(row)
}
