//! The class's table as a CSV file, in the teacher's language.

use std::path::Path;

use loadpath_core::spreadsheet;
use loadpath_language::tr;
use loadpath_sim::Verdict;

use super::table::{file_of, in_words, remarks, result_of};
use crate::base::{
    Outcome,
    files::{Files, Shelf, fit_for_spreadsheet, name_of},
};

const HEADING: [&str; 11] =
    ["Pupil", "File", "World", "Predicted", "Measured", "Formula", "Unit", "Result", "Stars", "Verdict", "Remarks"];

fn row(folder: &Path, verdict: &Verdict) -> Vec<String> {
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    vec![
        verdict.pupil.clone().unwrap_or_default(),
        file_of(folder, &verdict.path),
        tr(verdict.name.as_deref().unwrap_or_default()),
        number(verdict.prediction),
        number(verdict.measured),
        number(verdict.formula),
        tr(verdict.unit.as_deref().unwrap_or_default()),
        result_of(verdict),
        number(verdict.stars.map(|stars| stars as f64)),
        tr(in_words(verdict.verdict)),
        remarks(folder, verdict).join("; "),
    ]
}

pub(super) fn export(files: &Files, folder: &Path, verdicts: &[Verdict]) -> Outcome {
    let path = files.unused(Shelf::Exports, &format!("{} {}", tr("Gradebook"), name_of(folder)), ".csv")?;
    let rows = verdicts.iter().map(|verdict| row(folder, verdict));
    spreadsheet::write(&path, [HEADING.map(tr).to_vec()].into_iter().chain(rows))?;
    fit_for_spreadsheet(&path)?;
    Ok(Some(format!("Wrote {}", path.display())))
}
