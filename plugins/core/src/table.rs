//! Finding a table of numbers under its titles. Every reader of one tells a row from a title by the rule here.

use crate::{
    input::Invalid,
    spreadsheet::{cells, number, numbers, row, words},
};

/// The rows must begin within this many lines that are not blank.
pub const MOST_TITLES: usize = 1000;
/// What a spreadsheet leaves in a cell that it cannot work out. These begin as a comment does.
const FAILED_CELLS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"];
/// A comment that holds one of these is a heading, in whatever language.
const UNITS: [&str; 6] = ["m/s", "ft/s", "in/s", "3/s", "³/s", "mm/h"];

pub struct Table<'a> {
    text: &'a str,
    /// The line of the first row.
    first: usize,
    /// The cells of the line above the rows. It may be a title, with any number of them.
    pub heading: Vec<String>,
}

/// Each with its number, whatever ends it.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().flat_map(|line| line.split('\r')).zip(1..)
}

/// Those that are neither blank nor comments.
pub fn used_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    lines(text).filter(|(line, _)| !is_blank(line) && !is_comment(line))
}

/// Whether a line is two numbers or more, and perhaps notes.
pub fn is_numbers(line: &str) -> bool {
    row(line).is_some_and(|row| row.len() > 1)
}

fn is_blank(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') && !FAILED_CELLS.iter().any(|cell| line.starts_with(cell))
}

fn is_parted(line: &str) -> bool {
    line.contains([',', ';', '\t', '|'])
}

/// Whether a line just above the rows is one of them with a bad cell. Taken for a title, it would be lost in silence.
fn is_spoilt_row(line: &str, columns: usize) -> bool {
    let cells = numbers(line);
    let sound = cells.iter().take(columns).flatten().count();
    // As in "Kobe, 1995".
    let is_dated =
        line.contains(", ") && matches!(cells[..], [None, Some(year), ..] if (1800.0..2200.0).contains(&year));
    !line.contains(char::is_alphabetic) || (sound + 1 >= columns && (is_parted(line) || sound > 1) && !is_dated)
}

/// A unit in brackets stays with its name, and the columns of notes are left out.
fn names_in(line: &str, columns: usize) -> Vec<String> {
    let found = cells(line.trim_start().trim_start_matches('#'));
    if is_parted(line) {
        return found.into_iter().take(columns).collect();
    }
    let mut names: Vec<String> = Vec::new();
    for cell in found {
        match names.last_mut() {
            Some(name) if cell.starts_with(['(', '[']) && !name.ends_with([')', ']']) => name.push_str(&cell),
            _ => names.push(cell),
        }
    }
    names
}

/// Whether a number's mark could be that of thousands, as in 1,200.
fn may_be_thousands(cell: &str, mark: char) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    cell.trim_start_matches(['-', '−', '+']).split_once(mark).is_some_and(|(before, after)| {
        (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3 && is_digits(after)
    })
}

impl<'a> Table<'a> {
    /// `is_sound` knows a good row. A comment is the heading if one of its names begins with a word of `known`.
    pub fn find(text: &'a str, columns: usize, known: &[&str], is_sound: impl Fn(&str) -> bool) -> Option<Self> {
        let top: Vec<(&str, usize)> = lines(text).filter(|(line, _)| !is_blank(line)).take(MOST_TITLES).collect();
        let sound = top.iter().position(|&(line, _)| !is_comment(line) && is_sound(line))?;
        let title = top[..sound].iter().rposition(|&(line, _)| !is_comment(line) && !is_spoilt_row(line, columns));
        let first = (title.map_or(0, |title| title + 1)..=sound).find(|&place| !is_comment(top[place].0))?;
        let is_known = |name: &String| words(name).first().is_some_and(|word| known.contains(&word.as_str()));
        let heading = top[..first].iter().rev().find_map(|&(line, _)| {
            let names = names_in(line, columns);
            let has_unit = UNITS.iter().any(|unit| line.contains(unit));
            (!is_comment(line) || has_unit || names.iter().take(columns).any(is_known)).then_some(names)
        });
        Some(Self { text, first: top[first].1, heading: heading.unwrap_or_default() })
    }

    /// Each with the number of its line, spoilt or not.
    pub fn rows(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        let first = self.first;
        used_lines(self.text).skip_while(move |&(_, place)| place < first)
    }

    /// Refuses a number such as 1,200, unless the rest of the table shows that its mark is a decimal one.
    /// It reads no more than `most_rows`.
    pub fn check_marks(&self, most_rows: usize) -> Result<(), Invalid> {
        // For the point, and for the comma.
        let (mut is_decimal, mut doubtful) = ([false; 2], [None, None]);
        for (line, place) in self.rows().take(most_rows) {
            for cell in cells(line).into_iter().filter(|cell| number(&cell.replace(',', ".")).is_some()) {
                let kind = usize::from(cell.contains(','));
                let mark = ['.', ','][kind];
                if !may_be_thousands(&cell, mark) {
                    is_decimal[kind] |= cell.contains(mark);
                } else if doubtful[kind].is_none() {
                    doubtful[kind] = Some((place, cell));
                }
            }
        }
        // Semicolons part the cells where the comma is the decimal mark.
        let usual = usize::from(self.rows().take(1).any(|(line, _)| line.contains(';')));
        let is_open = |&kind: &usize| !is_decimal[kind] && (is_decimal[1 - kind] || kind != usual);
        match (0..2_usize).filter(is_open).find_map(|kind| doubtful[kind].take()) {
            Some((place, cell)) => Err(Invalid::new(format!(
                "line {place}: `{cell}` may be thousands or a decimal; leave out the mark, or add a fourth decimal"
            ))),
            None => Ok(()),
        }
    }
}
