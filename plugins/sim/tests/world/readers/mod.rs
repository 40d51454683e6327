//! Every reader, on files as people type them and on files that are wrong. The files in
//! `tests/samples` use every field between them, and each test varies them in one way.

mod garbled;
mod garbled_data;
mod limits;
mod mistakes;
mod tables;
mod typed;

use std::{ops::Range, panic::catch_unwind, path::Path, sync::LazyLock};

use loadpath_core::input::{Invalid, decode_text};
use loadpath_studies::{Experiment, Subject};
use loadpath_uq::{Control, Study};

use crate::*;

struct Sample {
    name: String,
    text: String,
}

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").read_dir().unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| Sample {
        name: path.file_stem().unwrap().to_string_lossy().into(),
        text: std::fs::read_to_string(path).unwrap().replace('\r', ""),
    };
    paths.iter().map(|path| read(path)).collect()
});

impl Sample {
    /// Reads a variant of this file as the program does and puts it to use, giving a digest of the
    /// result. Panics if a world that was accepted goes non-finite.
    fn read(&self, bytes: impl Into<Vec<u8>>) -> Result<String, String> {
        let text = decode_text(bytes.into());
        let used =
            if self.name.starts_with("study") { parse_ron(&text).map(study) } else { parse_ron(&text).map(scenario) };
        used.map_err(|error| error.0)?.map_err(|error| error.in_text(&text).0)
    }

    /// What comes of a variant with one word replaced, or `None` after a panic.
    fn read_with(&self, word: &Word, replacement: &str) -> Option<Result<String, String>> {
        let mut text = self.text.clone();
        text.replace_range(word.place.clone(), replacement);
        catch_unwind(|| self.read(text)).ok()
    }

    /// Each string, number and identifier. The samples have no comments or escapes.
    fn words(&self) -> Vec<Word<'_>> {
        let (text, mut words, mut start, mut field) = (&self.text, Vec::new(), 0, "");
        let in_word = |c: char| c.is_alphanumeric() || "_.-\"".contains(c);
        while let Some(gap) = text[start..].find(in_word) {
            start += gap;
            let rest = &text[start..];
            let length =
                rest.strip_prefix('"').map_or(rest.find(|c| !in_word(c)), |rest| Some(rest.find('"')? + 2)).unwrap();
            let is_field = rest[length..].starts_with(':') && !rest.starts_with('"');
            field = if is_field { &rest[..length] } else { field };
            let line = 1 + text[..start].matches('\n').count();
            words.push(Word { text: &rest[..length], place: start..start + length, line, field, is_field });
            start += length;
        }
        words
    }
}

struct Word<'a> {
    text: &'a str,
    place: Range<usize>,
    line: usize,
    /// The last field name before it.
    field: &'a str,
    is_field: bool,
}

impl Word<'_> {
    fn is_number(&self) -> bool {
        self.text.parse::<f64>().is_ok()
    }

    fn is_on_the_line_of(&self, error: &str) -> bool {
        error.strip_prefix(&format!("line {}", self.line)).is_some_and(|rest| rest.starts_with([':', ',']))
    }
}

fn scenario(scenario: Scenario) -> Result<String, Invalid> {
    let mut simulation = Simulation::new(scenario.into())?;
    simulation.step(7);
    assert_eq!(number(&simulation, "timing/non_finite_events"), 0.0, "{}", value(&simulation, "timing"));
    Ok(hash(&simulation))
}

fn study(mut study: Study) -> Result<String, Invalid> {
    study.check()?;
    study.samples = study.samples.min(50);
    let subject = Subject::named_in(&study, Path::new(env!("CARGO_MANIFEST_DIR")))?;
    // A world takes too long to run for every variant, and has had its checks once it is set up.
    let (has_world, experiment) = (subject.is_some(), Experiment::new(study.clone(), subject)?);
    Ok(if has_world {
        format!("{study:?}")
    } else {
        format!("{:?}", experiment.run(&Control::default())?.results.summary)
    })
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
