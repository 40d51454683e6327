//! Ranking a class's saves. No score is taken from a save: each design is built and tested again.

use std::path::{Path, PathBuf};

use loadpath_core::input::Invalid;
use loadpath_diagnostics::save::ARCHIVE_ENDING;
use loadpath_sim::{Origin, Scenario, Simulation, goals::Design};
use loadpath_uq::Control;
use rayon::prelude::*;
use serde::Serialize;

use crate::{find_level, replay_design};

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Empty for a save that could not be read.
    pub level: String,
    /// Within its level. A design that earns no star has none.
    pub rank: Option<usize>,
    /// The name of the file or the folder.
    pub name: String,
    pub stars: u8,
    pub cost: Option<f64>,
    /// Of the replay, or why there was none.
    pub result: String,
    pub notes: Vec<String>,
    #[serde(skip)]
    design: Option<Design>,
}

impl Standing {
    pub const HEADING: [&str; 7] = ["level", "rank", "name", "stars", "cost", "result", "notes"];

    pub fn row(&self) -> Vec<String> {
        let [rank, cost] = [self.rank.map(|rank| rank as f64), self.cost]
            .map(|value| value.map(|value| value.to_string()).unwrap_or_default());
        vec![
            self.level.clone(),
            rank,
            self.name.clone(),
            self.stars.to_string(),
            cost,
            self.result.clone(),
            self.notes.join("; "),
        ]
    }
}

fn replay(save: &Path, levels: &[Scenario], control: &Control, standing: &mut Standing) -> Result<(), Invalid> {
    let saved = Simulation::load(save)?;
    let own = &saved.world().resource::<Origin>().scenario;
    standing.level.clone_from(&own.name);
    let design = Design::of(saved.world())?;
    // A save holds a copy of its level, but a pupil can change that.
    let level = find_level(&own.name, levels)
        .map_err(|_| Invalid::new("its level is not a known one; add the level's file"))?;
    standing
        .notes
        .extend((level != *own).then(|| "made in another version of the level, and scored in this one".into()));
    let (_, outcome) = replay_design(&level, &design, control)?;
    (standing.stars, standing.cost, standing.result) = (outcome.stars.unwrap_or(0), outcome.cost, outcome.result);
    standing.design = Some(design);
    Ok(())
}

/// By level, and then by stars and cost. `levels` are those that are not built in. `done` is called after each save.
pub fn leaderboard(saves: &[PathBuf], levels: &[Scenario], control: &Control, done: impl Fn() + Sync) -> Vec<Standing> {
    let stand = |save: &PathBuf| {
        let name = save.file_name().unwrap_or_default().to_string_lossy();
        let mut standing =
            Standing { name: name.trim_end_matches(&format!(".{ARCHIVE_ENDING}")).into(), ..Standing::default() };
        let replayed =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| replay(save, levels, control, &mut standing)));
        if let Err(error) =
            replayed.unwrap_or_else(|_| Err(Invalid::new("its state is not one that Loadpath could have written")))
        {
            standing.result = format!("not ranked: {error}");
        }
        done();
        standing
    };
    let mut standings: Vec<Standing> = saves.par_iter().map(stand).collect();
    let score = |standing: &Standing| (3 - standing.stars, standing.cost.unwrap_or(f64::MAX) as u64);
    standings.sort_by_cached_key(|standing| (standing.level.is_empty(), standing.level.clone(), score(standing)));
    for level in standings.chunk_by_mut(|a, b| a.level == b.level) {
        for place in 0..level.len() {
            let (above, [own, ..]) = level.split_at_mut(place) else { continue };
            own.rank = (own.stars > 0).then(|| 1 + above.iter().filter(|other| score(other) < score(own)).count());
            let twin = above.iter().find(|other| own.stars > 0 && other.design == own.design);
            own.notes.extend(twin.map(|twin| format!("the same design as {}", twin.name)));
        }
    }
    standings
}
