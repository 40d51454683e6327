//! The player's best result in each challenge, kept in the data folder.

use std::collections::BTreeMap;

use loadpath_core::input::{self, Invalid};
use serde::{Deserialize, Serialize};

use crate::base::files::{Files, set_aside, write_ron};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Best {
    pub stars: u8,
    pub cost: f64,
}

/// By the challenge's name.
pub(super) fn read(files: &Files) -> BTreeMap<String, Best> {
    files.bests().and_then(|path| input::read_ron(&path)).unwrap_or_default()
}

/// Keeps a result that has more stars than the best so far, or as many for less. Returns whether it did.
pub(super) fn note(files: &Files, name: &str, result: Best) -> Result<bool, Invalid> {
    let (path, mut bests) = (files.bests()?, read(files));
    let beats = |best: &Best| (result.stars, -result.cost) > (best.stars, -best.cost);
    if result.stars == 0 || !bests.get(name).is_none_or(beats) {
        return Ok(false);
    }
    if path.exists() && input::read_ron::<BTreeMap<String, Best>>(&path).is_err() {
        set_aside(&path, "unreadable")?;
    }
    bests.insert(name.into(), result);
    write_ron(&path, &bests, 1).map(|()| true)
}
