use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use loadpath_core::input::{self, Invalid};
use loadpath_sim::{
    Edit, Scenario, Simulation,
    goals::{self, Design, Draft},
};
use loadpath_studies::{Check, Outcome};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::output::{self, Output, Progress, check_writable};

/// Notes are wrapped at this many characters.
const PAGE_WIDTH: usize = 100;

/// List the lessons and challenges, check them, print their notes, or start one of your own
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("job").args(["check", "notes", "copy", "design", "make", "worksheet"]),
    after_help = "Examples:\n  loadpath lessons --check\n  loadpath lessons wave-speed --copy my-waves.ron"
)]
pub struct Args {
    /// Built-in names or files [default: every built-in lesson and challenge]
    #[arg(value_name = "LESSON")]
    lessons: Vec<PathBuf>,
    /// Play each one: its solution must pass, and doing nothing and its stored mistake must not
    #[arg(long)]
    check: bool,
    /// Print the teacher's notes
    #[arg(long)]
    notes: bool,
    /// Write a built-in one to a new file, to be edited
    #[arg(long, value_name = "FILE")]
    copy: Option<PathBuf>,
    /// Score a RON list of edits as a design for one challenge, study included
    #[arg(long, value_name = "FILE")]
    design: Option<PathBuf>,
    /// With --design, in a live challenge: a RON list of (seconds, edit) to make while the clock runs
    #[arg(long, value_name = "FILE", requires = "design")]
    acts: Option<PathBuf>,
    /// Write one lesson's worksheet and its answers, as a page to print
    #[arg(long, value_name = "F.html")]
    worksheet: Option<PathBuf>,
    /// Write a new lesson that begins with the save folder given in place of LESSON
    #[arg(long, value_name = "FILE")]
    make: Option<PathBuf>,
}

fn open(name: &Path) -> Result<(String, Scenario), Invalid> {
    let label = name.to_string_lossy().into_owned();
    let known = goals::built_in_names();
    let scenario = match name.is_file() {
        true => Scenario::read(name)?,
        false if known.contains(&label.to_lowercase().as_str()) => Scenario::built_in(&label)?,
        false => return Err(input::unknown("file, lesson or challenge", &label, known)),
    };
    if scenario.lesson.is_none() && scenario.challenge.is_none() {
        return Err(Invalid::new(format!("{label} is a scenario with no `lesson` or `challenge` section")));
    }
    Ok((label, scenario))
}

fn write_new(path: &Path, text: &str, output: Output) -> Result<ExitCode, Invalid> {
    check_writable(path)?;
    let written = std::fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| Invalid::new(format!("cannot write the new file {}: {error}", path.display())))?;
    output.show(json!({ "written": path.display().to_string() }));
    Ok(ExitCode::SUCCESS)
}

pub fn execute(args: Args, output: Output) -> Result<ExitCode, Invalid> {
    let only = |flag: &str, what: &str| match &args.lessons[..] {
        [only] => Ok(only),
        _ => Err(Invalid::new(format!("{flag} needs exactly one {what}"))),
    };
    if let Some(path) = &args.make {
        let saved = Simulation::load(only("--make", "save folder")?)?;
        return write_new(path, &Draft::of(saved.world()).write(saved.world(), None)?, output);
    }
    if let Some(path) = &args.copy {
        return write_new(path, Scenario::built_in_text(&only("--copy", "built-in name")?.to_string_lossy())?, output);
    }
    if let Some(path) = &args.worksheet {
        let (name, scenario) = open(only("--worksheet", "lesson")?)?;
        let lesson = scenario
            .lesson
            .clone()
            .ok_or_else(|| Invalid::new(format!("{name} is a challenge, and only a lesson has a worksheet")))?;
        // Opening it makes the checks of its knobs and formulas.
        Simulation::new(scenario.clone().into())?;
        return write_new(path, &goals::worksheet(&scenario.name, &lesson), output);
    }
    if let Some(path) = &args.design {
        let (scenario, design): (_, Vec<Edit>) = (open(only("--design", "challenge")?)?.1, input::read_ron(path)?);
        let acts = args.acts.as_deref().map(input::read_ron).transpose()?.unwrap_or_default();
        let design = Design { edits: design, acts, ..Design::default() };
        let (_, outcome) = loadpath_studies::replay_design(&scenario, &design, &Default::default())?;
        output.show(json!(outcome));
        return Ok(ExitCode::from(u8::from(!outcome.passes)));
    }
    let all = || goals::built_in_names().into_iter().map(PathBuf::from).collect();
    let names: Vec<PathBuf> = if args.lessons.is_empty() { all() } else { args.lessons };
    let opened = names.iter().map(|name| open(name)).collect::<Result<Vec<_>, _>>()?;
    let checks = if args.check { check_all(&opened)? } else { Vec::new() };
    if output.json {
        let entries =
            opened.iter().enumerate().map(|(index, (name, scenario))| entry(name, scenario, checks.get(index)));
        output::print(format_args!("{:#}", entries.collect::<Value>()));
    } else if args.notes {
        opened.iter().for_each(|(name, scenario)| print_note(name, scenario));
    } else if args.check {
        output::table(
            &opened.iter().zip(&checks).flat_map(|((name, _), check)| check_rows(name, check)).collect::<Vec<_>>(),
        );
    } else {
        let row = |(name, scenario): &(String, Scenario)| {
            vec![
                name.clone(),
                kind(scenario).into(),
                scenario.name.clone(),
                chapter(scenario).unwrap_or_default().into(),
            ]
        };
        output::table(&opened.iter().map(row).collect::<Vec<_>>());
    }
    Ok(ExitCode::from(u8::from(checks.iter().any(|check| !check.findings.is_empty()))))
}

fn check_all(opened: &[(String, Scenario)]) -> Result<Vec<Check>, Invalid> {
    let (progress, mut checks) = (Progress::new(), Vec::new());
    let check = |(name, scenario): &(String, Scenario)| {
        loadpath_studies::check(scenario).map_err(|error| error.in_file(Path::new(name)))
    };
    // A challenge's study uses every thread by itself.
    for batch in opened.chunk_by(|a, b| a.1.lesson.is_some() && b.1.lesson.is_some()) {
        checks.extend(batch.par_iter().map(check).collect::<Result<Vec<_>, _>>()?);
        progress.set(checks.len() as f64 / opened.len() as f64);
    }
    Ok(checks)
}

fn kind(scenario: &Scenario) -> &'static str {
    if scenario.lesson.is_some() { "lesson" } else { "challenge" }
}

fn chapter(scenario: &Scenario) -> Option<&str> {
    scenario.challenge.as_ref()?.chapter.as_deref()
}

fn note(scenario: &Scenario) -> Vec<String> {
    let hints = scenario.challenge.iter().flat_map(|challenge| challenge.all_hints().chain([&challenge.idea]));
    scenario.lesson.iter().map(|lesson| &lesson.note).chain(hints).flat_map(|text| goals::paragraphs(text)).collect()
}

/// What only a check can tell is `null` without one.
fn entry(name: &str, scenario: &Scenario, check: Option<&Check>) -> Value {
    let mistake = check.and_then(|check| check.mistake.as_ref());
    json!({
        "name": name,
        "kind": kind(scenario),
        "chapter": chapter(scenario),
        "title": scenario.name,
        "description": scenario.description,
        "solution_passes": check.map(|check| check.solution.passes),
        "untouched_passes": check.map(|check| check.untouched.passes),
        "mistake_passes": mistake.map(|mistake| mistake.passes),
        "solution": check.map(|check| &check.solution),
        "untouched": check.map(|check| &check.untouched),
        "mistake": mistake,
        "alternative": check.and_then(|check| check.alternative.as_ref()),
        "findings": check.map(|check| &check.findings),
        "note": note(scenario).join("\n\n"),
    })
}

fn check_rows(name: &str, check: &Check) -> Vec<Vec<String>> {
    let row = |first: &str, what: &str, text: &str| [first, what, text].map(String::from).to_vec();
    let played: [(&str, Option<&Outcome>); 4] = [
        ("solution", Some(&check.solution)),
        ("untouched", Some(&check.untouched)),
        ("mistake", check.mistake.as_ref()),
        ("alternative", check.alternative.as_ref()),
    ];
    let verdict =
        if check.findings.is_empty() { "ok".into() } else { format!("FAILED: {}", check.findings.join("; ")) };
    let played = played.into_iter().filter_map(|(what, outcome)| Some(row("", what, &outcome?.result)));
    std::iter::once(row(name, "", &verdict)).chain(played).collect()
}

fn print_note(name: &str, scenario: &Scenario) {
    let lesson =
        scenario.lesson.iter().flat_map(|lesson| [format!("Predict: {}", lesson.question), lesson.law.clone()]);
    let opening = [format!("{} (loadpath play {name})", scenario.name.to_uppercase()), scenario.description.clone()];
    for paragraph in opening.into_iter().chain(lesson).chain(note(scenario)).filter(|text| !text.is_empty()) {
        let mut line = String::new();
        for word in paragraph.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
            if !line.is_empty() && line.chars().count() + word.chars().count() > PAGE_WIDTH {
                output::print(std::mem::take(&mut line).trim_end());
            }
            line += &format!("{word} ");
        }
        output::print(format_args!("{}\n", line.trim_end()));
    }
}
