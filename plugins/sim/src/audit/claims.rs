//! Holds what `level.dat` says against the state that is stored beside it.

use std::collections::{BTreeMap, BTreeSet};

use loadpath_diagnostics::{Record, save::Save};
use serde_json::Value;

/// Names each value of level.dat that the stored state does not bear out.
pub fn disagreements(save: &Save, actual: &Record) -> Vec<String> {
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
