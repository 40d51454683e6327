//! The player's best result in each challenge, kept in the data folder.

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::*;
use loadpath_core::{
    Tick,
    input::{self, Invalid, within},
};
use loadpath_sim::goals::Results;
use serde::{Deserialize, Serialize};

use super::{
    GoalStep, Posed, is_challenge,
    widgets::{money, stars},
};
use crate::{
    base::{
        Notices,
        files::{Files, set_aside, write_ron},
    },
    session::Session,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Best {
    pub stars: u8,
    pub cost: f64,
}

/// The best so far in the challenge that is open.
#[derive(Resource, Default)]
pub(super) struct ToBeat(pub Option<Best>);

pub(super) fn plugin(app: &mut App) {
    let systems =
        (look_up.run_if(resource_changed::<Posed>), note_result.run_if(|session: Res<Session>| !session.is_visiting()))
            .chain();
    app.init_resource::<ToBeat>().add_systems(Update, systems.in_set(GoalStep::Follow).run_if(is_challenge));
}

fn look_up(posed: Res<Posed>, files: Res<Files>, mut to_beat: ResMut<ToBeat>) {
    to_beat.0 = posed.0.as_ref().and_then(|name| read(&files).remove(name));
}

fn note_result(
    results: Results,
    tick: Res<Tick>,
    posed: Res<Posed>,
    files: Res<Files>,
    mut to_beat: ResMut<ToBeat>,
    mut notices: ResMut<Notices>,
    mut noted: Local<Option<Best>>,
) {
    let score = (tick.0 > 0).then(|| results.score()).flatten().filter(|score| score.holds.is_some());
    let result = score.as_ref().map(|score| Best { stars: score.stars, cost: score.bill.total() });
    let is_news = std::mem::replace(&mut *noted, result) != result;
    let (true, Some(name), Some(score), Some(result)) = (is_news, &posed.0, score, result) else { return };
    debug!("Challenge: {}", score.summary());
    match keep_if_best(&files, name, result) {
        Ok(true) => {
            to_beat.0 = Some(result);
            notices.tell(format!("A personal best: {} for {}", stars(result.stars), money(result.cost)));
        }
        Ok(false) => {}
        Err(error) => notices.warn(error),
    }
}

/// By the challenge's name.
pub(super) fn read(files: &Files) -> BTreeMap<String, Best> {
    files.bests().and_then(|path| read_file(&path)).unwrap_or_default()
}

/// A result that no test could give would never be beaten.
fn read_file(path: &Path) -> Result<BTreeMap<String, Best>, Invalid> {
    let bests: BTreeMap<String, Best> = input::read_ron(path)?;
    for best in bests.values() {
        within("stars", best.stars, 0.0..=3.0).and(within("cost", best.cost, -1e18..=1e18))?;
    }
    Ok(bests)
}

/// Keeps a result that has more stars than the best so far, or as many for less. Returns whether it did.
fn keep_if_best(files: &Files, name: &str, result: Best) -> Result<bool, Invalid> {
    let (path, mut bests) = (files.bests()?, read(files));
    let beats = |best: &Best| (result.stars, -result.cost) > (best.stars, -best.cost);
    if result.stars == 0 || !bests.get(name).is_none_or(beats) {
        return Ok(false);
    }
    if path.exists() && read_file(&path).is_err() {
        set_aside(&path, "unreadable")?;
    }
    bests.insert(name.into(), result);
    write_ron(&path, &bests, 1).map(|()| true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn garbled_progress_never_keeps_a_perfect_result_out() {
        let impossible = [r#"{"Brook": (stars: 255, cost: 9)}"#, r#"{"Brook": (stars: 3, cost: NaN)}"#];
        let garbled = crate::tests::garbling::garbled(r#"{"Brook": (stars: 2, cost: 1500.5)}"#, 300);
        for bytes in garbled.into_iter().chain(impossible.map(|text| text.as_bytes().to_vec())) {
            let folder = tempfile::tempdir().unwrap();
            let files = Files::in_folder(folder.path());
            std::fs::write(files.bests().unwrap(), &bytes).unwrap();
            keep_if_best(&files, "Brook", Best { stars: 3, cost: 1.0 }).unwrap();
            let best = read(&files)["Brook"];
            assert!(best.stars == 3 && best.cost <= 1.0, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}
