//! Whether a save is whole, says what its state holds, and replays to the same result.

use std::{collections::BTreeMap, path::Path};

use loadpath_core::{input::Invalid, state::state_hash};
use loadpath_diagnostics::save;
use serde::Serialize;
use serde_json::Value;

use crate::Simulation;

#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    pub path: String,
    pub intact: bool,
    /// `None` if no replay was asked for, or it could not tell.
    pub replay_matches: Option<bool>,
    pub findings: Vec<String>,
    /// What level.dat claims.
    pub credibility: Option<String>,
    pub time_accurate: Option<bool>,
    pub peak_utilization: Option<f64>,
}

pub fn audit(folder: &Path, replay: bool) -> Verdict {
    let mut verdict = Verdict { path: folder.display().to_string(), ..Verdict::default() };
    if let Err(error) = examine(folder, replay, &mut verdict) {
        verdict.findings.push(error.0);
    }
    verdict
}

fn examine(folder: &Path, replay: bool, verdict: &mut Verdict) -> Result<(), Invalid> {
    let save::Save { record, state, same_build } = save::read(folder)?;
    let claim = |section: &str, field: &str| record.get(section)?.get(field);
    verdict.credibility = claim("credibility", "status").and_then(Value::as_str).map(str::to_owned);
    verdict.time_accurate = claim("timing", "time_accurate").and_then(Value::as_bool);
    verdict.peak_utilization = claim("connections", "peak_utilization").and_then(Value::as_f64);

    let simulation = Simulation::from_state(&state)?;
    let (actual, hash) = (simulation.snapshot(), Value::from(state.hash()));
    let mut stored: BTreeMap<String, &Value> = actual.rows().into_iter().collect();
    stored.insert("state_hash".into(), &hash);
    for (name, claimed) in record.rows().into_iter().filter(|(name, _)| !name.starts_with("save.")) {
        // Another version words things differently, but a count or a flag must still agree.
        let comparable = same_build || name == "state_hash" || claimed.is_boolean() || claimed.is_u64();
        let held = stored.remove(&name);
        if comparable && held.map_or(same_build, |held| !same(claimed, held)) && (same_build || name != "format") {
            verdict.findings.push(format!(
                "level.dat gives {name} as {claimed}, but the state holds {}",
                held.unwrap_or(&Value::Null)
            ));
        }
    }
    verdict.findings.extend(stored.into_keys().filter(|_| same_build).map(|name| format!("level.dat lacks {name}")));
    verdict.intact = verdict.findings.is_empty();

    if replay && !same_build {
        verdict.findings.push("another build made this save, so a replay cannot tell whether it is true".into());
    } else if replay {
        let matches = state_hash(simulation.replay()?.world()) == state.hash();
        verdict.replay_matches = Some(matches);
        verdict
            .findings
            .extend((!matches).then(|| "replaying the scenario, seed and edits ends in another state".into()));
    }
    Ok(())
}

fn same(claimed: &Value, held: &Value) -> bool {
    match (claimed, held) {
        (Value::Array(claimed), Value::Array(held)) => {
            claimed.len() == held.len() && claimed.iter().zip(held).all(|(a, b)| same(a, b))
        }
        _ => claimed == held || claimed.as_f64().is_some_and(|number| Some(number) == held.as_f64()),
    }
}
