//! Whether a save is whole, says what its state holds, and replays to the same result.

mod claims;
mod copies;

use std::{
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
};

use loadpath_core::{Tick, input::Invalid, state::state_hash};
use loadpath_diagnostics::{
    Record,
    save::{self, Save, SaveError},
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::{
    Signature, Simulation,
    trail::Trail,
    upgrade::{Upgrade, replay_start},
};

/// About eleven days of world time.
const LONGEST_REPLAY_S: f64 = 1e6;

/// A verdict in a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// It is no save, or is damaged.
    #[default]
    Unreadable,
    /// It is whole, and no replay was asked for.
    Whole,
    Matches,
    /// Nothing is known against it, but this build cannot repeat it.
    Undecided,
    /// `level.dat` or the state was changed after it was written.
    Altered,
}

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    pub path: String,
    pub intact: bool,
    /// `None` if no replay was asked for, or it could not tell.
    pub replay_matches: Option<bool>,
    /// The first checkpoint at which a replay differed.
    pub first_difference_s: Option<f64>,
    /// Where a replay began. It is later than 0 if another version ran the world until then.
    pub replayed_from_s: Option<f64>,
    pub verdict: Finding,
    pub findings: Vec<String>,
    /// Remarks that count neither for nor against it.
    pub notes: Vec<String>,
    /// The paths of the saves in its class that hold the same work.
    pub copies: Vec<String>,
    /// These come from the stored state, whatever level.dat claims.
    pub name: Option<String>,
    pub pupil: Option<String>,
    pub credibility: Option<String>,
    pub time_accurate: Option<bool>,
    pub peak_utilization: Option<f64>,
    pub lesson_result: Option<String>,
    /// A lesson's three figures, and their unit.
    pub prediction: Option<f64>,
    pub measured: Option<f64>,
    pub formula: Option<f64>,
    pub unit: Option<String>,
    pub stars: Option<u64>,
    #[serde(skip)]
    work: Option<copies::Work>,
}

pub fn audit(folder: &Path, replay: bool) -> Verdict {
    let mut verdict = Verdict { path: folder.display().to_string(), ..Verdict::default() };
    // A state made by hand to fit its checksum can hold anything, and must not stop the next save's audit.
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| examine(folder, replay, &mut verdict)));
    if let Err(error) =
        outcome.unwrap_or_else(|_| Err(Invalid::new("its state is not one that Loadpath could have written")))
    {
        verdict.findings.push(error.0);
    }
    verdict
}

/// Audits saves side by side, and points out the copies among them. `begin` is called before each, and
/// the save is left out if it returns false.
pub fn audit_class(saves: &[PathBuf], replay: bool, begin: impl Fn() -> bool + Sync) -> Vec<Verdict> {
    let mut verdicts: Vec<Verdict> = saves.par_iter().filter(|_| begin()).map(|save| audit(save, replay)).collect();
    copies::point_out(&mut verdicts);
    verdicts
}

impl Verdict {
    fn describe(&mut self, record: &Record) {
        let text = |path: &str| Some(record.find(path)?.as_str()?.to_owned());
        let number = |path: &str| record.find(path)?.as_f64();
        (self.name, self.pupil, self.credibility) = (text("world.name"), text("pupil"), text("credibility.status"));
        self.time_accurate = record.find("timing.time_accurate").and_then(Value::as_bool);
        self.peak_utilization = number("connections.peak_utilization");
        (self.lesson_result, self.unit) = (text("lesson.result"), text("lesson.unit"));
        [self.prediction, self.measured, self.formula] =
            ["lesson.prediction", "lesson.measured", "lesson.formula"].map(number);
        self.stars = record.find("lesson.stars").and_then(Value::as_u64);
    }
}

fn examine(folder: &Path, replay: bool, verdict: &mut Verdict) -> Result<(), Invalid> {
    let save = save::read(folder).inspect_err(|error| {
        if matches!(error, SaveError::Newer { .. }) {
            verdict.verdict = Finding::Undecided;
        }
    })?;
    let simulation = Simulation::from_state(&save.state)?;
    let actual = simulation.snapshot();
    verdict.describe(&actual);
    verdict.work = Some(copies::Work::of(simulation.world(), &save));
    let others = simulation.world().resource::<Signature>().pupils().into_iter().skip(1);
    verdict.notes.extend(others.map(|name| format!("it was saved earlier by “{name}”")));

    verdict.findings = claims::disagreements(&save, &actual);
    verdict.verdict = if verdict.findings.is_empty() { Finding::Whole } else { Finding::Altered };
    verdict
        .findings
        .extend(save::check_previous(folder, &save.record).err().map(|error| format!("the previous copy: {error}")));
    verdict.intact = verdict.findings.is_empty();
    if !replay {
        return Ok(());
    }
    let outcome = run_again(&save, &simulation, verdict);
    verdict.verdict = match (verdict.verdict, verdict.replay_matches) {
        (Finding::Altered, _) | (_, Some(false)) => Finding::Altered,
        (_, Some(true)) => Finding::Matches,
        (_, None) => Finding::Undecided,
    };
    outcome
}

/// The error says why it does not match, or why the replay cannot tell.
fn run_again(save: &Save, saved: &Simulation, verdict: &mut Verdict) -> Result<(), Invalid> {
    let build = &save.build;
    if !save.is_of_this_version() {
        return Err(Invalid::new(format!(
            "another version ({build}) made this save, so a replay cannot tell whether it is true; audit it with that version of Loadpath"
        )));
    }
    if saved.tick().seconds() > LONGEST_REPLAY_S {
        return Err(Invalid::new(format!(
            "it is longer than the {LONGEST_REPLAY_S} s that a replay will run, so a replay cannot tell whether it is true"
        )));
    }
    let again = replay_start(saved.world())?;
    let from_s = again.tick().seconds();
    verdict.replayed_from_s = Some(from_s);
    verdict.notes.extend(saved.world().resource::<Upgrade>().0.as_ref().map(|inherited| {
        format!("another build ({}) ran it until {from_s:.2} s, so the replay begins there", inherited.build)
    }));
    let Some((agrees, differs)) = first_difference(again, saved, &save.state.hash()) else {
        verdict.replay_matches = Some(true);
        return Ok(());
    };
    if !save.same_build {
        return Err(Invalid::new(format!(
            "another kind of processor ({build}) made this save and may round differently, so a replay cannot tell whether it is true"
        )));
    }
    (verdict.replay_matches, verdict.first_difference_s) = (Some(false), Some(differs.seconds()));
    let since = agrees.map(|tick| format!("; it agreed at {:.2} s", tick.seconds())).unwrap_or_default();
    let (seconds, tick) = (differs.seconds(), differs.0);
    let differs = format!(
        "replaying the scenario, seed and edits first differs at the checkpoint of {seconds:.2} s (tick {tick})"
    );
    Err(Invalid::new(differs + &since))
}

/// The last checkpoint at which a replay agrees and the first at which it does not, if there is one.
fn first_difference(mut again: Simulation, saved: &Simulation, final_hash: &str) -> Option<(Option<Tick>, Tick)> {
    let mut agrees = None;
    for (tick, hash) in saved.world().resource::<Trail>().0.iter().filter(|(tick, _)| *tick <= saved.tick()) {
        again.step(tick.0.saturating_sub(again.tick().0));
        if state_hash(again.world()) != *hash {
            return Some((agrees, *tick));
        }
        agrees = Some(*tick);
    }
    again.catch_up_with(saved);
    (state_hash(again.world()) != final_hash).then_some((agrees, saved.tick()))
}
