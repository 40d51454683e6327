//! A rate that changes with time: a hydrograph, or a storm.

use std::path::Path;

use loadpath_core::{
    input::{self, Invalid},
    spreadsheet::{row, words},
    table::{self, MOST_TITLES, Table},
};

const FILE_LIMIT_BYTES: u64 = 16 << 20;
const MOST_LINES: usize = 100_000;
const TIME_UNITS: [(&[&str], f64); 4] = [
    (&["s", "sec", "secs", "second", "seconds"], 1.0),
    (&["min", "mins", "minute", "minutes", "minuten", "minutos"], 60.0),
    (&["h", "hr", "hrs", "hour", "hours", "std", "stunden", "horas", "heures"], 3600.0),
    (&["d", "day", "days", "tage", "días", "jours"], 86_400.0),
];
/// A comment whose names begin with one of these is a heading.
const HEADING_WORDS: [&str; 6] = ["t", "time", "seconds", "minutes", "hours", "days"];

/// Straight between its points, and level before the first and after the last.
#[derive(Clone, Debug)]
pub struct Series {
    /// Seconds, the rate, and its integral from the first point.
    points: Vec<[f64; 3]>,
    peak: f64,
}

impl Series {
    pub fn steady(rate: f64) -> Self {
        Self { points: vec![[0.0, rate, 0.0]], peak: rate }
    }

    /// A CSV of times and rates. Times are in seconds unless their heading names another unit.
    pub fn read(path: &Path) -> Result<Self, Invalid> {
        Self::parse(&input::decode_text(input::read_bytes(path, FILE_LIMIT_BYTES)?))
            .map_err(|error| error.at(path.display()))
    }

    fn parse(text: &str) -> Result<Self, Invalid> {
        input::within("the number of lines", table::lines(text).count() as f64, 0.0..=MOST_LINES as f64)?;
        let found = Table::find(text, 2, &HEADING_WORDS, table::is_numbers).ok_or_else(|| {
            Invalid::new(format!("there is no row of a time in seconds and a rate in the first {MOST_TITLES} lines"))
        })?;
        found.check_marks(MOST_LINES)?;
        let names = &found.heading;
        let unit_s = |name: &str| {
            TIME_UNITS
                .iter()
                .find(|unit| words(name).iter().any(|word| unit.0.contains(&word.as_str())))
                .map(|unit| unit.1)
        };
        let is_time = |name: &str| {
            words(name).first().is_some_and(|word| word == "time" || word == "t" || unit_s(word).is_some())
        };
        let time = usize::from(names.len() == 2 && is_time(&names[1]) && !is_time(&names[0]));
        // Spaces may part a name as well as the columns, as in "time in hours  rain mm/h". A title names no column.
        let (of_time, of_rate): (Vec<&String>, Vec<&String>) = match &names[..] {
            [_, _] => (vec![&names[time]], vec![&names[1 - time]]),
            [first, ..] if words(first).first().is_some_and(|word| word == "time" || word == "t") => {
                let rest = names[1..].iter().filter(|name| name.as_str() != "in");
                (names.iter().filter(|name| !name.contains('/')).collect(), rest.collect())
            }
            _ => (Vec::new(), Vec::new()),
        };
        let scale_s = of_time.into_iter().find_map(|name| unit_s(name)).unwrap_or(1.0);
        let foreign = |name: &&String| {
            words(name).iter().any(|word| {
                ["cfs", "ft3", "l", "in", "inches", "cm"].contains(&word.as_str()) && !name.contains(" in ")
            })
        };
        if let Some(name) = of_rate.into_iter().find(foreign) {
            return Err(Invalid::new(format!("{name:?} is in another unit; give flows in m³/s and rain in mm/h")));
        }
        let mut points: Vec<[f64; 3]> = Vec::new();
        for (line, number) in found.rows() {
            let fault = |cause: &str| Err(Invalid::new(format!("line {number} {cause}")));
            let Some(row) = row(line).filter(|row| row.len() == 2) else { return fault("is not a time and a rate") };
            let (seconds, rate) = (row[time] * scale_s, row[1 - time]);
            let [before_s, before, sum] = points.last().copied().unwrap_or([seconds, rate, 0.0]);
            if rate < 0.0 || seconds.abs() > 1e12 {
                return fault("has a negative rate, or a time past 1e12 s");
            }
            if seconds < before_s {
                return fault("is earlier than the line before it");
            }
            // The slope between times this close could overflow, so they make a jump.
            let seconds = if seconds - before_s < 1e-9 { before_s } else { seconds };
            points.push([seconds, rate, sum + 0.5 * (before + rate) * (seconds - before_s)]);
        }
        Ok(Self { peak: points.iter().map(|point| point[1]).fold(0.0, f64::max), points })
    }

    pub fn peak(&self) -> f64 {
        self.peak
    }

    /// The integral from 0.
    pub(super) fn sum(&self, seconds: f64) -> f64 {
        let from_first = |seconds: f64| {
            let next = self.points.partition_point(|point| point[0] <= seconds);
            let [start_s, rate, sum] = self.points[next.saturating_sub(1)];
            let after = self.points.get(next).filter(|_| next > 0);
            let growth = after.map_or(0.0, |after| (after[1] - rate) / (after[0] - start_s));
            sum + (rate + 0.5 * growth * (seconds - start_s)) * (seconds - start_s)
        };
        from_first(seconds) - from_first(0.0)
    }

    /// The time of the next point.
    pub(super) fn next_s(&self, seconds: f64) -> f64 {
        self.points
            .get(self.points.partition_point(|point| point[0] <= seconds))
            .map_or(f64::INFINITY, |point| point[0])
    }
}
