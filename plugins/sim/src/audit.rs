//! Whether a save is whole, says what its state holds, and replays to the same result.

use std::{
    collections::{BTreeMap, BTreeSet},
    panic::AssertUnwindSafe,
    path::Path,
};

use loadpath_core::{Tick, input::Invalid, state::state_hash};
use loadpath_diagnostics::{
    Record,
    save::{self, Save},
};
use serde::Serialize;
use serde_json::Value;

use crate::{Simulation, trail::Trail};

/// About eleven days of world time.
const LONGEST_REPLAY_S: f64 = 1e6;

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    pub path: String,
    pub intact: bool,
    /// `None` if no replay was asked for, or it could not tell.
    pub replay_matches: Option<bool>,
    /// The first checkpoint at which a replay differed.
    pub first_difference_s: Option<f64>,
    pub findings: Vec<String>,
    /// These come from the stored state, whatever level.dat claims.
    pub name: Option<String>,
    pub credibility: Option<String>,
    pub time_accurate: Option<bool>,
    pub peak_utilization: Option<f64>,
    pub lesson_result: Option<String>,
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

fn examine(folder: &Path, replay: bool, verdict: &mut Verdict) -> Result<(), Invalid> {
    let save = save::read(folder)?;
    let simulation = Simulation::from_state(&save.state)?;
    let actual = simulation.snapshot();
    let text = |path: &str| Some(actual.find(path)?.as_str()?.to_owned());
    (verdict.name, verdict.credibility) = (text("world.name"), text("credibility.status"));
    verdict.time_accurate = actual.find("timing.time_accurate").and_then(Value::as_bool);
    verdict.peak_utilization = actual.find("connections.peak_utilization").and_then(Value::as_f64);
    verdict.lesson_result = text("lesson.result");

    verdict.findings = disagreements(&save, &actual);
    verdict
        .findings
        .extend(save::check_previous(folder, &save.record).err().map(|error| format!("the previous copy: {error}")));
    verdict.intact = verdict.findings.is_empty();
    match (replay, save.same_build) {
        (false, _) => Ok(()),
        (true, false) => Err(Invalid::new(format!(
            "another build ({}) made this save, so a replay cannot tell whether it is true",
            save.build
        ))),
        (true, true) if simulation.tick().seconds() > LONGEST_REPLAY_S => {
            Err(Invalid::new(format!("it is longer than the {LONGEST_REPLAY_S} s that a replay will run")))
        }
        (true, true) => {
            let difference = first_difference(&simulation, save.state.hash())?;
            verdict.replay_matches = Some(difference.is_none());
            verdict.first_difference_s = difference.map(|(_, differs)| differs.seconds());
            difference.map_or(Ok(()), |(agrees, differs)| {
                let since = agrees.map(|tick| format!("; it agreed at {:.2} s", tick.seconds())).unwrap_or_default();
                Err(Invalid::new(format!(
                    "replaying the scenario, seed and edits first differs at the checkpoint of {:.2} s (tick {}){since}",
                    differs.seconds(),
                    differs.0
                )))
            })
        }
    }
}

/// Names each value of level.dat that the stored state does not bear out.
fn disagreements(save: &Save, actual: &Record) -> Vec<String> {
    // Another version words its record differently, so the copy sealed in with the state stands for it.
    let complete = if save.same_build { Some(actual) } else { save.sealed_record.as_ref() };
    let (hash, build) = (Value::from(save.state.hash()), Value::from(save.build.as_str()));
    let mut stored: BTreeMap<String, &Value> = complete.unwrap_or(actual).rows().into_iter().collect();
    stored.extend([("state_hash".into(), &hash), ("save.build".into(), &build)]);
    // A figure that was added to the record since the save was made is not missing from it.
    let sealed: Option<BTreeSet<String>> =
        save.sealed_record.as_ref().map(|sealed| sealed.rows().into_iter().map(|(name, _)| name).collect());
    let was_written = |name: &String| {
        ["state_hash", "save.build"].contains(&name.as_str())
            || sealed.as_ref().is_none_or(|sealed| sealed.contains(name))
    };
    let mut findings = Vec::new();
    for (name, claimed) in
        save.record.rows().into_iter().filter(|(name, _)| !["save.checksum", "save.previous"].contains(&name.as_str()))
    {
        let held = stored.remove(&name);
        // Format 1 sealed no copy. Its figures and flags can still be worked out again, but not its wording.
        let is_figure = name == "state_hash" || (name != "format" && !claimed.is_string() && !claimed.is_null());
        let wrong = match (complete, held) {
            (Some(_), held) => held.is_none_or(|held| !same(claimed, held, 0.0)),
            (None, held) => is_figure && held.is_some_and(|held| !same(claimed, held, 1e-6)),
        };
        let held = held.map_or("nothing of that name".into(), Value::to_string);
        findings.extend(wrong.then(|| format!("level.dat gives {name} as {claimed}, but the state holds {held}")));
    }
    findings.extend(
        stored
            .into_keys()
            .filter(|name| complete.is_some() && was_written(name))
            .map(|name| format!("level.dat lacks {name}")),
    );
    findings
}

fn same(claimed: &Value, held: &Value, share: f64) -> bool {
    match (claimed, held) {
        (Value::Array(claimed), Value::Array(held)) => {
            claimed.len() == held.len() && claimed.iter().zip(held).all(|(a, b)| same(a, b, share))
        }
        _ if claimed.is_u64() && held.is_u64() => claimed == held,
        _ => {
            claimed == held
                || claimed.as_f64().zip(held.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= share * b.abs())
        }
    }
}

/// The last checkpoint at which a replay agrees and the first at which it does not, if there is one.
fn first_difference(saved: &Simulation, final_hash: String) -> Result<Option<(Option<Tick>, Tick)>, Invalid> {
    let (mut again, mut agrees) = (Simulation::from_the_start_of(saved.world())?, None);
    for (tick, hash) in saved.world().resource::<Trail>().0.iter().filter(|(tick, _)| *tick <= saved.tick()) {
        again.step(tick.0.saturating_sub(again.tick().0));
        if state_hash(again.world()) != *hash {
            return Ok(Some((agrees, *tick)));
        }
        agrees = Some(*tick);
    }
    again.catch_up_with(saved);
    Ok((state_hash(again.world()) != final_hash).then_some((agrees, saved.tick())))
}
