//! A study's files, in a folder of the player's exports.

use loadpath_core::input::Invalid;
use loadpath_studies::Findings;
use loadpath_terrain::{Terrain, elevation::Elevation};

use crate::base::files::{Files, Shelf, write_ron};

/// Returns what to tell the player.
pub(super) fn write(files: &Files, findings: &Findings) -> Result<String, Invalid> {
    let Findings { results, hazard, subject } = findings;
    let folder = files.unused(Shelf::Exports, results.study.name.trim_end_matches('?'), "")?;
    std::fs::create_dir(&folder).map_err(|error| Invalid::new(format!("cannot make {}: {error}", folder.display())))?;
    write_ron(&folder.join("study.ron"), &results.study, 2)?;
    results.write_csv(&folder.join("samples.csv"))?;
    results.write_plot(&folder.join("plot.svg"))?;
    if let Some((chances, subject)) = hazard.as_ref().zip(subject.as_ref()) {
        let placement = Elevation::from(subject.present()?.world().resource::<Terrain>()).placement;
        Elevation::new(chances.clone(), placement).write(&folder.join("hazard.asc"))?;
    }
    Ok(format!("Wrote the study, its samples and its plots to {}", folder.display()))
}
