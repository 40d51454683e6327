//! Tables of measurements, as CSV with named columns.

use std::path::{Path, PathBuf};

use loadpath_core::input::{self, Invalid};

use super::setup::Point;

const FILE_LIMIT_BYTES: u64 = 64 << 20;
/// No laboratory reads this much of anything, so it is a slip or a mark for no data.
const LARGEST: f64 = 1e6;

pub struct Table {
    file: String,
    pub names: Vec<String>,
    /// Each row's line, and its cells.
    rows: Vec<(u64, Vec<String>)>,
    decimal_comma: bool,
}

/// A data file's path. A set-up may name only what lies beside it.
pub fn beside(folder: &Path, file: &str) -> Result<PathBuf, Invalid> {
    if Path::new(file).file_name().is_some_and(|name| name == file) {
        return Ok(folder.join(file));
    }
    Err(Invalid::new(format!("`{file}` must be the name of a file in the experiment's own folder")))
}

/// Whatever the letter case, and with spaces or brackets for underscores.
pub fn plain(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

impl Table {
    /// The header is the first line that names the column `key`. It also shows the separator.
    pub fn read(folder: &Path, file: &str, key: &str) -> Result<Self, Invalid> {
        let text = input::decode_text(input::read_bytes(&beside(folder, file)?, FILE_LIMIT_BYTES)?);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let with = |separator: u8| {
            let mut rows = split(&text, separator);
            let (_, names) = rows.find(|(_, names)| names.iter().any(|name| plain(name) == plain(key)))?;
            Some((separator, names, rows.collect::<Vec<_>>()))
        };
        let (separator, names, rows) = b",;\t|"
            .iter()
            .copied()
            .find_map(with)
            .ok_or_else(|| Invalid::new(format!("{file} has no column {key}")))?;
        let too_long = |cells: &[String]| cells.iter().skip(names.len()).any(|cell| !cell.is_empty());
        if let Some((line, _)) = rows.iter().find(|(_, cells)| too_long(cells)) {
            return Err(Invalid::new(format!(
                "{file}, line {line}: there are more values than the header has columns"
            )));
        }
        Ok(Self { file: file.into(), names, rows, decimal_comma: separator != b',' })
    }

    /// A column's values, with NaN where there is no reading.
    pub fn column(&self, name: &str) -> Result<Vec<f64>, Invalid> {
        let mut matching = (0..self.names.len()).filter(|&index| plain(&self.names[index]) == plain(name));
        let index = match (matching.next(), matching.next()) {
            (Some(index), None) => index,
            (None, _) => return Err(input::unknown("column", name, self.names.iter().map(|n| &**n)).at(&self.file)),
            _ => return Err(Invalid::new(format!("{} has two columns called {name}", self.file))),
        };
        let number = |(line, cells): &(u64, Vec<String>)| {
            let cell = cells.get(index).map_or("", String::as_str);
            if ["", "na", "n/a", "#n/a", "nan", "null", "-"].contains(&&*cell.to_lowercase()) {
                return Ok(f64::NAN);
            }
            let spelled = cell.replace('−', "-");
            let value = if self.decimal_comma { spelled.replace(',', ".") } else { spelled }.parse::<f64>();
            value.ok().filter(|value| value.abs() < LARGEST).ok_or_else(|| {
                let shown: String = cell.chars().take(24).flat_map(char::escape_debug).collect();
                Invalid::new(format!(
                    "{}, line {line}: `{shown}` in {name} is not a number under {LARGEST:e}",
                    self.file
                ))
            })
        };
        self.rows.iter().map(number).collect()
    }

    /// The rows in which all these columns have a reading, in order of the first.
    pub fn complete<const N: usize>(&self, names: [&str; N]) -> Result<Vec<[f64; N]>, Invalid> {
        let columns = names.iter().map(|name| self.column(name)).collect::<Result<Vec<_>, _>>()?;
        let mut rows: Vec<[f64; N]> =
            (0..self.rows.len()).map(|row| std::array::from_fn(|column| columns[column][row])).collect();
        rows.retain(|row| row.iter().all(|value| !value.is_nan()));
        rows.sort_by(|a, b| a[0].total_cmp(&b[0]));
        if rows.is_empty() {
            return Err(Invalid::new(format!("{} has no row with a value for {}", self.file, names.join(" and "))));
        }
        Ok(rows)
    }

    pub fn points(&self, x: &str, y: &str) -> Result<Vec<Point>, Invalid> {
        Ok(self.complete([x, y])?.into_iter().map(Point::from).collect())
    }
}

/// Each row's line number and cells, without comments and empty rows.
fn split(text: &str, separator: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records
        .filter(|record| record.iter().any(|cell| !cell.is_empty()) && !record[0].starts_with('#'))
        .map(|record| (record.position().map_or(0, csv::Position::line), record.iter().map(Into::into).collect()))
}
