//! Playing a lesson or a challenge with no window.

use loadpath_core::{
    Tick,
    input::{self, Invalid},
};
use loadpath_sim::{
    Edit, Scenario, Simulation,
    goals::{self, Design, comparison, file_study, score, study_of},
};
use loadpath_uq::Control;
use serde::Serialize;

use crate::{Experiment, Subject};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    pub passes: bool,
    pub result: String,
    /// Only a challenge has `holds`, `cost` and `stars`.
    pub holds: Option<bool>,
    pub cost: Option<f64>,
    pub stars: Option<u8>,
    /// What became of each place in its village.
    pub report: Vec<String>,
    /// The first sample of the third star's study that it failed in.
    pub failing_sample: Option<String>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    pub solution: Outcome,
    pub untouched: Outcome,
    pub mistake: Option<Outcome>,
    pub alternative: Option<Outcome>,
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
            return Ok(Outcome {
                passes: comparison.passes(),
                result,
                holds: None,
                cost: None,
                stars: None,
                report: Vec::new(),
                failing_sample: None,
            });
        }
    }
}

/// The challenge with this title: one of `others`, or else a built-in one.
pub fn find_level(title: &str, others: &[Scenario]) -> Result<Scenario, Invalid> {
    let built_in = goals::built_in_names().into_iter().flat_map(Scenario::built_in);
    let levels: Vec<Scenario> =
        others.iter().cloned().chain(built_in).filter(|level| level.challenge.is_some()).collect();
    let found = levels.iter().find(|level| level.name == title).cloned();
    found.ok_or_else(|| input::unknown("level", title, levels.iter().map(|level| level.name.as_str())))
}

/// How much of a test is run.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// Until it is won or lost.
    Verdict,
    /// As `Verdict`, and a design that earns two stars goes on to the study.
    Stars,
    /// As `Stars`, and a lost test is run to its end for the report.
    Report,
}

fn play(level: &Scenario, design: &Design, depth: Depth, control: &Control) -> Result<(Simulation, Outcome), Invalid> {
    let not_one = || Invalid::new(format!("`{}` is not a challenge", level.name));
    let mut simulation = design.build_in(level)?;
    let end = Tick::at(level.challenge.as_ref().ok_or_else(not_one)?.seconds);
    let score_of = |simulation: &Simulation| score(simulation.world()).ok_or_else(not_one);
    let is_reported = depth == Depth::Report && !level.village.is_empty();
    while simulation.tick() < end && (is_reported || score_of(&simulation)?.holds.is_none()) {
        control.go_on()?;
        simulation.step((end.0 - simulation.tick().0).min(30));
    }
    let mut failing_sample = None;
    if depth != Depth::Verdict && score_of(&simulation)?.stars == 2 {
        let (study, subject) =
            (study_of(simulation.world()).ok_or_else(not_one)?, Subject::design_of(simulation.world()));
        let findings = Experiment::new(study, Some(subject))?.run(&Control::default())?;
        file_study(simulation.world_mut(), &findings.results.summary);
        failing_sample = findings.first_failure().map(|(_, words)| words);
    }
    let score = score_of(&simulation)?;
    let study = score.survived_of.map(|(survived, samples)| format!(", survived {survived} of {samples} samples"));
    let outcome = Outcome {
        passes: score.stars > 0,
        result: score.summary() + &study.unwrap_or_default(),
        holds: score.holds,
        cost: Some(score.bill.total()),
        stars: Some(score.stars),
        report: score.fates.into_iter().filter(|fate| fate.saved.is_some()).map(|fate| fate.text).collect(),
        failing_sample,
    };
    Ok((simulation, outcome))
}

/// Makes a design in a challenge and tests it. One that earns two stars goes on to the study.
pub fn try_design(scenario: &Scenario, design: &[Edit]) -> Result<Outcome, Invalid> {
    let design = Design { edits: design.to_vec(), ..Design::default() };
    replay_design(scenario, &design, &Control::default()).map(|(_, outcome)| outcome)
}

/// As [`try_design`], with what is done while the clock runs. It returns the world at the end of the test too.
pub fn replay_design(level: &Scenario, design: &Design, control: &Control) -> Result<(Simulation, Outcome), Invalid> {
    play(level, design, Depth::Report, control)
}

/// Plays the stored solution, doing nothing, and a challenge's stored mistake and alternative.
pub fn check(scenario: &Scenario) -> Result<Check, Invalid> {
    let mut check = match (&scenario.lesson, &scenario.challenge) {
        (Some(lesson), _) => Check {
            untouched: try_knobs(scenario, [])?,
            solution: try_knobs(scenario, &lesson.solution).map_err(|error| error.at("solution"))?,
            mistake: None,
            alternative: None,
            findings: Vec::new(),
        },
        (_, Some(challenge)) => {
            let acts = &challenge.acts;
            let played = |name: &str, edits: &[Edit], acts: &[(f64, Edit)], depth: Depth| {
                let design = Design { edits: edits.to_vec(), acts: acts.to_vec(), ..Design::default() };
                let outcome = play(scenario, &design, depth, &Control::default()).map(|(_, outcome)| outcome);
                outcome.map_err(|error| error.at(name))
            };
            // A fault in the file itself is named as it would be on opening it.
            Simulation::new(scenario.clone().into())?;
            let has_alternative = !challenge.alternative.is_empty() || !acts.alternative.is_empty();
            let other = || played("alternative", &challenge.alternative, &acts.alternative, Depth::Verdict);
            let (solution, ((untouched, mistake), alternative)) = rayon::join(
                || played("solution", &challenge.solution, &acts.solution, Depth::Stars),
                || {
                    let mistake = played("mistake", &challenge.mistake, &acts.mistake, Depth::Verdict);
                    ((played("doing nothing", &[], &[], Depth::Verdict), mistake), has_alternative.then(other))
                },
            );
            let (untouched, solution, mistake, alternative) =
                (untouched?, solution?, mistake?, alternative.transpose()?);
            let faults = [
                (solution.passes && solution.stars < Some(3), "its solution does not earn all three stars"),
                (challenge.mistake.is_empty() && acts.mistake.is_empty(), "it stores no mistake"),
                (alternative.as_ref().is_some_and(|other| !other.passes), "its alternative does not pass"),
                (mistake.holds == Some(true), "its mistake holds"),
                (mistake.cost > Some(challenge.budget), "its mistake is over budget, so nobody would try it"),
            ];
            let findings = faults.into_iter().filter(|fault| fault.0).map(|fault| fault.1.into()).collect();
            Check { solution, untouched, mistake: Some(mistake), alternative, findings }
        }
        (None, None) => return Err(neither(scenario)),
    };
    check.findings.extend((!check.solution.passes).then(|| "its solution does not pass".into()));
    check.findings.extend(check.untouched.passes.then(|| "doing nothing passes".into()));
    Ok(check)
}
