//! Playing a lesson or a challenge with no window.

use loadpath_core::{
    Tick,
    input::{Invalid, each},
};
use loadpath_sim::{
    Edit, Scenario, Simulation,
    goals::{comparison, file_study, score, study_of},
};
use loadpath_uq::Control;
use serde::Serialize;

use crate::{Experiment, Subject};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    pub passes: bool,
    pub result: String,
    /// These three are a challenge's.
    pub holds: Option<bool>,
    pub cost: Option<f64>,
    pub stars: Option<u8>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    pub solution: Outcome,
    pub untouched: Outcome,
    pub mistake: Option<Outcome>,
    /// Empty when all is well.
    pub findings: Vec<String>,
}

fn neither(scenario: &Scenario) -> Invalid {
    Invalid::new(format!("`{}` has no `lesson` or `challenge` section", scenario.name))
}

/// Runs a lesson with some of its knobs turned.
fn try_knobs<'a>(
    scenario: &Scenario,
    knobs: impl IntoIterator<Item = (&'a String, &'a f64)>,
) -> Result<Outcome, Invalid> {
    let (mut lesson, mut turned) = (scenario.lesson.clone().ok_or_else(|| neither(scenario))?, scenario.clone());
    knobs.into_iter().try_for_each(|(name, &value)| lesson.turn(name, value))?;
    turned.lesson = Some(lesson.clone());
    let mut simulation = Simulation::new(turned.into())?;
    loop {
        simulation.run(0.5);
        let comparison = comparison(simulation.world()).ok_or_else(|| neither(scenario))?;
        if comparison.finished {
            let result = comparison.summary(&lesson);
            return Ok(Outcome { passes: comparison.passes(), result, holds: None, cost: None, stars: None });
        }
    }
}

/// Makes a design in a challenge and tests it. One that earns two stars goes on to the study.
pub fn try_design(scenario: &Scenario, design: &[Edit]) -> Result<Outcome, Invalid> {
    let not_one = || Invalid::new(format!("`{}` is not a challenge", scenario.name));
    let mut simulation = Simulation::new(scenario.clone().into())?;
    let end = Tick::at(scenario.challenge.as_ref().ok_or_else(not_one)?.seconds);
    each("design", design, |edit| simulation.edit(edit.clone()))?;
    let score_of = |simulation: &Simulation| score(simulation.world()).ok_or_else(not_one);
    while score_of(&simulation)?.holds.is_none() {
        simulation.step((end.0 - simulation.tick().0).min(30));
    }
    if score_of(&simulation)?.stars == 2 {
        let (study, subject) =
            (study_of(simulation.world()).ok_or_else(not_one)?, Subject::design_of(simulation.world()));
        let findings = Experiment::new(study, Some(subject))?.run(&Control::default())?;
        file_study(simulation.world_mut(), &findings.results.summary);
    }
    let score = score_of(&simulation)?;
    let study = score.survived_of.map(|(survived, samples)| format!(", survived {survived} of {samples} samples"));
    Ok(Outcome {
        passes: score.stars > 0,
        result: score.summary() + &study.unwrap_or_default(),
        holds: score.holds,
        cost: Some(score.bill.total()),
        stars: Some(score.stars),
    })
}

/// Plays the stored solution, doing nothing, and a challenge's stored mistake.
pub fn check(scenario: &Scenario) -> Result<Check, Invalid> {
    let mut check = match (&scenario.lesson, &scenario.challenge) {
        (Some(lesson), _) => Check {
            untouched: try_knobs(scenario, [])?,
            solution: try_knobs(scenario, &lesson.solution).map_err(|error| error.at("solution"))?,
            mistake: None,
            findings: Vec::new(),
        },
        (_, Some(challenge)) => {
            let untouched = try_design(scenario, &[])?;
            let solution = try_design(scenario, &challenge.solution).map_err(|error| error.at("solution"))?;
            let mistake = try_design(scenario, &challenge.mistake).map_err(|error| error.at("mistake"))?;
            let faults = [
                (solution.passes && solution.stars < Some(3), "its solution does not earn all three stars"),
                (challenge.mistake.is_empty(), "it stores no mistake"),
                (mistake.holds == Some(true), "its mistake holds"),
                (mistake.cost > Some(challenge.budget), "its mistake is over budget, so nobody would try it"),
            ];
            let findings = faults.into_iter().filter(|fault| fault.0).map(|fault| fault.1.into()).collect();
            Check { solution, untouched, mistake: Some(mistake), findings }
        }
        (None, None) => return Err(neither(scenario)),
    };
    check.findings.extend((!check.solution.passes).then(|| "its solution does not pass".into()));
    check.findings.extend(check.untouched.passes.then(|| "doing nothing passes".into()));
    Ok(check)
}
