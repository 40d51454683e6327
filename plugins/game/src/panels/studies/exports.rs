//! A study's files, in a folder of the player's exports.

use loadpath_core::input::Invalid;
use loadpath_sim::Origin;
use loadpath_studies::Findings;

use crate::base::files::{Files, Shelf, fit_for_spreadsheet, write_ron};

/// Returns what to tell the player.
pub(super) fn write(files: &Files, findings: &Findings) -> Result<String, Invalid> {
    let Findings { results, hazard, subject } = findings;
    let folder = files.unused(Shelf::Exports, results.study.name.trim_end_matches('?'), "")?;
    std::fs::create_dir(&folder).map_err(|error| Invalid::new(format!("cannot make {}: {error}", folder.display())))?;
    write_ron(&folder.join("study.ron"), &results.study, 2)?;
    results.write_csv(&folder.join("samples.csv"))?;
    fit_for_spreadsheet(&folder.join("samples.csv"))?;
    results.write_plot(&folder.join("plot.svg"))?;
    if let Some((chances, subject)) = hazard.as_ref().zip(subject.as_ref()) {
        let present = subject.present()?;
        let map = present.world().resource::<Origin>().map(present.world().resource(), Some(chances));
        map.write(&folder.join("hazard.asc")).or_else(|_| map.write(&folder.join("hazard.tif")))?;
    }
    Ok(format!("Wrote the study, its samples and its plots to {}", folder.display()))
}
