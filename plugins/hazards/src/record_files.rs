//! Reading a recorded quake from a table of seconds and accelerations, or from a PEER AT2 file.

use std::path::Path;

use loadpath_core::input::{self, Invalid};
use loadpath_core::spreadsheet::{number, row, words};
use loadpath_core::table::{self, MOST_TITLES, Table};
use loadpath_mechanics::GRAVITY_M_S2;

use crate::{
    GroundMotion,
    ground_motion::{MOST_SAMPLES, STRONGEST_G},
};

const FILE_LIMIT_BYTES: u64 = 16 << 20;
/// Room for the longest record with a blank line after each row.
const MOST_LINES: f64 = 500_000.0;
const TIME_NAMES: [&str; 5] = ["t", "time", "seconds", "sec", "s"];
/// A comment whose names begin with one of these is a heading.
const HEADING_WORDS: [&str; 7] = ["t", "time", "seconds", "acc", "accel", "acceleration", "units"];
/// The times of a table are even if each is within this share of a step of its place.
const EVEN_SHARE: f64 = 0.05;
/// A table with uneven times is sampled at its shortest step, but no finer than this.
const FINEST_STEP_S: f64 = 0.002;

/// Short, and safe for a terminal.
fn shown(text: &str) -> String {
    text.trim().chars().take(40).flat_map(char::escape_debug).collect()
}

/// How many g its unit is, if a heading names one.
fn unit_g(heading: &str) -> Result<Option<f64>, Invalid> {
    let words = words(heading);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    if words.iter().any(|word| word.starts_with("vel") || word.starts_with("disp"))
        && !words.iter().any(|word| word.starts_with("acc"))
    {
        return Err(Invalid::new(format!("`{}` is not an acceleration", shown(heading))));
    }
    let lengths = [(&["cm", "gal", "gals"][..], 0.01), (&["mm"], 0.001), (&["ft"], 0.3048), (&["m"], 1.0)];
    let inches = heading.to_lowercase().contains("in/s") || heading.to_lowercase().contains("in_s");
    let meters = lengths.iter().find(|(names, _)| has(names)).map(|length| length.1).or(inches.then_some(0.0254));
    let of_g =
        if heading.contains('%') { Some(0.01) } else { has(&["mg"]).then_some(0.001).or(has(&["g"]).then_some(1.0)) };
    Ok(meters.map(|meters| meters / GRAVITY_M_S2).or(of_g))
}

impl GroundMotion {
    /// Whether a file's name ends as a record's does.
    pub fn is_named_as_one(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ["csv", "at2"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }

    /// Reads a CSV of seconds and accelerations, or a PEER AT2 file. Accelerations are in g unless a heading says otherwise.
    pub fn read(path: &Path) -> Result<Self, Invalid> {
        let text = input::decode_text(input::read_bytes(path, FILE_LIMIT_BYTES)?);
        Self::parse(&text).map_err(|error| error.at(path.display()))
    }

    pub fn parse(text: &str) -> Result<Self, Invalid> {
        input::within("the number of lines", table::lines(text).count() as f64, 0.0..=MOST_LINES)?;
        let lines: Vec<&str> = table::lines(text).map(|(line, _)| line).collect();
        let is_peer = |line: &&str| ["npts", "dt"].iter().all(|key| words(line).iter().any(|word| word == key));
        let (step_s, values) = match lines.iter().take(20).position(is_peer) {
            Some(place) if !is_table(&lines[place + 1..]) => from_peer(&lines, place)?,
            _ => from_table(text)?,
        };
        if let Some(peak) = values.iter().map(|g| g.abs()).find(|&g| g > STRONGEST_G || g.is_nan()) {
            return Err(Invalid::new(format!(
                "an acceleration of {peak:.1} g is over the limit of {STRONGEST_G} g; if it is in m/s² or cm/s², say so in the column's heading"
            )));
        }
        Ok(Self { step_s, accelerations_g: values.into_iter().map(|g| g as f32).collect(), heading_deg: 0.0 })
    }
}

fn check_count(count: f64) -> Result<(), Invalid> {
    input::within("the number of samples", count, 2.0..=MOST_SAMPLES as f64)
}

/// Whether what follows a PEER heading is rows of a time and a value, as it is once that has been through a spreadsheet.
fn is_table(lines: &[&str]) -> bool {
    let rows: Vec<_> = lines.iter().filter_map(|line| row(line)).take(5).collect();
    rows.len() == 5
        && rows.iter().all(|row| row.len() == 2)
        && rows.windows(2).all(|pair| pair[0][0] < pair[1][0] && pair[0][0] >= 0.0)
}

/// `counts` is the place of the line that gives NPTS and DT, before their names or after them.
fn from_peer(lines: &[&str], counts: usize) -> Result<(f64, Vec<f64>), Invalid> {
    let stated: Vec<f64> = lines[counts].split([' ', '\t', ',', '=']).filter_map(number).collect();
    let [count, step_s, ..] = stated[..] else {
        return Err(Invalid::new(format!("line {} names NPTS and DT, but does not give both", counts + 1)));
    };
    check_count(count).and(input::within("DT", step_s, 1e-4..=1000.0))?;
    let heading = lines[..counts].iter().rev().find(|line| words(line).iter().any(|word| word == "units"));
    let unit_g = heading.map_or(Ok(None), |heading| unit_g(heading))?.unwrap_or(1.0);
    let mut values = Vec::new();
    for (line, place) in lines[counts + 1..].iter().zip(counts + 2..) {
        // Fortran's columns may leave no space before a minus sign.
        let spaced = line.to_uppercase().replace('-', " -").replace("E -", "E-");
        for word in spaced.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            let value =
                number(word).ok_or_else(|| Invalid::new(format!("line {place}: `{}` is not a number", shown(word))))?;
            // The last line may be padded, so what is past the count is left out.
            values.extend((values.len() < count as usize).then_some(value * unit_g));
        }
    }
    if values.len() < count as usize {
        return Err(Invalid::new(format!("it says that it has {count} samples, and has {}", values.len())));
    }
    Ok((step_s, values))
}

fn from_table(text: &str) -> Result<(f64, Vec<f64>), Invalid> {
    let found = Table::find(text, 2, &HEADING_WORDS, table::is_numbers).ok_or_else(|| {
        Invalid::new(format!("there is no row of a time and an acceleration in the first {MOST_TITLES} lines, and no PEER line with NPTS and DT"))
    })?;
    let heading = &found.heading;
    let is_time = |cell: &String| words(cell).first().is_some_and(|word| TIME_NAMES.contains(&word.as_str()));
    let time = usize::from(heading.len() == 2 && is_time(&heading[1]) && !is_time(&heading[0]));
    let (time_name, name) = if heading.len() == 2 {
        (heading[time].clone(), heading[1 - time].clone())
    } else {
        (String::new(), heading.join(" "))
    };
    let (unit_g, unit_s) =
        (unit_g(&name)?.unwrap_or(1.0), if words(&time_name).contains(&"ms".into()) { 1e-3 } else { 1.0 });

    check_count(found.rows().count() as f64)?;
    found.check_marks(MOST_SAMPLES)?;
    let mut samples: Vec<[f64; 2]> = Vec::new();
    for (line, place) in found.rows() {
        let Some(row) = row(line).filter(|row| row.len() == 2) else {
            return Err(Invalid::new(format!("line {place}: `{}` is not a time and one acceleration", shown(line))));
        };
        let (at_s, g) = (row[time], row[1 - time]);
        if samples.last().is_some_and(|last| at_s * unit_s <= last[0]) {
            return Err(Invalid::new(format!("line {place}: the time {at_s} does not come after the one before it")));
        }
        samples.push([at_s * unit_s, g * unit_g]);
    }
    evenly(&samples)
}

/// From its first time on.
fn evenly(samples: &[[f64; 2]]) -> Result<(f64, Vec<f64>), Invalid> {
    let (start_s, seconds) = (samples[0][0], samples[samples.len() - 1][0] - samples[0][0]);
    let mean_s = seconds / (samples.len() - 1) as f64;
    input::within("the step of its times", mean_s, 1e-4..=1000.0)?;
    if samples
        .iter()
        .zip(0..)
        .all(|(sample, place)| (sample[0] - start_s - f64::from(place) * mean_s).abs() < EVEN_SHARE * mean_s)
    {
        // To the nanosecond, so that a step of 0.02 is not 0.019999999999999997.
        return Ok(((mean_s * 1e9).round() / 1e9, samples.iter().map(|sample| sample[1]).collect()));
    }
    let step_s =
        samples.windows(2).map(|pair| pair[1][0] - pair[0][0]).fold(f64::INFINITY, f64::min).max(FINEST_STEP_S);
    let count = (seconds / step_s).round() + 1.0;
    check_count(count)?;
    let at = |place: usize| {
        let at_s = start_s + place as f64 * step_s;
        let next = samples.partition_point(|sample| sample[0] <= at_s).min(samples.len() - 1);
        let ([from_s, from], [to_s, to]) = (samples[next - 1], samples[next]);
        from + (to - from) * ((at_s - from_s) / (to_s - from_s)).min(1.0)
    };
    Ok((step_s, (0..count as usize).map(at).collect()))
}
