//! Results go to stdout, as JSON or as a table; everything else goes to stderr.

use std::{
    fmt::Display,
    io::{IsTerminal, Write},
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::log::tracing_subscriber::{self, EnvFilter};
use indicatif::{ProgressBar, ProgressStyle};
use loadpath_core::input::Invalid;
use loadpath_diagnostics::Record;
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a JSON object, or a table of all its values.
    pub fn show(self, value: Value) {
        self.show_some(&Record::from(value), |_| true);
    }

    /// Prints the whole record as JSON, or a table of the rows that `wanted` accepts.
    pub fn show_some(self, record: &Record, wanted: impl Fn(&str) -> bool) {
        if self.json {
            return print(format_args!("{:#}", Value::Object((**record).clone())));
        }
        let rows = record.rows().into_iter().filter(|(name, _)| wanted(name));
        table(&rows.map(|(name, value)| vec![name, Record::display(value)]).collect::<Vec<_>>());
    }
}

/// A closed pipe is the reader's choice, not an error.
pub fn print(text: impl Display) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

/// `RUST_LOG` replaces the filter; `loadpath=debug` shows each edit and break.
pub fn start_logging() {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("error,loadpath=info"));
    // OpenGL complains in every frame of Bevy's shadow maps, which it is never asked to read. Its other errors stay.
    let quiet = ["wgpu_hal::gles=off", "wgpu_hal::gles::=error"].into_iter().filter_map(|rule| rule.parse().ok());
    let filter = quiet.fold(filter, EnvFilter::add_directive);
    let format = tracing_subscriber::fmt().without_time().with_target(false).with_ansi(std::io::stderr().is_terminal());
    format.with_env_filter(filter).with_writer(std::io::stderr).log_internal_errors(false).init();
}

pub fn note(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

pub fn table(rows: &[Vec<String>]) {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> =
        (0..rows.first().map_or(0, |row| row.len().saturating_sub(1))).map(width).chain([0]).collect();
    for row in rows {
        // Names come from users' files, and must not steer the terminal.
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{:width$}", cell.replace(char::is_control, " "), width = (*width).min(80)));
        print(cells.collect::<Vec<_>>().join("  ").trim_end());
    }
}

/// A bar on a terminal. Elsewhere it is a line now and then, so that a log shows a long run going on.
pub struct Progress {
    bar: ProgressBar,
    lines: AtomicU64,
}

impl Progress {
    const STEPS: f64 = 1000.0;
    const SECONDS_A_LINE: u64 = 10;

    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%  {eta} left").expect("the template is fixed");
        Self { bar: ProgressBar::new(Self::STEPS as u64).with_style(style), lines: AtomicU64::new(0) }
    }

    pub fn set(&self, share: f64) {
        self.bar.set_position((share * Self::STEPS) as u64);
        let due = self.bar.elapsed().as_secs() / Self::SECONDS_A_LINE;
        if self.lines.fetch_max(due, Ordering::Relaxed) < due && self.bar.is_hidden() {
            note(format_args!("{:.0}% done, about {} s left", 100.0 * share, self.bar.eta().as_secs()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Refuses, before any long work, a file that could not be written afterward.
pub fn check_writable(path: &Path) -> Result<(), Invalid> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    match (folder.is_dir(), path.is_dir()) {
        (false, _) => {
            Err(Invalid::new(format!("cannot write {}: there is no folder {}", path.display(), folder.display())))
        }
        (_, true) => Err(Invalid::new(format!("cannot write {}: it is a folder", path.display()))),
        _ => Ok(()),
    }
}
