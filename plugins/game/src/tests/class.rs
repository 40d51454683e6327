use loadpath_sim::{Signature, Simulation, Sitting};

use super::*;

#[test]
fn a_name_is_asked_for_once_and_goes_in_that_save_and_the_next() {
    let home = Home::of_a_newcomer();
    let mut game = home.play(yard(""));
    game.key(KeyCode::F5);
    game.type_text("Zoë Nguyễn");
    game.press("Use it");
    assert_eq!(audit(&home.path("saves/Yard"), true).pupil.as_deref(), Some("Zoë Nguyễn"));
    drop(game);

    let mut game = home.play(yard(""));
    game.key(KeyCode::F5);
    assert!(!game.shows("In a class?"));
    let verdict = audit(&home.path("saves/Yard 2"), true);
    assert_eq!((verdict.pupil.as_deref(), verdict.replay_matches), (Some("Zoë Nguyễn"), Some(true)));
}

#[test]
fn a_name_may_be_declined_and_is_not_asked_for_again() {
    let home = Home::of_a_newcomer();
    let mut game = home.play(yard(""));
    game.key(KeyCode::F5);
    game.press("No name");
    game.key(KeyCode::F5);
    assert!(!game.shows("In a class?") && audit(&home.path("saves/Yard"), false).pupil.is_none());
}

#[test]
fn a_lesson_that_was_run_is_kept_on_quitting_though_it_has_no_edits() {
    let home = Home::new();
    let mut game = home.play(built_in("stiff-tether"));
    game.type_text("40");
    game.press("Run");
    game.wait_for("3  Compare");
    game.app.world_mut().write_message(AppExit::Success);
    game.app.update();
    let kept = Simulation::load(&home.path("saves/Why a stiff tether explodes (as left)")).unwrap();
    assert_eq!(kept.snapshot()["lesson"]["prediction"], 40.0);
}

#[test]
fn a_file_to_hand_in_is_named_after_the_pupil_and_the_world() {
    let home = Home::of_a_newcomer();
    let mut game = home.play(yard(""));
    game.key(KeyCode::F5);
    game.type_text("Zoë");
    game.press("Use it");
    game.app.world_mut().write_message(crate::session::Export::Present(Some("Tower".into())));
    game.wait_for("to hand in");
    assert_eq!(audit(&home.path("exports/Zoë - Tower.loadpath"), false).pupil.as_deref(), Some("Zoë"));
}

/// Three pupils' lessons, the last of them copied from the first.
pub fn hand_in(home: &Home) -> std::path::PathBuf {
    let sign = |world: &mut Simulation, name: &str| {
        world.world_mut().resource_mut::<Signature>().sign(&Sitting::begin(name).unwrap());
        world.save(&home.path(&format!("class/{name}"))).unwrap();
    };
    for (name, prediction) in [("Amélie", 40.5), ("Björn", 12.0)] {
        let mut lesson = Simulation::new(built_in("stiff-tether").into()).unwrap();
        loadpath_sim::goals::predict(lesson.world_mut(), Some(prediction));
        lesson.run(0.5);
        sign(&mut lesson, name);
    }
    sign(&mut Simulation::load(&home.path("class/Amélie")).unwrap(), "Chloé");
    home.path("class")
}

#[test]
fn a_teacher_drops_a_class_sees_who_copied_exports_a_gradebook_and_opens_a_pupils_world() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.drop_file(hand_in(&home));
    game.wait_for("Replay matches");
    assert!(["Björn", "40.5 kN/m", "the same work as “Amélie”"].iter().all(|text| game.shows(text)));
    assert!(!game.shows("the same work as “Björn”"));
    game.press("Export a gradebook");
    let book = home.read("exports/Gradebook class.csv");
    assert!(
        book.starts_with("\u{feff}\"Pupil\",")
            && book.contains(r#""Amélie","Amélie","Why a stiff tether explodes",40.5,"#),
        "{book}"
    );
    assert!(game.shows("Show in folder") && game.shows("Save a copy…"));
    game.press("Open “Björn”");
    game.wait_for("You are watching another world.");
    assert_eq!(game.record()["pupil"], "Björn");
}

#[test]
fn a_german_gradebook_has_semicolons_and_decimal_commas() {
    let home = Home::speaking("de-DE");
    let mut game = home.play(yard(""));
    game.drop_file(hand_in(&home));
    game.press("Export a gradebook");
    let book = fs::read_to_string(fs::read_dir(home.path("exports")).unwrap().next().unwrap().unwrap().path()).unwrap();
    assert!(book.contains("\r\nAmélie;Amélie;") && book.contains(";40,5;"), "{book}");
}
