//! Lessons, challenges and instruments, from the command line and in the window.

use std::fs;

use crate::*;

/// One of each chapter, one that is played live, and the first three. `scripts/soak` checks them all.
const SOME_LEVELS: &str = "brook lookout gorge quake reservoir keeper hillside tsunami lava";

#[test]
fn the_campaign_has_its_chapters_and_keeps_the_old_names() {
    let all = json(Path::new("."), "lessons");
    let levels: Vec<_> = all.as_array().unwrap().iter().filter(|entry| entry["kind"] == "challenge").collect();
    assert!(levels.len() >= 30 && levels.chunk_by(|a, b| a["chapter"] == b["chapter"]).count() >= 5);
    for name in ["lookout", "gorge", "reservoir", "hillside", "lava", "quake", "harbor", "rockfall"] {
        assert!(levels.iter().any(|level| level["name"] == name), "{name}");
    }
}

#[test]
fn every_solution_passes_and_doing_nothing_or_the_stored_mistake_does_not() {
    let all = json(Path::new("."), "lessons");
    let lessons = all.as_array().unwrap().iter().filter(|entry| entry["kind"] == "lesson");
    let lessons: Vec<&str> = lessons.map(|lesson| lesson["name"].as_str().unwrap()).collect();
    let chosen =
        std::env::var_os("LOADPATH_ALL_LEVELS").is_none().then(|| format!(" {} {SOME_LEVELS}", lessons.join(" ")));
    let checks = json(Path::new("."), &format!("lessons --check{}", chosen.unwrap_or_default()));
    let of_kind = |kind: &'static str| checks.as_array().unwrap().iter().filter(move |check| check["kind"] == kind);
    assert!(of_kind("lesson").count() >= 14);
    for check in checks.as_array().unwrap() {
        assert!(check["solution_passes"] == true && check["untouched_passes"] == false, "{check:#}");
    }
    for check in of_kind("challenge") {
        assert!(check["solution"]["stars"] == 3 && check["mistake"]["holds"] == false, "{check:#}");
    }
    assert!(of_kind("lesson").all(|check| check["note"].as_str().unwrap().split(' ').count() > 180));
}

#[test]
fn a_teacher_copies_a_lesson_breaks_it_and_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let (here, file) = (folder.path(), folder.path().join("mine.ron"));
    json(here, "lessons wave-speed --copy mine.ron");
    assert_refused(&mut loadpath(here, "lessons overhang --copy mine.ron"), "mine.ron");
    assert_refused(&mut loadpath(here, "lessons wavespeed"), "Did you mean `wave-speed`");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replace("\"sqrt(g * h)\"", "\"sqrt(2 * g * h)\"")).unwrap();
    let output = loadpath(here, "lessons mine.ron --check").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stdout).contains("does not pass"));
    fs::write(&file, text.replace("course.length_m", "course.width_m")).unwrap();
    assert_refused(&mut loadpath(here, "run mine.ron --seconds 1"), "unknown channel `width_m`");
    assert_refused(&mut loadpath(here, "run wave-speed --seconds 1 --knob depth=2"), "unknown knob");
    assert_refused(&mut loadpath(here, "run flat --seconds 1 --csv none.csv"), "has none");
}

#[test]
fn a_script_runs_a_lesson_exports_its_readings_and_the_audit_gives_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let record = json(here, "run wave-speed --knob h=3 --predict 4 --seconds 20 --save pupil --csv waves.csv");
    let speed = (3.0 * 9.80665_f64).sqrt();
    assert_near(&record["lesson"]["measured"], speed, 0.05 * speed);
    let audit = &json(here, "audit pupil --replay")[0];
    assert!(audit["replay_matches"] == true && audit["lesson_result"] == record["lesson"]["result"], "{audit}");
    assert!(audit["lesson_result"].as_str().unwrap().starts_with("passed, predicted 4.00 m/s"), "{audit}");
    let table = fs::read_to_string(here.join("waves.csv")).unwrap();
    assert!(table.contains("\"far.rise_m\"") && table.lines().last().unwrap().starts_with("20.000000,2400,"));

    json(here, "lessons pupil --make again.ron");
    assert_near(&json(here, "run again.ron --seconds 20")["lesson"]["measured"], 3.0, 0.03);
}

#[test]
fn a_script_scores_its_own_design() {
    let folder = tempfile::tempdir().unwrap();
    let post = r#"(from: (0, 0, 2.5), to: (0, 7, 2.5), width: 0.3, depth: 0.3, material: "wood", anchored: true)"#;
    fs::write(folder.path().join("post.ron"), format!("[Build((beams: [{post}]))]")).unwrap();
    let outcome = json(folder.path(), "lessons lookout --design post.ron");
    assert!(outcome["stars"] == 1 && outcome["cost"] == (7.0 * 0.09 * 400.0_f64).round(), "{outcome}");
}

#[test]
fn a_worksheet_has_its_answers_on_a_page_of_their_own_and_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    json(here, "lessons truss --copy mine.ron");
    let text = fs::read_to_string(here.join("mine.ron")).unwrap();
    fs::write(here.join("mine.ron"), text.replace("A roof truss", "A <script> truss")).unwrap();
    json(here, "lessons mine.ron --worksheet sheet.html");
    let page = fs::read_to_string(here.join("sheet.html")).unwrap();
    let (questions, key) = page.split_once("Answers:").unwrap();
    assert!(questions.contains("A &lt;script&gt; truss") && !page.contains("<script>"));
    assert!(key.contains("= 10 kN") && !questions.contains("= 10 kN"));
    assert_refused(&mut loadpath(here, "lessons gorge --worksheet other.html"), "only a lesson");
}

#[test]
fn a_design_goes_from_a_save_to_a_code_and_a_class_is_ranked_by_replay() {
    use loadpath_sim::{Scenario, Simulation};
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for (pupil, end, thickness) in [("ada", 4, 0.2), ("bo", 4, 0.12), ("cy", 1, 0.12)] {
        let mut brook = Simulation::new(Scenario::built_in("brook").unwrap().into()).unwrap();
        let deck =
            format!(r#"Span((form: Deck, from: (-4, 0, 0), to: ({end}, 0, 0), deck: {thickness}, material: "wood"))"#);
        brook.edit(loadpath_core::input::parse_ron(&deck).unwrap()).unwrap();
        brook.save(&here.join("class").join(pupil)).unwrap();
    }
    let code = json(here, "share class/ada")["code"].as_str().unwrap().to_owned();
    let replayed = json(here, &format!("share --replay {code}"));
    assert!(replayed["level"] == "Cross the brook" && replayed["stars"] == 1, "{replayed}");
    assert_refused(&mut loadpath(here, &format!("share --replay {}", &code[..40])), "cut short");

    let table = json(here, "leaderboard class --csv class.csv");
    let ranks: Vec<_> =
        table.as_array().unwrap().iter().map(|row| (row["name"].as_str(), row["rank"].as_u64())).collect();
    assert_eq!(ranks, [(Some("bo"), Some(1)), (Some("ada"), Some(2)), (Some("cy"), None)]);
    assert_eq!(fs::read_to_string(here.join("class.csv")).unwrap().lines().count(), 4);
}

#[test]
fn a_worksheet_is_written_in_the_language_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), "lessons stiff-tether --worksheet blatt.html --language de");
    let page = std::fs::read_to_string(folder.path().join("blatt.html")).unwrap();
    assert!(page.contains(r#"lang="de""#) && page.contains("57,6 kN/m") && !page.contains(" the "), "{page}");
    assert_eq!(json(folder.path(), "lessons --language de"), json(folder.path(), "lessons"));
    assert_refused(&mut loadpath(folder.path(), "--language klingon"), "de, en, es, fr");
}
